//! Parses lists of expressions, and chains such as `1≤l,r≤n`.

use super::expr::Expr;
use super::lex::{self, Lexeme, Name, Token};
use super::phrases::Meaning;

const DEEPEST: usize = 12;
const FUNCTIONS: [(&str, &str); 8] = [
    ("min", "min"),
    ("max", "max"),
    ("gcd", "gcd"),
    ("abs", "abs"),
    ("len", "len"),
    ("length", "len"),
    ("size", "len"),
    ("sum", "sum"),
];

/// Groups of expressions, with a relation between each two.
#[derive(Clone, Debug)]
pub(crate) struct Chain {
    pub groups: Vec<Vec<Expr>>,
    pub relations: Vec<char>,
}

impl Chain {
    pub(crate) fn of(left: Vec<Expr>, relation: char, right: Expr) -> Self {
        Self { groups: vec![left, vec![right]], relations: vec![relation] }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &Name> {
        self.groups
            .iter()
            .flatten()
            .filter(|it| it.inside("set").is_none())
            .flat_map(Expr::leaves)
            .filter_map(Expr::name)
    }

    pub(crate) fn has_constant(&self) -> bool {
        self.groups.iter().flatten().any(|it| it.leaves().iter().all(|it| it.name().is_none()))
    }

    /// The opposite of a single comparison.
    pub(crate) fn negated(&self) -> Option<Self> {
        let [relation] = self.relations[..] else { return None };
        let opposite = "≤>≤<≥<=≠=".chars().skip_while(|&it| it != relation).nth(1)?;
        Some(Self { groups: self.groups.clone(), relations: vec![opposite] })
    }

    pub(crate) fn is_bound(&self) -> bool {
        self.relations.iter().any(|relation| "≤<≥>∈".contains(*relation))
    }
}

#[derive(Clone)]
pub(crate) struct Cursor<'a> {
    pub lexemes: &'a [Lexeme],
    pub at: usize,
    depth: usize,
}

/// A subscript or the like as an expression.
pub(crate) fn parse(text: &str) -> Option<Expr> {
    let lexemes = lex::lex(text, true);
    let mut cursor = Cursor::new(&lexemes);
    cursor.expression().filter(|_| cursor.peek(0).is_none())
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(lexemes: &'a [Lexeme]) -> Self {
        Self { lexemes, at: 0, depth: 0 }
    }

    pub(crate) fn moved_to(&self, at: usize) -> Self {
        Self { at, ..self.clone() }
    }

    pub(crate) fn peek(&self, ahead: usize) -> Option<&'a Token> {
        self.lexemes.get(self.at + ahead).map(|lexeme| &lexeme.token)
    }

    pub(crate) fn word(&self, ahead: usize) -> Option<Meaning> {
        if let Token::Word(meaning) = self.peek(ahead)? { Some(*meaning) } else { None }
    }

    pub(crate) fn sign(&self, signs: &str) -> Option<char> {
        if let Token::Sign(sign) = self.peek(0)? {
            signs.contains(*sign).then_some(*sign)
        } else {
            None
        }
    }

    pub(crate) fn take(&mut self, signs: &str) -> Option<char> {
        self.sign(signs).inspect(|_| self.at += 1)
    }

    pub(crate) fn take_word(&mut self, meaning: Meaning) -> bool {
        let is_next = self.word(0) == Some(meaning);
        self.at += usize::from(is_next);
        is_next
    }

    /// Moves on only if `read` gives something.
    pub(crate) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = Self { depth: self.depth + 1, ..self.clone() };
        let found = read(&mut ahead).filter(|_| self.depth < 8 * DEEPEST)?;
        self.at = ahead.at;
        Some(found)
    }

    /// An expression, or a number in words.
    pub(crate) fn amount(&mut self) -> Option<Expr> {
        let Some(Meaning::Numeral(number)) = self.word(0) else { return self.expression() };
        self.at += 1;
        Some(Expr::Number(number))
    }

    pub(crate) fn expression(&mut self) -> Option<Expr> {
        if self.depth > 4 * DEEPEST {
            return None;
        }
        self.attempt(|it| {
            let mut sum =
                if it.take("-").is_some() { it.product()?.negated() } else { it.product()? };
            for _ in 0..4 * DEEPEST {
                let Some((sign, term)) = it.attempt(|it| Some((it.take("+-")?, it.product()?)))
                else {
                    break;
                };
                sum = sum.with(sign, term);
            }
            Some(as_total(&sum).unwrap_or(sum))
        })
    }

    fn product(&mut self) -> Option<Expr> {
        let mut product = self.power()?;
        for _ in 0..DEEPEST {
            let is_glued =
                self.lexemes.get(self.at).is_some_and(|it| it.glued) && product != Expr::Dots;
            let after_bracket = self.lexemes[self.at - 1].token == Token::Sign(')');
            let factor = self.attempt(|it| match it.peek(0)? {
                Token::Sign('*' | '/') => Some((it.take("*/")?, it.power()?)),
                // A copy flattens a fraction.
                Token::Number(two) if is_glued && after_bracket && two == "2" => {
                    Some(('/', it.power()?))
                }
                Token::Name(_) | Token::Sign('(') if is_glued => {
                    it.power().filter(|it| it.inside("").is_none()).map(|factor| ('*', factor))
                }
                // `n (n - 1)`
                Token::Sign('(') if product.constant().is_none() && product != Expr::Dots => it
                    .power()
                    .filter(|it| matches!(it, Expr::Binary('+', ..)))
                    .map(|factor| ('*', factor)),
                _ => None,
            });
            let Some((operator, factor)) = factor else { break };
            product = product.with(operator, factor);
        }
        Some(product)
    }

    pub(crate) fn power(&mut self) -> Option<Expr> {
        let base = self.atom()?;
        let exponent = self.attempt(|it| it.take("^").and_then(|_| it.atom()));
        Some(exponent.map_or(base.clone(), |exponent| base.with('^', exponent)))
    }

    pub(crate) fn atom(&mut self) -> Option<Expr> {
        let token = self.peek(0)?;
        self.at += 1;
        match token {
            Token::Number(digits) => Some(number(digits)),
            Token::Name(name) => {
                let function =
                    FUNCTIONS.iter().find(|(word, _)| name.base.eq_ignore_ascii_case(word));
                let call = self.attempt(|it| {
                    Some(Expr::Call(
                        function?.1,
                        match &it.take("(⦃{").and_then(|_| it.list_until(")⦄}"))?[..] {
                            [Expr::Call("", inside)] => inside.clone(),
                            arguments => arguments.into(),
                        },
                    ))
                });
                call.or((function.is_none() || self.sign("(⦃{").is_none())
                    .then(|| Expr::Name(name.clone())))
            }
            Token::Sign('…') => Some(Expr::Dots),
            Token::Sign('|') => Some(Expr::Call("abs", self.list_until("|")?)),
            Token::Sign('(' | '{' | '⦃') => {
                let mut list = self.list_until(")}⦄")?;
                if list.len() == 1 { list.pop() } else { Some(Expr::Call("", list)) }
            }
            Token::Sign('⌈') => match self.list_until("⌉")?.pop()? {
                Expr::Binary('/', above, below) => {
                    Some(above.with('+', (*below).clone()).plus(-1).with('/', *below))
                }
                _ => None,
            },
            Token::Sign('∑') => {
                self.skip_limits();
                Some(Expr::Call("sum", vec![self.attempt(|it| it.expression_without_sum())?]))
            }
            _ => None,
        }
    }

    fn expression_without_sum(&mut self) -> Option<Expr> {
        if self.depth > 4 * DEEPEST { None } else { self.product() }
    }

    /// The `i=1` and `n` of a sum.
    fn skip_limits(&mut self) {
        self.attempt(|it| {
            it.take("{");
            it.expression().and_then(|_| it.take("=")).and_then(|_| it.atom())?;
            it.take("}");
            Some(())
        });
        self.attempt(|it| it.take("^").and_then(|_| it.atom()));
    }

    pub(crate) fn list_until(&mut self, closers: &str) -> Option<Vec<Expr>> {
        let mut list = vec![self.expression()?];
        while self.take(",").is_some()
            || self.sign("…").is_some()
            || list.last() == Some(&Expr::Dots)
        {
            list.push(self.expression()?);
        }
        self.take(closers).map(|_| list)
    }

    /// Expressions with commas between them. One that counts what follows it is left.
    pub(crate) fn list(&mut self) -> Option<Vec<Expr>> {
        self.list_of(false)
    }

    /// A list that is the subject of something ends before the `1` of `n, 1≤n`, and after `…, a_n`.
    pub(crate) fn list_of(&mut self, is_subject: bool) -> Option<Vec<Expr>> {
        let mut list = vec![self.expression()?];
        let is_item = |expr: &Expr| expr.name().is_some_and(|name| !name.subscripts.is_empty());
        let last = self.attempt(|it| {
            (it.take("~").is_some() || it.take_word(Meaning::To))
                .then(|| it.expression())?
                .filter(|last| is_item(last) && is_item(&list[0]))
        });
        list.extend(last.into_iter().flat_map(|last| [Expr::Dots, last]));
        while let Some(next) = self.attempt(|it| {
            let beside_dots = it.sign("…").is_some() || list.last() == Some(&Expr::Dots);
            let is_parted = it.take(",").is_some() || beside_dots;
            let next = it.expression().filter(|_| is_parted)?;
            let counts = matches!(
                it.word(0),
                Some(Meaning::Measure | Meaning::Lines | Meaning::Noun(_) | Meaning::Nth)
            );
            let is_tested = it.sign("=").is_some() && matches!(it.peek(1), Some(Token::Quoted(_)));
            let is_over =
                next.constant().is_some() || list.contains(&Expr::Dots) || list.contains(&next);
            let starts_bound = is_subject && list[0].constant().is_none() && is_over;
            (beside_dots || !counts && !is_tested && !starts_bound).then_some(next)
        }) {
            list.push(next);
        }
        Some(list)
    }

    /// One or more chains, where commas may part either chains or the names that share a bound.
    pub(crate) fn chains(&mut self) -> Option<Vec<Chain>> {
        self.attempt(|it| {
            let mut chains = vec![Chain { groups: vec![it.list_of(true)?], relations: Vec::new() }];
            while let Some((relation, mut group)) = it.attempt(Self::link) {
                let chain = chains.last_mut()?;
                let next = it.sign("≤<≥>≠=∈");
                let split = next.and_then(|next| chain_break(chain, relation, &group, next));
                let rest = split.map(|at| group.split_off(at));
                chain.relations.push(relation);
                chain.groups.push(group);
                chains.extend(rest.map(|rest| Chain { groups: vec![rest], relations: Vec::new() }));
            }
            chains.iter().all(|chain| !chain.relations.is_empty()).then_some(())?;
            Some(chains)
        })
    }

    /// A relation and what follows it. A set or an interval is a call to `set` or `interval`.
    fn link(&mut self) -> Option<(char, Vec<Expr>)> {
        let relation = self.take("≤<≥>≠=∈")?;
        if relation != '∈' {
            let start = self.at;
            let mut group = self.list()?;
            // In `n≤9, m is even` the chain ends at the comma.
            if self.sign("≤<≥>≠=∈").is_none() && self.word(0).is_some() && group.len() > 1 {
                self.at = start;
                group = vec![self.expression()?];
            }
            return Some((relation, group));
        }
        let is_bare = matches!(self.peek(0), Some(Token::Quoted(_)));
        let open = self.take("⦃{[(").or(is_bare.then_some('{'))?;
        let mut words = Vec::new();
        while let Some(Token::Quoted(word)) = self.peek(0) {
            words.push(Expr::named(word));
            self.at += 1;
            self.take(",⦄}");
        }
        let mut items = if words.is_empty() { self.list_until("⦄}])")? } else { words };
        if let ('[' | '(', [low, high]) = (open, &mut items[..]) {
            *low = low.plus((open == '(').into());
            *high = high.plus(-i128::from(self.lexemes[self.at - 1].token == Token::Sign(')')));
            return Some((relation, vec![Expr::Call("interval", items)]));
        }
        Some((relation, vec![Expr::Call("set", items)]))
    }
}

/// `a_1+…+a_n` or `|s_1|+…+|s_n|` as one sum.
fn as_total(sum: &Expr) -> Option<Expr> {
    let (Expr::Binary('+', _, last), leaves) = (sum, sum.leaves()) else { return None };
    let first = leaves[0].name().filter(|_| leaves.len() > 2 && leaves.contains(&&Expr::Dots))?;
    let item = Expr::named(first.base.trim_end_matches(char::is_numeric));
    let item = if last.inside("abs").is_some() { Expr::Call("abs", vec![item]) } else { item };
    Some(Expr::Call("sum", vec![item]))
}

/// Where in `group` a new chain starts.
fn chain_break(chain: &Chain, relation: char, group: &[Expr], next: char) -> Option<usize> {
    let is_subject = |expr: &Expr| match expr {
        Expr::Binary('*', left, _) => left.name().is_some(),
        Expr::Call(name, _) => matches!(*name, "abs" | "len" | "sum"),
        _ => expr.name().is_some() || *expr == Expr::Dots,
    };
    if let Some(at) = group.iter().skip(1).position(|it| it.constant().is_some()) {
        return Some(at + 1);
    }
    // `for 1≤i<n, a_i≤a_{i+1}` and `1≤u_i≤n, w_i≤9`
    let is_item = |expr: &Expr| {
        expr.name().is_some_and(|it| !it.subscripts.is_empty())
            || matches!(expr, Expr::Call("sum" | "abs", _))
    };
    let has_subject = chain.groups.iter().flatten().any(is_subject);
    if let [first, second, ..] = group
        && has_subject
        && !is_item(first)
        && is_item(second)
    {
        return Some(1);
    }
    let is_repeated = |expr: &Expr| chain.groups.iter().flatten().any(|earlier| earlier == expr);
    let turns = "≤<".contains(relation) != "≤<".contains(next) || "≠=∈".contains(relation);
    let is_last = |expr: &Expr| {
        !is_subject(expr) || is_repeated(expr) || group.iter().filter(|it| *it == expr).count() > 1
    };
    let starts_with_subject =
        chain.groups.len() == 1 && has_subject && !group.contains(&Expr::Dots);
    (group.len() > 1
        && (turns
            || starts_with_subject && chain.groups[0].len() > 1
            || has_subject && group.iter().any(is_last)))
    .then_some(1)
}

fn number(digits: &str) -> Expr {
    let (mantissa, exponent) = digits.split_once(['e', 'E']).unwrap_or((digits, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let exact = || {
        let zeros = exponent.parse::<u32>().ok()?.checked_sub(fraction.len() as u32)?;
        format!("{whole}{fraction}").parse::<i128>().ok()?.checked_mul(10i128.checked_pow(zeros)?)
    };
    exact().map_or(Expr::Written(digits.into()), Expr::Number)
}
