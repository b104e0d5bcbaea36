//! Compares what each call on a class returned with its part of the answer.

use support::diagnostic::Fault;
use support::text;
use syntax::core_code::Signature;
use syntax::core_code::literal::{self, Operation, Type, Value};

use super::{Difference, difference};
use crate::comparison::Comparison;

/// `Some(None)` is the result of a call that returns nothing.
fn value(item: &str, ty: Option<&Type>) -> Option<Option<Value>> {
    let parse = |text: &str, ty| literal::parse_value(text.as_bytes(), "", ty).ok();
    // In the long form every result stands in quotes.
    let bare = match parse(item, &Type::String) {
        Some(Value::String(text)) if ty != Some(&Type::String) => text,
        _ => item.to_owned(),
    };
    ty.map_or((bare == "null").then_some(None), |ty| parse(&bare, ty).map(Some))
}

/// A result for each call, from `["null","1"]` or from `1,2`, which leaves out those with none.
fn results(text: &[u8], types: &[Option<&Type>]) -> Option<Vec<Option<Value>>> {
    let text = str::from_utf8(text).ok()?.trim();
    let read = |text, is_long: bool| {
        let mut items = literal::split_items(text).into_iter();
        let each = |&ty: &Option<&Type>| match ty {
            None if !is_long => Some(None),
            ty => value(items.next()?, ty),
        };
        types.iter().map(each).collect::<Option<Vec<_>>>().filter(|_| items.next().is_none())
    };
    let inner = text.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    inner.and_then(|inner| read(inner, true)).or_else(|| read(text, false))
}

impl Comparison {
    /// The first call of the test `input` whose result is wrong. A fault is the test's.
    pub fn returned_by_calls(
        &self,
        signature: &Signature,
        input: &[u8],
        result: &[u8],
        answer: &[u8],
    ) -> Result<Option<Difference>, Fault> {
        let arguments = literal::parse_arguments(input, &signature.parameters)?;
        let (Some(operations), Some(Value::Calls(calls))) =
            (signature.operations(), arguments.first())
        else {
            return self.returned(signature, result, answer);
        };
        let result_of =
            |name: &str| operations.iter().find(|it: &&Operation| it.name == name)?.result.as_ref();
        let types: Vec<_> = calls.iter().map(|call| result_of(&call.name)).collect();
        let expected = results(answer, &types).ok_or_else(|| {
            let message = "the answer does not fit the calls: check which methods return a value, and of what type";
            Fault::new(message, 0..answer.len())
        })?;
        let Some(found) = results(result, &types) else {
            return Ok(Some(Difference::of_texts(result, answer)));
        };
        Ok(found.into_iter().zip(expected).enumerate().find_map(|(at, (found, expected))| {
            let differs =
                difference::find(found?, expected?, types[at]?, self, self.any_order.lines)?;
            let call = text::clip_end(calls[at].to_string().as_bytes(), 60);
            let inside = differs.path.trim_start_matches("result");
            Some(Difference { path: format!("call {}, `{call}`{inside}", at + 1), ..differs })
        }))
    }
}
