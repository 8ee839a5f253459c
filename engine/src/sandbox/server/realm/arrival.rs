//! Players entering the world and leaving it.

use super::{Presence, Realm};
use crate::game::Draft;
use crate::net::messages::*;
use crate::sandbox::content;
use crate::sandbox::server::career::Career;
use crate::sandbox::server::cast::{Actor, Role};
use crate::sandbox::server::item::{Item, ItemKind};
use crate::space::Guid;
use std::{net::SocketAddr, time::Duration};

/// A player's instance is its number of logins. Starting well above 0 shows up a client that takes it to be 0.
const EARLIER_LOGINS: SequenceNumber = SequenceNumber(436);
/// Beside a sword in the hand.
const FIRST_POSSESSIONS: [(ItemKind, u16); 4] =
    [(ItemKind::Wand, 1), (ItemKind::Pyreal, 500), (ItemKind::Scarab, 5), (ItemKind::Taper, 20)];

impl Realm {
    pub(in crate::sandbox::server) fn enrol(&mut self, character: &Character, draft: Option<&Draft>) {
        let tables = (self.is_home || draft.is_some()).then_some(&*self.tables);
        self.careers
            .entry(character.character_id)
            .or_insert_with(|| Career::new(character.name.clone(), draft, tables));
    }

    fn embody(&mut self, guid: Guid) -> Actor {
        let career = &self.careers[&guid];
        let usual = if self.is_home { content::dyes(guid.0) } else { Default::default() };
        let (looks, scale, town) = career.birth.clone().filter(|_| self.is_home).unwrap_or((usual, 1.0, None));
        let mut actor = Actor::human(guid, &career.name, Role::Player, town.unwrap_or(self.start), looks).armed();
        actor.description.physics_description.scale = Some(scale).filter(|it| *it != 1.0);
        actor.stamps().instance = EARLIER_LOGINS;
        actor.items.extend(FIRST_POSSESSIONS.map(|(kind, count)| Item { count, ..Item::new(self.fresh_guid(), kind) }));
        actor
    }

    pub(in crate::sandbox::server) fn enter(&mut self, address: SocketAddr, character: &Character) {
        let guid = character.character_id;
        if let Some(earlier) = self.presences.get(&guid) {
            self.leave(earlier.address);
        }
        self.enrol(character, None);
        let mut actor = self.resting.remove(&guid).unwrap_or_else(|| self.embody(guid));
        actor.set_hidden(true);
        actor.begin_afresh();
        actor.watchers = [guid].into();
        let description = self.careers[&guid].description(&actor, self.now.as_secs_f64());
        let creations: Vec<_> =
            [actor.creation()].into_iter().chain(actor.items.iter().map(|item| actor.item_creation(item))).collect();
        let presence = Presence {
            address,
            known: [guid].into(),
            in_portal_since: Some(self.now),
            reported_at: self.now,
            contact_state: actor.position,
            jumped_at: Duration::ZERO,
            busy_until: Duration::ZERO,
            portal_ready_at: Duration::ZERO,
            events_sent: 0,
            combat_mode: CombatMode::NonCombat,
            foe: None,
            errand: None,
            viewing: None,
            deal: None,
            question: None,
        };
        self.actors.insert(guid, actor);
        self.presences.insert(guid, presence);
        self.tell_event(guid, description);
        self.describe_ties(guid);
        self.inform(guid, "Welcome to the acdream sandbox.".into());
        self.tell(guid, &ServerMessage::PlayerCreate { character_id: guid });
        for creation in creations.iter() {
            self.tell(guid, creation);
        }
        self.show_surroundings(guid);
    }

    pub(in crate::sandbox::server) fn leave(&mut self, address: SocketAddr) {
        let Some(guid) = self.presences.iter().find(|(_, presence)| presence.address == address).map(|(guid, _)| *guid)
        else {
            return;
        };
        self.bargain(guid, &GameAction::CloseTradeNegotiations);
        self.leave_band(guid, &GameEvent::FellowshipQuit { object_id: guid });
        for known in self.presences.remove(&guid).into_iter().flat_map(|presence| presence.known) {
            self.actors.get_mut(&known).into_iter().for_each(|actor| _ = actor.watchers.remove(&guid));
        }
        let actor = self.remove(guid);
        self.resting.extend(actor.map(|actor| (guid, actor)));
        self.tell_friends_of(guid);
    }
}
