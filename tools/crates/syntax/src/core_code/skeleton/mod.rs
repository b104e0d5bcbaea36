//! A first `main.rs`: from a known signature, or with types guessed from a puzzle's samples.

mod class;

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
    if let Some(class) = class::guess(samples) {
        return format!("{GUESSED}\n{}", class.blank());
    }
    let inputs: Vec<_> = samples.iter().map(|(input, _)| literal::split_items(input)).collect();
    let mut types = column_types(&inputs.iter().map(Vec::as_slice).collect::<Vec<_>>());
    let count = types.len();
    types.push(guess(&samples.iter().map(|(_, answer)| answer.as_str()).collect::<Vec<_>>()));
    // A tree without gaps reads as a list too, but few problems have both.
    if types.contains(&Type::Tree) {
        types.iter_mut().filter(|ty| **ty == Type::List).for_each(|ty| *ty = Type::Tree);
    }

    let result = types.remove(count);
    let signature = Signature {
        name: "solve".to_owned(),
        parameters: named(types),
        result,
        receiver: Some(Passing::Shared),
        borrows: vec![None; count],
        changed: None,
    };
    format!("{GUESSED}\n{}", signature.blank())
}

fn column_types(rows: &[&[&str]]) -> Vec<Type> {
    let column = |index| rows.iter().filter_map(|it| it.get(index).copied()).collect::<Vec<_>>();
    (0..rows.first().map_or(0, |it| it.len())).map(|index| guess(&column(index))).collect()
}

fn named(types: Vec<Type>) -> Vec<Parameter> {
    names(&types).into_iter().zip(types).map(|(name, ty)| Parameter { name, ty }).collect()
}

/// The parameters that take each row of arguments.
fn parameters(rows: &[&[&str]]) -> Vec<Parameter> {
    named(column_types(rows))
}

impl Signature {
    /// A solution with this method or class, whose bodies are still to be written.
    pub fn blank(&self) -> String {
        let (all, borrows) = (&self.parameters[..], &self.borrows[..]);
        let new = |all, borrows| function("fn new", None, all, borrows, " -> Self", "Solution {}");
        let returns = |ty: Option<&Type>| ty.map(|ty| format!(" -> {ty}")).unwrap_or_default();
        let method = |name, receiver, all, borrows, result| {
            function(&format!("pub fn {name}"), receiver, all, borrows, &returns(result), "todo!()")
        };
        let functions = match self.operations() {
            Some(operations) => {
                let methods = operations.iter().map(|it| {
                    method(
                        &it.name,
                        Some(Passing::Mutable),
                        &it.parameters,
                        &it.borrows,
                        it.result.as_ref(),
                    )
                });
                iter::once(new(&all[1..], &borrows[1..])).chain(methods).collect()
            }
            None => {
                let result = self.changed.is_none().then_some(&self.result);
                vec![new(&[], &[]), method(&self.name, self.receiver, all, borrows, result)]
            }
        };
        format!("struct Solution {{}}\n\nimpl Solution {{\n{}}}\n", functions.join("\n"))
    }
}

fn function(
    head: &str,
    receiver: Option<Passing>,
    parameters: &[Parameter],
    borrows: &[Option<Passing>],
    returns: &str,
    last: &str,
) -> String {
    let mut list = Vec::from_iter(receiver.map(|it| format!("{}self", it.prefix())));
    let mut body = String::new();
    for (Parameter { name, ty }, borrow) in parameters.iter().zip(borrows) {
        let is_plain = name == "_" || syn::parse_str::<syn::Ident>(name).is_ok();
        let name = if is_plain { name.clone() } else { format!("r#{name}") };
        list.push(format!("{name}: {}{ty}", borrow.map_or("", Passing::prefix)));
        if name != "_" {
            body += &format!("        let _ = {name};\n");
        }
    }
    format!("    {head}({}){returns} {{\n{body}        {last}\n    }}\n", list.join(", "))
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
        Type::Vec(_) | Type::Calls(_) => "items",
    };
    let stems: Vec<_> = types.iter().map(stem).collect();
    let named = stems.iter().enumerate().map(|(index, stem)| {
        let shared = stems.iter().enumerate().any(|(other, it)| other != index && it == stem);
        if shared { format!("{stem}{}", index + 1) } else { stem.to_string() }
    });
    named.collect()
}
