//! Describes the calls on a class, from its guessed methods and the statement's bounds.

use puzzle::draft::Reading;
use syntax::core_code::Signature;
use syntax::core_code::literal::{self, Operation, Parameter, Type, Value};

use super::slots::{self, Role, Slot};
use super::{bounds, sentences};
use crate::reading::Sections;

/// What the statement calls the parameters of a method: `set(int key, int value)`.
fn stated_names(text: &str, method: &str) -> Vec<String> {
    let list = text.split(&format!("{method}(")).nth(1).and_then(|it| it.split(')').next());
    list.unwrap_or_default()
        .split(',')
        .filter_map(|it| Some(it.rsplit(' ').next()?.to_owned()))
        .collect()
}

/// The word for what a method does to the items, going by its name.
fn effect(operation: &Operation) -> &'static str {
    let name = operation.name.to_lowercase();
    match operation.parameters.len() {
        0 if regex!("pop|poll|remove|delete|dequeue").is_match(&name) => " pops",
        0 if operation.result.is_some() && !regex!("size|len|empty|count").is_match(&name) => {
            " peeks"
        }
        1.. if regex!("push|offer|add|insert|enqueue|put|append").is_match(&name) => " pushes",
        _ => "",
    }
}

/// Describes an argument that has these values in the samples.
fn argument(slots: &mut Vec<Slot>, slot: Slot, ty: &Type, values: &[&Value]) -> Option<String> {
    let size = |value: &&Value| match value {
        Value::Int(number) => Some(*number),
        Value::String(text) if text.bytes().all(|it| it.is_ascii_lowercase()) => {
            Some(text.len() as i128)
        }
        _ => None,
    };
    let seen: Vec<_> = values.iter().map(size).collect::<Option<_>>()?;
    let role = if *ty == Type::String { Role::Length } else { slot.role };
    // A key has one range in every method, or a `get` would seldom find what a `set` put there.
    let same = slots.iter().position(|it| it.role == role && it.label == slot.label);
    let range = match same {
        Some(at) => {
            slots[at].seen.extend(seen);
            format!("§{at}§")
        }
        None => slots::add(slots, Slot { role, seen, ..slot }),
    };
    Some(if role == Role::Length { format!("string(\"a-z\", {range})") } else { range })
}

pub(super) fn read(sections: &Sections, signature: &Signature, inputs: &[&str]) -> Option<Reading> {
    let text = format!("{}\n{}\n{}", sections.story, sections.constraints, sections.notes);
    let tests =
        inputs.iter().map(|it| literal::parse_arguments(it.as_bytes(), &signature.parameters).ok());
    let tests: Vec<_> = tests.collect::<Option<_>>()?;
    let calls_in =
        |at: usize| if let Value::Calls(calls) = &tests[at][0] { &calls[..] } else { &[] };
    let is_short = !inputs.iter().any(|it| it.replace(' ', "").contains("],["));
    let operations = signature.operations()?;
    let promise = regex!("(保证|一定|不会|总是).{0,40}(有元素|非空|不为空|为空|合法)");
    let follows_items =
        promise.is_match(&text) && operations.iter().any(|it| effect(it) == " pushes");

    let seen = (0..tests.len()).map(|at| calls_in(at).len() as i128).collect();
    let count = Slot {
        role: Role::Count,
        label: "len(calls)".into(),
        names: vec!["n".into()],
        seen,
        ..Slot::default()
    };
    let (mut slots, mut choices) = (vec![count], Vec::new());
    let slot = |role, stated: &[String], at: usize, own: &str| {
        let label = stated
            .get(at)
            .filter(|it| regex!(r"^\w+$").is_match(it))
            .map_or(own.into(), String::clone);
        let names = vec![label.clone(), label.chars().take(3).collect()];
        Slot { role, label, names, ..Slot::default() }
    };
    for operation in operations {
        let calls = (0..tests.len()).flat_map(calls_in).filter(|it| it.name == operation.name);
        let word = if is_short {
            operation.name.to_uppercase().replace("PUSH", "PSH")
        } else {
            operation.name.clone()
        };
        let (mut fields, stated) =
            (vec![format!("{word:?}")], stated_names(&text, &operation.name));
        for (at, parameter) in operation.parameters.iter().enumerate() {
            let values: Vec<_> = calls.clone().map(|it| &it.arguments[at]).collect();
            let slot = slot(Role::Item, &stated, at, &format!("argument {}", at + 1));
            fields.push(argument(&mut slots, slot, &parameter.ty, &values)?);
        }
        let call = if let [word] = &fields[..] {
            word.clone()
        } else {
            format!("({})", fields.join(", "))
        };
        choices.push(call + if follows_items { effect(operation) } else { "" });
    }
    let mut lines = vec![format!("calls: [{}; §0§]", choices.join(" | "))];
    for (at, Parameter { name, ty }) in signature.parameters.iter().enumerate().skip(1) {
        let slot = slot(
            Role::Scalar,
            &stated_names(&text, "Solution"),
            at - 1,
            &format!("argument {at} of new"),
        );
        let values: Vec<_> = tests.iter().map(|it| &it[at]).collect();
        lines.push(format!("{name}: {}", argument(&mut slots, slot, ty, &values)?));
    }
    let mut unread = bounds::apply(sections, &mut slots);
    let is_unkept = |it: &&str| it.contains("保证") && !(follows_items && promise.is_match(it));
    unread.extend(sentences(&text).filter(is_unkept).map(String::from));
    // Few calls seldom fill a structure, and no class limits them to as few as a sample has.
    slots[0].fixed = [Some(1), slots[0].fixed[1].or(Some(slots[0].hull()[1].max(100)))];
    Some(Reading { unread, ..slots::finish(&lines.join("\n"), &slots) })
}
