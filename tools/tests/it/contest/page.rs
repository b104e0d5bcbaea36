//! The report, as Chromium draws it.

use std::env;

use serde_json::{Value, json};

use crate::common::{Ran, Sandbox};

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
                     --disable-background-networking --disable-component-update --dump-dom";

/// What `inspect.html` finds on a light phone, a dark phone and a desktop.
fn inspect(sandbox: &Sandbox, page: &str) -> [Value; 3] {
    let framed = html_escape::encode_double_quoted_attribute(page);
    sandbox.write("inspect.html", include_str!("inspect.html").replace("{{page}}", &framed));
    let mut command = sandbox.program(&env::var("SPAR_CHROMIUM").unwrap_or("chromium".into()));
    command
        .args(FLAGS.split(' '))
        .arg(format!("--user-data-dir={}", sandbox.path("profile").display()));
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&sandbox.path("inspect.html").metadata().unwrap()) == 0 {
        command.arg("--no-sandbox");
    }
    let dump = Ran::of(command.arg(format!("file://{}", sandbox.path("inspect.html").display())))
        .exits(0)
        .stdout;
    let body =
        dump.split_once("<body>").and_then(|(_, rest)| rest.split_once("</body>")).unwrap().0;
    serde_json::from_str(&html_escape::decode_html_entities(body))
        .expect("the inspection should finish")
}

#[test]
#[cfg_attr(lacks = "chromium", ignore = "needs chromium")]
fn the_page_reads_well_everywhere_and_text_stays_text() {
    let sandbox = Sandbox::version_1();
    let markup = "</pre><img src=x onerror=x()><script>x()</script>' onmouseover='x() &amp;";
    let hostile = |place: &str| format!("{place}{markup}{}", "W".repeat(150));
    let record = sandbox.read("contests/2/record.jsonl");
    let record = record
        .replace("蘑菇阵", &hostile("title"))
        .replace("\"dp\"", &format!("\"{}\"", hostile("tag")))
        .replace("\"small\"", &format!("\"{}\"", hostile("test")))
        .replace("\"explanation\":\"", &format!("\"explanation\":\"{}", hostile("output")))
        .replace("\"compile_error\":\"", &format!("\"compile_error\":\"{}", hostile("compiler")));
    sandbox.write("contests/2/record.jsonl", record);
    sandbox.write("contests/2/submissions/1-A.rs", hostile("source"));

    let views = inspect(&sandbox, &sandbox.report(0));
    for view in &views {
        for fault in ["overflow", "collisions", "active", "loaded", "dead_links"] {
            assert_eq!(view[fault], 0, "{fault}");
        }
        assert!(view["contrast"].as_f64().unwrap() >= 4.5, "contrast {}", view["contrast"]);
        let text = view["text"].as_str().unwrap();
        for place in ["title", "tag", "test", "output", "compiler", "source"] {
            assert!(text.contains(&format!("{place}{markup}")), "the {place} is not in:\n{text}");
        }
        assert!(text.contains(" / 1000 ms") && text.contains(" / 32 MB"), "{text}");
        // Minutes 9, 10, 18, 45 and 63 of 90; then 2 of 3 problems, and 225 of 300 points.
        assert_eq!(view["marks"], "CE@10 WA@11 AC@20 RE@50 AC@70");
        assert_eq!(view["curves"], json!([67, 75]));
        assert_eq!(view["tags"][0], "expectation 1 of 2");
        assert_eq!(view["tags"][1], "probability 3 of 4 +1 later");
    }
    let [light, dark, _] = views.map(|view| view["background"].as_f64().unwrap());
    assert!(light > 0.8 && dark < 0.05, "backgrounds {light} and {dark}");
}

#[test]
fn only_an_earlier_report_is_overwritten() {
    let sandbox = Sandbox::version_1();
    sandbox
        .write("notes.html", "mine")
        .contest(0, "report -o notes.html")
        .exits(2)
        .says("is not a contest report");
    assert_eq!(sandbox.read("notes.html"), "mine");
    sandbox.contest(0, "report 9").exits(2).says("the latest is 2");
    assert!(sandbox.report(0).contains("<h1>Contest 2"));
    sandbox.contest(0, "report 1 -o report.html").exits(0);
    assert!(sandbox.read("report.html").contains("<h1>Contest 1"));
}

#[test]
#[cfg_attr(lacks = "chromium", ignore = "needs chromium")]
fn the_rank_is_drawn_and_team_names_stay_text() {
    let sandbox = Sandbox::doubling(&["first", "second"]);
    let name = "</table><img src=x onerror=x()><script>x()</script>\u{1b}[2J";
    super::standings::xcpcio(&sandbox, [name, &"W".repeat(300), "逆十字"]);
    sandbox.contest(0, "start first second --standings board").exits(0);
    for view in inspect(&sandbox, &sandbox.report(60)) {
        for fault in ["overflow", "collisions", "active", "loaded"] {
            assert_eq!(view[fault], 0, "{fault}");
        }
        assert!(view["contrast"].as_f64().unwrap() >= 4.5, "contrast {}", view["contrast"]);
        let text = view["text"].as_str().unwrap();
        assert!(
            text.contains(&name.replace('\u{1b}', "\\u{1b}")) && text.contains("逆十字"),
            "{text}"
        );
        // The rank falls from first to last, and the score stays at nothing.
        assert_eq!(view["curves"], json!([100, 0]));
    }
}
