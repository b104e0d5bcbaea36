//! Writes a settled layout in the language of descriptions.

mod names;
mod rows;

pub(crate) use self::names::names;
use super::layout::{Cases, Layout, Part, Value};
use crate::reading::expr::Expr;
use crate::reading::phrases::{Trait, ValueKind};

struct Writer<'a> {
    layout: &'a Layout,
    names: Vec<String>,
    /// Whether all that is known of the values could be written.
    is_whole: bool,
    /// The value whose bounds are being written.
    owner: usize,
}

/// The description, and whether it says all that the layout does.
pub(crate) fn description(layout: &Layout) -> (String, bool) {
    let mut writer = Writer { layout, names: names(layout), is_whole: true, owner: 0 };
    let mut lines = Vec::new();
    if let Cases::Until(last) = &layout.cases {
        let end = last.as_deref().map_or("eof".into(), quoted);
        lines.push(format!("until {end} (1..={})", number(layout.max_cases.unwrap_or(20))));
    }
    let mut indent = "";
    for (at, part) in layout.parts.iter().enumerate() {
        let is_closed = layout.parts[at..].iter().any(|it| matches!(it, Part::End));
        let own = match part {
            Part::Line(ids) => writer.line(ids),
            Part::Rows(rows) if rows.is_empty() => Vec::new(),
            Part::Rows(rows) => vec![writer.rows(rows)],
            Part::Group(count) => {
                vec![format!("repeat {}{}", writer.expr(count), if is_closed { " {" } else { "" })]
            }
            Part::End => vec!["}".into()],
        };
        indent = if matches!(part, Part::End) { "" } else { indent };
        lines.extend(own.iter().map(|line| format!("{indent}{line}")));
        indent = if matches!(part, Part::Group(_)) && is_closed { "    " } else { indent };
    }
    (lines.join("\n"), writer.is_whole)
}

fn relation(sign: char) -> Option<&'static str> {
    let at = "≤<≥>≠=∨".chars().position(|it| it == sign)?;
    Some(["<=", "<", ">=", ">", "!=", "==", "||"][at])
}

fn number(number: i128) -> String {
    let digits = number.unsigned_abs().to_string();
    let (head, sign) = (digits.trim_end_matches('0'), if number < 0 { "-" } else { "" });
    match digits.len() - head.len() {
        zeros @ 4.. if head.len() == 1 || zeros > 5 => format!("{sign}{head}e{zeros}"),
        _ => number.to_string(),
    }
}

/// In quotes, with each character once and a plain `-` last.
fn alphabet(said: &str) -> String {
    let (chars, mut parts, mut at): (Vec<_>, Vec<String>, _) =
        (said.chars().collect(), Vec::new(), 0);
    while at < chars.len() {
        let length = if chars.get(at + 1) == Some(&'-') && at + 2 < chars.len() { 3 } else { 1 };
        let part: String = chars[at..at + length].iter().collect();
        let covers = |span: &String| matches!(span.as_bytes(), &[from, b'-', to] if length == 1 && (from as char..=to as char).contains(&chars[at]));
        if !parts.contains(&part) && !parts.iter().any(covers) {
            parts.push(part);
        }
        at += length;
    }
    parts.sort_by_key(|part| part == "\0");
    quoted(&parts.concat().replace('\0', "-"))
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

impl Writer<'_> {
    fn expr(&self, expr: &Expr) -> String {
        let rank = |operator| "+-*/^".find(operator).unwrap_or(2) / 2;
        let operand = |expr: &Expr, least: usize| match expr {
            Expr::Binary(operator, ..) if rank(*operator) < least => {
                format!("({})", self.expr(expr))
            }
            _ => self.expr(expr),
        };
        match expr {
            Expr::Number(value) => number(*value),
            Expr::Written(digits) => digits.clone(),
            Expr::Value(id) if self.layout.values[*id].count.is_some() && *id != self.owner => {
                format!("{}[i]", self.names[*id])
            }
            Expr::Value(id) => self.names[*id].clone(),
            Expr::Binary(sign, left, right) if relation(*sign).is_some() => {
                format!(
                    "{} {} {}",
                    self.expr(left),
                    relation(*sign).unwrap_or_default(),
                    self.expr(right)
                )
            }
            Expr::Call("item", two) => format!("{}[{}]", self.whole(&two[0]), self.expr(&two[1])),
            Expr::Call(name @ ("min" | "max" | "sum"), one) if one.len() == 1 => {
                format!("{name}({})", self.whole(&one[0]))
            }
            Expr::Binary('+', left, right) if right.constant().is_some_and(|it| it < 0) => {
                format!("{}{}", self.expr(left), self.expr(right))
            }
            Expr::Binary('-', left, right) if **left == Expr::Number(0) => {
                format!("-{}", operand(right, 3))
            }
            Expr::Binary(operator, left, right) => {
                let own = rank(*operator);
                format!("{}{operator}{}", operand(left, own + own / 2), operand(right, own + 1))
            }
            Expr::Call(name, arguments) => {
                format!(
                    "{name}({})",
                    arguments.iter().map(|it| self.expr(it)).collect::<Vec<_>>().join(", ")
                )
            }
            Expr::Position | Expr::Name(_) | Expr::Dots => "i".into(),
        }
    }

    /// A list by its name, where `expr` would give one of its items.
    fn whole(&self, expr: &Expr) -> String {
        if let Expr::Value(id) = expr { self.names[*id].clone() } else { self.expr(expr) }
    }

    fn range(&self, value: &Value) -> String {
        format!("{}..={}", self.expr(&value.lows[0]), self.expr(&value.highs[0]))
    }

    fn letters(&self, value: &Value) -> String {
        let singles = value
            .options
            .iter()
            .filter(|it| it.chars().count() == 1)
            .map(|it| it.replace('-', "\0"));
        alphabet(&(value.alphabet.clone() + &singles.collect::<String>() + &value.once))
    }

    /// The length of the value as one word, if it is one.
    fn length(&self, value: &Value) -> Option<String> {
        match (value.kind, &value.length) {
            (ValueKind::Text | ValueKind::Digits | ValueKind::Char, Some(length)) => {
                Some(self.expr(length))
            }
            (ValueKind::Text | ValueKind::Digits, ..) => Some(self.range(value)),
            _ => None,
        }
    }

    /// The value, or one item of it.
    fn item(&mut self, id: usize) -> String {
        let value = &self.layout.values[id];
        self.owner = id;
        let are_numbers = value.options.iter().all(|it| it.parse::<i64>().is_ok());
        let are_words = value.options.iter().any(|it| it.chars().count() > 1) && !are_numbers;
        let is_fixed = value.highs[0].leaves().iter().all(|it| !matches!(it, Expr::Value(_)));
        let high = if is_fixed { value.highs[0].hull(&[]).0 } else { 0.0 };
        match (self.length(value), value.kind) {
            _ if are_words => {
                value.options.iter().map(|it| quoted(it)).collect::<Vec<_>>().join(" | ")
            }
            (Some(length), _) if value.traits.contains(&Trait::Balanced) => {
                format!("brackets({length})")
            }
            (Some(length), ValueKind::Digits) => {
                format!("{}digits({length})", if value.least == Some(1) { "positive " } else { "" })
            }
            (Some(length), _) => {
                let letters = self.letters(value);
                let once = Some(&value.once).filter(|it| !it.is_empty() && value.scope.is_none());
                let once = once.map(|it| format!(" once {}", quoted(it))).unwrap_or_default();
                match letters.contains(' ') {
                    true => format!("trimmed line({letters}, {length})"),
                    false => format!("string({letters}, {length}){once}"),
                }
            }
            _ if value.kind == ValueKind::Char || !are_numbers => {
                format!("char({})", self.letters(value))
            }
            _ if !value.options.is_empty() => {
                let mut numbers: Vec<i64> =
                    value.options.iter().filter_map(|it| it.parse().ok()).collect();
                numbers.sort_unstable();
                numbers.dedup();
                match numbers.windows(2).all(|two| two[1] == two[0] + 1) {
                    true => format!("{}..={}", numbers[0], numbers[numbers.len() - 1]),
                    false => value.options.join(" | "),
                }
            }
            (_, ValueKind::Real) => {
                let places = value.decimals.unwrap_or(1);
                format!("{} decimals {places}", self.range(value))
            }
            _ if high > 1e37 => {
                let digits = match value.highs[0].split_offset().0 {
                    Expr::Binary('^', base, power) if **base == Expr::Number(10) => {
                        self.expr(power)
                    }
                    _ => {
                        self.is_whole = false;
                        number(high.log10().min(1e5) as i128)
                    }
                };
                format!(
                    "{}digits(1..={digits})",
                    if value.lows[0].hull(&[]).0 > 0.0 { "positive " } else { "" }
                )
            }
            _ => {
                self.is_whole &= value.exceptions.is_empty() || value.traits.is_empty();
                let exceptions = value.exceptions.iter().map(|it| format!("{it} | "));
                exceptions.collect::<String>() + &self.range(value)
            }
        }
    }

    fn order(&self, value: &Value) -> &'static str {
        let has = |wanted| value.traits.contains(&wanted);
        let is_distinct = has(Trait::Distinct) || has(Trait::Permutation);
        let rises = has(Trait::Sorted) || has(Trait::Rising);
        match () {
            _ if has(Trait::Increasing) || (rises && is_distinct) => "increasing ",
            _ if has(Trait::Decreasing) || (has(Trait::NonIncreasing) && is_distinct) => {
                "decreasing "
            }
            _ if rises => "sorted ",
            _ if has(Trait::NonIncreasing) => "nonincreasing ",
            _ if is_distinct => "distinct ",
            _ => "",
        }
    }

    /// `count` items of the value, as a list of the fitting kind.
    fn list(&mut self, id: usize, count: &Expr, layout_word: &str) -> String {
        let value = &self.layout.values[id];
        let (item, order, length) = (self.item(id), self.order(value), self.expr(count));
        // A sorted string is more likely meant than a sorted list of them.
        self.is_whole &= !value.is_text() || matches!(order, "" | "distinct ");
        let (from_one, high) =
            (value.lows[0] == Expr::Number(1) && value.exceptions.is_empty(), &value.highs[0]);
        let vertices = self.expr(&count.plus(1));
        // A condition on each item stands inside the list, where the item needs a name.
        let mut tests = self.tests(id, false);
        if value.is_text() && value.count.is_some() {
            tests.extend(self.tests(id, true));
        }
        let root = value.lows[0].constant().filter(|&it| it <= 0 && high == count);
        self.is_whole &= !value.is_parent || root.is_some() || (from_one && *high == count.plus(1));
        match order {
            _ if value.is_binary_tree => format!("{order}bintree({length}, {item})"),
            _ if !tests.is_empty() => format!(
                "{layout_word}{order}[({}: {item} where {}); {length}]",
                self.names[id],
                tests.join(" && ")
            ),
            "distinct " if from_one && high == count => format!("{layout_word}perm({length})"),
            "distinct " if value.lows[0] == Expr::Number(0) && *high == count.plus(-1) => {
                format!("{layout_word}perm(0..{length})")
            }
            "" if from_one && *high == Expr::Position.plus(1) && count.split_offset().1 == -1 => {
                format!("{layout_word}parents({vertices})")
            }
            "" if value.is_parent && root.is_some() => {
                format!("{layout_word}parents({length}) root {}", root.unwrap_or(0))
            }
            "" if value.is_parent && from_one && *high == count.plus(1) => {
                format!("{layout_word}parents({vertices}) unordered")
            }
            _ => format!("{layout_word}{order}[{item}; {length}]"),
        }
    }

    fn value(&mut self, id: usize) -> String {
        let value = &self.layout.values[id];
        match &value.count {
            // Words and items with a condition would otherwise get a line each.
            Some(count) => {
                let is_wide = value.length.is_some()
                    || matches!(value.kind, ValueKind::Text | ValueKind::Digits)
                    || !self.tests(id, false).is_empty();
                let is_alone = self
                    .layout
                    .parts
                    .iter()
                    .any(|it| matches!(it, Part::Line(ids) if *ids == [id]));
                self.list(
                    id,
                    count,
                    if is_wide && is_alone && value.written.is_none() { "inline " } else { "" },
                )
            }
            None => {
                self.is_whole &= value.scope.is_some() || self.order(value).is_empty();
                self.is_whole &= value.once.is_empty() || value.scope.is_none();
                self.item(id)
            }
        }
    }

    /// The value's conditions on sums and counts, or all its others.
    fn tests(&mut self, id: usize, of_sums: bool) -> Vec<String> {
        let value = &self.layout.values[id];
        self.owner = id;
        let name = if value.is_text() {
            format!("len({})", self.names[id])
        } else {
            self.names[id].clone()
        };
        let of_traits = value.traits.iter().filter(|_| !of_sums).filter_map(|said| match said {
            Trait::Prime => Some(format!("prime({name})")),
            Trait::Even => Some(format!("{name} % 2 == 0")),
            Trait::Odd => Some(format!("{name} % 2 != 0")),
            _ => None,
        });
        let conditions = value
            .conditions
            .iter()
            .filter(|(left, _, right)| (left.has_sum() || right.has_sum()) == of_sums);
        let written = conditions.map(|(left, relation, right)| match (left, relation, right) {
            (Expr::Call("", left), '≠', Expr::Call("", right)) => {
                let each = left
                    .iter()
                    .zip(right)
                    .map(|(a, b)| format!("{} != {}", self.expr(a), self.expr(b)));
                format!("({})", each.collect::<Vec<_>>().join(" || "))
            }
            (Expr::Number(_), '≤', Expr::Call(..)) => {
                format!("{} >= {}", self.expr(right), self.expr(left))
            }
            // The bound on a list's sum may be meant of all cases together.
            (Expr::Call("sum", one), '≤', Expr::Number(1000..))
                if self.layout.cases != Cases::One
                    && value.count.is_some()
                    && value.scope.is_none()
                    && one[0] == Expr::Value(id) =>
            {
                format!("sum({}) <= {}", self.expr(left), self.expr(right))
            }
            (_, sign, _) => {
                let test =
                    self.expr(&Expr::Binary(*sign, left.clone().into(), right.clone().into()));
                if *sign == '∨' { format!("({test})") } else { test }
            }
        });
        let varies = of_sums && value.traits.contains(&Trait::Varied);
        let varied = varies.then(|| format!("min({name}) != max({name})"));
        let mut tests: Vec<_> = of_traits.chain(written).chain(varied).collect();
        tests.dedup();
        tests
    }

    /// `n, m: 1..=9, k: 0..=n where …`
    fn fields(&mut self, ids: &[usize]) -> String {
        let values: Vec<_> = ids.iter().map(|&id| self.value(id)).collect();
        let mut fields = Vec::new();
        let mut tests = Vec::new();
        for (at, &id) in ids.iter().enumerate() {
            let value = &self.layout.values[id];
            let shares = value.scope.is_none() && values.get(at + 1) == Some(&values[at]);
            let order =
                if value.count.is_none() && value.scope.is_some() { self.order(value) } else { "" };
            fields.push(if shares {
                self.names[id].clone()
            } else {
                format!("{}: {order}{}", self.names[id], values[at])
            });
            if value.count.is_none() {
                tests.extend(self.tests(id, false));
            }
            if value.count.is_none() || !value.is_text() {
                tests.extend(self.tests(id, true));
            }
        }
        let tests =
            if tests.is_empty() { String::new() } else { format!(" where {}", tests.join(" && ")) };
        fields.join(", ") + &tests
    }

    fn line(&mut self, ids: &[usize]) -> Vec<String> {
        let Some(&cases) = ids.iter().find(|&&id| self.layout.cases == Cases::Counted(id)) else {
            return vec![self.fields(ids)];
        };
        let is_named = self.layout.values.iter().any(|value| {
            let sides = value.conditions.iter().flat_map(|(left, _, right)| [left, right]);
            value.lows.iter().chain(&value.highs).chain(sides).any(|it| it.mentions(cases))
        });
        match ids {
            [_] if !is_named => vec![format!("cases {}", self.item(cases))],
            _ => vec![self.fields(ids), format!("repeat {}", self.names[cases])],
        }
    }
}
