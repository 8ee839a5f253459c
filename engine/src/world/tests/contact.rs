//! What live objects do when they meet: doors, missiles, monsters and players.

use super::motion::{forward, guard, movement, run};
use super::reports::{at, creature, running};
use super::*;
use crate::dat::{DataId, Id, records::MotionCommand};

const DOOR: Guid = GUARD;
const DOORWAY: [f32; 2] = [60.0, 7.0];
const PEACEFUL: ObjectDescriptionFlag = ObjectDescriptionFlag::PLAYER;

/// The player faces north, from some metres north of a shut door that stands in a field.
fn with_door(metres: f32) -> World {
    let mut world = world();
    let door = create(DOOR, 0, |physics| {
        physics.setup_id = Some(DataId(0x0200_0040));
        physics.motion_id = Some(Id::new(0x0900_0002));
        physics.position = Some(at(DOORWAY, 0.0));
    });
    hear(&mut world, [creature(PLAYER, at([60.0, 7.0 + metres], 0.0), PEACEFUL), door]);
    world
}

fn swing_door(world: &mut World, stamp: u16, is_open: bool) {
    let motion = if is_open { MotionCommand::On } else { MotionCommand::Off };
    let state = if is_open { PhysicsState::ETHEREAL } else { PhysicsState::empty() };
    hear(world, [movement(stamp, forward(motion)), set_state(DOOR, state, stamp)]);
}

/// Gives how far north of the door the player ends.
fn run_player(world: &mut World, heading: f32, seconds: f32) -> f32 {
    let player = world.player_mut().unwrap();
    player.face(heading);
    player.set_motion(running());
    run(world, seconds);
    world.player_mut().unwrap().set_motion(Default::default());
    world.player().unwrap().position().unwrap().frame.origin.y - DOORWAY[1]
}

#[test]
fn a_door_stays_ethereal_until_the_player_has_left_it() {
    for (is_predicting, heading) in [(true, 0.0), (true, 180.0), (false, 0.0)] {
        let mut world = with_door(-2.0);
        world.set_predicting(is_predicting);
        swing_door(&mut world, 1, true);
        run(&mut world, 1.0);
        assert!(run_player(&mut world, 0.0, 0.5).abs() < 0.1);
        swing_door(&mut world, 2, false);
        run(&mut world, 2.0);
        let side = run_player(&mut world, heading, 1.0);
        assert!(side.abs() > 3.8, "{side}");
        let back = run_player(&mut world, heading + 180.0, 2.0);
        assert!(back * side.signum() > 0.4, "{back}");
    }
}

#[test]
fn a_player_who_pushes_squarely_at_a_door_goes_on_when_it_opens() {
    let mut world = with_door(-2.0);
    assert!(run_player(&mut world, 0.0, 1.0) < -0.4);
    hear(&mut world, [set_state(DOOR, PhysicsState::GRAVITY, 1)]);
    assert!(run_player(&mut world, 0.0, 1.0) < -0.4, "leaning on a door does not open it");
    swing_door(&mut world, 2, true);
    assert!(run_player(&mut world, 0.0, 1.0) > 3.0);
}

/// Shoots north at a shallow angle past a player's middle, and gives the missile's body a second later.
fn shoot_at(player: Guid, state: PhysicsState, elasticity: Option<f32>, x: f32) -> crate::physics::Body {
    let mut world = world();
    let bolt = create(GUARD, 0, |physics| {
        physics.setup_id = None;
        physics.scale = Some(0.2);
        physics.position = Some(Position { frame: Frame::at(Vec3::new(x, 2.0, 95.2)), ..at(DOORWAY, 0.0) });
        physics.velocity = Some(Vec3::Y * 15.0);
        physics.state = PhysicsState::MISSILE | state;
        physics.elasticity = elasticity;
    });
    hear(&mut world, [creature(player, at(DOORWAY, 0.0), PEACEFUL), bolt]);
    run(&mut world, 1.0);
    guard(&world).body().unwrap().clone()
}

#[test]
fn a_bolt_stops_dead_at_any_player_and_other_missiles_bounce_by_their_elasticity() {
    for player in [PLAYER, GEM] {
        let bolt = shoot_at(player, PhysicsState::INELASTIC, None, 60.3);
        assert_eq!(bolt.velocity, Vec3::ZERO);
        assert!((6.0..7.0).contains(&bolt.position.frame.origin.y), "{bolt:?}");
    }
    let speed = |elasticity| shoot_at(PLAYER, PhysicsState::empty(), Some(elasticity), 60.0).velocity.y;
    assert!(speed(0.1) < speed(0.0) - 1.0, "{} and {}", speed(0.1), speed(0.0));
}

/// Whether one who runs north at another gets by it.
fn passes(runner: (Guid, ObjectDescriptionFlag), blocker: (Guid, ObjectDescriptionFlag)) -> bool {
    let mut world = world();
    hear(&mut world, [creature(runner.0, at([60.0, 4.0], 0.0), runner.1)]);
    hear(&mut world, [creature(blocker.0, at(DOORWAY, 0.0), blocker.1)]);
    world.objects.get_mut(runner.0).unwrap().set_motion(running());
    run(&mut world, 1.0);
    world.object(runner.0).unwrap().position().unwrap().frame.origin.y > DOORWAY[1]
}

#[test]
fn a_monster_does_not_walk_through_any_player() {
    for player in [PLAYER, GEM] {
        assert!(!passes((GUARD, ObjectDescriptionFlag::ATTACKABLE), (player, PEACEFUL)));
    }
}

#[test]
fn each_pair_of_players_collides_by_its_own_killer_status() {
    let killer = PEACEFUL | ObjectDescriptionFlag::PLAYER_KILLER;
    let lite = PEACEFUL | ObjectDescriptionFlag::PK_LITE_STATUS;
    let free = PEACEFUL | ObjectDescriptionFlag::FREE_PK_STATUS;
    let pairs = [
        (PEACEFUL, PEACEFUL, true),
        (PEACEFUL, killer, true),
        (killer, lite, true),
        (killer, killer, false),
        (lite, lite, false),
        (PEACEFUL, free, false),
        (free, killer, false),
    ];
    for (one, other, is_passable) in pairs {
        for (runner, blocker) in [(PLAYER, GUARD), (GUARD, PLAYER), (GUARD, GEM)] {
            assert_eq!(passes((runner, one), (blocker, other)), is_passable, "{runner} {one:?}, {blocker} {other:?}");
        }
    }
    assert!(!passes((PLAYER, free), (GUARD, PEACEFUL)));
}
