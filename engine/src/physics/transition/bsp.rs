//! The check position against a physics BSP tree.

use super::{InsertType, NegPolyHit, Transition, TransitionState, Walkable};
use crate::dat::records::BspKind;
use crate::land::{Face, PhysicsBsp};
use crate::physics::bsp::{PolygonHit, StepDown};
use crate::physics::obstacle::{BspPart, LocalSpace, Obstacle};
use crate::physics::{BspTraversal, Collider, Contact, Decision, MoverFlags};
use crate::probe::{HitShape, TreePath};
use crate::space::{CellId, LandblockId, Plane, Sphere, SphereA};
use glam::{Vec3, Vec3A};

/// What a tree belongs to.
#[derive(Clone, Copy)]
pub(super) enum TreeOwner<'a> {
    IndoorCell(CellId),
    Part { obstacle: &'a Obstacle, part: &'a BspPart, is_building: bool },
}

/// A tree, and where it stands.
pub(super) struct PlacedTree<'a> {
    pub owner: TreeOwner<'a>,
    pub bsp: &'a PhysicsBsp,
    pub space: &'a LocalSpace,
    pub landblock: LandblockId,
}

impl PlacedTree<'_> {
    fn normal_of(&self, face: &Face) -> Vec3 {
        self.space.rotation * face.plane.normal
    }

    /// The record of one of the mover's spheres meeting a polygon.
    fn hit(&self, face: &Face, sphere: SphereA) -> Decision {
        let sphere = Sphere::from(sphere);
        let corners = face.corners().map(|corner| [corner, self.space.to_global(corner)]).collect();
        let shape = HitShape::Polygon { id: face.id, plane: face.plane, corners };
        let (owner, collider) = match self.owner {
            TreeOwner::IndoorCell(cell) => (Err(cell), Collider::IndoorCell { cell, shape }),
            TreeOwner::Part { obstacle, part, .. } => {
                let contact = obstacle.contact(Some(part), shape);
                (Ok(contact.source.part), Collider::Object(contact))
            }
        };
        let visits = BspTraversal::of_bsp(self.bsp, BspKind::Physics, sphere).visits;
        Decision::Hit { collider, path: Some(TreePath { owner, sphere, polygon: face.id, visits }) }
    }
}

fn collided_if(is_hit: bool) -> TransitionState {
    if is_hit { TransitionState::Collided } else { TransitionState::Ok }
}

impl<'a> Transition<'a> {
    #[inline(always)]
    pub(super) fn collide_with_bsp(&mut self, tree: &PlacedTree<'a>) -> TransitionState {
        match self.insert_type {
            InsertType::StepDown => {
                let drop = self.step_down_amount * self.walk_interp;
                self.step_sphere_down(tree, tree.space.up() * -drop * tree.space.inverse_scale)
            }
            InsertType::Transition if self.landing.is_some() => self.step_sphere_down(tree, self.movement_in(tree)),
            InsertType::Transition if self.in_contact => self.walk_into(tree),
            InsertType::Transition => self.fly_into(tree),
            InsertType::Placement => collided_if(self.is_inside(tree)),
            InsertType::InitialPlacement => self.placement_insert(tree),
            InsertType::CheckWalkable => {
                collided_if(tree.bsp.hits_walkable(self.sphere_in(tree, 0), tree.space.up(), self.walkable_allowance))
            }
        }
    }

    /// One of the mover's spheres at the check position, in a tree's frame.
    #[inline(always)]
    fn sphere_in(&self, tree: &PlacedTree<'a>, index: usize) -> SphereA {
        tree.space.sphere_to_local(self.sphere_at(&self.check_pos, index, tree.landblock))
    }

    /// The step from the current position to the check position, in a tree's frame.
    #[inline(always)]
    fn movement_in(&self, tree: &PlacedTree<'a>) -> Vec3A {
        self.sphere_in(tree, 0).origin - tree.space.to_local(self.sphere_at(&self.cur_pos, 0, tree.landblock).origin)
    }

    /// Whether it counts that a sphere's centre is in a solid leaf. A building's tree may call its whole inside solid,
    /// so that does not count for a mover that reaches an indoor cell.
    #[inline(always)]
    fn checks_centre(&self, tree: &PlacedTree<'a>) -> bool {
        !(matches!(tree.owner, TreeOwner::Part { is_building: true, .. }) && self.cell_array.hits_interior_cell)
    }

    fn is_inside(&self, tree: &PlacedTree<'a>) -> bool {
        let check_centre = self.checks_centre(tree);
        for index in 0..self.sphere_count {
            if tree.bsp.sphere_intersects_solid(self.sphere_in(tree, index), check_centre) {
                return true;
            }
        }
        false
    }

    /// Raises the mover onto the highest floor that `movement` has sunk it into.
    fn step_sphere_down(&mut self, tree: &PlacedTree<'a>, movement: Vec3A) -> TransitionState {
        let PlacedTree { space, landblock, .. } = *tree;
        let lower = self.sphere_in(tree, 0);
        let mut step = StepDown {
            sphere: lower,
            movement,
            up: space.up(),
            walkable_allowance: self.walkable_allowance,
            walk_interp: self.walk_interp,
        };
        let Some(face) = tree.bsp.find_walkable(&mut step) else { return TransitionState::Ok };
        self.walk_interp = step.walk_interp;
        self.shift(space.rotation * (step.sphere.origin - lower.origin) * space.scale);
        let on_plane =
            space.to_global(face.plane.normal * -face.plane.d) + self.check_pos.cell.landblock().offset_to(landblock);
        let plane = Plane::through(on_plane, tree.normal_of(face));
        self.result.contact = Some(Contact { plane, cell: self.check_pos.cell, is_water: false });
        self.walkable = Some(Walkable { face, space, landblock, sphere: step.sphere });
        TransitionState::Adjusted
    }

    /// A mover on the ground steps up onto what its lower sphere meets, and slides along what its upper one meets.
    fn walk_into(&mut self, tree: &PlacedTree<'a>) -> TransitionState {
        let movement = || self.movement_in(tree);
        let lower = self.sphere_in(tree, 0);
        let low = tree.bsp.sphere_intersects_poly(lower, movement);
        if let Some(PolygonHit { face, is_head_on: true }) = low {
            self.record(|| tree.hit(face, lower));
            return self.step_up(tree.normal_of(face));
        }
        if self.sphere_count == 1 {
            return TransitionState::Ok;
        }
        let upper = self.sphere_in(tree, 1);
        let high = tree.bsp.sphere_intersects_poly(upper, movement);
        let Some(PolygonHit { face, is_head_on }) = high.or(low) else { return TransitionState::Ok };
        self.record(|| tree.hit(face, if high.is_some() { upper } else { lower }));
        if is_head_on {
            return self.slide_sphere(tree.normal_of(face));
        }
        self.neg_poly_hit = Some(NegPolyHit { normal: -tree.normal_of(face), is_low: high.is_none() });
        TransitionState::Ok
    }

    /// A mover in the air tries to land on what its lower sphere meets, and is stopped by anything else.
    fn fly_into(&mut self, tree: &PlacedTree<'a>) -> TransitionState {
        for index in 0..self.sphere_count {
            let sphere = self.sphere_in(tree, index);
            let Some(touch) = tree.bsp.sphere_intersects_poly(sphere, || self.movement_in(tree)) else { continue };
            self.record(|| tree.hit(touch.face, sphere));
            if index == 0 && !self.has_flag(MoverFlags::MISSILE) {
                return self.begin_landing(tree.normal_of(touch.face));
            }
            self.set_collision_normal(tree.normal_of(touch.face));
            return TransitionState::Collided;
        }
        TransitionState::Ok
    }

    /// Moves the check position along the normals of the polygons that it overlaps until it overlaps none.
    fn placement_insert(&mut self, tree: &PlacedTree<'a>) -> TransitionState {
        const MOST_PUSHES: usize = 20;
        let check_centre = self.checks_centre(tree);
        let mut shift = Vec3::ZERO;
        let mut reach = 1.0;
        for _ in 0..MOST_PUSHES {
            let overlap = (0..self.sphere_count).find_map(|index| {
                let sphere = self.sphere_in(tree, index);
                let probe = SphereA { radius: sphere.radius * reach, ..sphere.moved(shift.into()) };
                let (face, is_buried) = tree.bsp.sphere_intersects_solid_poly(probe, check_centre);
                (is_buried || face.is_some() && reach == 1.0).then_some((face, probe, sphere.radius))
            });
            match overlap {
                None if shift == Vec3::ZERO => return TransitionState::Ok,
                None => {
                    self.shift(tree.space.rotation * shift * tree.space.scale);
                    return TransitionState::Adjusted;
                }
                // The sphere is deep inside a solid, so look farther for its surface.
                Some((None, ..)) => reach *= 2.0,
                Some((Some(face), probe, radius)) => {
                    shift += face.plane.normal * (radius - probe.height_over(&face.plane));
                    reach = 1.0;
                }
            }
        }
        TransitionState::Collided
    }
}
