//! Heavy coin: find the one heavy coin among n with the fewest weighings (interactive).
//!
//! A weighing has three outcomes, so split the suspects into thirds as evenly as two equal
//! pans allow. No part then exceeds a third, rounded up. ⌈log₃ n⌉ weighings.

use proconio::input;
use std::io::{stdout, Write};

fn main() {
    input! { n: u32 }
    let (mut first, mut suspects) = (1, n);
    while suspects > 1 {
        let pan = (suspects + 1) / 3;
        println!("? {first} {} {pan}", first + pan);
        stdout().flush().unwrap();
        input! { heavier: String }
        (first, suspects) = match heavier.as_str() {
            "left" => (first, pan),
            "right" => (first + pan, pan),
            _ => (first + 2 * pan, suspects - 2 * pan),
        };
    }
    println!("! {first}");
}
