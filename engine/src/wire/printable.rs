//! Keeps text that others wrote from steering a terminal.

/// Makes text from a file or a server safe to show on one line of a terminal.
pub fn printable(text: &str) -> String {
    let make_safe = |character: char| match character {
        '\n' | '\r' | '\t' => ' ',
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(make_safe).collect()
}

/// Makes JSON safe for a terminal, by escaping the control characters that JSON itself allows. Its value is the same.
pub fn printable_json(json: &str) -> String {
    let mut safe = String::with_capacity(json.len());
    for character in json.chars() {
        match character {
            '\u{7F}'..='\u{9F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => {
                safe += &format!("\\u{:04x}", u32::from(character))
            }
            _ => safe.push(character),
        }
    }
    safe
}
