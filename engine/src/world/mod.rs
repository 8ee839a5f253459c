//! The live objects that a server has told us of, and the physics that they move in.

mod attachment;
mod barriers;
mod early_news;
mod events;
mod forgetting;
mod interpolation;
mod inventory;
mod item_location;
mod kind;
mod lifetime;
mod locomotion;
mod missing_land;
mod move_to;
mod object;
mod objects;
mod overlay;
mod picking;
mod properties;
mod record;
mod render_snapshot;
pub(crate) mod sight;
mod solidity;
#[cfg(all(test, feature = "sandbox"))]
mod tests;
mod updates;
mod watch;

#[cfg(feature = "sandbox")]
pub(crate) use barriers::admits;
pub use events::ObjectEvent;
pub(crate) use events::{EventQueue, take_first};
pub use inventory::Inventory;
pub use item_location::ItemLocation;
pub use kind::Kind;
pub use missing_land::MissingLand;
pub(crate) use move_to::MoveTo;
pub use object::{Hold, ModelAppearance, WorldObject};
pub use objects::{ItemRevision, Objects};
pub use overlay::Overlay;
pub use record::{ObjectRecord, PropertyRecord};
pub use render_snapshot::{RenderObject, RenderSnapshot};
pub(crate) use updates::Change;

use crate::dat::records::HookAction;
use crate::effects::{Cue, ServerFog};
use crate::land::Assets;
use crate::net::messages::Properties;
use crate::physics::{CollisionBlocks, PhysicsWorld};
use crate::probe::{Cause, TransitReason};
use crate::space::{CellId, Guid};
use rustc_hash::FxHashMap;
use std::{collections::VecDeque, sync::Arc};

/// Objects that a server creates beyond this are ignored. A crowded town has a few thousand.
const MOST_OBJECTS: usize = 100_000;

/// The live objects, moved by the physics between the server's reports of them.
pub struct World {
    blocks: Arc<CollisionBlocks>,
    physics: PhysicsWorld,
    /// The landblock around which the physics is loaded.
    centre: Option<CellId>,
    objects: Objects,
    /// The player's properties, from when the server tells of them until it describes the player's body.
    early_properties: Arc<Properties>,
    relations: attachment::Relations,
    tombstones: FxHashMap<Guid, lifetime::Tombstone>,
    survey: lifetime::Survey,
    forgetting: forgetting::Forgetting,
    early_news: early_news::EarlyNews,
    events: EventQueue<ObjectEvent>,
    /// The objects that a tick moves. It is kept only for its memory.
    moving: Vec<Guid>,
    /// The doors that are swinging shut, or that someone is holding open.
    closing: Vec<Guid>,
    pub(crate) watch: watch::Watch,
    /// Whether others move on between the server's reports of them.
    is_predicting: bool,
    fog: Option<ServerFog>,
    /// Whether a monster is on the move, or a missile in flight.
    has_chasers: bool,
    /// `None` unless someone is there to show them.
    pub(crate) cues: Option<VecDeque<(Guid, Cue)>>,
}

impl World {
    /// An empty world on this land.
    pub fn new(blocks: Arc<CollisionBlocks>) -> Self {
        Self {
            blocks,
            physics: PhysicsWorld::default(),
            centre: None,
            objects: Objects::default(),
            early_properties: Arc::default(),
            relations: Default::default(),
            tombstones: FxHashMap::default(),
            survey: Default::default(),
            forgetting: Default::default(),
            early_news: Default::default(),
            events: EventQueue::default(),
            moving: Vec::new(),
            closing: Vec::new(),
            watch: Default::default(),
            is_predicting: true,
            fog: None,
            has_chasers: false,
            cues: None,
        }
    }

    /// Builds the physics again on land that has been patched. The objects stay as they are.
    pub(crate) fn reload(&mut self, blocks: Arc<CollisionBlocks>) {
        // A server sends only cells during play, but a maker's overlay may have changed any model or animation.
        if !std::ptr::eq(self.assets().dats().overlay(), blocks.assets().dats().overlay()) {
            for guid in self.guids() {
                if let Some(object) = self.objects.get_mut(guid) {
                    object.reload(blocks.assets());
                }
            }
        }
        // What the player was pushing against may be gone, and a step straight at it would never be tried.
        if let Some(moving) = self.player_mut().and_then(|player| player.place.locomotion_mut()) {
            moving.body.contact_state.sliding_normal = None;
        }
        self.blocks = blocks;
        self.physics = PhysicsWorld::default();
        self.centre = None;
        self.follow_player();
    }

    /// Empties it for another login.
    pub(crate) fn clear(&mut self) {
        for guid in self.guids() {
            self.detach(guid, Cause::Delete);
            self.events.push(ObjectEvent::Removed(guid));
        }
        *self = Self {
            events: std::mem::take(&mut self.events),
            watch: std::mem::take(&mut self.watch),
            is_predicting: self.is_predicting,
            cues: self.cues.take(),
            ..Self::new(self.blocks.clone())
        };
    }

    /// Sets whether others move on between the server's reports of them.
    pub(crate) fn set_predicting(&mut self, is_predicting: bool) {
        self.is_predicting = is_predicting;
        self.recast_all_shadows();
    }

    /// The oldest event that has not been taken. Take them after each message and each tick, as only so many are kept.
    pub fn poll_event(&mut self) -> Option<ObjectEvent> {
        self.events.pop()
    }

    /// Which container each item is in, or who wields it.
    pub fn inventory(&self) -> &Inventory {
        &self.objects.inventory
    }

    /// The dats, and what has been built from them.
    pub fn assets(&self) -> &Arc<Assets> {
        self.blocks.assets()
    }

    /// The landblocks that the world is made of, shared with all others in the process.
    pub fn blocks(&self) -> &Arc<CollisionBlocks> {
        &self.blocks
    }

    /// All that can be run into.
    pub fn physics(&self) -> &PhysicsWorld {
        &self.physics
    }

    /// `None` for an object that the server has not described, or that has gone.
    pub fn object(&self, guid: Guid) -> Option<&WorldObject> {
        self.objects.get(guid)
    }

    /// Every live object. Clone it for a snapshot.
    pub fn objects(&self) -> &Objects {
        &self.objects
    }

    /// An object's own cell, or that of whatever holds it.
    pub fn cell_of(&self, guid: Guid) -> Option<CellId> {
        self.objects.cell_of(guid)
    }

    /// `None` until the server has described the player's body.
    pub fn player(&self) -> Option<&WorldObject> {
        self.objects.player()
    }

    pub(crate) fn player_mut(&mut self) -> Option<&mut WorldObject> {
        self.objects.get_mut(self.objects.player?)
    }

    /// Those of the player's properties that its description has no field for.
    pub(crate) fn player_properties(&self) -> &Arc<Properties> {
        self.player().and_then(|player| player.updates.as_ref()).unwrap_or(&self.early_properties)
    }

    fn guids(&self) -> Vec<Guid> {
        self.objects.guids().to_vec()
    }

    pub(crate) fn tick(&mut self, seconds: f32) {
        self.watch.tick += 1;
        self.announce_shapes();
        if let Some(fog) = &mut self.fog {
            fog.advance(seconds);
        }
        if self.is_predicting {
            let mut moving = std::mem::take(&mut self.moving);
            moving.extend(self.objects.iter().filter(|object| !object.is_at_rest()).map(|object| object.guid));
            self.watch_for_chasers(&moving);
            for guid in moving.drain(..) {
                self.tick_object(guid, seconds);
            }
            self.moving = moving;
        } else if let Some(player) = self.objects.player {
            self.tick_object(player, seconds);
        }
        self.finish_closing();
        self.follow_player();
        self.survey(seconds);
    }

    fn tick_object(&mut self, guid: Guid, seconds: f32) {
        let target = self.object(guid).and_then(WorldObject::target).and_then(|target| self.object(target));
        let target = target
            .and_then(|target| Some(move_to::Placed { position: target.position()?, dimensions: target.dimensions() }));
        let mut trace = self.trace_for(guid);
        let Some(object) = self.objects.get_mut(guid) else { return };
        let fire = |hook: &HookAction| {
            if let Some(cues) = &mut self.cues {
                cues.push_back((guid, Cue::Hook(hook.clone())));
            }
        };
        let state = object.state;
        let has_moved = object.tick(self.blocks.assets(), &self.physics, target, seconds, trace.as_mut(), fire);
        // A door's animation says when it can be passed.
        if object.state != state {
            self.note_closing(guid, state);
            self.events.push(ObjectEvent::Changed(guid));
        }
        if let Some(trace) = &trace {
            self.note_sweep(guid, trace);
        }
        if has_moved {
            self.note_move(guid, TransitReason::Resolver);
        }
    }

    /// Whatever moves an object, or takes it out of its cell, calls this.
    fn note_move(&mut self, guid: Guid, reason: TransitReason) {
        self.recast_shadow(guid);
        if self.objects.is_player(guid) {
            self.note_cell(reason);
        }
        // Most moves are within a cell, and so are no news to what the object holds.
        let moving = self.object(guid).and_then(|object| object.place.locomotion());
        if moving.is_some_and(|moving| moving.announced_cell == Some(moving.body.position.cell)) {
            return;
        }
        if let Some(moving) = self.objects.get_mut(guid).and_then(|object| object.place.locomotion_mut()) {
            moving.announced_cell = Some(moving.body.position.cell);
        }
        if self.children(guid).next().is_some() {
            self.announce_cell(guid, self.cell_of(guid));
        }
    }

    /// Keeps the land loaded around the player. Objects that came before their landblock take their place now.
    fn follow_player(&mut self) {
        let Some(cell) = self.player().and_then(WorldObject::position).map(|position| position.cell) else { return };
        let has_moved = self.centre.replace(cell) != Some(cell);
        if has_moved && self.physics.centre_on_cell(&self.blocks, cell) {
            self.recast_all_shadows();
            self.raise_barriers();
            self.forgetting.note_new_land();
        }
        self.look_around();
    }
}
