//! A sliding window over one side of a comparison.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// A token longer than this is never a number.
pub(super) const LOOKAHEAD: usize = 2048;
const WINDOW: usize = 64 * 1024;
pub(super) const BOM: &[u8] = b"\xEF\xBB\xBF";

#[inline(always)]
pub(super) fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte.wrapping_sub(b'\t') < 5
}

/// An output or an answer.
#[derive(Clone, Copy)]
pub(super) enum Side<'a> {
    File(&'a Path),
    Bytes(&'a [u8]),
}

impl<'a> Side<'a> {
    pub(super) fn stream(self) -> io::Result<Stream<'a>> {
        match self {
            Self::File(path) => Stream::new(Box::new(File::open(path)?)),
            Self::Bytes(bytes) => Stream::new(Box::new(bytes)),
        }
    }
}

pub(super) struct Stream<'a> {
    /// `None` once everything has been read.
    source: Option<Box<dyn Read + 'a>>,
    window: Vec<u8>,
    at: usize,
    dropped: u64,
}

impl<'a> Stream<'a> {
    fn new(source: Box<dyn Read + 'a>) -> io::Result<Self> {
        let window = Vec::with_capacity(WINDOW);
        let mut stream = Self { source: Some(source), window, at: 0, dropped: 0 };
        if stream.ahead()?.starts_with(BOM) {
            stream.advance(BOM.len());
        }
        Ok(stream)
    }

    pub(super) fn from_bytes(window: Vec<u8>) -> Self {
        Self { source: None, window, at: 0, dropped: 0 }
    }

    /// What comes next: more than [`LOOKAHEAD`] bytes, unless the end is nearer.
    #[inline(always)]
    pub(super) fn ahead(&mut self) -> io::Result<&[u8]> {
        if self.window.len() - self.at <= LOOKAHEAD && self.source.is_some() {
            self.refill()?;
        }
        Ok(&self.window[self.at..])
    }

    #[inline(always)]
    pub(super) fn advance(&mut self, bytes: usize) {
        self.at += bytes;
    }

    #[inline(always)]
    pub(super) fn offset(&self) -> u64 {
        self.dropped + self.at as u64
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        self.window.drain(..self.at);
        self.dropped += self.at as u64;
        self.at = 0;
        let room = WINDOW - self.window.len();
        if let Some(source) = &mut self.source
            && source.take(room as u64).read_to_end(&mut self.window)? < room
        {
            self.source = None;
        }
        Ok(())
    }

    /// Passes the rest of a line, giving `take` each piece. Says whether there was any.
    pub(super) fn pass_line(&mut self, mut take: impl FnMut(&[u8])) -> io::Result<bool> {
        let start = self.offset();
        loop {
            let ahead = self.ahead()?;
            let end = memchr::memchr(b'\n', ahead);
            let length = end.unwrap_or(ahead.len());
            take(&ahead[..length]);
            self.advance(length + usize::from(end.is_some()));
            if end.is_some() || length == 0 {
                return Ok(self.offset() > start);
            }
        }
    }
}
