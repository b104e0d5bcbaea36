//! Reads the statements of written exams, whose prose is too loose for the grammar of `reading`.
//!
//! Here the samples lead. `lines` and `forms` find the input's shape in them, and use the statement
//! only to break ties. `bounds` then gives each range what the statement says of it, or else what
//! the samples show. It is active only if `promises` finds all else about the input idle.

/// A pattern that is compiled once.
macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new(&$pattern).expect("the pattern is valid")
        });
        &*REGEX
    }};
}

mod bounds;
mod class;
mod forms;
mod lines;
mod promises;
mod slots;
#[cfg(test)]
mod tests;

use description::Description;
use puzzle::draft::{Draft, Reading};
use syntax::core_code::literal::Type;
use syntax::core_code::{self, Signature};

use self::slots::{Role, Slot};
use crate::reading::{self, Sections};

/// Far more than a real statement and its samples have.
const MAX_BYTES: usize = 32 * 1024;

/// Improves on the draft's reading where that is inactive. `signature` is guessed, for core code.
pub(crate) fn read(sections: &Sections, signature: Option<&Signature>, draft: &mut Draft) {
    let samples = draft.samples();
    let inputs: Vec<_> = samples.iter().map(|(input, _)| input.as_str()).collect();
    let parts = [&sections.story, &sections.input, &sections.constraints, &sections.notes];
    let size =
        parts.iter().map(|it| it.len()).chain(inputs.iter().map(|it| it.len())).sum::<usize>();
    if size > MAX_BYTES {
        return;
    }
    // Contest problems hide promises in their stories, so only the grammar may vouch for them.
    let is_exam = draft.statement.as_ref().is_some_and(|it| it.contains("输入描述"))
        && !regex!(r"[(（][^)）\n]*(≤|≦|leq?)[^)）\n]*_").is_match(&sections.input);
    let sections = || {
        let [story, input, constraints, notes] = parts.map(|part| plain(part));
        Sections { story, input, constraints, notes }
    };
    if let Some(it) = draft.reading.as_mut().filter(|it| it.is_active()) {
        if is_exam {
            it.unread = promises::overlooked(&sections(), &it.description);
        }
        return;
    }
    let found = match signature {
        Some(signature) => {
            signature.operations().and_then(|_| class::read(&sections(), signature, &inputs))
        }
        None if is_exam => read_program(&sections(), &inputs, draft.reading.as_ref()),
        None => None,
    };
    let Some(mut reading) = found else { return };
    let parse = Description::parse(&reading.description).and_then(|description| match signature {
        Some(signature) => description.for_method(&signature.parameters),
        None => Ok(description),
    });
    let Ok(description) = parse else { return };
    if inputs.iter().all(|input| description.validate(input.as_bytes()).is_ok()) {
        let made = (0..3).try_for_each(|index| description.stress_case(0, index).map(drop));
        reading.doubts.extend(made.err().map(|fault| fault.message));
        draft.reading = Some(reading);
    }
}

/// `other` is the grammar's reading. Of an ordinary input it makes the better inactive draft.
fn read_program(sections: &Sections, inputs: &[&str], other: Option<&Reading>) -> Option<Reading> {
    let mut shape = lines::shape(sections, inputs)?;
    // Words in a sample whose statement was read whole are likelier a slip in cutting it out.
    let has_words = inputs.iter().any(|it| !it.is_ascii());
    let is_read = |it: &Reading| has_words && it.unread.is_empty() && it.doubts.is_empty();
    (shape.has_exam_form || !other.is_some_and(is_read)).then_some(())?;
    let mut unread = bounds::apply(sections, &mut shape.slots);
    unread.extend(promises::unread(sections));
    unread.dedup();
    let may_point = |it: &Slot| {
        let is_bounded = it.relative[1].is_some() || it.fixed[1].is_some() && it.role == Role::Item;
        let refers = regex!("编号|下标|索引|坐标|位置|节点|结点|城市|(?i)id").is_match(&it.clause);
        refers && !is_bounded && matches!(it.role, Role::Item | Role::Scalar)
    };
    if shape.slots.iter().any(may_point) && shape.lines.len() > 1 {
        shape.doubts.push("some values may be positions, whose bounds were not found".into());
    }
    if sections.input.trim().is_empty() && shape.lines.len() > 1 {
        shape.doubts.push("the statement has no input section".into());
    }
    let mut reading = slots::finish(&shape.lines.join("\n"), &shape.slots);
    reading.doubts.append(&mut shape.doubts);
    let is_ordinary = other.is_some_and(|it| it.has_shape && it.misfit.is_none());
    Some(Reading { unread, ..reading })
        .filter(|it| it.is_active() || shape.has_exam_form || !is_ordinary)
}

/// The text with one spelling for each sign, and no blanks but those between words.
fn plain(text: &str) -> String {
    let text = regex!(r"(?m)^\s*(?:[-*]|\d\.) +").replace_all(text, "");
    let text = reading::plain(&text.replace("\\~", "~").replace('`', " "));
    let text = text.replace(['$', '`', '{', '}'], "").replace('［', "[").replace('］', "]");
    // Addresses hold no names.
    let text = regex!("https?:[!-~]*").replace_all(&text, "");
    let words = regex!(r"(\w) +(\w)").replace_all(&text, "$1\t$2").replace(' ', "");
    words.replace('\t', " ")
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split(['。', ';', '\n']).filter(|it| !it.is_empty())
}

/// Why spar will not be able to run a core-code problem, if it will not.
pub(crate) fn obstacle(story: &str, samples: &[(String, String)]) -> Option<String> {
    let reason = match Signature::find(&core_code::skeleton(samples), None) {
        Err(fault) => fault.message,
        Ok(signature) => {
            let has_list = signature.parameters.iter().any(|it| it.ty == Type::List);
            let misfit = samples.iter().find_map(|it| signature.check_input(it.0.as_bytes()).err());
            match misfit {
                _ if has_list
                    && regex!("[有含成]环|环的入口|公共[结节]点|随机.{0,6}指针|random")
                        .is_match(story) =>
                {
                    "its lists have a cycle or share nodes".into()
                }
                misfit => format!("its samples are not a method's arguments ({})", misfit?.message),
            }
        }
    };
    Some(format!(
        "spar cannot run this problem: {reason}. `bundle` still compiles it for the judge"
    ))
}
