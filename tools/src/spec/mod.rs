//! The input description.

use crate::diagnostic::Fault;

pub const GENERATOR_VERSION: u32 = 0;

pub enum Probe {
    Fails,
    Passes,
    Stop,
}

/// Has no values until the parser is in.
pub enum Description {}

impl Description {
    pub fn parse(_: &str) -> Result<Self, Fault> {
        Err(Fault::new("descriptions are not built yet", 0..0))
    }
    pub fn for_method(self, _: &[crate::literal::Parameter]) -> Result<Self, Fault> {
        match self {}
    }
    pub fn validate(&self, _: &[u8]) -> Result<(), Fault> {
        match *self {}
    }
    pub fn suite(&self, _: u64) -> std::iter::Empty<Result<(String, Vec<u8>), Fault>> {
        match *self {}
    }
    pub fn stress_case(&self, _: u64, _: u64) -> Result<Vec<u8>, Fault> {
        match *self {}
    }
    pub fn shrink(&self, _: &[u8], _: &mut dyn FnMut(&[u8]) -> Probe) -> Result<Vec<u8>, Fault> {
        match *self {}
    }
    pub fn input_block(&self) -> String {
        match *self {}
    }
}
