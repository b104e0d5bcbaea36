//! Time, memory, output and stack.

use super::*;

const NO_CPU_TIME: &str = "another process's CPU time";

#[test]
fn an_endless_loop_is_stopped_even_with_no_limit_given() {
    let sandbox = one_test();
    sandbox.run(&["judge", "--json", "--tests", "tests", "--", fixture(), "spin"]).gives("TLE");
}

#[test]
fn a_sleeper_is_stopped_by_the_clock() {
    judge(&["--time-limit", "500"], "say:ok hang").gives("TLE").says("still running after");
}

#[test]
fn a_program_that_a_scanner_holds_is_run_again() {
    // The first two runs hang before they show any sign of life.
    judge(&["--time-limit", "200"], "held:a,b say:ok").gives("AC");
    judge(&["--time-limit", "200"], "say:ok held:a,b,c").gives("TLE");
}

#[test]
fn the_verdict_goes_by_cpu_time_and_not_by_waiting() {
    let ran = judge(&["--time-limit", "3000"], "sleep:3100 say:ok").gives("AC");
    assert!(ran.figure(0, "wall_ms") >= 3100 && ran.figure(0, "cpu_ms") < 1000, "{}", ran.text());
}

#[test]
fn the_cpu_time_of_children_counts() {
    if wine_lacks(NO_CPU_TIME) {
        return;
    }
    for steps in ["burn:200", "child:burn:200", "spawn:burn:200,hold:done,hang await:done.held"] {
        let ran = judge(&[], &format!("{steps} say:ok")).gives("AC");
        assert!((190..1000).contains(&ran.figure(0, "cpu_ms")), "{steps}: {}", ran.text());
    }
    let ran = judge(&["--time-limit", "100"], "child:spin").gives("TLE");
    assert!(ran.figure(0, "cpu_ms") > 0, "{}", ran.text());
}

#[test]
fn a_near_miss_is_run_again_before_it_is_failed() {
    if wine_lacks(NO_CPU_TIME) {
        return;
    }
    let sandbox = one_test();
    sandbox.write("tests/1.in", "say:ok once:slow burn:1050\n");
    sandbox.write("tests/2.in", "say:ok\n").write("tests/2.out", "ok\n");
    let ran = judge_in(&sandbox, &["--time-limit", "1000", "--jobs", "2"], "obey").gives("AC AC");
    assert!(sandbox.path("slow").exists() && ran.figure(0, "cpu_ms") < 1000);
    judge(&["--time-limit", "200"], "say:ok burn:220").gives("TLE");
}

#[test]
fn passing_the_memory_limit_is_mle_however_the_program_goes_on() {
    for rest in ["say:ok", "hang", "spin", "panic"] {
        if rest == "hang" || rest == "spin" || !wine_lacks("an ended process's memory") {
            judge(&["--memory-limit", "32"], &format!("touch:48 {rest}")).gives("MLE");
        }
    }
}

#[test]
fn a_runaway_is_stopped_long_before_it_has_all_it_wants() {
    let ran = judge(&["--memory-limit", "32"], "touch:4000 say:ok").gives("MLE").says("32 MB");
    assert!(ran.figure(0, "memory_kib") < 2000 * 1024, "{}", ran.text());
}

#[test]
fn the_memory_of_children_counts() {
    judge(&["--memory-limit", "32"], "child:touch:64,hang").gives("MLE");
    if !cfg!(target_os = "macos") {
        let three = "spawn:touch:40,hang spawn:touch:40,hang touch:40 hang";
        judge(&["--memory-limit", "64"], three).gives("MLE");
    }
}

#[test]
fn reserved_memory_is_free() {
    judge(&["--memory-limit", "64"], "reserve:1024 sleep:50 say:ok").gives("AC");
}

#[test]
#[cfg(target_os = "linux")]
fn the_memory_figure_is_the_programs_own_however_large_the_tool_grows() {
    let sandbox = Sandbox::empty();
    // The tool decodes the first input in memory.
    let text = format!("\u{feff}say:ok\n{}", "1234567\n".repeat(1 << 20));
    sandbox.write("tests/1.in", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    sandbox.write("tests/2.in", "say:ok own-peak:2\n");
    sandbox.write("tests/3.in", "touch:100 say:ok own-peak:3\n");
    sandbox.write("tests/4.in", "say:ok own-peak:4\n");
    for name in 1..=4 {
        sandbox.write(&format!("tests/{name}.out"), "ok\n");
    }
    let ran = judge_in(&sandbox, &["--jobs", "1"], "obey").gives("AC AC AC AC");
    for name in 2..=4 {
        let own: u64 = sandbox.read(&name.to_string()).parse().unwrap();
        let figure = ran.figure(name - 1, "memory_kib");
        assert!(figure.abs_diff(own) < 2048, "test {name}: {figure} KB against {own} KB");
    }
}

#[test]
fn endless_output_is_ole() {
    judge(&[], "print-mb:2000").gives("OLE");
    for rest in ["", "hang", "panic"] {
        judge(&["--output-limit", "1"], &format!("print-mb:1 say:more {rest}")).gives("OLE");
    }
    judge(&["--output-limit", "1"], "print-mb:1").gives("WA");
}

#[test]
fn no_amount_of_input_output_or_stderr_blocks_a_program() {
    let (sandbox, data) = (Sandbox::empty(), "123456789\n".repeat(500_000));
    sandbox.write("tests/1.in", &data).write("tests/1.out", &data);
    judge_in(&sandbox, &[], "warn-mb:3 echo").gives("AC");
}

#[test]
fn the_stack_is_as_large_as_the_memory_limit_unless_it_is_set() {
    // As a whole command, with no arguments, a program gets its stack on Windows too.
    let with = |flags: &[&str], steps: &str| {
        judge_in(one_test().write("tests/1.in", format!("{steps} say:ok\n")), flags, "")
    };
    for steps in ["big-array", "recurse-mb:40"] {
        with(&[], steps).gives("AC");
        with(&["--stack-limit", "8"], steps).gives("RE").says("stack overflow").says("8 MB");
    }
    with(&["--memory-limit", "48"], "recurse-mb:9999").gives("RE").says("stack overflow");
    if cfg!(target_os = "linux") {
        with(&["--memory-limit", "32", "--stack-limit", "200"], "recurse-mb:9999").gives("MLE");
    }
}

#[test]
#[cfg(unix)]
fn a_stack_that_the_system_caps_is_reported_as_it_was() {
    let sandbox = one_test();
    let judge = judge_command(&sandbox, &[], &fixture_with("recurse-mb:40 say:ok"));
    let mut capped = sandbox.program("sh");
    capped.args(["-c", "ulimit -s 16384 && exec \"$@\"", "sh"]).arg(judge.get_program());
    let ran = Ran::of(capped.args(judge.get_args())).gives("RE");
    ran.says("with a stack of 16 MB").says("may pass on the judge").omits("--stack-limit");
}

#[test]
#[cfg(target_os = "linux")]
fn an_overflow_in_c_is_told_from_other_invalid_accesses() {
    const SOURCE: &str = "#include <stdlib.h>\n#include <string.h>\n\
        int deep(int n) { volatile char frame[100] = {1}; return deep(n + 1) + frame[0]; }\n\
        int wide(void) { volatile char array[20 << 20]; array[0] = 1; return array[0]; }\n\
        int main(int count, char **words) {\n\
            if (words[1][0] == 'd') return deep(0);\n\
            if (words[1][0] == 'w') return wide();\n\
            memset(malloc(atoi(words[1]) << 20), 1, atoi(words[1]) << 20);\n\
            return *(volatile int *)0;\n\
        }\n";
    let sandbox = one_test();
    Ran::of(sandbox.write("crash.c", SOURCE).program("cc").args(["crash.c", "-o", "crash"]))
        .exits(0);
    let with =
        |flags: &[&str], mode| Ran::of(&mut judge_command(&sandbox, flags, &["./crash", mode]));
    with(&["--memory-limit", "32"], "deep").gives("RE").says("stack overflow");
    for mode in ["deep", "wide"] {
        with(&["--stack-limit", "8"], mode).gives("RE").says("stack overflow");
    }
    for heap in ["0", "9", "40"] {
        with(&["--stack-limit", "8"], heap).gives("RE").says("SIGSEGV").omits("overflow");
    }
}
