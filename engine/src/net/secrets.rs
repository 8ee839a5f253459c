//! The one rule of what is secret in a line that a player has typed.

use std::borrow::Cow;

/// ACE's `passwd`, `set-accountpassword` and `accountcreate` each have one of these in their names.
const TELLTALES: [&[u8]; 2] = [b"passw", b"accountcreate"];

/// Where the secret part of a line begins: after the first word that speaks of a password.
pub fn secret_start(line: &[u8]) -> Option<usize> {
    let is_telltale = |at: &usize| {
        TELLTALES.iter().any(|word| line[*at..].get(..word.len()).is_some_and(|part| part.eq_ignore_ascii_case(word)))
    };
    let word = (0..line.len()).find(is_telltale)?;
    let gap = line[word..].iter().position(u8::is_ascii_whitespace)?;
    Some(word + gap + 1).filter(|start| *start < line.len())
}

/// The line as it may be stored or logged, with stars for its secret part.
pub fn conceal(line: &str) -> Cow<'_, str> {
    secret_start(line.as_bytes()).map_or(line.into(), |start| format!("{}********", &line[..start]).into())
}

#[test]
fn all_that_follows_a_word_about_a_password_is_concealed() {
    for (line, stored) in [
        ("@passwd old new", "@passwd ********"),
        ("@accountcreate bob Secret1", "@accountcreate ********"),
        ("command @@Set-AccountPassword bob é", "command @@Set-AccountPassword ********"),
        ("@sudo  accountcreate\tbob x", "@sudo  accountcreate\t********"),
        ("tell Ash my password is x", "tell Ash my password ********"),
        ("@passwd", "@passwd"),
        ("say let me pass", "say let me pass"),
    ] {
        assert_eq!(conceal(line), stored);
    }
}
