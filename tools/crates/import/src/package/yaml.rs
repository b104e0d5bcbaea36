//! Reads a package's YAML, within limits.

use anyhow::{Context, Result, bail, ensure};
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::{Yaml, YamlLoader};

use super::tree::{SETTINGS_LIMIT, Tree};

const MAX_DEPTH: usize = 32;
/// Aliases can blow a small file up.
const MAX_VALUES: usize = 1_000_000;

/// A missing file reads as one with no keys.
pub(super) fn read(tree: &Tree, path: &str) -> Result<Yaml> {
    let source = tree.read_text(path, SETTINGS_LIMIT)?.unwrap_or_default();
    let load = |source: &str| -> Result<Yaml> {
        check_size(source)?;
        Ok(YamlLoader::load_from_str(source)?.into_iter().next().unwrap_or(Yaml::Null))
    };
    let loaded =
        load(&source).or_else(|error| load(&with_quoted_titles(&source)).map_err(|_| error));
    loaded.with_context(|| format!("cannot read `{path}`"))
}

/// Scripts write `name: Steed 2: Cruise Control`, which is not YAML but has only one meaning.
fn with_quoted_titles(source: &str) -> String {
    let quoted = source.lines().map(|line| match line.split_once(": ") {
        Some((key @ ("name" | "title" | "source"), text)) if text.contains(": ") => {
            format!("{key}: '{}'\n", text.trim().replace('\'', "''"))
        }
        _ => format!("{line}\n"),
    });
    quoted.collect()
}

/// The loader recurses on nesting, and copies what an alias stands for.
fn check_size(source: &str) -> Result<()> {
    let mut parser = Parser::new_from_str(source);
    let (mut open, mut sizes, mut values) = (Vec::new(), std::collections::HashMap::new(), 0);
    loop {
        match parser.next_token()?.0 {
            Event::StreamEnd => return Ok(()),
            Event::Alias(anchor) => match sizes.get(&anchor) {
                Some(size) => values += size,
                None => bail!("an alias refers to itself"),
            },
            Event::Scalar(text, _, anchor, _) => {
                let size = 1 + text.len() / 16;
                sizes.insert(anchor, size);
                values += size;
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((anchor, values));
                values += 1;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                sizes.extend(open.pop().map(|(anchor, before)| (anchor, values - before)));
            }
            _ => {}
        }
        ensure!(open.len() <= MAX_DEPTH, "it is nested more than {MAX_DEPTH} deep");
        ensure!(values <= MAX_VALUES, "its aliases expand past {MAX_VALUES} values");
    }
}

/// A scalar as it was written, or a list's items with blanks between them.
pub(super) fn text(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Array(_) => Some(texts(value).join(" ")),
        _ => None,
    }
}

/// A list's items, or a scalar's words.
pub(super) fn texts(value: &Yaml) -> Vec<String> {
    match value {
        Yaml::Array(items) => items.iter().filter_map(text).collect(),
        _ => text(value).unwrap_or_default().split_whitespace().map(String::from).collect(),
    }
}

pub(super) fn number(value: &Yaml) -> Option<f64> {
    text(value)?.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

pub(super) fn items(value: &Yaml) -> &[Yaml] {
    value.as_vec().map_or(&[], Vec::as_slice)
}

/// The keys that have a value.
pub(super) fn keys(value: &Yaml) -> Vec<String> {
    let is_empty = |value: &Yaml| value.is_null() || value.as_vec().is_some_and(Vec::is_empty);
    let entries = value.as_hash().into_iter().flatten().filter(|(_, value)| !is_empty(value));
    entries.filter_map(|(key, _)| text(key)).collect()
}

/// Text that is given either plainly or for each language: the English, or else the first.
pub(super) fn in_any_language(value: &Yaml) -> Option<String> {
    let first = value.as_hash().and_then(|texts| texts.values().next());
    [Some(value), Some(&value["en"]), first].into_iter().flatten().find_map(text)
}
