//! What the scoreboards' formats share: JSON files, ids, and runs that add up to solves.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use support::{files, text, units};

pub(super) const LIMIT: u64 = 1024 * units::MB;
const FAILURES: &str = "WA WRONG_ANSWER INCORRECT RJ REJECTED PARTIALLY_CORRECT HACKED PE NO \
    NO_OUTPUT TL TLE TIME_LIMIT_EXCEEDED ML MLE MEMORY_LIMIT_EXCEEDED OL OLE OUTPUT_LIMIT_EXCEEDED \
    IL ILE IDLENESS_LIMIT_EXCEEDED RE RT RTE RUNTIME_ERROR JE JUDGEMENT_FAILED";

pub(super) fn read_text(path: &Path) -> Result<String> {
    Ok(text::decode_lossy(&files::read(path, LIMIT)?))
}

pub(super) fn read(path: &Path) -> Result<Value> {
    serde_json::from_str(&read_text(path)?)
        .with_context(|| format!("{} is not JSON", path.display()))
}

/// A string, a number, or XCPCIO's text in several languages.
pub(super) fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if !text.trim().is_empty() => Some(text.trim().to_owned()),
        Value::Number(number) => Some(number.to_string().trim_end_matches(".0").to_owned()),
        Value::Object(_) => {
            let texts = &value["texts"];
            let usual = value["fallback_lang"].as_str().and_then(|language| text(&texts[language]));
            usual
                .or(text(&value["fallback"]))
                .or_else(|| texts.as_object()?.values().find_map(text))
        }
        _ => None,
    }
}

/// Scripts that export a board also write `20.0` and `"20"`.
pub(super) fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|it| it.is_finite())
}

pub(super) fn count(value: &Value) -> Option<u64> {
    number(value).filter(|&number| number >= 0.0).map(|number| number as u64)
}

/// The first of `keys` that `object` has text for.
pub(super) fn first(object: &Value, keys: &[&str]) -> Option<String> {
    keys.iter().find_map(|&key| text(&object[key]))
}

pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Where each id stands.
pub(super) fn places(ids: impl IntoIterator<Item = Option<String>>) -> HashMap<String, usize> {
    ids.into_iter().enumerate().filter_map(|(at, id)| Some((id?, at))).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Judged {
    Solved,
    Failed,
    /// It costs no penalty, as a compile error does not.
    Free,
    Pending,
}

impl Judged {
    /// For a verdict that is not known to be free or a solve. Adds one that is not known at all.
    pub(super) fn failed(verdict: &str, unknown: &mut BTreeSet<String>) -> Self {
        let name = spelt(verdict);
        if !FAILURES.split(' ').any(|it| it == name) {
            unknown.insert(verdict.to_owned());
        }
        Self::Failed
    }
}

pub(super) fn spelt(verdict: &str) -> String {
    verdict.to_ascii_uppercase().replace(' ', "_")
}

pub(super) struct Run {
    pub team: usize,
    pub problem: usize,
    pub millisecond: u64,
    pub judged: Judged,
}
