use syntax::core_code::Signature;

use crate::{Description, Probe};

const STACK: &str = "impl Solution {
    pub fn push(&mut self, x: i32) {} pub fn pop(&mut self) {} pub fn min(&self) -> i32 {} }";

fn calls(source: &str) -> Result<Description, String> {
    let parameters = Signature::find(STACK, None).unwrap().parameters;
    Description::parse(source).unwrap().for_method(&parameters).map_err(|fault| fault.message)
}

#[test]
fn no_call_finds_the_class_empty_and_a_failure_shrinks_to_the_fewest() {
    let stack =
        calls(r#"calls: [("PSH", -9..=9) pushes | "POP" pops | "MIN" peeks; 1..=300]"#).unwrap();
    let mut longest = String::new();
    for index in 0..300 {
        let input = String::from_utf8(stack.stress_case(1, index).unwrap()).unwrap();
        input.split(',').fold(0, |held, call| {
            assert!(held > 0 || call.contains("PSH"), "{input}");
            held + i32::from(call.contains("PSH")) - i32::from(call.contains("POP"))
        });
        if input.len() > longest.len() && input.contains(r#""POP","MIN""#) {
            longest = input;
        }
    }
    let fails = &mut |input: &[u8]| match str::from_utf8(input).unwrap().contains(r#""POP","MIN""#)
    {
        true => Probe::Fails,
        false => Probe::Passes,
    };
    assert_eq!(
        stack.shrink(longest.as_bytes(), fails).unwrap(),
        b"[\"PSH0\",\"PSH0\",\"POP\",\"MIN\"]\n"
    );
    assert_eq!(stack.validate(br#"["push","min"],[[1],[]]"#), Ok(()));
    let fault = stack.validate(br#"["PSH1","POP","MIN"]"#).unwrap_err();
    assert_eq!(fault.message, "call 3 needs an item, but the class holds none");
    assert!(stack.validate(br#"["PSH10"]"#).is_err());
}

#[test]
fn calls_must_fit_the_class() {
    assert_eq!(
        calls(r#"calls: [("push", 7); 1]"#).unwrap().stress_case(1, 0).unwrap(),
        b"[\"push\"],[[7]]\n"
    );
    assert!(calls(r#"calls: ["push"; 1]"#).unwrap_err().contains("no method with this name"));
    assert!(calls(r#"calls: ["pop" pops; 1]"#).unwrap_err().contains("no call adds one"));
}
