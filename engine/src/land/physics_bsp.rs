//! A physics BSP tree laid out for fast queries, with each polygon's plane and edges worked out once.

use super::face_index::{FaceIndex, FaceSet};
use crate::dat::records::{BspTree, Polygon, VertexArray};
use crate::space::{Aabb, Plane, Sphere};
use crate::wire::Table;
use glam::Vec3;
use rustc_hash::FxHashMap;
use std::ops::Range;

pub(crate) struct Edge {
    pub start: Vec3,
    /// To the next corner.
    pub along: Vec3,
    /// In the polygon's plane, towards its inside, and as long as the edge.
    pub inward: Vec3,
    pub length_squared: f32,
}

/// A polygon to collide with.
#[doc(alias = "Polygon")]
pub(crate) struct Face {
    pub plane: Plane,
    /// The first runs from the last corner to the first.
    pub edges: Box<[Edge]>,
    pub id: u16,
    /// Its bit in the sets of its tree.
    pub bit: FaceSet,
}

impl Face {
    fn new(id: u16, corners: &[Vec3]) -> Option<Self> {
        let plane = Plane::of_polygon(corners);
        let starts = corners.last().into_iter().chain(corners);
        let edges = starts.zip(corners).map(|(&start, &end)| {
            let along = end - start;
            Edge { start, along, inward: plane.normal.cross(along), length_squared: along.length_squared() }
        });
        (plane.normal != Vec3::ZERO).then(|| Self { plane, edges: edges.collect(), id, bit: FaceSet::default() })
    }

    /// The box around the corners, and around where they fall on the plane if the polygon is bent.
    fn bounds(&self) -> Aabb {
        let flattened = |corner: Vec3| corner - self.plane.normal * self.plane.distance(corner);
        Aabb::around(self.edges.iter().flat_map(|edge| [edge.start, flattened(edge.start)]))
    }

    /// The corners, in the order that the record stores them.
    pub(crate) fn corners(&self) -> impl Iterator<Item = Vec3> + '_ {
        self.edges.iter().cycle().skip(1).take(self.edges.len()).map(|edge| edge.start)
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
        let mut bsp = Self { nodes, faces, listed, face_index: Box::new(FaceIndex::new(&boxes)) };
        bsp.gather_faces_below();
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
