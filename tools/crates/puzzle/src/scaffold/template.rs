//! Fills in the template of a solution: the workspace's `template.rs`, or the default one.

use anyhow::Result;

use crate::draft::{Draft, Reading};
use crate::{Data, NamedFiles, Puzzle, TestKind, Workspace};
use description::Description;
use support::{files, text};
use syntax::core_code;

const DEFAULT: &str = include_str!("default-template.txt");
const DIALOGUE: &str = "\
// Interactive: read each reply with an `input!` of its own,
// and call `out.flush().unwrap()` after each query.";
const CRATE_USES: [&str; 2] = ["use itertools", "use proconio"];
const FILE: &str = "template.rs";
const PLACEHOLDERS: [&str; 4] = ["{{name}}", "{{title}}", "{{source}}", "{{input}}"];

/// What is known of the puzzle that a solution is started for.
#[derive(Default)]
pub(super) struct Blank<'a> {
    pub name: &'a str,
    pub title: Option<&'a str>,
    pub source: Option<&'a str>,
    pub description: Option<&'a Description>,
    pub samples: &'a [(String, String)],
    pub core_code: bool,
    pub interactive: bool,
    pub origin: Origin<'a>,
    /// A statement to put after those that read a case.
    pub ending: &'a str,
}

/// Where a program's input comes from.
#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    /// Stdin and stdout, unless files are named.
    Solution {
        input: Option<&'a str>,
        output: Option<&'a str>,
        /// It is for an exam, so it may use nothing but std.
        exam: bool,
    },
    Checker,
}

impl Default for Origin<'_> {
    fn default() -> Self {
        Self::stdin(false)
    }
}

impl<'a> Origin<'a> {
    pub(super) fn stdin(exam: bool) -> Self {
        Self::Solution { input: None, output: None, exam }
    }

    pub(super) fn of(files: &'a NamedFiles, exam: bool) -> Self {
        Self::Solution { input: files.input.as_deref(), output: files.output.as_deref(), exam }
    }

    fn is_for_exam(self) -> bool {
        matches!(self, Self::Solution { exam: true, .. })
    }

    /// The statements that read the input, and open the named files.
    pub(super) fn block(self, description: Option<&Description>) -> String {
        let (mut opening, mut text) = (String::new(), Some("input"));
        if let Self::Solution { input, output, .. } = self {
            opening.extend(output.map(|name| format!("let mut out = std::io::BufWriter::new(std::fs::File::create({name:?}).unwrap());\n")));
            opening.extend(
                input.map(|name| {
                    format!("let text = std::fs::read_to_string({name:?}).unwrap();\n")
                }),
            );
            text = input.map(|_| "text.as_str()");
        }
        let reading = match (description, text) {
            _ if self.is_for_exam() => Description::std_input_block(description, text),
            (Some(description), _) => description.input_block(text),
            (None, None) => "input! {\n    // n: usize,\n}".into(),
            (None, Some(text)) => format!(
                "input! {{\n    from proconio::source::once::OnceSource::from({text}),\n    // n: usize,\n}}"
            ),
        };
        opening + reading.trim_end()
    }
}

pub(super) fn guess(samples: &[(String, String)], may_repeat: bool) -> Option<Description> {
    Description::parse(&Reading::guess(samples, may_repeat)?.description).ok()
}

pub(super) fn stored_samples(puzzle: &Puzzle) -> Result<Vec<(String, String)>> {
    let text = |data: &Data| Ok::<_, anyhow::Error>(text::decode_lossy(&data.read_clean()?));
    let stored = puzzle.stored_tests()?;
    let samples = stored.tests.iter().filter(|test| test.kind == TestKind::Sample);
    samples
        .map(|test| {
            Ok((
                text(&test.input)?,
                test.answer.as_ref().map(text).transpose()?.unwrap_or_default(),
            ))
        })
        .collect()
}

/// The puzzle's description, or else the one that `import` left in a comment, or else a guess.
pub(super) fn description_of(puzzle: &Puzzle) -> Result<Option<Description>> {
    if let Some(description) = puzzle.description(None)? {
        return Ok(Some(description));
    }
    let lines =
        puzzle.config_source.lines().map(str::trim_end).skip_while(|line| *line != "# input = '''");
    let lines: Vec<_> =
        lines.skip(1).map_while(|line| line.strip_prefix("# ").filter(|it| *it != "'''")).collect();
    let samples = stored_samples(puzzle)?;
    let is_read = puzzle.config_source.contains("# Read in part");
    Ok(Description::parse(&lines.join("\n"))
        .ok()
        .filter(|_| is_read)
        .or_else(|| guess(&samples, false)))
}

impl<'a> Blank<'a> {
    pub(super) fn of(draft: &'a Draft, name: &'a str, exam: bool) -> Self {
        let (title, source) = (draft.title.as_deref(), draft.source.as_deref());
        Self {
            name,
            title,
            source,
            core_code: draft.core_code,
            interactive: draft.interactive,
            origin: Origin::of(&draft.named_files, exam),
            ..Self::default()
        }
    }

    /// The text of a `main.rs` that compiles, and reads the input where its shape is known.
    pub(super) fn solution(&self, workspace: &Workspace) -> Result<String> {
        if self.core_code {
            return Ok(core_code::skeleton(self.samples));
        }
        let path = workspace.root.join(FILE);
        let mut template = if path.exists() { files::read_text(&path)? } else { DEFAULT.into() };
        if self.origin.is_for_exam() {
            let uses_crate = |line: &str| CRATE_USES.iter().any(|it| line.starts_with(it));
            let lines = template.lines().filter(|line| !uses_crate(line));
            template =
                lines.flat_map(|it| [it, "\n"]).collect::<String>().replace("\n\n\n", "\n\n");
        }
        // The tests are what the interactor reads, so their description is of no use here.
        let input =
            if self.interactive { DIALOGUE.into() } else { self.origin.block(self.description) };
        let input = for_each_case(&input, self.description, self.ending);
        let [title, source] =
            [self.title.or(Some(self.name)), self.source].map(|it| inert(it.unwrap_or_default()));
        Ok(fill(&template, [self.name, &title, &source, input.trim_end()]))
    }
}

/// The statements of `block` that read the input, with `code` wherever a case has been read.
pub(super) fn for_each_case(block: &str, description: Option<&Description>, code: &str) -> String {
    let block = block.trim_end();
    let last = block.lines().rfind(|line| !line.starts_with([' ', '}'])).unwrap_or_default();
    let is_loop = ["for ", "while ", "loop "].iter().any(|keyword| last.starts_with(keyword));
    match block
        .strip_suffix('}')
        .filter(|_| is_loop && description.is_some_and(|it| it.has_cases()))
    {
        Some(open) => code.lines().fold(open.to_owned(), |all, it| all + "    " + it + "\n") + "}",
        None => format!("{block}\n{code}"),
    }
}

/// One line that stays text in a comment of either kind, and in a string.
fn inert(text: &str) -> String {
    let is_shown = |c: &char| {
        !c.is_control() && !matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let line: String = text.chars().filter(is_shown).collect();
    line.replace("/*", "/ *")
        .replace("*/", "* /")
        .replace('"', "'")
        .replace('\\', "\u{ff3c}")
        .replace('`', "'")
}

/// Replaces each placeholder once, so that a title cannot bring one of its own.
pub(super) fn fill(template: &str, values: [&str; 4]) -> String {
    let mut filled = String::new();
    for line in template.lines() {
        let indent = &line[..line.len() - line.trim_start().len()];
        let (mut rest, mut done) = (line, String::new());
        let next = |rest: &str| {
            (0..values.len()).filter_map(|at| Some((rest.find(PLACEHOLDERS[at])?, at))).min()
        };
        while let Some((start, at)) = next(rest) {
            let lines: Vec<_> = values[at].lines().collect();
            done += &rest[..start];
            done += &lines.join(&format!("\n{indent}"));
            rest = &rest[start + PLACEHOLDERS[at].len()..];
        }
        let lost_its_text = rest.len() < line.len()
            && done.trim_matches([' ', '/', '!']).is_empty()
            && rest.is_empty();
        if !lost_its_text {
            filled.extend((done + rest + "\n").lines().flat_map(|line| [line.trim_end(), "\n"]));
        }
    }
    filled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_indented_and_never_expanded_again() {
        let filled = fill(
            "//! {{title}}\n//! {{source}}\n\n  {{input}}\n",
            ["a", "{{name}}", "", "x {\n  y\n}"],
        );
        assert_eq!(filled, "//! {{name}}\n\n  x {\n    y\n  }\n");
    }
}
