// Modern Rust that `bundle` must rewrite. Its output is compared with that of the file itself.
#![allow(unused)]

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::io::{BufRead, BufWriter, Write};
use std::{array, iter::{repeat_n, zip}};

const MODULUS: u64 = 10u64.pow(9) + 7;
const STEPS: [(i32, i32); 2] = [(0, 1), (-1, 0)];
type Row = [u8; 40];

#[derive(Debug, Default, Clone, Copy)]
enum Mood {
    Sad,
    #[default]
    Glad,
}

struct Point {
    x: i32,
    y: i32,
    tags: [char; 2],
}

impl std::fmt::Display for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Point { x, y, .. } = self;
        write!(f, "({x}, {y})")
    }
}

impl Point {
    fn show(&self) -> String {
        format!("<{self}>")
    }
}

macro_rules! say {
    ($($t:tt)*) => { println!($($t)*) };
}

macro_rules! first_or {
    ($list:expr, $other:expr) => {{
        let list = $list;
        let [first] = list[..] else { return $other };
        println!("first {first}");
        first
    }};
}

const fn triangle(n: u32) -> u32 {
    if n == 0 { 0 } else { n + triangle(n - 1) }
}

fn formats() {
    let (x, w, p, 名字) = (1.5f64, 8, 2, "蘑菇");
    println!("{x} {x:>w$.p$} {x:0w$} {{x}} {{{x}}} {} \u{41}{w} {y} {名字}", 7, y = 3,);
    println!(r#"\u{w} "{x:?}""#);
    assert!(w > 0, "{w} is small");
    assert_eq!(Vec::<HashMap<u8, u8>>::new().len(), 0, "{w}");
    say!("{x:e} {}", format!("{p}"));
    println!("{}", Point { x: 1, y: 2, tags: ['a', 'b'] }.show());
}

fn branches(list: &[i32]) -> i32 {
    let Some(&last) = list.last() else { return -1 };
    let (Some(mut low), Ok(ref high)): (Option<i32>, Result<i32, ()>) = (Some(1), Ok(2)) else {
        let Some(_) = list.first() else { panic!("{last}") };
        return -2;
    };
    let [head] = &list.to_vec()[..1] else { return -5 };
    low += high + head % 2;
    let Point { x: 0..=9, y, .. } = (Point { x: low, y: last, tags: ['a'; 2] }) else { return -3 };
    let found = 'search: {
        if y > 5 {
            break 'search 100;
        }
        y
    };
    if let [a, b] = list && a < b && let Some(sum) = a.checked_add(*b) {
        sum + found
    } else if list.len() > 2 && let Some(c) = list.get(2) {
        *c
    } else {
        first_or!(list, -4)
    }
}

fn assignments() {
    let (mut a, mut b, mut v) = (1, 2, vec![3, 4, 5]);
    (a, b) = (b, a + b);
    [v[0], _, v[2]] = [v[2], v[1], v[0]];
    (a, (b, ..)) = (
        a * 10,
        (b * 10, 0, 0),
    );
    match a {
        0 => (),
        _ => (a, b) = (b, a),
    }
    if a > 0 { (a, v[1]) = (v[1], a) }
    let mut y = 0;
    Point { x: b, y, .. } = Point { x: 8, y: 9, tags: ['a'; 2] };
    _ = v.pop();
    (0..2).for_each(|i| (a, b) = (b + i, a));
    let nested = ((1, 2), 3);
    println!("{a} {b} {y} {v:?} {}", nested.0.1);
}

fn patterns(n: i32, c: Option<char>) -> &'static str {
    match (n, c) {
        (1 | 2, Some('a' | 'b')) => "pair",
        (n @ (3 | 4), _) if n > 3 => "four",
        (..0, _) => "negative",
        (0..10, None) => { "digit" }
        (big @ 100.., _) if big % 2 == 0 || big == 101 => "big",
        _ if matches!(c, Some('x' | 'y')) => "letter",
        _ => match n as u8 {
            ..=49 => "low",
            50.. => "high",
        },
    }
}

fn arrays() {
    let point = Point { x: 0, y: 0, tags: ['p', 'q'] };
    let (mut a, mut b, long): (Vec<i32>, Vec<i32>, Row) = (vec![], vec![], [2; 40]);
    let grid = vec![[1, 2], [3, 4]];
    let wide: Row = [3; 40];
    for (dx, dy) in STEPS { a.push(dx * 2 + dy); }
    for x in [1, 2] { b.push(x); }
    for byte in *b"ab" { b.push(byte as i32); }
    for list in [&mut a, &mut b] { list.extend([7, 8]); }
    for tag in point.tags { print!("{}", tag == 'p'); }
    for x in grid[1] { b.push(x); }
    for &row in &grid { for x in row { a.push(x); } }
    for x in wide { a[0] += x as i32; }
    let owned: Vec<i32> = grid[0].into_iter().chain([5]).zip(STEPS).map(|(x, step)| x + step.1).collect();
    let spread: Vec<i32> = [1, 2].into_iter().flat_map(|x| [x, -x]).collect();
    let flat: Vec<i32> = grid.into_iter().flatten().collect();
    let squares: [usize; 3] = array::from_fn(|i| i * i);
    println!("{a:?} {b:?} {owned:?} {spread:?} {flat:?} {:?}", squares.map(|x| x + 1));
    let words: [String; 2] = vec!["a".to_owned(), "b".to_owned()].try_into().unwrap();
    let (sliced, narrow): ([i32; 2], u8) = (flat[..2].try_into().unwrap(), flat.len().try_into().unwrap());
    println!("{words:?} {sliced:?} {narrow} {:?}", <[i32; 3]>::try_from(flat.clone()));
    println!("{:?} {}", <[_; 4]>::try_from(flat.clone()), <[i32; 3]>::try_from(&flat[1..]).is_ok());
    let set = HashSet::from([1, 1]);
    let map = HashMap::from([(1, 'a')]);
    let queue: VecDeque<_> = [1, 2].into();
    println!("{set:?} {map:?} {queue:?} {:?} {:?}", BTreeMap::<_, _>::from(STEPS), BTreeSet::from_iter([2, 1]));
}

enum Side { L, R }

fn temporaries(list: &[i32]) -> usize {
    let memo = std::cell::RefCell::new(HashMap::new());
    use Side::*;
    let (L, 0) = (if list.is_empty() { R } else { L }, 0) else { return 0 };
    let (Ok(mut at) | Err(mut at)) = list.binary_search(&2);
    let (step, Ok(extra) | Err(extra)) = (1, list.binary_search(&9));
    loop {
        at += step;
        let Some(known) = memo.borrow().get(&7).copied() else {
            memo.borrow_mut().insert(7, extra);
            continue;
        };
        return at + known;
    }
}

mod text {
    use std::iter::*;

    pub fn patterns(line: &str) -> String {
        let parts: Vec<_> = line.splitn(3, [',', ' ']).map(String::from).collect();
        let letters: Vec<_> = line.trim_matches(&['a', 'd']).chars().map(String::from).collect();
        let mut pair = Some(['a', 'b']);
        pair.replace(['c', 'd']);
        let is_vowel = line.starts_with(['a', 'e']) && ['a', 'b'].starts_with(&['a']);
        let dashes: String = repeat_n('-', 2).collect();
        format!("{parts:?} {letters:?} {pair:?} {is_vowel} {} {dashes}", line.replace([',', ' '], &String::from('+')))
    }
}

mod library {
    pub fn newer() -> String {
        let pairs: Vec<_> = std::iter::zip(super::repeat_n('x', 2), 'a'..'c').collect();
        let mut letters: String = ('a'..='e').rev().collect();
        for c in 'x'..='z' { letters.push(c); }
        let small: u8 = 300i32.clamp(0, 200).try_into().unwrap();
        let is_digit = matches!(small, 0..=9);
        format!("{pairs:?} {letters} {small} {is_digit} {} {} {:?}", 3u32.abs_diff(8), usize::MAX, "a=b".split_once('='))
    }
}

#[expect(unused_variables, reason = "it shows the attribute")]
fn main() {
    let spare = 0;
    let mut lines = std::io::stdin().lock().lines();
    let mut out = BufWriter::new(std::io::stdout().lock());
    formats();
    for list in [vec![], vec![1, 9], vec![2, 1, 3], vec![4]] {
        println!("{}", branches(&list));
    }
    assignments();
    for (n, c) in zip([1, 4, -5, 7, 101, 3, 20, 60], "ba_._y__".chars()) {
        print!("{},", patterns(n, (c != '.').then_some(c)));
    }
    arrays();
    println!("{} {}", temporaries(&[1, 3]), text::patterns("a,b c,d"));
    writeln!(out, "{} {MODULUS} {:?} {} {}", library::newer(), Mood::default(), triangle(4), lines.count()).unwrap();
    writeln!(out, "line {}", line!()).unwrap();
}
