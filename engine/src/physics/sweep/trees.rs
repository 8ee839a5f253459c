//! The trial spot against a physics BSP tree: retail's six paths.

use super::{BackFace, Floor, Outcome, Query, Transition};
use crate::dat::records::BspKind;
use crate::land::{Face, Solid};
use crate::physics::bsp::{Descent, Touch};
use crate::physics::obstacle::{Obstacle, Seat, SolidPart};
use crate::physics::{Contact, Culprit, Decision, Inquiry, MoverFlags};
use crate::probe::{HitShape, TreePath};
use crate::space::{CellId, EPSILON, LandblockId, Plane, Sphere};
use glam::Vec3;

/// Whose tree is being asked.
#[derive(Clone, Copy)]
pub(super) enum Owner<'a> {
    Room(CellId),
    Part { obstacle: &'a Obstacle, part: &'a SolidPart, is_building: bool },
}

/// The mover as one tree sees it.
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

    /// The account of one of the mover's spheres meeting a polygon.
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
        let it = Encounter {
            owner,
            solid,
            seat,
            landblock,
            lower: local(0),
            upper: (self.sphere_count > 1).then(|| local(1)),
        };
        let bounds = Sphere { radius: solid.sphere().radius + EPSILON, ..solid.sphere() };
        if !bounds.overlaps(&it.lower) && !it.upper.is_some_and(|upper| bounds.overlaps(&upper)) {
            return Outcome::Clear;
        }
        // A building's tree may call its whole inside solid, so that does not count for a mover that reaches a room.
        let mind_solids = !is_building || !self.cells.reaches_indoors;
        let blocked_if = |is_hit| if is_hit { Outcome::Blocked } else { Outcome::Clear };
        let movement = || it.lower.origin - seat.to_local(self.sphere_at(&self.current, 0, landblock).origin);
        match self.query {
            Query::Settle => self.push_out(&it, mind_solids),
            Query::Fit => blocked_if(
                solid.obstructs(it.lower, mind_solids)
                    || it.upper.is_some_and(|upper| solid.obstructs(upper, mind_solids)),
            ),
            Query::Support => blocked_if(solid.supports(it.lower, seat.up(), self.least_floor_z)),
            Query::StepDown => self.set_down_on(&it, seat.up() * -(self.drop * self.progress) * seat.scale.recip()),
            Query::Move if self.landing.is_some() => self.set_down_on(&it, movement()),
            Query::Move if self.in_contact => self.walk_into(&it, movement()),
            Query::Move => self.fly_into(&it, movement()),
        }
    }

    fn set_down_on(&mut self, it: &Encounter<'a>, movement: Vec3) -> Outcome {
        let Encounter { seat, landblock, .. } = *it;
        let mut descent =
            Descent { sphere: it.lower, movement, up: seat.up(), least_z: self.least_floor_z, progress: self.progress };
        let Some(face) = it.solid.set_down(&mut descent) else { return Outcome::Clear };
        self.progress = descent.progress;
        self.trial.origin += seat.rotation * (descent.sphere.origin - it.lower.origin) * seat.scale;
        let on_plane =
            seat.to_global(face.plane.normal * -face.plane.d) + self.trial.cell.landblock().offset_to(landblock);
        let plane = Plane::through(on_plane, it.normal_of(face));
        self.result.contact = Some(Contact { plane, cell: self.trial.cell, is_water: false });
        self.floor = Some(Floor { face, seat, landblock, sphere: descent.sphere });
        Outcome::Adjusted
    }

    fn walk_into(&mut self, it: &Encounter<'a>, movement: Vec3) -> Outcome {
        let low = it.solid.first_touch(it.lower, movement);
        if let Some(Touch { face, is_head_on: true }) = low {
            self.note(|| it.hit(face, it.lower));
            return self.step_up(it.normal_of(face));
        }
        let Some(upper) = it.upper else { return Outcome::Clear };
        let high = it.solid.first_touch(upper, movement);
        let Some(Touch { face, is_head_on }) = high.or(low) else { return Outcome::Clear };
        self.note(|| it.hit(face, if high.is_some() { upper } else { it.lower }));
        if is_head_on {
            return self.slide(it.normal_of(face));
        }
        self.back_face = Some(BackFace { normal: -it.normal_of(face), is_low: high.is_none() });
        Outcome::Clear
    }

    fn fly_into(&mut self, it: &Encounter<'a>, movement: Vec3) -> Outcome {
        let mut spheres = std::iter::once(it.lower).chain(it.upper);
        let Some((sphere, touch)) = spheres.find_map(|sphere| Some((sphere, it.solid.first_touch(sphere, movement)?)))
        else {
            return Outcome::Clear;
        };
        self.note(|| it.hit(touch.face, sphere));
        if sphere == it.lower && !self.is(MoverFlags::MISSILE) {
            return self.begin_landing(it.normal_of(touch.face));
        }
        self.set_collision_normal(it.normal_of(touch.face));
        Outcome::Blocked
    }

    /// Moves the spot along the normals of the polygons that it overlaps until it overlaps none.
    fn push_out(&mut self, it: &Encounter<'a>, mind_solids: bool) -> Outcome {
        const MOST_PUSHES: usize = 20;
        let (mut shift, mut reach) = (Vec3::ZERO, 1.0);
        for _ in 0..MOST_PUSHES {
            let overlap = std::iter::once(it.lower).chain(it.upper).find_map(|sphere| {
                let probe = Sphere::new(sphere.origin + shift, sphere.radius * reach);
                let (face, is_buried) = it.solid.nearest_obstruction(probe, mind_solids);
                (is_buried || face.is_some() && reach == 1.0).then_some((face, probe.origin, sphere.radius))
            });
            match overlap {
                None if shift == Vec3::ZERO => return Outcome::Clear,
                None => {
                    self.trial.origin += it.seat.rotation * shift * it.seat.scale;
                    return Outcome::Adjusted;
                }
                // Deep inside a solid: look farther for its skin.
                Some((None, ..)) => reach *= 2.0,
                Some((Some(face), centre, radius)) => {
                    shift += face.plane.normal * (radius - face.plane.distance(centre));
                    reach = 1.0;
                }
            }
        }
        Outcome::Blocked
    }
}
