//! Puts back the exponents that a copy lost, as in `1≤n≤105`.

/// What was taken for a power, in words for the user.
#[derive(Default)]
pub(crate) struct Guesses {
    pub likely: Vec<String>,
    pub doubtful: Vec<String>,
}

/// Rewrites the story, input, constraints and notes. `repeated` says that a copy doubled formulas.
pub(crate) fn restore(parts: &mut [String; 4], repeated: bool) -> Guesses {
    let mut guesses = Guesses::default();
    let keeps_some = parts.iter().any(|it| it.contains('^') || !repeated && it.contains('$'));
    for (at, part) in parts.iter_mut().enumerate() {
        let each = |line: &str| {
            let has_bounds = line.contains(['≤', '<']) || matches!(at, 1 | 2) && !keeps_some;
            match has_bounds && !line.contains('^') {
                true => restore_line(line, keeps_some, &mut guesses),
                false => line.into(),
            }
        };
        *part = part.lines().map(each).collect::<Vec<_>>().join("\n");
    }
    guesses
}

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

/// A guess is doubtful where the text `keeps_others` of its exponents.
fn restore_line(text: &str, keeps_others: bool, guesses: &mut Guesses) -> String {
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
        let is_doubtful = keeps_others || (base == "2" && !is_tight);
        let notes = if is_doubtful { &mut guesses.doubtful } else { &mut guesses.likely };
        notes.extend((!notes.contains(&note)).then_some(note));
        restored += &format!("{base}^{exponent}");
    }
    restored + rest
}
