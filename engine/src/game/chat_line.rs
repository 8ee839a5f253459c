//! What is shown in the chat box.

use super::Audience;
use crate::net::messages::ChatMessageType;
use crate::space::Guid;
use std::fmt;

/// One line of chat: speech, a combat report or a notice.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ChatLine {
    pub kind: ChatMessageType,
    pub channel: Option<Audience>,
    /// The speaker's id and name. The id is 0 on a channel that gives only the name.
    pub speaker: Option<(Guid, String)>,
    /// The text is as the server sent it, so it may hold any characters.
    pub text: String,
    /// Whether it is in our own words, for a blow that is an event too.
    pub is_report_of_blow: bool,
}

/// What a line is about, which decides the tabs and windows that show it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case", try_from = "String")]
pub enum Topic {
    Local,
    Tells,
    Fellowship,
    Allegiance,
    General,
    Trade,
    Lfg,
    Roleplay,
    Society,
    Combat,
    Magic,
    /// The words that casters speak.
    Spellcasting,
    System,
}

impl Topic {
    /// Each with its name.
    pub const ALL: [(Self, &str); 13] = [
        (Self::Local, "Local"),
        (Self::Tells, "Tells"),
        (Self::Fellowship, "Fellowship"),
        (Self::Allegiance, "Allegiance"),
        (Self::General, "General"),
        (Self::Trade, "Trade"),
        (Self::Lfg, "LFG"),
        (Self::Roleplay, "Roleplay"),
        (Self::Society, "Society"),
        (Self::Combat, "Combat"),
        (Self::Magic, "Magic"),
        (Self::Spellcasting, "Spellcasting"),
        (Self::System, "System"),
    ];
}

impl TryFrom<String> for Topic {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(word.trim()));
        let names = || Self::ALL.map(|(_, name)| name.to_lowercase()).join(", ");
        found.map(|(topic, _)| topic).ok_or_else(|| format!("expected one of {}", names()))
    }
}

impl ChatLine {
    /// A line of the client's own.
    pub fn notice(text: String) -> Self {
        Self::plain(ChatMessageType::System, text)
    }

    pub(super) fn plain(kind: ChatMessageType, text: String) -> Self {
        Self { kind, channel: None, speaker: None, text, is_report_of_blow: false }
    }

    /// What the line is about.
    pub fn topic(&self) -> Topic {
        use ChatMessageType::*;
        match (self.channel, self.kind) {
            (Some(Audience::General), _) => Topic::General,
            (Some(Audience::Trade), _) => Topic::Trade,
            (Some(Audience::Lfg), _) => Topic::Lfg,
            (Some(Audience::Roleplay), _) => Topic::Roleplay,
            (Some(Audience::Society | Audience::Olthoi), _) => Topic::Society,
            (Some(Audience::Staff), _) => Topic::System,
            (Some(Audience::Fellowship), _) | (_, Fellowship) => Topic::Fellowship,
            (Some(_), _) | (_, Allegiance | Social | SocialSend) => Topic::Allegiance,
            (_, Speech | Emote) => Topic::Local,
            (_, Tell | OutgoingTell | AdminTell) => Topic::Tells,
            (_, Combat | CombatSelf | CombatEnemy) => Topic::Combat,
            (_, Magic) => Topic::Magic,
            (_, Spellcasting) => Topic::Spellcasting,
            _ => Topic::System,
        }
    }

    /// The speaker, if it is a player, who can be told something.
    pub fn player(&self) -> Option<&str> {
        self.speaker.as_ref().filter(|(id, _)| id.is_player() || self.channel.is_some()).map(|(_, name)| name.as_str())
    }

    /// What a chat box shows: what comes before the speaker's name, the name, and the rest.
    pub fn parts(&self) -> [String; 3] {
        let text = &self.text;
        let name = self.speaker.as_ref().map(|(_, name)| name.clone());
        let rest = match (&name, self.kind) {
            (None, _) if self.channel.is_some() => format!("You say, \"{text}\""),
            (None, _) => text.trim_end().into(),
            (_, ChatMessageType::Emote) => format!(" {text}"),
            (_, ChatMessageType::Tell) => format!(" tells you, \"{text}\""),
            _ => format!(" says, \"{text}\""),
        };
        let label = self.channel.map(|channel| format!("[{}] ", channel.label()));
        [label.unwrap_or_default(), name.unwrap_or_default(), rest]
    }
}

impl fmt::Display for ChatLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.parts().concat())
    }
}
