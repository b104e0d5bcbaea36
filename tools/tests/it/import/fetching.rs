//! `import ADDRESS`, against a server on loopback whose pages have each judge's markup.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::json;

use super::copies::codeforces_text;
use crate::common::{Ran, Sandbox, column};

struct Site {
    origin: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Site {
    /// `answer` gets the path and the request's head, and gives a status, with any headers, and a body.
    fn serve(answer: impl Fn(&str, &str) -> (&'static str, String) + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        let requests = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&requests);
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
                let path = head.split(' ').nth(1).unwrap_or_default();
                log.lock().unwrap().push(path.to_owned());
                let (status, body) = answer(path, &head);
                let _ = write!(
                    stream,
                    "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
                    body.len()
                );
            }
        });
        Self { origin, requests }
    }

    fn import(&self, sandbox: &Sandbox, path: &str) -> Ran {
        let address = format!("{}{path}", self.origin);
        Ran::of(sandbox.command(&["import", &address, "--json"]).env("no_proxy", "127.0.0.1"))
    }
}

fn nowcoder_page(title: &str) -> String {
    format!(
        "<!DOCTYPE html><div class=\"question-title\">{title}</div><span>时间限制：C/C++/Rust/Pascal 1秒，其他语言2秒</span>\
         <h2>题目描述</h2>求和。<h2>输入描述:</h2><pre>第一行输入一个整数 <img src=\"/equation?tex=n(1%5Cleqq%20n%5Cleqq%2010%5E5)\" alt=\"latex\">。</pre>\
         <div class=\"question-oi-hd\">示例1</div><h2>输入</h2><a>复制</a><textarea>4</textarea><pre>4</pre>\
         <h2>输出</h2><a>复制</a><textarea>8</textarea><pre>8</pre>"
    )
}

#[test]
fn nowcoder_s_round_is_fetched_until_the_site_asks_for_a_login() {
    let site = Site::serve(|path, _| match path {
        "/acm/contest/problem-list?id=7" => {
            let problems = ["A", "B", "C"].map(|index| json!({ "index": index }));
            ("200 OK", json!({ "code": 0, "data": { "data": problems } }).to_string())
        }
        "/acm/contest/7/A" => ("200 OK", nowcoder_page("灯笼")),
        "/login" => ("200 OK", "<html>登录</html>".into()),
        _ => ("302 Found\r\nLocation: /login", String::new()),
    });
    let sandbox = Sandbox::workspace();
    let found = site
        .import(&sandbox, "/acm/contest/7#question")
        .exits(0)
        .says("left out problem B: the site asks for a login")
        .json();
    assert_eq!(found["puzzles"][0]["description"], "n: 1..=1e5");
    assert_eq!(sandbox.read("testcases/nc7-a/sample-1.out"), "8\n");
    assert!(sandbox.read("problems/nc7.set.toml").contains("A = \"nc7-a\""));
    assert!(!site.requests.lock().unwrap().contains(&"/acm/contest/7/C".into()));
}

#[test]
fn codeforces_s_round_takes_one_request() {
    let page = ["A", "B"].map(|letter| {
        codeforces_text(letter).lines().map(|line| format!("<div>{line}</div>")).collect::<String>()
    });
    let site = Site::serve(move |_, _| {
        ("200 OK", format!("<html>{}<div id=\"footer\">Server time</div>", page.concat()))
    });
    let sandbox = Sandbox::workspace();
    let found = site.import(&sandbox, "/contest/12").exits(0).json();
    assert_eq!(*site.requests.lock().unwrap(), ["/contest/12/problems"]);
    assert_eq!(column(&found["sets"][0]["problems"], "letter"), "A B");
    assert_eq!(found["puzzles"][1]["source"], format!("{}/contest/12/problem/B", site.origin));
    assert_eq!(found["puzzles"][1]["samples"], json!([{ "input": "4\n", "output": "B\n" }]));
}

#[test]
fn atcoder_s_tasks_get_the_addresses_of_its_list() {
    let task = |letter| {
        format!(
            "<span class=\"h2\">{letter} - Lamps</span><hr><p>Time Limit: 2 sec / Memory Limit: 1024 MiB</p><span class=\"lang\">\
             <span class=\"lang-ja\"><h3>入力例 1</h3><pre>1</pre><h3>出力例 1</h3><pre>{letter}</pre></span>\
             <span class=\"lang-en\"><h3>Sample Input 1</h3><pre>1</pre><h3>Sample Output 1</h3><pre>{letter}</pre></span></span>"
        )
    };
    let link = |task| format!("<a href=\"/contests/abc9/tasks/{task}\">it</a>").repeat(2);
    let site = Site::serve(move |path, _| match path {
        "/contests/abc9/tasks_print" => ("200 OK", format!("<html>{}{}", task("A"), task("B"))),
        _ => ("200 OK", format!("<html>{}{}", link("abc9_a"), link("arc5_a"))),
    });
    let found = site.import(&Sandbox::workspace(), "/contests/abc9/tasks").exits(0).json();
    assert_eq!(column(&found["sets"][0]["problems"], "name"), "abc9-a arc5-a");
}

#[test]
fn luogu_s_pages_are_read_from_their_json_after_its_cookie_comes_back() {
    let site = Site::serve(|path, head| {
        let data = match path {
            "/contest/3" => {
                json!({ "contestProblems": [{ "no": "A", "problem": { "pid": "P9001" } }] })
            }
            "/problem/P9001" if !head.contains("C3VK=1") => {
                return (
                    "302 Found\r\nSet-Cookie: C3VK=1\r\nLocation: /problem/P9001",
                    String::new(),
                );
            }
            "/problem/P9001" => json!({ "problem": {
                "pid": "P9001",
                "name": "灯笼",
                "limits": { "time": [500, 1500], "memory": [131072] },
                "content": { "description": "求和。", "formatI": "一个整数 $n$。", "hint": "$1\\le n\\le 9$。" },
                "samples": [["4\r\n", "8"]],
            } }),
            _ => return ("404 Not Found", String::new()),
        };
        let script = format!(
            "<script id=\"lentille-context\" type=\"application/json\">{}</script>",
            json!({ "data": data })
        );
        ("200 OK", format!("<!DOCTYPE html><html>{script}</html>"))
    });
    let found = site.import(&Sandbox::workspace(), "/contest/3").exits(0).json();
    let expected = json!({ "name": "p9001", "title": "灯笼", "time_limit_ms": 1500, "memory_limit_mb": 128, "description": "n: 1..=9" });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&found["puzzles"][0][field], value);
    }
}

#[test]
fn a_page_that_cannot_be_had_says_why_and_what_to_do() {
    let site = Site::serve(|path, _| match path {
        "/forbidden" => ("403 Forbidden", nowcoder_page("灯笼")),
        "/check" => ("200 OK", "<html><title>Just a moment...</title></html>".into()),
        "/huge" => ("200 OK", "a".repeat(9 << 20)),
        "/file" => ("302 Found\r\nLocation: file:///no-such-page.html", String::new()),
        _ => ("404 Not Found", String::new()),
    });
    let sandbox = Sandbox::workspace();
    for (path, cause) in [
        ("/forbidden", "checks for bots"),
        ("/check", "checks for bots"),
        ("/huge", "over the limit of 8 MB"),
        ("/file", "Protocol"),
        ("/gone", "no such page"),
    ] {
        site.import(&sandbox, path).exits(2).says(cause).says("copy it");
    }
    assert_eq!(sandbox.list("problems"), ["Cargo.toml", "dependencies.rs"]);
}
