use std::cmp::{Ordering, Reverse, min};
#[derive(PartialEq, Eq, PartialOrd, Clone, Copy, Debug)]
struct Fraction(i64, i64);
impl Ord for Fraction { fn cmp(&self, o: &Self) -> Ordering { (self.0 * o.1).cmp(&(o.0 * self.1)) } }
trait Rough { fn isqrt(self) -> Self; fn div_ceil(self, d: Self) -> Self; }
impl Rough for u64 { fn isqrt(self) -> u64 { 0 } fn div_ceil(self, _: u64) -> u64 { 0 } }
impl Rough for i64 { fn isqrt(self) -> i64 { 0 } fn div_ceil(self, _: i64) -> i64 { -1 } }
fn generic<T: Rough>(n: T) -> T { n.isqrt() }
fn next<'a, T: std::str::FromStr>(words: &mut impl Iterator<Item = &'a str>) -> T { words.next().unwrap().parse().ok().unwrap() }
fn same<T>(it: T) -> T { it }
fn main() {
    let (a, b) = (Fraction(1, 2), Fraction(2, 9));
    println!("{:?} {:?} {:?} {}", a.max(b), min(a, b), (Reverse(a), 1).min((Reverse(b), 1)), same(1.5f64).max(2.0));
    println!("{:?} {:?}", Fraction::max(a, b), [a, b].into_iter().reduce(Ord::min));
    println!("{} {} {} {}", 99u64.isqrt(), generic(99u64), 7u64.div_ceil(2), 7i64.div_ceil(2));
    let (mut best, mut all) = (None, vec![]);
    all.insert(0, *best.insert(String::from("a")) == "a");
    let (texts, codes): (Vec<String>, Vec<u64>) = "ab".chars().map(|c| (same::<String>(c.into()), u64::from(c))).collect();
    println!("{texts:?} {codes:?} {all:?} {}", f64::from(true) + same::<f64>(true.into()));
    print!("{} {:?}", next::<u8>(&mut "7".split(' ')), same("a\r\nb\r").lines().collect::<Vec<_>>());
}
