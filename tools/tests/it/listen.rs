//! `listen`, on a loopback port that the system picks.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{ChildStdout, Stdio};

use crate::common::{Running, Sandbox};
use serde_json::{Value, json};

const EXTENSION: &str =
    "Host: localhost:1\r\nOrigin: chrome-extension://abc\r\nContent-Type: application/json";

struct Listener {
    _process: Running,
    output: BufReader<ChildStdout>,
    port: u16,
}

impl Listener {
    fn start(sandbox: &Sandbox) -> Self {
        let mut command = sandbox.command(&["listen", "--port", "0"]);
        let mut process =
            Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let output = BufReader::new(process.0.stdout.take().unwrap());
        let mut listener = Self { _process: process, output, port: 0 };
        let greeting = listener.wait_for("listening on 127.0.0.1:");
        listener.port = greeting.split([':', ';']).nth(1).unwrap().parse().unwrap();
        listener
    }

    fn wait_for(&mut self, words: &str) -> String {
        (&mut self.output)
            .lines()
            .map(Result::unwrap)
            .find(|line| line.contains(words))
            .expect(words)
    }

    fn send(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn post(&self, headers: &str, body: impl ToString) -> String {
        let body = body.to_string();
        status(self.send(&format!(
            "POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )))
    }
}

fn status(mut stream: TcpStream) -> String {
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    reply.split(' ').nth(1).unwrap().to_owned()
}

fn problem(address: &str, time: u64, memory: u64) -> Value {
    json!({
        "name": "蘑菇阵", "url": address, "timeLimit": time, "memoryLimit": memory,
        "tests": [{ "input": "1 2\n", "output": "3\n" }], "batch": { "id": "b", "size": 3 },
    })
}

#[test]
fn a_contest_arrives_with_its_limits_mended() {
    let sandbox = Sandbox::workspace();
    let mut listener = Listener::start(&sandbox);
    let problems = [
        (problem("https://ac.nowcoder.com/acm/contest/9/A", 2000, 512), "nc9-a", 1000, 256),
        (problem("https://ac.nowcoder.com/acm/contest/9/B", 4000, 65536), "nc9-b", 2000, 32),
        (problem("https://www.luogu.com.cn/problem/P9", 2000, 2), "p9", 2000, 2),
    ];
    for (problem, ..) in &problems {
        assert_eq!(listener.post(EXTENSION, problem), "200");
    }
    listener.wait_for("problem 3 of 3");
    listener.wait_for("contest start round");
    let set = sandbox.read("problems/round.set.toml");
    assert_eq!(set.trim(), "[problems]\nA = \"nc9-a\"\nB = \"nc9-b\"\nC = \"p9\"");
    for (_, name, time, memory) in problems {
        let settings = sandbox.read(&format!("problems/{name}/puzzle.toml"));
        assert!(
            settings.contains(&format!("time_limit_ms = {time}\nmemory_limit_mb = {memory}\n")),
            "{settings}"
        );
        assert_eq!(sandbox.read(&format!("testcases/{name}/sample-1.out")), "3\n");
    }
}

#[test]
fn what_a_web_page_could_send_is_refused_and_a_stalled_sender_blocks_nobody() {
    let sandbox = Sandbox::workspace();
    let mut listener = Listener::start(&sandbox);
    let stalled = listener.send("POST / HTTP/1.1\r\n");
    let forged = problem("https://www.luogu.com.cn/problem/P1", 1000, 128);
    for (from, to, expected) in [
        ("chrome-extension://abc", "https://example.org", "403"),
        ("chrome-extension://abc", "null", "403"),
        ("localhost", "localhost.example.org", "403"),
        ("application/json", "text/plain; application/json", "415"),
    ] {
        assert_eq!(listener.post(&EXTENSION.replace(from, to), &forged), expected, "{to}");
    }
    assert_eq!(listener.post(EXTENSION, "{\"tests\": 1}"), "400");
    assert_eq!(status(listener.send("OPTIONS / HTTP/1.1\r\n\r\n")), "405");
    let huge = format!("POST / HTTP/1.1\r\n{EXTENSION}\r\nContent-Length: 99999999999\r\n\r\n");
    assert_eq!(status(listener.send(&huge)), "413");
    assert_eq!(
        listener.post(EXTENSION, problem("https://www.luogu.com.cn/problem/P2", 1000, 128)),
        "200"
    );
    listener.wait_for("created");
    assert_eq!(sandbox.list("testcases"), ["p2"]);
    assert_eq!(status(stalled), "408");
    sandbox
        .run(&["listen", "--port", &listener.port.to_string()])
        .exits(2)
        .says("cannot listen on port");
}
