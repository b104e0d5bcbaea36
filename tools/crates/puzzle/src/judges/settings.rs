//! A judge's keys, as `judges.toml` and the user's `Cargo.toml` write them.

use std::num::{NonZeroU16, NonZeroU32};
use std::path::PathBuf;

use anyhow::{Result, bail};
use serde::Deserialize;
use serde_json::Value;

use super::profile::{Fact, Profile, Release};
use support::units::{KB, MB};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Settings {
    hosts: Option<Vec<String>>,
    rustc: Option<Release>,
    compiler: Option<PathBuf>,
    edition: Option<Editions>,
    crates: Option<Vec<String>>,
    cfg: Option<Vec<String>>,
    size_limit_kb: Option<NonZeroU32>,
    stack_limit_mb: Option<NonZeroU16>,
    strict_blanks: Option<bool>,
    optimised: Option<bool>,
    overflow_checks: Option<bool>,
    pointer_bits: Option<u32>,
    assumed: Option<Box<Settings>>,
}

/// One edition or a list. Cargo writes an edition in quotes, and people often leave them out.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct Editions(Vec<u32>);

impl TryFrom<Value> for Editions {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let year = |value: &Value| {
            let year = value.to_string().trim_matches('"').parse().ok();
            year.filter(|&year| Release::of_edition(year).is_some())
        };
        let years = match &value {
            Value::Array(values) if !values.is_empty() => values.iter().map(year).collect(),
            one => year(one).map(|year| vec![year]),
        };
        years.map(Self).ok_or("an edition is 2015, 2018, 2021 or 2024")
    }
}

impl Settings {
    pub(super) fn apply(self, mut base: Profile) -> Result<Profile> {
        if let Some(guesses) = self.assumed {
            base = Profile { assumed: base.assumed.clone(), ..guesses.apply(base)? };
        }
        base.assumed.retain(|fact| match fact {
            Fact::Rustc => self.rustc.is_none(),
            Fact::Edition => self.edition.is_none(),
            Fact::SizeLimit => self.size_limit_kb.is_none(),
            Fact::Stack => self.stack_limit_mb.is_none(),
        });
        let mut profile = Profile {
            hosts: self.hosts.unwrap_or(base.hosts),
            rustc: self.rustc.unwrap_or(base.rustc),
            compiler: self.compiler.or(base.compiler),
            editions: self.edition.map_or(base.editions, |editions| editions.0),
            crates: self.crates.unwrap_or(base.crates),
            cfg: self.cfg.unwrap_or(base.cfg),
            size_limit: self.size_limit_kb.map_or(base.size_limit, |kb| u64::from(kb.get()) * KB),
            stack: self.stack_limit_mb.map_or(base.stack, |mb| u64::from(mb.get()) * MB),
            strict_blanks: self.strict_blanks.unwrap_or(base.strict_blanks),
            optimised: self.optimised.unwrap_or(base.optimised),
            overflow_checks: self.overflow_checks.unwrap_or(base.overflow_checks),
            pointer_bits: self.pointer_bits.unwrap_or(base.pointer_bits),
            ..base
        };
        let (name, rustc) = (&profile.name, profile.rustc);
        if rustc < Release::OLDEST {
            bail!("judge `{name}` has Rust {rustc}, and bundles need {} or newer", Release::OLDEST);
        }
        profile.set_rustc(rustc);
        Ok(profile)
    }
}
