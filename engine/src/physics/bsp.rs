//! Queries of a sphere against a physics BSP tree. All are in the tree's own frame.

use crate::land::{Face, FaceSet, PhysicsBsp, PhysicsBspNode};
use crate::space::{EPSILON, SphereA};
use glam::Vec3A;
use std::ops::ControlFlow::{self, Break, Continue};

/// The polygon that a moving sphere touches.
#[derive(Clone, Copy)]
pub(super) struct PolygonHit<'a> {
    pub face: &'a Face,
    /// False if the sphere is moving along it or away from its front.
    pub is_head_on: bool,
}

impl<'a> PolygonHit<'a> {
    #[inline(always)]
    fn of(face: &'a Face, movement: Vec3A) -> Self {
        Self { face, is_head_on: movement.dot(face.plane.normal_a()) < 0.0 }
    }
}

/// A sphere being set down on whatever is under it.
#[derive(Clone, Copy)]
pub(super) struct StepDown {
    pub sphere: SphereA,
    pub movement: Vec3A,
    pub up: Vec3A,
    /// Polygons must face upwards by more than this.
    pub walkable_allowance: f32,
    /// The share of the movement that earlier floors have left it. Each higher floor lowers this.
    pub walk_interp: f32,
}

impl StepDown {
    /// The step after the sphere has been raised onto a floor, unless that is lower than an earlier one or far too high.
    #[inline(always)]
    fn resting_on(&self, floor: &Face) -> Option<Self> {
        let overshoot = floor.overshoot(self.sphere, self.movement)?;
        let walk_interp = (1.0 - overshoot) * self.walk_interp;
        let sphere = self.sphere.moved(self.movement * -overshoot);
        (-0.5..self.walk_interp).contains(&walk_interp).then_some(Self { sphere, walk_interp, ..*self })
    }
}

/// A sphere on its way down a tree.
struct Query {
    sphere: SphereA,
    /// The polygons that it may touch. The tree is still walked to reach them, since that decides their order, and
    /// whether they count at all.
    faces: FaceSet,
}

impl PhysicsBsp {
    /// Prepares to look for the polygons that a sphere touches and that `counts` accepts.
    #[inline(always)]
    fn query(&self, sphere: SphereA, counts: impl Fn(&Face) -> bool) -> Query {
        let near = self.face_index.near(sphere);
        if !self.has_bit_for_each_face() {
            return Query { sphere, faces: near };
        }
        let mut faces = FaceSet::default();
        for face in near.bits().filter_map(|bit| self.faces().get(bit)) {
            if counts(face) && face.touches(sphere) {
                faces = faces | face.bit;
            }
        }
        Query { sphere, faces }
    }

    /// The one polygon that a query finds, if that is known without a walk of the tree.
    #[inline(always)]
    fn only_face(&self, query: &Query) -> Option<&Face> {
        self.faces().get(query.faces.only_bit().filter(|_| query.faces.overlaps(self.well_placed))?)
    }

    /// Whether a polygon is one of those that a query looks for. `counts` must be the same as for the query.
    #[inline(always)]
    fn is_touched(&self, face: &Face, query: &Query, counts: impl Fn(&Face) -> bool) -> bool {
        query.faces.overlaps(face.bit) && (self.has_bit_for_each_face() || counts(face) && face.touches(query.sphere))
    }

    /// Calls `visit` for each leaf that the sphere reaches and that may have a polygon of the query, front sides first.
    /// The visitor may replace the query. It is also told whether the sphere's centre is in the leaf.
    #[inline(always)]
    fn walk<'a, B>(
        &'a self,
        query: &mut Query,
        visit: &mut impl FnMut(&'a PhysicsBspNode, &mut Query, bool) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if query.faces.is_empty() { Continue(()) } else { self.walk_from(0, true, query, visit) }
    }

    fn walk_from<'a, B>(
        &'a self,
        index: u32,
        mut holds_centre: bool,
        query: &mut Query,
        visit: &mut impl FnMut(&'a PhysicsBspNode, &mut Query, bool) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut node = &self.nodes[index as usize];
        while node.faces_below.overlaps(query.faces) && query.sphere.overlaps(node.sphere) {
            let [front, back] = node.children;
            if front | back == 0 {
                return visit(node, query, holds_centre);
            }
            let distance = query.sphere.height_over(&node.plane);
            let reach = query.sphere.radius - EPSILON;
            if distance.abs() < reach {
                if front != 0 && self.nodes[front as usize].faces_below.overlaps(query.faces) {
                    self.walk_from(front, holds_centre && distance >= 0.0, query, visit)?;
                }
                holds_centre &= distance < 0.0;
            }
            match if distance >= reach { front } else { back } {
                0 => break,
                next => node = &self.nodes[next as usize],
            }
        }
        Continue(())
    }

    /// The first polygon that the sphere runs into, or else the last that it touches.
    #[inline(always)]
    pub(super) fn sphere_intersects_poly(
        &self,
        sphere: SphereA,
        movement: impl Fn() -> Vec3A,
    ) -> Option<PolygonHit<'_>> {
        let mut query = self.query(sphere, any_face);
        if query.faces.is_empty() {
            return None;
        }
        let movement = movement();
        if let Some(face) = self.only_face(&query) {
            return Some(PolygonHit::of(face, movement));
        }
        let mut last = None;
        let _ = self.walk(&mut query, &mut |leaf, query, _| {
            for face in self.faces_of(leaf).filter(|face| self.is_touched(face, query, any_face)) {
                if last.insert(PolygonHit::of(face, movement)).is_head_on {
                    return Break(());
                }
            }
            Continue(())
        });
        last
    }

    /// Whether a leaf counts as solid. One with no polygons does not, whatever its flag says.
    #[inline]
    pub(super) fn is_filled(&self, leaf: &PhysicsBspNode) -> bool {
        leaf.is_solid && self.faces_of(leaf).len() > 0
    }

    /// The nodes from the root to the one that holds a sphere's centre.
    #[inline(always)]
    fn path_to(&self, sphere: SphereA) -> impl Iterator<Item = &PhysicsBspNode> {
        std::iter::successors(self.nodes.first(), move |node| {
            let child = node.children[if sphere.height_over(&node.plane) >= 0.0 { 0 } else { 1 }];
            self.nodes.get(child as usize).filter(|_| child != 0)
        })
    }

    /// Whether the sphere has its centre in a solid leaf, and is within the bounds of the tree and of every node above that.
    #[inline]
    fn is_buried(&self, sphere: SphereA) -> bool {
        self.path_to(sphere).last().is_some_and(|leaf| self.is_filled(leaf))
            && sphere.overlaps(self.sphere())
            && self.path_to(sphere).all(|node| node.children == [0; 2] || sphere.overlaps(node.sphere))
    }

    /// Whether the sphere touches any polygon that `counts` accepts.
    #[inline(always)]
    fn touches_any(&self, sphere: SphereA, counts: impl Fn(&Face) -> bool + Copy) -> bool {
        let mut query = self.query(sphere, counts);
        if query.faces.overlaps(self.well_placed) {
            return true;
        }
        let search = self.walk(&mut query, &mut |leaf, query, _| {
            if self.faces_of(leaf).any(|face| self.is_touched(face, query, counts)) { Break(()) } else { Continue(()) }
        });
        search.is_break()
    }

    /// Whether the sphere touches a polygon or, if `check_centre`, has its centre in a solid leaf.
    #[inline(always)]
    pub(super) fn sphere_intersects_solid(&self, sphere: SphereA, check_centre: bool) -> bool {
        self.touches_any(sphere, any_face) || check_centre && self.is_buried(sphere)
    }

    /// A polygon that the sphere touches, preferring the leaf that holds its centre, and whether that leaf is solid.
    pub(super) fn sphere_intersects_solid_poly(&self, sphere: SphereA, check_centre: bool) -> (Option<&Face>, bool) {
        let mut nearest = None;
        let _: ControlFlow<()> = self.walk(&mut self.query(sphere, any_face), &mut |leaf, query, holds_centre| {
            let touched = self.faces_of(leaf).find(|face| self.is_touched(face, query, any_face));
            nearest = if holds_centre { touched.or(nearest) } else { nearest.or(touched) };
            Continue(())
        });
        (nearest, check_centre && self.is_buried(sphere))
    }

    /// Takes the sphere back along its movement until it rests on the highest floor that it has sunk into.
    #[inline(always)]
    pub(super) fn find_walkable(&self, step: &mut StepDown) -> Option<&Face> {
        let StepDown { up, walkable_allowance, .. } = *step;
        let is_floor = |face: &Face| face.rise(up) > walkable_allowance;
        let mut query = self.query(step.sphere, is_floor);
        if let Some(face) = self.only_face(&query) {
            let raised = step.resting_on(face)?;
            if self.query(raised.sphere, is_floor).faces.is_empty() {
                *step = raised;
                return Some(face);
            }
        }
        let mut floor = None;
        let _: ControlFlow<()> = self.walk(&mut query, &mut |leaf, query, _| {
            for face in self.faces_of(leaf) {
                if self.is_touched(face, query, is_floor)
                    && let Some(raised) = step.resting_on(face)
                {
                    *step = raised;
                    floor = Some(face);
                    *query = self.query(step.sphere, is_floor);
                }
            }
            Continue(())
        });
        floor
    }

    /// Whether the sphere has sunk into a floor that is under its middle.
    pub(super) fn hits_walkable(&self, sphere: SphereA, up: Vec3A, walkable_allowance: f32) -> bool {
        self.touches_any(sphere, |face| face.rise(up) > walkable_allowance && face.supports(sphere, up))
    }
}

fn any_face(_: &Face) -> bool {
    true
}
