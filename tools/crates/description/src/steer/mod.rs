//! Searches for tests by what the reference answers, knowing nothing else of the problem.
//!
//! An input whose answer is a usual one, such as `-1`, tells little. So the search draws more inputs
//! than it keeps, breeds from those with unusual answers, and keeps as many kinds of answer as it
//! can. It also varies the samples, which hold structure that a description cannot state.

mod answers;
mod change;
mod hints;
mod steps;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use xxhash_rust::xxh64::xxh64;

use super::Description;
use super::model::{Model, ROOT, Role};
use super::random::Random;
use super::shrink::fit::fit;
use super::shrink::walk;
use super::value::Value;
use answers::{AnswerClasses, Tally};
use change::Changer;
use hints::Hints;
use steps::Steps;

/// The reference is asked so many times more than there are tests to keep.
const SPARE_QUESTIONS: usize = 120;
/// The search ends when so many inputs got no answer, as when a validator refuses them.
const MAX_REFUSALS: usize = 500;
const MAX_TURNS: usize = 2000;
const MAX_KNOWN: usize = 1000;
const MAX_SAMPLES: usize = 10;
const MAX_BYTES: usize = 4096;
/// An input with more numbers and letters than this is no likelier to show a slip.
const AMPLE: usize = 16;
/// In an input with more than this, one change makes little difference.
const BULKY: usize = 64;
/// However many cases come from one ancestor, they breed only as often as so many others.
const FAMILY_SHARE: usize = 3;

/// An answer is usual if so many eighths of the cases have its kind.
const USUAL: usize = 2;

/// An input and its answer.
pub type Answered = (Vec<u8>, Vec<u8>);

/// Gives the answer to an input that fits the description, if there is one.
type Ask<'a> = &'a mut dyn FnMut(&[u8]) -> Option<Vec<u8>>;

/// What a search starts from.
#[derive(Default)]
pub struct Clues<'a> {
    /// The tests that there are already.
    pub known: &'a [Answered],
    pub samples: &'a [Vec<u8>],
    /// The reference's source, for the words and numbers in it.
    pub source: &'a str,
}

/// A single case.
struct Case {
    value: Value,
    input: Vec<u8>,
    answer: Vec<u8>,
    kinds: AnswerClasses,
    /// How many numbers and letters it has, up to [`AMPLE`].
    size: usize,
    is_bulky: bool,
    /// The place of the case that it descends from, or its own.
    ancestor: usize,
    /// Itself and its descendants, if it is an ancestor.
    family: usize,
    worth: Worth,
}

/// Why a case may be kept, the best reason first.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Worth {
    /// On one side of a step in the answer.
    Step,
    /// It has a usual answer, and comes from one that has not.
    NearMiss,
    Drawn,
    /// Asked on the way to a step.
    Probe,
    Known,
}

#[derive(Clone, Copy)]
enum Move {
    Fresh,
    FromSample,
    FromUnusual,
}

/// How often each move is made, where all do equally well.
const MOVES: [(Move, usize); 3] = [(Move::Fresh, 5), (Move::FromSample, 2), (Move::FromUnusual, 4)];

/// The cases so far, and the means to add one.
struct Stock<'a> {
    description: &'a Description,
    ask: Ask<'a>,
    cases: Vec<Case>,
    /// Where each input that was seen is among them, by its hash.
    places: BTreeMap<u64, Option<usize>>,
    tally: Tally,
    questions: usize,
    refusals: usize,
}

impl Description {
    /// How many tests are worth replacing with steered ones. Each of those holds one case, so they
    /// are fewer where the others hold many.
    pub fn steered_files(&self) -> usize {
        if self.model.nodes.iter().any(|node| node.facts.role == Role::Cases) { 56 } else { 128 }
    }

    /// At most `most` tests that add to the known ones, the smallest first.
    pub fn steer(&self, seed: u64, clues: &Clues, most: usize, ask: Ask) -> Vec<Answered> {
        let mut stock = Stock::new(self, clues.known, ask);
        let samples = clues.samples.iter().filter_map(|input| self.read(input, true).ok());
        let samples: Vec<Value> = samples.take(MAX_SAMPLES).collect();
        let samples: Vec<usize> =
            samples.iter().filter_map(|sample| stock.add(sample, Worth::Known)).collect();
        let hints = Hints::new(clues.source, clues.known.iter().map(|(_, answer)| &answer[..]));
        let random = Random::new(seed, u64::MAX - 1);
        let changer = Changer { description: self, hints, random };
        stock.search(changer, &samples, most + SPARE_QUESTIONS);
        stock.best(most)
    }

    /// Each case of a test with its own answer, if the lines of output can be shared out.
    fn single_cases(&self, (input, answer): &Answered) -> Vec<Answered> {
        let lines: Vec<&[u8]> = answer.split_inclusive(|&byte| byte == b'\n').collect();
        match self.cases(input).filter(|cases| cases.count() > 1) {
            None => vec![(input.clone(), answer.clone())],
            Some(cases) if cases.count() != lines.len() => Vec::new(),
            Some(cases) => {
                let case = |at| Some((cases.only(at..at + 1)?, lines[at].to_vec()));
                (0..lines.len().min(8)).filter_map(case).collect()
            }
        }
    }
}

impl<'a> Stock<'a> {
    fn new(description: &'a Description, known: &[Answered], ask: Ask<'a>) -> Self {
        let places = known.iter().map(|(input, _)| (xxh64(input, 0), None)).collect();
        let (cases, tally) = Default::default();
        let mut stock = Self { description, ask, cases, places, tally, questions: 0, refusals: 0 };
        let cases = known.iter().flat_map(|test| description.single_cases(test));
        for case in cases.filter(|(input, _)| input.len() <= MAX_BYTES).take(MAX_KNOWN) {
            if let Ok(value) = description.read(&case.0, true) {
                stock.push(value, case, Worth::Known);
            }
        }
        stock
    }

    fn model(&self) -> &'a Model {
        &self.description.model
    }

    fn push(&mut self, value: Value, (input, answer): Answered, worth: Worth) -> usize {
        let mut size = 0;
        walk(self.model(), ROOT, &value, &mut |_, value| match value {
            Value::Number(_) => size += 1,
            Value::Text(text) => size += text.len(),
            _ => {}
        });
        let (is_bulky, ancestor, family) = (size > BULKY, self.cases.len(), 1);
        let (kinds, size) =
            (AnswerClasses::of(self.model(), &value, &answer), size.clamp(1, AMPLE));
        self.tally.add(&kinds, size);
        self.places.insert(xxh64(&input, 0), Some(self.cases.len()));
        self.cases.push(Case {
            value,
            input,
            answer,
            kinds,
            size,
            is_bulky,
            ancestor,
            family,
            worth,
        });
        self.cases.len() - 1
    }

    /// Repairs an edited value, and gives the place of the case that it makes.
    fn add(&mut self, value: &Value, worth: Worth) -> Option<usize> {
        let value = fit(self.model(), value, None)?;
        let input = Some(self.description.write(&value)).filter(|it| it.len() <= MAX_BYTES)?;
        if let Some(&place) = self.places.get(&xxh64(&input, 0)) {
            return place;
        }
        self.places.insert(xxh64(&input, 0), None);
        self.description.validate(&input).ok()?;
        let answer = (self.ask)(&input);
        *if answer.is_some() { &mut self.questions } else { &mut self.refusals } += 1;
        Some(self.push(value, (input, answer?), worth))
    }

    /// In eighths, the share of the other cases that have an answer of its kind.
    fn usualness(&self, at: usize) -> usize {
        self.tally.eighths(&self.cases[at].kinds, self.cases[at].size)
    }

    /// Most often an ample case with an unusual answer, and not always from the same family.
    fn parent(&self, random: &mut Random) -> Option<usize> {
        let (wanted, is_choosy) = (random.among(&[1, 2, 4, 8]), !random.one_in(5));
        let mut rival = || {
            let at = random.below(self.cases.len());
            let (case, is_usual) = (&self.cases[at], self.usualness(at) >= USUAL);
            let crowd = self.cases[case.ancestor].family * if case.is_bulky { 12 } else { 1 };
            (!(is_choosy && is_usual) && random.below(crowd) < FAMILY_SHARE).then_some(at)
        };
        let rivals = self.cases.iter().filter_map(|_| rival()).take(wanted);
        let rank = |&at: &usize| (self.usualness(at), Reverse(self.cases[at].size));
        let any = |random: &mut Random| (0..self.cases.len()).nth(random.below(self.cases.len()));
        rivals.min_by_key(rank).or_else(|| any(random))
    }

    fn search(&mut self, mut changer: Changer, samples: &[usize], questions: usize) {
        let mut steps = Steps::new(self.model());
        let (mut tries, mut wins) = ([1; MOVES.len()], [1; MOVES.len()]);
        for _ in 0..MAX_TURNS {
            if self.questions >= questions || self.refusals >= MAX_REFUSALS {
                break;
            }
            if steps.is_due(self.questions) {
                steps.find_one(self, &mut changer.random);
                continue;
            }
            let weight = |at: usize| MOVES[at].1 * (4 + 12 * wins[at] / tries[at]);
            let chosen = changer.random.weighted(&[0, 1, 2].map(weight));
            let parent = match MOVES[chosen].0 {
                Move::FromSample if !samples.is_empty() => Some(changer.random.among(samples)),
                Move::FromUnusual => self.parent(&mut changer.random),
                _ => None,
            };
            let asked = self.questions + self.refusals;
            let is_win = self.breed(&mut changer, parent);
            tries[chosen] += self.questions + self.refusals - asked;
            wins[chosen] += usize::from(is_win);
        }
    }

    /// Adds a child of `parent`, or a fresh case. True if it is new, and its answer is unusual.
    fn breed(&mut self, changer: &mut Changer, parent: Option<usize>) -> bool {
        let value = match parent {
            Some(parent) => {
                let donor = &self.cases[changer.random.below(self.cases.len())].value;
                Some(changer.child(&self.cases[parent].value, donor))
            }
            None => changer.fresh(MAX_BYTES as u64),
        };
        let next = self.cases.len();
        if value.and_then(|value| self.add(&value, Worth::Drawn)) != Some(next) {
            return false;
        }
        if let Some(ancestor) = parent.map(|parent| self.cases[parent].ancestor) {
            self.cases[next].ancestor = ancestor;
            self.cases[ancestor].family += 1;
        }
        let usualness = self.usualness(next);
        if parent.is_some_and(|parent| self.usualness(parent) < usualness) {
            self.cases[next].worth = Worth::NearMiss;
        }
        usualness < USUAL
    }

    /// The steps, some near misses, and then each kind of answer in turn.
    fn best(self, most: usize) -> Vec<Answered> {
        let mut cases: Vec<Case> =
            self.cases.into_iter().filter(|case| case.worth != Worth::Known).collect();
        cases.sort_by_key(|case| (case.worth, Reverse(case.size)));
        let (mut turns, mut near_misses) = (BTreeMap::new(), 0);
        let mut ranked: Vec<_> = (cases.into_iter())
            .map(|case| {
                let turn = turns.entry(self.tally.commonest(&case.kinds)).or_insert(0);
                *turn += 1;
                near_misses += usize::from(case.worth == Worth::NearMiss);
                let rank = match case.worth {
                    Worth::Step => 0,
                    Worth::NearMiss if near_misses <= most / 6 => 0,
                    Worth::Probe => usize::MAX,
                    _ => *turn,
                };
                (rank, (case.input, case.answer))
            })
            .collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        let mut kept: Vec<Answered> = ranked.into_iter().take(most).map(|(_, test)| test).collect();
        kept.sort_by_key(|(input, _)| input.len());
        kept
    }
}
