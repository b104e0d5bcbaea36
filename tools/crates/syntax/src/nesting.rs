//! Keeps deep code from overflowing the stack: a large stack, and limits that fit in it.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use support::diagnostic::Fault;

const STACK: usize = 512 << 20;
const BRACKET_LIMIT: usize = 256;
/// Prefix operators, closures, generics and the like, for each of which the parser calls itself.
const PREFIX_LIMIT: usize = 2000;
/// A chain of calls or of `else if`s is parsed in a loop, but its tree is as deep as it is long.
const CHAIN_LIMIT: usize = 300_000;

/// Runs `job` where any tree within the limits can be parsed, walked and dropped. The table of
/// spans belongs to that thread, and is freed with it.
pub fn with_stack<T: Send>(job: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, job);
        let ended = thread.expect("the system gives a thread to read Rust on").join();
        ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// An upper bound on how deep the tree is at some token.
#[derive(Clone, Copy, Default)]
struct Depth {
    brackets: usize,
    prefixes: usize,
    chain: usize,
}

pub(super) fn check(stream: &TokenStream) -> Result<(), Fault> {
    check_group(stream.clone(), Depth::default(), &mut 0)
}

fn check_group(stream: TokenStream, outer: Depth, seen: &mut usize) -> Result<(), Fault> {
    let (mut depth, mut before_if) = (outer, outer.prefixes);
    // Between `<` and `>`, or a closure's bars, a comma ends nothing.
    let (mut angles, mut in_bars) = (0usize, false);
    let (mut after_operand, mut after_block, mut joined) = (false, false, None);
    for token in stream {
        // A span finds its bytes from the nearest one asked for before it.
        *seen += 1;
        if seen.is_multiple_of(64) {
            token.span().byte_range();
        }
        depth.chain += 1;
        let follows_block = std::mem::take(&mut after_block);
        let first_half = joined.take();
        match &token {
            TokenTree::Punct(sign) => {
                let symbol = sign.as_char();
                joined = (sign.spacing() == Spacing::Joint).then_some(symbol);
                let is_binary = after_operand && !matches!(symbol, '<' | '=' | '@');
                depth.prefixes += usize::from(!is_binary && !matches!(symbol, ':' | '#' | '$'));
                match (first_half, symbol) {
                    (_, ';') | (Some('='), '>') => (depth, angles, in_bars) = (outer, 0, false),
                    (_, ',') if angles == 0 && !in_bars => depth = outer,
                    (Some('<'), '<') | (Some('-'), '>') => {}
                    (_, '<') => angles += 1,
                    (_, '>') => angles = angles.saturating_sub(1),
                    (_, '|') => in_bars = !in_bars && !after_operand,
                    _ => {}
                }
                after_operand = symbol == '?';
            }
            TokenTree::Ident(word) => {
                let word = word.to_string();
                if follows_block && !matches!(word.as_str(), "else" | "as" | "in") {
                    (depth, angles, in_bars) = (outer, 0, false);
                }
                after_operand = false;
                match word.as_str() {
                    "else" => depth.prefixes = before_if,
                    "if" => (before_if, depth.prefixes) = (depth.prefixes, depth.prefixes + 1),
                    "return" | "break" | "yield" | "become" | "match" | "while" | "for" | "in"
                    | "let" | "move" | "mut" | "const" | "box" | "dyn" | "impl" | "fn" => {
                        depth.prefixes += 1;
                    }
                    _ => after_operand = true,
                }
            }
            TokenTree::Literal(_) => after_operand = true,
            TokenTree::Group(group) => {
                let inner = Depth { brackets: depth.brackets + 1, ..depth };
                if inner.brackets > BRACKET_LIMIT {
                    let message = format!("brackets nest more than {BRACKET_LIMIT} deep");
                    return Err(too_deep(message, group.span_open()));
                }
                check_group(group.stream(), inner, seen)?;
                after_block = group.delimiter() == Delimiter::Brace;
                after_operand = true;
            }
        }
        if depth.prefixes > PREFIX_LIMIT {
            let message =
                format!("operators, closures or types nest more than {PREFIX_LIMIT} deep");
            return Err(too_deep(message, token.span()));
        } else if depth.chain > CHAIN_LIMIT {
            let message = format!("one expression is longer than {CHAIN_LIMIT} tokens");
            return Err(too_deep(message, token.span()));
        }
    }
    Ok(())
}

fn too_deep(message: String, span: proc_macro2::Span) -> Fault {
    Fault::new(message, span.byte_range()).help("split it into several statements or functions")
}
