//! The table of rules that turn the phrases and formulas of a sentence into typed terms.
//!
//! At each place the first rule that matches and gives something wins. A rule sees only its own
//! sentence. `pattern` explains the patterns, and `clauses` joins the terms into facts.

use std::sync::LazyLock;

use super::expr::Expr;
use super::fact::{Case, Fact, Property, Start};
use super::formula::{Chain, Cursor};
use super::lex::{Lexeme, Name, Token};
use super::pattern::{Found, Pattern};
use super::phrases::{Meaning, Trait, ValueKind};

#[derive(Clone, Debug)]
pub(crate) enum Term {
    Start(Start),
    Form(String, Vec<Name>),
    Case(Case),
    Count(Expr),
    /// Rows and columns.
    Sides(Expr, Expr),
    Names(Vec<Expr>),
    Property(Property),
    Literals(Vec<String>),
    Chains(Vec<Chain>),
    /// It needs nothing else of its clause.
    Fact(Fact),
    Word(Meaning),
    Sign(char),
    Unknown(String),
}

type Terms = Option<Vec<Term>>;
type Rule = (&'static str, fn(Found) -> Terms);

#[rustfmt::skip]
const RULES: &[Rule] = &[
    // Forms of a row.
    ("^Ordinal opening head", |it| {
        let is_letter = it.names.is_empty() && it.literals[0].len() == 1 && it.literals[0].parse::<u8>().is_err();
        if is_letter { None } else { form(it) }
    }),
    ("Is head", |it| if it.names.is_empty() { None } else { form(it) }),
    ("&quoted head", |it| if it.names.is_empty() { None } else { form(it) }),
    ("If name '='|Is tags If?", case),
    ("name '='|Is tags If", case),
    ("opening name '=' tags &':'", case),
    ("Query|Type Type|Query? Is|'='? tags !Measure|Noun|Least|Lines", case),
    ("Type '-' tags", case),
    ("Type '-'? number &Query", |it| case(Found { literals: vec![it.amount(0)?.constant()?.to_string()], ..it })),
    ("Ordinal tags Type|Measure? Query|Type", case),
    ("tags '-'? Nth|unknown? Type", case),
    ("AtLeastOne tags &Query", |it| Some(vec![Term::Word(Meaning::AtLeastOne), case(it)?.remove(0)])),

    // Lines.
    ("factor Lines And? factor Columns", sides),
    ("factor '*' factor &Matrix", sides),
    ("factor '*' factor Noun|Alphabet Noun? &Matrix", sides),
    ("Ordinal amount Lines|Line Ordinal amount Columns|Measure", gloss),
    ("Ordinal amount Lines|Line? To|'~' Ordinal? amount Lines", line_range),
    ("number Lines? To|'~' Ordinal? amount Lines", line_range),
    ("Line First? To|'~' Ordinal? amount Lines", line_range),
    ("Lines|Line amount To|'…~' amount", line_range),
    ("Ordinal amount bounds? Lines|Line", nth_line),
    ("amount '-'? Nth Next? Line", nth_line),
    ("opening Line Noun:Integer? name &amount|Noun", |it| is_index(&it.names[0]).then(|| vec![Term::Start(Start::EachRow)])),
    ("Ordinal amount bounds? Measure?", gloss),
    ("amount '-'? Nth", gloss),
    ("amount bounds? Next|Measure* Lines", |it| starting(Start::Rows(it.amount(0)?), it)),
    ("Several Lines", |it| starting(Start::Rows(Expr::Dots), it)),
    ("Cases|ManyCases Compare:≤|'≤' number Group|Measure?", max_cases),
    ("Compare:≤ number Measure? Cases|Group", max_cases),
    ("amount bounds? Measure? Cases|Group", |it| starting(Start::Cases(it.amount(0)?), it)),
    ("^Noun|Other !Numeral amount Measure? &Query|Edge", |it| {
        it.amounts[0].constant().is_none().then(|| vec![Term::Start(Start::Items(it.amounts[0].clone()))])
    }),
    ("Line First", |it| starting(Start::FirstLine, it)),
    ("Line", |it| starting(Start::Line, it)),
    ("Row", |it| starting(Start::EachRow, it)),
    ("Next", |it| starting(Start::Next, it)),
    ("SameLine", |it| starting(Start::SameLine, it)),
    ("EachCase", |it| starting(Start::EachCase, it)),
    ("EachQuery", |it| starting(Start::EachQuery, it)),
    ("ManyCases", |_| Some(vec![Term::Fact(Fact::ManyCases)])),
    // A promise for some of the items is taken for all of them.
    ("For unknown*", |_| Some(Vec::new())),

    ("Element Is Noun:Integer ','? Not names", |_| Some(Vec::new())),

    // How often something occurs.
    ("Once &Noun:Integer|Noun:Text|Noun:Real|Least|Length|Line", |_| Some(vec![Term::Count(Expr::Number(1))])),
    ("Once|AtLeastOne unknown? names? Also equalities", |it| occurs(None, it)),
    ("AtLeastOne Noun? name Task|Also chains", one_is_positive),
    ("Compare? number names Also equalities", |it| occurs(it.amount(0), it)),
    ("Once|AtLeastOne Noun|Letters|Digits? literals", |it| occurs(None, it)),
    ("Noun:Char? quoted Is? Once", |it| occurs(None, it)),
    ("Compare number Measure? Noun:Char? quoted", |it| occurs(it.amount(0), it)),
    ("^Length|Is &Numeral number Measure? quoted !Noun", |it| occurs(it.amount(0), it)),
    ("Compare:≥ number Measure? unknown? unknown? &Cell", |it| occurs(it.amount(0), it)),
    ("AtLeastOne &And", |_| property(Property::LengthLimit('≥', Expr::Number(1)))),
    ("quoted SameCount", |it| property(Property::SameCount(it.literals.concat()))),
    ("Once", |it| occurs(None, it)),

    // Lengths and decimals.
    ("Decimals Compare:≤? number unknown? Decimals?", decimals),
    ("Compare:≤|To? number Decimals", decimals),
    ("amount Places", |it| property(Property::Length(it.amount(0)?))),
    ("amount '-' Noun:Char|Letters &Noun", |it| property(Property::Length(it.amount(0)?))),
    ("number '-' Digits Least? Noun:Integer", |it| {
        Some(vec![Term::Property(Property::Length(it.amount(0)?)), Term::Word(Meaning::Noun(ValueKind::Digits))])
    }),
    ("name Is|Gloss Noun:Text? name Length !amount|Is|Compare|Between", length_of),
    ("name Gloss Length Noun:Text? name !Noun|Array", length_of),
    ("Length Is? chains", |it| {
        let length = it.chains[0].groups.iter().flatten().find(|it| it.name().is_some()).cloned();
        let length = length.map(|it| Term::Property(Property::Length(it)));
        Some(length.into_iter().chain([Term::Chains(it.chains)]).collect())
    }),
    ("Length Is? amount Within", |it| property(Property::LengthLimit('≤', it.amount(0)?))),
    ("^Noun|Array|Trait|name Length names &Is|Compare|Between|OverAll|And|SameLength|For", |it| {
        Some(vec![Term::Word(Meaning::Length), Term::Names(it.names)])
    }),
    ("Length Is? amount !To|'~'", |it| match it.amount(0)? {
        Expr::Call("abs", _) => Some(Vec::new()),
        length => property(Property::Length(length)),
    }),
    ("SameLength", |_| property(Property::SameLength)),

    // Bounds in words.
    ("name '(' '≤<≥>' amount ')'", |it| {
        let chain = Chain::of(it.names.clone(), it.relation()?, it.amount(0)?);
        Some(vec![Term::Names(it.names), Term::Chains(vec![chain])])
    }),
    ("names Sum Compare amount And number", two_sums),
    ("Sum name And name OverAll? Is? Compare amount And number", two_sums),
    ("Not Sum name Not Sum name OverAll? Compare:> amount", |it| sums(it.names, '≤', [&it.amounts[..]; 2].concat())),
    ("And name &SameLength", |_| Some(Vec::new())),
    ("name Sum? And name Sum Compare amount And number", two_sums),
    ("Compare Is? amount Measure? &Alphabet|Letters|Digits|Noun:Char", |it| {
        let is_size = it.words.contains(&Meaning::Measure) || it.amounts[0].constant().is_some();
        property(Property::LengthLimit(it.relation()?, it.amount(0).filter(|_| is_size)?))
    }),
    ("Compare Is? amount !Measure", |it| property(Property::Limit(it.relation()?, it.amount(0)?))),
    ("^name|number|')' '≤<≥>' amount", |it| property(Property::Limit(it.relation()?, it.amount(0)?))),
    ("span Once", permutation),
    ("number To|'~' amount Once", permutation),
    ("Between? '[' amount ',' amount '])' Within?", range),
    ("Between amount To|And|'~' amount", range),
    ("number To|'~' amount Within?", range),
    ("span", range),
    ("amount Within", |it| property(Property::Limit('≤', it.amount(0)?))),
    ("Not Is number !Or|And", |it| property(Property::Limit('≠', it.amount(0)?))),
    ("Is amount Multiple", |it| property(Property::Limit('%', it.amount(0)?))),
    ("Multiple amount", |it| property(Property::Limit('%', it.amount(0)?))),
    ("name And|',' name Is? Coprime Alarm", |it| {
        Some(vec![Term::Chains(vec![Chain::of(vec![Expr::Call("gcd", it.names)], '=', Expr::Number(1))])])
    }),
    ("Pairs Trait", |_| property(Property::DistinctPairs)),

    // Counts, characters and formulas.
    ("amount Measure? Or amount Measure|Noun:Integer", |it| {
        let is_few = it.amounts.iter().all(|it| it.constant().is_some_and(|it| it > 1));
        (is_few || it.words.contains(&Meaning::Measure)).then(|| vec![Term::Count(Expr::Dots)])
    }),
    ("Several Measure?", |_| Some(vec![Term::Count(Expr::Dots)])),
    ("Is MadeOf? literals !Noun:Text|'(≤<'", |it| {
        let is_one = it.literals.len() == 1 && it.literals[0].chars().nth(1) != Some('-');
        let are_names = it.literals.iter().all(|it| it.len() == 1 && it.chars().all(char::is_lowercase));
        // `1~n`
        let is_range = matches!(it.literals[0].as_bytes(), [b'0'..=b'9', b'-', b'A'..=b'z']);
        (!is_one && !are_names && !is_range).then(|| vec![Term::Word(Meaning::Is), Term::Literals(it.literals)])
    }),
    ("&number literals", |it| {
        let are_numbers = it.literals.len() > 1 && it.literals.iter().all(|it| it.parse::<i64>().is_ok());
        are_numbers.then(|| vec![Term::Literals(it.literals)])
    }),
    ("amount Measure", count),
    ("^Noun:Integer amount &Noun|Letters|Digits|Least|Matrix", count),
    ("^Noun:Integer|Array|Is amount &Alphabet|Trait|Element|Graph", count),
    ("&Numeral amount", count),
    ("Gloss &alphabet Noun:Char Is literals", |it| property(Property::Options(it.literals))),
    ("alphabet", |mut it| {
        let noun = it.words.pop().map(Term::Word);
        Some([Term::Property(Property::Alphabet(it.literals.pop()?))].into_iter().chain(noun).collect())
    }),
    ("quoted", |it| Some(vec![Term::Literals(it.literals)])),
    ("equalities", |it| Some(vec![Term::Names(it.names), Term::Word(Meaning::Is), Term::Literals(it.literals)])),
    ("chains", |it| Some(vec![Term::Chains(it.chains)])),
    ("names", |it| Some(vec![Term::Names(it.names)])),
    ("number", |it| Some(vec![Term::Literals(vec![it.amount(0)?.constant()?.to_string()])])),
    ("Least|Trait", |it| match it.words[0] {
        Meaning::Least(least) => property(Property::Least(least)),
        Meaning::Trait(said) => property(Property::Trait(said)),
        _ => None,
    }),
];

fn property(property: Property) -> Terms {
    Some(vec![Term::Property(property)])
}

fn count(found: Found) -> Terms {
    Some(vec![Term::Count(found.amount(0)?)])
}

fn starting(start: Start, found: Found) -> Terms {
    let bounds = (!found.chains.is_empty()).then_some(Term::Chains(found.chains));
    Some([Term::Start(start)].into_iter().chain(bounds).collect())
}

fn gloss(found: Found) -> Terms {
    let bounds = (!found.chains.is_empty()).then_some(Term::Chains(found.chains));
    Some([Term::Word(Meaning::Nth)].into_iter().chain(bounds).collect())
}

fn form(mut found: Found) -> Terms {
    let names = found.names.iter().filter_map(Expr::name).cloned().collect();
    Some(vec![Term::Form(found.literals.pop()?, names)])
}

fn case(found: Found) -> Terms {
    Some(vec![Term::Case(Case { name: found.name(), tags: found.literals })])
}

fn sides(found: Found) -> Terms {
    let rest = found.words.iter().filter_map(|&word| match word {
        Meaning::Alphabet(class) => Some(Term::Property(Property::Alphabet(class.into()))),
        _ => matches!(word, Meaning::Noun(_)).then_some(Term::Word(word)),
    });
    Some([Term::Sides(found.amount(0)?, found.amount(1)?)].into_iter().chain(rest).collect())
}

fn is_index(expr: &Expr) -> bool {
    expr.name().is_some_and(|it| matches!(&*it.base, "i" | "j"))
}

/// `第 2 到 n+1 行`. Where the first is no plain number, the last one's new name is the count.
fn line_range(found: Found) -> Terms {
    let (to, from) = found.amounts.split_last()?;
    let count = match from.first().and_then(Expr::constant) {
        Some(from) => to.plus(1 - from),
        None => {
            let is_new = |leaf: &&Expr| from.iter().all(|it| !it.leaves().contains(leaf));
            let mut names = to.leaves().into_iter().filter(|it| it.name().is_some());
            names.rfind(is_new).cloned().unwrap_or(Expr::Dots)
        }
    };
    Some(vec![Term::Start(Start::Rows(count))])
}

fn nth_line(found: Found) -> Terms {
    let place = found.amount(0)?;
    let start = match place.constant() {
        Some(1) => Start::FirstLine,
        // `第 2-4 行` was read as a difference.
        Some(minus @ ..=0) => Start::Rows(Expr::Number(1 - minus)),
        _ if place.name().is_some() || place.leaves().into_iter().any(is_index) => Start::EachRow,
        _ => Start::Line,
    };
    Some(vec![Term::Start(start)])
}

fn max_cases(found: Found) -> Terms {
    Some(vec![Term::Fact(Fact::MaxCases(found.amount(0)?.constant()?))])
}

fn occurs(times: Option<Expr>, mut found: Found) -> Terms {
    let is_least = found.words.contains(&Meaning::AtLeastOne);
    let relation = found.relation().unwrap_or(if is_least { '≥' } else { '=' });
    let subject = found.names.pop().and_then(|it| Some(Expr::named(&it.name()?.base)));
    let said = Property::Occurs(relation, times.unwrap_or(Expr::Number(1)), found.literals);
    Some(
        subject.map(|it| Term::Names(vec![it])).into_iter().chain([Term::Property(said)]).collect(),
    )
}

/// `至少存在一个 i 使得 a_i>0` holds if the sum is positive.
fn one_is_positive(found: Found) -> Terms {
    let [chain] = &found.chains[..] else { return None };
    let index = found.name()?.base;
    let item = chain.names().next().filter(|it| it.subscripts == [index])?;
    let positive = |it| Chain::of(vec![it], '>', Expr::Number(0));
    let is_plain =
        chain.relations == ['>'] && chain.groups == positive(Expr::Name(item.clone())).groups;
    is_plain.then(|| {
        vec![Term::Chains(vec![positive(Expr::Call("sum", vec![Expr::named(&item.base)]))])]
    })
}

fn decimals(found: Found) -> Terms {
    property(Property::Decimals(found.amount(0)?.constant().filter(|it| (1..=18).contains(it))?))
}

/// `n is the length of s`
fn length_of(mut found: Found) -> Terms {
    let length = Expr::Call("len", found.names.split_off(1));
    let names = Term::Names(found.names.clone());
    let chains = Term::Chains(vec![Chain::of(found.names, '=', length)]);
    Some(vec![names, Term::Word(Meaning::Gloss), chains])
}

/// `n 与 m 之和分别不超过 9 和 5`
fn two_sums(found: Found) -> Terms {
    let relation = found.relation().filter(|_| found.names.len() == 2)?;
    sums(found.names, relation, found.amounts)
}

fn sums(names: Vec<Expr>, relation: char, bounds: Vec<Expr>) -> Terms {
    let each = |(name, most)| Chain::of(vec![Expr::Call("sum", vec![name])], relation, most);
    Some(vec![Term::Chains(names.into_iter().zip(bounds).map(each).collect())])
}

/// `each of 1, …, n exactly once`
fn permutation(found: Found) -> Terms {
    let length = found.amount(1).filter(|_| found.amounts[0] == Expr::Number(1))?;
    let said = [Property::Trait(Trait::Permutation), Property::Length(length)];
    Some(range(found)?.into_iter().chain(said.map(Term::Property)).collect())
}

fn range(found: Found) -> Terms {
    let high = if found.signs.contains(&')') { '<' } else { '≤' };
    let limits = [('≥', found.amount(0)?), (high, found.amount(1)?)];
    Some(limits.map(|(relation, bound)| Term::Property(Property::Limit(relation, bound))).into())
}

static PATTERNS: LazyLock<Vec<Option<Pattern>>> =
    LazyLock::new(|| RULES.iter().map(|(pattern, _)| Pattern::new(pattern)).collect());

/// Every lexeme ends up in a term. One that no rule takes stands for itself.
pub(crate) fn terms(lexemes: &[Lexeme]) -> Vec<Term> {
    let (mut cursor, mut terms) = (Cursor::new(lexemes), Vec::new());
    while let Some(token) = cursor.peek(0) {
        let mut rules = PATTERNS.iter().zip(RULES);
        let found = (!matches!(token, Token::Unknown(_))).then(|| {
            rules.find_map(|(pattern, (_, make))| {
                cursor.attempt(|it| make(pattern.as_ref()?.take(it)?))
            })
        });
        terms.extend(found.flatten().unwrap_or_else(|| {
            cursor.at += 1;
            vec![match token {
                Token::Word(meaning) => Term::Word(*meaning),
                Token::Sign(sign) => Term::Sign(*sign),
                Token::Name(name) => Term::Unknown(name.base.clone()),
                Token::Unknown(text) | Token::Number(text) | Token::Quoted(text) => {
                    Term::Unknown(text.clone())
                }
            }]
        }));
    }
    terms
}

#[test]
fn every_pattern_is_valid() {
    for (pattern, (text, _)) in PATTERNS.iter().zip(RULES) {
        assert!(pattern.is_some(), "{text}");
    }
}
