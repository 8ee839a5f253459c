//! Offering the trial spot to everything in the cells that it touches.

use super::trees::Owner;
use super::{Outcome, Query, Transition};
use crate::physics::obstacle::{Obstacle, Seat, Shapes};
use crate::physics::{Culprit, MoverFlags, Solidity};
use crate::space::CellId;
use glam::Vec3A;

/// Covers the tolerances of the exact tests, so that skipping by boxes changes no result.
const BOX_MARGIN: f32 = 0.05;

impl<'a> Transition<'a> {
    /// Its own cell comes first, and may move it `attempts` times. Then each other cell has one say.
    pub(super) fn offer(&mut self, attempts: u32) -> Outcome {
        let mut outcome = Outcome::Clear;
        let own = self.trial.cell;
        for _ in 0..attempts {
            outcome = self.offer_to_cell(own);
            match outcome {
                Outcome::Clear => return self.offer_to_neighbours().also_forgetting(&mut self.back_face),
                Outcome::Blocked => break,
                Outcome::Adjusted | Outcome::Slid => {}
            }
        }
        outcome
    }

    fn offer_to_neighbours(&mut self) -> Outcome {
        let own = self.trial.cell;
        let holder = self.find_cells();
        // A step up in one cell searches again, and the offer goes on through the new list, as in retail.
        let mut next = 0;
        while let Some(&cell) = self.cells.cells.get(next) {
            next += 1;
            if cell != own
                && let outcome @ (Outcome::Blocked | Outcome::Adjusted | Outcome::Slid) = self.offer_to_cell(cell)
            {
                return outcome;
            }
        }
        let Some(holder) = holder else {
            self.note_hit(|| Culprit::Void);
            return Outcome::Blocked;
        };
        self.trial.origin += holder.landblock().offset_to(self.trial.cell.landblock());
        self.trial.cell = holder;
        Outcome::Clear
    }

    /// Lists the cells that the trial spot touches, and gives the one that holds it.
    fn find_cells(&mut self) -> Option<CellId> {
        let (stage, home, from) = (self.stage, &*self.home.landblock, self.trial.cell);
        let atlas = |id| if id == home.id() { Some(home) } else { stage.landblock(id) };
        let spheres = [self.trial_sphere(0), self.trial_sphere(1)];
        self.cells.search(&atlas, from, &spheres[..self.sphere_count]);
        let holder = self.cells.holder(&atlas, from.landblock(), spheres[0].origin);
        if holder.is_some_and(CellId::is_indoors) {
            self.cells.reaches_indoors = true;
        } else if let Some(room) = atlas(from.landblock()).and_then(|landblock| landblock.room(from)) {
            self.cells.keep_visible_from(room);
        }
        holder
    }

    fn offer_to_cell(&mut self, cell: CellId) -> Outcome {
        let Some(block) = self.block(cell.landblock()) else { return Outcome::Clear };
        let landblock = &*block.landblock;
        let mut outcome = Outcome::Clear;
        if let Some(room) = landblock.room(cell) {
            if let Some(solid) = &room.shape.solid {
                outcome = self.meet_tree(solid, Seat::new(&room.frame, 1.0), Owner::Room(cell));
                self.blame_environment(outcome);
            }
        } else {
            outcome = self.meet_ground(&landblock.terrain, cell);
            if outcome == Outcome::Clear
                && let Some(Some(shell)) = landblock.building_index(cell).map(|index| &block.shells[index])
            {
                outcome = self.meet_shapes(shell, true);
                self.blame_environment(outcome);
            }
        }
        if outcome == Outcome::Clear && self.query != Query::Settle {
            for obstacle in block.fixtures_in(cell).iter().chain(self.stage.visitors_in(cell)) {
                if self.is_near(obstacle) && obstacle.id != self.mover.id.into() {
                    outcome = self.meet_obstacle(obstacle);
                    if outcome != Outcome::Clear {
                        break;
                    }
                }
            }
        }
        if outcome == Outcome::Slid {
            self.result.contact = None;
        }
        outcome
    }

    fn blame_environment(&mut self, outcome: Outcome) {
        self.result.collided_with_environment |= outcome != Outcome::Clear && !self.in_contact;
    }

    #[inline]
    fn is_near(&self, obstacle: &Obstacle) -> bool {
        let (min, max) = (Vec3A::from(obstacle.bounds.min), Vec3A::from(obstacle.bounds.max));
        let feet =
            Vec3A::from(self.trial.origin + obstacle.position.cell.landblock().offset_to(self.trial.cell.landblock()));
        self.spheres.iter().any(|sphere| {
            let centre = feet + Vec3A::from(sphere.origin);
            (min - centre).max(centre - max).cmplt(Vec3A::splat(sphere.radius + BOX_MARGIN)).all()
        })
    }

    fn meet_obstacle(&mut self, obstacle: &'a Obstacle) -> Outcome {
        let is_stepping = self.query == Query::StepDown;
        let guid = obstacle.id.guid();
        let is_ethereal = obstacle.solidity == Solidity::Ethereal || guid.is_some() && self.is(MoverFlags::ETHEREAL);
        if is_ethereal && (is_stepping || self.is(MoverFlags::MISSILE)) {
            return Outcome::Clear;
        }
        let query = if is_ethereal { Query::Fit } else { self.query };
        let outcome = self.asking(query, |sweep| sweep.meet_shapes(obstacle, false));
        if outcome == Outcome::Clear || is_stepping {
            return outcome;
        }
        match guid {
            None => self.blame_environment(outcome),
            Some(guid) if self.result.objects_hit.contains(&guid) => {}
            Some(guid) => self.result.objects_hit.push(guid),
        }
        if is_ethereal {
            self.result.collision_normal = None;
            return Outcome::Clear;
        }
        outcome
    }

    fn meet_shapes(&mut self, obstacle: &'a Obstacle, is_building: bool) -> Outcome {
        let is_in_the_way = |outcome: &Outcome| *outcome != Outcome::Clear;
        let first = match &obstacle.shapes {
            Shapes::Trees(parts) => parts
                .iter()
                .map(|part| self.meet_tree(part.solid(), part.seat, Owner::Part { obstacle, part, is_building }))
                .find(is_in_the_way),
            Shapes::Cylinders(cylinders) => {
                cylinders.iter().map(|it| self.meet_round(it, obstacle)).find(is_in_the_way)
            }
            Shapes::Spheres(spheres) => spheres.iter().map(|it| self.meet_round(it, obstacle)).find(is_in_the_way),
        };
        first.unwrap_or(Outcome::Clear)
    }
}

impl Outcome {
    /// A touch that was noted at a spot which has since been given up no longer counts.
    fn also_forgetting<T>(self, noted: &mut Option<T>) -> Self {
        noted.take_if(|_| self != Self::Clear);
        self
    }
}
