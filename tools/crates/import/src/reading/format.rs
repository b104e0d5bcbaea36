//! Reads a block that shows the input's format with names and dots, as AtCoder has it.

use super::expr::Expr;
use super::fact::{Fact, Noun, Property, Start};
use super::formula::{self, Cursor};
use super::lex::{self, Name, Token};
use super::literals;
use super::phrases::{Meaning, ValueKind};
use super::series::series;

/// Names of rows whose own format comes in a later block.
const QUERIES: [&str; 4] = ["query", "event", "operation", "op"];
const CASES: [&str; 3] = ["case", "test", "testcase"];

/// A value, or a run of them with dots.
#[derive(Clone, Debug)]
struct Cell {
    name: Name,
    /// The first subscript and the length of a run.
    run: Option<(Option<i128>, Expr)>,
    /// No blanks stand in the run.
    is_word: bool,
}

fn head(line: &str) -> Option<(String, Vec<Name>)> {
    let lexemes = lex::lex(line, true);
    let mut cursor = Cursor::new(&lexemes);
    literals::head(&mut cursor).filter(|_| cursor.peek(0).is_none())
}

/// Whether the line has nothing but names and dots.
pub(crate) fn is_format(line: &str) -> bool {
    let lexemes = lex::lex(line, true);
    let fits = |token: &Token| match token {
        Token::Name(name) => name.base.len() < 4 || !name.subscripts.is_empty(),
        _ => matches!(token, Token::Sign('…' | '⋮' | ':' | ',' | '{' | '}')),
    };
    let is_word =
        lex::lex(line, false).first().is_some_and(|it| it.token == Token::Word(Meaning::Or));
    !lexemes.is_empty()
        && !is_word
        && (head(line).is_some() || lexemes.iter().all(|it| fits(&it.token)))
}

/// No cells means a line of dots.
fn cells(line: &str) -> Option<Vec<Cell>> {
    let (mut cells, mut after_dots) = (Vec::<(Cell, bool)>::new(), false);
    for lexeme in lex::lex(line, true) {
        match lexeme.token {
            Token::Name(name) if after_dots && !cells.is_empty() => {
                let is_same =
                    |(it, _): &&(Cell, bool)| it.name.base == name.base && it.run.is_none();
                let run =
                    cells.split_off(cells.len() - cells.iter().rev().take_while(is_same).count());
                let first = &run.first()?.0.name;
                let (_, from, count) =
                    series(&[Expr::Name(first.clone()), Expr::Dots, Expr::Name(name)])?;
                let is_word = run.get(1).map_or(lexeme.glued, |(_, glued)| *glued);
                cells.push((
                    Cell { name: first.clone(), run: Some((from, count?)), is_word },
                    false,
                ));
                after_dots = false;
            }
            Token::Name(name) => {
                cells.push((Cell { name, run: None, is_word: false }, lexeme.glued))
            }
            Token::Sign(',' | '{' | '}') => {}
            Token::Sign(_) => after_dots = true,
            _ => return None,
        }
    }
    Some(cells.into_iter().map(|(cell, _)| cell).collect())
}

/// `row` is the place of the subscript that counts the rows, and its first value.
fn nouns(cells: &[Cell], row: Option<(usize, i128)>) -> impl Iterator<Item = Fact> {
    cells.iter().map(move |cell| {
        let mut noun = Noun { first: row.map(|it| it.1), ..Noun::default() };
        let mut name = cell.name.clone();
        if let Some((first, count)) = cell.run.clone() {
            name.subscripts = vec!["i".into()];
            match cell.is_word {
                true => {
                    (noun.kind, noun.properties) = (ValueKind::Text, vec![Property::Length(count)])
                }
                false => (noun.first, noun.count, noun.is_array) = (first, Some(count), true),
            }
        } else if let Some((at, _)) = row {
            let at = at.min(name.subscripts.len().saturating_sub(1));
            name.subscripts.get_mut(at).into_iter().for_each(|it| *it = "i".into());
        }
        Fact::Noun(Noun { names: vec![Expr::Name(name)], ..noun })
    })
}

/// Which subscript runs from one line to the other, from what, and over how many.
fn span(first: &[Cell], last: &[Cell]) -> Option<(usize, i128, Expr)> {
    let (from, to) = (&first.first()?.name, &last.first()?.name);
    let at = from.subscripts.iter().zip(&to.subscripts).position(|(a, b)| a != b)?;
    let start =
        formula::parse(&from.subscripts[at])?.constant().filter(|_| from.base == to.base)?;
    Some((at, start, formula::parse(&to.subscripts[at])?.plus(1 - start)))
}

/// The cells of any one of the rows, which may grow or shrink by one from each to the next.
fn any_row(first: &[Cell], last: &[Cell]) -> Vec<Cell> {
    let is_run = |cells: &[Cell]| matches!(cells, [Cell { run: Some(_), .. }]);
    let mut cells = if is_run(last) { last } else { first }.to_vec();
    if let [Cell { run: Some((_, count)), .. }] = &mut cells[..] {
        match (is_run(first), is_run(last)) {
            (false, _) => *count = Expr::Position.plus(first.len() as i128),
            (_, false) => *count = count.clone().with('-', Expr::Position),
            _ => {}
        }
    }
    cells
}

/// The facts of the lines that `lines` starts with and that repeat, and how many lines that is.
fn repeated(lines: &[Vec<Cell>]) -> Option<(Vec<Fact>, usize)> {
    let base = |line: &Vec<Cell>| Some(line.first()?.name.base.clone());
    let dots = lines.iter().position(Vec::is_empty)?;
    let is_alike = |line: &Vec<Cell>| base(line) == base(&lines[0]);
    let last = lines.get(dots + 1).filter(|it| is_alike(it) && lines[..dots].iter().all(is_alike));
    if let Some((last, (at, first, count))) = last.and_then(|it| Some((it, span(&lines[0], it)?))) {
        let word = base(last).filter(|_| last.len() == 1).unwrap_or_default().to_ascii_lowercase();
        let start = if CASES.contains(&&*word) { Start::Cases } else { Start::Rows };
        let is_vague = CASES.contains(&&*word) || QUERIES.contains(&&*word);
        let cells = if is_vague { Vec::new() } else { any_row(&lines[0], last) };
        let nouns = nouns(&cells, Some((at, first)));
        return Some(([Fact::Start(start(count))].into_iter().chain(nouns).collect(), dots + 2));
    }
    // Several lines come for each item, and the last item's stand after the last lone dots.
    let starts = |at: &usize| lines[at - 1].is_empty() && is_alike(&lines[*at]);
    let again = (1..lines.len()).rfind(starts)?;
    let (_, _, count) = span(&lines[0], &lines[again]).filter(|it| it.2.constant().is_none())?;
    let height = (1..again).find(|&at| is_alike(&lines[at])).unwrap_or(again - 1);
    let inner = |line: &Vec<Cell>| {
        let mut line = line.clone();
        line.iter_mut()
            .filter_map(|it| it.name.subscripts.first_mut())
            .for_each(|it| *it = "i".into());
        line
    };
    let body: Vec<_> = lines.get(again..again + height)?.iter().map(inner).collect();
    let facts =
        [vec![Fact::Start(Start::Group(count))], plain(&body)?, vec![Fact::Start(Start::GroupEnd)]];
    Some((facts.concat(), again + height))
}

fn plain(mut lines: &[Vec<Cell>]) -> Option<Vec<Fact>> {
    let mut facts = Vec::new();
    while let Some(line) = lines.first() {
        let single = || {
            let all = [Fact::Start(Start::Line)].into_iter().chain(nouns(line, None));
            (!line.is_empty()).then(|| (all.collect(), 1))
        };
        let (more, height) = repeated(lines).or_else(single)?;
        facts.extend(more);
        lines = &lines[height..];
    }
    Some(facts)
}

pub(crate) fn read(lines: &[&str]) -> Option<Vec<Fact>> {
    let forms = lines.iter().rev().take_while(|line| head(line).is_some()).count();
    let (lines, forms) = lines.split_at(lines.len() - forms);
    let forms =
        forms.iter().filter_map(|line| head(line)).map(|(tag, names)| Fact::Form(tag, names));
    let lines: Vec<_> = lines.iter().map(|line| cells(line)).collect::<Option<_>>()?;
    // A copy may lose the dots between the first row and the last.
    let mut dotted = Vec::<Vec<Cell>>::new();
    for line in lines {
        let is_last = dotted
            .last()
            .and_then(|it| span(it, &line))
            .is_some_and(|it| it.2.constant().is_none());
        dotted.extend(is_last.then(Vec::new).into_iter().chain([line]));
    }
    Some(plain(&dotted)?.into_iter().chain(forms).collect())
}
