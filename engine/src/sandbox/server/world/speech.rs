//! Speech, and the commands that begin with `@`.

use super::blows::Hit;
use super::{AdminCommand, ServerWorld};
use crate::dat::records::MotionCommand;
use crate::net::messages::*;
use crate::sandbox::content::STRENGTH_SELF;
use crate::sandbox::server::{actor::Actor, weenie::Weenie};
use crate::space::{Frame, Guid, Location, Position};
use std::time::Duration;

const EARSHOT: f32 = 96.0;
/// With fewer parameters than these a command is refused, and then its usage is shown.
const LEAST_PARAMETERS: [(&str, usize); 5] = [("teleloc", 4), ("ci", 1), ("create", 1), ("boot", 1), ("ban", 2)];

impl ServerWorld {
    pub(super) fn talk(&mut self, player: Guid, message: String) {
        match message.strip_prefix('@') {
            Some(command) => self.command(player, command),
            None => self.send_in_earshot(player, |sender_name| ServerMessage::HearSpeech {
                message,
                sender_name,
                sender_id: player,
                r#type: ChatMessageType::Speech,
            }),
        }
    }

    /// Tells all in earshot of a speaker, whose name the message is made from.
    pub(super) fn send_in_earshot(&mut self, speaker: Guid, message: impl FnOnce(String) -> ServerMessage) {
        let Some((here, name)) = self.actors.get(&speaker).map(|actor| (actor.position, actor.name())) else { return };
        let mut listeners = self.players_near(&here, EARSHOT);
        listeners.retain(|listener| !self.has_squelched(*listener, speaker));
        self.send_to_each(&listeners, &message(name));
    }

    fn has_squelched(&self, listener: Guid, speaker: Guid) -> bool {
        self.characters.get(&listener).is_some_and(|character| character.squelched.contains(&speaker))
    }

    /// The speaker is not named to itself, except in a broadcast.
    pub(super) fn speak_on(&mut self, player: Guid, channel: Channel, message: &str) {
        let hearers = if channel == Channel::Fellow {
            self.fellows(player)
        } else {
            self.allegiance_members(player, Some(channel))
        };
        if hearers.is_empty() {
            let is_for_fellows = channel == Channel::Fellow;
            let error = if is_for_fellows {
                WeenieError::YouDoNotBelongToAFellowship
            } else {
                WeenieError::YouCantUseThatChannel
            };
            return self.send_error(player, error);
        }
        for hearer in hearers.into_iter().filter(|hearer| *hearer != player).chain([player]) {
            let sender_name = if hearer == player && channel != Channel::AllegianceBroadcast {
                String::new()
            } else {
                self.actors[&player].name()
            };
            self.send_event(hearer, GameEvent::ChannelBroadcast { channel, sender_name, message: message.into() });
        }
    }

    pub(in crate::sandbox::server) fn speak_in_room(&mut self, player: Guid, mut message: RoomMessage) {
        let (RoomBody::Say { room_id, speech, .. }, Some(speaker)) = (message.body, self.actors.get(&player)) else {
            return;
        };
        let members = (speech.chat_type == ChatType::Allegiance).then(|| self.allegiance_members(player, None));
        message.body = RoomBody::Heard { room_id, display_name: speaker.name(), speech };
        let mut listeners: Vec<Guid> = self.sessions.keys().copied().collect();
        listeners.retain(|listener| members.as_ref().is_none_or(|members| members.contains(listener)));
        listeners.retain(|listener| !self.has_squelched(*listener, player));
        self.send_to_each(&listeners, &ServerMessage::TurbineChat(Box::new(message)));
    }

    pub(super) fn relay_tell(&mut self, player: Guid, name: &str, message: String) {
        let is_called = |guid: &Guid| self.actors[guid].name().eq_ignore_ascii_case(name.trim());
        let Some(hearer) =
            self.sessions.keys().copied().find(is_called).filter(|hearer| !self.has_squelched(*hearer, player))
        else {
            return self.send_event(player, GameEvent::WeenieError { r#type: WeenieError::CharacterNotAvailable });
        };
        let text = format!("You tell {}, \"{message}\"", self.actors[&hearer].name());
        self.send(player, &ServerMessage::ServerMessage { text, r#type: ChatMessageType::OutgoingTell });
        self.send_tell(player, hearer, message);
    }

    pub(super) fn send_tell(&mut self, sender_id: Guid, target_id: Guid, message: String) {
        let Some(sender_name) = self.actors.get(&sender_id).map(|actor| actor.name()) else { return };
        let tell = Tell { message, sender_name, sender_id, target_id, r#type: ChatMessageType::Tell, secret_flags: 0 };
        self.send_event(target_id, GameEvent::Tell(tell));
    }

    /// Puts a new object a few steps before a player, facing it.
    fn create_before(&mut self, player: Guid, weenie: &'static Weenie) {
        let here = self.actors[&player].position;
        let frame = Frame::facing(here.frame.to_global(glam::Vec3::Y * 2.0), here.frame.heading() + 180.0);
        let guid = self.fresh_guid();
        self.spawn(Actor::spawn(guid, weenie, Position { frame, ..here }));
    }

    fn refuse_command(&mut self, player: Guid, text: String) {
        self.send(player, &ServerMessage::ServerMessage { text, r#type: ChatMessageType::Help });
    }

    fn command(&mut self, player: Guid, line: &str) {
        let (verb, rest) = first_word(line);
        let (account, reason) = first_word(rest);
        let account = account.to_lowercase();
        let name = verb.to_lowercase();
        let given = rest.split_whitespace().count();
        if let Some((_, least)) = LEAST_PARAMETERS.iter().find(|(command, least)| *command == name && given < *least) {
            self.refuse_command(player, format!("Invalid parameter count, got {given}, expected {least}!"));
        }
        let usage = match name.as_str() {
            "teleloc" => match rest.parse() {
                Ok(Location::Exact(position)) => return self.teleport(player, position),
                _ => "Usage: @teleloc followed by the text that /loc prints".into(),
            },
            "ci" => {
                let (class_name, count) = first_word(rest);
                match Weenie::named(class_name).filter(|weenie| !weenie.has(PropertyBool::Stuck)) {
                    Some(weenie) => {
                        let fits_main_pack = self.free_places(player, None) as u32 * u32::from(weenie.max_stack_size());
                        return self.create_items(player, weenie, count.parse().unwrap_or(1).min(fits_main_pack));
                    }
                    None => "Usage: @ci CLASS [COUNT], with a class such as ruby, buckler or scroll".into(),
                }
            }
            "create" => match Weenie::named(rest) {
                Some(weenie) => return self.create_before(player, weenie),
                None => "Usage: @create CLASS, with a class such as robber, bones or quartermaster".into(),
            },
            "smite" => match rest.parse() {
                Ok(monster) => return self.wound(player, monster, Hit::plain(DamageType::FIRE, u32::MAX)),
                Err(_) => "Usage: @smite ID".into(),
            },
            "setvital" => {
                let (vital, value) = first_word(rest);
                let vital = ["health", "stamina", "mana"].iter().position(|name| name.eq_ignore_ascii_case(vital));
                match vital.zip(value.parse::<u16>().ok().filter(|value| *value > 0)) {
                    Some((vital, value)) => {
                        let current = self.characters[&player].vitals[vital].current.cast_signed();
                        return self.change_vital(player, vital, i32::from(value) - current);
                    }
                    None => "Usage: @setvital health|stamina|mana VALUE".into(),
                }
            }
            "setglobalenviron" => return self.set_global_environ(player, rest),
            "cast" => {
                self.play_motion(player, MotionCommand::MagicBlast);
                return self.enchant(player, STRENGTH_SELF, player);
            }
            "boot" if !account.is_empty() => {
                return self.admin_commands.push(AdminCommand::Boot { account, reason: reason.into() });
            }
            "boot" => "Usage: @boot ACCOUNT [REASON]".into(),
            "ban" => {
                let (minutes, reason) = first_word(reason);
                match minutes.parse::<u16>() {
                    Ok(minutes) => {
                        let until = self.now + Duration::from_mins(minutes.into());
                        return self.admin_commands.push(AdminCommand::Ban { account, until, reason: reason.into() });
                    }
                    Err(_) => "Usage: @ban ACCOUNT MINUTES [REASON]".into(),
                }
            }
            other if self.inject_fault(player, other, rest) => return,
            _ => return self.refuse_command(player, format!("Unknown command: {verb}")),
        };
        self.send_system_chat(player, usage);
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(' ').map_or((text, ""), |(word, rest)| (word, rest.trim()))
}
