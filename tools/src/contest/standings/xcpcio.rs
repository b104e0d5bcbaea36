//! XCPCIO's board files, in their present form and in the earlier ones.

use std::collections::BTreeSet;

use anyhow::Result;
use serde_json::Value;

use super::json::{self, Judged, Run, first, items};
use super::{Listed, Standings, Team};
use puzzle::set::MAX_MINUTES;

/// A date that is greater than this is in milliseconds.
const LATEST_SECOND: u64 = 100_000_000_000;

pub(super) fn read(config: &Value, teams: &Value, runs: &Value) -> Result<(Standings, Vec<Run>)> {
    let listed = [&config["problems"], &config["problem_id"]].map(items).concat();
    let problems = json::places(
        listed.iter().zip(0..).map(|(it, at)| first(it, &["id"]).or(Some(format!("{at}")))),
    );
    let listed = listed.iter().map(|problem| Listed {
        label: first(problem, &["label"]).or(json::text(problem)).unwrap_or_default(),
        names: Vec::from_iter(first(problem, &["name"])),
    });
    let teams: Vec<_> = match teams {
        Value::Object(teams) => teams.iter().map(|(id, team)| (Some(id.clone()), team)).collect(),
        _ => items(teams).iter().map(|team| (first(team, &["id", "team_id"]), team)).collect(),
    };
    let second = |key: &str| {
        json::count(&config[key]).map(|it| if it > LATEST_SECOND { it / 1000 } else { it })
    };
    let length = second("end_time")
        .zip(second("start_time"))
        .and_then(|(end, start)| end.checked_sub(start));
    let minutes =
        |seconds: u64| u32::try_from(seconds.div_ceil(60)).ok().filter(|&it| it <= MAX_MINUTES);
    let options = &config["options"];
    let mut standings = Standings {
        title: first(config, &["contest_name"]),
        minutes: length.filter(|&length| length > 0).and_then(minutes),
        penalty_minutes: json::count(&config["penalty"]).and_then(minutes),
        adds_seconds: options["calculation_of_penalty"]
            .as_str()
            .is_some_and(|it| it.contains("in_seconds")),
        problems: listed.collect(),
        teams: teams.iter().map(|(id, it)| team(id.as_deref().unwrap_or_default(), it)).collect(),
        ..Standings::default()
    };
    let teams = json::places(teams.into_iter().map(|(id, _)| id));
    let unit = match options["submission_timestamp_unit"].as_str() {
        Some("nanosecond") => 1e-6,
        Some("microsecond") => 1e-3,
        Some("millisecond") => 1.0,
        _ => 1e3,
    };
    let runs = items(runs).iter().filter(|run| run["is_ignore"] != true).filter_map(|run| {
        let team = *teams.get(&first(run, &["team_id"])?)?;
        let problem = first(run, &["problem_id"]).and_then(|id| problems.get(&id));
        let Some((&problem, time)) = problem.zip(json::number(&run["timestamp"])) else {
            standings.unread += 1;
            return None;
        };
        let judged = first(run, &["status"])
            .map_or(Judged::Pending, |status| judged(&status, &mut standings.unknown_verdicts));
        (time >= 0.0).then_some(Run { team, problem, millisecond: (time * unit) as u64, judged })
    });
    let runs = runs.collect();
    Ok((standings, runs))
}

fn team(id: &str, team: &Value) -> Team {
    let name = first(team, &["name", "team_name"]).unwrap_or_else(|| format!("team {id}"));
    let school = first(team, &["organization"]);
    let is_marked = team["unofficial"] == true || team["unofficial"] == 1;
    Team {
        name: school.map_or(name.clone(), |school| format!("{name} ({school})")),
        is_guest: is_marked || items(&team["group"]).iter().any(|group| group == "unofficial"),
        solves: Vec::new(),
    }
}

fn judged(status: &str, unknown: &mut BTreeSet<String>) -> Judged {
    match json::spelt(status).as_str() {
        "ACCEPTED" | "CORRECT" | "AC" | "OK" => Judged::Solved,
        "PENDING" | "WAITING" | "COMPILING" | "JUDGING" | "FROZEN" | "PD" => Judged::Pending,
        // The board takes a presentation error as free too.
        "COMPILATION_ERROR"
        | "COMPILE_ERROR"
        | "CE"
        | "PRESENTATION_ERROR"
        | "PE"
        | "CONFIGURATION_ERROR"
        | "SYSTEM_ERROR"
        | "SE"
        | "CANCELED"
        | "SKIPPED"
        | "UNKNOWN"
        | "UNDEFINED" => Judged::Free,
        _ => Judged::failed(status, unknown),
    }
}
