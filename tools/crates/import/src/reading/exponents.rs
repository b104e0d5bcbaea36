//! Puts back the exponents that a copy lost, as in `1≤n≤105`.

use super::clause::Facts;

/// The base and exponent that the digits spell. `is_tight` says that they follow `<` or precede `-1`.
fn power(digits: &str, is_tight: bool) -> Option<(&str, &str)> {
    let (base, exponent) = digits.split_at(if digits.starts_with("10") { 2 } else { 1 });
    let is_likely = match (base, exponent.parse::<u32>().ok()?) {
        _ if exponent.starts_with('0') => false,
        ("10", 2..=18 | 100 | 1000 | 10_000 | 100_000) | ("2", 30..=32 | 60..=64) => true,
        ("2", 10..=64) => is_tight,
        _ => false,
    };
    is_likely.then_some((base, exponent))
}

/// Rewrites the numbers of a line. Each guess goes to the assumptions, unless it is doubtful, as
/// it is where the text `keeps_others` of its exponents.
pub(super) fn restore(text: &str, keeps_others: bool, facts: &mut Facts) -> String {
    let (mut restored, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        restored += &rest[..start];
        let digits = &rest[start
            ..rest[start..]
                .find(|c: char| !c.is_ascii_digit())
                .map_or(rest.len(), |it| start + it)];
        rest = &rest[start + digits.len()..];
        let before = restored.trim_end_matches([' ', '$']);
        let is_part = restored.ends_with(|c: char| c.is_ascii_alphabetic() || "._".contains(c))
            || before.ends_with(|c: char| c.is_ascii_digit());
        let is_tight = before.ends_with('<') || rest.trim_start().starts_with("-1");
        let found = power(digits, is_tight).filter(|_| !is_part && !rest.starts_with('%'));
        let found = found.filter(|&(base, exponent)| {
            !keeps_others || (base == "10" && matches!(exponent, "4" | "5" | "6" | "9" | "18"))
        });
        let Some((base, exponent)) = found else {
            restored += digits;
            continue;
        };
        let note = format!(
            "`{digits}` was taken for {base}^{exponent}, since the copy lost the exponents"
        );
        if keeps_others || (base == "2" && !is_tight) {
            facts.sentences.push(note);
            facts.unread.push(facts.sentences.len() - 1);
        } else if !facts.assumptions.contains(&note) {
            facts.assumptions.push(note);
        }
        restored += &format!("{base}^{exponent}");
    }
    restored + rest
}
