//! Subtasks' points, and what follows the end.

use super::{NEARLY, POOR, RIGHT};
use crate::common::{Sandbox, column};

#[test]
fn ioi_and_oi_score_by_subtasks() {
    let sandbox = Sandbox::doubling(&["twice"]);
    sandbox.write(
        "problems/twice/puzzle.toml",
        "[subtasks.small]\npoints = 10\ntests = ['secret-1']\n\
         [subtasks.large]\npoints = 20\ntests = ['secret-*']\n\
         [subtasks.after]\npoints = 30\ntests = ['secret-3']\nneeds = ['large']\n\
         [subtasks.parts]\npoints = 9\ntests = ['secret-*']\nscoring = 'each'\n",
    );
    sandbox.contest(0, "start twice --rules ioi").exits(0).says("69 points");
    let told = sandbox.submit(1, "A", NEARLY).exits(1);
    told.says("small 10/10, large 0/20, after 0/30, parts 6/9").says("16 of 69 points");
    sandbox.contest(2, "end").exits(0);
    sandbox.contest(3, "start twice --rules oi --points 138").exits(0);
    sandbox.submit(4, "A", NEARLY).exits(0).omits("small");
    assert!(!sandbox.report(5).contains("10/10"));
    sandbox.contest(6, "end").says("32 of 138 points");
}

#[test]
fn the_end_leads_to_solutions_and_to_a_small_test() {
    let sandbox = Sandbox::doubling(&["twice", "blank"]);
    let solution = sandbox.read("problems/twice/main.rs");
    sandbox.write("problems/twice/main.rs", format!("//! Add it to itself.\n{solution}"));
    sandbox.write("problems/twice/puzzle.toml", "input = 'n: 1..=9999'");
    sandbox
        .write("problems/blank/main.rs", "fn main() {}")
        .write("problems/blank/accepted/jury.rs", &solution);
    sandbox.write("problems/blank/puzzle.toml", "[solutions.'accepted/jury.rs']\nexpect = 'AC'");
    sandbox.write("problems/blank/editorial.md", "Think of two.");
    sandbox.contest(0, "start twice blank").exits(0).omits("jury");
    assert_eq!(sandbox.list("problems/attempt-b"), ["main.rs", "puzzle.toml"]);
    sandbox.submit(1, "A", NEARLY).exits(1);
    let page = sandbox.report(2);
    assert!(!page.contains("Think of two") && !page.contains("Add it to itself"));

    let ended = sandbox.contest(3, "end").exits(0).says("Add it to itself.").says("shrunk from");
    ended.says("blank/editorial.md").says("blank/accepted/jury.rs").omits("blank/main.rs");
    assert_eq!(sandbox.read("testcases/attempt-a/stress-1.in"), "500\n");
    assert!(sandbox.report(4).contains("Think of two"));
}

#[test]
fn a_problem_is_listed_until_it_is_solved_in_any_contest() {
    let sandbox = Sandbox::doubling(&["one", "two", "three"]);
    let open = |minute| {
        let listed = sandbox.contest(minute, "upsolve --json").exits(0).json();
        ["name", "contest", "verdict"].map(|it| column(&listed["problems"], it)).join(" / ")
    };
    sandbox.contest(0, "upsolve").exits(0).says("Nothing is left");
    sandbox.contest(0, "start one two three --minutes 5").exits(0);
    sandbox.submit(1, "A", POOR).exits(1);
    assert_eq!(open(2), " /  / ");
    sandbox.submit(6, "C", RIGHT).exits(0);
    assert_eq!(open(7), "one two / 1 1 / WA null");
    sandbox.contest(7, "upsolve").says("contest submit B");
    sandbox.contest(8, "start two --minutes 5").exits(0);
    sandbox.submit(9, "A", RIGHT).exits(0);
    sandbox.contest(20, "upsolve").says("contest start one").says("1 problem to upsolve");
}

#[test]
fn a_description_that_nobody_checked_costs_no_try() {
    let sandbox = Sandbox::workspace();
    let statement = "Twice\nInput\nThe only line contains one integer n (1 ≤ n ≤ 10^9).\n\
                     Output\nPrint 2n.\nExample\nInput\n1\nOutput\n2\n";
    sandbox.run_with_input(&["import", "-", "--name", "twice"], statement).exits(0);
    assert!(sandbox.read("problems/twice/puzzle.toml").contains("Read from the statement"));
    sandbox.contest(0, "start twice").exits(0).says("only samples");
    sandbox.submit(1, "A", "[0, 2][n as usize]").exits(1).says("costs no penalty");
}

#[test]
fn the_end_names_the_overflow_behind_a_wrong_answer() {
    let sandbox = Sandbox::doubling(&["twice"]);
    sandbox.contest(0, "start twice").exits(0);
    sandbox.submit(1, "A", "n as i16 * 10 / 5").exits(1).omits("overflow");
    sandbox.contest(2, "end").exits(0).says("attempt to multiply with overflow");
}
