//! The lines that can be drawn over a stage: part frames, emitter anchors, collision shapes and BSP planes.

use super::picking::Shape;
use super::stage::Cast;
use super::{Pick, Stage};
use crate::physics::Outline;
use crate::render::Line;
use crate::space::{Aabb, Frame, Plane};
use glam::Vec3;

const AXES: [(Vec3, [u8; 4]); 3] =
    [(Vec3::X, [255, 70, 70, 255]), (Vec3::Y, [70, 255, 70, 255]), (Vec3::Z, [90, 130, 255, 255])];
const EMITTER_COLOR: [u8; 4] = [255, 230, 40, 255];
const COLLISION_COLOR: [u8; 4] = [255, 40, 40, 255];
const PICKED_COLOR: [u8; 4] = [255, 255, 255, 255];
/// By depth in the tree.
const PLANE_COLORS: [[u8; 4]; 4] =
    [[40, 230, 255, 255], [255, 150, 40, 255], [230, 90, 255, 255], [150, 255, 120, 255]];
/// The length of a mark, as a share of the subject's radius, and its most in metres.
const MARK_SHARE: f32 = 0.08;
const LONGEST_MARK: f32 = 1.5;

bitflags::bitflags! {
    /// What is drawn over a stage.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Overlays: u8 {
        const FRAMES = 1;
        const EMITTERS = 2;
        const COLLISION = 4;
        const BSP = 8;
    }
}

/// Some overlays, and how many levels of each BSP tree they show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct OverlayChoice {
    pub shown: Overlays,
    pub bsp_depth: u8,
}

impl OverlayChoice {
    pub const USUAL_BSP_DEPTH: u8 = 4;
    pub const GREATEST_BSP_DEPTH: u8 = 32;
}

impl Default for OverlayChoice {
    fn default() -> Self {
        Self { shown: Overlays::empty(), bsp_depth: Self::USUAL_BSP_DEPTH }
    }
}

/// The part of a convex polygon that is in front of a plane.
fn clipped(corners: &[Vec3], plane: &Plane) -> Vec<Vec3> {
    let mut kept = Vec::new();
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let [near, far] = [from, to].map(|corner| plane.distance(*corner));
        if near >= 0.0 {
            kept.push(*from);
        }
        if (near >= 0.0) != (far >= 0.0) {
            kept.push(from.lerp(*to, near / (near - far)));
        }
    }
    kept
}

/// Each plane of a shape's tree, as far as it divides the space that its ancestors leave it.
fn add_planes(lines: &mut Vec<Line>, shape: &Shape<'_>, levels: usize) {
    let Some(tree) = shape.tree() else { return };
    let bounds = shape.local_bounds();
    let margin = bounds.radius() * MARK_SHARE;
    let Aabb { min, max } = bounds;
    let walls =
        Vec3::AXES.iter().flat_map(|axis| [Plane::through(min - margin, *axis), Plane::through(max + margin, -*axis)]);
    let matrix = shape.transform.matrix();
    let mut waiting: Vec<_> = tree.nodes.first().map(|root| (root, 0, walls.collect::<Vec<_>>())).into_iter().collect();
    while let Some((node, depth, limits)) = waiting.pop() {
        let plane = node.splitting_plane;
        let Some(normal) = plane.normal.try_normalize().filter(|_| !node.is_leaf() && depth < levels) else { continue };
        let middle = bounds.centre() - normal * plane.distance(bounds.centre());
        let (across, up) = normal.any_orthonormal_pair();
        let square = [across, up, -across, -up].map(|way| middle + way * 4.0 * bounds.radius()).to_vec();
        let polygon = limits.iter().fold(square, |corners, limit| clipped(&corners, limit));
        let outline = Outline(vec![polygon.into_iter().map(|corner| matrix.transform_point3(corner)).collect()]);
        lines.extend(outline.edges().map(|ends| Line { ends, color: PLANE_COLORS[depth % PLANE_COLORS.len()] }));
        let sides = [plane, Plane { normal: -plane.normal, d: -plane.d }];
        for (child, side) in tree.children(node).into_iter().zip(sides) {
            waiting.extend(child.map(|child| (child, depth + 1, [&limits[..], &[side]].concat())));
        }
    }
}

fn add_axes(lines: &mut Vec<Line>, frame: &Frame, length: f32) {
    lines.extend(AXES.map(|(axis, color)| Line { ends: [frame.origin, frame.to_global(axis * length)], color }));
}

/// The twelve edges of an octahedron.
fn add_diamond(lines: &mut Vec<Line>, middle: Vec3, radius: f32) {
    for (first, second) in [(Vec3::X, Vec3::Y), (Vec3::Y, Vec3::Z), (Vec3::Z, Vec3::X)] {
        let ring = Outline(vec![[first, second, -first, -second].map(|way| middle + way * radius).to_vec()]);
        lines.extend(ring.edges().map(|ends| Line { ends, color: EMITTER_COLOR }));
    }
}

impl Stage {
    /// What it collides with, as it now stands.
    pub fn collision_outline(&self) -> Outline {
        match (&self.cast, self.room()) {
            (Cast::Actor(actor), _) => {
                let object = &self.snapshot.objects[0];
                Outline::of_posed(&actor.model, &object.position.frame, &object.pose)
            }
            (Cast::Place(block, _), Some(room)) => Outline::of_indoor_cell(block, room),
            (Cast::Place(block, _), None) => Outline::of_block(block),
        }
    }

    /// The lines of some overlays at this moment.
    pub fn overlay_lines(&self, OverlayChoice { shown, bsp_depth }: OverlayChoice) -> Vec<Line> {
        let mut lines = Vec::new();
        let mark = (self.bounds().radius * MARK_SHARE).min(LONGEST_MARK);
        if shown.contains(Overlays::COLLISION) {
            lines.extend(self.collision_outline().edges().map(|ends| Line { ends, color: COLLISION_COLOR }));
        }
        if shown.contains(Overlays::BSP) {
            for shape in self.shapes() {
                add_planes(&mut lines, &shape, bsp_depth.into());
            }
        }
        if shown.contains(Overlays::FRAMES) {
            for shape in self.shapes() {
                add_axes(&mut lines, &shape.transform.frame, mark);
            }
        }
        if shown.contains(Overlays::EMITTERS) {
            let anchors = self.effect_system.effects().emitters().map(|(_, emitter)| emitter.position());
            for anchor in anchors.filter(|anchor| self.room().is_none_or(|room| room.id == anchor.cell)) {
                add_diamond(&mut lines, anchor.frame.origin, mark / 2.0);
            }
        }
        lines
    }

    /// The box around what was picked, wherever that has moved to.
    pub(super) fn box_around(&self, pick: &Pick) -> Vec<Line> {
        let Some(shape) = self.shapes().get(pick.shape).copied() else { return Vec::new() };
        let Aabb { min, max } = shape.local_bounds();
        let matrix = shape.transform.matrix();
        let mut lines = Vec::new();
        for corner in shape.local_bounds().corners() {
            for axis in Vec3::AXES.into_iter().filter(|axis| corner.dot(*axis) == min.dot(*axis)) {
                let ends = [corner, corner + (max - min) * axis].map(|end| matrix.transform_point3(end));
                lines.push(Line { ends, color: PICKED_COLOR });
            }
        }
        lines
    }
}
