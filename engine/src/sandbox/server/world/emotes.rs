//! What people say and do when they are spoken to, or given something.

use super::ServerWorld;
use crate::net::messages::GameEvent;
use crate::sandbox::server::weenie::{EmoteAction, EmoteCategory, Weenie};
use crate::space::Guid;

impl ServerWorld {
    pub(super) fn run_emotes(&mut self, actor: Guid, category: EmoteCategory, player: Guid) {
        let Some(weenie) = self.actors.get(&actor).map(|actor| actor.weenie) else { return };
        for (_, action) in weenie.emotes.iter().filter(|(own, _)| *own == category) {
            match *action {
                EmoteAction::Tell(text) => self.send_tell(actor, player, text.into()),
                EmoteAction::Give(class_name, count) => {
                    self.create_items(player, Weenie::known(class_name), count.into())
                }
                EmoteAction::AwardXp(amount) => self.earn(player, amount),
                EmoteAction::AddTitle(title) => self.add_title(player, title),
                EmoteAction::AddContract(contract) => self.add_contract(player, contract),
                EmoteAction::PopUp(text) => self.send_event(player, GameEvent::PopupString { message: text.into() }),
                EmoteAction::StartBarber => self.start_barber(player),
            }
        }
    }
}
