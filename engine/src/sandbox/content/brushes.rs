//! Convex solids, and the physics BSP tree of a set of them.

use crate::dat::records::{BspKind, BspNode, BspTag, BspTree};
use crate::space::{Plane, Sphere};
use glam::Vec3;
use std::num::NonZeroU32;

const ON_PLANE: f32 = 0.001;

#[derive(Clone)]
pub(super) struct Brush {
    /// Each counter-clockwise from outside.
    pub sides: Vec<Vec<Vec3>>,
    /// How many of the first sides can be run into. The others only close the solid.
    pub exposed: usize,
}

impl Brush {
    /// A polygon and the space that it sweeps along `depth`, which leads away from its front.
    pub(super) fn prism(front: &[Vec3], depth: Vec3) -> Self {
        let back = front.iter().rev().map(|corner| *corner + depth).collect();
        let walls = front.iter().zip(front.iter().cycle().skip(1)).map(|(a, b)| vec![*b, *a, *a + depth, *b + depth]);
        Self { sides: [front.to_vec(), back].into_iter().chain(walls).collect(), exposed: front.len() + 2 }
    }

    /// A polygon with a little solid behind it.
    pub(super) fn facing(front: &[Vec3]) -> Self {
        Self { exposed: 1, ..Self::prism(front, Plane::of_polygon(front).normal * -0.1) }
    }

    pub(super) fn exposed_sides(&self) -> &[Vec<Vec3>] {
        &self.sides[..self.exposed]
    }

    fn corners(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.sides.iter().take(2).flatten().copied()
    }
}

/// A brush on its way down the tree.
#[derive(Clone)]
struct Pending<'a> {
    brush: &'a Brush,
    first_polygon: u16,
    /// The sides that the path from the root has not yet gone behind.
    unused: Vec<Plane>,
}

impl Pending<'_> {
    /// Whether it reaches in front of a plane, and behind it.
    fn reaches(&self, plane: &Plane) -> [bool; 2] {
        [1.0, -1.0].map(|sign| self.brush.corners().any(|corner| plane.distance(corner) * sign > ON_PLANE))
    }
}

/// Polygons are numbered by the brushes' exposed sides, in order.
pub(super) fn physics_tree(brushes: &[Brush]) -> BspTree {
    let mut polygons = 0;
    let pending = brushes.iter().map(|brush| {
        polygons += brush.exposed as u16;
        let unused = brush.sides.iter().map(|side| Plane::of_polygon(side)).collect();
        Pending { brush, first_polygon: polygons - brush.exposed as u16, unused }
    });
    let mut tree = BspTree { kind: BspKind::Physics, nodes: Vec::new() };
    grow(&mut tree.nodes, pending.collect());
    for (index, leaf) in (0..).zip(tree.nodes.iter_mut().filter(|node| node.is_leaf())) {
        leaf.leaf_index = index;
    }
    tree
}

/// A space is solid once the path to it has gone behind every side of some brush, and empty once no brush reaches it.
fn grow(nodes: &mut Vec<BspNode>, pending: Vec<Pending<'_>>) {
    let bounding_sphere = Sphere::around(pending.iter().flat_map(|piece| piece.brush.corners()));
    let cost = |plane: &&Plane| {
        let [front, back] = [0, 1].map(|side| pending.iter().filter(|piece| piece.reaches(plane)[side]).count());
        3 * (front + back) + front.abs_diff(back)
    };
    let is_solid = pending.iter().any(|piece| piece.unused.is_empty());
    let Some(&plane) = pending.iter().flat_map(|piece| &piece.unused).filter(|_| !is_solid).min_by_key(cost) else {
        let polygons = pending
            .iter()
            .flat_map(|piece| piece.first_polygon..piece.first_polygon + piece.brush.exposed as u16)
            .collect();
        nodes.push(BspNode { solid: is_solid.into(), bounding_sphere, polygons, ..BspNode::new(BspTag::LEAF) });
        return;
    };
    let index = nodes.len();
    nodes.push(BspNode { splitting_plane: plane, bounding_sphere, ..BspNode::new(BspTag::BOTH) });
    for side in 0..2 {
        let mut reaching: Vec<_> = pending.iter().filter(|piece| piece.reaches(&plane)[side]).cloned().collect();
        let is_same = |other: &Plane| {
            other.normal.dot(plane.normal).abs() > 0.9999 && plane.distance(other.normal * -other.d).abs() < ON_PLANE
        };
        for piece in &mut reaching {
            piece.unused.retain(|other| !is_same(other));
        }
        nodes[index].children[side] = NonZeroU32::new(nodes.len() as u32);
        grow(nodes, reaching);
    }
}
