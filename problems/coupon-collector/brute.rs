//! Reference: follows the chance of holding each number of kinds, box by box.
//!
//! The answer is the sum, over boxes, of the chance that the box is still needed. That chance
//! falls by a factor of e at least every n boxes in the end, so stop at 1e-12. O(n² log n).

use proconio::input;

fn main() {
    input! {
        n: usize,
        have: usize,
        want: usize,
    }
    let mut chance = vec![0.0; n + 1];
    chance[have] = 1.0;
    let mut boxes = 0.0;
    loop {
        let unfinished: f64 = chance[..want].iter().sum();
        if unfinished < 1e-12 {
            break;
        }
        boxes += unfinished;
        for kinds in (0..want).rev() {
            if chance[kinds] > 1e-30 {
                let lucky = chance[kinds] * (n - kinds) as f64 / n as f64;
                chance[kinds + 1] += lucky;
                chance[kinds] -= lucky;
            }
        }
    }
    println!("{boxes:.6}");
}
