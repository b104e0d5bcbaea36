//! Edits a workspace at random. After each edit the three commands must all give what a model says.

use std::fs;

use super::{Square, described, imported, printing};

const SEED: u64 = 6;
const STEPS: usize = 12;

#[derive(Debug, Default)]
struct Model {
    bug: &'static str,
    description: &'static str,
    reference: &'static str,
    flag: &'static str,
    has_test_of_five: bool,
}

impl Model {
    fn passes(&self) -> bool {
        let generates = !self.description.is_empty();
        let has_answers = generates && self.reference == "written";
        let compares = self.flag != "many_answers";
        // With many answers a difference proves nothing, which leaves the test as if it had none.
        let fails = match self.bug {
            "wrong" => compares && (has_answers || self.has_test_of_five),
            "panic" => generates,
            "varying" => generates && compares,
            "overflow" if self.flag == "wraps" => has_answers || self.has_test_of_five,
            "overflow" => generates || self.has_test_of_five,
            _ => false,
        };
        !fails
    }

    fn write(&self, square: &Square) {
        let flag =
            if self.flag.is_empty() { String::new() } else { format!("{} = true\n", self.flag) };
        let description = match self.description {
            "own" => described(),
            "imported" => imported(),
            _ => String::new(),
        };
        square.put("puzzle.toml", &(flag + &description));
        for path in ["problems/sq/brute.rs", "testcases/sq/five.in", "testcases/sq/five.out"] {
            let _ = fs::remove_file(square.path(path));
        }
        match self.reference {
            "written" => _ = square.put("brute.rs", &printing("n.pow(2)")),
            "unfinished" => _ = square.put("brute.rs", "fn main() { todo!() }"),
            _ => {}
        }
        if self.has_test_of_five {
            square.test("five", "5\n", "25\n");
        }
    }
}

/// `SPAR_MODEL_STEPS` makes the walk longer.
#[test]
fn check_bundle_and_submit_agree() {
    let steps = std::env::var("SPAR_MODEL_STEPS").map_or(STEPS, |it| it.parse().unwrap());
    let (square, mut model, mut state) = (Square::new(""), Model::default(), SEED);
    let mut below = |count: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % count
    };
    square.start("acm");
    let mut seen = [0; 2];
    for step in 0..steps {
        model.bug = ["", "wrong", "panic", "overflow", "varying"][below(5)];
        for _ in 0..2 {
            match below(4) {
                0 => model.description = ["", "own", "imported", "imported"][below(4)],
                1 => model.reference = ["", "written", "unfinished"][below(3)],
                2 => model.flag = ["", "wraps", "many_answers"][below(3)],
                _ => model.has_test_of_five ^= true,
            }
        }
        model.write(&square);
        let expected = i32::from(!model.passes());
        seen[expected as usize] += 1;
        for command in ["check sq", "bundle sq", "contest submit A"] {
            let ran = square.with(model.bug, command);
            assert_eq!(
                ran.status,
                Some(expected),
                "step {step}, {command}, {model:?}\n{}",
                ran.text()
            );
        }
    }
    assert!(seen.iter().all(|&count| count >= 3), "{seen:?} passes and failures");
}
