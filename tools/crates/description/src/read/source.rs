//! Where the validator gets its tokens: plain text here, or a method's literals.

use crate::model::{Ending, Span};

pub(crate) struct Token<'a> {
    pub text: &'a [u8],
    pub span: Span,
    /// The span holds just this text, so a part of it can be pointed at.
    pub verbatim: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Take {
    Word,
    /// A word that is there only if the line has one.
    WordIfAny,
    Line {
        may_be_empty: bool,
    },
    /// An empty string, which leaves no trace in plain text.
    Nothing,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Mark {
    pub at: usize,
    /// Line breaks that the description has passed since the last token.
    breaks: usize,
    mid_line: bool,
}

pub(crate) trait Source<'a> {
    fn mark(&mut self) -> &mut Mark;
    /// The next token, or the place where it is missing.
    fn take(&mut self, take: Take) -> Result<Token<'a>, Span>;
    /// Enters a list or tuple, and gives its length if the input spells that out.
    fn open(&mut self) -> Option<(usize, Span)> {
        None
    }
    fn ends_list(&mut self, _: &Ending) -> bool {
        true
    }
    /// Makes a token end at `separator` too, or no longer.
    fn split_at(&mut self, _separator: u8, _on: bool) {}
    /// Steps over a punctuation mark, if it comes next.
    fn skip_mark(&mut self, _mark: u8, _may_start_line: bool) -> bool {
        true
    }
    /// The next byte, if it is a mark at which tokens end.
    fn next_mark(&self) -> Option<u8> {
        None
    }
    /// `always` is false after something that has ended its own line.
    fn line_break(&mut self, _always: bool) {}
}

pub(crate) struct Plain<'a> {
    input: &'a [u8],
    mark: Mark,
    /// For each byte, how many reasons there are for it to end a token.
    stops: [u8; 256],
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | 0x0B | 0x0C)
}

impl<'a> Plain<'a> {
    pub(crate) fn new(input: &'a [u8]) -> Self {
        let at = if input.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        let stops =
            std::array::from_fn(|byte| u8::from(is_blank(byte as u8) || byte as u8 == b'\n'));
        Self { input, mark: Mark { at, ..Mark::default() }, stops }
    }

    fn after_blanks(&self, mut at: usize, and_lines: bool) -> usize {
        while at < self.input.len()
            && (is_blank(self.input[at]) || and_lines && self.input[at] == b'\n')
        {
            at += 1;
        }
        at
    }

    fn is_line_end(&self, at: usize) -> bool {
        self.input.get(at).is_none_or(|&byte| byte == b'\n')
    }

    /// Catches up with the description's line breaks, as far as the input has them too.
    fn reach_line(&mut self) {
        for _ in 0..std::mem::take(&mut self.mark.breaks) {
            let at = self.after_blanks(self.mark.at, false);
            if self.input.get(at) != Some(&b'\n') {
                break;
            }
            (self.mark.at, self.mark.mid_line) = (at + 1, false);
        }
    }

    fn token(&mut self, span: Span) -> Result<Token<'a>, Span> {
        self.mark = Mark { at: span.end, breaks: 0, mid_line: true };
        Ok(Token { text: &self.input[span.clone()], span, verbatim: true })
    }

    fn word(&mut self) -> Result<Token<'a>, Span> {
        let start = self.after_blanks(self.mark.at, true);
        if start == self.input.len() {
            return Err(self.mark.at..self.mark.at);
        }
        let mut end = start + 1;
        while end < self.input.len() && self.stops[self.input[end] as usize] == 0 {
            end += 1;
        }
        self.token(start..end)
    }

    fn line(&mut self, may_be_empty: bool) -> Result<Token<'a>, Span> {
        self.reach_line();
        let mut start = self.mark.at;
        start += usize::from(self.mark.mid_line && self.input.get(start) == Some(&b' '));
        while !may_be_empty && matches!(self.input.get(start), Some(b'\r' | b'\n')) {
            start += 1;
        }
        if !may_be_empty && start == self.input.len() {
            return Err(self.mark.at..self.mark.at);
        }
        let rest = &self.input[start..];
        self.token(start..start + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()))
    }
}

impl<'a> Source<'a> for Plain<'a> {
    fn mark(&mut self) -> &mut Mark {
        &mut self.mark
    }

    fn take(&mut self, take: Take) -> Result<Token<'a>, Span> {
        match take {
            Take::Word => self.word(),
            Take::Line { may_be_empty } => self.line(may_be_empty),
            Take::WordIfAny if !self.ends_list(&Ending::Line) => self.word(),
            Take::WordIfAny | Take::Nothing => {
                Ok(Token { text: &[], span: self.mark.at..self.mark.at, verbatim: true })
            }
        }
    }

    fn ends_list(&mut self, ending: &Ending) -> bool {
        match ending {
            Ending::Counted => true,
            Ending::File => self.after_blanks(self.mark.at, true) == self.input.len(),
            Ending::Line => {
                self.reach_line();
                self.is_line_end(self.after_blanks(self.mark.at, false))
            }
            Ending::Sentinel(sentinel) => {
                let before = self.mark;
                let mut words = sentinel.split_whitespace();
                let found =
                    words.all(|word| self.word().is_ok_and(|token| token.text == word.as_bytes()));
                if !found {
                    self.mark = before;
                }
                found
            }
        }
    }

    fn split_at(&mut self, separator: u8, on: bool) {
        let stop = &mut self.stops[separator as usize];
        *stop = if on { *stop + 1 } else { *stop - 1 };
    }

    fn skip_mark(&mut self, mark: u8, may_start_line: bool) -> bool {
        let at = self.after_blanks(self.mark.at, may_start_line);
        self.input.get(at) == Some(&mark) && self.token(at..at + 1).is_ok()
    }

    fn next_mark(&self) -> Option<u8> {
        let next = *self.input.get(self.after_blanks(self.mark.at, false))?;
        (self.stops[next as usize] > 0).then_some(next)
    }

    fn line_break(&mut self, always: bool) {
        if always || self.mark.mid_line && self.mark.breaks == 0 {
            self.mark.breaks += 1;
        }
    }
}
