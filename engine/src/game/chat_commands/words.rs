//! Takes a typed command apart.

/// The first word is given in lower case.
pub(super) fn split_first_word(text: &str) -> (String, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_lowercase(), rest.trim())
}
