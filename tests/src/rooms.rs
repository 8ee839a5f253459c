//! Dungeons of box-shaped rooms, for shapes that the sandbox lacks. Where two rooms touch there is an opening.

use crate::patch::Patch;
use acdream_engine::dat::records::{
    BspKind, BspNode, BspTag, BspTree, CellPortal, CellStructure, EnvCell, Environment, LandBlockInfo, Polygon,
    PortalFlags, StaticObject, Stippling, Vertex, VertexArray,
};
use acdream_engine::dat::{DataId, Id};
use acdream_engine::physics::CollisionBlocks;
use acdream_engine::sandbox::DUNGEON;
use acdream_engine::space::{Aabb, CellId, Plane, Sphere};
use glam::Vec3;
use std::{num::NonZeroU32, sync::Arc};

const ENVIRONMENT: u32 = 0x0D00_0F00;

/// One indoor cell.
#[derive(Clone, Default)]
pub struct Room {
    bounds: Aabb,
    /// Polygons to collide with besides the walls, each counter-clockwise from its front.
    pub polygons: Vec<[Vec3; 4]>,
    pub objects: Vec<StaticObject>,
}

impl Room {
    pub fn new(min: [f32; 3], max: [f32; 3]) -> Self {
        Self { bounds: Aabb { min: min.into(), max: max.into() }, ..Self::default() }
    }
}

/// The cell of the room with this index.
pub fn cell_of(room: usize) -> CellId {
    DUNGEON.cell(CellId::FIRST_INDOORS + room as u16)
}

/// The corners of a box that is flat along `axis`, counter-clockwise when seen from where `normal` points.
fn corners(flat: Aabb, axis: usize, normal: Vec3) -> [Vec3; 4] {
    let [u, v] = [1, 2].map(|step| Vec3::AXES[(axis + step) % 3] * (flat.max - flat.min));
    let [u, v] = if u.cross(v).dot(normal) > 0.0 { [u, v] } else { [v, u] };
    [flat.min, flat.min + u, flat.min + u + v, flat.min + v]
}

/// What two boxes share, if it has an area across `axis`.
fn shared(a: Aabb, b: Aabb, axis: usize) -> Option<Aabb> {
    let both = Aabb { min: a.min.max(b.min), max: a.max.min(b.max) };
    let size = both.max - both.min;
    (0..3).all(|other| size[other] > 0.0 || other == axis && size[other] == 0.0).then_some(both)
}

/// A flat box less some holes, as rectangles.
fn around(mut flat: Aabb, axis: usize, holes: &[Aabb]) -> Vec<Aabb> {
    let Some(hole) = holes.iter().find_map(|hole| shared(flat, *hole, axis)) else { return vec![flat] };
    let mut pieces = Vec::new();
    for along in (0..3).filter(|along| *along != axis) {
        let mut before = flat;
        let mut after = flat;
        before.max[along] = hole.min[along];
        after.min[along] = hole.max[along];
        flat.min[along] = hole.min[along];
        flat.max[along] = hole.max[along];
        for part in [before, after].into_iter().filter(|part| part.max[along] > part.min[along]) {
            pieces.extend(around(part, axis, holes));
        }
    }
    pieces
}

/// A room's shape, and the rooms that its openings lead to. Its physics tree is a single leaf.
fn structure(rooms: &[Room], index: usize) -> (CellStructure, Vec<usize>) {
    let room = &rooms[index];
    let mut solid = room.polygons.clone();
    let mut openings = Vec::new();
    let mut neighbours = Vec::new();
    let mut nodes = Vec::new();
    for axis in 0..3 {
        for (level, inward) in [(room.bounds.min[axis], Vec3::AXES[axis]), (room.bounds.max[axis], -Vec3::AXES[axis])] {
            let mut side = room.bounds;
            side.min[axis] = level;
            side.max[axis] = level;
            let mut holes = Vec::new();
            for other in (0..rooms.len()).filter(|other| *other != index) {
                if let Some(hole) = shared(side, rooms[other].bounds, axis) {
                    holes.push(hole);
                    neighbours.push(other);
                    openings.push(corners(hole, axis, inward));
                }
            }
            solid.extend(around(side, axis, &holes).into_iter().map(|piece| corners(piece, axis, inward)));
            let children = [NonZeroU32::new(nodes.len() as u32 + 1), None];
            let splitting_plane = Plane::through(side.min, inward);
            nodes.push(BspNode { splitting_plane, children, ..BspNode::new(BspTag::POSITIVE) });
        }
    }
    nodes.push(BspNode::new(BspTag::LEAF));
    let all_corners = openings.iter().chain(&solid).flatten().copied();
    let vertices = (0..).zip(all_corners.clone().map(|origin| Vertex { origin, ..Vertex::default() })).collect();
    let polygon = |number: usize| Polygon {
        stippling: Stippling::NO_POS_UVS,
        vertex_ids: (0..4).map(|corner| 4 * number as u16 + corner).collect(),
        ..Polygon::default()
    };
    let polygons = (0..solid.len() as u16).collect();
    let leaf = BspNode { bounding_sphere: Sphere::around(all_corners), polygons, ..BspNode::new(BspTag::LEAF) };
    let structure = CellStructure {
        vertex_array: VertexArray { vertex_type: 1, vertices },
        polygons: (0..).zip((0..openings.len()).map(polygon)).collect(),
        portals: (0..openings.len() as u16).collect(),
        cell_bsp: BspTree { kind: BspKind::Cell, nodes },
        physics_polygons: (0..).zip((0..solid.len()).map(|number| polygon(openings.len() + number))).collect(),
        physics_bsp: BspTree { kind: BspKind::Physics, nodes: vec![leaf] },
        drawing_bsp: None,
    };
    (structure, neighbours)
}

/// The sandbox's world, with these rooms in place of its dungeon. No room lists any other as visible, unless `see_all`.
pub fn dungeon_of(rooms: &[Room], see_all: bool) -> Arc<CollisionBlocks> {
    let (structures, neighbours): (Vec<_>, Vec<_>) = (0..rooms.len()).map(|index| structure(rooms, index)).unzip();
    let environment = Environment { id: DataId(ENVIRONMENT), cells: (0..).zip(structures).collect() };
    let mut patch = Patch::default()
        .put(ENVIRONMENT, environment)
        .change(LandBlockInfo::id_of(DUNGEON), |info| info.num_cells = rooms.len() as u32);
    for (index, room) in rooms.iter().enumerate() {
        let portals = (0..).zip(&neighbours[index]).map(|(polygon_id, &other)| CellPortal {
            flags: PortalFlags::all(),
            polygon_id,
            other_cell_id: cell_of(other).index(),
            other_portal_id: neighbours[other].iter().take_while(|back| **back != index).count() as u16,
        });
        let visible = (0..rooms.len()).filter(|other| see_all && *other != index);
        let cell = EnvCell {
            id: DataId(cell_of(index).0),
            cell_id: cell_of(index),
            environment_id: Id::new(ENVIRONMENT),
            cell_structure: index as u16,
            cell_portals: portals.collect(),
            visible_cells: visible.map(|other| cell_of(other).index()).collect(),
            static_objects: Some(room.objects.clone()),
            ..EnvCell::default()
        };
        patch = patch.put(cell_of(index).0, cell);
    }
    patch.blocks()
}
