//! Guesses a class's operations from samples in either of the judge's two forms.

use super::{guess as guess_type, parameters};
use crate::core_code::Signature;
use crate::core_code::literal::{Operation, split_items};

/// More than any real class has. The search for those that return a value is exponential.
const MAX_OPERATIONS: usize = 12;

/// A call as a sample shows it: its name, its arguments and its result.
type Seen<'a> = (String, Vec<&'a str>, Option<&'a str>);

fn array(text: &str) -> Option<Vec<&str>> {
    Some(split_items(text.trim().strip_prefix('[')?.strip_suffix(']')?))
}

/// `["set","get"],[[1,1],[1]],2` gives `["null","1"]`.
fn long_form<'a>(pieces: &[&'a str], answer: &'a str) -> Option<Vec<Seen<'a>>> {
    let (names, arguments, results) =
        (array(pieces.first()?)?, array(pieces.get(1)?)?, array(answer)?);
    (names.len() == arguments.len() && names.len() == results.len()).then_some(())?;
    let call = |((name, arguments), result): ((&str, &'a str), &'a str)| {
        let name = name.strip_prefix('"')?.strip_suffix('"')?;
        syn::parse_str::<syn::Ident>(name).ok().filter(|it| it == name && name != "new")?;
        let bare = result.trim_matches('"');
        let is_text = guess_type(&[bare]).to_string() == "String"
            || bare.chars().all(char::is_alphabetic) && bare.parse::<bool>().is_err();
        let result = (bare != "null").then_some(if is_text { result } else { bare });
        Some((name.to_owned(), array(arguments)?, result))
    };
    names.into_iter().zip(arguments).zip(results).map(call).collect()
}

/// `["PSH-1","MIN","POP"]`, whose answer does not show which calls its values come from.
fn short_form<'a>(pieces: &[&'a str]) -> Option<Vec<Seen<'a>>> {
    let call = |code: &'a str| {
        let code = code.strip_prefix('"')?.strip_suffix('"')?;
        let number = code.trim_start_matches(|it: char| it.is_ascii_uppercase());
        let name = code[..code.len() - number.len()].to_lowercase().replace("psh", "push");
        syn::parse_str::<syn::Ident>(&name).ok().filter(|_| name.len() > 2 && name != "new")?;
        let arguments = Vec::from_iter((!number.is_empty()).then_some(number));
        (number.is_empty() || number.parse::<i64>().is_ok()).then_some((name, arguments, None))
    };
    let [calls] = pieces else { return None };
    array(calls)?.into_iter().map(call).collect()
}

/// Finds a set of operations without arguments whose calls are as many as each answer's values.
fn share_results<'a>(
    tests: &mut [Vec<Seen<'a>>],
    answers: &[Vec<&'a str>],
    names: &[String],
) -> Option<()> {
    let returns = |set: usize, (name, arguments, _): &Seen| {
        arguments.is_empty()
            && names.iter().position(|it| it == name).is_some_and(|at| set >> at & 1 == 1)
    };
    let set = (0..1 << names.len()).rev().find(|&set| {
        let count = |calls: &Vec<Seen>| calls.iter().filter(|call| returns(set, call)).count();
        tests.iter().map(count).eq(answers.iter().map(Vec::len))
    })?;
    let calls = tests.iter_mut().flatten().filter(|call| returns(set, call));
    calls.zip(answers.iter().flatten()).for_each(|(call, value)| call.2 = Some(value));
    Some(())
}

pub(super) fn guess(samples: &[(String, String)]) -> Option<Signature> {
    let inputs: Vec<_> = samples.iter().map(|(input, _)| split_items(input)).collect();
    let long = inputs.iter().zip(samples).map(|(pieces, (_, answer))| long_form(pieces, answer));
    let long: Option<Vec<_>> = long.collect();
    let is_short = long.is_none();
    let mut tests = long.or_else(|| inputs.iter().map(|it| short_form(it)).collect())?;
    let mut names = Vec::new();
    for (name, ..) in tests.iter().flatten() {
        if !names.contains(name) && names.len() <= MAX_OPERATIONS {
            names.push(name.clone());
        }
    }
    (1..=MAX_OPERATIONS).contains(&names.len()).then_some(())?;
    if is_short {
        let answers: Vec<_> = samples.iter().map(|(_, answer)| split_items(answer)).collect();
        let is_number = |value: &&str| value.parse::<f64>().is_ok();
        answers.iter().flatten().all(is_number).then_some(())?;
        share_results(&mut tests, &answers, &names)?;
    }
    // A method may take arrays of strings too, but only a class has calls that give nothing.
    let changes = |(_, arguments, result): &Seen| !arguments.is_empty() && result.is_none();
    tests.iter().flatten().any(changes).then_some(())?;

    let operation = |name: String| {
        let calls = || tests.iter().flatten().filter(|call| call.0 == name);
        let parameters = parameters(&calls().map(|call| &call.1[..]).collect::<Vec<_>>());
        let results: Vec<_> = calls().filter_map(|call| call.2).collect();
        let result = (!results.is_empty()).then(|| guess_type(&results));
        Operation { borrows: vec![None; parameters.len()], name, parameters, result }
    };
    let of_new =
        parameters(&inputs.iter().map(|it| it.get(2..).unwrap_or_default()).collect::<Vec<_>>());
    let borrows = vec![None; of_new.len()];
    Some(Signature::of_class(names.into_iter().map(operation).collect(), (of_new, borrows)))
}
