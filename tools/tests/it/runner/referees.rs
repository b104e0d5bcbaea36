//! Checkers and interactors, in both conventions.

use super::*;

const CONVENTIONS: [&str; 2] = ["testlib", "kattis"];

/// Judges `steps` on a test whose input is 5 and whose answer is 7.
fn refereed(role: &str, convention: &str, referee: &str, flags: &[&str], steps: &str) -> Ran {
    refereed_in(one_test().write("tests/1.out", "7\n"), role, convention, referee, flags, steps)
}

fn refereed_in(
    sandbox: &Sandbox,
    role: &str,
    convention: &str,
    referee: &str,
    flags: &[&str],
    steps: &str,
) -> Ran {
    let referee = format!("\"{}\" {referee} --", fixture());
    judge_in(sandbox, &[&[role, &referee, "--convention", convention], flags].concat(), steps)
}

/// Plays `steps` against the host of a guessing game.
fn play(convention: &str, flags: &[&str], steps: &str) -> Ran {
    refereed("--interactor", convention, &format!("host:{convention}"), flags, steps)
}

#[test]
fn a_checker_decides_and_is_quoted() {
    for convention in CONVENTIONS {
        let check =
            |steps| refereed("--checker", convention, &format!("check:{convention}"), &[], steps);
        check("say:21").gives("AC");
        check("say:22").gives("WA").says("22 is no multiple of 7");
        check("say:21 exit:1").gives("RE");
    }
    refereed("--checker", "testlib", "exit:2", &[], "say:7").gives("PE");
}

#[test]
fn testlibs_points_count_and_not_only_its_status() {
    for (said, status, verdict) in [
        ("partially correct (0) none", 0, "WA"),
        ("partially correct (50) half", 50, "WA"),
        ("wrong answer 1 differs", 0, "WA"),
        ("points 1 all", 7, "AC"),
        ("debug\npoints 100", 7, "AC"),
        ("points 0.5", 7, "WA"),
        ("points 250", 7, "JE"),
        ("points points_info=a", 7, "JE"),
    ] {
        let sandbox = one_test();
        let referee = format!("warn-file:said exit:{status}");
        refereed_in(sandbox.write("said", said), "--checker", "testlib", &referee, &[], "say:7")
            .gives(verdict);
    }
}

#[test]
fn a_hustoj_checker_gets_the_answer_first_and_rejects_with_any_status() {
    let check = |referee, steps| refereed("--checker", "hustoj", referee, &[], steps);
    // With the two files swapped, it wants the answer to be a multiple of the output.
    check("check:testlib", "say:1").gives("AC");
    check("check:testlib", "say:21").gives("WA");
    check("exit:3", "say:7").gives("WA");
    check("panic", "say:7").gives("JE");
}

#[test]
fn a_broken_checker_is_never_a_wrong_answer() {
    for convention in CONVENTIONS {
        for fault in ["panic", "segfault", "abort", "exit:3"] {
            refereed("--checker", convention, fault, &[], "say:7").gives("JE").says("the checker");
        }
    }
    refereed("--checker", "kattis", "exit:0", &[], "say:7").gives("JE");
    refereed("--checker", "testlib", "exit:42", &[], "say:7").gives("JE").says("kattis");
}

#[test]
fn a_hanging_checker_is_je() {
    refereed("--checker", "testlib", "hang", &[], "say:7").gives("JE").says("still running");
}

#[test]
fn an_interaction_passes_or_shows_its_transcript() {
    for convention in CONVENTIONS {
        play(convention, &[], "guess").gives("AC");
        let ran = play(convention, &[], "say:9 hear say:oops hear").gives("WA").says("no guess");
        ran.says("solution | 9").says("interactor | <").says("solution | oops");
    }
}

#[test]
fn a_long_interaction_shows_only_its_end() {
    let sandbox = one_test();
    sandbox.write("tests/1.in", "500\n");
    let ran = refereed_in(&sandbox, "--interactor", "testlib", "host:testlib", &[], "guess exit:1");
    ran.gives("RE").says("solution | 500").says("earlier lines").omits("solution | 400");
}

#[test]
fn a_deadlock_is_tle_with_a_hint() {
    for convention in CONVENTIONS {
        play(convention, &["--time-limit", "300"], "mutter:5 hear").gives("TLE").says("flush");
    }
}

#[test]
fn a_rejection_beats_whatever_the_solution_does_next() {
    for convention in CONVENTIONS {
        for next in ["exit:1", "hear panic", "segfault", "hang", "spin", "print-mb:8"] {
            play(convention, &[], &format!("say:oops {next}")).gives("WA").says("no guess");
        }
    }
}

#[test]
fn a_rejection_still_counts_when_the_interactor_is_slow_to_reach_it() {
    if !wine_lacks("another process's CPU time") {
        let slow = "burn:600 host:testlib";
        refereed("--interactor", "testlib", slow, &[], "say:oops exit:1").gives("WA");
    }
}

#[test]
fn the_interactors_thinking_is_not_held_against_the_solution() {
    if !wine_lacks("another process's CPU time") {
        let slow = "burn:1500 host:testlib";
        refereed("--interactor", "testlib", slow, &["--time-limit", "100"], "guess").gives("AC");
    }
}

#[test]
fn a_solution_that_fails_first_keeps_its_own_verdict() {
    for convention in CONVENTIONS {
        play(convention, &[], "say:1 hear panic").gives("RE");
        play(convention, &[], "say:1 exit:3").gives("RE");
        play(convention, &["--time-limit", "100"], "say:1 hear spin").gives("TLE");
        play(convention, &["--memory-limit", "32"], "touch:64 hang").gives("MLE");
        play(convention, &[], "say:1").gives("WA");
    }
}

#[test]
fn neither_side_is_hurt_by_the_other_leaving() {
    refereed("--interactor", "testlib", "exit:0", &[], "hear print-mb:2").gives("AC");
    refereed("--interactor", "testlib", "expect:bye hear print-mb:2", &[], "say:bye").gives("AC");
    let flags = ["--output-limit", "1"];
    refereed("--interactor", "testlib", "exit:0", &flags, "hear print-mb:9999").gives("OLE");
}

#[test]
fn a_broken_interactor_is_je() {
    for convention in CONVENTIONS {
        for fault in ["panic", "hear segfault"] {
            let ran = refereed("--interactor", convention, fault, &[], "say:1 expect:>");
            ran.gives("JE").says("the interactor");
        }
    }
}

#[test]
fn a_hanging_interactor_is_je() {
    refereed("--interactor", "testlib", "hang", &["--time-limit", "100"], "guess").gives("JE");
}

#[test]
fn an_interactor_that_closes_its_output_has_not_ended() {
    let judge =
        |flags, steps| refereed("--interactor", "testlib", "say:5 close expect:3", flags, steps);
    judge(&[], "hear say:3").gives("AC");
    judge(&["--time-limit", "100"], "hear spin").gives("TLE");
    judge(&[], "hear sleep:300 exit:3").gives("RE");
}

#[test]
fn what_an_interactor_writes_is_never_passed_over_in_silence() {
    let judge = |steps| refereed("--interactor", "testlib", "hear-into-tout", &[], steps);
    judge("say:7").gives("AC").omits("TOUT");
    judge("say:99").gives("RAN").says("TOUT");
}

#[test]
fn a_checker_gets_the_bytes_that_were_printed() {
    let sandbox = one_test();
    let judge = |printed: &[u8], answer: &str| {
        sandbox.write("printed", printed).write("tests/1.out", answer);
        refereed_in(&sandbox, "--checker", "testlib", "same-bytes", &[], "show:printed")
    };
    judge(b"5\r\n6\r\n", "5\n6\n").gives("AC");
    judge(b"5\0", "5").gives("WA");
    judge(b"\xc4\xe3\xba\xc3\n", "你好\n").gives("WA");
    judge(b"\xef\xbb\xbf5", "5").gives("WA");
}
