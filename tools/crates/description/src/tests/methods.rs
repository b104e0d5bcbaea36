use super::{Description, described, shown, shrunk};
use support::diagnostic::Fault;
use syntax::core_code::Signature;

fn method(source: &str, parameters: &str) -> Result<Description, Fault> {
    let code = format!("impl Solution {{ pub fn solve(&self, {parameters}) -> i32 {{ 0 }} }}");
    described(source).for_method(&Signature::find(&code, None).unwrap().parameters)
}

const TREE: &str = "root: Option<Box<TreeNode>>";

#[test]
fn every_kind_of_argument_is_generated_and_shrunk() {
    for (source, parameters, smallest) in [
        ("n: 0..=30\na: sorted [-9..=9; n]\nk: 0..=n", "k: i32, a: Vec<i32>", "0,[]"),
        (
            "n: 2..=9, m: 1..=20\nedges: connected graph(n, m)",
            "edges: Vec<Vec<i32>>",
            "[[1,2]]|[[2,1]]",
        ),
        (
            "s: string(\"a\\\"中 \", 0..=9), c: char(\"xy\"), f: bool",
            "s: String, c: char, f: bool",
            "\"\",'x',false|\"\",x,false",
        ),
        ("h, w: 1..=5\ng: grid(\"01\", h, w)", "g: Vec<Vec<char>>", "[['0']]|[[0]]"),
        ("head: [1..=9; 1..=20], x: 0.5..=9.5", "head: Option<Box<ListNode>>, x: f64", "{1},0.5"),
        ("spans: [increasing (0..=9, 0..=9); 1..=5]", "spans: Vec<Interval>", "[[0,1]]"),
        ("root: bintree(0..=30, 1..=9)", TREE, "{}"),
        ("n: 2..=30\nroot: complete bst(n, 1..=99)", TREE, "{2,1}"),
    ] {
        let description = method(source, parameters).unwrap();
        let inputs: Vec<_> =
            (0..60).map(|index| description.stress_case(1, index * 3).unwrap()).collect();
        assert!(inputs.iter().all(|input| description.validate(input).is_ok()));
        let (found, _) =
            shrunk(&description, inputs.iter().max_by_key(|input| input.len()).unwrap(), &|_| true);
        assert!(smallest.split('|').any(|wanted| wanted == found.trim_end()), "{source}\n{found}");
    }
}

#[test]
fn a_tree_shrinks_to_the_shape_that_fails() {
    let description = method("root: bintree(0..=30, 1..=9)", TREE).unwrap();
    let (found, _) = shrunk(&description, b"{5,3,8,#,4,7,9,#,#,6}", &|input| input.contains(&b'#'));
    assert_eq!(found, "{1,#,1}\n");
}

#[test]
fn a_fault_points_into_the_literal() {
    for (source, parameters, input, wanted) in [
        (
            "n: 1..=9\na: [[1..=9; 2]; n]",
            "a: Vec<Vec<i32>>",
            "[[1,2],[3, 40]]",
            "40: a[1][1] must be in 1..=9",
        ),
        (
            "n: 1..=9\na, b: [1..=9; n]",
            "a: Vec<i32>, b: Vec<i32>",
            "[1],[1,2]",
            "[1,2]: b has 2 items, but must have n, and n is 1",
        ),
        (
            "k: 1..=9, n: 1..=2\na: [1..=9; n]",
            "k: i32, a: Vec<i32>",
            "1,[1,2,3]",
            "[1,2,3]: n must be in 1..=2",
        ),
        ("root: bst(1..=9, 1..=9)", TREE, "{1,2}", "{1,2}: root[1] must be more than root[0]"),
        (
            "root: complete bintree(1..=9, 1..=9)",
            TREE,
            "{1,#,2}",
            "{1,#,2}: root must be a complete tree",
        ),
    ] {
        let found = shown(
            &method(source, parameters).unwrap().validate(input.as_bytes()).unwrap_err(),
            input,
        );
        assert!(found.starts_with(wanted), "{source}\n{found}");
    }
}

#[test]
fn a_description_must_fit_the_signature() {
    for (source, parameters, wanted) in [
        ("num: [1..=9; 3]", "nums: Vec<i32>", "rename `num` to `nums`"),
        ("x: 1..=1e10", "x: i32", "1..=1e10: this range does not fit in `i32`"),
        ("root: [1..=9; 3]", TREE, "describe it like `bintree(0..=100, 1..=100)`"),
        ("x: 1..=9, a: [1..=9; 3]", "x: i32", "[1..=9; 3]: the method has no parameter for this"),
    ] {
        let found = shown(&method(source, parameters).unwrap_err(), source);
        assert!(found.contains(wanted), "{source}\n{found}");
    }
}
