//! Guesses an input description from the shape of the samples.
//!
//! Shapes are grown line by line along the first sample, and the simplest one that fits every
//! sample wins. The ranges are placeholders: samples do not show the constraints.

const MAX_PARTS: usize = 4;
const MAX_SHAPES: usize = 2000;
const MAX_BYTES: usize = 16 * 1024;
const SCALARS: [&str; 6] = ["n", "m", "k", "x", "y", "z"];
const WORDS: [&str; 6] = ["s", "t", "u", "v", "w", "r"];
const LISTS: [&str; MAX_PARTS] = ["a", "b", "c", "d"];

type Line<'a> = Vec<&'a str>;

/// The value of an earlier scalar, less 0 or 1.
#[derive(Clone, Copy)]
struct Count {
    scalar: usize,
    less: usize,
}

#[derive(Clone, Copy)]
enum Part {
    Scalars(usize),
    List(Count),
    Rows(Count, usize),
    Matrix(Count, Count),
    Grid(Count, Count),
}

#[derive(Clone, Copy, PartialEq)]
enum Repeat {
    Once,
    Cases,
    UntilEnd,
    UntilZeros,
}

/// The tokens that one scalar or column has held.
type Column<'a> = Vec<&'a str>;

pub fn describe(samples: &[(String, String)], may_repeat: bool) -> Option<String> {
    if samples.iter().map(|(input, _)| input.len()).sum::<usize>() > MAX_BYTES {
        return None;
    }
    let mut inputs: Vec<Vec<Line>> = (samples.iter())
        .map(|(input, _)| input.lines().map(|line| line.split_whitespace().collect()).collect())
        .collect();
    inputs.iter_mut().for_each(|input| input.retain(|line| !line.is_empty()));
    let longest = inputs.iter().max_by_key(|input| input.len())?;
    // One line of output for each of several cases is the mark of `t` cases.
    let counts_cases = inputs.iter().zip(samples).all(|(input, (_, answer))| {
        input.first().is_some_and(|line| *line == [answer.lines().count().to_string()])
    }) && longest[0] != ["1"];
    let answers_each_line = inputs
        .iter()
        .zip(samples)
        .all(|(input, (_, answer))| input.len() <= answer.lines().count());
    let order: &[_] = match (counts_cases, may_repeat) {
        (true, _) => &[Repeat::Cases, Repeat::Once],
        (_, true) => &[Repeat::UntilZeros, Repeat::UntilEnd, Repeat::Cases, Repeat::Once],
        _ => &[Repeat::Once, Repeat::Cases, Repeat::UntilZeros],
    };
    let fitting = order.iter().enumerate().flat_map(|(rank, &repeat)| {
        let mut shapes = Vec::new();
        grow(
            longest.get(usize::from(repeat == Repeat::Cases)..).unwrap_or_default(),
            &[],
            &[],
            &mut shapes,
        );
        let inputs = &inputs;
        shapes.into_iter().filter_map(move |shape| {
            let columns = fit(&shape, repeat, inputs)?;
            // A line of scalars fits anything, so it says less than a counted part does.
            let loose = shape
                .iter()
                .skip(1)
                .map(|part| if let Part::Scalars(width) = part { *width } else { 0 });
            // So does one such line until the end, unless each gets a line of the answer.
            let vague = repeat == Repeat::UntilEnd && shape.len() == 1 && !answers_each_line;
            let cost = 3 * rank + shape.len() + 2 * loose.sum::<usize>() + 9 * usize::from(vague);
            // Counts are nearly always given in the order in which they are used.
            let count = |part: &Part| match part {
                Part::List(count)
                | Part::Rows(count, _)
                | Part::Matrix(count, _)
                | Part::Grid(count, _) => Some(count.scalar),
                Part::Scalars(_) => None,
            };
            let counts: Vec<_> = shape.iter().filter_map(count).collect();
            let disorder = (!counts.is_sorted(), !counts.is_sorted_by(|a, b| a < b));
            Some(((cost, disorder), write(&shape, repeat, &columns)))
        })
    });
    fitting.min_by_key(|&(cost, _)| cost).map(|(_, description)| description)
}

/// Lists every shape that starts with `shape` and goes on to fit the start of `lines`.
fn grow(lines: &[Line], shape: &[Part], scalars: &[&str], shapes: &mut Vec<Vec<Part>>) {
    let Some(line) = lines.first().filter(|_| shape.len() < MAX_PARTS) else { return };
    let counts = |less| (0..scalars.len()).map(move |scalar| Count { scalar, less });
    let mut sizes: Vec<_> =
        counts(0).flat_map(|rows| counts(0).map(move |width| (rows, width))).collect();
    sizes.sort_by_key(|(rows, width)| rows.scalar >= width.scalar);
    // The likelier reading comes first: after `n m`, pairs are `m` edges and not a matrix.
    let rows = |less, widest| {
        let rows = counts(less).rev().map(|rows| Part::Rows(rows, line.len()));
        rows.filter(move |_| line.len() <= widest)
    };
    let matrices = |in_order| {
        let sizes = sizes.iter().filter(move |(rows, width)| {
            (rows.scalar < width.scalar || scalars.len() == 1) == in_order
        });
        sizes.map(|&(rows, width)| Part::Matrix(rows, width))
    };
    let parts = (counts(0).map(Part::List))
        .chain(sizes.iter().map(|&(rows, width)| Part::Grid(rows, width)))
        .chain(rows(0, 2))
        .chain(matrices(true))
        .chain(rows(0, 5).filter(|_| line.len() > 2))
        .chain(matrices(false))
        .chain(rows(1, 3).filter(|_| line.len() > 1))
        .chain(counts(1).map(Part::List).filter(|_| line.len() > 2))
        .chain([Part::Scalars(line.len())]);
    for part in parts {
        let mut scalars = scalars.to_vec();
        if shapes.len() < MAX_SHAPES
            && let Some(used @ 1..) = read(part, lines, &mut scalars)
        {
            let shape = [shape, &[part]].concat();
            shapes.push(shape.clone());
            grow(&lines[used..], &shape, &scalars, shapes);
        }
    }
}

/// The number of lines that `part` takes, if it fits.
fn read<'a>(part: Part, lines: &[Line<'a>], scalars: &mut Vec<&'a str>) -> Option<usize> {
    let value = |count: Count| scalars[count.scalar].parse::<usize>().ok()?.checked_sub(count.less);
    let (rows, width) = match part {
        Part::Scalars(width) if scalars.len() + width > SCALARS.len() => return None,
        Part::Scalars(width) => (1, width),
        Part::List(count) => (value(count)?.min(1), value(count)?),
        Part::Rows(rows, width) => (value(rows)?, width),
        Part::Matrix(rows, width) => (value(rows)?, value(width)?),
        Part::Grid(rows, _) => (value(rows)?, 1),
    };
    let taken = lines.get(..rows).filter(|taken| taken.iter().all(|line| line.len() == width))?;
    match part {
        Part::Scalars(_) => scalars.extend(&taken[0]),
        Part::Grid(_, width) => {
            let is_row = |row: &str| Some(row.len()) == value(width) && row.is_ascii();
            // Rows of digits are numbers, unless there are only two kinds.
            let is_number = |row: &str| {
                row.parse::<f64>().is_ok()
                    && (row.len() < 2 || row.contains(|c| c != '0' && c != '1'))
            };
            let rows = || taken.iter().map(|line| line[0]);
            if !rows().all(is_row) || rows().all(is_number) {
                return None;
            }
        }
        _ => {}
    }
    Some(rows)
}

/// The columns of each part, if every input has the shape.
fn fit<'a>(
    shape: &[Part],
    repeat: Repeat,
    inputs: &[Vec<Line<'a>>],
) -> Option<Vec<Vec<Column<'a>>>> {
    let width = |part: &Part| {
        if let Part::Scalars(width) | Part::Rows(_, width) = part { *width } else { 1 }
    };
    let mut columns: Vec<_> = shape.iter().map(|part| vec![Column::new(); width(part)]).collect();
    for input in inputs {
        let is_zeros =
            |line: &Line| line.len() == width(&shape[0]) && line.iter().all(|&token| token == "0");
        let (mut lines, cases) = match (repeat, &input[..]) {
            (Repeat::Once, all) => (all, Some(1)),
            (Repeat::Cases, [count, rest @ ..]) if count.len() == 1 => {
                (rest, Some(count[0].parse().ok()?))
            }
            (Repeat::UntilEnd, all) => (all, None),
            (Repeat::UntilZeros, [rest @ .., last]) if is_zeros(last) && !rest.is_empty() => {
                (rest, None)
            }
            _ => return None,
        };
        let mut read_cases = 0;
        while !lines.is_empty() {
            let mut scalars = Vec::new();
            for (&part, columns) in shape.iter().zip(&mut columns) {
                let taken;
                (taken, lines) = lines.split_at(read(part, lines, &mut scalars)?);
                let width = columns.len();
                for (at, token) in taken.iter().flatten().enumerate() {
                    columns[at % width].push(token);
                }
            }
            read_cases += 1;
        }
        if cases.is_some_and(|cases: usize| cases != read_cases) {
            return None;
        }
    }
    // Many words on a line are a sentence, whose length the next test will not share.
    let is_sentence = |(part, columns): (&Part, &Vec<Column>)| {
        matches!(part, Part::Scalars(3..))
            && columns.iter().filter(|column| is_word(column)).count() > 2
    };
    (!shape.iter().zip(&columns).any(is_sentence)).then_some(columns)
}

fn is_word(column: &Column) -> bool {
    let is_padded = |token: &str| token.len() > 1 && token.starts_with('0') && !token.contains('.');
    let is_real = |token: &str| token.contains('.') && token.parse::<f64>().is_ok();
    column.iter().any(|token| is_padded(token) || !(token.parse::<i64>().is_ok() || is_real(token)))
}

fn alphabet(column: &Column) -> String {
    let mut letters: Vec<_> = column.iter().flat_map(|token| token.chars()).collect();
    letters.sort_by_key(|&letter| (letter == '-', letter));
    letters.dedup();
    if letters.iter().any(|letter| !letter.is_ascii_graphic() || "\"\\'".contains(*letter)) {
        return "!-~".into();
    }
    let spans = [("a-z", 'a'..='z'), ("A-Z", 'A'..='Z'), ("0-9", '0'..='9')];
    let mut alphabet = String::new();
    for (name, span) in spans {
        if letters.iter().filter(|&letter| span.contains(letter)).count() > 2 {
            alphabet += name;
            letters.retain(|letter| !span.contains(letter));
        }
    }
    alphabet.extend(letters);
    alphabet
}

fn value(column: &Column) -> String {
    if is_word(column) {
        return format!("string(\"{}\", 1..=1e5)", alphabet(column));
    }
    let negative = column.iter().any(|token| token.starts_with('-'));
    let decimals = column.iter().filter_map(|token| Some(token.split_once('.')?.1.len())).max();
    let large = column.iter().any(|token| token.parse::<f64>().is_ok_and(|it| it.abs() > 1e9));
    let most = if large && decimals.is_none() { "1e18" } else { "1e9" };
    let least = match (negative, decimals.is_some() || column.contains(&"0")) {
        (true, _) => format!("-{most}"),
        (_, has_zero) => u8::from(!has_zero).to_string(),
    };
    let decimals = decimals.map(|count| format!(" decimals {}", count.clamp(1, 9)));
    format!("{least}..={most}{}", decimals.unwrap_or_default())
}

fn write(shape: &[Part], repeat: Repeat, columns: &[Vec<Column>]) -> String {
    // The largest value of each scalar that counts something.
    let mut most = [None; SCALARS.len()];
    for part in shape {
        match *part {
            Part::List(count) | Part::Rows(count, _) => _ = most[count.scalar].get_or_insert("2e5"),
            Part::Matrix(rows, width) | Part::Grid(rows, width) => {
                (most[rows.scalar], most[width.scalar]) = (Some("1000"), Some("1000"));
            }
            Part::Scalars(_) => {}
        }
    }
    let mut lines = Vec::from_iter(match repeat {
        Repeat::Once => None,
        Repeat::Cases => Some("cases 1..=10".to_owned()),
        Repeat::UntilEnd => Some("until eof (1..=10)".to_owned()),
        Repeat::UntilZeros => {
            Some(format!("until \"{}\" (1..=10)", vec!["0"; columns[0].len()].join(" ")))
        }
    });
    let (mut names, mut lists) = (Vec::new(), LISTS.iter());
    let (mut numbers, mut words) = (SCALARS.iter(), WORDS.iter());
    for (&part, columns) in shape.iter().zip(columns) {
        let count = |count: Count| {
            format!("{}{}", names[count.scalar], if count.less > 0 { "-1" } else { "" })
        };
        let item = columns.iter().map(value).collect::<Vec<_>>().join(", ");
        let list = match part {
            Part::Scalars(_) => {
                let scalars = columns.iter().map(|column| {
                    let most = most[names.len()];
                    let name = if most.is_none() && is_word(column) {
                        words.next()
                    } else {
                        numbers.next()
                    };
                    let name = name.copied().unwrap_or_default();
                    names.push(name);
                    let least = u8::from(!column.contains(&"0"));
                    format!(
                        "{name}: {}",
                        most.map_or_else(|| value(column), |most| format!("{least}..={most}"))
                    )
                });
                lines.push(scalars.collect::<Vec<_>>().join(", "));
                continue;
            }
            Part::List(length) if is_word(&columns[0]) => {
                format!("inline [{item}; {}]", count(length))
            }
            Part::List(length) => format!("[{item}; {}]", count(length)),
            Part::Rows(rows, 1) => format!("rows [{item}; {}]", count(rows)),
            Part::Rows(rows, _) => format!("[({item}); {}]", count(rows)),
            Part::Matrix(rows, width) => format!("[[{item}; {}]; {}]", count(width), count(rows)),
            Part::Grid(rows, width) => {
                format!("grid(\"{}\", {}, {})", alphabet(&columns[0]), count(rows), count(width))
            }
        };
        lines.push(format!("{}: {list}", lists.next().unwrap_or(&"a")));
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests;
