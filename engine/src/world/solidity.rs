//! Which live objects are in the physics, and which of them are solid.

use super::{World, WorldObject};
use crate::net::messages::PhysicsState;
use crate::physics::{KillerStatus, Solidity};
use crate::space::Guid;
use glam::Vec3;

impl World {
    pub(super) fn recast_all_shadows(&mut self) {
        for guid in self.guids() {
            self.recast_shadow(guid);
        }
    }

    pub(super) fn recast_shadow(&mut self, guid: Guid) {
        let object = self.objects.get(guid).filter(|object| self.needs_shadow(object));
        let Some(mut obstacle) = object.and_then(WorldObject::obstacle) else { return self.physics.remove(guid) };
        self.physics.put(&obstacle);
        if obstacle.solidity == Solidity::Solid && self.closing.contains(&guid) && self.is_occupied(guid) {
            obstacle.solidity = Solidity::Ethereal;
            self.physics.put(&obstacle);
        }
    }

    /// Peaceful players are in the physics only while something is about that could run into one, so that a crowd in a
    /// town stays cheap. `moving` are the objects that are not at rest.
    pub(super) fn watch_for_chasers(&mut self, moving: &[Guid]) {
        let is_chaser = |object: &WorldObject| {
            let is_going = object.move_to().is_some() || object.interpreted_motion().velocity() != Vec3::ZERO;
            object.killer_status().is_none() && (is_going || object.state.contains(PhysicsState::MISSILE))
        };
        let has_chasers = moving.iter().filter_map(|guid| self.object(*guid)).any(is_chaser);
        if std::mem::replace(&mut self.has_chasers, has_chasers) != has_chasers {
            for guid in self.guids() {
                if self.object(guid).and_then(WorldObject::killer_status).is_some() {
                    self.recast_shadow(guid);
                }
            }
        }
    }

    fn needs_shadow(&self, object: &WorldObject) -> bool {
        if self.objects.is_player(object.guid) {
            return self.is_predicting && object.is_player();
        }
        let Some(status) = object.killer_status() else { return true };
        let own = self.player().and_then(WorldObject::killer_status).unwrap_or(KillerStatus::empty());
        own.collides_with(status) || self.is_predicting && (self.has_chasers || !status.is_empty())
    }

    /// Whatever changes an object's state calls this, and then casts its shadow again.
    pub(super) fn note_closing(&mut self, guid: Guid, old_state: PhysicsState) {
        let is_closing = |object: &WorldObject| {
            !object.is_creature() && old_state.difference(object.state).contains(PhysicsState::ETHEREAL)
        };
        if self.object(guid).is_some_and(is_closing) && !self.closing.contains(&guid) {
            self.closing.push(guid);
        }
    }

    /// A door that shuts stays ethereal while anyone is in it. Its state is still the server's, so it counts as shut.
    #[doc(alias = "CheckEthereal")]
    pub(super) fn finish_closing(&mut self) {
        for index in (0..self.closing.len()).rev() {
            let guid = self.closing[index];
            self.recast_shadow(guid);
            let door = self.object(guid).filter(|door| !door.state.contains(PhysicsState::ETHEREAL));
            if !door.is_some_and(|door| self.is_predicting && door.is_animating() || self.is_occupied(guid)) {
                self.closing.swap_remove(index);
            }
        }
    }

    /// Whether a creature is inside an object. Those that we do not move may have left long ago, and do not count.
    fn is_occupied(&self, guid: Guid) -> bool {
        let is_inside = |object: &WorldObject| {
            object.body().is_some_and(|body| self.physics.overlaps(&body.mover, &body.position, guid))
        };
        self.player().is_some_and(is_inside)
            || self.is_predicting && self.objects.iter().filter(|object| object.is_creature()).any(is_inside)
    }
}
