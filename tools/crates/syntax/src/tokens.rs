//! A text as a flat list of tokens, for squeezing it and for names inside any macro.

use std::ops::Range;

use proc_macro2::{LexError, Span, TokenStream, TokenTree};

use super::nesting;
use support::diagnostic::Fault;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    Word,
    Literal,
    /// One character: `::` is two tokens, and a lifetime is `'` and a word.
    Sign,
    Open,
    Close,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub bytes: Range<usize>,
}

pub(super) fn lex(text: &str) -> Result<TokenStream, Fault> {
    let stream = lex_unchecked(text)?;
    nesting::check(&stream)?;
    Ok(stream)
}

/// The tokens may nest to any depth.
pub(super) fn lex_unchecked(text: &str) -> Result<TokenStream, Fault> {
    let has_shebang = text.starts_with("#!/");
    let lexed = if has_shebang { text.replacen("#!/", "// ", 1).parse() } else { text.parse() };
    lexed.map_err(|error: LexError| {
        let start = error.span().byte_range().start;
        let length = text[start..].chars().next().map_or(0, char::len_utf8);
        let message = match text[start..].chars().next() {
            Some(')' | ']' | '}') => "this bracket closes nothing",
            Some(other) if !other.is_ascii() => "this character is not Rust",
            _ => "a bracket, quote or comment is not closed",
        };
        Fault::new(message, start..start + length)
    })
}

/// Comments are not tokens here, not even doc comments.
pub fn tokens(text: &str) -> Result<Vec<Token>, Fault> {
    Ok(flatten(lex(text)?, text))
}

pub(super) fn flatten(stream: TokenStream, text: &str) -> Vec<Token> {
    let mut row = Row { text: text.as_bytes(), tokens: Vec::with_capacity(text.len() / 4), end: 0 };
    row.add(stream);
    row.tokens
}

/// Asking a span for its bytes costs several times what lexing its token did. So a token that
/// follows the last one with only blanks between is measured in the text.
struct Row<'a> {
    text: &'a [u8],
    tokens: Vec<Token>,
    /// Of the last token.
    end: usize,
}

impl Row<'_> {
    fn add(&mut self, stream: TokenStream) {
        for token in stream {
            match token {
                TokenTree::Ident(it) => self.push(TokenKind::Word, it.span()),
                TokenTree::Literal(it) => self.push(TokenKind::Literal, it.span()),
                TokenTree::Punct(it) => self.push(TokenKind::Sign, it.span()),
                TokenTree::Group(it) => {
                    let count = self.tokens.len();
                    self.push(TokenKind::Open, it.span());
                    if count < self.tokens.len() {
                        self.add(it.stream());
                        self.push(TokenKind::Close, it.span_close());
                    }
                }
            }
        }
    }

    fn push(&mut self, kind: TokenKind, span: Span) {
        let mut bytes = self.measure(kind).unwrap_or_else(|| span.byte_range());
        // A doc comment is lexed as an attribute.
        if !matches!(self.text[bytes.clone()], [b'/', b'/' | b'*', ..]) {
            bytes.end = if kind == TokenKind::Open { bytes.start + 1 } else { bytes.end };
            self.end = bytes.end;
            self.tokens.push(Token { kind, bytes });
        }
    }

    fn measure(&self, kind: TokenKind) -> Option<Range<usize>> {
        let rest = self.text[self.end..].trim_ascii_start();
        let start = self.text.len() - rest.len();
        let length = match (kind, rest) {
            (TokenKind::Literal, _) | (_, [b'/', ..] | [b'#', b'!', ..] | [b'r', b'#', ..]) => {
                return None;
            }
            (TokenKind::Word, _) => {
                rest.iter().position(|&it| it != b'_' && !it.is_ascii_alphanumeric())?
            }
            _ => 1,
        };
        let is_plain = rest[0].is_ascii_graphic() && rest.get(length).is_none_or(u8::is_ascii);
        is_plain.then_some(start..start + length)
    }
}

/// Whether taking away the gap between two neighbours could change how they are read.
pub(crate) fn needs_gap(text: &str, left: &Token, right: &Token) -> bool {
    let ends = (text.as_bytes()[left.bytes.end - 1], text.as_bytes()[right.bytes.start]);
    left.bytes.end < right.bytes.start
        && match (left.kind, right.kind) {
            (TokenKind::Open | TokenKind::Close, _) | (_, TokenKind::Open | TokenKind::Close) => {
                false
            }
            (TokenKind::Sign, TokenKind::Sign) => {
                matches!(ends, (_, b'=') | (b'-' | b'=', b'>') | (b'<', b'-') | (b'/', b'*'))
                    || ends.0 == ends.1
            }
            (TokenKind::Sign, _) => false,
            (TokenKind::Literal, TokenKind::Sign) => matches!(ends.1, b'.' | b'\''),
            (_, TokenKind::Sign) => matches!(ends.1, b'#' | b'\''),
            _ => true,
        }
}

/// Code with balanced brackets on one line: without comments, and with escapes for the line
/// breaks in its strings.
pub fn one_line(code: &str) -> String {
    let Some(Ok(tokens)) = code.contains('\n').then(|| tokens(code)) else { return code.into() };
    let (mut line, mut end) = (String::new(), 0);
    for Token { bytes, .. } in tokens {
        line.extend((end > 0 && end < bytes.start).then_some(' '));
        end = bytes.end;
        let token = &code[bytes];
        match token.contains('\n').then(|| syn::parse_str(&token.replace("\r\n", "\n"))) {
            Some(Ok(syn::Lit::Str(string))) => line += &format!("{:?}", string.value()),
            Some(Ok(syn::Lit::ByteStr(string))) => {
                line += &format!("b\"{}\"", string.value().escape_ascii());
            }
            _ => line += token,
        }
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_are_found_among_comments_and_other_blanks() {
        let text = "#!/bin/x\n//! a\nr#if a名 名/**/b /** c */ {/// d\n'e/1.0\u{b}x\u{2028}\"/*\"/* f */} g";
        let found: Vec<_> = tokens(text).unwrap().into_iter().map(|it| &text[it.bytes]).collect();
        assert_eq!(found.join(" "), "r#if a名 名 b { ' e / 1.0 x \"/*\" } g");
    }
}
