//! A copy of what can be seen at one moment, which another thread can draw while the world goes on.

use super::{ModelAppearance, World, WorldObject};
use crate::dat::Id;
use crate::dat::records::MotionTable;
use crate::effects::{EffectTables, ServerFog, SkyOptions};
use crate::land::{Assets, Model};
use crate::motion::{Animator, InterpretedMotion};
use crate::net::messages::{PhysicsState, SequenceNumber};
use crate::physics::Body;
use crate::space::{Frame, Guid, Position};
use glam::Vec3;
use std::sync::Arc;

/// One object, as it is to be drawn.
#[derive(Clone)]
pub struct RenderObject {
    pub guid: Guid,
    pub instance: SequenceNumber,
    pub holder: Option<Guid>,
    pub name: Arc<str>,
    pub is_creature: bool,
    /// Whether it is in the way of a camera, as a shut door is. No creature is.
    pub blocks_camera: bool,
    /// Whether the interface may name it and the mouse pick it. Hazards and some doors are hidden from both.
    pub is_selectable: bool,
    /// Whether its name floats over it unasked. Many "creatures" are levers or walls, which the radar leaves out too.
    pub has_name_tag: bool,
    /// An object that is not drawn still has its effects.
    pub is_drawn: bool,
    pub has_lights: bool,
    pub opacity: f32,
    pub effect_tables: EffectTables,
    pub look: Arc<ModelAppearance>,
    /// `None` if it cannot be read.
    pub model: Option<Arc<Model>>,
    pub position: Position,
    pub scale: f32,
    pub pose: Vec<Frame>,
}

impl RenderObject {
    /// A creature that is in no world, standing at ease. `None` if its model cannot be read.
    pub fn at_ease(assets: &Assets, look: Arc<ModelAppearance>, table: Id<MotionTable>, scale: f32) -> Option<Self> {
        let model = assets.model(look.model)?;
        let parts = model.meshes.len();
        let mut object = Self::standing(model, Position::default());
        object.pose.resize(parts, Frame::IDENTITY);
        Animator::new(assets, table, InterpretedMotion::default()).pose(&mut object.pose);
        Some(Self { look, scale, ..object })
    }

    /// A model that belongs to no object, posed as it would stand in the dats.
    pub fn standing(model: Arc<Model>, position: Position) -> Self {
        let look = Arc::new(ModelAppearance { model: model.id, ..ModelAppearance::default() });
        let pose = model.static_pose().to_vec();
        Self {
            guid: Guid(0),
            instance: SequenceNumber(0),
            holder: None,
            name: Arc::default(),
            is_creature: false,
            blocks_camera: false,
            is_selectable: true,
            has_name_tag: false,
            is_drawn: true,
            has_lights: true,
            opacity: 1.0,
            effect_tables: EffectTables::of(&model.setup),
            look,
            model: Some(model),
            position,
            scale: 1.0,
            pose,
        }
    }
}

/// All that is to be drawn at one moment.
#[derive(Clone, Default)]
pub struct RenderSnapshot {
    /// In order of guid.
    pub objects: Vec<RenderObject>,
    pub player: Guid,
    /// Where the player is, even while it cannot be seen.
    pub position: Position,
    /// The normal of the ground that the player stands on, if it stands.
    pub ground_normal: Option<Vec3>,
    /// The heading that the mouse is turning the player to, which may take a moment to reach.
    pub turning_to: Option<f32>,
    /// The server's clock, which decides the time of day and the weather.
    pub time: f64,
    /// The fog that the server has sent, if it has sent one.
    pub fog: Option<ServerFog>,
    pub sky_options: SkyOptions,
}

impl World {
    /// `None` until the player is somewhere.
    pub fn render_snapshot(&self) -> Option<RenderSnapshot> {
        let player = self.player()?;
        let is_drawn = |object: &WorldObject| {
            self.objects
                .holders(object.guid)
                .all(|holder| !holder.state.intersects(PhysicsState::NO_DRAW | PhysicsState::HIDDEN))
        };
        let blocks_camera = |object: &WorldObject| {
            let is_passable =
                object.state.intersects(PhysicsState::ETHEREAL | PhysicsState::HIDDEN | PhysicsState::MISSILE);
            !is_passable && !object.is_creature() && object.body().is_some() && !self.closing.contains(&object.guid)
        };
        let objects = self.objects.iter().filter_map(|object| {
            Some(RenderObject {
                position: self.shown_position(object.guid)?,
                guid: object.guid,
                instance: object.stamps.instance,
                holder: object.hold().map(|hold| hold.parent),
                is_drawn: is_drawn(object),
                has_lights: object.state.contains(PhysicsState::LIGHTING_ON),
                opacity: object.physics.opacity(),
                effect_tables: object.effect_tables,
                name: object.name().into(),
                is_creature: object.is_creature(),
                blocks_camera: blocks_camera(object),
                is_selectable: !object.weenie.is_hidden(),
                has_name_tag: object.has_name_tag(),
                look: object.look.clone(),
                model: object.model.clone(),
                scale: object.scale,
                pose: object.pose(),
            })
        });
        Some(RenderSnapshot {
            objects: objects.collect(),
            player: player.guid,
            position: player.shown_position()?,
            ground_normal: player.body().and_then(Body::ground).map(|ground| ground.normal),
            turning_to: None,
            time: 0.0,
            fog: self.fog,
            sky_options: SkyOptions::default(),
        })
    }
}

/// Anything that moves farther than this between two ticks has been teleported.
const LONGEST_STEP: f32 = 10.0;

fn blend(earlier: &Position, later: &mut Position, share: f32) {
    let origin = earlier.origin_in(later.cell.landblock());
    if origin.distance(later.frame.origin) < LONGEST_STEP {
        later.frame = Frame { origin, ..earlier.frame }.lerp(&later.frame, share);
    }
}

impl RenderSnapshot {
    /// `None` for an object that has no place in the world.
    pub fn object(&self, guid: Guid) -> Option<&RenderObject> {
        self.objects.binary_search_by_key(&guid, |object| object.guid).ok().map(|index| &self.objects[index])
    }

    /// Takes everything back towards an earlier sight, until only `share` of the way between them is left.
    pub fn rewind(&mut self, earlier: &Self, share: f32) {
        blend(&earlier.position, &mut self.position, share);
        self.time -= (self.time - earlier.time).clamp(0.0, 1.0) * f64::from(1.0 - share);
        for object in &mut self.objects {
            let Some(before) = earlier.object(object.guid) else { continue };
            blend(&before.position, &mut object.position, share);
            for (part, before) in object.pose.iter_mut().zip(&before.pose) {
                *part = before.lerp(part, share);
            }
        }
    }
}
