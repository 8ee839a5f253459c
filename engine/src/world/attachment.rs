//! Items that hang from other objects.
//!
//! A held item stores no cell. Its cell is looked up through its holder, so the two cannot differ.

use super::object::{Hold, Place};
use super::{MOST_OBJECTS, World, WorldObject};
use crate::dat::records::{ParentLocation, Placement};
use crate::net::messages::{Parenting, PhysicsDescription, SequenceNumber};
use crate::probe::{Attached, Cause, ChildCell, Probes, Record};
use crate::space::{CellId, Guid, Position};
use smallvec::SmallVec;
use std::collections::{BTreeMap, BTreeSet};

/// The longest chain of holders. Retail's is one.
pub(super) const DEEPEST: usize = 8;
/// How many claims on one child may wait. With its parent unknown, a stale one cannot be told from the good one.
const MOST_CLAIMS: usize = 4;

/// The server's word that a child hangs from a parent.
#[derive(Debug, Clone, Copy)]
pub(super) struct Claim {
    parent: Guid,
    /// The life of the parent that it is about. A child's own description does not say, and means the live one.
    parent_instance: Option<SequenceNumber>,
    location: ParentLocation,
    placement: Placement,
    /// `None` for what is left of a hold whose parent has gone, which any news of the child overrules.
    child_position: Option<SequenceNumber>,
}

impl Claim {
    pub(super) fn in_description(child: &PhysicsDescription) -> Option<Self> {
        child.parent.map(|holder| Self {
            parent: holder.object_id,
            parent_instance: None,
            location: holder.location,
            placement: child.placement.unwrap_or(Placement::Default),
            child_position: Some(child.stamps.position),
        })
    }

    fn is_stale(&self, parent: Option<&WorldObject>, child: Option<&WorldObject>) -> bool {
        parent.zip(self.parent_instance).is_some_and(|(parent, instance)| parent.stamps.instance.is_after(instance))
            || child.zip(self.child_position).is_some_and(|(child, stamp)| child.stamps.position.is_after(stamp))
    }

    fn is_newer_than(&self, other: &Self) -> bool {
        self.child_position.is_some_and(|own| other.child_position.is_none_or(|other| own.is_after(other)))
    }
}

impl From<&Parenting> for Claim {
    fn from(event: &Parenting) -> Self {
        Self {
            parent: event.parent_id,
            parent_instance: Some(event.instance),
            location: event.location,
            placement: event.placement,
            child_position: Some(event.child_position),
        }
    }
}

/// Pairs of a parent and a child.
type Pairs = BTreeSet<(Guid, Guid)>;

fn children_in(pairs: &Pairs, parent: Guid) -> impl Iterator<Item = Guid> {
    pairs.range((parent, Guid(0))..=(parent, Guid(u32::MAX))).map(|(_, child)| *child)
}

#[derive(Default)]
pub(super) struct Relations {
    held: Pairs,
    /// By child, oldest first.
    waiting: BTreeMap<Guid, Vec<Claim>>,
    awaited: Pairs,
}

impl Relations {
    pub(super) fn take_claims(&mut self, child: Guid) -> Vec<Claim> {
        let claims = self.waiting.remove(&child).unwrap_or_default();
        for claim in &claims {
            self.awaited.remove(&(claim.parent, child));
        }
        claims
    }

    fn keep_claims(&mut self, child: Guid, mut claims: Vec<Claim>) {
        if !claims.is_empty() && self.waiting.len() < MOST_OBJECTS {
            claims.drain(..claims.len().saturating_sub(MOST_CLAIMS));
            self.awaited.extend(claims.iter().map(|claim| (claim.parent, child)));
            self.waiting.insert(child, claims);
        }
    }

    pub(super) fn awaited_parent(&self, child: Guid) -> Option<Guid> {
        Some(self.waiting.get(&child)?.last()?.parent)
    }

    pub(super) fn waiting_children(&self) -> impl Iterator<Item = Guid> {
        self.waiting.keys().copied()
    }
}

impl World {
    /// Where an object is drawn, which for a held item is in its holder's hand as that now moves. Whatever follows
    /// an object about should ask here.
    pub(crate) fn shown_position(&self, guid: Guid) -> Option<Position> {
        let object = self.object(guid)?;
        let Some(hold) = object.hold() else { return object.shown_position() };
        let parent = self.object(hold.parent)?;
        let at = self.shown_position(hold.parent)?;
        let model = parent.model.as_ref()?;
        let grip = model.setup.holding_locations.get(hold.location)?;
        let limb = model.anchor(&at.frame, parent.scale, &parent.pose(), grip.part_id.cast_unsigned());
        Some(Position { frame: limb.then(&grip.frame), ..at })
    }

    /// What an object holds, in order of guid.
    pub fn children(&self, parent: Guid) -> impl Iterator<Item = Guid> {
        children_in(&self.relations.held, parent)
    }

    /// The one way by which anything comes to be held. With `None`, it looks again at the claims that wait.
    pub(super) fn consider(&mut self, child: Guid, fresh: Option<Claim>) {
        let mut claims = self.relations.take_claims(child);
        claims.extend(fresh);
        claims.retain(|claim| !claim.is_stale(self.object(claim.parent), self.object(child)));
        let is_ready = |claim: &Claim| {
            let instance = self.object(claim.parent).map(|parent| parent.stamps.instance);
            instance.is_some() && claim.parent_instance.or(instance) == instance && self.object(child).is_some()
        };
        let ready: Vec<Claim> = claims.extract_if(.., |claim| is_ready(claim)).collect();
        let possible = ready.into_iter().filter(|claim| self.can_hang(child, claim.parent));
        if let Some(newest) = possible.reduce(|best, next| if best.is_newer_than(&next) { best } else { next }) {
            claims.retain(|claim| !newest.is_newer_than(claim));
            self.attach(child, &newest);
        }
        self.relations.keep_claims(child, claims);
    }

    /// The server has said where a child is, or that it is nowhere. Claims from before that are void.
    pub(super) fn overrule_claims(&mut self, child: Guid, stamp: SequenceNumber) {
        let mut claims = self.relations.take_claims(child);
        claims.retain(|claim| claim.child_position.is_some_and(|own| own.is_after(stamp)));
        self.relations.keep_claims(child, claims);
    }

    /// Gives a new object the children that were waiting for it. Of those that an earlier life of it held, it gets
    /// the ones that its description lists.
    pub(super) fn adopt(&mut self, parent: Guid, description: &PhysicsDescription) {
        for listed in description.children.iter().flatten() {
            let claims = self.relations.waiting.get_mut(&listed.object_id).into_iter().flatten();
            for orphaned in claims.filter(|claim| claim.parent == parent && claim.child_position.is_none()) {
                orphaned.parent_instance = None;
            }
        }
        let waiting: Vec<Guid> = children_in(&self.relations.awaited, parent).collect();
        for child in waiting {
            self.consider(child, None);
        }
    }

    /// Sets a departing parent's children to wait for its return.
    pub(super) fn orphan_children(&mut self, parent: Guid) {
        let parent_instance = self.object(parent).map(|parent| parent.stamps.instance);
        for child in self.children(parent).collect::<Vec<_>>() {
            let Some(Hold { location, .. }) = self.detach(child, Cause::Delete) else { continue };
            let mut claims = self.relations.take_claims(child);
            let placement = self.object(child).map(|child| child.placement).unwrap_or_default();
            claims.insert(0, Claim { parent, parent_instance, location, placement, child_position: None });
            self.relations.keep_claims(child, claims);
        }
    }

    /// Refuses a cycle, a chain that is too long, and the player, whose place is its own.
    fn can_hang(&self, child: Guid, parent: Guid) -> bool {
        !self.objects.is_player(child)
            && self.objects.holders(parent).all(|holder| holder.guid != child)
            && self.objects.holders(parent).count() + self.height(child) <= DEEPEST
    }

    fn height(&self, guid: Guid) -> usize {
        self.children(guid).map(|child| self.height(child) + 1).max().unwrap_or(0)
    }

    fn attach(&mut self, child: Guid, claim: &Claim) {
        let Claim { parent, location, placement, child_position, .. } = *claim;
        let kept = self
            .object(child)
            .and_then(WorldObject::hold)
            .filter(|hold| (hold.parent, hold.location) == (parent, location));
        if kept.is_none() {
            self.detach(child, Cause::Withdraw);
        }
        let Some(object) = self.objects.get_mut(child) else { return };
        object.place = Place::Held(kept.unwrap_or(Hold { parent, location, announced: None }));
        object.placement = placement;
        object.stamps.position = child_position.unwrap_or(object.stamps.position);
        self.relations.held.insert((parent, child));
        self.recast_shadow(child);
        self.announce_cell(child, self.cell_of(parent));
    }

    /// Leaves a child nowhere, if it was held.
    pub(super) fn detach(&mut self, child: Guid, cause: Cause) -> Option<Hold> {
        let hold = self.object(child)?.hold()?;
        self.objects.get_mut(child)?.place = Place::Nowhere;
        self.relations.held.remove(&(hold.parent, child));
        if let Some(old) = hold.announced {
            self.print(ChildCell { parent: hold.parent, child, old, new: CellId(0), cause });
        }
        self.announce_cell(child, None);
        Some(hold)
    }

    /// Tells the probe of the cell that an object, and so all that hangs from it, is in now.
    pub(super) fn announce_cell(&mut self, guid: Guid, cell: Option<CellId>) {
        let new = cell.unwrap_or_default();
        if let Some(&WorldObject { place: Place::Held(hold), placement, .. }) = self.object(guid)
            && hold.announced.unwrap_or_default() != new
            && let Some(object) = self.objects.get_mut(guid)
        {
            let Hold { parent, location, announced } = hold;
            object.place = Place::Held(Hold { announced: Some(new), ..hold });
            let cause = match announced {
                None => Cause::Attach,
                Some(_) if new == CellId(0) => Cause::Withdraw,
                Some(_) => Cause::Propagate,
            };
            self.print(ChildCell { parent, child: guid, old: announced.unwrap_or_default(), new, cause });
            if cause == Cause::Attach {
                let location = location.to_string();
                let placement = placement.to_string();
                self.watch.print(Record::Attached(Attached { child: guid, parent, location, placement }));
            }
        }
        for child in self.children(guid).collect::<SmallVec<[Guid; 4]>>() {
            self.announce_cell(child, cell);
        }
    }

    /// Tells the probe of each item that is held in a cell, as if it had just been attached.
    pub(super) fn announce_holds(&mut self) {
        for (parent, child) in self.relations.held.clone() {
            let cell = self.object(child).and_then(WorldObject::hold).and_then(|hold| hold.announced);
            if let Some(new) = cell.filter(|cell| *cell != CellId(0)) {
                self.print(ChildCell { parent, child, old: CellId(0), new, cause: Cause::Attach });
            }
        }
    }

    fn print(&mut self, line: ChildCell) {
        if self.watch.probes.contains(Probes::CHILD_CELL) {
            self.watch.print(Record::ChildCell(line));
        }
    }
}
