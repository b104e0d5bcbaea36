use super::{Probe, described, numbers, shrunk};

type Fails = fn(&[i128]) -> bool;

fn degree_reaches(edges: &[i128], wanted: usize) -> bool {
    edges.iter().any(|end| edges.iter().filter(|&other| other == end).count() >= wanted)
}

#[test]
fn typical_slips_shrink_to_their_smallest_input() {
    let array = "n: 1..=1000\na: [1..=1e9; n]";
    let field = "until eof\nn, m: 1..=20, k: 0..=100\ncells: [(1..=n, 1..=m); k]";
    let slips: [(&str, Fails, &[&str]); 9] = [
        (array, |t| t[1..].windows(2).any(|pair| pair[0] > pair[1]), &["2\n2 1\n"]),
        (
            array,
            |t| t[1..].windows(2).any(|pair| pair[0] > 1000 && pair[0] == pair[1]),
            &["2\n1001 1001\n"],
        ),
        (array, |t| t[0] >= 12, &["12\n1 1 1 1 1 1 1 1 1 1 1 1\n"]),
        (
            "n: 1..=50\np: perm(n)",
            |t| t[1..].windows(3).any(|w| w[0] > w[1] && w[1] > w[2]),
            &["3\n3 2 1\n"],
        ),
        ("a, b: 1..=1e9", |t| t[0] > 100 && t[1] == t[0] + 1, &["101 102\n"]),
        (field, |t| t[2] > 0 && t[0] > 1 && t[3..5] == t[..2], &["2 1 1\n2 1\n"]),
        (
            "cases 1..=50\nx: -99..=99",
            |t| t[1..].windows(2).any(|w| w[0] < 0 && w[1] > 0),
            &["2\n-1\n1\n"],
        ),
        (
            "n: 1..=99\np: parents(n)",
            |t| t[1..].iter().any(|&p| p > 1 && t[p as usize - 1] > 1),
            &["4\n1 2 3\n"],
        ),
        (
            "n, q: 1..=99\nqs: [(1, 1..=n) | (2, l: 1..=n, l..=n); q]",
            |t| t[2] == 2 && t[4] > t[3],
            &["2 1\n2 1 2\n"],
        ),
    ];
    for (source, fails, wanted) in slips {
        let description = described(source);
        let inputs = (100..2000).map(|index| description.stress_case(3, index).unwrap());
        let input = inputs.into_iter().find(|input| fails(&numbers(input))).expect(source);
        let (found, probes) = shrunk(&description, &input, &|input| fails(&numbers(input)));
        assert!(wanted.contains(&&*found) && probes < 900, "{source}\n{found}{probes} probes");
    }
}

#[test]
fn trees_and_graphs_stay_what_they_are() {
    let slips: [(&str, Fails, usize); 3] = [
        (
            "n: 1..=60\nw: [1..=9; n]\ne: tree(n)",
            |t| degree_reaches(&t[1 + t[0] as usize..], 3),
            11,
        ),
        ("n: 1..=60, m: 0..=99\ne: connected graph(n, m)", |t| t[1] >= t[0], 8),
        (
            "n: 1..=60, m: 0..=99\ne: directed acyclic graph(n, m)",
            |t| degree_reaches(&t[2..], 3),
            8,
        ),
    ];
    for (source, fails, wanted) in slips {
        let description = described(source);
        let (_, input) =
            description.suite(1).map(Result::unwrap).find(|(name, _)| name == "largest").unwrap();
        let (found, _) = shrunk(&description, &input, &|input| fails(&numbers(input)));
        assert_eq!(numbers(found.as_bytes()).len(), wanted, "{source}\n{found}");
    }
}

#[test]
fn an_overflow_keeps_only_the_numbers_that_it_needs() {
    let input = format!("40\n{}\n", "60000000 ".repeat(40));
    let overflows = |input: &[u8]| numbers(input)[1..].iter().sum::<i128>() > i32::MAX.into();
    let (found, _) = shrunk(&described("n: 1..=99\na: [1..=1e9; n]"), input.as_bytes(), &overflows);
    assert_eq!(numbers(found.as_bytes())[0], 3, "{found}");
}

#[test]
fn a_large_test_takes_few_large_probes() {
    let values: Vec<String> = (0..20_000).map(|index| (index * 7 + 1).to_string()).collect();
    let input = format!("20000\n{}\n", values.join(" "));
    let bytes = std::cell::Cell::new(0);
    let (found, _) =
        shrunk(&described("n: 1..=2e5\na: [1..=1e9; n]"), input.as_bytes(), &|input| {
            bytes.set(bytes.get() + input.len());
            [7001, 70_001].iter().all(|wanted| numbers(input)[1..].contains(wanted))
        });
    assert_eq!(found, "2\n7001 70001\n");
    assert!(bytes.get() < 30 * input.len(), "{} bytes probed", bytes.get());
}

#[test]
fn strings_lose_their_letters() {
    let has_gap = |input: &[u8]| input.windows(2).any(|pair| pair == b"  ");
    let (found, _) = shrunk(
        &described("cases 1..=9\ns: line(\"a-z \", 1..=99) trimmed"),
        b"2\nto be\nor  not to be\n",
        &has_gap,
    );
    assert_eq!(found, "1\na  a\n");
}

#[test]
fn stopping_keeps_the_best_so_far() {
    let mut probed = Vec::new();
    let best = described("n: 1..=9\na: [1..=9; n]").shrink(b"4\n9 8 7 6\n", &mut |input| {
        probed.push(input.to_vec());
        if probed.len() == 1 { Probe::Fails } else { Probe::Stop }
    });
    assert_eq!((best.unwrap(), probed.len()), (probed[0].clone(), 2));
}
