//! Problems that are not plain: named files, free order, and data with CRLF.

use super::*;

const FILES: [&str; 4] = ["--input-file", "加.in", "--output-file", "加.out"];

#[test]
fn named_files_take_the_place_of_stdin_and_stdout() {
    let sandbox = one_test();
    sandbox.write("tests/1.out", "5\n");
    judge_in(&sandbox, &FILES, "say:noise copy:加.in,加.out").gives("AC");
    judge_in(&sandbox, &FILES, "echo").gives("WA").says("wrote no 加.out").says("not on stdin");
    judge_in(&sandbox, &FILES[..2], "echo").gives("WA").says("the input is in 加.in");
    judge_in(&sandbox, &FILES[..2], "show:加.in").gives("AC");
    assert_eq!(sandbox.list("."), ["tests"]);
}

#[test]
fn no_test_finds_the_file_that_the_last_one_wrote() {
    let sandbox = Sandbox::empty();
    sandbox.write("tests/1.in", "write:加.out,ok\n").write("tests/2.in", "\n");
    sandbox.write("tests/1.out", "ok\n").write("tests/2.out", "ok\n");
    judge_in(&sandbox, &[&FILES[2..], &["--jobs", "1"]].concat(), "obey").gives("AC WA");
}

#[test]
fn a_named_file_counts_against_the_output_limit() {
    judge(&[&FILES[2..], &["--output-limit", "1"]].concat(), "fill-mb:加.out,2").gives("OLE");
}

#[test]
fn a_relative_command_is_found_from_the_tests_folder() {
    let sandbox = one_test();
    fs::copy(fixture(), sandbox.path("mine.exe")).unwrap();
    Ran::of(&mut judge_command(&sandbox, &FILES, &["./mine.exe", "write:加.out,ok"])).gives("AC");
}

#[test]
fn a_permutation_suggests_the_setting_that_accepts_it() {
    let sandbox = one_test();
    sandbox.write("tests/1.out", "a\nb\n");
    judge_in(&sandbox, &[], "say:b say:a").gives("WA").says("`--any-order lines` accepts it");
    let free = ["--any-order", "lines"];
    judge_in(&sandbox, &free, "say:b say:a").gives("AC");
    judge_in(&sandbox, &free, "say:b say:b").gives("WA").says("sorted").omits("accepts it");
}

#[test]
fn a_solution_that_keeps_a_carriage_return_is_warned() {
    let sandbox = one_test();
    sandbox.write("tests/1.in", "ab\r\n").write("tests/1.out", "3\r\n");
    judge_in(&sandbox, &[], "count-line").gives("AC").says("CRLF").says("gets WA");
    judge_in(&sandbox, &[], "say:3").gives("AC").omits("CRLF");
}
