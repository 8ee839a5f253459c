//! The names by which scripts and programs ask for events.

use super::Event;
use crate::game::SheetEvent;
use crate::net::messages::ChatMessageType;
use crate::world::ObjectEvent;

/// What an event is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[cfg_attr(
    feature = "script",
    derive(clap::ValueEnum, serde::Deserialize),
    serde(rename_all = "snake_case"),
    value(rename_all = "snake_case")
)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    Arrived,
    /// Any line of chat, speech and tells included
    Chat,
    /// Speech aloud
    Speech,
    Tell,
    Refused,
    Question,
    Died,
    Disconnected,
    /// An object has come, changed, died or gone
    Object,
    /// An item has moved between packs, hands, chests and the ground
    Inventory,
    Appraisal,
    /// Something has been selected, opened or closed
    Interaction,
    Vital,
    /// An attribute, a skill or the spell book has changed
    Advancement,
    Enchantment,
    /// A blow has landed, on either side
    Damage,
    Evade,
    Kill,
    Trade,
    /// The fellowship, the allegiance, the friends or the squelched have changed
    Social,
    /// The player's house, its guests or the houses for sale have changed
    House,
    Chess,
    /// A title has been earned or chosen
    Title,
    /// A contract has been taken, has moved on or has been given up
    Contract,
    PortalStorm,
    /// Another bot has sent something
    Message,
    /// A record of one of the probes that are on
    Probe,
}

impl EventKind {
    /// Whether events of this kind are for people to read. The others come too often for a log.
    pub fn is_logged(self) -> bool {
        use EventKind::*;
        matches!(self, Arrived | Chat | Speech | Tell | Refused | Question | Died | Disconnected)
    }

    /// Whether asking for this kind brings events of another too.
    pub fn covers(self, other: Self) -> bool {
        self == other || self == Self::Chat && matches!(other, Self::Speech | Self::Tell)
    }
}

impl Event {
    /// `None` for what is only for drivers and logs.
    pub fn kind(&self) -> Option<EventKind> {
        Some(match self {
            Self::Arrived(_) => EventKind::Arrived,
            Self::Chat(line) if line.kind == ChatMessageType::Speech => EventKind::Speech,
            Self::Chat(line) if line.kind == ChatMessageType::Tell => EventKind::Tell,
            Self::Chat(_) => EventKind::Chat,
            Self::Refused(_) | Self::VerbFailed { .. } => EventKind::Refused,
            Self::Question(_) => EventKind::Question,
            Self::Died => EventKind::Died,
            Self::Disconnected { .. } => EventKind::Disconnected,
            Self::Object(ObjectEvent::Moved { .. }) => EventKind::Inventory,
            Self::Object(_) => EventKind::Object,
            Self::Appraised { .. } => EventKind::Appraisal,
            Self::Selected(_) | Self::Opened { .. } | Self::Closed { .. } => EventKind::Interaction,
            Self::Sheet(SheetEvent::Vital { .. }) => EventKind::Vital,
            Self::Sheet(SheetEvent::EnchantmentAdded(_) | SheetEvent::EnchantmentRemoved(_)) => EventKind::Enchantment,
            Self::Sheet(_) => EventKind::Advancement,
            Self::Damage(_) => EventKind::Damage,
            Self::Evaded { .. } => EventKind::Evade,
            Self::Killed { .. } => EventKind::Kill,
            Self::Trade(_) => EventKind::Trade,
            Self::Social(_) => EventKind::Social,
            Self::House(_) => EventKind::House,
            Self::Chess(_) => EventKind::Chess,
            Self::Title { .. } => EventKind::Title,
            Self::Contract { .. } => EventKind::Contract,
            Self::ItemMana { .. } => EventKind::Object,
            Self::PortalStorm(_) => EventKind::PortalStorm,
            Self::Message(_) => EventKind::Message,
            Self::Probe(_) => EventKind::Probe,
            Self::Characters(_)
            | Self::Ended(_)
            | Self::Finished { .. }
            | Self::Objection(_)
            | Self::Interrupted
            | Self::Prompt(_)
            | Self::Cue(..)
            | Self::Answered(_)
            | Self::Repeated { .. }
            | Self::Printed(_)
            | Self::ScriptError(_)
            | Self::Note(_) => return None,
        })
    }

    /// Whether it is for people to read.
    pub fn is_logged(&self) -> bool {
        let is_for_the_log = matches!(
            self,
            Self::Probe(_) | Self::Repeated { .. } | Self::Printed(_) | Self::Note(_) | Self::ScriptError(_)
        );
        is_for_the_log || self.kind().is_some_and(EventKind::is_logged)
    }
}
