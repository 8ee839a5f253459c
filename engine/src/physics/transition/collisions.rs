//! Testing the check position against everything in the cells that it touches.

use super::bsp::TreeOwner;
use super::{InsertType, Transition, TransitionState};
use crate::physics::obstacle::{Obstacle, Shapes};
use crate::physics::{Collider, CollisionBlock, MoverFlags, Solidity};
use crate::space::CellId;
use glam::Vec3A;

impl<'a> Transition<'a> {
    /// Tests the check position's own cell, which may move it `attempts` times, and then each other cell once.
    pub(super) fn insert_into_cell(&mut self, attempts: u32) -> TransitionState {
        let mut state = TransitionState::Ok;
        let own = self.check_pos.cell;
        for _ in 0..attempts {
            state = self.find_collisions(own);
            match state {
                TransitionState::Ok => {
                    let state = self.check_other_cells();
                    if state != TransitionState::Ok {
                        // A touch that was noted at a position which has since been given up no longer counts.
                        self.neg_poly_hit = None;
                    }
                    return state;
                }
                TransitionState::Collided => break,
                TransitionState::Adjusted | TransitionState::Slid => {}
            }
        }
        state
    }

    fn check_other_cells(&mut self) -> TransitionState {
        let own = self.check_pos.cell;
        let holder = self.build_cell_array();
        // A step up in one cell rebuilds the list, and the loop goes on through the new one, as in retail.
        let mut next = 0;
        while let Some(&cell) = self.cell_array.cells.get(next) {
            next += 1;
            if cell == own {
                continue;
            }
            let state = self.find_collisions(cell);
            if state != TransitionState::Ok {
                return state;
            }
        }
        let Some(holder) = holder else {
            self.record_hit(|| Collider::Void);
            return TransitionState::Collided;
        };
        if self.has_flag(MoverFlags::HEEDS_BARRIERS) && self.physics_world.is_barred(self.cur_pos.cell, holder) {
            return TransitionState::Collided;
        }
        self.check_pos.origin += holder.landblock().offset_to(self.check_pos.cell.landblock());
        self.check_pos.cell = holder;
        TransitionState::Ok
    }

    /// Lists the cells that the check position touches, and returns the one that holds it.
    fn build_cell_array(&mut self) -> Option<CellId> {
        // A step down tests the same position twice: for a floor, and then for room.
        if let Some((point, holder)) = self.listed_at
            && point == self.check_pos
        {
            return holder;
        }
        let physics_world = self.physics_world;
        let home = &*self.home.landblock;
        let from = self.check_pos.cell;
        let find_landblock = |id| if id == home.id() { Some(home) } else { physics_world.landblock(id) };
        let spheres = [self.check_sphere(0), self.check_sphere(1)];
        self.cell_array.find_cell_list(&find_landblock, from, &spheres[..self.sphere_count]);
        let holder = self.cell_array.cell_containing(&find_landblock, from.landblock(), spheres[0].origin);
        if holder.is_some_and(CellId::is_indoors) {
            self.cell_array.hits_interior_cell = true;
        } else if let Some(indoor_cell) =
            find_landblock(from.landblock()).and_then(|landblock| landblock.indoor_cell(from))
        {
            self.cell_array.keep_visible_from(indoor_cell);
        }
        self.listed_at = Some((self.check_pos, holder));
        holder
    }

    fn find_collisions(&mut self, cell: CellId) -> TransitionState {
        let Some(block) = self.block(cell.landblock()) else { return TransitionState::Ok };
        let mut state = self.find_env_collisions(block, cell);
        if state == TransitionState::Ok && self.insert_type != InsertType::InitialPlacement {
            state = self.find_obj_collisions(block, cell);
        }
        if state == TransitionState::Slid {
            self.result.contact = None;
        }
        state
    }

    /// Tests an indoor cell's walls, or a land cell's terrain and building.
    #[inline(always)]
    fn find_env_collisions(&mut self, block: &'a CollisionBlock, cell: CellId) -> TransitionState {
        let landblock = &*block.landblock;
        if let Some(indoor_cell) = landblock.indoor_cell(cell) {
            let Some(bsp) = &indoor_cell.shape.bsp else { return TransitionState::Ok };
            let state = self.collide_with_bsp(bsp, block.space_of(indoor_cell), TreeOwner::IndoorCell(cell));
            self.mark_environment_hit(state);
            return state;
        }
        let mut state = self.collide_with_terrain(&landblock.terrain, cell);
        if state == TransitionState::Ok
            && let Some(building) = landblock.building_index(cell)
            && let Some(shell) = &block.shells[building]
        {
            state = self.collide_with_shapes(shell, true);
            self.mark_environment_hit(state);
        }
        state
    }

    /// Tests the objects that have a shadow in a cell, until one is in the way.
    #[inline(always)]
    fn find_obj_collisions(&mut self, block: &'a CollisionBlock, cell: CellId) -> TransitionState {
        let feet = Vec3A::from(self.check_pos.origin + cell.landblock().offset_to(self.check_pos.cell.landblock()));
        let bounds = self.bounds.map(|corner| feet + corner);
        for shadows in [block.fixtures_in(cell), self.physics_world.shadow_objects_in(cell)] {
            for shadow in shadows {
                if shadow.overlaps_box(bounds) && shadow.obstacle.id != self.mover.id.into() {
                    let state = self.collide_with_obstacle(&shadow.obstacle);
                    if state != TransitionState::Ok {
                        return state;
                    }
                }
            }
        }
        TransitionState::Ok
    }

    fn mark_environment_hit(&mut self, state: TransitionState) {
        self.result.collided_with_environment |= state != TransitionState::Ok && !self.in_contact;
    }

    fn collide_with_obstacle(&mut self, obstacle: &'a Obstacle) -> TransitionState {
        if obstacle.killer_status.is_some_and(|status| self.mover.passes_player(status)) {
            return TransitionState::Ok;
        }
        let is_stepping = self.insert_type == InsertType::StepDown;
        let guid = obstacle.id.guid();
        let is_ethereal =
            obstacle.solidity == Solidity::Ethereal || guid.is_some() && self.has_flag(MoverFlags::ETHEREAL);
        if is_ethereal && (is_stepping || self.has_flag(MoverFlags::MISSILE)) {
            return TransitionState::Ok;
        }
        let insert_type = if is_ethereal { InsertType::Placement } else { self.insert_type };
        let state = self.with_insert_type(insert_type, |transition| transition.collide_with_shapes(obstacle, false));
        if state == TransitionState::Ok || is_stepping {
            return state;
        }
        match guid {
            None => self.mark_environment_hit(state),
            Some(guid) if self.result.objects_hit.contains(&guid) => {}
            Some(guid) => self.result.objects_hit.push(guid),
        }
        if is_ethereal {
            self.result.collision_normal = None;
            return TransitionState::Ok;
        }
        state
    }

    pub(super) fn collide_with_shapes(&mut self, obstacle: &'a Obstacle, is_building: bool) -> TransitionState {
        let is_in_the_way = |state: &TransitionState| *state != TransitionState::Ok;
        let first = match &obstacle.shapes {
            Shapes::Trees(parts) => parts
                .iter()
                .map(|part| {
                    self.collide_with_bsp(part.bsp(), &part.space, TreeOwner::Part { obstacle, part, is_building })
                })
                .find(is_in_the_way),
            Shapes::Cylinders(cylinders) => {
                cylinders.iter().map(|cylinder| self.collide_with_primitive(cylinder, obstacle)).find(is_in_the_way)
            }
            Shapes::Spheres(spheres) => {
                spheres.iter().map(|sphere| self.collide_with_primitive(sphere, obstacle)).find(is_in_the_way)
            }
        };
        first.unwrap_or(TransitionState::Ok)
    }
}
