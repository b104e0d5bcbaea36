//! How programs start and end, and what is shown of it.

use super::*;

#[test]
fn a_runtime_error_names_its_cause_and_shows_what_was_printed() {
    let [segfault, abort] = match cfg!(windows) {
        true => ["STATUS_ACCESS_VIOLATION", "(aborted)"],
        false => ["SIGSEGV", "SIGABRT"],
    };
    for (step, cause) in
        [("exit:3", "status 3"), ("panic", "panicked at"), ("segfault", segfault), ("abort", abort)]
    {
        let sandbox = one_test();
        sandbox.write("tests/1.in", format!("print-mb:1 {step}\n"));
        judge_in(&sandbox, &[], "obey").gives("RE").says(cause).says("xxxx").omits("overflow");
    }
    judge(&[], "say:ok exit:1").gives("RE");
}

#[test]
fn a_panic_has_no_backtrace_as_on_a_judge() {
    let sandbox = one_test();
    let mut command = judge_command(&sandbox, &[], &fixture_with("panic"));
    Ran::of(command.env("RUST_BACKTRACE", "1")).gives("RE").says("on purpose").omits("backtrace:");
}

#[test]
fn stderr_is_never_judged() {
    judge(&["--output-limit", "1"], "warn:debug warn-mb:8 say:ok").gives("AC");
    let sandbox = one_test();
    let program = [fixture(), "warn:thread 'main' has overflowed its stack", "say:ok"];
    Ran::of(&mut judge_command(&sandbox, &[], &program)).gives("AC");
}

#[test]
fn a_flood_on_stderr_is_shown_by_its_two_ends() {
    let sandbox = one_test();
    sandbox.write("tests/1.in", "warn:first warn-mb:8 warn:last say:no\n");
    let ran = judge_in(&sandbox, &[], "obey").gives("WA").says("  first\n").says("  last\n");
    assert!(ran.text().len() < 20_000, "{} bytes were shown", ran.text().len());
    judge(&["--time-limit", "100"], "warn-mb:999999").gives("TLE");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    for (ending, verdict) in [("", "WA"), ("exit:1", "RE")] {
        let ran = judge(&[], &format!("colour warn-colour {ending}")).gives(verdict);
        ran.says("cleared").says("title").omits("\x1b").omits("\x07");
    }
}

#[test]
fn chinese_and_awkward_words_pass_through_paths_and_arguments() {
    let sandbox = one_test();
    let program = format!("./程序 一{}", env::consts::EXE_SUFFIX);
    // A copy that this process wrote could still be open in a child that another test is starting.
    #[cfg(unix)]
    std::os::unix::fs::symlink(fixture(), sandbox.path(&program)).unwrap();
    #[cfg(windows)]
    fs::copy(fixture(), sandbox.path(&program)).unwrap();
    let words = r#"你好 "a b" \"\ $HOME %PATH% * '"#;
    sandbox.write("tests/1.out", format!("{words}\n")).write("临时 目录/keep", "");
    let mut command = judge_command(&sandbox, &[], &[&program, &format!("say:{words}")]);
    let temporary = sandbox.path("临时 目录");
    Ran::of(command.env("TMPDIR", &temporary).env("TMP", &temporary)).gives("AC");
}

#[test]
#[cfg(windows)]
fn chinese_is_readable_on_a_gbk_console() {
    let sandbox = one_test();
    sandbox.write("tests/1.out", "答案\n");
    let command = judge_command(&sandbox, &[], &fixture_with("obey"));
    sandbox.write("tests/1.in", "say:你好\n");
    let screen = on_gbk_console(&sandbox, &command, "");
    assert!(screen.contains("答案") && screen.contains("你好"), "{screen}");
}

#[test]
fn a_program_that_cannot_start_is_no_verdict() {
    let sandbox = one_test();
    sandbox.write("notes.txt", "not a program");
    for program in ["no-such-program", "./no-such-program", "./tests"] {
        Ran::of(&mut judge_command(&sandbox, &[], &[program])).exits(2).says(program);
    }
    #[cfg(unix)]
    Ran::of(&mut judge_command(&sandbox, &[], &["./notes.txt"])).exits(2).says("denied");
}

#[test]
fn a_missing_temporary_folder_is_named() {
    let sandbox = one_test();
    let (mut command, missing) = (judge_command(&sandbox, &[], &[fixture()]), sandbox.path("gone"));
    Ran::of(command.env("TMPDIR", &missing).env("TMP", &missing)).exits(2).says("gone");
}

#[test]
#[cfg(unix)]
fn shell_wrappers_work_as_in_a_terminal() {
    let sandbox = one_test();
    // `yes` ends only if SIGPIPE has its usual meaning, and then it ends quietly.
    let script = "{ yes ok 2>&3 | head -n 1; } 3>&1 >/dev/stdout";
    Ran::of(&mut judge_command(&sandbox, &[], &["sh", "-c", script])).gives("AC");
    let wrapped = ["sh", "-c", "\"$0\" recurse-mb:9999; exit $?", fixture()];
    let mut command = judge_command(&sandbox, &["--stack-limit", "8"], &wrapped);
    Ran::of(&mut command).gives("RE").says("stack overflow, with");
}

#[test]
#[cfg(target_os = "linux")]
fn programs_do_not_search_cargos_library_folders() {
    let sandbox = one_test();
    let target = std::path::Path::new(crate::common::SPAR).parent().unwrap().display();
    let folders = format!("{target}/deps:/mine:/rust/lib/rustlib/x/lib");
    let mut command = judge_command(&sandbox, &[], &fixture_with("variable:LD_LIBRARY_PATH"));
    sandbox.write("tests/1.out", "/mine\n");
    Ran::of(command.env("CARGO", "cargo").env("LD_LIBRARY_PATH", folders)).gives("AC");
}
