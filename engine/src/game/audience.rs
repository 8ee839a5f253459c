//! Who hears what is said: those near, or a channel.

use crate::net::messages::{Channel, ChatType};

/// Who hears a line.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[cfg_attr(feature = "script", derive(clap::ValueEnum, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Audience {
    #[default]
    Local,
    Fellowship,
    Allegiance,
    Patron,
    Vassals,
    Covassals,
    Monarch,
    General,
    Trade,
    Lfg,
    Roleplay,
    Society,
    Olthoi,
    /// Any of the channels of a server's staff. It is only heard.
    #[cfg_attr(feature = "script", value(skip), serde(skip))]
    Staff,
}

const CHANNELS: [(Audience, Channel); 7] = [
    (Audience::Fellowship, Channel::Fellow),
    (Audience::Fellowship, Channel::FellowBroadcast),
    (Audience::Patron, Channel::Patron),
    (Audience::Vassals, Channel::Vassals),
    (Audience::Covassals, Channel::CoVassals),
    (Audience::Monarch, Channel::Monarch),
    (Audience::Allegiance, Channel::AllegianceBroadcast),
];

const ROOMS: [(Audience, ChatType); 7] = [
    (Audience::Allegiance, ChatType::Allegiance),
    (Audience::General, ChatType::General),
    (Audience::Trade, ChatType::Trade),
    (Audience::Lfg, ChatType::LFG),
    (Audience::Roleplay, ChatType::Roleplay),
    (Audience::Society, ChatType::Society),
    (Audience::Olthoi, ChatType::Olthoi),
];

impl Audience {
    /// Those that can be spoken to, each with the words of its chat command.
    pub const SPOKEN_TO: [(Self, &[&str]); 13] = [
        (Self::Local, &["s", "say"]),
        (Self::Fellowship, &["f", "fellow", "fellowship"]),
        (Self::Allegiance, &["a", "guild"]),
        (Self::Patron, &["p", "patron"]),
        (Self::Vassals, &["v", "vassals"]),
        (Self::Covassals, &["c", "covassals"]),
        (Self::Monarch, &["m", "monarch"]),
        (Self::General, &["cg", "general"]),
        (Self::Trade, &["ct", "trade"]),
        (Self::Lfg, &["clfg", "lfg"]),
        (Self::Roleplay, &["crp", "roleplay"]),
        (Self::Society, &["soc", "society"]),
        (Self::Olthoi, &["o", "olthoi"]),
    ];

    /// As a chat box labels it.
    pub fn label(self) -> &'static str {
        self.into()
    }

    pub(super) fn of_channel(channel: Channel) -> Self {
        CHANNELS.iter().find(|(_, known)| *known == channel).map_or(Self::Staff, |(audience, _)| *audience)
    }

    /// Each society has a room of its own.
    pub(super) fn of_room(room: ChatType) -> Self {
        ROOMS.iter().find(|(_, known)| *known == room).map_or(Self::Society, |(audience, _)| *audience)
    }

    pub(super) fn channel(self) -> Option<Channel> {
        CHANNELS.iter().find(|(audience, _)| *audience == self).map(|(_, channel)| *channel)
    }

    pub(super) fn room(self) -> Option<ChatType> {
        ROOMS.iter().find(|(audience, _)| *audience == self).map(|(_, room)| *room)
    }
}
