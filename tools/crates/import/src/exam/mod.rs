//! Reads the statements of written exams, whose prose is too loose for the grammar of `reading`.
//!
//! Here the samples lead. `lines` and `forms` find the input's shape in them, and use the statement
//! only to break ties. `bounds` then gives each range what the statement says of it, or else what
//! the samples show. Any sentence that sounds like a promise keeps the description inactive.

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
    if size > MAX_BYTES || draft.reading.as_ref().is_some_and(Reading::is_active) {
        return;
    }
    // Contest problems hide promises in their stories, so only the grammar may vouch for them.
    let is_exam = draft.statement.as_ref().is_some_and(|it| it.contains("输入描述"))
        && !regex!(r"[(（][^)）\n]*(≤|≦|leq?)[^)）\n]*_").is_match(&sections.input);
    let sections = || {
        let [story, input, constraints, notes] = parts.map(|part| plain(part));
        Sections { story, input, constraints, notes }
    };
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

/// `other` is the grammar's reading. It knows more of an ordinary input, so that is left to it.
fn read_program(sections: &Sections, inputs: &[&str], other: Option<&Reading>) -> Option<Reading> {
    let mut shape = lines::shape(sections, inputs)?;
    // Words in a sample whose statement was read whole are likelier a slip in cutting it out.
    let has_words = inputs.iter().any(|it| !it.is_ascii());
    let is_read = |it: &Reading| has_words && it.unread.is_empty() && it.doubts.is_empty();
    let is_better = |it: &Reading| it.has_shape && it.misfit.is_none() || is_read(it);
    if other.is_some_and(is_better) && !shape.has_exam_form {
        return None;
    }
    let mut unread = bounds::apply(sections, &mut shape.slots);
    unread.extend(promises(sections));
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
    Some(Reading { unread, ..reading })
}

/// The text with one spelling for each sign, and no blanks but those between words.
fn plain(text: &str) -> String {
    let text = regex!(r"(?m)^\s*(?:[-*]|\d\.) +").replace_all(text, "");
    let text = reading::plain(&text.replace("\\~", "~").replace('`', " "));
    let text = text.replace(['$', '`', '{', '}'], "").replace('［', "[").replace('］', "]");
    // Addresses hold no names, and these promises say no more than the samples show.
    let idle =
        regex!("https?:[!-~]*|保证不包?含空格|保证[^,。\n]*[仅只](出现|包?含|有|由)[^,。\n]{0,2}");
    let text = idle.replace_all(&text, "");
    let words = regex!(r"(\w) +(\w)").replace_all(&text, "$1\t$2").replace(' ', "");
    words.replace('\t', " ")
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split(['。', ';', '\n']).filter(|it| !it.is_empty())
}

/// Sentences that may restrict the input in a way that no range states.
fn promises(sections: &Sections) -> Vec<String> {
    let anywhere = regex!(
        "(?:^|[^在能要])[保确][证保]|不重复|[没无不][有会存在能出现]*(重复|相同)|[互各均]不|唯一|独一|有序|排好|已.{0,3}排序|二叉|的排列|全排列|≠|[A-Za-z][≥>][A-Za-z]"
    );
    let of_input = regex!(
        "不会|不能|不存在|不同|[^不]一定|必定|必须|合法|有效|正确|[升降]序|递[增减]|从[小大]到|倍|排序|偶数|奇数|至少有|[之总]和|[仅只]有一[^行]|树|真分数|对称|连[接通]|依赖|的边|格式(为|如|是)|日期|质数|[^元]素数|二进制数[^,]*分隔|二进制整数|[小大]于(等于)?[^等或0-9-]|不超过[^0-9]"
    );
    let is_of_output = |it: &&str| regex!("输出|返回").is_match(it) && !it.contains("保证");
    let story = sentences(&sections.story).filter(|it| !is_of_output(it) && anywhere.is_match(it));
    let own = sentences(&sections.input).chain(sentences(&sections.constraints));
    let own = own.filter(|it| anywhere.is_match(it) || of_input.is_match(it));
    let notes = sentences(&sections.notes).filter(|it| it.contains("保证"));
    own.chain(story).chain(notes).map(String::from).collect()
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
