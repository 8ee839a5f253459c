//! The check position against a physics BSP tree.

use super::{BackFace, Floor, Outcome, Query, Transition};
use crate::dat::records::BspKind;
use crate::land::{Face, Solid};
use crate::physics::bsp::{PolygonHit, StepDown};
use crate::physics::obstacle::{Obstacle, Seat, SolidPart};
use crate::physics::{Contact, Culprit, Decision, Inquiry, MoverFlags};
use crate::probe::{HitShape, TreePath};
use crate::space::{CellId, EPSILON, LandblockId, Plane, Sphere};
use glam::Vec3;

/// What a tree belongs to.
#[derive(Clone, Copy)]
pub(super) enum Owner<'a> {
    Room(CellId),
    Part { obstacle: &'a Obstacle, part: &'a SolidPart, is_building: bool },
}

/// A tree, with the mover's spheres in its frame.
struct Encounter<'a> {
    owner: Owner<'a>,
    solid: &'a Solid,
    seat: Seat,
    landblock: LandblockId,
    lower: Sphere,
    upper: Option<Sphere>,
}

impl Encounter<'_> {
    fn normal_of(&self, face: &Face) -> Vec3 {
        self.seat.rotation * face.plane.normal
    }

    /// The record of one of the mover's spheres meeting a polygon.
    fn hit(&self, face: &Face, sphere: Sphere) -> Decision {
        let corners = face.corners().map(|corner| [corner, self.seat.to_global(corner)]).collect();
        let shape = HitShape::Polygon { id: face.id, plane: face.plane, corners };
        let (owner, culprit) = match self.owner {
            Owner::Room(cell) => (Err(cell), Culprit::Room { cell, shape }),
            Owner::Part { obstacle, part, .. } => {
                let contact = obstacle.contact(Some(part), shape);
                (Ok(contact.source.part), Culprit::Object(contact))
            }
        };
        let visits = Inquiry::of_solid(self.solid, BspKind::Physics, sphere).visits;
        Decision::Hit { culprit, path: Some(TreePath { owner, sphere, polygon: face.id, visits }) }
    }
}

impl<'a> Transition<'a> {
    pub(super) fn meet_tree(&mut self, solid: &'a Solid, seat: Seat, owner: Owner<'a>) -> Outcome {
        let (landblock, is_building) = match owner {
            Owner::Room(cell) => (cell.landblock(), false),
            Owner::Part { obstacle, is_building, .. } => (obstacle.position.cell.landblock(), is_building),
        };
        let local = |index| {
            let sphere = self.sphere_at(&self.trial, index, landblock);
            Sphere::new(seat.to_local(sphere.origin), sphere.radius * seat.scale.recip())
        };
        let tree = Encounter {
            owner,
            solid,
            seat,
            landblock,
            lower: local(0),
            upper: (self.sphere_count > 1).then(|| local(1)),
        };
        let bounds = Sphere { radius: solid.sphere().radius + EPSILON, ..solid.sphere() };
        if !bounds.overlaps(&tree.lower) && !tree.upper.is_some_and(|upper| bounds.overlaps(&upper)) {
            return Outcome::Ok;
        }
        // A building's tree may call its whole inside solid, so that does not count for a mover that reaches a room.
        let check_centre = !is_building || !self.cells.reaches_indoors;
        let collided_if = |is_hit| if is_hit { Outcome::Collided } else { Outcome::Ok };
        let movement = || tree.lower.origin - seat.to_local(self.sphere_at(&self.current, 0, landblock).origin);
        match self.query {
            Query::InitialPlacement => self.push_out(&tree, check_centre),
            Query::Placement => collided_if(
                solid.sphere_intersects_solid(tree.lower, check_centre)
                    || tree.upper.is_some_and(|upper| solid.sphere_intersects_solid(upper, check_centre)),
            ),
            Query::CheckWalkable => collided_if(solid.hits_walkable(tree.lower, seat.up(), self.least_floor_z)),
            Query::StepDown => {
                self.set_down_on(&tree, seat.up() * -(self.drop * self.walk_interp) * seat.scale.recip())
            }
            Query::Transition if self.landing.is_some() => self.set_down_on(&tree, movement()),
            Query::Transition if self.in_contact => self.walk_into(&tree, movement()),
            Query::Transition => self.fly_into(&tree, movement()),
        }
    }

    /// Raises the mover onto the highest floor that `movement` has sunk it into.
    fn set_down_on(&mut self, tree: &Encounter<'a>, movement: Vec3) -> Outcome {
        let Encounter { seat, landblock, .. } = *tree;
        let mut step = StepDown {
            sphere: tree.lower,
            movement,
            up: seat.up(),
            walkable_allowance: self.least_floor_z,
            walk_interp: self.walk_interp,
        };
        let Some(face) = tree.solid.find_walkable(&mut step) else { return Outcome::Ok };
        self.walk_interp = step.walk_interp;
        self.trial.origin += seat.rotation * (step.sphere.origin - tree.lower.origin) * seat.scale;
        let on_plane =
            seat.to_global(face.plane.normal * -face.plane.d) + self.trial.cell.landblock().offset_to(landblock);
        let plane = Plane::through(on_plane, tree.normal_of(face));
        self.result.contact = Some(Contact { plane, cell: self.trial.cell, is_water: false });
        self.floor = Some(Floor { face, seat, landblock, sphere: step.sphere });
        Outcome::Adjusted
    }

    /// A mover on the ground steps up onto what its lower sphere meets, and slides along what its upper one meets.
    fn walk_into(&mut self, tree: &Encounter<'a>, movement: Vec3) -> Outcome {
        let low = tree.solid.sphere_intersects_poly(tree.lower, movement);
        if let Some(PolygonHit { face, is_head_on: true }) = low {
            self.note(|| tree.hit(face, tree.lower));
            return self.step_up(tree.normal_of(face));
        }
        let Some(upper) = tree.upper else { return Outcome::Ok };
        let high = tree.solid.sphere_intersects_poly(upper, movement);
        let Some(PolygonHit { face, is_head_on }) = high.or(low) else { return Outcome::Ok };
        self.note(|| tree.hit(face, if high.is_some() { upper } else { tree.lower }));
        if is_head_on {
            return self.slide(tree.normal_of(face));
        }
        self.back_face = Some(BackFace { normal: -tree.normal_of(face), is_low: high.is_none() });
        Outcome::Ok
    }

    /// A mover in the air tries to land on what its lower sphere meets, and is stopped by anything else.
    fn fly_into(&mut self, tree: &Encounter<'a>, movement: Vec3) -> Outcome {
        let mut spheres = std::iter::once(tree.lower).chain(tree.upper);
        let Some((sphere, touch)) =
            spheres.find_map(|sphere| Some((sphere, tree.solid.sphere_intersects_poly(sphere, movement)?)))
        else {
            return Outcome::Ok;
        };
        self.note(|| tree.hit(touch.face, sphere));
        if sphere == tree.lower && !self.is(MoverFlags::MISSILE) {
            return self.begin_landing(tree.normal_of(touch.face));
        }
        self.set_collision_normal(tree.normal_of(touch.face));
        Outcome::Collided
    }

    /// Moves the check position along the normals of the polygons that it overlaps until it overlaps none.
    fn push_out(&mut self, tree: &Encounter<'a>, check_centre: bool) -> Outcome {
        const MOST_PUSHES: usize = 20;
        let mut shift = Vec3::ZERO;
        let mut reach = 1.0;
        for _ in 0..MOST_PUSHES {
            let overlap = std::iter::once(tree.lower).chain(tree.upper).find_map(|sphere| {
                let probe = Sphere::new(sphere.origin + shift, sphere.radius * reach);
                let (face, is_buried) = tree.solid.sphere_intersects_solid_poly(probe, check_centre);
                (is_buried || face.is_some() && reach == 1.0).then_some((face, probe.origin, sphere.radius))
            });
            match overlap {
                None if shift == Vec3::ZERO => return Outcome::Ok,
                None => {
                    self.trial.origin += tree.seat.rotation * shift * tree.seat.scale;
                    return Outcome::Adjusted;
                }
                // The sphere is deep inside a solid, so look farther for its surface.
                Some((None, ..)) => reach *= 2.0,
                Some((Some(face), centre, radius)) => {
                    shift += face.plane.normal * (radius - face.plane.distance(centre));
                    reach = 1.0;
                }
            }
        }
        Outcome::Collided
    }
}
