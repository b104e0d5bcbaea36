//! The input description: a few lines that give a puzzle its generator, validator, shrinker and
//! `input!` block. The language is in `docs/description.md`.
//!
//! A [`Fault`] from [`Description::validate`] or [`Description::shrink`] points into the input, and
//! any other into the description. Running solutions belongs to `check` and `stress`.

mod analyse;
mod components;
mod expr;
mod generate;
mod layout;
mod model;
mod parse;
mod random;
mod read;
mod scope;
mod value;

use std::collections::{BTreeMap, BTreeSet};

use xxhash_rust::xxh64::xxh64;

use crate::diagnostic::Fault;
use crate::literal::Parameter;
use generate::plan::Plan;
use generate::suite::MOST_FILES;
use model::Model;
use value::Value;

/// Goes up whenever a seed may give other inputs than before.
pub const GENERATOR_VERSION: u32 = 1;

/// A smaller input is read back before it is handed over, in case it can be read in two ways.
const READ_BACK_BYTES: usize = 256 * 1024;

/// What a smaller input did to the solution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Probe {
    /// It fails in the same way.
    Fails,
    Passes,
    /// Stop shrinking, and keep the best so far.
    Stop,
}

#[derive(Clone, Debug)]
pub struct Description {
    model: Model,
}

impl Description {
    pub fn parse(source: &str) -> Result<Self, Fault> {
        let mut model = parse::parse(source)?;
        layout::lay_out(&mut model);
        analyse::analyse(&mut model)?;
        generate::measure::check_size(&model)?;
        Ok(Self { model })
    }

    pub fn validate(&self, input: &[u8]) -> Result<(), Fault> {
        self.read(input, false).map(drop)
    }

    /// The generated tests with their names: all different, and roughly the smallest first.
    pub fn suite(&self, seed: u64) -> impl Iterator<Item = Result<(String, Vec<u8>), Fault>> {
        let (spare, needed) = generate::suite::plans(&self.model, seed);
        let most_spare = MOST_FILES.saturating_sub(needed.len());
        let mut plans = spare
            .into_iter()
            .map(|plan| (plan, true))
            .chain(needed.into_iter().map(|plan| (plan, false)));
        let (mut seen, mut names) = (BTreeSet::new(), BTreeMap::<String, u32>::new());
        let mut failures = Vec::new();
        std::iter::from_fn(move || {
            // A rare condition may defeat some plans. That is an error only if none gets through.
            while !seen.is_empty() || failures.len() < 4 {
                let Some((plan, is_spare)) = plans.next() else { break };
                if is_spare && seen.len() >= most_spare || failures.len() > 20 + 2 * seen.len() {
                    continue;
                }
                match self.make(&plan) {
                    Ok(input) if seen.insert(xxh64(&input, 0)) => {
                        let count = names.entry(plan.name.clone()).or_default();
                        *count += 1;
                        let is_series =
                            matches!(&*plan.name, "tiny" | "small" | "medium" | "corner")
                                || *count > 1;
                        return Some(Ok((
                            if is_series { format!("{}-{count}", plan.name) } else { plan.name },
                            input,
                        )));
                    }
                    Ok(_) => {}
                    Err(fault) => failures.push(fault),
                }
            }
            let first = failures.drain(..).next().filter(|_| seen.is_empty());
            plans.by_ref().for_each(drop);
            first.map(Err)
        })
    }

    /// The same for the same seed and index. Inputs start small and grow with the index.
    pub fn stress_case(&self, seed: u64, index: u64) -> Result<Vec<u8>, Fault> {
        let other_plan = |attempt| {
            Plan::for_stress(&self.model, seed ^ xxh64(&index.to_le_bytes(), attempt), 40 * attempt)
        };
        self.make(&Plan::for_stress(&self.model, seed, index)).or_else(|fault| {
            (0..6).find_map(|attempt| self.make(&other_plan(attempt)).ok()).ok_or(fault)
        })
    }

    fn make(&self, plan: &Plan) -> Result<Vec<u8>, Fault> {
        if let Some(fault) = &self.model.not_plain {
            return Err(fault.clone());
        }
        let (input, _) = generate::generate(&self.model, plan, false)?;
        if input.len() <= READ_BACK_BYTES
            && let Err(fault) = self.validate(&input)
        {
            let message = format!(
                "an input made from this description cannot be read back: {}",
                fault.message
            );
            return Err(Fault::new(message, self.model.nodes[model::ROOT].span.clone())
                .help("start each option of a choice differently, and let no case be empty"));
        }
        Ok(input)
    }

    fn read(&self, input: &[u8], keep: bool) -> Result<Value, Fault> {
        read::read(&self.model, &mut read::source::Plain::new(input), keep)
    }

    pub fn for_method(self, _: &[Parameter]) -> Result<Self, Fault> {
        Err(Fault::new("descriptions of methods are not ready yet", 0..0))
    }

    pub fn shrink(
        &self,
        input: &[u8],
        _: &mut dyn FnMut(&[u8]) -> Probe,
    ) -> Result<Vec<u8>, Fault> {
        self.read(input, true).map(|_| input.to_vec())
    }

    pub fn input_block(&self) -> String {
        String::new()
    }
}
