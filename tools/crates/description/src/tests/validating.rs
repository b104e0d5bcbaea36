use super::{described, shown};

#[test]
fn the_offending_value_is_marked() {
    let boats = "n: 1..=9, limit: 1..=100\nweights: [1..=limit; n]";
    let queries = "q: 1..=9\nqs: [(1, x: 1..=9) | (2, l: 1..=9, r: l..=9); q]";
    let tree = "n: 1..=9\nedges: tree(n)";
    for (source, input, wanted) in [
        (boats, "4 100\n40 55 130 70\n", "130: weights[2] must be in 1..=limit, and limit is 100;"),
        (boats, "2 100\n40 5x\n", "5x: weights[1] must be an integer, not `5x`"),
        (boats, "2 100\n40\n", ": the input ends where weights[1] should be"),
        (boats, "1 100\n40 41\n", "41: the input should have ended before this"),
        (
            boats,
            "1 99999999999999999999999999999999999999999999 1",
            "99999999999999999999999999999999999999999999: limit must be in",
        ),
        (queries, "2\n1 5\n2 6 4\n", "4: qs[1].r must be in l..=9, and l is 6"),
        (queries, "1\n3 5\n", "3: qs[0] must start with 1 or 2"),
        (tree, "4\n1 2\n2 3\n3 1\n", "3 1: edges[2] closes a cycle"),
        (tree, "3\n1 2\n2 1\n", "2 1: edges[1] repeats the edge edges[0]"),
        (
            "g: connected graph(4, 3)",
            "1 2\n2 3\n3 1",
            "1 2\n2 3\n3 1: g must be connected, but has 2 parts",
        ),
        ("g: directed acyclic graph(2, 1..=1)", "1 1", "1 1: g[0] joins a vertex to itself"),
        ("g: directed acyclic graph(3, 3)", "1 2 2 3 3 1", "1 2 2 3 3 1: g must not have a cycle"),
        ("p: 2..=1e10 where prime(p)", "3215031751", "3215031751: `prime(p)` must hold"),
        ("s: string(\"a-z\", 3) first 2", "abc", "c: s has `c`, which is not among the first 2"),
        (
            "a: [1..=2; 2] where count(a, 2) > 0",
            "1 1",
            "1 1: `count(a, 2) > 0` must hold, and the count is 0",
        ),
        (
            "cases 2\na: [1..=9; 2]\nk: [1..=sum(a); 2]",
            "2\n4 4\n8 8\n1 1\n2 3",
            "3: k[1] must be in 1..=sum(a), and sum(a) is 2",
        ),
        ("g: directed reachable graph(3, 2)", "1 2 3 2", "1 2 3 2: g has no path from 1 to 3"),
        (
            "g: directed graph(3, 2) reachable from 2",
            "1 2 2 3",
            "1 2 2 3: g has no path from 2 to 1",
        ),
        ("f: functional(3)", "2 2 1", "2: f[1] points at itself"),
        ("p: unordered parents(4)", "1 4 3", "4: p[1] is on a cycle"),
        ("p: parents(3) root 0", "0 1 0", "0: p[2] has no parent, like p[0]"),
        ("p: parents(3) root -1", "0 1 1", "0: p[0] must be a vertex, or -1"),
        ("a: [(x: distinct 1..=9, 1..=9); 2]", "4 1\n4 2", "4 2: a[1].x must differ from a[0].x"),
        ("a: [(1..=9, increasing 1..=9); 2]", "1 2\n3 2", "3 2: a[1].1 must be more than a[0].1"),
        ("a: symmetric [[0..=9; 2]; 2]", "0 1\n2 0", "2 0: a[1] must be symmetric with a[0]"),
        ("a: [[1..=9; 2]; 2] diagonal 0", "0 1\n2 3", "3: a[1][1] must be in 1..=9, or as `diag"),
        ("s: positive digits(1..=5)", "0", "0: s must be positive"),
        ("a: [[0..=9; 2]; 1] where cells(a, 0) == 1", "0 0", "0 0: `cells(a, 0) == 1` must hold"),
        ("p: perm(3)", "2 3 2", "2: p[2] must differ from p[0]"),
        ("a: increasing [1..=9; 3]", "1 4 4", "4: a[2] must be more than a[1]"),
        ("e: distinct (1..=9, 1..=9)", "4 4", "4 4: e must be distinct"),
        ("s: string(\"a-z\", 1..=5)", "abCd", "C: s has `C`, which is not one of `a-z`"),
        ("s: string(\"a-z\", 3)", "ab", "ab: s has 2 characters, but its length must be 3"),
        ("s: digits(1..=5)", "012", "0: s must not start with 0"),
        ("s: brackets(4)", "())(", "): s must be balanced"),
        ("g: grid(\".\", 2, 2) once \"S\"", "S.\n.S", ".S: g[1] has a second `S`"),
        ("x: 0.00..=1.00", "0.125", "0.125: x must be a number with at most 2 decimals"),
        ("n, m: 1..=9 where n*m <= 20", "5 6", "6: `n*m <= 20` must hold, and n is 5 and m is 6"),
        (
            "cases 1..=5\nn: 1..=9 where sum(n) <= 10",
            "2\n6\n7\n",
            "7: `sum(n) <= 10` must hold, and the sum reaches 13 here",
        ),
        (
            "until eof (1..=2)\nn: 1..=9",
            "1 2 3",
            "1 2 3: the input has 3 cases, but must have 1..=2",
        ),
        ("until \"0\"\nn: 1..=9", "1 2", ": the input ends where n should be"),
    ] {
        let found = shown(&described(source).validate(input.as_bytes()).unwrap_err(), input);
        assert!(found.starts_with(wanted), "{source}\n{found}");
    }
}

#[test]
fn tests_are_accepted_however_they_were_saved() {
    for (source, input) in [
        ("n: 1..=9\na: [0..2^64; n]", "\u{feff}2 \r\n\r\n18446744073709551615\r\n\t0"),
        ("n: 1..=9\ns: [line(\"a-z \", 0..=5); n]", "3 \r\n a b\r\n\r\nabcde \r\n"),
        ("a: [1..=9; 0..=5]\nb: [1..=9; 0..=5]\nk: 1..=9", "\n1 2 3\n4\n"),
        ("p, q: 2..=1e18 where prime(p) && prime(q)", "998244353 999999999999999989"),
        ("x, y: -1.000..=1.000", "-0.5 1"),
        ("t: (00..=23, 00..=59) joined \":\", a: [1..=99; 1..=5] joined \",\"", "09:05 1, 22,3\n"),
        ("qs: [(1) | (1, 1..=9); 2]", "1 5\n1\n"),
        ("cases 1..=5 {\n w: [string(\"ab\", 1..=9); 2]\n}\nwhere sum(len(w)) <= 4", "1\nab\nab\n"),
    ] {
        assert_eq!(described(source).validate(input.as_bytes()), Ok(()), "{source}");
    }
}

#[test]
fn commas_and_brackets_are_read_written_and_shrunk() {
    for (source, input, smallest, wrong, reason) in [
        ("a: bracketed [0..=9; 0..=9]", "[3, 8,6]", "[8]", "3,8", "a must start with `[`"),
        ("a: bracketed [0..=9; 0..=9]", "[8,1]", "[8]", "[3 8]", "a must end with `]`"),
        (
            r#"a: bracketed [(0..=9, 0..=9); 1..=9] joined ", ""#,
            "[[1,5],[8,2]]",
            "[[8, 0]]",
            "[[1]]",
            "follow a `,`",
        ),
        (
            "a: bracketed [[0..=9; 0..=9]; 1..=9], k: 1..=7",
            "[[],[1,8]] 2",
            "[[8]] 1",
            "[] 1",
            "has 0 items",
        ),
        (
            r#"a: [[0..=9; 1..=9] joined ","; 2..=9] joined ";""#,
            "1,8;3;4,5",
            "8;0",
            "1,2",
            "has 1 item",
        ),
        (r#"a: [(0..=9, 0..=9); 1..=9] joined ",""#, "1 2,8 4", "8 0", "1 2,3", "ends where"),
        (
            r#"a: bracketed [quoted string("78", 1..=3); 1..=9]"#,
            r#"["7","78"]"#,
            r#"["8"]"#,
            "[7]",
            "start with `\"`",
        ),
        (
            "(n: 1..=9, k: 1..=7) joined \",\"\na: [0..=9; n] joined \",\"",
            "2,5\n1,8",
            "1,1\n8",
            "2,5\n1",
            "follow",
        ),
    ] {
        let description = described(source);
        let (shrunk, _) = super::shrunk(&description, input.as_bytes(), &|it| it.contains(&b'8'));
        assert_eq!(shrunk.trim_end(), smallest, "{source}");
        let fault = description.validate(wrong.as_bytes()).unwrap_err();
        assert!(fault.message.contains(reason), "{source}: {}", fault.message);
        for index in 0..60 {
            assert_eq!(description.validate(&description.stress_case(1, index).unwrap()), Ok(()));
        }
    }
}
