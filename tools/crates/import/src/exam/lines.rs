//! Divides the samples into single lines and runs of rows, and the input section into a clause for each.

use super::forms::{Cell, Shape};
use super::slots::{Role, Slot};
use crate::reading::Sections;

const MAX_PARTS: usize = 7;
/// The search for a division gives up after this many lines and runs.
const MAX_STEPS: usize = 200;

/// The input section, cut where it goes on to another line.
fn clauses(input: &str) -> Vec<&str> {
    let opening = regex!(
        "第([一二三四五六七1-7])(?:行|个参数|[到至~-])|(?m:^)([1-7])[.、]?输入|再输入|第[A-Za-z]\\+\\d行[是为输]|(?:接下来|接着|之后|随后|然后|此后|后面|后续|以后|以下|下面|剩余|最后)[^,。\n]{0,18}?[行是为]"
    );
    let (mut starts, mut last) = (Vec::new(), 0);
    for found in opening.captures_iter(input) {
        let at = found.get(0).map_or(0, |it| it.start());
        let ordinal =
            |digit: &str| "一二三四五六七".find(digit).map(|at| at / 3 + 1).or(digit.parse().ok());
        let number = found.get(1).or(found.get(2)).and_then(|it| ordinal(it.as_str()));
        // A line that is named again, or that ends a span of lines, opens nothing.
        if number.is_some_and(|it| it <= last) || input[..at].ends_with(['到', '至', '~']) {
            continue;
        }
        starts.extend((starts.is_empty() && number != Some(1)).then_some(0));
        starts.push(if starts.is_empty() && input[..at].chars().count() <= 30 { 0 } else { at });
        last = number.unwrap_or(last);
    }
    starts.extend(starts.is_empty().then_some(0));
    starts.dedup();
    starts.push(input.len());
    starts.windows(2).map(|two| &input[two[0]..two[1]]).collect()
}

/// Whether the samples can be cases of `size` lines: numbers then recur with numbers, and a line
/// that counts the next is in its case.
fn has_cases_of(size: usize, samples: &[&[&str]]) -> bool {
    let is_numeric = |line: &str| regex!(r"^[-\d .]+$").is_match(line);
    let counts_next =
        |two: &[&str]| two[0] != "1" && two[0].parse() == Ok(two[1].split(' ').count());
    samples.iter().all(|lines| {
        lines.len() % size == 0
            && lines
                .iter()
                .zip(&lines[size.min(lines.len())..])
                .all(|(a, b)| is_numeric(a) == is_numeric(b) || size == 1 && a.len() > 3)
            && !lines.windows(2).skip(size - 1).step_by(size).any(counts_next)
    })
}

pub(super) fn shape<'a>(sections: &'a Sections, inputs: &[&'a str]) -> Option<Shape<'a>> {
    let samples: Vec<Vec<_>> = inputs
        .iter()
        .map(|it| it.lines().map(str::trim).filter(|it| !it.is_empty()).collect())
        .collect();
    let clauses = clauses(&sections.input);
    let mut rest: Vec<&[&str]> = samples.iter().map(Vec::as_slice).collect();
    let repeats = regex!("多[组个](测试|输入|数据|样例|用例|案例)|EOF|文件[结末]尾");
    let repeats = [&sections.input, &sections.story].iter().any(|it| repeats.is_match(it))
        && !regex!("[tT]组|组数|[A-Za-z]行").is_match(&sections.input);
    let is_pair = regex!("两个字符串|[两2]行|先输入.*和").is_match(&sections.input)
        && !sections.input.contains("空格");
    let ends_at_zero = repeats
        && regex!("0.{0,4}结束").is_match(&sections.input)
        && rest.iter().all(|it| it.last() == Some(&"0"));
    rest.iter_mut().for_each(|it| *it = &it[..it.len() - usize::from(ends_at_zero)]);
    let size = (clauses.len().max(1 + usize::from(is_pair))..=MAX_PARTS)
        .find(|&size| repeats && has_cases_of(size, &rest));
    if let Some(size) = size {
        rest = rest.iter().flat_map(|it| it.chunks(size)).collect();
    }
    let Sections { story, input, constraints, .. } = sections;
    let start = Shape { story, input, constraints, ..Shape::default() };
    let mut shape = divide(start, &clauses, &rest, &mut 0)?;
    if shape.lines.len() != clauses.len() && (clauses.len() > 1 || shape.lines.len() > 3) {
        shape.doubts.push("the statement and the samples may not have the same lines".into());
    }
    if let Some(size) = size {
        shape.has_exam_form |= is_pair || clauses.len() > 1;
        let cases = samples.iter().map(|it| it.len() / size).fold(2, usize::max);
        let end = if ends_at_zero { "\"0\"" } else { "eof" };
        shape.lines.insert(0, format!("until {end} (1..={cases})"));
    }
    (!shape.lines.is_empty()).then_some(shape)
}

/// How many lines of each sample a part takes.
enum Part {
    Line,
    Counted(String, Vec<i128>),
    ToTheEnd,
}

/// Describes the lines in `rest`, which has what is left of each sample.
fn divide<'a>(
    mut shape: Shape<'a>,
    clauses: &[&'a str],
    rest: &[&[&'a str]],
    steps: &mut usize,
) -> Option<Shape<'a>> {
    let done = shape.lines.len();
    if rest.iter().all(|it| it.is_empty()) || done == MAX_PARTS {
        return rest.iter().all(|it| it.is_empty()).then_some(shape);
    }
    shape.clause = clauses[done.min(clauses.len() - 1)];
    let is_one_line = regex!("^[^第]{0,30}第[^,。到至~-]{1,3}行[^到至~开-]|^[^,。每]{0,6}一行")
        .is_match(shape.clause)
        && done < clauses.len()
        && !regex!("行[到至~]|行开始").is_match(shape.clause);
    let speaks_of_rows = regex!("每一?行|各行|[A-Za-z)][-+\\d]*行|多行|若干行|几行|[到至~].{0,6}行|\\d\\d行|矩阵|二维|行开始").is_match(shape.clause);
    let counted =
        shape.counts('行').into_iter().map(|(count, values)| Part::Counted(count, values));
    let mut parts: Vec<_> = counted.chain([Part::ToTheEnd]).collect();
    let is_long = rest.iter().any(|it| it.len() > 3) && done + 1 >= clauses.len();
    let counts_rows = |it: &Slot| {
        let is_said = |name: &String| {
            ["组", "行"].iter().any(|unit| shape.input.contains(&format!("{name}{unit}")))
        };
        it.is_variable && it.role == Role::Scalar && it.names.iter().any(is_said)
    };
    let ahead = |lines: &&[&str]| {
        [lines.len().saturating_sub(1), lines.get(1).map_or(0, |it| it.split([' ', ',']).count())]
    };
    shape.sizes_ahead = rest.iter().map(ahead).collect();
    let place = match (speaks_of_rows && !is_one_line, done) {
        _ if done >= clauses.len() && shape.slots.iter().any(counts_rows) => parts.len() - 1,
        (true, 0) if regex!("第一行|首行|先输入").is_match(shape.clause) => 0,
        (true, 0)
            if rest.iter().all(|it| {
                it.len() < 2 || it[0].split([' ', ',']).count() != it[1].split([' ', ',']).count()
            }) =>
        {
            0
        }
        (true, _) => parts.len(),
        (false, 1..) if is_long || done >= clauses.len() && rest.iter().any(|it| it.len() > 1) => {
            parts.len() - usize::from(!is_long)
        }
        _ => 0,
    };
    parts.insert(place, Part::Line);
    parts.into_iter().find_map(|part| {
        let length = |at: usize| match &part {
            Part::Line => Some(1),
            Part::Counted(_, values) => usize::try_from(values[at]).ok(),
            Part::ToTheEnd => Some(rest[at].len()).filter(|&it| it > 0),
        };
        let halves = (0..rest.len()).map(|at| rest[at].split_at_checked(length(at)?));
        let (taken, left): (Vec<_>, Vec<_>) = halves.collect::<Option<_>>()?;
        let cells = |sample: usize| taken[sample].iter().map(move |&text| Cell { text, sample });
        let cells: Vec<_> = (0..taken.len()).flat_map(cells).collect();
        *steps += 1;
        (*steps < MAX_STEPS && !cells.is_empty()).then_some(())?;
        let mut shape = shape.clone();
        let line = match part {
            Part::Line => shape.line(&cells),
            Part::Counted(count, _) => {
                shape.use_count(&count);
                format!("{}: rows [{}; {count}]", shape.list_name(), shape.row(&cells))
            }
            Part::ToTheEnd => {
                let name = shape.list_name();
                let seen = taken.iter().map(|it| it.len() as i128).collect();
                let slot = shape.slot(Role::Count, format!("len({name})"), seen);
                let slot = Slot { names: shape.count_names(), ..slot };
                if shape.slots.iter().any(|it| it.role == Role::Scalar) {
                    shape.doubts.push(format!("no count was found for `{name}`"));
                }
                let count = shape.open_count(slot);
                // After counted rows, these are only what the division failed to place.
                shape.has_exam_form |= !shape.lines.iter().any(|it| it.contains("rows ["));
                format!("{name}: rows [{}; {count}]", shape.row(&cells))
            }
        };
        shape.lines.push(line);
        divide(shape, clauses, &left, steps)
    })
}
