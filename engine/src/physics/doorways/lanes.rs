//! Where a human should be able to cross an opening, judged by its shape and by the floors beside it.

use crate::land::{Face, IndoorCell, Portal};
use crate::physics::obstacle::{LocalSpace, Shapes};
use crate::physics::{CollisionBlock, Mover, PhysicsWorld, WALKABLE_Z};
use crate::space::{CellId, EPSILON, Frame, Plane, Position};
use glam::Vec3;
use smallvec::SmallVec;

const RADIUS: f32 = Mover::HUMAN.lower.radius;
const STEP_UP: f32 = Mover::HUMAN.step_up;
/// The height of the centre that decides which cell a human is in.
const CENTRE_HEIGHT: f32 = Mover::HUMAN.lower.origin.z;
/// The top of a human's upper sphere.
const HEIGHT: f32 = 1.83;
/// The room that a human needs beyond its own size.
const CLEARANCE: f32 = 0.02;
/// A human has crossed an opening when its centre is this far past it.
pub(super) const THROUGH: f32 = RADIUS + CLEARANCE;
/// How far from an opening its floors are looked for.
const FLOOR_DISTANCE: f32 = 0.6;
/// A door should have steps if the ground before it is no further below it than this.
const HIGHEST_DOOR: f32 = 1.5;
/// A floor that reaches this far in from an opening is a room's, and not a window's sill.
const DEEPEST_SILL: f32 = 1.5;
/// The least gap between lanes, and the most lanes on each side of the middle one.
const LANE_GAP: f32 = 0.25;
const MOST_SIDE_LANES: f32 = 12.0;
/// How far before the edge of a tread the one below it is looked for.
const TOEHOLD: f32 = 0.1;
/// A floor whose normal has a greater z is level, and one whose normal has a lesser one is a slope.
const LEVEL_Z: f32 = 0.98;

/// A line across an opening. It is in the frame of the opening's landblock.
#[derive(Debug, Clone, Copy)]
pub(super) struct Lane {
    /// Where a human's feet are when it is half way through.
    pub threshold: Vec3,
    /// A level unit vector.
    pub forward: Vec3,
}

/// A polygon that can be stood on, with its plane in the frame of the landblock.
struct Floor<'a> {
    face: &'a Face,
    space: &'a LocalSpace,
    plane: Plane,
}

impl Floor<'_> {
    /// Whether a point is over or under the polygon, or all but.
    fn spans(&self, point: Vec3) -> bool {
        const SEAM: f32 = 0.02;
        let foot = self.space.to_local(point.with_z(self.plane.height_at(point)).into());
        self.face.overlaps_disc(foot, SEAM * SEAM)
    }
}

/// An opening, with the cells and the floors near it.
pub(super) struct Surroundings<'a> {
    physics_world: &'a PhysicsWorld,
    own: &'a IndoorCell,
    /// The opening's corners and its normal, which points out of `own`.
    corners: Vec<Vec3>,
    outward: Vec3,
    is_outer: bool,
    /// Whether the outdoors may be within a step behind the opening, and in front of it.
    is_near_outdoors: [bool; 2],
    cells: SmallVec<[&'a IndoorCell; 16]>,
    floors: Vec<Floor<'a>>,
}

impl<'a> Surroundings<'a> {
    pub(super) fn new(
        physics_world: &'a PhysicsWorld,
        block: &'a CollisionBlock,
        own: &'a IndoorCell,
        portal: &Portal,
    ) -> Self {
        let landblock = &*block.landblock;
        let other = portal.leads_to.and_then(|other| landblock.indoor_cell(other));
        let has_exit = |cell: &IndoorCell| cell.portals.iter().any(|portal| portal.leads_to.is_none());
        let mut cells: SmallVec<[&IndoorCell; 16]> = SmallVec::new();
        for joined in std::iter::once(own).chain(other) {
            let neighbours = joined.portals.iter().filter_map(|portal| landblock.indoor_cell(portal.leads_to?));
            for cell in std::iter::once(joined).chain(neighbours) {
                if cells.iter().all(|known| known.id != cell.id) {
                    cells.push(cell);
                }
            }
        }
        let mut surroundings = Self {
            physics_world,
            own,
            corners: portal.corners.iter().map(|corner| own.frame.to_global(*corner)).collect(),
            outward: own.frame.orientation * portal.plane.normal,
            is_outer: other.is_none(),
            is_near_outdoors: [has_exit(own), other.is_none_or(has_exit)],
            cells,
            floors: Vec::new(),
        };
        surroundings.gather_floors(block);
        surroundings
    }

    /// Takes the floors of the cells, of the fixtures in them and, beside the outdoors, of what stands there.
    fn gather_floors(&mut self, block: &'a CollisionBlock) {
        let landblock = &*block.landblock;
        let mut trees = Vec::new();
        let mut cell_ids: Vec<CellId> = Vec::new();
        for cell in &self.cells {
            trees.extend(cell.shape.bsp.as_ref().map(|bsp| (bsp, block.space_of(cell))));
            cell_ids.push(cell.id);
        }
        let mut obstacles = Vec::new();
        if self.is_near_outdoors.contains(&true) {
            let land_cells = self.corners.iter().filter_map(|corner| landblock.id().land_cell_at(*corner));
            cell_ids.extend(land_cells.filter(|cell| cell.landblock() == landblock.id()));
            cell_ids.dedup();
            let buildings = cell_ids.iter().filter_map(|cell| landblock.building_index(*cell));
            obstacles.extend(buildings.filter_map(|building| block.shells[building].as_ref()));
        }
        obstacles.extend(cell_ids.iter().flat_map(|cell| block.fixtures_in(*cell)).map(|shadow| &*shadow.obstacle));
        for obstacle in obstacles {
            if let Shapes::Trees(parts) = &obstacle.shapes {
                trees.extend(parts.iter().map(|part| (part.bsp(), &part.space)));
            }
        }
        for (bsp, space) in trees {
            for face in bsp.faces().iter().filter(|face| face.rise(space.up()) >= WALKABLE_Z) {
                let on_plane = space.to_global(face.plane.normal * -face.plane.d);
                let plane = Plane::through(on_plane, space.rotation * face.plane.normal);
                self.floors.push(Floor { face, space, plane });
            }
        }
    }

    /// The lanes that a human should be able to take. A window has none, nor has a hatch without stairs.
    pub(super) fn lanes(&self) -> Vec<Lane> {
        if self.outward.z.abs() < WALKABLE_Z { self.lanes_through_wall() } else { self.lanes_up_stairs() }
    }

    fn lanes_through_wall(&self) -> Vec<Lane> {
        let Some(forward) = self.outward.with_z(0.0).try_normalize() else { return Vec::new() };
        let across = forward.cross(Vec3::Z);
        let edge_at = |offset: f32| section(&self.corners, across, offset, Vec3::Z);
        let lane_at = |offset: f32| {
            let [threshold, lintel] = edge_at(offset)?;
            // An arch may be lower over a human's shoulders.
            let is_high_enough = |side: f32| {
                edge_at(offset + side).is_some_and(|[_, top]| top.z - threshold.z >= HEIGHT - RADIUS + CLEARANCE)
            };
            let fits =
                lintel.z - threshold.z >= HEIGHT + CLEARANCE && is_high_enough(RADIUS) && is_high_enough(-RADIUS);
            let lane = Lane { threshold, forward };
            (fits && self.has_way_behind(lane) && self.has_way_ahead(lane)).then_some(lane)
        };
        spread(&self.corners, across).filter_map(lane_at).collect()
    }

    fn has_way_behind(&self, lane: Lane) -> bool {
        self.has_way(Lane { forward: -lane.forward, ..lane }, self.is_near_outdoors[0])
    }

    fn has_way_ahead(&self, lane: Lane) -> bool {
        let lacks_steps = || {
            let ground = self.ground_at(lane.threshold + lane.forward * FLOOR_DISTANCE);
            ground.is_some_and(|ground| (lane.threshold.z - ground).abs() < HIGHEST_DOOR)
                && self.floor_at(lane.threshold - lane.forward * DEEPEST_SILL, lane.threshold).is_some()
        };
        self.has_way(lane, self.is_near_outdoors[1]) || self.is_outer && lacks_steps()
    }

    /// Whether a lane leads on to a floor within a step of the threshold, with space above it to stand in.
    fn has_way(&self, Lane { threshold, forward }: Lane, is_near_outdoors: bool) -> bool {
        let point = threshold + forward * FLOOR_DISTANCE;
        let is_indoors = |point: Vec3| self.cells.iter().any(|cell| cell.contains(point));
        let floor = self.floor_at(point, threshold);
        if is_near_outdoors && !is_indoors(point + Vec3::Z * HEIGHT / 2.0) {
            return floor.is_some() || self.ground_at(point).is_some_and(|z| (z - threshold.z).abs() <= STEP_UP);
        }
        floor.is_some_and(|floor| {
            let feet = point.with_z(floor.height_at(point));
            let front = feet + forward * (THROUGH + RADIUS - FLOOR_DISTANCE) + Vec3::Z * (HEIGHT - RADIUS);
            is_indoors(feet + Vec3::Z * HEIGHT) && (is_near_outdoors || is_indoors(front))
        })
    }

    /// The plane of a floor at a point, if it comes within a step of the threshold.
    fn floor_at(&self, point: Vec3, threshold: Vec3) -> Option<Plane> {
        let is_within_step = |floor: &&Floor<'_>| (floor.plane.height_at(threshold) - threshold.z).abs() <= STEP_UP;
        self.floors.iter().filter(is_within_step).find(|floor| floor.spans(point)).map(|floor| floor.plane)
    }

    fn ground_at(&self, point: Vec3) -> Option<f32> {
        let Position { cell, frame } = Position { cell: self.own.id, frame: Frame::at(point) }.outdoors()?;
        Some(self.physics_world.landblock(cell.landblock())?.terrain.height_at(frame.origin))
    }

    /// The level lines on a floor at which a climber's feet pass a height, each with the way up. On a slope that is a
    /// cut across it, and on a level tread each edge that is stepped onto from below the height.
    fn lines_at(&self, floor: &Floor<'_>, height: f32) -> Vec<([Vec3; 2], Vec3)> {
        let corners: Vec<Vec3> = floor.face.corners().map(|corner| floor.space.to_global(corner)).collect();
        if floor.plane.normal.z < LEVEL_Z {
            let forward = -floor.plane.normal.with_z(0.0).normalize();
            return Vec::from_iter(
                section(&corners, Vec3::Z, height, forward.cross(Vec3::Z)).map(|ends| (ends, forward)),
            );
        }
        let step_onto = |(&start, &end): (&Vec3, &Vec3)| {
            let forward = Vec3::Z.cross(end - start).try_normalize()?;
            let nosing = start.midpoint(end);
            let before = nosing - forward * TOEHOLD;
            let is_tread_below = |lower: &Floor<'_>| {
                (nosing.z - STEP_UP..height).contains(&lower.plane.height_at(before)) && lower.spans(before)
            };
            (nosing.z >= height && self.floors.iter().any(is_tread_below)).then_some(([start, end], forward))
        };
        corners.iter().zip(corners.iter().cycle().skip(1)).filter_map(step_onto).collect()
    }

    /// Lanes on the slopes and the stairs that carry a human's centre through an opening in a floor.
    fn lanes_up_stairs(&self) -> Vec<Lane> {
        let level = self.corners.iter().map(|corner| corner.z).sum::<f32>() / self.corners.len() as f32 - CENTRE_HEIGHT;
        let mut lanes = Vec::new();
        for (tread, forward) in self.floors.iter().flat_map(|floor| self.lines_at(floor, level)) {
            let across = forward.cross(Vec3::Z);
            for offset in spread(&tread, across) {
                let threshold = tread[0] + across * (offset - tread[0].dot(across));
                let is_in_opening = |side: f32| {
                    let ends = section(&self.corners, across, offset + side, forward);
                    ends.is_some_and(|[back, front]| {
                        (back.dot(forward) + RADIUS..front.dot(forward)).contains(&threshold.dot(forward))
                    })
                };
                if is_in_opening(RADIUS) && is_in_opening(-RADIUS) {
                    lanes.push(Lane { threshold, forward });
                }
            }
        }
        lanes
    }
}

/// The offsets along `across` at which a human fits between the outermost corners, from the middle outwards.
fn spread(corners: &[Vec3], across: Vec3) -> impl Iterator<Item = f32> + use<> {
    let offsets = corners.iter().map(|corner| corner.dot(across));
    let least = offsets.clone().fold(f32::INFINITY, f32::min);
    let most = offsets.fold(f32::NEG_INFINITY, f32::max);
    let slack = (most - least) / 2.0 - RADIUS - CLEARANCE;
    let side_lanes = (slack / LANE_GAP).ceil().clamp(1.0, MOST_SIDE_LANES);
    let count = if slack >= 0.0 { 2 * side_lanes as u32 + 1 } else { 0 };
    (0..count).map(move |lane| {
        let side = if lane % 2 == 0 { 1.0 } else { -1.0 };
        least.midpoint(most) + side * lane.div_ceil(2) as f32 * slack / side_lanes
    })
}

/// The two ends of the cut through a convex polygon where `axis` measures `offset`, in order along `order`.
fn section(corners: &[Vec3], axis: Vec3, offset: f32, order: Vec3) -> Option<[Vec3; 2]> {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let crossings = edges.filter_map(|(start, end)| {
        let span = (*end - *start).dot(axis);
        let share = (offset - start.dot(axis)) / span;
        (span.abs() > EPSILON && (0.0..=1.0).contains(&share)).then(|| start.lerp(*end, share))
    });
    let by_order = |a: &Vec3, b: &Vec3| a.dot(order).total_cmp(&b.dot(order));
    Some([crossings.clone().min_by(by_order)?, crossings.max_by(by_order)?])
}
