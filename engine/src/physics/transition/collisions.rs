//! Testing the check position against everything in the cells that it touches.

use super::bsp::{PlacedTree, TreeOwner};
use super::{InsertType, Transition, TransitionState};
use crate::land::{PhysicsBsp, Terrain};
use crate::physics::obstacle::{BspPart, LocalSpace, Obstacle, Shadow, Shapes};
use crate::physics::{Collider, CollisionBlock, MoverFlags, PhysicsWorld, Solidity};
use crate::space::{AabbA, CellId};

/// All that can be run into in one cell.
#[derive(Clone, Copy)]
pub(super) struct CellContents<'a> {
    id: CellId,
    environment: Environment<'a>,
    /// The fixtures of the cell's own landblock.
    fixtures: &'a [Shadow],
    other_objects: &'a [Shadow],
}

#[derive(Clone, Copy)]
enum Environment<'a> {
    Land { terrain: &'a Terrain, building: Option<&'a Obstacle> },
    Indoors { walls: Option<&'a PhysicsBsp>, space: &'a LocalSpace },
}

impl<'a> CellContents<'a> {
    /// `block` must be the cell's own.
    #[inline(always)]
    pub(super) fn of(physics_world: &'a PhysicsWorld, block: &'a CollisionBlock, id: CellId) -> Self {
        let landblock = &*block.landblock;
        let environment = match landblock.indoor_cell(id) {
            Some(cell) => Environment::Indoors { walls: cell.shape.bsp.as_ref(), space: block.space_of(cell) },
            None => {
                let building = landblock.building_index(id).and_then(|index| block.shells[index].as_ref());
                Environment::Land { terrain: &landblock.terrain, building }
            }
        };
        Self { id, environment, fixtures: block.fixtures_in(id), other_objects: physics_world.shadow_objects_in(id) }
    }
}

impl<'a> Transition<'a> {
    /// Tests the check position's own cell, which may move it `attempts` times, and then each other cell once.
    pub(super) fn insert_into_cell(&mut self, attempts: u32) -> TransitionState {
        let mut state = TransitionState::Ok;
        let own = self.check_pos.cell;
        if self.own_cell.id != own {
            // The check position only ever moves to a cell that holds it, which is in a landblock that is loaded.
            let Some(contents) = self.contents_of(own) else { return TransitionState::Collided };
            self.own_cell = contents;
        }
        let contents = self.own_cell;
        for _ in 0..attempts {
            state = self.find_collisions(&contents);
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
            let Some(contents) = self.contents_of(cell) else { continue };
            let state = self.find_collisions(&contents);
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
        self.shift(self.check_pos.shift_to(holder.landblock()));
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
        let holder = self.cell_array.find_cell_list(find_landblock, from, &spheres);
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

    /// `None` if the cell's landblock is not loaded.
    #[inline(always)]
    fn contents_of(&self, cell: CellId) -> Option<CellContents<'a>> {
        Some(CellContents::of(self.physics_world, self.block(cell.landblock())?, cell))
    }

    fn find_collisions(&mut self, cell: &CellContents<'a>) -> TransitionState {
        let mut state = self.find_env_collisions(cell);
        if state == TransitionState::Ok && self.insert_type != InsertType::InitialPlacement {
            state = self.find_obj_collisions(cell);
        }
        if state == TransitionState::Slid {
            self.result.contact = None;
        }
        state
    }

    /// Tests an indoor cell's walls, or a land cell's terrain and building.
    #[inline(always)]
    fn find_env_collisions(&mut self, cell: &CellContents<'a>) -> TransitionState {
        let state = match cell.environment {
            Environment::Indoors { walls: None, .. } => TransitionState::Ok,
            Environment::Indoors { walls: Some(bsp), space } => {
                let owner = TreeOwner::IndoorCell(cell.id);
                self.collide_with_bsp(&PlacedTree { owner, bsp, space, landblock: cell.id.landblock() })
            }
            Environment::Land { terrain, building } => match (self.collide_with_terrain(terrain, cell.id), building) {
                (TransitionState::Ok, Some(shell)) => self.collide_with_shapes(shell, true),
                (state, _) => return state,
            },
        };
        self.mark_environment_hit(state);
        state
    }

    /// Tests the objects that have a shadow in a cell, until one is in the way.
    #[inline(always)]
    fn find_obj_collisions(&mut self, cell: &CellContents<'a>) -> TransitionState {
        let bounds = self.check_bounds(cell.id.landblock());
        match self.collide_with_shadows(cell.fixtures, &bounds) {
            TransitionState::Ok => self.collide_with_shadows(cell.other_objects, &bounds),
            state => state,
        }
    }

    #[inline(always)]
    fn collide_with_shadows(&mut self, shadows: &'a [Shadow], bounds: &AabbA) -> TransitionState {
        first_in_the_way(shadows, |shadow| {
            let is_near = shadow.bounds.overlaps(bounds) && shadow.obstacle.id != self.mover.id.into();
            if is_near { self.collide_with_obstacle(&shadow.obstacle) } else { TransitionState::Ok }
        })
    }

    fn mark_environment_hit(&mut self, state: TransitionState) {
        if state != TransitionState::Ok && !self.in_contact {
            self.result.collided_with_environment = true;
        }
    }

    #[inline(never)]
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

    #[inline(always)]
    pub(super) fn collide_with_shapes(&mut self, obstacle: &'a Obstacle, is_building: bool) -> TransitionState {
        match &obstacle.shapes {
            Shapes::Trees(parts) => self.collide_with_parts(parts, obstacle, is_building),
            Shapes::Cylinders(cylinders) => {
                first_in_the_way(cylinders, |cylinder| self.collide_with_primitive(cylinder, obstacle))
            }
            Shapes::Spheres(spheres) => {
                first_in_the_way(spheres, |sphere| self.collide_with_primitive(sphere, obstacle))
            }
        }
    }

    #[inline(always)]
    fn collide_with_parts(
        &mut self,
        parts: &'a [BspPart],
        obstacle: &'a Obstacle,
        is_building: bool,
    ) -> TransitionState {
        let landblock = obstacle.position.cell.landblock();
        // Only a placement heeds solid leaves, which may reach past the polygons of a shape that is not closed.
        let heeds_leaves = matches!(self.insert_type, InsertType::Placement | InsertType::InitialPlacement);
        for part in parts {
            if heeds_leaves || part.bounds.overlaps(&self.check_bounds(landblock)) {
                let owner = TreeOwner::Part { obstacle, part, is_building };
                let state =
                    self.collide_with_bsp(&PlacedTree { owner, bsp: part.bsp(), space: &part.space, landblock });
                if state != TransitionState::Ok {
                    return state;
                }
            }
        }
        TransitionState::Ok
    }
}

#[inline(always)]
fn first_in_the_way<'a, T>(shapes: &'a [T], mut collide: impl FnMut(&'a T) -> TransitionState) -> TransitionState {
    for shape in shapes {
        let state = collide(shape);
        if state != TransitionState::Ok {
            return state;
        }
    }
    TransitionState::Ok
}
