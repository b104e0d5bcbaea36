//! Warnings about tests whose verdict may not be the judge's.

use std::mem::discriminant;

use super::failure::{clip, print};
use super::{style, warning};
use check::judge::{Clip, Doubt, Outcome};
use support::diagnostic::Diagnostic;
use support::text;

/// Other answers are shown for this many tests, since only a person can check them.
const MAX_SHOWN: usize = 3;
const WIDEST_ANSWER: usize = 40;

/// One warning for each kind of doubt, about the first test that raises it.
pub(crate) fn show(outcomes: &[Outcome]) {
    let mut all: Vec<_> =
        outcomes.iter().flat_map(|it| it.doubts.iter().map(|doubt| (&it.name, doubt))).collect();
    while let Some(&(name, first)) = all.first() {
        let is_alike = |(_, doubt): &mut (_, &Doubt)| discriminant(*doubt) == discriminant(first);
        let alike: Vec<_> = all.extract_if(.., is_alike).collect();
        for (name, doubt) in alike.iter().take(MAX_SHOWN) {
            if let Doubt::Differs { input, answer, output } = doubt {
                print(&clip(&format!("input of {}", text::escape(name)), input));
                print(&side_by_side(answer, output));
            }
        }
        let tests = match alike.len() - 1 {
            0 => name.clone(),
            more => format!("{name} and {}", text::count(more, "other test")),
        };
        warning(&wording(first, &tests));
    }
}

fn wording(doubt: &Doubt, tests: &str) -> Diagnostic {
    match doubt {
        Doubt::BreaksConstraints(why) => why.clone().help(format!(
            "judged anyway: {tests}. If the judge's tests are like it, widen the constraints"
        )),
        Doubt::Differs { .. } => Diagnostic::new(format!(
            "on {tests} the output differs from the answer, but many answers are right"
        ))
        .help(format!(
            "check it yourself, or write a checker: `{}`",
            style::command("new NAME --checker")
        )),
        Doubt::FailsOnCrlf(verdict) => Diagnostic::new(format!(
            "{tests} is stored with CRLF line ends, and on those bytes the solution gets {verdict}"
        ))
        .help("a judge may give it such data; use `trim_end()` or `lines()`, or split on blanks"),
        Doubt::DependsOnEarlierCases(number) => Diagnostic::new(format!(
            "on {tests} case {number} prints one thing alone, and another after the cases before it"
        ))
        .help("both may be right; if you did not intend that, look for state that is not reset between cases"),
        Doubt::PanicsOnUncheckedCalls => Diagnostic::new(format!(
            "the class panics on {tests}, but the statement may not allow those calls"
        ))
        .help("if it allows all that `input` in puzzle.toml describes, delete the first line of `input`"),
        Doubt::TrailingBlank(line) => Diagnostic::new(format!(
            "on {tests} the output has a trailing blank, first on line {line}, which this judge can \
             reject as a presentation error (格式错误)"
        ))
        .help("print no blank after the last item of a line"),
        Doubt::UnjudgedTout { differs } => {
            let how = if *differs { ", and it differs from the answer" } else { "" };
            Diagnostic::new(format!(
                "on {tests} nothing judged what the interactor wrote to TOUT{how}"
            ))
            .help("add a checker to judge it, or have the interactor decide and write nothing")
        }
    }
}

fn side_by_side(answer: &Clip, output: &Clip) -> String {
    let width = answer.lines.iter().map(|line| text::width(line)).max().unwrap_or(0).max(6);
    if width > WIDEST_ANSWER {
        return [clip("answer", answer), clip("output", output)].join("\n");
    }
    let column = |title: &str, clip: &Clip| {
        let cut = clip.cut_from.map(|_| "...".to_owned());
        [title.to_owned()].into_iter().chain(clip.lines.clone()).chain(cut).collect::<Vec<_>>()
    };
    let columns = [column("answer", answer), column("output", output)];
    let row = |at: usize| {
        let [left, right] = columns.each_ref().map(|it| it.get(at).map_or("", String::as_str));
        format!("      {} {} {right}", text::pad(left, width), style::faint("|"))
    };
    (0..columns[0].len().max(columns[1].len())).map(row).collect::<Vec<_>>().join("\n")
}
