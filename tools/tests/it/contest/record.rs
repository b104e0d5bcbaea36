//! Nothing that was acknowledged is lost, and old records keep opening.

use std::fs;
use std::process::Stdio;

use super::{POOR, RECORD, RIGHT, printing};
use crate::common::{Ran, Sandbox};

/// Submits with room for only the first bytes of the record's next line. Past them the system
/// kills the writer or, after `trap`, fails the write as a full disk does.
#[cfg(unix)]
fn submit_without_room(sandbox: &Sandbox, trap: &str) -> (Vec<u8>, Ran) {
    // The record is padded to be the largest file, so that the limit spares the compiler's.
    const BLOCKS: usize = 16 * 1024;
    let mut record = sandbox.read(RECORD);
    record += &" ".repeat(BLOCKS * 512 - 40 - record.len());
    sandbox.write(RECORD, record + "\n");
    let before = fs::read(sandbox.path(RECORD)).unwrap();
    let script = format!("{trap} ulimit -c 0; ulimit -f {BLOCKS}; exec \"$0\" contest submit A");
    // On macOS `sh` is an old bash, whose blocks are twice as large.
    let mut shell = sandbox.program(if cfg!(target_os = "macos") { "dash" } else { "sh" });
    shell.args(["-c", &script, crate::common::SPAR]).env("SPAR_NOW", super::time(6));
    (before, Ran::of(&mut shell))
}

#[cfg(unix)]
#[test]
fn a_full_disk_or_a_kill_in_mid_write_loses_nothing() {
    let sandbox = Sandbox::doubling(&["one"]);
    sandbox.contest(0, "start one").exits(0);
    sandbox.submit(5, "A", POOR).exits(1);
    let acknowledged = sandbox.read(RECORD);
    let kept = sandbox.list("contests/1/submissions");

    let (before, full) = submit_without_room(&sandbox, "trap '' XFSZ;");
    full.exits(2).says("the submission was not recorded").omits("WA");
    assert!(fs::read(sandbox.path(RECORD)).unwrap() == before);
    assert_eq!(sandbox.list("contests/1/submissions"), kept);

    sandbox.write(RECORD, acknowledged);
    let (before, killed) = submit_without_room(&sandbox, "");
    assert_eq!(killed.omits("WA").status, None);
    let torn = sandbox.read(RECORD);
    assert_eq!(torn.len(), before.len() + 39);
    sandbox.write(RECORD, torn.replace("  ", ""));
    sandbox.submit(10, "A", RIGHT).exits(0).omits("warning");
    assert_eq!(sandbox.board(11), "1 30 1 / 2");
    assert_eq!(sandbox.read("contests/1/submissions/1-A.rs"), printing(POOR));
    assert_eq!(sandbox.read("contests/1/submissions/3-A.rs"), printing(RIGHT));
}

#[test]
fn submissions_at_once_are_all_recorded() {
    let sandbox = Sandbox::doubling(&["one", "two"]);
    sandbox.contest(0, "start one two").exits(0);
    sandbox.attempt("A", printing(POOR)).attempt("B", printing(RIGHT));
    let children = ["A", "B", "A", "A", "A"].map(|letter| {
        let mut command = sandbox.contest_command(5, &format!("submit {letter}"));
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    });
    let told = children.map(|child| Ran::from(child.wait_with_output().unwrap()).text()).concat();
    assert!((1..=5).all(|number| told.contains(&format!("(submission {number},"))), "{told}");
    assert_eq!(sandbox.board(6), "1 5 1 / 4 1");
}

#[test]
fn a_clock_that_goes_back_gives_no_earlier_solve() {
    let sandbox = Sandbox::doubling(&["one"]);
    sandbox.contest(60, "start --minutes 30 one").exits(0);
    assert_eq!(sandbox.status(10)["seconds_left"], 30 * 60);
    sandbox.submit(80, "A", POOR).exits(1).omits("gone back");
    sandbox.submit(65, "A", RIGHT).exits(0).says("clock has gone back");
    assert_eq!(sandbox.board(65), "1 40 1 / 2");
    sandbox.contest(95, "end").exits(0);
    assert_eq!(sandbox.status(70)["seconds_left"], 0);
    sandbox.contest(0, "start one").exits(0);
    assert_eq!(sandbox.status(0)["contest"], 2);
}

#[test]
fn version_1_opens_however_an_editor_saved_it() {
    let sandbox = Sandbox::version_1();
    fs::remove_dir_all(sandbox.path("contests/2")).unwrap();
    let page = sandbox.report(0);
    // Without its end, so that `end` has to add to it.
    let unended = sandbox.read(RECORD).replace("{\"end\":{\"second\":5400}}\n", "");
    assert!(!unended.contains("\"end\""));
    let saved = unended.trim_end().replace('\n', "\r\n\r\n");
    for bytes in [
        format!("\u{feff}{saved}").into_bytes(),
        saved.replace("\"minutes\"", "\"added_later\":[1],\"minutes\"").into_bytes(),
        encoding_rs::GB18030.encode(&saved).0.into_owned(),
        format!("\u{feff}{saved}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        sandbox.write(RECORD, bytes).contest(0, "end").exits(0).says("蘑菇阵").omits("warning");
        assert_eq!(sandbox.board(0), "2 112 2 / 2 1 0");
        assert_eq!(sandbox.report(0), page);
    }
}

#[test]
fn a_newer_record_is_refused_and_left_alone() {
    let sandbox = Sandbox::version_1();
    let newer = "{\"version\":2,\"rules\":{\"of\":\"tomorrow\"}}\n";
    sandbox.write("contests/2/record.jsonl", newer);
    for command in ["status", "submit A", "end", "report", "start"] {
        sandbox.contest(0, command).exits(2).says("version 2").says("update spar");
    }
    sandbox.contest(0, "report 1").exits(0).says("warning").says("contests/1/report.html");
    assert_eq!(sandbox.read("contests/2/record.jsonl"), newer);
}
