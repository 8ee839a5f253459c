//! Queries of a sphere against a physics BSP tree. All are in the tree's own frame.

use crate::land::{Face, PhysicsBsp, PhysicsBspNode};
use crate::space::{EPSILON, Sphere};
use glam::Vec3;
use std::ops::ControlFlow::{self, Break, Continue};

/// The polygon that a moving sphere touches.
#[derive(Clone, Copy)]
pub(super) struct PolygonHit<'a> {
    pub face: &'a Face,
    /// False if the sphere is moving along it or away from its front.
    pub is_head_on: bool,
}

/// A sphere being set down on whatever is under it.
pub(super) struct StepDown {
    pub sphere: Sphere,
    pub movement: Vec3,
    pub up: Vec3,
    /// Polygons must face upwards by more than this.
    pub walkable_allowance: f32,
    /// The share of the movement that earlier floors have left it. Each higher floor lowers this.
    pub walk_interp: f32,
}

impl PhysicsBsp {
    /// Calls `visit` for each leaf that the sphere reaches, front sides first. The visitor may move the sphere. It is
    /// also told whether the sphere's centre is in the leaf.
    #[inline]
    fn walk<'a, B>(
        &'a self,
        sphere: &mut Sphere,
        visit: &mut impl FnMut(&'a PhysicsBspNode, &mut Sphere, bool) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.walk_from(0, true, sphere, visit)
    }

    fn walk_from<'a, B>(
        &'a self,
        mut index: u32,
        mut holds_centre: bool,
        sphere: &mut Sphere,
        visit: &mut impl FnMut(&'a PhysicsBspNode, &mut Sphere, bool) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        loop {
            let node = &self.nodes[index as usize];
            let [front, back] = node.children;
            if front | back == 0 {
                return visit(node, sphere, holds_centre);
            }
            if !node.sphere.overlaps(sphere) {
                return Continue(());
            }
            let distance = node.plane.distance(sphere.origin);
            let reach = sphere.radius - EPSILON;
            index = if distance >= reach { front } else { back };
            if distance.abs() < reach {
                if front != 0 {
                    self.walk_from(front, holds_centre && distance >= 0.0, sphere, visit)?;
                }
                holds_centre &= distance < 0.0;
            }
            if index == 0 {
                return Continue(());
            }
        }
    }

    /// The leaf's polygons, unless the sphere is clear of them all.
    #[inline]
    fn faces_near<'a>(&'a self, leaf: &PhysicsBspNode, sphere: &Sphere) -> impl Iterator<Item = &'a Face> + use<'a> {
        let faces = self.faces_of(leaf);
        let count = if faces.len() > 0 && leaf.sphere.overlaps(sphere) { faces.len() } else { 0 };
        faces.take(count)
    }

    /// The first polygon that the sphere runs into, or else the last that it touches.
    pub(super) fn sphere_intersects_poly(&self, mut sphere: Sphere, movement: Vec3) -> Option<PolygonHit<'_>> {
        let mut last = None;
        let _ = self.walk(&mut sphere, &mut |leaf, sphere, _| {
            for face in self.faces_near(leaf, sphere).filter(|face| face.touches(sphere)) {
                let is_head_on = movement.dot(face.plane.normal) < 0.0;
                last = Some(PolygonHit { face, is_head_on });
                if is_head_on {
                    return Break(());
                }
            }
            Continue(())
        });
        last
    }

    /// Whether a leaf counts as solid. One with no polygons does not, whatever its flag says.
    pub(super) fn is_filled(&self, leaf: &PhysicsBspNode) -> bool {
        leaf.is_solid && self.faces_of(leaf).len() > 0
    }

    /// Whether the sphere touches a polygon or, if `check_centre`, has its centre in a solid leaf.
    pub(super) fn sphere_intersects_solid(&self, mut sphere: Sphere, check_centre: bool) -> bool {
        let search = self.walk(&mut sphere, &mut |leaf, sphere, holds_centre| {
            let is_buried = check_centre && holds_centre && self.is_filled(leaf);
            if is_buried || self.faces_near(leaf, sphere).any(|face| face.touches(sphere)) {
                Break(())
            } else {
                Continue(())
            }
        });
        search.is_break()
    }

    /// A polygon that the sphere touches, preferring the leaf that holds its centre, and whether that leaf is solid.
    pub(super) fn sphere_intersects_solid_poly(&self, mut sphere: Sphere, check_centre: bool) -> (Option<&Face>, bool) {
        let mut nearest = None;
        let mut is_buried = false;
        let _: ControlFlow<()> = self.walk(&mut sphere, &mut |leaf, sphere, holds_centre| {
            is_buried |= check_centre && holds_centre && self.is_filled(leaf);
            let touched = self.faces_near(leaf, sphere).find(|face| face.touches(sphere));
            nearest = if holds_centre { touched.or(nearest) } else { nearest.or(touched) };
            Continue(())
        });
        (nearest, is_buried)
    }

    /// Takes the sphere back along its movement until it rests on the highest floor that it has sunk into.
    pub(super) fn find_walkable(&self, step: &mut StepDown) -> Option<&Face> {
        let mut floor = None;
        let StepDown { sphere, movement, up, walkable_allowance, walk_interp } = step;
        let _: ControlFlow<()> = self.walk(sphere, &mut |leaf, sphere, _| {
            for face in self.faces_near(leaf, sphere) {
                if up.dot(face.plane.normal) > *walkable_allowance
                    && face.touches(sphere)
                    && let Some(overshoot) = face.overshoot(sphere, *movement)
                    && (-0.5..*walk_interp).contains(&((1.0 - overshoot) * *walk_interp))
                {
                    sphere.origin -= *movement * overshoot;
                    *walk_interp *= 1.0 - overshoot;
                    floor = Some(face);
                }
            }
            Continue(())
        });
        floor
    }

    /// Whether the sphere has sunk into a floor that is under its middle.
    pub(super) fn hits_walkable(&self, mut sphere: Sphere, up: Vec3, walkable_allowance: f32) -> bool {
        let search = self.walk(&mut sphere, &mut |leaf, sphere, _| {
            let holds = |face: &Face| {
                up.dot(face.plane.normal) > walkable_allowance && face.touches(sphere) && face.supports(sphere, up)
            };
            if self.faces_near(leaf, sphere).any(holds) { Break(()) } else { Continue(()) }
        });
        search.is_break()
    }
}
