//! Reference: the expected time to get each further character of the phrase right.
//!
//! With i characters right, a wrong key falls back to some j, and making that up takes
//! `time[i] - time[j]`. Each wrong key is expected once before the right one. O(27 length³).

use std::io::stdin;

const MODULUS: i64 = 1_000_000_007;

fn main() {
    for line in stdin().lines().skip(1) {
        let phrase = line.unwrap().into_bytes();
        let mut time = vec![0i64];
        for (i, &right) in phrase.iter().enumerate() {
            let mut next = time[i] + 1;
            for key in (b'a'..=b'z').chain([b' ']).filter(|&key| key != right) {
                let fits =
                    |&j: &usize| phrase[j - 1] == key && phrase[..i].ends_with(&phrase[..j - 1]);
                let kept = (1..=i).rev().find(fits).unwrap_or(0);
                next += 1 + time[i] - time[kept];
            }
            time.push(next.rem_euclid(MODULUS));
        }
        println!("{}", time[phrase.len()]);
    }
}
