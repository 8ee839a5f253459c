//! A physics BSP tree laid out for fast queries, with each polygon's plane and edges worked out once.

use super::face_index::{FaceIndex, FaceSet};
use crate::dat::records::{BspTree, Polygon, VertexArray};
use crate::space::{Aabb, EPSILON, FourVectors, Plane, Sphere, in_fours};
use crate::wire::Table;
use glam::{Vec3, Vec4};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::ops::Range;

/// Four edges of a polygon, which are tested at once.
pub(crate) struct FourEdges {
    pub start: FourVectors,
    /// To the next corner.
    pub along: FourVectors,
    /// In the polygon's plane, towards its inside, and as long as the edge.
    pub inward: FourVectors,
    pub length_squared: Vec4,
}

impl FourEdges {
    fn new(ends: [(Vec3, Vec3); 4], normal: Vec3) -> Self {
        let along = ends.map(|(start, end)| end - start);
        Self {
            start: FourVectors::new(ends.map(|(start, _)| start)),
            along: FourVectors::new(along),
            inward: FourVectors::new(along.map(|along| normal.cross(along))),
            length_squared: along.map(Vec3::length_squared).into(),
        }
    }
}

/// A polygon to collide with.
#[doc(alias = "Polygon")]
pub(crate) struct Face {
    pub plane: Plane,
    /// The first runs from the last corner to the first.
    pub edges: Box<[FourEdges]>,
    corner_count: u32,
    pub id: u16,
    /// Its bit in the sets of its tree.
    pub bit: FaceSet,
}

impl Face {
    fn new(id: u16, corners: &[Vec3]) -> Option<Self> {
        let plane = Plane::of_polygon(corners);
        let starts = corners.last().into_iter().chain(corners).copied();
        let ends: SmallVec<[_; 8]> = starts.zip(corners.iter().copied()).collect();
        let edges = in_fours(&ends).map(|ends| FourEdges::new(ends, plane.normal)).collect();
        let face = Self { plane, edges, corner_count: corners.len() as u32, id, bit: FaceSet::default() };
        (plane.normal != Vec3::ZERO).then_some(face)
    }

    /// The box around the corners, and around where they fall on the plane if the polygon is bent.
    fn bounds(&self) -> Aabb {
        Aabb::around(self.corners().flat_map(|corner| [corner, self.flattened(corner)]))
    }

    fn flattened(&self, corner: Vec3) -> Vec3 {
        corner - self.plane.normal * self.plane.distance(corner)
    }

    /// The corners, in the order that the record stores them.
    pub(crate) fn corners(&self) -> impl Iterator<Item = Vec3> + '_ {
        let count = self.corner_count as usize;
        (1..count).chain([0]).map(|edge| self.edges[edge / 4].start.get(edge % 4))
    }
}

pub(crate) struct PhysicsBspNode {
    pub sphere: Sphere,
    pub plane: Plane,
    /// The child in front, then the child behind. 0 is none, and a leaf has neither.
    pub children: [u32; 2],
    pub is_solid: bool,
    /// The polygons of this node and of all below it.
    pub faces_below: FaceSet,
    faces: Range<u32>,
}

#[doc(alias = "BSPTree")]
pub(crate) struct PhysicsBsp {
    /// As the record numbers them, so the root is first.
    pub nodes: Vec<PhysicsBspNode>,
    faces: Vec<Face>,
    /// The leaves' lists of indices into `faces`, one after another.
    listed: Vec<u32>,
    pub face_index: Box<FaceIndex>,
    /// The polygons that a walk of the tree is sure to come to, wherever a sphere touches them.
    pub well_placed: FaceSet,
}

impl PhysicsBsp {
    /// `None` if there is nothing to collide with.
    pub(crate) fn new(tree: &BspTree, polygons: &Table<u16, Polygon>, vertices: &VertexArray) -> Option<Self> {
        (!polygons.is_empty() && !tree.nodes.is_empty()).then(|| Self::of_any_tree(tree, polygons, vertices))
    }

    pub(crate) fn of_any_tree(tree: &BspTree, polygons: &Table<u16, Polygon>, vertices: &VertexArray) -> Self {
        let mut faces: Vec<Face> =
            polygons.iter().filter_map(|(id, polygon)| Face::new(*id, &vertices.corners(polygon)?)).collect();
        let by_id: FxHashMap<u16, u32> = faces.iter().map(|face| face.id).zip(0..).collect();
        let mut listed: Vec<u32> = Vec::new();
        let nodes = tree.nodes.iter().map(|node| {
            let start = listed.len() as u32;
            listed.extend(node.polygons.iter().filter_map(|id| by_id.get(id)));
            PhysicsBspNode {
                sphere: node.bounding_sphere,
                plane: node.splitting_plane,
                children: node.children.map(|child| child.map_or(0, u32::from)),
                is_solid: node.solid == 1,
                faces_below: FaceSet::default(),
                faces: start..listed.len() as u32,
            }
        });
        let nodes = nodes.collect();
        if faces.len() <= FaceSet::BITS {
            for (bit, face) in faces.iter_mut().enumerate() {
                face.bit = FaceSet::of(bit);
            }
        } else {
            // Polygons that follow each other in the leaves lie near each other, so they share a bit.
            for (place, index) in listed.iter().enumerate() {
                faces[*index as usize].bit = FaceSet::of(place * FaceSet::BITS / listed.len());
            }
        }
        let boxes: Vec<_> = faces.iter().map(|face| (face.bit, face.bounds())).collect();
        let face_index = Box::new(FaceIndex::new(&boxes));
        let mut bsp = Self { nodes, faces, listed, face_index, well_placed: FaceSet::default() };
        bsp.gather_faces_below();
        if bsp.has_bit_for_each_face() {
            bsp.well_placed = bsp.find_well_placed();
        }
        bsp
    }

    /// Goes from the last node to the first, as children come after their parents.
    fn gather_faces_below(&mut self) {
        for index in (0..self.nodes.len()).rev() {
            let node = &self.nodes[index];
            let children = node.children.iter().filter(|child| **child != 0);
            let below = children.filter_map(|child| self.nodes.get(*child as usize)).map(|child| child.faces_below);
            let own = self.faces_of(node).map(|face| face.bit);
            self.nodes[index].faces_below = own.chain(below).fold(FaceSet::default(), |all, set| all | set);
        }
    }

    /// A polygon is well placed at a node if the node's sphere holds it, and it is well placed on each side of the
    /// node's plane that it reaches. One that lies in the plane is found from either side.
    fn find_well_placed(&self) -> FaceSet {
        /// Allows for rounding, and is well within the margin by which a sphere must overlap a polygon to touch it.
        const TOLERANCE: f32 = EPSILON / 10.0;
        let mut well_placed = vec![FaceSet::default(); self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().rev() {
            for face in node.faces_below.bits().map(|bit| &self.faces[bit]) {
                let mut is_held = true;
                let mut reaches = [false; 2];
                for corner in face.corners().map(|corner| face.flattened(corner)) {
                    is_held &= corner.distance(node.sphere.origin) < node.sphere.radius + TOLERANCE;
                    reaches[0] |= node.plane.distance(corner) > TOLERANCE;
                    reaches[1] |= node.plane.distance(corner) < -TOLERANCE;
                }
                let is_in = node.children.map(|child| {
                    child != 0 && well_placed.get(child as usize).is_some_and(|faces| faces.overlaps(face.bit))
                });
                let is_on_its_sides = is_in.contains(&true) && (0..2).all(|side| is_in[side] || !reaches[side]);
                if is_held && (node.children == [0; 2] || is_on_its_sides) {
                    well_placed[index] = well_placed[index] | face.bit;
                }
            }
        }
        well_placed.first().copied().unwrap_or_default()
    }

    /// Whether each polygon has a bit to itself, which is then its index.
    #[inline]
    pub(crate) fn has_bit_for_each_face(&self) -> bool {
        self.faces.len() <= FaceSet::BITS
    }

    #[inline]
    pub(crate) fn faces(&self) -> &[Face] {
        &self.faces
    }

    #[inline]
    pub(crate) fn sphere(&self) -> Sphere {
        self.nodes[0].sphere
    }

    #[inline]
    pub(crate) fn faces_of<'a>(&'a self, node: &PhysicsBspNode) -> impl ExactSizeIterator<Item = &'a Face> + use<'a> {
        let listed = &self.listed[node.faces.start as usize..node.faces.end as usize];
        listed.iter().map(|index| &self.faces[*index as usize])
    }
}
