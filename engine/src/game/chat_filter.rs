//! What the character's options keep out of the chat.

use super::{ChatLine, GameState};
use crate::net::messages::CharacterOption;

/// ACE ends its news of a player killer's death with this, and leaves the choice to the client.
const PK_DEATH_MARK: &str = "[PKDe]";

impl ChatLine {
    /// The line as the player has asked to see it, if at all.
    pub(super) fn filtered(mut self, state: GameState<'_>) -> Option<Self> {
        let options = state.sheet.options();
        if self.speaker.is_none()
            && let Some(news) = self.text.strip_suffix(PK_DEATH_MARK)
        {
            self.text = news.trim_end().into();
            return options.has(CharacterOption::ListenToPKDeathMessages).then_some(self);
        }
        if self.player().is_some() && options.has(CharacterOption::FilterLanguage) {
            self.text = censor(&self.text, |word| state.tables.taboos().any(|pattern| fits(pattern, word)));
        }
        Some(self)
    }
}

fn censor(text: &str, is_taboo: impl Fn(&str) -> bool) -> String {
    let mut censored = String::new();
    for piece in text.split_inclusive(|letter: char| !letter.is_alphanumeric()) {
        let word = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric());
        censored += if !word.is_empty() && is_taboo(&word.to_lowercase()) { "****" } else { word };
        censored += &piece[word.len()..];
    }
    censored
}

/// A star in the pattern stands for any letters.
fn fits(pattern: &str, word: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == word };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = word.strip_prefix(start).and_then(|word| word.strip_suffix(end));
    between.and_then(|word| middle.split('*').try_fold(word, |word, part| Some(word.split_once(part)?.1))).is_some()
}

#[test]
fn a_taboo_word_is_starred_in_any_letter_case() {
    let is_taboo = |word: &str| ["darn", "heck*", "*o*ze*"].iter().any(|pattern| fits(pattern, word));
    assert_eq!(
        censor("Darn, darned HECKLER! Check the ooze, zoé.", is_taboo),
        "****, darned ****! Check the ****, zoé."
    );
}
