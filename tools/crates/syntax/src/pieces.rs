//! Cuts a row of tokens into items, without reading their bodies.
//!
//! Unlike a syntax tree, this also cuts up the items that a macro's rules would make.

use super::flat::{Flat, Span};
use super::tokens::TokenKind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Module,
    /// A struct, an enum or a union.
    Type,
    Alias,
    Trait,
    /// A function, a constant or a static.
    Value,
    Impl,
    /// A `use` or an `extern crate`.
    Import,
    Macro,
    /// A rule of a macro. Its children are its body, read as items.
    Rule,
    /// `$(...)*` in the body of a rule.
    Repetition,
    /// A macro that is called where an item may stand.
    Call,
    Other,
}

pub struct Piece {
    pub shape: Shape,
    /// With its attributes.
    pub span: Span,
    /// The token after the attributes and the visibility. For a function, `fn`.
    pub keyword: usize,
    pub children: Vec<usize>,
}

/// One name, or one `*`, that an import brings in.
#[derive(Clone)]
pub struct Leaf {
    /// The `::` that the path starts with.
    pub colons: Option<usize>,
    /// The token of each segment, without a closing `self` or `*`.
    pub path: Vec<usize>,
    /// The token that gives the name it is known by, or the `*`.
    pub name: usize,
    /// The parts of the tree that lead to it, from the whole tree inwards.
    pub branches: Vec<Span>,
}

impl Flat {
    /// Every piece. The first is the root, a module.
    pub fn pieces(&self) -> Vec<Piece> {
        let root = Piece { shape: Shape::Module, span: self.all(), keyword: 0, children: vec![] };
        let mut all = vec![root];
        all[0].children = self.cut(0, &mut all);
        all
    }

    fn cut(&self, mut start: usize, all: &mut Vec<Piece>) -> Vec<usize> {
        let mut found = Vec::new();
        while self.kind(start) != TokenKind::Close {
            if self.reads(start, &["#", "!", "["]) {
                start = self.next(start + 2);
                continue;
            }
            let mut piece = self.piece(start);
            let body = self.partner(piece.span.end - 1);
            piece.children = match piece.shape {
                Shape::Module | Shape::Trait | Shape::Impl => self.cut(body + 1, all),
                Shape::Repetition => self.cut(piece.keyword + 2, all),
                Shape::Macro => self.rules(piece.keyword + 3, all),
                _ => Vec::new(),
            };
            start = piece.span.end;
            found.push(all.len());
            all.push(piece);
        }
        found
    }

    fn rules(&self, open: usize, all: &mut Vec<Piece>) -> Vec<usize> {
        let arrows = self.siblings(open + 1).filter(|&at| self.at(at) == "=>");
        let rule = |arrow: usize| {
            let (start, end) = (self.partner(arrow - 1), self.next(arrow + 1));
            let span = start..end + usize::from(self.at(end) == ";");
            let children = self.cut(arrow + 2, all);
            all.push(Piece { shape: Shape::Rule, span, keyword: start, children });
            all.len() - 1
        };
        let is_whole = |&arrow: &usize| {
            self.kind(arrow - 1) == TokenKind::Close && self.kind(arrow + 1) == TokenKind::Open
        };
        arrows.filter(is_whole).map(rule).collect()
    }

    /// The piece that starts at `start`, without its children.
    pub fn piece(&self, start: usize) -> Piece {
        let keyword = self.keyword(start);
        let is_named = self.is_word(keyword + 1) || self.at(keyword + 1) == "$";
        let (shape, end) = match self.at(keyword) {
            "mod" => (Shape::Module, self.end(keyword, true)),
            "struct" | "enum" => (Shape::Type, self.end(keyword, true)),
            "union" if is_named => (Shape::Type, self.end(keyword, true)),
            "trait" => (Shape::Trait, self.end(keyword, true)),
            "impl" => (Shape::Impl, self.end(keyword, true)),
            "fn" => (Shape::Value, self.end(keyword, true)),
            "type" => (Shape::Alias, self.end(keyword, false)),
            "const" | "static" => (Shape::Value, self.end(keyword, false)),
            "extern" if self.at(keyword + 1) != "crate" => (Shape::Other, self.end(keyword, true)),
            "use" | "extern" => (Shape::Import, self.end(keyword, false)),
            "macro_rules" if self.kind(keyword + 3) == TokenKind::Open => {
                (Shape::Macro, Some(self.after_call(keyword + 3)))
            }
            "$" if self.at(keyword + 1) == "(" && keyword == start => {
                let mut marks = (self.next(keyword + 1)..).take(2);
                let mark = marks.find(|&at| matches!(self.at(at), "*" | "+" | "?"));
                (Shape::Repetition, mark.map(|at| at + 1))
            }
            _ => match self.call_arguments(keyword) {
                Some(open) => (Shape::Call, Some(self.after_call(open))),
                None => (Shape::Other, self.end(keyword, false)),
            },
        };
        let has_body = |end: usize| self.before(end) == "}";
        let (shape, end) = match (shape, end) {
            (Shape::Module | Shape::Trait | Shape::Impl, Some(end)) if !has_body(end) => {
                (Shape::Other, end)
            }
            (_, Some(end)) => (shape, end),
            (_, None) => {
                (Shape::Other, self.siblings(start).last().map_or(start, |at| self.next(at)))
            }
        };
        Piece { shape, span: start..end, keyword, children: Vec::new() }
    }

    /// The first token from `at` that is no attribute, visibility or qualifier.
    pub fn keyword(&self, mut at: usize) -> usize {
        loop {
            at = match (self.at(at), self.at(at + 1)) {
                ("#", "[") | ("pub", "(") => self.next(at + 1),
                ("$", "(")
                    if self.at(at + 2) == "#" && self.keyword(at + 2) == self.partner(at + 1) =>
                {
                    self.next(at + 1) + 1
                }
                ("$", _) if self.is_word(at + 1) && self.starts_item(at + 2) => at + 2,
                ("pub", _) => at + 1,
                ("const" | "async" | "unsafe" | "default", _) if self.starts_item(at + 1) => at + 1,
                ("extern", "fn") => at + 1,
                ("extern", _) if self.at(at + 2) == "fn" => at + 2,
                _ => return at,
            };
        }
    }

    #[rustfmt::skip]
    fn starts_item(&self, at: usize) -> bool {
        matches!(self.at(at), "fn" | "struct" | "enum" | "trait" | "impl" | "type" | "const"
            | "static" | "unsafe" | "extern" | "async" | "mod" | "use")
    }

    /// The token after the item at `keyword`. `None` if a macro's argument must supply its end.
    fn end(&self, keyword: usize, may_have_body: bool) -> Option<usize> {
        let mut angles = 0;
        for at in self.siblings(keyword) {
            match self.at(at) {
                ";" => return Some(at + 1),
                "{" if may_have_body && angles <= 0 => return Some(self.next(at)),
                "<" => angles += 1,
                ">" => angles -= 1,
                "fn" if at > keyword && self.at(at + 1) != "(" => return None,
                "pub" => return None,
                _ => {}
            }
        }
        None
    }

    /// If a macro is called at `at`, the bracket that opens its arguments.
    pub fn call_arguments(&self, at: usize) -> Option<usize> {
        let is_path = |&at: &usize| self.is_name(at) || matches!(self.at(at), "::" | "$");
        let bang = (at..).find(|at| !is_path(at)).filter(|&bang| bang > at)?;
        (self.at(bang) == "!" && self.kind(bang + 1) == TokenKind::Open).then_some(bang + 1)
    }

    fn after_call(&self, open: usize) -> usize {
        self.next(open) + usize::from(self.at(self.next(open)) == ";")
    }

    /// The start of the attributes and the visibility that stand before `keyword`.
    pub fn item_start(&self, mut keyword: usize) -> usize {
        loop {
            let group = self.partner(keyword.wrapping_sub(1));
            keyword = match (self.before(keyword), self.before(group)) {
                ("pub", _) => keyword - 1,
                (")", "pub") | ("]", "#") => group - 1,
                _ => return keyword,
            };
        }
    }

    /// The `#[name ...]` of the item whose keyword is at `keyword`.
    pub fn attribute(&self, piece: &Piece, name: &str) -> Option<Span> {
        let mut head = self.siblings(piece.span.start).take_while(|&at| at < piece.keyword);
        head.find(|&at| self.reads(at, &["#", "[", name])).map(|at| at..self.next(at + 1))
    }

    /// The token that names a definition. It is `$` where a macro's argument does.
    pub fn name(&self, piece: &Piece) -> usize {
        let after = piece.keyword + 1;
        after + usize::from(matches!(self.at(after), "mut" | "ref" | "!"))
    }

    /// What a `use` or an `extern crate` brings in.
    pub fn leaves(&self, piece: &Piece) -> Vec<Leaf> {
        let start = piece.keyword + 1 + usize::from(self.at(piece.keyword) == "extern");
        let trunk = Leaf { colons: None, path: Vec::new(), name: start, branches: Vec::new() };
        let mut all = Vec::new();
        self.read_branch(start..piece.span.end - 1, &trunk, &mut all);
        all
    }

    fn read_branch(&self, branch: Span, trunk: &Leaf, all: &mut Vec<Leaf>) {
        let branches = [&trunk.branches[..], std::slice::from_ref(&branch)].concat();
        let mut leaf = Leaf { path: trunk.path.clone(), branches, ..*trunk };
        for at in self.siblings(branch.start).take_while(|&at| at < branch.end) {
            match self.at(at) {
                "{" => {
                    let inner = self.arguments(at).into_iter();
                    return inner.for_each(|branch| self.read_branch(branch, &leaf, all));
                }
                "::" if leaf.path.is_empty() => leaf.colons = Some(at),
                "self" if !leaf.path.is_empty() => {}
                "*" => leaf.name = at,
                "as" => {
                    leaf.name = branch.end - 1;
                    break;
                }
                _ if self.is_word(at) => {
                    leaf.path.push(at);
                    leaf.name = at;
                }
                _ => {}
            }
        }
        all.extend((!leaf.path.is_empty()).then_some(leaf));
    }
}
