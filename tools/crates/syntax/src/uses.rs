//! Reads a `use` declaration as a flat list of paths.

use std::ops::Range;

use syn::{Ident, ItemUse, UseTree};

use super::bytes::Bytes;
use super::editor::Editor;

/// One name, or one `*`, that a `use` brings in.
pub struct Use<'t> {
    pub item: &'t ItemUse,
    /// Without a closing `self` or `*`.
    pub path: Vec<&'t Ident>,
    /// What it is known as. A glob has no name.
    pub name: Option<&'t Ident>,
    /// The branch that belongs to this import alone.
    own: &'t UseTree,
    /// The comma after that branch.
    comma: Option<&'t syn::Token![,]>,
}

impl<'t> Use<'t> {
    pub fn all(item: &'t ItemUse) -> Vec<Self> {
        let mut all = Vec::new();
        Self { item, path: Vec::new(), name: None, own: &item.tree, comma: None }.read(&mut all);
        all
    }

    fn read(mut self, all: &mut Vec<Self>) {
        let mut tree = self.own;
        while let UseTree::Path(step) = tree {
            self.path.push(&step.ident);
            tree = &step.tree;
        }
        let (last, alias) = match tree {
            UseTree::Name(it) => (&it.ident, None),
            UseTree::Rename(it) => (&it.ident, Some(&it.rename)),
            UseTree::Group(group) => {
                for (own, comma) in group.items.pairs().map(|pair| pair.into_tuple()) {
                    Self { path: self.path.clone(), own, comma, ..self }.read(all);
                }
                return;
            }
            _ => return all.push(self),
        };
        if last != "self" || self.path.is_empty() {
            self.path.push(last);
        }
        self.name = alias.or(self.path.last().copied());
        all.push(self);
    }

    pub fn remove(&self, editor: &mut Editor) {
        if std::ptr::eq(self.own, &self.item.tree) {
            return editor.remove(self.head().start..self.item.semi_token.span.bytes().end);
        }
        let own = self.own.bytes();
        editor.remove(own.start..self.comma.map_or(own.end, |comma| comma.span.bytes().end));
    }

    /// Makes the name stand for `path` instead.
    pub fn redirect(&self, editor: &mut Editor, path: &str) {
        let path = self.name.map_or(format!("{path}::*"), |name| format!("{path} as {name}"));
        let end = self.item.semi_token.span.bytes();
        if std::ptr::eq(self.own, &self.item.tree) {
            editor.replace(self.head().end..end.start, format!(" {path}"));
        } else {
            self.remove(editor);
            editor.after(end.end, format!(" {} {path};", editor.copy(self.head())));
        }
    }

    /// The attributes, the visibility and the keyword.
    fn head(&self) -> Range<usize> {
        let keyword = self.item.use_token.span.bytes();
        let start = match (self.item.attrs.first(), &self.item.vis) {
            (Some(first), _) => first.bytes().start,
            (None, syn::Visibility::Inherited) => keyword.start,
            (None, visibility) => visibility.bytes().start,
        };
        start..keyword.end
    }
}
