//! The fogs and sounds that an administrator sends to everyone.

use super::ServerWorld;
use crate::effects::ServerFog;
use crate::net::messages::{EnvironChangeType, ServerMessage};
use crate::space::Guid;

impl ServerWorld {
    /// ACE's `@setglobalenviron`, which takes a name or a number, or nothing to clear the fog.
    pub(super) fn set_global_environ(&mut self, player: Guid, wanted: &str) {
        let wanted = if wanted.is_empty() { "Clear" } else { wanted };
        let is_wanted = |change: &&EnvironChangeType| {
            change.to_string().eq_ignore_ascii_case(wanted) || wanted.parse() == Ok(u32::from(**change))
        };
        let Some(&change) = EnvironChangeType::NAMED.iter().find(is_wanted) else {
            let names: Vec<String> = EnvironChangeType::NAMED.iter().map(ToString::to_string).collect();
            return self.send_system_chat(player, format!("Usage: @setglobalenviron and one of {}", names.join(", ")));
        };
        if change == EnvironChangeType::Clear || ServerFog::of(change).is_some() {
            self.fog = change;
        }
        self.send_to_all(&ServerMessage::AdminEnvirons { change });
    }

    /// Tells a player who has just come of any fog that there is.
    pub(super) fn send_fog(&mut self, player: Guid) {
        if self.fog != EnvironChangeType::Clear {
            self.send(player, &ServerMessage::AdminEnvirons { change: self.fog });
        }
    }
}
