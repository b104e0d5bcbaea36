//! Accepts any n cards that give each face its exact share of the tickets.
//!
//! It follows testlib's convention: the arguments are the input, the output and the answer,
//! the reason goes to stderr, and the exit status is the verdict. The answer is not needed.

use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::{env, fs};

const WRONG_ANSWER: u8 = 1;

fn check(input: &str, output: &str) -> Result<(), String> {
    let weights: Vec<u64> = input.split_whitespace().skip(1).map(|w| w.parse().unwrap()).collect();
    let n = weights.len() as u64;
    let total: u64 = weights.iter().sum();

    let mut tokens = output.split_whitespace();
    let mut tickets = vec![0; weights.len()];
    for card in 1..=n {
        let mut read = |name: &str, range: RangeInclusive<u64>| {
            let token = tokens.next().ok_or_else(|| format!("card {card} has no {name}"))?;
            let value = token.parse().ok().filter(|value| range.contains(value));
            value.ok_or_else(|| format!("card {card}: {name} is {token:.30}, not in {range:?}"))
        };
        let (front, back, t) = (read("a", 1..=n)?, read("b", 1..=n)?, read("t", 0..=total)?);
        tickets[front as usize - 1] += t;
        tickets[back as usize - 1] += total - t;
    }
    if let Some(token) = tokens.next() {
        return Err(format!("{token:.30} follows the last card"));
    }
    for ((face, weight), got) in (1..).zip(weights).zip(tickets) {
        if got != n * weight {
            return Err(format!("face {face} has {got} tickets, and should have {}", n * weight));
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    let file = |argument| {
        let bytes = fs::read(env::args_os().nth(argument).expect("usage: INPUT OUTPUT ANSWER"));
        String::from_utf8_lossy(&bytes.expect("a readable file")).into_owned()
    };
    match check(&file(1), &file(2)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            eprintln!("{reason}");
            ExitCode::from(WRONG_ANSWER)
        }
    }
}
