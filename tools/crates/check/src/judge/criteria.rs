//! Everything that a verdict depends on, but the program and the test.

use std::sync::Arc;

use description::Description;
use puzzle::subtask::Subtask;
use puzzle::{Config, Convention, Limits, NamedFiles};
use runner::comparison::Comparison;
use runner::process::Program;
use syntax::core_code::Signature;

#[derive(Clone, Default)]
pub struct Criteria {
    pub limits: Limits,
    /// Some have limits of their own.
    pub subtasks: Vec<Subtask>,
    pub comparison: Comparison,
    /// An output that differs from the answer may still be right.
    pub many_answers: bool,
    pub checker: Option<Program>,
    pub checker_needs_no_answer: bool,
    pub interactor: Option<Program>,
    /// No test can be judged without an interactor.
    pub is_interactive: bool,
    pub convention: Convention,
    /// Added to the call of the checker and of the interactor.
    pub checker_args: Vec<String>,
    pub files: NamedFiles,
    /// The program may use stdin and stdout although there are named files.
    pub may_use_streams: bool,
    /// Set for a core-code puzzle.
    pub signature: Option<Signature>,
    /// Stored tests must obey these two.
    pub description: Option<Arc<Description>>,
    pub validator: Option<Program>,
    /// Nobody has checked the description, so a test that breaks it is still judged.
    pub description_is_imported: bool,
    /// The judge may refuse a blank at the end of a line.
    pub strict_blanks: bool,
    /// Tests that are stored with CRLF are run on those very bytes.
    pub tries_crlf: bool,
}

impl Criteria {
    /// What the settings alone decide. The helpers, the signature and the description are left out.
    pub fn of(config: &Config) -> Self {
        Self {
            limits: config.limits,
            subtasks: config.subtasks.clone(),
            comparison: config.comparison,
            many_answers: config.many_answers,
            checker_needs_no_answer: config.checker_needs_no_answer,
            is_interactive: config.interactive,
            convention: config.convention,
            checker_args: config.checker_args.clone(),
            files: config.files.clone(),
            description_is_imported: config.description_is_imported(),
            tries_crlf: true,
            ..Self::default()
        }
    }

    /// For an input that may break the constraints, or is known to keep them.
    pub fn for_any_input(&self) -> Self {
        Self {
            description: None,
            validator: None,
            tries_crlf: false,
            strict_blanks: false,
            ..self.clone()
        }
    }

    /// For judging the reference, which has limits of its own and is never submitted.
    pub fn for_reference(&self, limits: Limits) -> Self {
        Self { limits, subtasks: Vec::new(), may_use_streams: true, ..self.for_any_input() }
    }

    /// For taking answers from the reference: nothing judges what it prints.
    pub fn for_answers(&self, limits: Limits) -> Self {
        let (signature, files) = (self.signature.clone(), self.files.clone());
        Self { limits, signature, files, may_use_streams: true, ..Self::default() }
    }

    /// Whether a test with no answer can earn `RAN` at best.
    pub fn needs_answer(&self) -> bool {
        self.interactor.is_none() && !(self.checker.is_some() && self.checker_needs_no_answer)
    }

    /// Whether two different outputs may both be right.
    pub fn allows_many_answers(&self) -> bool {
        self.many_answers || self.checker.is_some()
    }

    /// The limits on the test of this name.
    pub fn limits_of(&self, test: &str) -> Limits {
        self.limits.for_test(&self.subtasks, test)
    }
}
