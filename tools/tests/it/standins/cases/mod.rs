//! Seeded inputs, and the transcript of what each case makes of them. Valid on Rust 1.41.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};
use std::fmt::{self, Debug, Write};
use std::hash::{Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Records the value of each expression, or that it panicked, under its file and index.
macro_rules! cases {
    ($log:ident; $($case:expr;)*) => {{
        let cases: &[&dyn Fn() -> String] = &[$(&|| format!("{:?}", $case)),*];
        $log.record(module_path!(), line!(), cases);
    }};
}

mod adaptors;
mod consumers;
mod newer_std;

const SEEDS: u64 = 300;

/// Compares by its first field alone, so the second shows how a tie was settled.
#[derive(Clone, Copy, Default)]
pub struct Item(u8, u8);

impl Debug for Item {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.0, char::from(self.1))
    }
}

impl PartialEq for Item {
    fn eq(&self, other: &Item) -> bool {
        self.0 == other.0
    }
}

impl Eq for Item {}

impl PartialOrd for Item {
    fn partial_cmp(&self, other: &Item) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Item {
    fn cmp(&self, other: &Item) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl Hash for Item {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

pub struct Random(u64);

impl Random {
    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        self.0 ^ self.0 >> 32
    }

    fn below(&mut self, limit: u64) -> usize {
        (self.bits() % limit) as usize
    }

    fn items(&mut self, first_label: u8) -> Vec<Item> {
        let (length, keys) = (self.below(12) as u8, 1 + self.below(6) as u64);
        (0..length).map(|at| Item(self.below(keys) as u8, first_label + at)).collect()
    }
}

#[derive(Debug)]
pub struct Sample {
    first: Vec<Item>,
    second: Vec<Item>,
    k: usize,
}

pub struct Log {
    text: String,
    input: String,
}

impl Log {
    fn record(&mut self, module: &str, line: u32, cases: &[&dyn Fn() -> String]) {
        let file = module.rsplit("::").next().unwrap();
        for (index, case) in cases.iter().enumerate() {
            let value = catch_unwind(AssertUnwindSafe(case)).unwrap_or_else(|_| "panic".into());
            let name = [file, ".rs:", &line.to_string(), "#", &(index + 1).to_string()].concat();
            writeln!(self.text, "{} on {} gives {}", name, self.input, value).unwrap();
        }
    }
}

pub fn transcript() -> String {
    let mut log = Log { text: String::new(), input: String::new() };
    adaptors::endless_sources(&mut log);
    newer_std::constants(&mut log);
    for seed in 0..SEEDS {
        let mut random = Random(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let sample =
            Sample { first: random.items(b'a'), second: random.items(b'A'), k: random.below(6) };
        log.input = format!("{:?}", sample);
        adaptors::combinatorics(&mut log, &sample);
        adaptors::runs(&mut log, &sample);
        adaptors::several_sources(&mut log, &sample);
        adaptors::one_source(&mut log, &sample);
        adaptors::lookahead(&mut log, &sample);
        consumers::orderings(&mut log, &sample);
        consumers::summaries(&mut log, &sample);
        consumers::groupings(&mut log, &sample);
        consumers::enums(&mut log, &sample);
        newer_std::sequences(&mut log, &sample);
        newer_std::collections(&mut log, &sample);
        newer_std::values(&mut log, &sample);
        newer_std::numbers(&mut log, &mut random);
    }
    log.text
}

/// All the items, and whether the size hint was true before each.
fn walk<T>(mut items: impl Iterator<Item = T>) -> (Vec<T>, bool) {
    fn erased<T>(items: &mut dyn Iterator<Item = T>) -> (Vec<T>, bool) {
        let (mut all, mut hints) = (vec![], vec![items.size_hint()]);
        while let Some(item) = items.next() {
            all.push(item);
            hints.push(items.size_hint());
        }
        let mut hints = hints.into_iter().rev().enumerate();
        (all, hints.all(|(left, (least, most))| least <= left && left <= most.unwrap_or(left)))
    }
    erased(&mut items)
}

/// Takes from the two ends by turns.
fn pinch<T>(mut items: impl DoubleEndedIterator<Item = T>) -> Vec<T> {
    let mut all = vec![];
    while let Some(item) = if all.len() % 3 == 1 { items.next() } else { items.next_back() } {
        all.push(item);
    }
    all
}

/// What `items` and a copy of it give after one step.
fn fork<T>(mut items: impl Iterator<Item = T> + Clone) -> (Option<T>, (Vec<T>, bool), usize) {
    (items.next(), walk(items.clone()), items.count())
}

fn ordered<K: Ord, V>(map: HashMap<K, V>) -> BTreeMap<K, V> {
    map.into_iter().collect()
}

/// What `action` returns, and what it leaves of `value`.
fn after<T, R>(mut value: T, action: impl FnOnce(&mut T) -> R) -> (R, T) {
    (action(&mut value), value)
}

fn odd(item: &Item) -> bool {
    item.0 % 2 == 1
}

fn half(item: &Item) -> u8 {
    item.0 / 2
}

fn backwards(a: &Item, b: &Item) -> Ordering {
    b.cmp(a)
}
