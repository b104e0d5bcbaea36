//! Puts the tests that a search by the reference's answers finds among the generated ones.

use std::time::Duration;

use anyhow::Result;

use super::making::{Crash, input_path};
use super::{Answer, Reference, Session};
use crate::judge::{Criteria, is_valid};
use description::{Answered, Clues, Description, MAX_FILES};
use puzzle::{Data, Puzzle, Test, TestKind};
use support::diagnostic::Diagnostic;
use support::units::KB;
use support::{files, text};

/// Steering starts from the tests of up to this size.
const STEERING_BYTES: u64 = 16 * KB;

/// There is room for so many even in a suite that has no tests to spare.
const MIN_STEERED: usize = 32;

/// Besides the time of the tests that it replaces, it may take this much of the reference's CPU
/// time, or a fifth of what the other tests took.
const STEERING_TIME: Duration = Duration::from_secs(1);

/// What the search found, and the input on which the reference crashed and so ended it.
type Search = (Vec<Answered>, Option<(Vec<u8>, Diagnostic)>);

impl Session<'_> {
    /// Gives the tests on which the reference crashed. What is found takes the place of the last
    /// `small-*` tests, so that the suite takes no longer to run; any more come after the others.
    pub(super) fn answer_and_steer(
        &self,
        puzzle: &Puzzle,
        criteria: &Criteria,
        reference: &Reference,
        (mut tests, seed): (Vec<Test>, u64),
    ) -> Result<Vec<Crash>> {
        let Some(description) = reference.within.as_ref().or(criteria.description.as_ref()) else {
            return self.write_answers(puzzle, reference, &tests);
        };
        let is_small = |test: &Test| test.name.split('-').nth(1) == Some("small");
        let end = tests.iter().rposition(is_small).map_or(0, |last| last + 1);
        let spare = tests.iter().filter(|test| is_small(test)).count() * 2 / 3;
        let spare = spare.min(description.steered_files());
        let room = (spare + MAX_FILES.saturating_sub(tests.len())).min(description.steered_files());
        let room = room.max(MIN_STEERED);
        let mut numbers = tests.len() + 1..;
        let mut spare: Vec<Test> = tests.drain(end - spare..end).collect();
        let mut crashes = self.write_answers(puzzle, reference, &tests)?;

        let (found, crash) = self.search(
            puzzle,
            criteria,
            reference,
            (description, &tests, seed, room),
            crashes.is_empty(),
        )?;
        let mut new_path = |name: &str| input_path(puzzle, numbers.next().unwrap_or(0), name);
        let taken = spare.split_off(spare.len().saturating_sub(found.len()));
        let taken = taken.iter().filter_map(|test| Some(test.input.path()?.to_owned()));
        let more = (1..).map(|count| new_path(&format!("steered-{count}")));
        for ((input, answer), path) in found.into_iter().zip(taken.chain(more)) {
            files::write(&path, input)?;
            files::write(&path.with_extension("out"), answer)?;
        }
        crashes.extend(self.write_answers(puzzle, reference, &spare)?);
        if let Some((input, why)) = crash {
            let path = new_path("steered");
            files::write(&path, input)?;
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            crashes.push((Test::generated(name, Data::File(path)), why));
        }
        Ok(crashes)
    }

    fn search(
        &self,
        puzzle: &Puzzle,
        criteria: &Criteria,
        reference: &Reference,
        (description, tests, seed, room): (&Description, &[Test], u64, usize),
        minds_crashes: bool,
    ) -> Result<Search> {
        self.progress.begin(&format!("{}: steering by the answers", puzzle.name), None);
        let small = |test: &Test, suffix| {
            files::read(&test.input.path()?.with_extension(suffix), STEERING_BYTES).ok()
        };
        let known: Vec<_> =
            tests.iter().filter_map(|it| small(it, "in").zip(small(it, "out"))).collect();
        let samples =
            puzzle.stored_tests()?.tests.into_iter().filter(|it| it.kind == TestKind::Sample);
        let samples: Vec<_> = samples
            .filter_map(|it| Some(text::cleaned(&it.input.read().ok()?).into_owned()))
            .collect();
        let source = text::decode_lossy(&files::read(&reference.source, files::TEXT_LIMIT)?);
        let clues = Clues { known: &known, samples: &samples, source: &source };
        let replaced = reference.quickest() * room as u32;
        let most = reference.spent() + replaced + (reference.spent() / 5).max(STEERING_TIME);
        let mut ended = Ok(None);
        let found = description.steer(seed, &clues, room, &mut |input| {
            if !matches!(ended, Ok(None))
                || reference.spent() > most
                || self.pool.cancel.is_cancelled()
            {
                return None;
            }
            let test = Test::generated(String::new(), Data::Bytes(input.to_vec()));
            let asked = self.pool.alone(|runner| match is_valid(runner, criteria, input)? {
                true => reference.answer(runner, &test),
                false => Ok(Answer::TooHard),
            });
            match asked {
                Ok(Answer::Given(answer)) => return Some(answer),
                Ok(Answer::Crashed(why)) if minds_crashes => {
                    ended = Ok(Some((input.to_vec(), why)))
                }
                Ok(_) => {}
                Err(error) => ended = Err(error),
            }
            None
        });
        Ok((found, ended?))
    }
}
