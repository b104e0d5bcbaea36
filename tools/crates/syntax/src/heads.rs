//! A file's items, parsed without what stands between their braces.
//!
//! So a mistake inside a function is left to rustc, which explains it better, and a long or deep
//! body costs nothing.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

use super::bytes::Bytes;
use super::{nesting, tokens, tree};
use support::diagnostic::Fault;

pub struct Heads {
    /// Structs keep their fields, and `impl`s their members.
    pub file: syn::File,
    /// What was taken out, by the offset of its brace.
    bodies: HashMap<usize, TokenStream>,
}

impl Heads {
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let mut bodies = HashMap::new();
        let stream = without_bodies(tokens::lex_unchecked(text)?, true, &mut bodies);
        nesting::check(&stream)?;
        Ok(Self { file: tree::parse_file(stream, text)?, bodies })
    }

    fn body(&self, block: &syn::Block) -> TokenStream {
        self.bodies.get(&block.bytes().start).cloned().unwrap_or_default()
    }

    pub fn is_empty(&self, block: &syn::Block) -> bool {
        self.body(block).is_empty()
    }

    /// The names that `block` uses after one of `owners` and a `.` or `::`.
    pub(crate) fn members_named(&self, block: &syn::Block, owners: &[&str]) -> HashSet<String> {
        let (mut names, mut waiting) = (HashSet::new(), vec![self.body(block)]);
        while let Some(stream) = waiting.pop() {
            let mut after_owner = false;
            for token in stream {
                after_owner = match token {
                    TokenTree::Punct(sign) => after_owner && matches!(sign.as_char(), '.' | ':'),
                    TokenTree::Ident(name) => {
                        names.extend(after_owner.then(|| name.to_string()));
                        owners.iter().any(|owner| name == owner)
                    }
                    TokenTree::Group(inner) => {
                        waiting.push(inner.stream());
                        false
                    }
                    TokenTree::Literal(_) => false,
                };
            }
        }
        names
    }
}

fn without_bodies(
    stream: TokenStream,
    is_top: bool,
    bodies: &mut HashMap<usize, TokenStream>,
) -> TokenStream {
    // The first of these words since the last item ended.
    let mut keyword = None;
    let shortened = stream.into_iter().map(|token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
            let kept = match keyword.take() {
                Some("struct") => group.stream(),
                Some("impl") if is_top => without_bodies(group.stream(), false, bodies),
                _ => {
                    bodies.insert(group.span().bytes().start, group.stream());
                    TokenStream::new()
                }
            };
            let mut kept = Group::new(Delimiter::Brace, kept);
            kept.set_span(group.span());
            kept.into()
        }
        TokenTree::Ident(ref word) => {
            keyword = keyword.or(["struct", "impl", "fn"].into_iter().find(|it| word == it));
            token
        }
        TokenTree::Punct(ref sign) if sign.as_char() == ';' => {
            keyword = None;
            token
        }
        _ => token,
    });
    shortened.collect()
}
