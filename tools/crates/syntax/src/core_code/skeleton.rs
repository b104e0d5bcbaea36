//! A first `main.rs`: from a known signature, or with types guessed from a puzzle's samples.

use std::iter;

use super::Signature;
use super::outline::Passing;
use crate::core_code::literal::{self, Integer, MAX_NESTING, Parameter, Type};

const GUESSED: &str = "\
// The types are guessed from the samples. Paste the judge's Rust template over this file:
// the judge calls the method by its own name.
";

/// `samples` are pairs of an input and its answer.
pub fn skeleton(samples: &[(String, String)]) -> String {
    let inputs: Vec<_> = samples.iter().map(|(input, _)| split_arguments(input)).collect();
    let column = |index| inputs.iter().filter_map(|it| it.get(index).copied()).collect::<Vec<_>>();
    let count = inputs.first().map_or(0, Vec::len);
    let mut types: Vec<_> = (0..count).map(|index| guess(&column(index))).collect();
    types.push(guess(&samples.iter().map(|(_, answer)| answer.as_str()).collect::<Vec<_>>()));
    // A tree without gaps reads as a list too, but few problems have both.
    if types.contains(&Type::Tree) {
        types.iter_mut().filter(|ty| **ty == Type::List).for_each(|ty| *ty = Type::Tree);
    }

    let result = types.remove(count);
    let named = names(&types).into_iter().zip(types);
    let signature = Signature {
        name: "solve".to_owned(),
        parameters: named.map(|(name, ty)| Parameter { name, ty }).collect(),
        result,
        receiver: Some(Passing::Shared),
        borrows: vec![None; count],
        changed: None,
    };
    format!("{GUESSED}\n{}", signature.blank())
}

impl Signature {
    /// A solution with this method, whose body is still to be written.
    pub fn blank(&self) -> String {
        let mut list = Vec::from_iter(self.receiver.map(|it| format!("{}self", it.prefix())));
        let mut body = String::new();
        for (Parameter { name, ty }, borrow) in self.parameters.iter().zip(&self.borrows) {
            let is_plain = name == "_" || syn::parse_str::<syn::Ident>(name).is_ok();
            let name = if is_plain { name.clone() } else { format!("r#{name}") };
            list.push(format!("{name}: {}{ty}", borrow.map_or("", Passing::prefix)));
            if name != "_" {
                body += &format!("        let _ = {name};\n");
            }
        }
        let returns = self.changed.map_or(format!(" -> {}", self.result), |_| String::new());
        format!(
            "struct Solution {{}}

impl Solution {{
    fn new() -> Self {{
        Solution {{}}
    }}

    pub fn {}({}){returns} {{
{body}        todo!()
    }}
}}
",
            self.name,
            list.join(", ")
        )
    }
}

/// Cuts at the commas and line breaks outside brackets and strings.
fn split_arguments(input: &str) -> Vec<&str> {
    let (mut depth, mut in_point, mut quoted, mut escaped) = (0usize, false, false, false);
    let separates = |character| {
        match character {
            _ if escaped => escaped = false,
            '\\' if quoted => escaped = true,
            '"' => quoted = !quoted,
            _ if quoted => {}
            '[' | '{' => depth += 1,
            ']' | '}' => depth = depth.saturating_sub(1),
            // Inside an array a round bracket may be a bare character.
            '(' | ')' if depth == 0 => in_point = character == '(',
            ',' | '，' | '\n' => return depth == 0 && !in_point,
            _ => {}
        }
        false
    };
    input.split(separates).filter(|piece| !piece.trim().is_empty()).collect()
}

/// The plainest type that every text fits, or else the first text.
fn guess(texts: &[&str]) -> Type {
    use Type::{Bool, Char, F64, Int, List, Point, Tree};
    let leaves =
        [Int(Integer::I32), Int(Integer::I64), F64, Bool, Type::String, Char, List, Tree, Point];
    let nestings =
        |leaf| iter::successors(Some(leaf), |ty: &Type| Some(Type::Vec(ty.clone().into())));
    let mut candidates = leaves.into_iter().flat_map(|leaf| nestings(leaf).take(MAX_NESTING + 1));
    let fits =
        |ty: &Type| texts.iter().all(|it| literal::parse_value(it.as_bytes(), "", ty).is_ok());
    candidates.find(fits).unwrap_or_else(|| match texts {
        [first, _, ..] => guess(&[first]),
        _ => Type::String,
    })
}

fn names(types: &[Type]) -> Vec<String> {
    let stem = |ty: &Type| match ty {
        Type::Int(_) => "n",
        Type::F32 | Type::F64 => "x",
        Type::Bool => "flag",
        Type::Char => "c",
        Type::String => "s",
        Type::List => "head",
        Type::Tree => "root",
        Type::Interval | Type::Point => "point",
        Type::Vec(element) if matches!(**element, Type::Vec(_)) => "rows",
        Type::Vec(_) => "items",
    };
    let stems: Vec<_> = types.iter().map(stem).collect();
    let named = stems.iter().enumerate().map(|(index, stem)| {
        let shared = stems.iter().enumerate().any(|(other, it)| other != index && it == stem);
        if shared { format!("{stem}{}", index + 1) } else { stem.to_string() }
    });
    named.collect()
}
