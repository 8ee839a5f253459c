//! The path that a point or a sphere takes through a BSP tree, for people who want to know why.

use crate::dat::records::{BspKind, BspTree, Polygon, VertexArray};
use crate::land::Solid;
use crate::probe::{Finding, Visit};
use crate::space::{EPSILON, Sphere};
use crate::wire::Table;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Inquiry {
    /// Each node before its children, and front sides first, as the physics goes.
    pub visits: Vec<Visit>,
    /// Whether the centre is in a solid leaf or, for a cell's tree, in the cell.
    pub is_inside: bool,
}

impl Inquiry {
    /// A sphere of radius 0 is a point. `polygons` are those that the tree names.
    pub fn new(tree: &BspTree, polygons: &Table<u16, Polygon>, vertices: &VertexArray, sphere: Sphere) -> Self {
        Self::of_solid(&Solid::of_any_tree(tree, polygons, vertices), tree.kind, sphere)
    }

    pub(super) fn of_solid(solid: &Solid, kind: BspKind, sphere: Sphere) -> Self {
        let mut inquiry = Self { visits: Vec::new(), is_inside: kind == BspKind::Cell };
        let mut pending = vec![(0, 0, true)];
        while let Some((index, depth, holds_centre)) = pending.pop() {
            let Some(node) = solid.nodes.get(index) else { continue };
            let (distance, reach) = (node.plane.distance(sphere.origin), (sphere.radius - EPSILON).max(0.0));
            let is_leaf = node.plane.normal == glam::Vec3::ZERO && node.children == [0; 2];
            let (finding, sides) = match () {
                _ if is_leaf => (Finding::Leaf { is_solid: node.is_solid }, [false; 2]),
                _ if kind != BspKind::Cell && !node.sphere.overlaps(&sphere) => (Finding::OutOfBounds, [false; 2]),
                _ if distance >= reach => (Finding::Front(distance), [true, false]),
                // A cell is only what lies in front of every plane.
                _ if distance <= -reach => (Finding::Behind(distance), [false, kind != BspKind::Cell]),
                _ => (Finding::Straddles(distance), [true, kind != BspKind::Cell]),
            };
            match kind {
                BspKind::Cell => inquiry.is_inside &= is_leaf || distance >= -EPSILON,
                _ => inquiry.is_inside |= holds_centre && solid.is_filled(node),
            }
            let faces = solid.faces_of(node).filter(|face| node.sphere.overlaps(&sphere) && face.touches(&sphere));
            inquiry.visits.push(Visit { node: index, depth, finding, touched: faces.map(|face| face.id).collect() });
            let onward = [1, 0].into_iter().filter(|side| sides[*side] && node.children[*side] != 0);
            pending.extend(onward.map(|side| {
                (node.children[side] as usize, depth + 1, holds_centre && (distance < 0.0) == (side == 1))
            }));
        }
        inquiry
    }

    /// The ids of all polygons that the sphere touches, in order.
    pub fn touched(&self) -> Vec<u16> {
        let ids: std::collections::BTreeSet<u16> =
            self.visits.iter().flat_map(|visit| visit.touched.iter().copied()).collect();
        ids.into_iter().collect()
    }
}
