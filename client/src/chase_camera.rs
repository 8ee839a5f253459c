//! The camera behind the player.

use crate::input::CameraMode;
use acdream_engine::game::GameState;
use acdream_engine::net::messages::CombatMode;
use acdream_engine::physics::{CollisionBlocks, LiveObject, PhysicsWorld, Solidity};
use acdream_engine::render::Camera;
use acdream_engine::space::{Frame, Guid, Position, heading_along, shortest_turn};
use acdream_engine::world::{RenderObject, RenderSnapshot};
use glam::{FloatExt, Quat, Vec3};
use std::collections::HashMap;
use std::sync::Arc;

/// The camera looks at, and swings about, a point this far above the player's feet.
const PIVOT_HEIGHT: f32 = 1.55;
/// The camera keeps this far from walls, which is more than its near plane needs.
const CLEARANCE: f32 = 0.25;
/// The player's own body begins to fade when the camera is this near, and is gone inside its head.
const FADES_FROM: f32 = 0.95;
const INSIDE_HEAD: f32 = 0.45;
/// Seconds in which the camera makes up about two thirds of a turn, of a step up or down, of the way back out from a
/// wall, of a swing to show an opponent, and of a tilt with the ground.
const HEADING_TIME: f32 = 0.06;
const HEIGHT_TIME: f32 = 0.1;
const LENGTH_TIME: f32 = 0.25;
const OPPONENT_TIME: f32 = 0.35;
const SLOPE_TIME: f32 = 0.5;
/// In metres. A player who falls stays in the picture.
const LONGEST_HEIGHT_LAG: f32 = 0.6;
/// A player who moves farther than this in one frame has been teleported, and the camera jumps with it.
const LONGEST_STEP: f32 = 10.0;
/// An opponent within this many metres is seen from at least so many degrees to one side, unless from high above.
const MELEE_DISTANCE: f32 = 3.5;
const OPPONENT_ANGLE: f32 = 35.0;
/// An opponent that is kept in view is at most so many degrees from the middle of the picture.
const WIDEST_OPPONENT_ANGLE: f32 = 36.0;
const TILT_OVER_HEAD: f32 = 50.0;
const MIN_TILT: f32 = -60.0;
const MAX_TILT: f32 = 85.0;
const MIN_BOOM_LENGTH: f32 = 1.0;
const MAX_BOOM_LENGTH: f32 = 40.0;
/// One step of zooming in multiplies the boom's length by this.
const ZOOM_FACTOR: f32 = 0.85;

/// Where the camera would be if nothing were in the way. Angles are in degrees.
#[derive(Clone, Copy)]
pub(crate) struct Boom {
    swing: f32,
    tilt: f32,
    length: f32,
}

impl Boom {
    pub(crate) fn of(mode: CameraMode) -> Self {
        let (tilt, length) = match mode {
            CameraMode::Behind => (11.0, 4.6),
            CameraMode::FirstPerson => (0.0, 0.05),
            CameraMode::Down => (80.0, 14.0),
            CameraMode::Map => (85.0, 120.0),
        };
        Self { swing: 0.0, tilt, length }
    }

    pub(crate) fn orbit(&mut self, swing: f32, tilt: f32) {
        self.swing += swing;
        self.tilt = (self.tilt + tilt).clamp(MIN_TILT, MAX_TILT);
    }

    /// Positive steps go nearer.
    pub(crate) fn zoom(&mut self, steps: f32) {
        let length = self.length.max(MIN_BOOM_LENGTH) * ZOOM_FACTOR.powf(steps);
        self.length = length.clamp(MIN_BOOM_LENGTH, MAX_BOOM_LENGTH);
    }
}

/// Where the camera has eased to. Angles are in degrees.
#[derive(Clone, Copy)]
struct Eased {
    player: Position,
    heading: f32,
    /// The height of the feet that the pivot is over, which follows the player's up and down stairs.
    ground_height: f32,
    /// The swing that is added to the player's own, to show an opponent.
    opponent_swing: f32,
    /// How steeply the ground rises in the direction of the view.
    slope: f32,
    length: f32,
}

/// A solid object, as the camera's physics has it.
struct Solid {
    position: Position,
    pose: Vec<Frame>,
    /// Only an object that collides by its parts' trees changes shape with its pose.
    has_tree: bool,
}

impl Solid {
    fn is_as(&self, object: &RenderObject) -> bool {
        self.position == object.position && (!self.has_tree || self.pose == object.pose)
    }
}

pub(crate) struct ChaseCamera {
    pub boom: Boom,
    /// Whether the camera swings round to an opponent that would be out of the picture.
    pub keeps_opponent_in_view: bool,
    blocks: Arc<CollisionBlocks>,
    /// The land and its buildings alone, since an object must not hide itself from the pointer.
    physics: PhysicsWorld,
    /// The same with the solid objects nearby. Creatures are left out, so passers-by do not shove the camera.
    physics_with_solids: PhysicsWorld,
    solids: HashMap<Guid, Solid>,
    eased: Option<Eased>,
}

/// The share of a gap that is closed in `seconds`, if it falls to about a third in `time`.
fn share(seconds: f32, time: f32) -> f32 {
    1.0 - (-seconds / time).exp()
}

/// Whom the player is ready to fight.
pub(crate) fn opponent(state: GameState<'_>) -> Option<Guid> {
    let selected = state.selected().filter(|object| object.is_creature() && !object.is_dead())?;
    (state.combat_mode() != CombatMode::NonCombat).then_some(selected.guid)
}

impl ChaseCamera {
    /// Stays as it is aimed, but collides with land that has been patched.
    pub(crate) fn reload(&mut self, blocks: Arc<CollisionBlocks>) {
        *self = Self { boom: self.boom, eased: self.eased, ..Self::new(blocks) };
    }

    pub(crate) fn new(blocks: Arc<CollisionBlocks>) -> Self {
        Self {
            boom: Boom::of(CameraMode::Behind),
            keeps_opponent_in_view: false,
            blocks,
            physics: PhysicsWorld::default(),
            physics_with_solids: PhysicsWorld::default(),
            solids: HashMap::new(),
            eased: None,
        }
    }

    /// Moves the camera on by `seconds`, behind the player, and fades the player if the camera is near its head.
    pub(crate) fn follow(
        &mut self,
        render_snapshot: &mut RenderSnapshot,
        opponent: Option<Guid>,
        seconds: f32,
    ) -> Camera {
        let player = render_snapshot.position;
        self.physics.centre_on_cell(&self.blocks, player.cell);
        self.place_solids(render_snapshot);
        let mut eased = self.ease(render_snapshot, opponent, seconds);

        let head = Position { frame: Frame::at(player.frame.origin + Vec3::Z * PIVOT_HEIGHT), ..player };
        let head = self.physics.locate(&head, Vec3::ZERO).unwrap_or(head);
        let pivot =
            self.physics_with_solids.reach(CLEARANCE, &head, Vec3::Z * (eased.ground_height - player.frame.origin.z));
        let tilt = (self.boom.tilt - eased.slope).clamp(MIN_TILT, MAX_TILT);
        let rotation = Frame::facing(Vec3::ZERO, eased.heading + self.boom.swing + eased.opponent_swing).orientation
            * Quat::from_rotation_x(-tilt.to_radians());
        let forward = rotation * Vec3::Y;
        // The camera comes in at once, as it would otherwise be inside a wall, and eases out again.
        let length = eased.length.lerp(self.boom.length, share(seconds, LENGTH_TIME)).min(self.boom.length);
        let eye = self.physics_with_solids.reach(CLEARANCE, &pivot, forward * -length);
        eased.length = pivot.offset_to(&eye).length();
        self.eased = Some(eased);
        fade_player(render_snapshot, eased.length);
        Camera::new(&eye, pivot.origin_in(eye.cell.landblock()) + forward * 0.1)
    }

    fn ease(&self, render_snapshot: &RenderSnapshot, opponent: Option<Guid>, seconds: f32) -> Eased {
        let player = render_snapshot.position;
        // The view answers the mouse at once, and the body comes round after it.
        let heading = render_snapshot.turning_to.unwrap_or(player.frame.heading());
        let height = player.frame.origin.z;
        let slope = render_snapshot.ground_normal.map(|normal| self.slope_ahead(normal, heading));
        let Some(last) = self.eased.filter(|last| last.player.offset_to(&player).length() < LONGEST_STEP) else {
            return Eased {
                player,
                heading,
                ground_height: height,
                opponent_swing: 0.0,
                slope: slope.unwrap_or(0.0),
                length: self.boom.length,
            };
        };
        let opponent = opponent.and_then(|guid| render_snapshot.object(guid));
        let opponent_swing = opponent.map_or(0.0, |opponent| {
            self.swing_to_show(player.offset_to(&opponent.position), heading, last.opponent_swing)
        });
        let ground_height = last.ground_height.lerp(height, share(seconds, HEIGHT_TIME));
        Eased {
            player,
            heading: shortest_turn(last.heading + shortest_turn(heading - last.heading) * share(seconds, HEADING_TIME)),
            ground_height: ground_height.max(height - LONGEST_HEIGHT_LAG).min(height + LONGEST_HEIGHT_LAG),
            opponent_swing: last.opponent_swing.lerp(opponent_swing, share(seconds, OPPONENT_TIME)),
            slope: last.slope.lerp(slope.unwrap_or(last.slope), share(seconds, SLOPE_TIME)),
            length: last.length,
        }
    }

    /// Tilting with the ground shows what is up a hill, and keeps the camera out of the hill on the way down. A view from
    /// high above needs neither.
    fn slope_ahead(&self, ground_normal: Vec3, heading: f32) -> f32 {
        if self.boom.tilt >= TILT_OVER_HEAD {
            return 0.0;
        }
        let ahead = Frame::facing(Vec3::ZERO, heading + self.boom.swing).orientation * Vec3::Y;
        (-ground_normal.dot(ahead)).atan2(ground_normal.z).to_degrees()
    }

    /// The least swing that brings an opponent at `offset` out from behind the player. It keeps to the side that it is on.
    fn swing_to_show(&self, offset: Vec3, heading: f32, swing_so_far: f32) -> f32 {
        let is_near = (f32::EPSILON..MELEE_DISTANCE).contains(&offset.length());
        let is_body_in_way = self.boom.length >= MIN_BOOM_LENGTH && self.boom.tilt < TILT_OVER_HEAD;
        let off_view = shortest_turn(heading + self.boom.swing - heading_along(offset));
        if self.keeps_opponent_in_view && off_view.abs() > WIDEST_OPPONENT_ANGLE {
            return WIDEST_OPPONENT_ANGLE.copysign(off_view) - off_view;
        }
        if !is_near || !is_body_in_way || off_view.abs() >= OPPONENT_ANGLE {
            return 0.0;
        }
        OPPONENT_ANGLE.copysign(off_view + swing_so_far) - off_view
    }

    /// Brings the solid objects up to date. Only one that has come, moved or gone costs anything.
    fn place_solids(&mut self, render_snapshot: &RenderSnapshot) {
        let player = render_snapshot.position;
        let physics = &mut self.physics_with_solids;
        let has_new_land = physics.centre_on_cell(&self.blocks, player.cell);
        let is_solid = |object: &&RenderObject| {
            object.blocks_camera && player.offset_to(&object.position).length() < MAX_BOOM_LENGTH
        };
        self.solids.retain(|guid, solid| {
            let object = render_snapshot.object(*guid).filter(is_solid).filter(|_| !has_new_land);
            let is_unchanged = object.is_some_and(|object| solid.is_as(object));
            if !is_unchanged {
                physics.remove(*guid);
            }
            is_unchanged
        });
        for object in render_snapshot.objects.iter().filter(is_solid) {
            let RenderObject { guid, position, scale, ref pose, .. } = *object;
            if let Some(model) = object.model.as_ref().filter(|_| !self.solids.contains_key(&guid)) {
                physics.put(&LiveObject {
                    killer_status: None,
                    guid,
                    model,
                    position,
                    scale,
                    pose: pose.clone(),
                    solidity: Solidity::Solid,
                });
                self.solids.insert(guid, Solid { position, pose: pose.clone(), has_tree: model.has_physics_tree() });
            }
        }
    }

    /// Finds the cell of a point that may be anywhere, such as a free camera's position.
    pub(crate) fn locate(&mut self, point: &Position) -> Position {
        self.physics.centre_on_cell(&self.blocks, point.cell);
        let landblock = self.physics.landblock(point.cell.landblock());
        let cell =
            landblock.and_then(|landblock| landblock.indoor_cells().find(|cell| cell.contains(point.frame.origin)));
        cell.map(|cell| Position { cell: cell.id, ..*point })
            .or_else(|| self.physics.locate(point, Vec3::ZERO))
            .unwrap_or(*point)
    }

    /// Whether nothing solid is between the camera and a point.
    pub(crate) fn can_see(&self, camera: &Camera, point: Vec3) -> bool {
        let eye = Position { cell: camera.cell, frame: Frame::at(camera.eye) };
        let reached = self.physics.reach(CLEARANCE / 2.0, &eye, point - camera.eye);
        reached.origin_in(camera.cell.landblock()).distance(point) < CLEARANCE
    }
}

/// Fades the player, and what it holds, for a camera at this distance.
fn fade_player(render_snapshot: &mut RenderSnapshot, distance: f32) {
    let opacity = f32::inverse_lerp(INSIDE_HEAD, FADES_FROM, distance).clamp(0.0, 1.0);
    let player = render_snapshot.player;
    for object in &mut render_snapshot.objects {
        if object.guid == player {
            object.is_drawn &= opacity > 0.0;
        }
        if object.guid == player || object.holder == Some(player) {
            object.opacity *= opacity;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use acdream_engine::game::Command;
    use acdream_engine::{land::Assets, sandbox, space::Location};
    use acdream_tests::simulation::{Simulation, sandbox_blocks};

    const FRAME: f32 = 1.0 / 60.0;
    const OPEN_GROUND: &str = "0xA9B40019 [84 7 94]";

    fn playing_at(start: &str, heading: f32) -> Simulation {
        let mut world = Simulation::new(Some(start));
        world.join("ash");
        world.command(0, Command::Face(heading));
        world.run(2.0);
        world
    }

    fn scene(world: &Simulation) -> RenderSnapshot {
        world.players[0].game.render_snapshot().unwrap()
    }

    fn named(scene: &RenderSnapshot, name: &str) -> Guid {
        scene.objects.iter().find(|object| &*object.name == name).unwrap().guid
    }

    #[test]
    fn a_shut_door_stops_the_camera_which_eases_out_when_it_opens() {
        // The door is behind the player, at an x of 104.85.
        let mut world = playing_at("0xA9B40024 [103 84 94]", 270.0);
        let mut chase = ChaseCamera::new(sandbox_blocks());
        chase.boom.orbit(0.0, -11.0);
        let shut = chase.follow(&mut scene(&world), None, FRAME).eye;
        assert!((104.0..104.85).contains(&shut.x), "{shut}");
        world.command(0, Command::Use(named(&scene(&world), "Door")));
        world.run(4.0);
        let mut open = RenderSnapshot {
            position: "0xA9B40024 [103 84 94.005]".parse::<Location>().unwrap().position(),
            ..scene(&world)
        };
        open.position.frame = Frame::facing(open.position.frame.origin, 270.0);
        let first = chase.follow(&mut open, None, FRAME).eye;
        assert!((0.05..0.4).contains(&(first.x - shut.x)), "{first}");
        let last = chase.follow(&mut open, None, 5.0).eye;
        assert!(last.x > 107.0, "{last}");
    }

    #[test]
    fn the_camera_eases_after_a_turn_and_a_step_and_jumps_with_a_teleport() {
        let mut scene = scene(&playing_at(OPEN_GROUND, 0.0));
        let mut chase = ChaseCamera::new(sandbox_blocks());
        let settled = |scene: &mut RenderSnapshot| ChaseCamera::new(sandbox_blocks()).follow(scene, None, FRAME).eye;
        for (rise, heading) in [(0.4, 0.0), (0.0, 330.0)] {
            let before = chase.follow(&mut scene, None, 5.0).eye;
            scene.position.frame = Frame::facing(scene.position.frame.origin + Vec3::Z * rise, heading);
            let moved = chase.follow(&mut scene, None, FRAME).eye.distance(before);
            assert!((0.1..0.3).contains(&(moved / settled(&mut scene).distance(before))), "{moved}");
            assert!(chase.follow(&mut scene, None, 1.0).eye.distance(settled(&mut scene)) < 0.01);
        }
        scene.position = "0xA9B40001 [12 12 110]".parse::<Location>().unwrap().position();
        assert_eq!(chase.follow(&mut scene, None, FRAME).eye, settled(&mut scene));
    }

    #[test]
    fn the_camera_tilts_with_the_ground_by_degrees_and_stays_so_through_a_jump() {
        let mut scene = scene(&playing_at(OPEN_GROUND, 0.0));
        assert_eq!(scene.ground_normal, Some(Vec3::Z));
        let mut chase = ChaseCamera::new(sandbox_blocks());
        let mut tilt_on = |slope: Option<f32>, seconds| {
            scene.ground_normal = slope.map(|degrees| Quat::from_rotation_x(degrees.to_radians()) * Vec3::Z);
            let camera = chase.follow(&mut scene, None, seconds);
            (camera.eye - camera.target).normalize().z.asin().to_degrees().round()
        };
        assert_eq!(tilt_on(Some(0.0), FRAME), 11.0);
        assert_eq!(tilt_on(Some(-30.0), FRAME), 12.0);
        assert_eq!(tilt_on(Some(-30.0), 9.0), 41.0);
        assert_eq!(tilt_on(None, 9.0), 41.0);
        assert_eq!(tilt_on(Some(20.0), 9.0), -9.0);
    }

    #[test]
    fn the_body_fades_as_the_camera_nears() {
        let scene = scene(&playing_at(OPEN_GROUND, 0.0));
        let opacities = [1.0, 0.7, 0.05].map(|length| {
            let mut scene = scene.clone();
            let mut chase = ChaseCamera::new(sandbox_blocks());
            chase.boom.length = length;
            chase.follow(&mut scene, None, FRAME);
            (scene.object(scene.player).unwrap().opacity * 100.0).round()
        });
        assert_eq!(opacities, [100.0, 50.0, 0.0]);
    }

    #[test]
    fn an_opponent_at_arms_length_is_seen_beside_the_player() {
        let mut scene = scene(&playing_at(OPEN_GROUND, 0.0));
        let smith = named(&scene, "Smith");
        let here = scene.position;
        for sideways in [-0.5, 0.0, 0.2] {
            let there = here.frame.origin + Vec3::new(sideways, 1.3, 0.0);
            let opponent = scene.objects.iter_mut().find(|object| object.guid == smith).unwrap();
            opponent.position = Position { frame: Frame::at(there), ..here };
            // How far from the player's middle the line of sight passes.
            let mut miss = |opponent| {
                let mut chase = ChaseCamera::new(sandbox_blocks());
                chase.follow(&mut scene, opponent, FRAME);
                let eye = chase.follow(&mut scene, opponent, 5.0).eye;
                (there - eye).truncate().normalize().perp_dot((here.frame.origin - eye).truncate()).abs()
            };
            assert!(miss(None) < 0.4);
            assert!(miss(Some(smith)) > 0.55);
        }
    }

    #[test]
    fn an_opponent_behind_the_player_is_brought_into_view_if_the_option_is_on() {
        let mut scene = scene(&playing_at(OPEN_GROUND, 0.0));
        let smith = named(&scene, "Smith");
        let here = scene.position;
        let there = here.frame.origin + Vec3::new(2.0, -10.0, 0.0);
        let opponent = scene.objects.iter_mut().find(|object| object.guid == smith).unwrap();
        opponent.position = Position { frame: Frame::at(there), ..here };
        for is_on in [false, true] {
            let mut chase = ChaseCamera { keeps_opponent_in_view: is_on, ..ChaseCamera::new(sandbox_blocks()) };
            chase.follow(&mut scene, Some(smith), FRAME);
            let camera = chase.follow(&mut scene, Some(smith), 5.0);
            let off_view = (there - camera.eye).angle_between(camera.target - camera.eye).to_degrees();
            assert_eq!(off_view < WIDEST_OPPONENT_ANGLE, is_on, "{off_view}");
        }
    }

    #[test]
    fn the_camera_stays_in_the_room_whichever_way_it_is_swung() {
        let mut chase = ChaseCamera::new(CollisionBlocks::new(Assets::new(sandbox::dats_or(None).unwrap()).unwrap()));
        let position = "0xA9B40100 [88.9 38.9 94.105]".parse::<Location>().unwrap().position();
        chase.boom.zoom(-9.0);
        for step in 0..200 {
            chase.boom.orbit(37.0, if step % 20 < 10 { 11.0 } else { -11.0 });
            let camera = chase.follow(&mut RenderSnapshot { position, ..RenderSnapshot::default() }, None, 1.0);
            let is_inside = camera.eye.cmplt(Vec3::new(89.6, 39.6, 97.4)).all() && camera.eye.z > 94.2;
            assert!(is_inside && chase.can_see(&camera, camera.target), "{camera:?}");
        }
    }
}
