//! Keeps the launcher's resident size small, since a program's peak starts from it.
//!
//! Nearly all of that size is the tool's code: one page fault maps up to 2 MB of it, needed or
//! not. A fault never reaches past its mapping, so the code is cut into small mappings and let go;
//! only the pieces in use come back. Forking instead of lending our memory would cost 0.5 ms a
//! run, and still start from 3 MB.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::ops::Range;

const PIECE_PAGES: usize = 2;
const SMALL_KIB: u64 = 2560;

pub(crate) struct Footprint {
    /// Mapped files that nothing has written to.
    clean: Vec<Range<usize>>,
}

impl Footprint {
    pub(crate) fn new() -> Footprint {
        let clean = clean_mappings();
        let piece = PIECE_PAGES * super::page_size() as usize;
        for mapping in &clean {
            for start in mapping.clone().step_by(2 * piece) {
                // SAFETY: this only sets a flag, which keeps the piece apart from its neighbours.
                unsafe {
                    libc::madvise(start as _, piece.min(mapping.end - start), libc::MADV_DONTDUMP)
                };
            }
        }
        Footprint { clean }
    }

    /// Does nothing while the peak is small, as it stays from one quick program to the next.
    pub(crate) fn shrink(&self) {
        if peak_kib().is_some_and(|peak| peak <= SMALL_KIB) {
            return;
        }
        for mapping in &self.clean {
            // SAFETY: these pages come back from their files unchanged when they are next used.
            unsafe { libc::madvise(mapping.start as _, mapping.len(), libc::MADV_DONTNEED) };
        }
        // Resets our peak to our present size.
        let _ = fs::write("/proc/self/clear_refs", "5");
    }
}

fn peak_kib() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}

fn clean_mappings() -> Vec<Range<usize>> {
    let Ok(smaps) = File::open("/proc/self/smaps") else { return Vec::new() };
    let (mut clean, mut candidate) = (Vec::new(), None);
    for line in BufReader::new(smaps).split(b'\n').map_while(Result::ok) {
        if let Some(size) = line.strip_prefix(b"Anonymous:") {
            clean.extend(candidate.take().filter(|_| size.trim_ascii() == b"0 kB"));
        } else if !line.first().is_some_and(u8::is_ascii_uppercase) {
            candidate = read_only_file(&String::from_utf8_lossy(&line));
        }
    }
    clean
}

/// Reads a heading such as `5000-9000 r-xp 00001000 fe:00 1234 /bin/spar`.
fn read_only_file(heading: &str) -> Option<Range<usize>> {
    let (addresses, rest) = heading.split_once(' ')?;
    let (start, end) = addresses.split_once('-')?;
    let hex = |text| usize::from_str_radix(text, 16).ok();
    (rest.starts_with("r-") && rest.contains(" /")).then_some(hex(start)?..hex(end)?)
}
