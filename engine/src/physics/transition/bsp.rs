//! The check position against a physics BSP tree.

use super::{InsertType, NegPolyHit, Transition, TransitionState, Walkable};
use crate::dat::records::BspKind;
use crate::land::{Face, PhysicsBsp};
use crate::physics::bsp::{PolygonHit, StepDown};
use crate::physics::obstacle::{BspPart, LocalSpace, Obstacle};
use crate::physics::{BspTraversal, Collider, Contact, Decision, MoverFlags};
use crate::probe::{HitShape, TreePath};
use crate::space::{CellId, EPSILON, LandblockId, Plane, Sphere};
use glam::Vec3;

/// What a tree belongs to.
#[derive(Clone, Copy)]
pub(super) enum TreeOwner<'a> {
    IndoorCell(CellId),
    Part { obstacle: &'a Obstacle, part: &'a BspPart, is_building: bool },
}

/// A tree, with the mover's spheres in its frame.
struct LocalTree<'a> {
    owner: TreeOwner<'a>,
    bsp: &'a PhysicsBsp,
    space: &'a LocalSpace,
    landblock: LandblockId,
    lower: Sphere,
    upper: Option<Sphere>,
}

impl LocalTree<'_> {
    fn normal_of(&self, face: &Face) -> Vec3 {
        self.space.rotation * face.plane.normal
    }

    /// The record of one of the mover's spheres meeting a polygon.
    fn hit(&self, face: &Face, sphere: Sphere) -> Decision {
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

impl<'a> Transition<'a> {
    pub(super) fn collide_with_bsp(
        &mut self,
        bsp: &'a PhysicsBsp,
        space: &'a LocalSpace,
        owner: TreeOwner<'a>,
    ) -> TransitionState {
        let (landblock, is_building) = match owner {
            TreeOwner::IndoorCell(cell) => (cell.landblock(), false),
            TreeOwner::Part { obstacle, is_building, .. } => (obstacle.position.cell.landblock(), is_building),
        };
        let local = |index| {
            let sphere = self.sphere_at(&self.check_pos, index, landblock);
            Sphere::new(space.to_local(sphere.origin), sphere.radius * space.inverse_scale)
        };
        let tree = LocalTree {
            owner,
            bsp,
            space,
            landblock,
            lower: local(0),
            upper: (self.sphere_count > 1).then(|| local(1)),
        };
        let bounds = Sphere { radius: bsp.sphere().radius + EPSILON, ..bsp.sphere() };
        if !bounds.overlaps(&tree.lower) && !tree.upper.is_some_and(|upper| bounds.overlaps(&upper)) {
            return TransitionState::Ok;
        }
        // A building's tree may call its whole inside solid, so that does not count for a mover that reaches an indoor
        // cell.
        let check_centre = !is_building || !self.cell_array.hits_interior_cell;
        let collided_if = |is_hit| if is_hit { TransitionState::Collided } else { TransitionState::Ok };

        match self.insert_type {
            InsertType::InitialPlacement => self.placement_insert(&tree, check_centre),
            InsertType::Placement => collided_if(
                bsp.sphere_intersects_solid(tree.lower, check_centre)
                    || tree.upper.is_some_and(|upper| bsp.sphere_intersects_solid(upper, check_centre)),
            ),
            InsertType::CheckWalkable => {
                collided_if(bsp.hits_walkable(tree.lower, space.up(), self.walkable_allowance))
            }
            InsertType::StepDown => self.step_sphere_down(
                &tree,
                space.up() * -(self.step_down_amount * self.walk_interp) * space.inverse_scale,
            ),
            InsertType::Transition if self.landing.is_some() => self.step_sphere_down(&tree, self.movement_in(&tree)),
            InsertType::Transition if self.in_contact => self.walk_into(&tree),
            InsertType::Transition => self.fly_into(&tree),
        }
    }

    /// The step from the current position to the check position, in a tree's frame.
    #[inline]
    fn movement_in(&self, tree: &LocalTree<'a>) -> Vec3 {
        tree.lower.origin - tree.space.to_local(self.sphere_at(&self.cur_pos, 0, tree.landblock).origin)
    }

    /// Raises the mover onto the highest floor that `movement` has sunk it into.
    fn step_sphere_down(&mut self, tree: &LocalTree<'a>, movement: Vec3) -> TransitionState {
        let LocalTree { space, landblock, .. } = *tree;
        let mut step = StepDown {
            sphere: tree.lower,
            movement,
            up: space.up(),
            walkable_allowance: self.walkable_allowance,
            walk_interp: self.walk_interp,
        };
        let Some(face) = tree.bsp.find_walkable(&mut step) else { return TransitionState::Ok };
        self.walk_interp = step.walk_interp;
        self.check_pos.origin += space.rotation * (step.sphere.origin - tree.lower.origin) * space.scale;
        let on_plane =
            space.to_global(face.plane.normal * -face.plane.d) + self.check_pos.cell.landblock().offset_to(landblock);
        let plane = Plane::through(on_plane, tree.normal_of(face));
        self.result.contact = Some(Contact { plane, cell: self.check_pos.cell, is_water: false });
        self.walkable = Some(Walkable { face, space, landblock, sphere: step.sphere });
        TransitionState::Adjusted
    }

    /// A mover on the ground steps up onto what its lower sphere meets, and slides along what its upper one meets.
    fn walk_into(&mut self, tree: &LocalTree<'a>) -> TransitionState {
        let movement = || self.movement_in(tree);
        let low = tree.bsp.sphere_intersects_poly(tree.lower, movement);
        if let Some(PolygonHit { face, is_head_on: true }) = low {
            self.record(|| tree.hit(face, tree.lower));
            return self.step_up(tree.normal_of(face));
        }
        let Some(upper) = tree.upper else { return TransitionState::Ok };
        let high = tree.bsp.sphere_intersects_poly(upper, movement);
        let Some(PolygonHit { face, is_head_on }) = high.or(low) else { return TransitionState::Ok };
        self.record(|| tree.hit(face, if high.is_some() { upper } else { tree.lower }));
        if is_head_on {
            return self.slide_sphere(tree.normal_of(face));
        }
        self.neg_poly_hit = Some(NegPolyHit { normal: -tree.normal_of(face), is_low: high.is_none() });
        TransitionState::Ok
    }

    /// A mover in the air tries to land on what its lower sphere meets, and is stopped by anything else.
    fn fly_into(&mut self, tree: &LocalTree<'a>) -> TransitionState {
        let movement = || self.movement_in(tree);
        let mut spheres = std::iter::once(tree.lower).chain(tree.upper);
        let Some((sphere, touch)) =
            spheres.find_map(|sphere| Some((sphere, tree.bsp.sphere_intersects_poly(sphere, movement)?)))
        else {
            return TransitionState::Ok;
        };
        self.record(|| tree.hit(touch.face, sphere));
        if sphere == tree.lower && !self.has_flag(MoverFlags::MISSILE) {
            return self.begin_landing(tree.normal_of(touch.face));
        }
        self.set_collision_normal(tree.normal_of(touch.face));
        TransitionState::Collided
    }

    /// Moves the check position along the normals of the polygons that it overlaps until it overlaps none.
    fn placement_insert(&mut self, tree: &LocalTree<'a>, check_centre: bool) -> TransitionState {
        const MOST_PUSHES: usize = 20;
        let mut shift = Vec3::ZERO;
        let mut reach = 1.0;
        for _ in 0..MOST_PUSHES {
            let overlap = std::iter::once(tree.lower).chain(tree.upper).find_map(|sphere| {
                let probe = Sphere::new(sphere.origin + shift, sphere.radius * reach);
                let (face, is_buried) = tree.bsp.sphere_intersects_solid_poly(probe, check_centre);
                (is_buried || face.is_some() && reach == 1.0).then_some((face, probe.origin, sphere.radius))
            });
            match overlap {
                None if shift == Vec3::ZERO => return TransitionState::Ok,
                None => {
                    self.check_pos.origin += tree.space.rotation * shift * tree.space.scale;
                    return TransitionState::Adjusted;
                }
                // The sphere is deep inside a solid, so look farther for its surface.
                Some((None, ..)) => reach *= 2.0,
                Some((Some(face), centre, radius)) => {
                    shift += face.plane.normal * (radius - face.plane.distance(centre));
                    reach = 1.0;
                }
            }
        }
        TransitionState::Collided
    }
}
