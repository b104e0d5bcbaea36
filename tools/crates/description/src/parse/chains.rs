//! Values declared as a statement has them: `1 <= n, m <= 20`, `1≤l≤r≤n`, `n, k (1≤k≤n≤100)`.
//!
//! Each name takes its bounds from the nearest terms on either side that are known by then.

use std::ops::Range;

use super::expressions::Scaled;
use super::lex::Token;
use super::{Parsed, Parser};
use crate::expr::{Expr, Op};
use crate::model::{Bounds, Id, NodeKind, Span};
use support::diagnostic::Fault;

pub(super) const COMPARISONS: [&str; 6] = ["<=", "<", ">=", ">", "==", "!="];
const EXAMPLE: &str = "n (1 <= n <= 100)";

type Names = [(String, Span)];
/// The new names, what is said of them, and the token after it all.
type Declaration = (Vec<(String, Span)>, Vec<Chain>, usize);

/// Terms with a comparison between each two. Places are indexes of tokens.
struct Chain {
    tokens: Range<usize>,
    terms: Vec<Term>,
    signs: Vec<&'static str>,
}

struct Term {
    tokens: Range<usize>,
    /// It is just new names, with commas between them.
    is_names: bool,
}

impl Chain {
    fn is_ascending(&self) -> bool {
        self.signs.iter().all(|sign| sign.starts_with('<'))
    }
}

impl Parser {
    /// Declares the values, if such a declaration comes next.
    pub(super) fn inequalities(&mut self, fields: &mut Vec<Id>) -> Parsed<bool> {
        let Some((names, chains, end)) =
            self.in_brackets().map_or_else(|| self.bare_chain(), |found| Ok(Some(found)))?
        else {
            return Ok(false);
        };
        let (start, mut declared) = (self.at, 0);
        self.declare(names.clone(), fields, &mut |parser| {
            declared += 1;
            parser.bounded(&names[declared - 1..], &chains, start..end)
        })?;
        for chain in chains.iter().filter(|chain| self.says_more(chain, &names)).collect::<Vec<_>>()
        {
            self.at = chain.tokens.start;
            self.condition(fields)?;
            if self.at < chain.tokens.end {
                return Err(self.expected("one name at a time here", "1 <= k <= n - 1"));
            }
        }
        self.at = end;
        Ok(true)
    }

    fn name_at(&self, at: usize) -> Option<&str> {
        if let Token::Name(name) = &self.tokens.get(at)?.0 { Some(name) } else { None }
    }

    fn symbol_at(&self, at: usize) -> Option<&'static str> {
        if let Token::Symbol(symbol) = self.tokens.get(at)?.0 { Some(symbol) } else { None }
    }

    /// The places in `names` of those that the term mentions.
    fn mentioned(&self, term: &Term, names: &Names) -> Vec<usize> {
        let place = |at| names.iter().position(|(name, _)| Some(&**name) == self.name_at(at));
        term.tokens.clone().filter_map(place).collect()
    }

    /// `n, k (1 <= k <= n <= 100)`.
    fn in_brackets(&self) -> Option<Declaration> {
        let names = self.new_names(0);
        let mut at = (self.at + 2 * names.len()).checked_sub(1).filter(|_| !names.is_empty())?;
        let mut chains = Vec::new();
        while self.symbol_at(at) == Some(if chains.is_empty() { "(" } else { "," })
            || !chains.is_empty() && self.symbol_at(at) == Some("&&")
        {
            let chain = self.chain(at + 1, &|name| names.iter().any(|(new, _)| new == name));
            at = chain.tokens.end;
            chains.push(chain);
        }
        let mut terms = chains.iter().flat_map(|chain| &chain.terms);
        let is_about_them =
            terms.any(|term| self.mentioned(term, &names).contains(&(names.len() - 1)));
        (is_about_them && self.symbol_at(at) == Some(")")).then_some((names, chains, at + 1))
    }

    /// `1 <= l <= r <= n`, where the names between the ends are new.
    fn bare_chain(&mut self) -> Parsed<Option<Declaration>> {
        let Some(ahead) = self.find(0, &COMPARISONS) else { return Ok(None) };
        let mut names = Vec::new();
        let mut sign = ahead;
        loop {
            let group = self.new_names(sign + 1);
            let after = sign + 2 * group.len();
            let is_new = group.first().is_some_and(|(name, _)| self.lookup(name).is_none());
            if !is_new || !self.is(after, "<=") && !self.is(after, "<") {
                break;
            }
            names.extend(group);
            sign = after;
        }
        if names.is_empty() {
            return Ok(None);
        }
        // Only the parser of bounds knows where the last one stops.
        let (start, last) = (self.at, self.at + sign + 1);
        self.at = last;
        self.bound()?;
        let end = std::mem::replace(&mut self.at, start);
        let mut chain = self.chain(start, &|name| names.iter().any(|(new, _)| new == name));
        chain.terms.retain(|term| term.tokens.start < last);
        chain.signs.truncate(chain.terms.len());
        chain.terms.push(Term { tokens: last..end, is_names: false });
        chain.tokens.end = end;
        Ok(Some((names, vec![chain], end)))
    }

    fn chain(&self, start: usize, is_new: &dyn Fn(&str) -> bool) -> Chain {
        let mut chain = Chain { tokens: start..start, terms: Vec::new(), signs: Vec::new() };
        let is_fresh = |at: usize| {
            let name = self.name_at(at);
            name.is_some_and(is_new) && (start..at).all(|before| self.name_at(before) != name)
        };
        let mut at = start;
        loop {
            let mut end = self.term_end(at);
            let is_names = end == at + 1 && is_fresh(at);
            let mut further = end;
            while is_names && self.symbol_at(further) == Some(",") && is_fresh(further + 1) {
                further += 2;
            }
            if matches!(self.symbol_at(further), Some("<=" | "<")) {
                end = further;
            }
            chain.terms.push(Term { tokens: at..end, is_names });
            chain.tokens.end = end;
            let Some(sign) = self.symbol_at(end).filter(|it| COMPARISONS.contains(it)) else {
                break;
            };
            chain.signs.push(sign);
            at = end + 1;
        }
        if chain.signs.iter().all(|sign| sign.starts_with('>')) {
            chain.terms.reverse();
            chain.signs.reverse();
            chain.signs.iter_mut().for_each(|sign| *sign = if *sign == ">" { "<" } else { "<=" });
        }
        chain
    }

    fn term_end(&self, start: usize) -> usize {
        let mut depth = 0;
        let ends = |(token, _): &(Token, Span)| {
            match token {
                Token::Symbol("(" | "[" | "{") => depth += 1,
                Token::Symbol(")" | "]" | "}") if depth > 0 => depth -= 1,
                Token::Symbol(")" | "]" | "}" | "," | ";" | "&&") | Token::LineEnd => {
                    return depth == 0;
                }
                Token::Symbol(symbol) => return depth == 0 && COMPARISONS.contains(symbol),
                _ => {}
            }
            *token == Token::End
        };
        start + self.tokens[start..].iter().position(ends).unwrap_or(0)
    }

    /// Whether bounds on the names leave out something that the chain says.
    fn says_more(&self, chain: &Chain, names: &Names) -> bool {
        let places = |is_names: bool| {
            let terms = chain.terms.iter().filter(move |term| term.is_names == is_names);
            terms.flat_map(|term| self.mentioned(term, names))
        };
        let has_loose_sign = chain.terms.windows(2).any(|two| !two[0].is_names && !two[1].is_names);
        !chain.is_ascending() || has_loose_sign || places(false).max() >= places(true).min()
    }

    /// The number for the first of `open`, the names that are not declared yet.
    fn bounded(&mut self, open: &Names, chains: &[Chain], all: Range<usize>) -> Parsed<Id> {
        let id = self.begin()?;
        let (mut lows, mut highs, mut texts) = (Vec::new(), Vec::new(), Vec::new());
        for chain in chains.iter().filter(|chain| chain.is_ascending()) {
            let is_own = |term: &Term| term.is_names && self.mentioned(term, open).contains(&0);
            let Some(own) = chain.terms.iter().position(is_own) else { continue };
            let mut below = (0..own).rev().map(|at| (&chain.terms[at], chain.signs[at]));
            lows.extend(self.nearest_known(&mut below, open)?);
            let mut above =
                (own + 1..chain.terms.len()).map(|at| (&chain.terms[at], chain.signs[at - 1]));
            highs.extend(self.nearest_known(&mut above, open)?);
            let span =
                self.tokens[chain.tokens.start].1.start..self.tokens[chain.tokens.end - 1].1.end;
            texts.push(self.model.quote(&span));
        }
        let decimals = lows.iter().chain(&highs).map(|(end, _)| end.decimals).max().unwrap_or(0);
        let tightest = |ends: &[(Scaled, i128)], op, sign: i128| {
            let ends = ends.iter().map(|(end, gap)| end.to(decimals).plus(sign * gap));
            ends.reduce(|all: Expr, end| all.with(op, end))
        };
        let (Some(low), Some(high)) = (tightest(&lows, Op::Max, 1), tightest(&highs, Op::Min, -1))
        else {
            let (name, span) = open[0].clone();
            return Err(Fault::new(format!("`{name}` needs a lower and an upper bound"), span)
                .help(format!("write it like `{EXAMPLE}`")));
        };
        self.at = all.end;
        let text = format!("the range {}", texts.join(", "));
        Ok(self.finish(id, NodeKind::Number { decimals, width: 0 }, (Bounds::new(low, high), text)))
    }

    /// The known values up to the first term that is all known, each with the strict signs before it.
    fn nearest_known(
        &mut self,
        terms: &mut dyn Iterator<Item = (&Term, &str)>,
        open: &Names,
    ) -> Parsed<Vec<(Scaled, i128)>> {
        let (mut ends, mut gap) = (Vec::new(), 0);
        for (term, sign) in terms {
            gap += i128::from(sign == "<");
            let parts: Vec<Range<usize>> = match term.is_names {
                true => term.tokens.clone().step_by(2).map(|at| at..at + 1).collect(),
                false => vec![term.tokens.clone()],
            };
            for tokens in parts {
                if self
                    .mentioned(&Term { tokens: tokens.clone(), is_names: false }, open)
                    .is_empty()
                {
                    self.at = tokens.start;
                    ends.push((self.bound()?, gap));
                    if self.at != tokens.end {
                        return Err(self.expected("`<=` or `<`", EXAMPLE));
                    }
                }
            }
            if self.mentioned(term, open).is_empty() {
                break;
            }
        }
        Ok(ends)
    }
}
