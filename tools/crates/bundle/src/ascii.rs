//! Writes code in ASCII, with the same meaning and the same lines.
//!
//! Windows PowerShell decodes what a program prints by the console's code page. In GBK the last
//! byte of a Chinese comment then swallows the line break, and the next line with it.

use syntax::{Flat, TokenKind};

/// Names must be in ASCII already. A comment loses its other characters.
pub(crate) fn escaped(text: String) -> String {
    let code = (!text.is_ascii()).then(|| Flat::new(text.clone()));
    let Some(Ok(code)) = code else { return text };
    let mut ascii = String::new();
    for at in 0..=code.all().end {
        ascii.extend(code.gap(at).chars().map(|c| match c {
            _ if c.is_ascii() => c,
            _ if c.is_whitespace() || matches!(c, '\u{200e}' | '\u{200f}' | '\u{feff}') => ' ',
            _ => '?',
        }));
        match code.at(at) {
            token if code.kind(at) == TokenKind::Literal && !token.is_ascii() => {
                ascii += &literal(token)
            }
            token => ascii += token,
        }
    }
    ascii
}

fn literal(token: &str) -> String {
    let (prefix, rest) = token.split_at(usize::from(token.starts_with('c')));
    // A raw string has no escapes.
    let plain = match rest.strip_prefix('r').map(|raw| raw.trim_matches('#')) {
        Some(quoted) => {
            let inside = quoted[1..quoted.len() - 1].replace('\\', "\\\\").replace('"', "\\\"");
            format!("{prefix}\"{inside}\"")
        }
        None => token.into(),
    };
    plain
        .chars()
        .map(|c| if c.is_ascii() { c.into() } else { c.escape_unicode().to_string() })
        .collect()
}
