//! Wrong: weighs half against half.
//!
//! That all but wastes the third outcome, so it takes log₂ n weighings.

use proconio::input;

fn main() {
    input! { n: u32 }
    let (mut first, mut suspects) = (1, n);
    while suspects > 1 {
        let pan = suspects / 2;
        println!("? {first} {} {pan}", first + pan);
        input! { heavier: String }
        (first, suspects) = match heavier.as_str() {
            "left" => (first, pan),
            "right" => (first + pan, pan),
            _ => (first + 2 * pan, 1),
        };
    }
    println!("! {first}");
}
