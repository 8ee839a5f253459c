//! Turns a plan of box-shaped spaces into indoor cells. Where two spaces meet there is a portal between them.

use super::brushes::Brush;
use super::catalog::Catalog;
use super::paints::Paint;
use super::shape::Shape;
use crate::dat::Id;
use crate::dat::records::*;
use crate::space::{Aabb, CellId, Frame, Plane};
use glam::Vec3;
use std::num::NonZeroU32;

const TOUCHING: f32 = 0.001;

/// The air of one cell. A doorway is a space of its own, as thick as its wall.
pub(super) struct Space {
    pub bounds: Aabb,
    pub walls: Paint,
    pub floor: Paint,
    /// In the plan's frame.
    pub furniture: Vec<StaticObject>,
}

/// One side of a box.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub axis: usize,
    pub is_high: bool,
}

impl Side {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..6).map(|index| Self { axis: index / 2, is_high: index % 2 == 1 })
    }

    pub(super) fn outward(self) -> Vec3 {
        Vec3::AXES[self.axis] * if self.is_high { 1.0 } else { -1.0 }
    }

    /// As a box with no thickness.
    pub(super) fn of(self, mut bounds: Aabb) -> Aabb {
        let level = if self.is_high { bounds.max } else { bounds.min }[self.axis];
        bounds.min[self.axis] = level;
        bounds.max[self.axis] = level;
        bounds
    }

    /// The part of a flat box that another box touches, if that has an area.
    pub(super) fn overlap(self, flat: Aabb, other: Aabb) -> Option<Aabb> {
        let shared = Aabb { min: flat.min.max(other.min), max: flat.max.min(other.max) };
        let is_wide =
            |axis: usize| shared.max[axis] - shared.min[axis] > if axis == self.axis { -TOUCHING } else { TOUCHING };
        (0..3).all(is_wide).then_some(shared)
    }

    /// A flat box less some holes, as rectangles.
    pub(super) fn around(self, flat: Aabb, holes: &[Aabb]) -> Vec<Aabb> {
        let Some(hole) = holes.iter().find_map(|hole| self.overlap(flat, *hole)) else { return vec![flat] };
        let mut rest = flat;
        let mut pieces = Vec::new();
        for axis in (0..3).filter(|axis| *axis != self.axis) {
            let mut below = rest;
            let mut above = rest;
            below.max[axis] = hole.min[axis];
            above.min[axis] = hole.max[axis];
            rest.min[axis] = hole.min[axis];
            rest.max[axis] = hole.max[axis];
            let parts = [below, above].into_iter().filter(|part| part.max[axis] - part.min[axis] > TOUCHING);
            pieces.extend(parts.flat_map(|part| self.around(part, holes)));
        }
        pieces
    }

    /// The corners of a flat box, counter-clockwise when seen from where `normal` points.
    pub(super) fn corners(self, flat: Aabb, normal: Vec3) -> [Vec3; 4] {
        let [u, v] = [1, 2].map(|step| Vec3::AXES[(self.axis + step) % 3] * (flat.max - flat.min));
        let [u, v] = if u.cross(v).dot(normal) > 0.0 { [u, v] } else { [v, u] };
        [flat.min, flat.min + u, flat.min + u + v, flat.min + v]
    }
}

pub(super) struct Opening {
    pub side: Side,
    pub flat: Aabb,
    /// Another space, or `None` for the outdoors.
    pub leads_to: Option<usize>,
}

/// The cells of one design, which may be built in several places.
pub(super) struct Interior {
    spaces: Vec<Space>,
    openings: Vec<Vec<Opening>>,
    paints: Vec<Vec<Paint>>,
    environment: Id<Environment>,
    has_outside: bool,
}

impl Interior {
    /// A space that reaches a side of `shell` opens to the outdoors there. `decorate` may add to a space's shape.
    pub(super) fn new(
        catalog: &mut Catalog,
        spaces: Vec<Space>,
        shell: Option<Aabb>,
        decorate: impl Fn(&mut Shape, &Space),
    ) -> Self {
        let openings_of = |index: usize| {
            let each_side = Side::all().flat_map(|side| {
                let flat = side.of(spaces[index].bounds);
                let others = spaces
                    .iter()
                    .enumerate()
                    .filter(move |(other, _)| *other != index)
                    .map(|(other, space)| (Some(other), space.bounds));
                let beyond = others.chain(shell.map(|shell| (None, side.of(shell))));
                beyond.filter_map(move |(leads_to, bounds)| {
                    Some(Opening { side, flat: side.overlap(flat, bounds)?, leads_to })
                })
            });
            each_side.collect::<Vec<_>>()
        };
        let openings: Vec<Vec<Opening>> = (0..spaces.len()).map(openings_of).collect();
        let built = spaces.iter().zip(&openings).map(|(space, openings)| structure(space, openings, &decorate));
        let (structures, paints): (Vec<_>, Vec<_>) = built.unzip();
        let environment = catalog.add(|id| Environment { id, cells: (0..).zip(structures).collect() });
        Self { spaces, openings, paints, environment, has_outside: shell.is_some() }
    }

    /// Adds its cells at `frame`, numbered from `first`. Gives the portals that lead in from outdoors.
    pub(super) fn build(&self, catalog: &mut Catalog, first: CellId, frame: Frame) -> Vec<BuildingPortal> {
        let number = |index: usize| first.index() + index as u16;
        let all = || (0..self.spaces.len()).map(number);
        let mut entrances = Vec::new();
        for (index, (space, openings)) in self.spaces.iter().zip(&self.openings).enumerate() {
            let portals = (0..).zip(openings).map(|(polygon_id, opening)| {
                let way_back = |other: usize| {
                    self.openings[other].iter().take_while(|opening| opening.leads_to != Some(index)).count() as u16
                };
                if opening.leads_to.is_none() {
                    // The cell is behind the shell's polygon, which faces outwards.
                    let flags = PortalFlags::EXACT_MATCH | PortalFlags::PORTAL_SIDE;
                    let stab_list = all().collect();
                    entrances.push(BuildingPortal {
                        flags,
                        other_cell_id: number(index),
                        other_portal_id: polygon_id,
                        stab_list,
                    });
                }
                let (other_cell_id, other_portal_id) =
                    opening.leads_to.map_or((OUTDOORS, OUTDOORS), |other| (number(other), way_back(other)));
                CellPortal { flags: PortalFlags::all(), polygon_id, other_cell_id, other_portal_id }
            });
            let furniture =
                space.furniture.iter().map(|object| StaticObject { frame: frame.then(&object.frame), ..*object });
            let cell_id = first.landblock().cell(number(index));
            catalog.put(Id::new(cell_id.0), |id| EnvCell {
                id,
                flags: if self.has_outside { EnvCellFlags::SEEN_OUTSIDE } else { EnvCellFlags::empty() },
                cell_id,
                surfaces: self.paints[index].iter().map(|paint| paint.surface()).collect(),
                environment_id: self.environment,
                cell_structure: index as u16,
                position: frame,
                cell_portals: portals.collect(),
                visible_cells: all().filter(|other| *other != number(index)).collect(),
                static_objects: (!space.furniture.is_empty()).then(|| furniture.collect()),
                restriction_obj: None,
            });
        }
        entrances
    }

    /// The corners of each opening to the outdoors, facing outwards, in the order of the portals of [`Self::build`].
    pub(super) fn entrances(&self) -> impl Iterator<Item = [Vec3; 4]> {
        let outer = self.openings.iter().flatten().filter(|opening| opening.leads_to.is_none());
        outer.map(|Opening { side, flat, .. }| side.corners(*flat, side.outward()))
    }

    pub(super) fn cell_count(&self) -> u16 {
        self.spaces.len() as u16
    }
}

/// Light is worked out at corners, so a wall is drawn in pieces.
fn tiles(flat: Aabb) -> impl Iterator<Item = Aabb> {
    const TILE: f32 = 1.3;
    let counts = ((flat.max - flat.min) / TILE).ceil().max(Vec3::ONE).as_uvec3();
    let corner = move |step: glam::UVec3| flat.min + (flat.max - flat.min) * step.as_vec3() / counts.as_vec3();
    let steps = (0..counts.element_product())
        .map(move |index| glam::UVec3::new(index, index / counts.x, index / counts.x / counts.y) % counts);
    steps.map(move |step| Aabb { min: corner(step), max: corner(step + 1) })
}

/// The first polygons are the openings', in their order.
pub(super) fn structure(
    space: &Space,
    openings: &[Opening],
    decorate: impl Fn(&mut Shape, &Space),
) -> (CellStructure, Vec<Paint>) {
    let mut shape = Shape::default();
    for Opening { side, flat, .. } in openings {
        shape.polygon(Paint::Opening, &side.corners(*flat, -side.outward()));
    }
    let holes: Vec<Aabb> = openings.iter().map(|opening| opening.flat).collect();
    for side in Side::all() {
        let paint = if side.axis == 2 { space.floor } else { space.walls };
        for piece in side.around(side.of(space.bounds), &holes) {
            shape.block(Brush::facing(&side.corners(piece, -side.outward())));
            for tile in tiles(piece) {
                shape.polygon(paint, &side.corners(tile, -side.outward()));
            }
        }
    }
    decorate(&mut shape, space);

    let bounds = (1..).zip(Side::all()).map(|(next, side)| BspNode {
        splitting_plane: Plane::through(side.of(space.bounds).min, -side.outward()),
        children: [NonZeroU32::new(next), None],
        ..BspNode::new(BspTag::POSITIVE)
    });
    let stored = shape.store();
    let structure = CellStructure {
        vertex_array: stored.vertex_array,
        polygons: stored.polygons,
        portals: (0..openings.len() as u16).collect(),
        cell_bsp: BspTree { kind: BspKind::Cell, nodes: bounds.chain([BspNode::new(BspTag::LEAF)]).collect() },
        physics_polygons: stored.physics_polygons,
        physics_bsp: stored.physics_bsp,
        drawing_bsp: Some(stored.drawing_bsp),
    };
    (structure, stored.paints)
}
