//! Sizes and times as people read them. Like judges, we call 1024 × 1024 bytes a MB.

use std::time::Duration;

pub const KB: u64 = 1024;
pub const MB: u64 = 1024 * KB;

pub fn size(bytes: u64) -> String {
    match bytes {
        ..KB => format!("{bytes} B"),
        KB..MB => format!("{} KB", one_decimal(bytes as f64 / KB as f64)),
        _ => format!("{} MB", one_decimal(bytes as f64 / MB as f64)),
    }
}

pub fn time(duration: Duration) -> String {
    match duration.as_millis() {
        ms @ ..10_000 => format!("{ms} ms"),
        _ => format!("{} s", one_decimal(duration.as_secs_f64())),
    }
}

fn one_decimal(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}
