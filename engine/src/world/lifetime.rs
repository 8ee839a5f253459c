//! How objects come into the world and leave it.

use super::attachment::{Claim, DEEPEST};
use super::entity::Place;
use super::{Change, MOST_ENTITIES, World, WorldObject};
use crate::net::messages::{ObjectDescription, Stamp};
use crate::probe::{Cause, TransitReason};
use crate::space::{Guid, Position};
use std::collections::BTreeSet;

/// ACE deletes nothing that is left behind. It counts on a client forgetting it after this many seconds.
const FORGET_AFTER: u32 = 25;
/// For how many seconds a departure is remembered, and at the least a claim on an object that never came.
const REMEMBER_FOR: u32 = 120;

/// An object that has gone. Late news of an earlier life must not bring it back.
pub(super) struct Grave {
    instance: Stamp,
    seconds: u32,
}

#[derive(Default)]
pub(super) struct Survey {
    since_last: f32,
    count: u32,
    /// Children that were claimed, but unknown, at the last look.
    overdue: BTreeSet<Guid>,
}

impl World {
    pub(super) fn create(&mut self, description: &ObjectDescription) -> Option<Change> {
        let (guid, physics) = (description.object_id, &description.physics_description);
        let known = self.object(guid).map(|known| known.stamps);
        let latest = known.map(|it| it.instance).or_else(|| Some(self.graves.get(&guid)?.instance));
        if latest.is_some_and(|latest| latest.is_after(physics.stamps.instance))
            || known.is_none() && self.entities.len() >= MOST_ENTITIES
        {
            return None;
        }
        if known.is_some_and(|known| known.instance != physics.stamps.instance) {
            self.orphan_children(guid);
            self.detach(guid, Cause::Delete);
        }
        self.graves.remove(&guid);

        let mut entity = WorldObject::new(self.assets(), description);
        self.inventory.take_from(guid, &mut entity.weenie);
        self.inherit_place(&mut entity, description);
        let is_arrival = self.player == Some(guid) && entity.position().is_none();
        let is_unplaced = matches!(entity.place, Place::Nowhere) && physics.parent.is_none();
        if let Some(position) = physics.position.filter(|_| is_unplaced) {
            let frame = position.frame.sanitised();
            entity.put_at(Position { frame, ..position }, physics.velocity.unwrap_or_default());
            if let Some(movement) = physics.movement.as_ref().and_then(|initial| initial.movement.as_ref()) {
                entity.obey(self.assets(), movement);
            }
        }
        self.entities.insert(guid, entity);
        self.overrule_claims(guid, physics.stamps.position);
        self.consider(guid, Claim::in_description(physics));
        let arrival = is_arrival.then(|| self.welcome_player());
        self.note_move(guid, TransitReason::Server);
        self.adopt(guid, physics);
        arrival
    }

    /// A repeated description leaves the player where we have it, and an item in the hand that still holds it.
    fn inherit_place(&mut self, entity: &mut WorldObject, description: &ObjectDescription) {
        let Some(known) = self.entities.get_mut(&entity.guid) else { return };
        let named_parent = description.physics_description.parent.map(|holder| holder.object_id);
        match known.hold() {
            Some(_) if known.stamps.position.is_after(entity.stamps.position) => {
                (entity.stamps.position, entity.placement) = (known.stamps.position, known.placement);
            }
            Some(hold) if named_parent == Some(hold.parent) => {}
            None if self.player == Some(entity.guid) && known.stamps.instance == entity.stamps.instance => {}
            _ => {
                self.detach(entity.guid, Cause::Withdraw);
                return;
            }
        }
        entity.place = std::mem::replace(&mut known.place, Place::Nowhere);
    }

    pub(super) fn delete(&mut self, guid: Guid, instance: Stamp) {
        let latest = self.object(guid).map(|it| it.stamps.instance).or_else(|| Some(self.graves.get(&guid)?.instance));
        if self.player == Some(guid) || latest.is_some_and(|latest| latest.is_after(instance)) {
            return;
        }
        self.orphan_children(guid);
        self.detach(guid, Cause::Delete);
        self.relations.take_claims(guid);
        self.entities.remove(&guid);
        self.stage.remove(guid);
        self.inventory.release(guid);
        let listed: Vec<Guid> = self.inventory.kept_by(guid).map(|item| item.object_id).collect();
        listed
            .into_iter()
            .filter(|item| !self.entities.contains_key(item))
            .for_each(|item| self.inventory.release(item));
        if self.graves.len() < MOST_ENTITIES {
            self.graves.insert(guid, Grave { instance, seconds: 0 });
        }
    }

    /// Once a second, lets go of what the server takes us to have forgotten.
    pub(super) fn forget_strays(&mut self, seconds: f32) {
        self.survey.since_last += seconds;
        if self.survey.since_last < 1.0 {
            return;
        }
        (self.survey.since_last, self.survey.count) = (self.survey.since_last - 1.0, self.survey.count.wrapping_add(1));
        let verdicts: Vec<bool> = self.entities.keys().map(|guid| self.is_astray(*guid)).collect();
        let mut forgotten = Vec::new();
        for (entity, is_astray) in self.entities.values_mut().zip(verdicts) {
            entity.seconds_astray = if is_astray { entity.seconds_astray + 1 } else { 0 };
            forgotten.extend((entity.seconds_astray > FORGET_AFTER).then_some((entity.guid, entity.stamps.instance)));
        }
        forgotten.into_iter().for_each(|(guid, instance)| self.delete(guid, instance));
        self.graves.retain(|_, grave| {
            grave.seconds += 1;
            grave.seconds < REMEMBER_FOR
        });
        if self.survey.count.is_multiple_of(REMEMBER_FOR) {
            let unknown: BTreeSet<Guid> =
                self.relations.waiting_children().filter(|it| self.object(*it).is_none()).collect();
            unknown.intersection(&self.survey.overdue).for_each(|child| _ = self.relations.take_claims(*child));
            self.survey.overdue = unknown;
        }
    }

    /// Whether an object, or whatever it goes about with, is out of range or gone.
    fn is_astray(&self, mut guid: Guid) -> bool {
        for _ in 0..2 * DEEPEST {
            let Some(entity) = self.object(guid) else { return self.graves.contains_key(&guid) };
            if let Some(position) = entity.position() {
                return self.centre.is_some_and(|centre| centre.distance(position.cell.landblock()) > 1);
            }
            let keeper = || self.inventory.location(guid).map(|location| location.keeper());
            match entity.hold().map(|hold| hold.parent).or_else(|| self.relations.awaited_parent(guid)).or_else(keeper)
            {
                Some(next) => guid = next,
                None => return self.player != Some(guid),
            }
        }
        true
    }
}
