//! The path that a point or a sphere takes through a BSP tree, for people who want to know why.

use crate::dat::records::{BspKind, BspTree, Polygon, VertexArray};
use crate::land::PhysicsBsp;
use crate::probe::{Finding, Visit};
use crate::space::{EPSILON, Sphere};
use crate::wire::Table;

/// Indices into a node's children.
const FRONT: usize = 0;
const BACK: usize = 1;

/// Each node of a BSP tree that a query visits, and what it finds there.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct BspTraversal {
    /// Each node before its children, and front sides first, as the physics goes.
    pub visits: Vec<Visit>,
    /// Whether the centre is in a solid leaf or, for a cell's tree, in the cell.
    pub is_inside: bool,
}

impl BspTraversal {
    /// A sphere of radius 0 is a point. `polygons` are those that the tree names.
    pub fn new(tree: &BspTree, polygons: &Table<u16, Polygon>, vertices: &VertexArray, sphere: Sphere) -> Self {
        Self::of_bsp(&PhysicsBsp::of_any_tree(tree, polygons, vertices), tree.kind, sphere)
    }

    pub(super) fn of_bsp(bsp: &PhysicsBsp, kind: BspKind, sphere: Sphere) -> Self {
        let mut traversal = Self { visits: Vec::new(), is_inside: kind == BspKind::Cell };
        let mut pending = vec![(0, 0, true)];
        while let Some((index, depth, holds_centre)) = pending.pop() {
            let Some(node) = bsp.nodes.get(index) else { continue };
            let distance = node.plane.distance(sphere.origin);
            let reach = (sphere.radius - EPSILON).max(0.0);
            let is_leaf = node.plane.normal == glam::Vec3::ZERO && node.children == [0; 2];
            // Each pair says whether to go on to the front child and to the back child. A cell is only what lies in
            // front of every plane.
            let (finding, sides) = if is_leaf {
                (Finding::Leaf { is_solid: node.is_solid }, [false; 2])
            } else if kind != BspKind::Cell && !node.sphere.overlaps(&sphere) {
                (Finding::OutOfBounds, [false; 2])
            } else if distance >= reach {
                (Finding::Front(distance), [true, false])
            } else if distance <= -reach {
                (Finding::Behind(distance), [false, kind != BspKind::Cell])
            } else {
                (Finding::Straddles(distance), [true, kind != BspKind::Cell])
            };
            match kind {
                BspKind::Cell => traversal.is_inside &= is_leaf || distance >= -EPSILON,
                _ => traversal.is_inside |= holds_centre && bsp.is_filled(node),
            }
            let faces = bsp.faces_of(node).filter(|face| node.sphere.overlaps(&sphere) && face.touches(sphere.into()));
            traversal.visits.push(Visit { node: index, depth, finding, touched: faces.map(|face| face.id).collect() });
            // The back goes on the stack first, so that the front is visited first.
            for side in [BACK, FRONT] {
                if sides[side] && node.children[side] != 0 {
                    let holds_centre = holds_centre && (distance < 0.0) == (side == BACK);
                    pending.push((node.children[side] as usize, depth + 1, holds_centre));
                }
            }
        }
        traversal
    }

    /// The ids of all polygons that the sphere touches, in order.
    pub fn touched(&self) -> Vec<u16> {
        let ids: std::collections::BTreeSet<u16> =
            self.visits.iter().flat_map(|visit| visit.touched.iter().copied()).collect();
        ids.into_iter().collect()
    }
}
