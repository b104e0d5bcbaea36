//! The progress bar. It shows only on a terminal, and makes way for every line that is printed.

use std::sync::Mutex;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use support::progress::Progress;
use support::text;

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub(crate) struct Bar;

impl Progress for Bar {
    fn begin(&self, label: &str, steps: Option<u64>) {
        clear();
        let bar = steps.map_or_else(ProgressBar::no_length, ProgressBar::new);
        if bar.is_hidden() {
            return;
        }
        let template = match steps {
            None => "{spinner} {msg}, {elapsed}",
            Some(u64::MAX) => "{spinner} {msg}: {human_pos} cases, {elapsed}",
            Some(_) => "{spinner} [{bar:24}] {pos}/{len} {wide_msg}",
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style.tick_chars("|/-\\ ").progress_chars("=> "));
        }
        bar.set_message(text::escape(label));
        bar.enable_steady_tick(Duration::from_millis(100));
        *BAR.lock().expect("drawing does not panic") = Some(bar);
    }

    fn step(&self) {
        if let Some(bar) = &*BAR.lock().expect("drawing does not panic") {
            bar.inc(1);
        }
    }
}

pub(crate) fn clear() {
    if let Some(bar) = BAR.lock().expect("drawing does not panic").take() {
        bar.finish_and_clear();
    }
}
