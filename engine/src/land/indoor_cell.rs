//! Indoor cells, which make up the insides of buildings and dungeons.

use super::{Assets, PhysicsBsp};
use crate::dat::records::{CellStructure, EnvCell, EnvCellFlags, OUTDOORS, PortalFlags};
use crate::space::{Aabb, CellId, EPSILON, FourVectors, Frame, Plane, Sphere, SphereA, in_fours};
use glam::{Vec3, Vec3A, Vec4};
use std::sync::Arc;

/// A plane that everything is in front of.
const NO_BOUND: Plane = Plane { normal: Vec3::ZERO, d: f32::INFINITY };

/// A shape that many indoor cells may share.
pub struct CellShape {
    pub structure: CellStructure,
    /// The box around its vertices.
    extent: Aabb,
    /// The cell is what lies in front of all of these planes.
    bounds: Vec<Plane>,
    pub(crate) bsp: Option<PhysicsBsp>,
}

impl CellShape {
    pub(super) fn new(structure: CellStructure) -> Self {
        let tree = &structure.cell_bsp;
        let fronts = std::iter::successors(tree.nodes.first(), |node| tree.children(node)[0]);
        Self {
            bounds: fronts.filter(|node| !node.is_leaf()).map(|node| node.splitting_plane).collect(),
            bsp: PhysicsBsp::new(&structure.physics_bsp, &structure.physics_polygons, &structure.vertex_array),
            extent: Aabb::around(structure.vertex_array.vertices.values().map(|vertex| vertex.origin)),
            structure,
        }
    }

    pub(crate) fn touches_box(&self, local: &Aabb) -> bool {
        self.bounds.iter().all(|plane| local.span_along(plane).1 >= -EPSILON)
    }
}

/// Four of a cell's bounding planes, which are tested at once. They are turned as the cell is, but not moved.
struct FourPlanes {
    normals: FourVectors,
    d: Vec4,
}

impl FourPlanes {
    fn new(planes: [Plane; 4], frame: &Frame) -> Self {
        let normals = FourVectors::new(planes.map(|plane| frame.orientation * plane.normal));
        Self { normals, d: planes.map(|plane| plane.d).into() }
    }
}

/// An opening from an indoor cell to another, or to the outdoors.
#[doc(alias = "CellPortal")]
pub struct Portal {
    /// The polygon's plane in the cell's frame, facing out of the cell.
    pub plane: Plane,
    /// The polygon's corners in the cell's frame.
    pub corners: Vec<Vec3>,
    /// The sphere around those corners.
    pub bounds: Sphere,
    /// `None` is the outdoors.
    pub leads_to: Option<CellId>,
}

/// One convex piece of a building's inside, or of a dungeon.
#[doc(alias = "EnvCell")]
pub struct IndoorCell {
    pub id: CellId,
    pub frame: Frame,
    pub shape: Arc<CellShape>,
    pub portals: Vec<Portal>,
    pub record: EnvCell,
    /// The first eight bounding planes, which are all that most cells have, and then the rest.
    planes: [FourPlanes; 2],
    more_planes: Box<[FourPlanes]>,
}

impl IndoorCell {
    /// `None` if the cell or its shape cannot be read.
    pub fn load(assets: &Assets, id: CellId) -> Option<Self> {
        let record: EnvCell = assets.read(id.0.into())?;
        let shape = assets.cell_shape(record.environment_id, record.cell_structure)?;
        let portals = record.cell_portals.iter().map(|portal| {
            let polygon = shape.structure.polygons.get_numbered(portal.polygon_id);
            let corners = polygon.and_then(|polygon| shape.structure.vertex_array.corners(polygon)).unwrap_or_default();
            let Plane { normal, d } = Plane::of_polygon(&corners);
            let sign = if portal.flags.contains(PortalFlags::PORTAL_SIDE) { -1.0 } else { 1.0 };
            let leads_to = (portal.other_cell_id != OUTDOORS).then(|| id.landblock().cell(portal.other_cell_id));
            let bounds = Sphere::around(corners.iter().copied());
            Portal { plane: Plane { normal: normal * sign, d: d * sign }, corners, bounds, leads_to }
        });
        let frame = record.position.sanitised();
        let mut fours = in_fours(&shape.bounds).map(|planes| FourPlanes::new(planes, &frame));
        let planes = [(); 2].map(|()| fours.next().unwrap_or_else(|| FourPlanes::new([NO_BOUND; 4], &frame)));
        let more_planes = fours.collect();
        let portals = portals.collect();
        Some(Self { id, frame, portals, shape: shape.clone(), record, planes, more_planes })
    }

    /// Whether the landscape can be seen from here. In a dungeon it cannot.
    pub fn is_seen_outside(&self) -> bool {
        self.record.flags.contains(EnvCellFlags::SEEN_OUTSIDE)
    }

    /// The box around the cell, in the frame of its landblock.
    pub fn bounds(&self) -> Aabb {
        Aabb::around(
            self.shape.structure.vertex_array.vertices.values().map(|vertex| self.frame.to_global(vertex.origin)),
        )
    }

    /// A box around the cell that is quick to find, but larger than it need be if the cell stands askew.
    pub fn rough_bounds(&self) -> Aabb {
        self.shape.extent.mapped(|corner| self.frame.to_global(corner))
    }

    /// The other indoor cells that can be seen from here.
    pub fn visible(&self) -> impl Iterator<Item = CellId> + '_ {
        self.record.visible_cells.iter().map(|index| self.id.landblock().cell(*index))
    }

    /// Whether a point in the landblock's frame is inside the cell.
    #[inline(always)]
    pub fn contains(&self, point: impl Into<Vec3A>) -> bool {
        self.distances(point.into()).cmpge(Vec4::splat(-EPSILON)).all()
    }

    #[inline(always)]
    pub(crate) fn touches(&self, sphere: SphereA) -> bool {
        const MARGIN: f32 = 0.01;
        self.distances(sphere.origin).cmpgt(Vec4::splat(-(sphere.radius + MARGIN))).all()
    }

    /// Four distances, of which the least is how far a point is in front of the nearest plane.
    #[inline(always)]
    fn distances(&self, point: Vec3A) -> Vec4 {
        let offset = FourVectors::splat(point - Vec3A::from(self.frame.origin));
        let distances = |planes: &FourPlanes| planes.normals.dot(offset) + planes.d;
        let mut least = distances(&self.planes[0]).min(distances(&self.planes[1]));
        for planes in &self.more_planes {
            std::hint::cold_path();
            least = least.min(distances(planes));
        }
        least
    }
}
