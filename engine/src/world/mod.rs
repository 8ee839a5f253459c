//! The live objects that a server has told us of, and the stage that they move on.

mod attachment;
mod entity;
mod inventory;
mod kind;
mod lifetime;
mod locomotion;
mod picking;
mod sight;
#[cfg(all(test, feature = "sandbox"))]
mod tests;
mod updates;
mod watch;

pub use attachment::Hold;
pub use entity::{Look, WorldObject};
pub use inventory::{Inventory, ItemLocation};
pub use kind::Kind;
pub use sight::{RenderObject, RenderSnapshot};
pub(crate) use updates::Change;
pub use watch::Overlay;

use crate::effects::Cue;
use crate::land::Assets;
use crate::net::messages::ObjectDescriptionFlag;
use crate::physics::{Blocks, PhysicsWorld};
use crate::probe::{Cause, TransitReason};
use crate::space::{Guid, LandblockId};
use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

/// Objects that a server creates beyond this are ignored. A crowded town has a few thousand.
const MOST_ENTITIES: usize = 100_000;

pub struct World {
    blocks: Arc<Blocks>,
    stage: PhysicsWorld,
    /// The landblock around which the stage is loaded.
    centre: Option<LandblockId>,
    /// Ordered, so that a tick goes the same way every time.
    entities: BTreeMap<Guid, WorldObject>,
    player: Option<Guid>,
    relations: attachment::Relations,
    inventory: Inventory,
    graves: BTreeMap<Guid, lifetime::Grave>,
    survey: lifetime::Survey,
    pub(crate) watch: watch::Watch,
    /// Whether others move on between the server's reports of them.
    pub(crate) is_predicting: bool,
    /// `None` unless someone is there to show them.
    pub(crate) cues: Option<VecDeque<(Guid, Cue)>>,
}

impl World {
    pub fn new(blocks: Arc<Blocks>) -> Self {
        Self {
            blocks,
            stage: PhysicsWorld::default(),
            centre: None,
            entities: BTreeMap::new(),
            player: None,
            relations: Default::default(),
            inventory: Inventory::default(),
            graves: BTreeMap::new(),
            survey: Default::default(),
            watch: Default::default(),
            is_predicting: true,
            cues: None,
        }
    }

    /// Empties it for another login.
    pub(crate) fn clear(&mut self) {
        let held: Vec<Guid> = self.objects().filter(|it| it.hold().is_some()).map(|it| it.guid).collect();
        held.into_iter().for_each(|child| _ = self.detach(child, Cause::Delete));
        let (watch, is_predicting) = (std::mem::take(&mut self.watch), self.is_predicting);
        *self = Self { watch, is_predicting, cues: self.cues.take(), ..Self::new(self.blocks.clone()) };
    }

    pub fn inventory(&self) -> &Inventory {
        &self.inventory
    }

    pub fn assets(&self) -> &Arc<Assets> {
        self.blocks.assets()
    }

    pub(crate) fn blocks(&self) -> &Arc<Blocks> {
        &self.blocks
    }

    pub fn stage(&self) -> &PhysicsWorld {
        &self.stage
    }

    pub fn object(&self, guid: Guid) -> Option<&WorldObject> {
        self.entities.get(&guid)
    }

    /// In order of guid.
    pub fn objects(&self) -> impl Iterator<Item = &WorldObject> {
        self.entities.values()
    }

    pub fn player(&self) -> Option<&WorldObject> {
        self.object(self.player?)
    }

    pub(crate) fn player_mut(&mut self) -> Option<&mut WorldObject> {
        self.entities.get_mut(&self.player?)
    }

    pub(crate) fn tick(&mut self, seconds: f32) {
        self.announce_shapes();
        if self.is_predicting {
            let guids: Vec<Guid> = self.entities.keys().copied().collect();
            guids.into_iter().for_each(|guid| self.tick_entity(guid, seconds));
        } else if let Some(player) = self.player {
            self.tick_entity(player, seconds);
        }
        self.follow_player();
        self.forget_strays(seconds);
    }

    fn tick_entity(&mut self, guid: Guid, seconds: f32) {
        let quarry =
            self.entities.get(&guid).and_then(WorldObject::quarry).and_then(|quarry| self.entities.get(&quarry));
        let quarry = quarry.and_then(|quarry| Some((quarry.position()?, quarry.radius())));
        let Some(entity) = self.entities.get_mut(&guid) else { return };
        let mut trace = self.watch.trace();
        let fire =
            |hook: &_| self.cues.iter_mut().for_each(|cues| cues.push_back((guid, Cue::Hook(Clone::clone(hook)))));
        let has_moved = entity.tick(self.blocks.assets(), &self.stage, quarry, seconds, trace.as_mut(), fire);
        trace.iter().for_each(|trace| self.watch.take_in(trace, self.player == Some(guid)));
        if has_moved {
            self.note_move(guid, TransitReason::Resolver);
        }
    }

    /// Whatever moves an object, or takes it out of its cell, calls this.
    fn note_move(&mut self, guid: Guid, reason: TransitReason) {
        self.recast_shadow(guid);
        if self.player == Some(guid) {
            self.note_cell(reason);
        }
        if self.children(guid).next().is_some() {
            self.announce_cell(guid, self.cell_of(guid));
        }
    }

    /// Keeps the stage loaded around the player. Objects that came before their landblock take their place now.
    fn follow_player(&mut self) {
        let Some(centre) = self.player().and_then(WorldObject::position).map(|position| position.cell.landblock())
        else {
            return;
        };
        if self.centre.replace(centre) != Some(centre) && self.stage.centre_on(&self.blocks, centre) {
            self.recast_all_shadows();
        }
    }

    fn recast_all_shadows(&mut self) {
        let guids: Vec<Guid> = self.entities.keys().copied().collect();
        guids.into_iter().for_each(|guid| self.recast_shadow(guid));
    }

    fn recast_shadow(&mut self, guid: Guid) {
        // Players pass through each other unless both are player killers of one kind.
        let killers = ObjectDescriptionFlag::PLAYER_KILLER | ObjectDescriptionFlag::PK_LITE_STATUS;
        let own_kind = self.player().map_or(ObjectDescriptionFlag::empty(), |player| player.weenie.behavior & killers);
        let is_exempt = |entity: &&WorldObject| {
            self.player == Some(guid) || entity.is_player() && !entity.weenie.behavior.intersects(own_kind)
        };
        match self.entities.get(&guid).filter(|entity| !is_exempt(entity)).and_then(WorldObject::obstacle) {
            Some(obstacle) => _ = self.stage.put(&obstacle),
            None => self.stage.remove(guid),
        }
    }
}
