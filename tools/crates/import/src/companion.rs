//! Reads a problem as the browser extension Competitive Companion sends it, and as cph stores it.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{Draft, MAX_SAMPLES, Test, statement};
use puzzle::NamedFiles;
use puzzle::draft::ending_in_newline;

/// The problems that one click sends.
#[derive(Debug, PartialEq)]
pub struct Batch {
    pub id: String,
    pub size: u64,
}

pub(crate) fn read(json: &[u8]) -> Result<(Draft, Batch)> {
    let problem: Value = serde_json::from_slice(json).context("it is not JSON")?;
    let text =
        |value: &Value| value.as_str().map(|text| statement::clean(text).replace("\r\n", "\n"));
    let tests =
        problem["tests"].as_array().context("it has no list of `tests`")?.iter().map(|test| {
            let side = |name| text(&test[name]).map(|text| ending_in_newline(&text));
            Some(Test::sample(side("input")?, side("output")?))
        });
    let limit = |name| problem[name].as_f64().map(|limit| limit as u64);
    let title = statement::title::split(&text(&problem["name"]).unwrap_or_default());
    let mut draft = Draft {
        title: title.text,
        number: title.number,
        source: text(&problem["url"]).filter(|address| !address.is_empty()),
        time_limit_ms: limit("timeLimit"),
        memory_limit_mb: limit("memoryLimit"),
        tests: tests.collect::<Option<_>>().context("a test lacks its `input` or `output`")?,
        ..Draft::default()
    };
    ensure!(draft.tests.len() <= MAX_SAMPLES, "it is over the limit of {MAX_SAMPLES} samples");
    mend_limits(&mut draft);
    draft.check_limits();
    draft.interactive = problem["interactive"] == true;
    if draft.interactive {
        draft.tests.clear();
        draft.warn(statement::hints::DIALOGUE);
    } else if draft.tests.is_empty() {
        draft.warn("the extension sent no sample");
    }
    let [input, output] = ["input", "output"]
        .map(|side| text(&problem[side]["fileName"]).filter(|_| problem[side]["type"] == "file"));
    statement::hints::name_files(NamedFiles { input, output }, &mut draft);
    if problem["input"]["type"] == "regex" {
        draft.warn("the judge's input file has a pattern for a name, so spar uses stdin");
    }
    let id = text(&problem["batch"]["id"]).unwrap_or_default();
    Ok((draft, Batch { id, size: problem["batch"]["size"].as_u64().unwrap_or(1) }))
}

/// On Nowcoder the extension reads a limit's number and not its unit.
fn mend_limits(draft: &mut Draft) {
    let is_contest_page = draft.source.as_ref().is_some_and(|address| address.contains("/acm/"));
    // It takes the limits for "other languages", which are twice Rust's.
    if let (Some("nowcoder"), Some(time), Some(memory), true) =
        (draft.judge(), draft.time_limit_ms, draft.memory_limit_mb, is_contest_page)
    {
        let megabytes = if memory > 8192 { memory / 1024 } else { memory };
        draft.memory_limit_mb = Some(megabytes);
        // Whole seconds cannot double to an odd number.
        if time % 2000 == 0 {
            (draft.time_limit_ms, draft.memory_limit_mb) = (Some(time / 2), Some(megabytes / 2));
            draft.warn("halved the limits: the extension sends Nowcoder's for other languages");
        }
    }
}
