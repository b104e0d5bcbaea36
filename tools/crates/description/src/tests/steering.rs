use super::{described, numbers};
use crate::Clues;

/// The inputs that a search finds for a reference with this `source`, which gives `answer`.
fn steered(description: &str, source: &str, answer: impl Fn(&[u8]) -> String) -> Vec<Vec<u8>> {
    let (description, answer) = (described(description), |input: &[u8]| answer(input).into_bytes());
    let inputs = description.suite(1).map(|test| test.unwrap().1);
    let known: Vec<_> = inputs.map(|input| (input.clone(), answer(&input))).collect();
    let clues = Clues { known: &known, samples: &[], source };
    let found = description.steer(1, &clues, 128, &mut |input| Some(answer(input)));
    assert!(found.iter().all(|test| test.1 == answer(&test.0) && !known.contains(test)));
    found.into_iter().map(|(input, _)| input).collect()
}

fn count(inputs: &[Vec<u8>], is_wanted: impl Fn(&[i128]) -> bool) -> usize {
    inputs.iter().filter(|input| is_wanted(&numbers(input))).count()
}

fn has(input: &[u8], word: &str) -> bool {
    str::from_utf8(input).unwrap().contains(word)
}

#[test]
fn it_finds_the_step_that_a_float_square_root_misses() {
    let found = steered("n: 1..=1e18", "", |input| numbers(input)[0].isqrt().to_string());
    assert!(count(&found, |test| (test[0] as f64).sqrt() as i128 != test[0].isqrt()) > 0);
}

#[test]
fn it_finds_more_of_a_rare_answer() {
    fn is_balanced(test: &[i128]) -> bool {
        test[1..].iter().zip([1, -1].iter().cycle()).map(|(a, sign)| a * sign).sum::<i128>() == 3
    }
    let answer = |input: &[u8]| is_balanced(&numbers(input)).to_string();
    let found = steered("n: 1..=50\na: [1..=1000; n]", "", answer);
    let balanced = count(&found, |test| test[0] >= 6 && is_balanced(test));
    assert!(balanced >= 5, "{balanced}");
}

#[test]
fn it_finds_budgets_on_which_a_greedy_choice_is_wrong() {
    fn fullest(test: &[i128]) -> i128 {
        let mut sums = std::collections::BTreeSet::from([0]);
        for cost in &test[2..] {
            let more = sums.iter().map(|sum| sum + cost).filter(|&sum| sum <= test[1]);
            sums.extend(more.collect::<Vec<_>>());
        }
        sums.pop_last().unwrap()
    }
    fn greedy(test: &[i128]) -> i128 {
        let mut costs = test[2..].to_vec();
        costs.sort();
        costs.iter().rfold(0, |sum, cost| if sum + cost <= test[1] { sum + cost } else { sum })
    }
    let answer = |input: &[u8]| fullest(&numbers(input)).to_string();
    let found = steered("n: 1..=8, budget: 1..=1e18\ncosts: [1..=1e9; n]", "", answer);
    let wrong = count(&found, |test| greedy(test) != fullest(test));
    // Over 16 seeds the search finds 6 to 23, and a suite without it 1 to 4.
    assert!(wrong >= 6, "{wrong}");
}

#[test]
fn it_uses_the_words_and_numbers_of_the_reference() {
    let source = "// \"comment\"\nif s.contains(\"needle\") { println!(\"found\") }";
    let answer = |input: &[u8]| if has(input, "needle") { "found" } else { "no" }.to_owned();
    let found = steered("s: string(\"a-z\", 1..=99)", source, answer);
    let with = |word| found.iter().filter(|input| has(input, word)).count();
    assert!(with("needle") >= 5 && with("comment") == 0);

    let is_a_day_apart = |test: &[i128]| test[1..].windows(2).any(|two| two[1] - two[0] == 86_400);
    let answer = |input: &[u8]| is_a_day_apart(&numbers(input)).to_string();
    let found = steered("n: 1..=50\ntimes: [0..=1e9; n]", "const int DAY = 86'400;", answer);
    assert!(count(&found, is_a_day_apart) >= 5);
}

#[test]
fn it_varies_the_samples() {
    let clues = Clues { samples: &[b"xxkeywordxx\n".to_vec()], ..Clues::default() };
    let ask = &mut |input: &[u8]| Some(vec![has(input, "keyword").into()]);
    let found = described("s: string(\"a-z\", 1..=99)").steer(1, &clues, 128, ask);
    let with = |word| found.iter().filter(|(input, _)| has(input, word)).count();
    assert!(with("keyword") >= 3 && with("key") >= with("keyword") + 3);
}

#[test]
fn it_ends_where_no_input_gets_an_answer() {
    let mut asked = 0;
    let found = described("a: [1..=1e9; 1..=50]").steer(1, &Clues::default(), 128, &mut |_| {
        asked += 1;
        None
    });
    assert_eq!((found.len(), asked), (0, 500));
}
