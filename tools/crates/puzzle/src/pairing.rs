//! Pairs inputs with answers by file name, as oj, Kattis, Hydro, Luogu, UOJ and cf name them.
//!
//! Works on relative paths with `/` between the parts, and reads no file.

use std::collections::{BTreeMap, HashMap};

use support::text::natural_order;

#[derive(Debug, PartialEq)]
pub struct Pair {
    /// The input's stem, with its folders where two stems are alike.
    pub name: String,
    pub input: String,
    pub answer: Option<String>,
}

#[derive(Debug, Default)]
pub struct Pairing {
    /// In natural order.
    pub pairs: Vec<Pair>,
    pub answers_without_input: Vec<String>,
}

/// In order of preference: beside an `.ans`, an `.out` is some program's output.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Input,
    Answer,
    Output,
}

/// Longer words first, since the shorter ones are their prefixes.
const WORDS: [(&str, Role); 8] = [
    ("input", Role::Input),
    ("answer", Role::Answer),
    ("output", Role::Output),
    ("inp", Role::Input),
    ("ans", Role::Answer),
    ("out", Role::Output),
    ("ou", Role::Output),
    ("in", Role::Input),
];

struct TestFile {
    role: Role,
    path: String,
    /// The path without its suffix.
    stem: String,
}

pub fn pair(paths: impl IntoIterator<Item = String>) -> Pairing {
    let paths: Vec<_> = paths.into_iter().filter(|path| !is_hidden(path)).collect();
    let twins = twins(&paths);
    let files = paths.iter().filter_map(|path| match (twins.get(path.as_str()), classify(path)) {
        (Some(&role), file) => {
            let stem = file.map_or(path.clone(), |file| file.stem);
            Some(TestFile { role, path: path.clone(), stem })
        }
        (None, file) => file,
    });
    let mut files: Vec<_> = files.collect();
    files.sort_by(|a, b| a.role.cmp(&b.role).then_with(|| natural_order(&a.path, &b.path)));
    let mut answers = files.split_off(files.partition_point(|file| file.role == Role::Input));
    let mut found = vec![None; files.len()];
    for key in [str::to_owned, str::to_lowercase, without_role_words] {
        let mut waiting = HashMap::new();
        for (index, input) in files.iter().enumerate().filter(|&(i, _)| found[i].is_none()) {
            waiting.entry(key(&input.stem)).or_insert(index);
        }
        answers.retain(|answer| {
            let index = waiting.get(&key(&answer.stem));
            index.map(|&index| found[index].get_or_insert_with(|| answer.path.clone())).is_none()
        });
    }

    let mut uses = BTreeMap::new();
    for input in &files {
        *uses.entry(last_part(&input.stem)).or_insert(0) += 1;
    }
    let pairs = files.iter().zip(found).map(|(input, answer)| {
        let short = last_part(&input.stem);
        let name = if uses[short] == 1 { short } else { &input.stem };
        Pair { name: name.to_owned(), input: input.path.clone(), answer }
    });
    Pairing {
        pairs: pairs.collect(),
        answers_without_input: answers.into_iter().map(|answer| answer.path).collect(),
    }
}

fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn is_hidden(path: &str) -> bool {
    path.split('/').any(|part| part.starts_with(['.', '#']) || part == "__MACOSX")
}

/// The roles of files whose paths differ only in a word, as `in/a` and `out/a` do. Their suffixes
/// do not count: AtCoder's tests have none, or `.in` on both sides.
fn twins(paths: &[String]) -> HashMap<&str, Role> {
    let mut sides = HashMap::<_, Vec<_>>::new();
    for path in paths.iter().filter(|path| may_be_data(path)) {
        let lower = path.to_ascii_lowercase();
        if let Some((role, _)) = lower.rsplit('/').take(2).find_map(role_and_number)
            && (role != Role::Input || classify(path).is_none_or(|file| file.role == role))
        {
            sides.entry(without_role_words(path)).or_default().push((path.as_str(), role));
        }
    }
    let has = |files: &[(_, Role)], input| files.iter().any(|it| (it.1 == Role::Input) == input);
    sides.into_values().filter(|it| has(it, true) && has(it, false)).flatten().collect()
}

/// Whether a file is none of the programs, documents, pictures and backups that lie beside tests.
pub fn may_be_data(path: &str) -> bool {
    const SUFFIXES: &str = "rs c cc cpp cxx h hpp inc py pyc java class kt go pas js sh bat exe o \
        pdb md tex html css pdf doc docx png jpg jpeg gif svg webp bak lock";
    let name = last_part(path).to_ascii_lowercase();
    let suffix = name.rsplit_once('.').map_or("", |(_, suffix)| suffix);
    !SUFFIXES.split_whitespace().any(|it| it == suffix)
        && !["cargo.toml", "puzzle.toml"].contains(&name.as_str())
        && !name.ends_with('~')
}

/// Those of `paths` that were not used, though they look like tests or settings: they have a suffix
/// for settings, a digit or a word for tests in their path, or the stem of another file.
pub fn unused<'a>(paths: &[&'a str], is_used: impl Fn(&str) -> bool) -> Vec<&'a str> {
    const SETTINGS: &str = "json yaml yml toml ini conf cfg xml properties prob";
    const TEST_WORDS: &str = "test testcase testdata case sample example data expected";
    let stem = |path: &'a str| path.rsplit_once('.').map_or(path, |(stem, _)| stem);
    let is_built =
        |path: &str| path.split('/').any(|part| part == "target") || path.ends_with("a.out");
    let data =
        || paths.iter().copied().filter(|it| may_be_data(it) && !is_hidden(it) && !is_built(it));
    let mut stems = HashMap::<_, Vec<_>>::new();
    data().for_each(|path| stems.entry(stem(path)).or_default().push(path));
    let looks_needed = |path: &&'a str| {
        let (lower, alike) = (path.to_ascii_lowercase(), &stems[stem(path)]);
        let is_test_word = |word: &str| {
            let bare = word.trim_end_matches(|c: char| c.is_ascii_digit() || c == 's');
            role_and_number(word).is_some() || TEST_WORDS.split(' ').any(|it| it == bare)
        };
        // Beside an `.ans`, an `.out` is some program's output.
        let is_output = path.ends_with(".out") && alike.iter().any(|it| it.ends_with(".ans"));
        !is_output
            && (SETTINGS.split(' ').any(|it| lower.rsplit('.').next() == Some(it))
                || last_part(stem(path)).contains(|c: char| c.is_ascii_digit())
                || lower.split(['/', '.', '_', '-']).any(is_test_word)
                || alike.len() > 1)
    };
    data().filter(|path| !is_used(path)).filter(looks_needed).collect()
}

fn classify(path: &str) -> Option<TestFile> {
    // Notepad adds `.txt` to `1.in`, and Explorer hides it.
    let lower = path.to_ascii_lowercase();
    let bare = lower.strip_suffix(".txt").unwrap_or(&lower);
    let (role, stem) = match last_part(bare).rsplit_once('.') {
        Some((_, suffix)) => {
            let (role, number) = role_and_number(suffix)?;
            (role, format!("{}{number}", &path[..bare.len() - suffix.len() - 1]))
        }
        // `input1.txt`, `ex_input1.txt` or `in/01.txt`.
        None if bare.len() < lower.len() => {
            let mut parts = bare.rsplit('/').take(2).map(|part| part.trim_start_matches("ex_"));
            (parts.find_map(role_and_number)?.0, path[..bare.len()].to_owned())
        }
        None => return None,
    };
    Some(TestFile { role, path: path.to_owned(), stem })
}

fn role_and_number(part: &str) -> Option<(Role, &str)> {
    WORDS.iter().find_map(|&(word, role)| {
        let number = part.strip_prefix(word)?;
        let is_number = number.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'_'));
        is_number.then_some((role, number))
    })
}

/// What `input1` and `output1`, or `in/a` and `out/a`, have in common.
fn without_role_words(stem: &str) -> String {
    let stem = stem.to_lowercase();
    let parts = stem.split('/').map(|part| {
        let rest = part.trim_start_matches("ex_");
        let extra = &part[..part.len() - rest.len()];
        role_and_number(rest).map_or(part.to_owned(), |(_, number)| format!("{extra}*{number}"))
    });
    parts.collect::<Vec<_>>().join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paired(paths: &str) -> String {
        let pairing = pair(paths.split(' ').map(String::from));
        let pairs = pairing.pairs.into_iter();
        let pairs = pairs.map(|pair| format!("{}={}", pair.name, pair.answer.unwrap_or_default()));
        pairs.chain(pairing.answers_without_input).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn unused_files_are_named_if_they_look_like_tests_or_settings() {
        let named = "01 01.a big big.sol tests/corner limits.json problem.yaml 2.in.gz";
        let others =
            "1.in 1.ans 1.out notes.txt Makefile a1 gen2.cpp a.out Cargo.toml target/1.json";
        let paths: Vec<_> = named.split(' ').chain(others.split(' ')).collect();
        assert_eq!(unused(&paths, |path| ["1.in", "1.ans", "a1"].contains(&path)).join(" "), named);
    }

    #[test]
    fn every_tools_names_pair_up() {
        for (paths, pairs) in [
            ("10.in 10.out 2.in 2.ans 2.out", "2=2.ans 10=10.out"),
            ("A1.IN a1.OUT x.in1 x.ou1 x.in2 x.out2", "A1=a1.OUT x1=x.ou1 x2=x.out2"),
            ("input1.txt output1.txt in2.txt ans2.txt", "in2=ans2.txt input1=output1.txt"),
            ("ex_input1.in ex_output1.out output1.out", "ex_input1=ex_output1.out output1.out"),
            ("in/01.txt out/01.txt 1.in.txt 1.out.txt", "1=1.out.txt 01=out/01.txt"),
            ("a/1.in a/1.ans b/1.in b/2.in", "a/1=a/1.ans b/1= 2="),
            ("01/A.INP 01/A.OUT 02/A.INP 02/A.OUT", "01/A=01/A.OUT 02/A=02/A.OUT"),
            ("in/big out/big in/a.b out/a.b in/README", "a.b=out/a.b big=out/big"),
            ("in/1.in out/1.in input2 output2 input", "1=out/1.in input2=output2"),
            ("out/1.in out/1.out", "1=out/1.out"),
            (".1.in 1.in~ 1.in.bak index.txt config.yaml __MACOSX/1.in", ""),
        ] {
            assert_eq!(paired(paths), pairs);
        }
    }
}
