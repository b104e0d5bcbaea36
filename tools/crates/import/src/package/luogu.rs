//! Luogu's `config.yml`, which has an entry for each test.

use yaml_rust2::Yaml;

use super::groups::{Case, Group, share_out};
use super::problem::{Problem, megabytes, milliseconds};
use super::tree::file_name;
use super::yaml;
use puzzle::subtask::Scoring;

const KEYS: &str = "timeLimit memoryLimit score subtaskId isPretest";

/// Hydro's keys are words, and Luogu's are the names of files.
pub(super) fn is_config(config: &Yaml) -> bool {
    yaml::keys(config).iter().any(|key| key.contains('.'))
}

pub(super) fn read(problem: &mut Problem, config: &Yaml, inputs: &[String]) {
    let stem = |path: &str| file_name(path).rsplit_once('.').map(|(stem, _)| stem.to_lowercase());
    let mut entries: std::collections::HashMap<_, _> =
        yaml::keys(config).into_iter().map(|key| (stem(&key), key)).collect();
    let (mut groups, mut keys) = (Vec::<Group>::new(), Vec::new());
    for input in inputs {
        let entry = entries.remove(&stem(input)).map_or(&Yaml::Null, |key| &config[key.as_str()]);
        keys.extend(yaml::keys(entry));
        let name = yaml::text(&entry["subtaskId"]).unwrap_or_else(|| "0".into());
        Group::named(&mut groups, &name, Scoring::Each).cases.push(Case {
            test: problem.stored[input].clone(),
            points: yaml::number(&entry["score"]),
            time_ms: yaml::text(&entry["timeLimit"]).and_then(|it| milliseconds(&it, "ms")),
            memory_mb: yaml::text(&entry["memoryLimit"]).and_then(|it| megabytes(&it, "k")),
        });
    }
    let mut strays: Vec<_> = entries.into_values().collect();
    strays.sort();
    problem.warn_of("config.yml names tests that the package lacks", &strays);
    problem.warn_of_keys("config.yml", keys, KEYS);

    let cases = groups.iter_mut().flat_map(|group| &mut group.cases);
    share_out(100.0, cases.map(|case| &mut case.points).collect());
    if groups.len() > 1 {
        // Where a subtask must be passed whole, each of its tests carries all of its points.
        let points =
            |group: &Group| group.cases.iter().filter_map(|it| it.points).collect::<Vec<_>>();
        let least = |group: &Group| points(group).into_iter().fold(f64::MAX, f64::min);
        let is_whole = groups.iter().flat_map(points).sum::<f64>() > 100.5;
        for group in groups.iter_mut().filter(|_| is_whole) {
            (group.scoring, group.points) = (Scoring::All, Some(least(group)));
        }
        let way = if is_whole { "all or nothing" } else { "test by test" };
        problem
            .draft
            .warn(format!("config.yml does not say how a subtask is scored; assumed {way}"));
    }
    problem.add_groups(groups);
}
