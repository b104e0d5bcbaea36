use super::*;

#[test]
fn common_shapes_are_described() {
    for (input, answer, may_repeat, expected) in [
        ("3\n4 -1 6\n", "9\n", false, "n: 1..=2e5\na: [-1e9..=1e9; n]"),
        ("4 2\n1 2\n3 4\n", "2\n", false, "n: 1..=1e9, m: 1..=2e5\na: [(1..=1e9, 1..=1e9); m]"),
        (
            "2 3\n1 2\n1 2\n3 4\n3 4\n3 4\n",
            "2\n",
            false,
            "n: 1..=2e5, m: 1..=2e5\na: [(1..=1e9, 1..=1e9); n]\nb: [(1..=1e9, 1..=1e9); m]",
        ),
        ("3\n1 2\n1 3\n", "2\n", false, "n: 1..=2e5\na: [(1..=1e9, 1..=1e9); n-1]"),
        ("2\n2\n1 2\n3\n4 5 6\n", "3\n15\n", false, "cases 1..=10\nn: 1..=2e5\na: [1..=1e9; n]"),
        ("2 3\n#.#\n..#\n", "3\n", false, "n: 1..=1000, m: 1..=1000\na: grid(\"#.\", n, m)"),
        ("2 3\n1 2 3\n4 0 6\n", "3\n", false, "n: 1..=1000, m: 1..=1000\na: [[0..=1e9; m]; n]"),
        ("5\nriver\n", "2\n", false, "n: 1..=1e9\ns: string(\"a-z\", 1..=1e5)"),
        (
            "1.5 2\n3.25 4\n",
            "3\n13\n",
            true,
            "until eof (1..=10)\nn: 0..=1e9 decimals 2, m: 1..=1e9",
        ),
        ("1 2\n3 4\n0 0\n", "3\n7\n", true, "until \"0 0\" (1..=10)\nn: 1..=1e9, m: 1..=1e9"),
    ] {
        let found = describe(&[(input.into(), answer.into())], may_repeat);
        assert_eq!(found.as_deref(), Some(expected));
    }
}

#[test]
fn a_shape_must_fit_every_sample() {
    let samples = |inputs: [&str; 2]| inputs.map(|input| (input.to_owned(), "1\n".to_owned()));
    let found = describe(&samples(["2 2\n5 6\n", "3 1\n7\n"]), false);
    assert_eq!(found.as_deref(), Some("n: 1..=1e9, m: 1..=2e5\na: [1..=1e9; m]"));
    assert_eq!(describe(&samples(["I am here\n", "so long\n"]), false), None);
}
