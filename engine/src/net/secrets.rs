//! The one rule of what is secret in a line that a player has typed.

use std::borrow::Cow;

/// ACE's `passwd`, `set-accountpassword` and `accountcreate` each have one of these in their names.
const TELLTALES: [&str; 2] = ["passw", "accountcreate"];
/// The names that a command with a password has, or that people guess it to have.
const COMMANDS: [&str; 5] = ["passwd", "password", "set-accountpassword", "accountcreate", "createaccount"];
/// A command's name that has one of these in it is about a password too.
const ABBREVIATIONS: [&str; 3] = ["pwd", "pasw", "pssw"];
/// How many letters of a command's name may be wrong, missing, added or swapped.
const MOST_SLIPS: usize = 2;

/// Where the secret part of a line begins: after the first word that speaks of a password, or that is a command whose
/// name is nearly that of one with a password.
pub fn secret_start(line: &[u8]) -> Option<usize> {
    let mut end = 0;
    let mut is_name_next = false;
    for word in line.split(u8::is_ascii_whitespace) {
        end += word.len() + 1;
        let word = String::from_utf8_lossy(word).to_lowercase();
        let name = word.trim_start_matches(['@', '/']);
        let is_command = is_name_next || name.len() < word.len();
        if TELLTALES.iter().any(|telltale| word.contains(telltale)) || is_command && is_nearly_secret_command(name) {
            return Some(end).filter(|start| *start < line.len());
        }
        is_name_next = is_command && matches!(name, "" | "sudo");
    }
    None
}

fn is_nearly_secret_command(name: &str) -> bool {
    // The distance is slow to work out, and is at least the difference in length.
    let letters = name.chars().count();
    let mut of_like_length = COMMANDS.iter().filter(|command| command.len().abs_diff(letters) <= MOST_SLIPS);
    ABBREVIATIONS.iter().any(|short| name.contains(short))
        || of_like_length.any(|command| strsim::osa_distance(name, command) <= MOST_SLIPS)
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
        ("@pasword a SecretA", "@pasword ********"),
        ("/psaswd a b", "/psaswd ********"),
        ("command @ChangePwd a b", "command @ChangePwd ********"),
        ("@ pass a b", "@ pass ********"),
        ("@sudo acountcreate bob x", "@sudo acountcreate ********"),
        ("@pause 5", "@pause 5"),
        ("say pass the salt", "say pass the salt"),
        ("@passwd", "@passwd"),
        ("say let me pass", "say let me pass"),
    ] {
        assert_eq!(conceal(line), stored);
    }
}
