#![deny(warnings)]
use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};

#[derive(Default, Debug)]
enum Slot<T: Copy> {
    #[default]
    Empty,
    Full(T),
}

struct Grid(Vec<Vec<u8>>);
impl Grid {
    fn row(&self, at: usize) -> impl Iterator<Item = u8> {
        self.0[at].iter().copied()
    }
    fn reader(&self) -> impl Fn(usize) -> u8 {
        move |at| self.0[0][at]
    }
}

fn sign(n: i32) -> &'static str {
    let answer;
    if let Some(half) = n.checked_div(2)
        && let text = half.to_string()
        && let Some(first) = text.get(..1)
        && first == "-"
    {
        answer = "negative";
    } else {
        answer = "other";
    }
    answer
}

fn main() {
    let memo = RefCell::new(HashMap::new());
    for _ in 0..2 {
        if let Some(known) = memo.borrow().get(&1) {
            println!("{known}");
        } else {
            memo.borrow_mut().insert(1, 2);
        }
    }
    let grid = Grid(vec![vec![1, 2]]);
    println!("{} {} {} {}", grid.row(0).count(), grid.reader()(1), sign(-4), sign(4));
    let Slot::Full(n) = Slot::Full(std::hint::black_box(3)) else { return };
    println!("{:?} {n} {}", Slot::<u8>::default(), DefaultHasher::new().finish() != 0);
    for c in ['b', 'q'] {
        println!("{}", if let 'a'..'n' = c { "early" } else { "late" });
    }
}
