//! Sets, and a real scoreboard beside them.

use serde_json::{Value, json};

use super::{BROKEN, POOR, RIGHT};
use crate::common::{Sandbox, column};

/// Team, problem, second and verdict. In the end Ants have 2 solved and 80 minutes, and Bees and
/// Cats 1 and 10 each. The contest lasts an hour.
const RUNS: [(usize, usize, u32, &str); 9] = [
    (0, 0, 250, "WA"),
    (0, 0, 330, "CE"),
    (1, 0, 600, "AC"),
    (2, 0, 659, "AC"),
    (0, 0, 1200, "AC"),
    (0, 0, 1300, "WA"),
    (1, 1, 1400, "WA"),
    (0, 1, 2400, "AC"),
    (2, 1, 3700, "AC"),
];
const TEAMS: [&str; 3] = ["Ants", "Bees", "Cats"];

pub fn xcpcio(sandbox: &Sandbox, teams: [&str; 3]) {
    let config = json!({
        "contest_name": "Cup", "start_time": 1_600_000_000_000_u64, "end_time": 1_600_003_600_000_u64,
        "penalty": 1200, "problem_id": ["A", "B"], "options": {"submission_timestamp_unit": "millisecond"},
    });
    let teams = teams
        .iter()
        .zip(0..)
        .map(|(name, id)| json!({"team_id": id, "name": name, "unofficial": id == 1}));
    let runs = RUNS.map(|(team, problem, second, verdict)| {
        let status = match verdict {
            "AC" => "correct",
            "CE" => "COMPILATION_ERROR",
            _ => "WRONG_ANSWER",
        };
        json!({"team_id": team.to_string(), "problem_id": problem, "timestamp": second * 1000, "status": status})
    });
    sandbox.write("board/config.json", format!("\u{feff}{config}"));
    sandbox.write("board/team.json", Value::from_iter(teams).to_string());
    sandbox.write("board/run.json", json!(runs).to_string());
}

fn feed() -> String {
    let mut events = vec![
        (
            "contests",
            json!({"id": "c", "name": "Cup", "duration": "1:00:00.000", "penalty_time": 20}),
        ),
        (
            "problems",
            json!([{"id": "p1", "label": "B", "ordinal": 1}, {"id": "p0", "label": "A", "ordinal": 0}]),
        ),
        ("groups", json!({"id": "jury", "hidden": true})),
        ("teams", json!({"id": "9", "name": "Jury", "group_ids": ["jury"]})),
    ];
    events.extend(
        TEAMS
            .iter()
            .zip(0..)
            .map(|(name, id)| ("teams", json!({"id": id.to_string(), "name": name}))),
    );
    for (id, (team, problem, second, verdict)) in
        RUNS.into_iter().chain([(9, 0, 1, "AC")]).enumerate()
    {
        let time = format!("{}:{:02}:{:02}.500", second / 3600, second / 60 % 60, second % 60);
        let problem = format!("p{problem}");
        events.push((
            "submissions",
            json!({"id": id, "team_id": team, "problem_id": problem, "contest_time": time}),
        ));
        // Each is judged twice, and the later judgement counts.
        for (judgement, verdict) in [(2 * id, "AC"), (2 * id + 1, verdict)] {
            events.push((
                "judgements",
                json!({"id": judgement, "submission_id": id, "judgement_type_id": verdict}),
            ));
        }
    }
    let lines = events
        .iter()
        .map(|(kind, data)| format!("{}\r\n\r\n", json!({"type": kind, "data": data})));
    lines.collect::<String>() + "{\"type\": \"sta"
}

fn scoreboard() -> String {
    let cell = |id, tries, time: Value| json!({"problem_id": id, "num_judged": tries, "solved": !time.is_null(), "time": time});
    let rows = [
        [cell("second", 1, json!("0:40:00")), cell("first", 2, json!(20))],
        [cell("second", 1, Value::Null), cell("first", 1, json!(10))],
        [cell("second", 0, Value::Null), cell("first", 1, json!(10))],
    ];
    let rows =
        rows.map(|cells| json!({"team_id": "t", "score": {"num_solved": 0}, "problems": cells}));
    json!({ "rows": rows }).to_string()
}

fn with_set() -> Sandbox {
    let sandbox = Sandbox::doubling(&["first", "second"]);
    sandbox.write("problems/cup.set.toml", "[problems]\nA = 'first'\nB = 'second'\n");
    sandbox
}

/// Rank, teams, and how many have solved each problem.
fn place(sandbox: &Sandbox, minute: u32) -> String {
    let status = sandbox.status(minute);
    format!("{} {} / {}", status["rank"], status["teams"], column(&status["problems"], "solved_by"))
}

#[test]
fn every_format_replays_the_same_contest() {
    let sandbox = with_set();
    xcpcio(&sandbox, TEAMS);
    sandbox.write("feed.ndjson", feed()).write("scoreboard.json", scoreboard());
    for source in ["board", "board/run.json", "feed.ndjson", "scoreboard.json --minutes 60"] {
        sandbox
            .contest(0, &format!("start cup --standings {source}"))
            .exits(0)
            .says("60 minutes")
            .omits("warning");
        let places = [0, 11, 20, 60].map(|minute| place(&sandbox, minute));
        assert_eq!(places, ["1 3 / 0 0", "3 3 / 2 0", "4 3 / 3 0", "4 3 / 3 1"], "{source}");
        sandbox.contest(1, "end").exits(0);
    }
    let started = sandbox.contest(2, "start cup --standings scoreboard.json").exits(0);
    started.says("60 minutes").says("taken from the last solve");
}

#[test]
fn the_newer_forms_of_each_format_replay_the_same_contest() {
    let sandbox = with_set();
    xcpcio(&sandbox, TEAMS);
    let config = json!({
        "contest_name": "Cup", "problem_id": ["A", "B"], "organizations": {"url": "schools.json?v=1"},
        "start_time": "2026-02-01T23:30:00+08:00", "end_time": "2026-02-01T12:00-04:30",
        "options": {"submission_timestamp_unit": "millisecond"},
    });
    let runs: Vec<Value> = serde_json::from_str(&sandbox.read("board/run.json")).unwrap();
    let runs = Value::from_iter(runs.into_iter().zip(0..).map(|(run, id)| (format!("{id}"), run)));
    let teams =
        sandbox.read("board/team.json").replace("\"name\"", "\"organization_id\": 7, \"name\"");
    sandbox
        .write("board/config.json", config.to_string())
        .write("board/run.json", runs.to_string());
    sandbox
        .write("board/team.json", teams)
        .write("board/schools.json", r#"[{"id": 7, "name": "Hill"}]"#);
    let feed = feed()
        .replace("\"hidden\"", "\"unknown\"")
        .replace("\"judgement_t", "\"simplified_judgement_t");
    let mut feed =
        feed.replace("\"duration\"", "\"main_scoreboard_group_id\": \"main\", \"duration\"");
    for name in TEAMS {
        feed =
            feed.replace(&format!("\"{name}\""), &format!("\"{name}\", \"group_ids\": [\"main\"]"));
    }
    sandbox.write("feed.ndjson", feed);
    for source in ["board", "feed.ndjson"] {
        let started = sandbox.contest(0, &format!("start cup --standings {source}"));
        started.exits(0).says("60 minutes").omits("warning");
        assert_eq!([20, 60].map(|at| place(&sandbox, at)), ["4 3 / 3 0", "4 3 / 3 1"], "{source}");
        sandbox.contest(1, "end").exits(0);
    }
    assert!(sandbox.read("contests/1/standings.json").contains("Ants (Hill)"));
}

#[test]
fn the_user_is_ranked_as_a_team_is() {
    let sandbox = with_set();
    xcpcio(&sandbox, TEAMS);
    sandbox.contest(0, "start cup --standings board").exits(0).says("Cup, against 3 teams");
    std::fs::remove_dir_all(sandbox.path("board")).unwrap();
    sandbox.submit(9, "A", BROKEN).exits(1);
    sandbox.contest(9, "status").says("compile error").omits("1 try");
    assert_eq!(column(&sandbox.status(9)["problems"], "compile_error"), "true false");
    // A tie with Bees and Cats.
    sandbox.submit(10, "A", RIGHT).exits(0).says("rank 1 against 3 teams");
    sandbox.contest(41, "status").says("rank 2 against").says("solved by 3").omits("compile error");
    // 10 + 50 + 20 is the penalty of Ants, whose last solve was earlier.
    sandbox.submit(45, "B", POOR).exits(1);
    sandbox.submit(50, "B", RIGHT).exits(0).says("penalty 80, rank 2");
    let page = sandbox.report(61);
    assert!(page.contains("Rank against time") && page.contains("solved by 3"));
}

#[test]
fn numbers_may_be_spelt_otherwise_and_a_lost_submission_is_told() {
    let sandbox = with_set();
    xcpcio(&sandbox, TEAMS);
    let runs = json!([
        {"team_id": 1.0, "problem_id": "0", "timestamp": "60000", "status": " Correct "},
        {"team_id": 0, "problem_id": 1.0, "timestamp": 60000.0, "status": "correct"},
        {"team_id": 2, "problem_id": 0, "timestamp": null, "status": "correct"},
    ]);
    sandbox.write("board/run.json", runs.to_string());
    sandbox.contest(0, "start cup --standings board").exits(0).says("left out 1 submission");
    assert_eq!(place(&sandbox, 2), "3 3 / 1 1");
}

#[test]
fn short_verdicts_cost_what_they_do_on_the_board_and_an_unknown_one_is_told() {
    let sandbox = with_set();
    xcpcio(&sandbox, TEAMS);
    let runs = ["PE", "SE", "Compile Error", "TL", "Exploded", "AC"].into_iter().zip(0..).map(
        |(status, at)| json!({"team_id": 0, "problem_id": 0, "timestamp": at, "status": status}),
    );
    sandbox.write("board/run.json", Value::from_iter(runs).to_string());
    let started = sandbox.contest(0, "start cup --standings board").exits(0);
    started.says("verdict `Exploded` is not known").omits("`TL`");
    let kept: Value = serde_json::from_str(&sandbox.read("contests/1/standings.json")).unwrap();
    assert_eq!(kept["teams"][0]["solves"][0]["failed"], 2);
    sandbox.contest(1, "end").exits(0);

    sandbox.write("feed.ndjson", feed().replace("\"WA\"", "\"XYZ\""));
    let started = sandbox.contest(2, "start cup --standings feed.ndjson").exits(0);
    started.says("verdict `XYZ` is not known");
}

#[test]
fn what_most_teams_solved_is_to_be_upsolved_first() {
    let sandbox = with_set();
    xcpcio(&sandbox, TEAMS);
    let run = json!({"team_id": 0, "problem_id": 1, "timestamp": 0, "status": "correct"});
    sandbox.write("board/run.json", json!([run]).to_string());
    sandbox.contest(0, "start cup --standings board").exits(0);
    let listed = sandbox.contest(61, "upsolve --json").exits(0).says("solved by 1").json();
    assert_eq!(["letter", "solved_by"].map(|it| column(&listed["problems"], it)), ["B A", "1 0"]);
}

#[test]
fn what_does_not_fit_is_told_before_the_clock_starts() {
    let sandbox = with_set();
    xcpcio(&sandbox, TEAMS);
    sandbox.write("other.json", "{\"a\": 1}").write("notes.txt", "hello");
    sandbox.write("problems/lost.set.toml", "[problems]\nA = 'gone'\n");
    for (arguments, words) in [
        ("cup --standings other.json", "format is not one that spar knows"),
        ("cup --standings notes.txt", "not JSON"),
        ("cup --standings notes.txt", "give a CLICS event feed"),
        ("cup --standings missing", "cannot read missing"),
        ("cup --standings board --rules ioi", "IOI rules have no standings"),
        ("lost", "no such puzzle"),
        ("nothing", "among the sets are cup, lost"),
    ] {
        sandbox.contest(0, &format!("start {arguments}")).exits(2).says(words);
    }
    assert!(!sandbox.path("problems/attempt-a").exists());
    sandbox.write("problems/part.set.toml", "minutes = 7\npenalty = 3\n[problems]\nB = 'second'\n");
    let started = sandbox.contest(0, "start part --standings board").exits(0);
    started
        .says("7 minutes, 3 minutes per rejection")
        .says("not in this contest: problem A")
        .says("check B")
        .says("matched by letter")
        .says("the standings 60");
    sandbox.write("contests/1/standings.json", "{");
    assert_eq!(place(&sandbox, 1), "null null / null");

    // A puzzle comes before a set of the same name.
    sandbox.write("problems/first.set.toml", "[problems]\nA = 'second'\n");
    sandbox.contest(9, "start first").exits(0);
    assert_eq!(column(&sandbox.status(9)["problems"], "name"), "first");
}
