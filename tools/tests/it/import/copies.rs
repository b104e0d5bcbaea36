//! Pages as a browser copies them, and what a site puts around a statement.

use serde_json::{Value, json};

use super::{assert_gives, fixtures};
use crate::common::{Sandbox, column};

fn dry_run(source: &str) -> Value {
    Sandbox::empty().run_with_input(&["import", "-", "--dry-run", "--json"], source).exits(0).json()
}

pub fn codeforces_text(letter: &str) -> String {
    format!(
        "{letter}. Lamps {letter}\ntime limit per test1 second\nmemory limit per test256 megabytes\n\
         Count the lamps.\nInput\nThe only line contains one integer $n$ ($1 \\le n \\le 100$).\n\
         Output\nPrint one word.\nExample\nInputCopy\n4\nOutputCopy\n{letter}\n"
    )
}

#[cfg(unix)]
mod clipboard {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    use super::*;
    use crate::common::Ran;

    /// Imports from a clipboard that `helpers` stand in for. Its type is a helper's last argument.
    fn paste(helpers: &[&str], text: &str, html: &str, address: &[u8]) -> Value {
        let sandbox = Sandbox::empty();
        sandbox.write("text", text).write("html", html).write("address", address);
        let script = "#!/bin/sh\nPATH=/usr/bin:/bin\nfor last; do :; done\n\
            case $last in *tml) cat html;; *url*) cat address;; *) cat text;; esac\n";
        for helper in helpers {
            let path = format!("bin/{helper}");
            fs::set_permissions(
                sandbox.write(&path, script).path(&path),
                fs::Permissions::from_mode(0o755),
            )
            .unwrap();
        }
        let mut command = sandbox.command(&["import", "--dry-run", "--json"]);
        Ran::of(command.env("PATH", sandbox.path("bin"))).exits(0).json()["puzzles"][0].take()
    }

    #[test]
    fn formulas_are_rebuilt_from_what_chromium_copies() {
        let copies = fixtures("copies", "html");
        assert_eq!(copies.len(), 4);
        for (path, expected) in copies {
            let [text, html] = [path.with_extension("txt"), path.clone()]
                .map(|it| fs::read_to_string(it).unwrap());
            let found = paste(&["xclip"], &text, &html, b"");
            for (field, value) in expected.as_object().unwrap() {
                assert_eq!(&found[field], value, "{field} of {}", path.display());
            }
            assert_eq!((&found["active"], &found["warnings"]), (&json!(true), &json!([])));
        }
    }

    #[test]
    fn every_system_gives_the_address_without_its_secrets() {
        let address = "https://me:secret@ac.nowcoder.com/acm/contest/900103/B?token=secret#top";
        let html = "<h2>样例输入</h2><pre>1</pre><h2>样例输出</h2><pre>2</pre>";
        let of_windows = format!(
            "Version:0.9\r\nStartHTML:0000000105\r\nSourceURL:{address}\r\n<html>{html}</html>"
        );
        let of_firefox: Vec<_> = address.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for (helpers, html, address) in [
            (&["xclip"][..], html, address.as_bytes()),
            (&["wl-paste"], html, &of_firefox),
            (&["pbpaste", "osascript"], html, address.as_bytes()),
            (&["powershell.exe"], &of_windows, b""),
        ] {
            let found = paste(helpers, "no sample here", html, address);
            assert_eq!(
                found["source"], "https://ac.nowcoder.com/acm/contest/900103/B",
                "{helpers:?}"
            );
            assert_eq!(found["name"], "nc900103-b");
        }
    }

    #[test]
    fn text_is_read_where_the_html_is_an_editor_s_or_garbled() {
        let text = "样例输入\n 1  2\n样例输出\n3\n";
        for html in [
            "<div><span>样例输入</span></div><div> 1  2</div><div>样例输出</div><div>3</div>",
            "Sample Input<pre>Ã¦</pre>Sample Output<pre>Â·</pre>",
            text,
        ] {
            let found = paste(&["xclip"], text, html, text.as_bytes());
            assert_eq!(
                found["samples"],
                json!([{ "input": " 1  2\n", "output": "3\n" }]),
                "{html}"
            );
        }
    }
}

#[test]
fn a_copy_as_plain_text_has_no_footer_in_its_answer() {
    for (path, expected) in fixtures("copies", "txt") {
        let expected = json!({ "samples": expected["samples"] });
        assert_gives(
            &Sandbox::empty(),
            &std::fs::read(&path).unwrap(),
            &expected,
            &path.to_string_lossy(),
        );
    }
    for (answer, footer) in [
        ("3\n", "Problem credits: Nobody"),
        ("YES\nNO\n", "Codeforces (c) Copyright 2010-2030\nServer time"),
        ("3\n", "\nAbout us\nHelp\n\nContact\n© 2030 Some Judge"),
        ("Case 1:\n\nCase 2: none\n", "\nForum\nAll Rights Reserved"),
        ("3\n", "Language\nRust (rustc 1.89.0)\nSource Code\nOpen File"),
        ("aa\n\ncdc\n", "Codeforces (c) Copyright 2010-2030"),
        ("好\n", "返回全部题目\n列表加载中..."),
    ] {
        let found = dry_run(&format!("SAMPLE INPUT:\n1 2\nSAMPLE OUTPUT:\n{answer}{footer}\n"));
        assert_eq!(found["puzzles"][0]["samples"][0]["output"], answer, "{footer}");
    }
}

#[test]
fn a_formula_s_picture_is_read_from_its_address() {
    let word = |word| {
        format!(
            r#"<img src="/equation?tex=%5Ctexttt%7B%22{word}%22%7D" alt="\texttt{{"{word}"}}" />"#
        )
    };
    let page = format!(
        "<html><h2>输入描述:</h2><pre>第一行输入一个整数 n(1≦n≦100)。<br>\
         第二行输入一个长度为 n、仅由字符 {} 和 {} 构成的字符串 s。</pre><h2>输出描述:</h2><pre>输出 {}。</pre>\
         <div>示例1</div><h2>输入</h2><pre>3\naba</pre><h2>输出</h2><pre>Possible</pre></html>",
        word("a"),
        word("b"),
        word("Hopeless"),
    );
    let sandbox = Sandbox::workspace();
    let found =
        sandbox.run_with_input(&["import", "-", "--name", "a", "--json"], page).exits(0).json();
    assert_eq!(found["puzzles"][0]["complete"], true);
    assert!(sandbox.read("problems/a/README.md").contains("Hopeless"));
}

#[test]
fn what_stands_beside_the_statement_is_dropped_unless_it_states_a_bound() {
    for (tail, is_kept) in
        [("<div>Recommended</div>", false), ("<div>n ≤ 5, Recommended</div>", true)]
    {
        let page = format!(
            "<html><div><h2>Description</h2>Add.<h2>Sample Input</h2><pre>1</pre>\
             <h2>Sample Output</h2><pre>2</pre>Explained.</div>{tail}</html>"
        );
        let sandbox = Sandbox::workspace();
        sandbox.run_with_input(&["import", "-", "--name", "a"], page).exits(0);
        let readme = sandbox.read("problems/a/README.md");
        assert_eq!(
            (readme.contains("Explained."), readme.contains("Recommended")),
            (true, is_kept)
        );
    }
}

#[test]
fn hydro_marks_its_samples_by_a_class() {
    let block =
        |class, data| format!("<pre><code class=\"language-{class}\">{data}\n</code></pre>");
    let blocks = [
        block("input1", "1 2"),
        block("output1", "3"),
        block("input2", "4 5"),
        block("output2", "9"),
    ];
    let found =
        dry_run(&format!("<html><h1>Adding</h1><h2>Samples</h2>{}</html>", blocks.concat()));
    assert_eq!(
        found["puzzles"][0]["samples"],
        json!([{ "input": "1 2\n", "output": "3\n" }, { "input": "4 5\n", "output": "9\n" }])
    );
}

#[test]
fn an_exam_s_tags_are_not_its_title() {
    for header in [
        "最暗的灯\n技能 枚举 数组\n时间限制：1s 空间限制：32MB\n限定语言：C(clang11), Rust(1.44)",
        "名企高频题\n最暗的灯 相似的企业真题\n时间限制：1秒 空间限制：32768K\n本题知识点： 数组\n 算法知识视频讲解",
        "第二题\n最暗的灯\n限定语言：Kotlin、Rust",
    ] {
        let found = dry_run(&format!(
            "{header}\n题目描述：求最小值。\n输入描述：第一行输入一个整数 n(1≤n≤100)。\n输出描述：输出一个整数。\n示例1\n输入：3\n输出：1\n"
        ));
        assert_eq!(column(&found["puzzles"], "title"), "最暗的灯");
        assert_eq!(column(&found["puzzles"], "description"), "n: 1..=100");
    }
}

#[test]
fn a_copy_of_a_round_becomes_a_set() {
    let sandbox = Sandbox::workspace();
    let dialogue = "C. Guess\ntime limit per test1 second\nThis is an interactive problem.\n";
    let round =
        [codeforces_text("A"), dialogue.into(), codeforces_text("D1"), codeforces_text("D2")]
            .concat();
    let found = sandbox.run_with_input(&["import", "-", "--json"], round).exits(0).json();
    assert_eq!(column(&found["sets"][0]["problems"], "letter"), "A C D1 D2");
    assert_eq!(sandbox.read("testcases/lamps-a/sample-1.out"), "A\n");
    assert_eq!(sandbox.list("testcases/lamps-d1"), ["sample-1.in", "sample-1.out"]);
    sandbox.run(&["input", "d2"]).exits(0).says("lamps-d2");
    sandbox.run(&["contest", "start", "round"]).exits(0).says("D2");
    sandbox.write("problems/attempt-d2/main.rs", "fn main() { println!(\"D2\"); }");
    sandbox.run(&["contest", "submit", "d2"]).exits(0).says("D2");
    sandbox.run(&["contest", "end"]).exits(0);

    let problem = |title, answer| {
        format!("{title}\n时间限制：1秒\n题目描述\n求和。\n示例1\n输入\n1\n输出\n{answer}\n")
    };
    let found = dry_run(&(problem("Boats", "YES") + &problem("Cards", "NO")));
    assert_eq!(column(&found["puzzles"], "title"), "Boats Cards");
    assert_eq!(found["puzzles"][0]["samples"], json!([{ "input": "1\n", "output": "YES\n" }]));
}

#[test]
fn atcoder_s_last_task_is_h_and_a_title_may_have_a_colon() {
    let task =
        |title| format!("{title}\nTime Limit: 2 sec\nSample Input 1\n1\nSample Output 1\n2\n");
    let labels = ["A", "B", "C", "D", "E", "F", "G", "Ex"];
    let found = dry_run(&labels.map(|label| task(format!("{label} - Sum: Again"))).concat());
    assert_eq!(column(&found["sets"][0]["problems"], "letter"), "A B C D E F G H");
    assert_eq!(found["puzzles"][7]["title"], "Sum: Again");
}

#[test]
fn a_translation_is_not_a_second_problem() {
    let statement = |story| format!("## 题目描述\n{story}\n### 样例输入\n1\n### 样例输出\n2\n");
    let found =
        dry_run(&format!("# P9001 Sum\n{}## 题目翻译\n{}", statement("Add."), statement("求和。")));
    assert_eq!((column(&found["puzzles"], "name"), &found["sets"]), ("p9001".into(), &json!([])));
}

#[test]
fn the_mirrors_of_codeforces_are_codeforces() {
    let sandbox = Sandbox::workspace();
    for (host, name) in [("codeforc.es", "a"), ("codeforces.net", "b"), ("codeforces.ml", "c")] {
        let url = format!("https://{host}/contest/1/problem/A");
        let sent =
            json!({ "name": "A. Sum", "url": url, "tests": [{ "input": "1", "output": "1" }] });
        sandbox.run_with_input(&["import", "-", "--name", name], sent.to_string()).exits(0);
        assert!(
            sandbox
                .read(&format!("problems/{name}/puzzle.toml"))
                .contains("judge = \"codeforces\"")
        );
    }
}
