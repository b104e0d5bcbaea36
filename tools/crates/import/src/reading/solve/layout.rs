//! What is known of an input so far: its values, and how they stand in lines.

use crate::reading::expr::Expr;
use crate::reading::lex::{Name, is_index};
use crate::reading::phrases::{Graph, Trait, ValueKind};

/// The rows that a value is in, and which of their forms.
pub(crate) type Scope = Option<(usize, usize)>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Value {
    /// Without its subscript. It is empty until the statement names the value.
    pub base: String,
    /// The `1` of `x_1`, if that is a value of its own.
    pub suffix: String,
    /// It was named with a subscript.
    pub is_item: bool,
    /// The name that the description must use for it.
    pub written: Option<String>,
    /// The sentence that introduced it.
    pub sentence: Option<usize>,
    /// The words of its gloss that are not known.
    pub gloss: String,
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
    /// The string runs to the end of its line.
    pub has_blanks: bool,
    pub once: String,
    pub options: Vec<String>,
    /// The characters or numbers that a gloss explains.
    pub legend: Vec<String>,
    /// The characters that the story explains.
    pub told: String,
    /// What it can be outside its bounds.
    pub exceptions: Vec<i128>,
    pub decimals: Option<i128>,
    pub is_symmetric: bool,
    pub diagonal: Option<String>,
    pub traits: Vec<Trait>,
    pub conditions: Vec<(Expr, char, Expr)>,
    pub is_parent: bool,
    pub is_binary_tree: bool,
}

/// One of the forms that a row can take.
#[derive(Clone, Debug, Default)]
pub(crate) struct Form {
    pub tag: Option<String>,
    pub values: Vec<usize>,
    /// Its gloss says that it asks something.
    pub asks: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Rows {
    pub count: Expr,
    pub forms: Vec<Form>,
    /// What all rows were said to hold before they came apart into forms. The first is the tag.
    pub common: Vec<usize>,
    pub distinct: bool,
    pub are_edges: bool,
    pub graph: Vec<Graph>,
    /// Tags that at least one row has.
    pub needed: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Part {
    Line(Vec<usize>),
    Rows(Rows),
    /// The parts up to `End`, or else all that follow, come so many times.
    Group(Expr),
    End,
}

/// How independent cases follow each other.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Cases {
    #[default]
    One,
    /// By this value. A case is the parts after its own.
    Counted(usize),
    /// Up to this line, or else to the end of the file.
    Until(Option<String>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub values: Vec<Value>,
    pub parts: Vec<Part>,
    pub cases: Cases,
    pub max_cases: Option<i128>,
    pub test_number: Option<usize>,
    /// Names that stand for something else, such as the `n` of `a string of length n`.
    pub aliases: Vec<(String, Expr)>,
}

impl Value {
    pub(crate) fn is_text(&self) -> bool {
        matches!(self.kind, ValueKind::Text | ValueKind::Char | ValueKind::Digits)
    }

    pub(crate) fn is_repeated(&self) -> bool {
        self.count.is_some() || self.scope.is_some()
    }

    pub(crate) fn take_name(&mut self, name: &Name) {
        self.is_item = !name.subscripts.is_empty() || self.count.is_some();
        let is_place = |it: &&String| is_index(it) || self.count.is_some();
        let own = name.subscripts.iter().filter(|it| !is_place(it));
        self.suffix = own.flat_map(|it| it.chars()).filter(char::is_ascii_alphanumeric).collect();
        // A copy writes `l_i` as `li`.
        let flat = name
            .base
            .strip_suffix(['i', 'j'])
            .filter(|it| !it.is_empty() && name.subscripts.is_empty());
        self.base = flat.filter(|_| self.is_repeated()).unwrap_or(&name.base).into();
    }

    /// Whether the name is this value, or any one of its items.
    pub(crate) fn is_called(&self, name: &Name, ignore_case: bool) -> bool {
        let same = |a: &str, b: &str| if ignore_case { a.eq_ignore_ascii_case(b) } else { a == b };
        if self.base.is_empty() || !same(name.base.get(..1).unwrap_or_default(), &self.base[..1]) {
            return false;
        }
        let own: String =
            name.subscripts.iter().filter(|it| !is_index(it)).map(String::as_str).collect();
        let mut flat = ["i", "j", "ij"].iter().filter_map(|index| name.base.strip_suffix(index));
        let whole = format!("{}{}", self.base, self.suffix);
        let is_family = own.is_empty() && !name.subscripts.is_empty();
        same(&format!("{}{own}", name.base), &whole)
            || same(&format!("{}{}", name.base, name.subscripts.concat()), &whole)
            || is_family && same(&name.base, self.base.trim_end_matches(char::is_numeric))
            || name.subscripts.is_empty() && flat.any(|base| same(base, &self.base))
    }
}

impl Rows {
    pub(crate) fn new(count: Expr, values: Vec<usize>) -> Self {
        let (forms, common) = (vec![Form { values, ..Form::default() }], Vec::new());
        let (graph, needed) = Default::default();
        Self { count, forms, common, distinct: false, are_edges: false, graph, needed }
    }

    pub(crate) fn has_forms(&self) -> bool {
        self.forms[0].tag.is_some()
    }

    pub(crate) fn is_empty(&self) -> bool {
        !self.has_forms() && self.fields().is_empty()
    }

    /// Its values, if all rows have one form.
    pub(crate) fn fields(&self) -> &[usize] {
        if self.has_forms() { &[] } else { &self.forms[0].values }
    }
}

impl Part {
    pub(crate) fn values(&self) -> Vec<usize> {
        match self {
            Self::Line(values) => values.clone(),
            Self::Rows(rows) => rows.forms.iter().flat_map(|form| form.values.clone()).collect(),
            Self::Group(_) | Self::End => Vec::new(),
        }
    }

    /// Whether it was announced, but not what it holds.
    pub(crate) fn is_empty(&self) -> bool {
        match self {
            Self::Line(values) => values.is_empty(),
            Self::Rows(rows) => rows.is_empty(),
            Self::Group(_) | Self::End => false,
        }
    }
}

impl Layout {
    /// The values of that name. Case counts unless none has it exactly.
    pub(crate) fn called(&self, name: &Name) -> Vec<usize> {
        let find = |name: &Name, ignore_case| {
            let is_it = |id: &usize| self.values[*id].is_called(name, ignore_case);
            Some((0..self.values.len()).filter(is_it).collect::<Vec<_>>())
                .filter(|it| !it.is_empty())
        };
        // In `l_q` any letter that is no value counts the items.
        let general = || {
            let is_free = |it: &str| {
                it.len() == 1 && it >= "a" && self.values.iter().all(|value| value.base != it)
            };
            let each = |it: &String| {
                if is_free(it.trim_end_matches('\'')) { "i".into() } else { it.clone() }
            };
            Name { base: name.base.clone(), subscripts: name.subscripts.iter().map(each).collect() }
        };
        // `b_{i,n}` is an item of the only list `b`.
        let in_row = || {
            let mut found = find(Expr::named(&name.base).name()?, false)?;
            found.retain(|&id| self.values[id].count.is_some() && self.values[id].scope.is_none());
            Some(found).filter(|_| {
                name.subscripts.len() > 1 && name.subscripts.iter().any(|it| is_index(it))
            })
        };
        find(name, false)
            .or_else(|| find(name, true))
            .or_else(|| find(&general(), false))
            .or_else(in_row)
            .unwrap_or_default()
    }

    pub(crate) fn has_exactly(&self, name: &Name) -> bool {
        self.values.iter().any(|value| value.is_called(name, false))
    }

    /// The expression with aliases replaced, and `nm` as a product and `n2` as a square.
    pub(crate) fn spelled_out(&self, expr: &Expr) -> Expr {
        let spelled = expr.map(&mut |leaf| {
            let Some(name) = leaf.name().filter(|name| !self.has_exactly(name)) else {
                return Some(leaf.clone());
            };
            if let Some((_, meant)) = self.aliases.iter().rfind(|(alias, _)| *alias == name.base) {
                return Some(meant.clone());
            }
            let letters = name.base.strip_suffix('2').map_or(name.base.clone(), |it| it.repeat(2));
            let factors = letters.chars().map(|letter| Expr::named(&letter.to_string()));
            // Of a list `a`, `an` and `a2` are items.
            let is_known = |factor: Expr| {
                factor.name().is_some_and(|it| {
                    self.has_exactly(it)
                        && self.called(it).iter().all(|&id| self.values[id].count.is_none())
                })
            };
            let is_product = name.subscripts.is_empty()
                && letters.len() < 4
                && self.called(name).is_empty()
                && factors.clone().all(is_known);
            factors.reduce(|a, b| a.with('*', b)).filter(|_| is_product).or(Some(leaf.clone()))
        });
        spelled.unwrap_or(expr.clone())
    }

    /// A count, with its names looked up among the values so far.
    pub(crate) fn resolved(&self, expr: &Expr) -> Option<Expr> {
        let single = |name: &Name| {
            self.called(name).into_iter().rfind(|&id| self.values[id].count.is_none())
        };
        self.spelled_out(expr).map(&mut |leaf| match leaf {
            Expr::Name(name) if name.base == "i" && self.called(name).is_empty() => {
                matches!(self.parts.last(), Some(Part::Rows(_))).then(|| Expr::Position.plus(1))
            }
            // `K_N` in the last row is that row's `K`.
            Expr::Name(name) => {
                let of_row = || {
                    single(Expr::named(&name.base).name()?).filter(|&id| self.values[id].is_item)
                };
                single(name).or_else(of_row).map(Expr::Value)
            }
            Expr::Dots | Expr::Written(_) => None,
            _ => Some(leaf.clone()),
        })
    }

    pub(crate) fn awaits_values(&self) -> bool {
        self.parts.last().is_none_or(Part::is_empty)
    }

    pub(crate) fn open_rows(&mut self) -> Option<&mut Rows> {
        self.rows_at(self.parts.len().checked_sub(1)?)
    }

    pub(crate) fn rows(&self) -> impl DoubleEndedIterator<Item = (usize, &Rows)> {
        self.parts.iter().enumerate().filter_map(|(at, part)| match part {
            Part::Rows(rows) => Some((at, rows)),
            _ => None,
        })
    }

    pub(crate) fn rows_at(&mut self, at: usize) -> Option<&mut Rows> {
        if let Part::Rows(rows) = self.parts.get_mut(at)? { Some(rows) } else { None }
    }

    /// The length of the list that the value is, or of the rows that it is in.
    pub(crate) fn count_of(&self, id: usize) -> Option<&Expr> {
        let value = &self.values[id];
        let rows = self.rows().find(|(at, _)| value.scope.is_some_and(|it| it.0 == *at));
        value.count.as_ref().or(rows.map(|(_, rows)| &rows.count))
    }

    /// Adds a value to the last part.
    pub(crate) fn add(&mut self, value: Value, name: Option<&Name>) -> usize {
        let id = self.values.len();
        self.values.push(value);
        match self.parts.last_mut() {
            Some(Part::Line(values)) => values.push(id),
            Some(Part::Rows(rows)) => {
                rows.forms.last_mut().into_iter().for_each(|it| it.values.push(id))
            }
            _ => self.parts.push(Part::Line(vec![id])),
        }
        self.rescope();
        name.into_iter().for_each(|name| self.values[id].take_name(name));
        id
    }

    /// Tells each value where it stands, after the parts have changed.
    pub(crate) fn rescope(&mut self) {
        for (at, part) in self.parts.iter().enumerate() {
            let Part::Rows(rows) = part else {
                part.values().into_iter().for_each(|id| self.values[id].scope = None);
                continue;
            };
            for (number, form) in rows.forms.iter().enumerate() {
                form.values.iter().for_each(|&id| self.values[id].scope = Some((at, number)));
            }
        }
    }

    /// The values that are written, in order.
    pub(crate) fn in_use(&self) -> Vec<usize> {
        self.parts.iter().flat_map(Part::values).collect()
    }

    /// The values in use that are one number each.
    pub(crate) fn scalars(&self) -> Vec<usize> {
        let is_scalar = |it: &Value| {
            !it.is_repeated() && matches!(it.kind, ValueKind::Integer | ValueKind::Unstated)
        };
        self.in_use().into_iter().filter(|&id| is_scalar(&self.values[id])).collect()
    }

    /// Whether a count or a length depends on the value.
    pub(crate) fn is_size(&self, id: usize) -> bool {
        let of_values =
            self.values.iter().flat_map(|value| value.count.iter().chain(&value.length));
        let of_parts = self.parts.iter().filter_map(|part| match part {
            Part::Rows(Rows { count, .. }) | Part::Group(count) => Some(count),
            _ => None,
        });
        self.cases == Cases::Counted(id) || of_values.chain(of_parts).any(|it| it.mentions(id))
    }
}
