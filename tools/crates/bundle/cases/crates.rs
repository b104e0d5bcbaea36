// Every way to reach proconio and itertools. Its output is compared with that of the real crates.
#![allow(unused, deprecated)]

#[macro_use]
extern crate itertools;
extern crate proconio as io;

use itertools::Itertools as _;
use proconio::source::{Readable, RuntimeReadable, Source, once::OnceSource};
use proconio::{derive_readable, fastout, input, marker::*};

#[derive_readable]
#[derive(Debug)]
struct Edge {
    pub from: Usize1,
    weight: Weight,
}

#[proconio::derive_readable]
#[derive(Debug)]
struct Weight(i64, Chars);

struct Scaled(i32);

impl RuntimeReadable for Scaled {
    type Output = i32;
    fn read<R: std::io::BufRead, S: Source<R>>(self, source: &mut S) -> i32 {
        i32::read(source) * self.0
    }
}

mod nested {
    use itertools::*;
    use proconio::marker;

    pub fn read() -> String {
        proconio::input!(pair: (marker::Bytes, marker::Isize1));
        let sums = iproduct!(0..2, [10, 20]).map(|(a, b)| a + b);
        format!("{pair:?} {}", ::itertools::join(sums, "+"))
    }
}

const FEW: usize = 9;

fn any<T: Readable>() -> T::Output {
    io::read_value!(T)
}

#[fastout]
fn main() {
    input! {
        n: usize,
        mut grid: [[i8; n]; 2],
        (a, mut b): (f64, String),
        jagged: [[u64]; n],
        edges: [Edge; 1],
        _: char,
        scaled: with Scaled(3),
    }
    grid[0][0] += match n { 0...FEW => 1, _ => 2 };
    let signs = (0..n).map(|_| [1, -1]).multi_cartesian_product().collect_vec();
    let words = std::iter::repeat(b"ab").take(n).copied().multi_cartesian_product().collect_vec();
    let digits = [2, 3].iter().map(|&end| 0..end).multi_cartesian_product().count();
    println!("{signs:?} {words:?} {digits}");
    println!("{grid:?} {a} {b} {jagged:?} {edges:?} {scaled}");
    let from_thread = std::thread::spawn(nested::read).join().unwrap();
    print!("{from_thread} {}", any::<Usize1>());
    println!();
    let mut text = OnceSource::from("5 6 7");
    input!(from &mut text, first: u8);
    println!("{first} {:?} {}", io::read_value!(from &mut text, [u8; 2]), text.is_empty());
    while !proconio::is_stdin_empty() {
        proconio::input_interactive!(word: Chars);
        let runs = word.iter().sorted().dedup_with_count().map(|(n, c)| format!("{n}{c}")).join(" ");
        let pairs = word.iter().tuple_windows::<(_, _)>().unique().collect_vec();
        let orders = word.iter().permutations(2).count() + word.iter().combinations(2).count();
        assert!(word.iter().next_array::<2>().is_some());
        let twins = word.iter().tuple_combinations().filter(|(a, b)| a == b).count();
        let places = izip!(word.iter().positions(|&c| c == 'a'), chain!([7], 8..)).collect_vec();
        println!("{runs} {pairs:?} {orders} {twins} {places:?} {}", word.iter().counts()[&'a']);
    }
}
