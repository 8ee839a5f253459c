//! Speaking aloud, to one player, and on the channels.

use crate::game::request::{Heard, Lane, Plan, Request, Step, Verdict};
use crate::game::{Audience, Game, GameState, LONGEST_LINE, Refusal, ServerRefusal, is_same_name};
use crate::net::messages::*;
use crate::net::{Emulator, secret_start};
use crate::space::Guid;
use crate::wire::Wire;
use std::time::Duration;

/// The numbers that tell our lines in the chat rooms apart go from 1 to this, and round again.
const LAST_ROOM_CONTEXT: u32 = 0x70;
/// A command for the server that has met with no objection for this long is done, as it may have silenced the server.
const COMMAND_PATIENCE: Duration = Duration::from_secs(3);

pub(super) const REFUSALS: &[WeenieError] = &[
    WeenieError::CharacterNotAvailable,
    WeenieError::MessageBlocked,
    WeenieError::YouCantUseThatChannel,
    WeenieError::YouDoNotBelongToAFellowship,
];
const CHANNEL_REFUSALS: &[WeenieError] = &[
    WeenieError::YouCantUseThatChannel,
    WeenieError::YouDoNotBelongToAFellowship,
    WeenieError::YouAreNotInAllegiance,
    WeenieError::YouDoNotHaveAuthorityInAllegiance,
];

/// A room's text is counted in UTF-16, and ACE passes on a longer line with a length that no client can read.
pub(super) fn check_length(line: &str) -> Result<(), Refusal> {
    if line.encode_utf16().count() <= LONGEST_LINE { Ok(()) } else { Err(Refusal::LineTooLong) }
}

fn check_no_password(text: &str) -> Result<(), Refusal> {
    let is_secret_command = text.trim_start().starts_with(['/', '@']) && secret_start(text.as_bytes()).is_some();
    if is_secret_command { Err(Refusal::WouldTellPassword) } else { Ok(()) }
}

/// ACE runs a line that begins with `@`, and .NET's test for that passes over unseen characters. A space stops it.
/// GDLE runs one that begins with `@`, `/` or `!`, in the chat rooms too, and passes over spaces. A quote stops that.
fn only_words(line: String, emulator: Emulator) -> String {
    let visible = line.trim_start_matches(|letter: char| !letter.is_ascii_graphic());
    match emulator {
        Emulator::Ace if visible.starts_with('@') => format!(" {line}"),
        Emulator::Gdle if visible.starts_with(['@', '/', '!']) => format!("'{line}"),
        _ => line,
    }
}

/// The server repeats a line that it has passed on, with no sender or, for a broadcast, with the player's name.
pub(super) fn speak_on(channel: Channel, line: &str) -> Plan {
    check_length(line)?;
    if line.is_empty() {
        return Ok(Step::Done);
    }
    let watch = |heard: Heard<'_>, state: GameState<'_>| {
        let GameEvent::ChannelBroadcast { sender_name, .. } = heard.event()? else { return None };
        (sender_name.is_empty() || is_same_name(sender_name, &state.name(state.player))).then_some(Verdict::Done)
    };
    let action = GameAction::ChatChannel { channel, message: line.into() };
    Request::watched(action, Lane::Tells, watch).refused_by(CHANNEL_REFUSALS).send()
}

/// ACE refuses an unknown command, or one with too few parameters, in a line of the kind `Help`. It acknowledges no
/// command, but it answers a ping only after it has dealt with what came before.
pub(in crate::game) fn server_command(line: &str) -> Plan {
    let message = format!("@{}", line.trim_end());
    check_length(&message)?;
    let mut objection = None;
    let mut sent_at = None;
    let watch = move |heard: Heard<'_>, state: GameState<'_>| {
        if let Heard::Message(ServerMessage::ServerMessage { text, r#type: ChatMessageType::Help }) = heard {
            objection.get_or_insert_with(|| ServerRefusal::Message(text.trim().into()));
        }
        let is_late = matches!(heard, Heard::Tick) && state.now >= *sent_at.get_or_insert(state.now) + COMMAND_PATIENCE;
        let is_over = is_late || matches!(heard.event(), Some(GameEvent::PingResponse));
        is_over.then(|| objection.take().map_or(Verdict::Done, Verdict::Refused))
    };
    let request = Request::watched(GameAction::Talk { message }, Lane::ServerCommands, watch);
    Request { follow_ups: vec![GameAction::PingRequest], ..request }.send()
}

impl Game {
    /// Sends a line in an action that has no answer. An empty line has nothing to send.
    pub(in crate::game) fn send_line(&mut self, text: &str, action: impl FnOnce(String) -> GameAction) -> Plan {
        let line = text.trim();
        check_length(line)?;
        if line.is_empty() { Ok(Step::Done) } else { self.send_only(action(line.into())) }
    }

    pub(in crate::game) fn speak(&mut self, audience: Audience, text: &str) -> Plan {
        check_no_password(text)?;
        let emulator = self.emulator();
        match (audience.room(), audience.channel()) {
            (Some(room), _) => self.speak_in_room(room, text.trim()),
            (None, Some(channel)) => speak_on(channel, text.trim()),
            (None, None) => self.send_line(text, |line| GameAction::Talk { message: only_words(line, emulator) }),
        }
    }

    fn speak_in_room(&mut self, chat_type: ChatType, text: &str) -> Plan {
        /// The bytes of the words between the two sizes, and the second.
        const HEADER_SIZE: u32 = 32;
        /// The bytes of the words before the speech.
        const REQUEST_SIZE: u32 = 16;
        check_length(text)?;
        let room_id = self.interactions.room_id(chat_type).ok_or(Refusal::NotInChannel)?;
        if text.is_empty() {
            return Ok(Step::Done);
        }
        let speaker_id = self.state().player;
        let text = match self.emulator() {
            Emulator::Ace => text.into(),
            Emulator::Gdle => only_words(text.into(), Emulator::Gdle),
        };
        let speech = RoomSpeech { text, extra_data_size: 12, speaker_id, h_result: 0, chat_type };
        let payload_size = REQUEST_SIZE + speech.to_bytes().map_or(0, |bytes| bytes.len() as u32);
        self.room_context = self.room_context % LAST_ROOM_CONTEXT + 1;
        self.send(&ClientMessage::TurbineChat(Box::new(RoomMessage {
            message_size: HEADER_SIZE + payload_size,
            blob_dispatch_type: 2,
            target_type: 1,
            target_id: 0,
            transport_type: 0,
            transport_id: 0,
            cookie: 0,
            payload_size,
            body: RoomBody::Say { context_id: self.room_context, response_id: 2, method_id: 2, room_id, speech },
        })));
        Ok(Step::Done)
    }

    pub(in crate::game) fn tell(&mut self, to: &str, text: &str) -> Plan {
        check_no_password(text)?;
        check_length(to)?;
        check_length(text)?;
        if to.trim().is_empty() || text.is_empty() {
            return Err(Refusal::Usage("/tell NAME, TEXT"));
        }
        self.interactions.last_told = Some(to.into());
        Self::send_tell(GameAction::Tell { message: text.into(), target_name: to.into() })
    }

    pub(in crate::game) fn tell_object(&mut self, target_id: Guid, text: &str) -> Plan {
        check_no_password(text)?;
        check_length(text)?;
        self.state().object(target_id).ok_or(Refusal::Gone)?;
        if text.is_empty() {
            return Err(Refusal::NoText);
        }
        Self::send_tell(GameAction::TalkDirect { message: text.into(), target_id })
    }

    fn send_tell(action: GameAction) -> Plan {
        // The server repeats a tell that it has passed on. One to oneself simply arrives.
        let watch = |heard: Heard<'_>, state: GameState<'_>| {
            let is_echo = match heard {
                Heard::Message(ServerMessage::ServerMessage { r#type, .. }) => *r#type == ChatMessageType::OutgoingTell,
                _ => matches!(heard.event(), Some(GameEvent::Tell(tell)) if tell.sender_id == state.player),
            };
            is_echo.then_some(Verdict::Done)
        };
        Request::watched(action, Lane::Tells, watch).refused_by(REFUSALS).send()
    }
}
