//! One live object.

use super::locomotion::Locomotion;
use super::properties::DescribedPhysics;
use crate::dat::records::{ItemType, MotionCommand, MotionIndex, MotionTable, ObjDesc, ParentLocation, Placement};
use crate::dat::{DataId, Id};
use crate::effects::EffectTables;
use crate::land::{Assets, Model};
use crate::motion::{Animator, InterpretedMotion};
use crate::net::messages::{
    Appraisal, ObjectDescription, ObjectDescriptionFlag, ObjectSequences, PhysicsState, Properties, WeenieDescription,
};
use crate::physics::{Body, KillerStatus, LiveObject, Mover, MoverFlags, Solidity};
use crate::space::{CellId, Dimensions, Frame, Guid, Position};
use std::sync::Arc;

/// All that decides how an object's meshes are painted.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct ModelAppearance {
    pub model: DataId,
    pub changes: ObjDesc,
}

/// How an item hangs from another object.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hold {
    pub parent: Guid,
    pub location: ParentLocation,
    /// What the probe last said. `None` until the attachment has been announced, which takes a cell.
    pub(super) announced: Option<CellId>,
}

#[derive(Clone)]
pub(super) enum Place {
    /// In a pack, or waiting for its holder.
    Nowhere,
    Free(Box<Locomotion>),
    /// With no body, it casts no shadow and has no clock.
    Held(Hold),
}

impl Place {
    pub(super) fn locomotion(&self) -> Option<&Locomotion> {
        if let Self::Free(locomotion) = self { Some(locomotion) } else { None }
    }

    pub(super) fn locomotion_mut(&mut self) -> Option<&mut Locomotion> {
        if let Self::Free(locomotion) = self { Some(locomotion) } else { None }
    }
}

/// Anything that the server has described: a creature, an item, a door or the player.
#[derive(Clone)]
pub struct WorldObject {
    pub guid: Guid,
    /// Its description, kept up to date. Its container, wielder and slot are not here but in [`super::Inventory`].
    pub weenie: WeenieDescription,
    pub state: PhysicsState,
    pub stamps: ObjectSequences,
    pub look: Arc<ModelAppearance>,
    /// `None` if it cannot be read.
    pub model: Option<Arc<Model>>,
    pub scale: f32,
    /// From 0 to 1, as of when the server last said.
    pub health: Option<f32>,
    pub(super) effect_tables: EffectTables,
    pub(super) placement: Placement,
    pub(super) animator: Animator,
    pub(super) place: Place,
    pub(super) physics: DescribedPhysics,
    /// The properties that have been sent one at a time, or at login, and that the description has no field for.
    pub(super) updates: Option<Arc<Properties>>,
    pub(super) appraisal: Option<Arc<Appraisal>>,
    /// Whether its death has been told, or came before we saw it.
    pub(super) has_died: bool,
    /// Where the server last had it, which may not be where our physics does.
    pub(super) reported_cell: CellId,
    pub(super) is_out_of_sight: bool,
}

impl WorldObject {
    /// The table that it is animated by: the one that the server named, or else its model's own.
    pub fn motion_table(&self) -> Id<MotionTable> {
        self.animator.table_id()
    }

    /// An object that is nowhere, so that rules can judge what is only described, such as a vendor's ware.
    pub fn described(assets: &Assets, object_id: Guid, weenie_description: WeenieDescription) -> Self {
        Self::new(assets, &ObjectDescription { object_id, weenie_description, ..Default::default() })
    }

    pub(super) fn new(assets: &Assets, description: &ObjectDescription) -> Self {
        let physics = &description.physics_description;
        let look = ModelAppearance {
            model: physics.setup_id.unwrap_or_default(),
            changes: description.object_description.clone(),
        };
        let model = assets.model(look.model);
        let setup = model.as_ref().map(|model| &model.setup);
        let table = physics.motion_id.or_else(|| setup?.default_motion_table.non_zero());
        let animator = match (table, setup.and_then(|setup| setup.default_animation.non_zero())) {
            (None, Some(animation)) => Animator::looping(assets, animation),
            (table, _) => Animator::new(assets, table.unwrap_or_default(), InterpretedMotion::default()),
        };
        let own = setup.map(EffectTables::of).unwrap_or_default();
        Self {
            effect_tables: EffectTables {
                scripts: physics.physics_script_id.unwrap_or(own.scripts),
                sounds: physics.sound_id.unwrap_or(own.sounds),
                default: physics.default_script.map(|kind| (kind, physics.default_script_intensity.unwrap_or(0.0))),
            },
            guid: description.object_id,
            weenie: description.weenie_description.clone(),
            state: physics.state,
            stamps: physics.stamps,
            look: Arc::new(look),
            model,
            scale: physics.scale.filter(|scale| (0.001..=1000.0).contains(scale)).unwrap_or(1.0),
            placement: physics.placement.unwrap_or(Placement::Default),
            animator,
            place: Place::Nowhere,
            physics: DescribedPhysics::of(physics),
            updates: None,
            appraisal: None,
            has_died: false,
            reported_cell: physics.position.map(|position| position.cell).unwrap_or_default(),
            is_out_of_sight: false,
            health: None,
        }
    }

    /// Reads its model and its animations again, from new assets.
    pub(super) fn reload(&mut self, assets: &Assets) {
        self.model = assets.model(self.look.model);
        let own_animation = self.model.as_ref().and_then(|model| model.setup.default_animation.non_zero());
        match (self.animator.table_id().non_zero(), own_animation) {
            (Some(table), _) => self.animator = Animator::new(assets, table, self.animator.interpreted_motion()),
            (None, Some(animation)) => self.animator = Animator::looping(assets, animation),
            (None, None) => {}
        }
    }

    /// Without its material. See [`Self::full_name`].
    pub fn name(&self) -> &str {
        &self.weenie.name
    }

    pub(crate) fn is_player(&self) -> bool {
        self.weenie.behavior.contains(ObjectDescriptionFlag::PLAYER)
    }

    /// Players and other people are creatures too.
    pub fn is_creature(&self) -> bool {
        self.weenie.r#type.contains(ItemType::CREATURE)
    }

    pub(super) fn has_name_tag(&self) -> bool {
        self.is_creature() && !self.weenie.is_hidden() && (self.is_player() || self.weenie.blip().is_some())
    }

    pub(crate) fn is_door(&self) -> bool {
        self.weenie.behavior.contains(ObjectDescriptionFlag::DOOR)
    }

    /// Whether it has no health left, or lies dead.
    pub fn is_dead(&self) -> bool {
        self.health == Some(0.0) || self.is_in(MotionCommand::Dead)
    }

    pub(crate) fn is_in(&self, motion: MotionCommand) -> bool {
        self.interpreted_motion().state == Some(motion.index())
    }

    /// Plays an action once, or takes up a state until the next motion.
    pub(crate) fn act(&mut self, assets: &Assets, command: MotionIndex) {
        self.perform(assets, command, 1.0);
    }

    /// The actions, such as swings, that it is playing and has yet to play.
    pub fn actions(&self) -> impl Iterator<Item = MotionIndex> {
        self.animator.actions()
    }

    /// Whether it is in an action, or on the way from one state to another.
    pub(crate) fn is_animating(&self) -> bool {
        self.animator.is_animating()
    }

    /// Whether a door can be passed, or the lid of a chest is up.
    pub fn is_open(&self) -> bool {
        if self.is_door() { self.state.contains(PhysicsState::ETHEREAL) } else { self.is_in(MotionCommand::On) }
    }

    /// How it hangs from another object, if it does.
    pub fn hold(&self) -> Option<Hold> {
        if let Place::Held(hold) = self.place { Some(hold) } else { None }
    }

    /// `None` unless it stands free.
    pub fn body(&self) -> Option<&Body> {
        self.place.locomotion().map(|locomotion| &locomotion.body)
    }

    /// `None` unless it stands free. See [`super::World::cell_of`].
    pub fn position(&self) -> Option<Position> {
        self.body().map(|body| body.position)
    }

    /// How it stands or moves.
    pub fn interpreted_motion(&self) -> InterpretedMotion {
        self.place.locomotion().map_or(self.animator.interpreted_motion(), |locomotion| locomotion.interpreted_motion)
    }

    pub(crate) fn radius(&self) -> f32 {
        self.model.as_ref().map_or(0.0, |model| model.setup.radius * self.scale)
    }

    /// Its size, as the server measures distances by it.
    pub fn dimensions(&self) -> Dimensions {
        Dimensions {
            radius: self.radius(),
            height: self.model.as_ref().map_or(0.0, |model| model.setup.height * self.scale),
        }
    }

    /// Each part's frame at this moment, relative to the root.
    pub fn pose(&self) -> Vec<Frame> {
        let Some(model) = &self.model else { return Vec::new() };
        let mut pose = model.pose(self.placement).to_vec();
        pose.resize(model.meshes.len(), Frame::IDENTITY);
        self.animator.pose(&mut pose);
        pose
    }

    /// `None` unless it is a player.
    pub(super) fn killer_status(&self) -> Option<KillerStatus> {
        let behavior = self.weenie.behavior;
        let mut status = KillerStatus::empty();
        status.set(KillerStatus::PLAYER_KILLER, behavior.contains(ObjectDescriptionFlag::PLAYER_KILLER));
        status.set(KillerStatus::PK_LITE, behavior.contains(ObjectDescriptionFlag::PK_LITE_STATUS));
        status.set(KillerStatus::FREE, behavior.contains(ObjectDescriptionFlag::FREE_PK_STATUS));
        self.is_player().then_some(status)
    }

    /// Brings its body up to date with its state and description.
    pub(super) fn refresh_mover(&mut self) {
        let mover = self.mover();
        if let Some(locomotion) = self.place.locomotion_mut() {
            locomotion.body.mover = mover;
        }
    }

    pub(super) fn mover(&self) -> Mover {
        let mut mover = self.model.as_ref().map_or(Mover::HUMAN, |model| Mover::of(&model.setup)).scaled(self.scale);
        mover.id = self.guid;
        mover.killer_status = self.killer_status();
        mover.friction = self.physics.friction().unwrap_or(mover.friction);
        mover.elasticity = self.physics.elasticity().unwrap_or(mover.elasticity);
        mover.flags.set(MoverFlags::INELASTIC, self.state.contains(PhysicsState::INELASTIC));
        mover.flags.set(MoverFlags::EDGE_SLIDE, self.state.contains(PhysicsState::EDGE_SLIDE));
        mover.flags.set(MoverFlags::GRAVITY, self.state.contains(PhysicsState::GRAVITY));
        mover.flags.set(MoverFlags::ETHEREAL, self.state.contains(PhysicsState::ETHEREAL));
        mover.flags.set(MoverFlags::MISSILE, self.state.contains(PhysicsState::MISSILE));
        // The server's word puts a creature that gives chase wherever it likes, which may be where another stands.
        // A missile may begin inside the one who shot it, if that one has moved.
        mover.flags.set(MoverFlags::BACKS_OUT, self.is_creature() || self.state.contains(PhysicsState::MISSILE));
        mover.flags.set(MoverFlags::HEEDS_BARRIERS, self.is_player());
        mover
    }

    /// How others run into it, if they can.
    pub fn obstacle(&self) -> Option<LiveObject<'_>> {
        let is_absent = self.state.contains(PhysicsState::ETHEREAL | PhysicsState::IGNORE_COLLISIONS)
            || self.state.intersects(PhysicsState::HIDDEN | PhysicsState::MISSILE);
        let solidity = match (self.state.contains(PhysicsState::ETHEREAL), self.is_creature()) {
            _ if is_absent => return None,
            (true, _) => Solidity::Ethereal,
            (_, true) => Solidity::Creature,
            _ => Solidity::Solid,
        };
        let model = self.model.as_ref()?;
        let pose = if model.has_physics_tree() { self.pose() } else { Vec::new() };
        let position = self.shown_position()?;
        let killer_status = self.killer_status();
        Some(LiveObject { guid: self.guid, model, position, scale: self.scale, pose, solidity, killer_status })
    }
}
