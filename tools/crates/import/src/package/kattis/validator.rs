//! How a Kattis package judges an output: by the default validator's flags, or by its own program.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use yaml_rust2::Yaml;

use super::data::TestsByFlags;
use crate::package::problem::{Problem, listing};
use crate::package::programs::{Role, language};
use crate::package::tree::file_name;
use crate::package::yaml;
use puzzle::Convention;
use puzzle::subtask::Subtask;
use runner::comparison::{Comparison, Mode, Tolerance};
use support::files::TEXT_LIMIT;

/// `kinds` are the words of `type` and `validation`. `flags` are for all tests.
pub(super) fn read(
    problem: &mut Problem,
    settings: &Yaml,
    kinds: &[String],
    flags: &[String],
    tests: TestsByFlags,
) -> Result<()> {
    // The commonest flags become the puzzle's, and so count for generated tests too.
    let mut tests: Vec<_> =
        tests.into_iter().map(|(own, tests)| ([flags, &own].concat(), tests)).collect();
    tests.sort_by_key(|(_, tests)| tests.len());
    let flags = tests.pop().map_or(flags.to_vec(), |(flags, _)| flags);
    let is = |wanted: &str| kinds.iter().any(|kind| kind == wanted);
    for kind in ["multi-pass", "submit-answer"].into_iter().filter(|kind| is(kind)) {
        problem.cannot_judge(&format!("its type is `{kind}`"));
    }
    // A legacy package may bring a validator that it does not use.
    let version = yaml::text(&settings["problem_format_version"]);
    let is_legacy = version.is_none_or(|it| it.starts_with("legacy"));
    let programs = programs(problem);
    let is_default = !is("interactive") && !is("custom") && (is_legacy || programs.is_empty());
    if is_default {
        let comparison = |flags: &[String]| {
            let invalid = || format!("the validator flags `{}` are not valid", flags.join(" "));
            comparison(flags).with_context(invalid)
        };
        problem.draft.comparison = comparison(&flags)?;
        for (flags, tests) in tests {
            let comparison = Some(comparison(&flags)?);
            problem.add_judging(Subtask { tests, comparison, ..Subtask::default() });
        }
        if !programs.is_empty() {
            problem.draft.warn("left out the output validator, since `validation` is not `custom`");
        }
        return Ok(());
    }

    let role = if is("interactive") { Role::Interactor } else { Role::Checker };
    problem.draft.convention = Convention::Kattis;
    // What counts if the validator is left out.
    problem.draft.comparison.mode = Mode::Tokens;
    problem.draft.checker_args = flags;
    for (flags, tests) in tests {
        problem.add_judging(Subtask { tests, checker_args: Some(flags), ..Subtask::default() });
    }
    let mut programs = programs.into_iter();
    match programs.next() {
        Some((_, sources)) => add(problem, role, &sources)?,
        None => problem.lacks(role, "the package has none in Rust, C, C++ or Python"),
    }
    let others: Vec<_> = programs.map(|(name, _)| name).collect();
    let why = listing("spar runs one output validator, and the package also has", &others);
    why.iter().for_each(|why| problem.cannot_judge(why));
    if is("score") || is("scoring") && !is_legacy && problem.referee_mentions(&["score"]) {
        problem
            .draft
            .warn("the validator scores each test, but spar gives all of its points or none");
    }
    Ok(())
}

/// The sources of each output validator, by its name.
fn programs<'a>(problem: &Problem<'a>) -> BTreeMap<&'a str, Vec<&'a str>> {
    let mut programs = BTreeMap::<_, Vec<_>>::new();
    for path in problem.under("output_validator").into_iter().filter(|it| language(it).is_some()) {
        let mut parts = path[problem.root.len()..].split('/');
        let name = parts.next().filter(|&folder| folder != "output_validators").or(parts.next());
        programs.entry(name.unwrap_or_default()).or_default().push(path);
    }
    programs
}

fn add(problem: &mut Problem, role: Role, sources: &[&str]) -> Result<()> {
    let mut ranked = Vec::new();
    for &path in sources {
        let text = problem.tree.read_text(path, TEXT_LIMIT)?.unwrap_or_default();
        let is_named = ["main.", "__main__."].iter().any(|it| file_name(path).starts_with(it));
        let starts = ["main(", "main (", "__main__", "argv"].iter().any(|it| text.contains(it));
        ranked.push((!is_named, !starts, path, text));
    }
    ranked.sort();
    let entry = ranked[0].2;
    // 42 is the exit code that accepts. In C and C++ a header may hold it.
    let may_accept = |text: &str| {
        text.contains("#include \"")
            || text.split(|c: char| !c.is_ascii_digit()).any(|it| it == "42")
    };
    if !ranked.iter().any(|(.., text)| may_accept(text)) && !ranked[0].3.contains("testlib.h") {
        let name = file_name(entry);
        problem.lacks(role, &format!("`{name}` never exits with 42, as a Kattis validator must"));
        return Ok(());
    }
    let family = |path: &str| language(path).map(|suffix| &suffix[..1]);
    let others = sources.iter().filter(|&&path| path != entry && family(path) == family(entry));
    problem.add_referee(role, entry, &others.copied().collect::<Vec<_>>())
}

fn comparison(flags: &[String]) -> Result<Comparison> {
    let mut comparison =
        Comparison { mode: Mode::Tokens, ignore_case: true, ..Comparison::default() };
    let mut words = flags.iter().flat_map(|flag| flag.split_whitespace());
    while let Some(flag) = words.next() {
        let mut number = || {
            let number = words.next().and_then(|word| word.parse().ok());
            let number = number.filter(|it| (0.0..=1e9).contains(it));
            number.map(Some).with_context(|| format!("`{flag}` needs a number"))
        };
        match flag {
            "case_sensitive" => comparison.ignore_case = false,
            "space_change_sensitive" => comparison.mode = Mode::Exact,
            "float_tolerance" => comparison.tolerance = Tolerance::new(number()?, None, None),
            "float_absolute_tolerance" => comparison.tolerance.absolute = number()?,
            "float_relative_tolerance" => comparison.tolerance.relative = number()?,
            _ => bail!("`{flag}` is unknown"),
        }
    }
    Ok(comparison)
}
