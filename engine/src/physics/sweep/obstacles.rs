//! Testing the check position against everything in the cells that it touches.

use super::trees::Owner;
use super::{Outcome, Query, Transition};
use crate::physics::obstacle::{Obstacle, Seat, Shapes};
use crate::physics::{Block, Culprit, MoverFlags, Solidity};
use crate::space::CellId;
use glam::Vec3A;

/// Covers the tolerances of the exact tests, so that skipping by boxes changes no result.
const BOX_MARGIN: f32 = 0.05;

impl<'a> Transition<'a> {
    /// Tests the check position's own cell, which may move it `attempts` times, and then each other cell once.
    pub(super) fn offer(&mut self, attempts: u32) -> Outcome {
        let mut outcome = Outcome::Ok;
        let own = self.trial.cell;
        for _ in 0..attempts {
            outcome = self.offer_to_cell(own);
            match outcome {
                Outcome::Ok => {
                    let outcome = self.offer_to_neighbours();
                    if outcome != Outcome::Ok {
                        // A touch that was noted at a position which has since been given up no longer counts.
                        self.back_face = None;
                    }
                    return outcome;
                }
                Outcome::Collided => break,
                Outcome::Adjusted | Outcome::Slid => {}
            }
        }
        outcome
    }

    fn offer_to_neighbours(&mut self) -> Outcome {
        let own = self.trial.cell;
        let holder = self.find_cells();
        // A step up in one cell rebuilds the list, and the loop goes on through the new one, as in retail.
        let mut next = 0;
        while let Some(&cell) = self.cells.cells.get(next) {
            next += 1;
            if cell == own {
                continue;
            }
            let outcome = self.offer_to_cell(cell);
            if outcome != Outcome::Ok {
                return outcome;
            }
        }
        let Some(holder) = holder else {
            self.note_hit(|| Culprit::Void);
            return Outcome::Collided;
        };
        self.trial.origin += holder.landblock().offset_to(self.trial.cell.landblock());
        self.trial.cell = holder;
        Outcome::Ok
    }

    /// Lists the cells that the check position touches, and returns the one that holds it.
    fn find_cells(&mut self) -> Option<CellId> {
        let stage = self.stage;
        let home = &*self.home.landblock;
        let from = self.trial.cell;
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
        let Some(block) = self.block(cell.landblock()) else { return Outcome::Ok };
        let mut outcome = self.find_env_collisions(block, cell);
        if outcome == Outcome::Ok && self.query != Query::InitialPlacement {
            outcome = self.find_obj_collisions(block, cell);
        }
        if outcome == Outcome::Slid {
            self.result.contact = None;
        }
        outcome
    }

    /// Tests a room's walls, or a land cell's terrain and building.
    #[inline(always)]
    fn find_env_collisions(&mut self, block: &'a Block, cell: CellId) -> Outcome {
        let landblock = &*block.landblock;
        if let Some(room) = landblock.room(cell) {
            let Some(solid) = &room.shape.solid else { return Outcome::Ok };
            let outcome = self.meet_tree(solid, Seat::new(&room.frame, 1.0), Owner::Room(cell));
            self.blame_environment(outcome);
            return outcome;
        }
        let mut outcome = self.meet_ground(&landblock.terrain, cell);
        if outcome == Outcome::Ok
            && let Some(building) = landblock.building_index(cell)
            && let Some(shell) = &block.shells[building]
        {
            outcome = self.meet_shapes(shell, true);
            self.blame_environment(outcome);
        }
        outcome
    }

    /// Tests the objects that have a shadow in a cell, until one is in the way.
    #[inline(always)]
    fn find_obj_collisions(&mut self, block: &'a Block, cell: CellId) -> Outcome {
        for obstacle in block.fixtures_in(cell).iter().chain(self.stage.shadow_objects_in(cell)) {
            if self.is_near(obstacle) && obstacle.id != self.mover.id.into() {
                let outcome = self.meet_obstacle(obstacle);
                if outcome != Outcome::Ok {
                    return outcome;
                }
            }
        }
        Outcome::Ok
    }

    fn blame_environment(&mut self, outcome: Outcome) {
        self.result.collided_with_environment |= outcome != Outcome::Ok && !self.in_contact;
    }

    #[inline]
    fn is_near(&self, obstacle: &Obstacle) -> bool {
        let min = Vec3A::from(obstacle.bounds.min);
        let max = Vec3A::from(obstacle.bounds.max);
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
            return Outcome::Ok;
        }
        let query = if is_ethereal { Query::Placement } else { self.query };
        let outcome = self.asking(query, |sweep| sweep.meet_shapes(obstacle, false));
        if outcome == Outcome::Ok || is_stepping {
            return outcome;
        }
        match guid {
            None => self.blame_environment(outcome),
            Some(guid) if self.result.objects_hit.contains(&guid) => {}
            Some(guid) => self.result.objects_hit.push(guid),
        }
        if is_ethereal {
            self.result.collision_normal = None;
            return Outcome::Ok;
        }
        outcome
    }

    fn meet_shapes(&mut self, obstacle: &'a Obstacle, is_building: bool) -> Outcome {
        let is_in_the_way = |outcome: &Outcome| *outcome != Outcome::Ok;
        let first = match &obstacle.shapes {
            Shapes::Trees(parts) => parts
                .iter()
                .map(|part| self.meet_tree(part.solid(), part.seat, Owner::Part { obstacle, part, is_building }))
                .find(is_in_the_way),
            Shapes::Cylinders(cylinders) => {
                cylinders.iter().map(|cylinder| self.meet_round(cylinder, obstacle)).find(is_in_the_way)
            }
            Shapes::Spheres(spheres) => {
                spheres.iter().map(|sphere| self.meet_round(sphere, obstacle)).find(is_in_the_way)
            }
        };
        first.unwrap_or(Outcome::Ok)
    }
}
