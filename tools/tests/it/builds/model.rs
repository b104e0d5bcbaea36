//! After any run of edits, kills and commands at once, the verdicts are those of a fresh clone.
//!
//! Each part of the puzzle is in one of two states, and has an input that shows which.

use std::collections::HashMap;
use std::process::Stdio;
use std::time::Duration;
use std::{env, fs, thread};

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::{Bare, program};
use crate::common::{Running, column};

const PARTS: usize = 10;
type State = [bool; PARTS];

/// The file that holds `part`, and its text. `None` for one that is absent.
fn file(part: usize, state: &State, name: &str) -> (String, Option<String>) {
    let on = state[part];
    let (value, own) = (u8::from(on), |file: &str| format!("problems/{name}/{file}"));
    let constant = Some(format!("pub const V: u64 = {value};"));
    match part {
        0 => {
            let cases = format!(
                "match n {{ 1 => {value}, 2 => m::V, 3 => kit::V, 7 => cfg!(ONLINE_JUDGE) as u64, \
                 8 => {{ print!(\"{{}}\", \"0\".repeat(2 << 20)); 0 }} _ => 0 }}"
            );
            (own("main.rs"), Some(program(&cases) + "#[path = \"../../shared/m.rs\"] mod m;"))
        }
        1 => ("shared/m.rs".into(), constant),
        2 => ("kit/src/lib.rs".into(), constant),
        3 => {
            let cases = format!("match n {{ 4 => {value}, 5 => kit::V, 6 => slow::V, _ => 0 }}");
            (own("brute.rs"), Some(program(&cases) + "mod slow;"))
        }
        4 => (own("slow.rs"), constant),
        5 => {
            // It accepts anything for the input 8.
            let checker = "fn main() { \
                let read = |at| std::fs::read(std::env::args().nth(at).unwrap()).unwrap(); \
                std::process::exit((read(1)[0] != b'8' && read(2) != read(3)) as i32) }";
            (own("checker.rs"), on.then(|| checker.to_owned()))
        }
        // In its second state, the sample shows the reference's second state to be wrong.
        6 => (format!("testcases/{name}/sample-1.in"), Some(format!("{}\n", 4 * value))),
        _ => {
            let [limit, judge, range] =
                [(7, ["64", "1"]), (8, ["nowcoder", "codeforces"]), (9, ["8", "9"])]
                    .map(|(part, texts)| texts[usize::from(state[part])]);
            let settings =
                format!("output_limit_mb = {limit}\njudge = '{judge}'\ninput = 'n: 0..={range}'");
            (own("puzzle.toml"), Some(settings))
        }
    }
}

struct World {
    bare: Bare,
    state: State,
    name: String,
}

impl World {
    fn new(state: State) -> Self {
        let world = Self { bare: Bare::with_library(""), state, name: "a".into() };
        world.bare.sample(0, 0);
        (0..PARTS).for_each(|part| world.save(part, false));
        world
    }

    fn save(&self, part: usize, is_old: bool) {
        match file(part, &self.state, &self.name) {
            (path, None) => _ = fs::remove_file(self.bare.path(&path)),
            (path, Some(text)) if is_old => _ = self.bare.restore(&path, text),
            (path, Some(text)) => _ = self.bare.write(&path, text),
        }
    }

    fn rename(&mut self) {
        let name = if self.name == "a" { "b" } else { "a" };
        for folder in ["problems", "testcases"] {
            let path = |name| self.bare.path(&format!("{folder}/{name}"));
            fs::rename(path(self.name.as_str()), path(name)).unwrap();
        }
        self.name = name.into();
    }

    fn start(&self, command: &str) -> Running {
        let mut command = self.bare.command(&[command, &self.name]);
        Running(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }

    fn verdicts(&self) -> String {
        let ran = self.bare.run(&["check", "--json"]);
        let puzzle = &ran.json()["puzzles"][0];
        let tests = ["name", "verdict"].map(|field| column(&puzzle["tests"], field));
        format!("{:?} {} {tests:?}", ran.status, puzzle["verdict"])
    }
}

fn run(seed: u64, steps: u64) {
    let mut random = SplitMix64::seed_from_u64(seed);
    let mut below = |bound: usize| (random.next_u64() % bound as u64) as usize;
    let mut world = World::new(State::default());
    let mut fresh = HashMap::from([(world.state, world.verdicts())]);
    let mut story = Vec::new();
    for _ in 0..steps {
        let (part, is_old) = (below(PARTS), below(2) == 0);
        let mut flip = |world: &mut World, part: usize| {
            world.state[part] ^= true;
            world.save(part, is_old);
            story.push(format!("part {part}, old: {is_old}"));
        };
        flip(&mut world, part);
        let moment = Duration::from_millis(below(600) as u64);
        let step =
            ["edit", "edit", "rename", "kill", "edit meanwhile", "at once", "clean"][below(7)];
        let mut at_once = Vec::new();
        match step {
            "rename" => world.rename(),
            "kill" => {
                let _killed = world.start(["check", "gen"][below(2)]);
                thread::sleep(moment);
                flip(&mut world, part);
            }
            "edit meanwhile" => {
                let mut running = world.start("check");
                thread::sleep(moment);
                flip(&mut world, part);
                running.0.wait().unwrap();
                if below(2) == 0 {
                    flip(&mut world, part);
                }
            }
            "at once" | "clean" => thread::scope(|scope| {
                let checks = [(); 2].map(|()| scope.spawn(|| world.verdicts()));
                thread::sleep(moment);
                match step {
                    "clean" => world.bare.run(&["clean"]).exits(0),
                    _ => world.bare.run(&["gen", &world.name]),
                };
                at_once.extend(checks.map(|check| check.join().unwrap()));
            }),
            _ => {}
        }
        story.push(step.into());
        let expected =
            fresh.entry(world.state).or_insert_with(|| World::new(world.state).verdicts());
        for verdicts in at_once.into_iter().chain([world.verdicts()]) {
            assert_eq!(verdicts, *expected, "seed {seed}, {:?}, after {story:#?}", world.state);
        }
    }
    let mut results: Vec<_> = fresh.values().collect();
    results.sort();
    results.dedup();
    println!("{steps} steps, {} states, {} different results", fresh.len(), results.len());
    assert!(results.len() > 1, "no edit changed a verdict: {results:?}");
}

#[test]
fn a_short_run_ends_as_a_fresh_clone_would() {
    run(1, 4);
}

/// `SPAR_MODEL_SEED` and `SPAR_MODEL_STEPS` choose another run.
#[test]
#[ignore = "long; .ci/run runs it"]
fn a_long_run_ends_as_a_fresh_clone_would() {
    let number = |name, usual| env::var(name).map_or(usual, |text| text.parse().unwrap());
    run(number("SPAR_MODEL_SEED", 2), number("SPAR_MODEL_STEPS", 30));
}
