//! The time, in seconds since 1970. It is the calendar's, so that it runs on through a restart.

use std::env;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::Result;

use support::diagnostic::Diagnostic;

const VARIABLE: &str = "SPAR_NOW";
/// The end of the year 9999.
const LATEST: u64 = 253_402_300_799;

pub(crate) fn now() -> Result<u64> {
    let time = match env::var(VARIABLE).ok().filter(|set| !set.trim().is_empty()) {
        None => SystemTime::now(),
        Some(set) => humantime::parse_rfc3339_weak(set.trim()).map_err(|_| {
            Diagnostic::new(format!("{VARIABLE} is `{set}`, which is not a time"))
                .help("unset it, or write a time in UTC such as 2030-01-31T09:00:00Z")
        })?,
    };
    Ok(time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs())
}

/// The day and the minute, in UTC: `2030-01-31` and `09:00`.
pub(crate) fn date(time: u64) -> (String, String) {
    let time = UNIX_EPOCH + Duration::from_secs(time.min(LATEST));
    let written = humantime::format_rfc3339_seconds(time).to_string();
    (written[..10].to_owned(), written[11..16].to_owned())
}
