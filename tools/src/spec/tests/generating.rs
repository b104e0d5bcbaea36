use std::collections::BTreeMap;

use super::{described, numbers};

fn suite(source: &str) -> BTreeMap<String, Vec<i128>> {
    let description = described(source);
    let tests: Vec<_> = description.suite(1).map(Result::unwrap).collect();
    let named: BTreeMap<_, _> =
        tests.iter().map(|(name, input)| (name.clone(), numbers(input))).collect();
    assert_eq!(named.len(), tests.len(), "a name is used twice");
    assert!((200..=300).contains(&tests.len()), "{} tests", tests.len());
    named
}

#[test]
fn a_suite_reaches_every_bound_and_relation() {
    let tests = suite("a: 2..=100, b: 1..=1e5, c: -1e18..=1e18");
    let has = |wanted: &dyn Fn(&[i128]) -> bool| tests.values().any(|test| wanted(test));
    let big = 10i128.pow(18);
    for (at, ends) in
        [[2, 3, 99, 100], [1, 2, 99_999, 100_000], [-big, 1 - big, big - 1, big]].iter().enumerate()
    {
        assert!(ends.iter().all(|&end| has(&|test| test[at] == end)), "{ends:?}");
    }
    assert!(
        has(&|t| t[..2] == [2, 100_000]) && has(&|t| t[..2] == [100, 1]) && has(&|t| t[2] == 0)
    );
    assert!(has(&|t| t[0] > 10 && t[1] == t[0]) && has(&|t| t[0] > 10 && t[1] == t[0] + 1));
    assert!(
        tests.values().filter(|test| test[1] > 5000).count() <= 30,
        "too many for a slow reference"
    );
}

#[test]
fn trees_come_as_paths_and_stars() {
    let tests = suite("n: 1..=500\nedges: tree(n)");
    let degree = |name: &str, vertex| tests[name][1..].iter().filter(|&&end| end == vertex).count();
    assert_eq!(degree("largest-star", 1), 499);
    assert!(
        degree("largest-path", 1) == 1
            && (1..=500).all(|vertex| degree("largest-path", vertex) <= 2)
    );
}

#[test]
fn a_bounded_sum_is_used_up_by_one_case_and_by_many() {
    let tests = suite("cases 1..=100\nn: 1..=1000 where sum(n) <= 1000\ns: string(\"ab\", n)");
    assert_eq!(tests["largest"], [1, 1000]);
    assert_eq!(tests["many-cases"][0], 100);
    assert_eq!(tests["largest-cases"][1..].iter().sum::<i128>(), 1000);
    assert!(matches!(tests["big-then-small"][..], [10, 200..=1000, 1..=5, ..]));
}

#[test]
fn a_bounded_product_is_split_in_several_ways() {
    let tests = suite("h, w: 1..=900 where h*w <= 900\ng: grid(\".#\", h, w)");
    let has =
        |wanted: &dyn Fn(i128, i128) -> bool| tests.values().any(|test| wanted(test[0], test[1]));
    assert!(has(&|h, _| h == 900) && has(&|_, w| w == 900) && has(&|h, w| h.min(w) >= 20));
}

#[test]
fn long_lists_keep_their_order() {
    let description =
        described("a: increasing [-1e18..=1e18; 5000]\nb: nonincreasing [-9..=9; 5000]");
    assert!((0..4).all(|index| {
        description.stress_case(1, index).is_ok_and(|input| description.validate(&input).is_ok())
    }));
}

/// If this changes, raise `GENERATOR_VERSION` too.
#[test]
fn a_seed_gives_the_same_inputs_everywhere() {
    let description = described(
        "cases 1..=5\nn: 2..=30\na: [-1e18..=1e18; n]\ns: string(\"a-z\", n)\ne: tree(n, 0.0..=9.9)",
    );
    let all: Vec<u8> = description.suite(7).flat_map(|test| test.unwrap().1).collect();
    assert_eq!(
        (super::super::GENERATOR_VERSION, xxhash_rust::xxh64::xxh64(&all, 0)),
        (3, 17_434_105_850_935_585_093)
    );
    assert_ne!(description.stress_case(7, 50), description.stress_case(8, 50));
}
