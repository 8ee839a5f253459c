//! How objects come into the world and leave it.

use super::attachment::Claim;
use super::object::Place;
use super::{Change, MOST_OBJECTS, ObjectEvent, World, WorldObject};
use crate::net::messages::{ObjectDescription, PhysicsState, SequenceNumber};
use crate::probe::{Cause, TransitReason};
use crate::space::{Guid, Position};
use std::collections::BTreeSet;

/// For how many seconds a departure is remembered, and at the least a claim on an object that never came.
const REMEMBER_FOR: u32 = 120;

/// An object that has gone. Late news of an earlier life must not bring it back.
pub(super) struct Tombstone {
    instance: SequenceNumber,
    seconds: u32,
}

/// The state of the search, once a second, for what should be forgotten.
#[derive(Default)]
pub(super) struct Survey {
    since_last: f32,
    count: u32,
    /// Children that were claimed, but unknown, at the last look.
    overdue: BTreeSet<Guid>,
}

impl WorldObject {
    /// Keeps its health, and whatever the stamps of a repeated description show to be no newer than what was known.
    fn merge(&mut self, known: &Self) {
        if known.weenie.weenie_class_id != self.weenie.weenie_class_id || known.look.model != self.look.model {
            return;
        }
        self.health = known.health;
        if self.stamps.state.catch_up(known.stamps.state) {
            self.state = known.state;
        }
        if self.stamps.visual.catch_up(known.stamps.visual) || self.look == known.look {
            self.look = known.look.clone();
        }
        let (Place::Free(moving), Place::Free(before)) = (&mut self.place, &known.place) else { return };
        if self.stamps.position.catch_up(known.stamps.position) {
            moving.body = before.body.clone();
            self.reported_cell = known.reported_cell;
        }
        if !self.stamps.movement.is_after(known.stamps.movement) {
            self.stamps.movement = known.stamps.movement;
            moving.interpreted_motion = before.interpreted_motion;
            moving.move_to.clone_from(&before.move_to);
            self.animator = known.animator.clone();
        }
        self.stamps.vector.catch_up(known.stamps.vector);
        self.stamps.teleport.catch_up(known.stamps.teleport);
        self.stamps.server_control.catch_up(known.stamps.server_control);
        self.stamps.force_position.catch_up(known.stamps.force_position);
    }
}

impl World {
    /// With `may_merge`, an object that we have keeps whatever we know of it that is as new as the description.
    pub(super) fn create(&mut self, description: &ObjectDescription, may_merge: bool) -> Option<Change> {
        let guid = description.object_id;
        let physics = &description.physics_description;
        let known = self.object(guid).map(|known| known.stamps.instance);
        if self.has_later_life(guid, physics.stamps.instance) || known.is_none() && self.objects.len() >= MOST_OBJECTS {
            return None;
        }
        let is_same_life = known == Some(physics.stamps.instance);
        if known.is_some() && !is_same_life {
            self.orphan_children(guid);
            self.detach(guid, Cause::Delete);
            self.events.push(ObjectEvent::Removed(guid));
        }
        self.tombstones.remove(&guid);
        self.note_answer(guid);
        let was_forgotten = self.forgetting.settle(guid);

        let mut object = WorldObject::new(self.assets(), description);
        self.objects.inventory.take_from(guid, &mut object.weenie);
        self.inherit_properties(&mut object, is_same_life);
        self.inherit_place(&mut object, description);
        let is_arrival = self.objects.is_player(guid) && object.position().is_none();
        let is_unplaced = matches!(object.place, Place::Nowhere) && physics.parent.is_none();
        if let Some(position) = physics.position.filter(|_| is_unplaced) {
            let frame = position.frame.sanitised();
            object.put_at(Position { frame, ..position }, physics.velocity.unwrap_or_default());
            object.spin(physics.omega.unwrap_or_default());
            if let Some(movement) = physics.movement.as_ref().and_then(|initial| initial.movement.as_ref()) {
                object.obey(self.assets(), movement);
                object.skip_links(self.assets());
            }
        }
        let earlier = self.objects.get(guid).filter(|_| is_same_life);
        if let Some(earlier) = earlier.filter(|_| may_merge && !was_forgotten) {
            object.merge(earlier);
        }
        object.refresh_mover();
        if let Some(earlier) = earlier.filter(|_| !self.objects.is_player(guid) && self.is_simulated(&object)) {
            object.interpolate_from(earlier.interpolation());
        }
        let has_new_status = self.object(guid).map(WorldObject::killer_status) != Some(object.killer_status());
        let old_state = earlier.map_or(PhysicsState::empty(), |earlier| earlier.state);
        let is_house = object.weenie.restrictions.is_some();
        object.has_died = object.is_dead();
        let is_death = is_same_life && object.has_died && self.object(guid).is_some_and(|known| !known.has_died);
        self.objects.insert(object);
        self.events.push(if is_same_life { ObjectEvent::Changed(guid) } else { ObjectEvent::Created(guid) });
        if is_death {
            self.events.push(ObjectEvent::Died(guid));
        }
        self.cue_hiding(guid, old_state);
        self.note_closing(guid, old_state);
        if has_new_status && self.objects.is_player(guid) {
            self.recast_all_shadows();
        }
        self.overrule_claims(guid, physics.stamps.position);
        self.consider(guid, Claim::in_description(physics));
        let arrival = is_arrival.then(|| self.welcome_player());
        self.note_move(guid, TransitReason::Server);
        self.adopt(guid, physics);
        self.judge_sight(guid);
        if is_house || self.objects.is_player(guid) {
            self.raise_barriers();
        }
        self.apply_early_news(guid);
        arrival
    }

    /// Whether we have heard of a later life of an object than this one.
    fn has_later_life(&self, guid: Guid, instance: SequenceNumber) -> bool {
        let live = self.object(guid).map(|object| object.stamps.instance);
        live.or_else(|| Some(self.tombstones.get(&guid)?.instance)).is_some_and(|latest| latest.is_after(instance))
    }

    /// A repeated description leaves all that it does not speak of. The player's first finds what came at login.
    fn inherit_properties(&mut self, object: &mut WorldObject, is_same_life: bool) {
        let is_player = self.objects.is_player(object.guid);
        match self.objects.get(object.guid) {
            // ACE uses an id again for another object, and may not have deleted the first.
            Some(known)
                if is_player || is_same_life && known.weenie.weenie_class_id == object.weenie.weenie_class_id =>
            {
                if let Some(updates) = &known.updates {
                    object.keep_updates(updates);
                }
                object.appraisal.clone_from(&known.appraisal);
            }
            None if is_player => object.keep_updates(std::mem::take(&mut self.early_properties).as_ref()),
            _ => {}
        }
    }

    /// A repeated description leaves the player where we have it, and an item in the hand that still holds it.
    fn inherit_place(&mut self, object: &mut WorldObject, description: &ObjectDescription) {
        let Some(known) = self.objects.get(object.guid) else { return };
        let named_parent = description.physics_description.parent.map(|holder| holder.object_id);
        match known.hold() {
            Some(_) if known.stamps.position.is_after(object.stamps.position) => {
                object.stamps.position = known.stamps.position;
                object.placement = known.placement;
            }
            Some(hold) if named_parent == Some(hold.parent) => {}
            None if self.objects.is_player(object.guid) && known.stamps.instance == object.stamps.instance => {}
            _ => {
                self.detach(object.guid, Cause::Withdraw);
                return;
            }
        }
        object.place = known.place.clone();
        object.reported_cell = known.reported_cell;
    }

    pub(super) fn delete(&mut self, guid: Guid, instance: SequenceNumber) {
        if self.objects.is_player(guid) || self.has_later_life(guid, instance) {
            return;
        }
        self.orphan_children(guid);
        self.detach(guid, Cause::Delete);
        self.relations.take_claims(guid);
        self.physics.remove(guid);
        self.forgetting.settle(guid);
        self.objects.inventory.release(guid);
        let listed = self.inventory().kept_by(guid).map(|(item, _)| item.object_id);
        for item in listed.filter(|item| self.object(*item).is_none()).collect::<Vec<_>>() {
            self.objects.inventory.release(item);
        }
        self.objects.inventory.report_moves(&mut self.events);
        if self.objects.remove(guid) {
            self.events.push(ObjectEvent::Removed(guid));
        }
        if self.tombstones.len() < MOST_OBJECTS {
            self.tombstones.insert(guid, Tombstone { instance, seconds: 0 });
        }
    }

    /// Once a second, lets go of all that has grown too old.
    pub(super) fn survey(&mut self, seconds: f32) {
        self.survey.since_last += seconds;
        if self.survey.since_last < 1.0 {
            return;
        }
        self.survey.since_last -= 1.0;
        self.survey.count = self.survey.count.wrapping_add(1);
        self.forget_strays();
        self.early_news.age();
        self.tombstones.retain(|_, tombstone| {
            tombstone.seconds += 1;
            tombstone.seconds < REMEMBER_FOR
        });
        if self.survey.count.is_multiple_of(REMEMBER_FOR) {
            let unknown: BTreeSet<Guid> =
                self.relations.waiting_children().filter(|child| self.object(*child).is_none()).collect();
            for child in unknown.intersection(&self.survey.overdue) {
                self.relations.take_claims(*child);
            }
            self.survey.overdue = unknown;
        }
    }
}
