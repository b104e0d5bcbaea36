//! A package of Codeforces' Polygon, described by its `problem.xml`.

mod testset;

use std::collections::HashMap;

use anyhow::{Context, Result};

use super::problem::{Problem, listing};
use super::programs::{Role, stock_comparison};
use super::solutions::Expected;
use super::tree::{SETTINGS_LIMIT, beside, file_name};
use super::xml::{self, Element};
use puzzle::verdict::Verdict;

const SECTIONS: [(&str, &str); 6] = [
    ("legend", ""),
    ("input", "## Input\n\n"),
    ("output", "## Output\n\n"),
    ("interaction", "## Interaction\n\n"),
    ("scoring", "## Scoring\n\n"),
    ("notes", "## Notes\n\n"),
];

pub(super) fn read(problem: &mut Problem) -> Result<()> {
    let path = problem.path("problem.xml");
    let source = problem.tree.read_text(&path, SETTINGS_LIMIT)?.unwrap_or_default();
    let xml = xml::parse(&source).with_context(|| format!("cannot read `{path}`"))?;
    let name = in_english(xml.all("names/name"));
    problem.draft.title = name.and_then(|it| it.attribute("value")).map(String::from);
    problem.draft.number = xml.attribute("short-name").map(String::from);
    let tags = xml.all("tags/tag").into_iter().filter_map(|tag| tag.attribute("value"));
    problem.draft.tags = tags.map(String::from).collect();
    let language = name.and_then(|it| it.attribute("language")).unwrap_or("english");
    read_statement(problem, language)?;

    let judging = xml.first("judging").context("problem.xml has no <judging>")?;
    let file = |key, usual| judging.attribute(key).filter(|&it| it != usual).map(String::from);
    problem.name_files(file("input-file", "stdin"), file("output-file", "stdout"));
    if judging.attribute("run-count").is_some_and(|count| count != "1") {
        problem.cannot_judge("the judge runs a solution twice on each test");
    }
    read_referees(problem, &xml)?;
    let mut testsets = judging.all("testset");
    testsets.sort_by_key(|testset| testset.attribute("name") != Some("tests"));
    let (testset, others) = testsets.split_first().context("problem.xml has no <testset>")?;
    let others: Vec<_> = others.iter().filter_map(|it| it.attribute("name")).collect();
    problem.warn_of("left out the other test sets", &others);
    let accepted = read_solutions(problem, &xml)?;
    let is_percent = judging.attribute("treat-points-from-checker-as-percent") == Some("true");
    testset::read(problem, testset, language, executables(problem, &xml), accepted, is_percent)?;
    problem.describe_input();
    problem.frame_statement(&dialogues(problem, language)?);

    let resources = xml.all("files/resources/file").into_iter();
    let compiled_in = resources.filter(|file| file.first("assets/asset").is_some());
    let compiled_in: Vec<_> = compiled_in.filter_map(|file| file.attribute("path")).collect();
    let why = listing("the judge adds its own code to a solution", &compiled_in);
    why.iter().for_each(|why| problem.cannot_judge(why));
    let assets = xml.all("assets").into_iter().flat_map(|it| &it.children);
    let known = "checker interactor validator validators solutions programs";
    problem.warn_of_keys("problem.xml", assets.map(|it| it.name.clone()).collect(), known);
    Ok(())
}

/// Or else in Chinese, or else the first.
pub(super) fn in_english(elements: Vec<&Element>) -> Option<&Element> {
    let rank = |it: &&Element| {
        ["chinese", "english"].map(Some).iter().position(|&own| own == it.attribute("language"))
    };
    elements.into_iter().rev().max_by_key(rank)
}

fn read_statement(problem: &mut Problem, language: &str) -> Result<()> {
    let folder = problem.path(&format!("statement-sections/{language}/"));
    let mut sections = Vec::new();
    for (name, heading) in SECTIONS {
        let text = problem.document(&format!("{folder}{name}.tex"))?;
        sections.extend(text.map(|text| format!("{heading}{}", text.trim())));
    }
    let whole = problem.path(&format!("statements/{language}/"));
    let statement = match sections.is_empty() {
        true => problem.document(&format!("{whole}problem.tex"))?,
        false => Some(sections.join("\n\n")),
    };
    for folder in [&folder, &whole] {
        problem.add_pictures(folder, statement.as_deref().unwrap_or_default())?;
    }
    problem.draft.statement = statement;
    let printed = problem.path(&format!("statements/.pdf/{language}/problem.pdf"));
    if let Ok(contents) = problem.tree.contents(&printed) {
        problem.add_file("statement.pdf".into(), contents);
    }
    problem.add_editorial(&format!("{folder}tutorial.tex"))
}

/// The two sides of each sample, as the statement of an interactive problem shows them.
fn dialogues(problem: &Problem, language: &str) -> Result<Vec<String>> {
    let mut dialogues = Vec::new();
    let paths = problem.under(&format!("statements/{language}/example."));
    for path in paths.iter().filter(|it| problem.draft.interactive && !it.ends_with(".a")) {
        let side =
            |suffix| problem.document(&format!("{path}{suffix}")).map(Option::unwrap_or_default);
        dialogues.push(format!("Read:\n{}\nWritten:\n{}", side("")?, side(".a")?));
    }
    Ok(dialogues)
}

/// The path in the tree of a program's source.
fn source_of(problem: &Problem, program: &Element) -> Option<String> {
    let paths =
        ["source", "copy"].into_iter().filter_map(|it| program.first(it)?.attribute("path"));
    let paths: Vec<_> = paths.filter_map(|path| beside(problem.root, path)).collect();
    paths.iter().find(|path| problem.tree.has(path)).or(paths.first()).cloned()
}

fn read_referees(problem: &mut Problem, xml: &Element) -> Result<()> {
    if let Some(interactor) = xml.first("assets/interactor") {
        let path = source_of(problem, interactor).unwrap_or_default();
        problem.add_referee(Role::Interactor, &path, &[])?;
    }
    let Some(checker) = xml.first("assets/checker") else { return Ok(()) };
    let stock = checker.attribute("name").filter(|name| name.starts_with("std::"));
    // What an interactor writes down is judged only by a program.
    match stock.and_then(stock_comparison).filter(|_| !problem.draft.interactive) {
        Some(comparison) => problem.draft.comparison = comparison,
        None => {
            let path = source_of(problem, checker).unwrap_or_default();
            problem.add_referee(Role::Checker, &path, &[])?;
        }
    }
    Ok(())
}

/// The source of each program that a test's command may call, by the name that it calls.
fn executables(problem: &Problem, xml: &Element) -> HashMap<String, String> {
    let programs = [xml.all("files/executables/executable"), xml.all("assets/solutions/solution")];
    let paths = programs.iter().rev().flatten().filter_map(|it| source_of(problem, it));
    let named = |path: String| Some((file_name(&path).rsplit_once('.')?.0.to_owned(), path));
    paths.filter_map(named).collect()
}

/// `None` if the tag promises nothing.
fn expected_of(tag: &str) -> Option<Expected> {
    Some(match tag {
        "main" | "accepted" => Some(Verdict::Ac),
        "wrong-answer" => Some(Verdict::Wa),
        "time-limit-exceeded" => Some(Verdict::Tle),
        "memory-limit-exceeded" => Some(Verdict::Mle),
        "rejected" | "presentation-error" | "time-limit-exceeded-or-memory-limit-exceeded" => None,
        _ => return None,
    })
}

/// Gives the paths in the puzzle of the accepted ones, with the main solution first.
fn read_solutions(problem: &mut Problem, xml: &Element) -> Result<Vec<String>> {
    let mut solutions = xml.all("assets/solutions/solution");
    solutions.sort_by_key(|solution| solution.attribute("tag") != Some("main"));
    let (mut left_out, mut accepted) = (Vec::new(), Vec::new());
    for solution in solutions {
        let Some(path) = source_of(problem, solution) else { continue };
        let expected = solution.attribute("tag").and_then(expected_of);
        let stated = solution.first("source").and_then(|it| it.attribute("type"));
        let is_python_2 = matches!(stated, Some("python.2" | "python.pypy2"));
        let stored = match (problem.source_at(&path)?.filter(|_| !is_python_2), expected) {
            (Some(source), Some(expected)) => problem.add_solution(&path, &source, expected)?,
            _ => None,
        };
        left_out.extend(stored.is_none().then(|| file_name(&path).to_owned()));
        accepted.extend(stored.filter(|_| expected == Some(Some(Verdict::Ac))));
    }
    problem.warn_of_solutions(&left_out);
    Ok(accepted)
}
