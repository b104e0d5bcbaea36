use super::{Description, described, shown};

#[test]
fn other_spellings_mean_the_same() {
    let inputs = |source: &str| {
        (0..20).map(|index| described(source).stress_case(1, index).unwrap()).collect::<Vec<_>>()
    };
    let wanted = inputs("n: 1..=200000, m: 1..=200000\na: sorted [0..=1023; n]");
    for source in [
        "n，m：1..=2e5\r\na：sorted 【0..1024；n】，\r\n",
        "\u{feff}  1 ≤ n, m ≤ 2×10⁵  # sizes\n\n a: [0..2^10; n] sorted // values",
        "$1 \\le n, m \\le 2 \\times 10^{5}$; mut a: nondecreasing [0..<1<<10; n]",
        "n in 1~200,000, m: 1...200_000,\na: sorted [\n  0..=(2**5-1)*33; n\n]",
    ] {
        assert_eq!(inputs(source), wanted, "{source}");
    }
}

#[test]
fn inequalities_declare_values() {
    let inputs = |source: &str| {
        let description = described(source);
        (0..30).map(|index| description.stress_case(1, 7 * index).unwrap()).collect::<Vec<_>>()
    };
    for (typed, meant) in [
        ("n(1<=n<=100)", "n: 1..=100"),
        ("n, k（1≤k≤n≤100）", "n: 1..=100, k: 1..=n"),
        ("k, n (1 <= k < n <= 100)", "k: 1..=99, n: k+1..=100"),
        ("n, m (1≤n,m≤9, n*m≤20), x (9≥x>0)", "n, m: 1..=9 where n*m <= 20, x: 1..=9"),
        ("cases 1 <= t <= 100\n0.5 < x <= 2", "cases 1..=100\nx: 0.6..=2"),
        ("cases t(1≤t≤5) { n: 1..=9 }", "cases 1..=5\nn: 1..=9"),
        ("n, m: 1..=9\nq: [(1≤l≤r≤n, 0≤y<m); 3]", "n, m: 1..=9\nq: [(l: 1..=n, l..=n, 0..m); 3]"),
        ("n: 2..=9\ne: tree(n, 1<=w<=9)", "n: 2..=9\ne: tree(n, 1..=9)"),
        ("root: [1..=9; 2]\ncells: root[0]..=9", "a: [1..=9; 2]\nb: a[0]..=9"),
    ] {
        assert_eq!(inputs(typed), inputs(meant), "{typed}");
    }
}

#[test]
fn an_alphabet_may_be_written_as_in_a_regular_expression() {
    let input = |alphabet: &str| {
        described(&format!("s: string(\"{alphabet}\", 500)")).stress_case(1, 0).unwrap()
    };
    assert_eq!(input("[a-c0-9]"), input("a-c0-9"));
    assert_ne!(input("[()]"), input("()"));
}

#[test]
fn a_position_that_is_taken_to_count_from_1_gets_a_hint() {
    let source = "n: 2..=5\np: [1..=i; n-1]";
    let found = shown(&described(source).stress_case(1, 0).unwrap_err(), source);
    assert!(found.ends_with("`i` counts from 0"), "{found}");
}

#[test]
fn a_mistake_is_marked_and_has_a_suggestion() {
    for (source, wanted) in [
        ("n: 1..100", "..: say whether 100 is included; write `1..=100` to include it"),
        (
            "size: 1..=9\na: [1..=9; szie]",
            "szie: there is no earlier value named `szie`; did you mean `size`?",
        ),
        ("k: 1..=n, n: 1..=9", "n: there is no earlier value named `n`; `n` comes later"),
        ("n: usize", "usize: there is no earlier value named `usize`; give its range"),
        ("n 1..=9", "n: `n` has no meaning here; a colon follows a name"),
        ("a: [1..=9; 3", "[: this `[` is never closed; add a `]`"),
        ("a: [1..=9, 3]", ",: expected `;` and the list's length"),
        (
            "a: distinkt [1..=9; 3]",
            "distinkt: `distinkt` has no meaning here; did you mean `distinct`?",
        ),
        ("s: strng(\"a-z\", 3)", "strng: `strng(..)` is not known here; did you mean `string`?"),
        ("n: 1..=9 m: 1..=9", "m: expected `,` or a new line"),
        ("n: 1..=9, n: 1..=9", "n: there is already a value named `n`"),
        ("n: connected 1..=9", "connected: `connected` does not apply"),
        ("n: 1..=1e100", "1e100: this number is over the limit of 1e37"),
        (
            "cases 1..=9; n: 1..=9; sum n <= 20",
            "sum: there is no earlier value named `sum`; a sum over",
        ),
        (
            "n: 1..=9 odd",
            "odd: expected `,` or a new line, found `odd`; any other rule is a condition",
        ),
        ("s: ['a'..='z'; 3]", "'a': characters are not a range of numbers; write `char("),
        ("x: float(0..=1, 3)", "float: `float(..)` is not known here; a range with decimals"),
        ("1 <= n <= 9\n1 <= a[i] <= 9", "a: there is no earlier value named `a`; a list is"),
        ("n (n <= 9)", "n: `n` needs a lower and an upper bound"),
        ("n: distinct 1..=9", "1..=9: only a list, a tuple or a column can be distinct"),
        ("a: symmetric [[1..=9; 2]; 3]", "[[1..=9; 2]; 3]: a symmetric matrix needs one size"),
        ("n: 1..=9/0", "9/0: this divides by zero"),
        ("", ": expected a value"),
    ] {
        let found = shown(&Description::parse(source).unwrap_err(), source);
        assert!(found.starts_with(wanted), "{source}\n{found}");
    }
}

#[test]
fn the_impossible_and_the_enormous_are_refused() {
    for (source, wanted) in [
        ("n: 5..=1", "5..=1: this range is empty"),
        ("n: 1..=5, k: 6..=n", "6..=n: this range is empty"),
        ("n: 4..=9\na: distinct [1..=3; n]", "[1..=3; n]: there are too few different values"),
        ("n: 1..=3, m: 4..=9\ng: graph(n, m)", "graph(n, m): there are too few vertices"),
        ("n: 9..=20, m: 1..=5\ng: connected graph(n, m)", "graph(n, m): there are too few edges"),
        (
            "cases 10..=20\nn: 5..=9 where sum(n) <= 30",
            "sum(n) <= 30: even the smallest values exceed this sum",
        ),
        ("a, b: 1..=9 where a + b > 20", "a + b > 20: no values in their ranges meet"),
        ("n: 1..=1e12\na: [1..=9; n]", "[1..=9; n]: this can make an input of more than 256 MB"),
        (
            "h, w: 1..=1e5\ng: grid(\".#\", h, w)",
            "grid(\".#\", h, w): this can make an input of more than",
        ),
        ("cases 1e9\nn: 1..=9", "cases 1e9\nn: 1..=9: this can make an input of more than"),
        (
            &format!("a: {}1{}", "[".repeat(900), "; 1]".repeat(900)),
            "[: brackets nest more than 16 deep",
        ),
        (&format!("a: 0..={}1", "1+".repeat(5000)), "1: an expression has at most 200 parts"),
        (&"repeat 1\n".repeat(900), "repeat: a description has at most"),
    ] {
        let found = shown(&Description::parse(source).unwrap_err(), source);
        assert!(found.starts_with(wanted), "{source}\n{found}");
    }
}

#[test]
fn a_condition_that_nothing_meets_ends_the_suite_with_one_error() {
    let no_such_kind =
        "q: 1..=1e5\nops: [(1, x: 1..=9) | (2, y: 0..=9); q] where count(ops, 4) >= 1";
    for source in ["a, b: 1..=1e9 where a*2 == b*2 + 1", no_such_kind] {
        let description = described(source);
        let results: Vec<_> = description.suite(1).collect();
        assert!(
            matches!(&results[..], [Err(fault)] if fault.message == "found no input that meets this")
        );
        assert!(description.stress_case(1, 0).is_err());
    }
}
