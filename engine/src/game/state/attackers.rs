//! Who is attacking the player. The server names an attacker's object only when that changes, and else just its name.

use super::GameState;
use crate::game::Game;
use crate::game::limits::push_within_limit;
use crate::net::messages::{GameEvent, PropertyInstanceId, ServerMessage};
use crate::space::Guid;
use crate::world::WorldObject;
use std::time::Duration;

/// An attacker that has not tried a blow for this long has given up.
const TRUCE: Duration = Duration::from_secs(10);

impl<'a> GameState<'a> {
    /// The living creatures that have struck at the player lately, with the latest first.
    pub fn attackers(self) -> impl Iterator<Item = &'a WorldObject> {
        let recent = self.interactions.attackers.iter().rev().filter(move |(_, at)| self.now <= *at + TRUCE);
        let known = recent.filter_map(move |(attacker, _)| self.object(*attacker));
        known.filter(move |attacker| self.can_attack(attacker) && !self.objects.is_left_behind(attacker))
    }

    /// Of several with one name, it is the one that the server named last, or else the nearest.
    fn attacker_named(self, name: &str) -> Option<Guid> {
        let current = self.sheet.properties().instance(PropertyInstanceId::CurrentAttacker);
        let named = self.objects.iter().filter(|object| object.name() == name && self.can_attack(object));
        let rank = |object: &&WorldObject| {
            (Some(object.guid) != current, self.distance_to(object).unwrap_or(f32::MAX).to_bits())
        };
        named.min_by_key(rank).map(|object| object.guid)
    }
}

impl Game {
    pub(in crate::game) fn note_attacker(&mut self, message: &ServerMessage) {
        let attacker = match message {
            ServerMessage::PrivateUpdatePropertyInstanceId {
                key: PropertyInstanceId::CurrentAttacker, value, ..
            } => Some(*value),
            ServerMessage::GameEvent { event: GameEvent::DefenderNotification(blow), .. } => {
                self.state().attacker_named(&blow.attacker_name)
            }
            ServerMessage::GameEvent { event: GameEvent::EvasionDefenderNotification { attacker_name }, .. } => {
                self.state().attacker_named(attacker_name)
            }
            _ => None,
        };
        if let Some(attacker) = attacker {
            let now = self.now;
            self.interactions.attackers.retain(|(earlier, at)| *earlier != attacker && now <= *at + TRUCE);
            push_within_limit(&mut self.interactions.attackers, (attacker, now));
        }
    }
}
