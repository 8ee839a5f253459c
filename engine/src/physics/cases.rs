//! Sweeps and walks as JSON, in the forms of the conformance data's `transitions.jsonl`, `walks.jsonl` and
//! `world.json`.

use super::{
    Body, CollisionBlocks, Contact, ContactState, LiveObject, Mover, MoverFlags, PhysicsWorld, Solidity, Trace,
    TransitionResult,
};
use crate::dat::DataId;
use crate::space::{CellId, Frame, Guid, LandblockId, Plane, Position};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

/// The most ticks that one walk may ask for: over nine hours at 30 a second.
const LONGEST_WALK: u64 = 1_000_000;

/// Why a case cannot be run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CaseError {
    #[error("the dats have no model {0}")]
    NoSuchModel(DataId),
    #[error("the dats have no cell {0}")]
    NoSuchCell(CellId),
    #[error("`scale` must be from 0.01 to 100")]
    Scale,
    #[error("`dt` must be above 0 and at most 1")]
    Tick,
    #[error("a walk may last {LONGEST_WALK} ticks at most")]
    TooLong,
}

fn one() -> f32 {
    1.0
}

fn yes() -> bool {
    true
}

/// `[w, x, y, z]`.
#[derive(Debug, Clone, Copy, Deserialize)]
struct Rotation([f32; 4]);

impl Default for Rotation {
    fn default() -> Self {
        Self([1.0, 0.0, 0.0, 0.0])
    }
}

#[derive(Debug, Clone, Copy, Deserialize)]
struct Place {
    cell: CellId,
    pos: Vec3,
    #[serde(default)]
    rot: Rotation,
    #[serde(default = "one")]
    scale: f32,
}

impl Place {
    fn position(&self) -> Position {
        let [w, x, y, z] = self.rot.0;
        Position {
            cell: self.cell,
            frame: Frame { origin: self.pos, orientation: Quat::from_xyzw(x, y, z, w) }.sanitised(),
        }
    }

    fn scale(&self) -> Result<f32, CaseError> {
        (0.01..=100.0).contains(&self.scale).then_some(self.scale).ok_or(CaseError::Scale)
    }
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct PlaneJson {
    n: Vec3,
    d: f32,
    cell: CellId,
    #[serde(default)]
    water: bool,
}

impl From<PlaneJson> for Contact {
    fn from(text: PlaneJson) -> Self {
        Self { plane: Plane { normal: text.n, d: text.d }, cell: text.cell, is_water: text.water }
    }
}

/// A mover's state before a sweep or a walk.
#[derive(Debug, Clone, Deserialize)]
struct Start {
    #[serde(flatten)]
    place: Place,
    #[serde(default = "yes")]
    edge_slide: bool,
    #[serde(default)]
    contact: bool,
    #[serde(default)]
    on_walkable: bool,
    contact_plane: Option<PlaneJson>,
    last_plane: Option<PlaneJson>,
    sliding_normal: Option<Vec3>,
    #[serde(default, deserialize_with = "whole_number")]
    stationary_fall: u8,
}

/// Reads a count, which programs that know only floats write as `3.0`.
fn whole_number<'de, D: serde::Deserializer<'de>, T: TryFrom<u64>>(deserializer: D) -> Result<T, D::Error> {
    let number = f64::deserialize(deserializer)?;
    let whole = T::try_from(number as u64).ok().filter(|_| number >= 0.0 && number.fract() == 0.0);
    whole.ok_or_else(|| serde::de::Error::custom(format!("{number} is not a whole number, or is out of range")))
}

/// What a sweep begins with.
#[derive(Debug, Clone, Deserialize)]
pub struct SweepInput {
    #[serde(flatten)]
    start: Start,
    pub target: Vec3,
}

/// What a sweep ends with.
#[derive(Debug, Serialize)]
pub struct SweepOutput {
    ok: bool,
    #[serde(flatten)]
    end: Option<EndState>,
    velocity_killed: bool,
}

#[derive(Debug, Serialize)]
struct EndState {
    cell: CellId,
    pos: Vec3,
    contact_plane: Option<PlaneJson>,
    on_walkable: bool,
    sliding_normal: Option<Vec3>,
    collision_normal: Option<Vec3>,
    collided_with_environment: bool,
    objects_hit: Vec<Guid>,
    stationary_fall: u8,
}

impl From<TransitionResult> for SweepOutput {
    fn from(result: TransitionResult) -> Self {
        let to_json = |contact: Contact| PlaneJson {
            n: contact.plane.normal,
            d: contact.plane.d,
            cell: contact.cell,
            water: contact.is_water,
        };
        let end = result.ok.then(|| EndState {
            cell: result.position.cell,
            pos: result.position.frame.origin,
            contact_plane: result.contact.map(to_json),
            on_walkable: result.is_on_walkable(),
            sliding_normal: result.sliding_normal,
            collision_normal: result.collision_normal,
            collided_with_environment: result.collided_with_environment,
            objects_hit: result.objects_hit.to_vec(),
            stationary_fall: result.stationary_fall,
        });
        Self { ok: result.ok, end, velocity_killed: result.velocity_killed }
    }
}

/// A named run of ticks, each `dt` seconds long, in which a body walks and jumps.
#[derive(Debug, Clone, Deserialize)]
pub struct Walk {
    pub name: String,
    dt: f32,
    start: Start,
    segments: Vec<Segment>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
struct Segment {
    #[serde(deserialize_with = "whole_number")]
    ticks: u32,
    #[serde(default)]
    drive: Vec3,
    jump: Option<Vec3>,
}

/// The state after a tick: cell, x, y, z, flags and velocity. The flags are 1 in contact, 2 on walkable ground,
/// 4 sliding and 8 in water.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Tick(pub CellId, pub f32, pub f32, pub f32, pub u8, pub f32, pub f32, pub f32);

impl From<&Body> for Tick {
    fn from(body: &Body) -> Self {
        let ContactState { contact, in_contact, on_walkable, sliding_normal, .. } = body.contact_state;
        let origin = body.position.frame.origin;
        let bits = [in_contact, on_walkable, sliding_normal.is_some(), contact.is_some_and(|contact| contact.is_water)];
        let flags = bits.into_iter().rev().fold(0, |flags, bit| flags << 1 | u8::from(bit));
        Self(body.position.cell, origin.x, origin.y, origin.z, flags, body.velocity.x, body.velocity.y, body.velocity.z)
    }
}

/// What is in a world besides the dats: the contents of `world.json`.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct WorldJson {
    landblocks: Vec<DataId>,
    live_objects: Vec<LiveObjectJson>,
    mover: Option<MoverJson>,
}

#[derive(Debug, Deserialize)]
struct MoverJson {
    setup: DataId,
}

#[derive(Debug, Deserialize)]
struct LiveObjectJson {
    id: Guid,
    setup: DataId,
    #[serde(flatten)]
    place: Place,
    #[serde(default)]
    creature: bool,
    #[serde(default)]
    ethereal: bool,
}

/// Runs cases in a physics world, which it loads with whatever they need.
pub struct CaseRunner<'a> {
    blocks: &'a CollisionBlocks,
    mover: Mover,
    pub physics_world: PhysicsWorld,
}

impl<'a> CaseRunner<'a> {
    pub fn new(blocks: &'a CollisionBlocks, world: &WorldJson) -> Result<Self, CaseError> {
        let model = |id| blocks.assets().model(id).ok_or(CaseError::NoSuchModel(id));
        let mover = world.mover.as_ref().map(|mover| model(mover.setup)).transpose()?;
        let mut runner = Self {
            blocks,
            mover: mover.map_or(Mover::HUMAN, |model| Mover::of(&model.setup)),
            physics_world: PhysicsWorld::default(),
        };
        for id in &world.landblocks {
            runner.load(LandblockId(id.0 as u16));
        }
        for object in &world.live_objects {
            let model = model(object.setup)?;
            let solidity = match (object.ethereal, object.creature) {
                (true, _) => Solidity::Ethereal,
                (_, true) => Solidity::Creature,
                _ => Solidity::Solid,
            };
            let position = object.place.position();
            let scale = object.place.scale()?;
            let pose = model.static_pose().to_vec();
            runner.load_around(position.cell)?;
            runner.physics_world.put(&LiveObject {
                guid: object.id,
                model: &model,
                position,
                scale,
                pose,
                solidity,
                killer_status: None,
            });
        }
        Ok(runner)
    }

    fn load(&mut self, id: LandblockId) {
        if self.physics_world.block(id).is_none()
            && let Some(block) = self.blocks.get(id)
        {
            self.physics_world.add_block(block);
        }
    }

    /// Loads a cell's landblock and its neighbours. Fails if there is no such cell.
    pub fn load_around(&mut self, cell: CellId) -> Result<(), CaseError> {
        for id in cell.landblock().surroundings(1) {
            self.load(id);
        }
        let is_there = self.physics_world.landblock(cell.landblock()).is_some_and(|landblock| landblock.has_cell(cell));
        if is_there { Ok(()) } else { Err(CaseError::NoSuchCell(cell)) }
    }

    pub fn mover(&self) -> Mover {
        self.mover
    }

    fn body_at(&mut self, start: &Start) -> Result<Body, CaseError> {
        self.load_around(start.place.cell)?;
        let mut mover = self.mover.scaled(start.place.scale()?);
        mover.flags.set(MoverFlags::EDGE_SLIDE, start.edge_slide);
        let contact_state = ContactState {
            contact: start.contact_plane.map(Contact::from),
            last_contact: start.last_plane.map(Contact::from),
            in_contact: start.contact,
            on_walkable: start.on_walkable,
            sliding_normal: start.sliding_normal,
            stationary_fall: start.stationary_fall,
        };
        Ok(Body { contact_state, ..Body::new(mover, start.place.position()) })
    }

    /// The body that a sweep begins with.
    pub fn body(&mut self, input: &SweepInput) -> Result<Body, CaseError> {
        self.body_at(&input.start)
    }

    /// Runs one sweep, and fills in `trace` if there is one.
    pub fn sweep(&mut self, input: &SweepInput, trace: Option<&mut Trace>) -> Result<SweepOutput, CaseError> {
        let body = self.body(input)?;
        Ok(self
            .physics_world
            .sweep_traced(&body.mover, &body.position, &body.contact_state, input.target, trace)
            .into())
    }

    /// Runs a walk, and returns the state after each tick.
    pub fn walk(&mut self, walk: &Walk) -> Result<Vec<Tick>, CaseError> {
        if !(walk.dt > 0.0 && walk.dt <= 1.0) {
            return Err(CaseError::Tick);
        }
        if walk.segments.iter().map(|segment| u64::from(segment.ticks)).sum::<u64>() > LONGEST_WALK {
            return Err(CaseError::TooLong);
        }
        let mut body = self.body_at(&walk.start)?;
        let mut ticks = Vec::new();
        for segment in &walk.segments {
            if let Some(velocity) = segment.jump {
                body.jump(velocity);
            }
            for _ in 0..segment.ticks {
                let landblock = body.position.cell.landblock();
                body.tick(&self.physics_world, segment.drive * walk.dt, walk.dt, None);
                ticks.push(Tick::from(&body));
                if body.position.cell.landblock() != landblock {
                    self.load_around(body.position.cell)?;
                }
            }
        }
        Ok(ticks)
    }
}
