//! Speaking aloud, to one player, and on the channels.

use super::{ChatLine, Event, Game};
use crate::net::messages::*;
use crate::wire::Wire;

/// The retail chat box holds this many characters.
pub const LONGEST_LINE: usize = 255;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "bot", derive(clap::ValueEnum, serde::Deserialize), serde(rename_all = "snake_case"))]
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
    #[cfg_attr(feature = "bot", value(skip), serde(skip))]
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

    pub(super) fn of_channel(channel: Channel) -> Self {
        CHANNELS.iter().find(|(_, it)| *it == channel).map_or(Self::Staff, |(audience, _)| *audience)
    }

    pub(super) fn of_room(room: ChatType) -> Self {
        ROOMS.iter().find(|(_, it)| *it == room).map_or(Self::Society, |(audience, _)| *audience)
    }

    pub(super) fn is_public(self) -> bool {
        CHANNELS.iter().all(|(audience, _)| *audience != self)
    }
}

impl Game {
    pub(super) fn speak(&mut self, audience: Audience, text: &str) {
        let (message, room) = (text.trim().to_owned(), ROOMS.iter().find(|(it, _)| *it == audience));
        match (room, CHANNELS.iter().find(|(it, _)| *it == audience)) {
            _ if !self.check_line(&message) => {}
            (Some((_, room)), _) => self.speak_in_room(*room, message),
            (_, Some(&(_, channel))) => self.act(GameAction::ChatChannel { channel, message }),
            _ => self.act(GameAction::Talk { message }),
        }
    }

    fn speak_in_room(&mut self, chat_type: ChatType, text: String) {
        /// The bytes of the words between the two sizes, and the second.
        const HEADER: u32 = 32;
        let rooms = self.interactions.rooms;
        let room_id = match chat_type {
            // ACE names the room to a new vassal, and not to its patron.
            ChatType::Allegiance if rooms.allegiance.0 == 0 => {
                self.interactions.allegiance.as_ref().map(|it| it.chat_room_id).unwrap_or_default()
            }
            ChatType::Allegiance => rooms.allegiance,
            ChatType::General => rooms.general,
            ChatType::Trade => rooms.trade,
            ChatType::LFG => rooms.lfg,
            ChatType::Roleplay => rooms.roleplay,
            ChatType::Olthoi => rooms.olthoi,
            _ => rooms.society,
        };
        if room_id.0 == 0 {
            return self.notify("You are not in that channel.".into());
        }
        let speech = RoomSpeech { text, extra_data_size: 12, speaker_id: self.player_id(), h_result: 0, chat_type };
        let payload_size = 16 + speech.to_bytes().map_or(0, |bytes| bytes.len() as u32);
        self.lines_sent = self.lines_sent % 0x70 + 1;
        self.send(&ClientMessage::TurbineChat(Box::new(RoomMessage {
            message_size: HEADER + payload_size,
            blob_dispatch_type: 2,
            target_type: 1,
            target_id: 0,
            transport_type: 0,
            transport_id: 0,
            cookie: 0,
            payload_size,
            body: RoomBody::Say { context_id: self.lines_sent, response_id: 2, method_id: 2, room_id, speech },
        })));
    }

    pub(super) fn tell(&mut self, target_name: String, text: &str) {
        if self.check_line(&target_name) && self.check_line(text) {
            self.interactions.last_told = Some(target_name.clone());
            self.act(GameAction::Tell { message: text.into(), target_name });
        }
    }

    /// Says whether a line is one to send.
    pub(super) fn check_line(&mut self, line: &str) -> bool {
        let fits = line.chars().count() <= LONGEST_LINE;
        if !fits {
            self.notify(format!("That was not sent: a line may have {LONGEST_LINE} characters."));
        }
        fits && !line.is_empty()
    }

    pub(super) fn notify(&mut self, text: String) {
        self.events.push_back(Event::Chat(ChatLine::notice(text)));
    }
}
