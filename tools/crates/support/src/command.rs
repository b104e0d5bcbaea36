//! A command line as the user types it in a flag or a setting.

/// Splits it into words, with quotes and no shell. A backslash is an ordinary character, since
/// Windows paths are full of them.
pub fn split(typed: &str) -> Result<(String, Vec<String>), &'static str> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for character in typed.chars() {
        match (quote, character) {
            (None, '"' | '\'') => (quote, _) = (Some(character), word.get_or_insert_default()),
            (Some(open), _) if character == open => quote = None,
            (None, _) if character.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(character),
        }
    }
    if quote.is_some() {
        return Err("a quote is not closed");
    }
    let mut words = words.into_iter().chain(word);
    Ok((words.next().ok_or("the command is empty")?, words.collect()))
}
