//! Commands that make things go wrong, for trying out how a client or a bot copes.

use super::{Order, Realm};
use crate::net::messages::{GameEvent, Question};
use crate::space::Guid;

bitflags::bitflags! {
    #[derive(Clone, Copy, Default)]
    pub(super) struct Mishaps: u8 {
        /// The next teleport never ends.
        const LIMBO = 1;
        /// The next container to be opened vanishes.
        const VANISH = 2;
        /// Doors will not open.
        const LOCK = 4;
        /// Whoever comes into sight is described with no word of what holds what.
        const FUMBLE = 8;
    }
}

impl Mishaps {
    /// For those that happen once.
    pub(super) fn strikes(&mut self, mishap: Self) -> bool {
        let is_due = self.contains(mishap);
        self.remove(mishap);
        is_due
    }
}

impl Realm {
    /// Says whether there is such a command.
    pub(super) fn stage_mishap(&mut self, player: Guid, verb: &str, text: &str) -> bool {
        let Some(presence) = self.presences.get_mut(&player) else { return false };
        match (verb, Mishaps::from_name(&verb.to_uppercase())) {
            ("drop", _) => self.orders.push(Order::Forget(presence.address)),
            ("ask", _) => {
                presence.is_asked = true;
                let (confirmation_type, context_id, text) = (Question::YesOrNo, presence.events_sent, text.into());
                self.tell_event(
                    player,
                    GameEvent::CharacterConfirmationRequest { confirmation_type, context_id, text },
                );
            }
            (_, Some(mishap)) => self.mishaps.toggle(mishap),
            _ => return false,
        }
        true
    }

    pub(super) fn take_answer(&mut self, player: Guid, is_yes: bool) {
        if self.presences.get_mut(&player).is_some_and(|presence| std::mem::take(&mut presence.is_asked)) {
            self.inform(player, format!("You answered {}.", if is_yes { "yes" } else { "no" }));
        }
    }
}
