//! What is typed in the chat box, and what is shown in it.

use super::{ChatLine, Event, Game};
use crate::net::messages::{ChatType, GameAction, GameEvent, RoomBody, ServerMessage, Tell};
use crate::space::{Guid, MapCoordinates};

/// The retail chat box holds this many characters.
pub const LONGEST_LINE: usize = 255;

impl ChatLine {
    pub(super) fn of(message: &ServerMessage) -> Option<Self> {
        let spoken = |kind, id: &Guid, name: &String, text: &String| Self {
            kind,
            speaker: Some((*id, name.clone())),
            text: text.clone(),
        };
        Some(match message {
            ServerMessage::HearSpeech { message, sender_name, sender_id, r#type }
            | ServerMessage::HearRangedSpeech { message, sender_name, sender_id, r#type, .. }
            | ServerMessage::GameEvent {
                event: GameEvent::Tell(Tell { message, sender_name, sender_id, r#type, .. }),
                ..
            } => spoken(*r#type, sender_id, sender_name, message),
            ServerMessage::EmoteText { sender_id, sender_name, text }
            | ServerMessage::SoulEmote { sender_id, sender_name, text } => {
                spoken(ChatType::Emote, sender_id, sender_name, text)
            }
            ServerMessage::ServerMessage { text, r#type } => Self { kind: *r#type, speaker: None, text: text.clone() },
            ServerMessage::GameEvent {
                event: GameEvent::PopupString { message } | GameEvent::CommunicationTransientString { message },
                ..
            } => Self::notice(message.clone()),
            ServerMessage::PlayerKilled { message, .. }
            | ServerMessage::GameEvent {
                event: GameEvent::VictimNotification { message } | GameEvent::KillerNotification { message },
                ..
            } => Self { kind: ChatType::Combat, speaker: None, text: message.clone() },
            // A channel names nobody to the speaker itself.
            ServerMessage::GameEvent {
                event: GameEvent::ChannelBroadcast { channel, sender_name, message }, ..
            } => {
                let name = if sender_name.is_empty() { "You" } else { sender_name };
                Self { kind: ChatType::Channel, speaker: None, text: format!("[{channel:?}] {name}: {message}") }
            }
            ServerMessage::TurbineChat(room) => {
                let RoomBody::Heard { display_name, speech, .. } = &room.body else { return None };
                let text = format!("[{:?}] {display_name}: {}", speech.chat_type, speech.text);
                Self { kind: ChatType::Channel, speaker: None, text }
            }
            _ => return None,
        })
    }

    fn notice(text: String) -> Self {
        Self { kind: ChatType::System, speaker: None, text }
    }
}

impl Game {
    pub(super) fn say(&mut self, line: &str) {
        let line = line.trim();
        if !self.check_length(line) {
            return;
        }
        let Some(command) = line.strip_prefix(['/', '@']) else {
            return if !line.is_empty() {
                self.act(GameAction::Talk { message: line.into() })
            };
        };
        let (verb, rest) = command.split_once(' ').unwrap_or((command, ""));
        match verb.to_lowercase().as_str() {
            "loc" => self.tell_location(),
            "e" | "em" | "emote" | "me" => self.act(GameAction::Emote { message: rest.trim().into() }),
            // The server has commands of its own, which it knows by the `@`.
            _ => self.act(GameAction::Talk { message: format!("@{command}") }),
        }
    }

    pub(super) fn tell(&mut self, target_name: String, text: &str) {
        if self.check_length(&target_name) && self.check_length(text) {
            self.act(GameAction::Tell { message: text.into(), target_name });
        }
    }

    fn check_length(&mut self, line: &str) -> bool {
        let fits = line.chars().count() <= LONGEST_LINE;
        if !fits {
            self.notify(format!("That was not sent: a line may have {LONGEST_LINE} characters."));
        }
        fits
    }

    fn tell_location(&mut self) {
        let Some(position) = self.world.player().and_then(|player| player.position()) else { return };
        self.notify(format!("Your location is: {position}"));
        if !position.cell.is_indoors() {
            self.notify(format!("On the map, that is {}.", MapCoordinates::of(&position)));
        }
    }

    fn notify(&mut self, text: String) {
        self.events.push_back(Event::Chat(ChatLine::notice(text)));
    }
}
