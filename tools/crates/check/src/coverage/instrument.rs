//! Puts probes into a solution's text, without moving any line.
//!
//! Probes in the source work with any stable compiler on any system, know their lines, and see
//! only the user's own code. A run of statements gets one word, which counts its runs. A comparison
//! gets four: its left operand, and the least gap when that was less, equal and greater.

use std::ops::Range;

use syn::{BinOp, Expr, ImplItem, Item, Stmt};
use syntax::{Bytes, Editor, Node, Step, Tree, macro_name, with_stack};

const RUNTIME: &str = include_str!("../../probe/coverage.rs");
const MODULE: &str = "spar_probes";
/// Any other macro may match on its tokens, or drop them.
const PLAIN_MACROS: [&str; 6] = ["print", "println", "write", "writeln", "format", "vec"];

#[derive(Default)]
pub(super) struct Probes {
    /// The bytes of each statement, with the word that counts its runs.
    pub statements: Vec<(Range<usize>, usize)>,
    pub counters: Vec<usize>,
    /// The first word of each.
    pub comparisons: Vec<usize>,
    pub words: usize,
}

/// The text with probes in its first `length` bytes. `None` if it is not Rust.
pub(super) fn instrument(text: &str, length: usize, compares: bool) -> Option<(String, Probes)> {
    with_stack(|| {
        let (tree, mut editor) = (Tree::parse(text).ok()?, Editor::new(text));
        let (mut probes, mut skipped_depth) = (Probes::default(), None);
        tree.walk(&mut |step, node, parents| match (step, skipped_depth) {
            (Step::Enter, None) => {
                skipped_depth = match node {
                    Node::Attribute(it) => ["cfg", "test"]
                        .iter()
                        .any(|name| it.path().is_ident(name))
                        .then(|| parents.len() - 1),
                    Node::Item(it) if it.bytes().start >= length => Some(parents.len()),
                    _ => takes_no_probes(node).then_some(parents.len()),
                }
            }
            (Step::Leave, None) => probes.add(node, &mut editor, compares),
            (Step::Leave, Some(depth)) if depth == parents.len() => skipped_depth = None,
            _ => {}
        });
        let words = probes.words;
        let runtime =
            format!("\nmod {MODULE} {{\nconst WORD_COUNT: usize = {words};\n{RUNTIME}}}\n");
        Some((editor.apply() + &runtime, probes))
    })
}

/// Whether the compiler evaluates it, or it is no plain code.
fn takes_no_probes(node: Node) -> bool {
    match node {
        Node::Macro(call) => !PLAIN_MACROS.contains(&macro_name(call).as_str()),
        Node::Item(Item::Const(_) | Item::Static(_) | Item::Enum(_))
        | Node::ImplItem(ImplItem::Const(_))
        | Node::Expr(Expr::Const(_) | Expr::Repeat(_))
        | Node::Type(_) => true,
        _ => node.signature().is_some_and(|it| it.constness.is_some()),
    }
}

impl Probes {
    fn take(&mut self, words: usize) -> usize {
        self.words += words;
        self.words - words
    }

    /// A statement that counts its runs in a new word.
    fn counter(&mut self) -> String {
        let at = self.take(1);
        self.counters.push(at);
        format!("crate::{MODULE}::ran({at}); ")
    }

    fn count_with_last(&mut self, statement: Range<usize>) {
        self.statements.extend(self.counters.last().map(|&at| (statement, at)));
    }

    fn add(&mut self, node: Node, editor: &mut Editor, compares: bool) {
        use BinOp::{Eq, Ge, Gt, Le, Lt, Ne};
        match node {
            Node::Block(block) => {
                // Only a statement with a branch in it can keep the next one from running.
                let mut follows_branch = true;
                for statement in block.stmts.iter().filter(|it| !matches!(it, Stmt::Item(_))) {
                    let bytes = statement.bytes();
                    if std::mem::replace(&mut follows_branch, editor.has_changed(bytes.clone())) {
                        editor.before(bytes.start, self.counter());
                    }
                    self.count_with_last(bytes);
                }
            }
            Node::Arm(arm) if !matches!(*arm.body, Expr::Block(_)) => {
                editor.wrap(arm.body.bytes(), format!("{{ {}", self.counter()), " }");
                self.count_with_last(arm.body.bytes());
            }
            Node::Expr(Expr::Binary(it))
                if compares && matches!(it.op, Eq(_) | Ne(_) | Lt(_) | Le(_) | Gt(_) | Ge(_)) =>
            {
                let at = self.take(4);
                self.comparisons.push(at);
                for (side, operand) in [("left", &it.left), ("right", &it.right)] {
                    editor.wrap(
                        operand.bytes(),
                        format!("*crate::{MODULE}::{side}({at}, &("),
                        "))",
                    );
                }
            }
            Node::Expr(Expr::Call(call)) if call.args.len() == 1 && is_exit(&call.func) => {
                editor.wrap(call.args[0].bytes(), format!("crate::{MODULE}::exiting("), ")");
            }
            _ => {}
        }
    }
}

fn is_exit(function: &Expr) -> bool {
    matches!(function, Expr::Path(it) if it.path.segments.last().is_some_and(|it| it.ident == "exit"))
}
