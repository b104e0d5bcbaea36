//! Wrong: takes a tie to cost half a place.
//!
//! It costs half a place for each other candidate in it, so this fails when three are tied.

use proconio::{fastout, input};

#[fastout]
fn main() {
    input! { scores: [usize] }
    let mut at_least = [0; 752];
    for &score in &scores {
        at_least[score] += 1;
    }
    for score in (0..=750).rev() {
        at_least[score] += at_least[score + 1];
    }
    for score in scores {
        let best = at_least[score + 1] + 1;
        print!("{}.{} ", best, if at_least[score] > best { 5 } else { 0 });
    }
    println!();
}
