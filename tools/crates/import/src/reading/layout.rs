//! What has been read of an input so far: its values, and how they stand in lines.

use super::expr::Expr;
use super::lex::Name;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum ValueKind {
    /// A format block does not say.
    #[default]
    Unstated,
    Integer,
    Real,
    Text,
    Char,
    /// A number that is bounded by its length.
    Digits,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Trait {
    Distinct,
    Increasing,
    Sorted,
    Decreasing,
    NonIncreasing,
    Rising,
    Permutation,
    Prime,
    Even,
    Odd,
    Balanced,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Graph {
    Tree,
    Connected,
    NoLoops,
    NoMulti,
    Directed,
    Acyclic,
    /// The statement says that something is not promised.
    Free,
}

impl ValueKind {
    pub(super) const ALL: [Self; 5] =
        [Self::Digits, Self::Integer, Self::Real, Self::Text, Self::Char];
}

impl Trait {
    pub(super) const ALL: [Self; 11] = {
        use Trait::*;
        [
            Distinct,
            Increasing,
            Sorted,
            Decreasing,
            NonIncreasing,
            Rising,
            Permutation,
            Prime,
            Even,
            Odd,
            Balanced,
        ]
    };

    pub(super) fn is_of_one_number(self) -> bool {
        matches!(self, Self::Prime | Self::Even | Self::Odd)
    }
}

impl Graph {
    pub(super) const ALL: [Self; 7] = {
        use Graph::*;
        [Tree, Connected, NoLoops, NoMulti, Directed, Acyclic, Free]
    };
}

/// The rows that a value is in, and which of their forms.
pub(super) type Scope = Option<(usize, usize)>;

#[derive(Clone, Debug, Default)]
pub(super) struct Value {
    /// Without its subscript. It is empty until the statement names the value.
    pub base: String,
    /// The `1` of `x_1`, if that is a value of its own.
    pub suffix: String,
    /// It was named with a subscript.
    pub is_item: bool,
    /// The name that the description must use for it.
    pub written: Option<String>,
    pub kind: ValueKind,
    /// For a list, its length.
    pub count: Option<Expr>,
    /// The subscript of its first item, where the statement shows it.
    pub first: Option<i128>,
    pub scope: Scope,
    /// Bounds of a number, or of a string's length.
    pub lows: Vec<Expr>,
    pub highs: Vec<Expr>,
    /// What `positive` or `non-negative` implies.
    pub least: Option<i128>,
    pub length: Option<Expr>,
    pub alphabet: String,
    /// Characters that a gloss explains, which are the alphabet if none is stated.
    pub explained: String,
    pub once: String,
    /// A character or a number that is there at least once.
    pub some: Option<String>,
    pub options: Vec<String>,
    /// Numbers that a gloss explains, which are the options if there are no bounds.
    pub explained_numbers: Vec<i128>,
    /// What it can be outside its bounds.
    pub exceptions: Vec<i128>,
    pub decimals: Option<i128>,
    pub is_symmetric: bool,
    pub diagonal: Option<i128>,
    pub traits: Vec<Trait>,
    pub conditions: Vec<(Expr, char, Expr)>,
    pub is_parent: bool,
    pub is_binary_tree: bool,
}

/// One of the forms that a row can take.
#[derive(Clone, Debug, Default)]
pub(super) struct Form {
    pub tag: Option<String>,
    pub values: Vec<usize>,
    /// Its gloss says that it asks something.
    pub asks: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Rows {
    pub count: Expr,
    pub forms: Vec<Form>,
    pub distinct: bool,
    pub are_edges: bool,
    pub graph: Vec<Graph>,
    /// A tag that at least one row has.
    pub needed: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Part {
    Line(Vec<usize>),
    Rows(Rows),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    pub values: Vec<Value>,
    pub parts: Vec<Part>,
    /// The value that counts the cases, which are the parts after its own.
    pub cases: Option<usize>,
    /// The statement speaks of several cases.
    pub many_cases: bool,
    /// It says how they end: with a line of zeros, or with the file.
    pub has_ending: bool,
    pub most_cases: Option<i128>,
    /// The value that a gloss calls the number of queries.
    pub queries: Option<usize>,
    pub test_number: Option<usize>,
    /// A value, and the first of the parts that come as many times.
    pub group: Option<(usize, usize)>,
    /// Names that stand for something else, such as the `n` of `a string of length n`.
    pub aliases: Vec<(String, Expr)>,
}

pub(super) fn is_index(subscript: &str) -> bool {
    matches!(subscript, "i" | "j" | "k" | "ij" | "t")
}

impl Name {
    /// Whether it is a bare `i`, or another letter that counts items.
    pub(super) fn is_index(&self) -> bool {
        self.subscripts.is_empty() && is_index(&self.base)
    }
}

impl Value {
    pub(super) fn is_text(&self) -> bool {
        matches!(self.kind, ValueKind::Text | ValueKind::Char | ValueKind::Digits)
    }

    pub(super) fn is_repeated(&self) -> bool {
        self.count.is_some() || self.scope.is_some()
    }

    pub(super) fn take_name(&mut self, name: &Name) {
        self.is_item = !name.subscripts.is_empty() || self.count.is_some();
        let is_item = self.count.is_some() || name.subscripts.iter().all(|it| is_index(it));
        let own = name.subscripts.iter().filter(|it| !is_item && !is_index(it));
        self.suffix = own.flat_map(|it| it.chars()).filter(char::is_ascii_alphanumeric).collect();
        // A copy writes `l_i` as `li`.
        let flat =
            name.base.strip_suffix('i').filter(|it| !it.is_empty() && name.subscripts.is_empty());
        self.base = flat.filter(|_| self.is_repeated()).unwrap_or(&name.base).into();
    }

    /// Whether the name is this value, or any one of its items.
    pub(super) fn is_called(&self, name: &Name, ignore_case: bool) -> bool {
        let same = |a: &str, b: &str| if ignore_case { a.eq_ignore_ascii_case(b) } else { a == b };
        let own: String =
            name.subscripts.iter().filter(|it| !is_index(it)).map(String::as_str).collect();
        let flat = ["i", "j", "ij"].iter().filter_map(|index| name.base.strip_suffix(index));
        let whole = format!("{}{}", self.base, self.suffix);
        let is_family = own.is_empty() && !name.subscripts.is_empty();
        !self.base.is_empty()
            && (same(&format!("{}{own}", name.base), &whole)
                || same(&format!("{}{}", name.base, name.subscripts.concat()), &whole)
                || (is_family && same(&name.base, self.base.trim_end_matches(char::is_numeric)))
                || (name.subscripts.is_empty()
                    && flat.into_iter().any(|base| same(base, &self.base))))
    }
}

impl Rows {
    pub(super) fn new(count: Expr) -> Self {
        let forms = vec![Form::default()];
        Self { count, forms, distinct: false, are_edges: false, graph: Vec::new(), needed: None }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.forms.iter().all(|form| form.tag.is_none() && form.values.is_empty())
    }

    /// Its values, if all rows have one form.
    pub(super) fn fields(&self) -> &[usize] {
        match &self.forms[..] {
            [Form { tag: None, values, .. }] => values,
            _ => &[],
        }
    }
}

impl Layout {
    /// The values of that name. Case counts unless none has it exactly.
    pub(super) fn called(&self, name: &Name) -> Vec<usize> {
        let find = |ignore_case| -> Vec<_> {
            (0..self.values.len())
                .filter(|&id| self.values[id].is_called(name, ignore_case))
                .collect()
        };
        Some(find(false)).filter(|found| !found.is_empty()).unwrap_or_else(|| find(true))
    }

    pub(super) fn has_exactly(&self, name: &Name) -> bool {
        self.values.iter().any(|value| value.is_called(name, false))
    }

    /// The expression with aliases replaced, and `nm` as a product and `n2` as a square.
    pub(super) fn spelled_out(&self, expr: &Expr) -> Expr {
        let spelled = expr.map(&mut |leaf| {
            let unknown = leaf.name().filter(|name| self.called(name).is_empty());
            let Some(name) = unknown else { return Some(leaf.clone()) };
            if let Some((_, meant)) = self.aliases.iter().rfind(|(alias, _)| *alias == name.base) {
                return Some(meant.clone());
            }
            let letters = name.base.strip_suffix('2').map_or(name.base.clone(), |it| it.repeat(2));
            let factors = letters.chars().map(|letter| Expr::named(&letter.to_string()));
            let is_known = |factor: Expr| factor.name().is_some_and(|it| self.has_exactly(it));
            let is_product =
                name.subscripts.is_empty() && letters.len() < 4 && factors.clone().all(is_known);
            factors.reduce(|a, b| a.with('*', b)).filter(|_| is_product).or(Some(leaf.clone()))
        });
        spelled.unwrap_or(expr.clone())
    }

    /// A count, with its names looked up among the values so far.
    pub(super) fn resolved(&self, expr: &Expr) -> Option<Expr> {
        self.spelled_out(expr).map(&mut |leaf| match leaf {
            Expr::Name(name) if name.base == "i" && self.called(name).is_empty() => {
                matches!(self.parts.last(), Some(Part::Rows(rows)) if rows.is_empty())
                    .then(|| Expr::Position.plus(1))
            }
            Expr::Name(name) => self
                .called(name)
                .into_iter()
                .rfind(|&id| self.values[id].count.is_none())
                .map(Expr::Value),
            Expr::Dots | Expr::Written(_) => None,
            _ => Some(leaf.clone()),
        })
    }

    /// Whether the last line or rows have been announced, but not what they hold.
    pub(super) fn awaits_values(&self) -> bool {
        self.parts.last().is_none_or(|part| match part {
            Part::Line(values) => values.is_empty(),
            Part::Rows(rows) => rows.is_empty(),
        })
    }

    pub(super) fn open_rows(&mut self) -> Option<&mut Rows> {
        if let Part::Rows(rows) = self.parts.last_mut()? { Some(rows) } else { None }
    }

    pub(super) fn rows(&self) -> impl DoubleEndedIterator<Item = (usize, &Rows)> {
        self.parts.iter().enumerate().filter_map(|(at, part)| match part {
            Part::Rows(rows) => Some((at, rows)),
            Part::Line(_) => None,
        })
    }

    pub(super) fn rows_at(&mut self, at: usize) -> Option<&mut Rows> {
        if let Part::Rows(rows) = self.parts.get_mut(at)? { Some(rows) } else { None }
    }

    /// Starts a line, in place of a line or of rows that got no value.
    pub(super) fn start(&mut self, part: Part) {
        if self.awaits_values() {
            self.parts.pop();
        }
        self.parts.push(part);
    }

    /// Lets the lines from here on come once for each of `count`.
    pub(super) fn start_group(&mut self, count: usize) {
        self.start(Part::Line(Vec::new()));
        if self.values.len() == 1 {
            self.cases = Some(count);
        } else {
            self.group.get_or_insert((count, self.parts.len() - 1));
        }
    }

    /// The length of the list that the value is, or of the rows that it is in.
    pub(super) fn count_of(&self, id: usize) -> Option<&Expr> {
        let value = &self.values[id];
        let rows = self.rows().find(|(at, _)| value.scope.is_some_and(|it| it.0 == *at));
        value.count.as_ref().or(rows.map(|(_, rows)| &rows.count))
    }

    /// Adds a value to the last part.
    pub(super) fn add(&mut self, mut value: Value, name: Option<&Name>) -> usize {
        let (id, at) = (self.values.len(), self.parts.len().saturating_sub(1));
        match self.parts.last_mut() {
            Some(Part::Line(values)) => values.push(id),
            Some(Part::Rows(rows)) => {
                let form = rows.forms.len() - 1;
                value.scope = Some((at, form));
                rows.forms[form].values.push(id);
            }
            None => self.parts.push(Part::Line(vec![id])),
        }
        name.into_iter().for_each(|name| value.take_name(name));
        self.values.push(value);
        id
    }

    /// Starts a form of the last rows. What was read of them before was the tag.
    pub(super) fn add_form(&mut self, tag: String) {
        let Some(rows) = self.open_rows() else { return };
        rows.forms.retain(|form| form.tag.is_some());
        rows.forms.push(Form { tag: Some(tag), ..Form::default() });
    }

    /// The values that are written, in order.
    pub(super) fn in_use(&self) -> Vec<usize> {
        let each = |part: &Part| match part {
            Part::Line(values) => values.clone(),
            Part::Rows(rows) => rows.forms.iter().flat_map(|form| form.values.clone()).collect(),
        };
        self.parts.iter().flat_map(each).collect()
    }

    /// Whether a count or a length depends on the value.
    pub(super) fn is_size(&self, id: usize) -> bool {
        let of_values =
            self.values.iter().flat_map(|value| value.count.iter().chain(&value.length));
        let mut counts = of_values.chain(self.rows().map(|(_, rows)| &rows.count));
        self.cases == Some(id)
            || self.group.is_some_and(|it| it.0 == id)
            || counts.any(|count| count.leaves().contains(&&Expr::Value(id)))
    }
}
