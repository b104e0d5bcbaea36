//! Reads a block that shows the input's format with names and dots, as AtCoder has it.

use super::expr::Expr;
use super::forms;
use super::formula::{self, Cursor};
use super::layout::{Layout, Part, Rows, Value, ValueKind};
use super::lex::{self, Name, Token};
use super::phrases::Meaning;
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

/// Whether the line has nothing but names and dots.
pub(super) fn is_format(line: &str) -> bool {
    let lexemes = lex::lex(line, true);
    let is_long = |token: &Token| matches!(token, Token::Name(name) if name.base.len() > 3 && name.subscripts.is_empty());
    let fits = |token: &Token| {
        matches!(token, Token::Name(_) | Token::Sign('…' | '⋮' | ':' | ',' | '{' | '}'))
            && !is_long(token)
    };
    let is_form = forms::head(&mut Cursor::new(&lexemes))
        .is_some_and(|(_, names)| names.len() + 1 >= lexemes.len());
    let is_word =
        lex::lex(line, false).first().is_some_and(|it| it.token == Token::Word(Meaning::Or));
    !lexemes.is_empty() && !is_word && (is_form || lexemes.iter().all(|it| fits(&it.token)))
}

/// No cells means a line of dots.
fn cells(line: &str) -> Option<Vec<Cell>> {
    let (mut cells, mut after_dots) = (Vec::<(Cell, bool)>::new(), false);
    for lexeme in lex::lex(line, true) {
        match lexeme.token {
            Token::Name(name) if after_dots && !cells.is_empty() => {
                let same = cells
                    .iter()
                    .rev()
                    .take_while(|(it, _)| it.name.base == name.base && it.run.is_none())
                    .count();
                let run = cells.split_off(cells.len() - same);
                let first = &run.first()?.0.name;
                let (_, from, count) =
                    series(&[Expr::Name(first.clone()), Expr::Dots, Expr::Name(name.clone())])?;
                let is_word = run.get(1).map_or(lexeme.glued, |(_, glued)| *glued);
                cells.push((Cell { name, run: Some((from, count?)), is_word }, false));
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

fn add(layout: &mut Layout, cells: &[Cell], first_row: Option<i128>) -> Option<()> {
    for cell in cells {
        let mut value = Value { first: first_row, ..Value::default() };
        let mut name = cell.name.clone();
        if let Some((first, count)) = &cell.run {
            // `K_N` in the last row is that row's `K`.
            let in_row = count.map(&mut |leaf| {
                Some(leaf.name().map_or(leaf.clone(), |it| Expr::named(&it.base)))
            });
            let count = layout.resolved(count).or_else(|| layout.resolved(&in_row?))?;
            match cell.is_word {
                true => (value.kind, value.length) = (ValueKind::Text, Some(count)),
                false => (value.first, value.count) = (*first, Some(count)),
            }
        }
        if cell.run.is_some() || first_row.is_some() {
            name.subscripts = vec!["i".into()];
        }
        layout.add(value, Some(&name));
    }
    Some(())
}

/// Adds the block's lines to the layout.
pub(super) fn read(layout: &mut Layout, lines: &[&str]) -> Option<()> {
    let has_room =
        layout.open_rows().is_some_and(|rows| rows.is_empty() || rows.forms[0].tag.is_some());
    let head = |line| forms::head(&mut Cursor::new(&lex::lex(line, true)));
    if has_room && let Some(heads) = lines.iter().map(|line| head(line)).collect::<Option<Vec<_>>>()
    {
        for (tag, names) in heads {
            layout.add_form(tag);
            names.iter().for_each(|name| _ = layout.add(Value::default(), Some(name)));
        }
        return Some(());
    }
    let lines: Vec<_> = lines.iter().map(|line| cells(line)).collect::<Option<_>>()?;
    if let [only] = &lines[..]
        && layout.open_rows().is_some_and(|rows| rows.is_empty())
    {
        return add(layout, only, None);
    }
    let is_alike = |a: &[Cell], b: &[Cell]| {
        a.len() == b.len()
            && a.iter()
                .zip(b)
                .all(|(a, b)| a.name.base == b.name.base && !a.name.subscripts.is_empty())
    };
    let mut at = 0;
    while let Some(line) = lines.get(at) {
        let alike = lines[at..].iter().take_while(|other| is_alike(line, other)).count().max(1);
        let last = lines
            .get(at + alike + 1)
            .filter(|last| lines[at + alike].is_empty() && is_alike(line, last));
        let Some(last) = last else {
            layout.start(Part::Line(Vec::new()));
            add(layout, line, None).filter(|_| !line.is_empty())?;
            at += 1;
            continue;
        };
        let index = |cells: &[Cell]| formula::parse(cells.first()?.name.subscripts.first()?);
        let first = index(line)?.constant()?;
        let count = layout.resolved(&index(last)?.plus(1 - first))?;
        let word = last[0].name.base.to_ascii_lowercase();
        match count {
            Expr::Value(id) if last.len() == 1 && CASES.contains(&&*word) => {
                layout.cases = Some(id)
            }
            _ => {
                layout.start(Part::Rows(Rows::new(count)));
                if !(last.len() == 1 && QUERIES.contains(&&*word)) {
                    add(layout, last, Some(first))?;
                }
            }
        }
        at += alike + 2;
    }
    Some(())
}
