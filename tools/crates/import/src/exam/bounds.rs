//! Finds the bounds in a statement, and gives each to the slot that it speaks of.
//!
//! A constant bound that finds no slot may be of any, so it narrows each range that was guessed.
//! Any other range is named in its bound, or keeps to the samples. No bound is taken that they break.

use super::sentences;
use super::slots::{Role, Slot};
use crate::reading::{Sections, constant};

const NUMBER: &str = r"-?\d+(?:\*\d+)?(?:[\^e]\d+)?(?:[-+]1\b)?";
const NAME: &str = r"(?:[A-Za-z][\w.]*|[一-龥])+(?:\[\w\])*(?:\(\w*\))?";
/// A number, or anything else that can end a bound.
const END: &str = r"-?[\w(][\w.^*/+-]*(?:\([^()]*\))?";

struct Bound<'a> {
    subject: String,
    /// The text of the lower and the upper end, and whether the end itself is left out.
    ends: [Option<(String, bool)>; 2],
    /// It is a formula or is called a range, so it counts even in the story.
    is_formal: bool,
    sentence: &'a str,
}

impl Bound<'_> {
    /// The side, the text, and what must be added to it, of each end that is stated.
    fn sides(&self) -> impl Iterator<Item = (usize, &str, i128)> {
        let ends = (0..2).filter_map(|side| Some((side, self.ends[side].as_ref()?)));
        ends.map(|(side, end)| (side, &*end.0, i128::from(end.1) * [1, -1][side]))
    }
}

fn find<'a>(sentence: &'a str, bounds: &mut Vec<Bound<'a>>) {
    let pattern = regex!(format!(
        "(?:(?<low>{NUMBER})(?<sign>[≤<]))?(?<chain>(?:{NAME}(?:[,、=]{NAME})*[≤<])+)(?<high>{END})\
         |\\|(?<absolute>{NAME})\\|≤(?<size>{NUMBER})\
         |(?<open>[\\[(])(?<from>{NUMBER}),(?<to>{END})(?<close>[\\])])\
         |(?<start>{NUMBER})(?:~|到|至|-)(?<stop>{END})\
         |(?<word>不超过|不大于|不多于|小于等于|小于或等于|最[多大长]值?[有为是]?|≤|小于|<|不小于|不少于|大于等于|≥|大于|>)(?<limit>{NUMBER})(?<unit>个|位|行)?"
    ));
    let (mut start, mut previous) = (0, String::new());
    for found in pattern.captures_iter(sentence) {
        let (whole, part) = (found.get(0).map_or(0..0, |it| it.range()), |name| {
            found.name(name).map(|it| it.as_str())
        });
        let before = &sentence[std::mem::replace(&mut start, whole.end)..whole.start];
        let end = |name, is_strict| part(name).map(|it| (it.to_owned(), is_strict));
        let mut add = |subject: &str, ends, is_formal| {
            bounds.push(Bound { subject: subject.into(), ends, is_formal, sentence })
        };
        if let Some(chain) = part("chain") {
            let links: Vec<_> = chain.split_inclusive(['≤', '<']).collect();
            let (mut low, is_strict) =
                (end("low", part("sign") == Some("<")), chain.ends_with('<'));
            for link in links {
                let subjects = link.trim_end_matches(['≤', '<']);
                // With no lower end, the words before the subject were matched too.
                let skipped = subjects.rfind(|c: char| low.is_none() && !c.is_ascii() && c != '、');
                let first = skipped.and_then(|at| subjects[..at].rfind(',')).map_or(0, |at| at + 1);
                for subject in subjects[first..].split([',', '、', '=']) {
                    add(subject, [low.clone(), end("high", is_strict)], true);
                }
                low = Some((subjects.into(), link.ends_with('<')));
            }
        } else if let (Some(subject), Some(size)) = (part("absolute"), part("size")) {
            add(subject, [Some((format!("-{size}"), false)), end("size", false)], true);
        } else {
            // The subject is in the last phrase that says more than "its range is".
            let filler = regex!("其中|取值|范围|的|[为是在均都且]|满足|输入|[():]");
            let mut phrases =
                before.rsplit(',').map(|it| filler.replace_all(it, " ").trim().to_owned());
            let subject = phrases.find(|it| !it.is_empty()).unwrap_or(previous);
            let is_range = regex!("范围|取值|区间为|∈").is_match(before)
                || sentence[whole.end..].starts_with("之间");
            let ends = match part("word") {
                Some(word) if regex!("不[小少]|^大于|≥|>").is_match(word) => {
                    [end("limit", matches!(word, "大于" | ">")), None]
                }
                Some(word) => [None, end("limit", matches!(word, "小于" | "<"))],
                None if !is_range && !regex!(r"[(为]$|长度").is_match(before) => [None, None],
                None if part("open").is_some() => {
                    [end("from", part("open") == Some("(")), end("to", part("close") == Some(")"))]
                }
                None => [end("start", false), end("stop", false)],
            };
            add(&(subject.clone() + part("unit").map_or("", |_| "个数")), ends, is_range);
            previous = subject;
        }
    }
}

/// `a[i]`, `a_i`, `Ai` and `a1` all name the list `a`.
fn is_named(slot: &Slot, name: &str) -> bool {
    let stem = |name: &str| regex!(r"(.)(?:_.*|[ijn\d])$").replace(name, "$1").to_lowercase();
    slot.names.iter().any(|own| {
        own.eq_ignore_ascii_case(name) || slot.role == Role::Item && stem(own) == stem(name)
    })
}

/// The slots that a bound is of. Without `may_guess`, only those that it names.
fn slots_of(bound: &Bound, slots: &[Slot], may_guess: bool) -> Vec<usize> {
    let subject = &bound.subject.replace("每个", "每").replace("一个", "");
    let is_size = regex!("长度|个数|数量|数目|总数|人数|[组表]大小|len|size").is_match(subject);
    let is_of_text =
        regex!("字符串|单词").is_match(subject) && !regex!("个数|数量|数组").is_match(subject);
    let unsubscripted = regex!(r"\[\w\]").replace_all(subject, "");
    let names: Vec<_> =
        regex!(r"[A-Za-z]\w*").find_iter(&unsubscripted).map(|it| it.as_str()).collect();
    let is_item = subject.contains(['[', '_']) || regex!("每|元素|各").is_match(subject);
    let fits = |slot: &Slot| match slot.role {
        Role::Length => {
            is_size && (is_of_text || !regex!("数组|个数|数量").is_match(subject)) || names == ["n"]
        }
        Role::Count => {
            is_size && !is_of_text && (!subject.starts_with('每') || slot.label.contains('['))
                || !is_size && !is_item && matches!(names[..], ["n" | "N" | "m" | "M"])
        }
        Role::Item => !is_size,
        Role::Scalar => !is_item,
    };
    let all = |test: &dyn Fn(&Slot) -> bool| {
        (0..slots.len()).filter(|&at| test(&slots[at])).collect::<Vec<_>>()
    };
    let is_called = |slot: &Slot| names.iter().any(|name| is_named(slot, name));
    let is_own_name = |slot: &Slot| {
        slot.names.first().is_some_and(|it| names.contains(&&**it))
            && slot.role == Role::Count
            && !is_item
    };
    let named = all(&|slot| {
        is_called(slot) && (fits(slot) || slot.is_variable && !is_item) || is_own_name(slot)
    });
    if !may_guess || !named.is_empty() {
        return named;
    }
    let is_near = |slot: &Slot| {
        slot.clause.contains(bound.sentence)
            || bound.sentence.contains(&slot.clause) && !slot.clause.is_empty()
    };
    let mut found = all(&|slot| is_near(slot) && (fits(slot) || slot.is_variable && !is_item));
    if !slots.iter().any(is_near) && bound.is_formal {
        found = all(&|slot| fits(slot) && !(is_size && slot.role == Role::Scalar));
    }
    let is_shared = regex!("均|都").is_match(bound.sentence)
        || subject.starts_with('每') && !is_size
        || is_size && is_of_text;
    let are_alike =
        found.iter().all(|&at| slots[at].role == slots[found[0]].role && is_near(&slots[at]));
    let is_clear = found.len() == 1 || is_shared && are_alike;
    let is_free =
        |slot: &Slot| (0..2).all(|side| bound.ends[side].is_none() || slot.fixed[side].is_none());
    found.retain(|&at| is_clear && is_free(&slots[at]));
    found
}

/// `n-1` in the description's names, if `n` comes before the slot `at`.
fn relative(text: &str, shift: i128, slots: &[Slot], at: usize) -> Option<String> {
    let parts = regex!(r"^([A-Za-z]\w*)([-+]\d)?\.?$").captures(text)?;
    let is_visible = |it: &&Slot| {
        it.is_variable
            || it.role == Role::Item && it.clause == slots[at].clause && !it.label.contains('[')
    };
    let other = slots[..at].iter().filter(is_visible).find(|it| is_named(it, &parts[1]))?;
    Some(match shift + parts.get(2).map_or(Some(0), |it| it.as_str().parse().ok())? {
        0 => other.label.clone(),
        shift => format!("{}{shift:+}", other.label),
    })
}

/// Gives the sentences that relate values in a way that was not taken.
pub(super) fn apply(sections: &Sections, slots: &mut [Slot]) -> Vec<String> {
    let mut bounds = Vec::new();
    let own = sentences(&sections.input).chain(sentences(&sections.constraints));
    own.for_each(|it| find(it, &mut bounds));
    let own = bounds.len();
    let others = sentences(&sections.story).chain(sentences(&sections.notes));
    let others = others.filter(|it| !regex!("输出|返回|结果|答案|复杂度").is_match(it));
    others.for_each(|it| find(it, &mut bounds));
    let (mut unread, mut guessed, mut is_done) = (vec![], vec![], vec![false; bounds.len()]);
    for may_guess in [false, true] {
        for (index, bound) in bounds.iter().enumerate() {
            let has_number = bound.ends.iter().flatten().any(|it| constant(&it.0).is_some());
            if is_done[index]
                || index >= own && !(bound.is_formal && has_number)
                || matches!(&*bound.subject, "i" | "j")
            {
                continue;
            }
            let found = slots_of(bound, slots, may_guess);
            is_done[index] = !found.is_empty();
            let sides = bound.ends.each_ref().map(|it| it.is_some() && may_guess);
            guessed.extend(found.iter().map(|&at| (at, sides)));
            let mut is_lost = false;
            for (side, text, shift) in bound.sides() {
                let fixed = constant(text).map(|it| it + shift);
                is_lost |= found.is_empty() && may_guess && fixed.is_none() && index < own;
                for &at in &found {
                    let Some(fixed) = fixed else {
                        slots[at].relative[side] = relative(text, shift, slots, at);
                        is_lost |= slots[at].relative[side].is_none();
                        continue;
                    };
                    slots[at].narrow(side, fixed);
                }
            }
            unread.extend(is_lost.then(|| bound.sentence.to_owned()));
        }
    }
    let loose = bounds.iter().zip(is_done).filter(|it| !it.1).flat_map(|it| it.0.sides());
    for (side, fixed) in loose.filter_map(|it| Some((it.0, constant(it.1)? + it.2))) {
        guessed
            .iter()
            .filter(|&&(_, own)| own[side])
            .for_each(|it| slots[it.0].narrow(side, fixed));
    }
    unread
}
