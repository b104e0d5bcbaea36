//! Importing over a puzzle that is there, and finishing a description that was left as a draft.

use serde_json::json;

use crate::common::{Ran, Sandbox, column};

fn page(version: &str, bound: &str) -> String {
    format!(
        "时间限制：1秒\n空间限制：32 M\n题目描述\n本题为{version}版本。求平方。\n输入描述:\n\
         第一行输入一个整数 n(1≦n≦{bound})。\n输出描述:\n输出一个整数。\n示例1\n输入\n4\n输出\n16\n"
    )
}

fn import(sandbox: &Sandbox, flags: &[&str], source: &str) -> Ran {
    sandbox.run_with_input(&[&["import", "-", "--json"], flags].concat(), source)
}

#[test]
fn an_easy_and_a_hard_version_are_never_mixed() {
    for title in ["", "平方\n"] {
        let sandbox = Sandbox::workspace();
        let [easy, hard] =
            [page("简单", "100"), page("困难", "10^9")].map(|it| format!("{title}{it}"));
        for (source, name) in
            [(&easy, "puzzle"), (&hard, "puzzle-2"), (&easy, "puzzle"), (&hard, "puzzle-2")]
        {
            assert_eq!(
                column(&import(&sandbox, &[], source).exits(0).json()["puzzles"], "name"),
                name
            );
        }
        import(&sandbox, &["--name", "puzzle"], &hard)
            .exits(2)
            .says("delete problems/puzzle/README.md");
        assert!(sandbox.read("problems/puzzle/puzzle.toml").contains("n: 1..=100"));
        std::fs::remove_file(sandbox.path("problems/puzzle/README.md")).unwrap();
        import(&sandbox, &["--name", "puzzle"], &hard).exits(0).says("added the statement");
        assert!(sandbox.read("problems/puzzle/puzzle.toml").contains("\nn: 1..=1e9"));
    }
    let sandbox = Sandbox::workspace();
    let sent = json!({ "name": "Square (easy)", "tests": [{ "input": "4", "output": "16" }] });
    import(&sandbox, &[], &sent.to_string()).exits(0);
    import(&sandbox, &[], &page("困难", "10^9")).exits(0).says("created");
}

#[test]
fn a_puzzle_gets_the_settings_that_it_lacks_and_its_own_are_shown() {
    let sandbox = Sandbox::workspace();
    sandbox.run(&["new", "a"]).exits(0);
    sandbox.write("problems/a/puzzle.toml", "Time-Limit-MS = 5000\n");
    let ran = import(&sandbox, &["--name", "a"], &page("简单", "100")).exits(0);
    let found =
        ran.says("5000 ms, 32 MB").says("differ in `time_limit_ms`").says("value is `1000`").json();
    assert_eq!(
        (&found["puzzles"][0]["time_limit_ms"], &found["puzzles"][0]["active"]),
        (&json!(5000), &json!(true))
    );
    assert!(sandbox.read("problems/a/puzzle.toml").contains("memory_limit_mb = 32"));
    assert!(sandbox.read("problems/a/main.rs").contains("n: "));

    sandbox.write("problems/a/puzzle.toml", "input = 'n: 1..=5'\n");
    let ran = import(&sandbox, &["--name", "a"], &page("简单", "100"))
        .exits(0)
        .says("already there")
        .says("differ in `input`");
    assert_eq!(ran.json()["puzzles"][0]["description"], "n: 1..=5");
}

#[test]
fn a_corrected_package_says_that_its_limit_differs() {
    let sandbox = Sandbox::workspace();
    sandbox.write("p/1.in", "1\n").write("p/1.out", "1\n");
    for (limit, words) in [("time: 5s", "created"), ("time: 1s", "keeps 5000")] {
        sandbox
            .write("p/config.yaml", limit)
            .run(&["import", "p", "--name", "a"])
            .exits(0)
            .says(words)
            .says("5000 ms");
    }
}

#[test]
fn tests_are_added_to_a_puzzle_that_has_some() {
    let sandbox = Sandbox::workspace();
    import(&sandbox, &["--name", "a"], &page("简单", "100")).exits(0);
    sandbox.write("testcases/a/2.in", "7\n").write("testcases/a/2.out", "49\n");
    for (name, input, answer) in [("1", "4\n", "16 \n"), ("2", "5\n", "25\n"), ("3", "6\n", "36\n")]
    {
        sandbox.write(&format!("more/{name}.in"), input).write(&format!("more/{name}.out"), answer);
    }
    sandbox.run(&["import", "more", "--name", "a"]).exits(0).says("added 2 tests");
    sandbox.run(&["import", "more", "--name", "a"]).exits(0).says("already there");
    assert_eq!(
        ["2.out", "2-2.out", "3.out"].map(|it| sandbox.read(&format!("testcases/a/{it}"))),
        ["49\n", "25\n", "36\n"]
    );
    sandbox
        .write("more/1.out", "17\n")
        .run(&["import", "more", "--name", "a"])
        .exits(2)
        .says("with another answer");
}

#[test]
fn an_interactive_page_adds_no_tests_and_asks_for_an_interactor() {
    let sandbox = Sandbox::workspace();
    sandbox.run(&["new", "a"]).exits(0);
    let dialogue = page("交互题", "100");
    import(&sandbox, &["--name", "a"], &dialogue)
        .exits(0)
        .says("added the statement, settings;")
        .says("new a --interactor");
}

#[test]
fn one_command_corrects_and_activates_a_draft() {
    let sandbox = Sandbox::workspace();
    let statement = "输入描述:\n第一行输入一个整数 n(1≦n≦9)。\n第二行输入 n 个整数 h_i(0≦h_i≦99)。保证最亮的灯笼挂在门口。\n\
        输出描述:\n输出答案。\n示例1\n输入\n2\n3 4\n输出\n7\n";
    let found =
        import(&sandbox, &["--name", "a"], statement).exits(0).says("input a --activate").json();
    assert_eq!(
        (&found["puzzles"][0]["active"], &found["puzzles"][0]["assumed"]),
        (&json!(false), &json!([]))
    );
    let draft = sandbox.read("problems/a/puzzle.toml");
    sandbox.run(&["input", "a", "--set", "h: [5..=9; n]"]).exits(2).says("sample 1 does not fit");
    assert_eq!(sandbox.read("problems/a/puzzle.toml"), draft);

    sandbox.run(&["input", "a", "--activate"]).exits(0).says("保证最亮的灯笼挂在门口");
    assert!(sandbox.read("problems/a/puzzle.toml").contains("\nh: [0..=99; n]\n"));
    sandbox.run(&["input", "a", "--set", "h: [0..=1e19; n]"]).exits(0).says("rewrote");
    assert!(sandbox.read("problems/a/puzzle.toml").contains("\nn: 1..=9\nh: [0..=1e19; n]\n"));
    sandbox.run(&["input", "a", "--set", "m: 2..=2; x, y: 1..=5"]).exits(0);
    assert!(sandbox.read("problems/a/puzzle.toml").contains("'''\nm: 2..=2\nx, y: 1..=5\n'''"));

    sandbox.run(&["new", "b"]).exits(0);
    sandbox.run(&["input", "b", "--activate"]).exits(2).says("no input description to activate");
}

#[test]
fn a_core_code_draft_works_beside_the_judge_s_own_parameter_names() {
    let sandbox = Sandbox::workspace();
    let statement = "描述\n求第 k 大的数。\n示例1\n输入：\n[1,3,5],2\n返回值：\n3\n";
    import(&sandbox, &["--name", "a"], statement).exits(0);
    let method =
        "fn kth(&self, mut xs: Vec<i32>, k: i32) -> i32 { xs.sort(); xs[xs.len() - k as usize] }";
    sandbox.write("problems/a/main.rs", format!("struct Solution; impl Solution {{ {method} }}"));
    sandbox.run(&["input", "a", "--activate"]).exits(0);
    sandbox.run(&["gen", "a"]).exits(0).omits("parameter");

    let whole = "m: 1..=9\nxs: [1..=9; m]\nk: 1..=m";
    sandbox.run(&["input", "a", "--set", whole]).exits(0);
    assert!(sandbox.read("problems/a/puzzle.toml").contains(&format!("'''\n{whole}\n'''")));

    // The last two lines have the right types, but `xs` is named elsewhere.
    sandbox.write("problems/a/puzzle.toml", "input = '''\nxs: 1..=9\nb: [1..=9; xs]\nc: 1..=9'''");
    sandbox.run(&["gen", "a"]).exits(2).says("cannot be used");
}

#[cfg(unix)]
#[test]
fn neither_an_editor_nor_a_folder_s_name_writes_to_stdout() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("page.txt", page("简单", "100"))
        .write("problems/p\u{1b}[2J/main.rs", "fn main() {}");
    let mut command = sandbox.command(&["import", "page.txt", "--open", "--json"]);
    let ran = Ran::of(command.env("VISUAL", "echo edited")).exits(0).says("edited");
    assert_eq!(column(&ran.json()["puzzles"], "name"), "page");
    let mut command = sandbox.command(&["--", "spar", "check", "p"]);
    assert_eq!(Ran::of(command.env("SPAR_COMPLETE", "fish")).exits(0).stdout.trim(), "page");
}

#[cfg(target_os = "linux")]
#[test]
fn bundle_opens_the_page_and_nothing_else() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("problems/a/main.rs", "fn main() { println!(\"1\"); }")
        .write("browser", "echo \"$1\" > opened.tmp; mv opened.tmp opened");
    sandbox.write("testcases/a/sample-1.in", "1\n").write("testcases/a/sample-1.out", "1\n");
    let bundle = |source: &str| {
        sandbox.write("problems/a/puzzle.toml", format!("source = '{source}'\n"));
        let mut command = sandbox.command(&["bundle", "a", "--open"]);
        // With no display, the user's own clipboard is left alone.
        Ran::of(
            command
                .env("BROWSER", "sh browser")
                .env_remove("DISPLAY")
                .env_remove("WAYLAND_DISPLAY"),
        )
        .exits(0)
    };
    bundle("notes/a.txt").says("no web address");
    assert!(!sandbox.path("opened").exists());
    bundle("http://127.0.0.1/problem?id=1&x=$(y)");
    crate::common::wait_until("the browser starts", || sandbox.path("opened").exists());
    assert_eq!(sandbox.read("opened"), "http://127.0.0.1/problem?id=1&x=$(y)\n");
}
