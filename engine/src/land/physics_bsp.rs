//! A physics BSP tree laid out for fast queries, with each polygon's plane and edges worked out once.

use crate::dat::records::{BspTree, Polygon, VertexArray};
use crate::space::{Plane, Sphere};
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
}

impl Face {
    fn new(id: u16, corners: &[Vec3]) -> Option<Self> {
        let plane = Plane::of_polygon(corners);
        let starts = corners.last().into_iter().chain(corners);
        let edges = starts.zip(corners).map(|(&start, &end)| {
            let along = end - start;
            Edge { start, along, inward: plane.normal.cross(along), length_squared: along.length_squared() }
        });
        (plane.normal != Vec3::ZERO).then(|| Self { plane, edges: edges.collect(), id })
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
    faces: Range<u32>,
}

#[doc(alias = "BSPTree")]
pub(crate) struct PhysicsBsp {
    /// As the record numbers them, so the root is first.
    pub nodes: Vec<PhysicsBspNode>,
    faces: Vec<Face>,
    /// The leaves' lists of indices into `faces`, one after another.
    listed: Vec<u32>,
}

impl PhysicsBsp {
    /// `None` if there is nothing to collide with.
    pub(crate) fn new(tree: &BspTree, polygons: &Table<u16, Polygon>, vertices: &VertexArray) -> Option<Self> {
        (!polygons.is_empty() && !tree.nodes.is_empty()).then(|| Self::of_any_tree(tree, polygons, vertices))
    }

    pub(crate) fn of_any_tree(tree: &BspTree, polygons: &Table<u16, Polygon>, vertices: &VertexArray) -> Self {
        let faces: Vec<Face> =
            polygons.iter().filter_map(|(id, polygon)| Face::new(*id, &vertices.corners(polygon)?)).collect();
        let by_id: FxHashMap<u16, u32> = faces.iter().map(|face| face.id).zip(0..).collect();
        let mut listed = Vec::new();
        let nodes = tree.nodes.iter().map(|node| {
            let start = listed.len() as u32;
            listed.extend(node.polygons.iter().filter_map(|id| by_id.get(id)));
            PhysicsBspNode {
                sphere: node.bounding_sphere,
                plane: node.splitting_plane,
                children: node.children.map(|child| child.map_or(0, u32::from)),
                is_solid: node.solid == 1,
                faces: start..listed.len() as u32,
            }
        });
        Self { nodes: nodes.collect(), faces, listed }
    }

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
