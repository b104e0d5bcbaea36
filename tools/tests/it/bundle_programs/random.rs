//! Programs put together from the rewritten forms, nested in each other and in macros.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::{bundled, output};
use crate::common::old_rustc;

/// Names that look like constants, like the rewrites' own, or like parts of `std`.
const NAMES: [&str; 12] =
    ["x", "AB", "N", "Max", "名字", "_1", "_2", "r#type", "zip", "ByValue", "iter", "Less"];

const PRELUDE: &str = r#"
use Side::*;
#[derive(Clone, Copy)] enum Side { None, Left }
const K: i64 = 2i64.pow(2) - 1;
mod hidden { const AB: i64 = 1; pub const STEPS: [i64; 2] = [1, -2]; }
use hidden::*;
struct Pair { a: i64, b: i64 }
struct Mod<const M: i64>(i64);
impl<const M: i64> Mod<M> { fn get(self) -> i64 { println!("{M}"); self.0 % M } }
struct Loud(i64);
impl Loud { fn odd(&self) -> Option<i64> { odd(self.0) } }
impl Drop for Loud { fn drop(&mut self) { println!("dropped {}", self.0); } }
fn seen(n: i64) -> i64 { println!("seen {n}"); n }
fn odd(n: i64) -> Option<i64> { Some(n % 7).filter(|n| n % 2 != 0) }
fn side(n: i64) -> Side { if n % 2 == 0 { None } else { Left } }
macro_rules! twice { ($e:expr) => { $e + $e }; }
macro_rules! run { ($($t:tt)*) => { { $($t)* } }; }
macro_rules! say { ($($t:tt)*) => { println!($($t)*) }; }
macro_rules! tell { ($f:expr $(, $a:expr)*) => { println!($f $(, $a)*) }; }
macro_rules! skip_if { ($c:expr) => { if $c { continue; } }; }
"#;

/// In a form, `E` is an expression, `S` some statements and `V` a variable in scope; `P` and `Q`
/// are two new names, which come into scope at the `+`, and `L` is a new label. `~` may break the
/// line. Each of these stands between backticks.
const EXPRESSIONS: [&str; 22] = [
    "seen(`E`)",
    "(`E` - `E`) % 100",
    "twice!(`E`) % 100",
    "{ `S` `E` }",
    "run!(`S` `E`)",
    "`L`: { if (`E`) > 2 { break `L` `E`; } `~` `E` }",
    "match (`E`, `E`) { (1 | 2, 0 | `~` 3) => `E`, (`P` @ (3 | 4), `Q`) => `+` `E`, _ => 9 }",
    "match `E` { ..0 => `E`, 0..K => 1, K | 9.. => `E`, 4..9 => 2 }",
    "match odd(`E`).as_ref() { Some(2..) => `E`, Some(..=-1) if (`E`) > 0 => 5, _ => 6 }",
    "matches!(odd(`E`), Some(1 | 3)) as i64",
    "matches!(`E`, 3..) as i64",
    "if let Some(`P`) = odd(`E`) `~` && let (`Q`, None) = (`P`, side(`P`+1)) `+` && (`E`) > 0 { `E` } else { -1 }",
    "if (`E`) > 1 && let Some(3..) = odd(`E`) { `E` } else if let K = (`E`) && true { 7 } else { `E` }",
    "[`E`, `E`].into_iter().chain(STEPS).map(|`P`| { let `Q` = `P`; `+` `E` }).sum::<i64>() % 100",
    "[`E`, 2].map(|n| n + 1)[0]",
    "std::iter::zip([`E`], STEPS).flat_map(|(a, b)| [a, b]).max().unwrap()",
    "Vec::from([`E`, `~` `E`]).pop().unwrap()",
    "((`E`, `E`), 0).0.1",
    "format!(\"{`V`}{}\", `E`).len() as i64",
    "('a'..='d').rev().map(|c| c as i64 - 97).nth(1).unwrap()",
    "Mod::<{ K + 4 }>(`E`).get()",
    "i64::abs_diff(`E`, 3) as i64",
];

const STATEMENTS: [&str; 21] = [
    "for `P` in STEPS { let `Q` = 5; `+` if let Some(1) = Loud(`E`).odd() { break } else { `S` }; `S` }",
    "println!(\"{`V`} {`V`:>3} {} {}\", `E`, line!());",
    "say!(\"{`V`}|{`V`:?}\",);",
    "tell!(\"{`V`} {}\", `E`);",
    "{ let (mut `P`, mut `Q`) = (`E`, 1); (`P`, `~` `Q`) = (`Q`, `P` + 1); `+` `S` }",
    "{ let mut v = [0; 3]; [v[seen(0) as usize], _, v[(`E`).unsigned_abs() as usize % 3]] = [`E`, `E`, `E`]; say!(\"{v:?}\"); }",
    "{ let (a, mut `P`); Pair { a, b: `P` } = Pair { a: seen(1), b: 2 }; let `Q` = a; `+` `S` }",
    "`L`: { let Some(`P`) = odd(`E`) `~` else { `S` break `L`; }; let `Q` = 0; `+` `S` }",
    "`L`: { let (Some(mut `P`), `Q`, Left): (_, i64, _) = (odd(`E`), `E`, side(`E`)) else { break `L` }; `P` += 1; `+` `S` }",
    "`L`: { let Some(`P`) = Loud(`E`).odd() else { `S` break `L` }; let `Q` = 1; `+` `S` }",
    "`L`: { let [`P` @ (1..), `Q`] = [`E`, `E`] else { break `L` }; `+` `S` }",
    "{ let (Ok(`P`) | Err(`P`), `Q`) = (odd(`E`).ok_or(8), `E`); `+` `S` }",
    "for (`P`, `Q`) in [(`E`, 1), (2, `E`)] { `+` `S` }",
    "for `P` in STEPS { let `Q` = 3; `+` if (`E`) > 0 && let Some(_) = odd(`E`) { continue; } else { `S` } `S` }",
    "for `P` in STEPS { let `Q` = 4; `+` if let Some(_) = odd(`E`) && true { skip_if!((`E`) > 0); } else { `S` } `S` }",
    "if let Some(`P`) = odd(`E`) && let `Q` = `P` * 2 { `+` `S` }",
    "if let Some(`P`) = Loud(`E`).odd() && let `Q` = seen(5) { `+` `S` };",
    "if let Some(3) = Loud(`E`).odd() { `S` } else { `S` };",
    "{ let mut v = vec![`E`, 3]; while let Some(`P`) = v.pop() `~` && let `Q` @ 0.. = `P` { `+` `S` } }",
    "{ macro_rules! local { ($n:ident, $e:expr) => { let Some($n) = odd($e) else { panic!() }; `S` }; } local!(n, 1); seen(n); }",
    "for loud in [Loud(`E`), Loud(1)] { `S` }",
];

struct Writer {
    random: Xoshiro256PlusPlus,
    labels: usize,
}

impl Writer {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.random.next_u32() as usize % choices.len()]
    }

    fn fill(&mut self, form: &str, scope: &[&str], depth: usize) -> String {
        let first = self.pick(&NAMES);
        let second = self.pick(&Vec::from_iter(NAMES.into_iter().filter(|it| *it != first)));
        self.labels += 1;
        let (label, mut scope, mut text) =
            (format!("'l{}", self.labels), scope.to_vec(), String::new());
        let mut pieces = form.split('`');
        while let Some(written) = pieces.next() {
            text += written;
            text += &match pieces.next().unwrap_or("") {
                "E" if depth == 0 => {
                    self.pick(&[&scope[..], &["1i64", "3i64", "4i64", "K"]].concat()).into()
                }
                "E" => format!("({})", self.part(&EXPRESSIONS, &scope, depth)),
                "S" if depth == 0 => format!("seen({});", self.pick(&scope)),
                "S" => self.part(&STATEMENTS, &scope, depth),
                "V" => self.pick(&scope).trim_start_matches("r#").into(),
                "P" => first.into(),
                "Q" => second.into(),
                "L" => label.clone(),
                "~" => self.pick(&["", "\n", "// one\n", "/* two\n */"]).into(),
                "+" => {
                    scope.extend([first, second]);
                    String::new()
                }
                _ => String::new(),
            };
        }
        text
    }

    fn part(&mut self, forms: &[&str], scope: &[&str], depth: usize) -> String {
        let (form, depth) = (self.pick(forms), self.random.next_u32() as usize % depth);
        self.fill(form, scope, depth)
    }
}

fn bundle_prints_what_the_source_prints(seed: u64) {
    let mut writer = Writer { random: Xoshiro256PlusPlus::seed_from_u64(seed), labels: 0 };
    let (mut source, mut calls) = (PRELUDE.to_owned(), String::new());
    for (index, form) in STATEMENTS.iter().enumerate() {
        source += &format!("fn case{index}(x: i64) {{ {} }}\n", writer.fill(form, &["x"], 3));
        calls += &format!("case{index}(x); ");
    }
    source += &format!("fn main() {{ for x in -1..5 {{ {calls}}} }}\n");
    let expected = output("rustc", "2024", &source);
    let bundle = bundled(&source, "2024", &[]).exits(0).stdout;
    let (minor, edition) = [(45, "2018"), (41, "2015")][seed as usize % 2];
    let printed = output(&old_rustc(minor), edition, &bundle);
    let line = printed.lines().zip(expected.lines()).enumerate().find(|(_, it)| it.0 != it.1);
    assert!(printed == expected, "seed {seed}: the outputs differ at {line:?}, for\n{source}");
}

#[test]
#[cfg_attr(any(lacks = "rust-1.41", lacks = "rust-1.45"), ignore = "needs rust-1.41 and rust-1.45")]
fn random_programs_mean_the_same() {
    (0..2).for_each(bundle_prints_what_the_source_prints);
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn many_random_programs_mean_the_same() {
    (2..14).for_each(bundle_prints_what_the_source_prints);
}
