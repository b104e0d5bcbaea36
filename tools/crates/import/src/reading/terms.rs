//! The words by which a statement calls its values and characters.
//!
//! After `s_i, c_i 表示名字和分数`, a promise may speak of `名字` and mean `s_i`.

use super::layout::Value;

/// A word, and what stands for it.
pub(super) type Term = (String, String);

const MAX_TERMS: usize = 60;

fn is_han(c: char) -> bool {
    matches!(c, '\u{4e00}'..='\u{9fff}')
}

/// The noun that a gloss ends with.
fn head(gloss: &str) -> Option<String> {
    let gloss = gloss.trim_end_matches(|c| !is_han(c));
    let noun = gloss.rsplit(|c| !is_han(c) || "的个".contains(c)).next()?;
    (noun.chars().count() > 1).then(|| noun.into())
}

/// What a sentence calls the characters in it, and the values that it introduced.
pub(super) fn defined(sentence: &str, values: &[Value]) -> Vec<Term> {
    let sentence = sentence.replace("代表", "表示");
    let mut found = Vec::new();
    if let ([value], Some((_, gloss))) = (values, sentence.split_once("— the ")) {
        let noun =
            gloss.split([' ', '.']).next().filter(|it| it.ends_with('s') && !value.base.is_empty());
        found.extend(noun.map(|noun| (format!("the {noun} "), format!("${}$ ", value.base))));
    }
    for (number, (at, mark)) in sentence.match_indices("表示").enumerate() {
        let before = sentence[..at].trim_end_matches([' ', '$']);
        let gloss =
            sentence[at + mark.len()..].split([',', ';', '。', '`']).next().unwrap_or_default();
        if let Some((_, letter)) = before.strip_suffix('`').and_then(|it| it.rsplit_once('`')) {
            found.extend(head(gloss).map(|noun| (noun, format!("`{letter}`"))));
        } else if number == 0 && gloss.split(['、', '和', '与']).count() == values.len() {
            let named =
                gloss.split(['、', '和', '与']).zip(values).filter(|it| !it.1.base.is_empty());
            found.extend(named.filter_map(|(gloss, value)| {
                Some((head(gloss)?, format!(" ${}{}$ ", value.base, value.suffix)))
            }));
        }
    }
    found
}

/// A promise with names in place of its terms, if it has any. A term with two meanings stays.
pub(super) fn replaced(terms: &[Term], sentence: &str) -> Option<String> {
    let terms = &terms[..terms.len().min(MAX_TERMS)];
    let (before, promise) =
        sentence.split_at(sentence.find("保证").or(sentence.find("guaranteed"))?);
    let is_clear = |(noun, name): &&Term| terms.iter().all(|it| it.0 != *noun || it.1 == *name);
    let clear = terms.iter().filter(is_clear);
    let reworded = clear.fold(promise.to_owned(), |text, (noun, name)| text.replace(noun, name));
    (reworded != promise).then(|| format!("{before}{reworded}"))
}
