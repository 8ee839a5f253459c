//! The one stream that tells of all that changes. Panels, scripts, `botctl stdio` and tests hear the same events.

mod answers;
mod changes;
mod dialogs;
mod json;
mod kind;

pub use answers::{AnswerOutcome, AnswerTime, TimedRequest};
pub use changes::{ChessChange, HouseChange, PortalStorm, TradeChange};
pub use dialogs::{Confirmation, InteractionKind, Prompt};
pub use kind::EventKind;

use super::{ChatLine, CommandId, CommandResult, Ending, ServerRefusal, SheetEvent};
use crate::effects::Cue;
use crate::net::messages::ChatMessageType;
use crate::net::messages::{Character, ContractId, DamageLocation, DamageReport, DamageType, GameEvent, TitleId};
use crate::probe::Record;
use crate::space::{Guid, Position};
use crate::text::counted;
use crate::world::ObjectEvent;
use std::fmt;
use std::time::Duration;

/// Something that has happened. By the time that it is heard, the state has taken it in.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Event {
    // The connection
    /// The account's characters. If the phase is now `Choosing`, the game waits to be told which.
    Characters(Vec<Character>),
    /// The player has entered the world, or come out of a teleport.
    Arrived(Position),
    /// The last event of a game.
    Ended(Ending),

    // Commands
    /// An accepted command has ended. This comes once for each.
    Finished {
        id: CommandId,
        result: CommandResult,
    },
    /// The server has refused something that is no command's result, such as a portal that was walked into.
    Refused(ServerRefusal),
    /// The server objects in words, which retail showed over the world. They come as a line of chat too.
    Objection(String),
    /// The server wants a yes or a no.
    Question(Confirmation),
    /// A key's command needs more from the player.
    Prompt(Prompt),

    // Objects
    /// An object has come, changed, moved between keepers, died or gone.
    Object(ObjectEvent),
    /// An appraisal has come. The object keeps it.
    Appraised {
        object: Guid,
        is_success: bool,
    },
    Selected(Option<Guid>),
    Opened {
        kind: InteractionKind,
        object: Guid,
    },
    Closed {
        kind: InteractionKind,
        object: Guid,
    },

    // The player
    /// A vital, an attribute, a skill, the spell book or an enchantment has changed.
    Sheet(SheetEvent),
    Damage(Damage),
    /// A blow has missed. `name` is the other party's.
    Evaded {
        direction: BlowDirection,
        name: String,
    },
    /// The player has slain something. The server does not say which object; [`ObjectEvent::Died`] does.
    Killed {
        text: String,
    },
    /// The player has died.
    Died,
    /// The server has taken over the player's motion. Keys that are held take effect again when it has finished.
    Interrupted,

    // Others
    Chat(ChatLine),
    Trade(TradeChange),
    /// One of the player's lists of people has changed.
    Social(SocialList),
    House(HouseChange),
    Chess(ChessChange),
    /// A title has been earned or chosen.
    Title {
        title: TitleId,
        is_shown: bool,
    },
    /// A contract has been taken, has moved on or has been given up.
    Contract {
        contract: ContractId,
        is_removed: bool,
    },
    /// How full of mana an item is, from 0 to 1. `None` for one that holds none.
    ItemMana {
        item: Guid,
        fraction: Option<f32>,
    },
    PortalStorm(PortalStorm),

    // For whoever asked for them
    /// Only after [`super::Command::SetCues`].
    Cue(Guid, Cue),
    /// Only after [`super::Command::SetProbes`].
    Probe(Record),
    /// Only after [`super::Game::time_answers`].
    Answered(AnswerTime),

    // From a driver, which outlasts its games
    /// A game has ended that was not asked to. With no `retry_in`, it is for good.
    Disconnected {
        ending: Ending,
        retry_in: Option<Duration>,
    },
    /// Another bot has sent this one something.
    Message(std::sync::Arc<BotMessage>),
    /// A script's verb has failed.
    VerbFailed {
        reason: String,
    },
    /// A refusal or a notice has come this many more times.
    Repeated {
        text: String,
        count: u64,
    },
    /// A script has printed this.
    Printed(String),
    /// A remark for whoever reads the log.
    Note(String),
    /// A script or a plugin has a mistake, which this tells of.
    ScriptError(String),
}

/// What one bot sends another, without the server.
#[derive(Debug, Clone, PartialEq)]
pub struct BotMessage {
    /// The name of the sender's character.
    pub from: String,
    pub from_id: Guid,
    pub data: serde_json::Value,
}

/// A blow that has landed.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Damage {
    pub direction: BlowDirection,
    /// The other party's.
    pub name: String,
    pub points: u32,
    pub kind: DamageType,
    pub is_critical: bool,
    /// Of the victim's full health, from 0 to 1.
    pub share_of_health: f64,
    /// The server tells it only of a blow that the player takes.
    pub body_part: Option<DamageLocation>,
}

/// Whose blow it was.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum BlowDirection {
    /// The player's own.
    Dealt,
    /// Aimed at the player.
    Taken,
}

/// One of the player's lists of people.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SocialList {
    Fellowship,
    Allegiance,
    Friends,
    Squelches,
    /// Those whose corpses the player may loot.
    Consent,
}

impl Event {
    /// What was said, without who said it or how. An event that has no words of its own gives its whole line.
    pub fn text(&self) -> String {
        match self {
            Self::Chat(line) => line.text.clone(),
            Self::Question(question) => question.wording(),
            Self::Message(message) => message.data.as_str().map_or_else(|| message.data.to_string(), String::from),
            Self::Disconnected { ending, .. } => ending.to_string(),
            _ => self.to_string(),
        }
    }

    pub(super) fn of_combat(event: &GameEvent) -> Option<Self> {
        let damage = |direction, name: &str, harm: &DamageReport, is_critical, body_part| {
            Self::Damage(Damage {
                direction,
                name: name.into(),
                points: harm.damage,
                kind: harm.r#type,
                is_critical,
                share_of_health: harm.damage_percent,
                body_part,
            })
        };
        Some(match event {
            GameEvent::AttackerNotification(blow) => {
                damage(BlowDirection::Dealt, &blow.defender_name, &blow.harm, blow.critical, None)
            }
            GameEvent::DefenderNotification(blow) => {
                damage(BlowDirection::Taken, &blow.attacker_name, &blow.harm, blow.critical, Some(blow.location))
            }
            GameEvent::EvasionAttackerNotification { defender_name } => {
                Self::Evaded { direction: BlowDirection::Dealt, name: defender_name.clone() }
            }
            GameEvent::EvasionDefenderNotification { attacker_name } => {
                Self::Evaded { direction: BlowDirection::Taken, name: attacker_name.clone() }
            }
            GameEvent::KillerNotification { message } => Self::Killed { text: message.clone() },
            _ => return None,
        })
    }
}

/// As a line of a log. It may hold anything that a server or a script does.
impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Arrived(position) => write!(f, "arrived at {position}"),
            Self::Chat(line) => line.fmt(f),
            Self::Refused(refusal) => write!(f, "the server refused: {refusal}"),
            Self::Question(question) => write!(f, "is asked: {}", question.wording()),
            Self::Died => f.write_str("died"),
            Self::Probe(record) => record.fmt(f),
            Self::Disconnected { ending, retry_in: Some(wait) } => {
                write!(f, "{ending}; trying again in {:.0} s", wait.as_secs_f64())
            }
            Self::Disconnected { ending, retry_in: None } | Self::Ended(ending) => ending.fmt(f),
            Self::Repeated { text, count } => write!(f, "{text} ({})", counted(*count, "more time")),
            Self::VerbFailed { reason: text }
            | Self::Objection(text)
            | Self::Killed { text }
            | Self::Printed(text)
            | Self::ScriptError(text)
            | Self::Note(text) => f.write_str(text),
            _ => self.to_json().fmt(f),
        }
    }
}

impl Event {
    /// How a window shows a note, a script's error or what it has printed. `None` for any other event.
    pub fn as_notice(&self) -> Option<ChatLine> {
        match self {
            Self::Printed(text) | Self::Note(text) => Some(ChatLine::notice(text.clone())),
            // Retail shows this kind in red.
            Self::ScriptError(text) => Some(ChatLine { kind: ChatMessageType::Help, ..ChatLine::notice(text.clone()) }),
            _ => None,
        }
    }
}
