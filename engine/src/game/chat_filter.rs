//! What the character's options keep out of the chat.

use super::{ChatLine, GameTables};
use crate::net::messages::{CharacterOption, PlayerOptions};

/// ACE ends its news of a player killer's death with this, and leaves the choice to the client.
const PK_DEATH_MARK: &str = "[PKDe]";

impl ChatLine {
    /// The line as the player has asked to see it, if at all.
    pub(super) fn filtered(mut self, options: &PlayerOptions, is_taboo: impl Fn(&str) -> bool) -> Option<Self> {
        if self.speaker.is_none()
            && let Some(news) = self.text.strip_suffix(PK_DEATH_MARK)
        {
            self.text = news.trim_end().into();
            return options.has(CharacterOption::ListenToPKDeathMessages).then_some(self);
        }
        if self.player().is_some() && options.has(CharacterOption::FilterLanguage) {
            self.text = censor(&self.text, is_taboo);
        }
        Some(self)
    }
}

impl GameTables {
    /// The word must be in lower case.
    pub(super) fn is_taboo(&self, word: &str) -> bool {
        self.taboos().any(|pattern| fits(pattern, word))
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

#[test]
fn the_options_decide_on_foul_words_and_on_news_of_player_killers() {
    let news = ChatLine::notice("Ash has defeated Birch!\n[PKDe]".into());
    let speech =
        ChatLine { speaker: Some((crate::space::Guid(0x5000_0001), "Ash".into())), ..ChatLine::notice("darn".into()) };
    let mut options = PlayerOptions::default();
    let shown = |options: &PlayerOptions| {
        [&news, &speech].map(|line| line.clone().filtered(options, |_| true).map(|line| line.text))
    };
    assert_eq!(shown(&options), [None, Some("darn".into())]);
    options.set(CharacterOption::ListenToPKDeathMessages, true);
    options.set(CharacterOption::FilterLanguage, true);
    assert_eq!(shown(&options), [Some("Ash has defeated Birch!".into()), Some("****".into())]);
}
