//! Speech, and the commands that begin with `@`.

use super::{Order, Realm};
use crate::net::messages::{ChatType, ServerMessage};
use crate::space::{Guid, Location};
use std::time::Duration;

const EARSHOT: f32 = 96.0;

impl Realm {
    pub(super) fn talk(&mut self, player: Guid, message: String) {
        match message.strip_prefix('@') {
            Some(command) => self.command(player, command),
            None => self.call_out(player, |sender_name| ServerMessage::HearSpeech {
                message,
                sender_name,
                sender_id: player,
                r#type: ChatType::Speech,
            }),
        }
    }

    /// Tells all in earshot of a speaker, whose name the message is made from.
    pub(super) fn call_out(&mut self, speaker: Guid, message: impl FnOnce(String) -> ServerMessage) {
        let Some((here, name)) = self.actors.get(&speaker).map(|actor| (actor.position, actor.name())) else { return };
        self.post(&message(name), |_, _, listener| here.offset_to(&listener.position).length() <= EARSHOT);
    }

    fn command(&mut self, player: Guid, line: &str) {
        let (verb, rest) = first_word(line);
        let (account, reason) = first_word(rest);
        let account = account.to_lowercase();
        let usage = match verb.to_lowercase().as_str() {
            "teleloc" => match rest.parse() {
                Ok(Location::Exact(position)) => return self.teleport(player, position),
                _ => "Usage: @teleloc followed by the text that /loc prints".into(),
            },
            "boot" if !account.is_empty() => return self.orders.push(Order::Boot { account, reason: reason.into() }),
            "boot" => "Usage: @boot ACCOUNT [REASON]".into(),
            "ban" => match (first_word(reason).0.parse::<u16>(), first_word(reason).1.into()) {
                (Ok(minutes), reason) => {
                    let until = self.now + Duration::from_mins(minutes.into());
                    return self.orders.push(Order::Ban { account, until, reason });
                }
                _ => "Usage: @ban ACCOUNT MINUTES [REASON]".into(),
            },
            _ => format!("Unknown command: {verb}"),
        };
        self.inform(player, usage);
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(' ').map_or((text, ""), |(word, rest)| (word, rest.trim()))
}
