//! `import` from statements and pages.

mod copies;
mod fetching;
mod merging;
mod reading;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use crate::common::{Sandbox, column};
use serde_json::Value;

const SUM: &str = "P9001 求和\n时间限制：1秒 空间限制：64M\n样例输入\n3\n4 -1 6\n样例输出\n9\n";

/// Each source in a folder of fixtures, with the fields expected of it.
fn fixtures(folder: &str, suffix: &str) -> Vec<(PathBuf, Value)> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder));
    let paths = entries.unwrap().map(|entry| entry.unwrap().path());
    let expected = |path: &Path| {
        serde_json::from_slice(&fs::read(path.with_extension("json")).unwrap()).unwrap()
    };
    paths
        .filter(|path| path.extension().unwrap() == suffix)
        .map(|path| (path.clone(), expected(&path)))
        .collect()
}

#[track_caller]
fn assert_gives(sandbox: &Sandbox, source: &[u8], expected: &Value, what: &str) {
    let found =
        sandbox.run_with_input(&["import", "-", "--dry-run", "--json"], source).exits(0).json();
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&found["puzzles"][0][field], value, "{field} of {what}");
    }
}

#[test]
fn what_clippers_and_data_sets_add_is_understood() {
    let (sandbox, clipped) = (Sandbox::empty(), fixtures("clipped", "txt"));
    assert_eq!(clipped.len(), 4);
    for (path, expected) in clipped {
        assert_gives(&sandbox, &fs::read(&path).unwrap(), &expected, &path.to_string_lossy());
    }
}

#[test]
fn every_layout_is_read_however_it_was_saved_or_commented() {
    let sandbox = Sandbox::empty();
    let statements = fixtures("statements", "txt");
    assert_eq!(statements.len(), 13);
    for (path, expected) in statements {
        let text = fs::read_to_string(&path).unwrap();
        let each = |before: &str, after: &str| -> String {
            text.lines().flat_map(|line| [before, line, after]).collect()
        };
        let windows = each("", "\r\n");
        let variants: [(&str, Vec<u8>); 11] = [
            ("plain", text.clone().into()),
            ("BOM", format!("\u{feff}{windows}").into()),
            (
                "UTF-16",
                format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            ),
            ("GB18030", encoding_rs::GB18030.encode(&windows).0.into()),
            ("odd blanks", each("\u{200b}", "\n").replace(' ', "\u{a0}").into()),
            ("stray blanks", each("", "  \n").into()),
            ("other colon", text.replace('：', ":").into()),
            ("//", (each("//", "\n") + "\nfn main() {}\n").into()),
            ("#", (each("# ", "\n") + "print(1)\n").into()),
            (
                "Javadoc",
                format!("/**\n{} *\n * @author me\n */\nclass A {{}}\n", each(" * ", "\n")).into(),
            ),
            ("indented", format!("/*\n{}*/\nint main() {{}}\n", each("\t", "\n")).into()),
        ];
        for (variant, bytes) in variants {
            assert_gives(&sandbox, &bytes, &expected, &format!("{} ({variant})", path.display()));
        }
    }
    assert_eq!(sandbox.list(""), [""; 0], "a dry run writes nothing");
}

#[test]
fn saved_pages_give_samples_without_markup() {
    let pages = fixtures("pages", "html");
    assert_eq!(pages.len(), 4);
    for (path, expected) in pages {
        assert_gives(
            &Sandbox::empty(),
            &fs::read(&path).unwrap(),
            &expected,
            &path.to_string_lossy(),
        );
    }
}

#[test]
fn a_statement_becomes_a_puzzle_that_needs_only_its_solution() {
    let sandbox = Sandbox::workspace();
    let statement = format!("{SUM}提示\n误差不超过 1e-6。若有多解，输出任意一个。\n");
    sandbox
        .run_with_input(&["import", "-"], &statement)
        .exits(0)
        .says("4 -1 6")
        .says("add a checker")
        .says("problems/p9001/main.rs");
    assert_eq!(sandbox.read("problems/p9001/README.md"), statement);
    assert_eq!(sandbox.read("testcases/p9001/sample-1.in"), "3\n4 -1 6\n");
    let settings = sandbox.read("problems/p9001/puzzle.toml");
    for line in [
        "title = \"求和\"",
        "time_limit_ms = 1000",
        "memory_limit_mb = 64",
        "tolerance = 1e-6",
        "# a: [-1e9..=1e9; n]",
    ] {
        assert!(settings.lines().any(|it| it == line), "{line} is not in:\n{settings}");
    }

    let blank = sandbox.read("problems/p9001/main.rs");
    let answer = "writeln!(out, \"{}.0000001\", a.iter().sum::<i64>()).unwrap();\n}\n";
    sandbox.write(
        "problems/p9001/main.rs",
        blank.trim_end().strip_suffix('}').unwrap().to_owned() + answer,
    );
    let checked = sandbox.run(&["check", "p9001", "--json"]).exits(0).json();
    assert_eq!(column(&checked["puzzles"][0]["tests"], "verdict"), "AC");
}

#[test]
fn core_code_gets_a_method_to_fill_in() {
    let sandbox = Sandbox::workspace();
    let statement = "示例1\n输入：\n[5,1],4\n复制\n返回值：\n[5]\n复制\n";
    sandbox
        .run_with_input(&["import", "-", "--name", "tall"], statement)
        .exits(0)
        .says("core code");
    assert!(sandbox.read("problems/tall/puzzle.toml").contains("mode = \"method\""));
    assert!(sandbox.read("problems/tall/main.rs").contains("impl Solution"));
    assert_eq!(sandbox.read("testcases/tall/sample-1.in"), "[5,1],4\n");
}

#[test]
fn nothing_is_overwritten() {
    let sandbox = Sandbox::workspace();
    let import = |arguments: &[&str], text: &str| {
        sandbox.run_with_input(&[&["import", "-"], arguments].concat(), text)
    };
    import(&[], SUM).exits(0);
    sandbox.write("problems/p9001/main.rs", "// mine");
    import(&[], SUM).exits(0).says("already there");
    let other = SUM.replace("\n9\n", "\n8\n");
    import(&["--name", "P9001"], &other).exits(2).says("with other tests");
    import(&[], &other).exits(0).says("p9001-2");
    assert_eq!(sandbox.read("problems/p9001/main.rs"), "// mine");
    assert_eq!(sandbox.read("testcases/p9001/sample-1.out"), "9\n");

    // A puzzle without tests gets them, and the settings that it lacks.
    sandbox
        .write("problems/a/main.rs", "// mine")
        .write("problems/a/puzzle.toml", "time_limit_ms = 5 # mine\n");
    import(&["--name", "a"], SUM).exits(0).says("added 1 test");
    assert_eq!(sandbox.read("problems/a/main.rs"), "// mine");
    assert_eq!(
        sandbox.read("problems/a/puzzle.toml"),
        "time_limit_ms = 5 # mine\ntitle = \"求和\"\nmemory_limit_mb = 64\n"
    );
    assert_eq!(sandbox.list("testcases/a"), ["sample-1.in", "sample-1.out"]);
}

#[test]
fn titles_without_ascii_get_names_of_their_own_when_imported_at_once() {
    let sandbox = Sandbox::workspace();
    let titles = ["シャッフル", "타임 카드", "蘑菇阵", "数瓷砖"];
    let start = |title: &str| {
        sandbox.write(title, format!("{title}\n题目描述\n样例输入\n1\n样例输出\n{title}\n"));
        sandbox.command(&["import", title]).stdout(Stdio::null()).spawn().unwrap()
    };
    for mut import in titles.map(start) {
        assert!(import.wait().unwrap().success());
    }
    let names = sandbox.list("testcases");
    assert_eq!(names, ["puzzle", "puzzle-2", "puzzle-3", "puzzle-4"]);
    for name in names {
        let title = sandbox.read(&format!("testcases/{name}/sample-1.out"));
        assert!(
            sandbox
                .read(&format!("problems/{name}/puzzle.toml"))
                .contains(&format!("\"{}\"", title.trim()))
        );
        assert!(sandbox.read("problems/Cargo.toml").contains(&format!("\"{name}/main.rs\"")));
    }
}

#[test]
fn imported_text_stays_text() {
    let sandbox = Sandbox::workspace();
    sandbox.write("template.rs", "/* {{title}} */\nfn main() {\n    let _ = \"{{title}}\";\n}\n");
    let title = "../\"\nmode = 'x' */ compile_error!(); {{name}} \\u{ \u{202e}\u{1b}[2J";
    let problem =
        serde_json::json!({ "name": title, "tests": [{ "input": "\u{1b}[2J", "output": "" }] });
    let ran = sandbox
        .run_with_input(&["import", "-", "--json"], problem.to_string())
        .exits(0)
        .says("\\u{1b}[2J");
    let name = column(&ran.json()["puzzles"], "name");
    assert_eq!(sandbox.list("testcases"), [name.as_str()]);
    sandbox.run(&["check", &name]).exits(0);
}

#[test]
fn what_cannot_be_imported_is_refused_with_its_cause() {
    let sandbox = Sandbox::workspace();
    for (source, cause) in [
        (&b" \n"[..], "it is empty"),
        (b"https://ac.nowcoder.com/acm/problem/1", "only an address"),
        (b"Sample Input\n1\n", "no output follows"),
        (b"\x89PNG\xff\xff\xff", "neither a zip nor"),
        (b"\x1f\x8b\x08", "unpack it"),
        (&vec![b'a'; 9 << 20], "over the limit of 8 MB"),
    ] {
        sandbox.run_with_input(&["import", "-"], source).exits(2).says(cause);
    }
    for name in ["../up", "aux", "build", "蘑菇", "attempt-a"] {
        sandbox
            .run_with_input(&["import", "-", "--name", name], SUM)
            .exits(2)
            .says("cannot be a puzzle's name");
    }
    assert_eq!(sandbox.list("problems"), ["Cargo.toml", "dependencies.rs"]);
}

#[cfg(unix)]
#[test]
fn with_no_source_the_clipboard_is_read() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::empty();
    let import = || {
        crate::common::Ran::of(
            sandbox.command(&["import", "--dry-run"]).env("PATH", sandbox.path("bin")),
        )
    };
    import().exits(2).says("xclip");
    sandbox
        .write("bin/wl-paste", "#!/bin/sh\nexit 1\n")
        .write("bin/xclip", format!("#!/bin/sh\necho '{SUM}'\n"));
    for helper in ["bin/wl-paste", "bin/xclip"] {
        fs::set_permissions(sandbox.path(helper), fs::Permissions::from_mode(0o755)).unwrap();
    }
    import().exits(0).says("求和");
}

#[test]
fn untitled_statements_are_named_after_their_files_and_none_is_lost() {
    let sandbox = Sandbox::workspace();
    sandbox.write("abc248_c.md", "样例输入\n1\n样例输出\n2\n");
    sandbox.run(&["import", "abc248_c.md"]).exits(0);
    assert_eq!(sandbox.read("testcases/abc248-c/sample-1.out"), "2\n");
    // A dialogue leaves no test to tell two of them apart.
    for (task, name) in [("猜数", "puzzle"), ("猜树", "puzzle-2"), ("猜数", "puzzle")] {
        let text = format!("题目描述\n这是一道交互题。请{task}。\n样例输入\n1\n样例输出\n? 2\n");
        sandbox.run_with_input(&["import", "-"], text.as_bytes()).exits(0);
        assert!(sandbox.read(&format!("problems/{name}/README.md")).contains(task));
    }
    assert!(!sandbox.path("problems/puzzle-3").exists());
}
