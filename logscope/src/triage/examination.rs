//! What the dats add to a log: the real model, the real doors, and our own physics on the same step.

use super::doorway::{Doorway, Example};
use acdream_engine::dat::{DataId, RecordKind};
use acdream_engine::land::Landblock;
use acdream_engine::physics::{Body, CollisionBlocks, Mover, PhysicsWorld, Trace};
use acdream_engine::probe::{Contact, HitShape, Resolve};
use acdream_engine::space::{CellId, Frame, Plane, Position};
use glam::Vec3;
use serde::Serialize;

/// Logs give radii to two decimals, and positions to three.
const SAME_RADIUS: f32 = 0.02;
const SAME_PLACE: f32 = 0.01;
/// A polygon this far in front of an opening, or behind it, still blocks it.
const WALL_THICKNESS: f32 = 0.75;
/// The cosine of the widest angle at which two polygons still face the same way.
const LEAST_ALIGNMENT: f32 = 0.7;

/// The radii that the dats give the part that was hit, and whether the log's agree.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ModelCheck {
    pub model: DataId,
    /// `None` if the part has no physics tree.
    pub physics_radius: Option<f32>,
    pub visual_radius: f32,
    pub agrees: bool,
}

/// Whether the polygon that was hit lies in a door opening.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct DoorCheck {
    /// The room of the nearest opening.
    pub cell: CellId,
    /// Between the middles of the polygon and the opening.
    pub metres_away: f32,
    pub is_in_opening: bool,
}

/// Where our own physics ends the log's step.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Rerun {
    pub line: u64,
    pub cell: CellId,
    pub position: Vec3,
    /// From where the log's step ended.
    pub metres_apart: f32,
    pub agrees: bool,
    /// What our step met, in words.
    pub met: Option<String>,
}

/// What the dats say of a hit. Each part is `None` if the log or the dats lack what it takes.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Examination {
    pub model: Option<ModelCheck>,
    pub door: Option<DoorCheck>,
    pub rerun: Option<Rerun>,
}

impl Doorway {
    /// Checks a hit on the top object against the dats, if there is one.
    pub fn examine(&self, blocks: &CollisionBlocks) -> Option<Examination> {
        let Example { step: (line, step), contact } = self.example.as_ref()?;
        let top = self.objects.first()?;
        let contact = contact.as_ref().map(|(_, contact)| contact);
        let landblock = step.from.0.landblock();
        let mut physics = PhysicsWorld::default();
        physics.centre_on(blocks, landblock);
        Some(Examination {
            model: contact.and_then(|contact| check_model(blocks, contact, top.part)),
            door: physics
                .landblock(landblock)
                .zip(contact)
                .and_then(|(landblock, contact)| check_door(landblock, contact)),
            rerun: rerun(&physics, step, *line),
        })
    }
}

/// A record names either a whole model, or the part's own mesh.
fn check_model(blocks: &CollisionBlocks, contact: &Contact, part: u8) -> Option<ModelCheck> {
    let id = DataId(contact.source.model);
    let model = blocks.assets().model(id)?;
    let index = if RecordKind::by_range(id) == Some(RecordKind::GfxObj) { 0 } else { part.into() };
    let mesh = model.meshes.get(index)?.as_ref()?;
    let physics_radius = mesh.physics_radius();
    let visual_radius = mesh.visual_radius();
    let is_same = |logged: f32, real: f32| (logged - real).abs() <= SAME_RADIUS;
    let agrees =
        is_same(contact.physics_radius, physics_radius.unwrap_or(0.0)) && is_same(contact.visual_radius, visual_radius);
    Some(ModelCheck { model: id, physics_radius, visual_radius, agrees })
}

fn check_door(landblock: &Landblock, contact: &Contact) -> Option<DoorCheck> {
    let HitShape::Polygon { corners, .. } = &contact.shape else { return None };
    let polygon: Vec<Vec3> = corners.iter().map(|[_, world]| *world).collect();
    let doors = landblock.indoor_cells().flat_map(|room| room.portals.iter().map(move |door| (room, door)));
    let checks = doors.filter_map(|(room, door)| {
        let opening: Vec<Vec3> = door.corners.iter().map(|corner| room.frame.to_global(*corner)).collect();
        let metres_away = middle(&opening)?.distance(middle(&polygon)?);
        let is_in_opening = overlaps(&opening, &polygon) || overlaps(&polygon, &opening);
        Some(DoorCheck { cell: room.id, metres_away, is_in_opening })
    });
    checks.min_by(|a, b| b.is_in_opening.cmp(&a.is_in_opening).then(a.metres_away.total_cmp(&b.metres_away)))
}

fn middle(corners: &[Vec3]) -> Option<Vec3> {
    Some(corners.iter().sum::<Vec3>() / corners.len() as f32).filter(|middle| corners.len() >= 3 && middle.is_finite())
}

/// Whether the inner half of one convex polygon lies over another that faces the same way. Sharing an edge, as a
/// wall does with its door, is not enough.
fn overlaps(inner: &[Vec3], outer: &[Vec3]) -> bool {
    let Some(centre) = middle(inner) else { return false };
    let plane = Plane::of_polygon(outer);
    let is_over = |point: Vec3| {
        let edges = outer.iter().zip(outer.iter().cycle().skip(1));
        plane.distance(point).abs() <= WALL_THICKNESS
            && edges.into_iter().all(|(a, b)| (*b - *a).cross(point - *a).dot(plane.normal) >= 0.0)
    };
    Plane::of_polygon(inner).normal.dot(plane.normal).abs() > LEAST_ALIGNMENT
        && inner.iter().map(|corner| corner.midpoint(centre)).chain([centre]).any(is_over)
}

/// The mover is taken to be a human, and live objects are not in the dats.
fn rerun(physics: &PhysicsWorld, step: &Resolve, line: u64) -> Option<Rerun> {
    let [from, logged] = [step.from, step.to].map(|(cell, origin)| Position { cell, frame: Frame::at(origin) });
    let is_sane = |point: Vec3| Frame::at(point).sanitised().origin == point;
    physics.block(from.cell.landblock()).filter(|_| [step.from.1, step.target, step.to.1].into_iter().all(is_sane))?;
    let mut body = Body::new(Mover::HUMAN, from);
    let mut trace = Trace::default();
    if step.was_grounded {
        body.find_contact(physics);
    }
    let ours = physics.sweep_traced(&body.mover, &from, &body.contact_state, step.target, Some(&mut trace)).position;
    let metres_apart = ours.offset_to(&logged).length();
    let met = trace.hits().next_back().map(|(culprit, _)| culprit.to_string());
    Some(Rerun {
        line,
        cell: ours.cell,
        position: ours.frame.origin,
        metres_apart,
        agrees: metres_apart <= SAME_PLACE,
        met,
    })
}
