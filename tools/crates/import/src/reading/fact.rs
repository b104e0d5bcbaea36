//! What a statement says of its input, as typed facts. The rules make them, and `solve` uses them.
//!
//! A fact holds names as the statement wrote them. Only the solver knows which values they mean.

use super::expr::Expr;
use super::formula::Chain;
use super::lex::Name;
use super::phrases::{Graph, Trait, ValueKind};

/// A fact, and where it was stated.
#[derive(Clone, Debug)]
pub(crate) struct Stated {
    pub fact: Fact,
    pub force: Force,
    /// An index into [`Facts::sentences`].
    pub sentence: usize,
    /// Set if it holds for some forms of a row only.
    pub case: Option<Case>,
}

#[derive(Debug, Default)]
pub(crate) struct Facts {
    pub stated: Vec<Stated>,
    pub sentences: Vec<String>,
}

/// How much a clause commits the input to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Force {
    /// A block that shows the format. Each of its names is a new value.
    Format,
    /// Prose of the input section, which may introduce values.
    Layout,
    /// Every word counts, and a fact that finds no use keeps the description inactive.
    Promise,
    /// It explains the values before it.
    Gloss,
    /// It may be about the task, and not about the input.
    Story,
    /// It bounds the last subtask, which counts where nothing bounds all tests.
    Tier,
}

/// `op = 1`, or `queries of type 1`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Case {
    pub name: Option<Name>,
    pub tags: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Fact {
    Start(Start),
    /// One form of a row, such as `1 l r`.
    Form(String, Vec<Name>),
    Noun(Noun),
    Relation(Chain),
    /// At least one of these holds.
    Either(Vec<Chain>),
    Graph(Graph),
    Role(Role),
    /// The names in a gloss, and its words for each thing that it lists.
    Gloss(Vec<Name>, Vec<String>),
    /// What a gloss or the story may be saying of some value.
    Hint(Property),
    /// Something that a value can be: the `0` of `0 means empty`.
    Legend(Option<Name>, String),
    ManyCases,
    /// The cases end with the file, or with a line of zeros.
    Ending,
    MaxCases(i128),
    /// A word that may make a promise, if it is said of a list or a string.
    Warning,
    /// A relation or a promise that no rule took.
    Unknown,
}

/// Where the next values stand.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Start {
    FirstLine,
    Line,
    /// On this line or the next.
    Next,
    SameLine,
    /// So many lines. `Dots` stands for a count that is not known.
    Rows(Expr),
    /// So many queries or edges, which take a line each unless more is said.
    Items(Expr),
    EachRow,
    EachCase,
    EachQuery,
    /// The lines up to `GroupEnd` come so many times.
    Group(Expr),
    GroupEnd,
    Cases(Expr),
}

/// What a gloss says that the values before it are for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Cases,
    TestNumber,
    Query,
    Edge,
    Parent,
}

/// A noun phrase: some values, and what is said of them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Noun {
    pub names: Vec<Expr>,
    pub kind: ValueKind,
    /// `Dots` stands for `several`.
    pub count: Option<Expr>,
    /// The columns of a matrix.
    pub width: Option<Expr>,
    /// The subscript of the first row, where a format block shows it.
    pub first: Option<i128>,
    pub is_array: bool,
    pub of_elements: bool,
    pub of_length: bool,
    pub of_sum: bool,
    /// It is said of each row.
    pub of_rows: bool,
    pub is_absolute: bool,
    pub properties: Vec<Property>,
    /// The words in it that are not known.
    pub words: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Property {
    Least(i128),
    Trait(Trait),
    /// A `-` that is no span is held as `\0`.
    Alphabet(String),
    Options(Vec<String>),
    Length(Expr),
    SameLength,
    /// A relation and its other side. `%` says that the other side divides it.
    Limit(char, Expr),
    LengthLimit(char, Expr),
    /// How often each of these is in a string or list. With none given, the samples must tell.
    Occurs(char, Expr, Vec<String>),
    /// Two strings have as many of this character.
    SameCount(String),
    Decimals(i128),
    /// No two rows are the same point.
    DistinctPairs,
}

impl Noun {
    pub(crate) fn has_head(&self) -> bool {
        self.kind != ValueKind::Unstated || self.is_array || !self.names.is_empty()
    }

    pub(crate) fn has(&self, wanted: Trait) -> bool {
        self.properties.contains(&Property::Trait(wanted))
    }

    pub(crate) fn length(&self) -> Option<&Expr> {
        self.properties.iter().find_map(|it| match it {
            Property::Length(length) => Some(length),
            _ => None,
        })
    }
}
