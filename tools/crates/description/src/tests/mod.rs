mod generating;
mod methods;
mod mutating;
mod parsing;
mod properties;
mod shrinking;
mod validating;

use super::{Description, Probe};
use support::diagnostic::Fault;

fn described(source: &str) -> Description {
    Description::parse(source).unwrap_or_else(|fault| panic!("{source}\n{fault:?}"))
}

/// A fault as `marked text: message; help`.
fn shown(fault: &Fault, text: &str) -> String {
    format!(
        "{}: {}; {}",
        &text[fault.span.clone()],
        fault.message,
        fault.help.as_deref().unwrap_or("")
    )
}

/// Every integer in an input.
fn numbers(input: &[u8]) -> Vec<i128> {
    let words = str::from_utf8(input).unwrap().split(|c: char| !c.is_ascii_digit() && c != '-');
    words.filter_map(|word| word.parse().ok()).collect()
}

/// Shrinks, and checks that each probe is valid and new. Gives the result and the number of probes.
fn shrunk(
    description: &Description,
    input: &[u8],
    fails: &dyn Fn(&[u8]) -> bool,
) -> (String, usize) {
    let mut probed = std::collections::BTreeSet::from([input.to_vec()]);
    let result = description.shrink(input, &mut |candidate| {
        assert_eq!(description.validate(candidate), Ok(()));
        assert!(probed.insert(candidate.to_vec()), "probed twice");
        if fails(candidate) { Probe::Fails } else { Probe::Passes }
    });
    let result = result.unwrap();
    assert!(fails(&result));
    (String::from_utf8(result).unwrap(), probed.len() - 1)
}
