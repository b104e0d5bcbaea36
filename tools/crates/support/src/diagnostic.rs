//! Errors that say what is wrong, where, and what to do next.
//!
//! A parser returns a [`Fault`], which knows only a byte range. Whoever knows the file turns it
//! into a [`Diagnostic`]. Layout and colour belong to `report`.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::text;

/// A mistake at a byte range of some text.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub message: String,
    pub span: Range<usize>,
    pub help: Option<String>,
}

impl Fault {
    pub fn new(message: impl Into<String>, span: Range<usize>) -> Self {
        Self { message: message.into(), span, help: None }
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Places the fault in `source`, the contents of the file at `path`.
    pub fn locate(self, path: &Path, source: impl AsRef<[u8]>) -> Diagnostic {
        let place = Place::new(path, source.as_ref(), self.span);
        Diagnostic { message: self.message, place: Some(Box::new(place)), help: self.help }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub message: String,
    pub place: Option<Box<Place>>,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), place: None, help: None }
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Puts `headline` on top, and moves the present message beside the carets.
    pub fn under(mut self, headline: impl Into<String>) -> Self {
        let detail = std::mem::replace(&mut self.message, headline.into());
        match &mut self.place {
            Some(place) => place.label = detail,
            None => self.message = format!("{}: {detail}", self.message),
        }
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        if let Some(place) = &self.place {
            write!(f, " at {}:{}:{}", place.path.display(), place.line, place.column)?;
            if !place.label.is_empty() {
                write!(f, ": {}", place.label)?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostic {}

/// Any error as a diagnostic, with the context that was added on its way up.
impl From<&anyhow::Error> for Diagnostic {
    fn from(error: &anyhow::Error) -> Self {
        let mut context = Vec::new();
        for cause in error.chain() {
            if let Some(found) = cause.downcast_ref::<Self>() {
                context.push(found.message.clone());
                return Self { message: context.join(": "), ..found.clone() };
            }
            context.push(cause.to_string());
        }
        Self::new(context.join(": "))
    }
}

/// A spot in a file, with a clipped and escaped copy of its line.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub path: PathBuf,
    pub line: usize,
    pub column: usize,
    pub before: String,
    pub marked: String,
    pub after: String,
    pub label: String,
}

impl Place {
    fn new(path: &Path, source: &[u8], span: Range<usize>) -> Self {
        let start = span.start.min(source.len());
        let line_start = memchr::memrchr(b'\n', &source[..start]).map_or(0, |at| at + 1);
        let line_end = memchr::memchr2(b'\n', b'\r', &source[start..])
            .map_or(source.len(), |length| start + length);
        let end = span.end.clamp(start, line_end);
        let before = &source[line_start..start];
        Self {
            path: path.to_owned(),
            line: memchr::memchr_iter(b'\n', &source[..start]).count() + 1,
            column: text::count_characters(before) + 1,
            before: text::clip_start(before, 60),
            marked: text::clip_end(&source[start..end], 40),
            after: text::clip_end(&source[end..line_end], 40),
            label: String::new(),
        }
    }
}

/// The candidate that `word` was most likely meant to be, if any is close.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let allowed = word.chars().count().div_ceil(3);
    candidates
        .into_iter()
        .map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_counts_characters_and_keeps_one_line() {
        let found = Fault::new("too big", 10..13).locate(Path::new("a.in"), "1\r\n蘑菇 130 7\r\n");
        let place = found.place.unwrap();
        assert_eq!((place.line, place.column), (2, 4));
        assert_eq!([place.before, place.marked, place.after], ["蘑菇 ", "130", " 7"]);
    }

    #[test]
    fn only_a_close_name_is_suggested() {
        assert_eq!(nearest("Card-dael", ["card-table", "card-deal"]), Some("card-deal"));
        assert_eq!(nearest("boats", ["card-table", "card-deal"]), None);
    }
}
