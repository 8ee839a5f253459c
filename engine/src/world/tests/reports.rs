//! How others are seen to move: by the server's reports of them, and by its orders.

use super::motion::{TICK, guard, movement, run, usual_parameters};
use super::*;
use crate::dat::records::MotionCommand;
use crate::motion::{Controls, InterpretedMotion};

/// Open ground, where the guard usually begins.
const FIELD: [f32; 2] = [60.0, 7.0];

pub(super) fn at([x, y]: [f32; 2], heading: f32) -> Position {
    Position { cell: TOWN, frame: Frame::facing(Vec3::new(x, y, 94.005), heading) }.outdoors().unwrap()
}

pub(super) fn creature(guid: Guid, position: Position, behavior: ObjectDescriptionFlag) -> ServerMessage {
    let mut message = create(guid, if guid == PLAYER { 438 } else { 0 }, |physics| {
        physics.position = Some(position);
        physics.state = PhysicsState::GRAVITY | PhysicsState::EDGE_SLIDE;
    });
    if let ServerMessage::ObjectCreate(description) = &mut message {
        description.weenie_description.r#type = ItemType::CREATURE;
        description.weenie_description.behavior = behavior;
    }
    message
}

pub(super) fn running() -> InterpretedMotion {
    InterpretedMotion::of(Controls { forward: 1, ..Controls::default() }, 1.0)
}

fn with_monster(position: Position) -> World {
    let mut world = world();
    hear(&mut world, [creature(GUARD, position, ObjectDescriptionFlag::ATTACKABLE)]);
    run(&mut world, 0.2);
    world
}

fn report(stamp: u16, position: Position, is_grounded: bool) -> ServerMessage {
    let stamps = ObjectSequences { position: SequenceNumber(stamp), ..ObjectSequences::default() };
    ServerMessage::UpdatePosition { object_id: GUARD, position: PositionUpdate::new(&position, is_grounded, &stamps) }
}

fn order(order: MovementOrder) -> ServerMessage {
    movement(1, Movement { order, ..MotionState::default().into() })
}

fn send_to(place: Position, move_to_params: MoveToParameters) -> ServerMessage {
    let origin = Origin { cell: place.cell, location: place.frame.origin };
    order(MovementOrder::MoveToPosition { origin, move_to_params, my_run_rate: 1.0 })
}

fn jump(velocity: Vec3) -> ServerMessage {
    let [instance, vector] = [0, 1].map(SequenceNumber);
    ServerMessage::VectorUpdate { object_id: GUARD, velocity, omega: Vec3::ZERO, instance, vector }
}

fn shown(world: &World) -> Position {
    world.shown_position(GUARD).unwrap()
}

/// Where the guard is shown now, and after each tick.
fn watch(world: &mut World, seconds: f32) -> Vec<Position> {
    let mut track = vec![shown(world)];
    for _ in 0..(seconds / TICK).round() as u32 {
        world.tick(TICK);
        track.push(shown(world));
    }
    track
}

fn is_shown_falling(world: &World) -> bool {
    guard(world).animator.interpreted_motion().state == Some(MotionCommand::Falling.index())
}

#[test]
fn a_creature_goes_to_a_report_at_no_more_than_twice_a_run_and_blocks_where_it_is_seen() {
    let mut world = with_monster(at(FIELD, 0.0));
    let reported = at([60.0, 11.0], 180.0);
    hear(&mut world, [report(1, reported, true)]);
    let has_room = |world: &World, position| world.physics().has_room(&crate::physics::Mover::HUMAN, position);
    assert!(has_room(&world, &reported));
    let track = watch(&mut world, 1.5);
    for pair in track.windows(2) {
        assert!(pair[0].offset_to(&pair[1]).length() <= 8.01 * TICK, "{pair:?}");
        assert!(pair[0].frame.orientation.angle_between(pair[1].frame.orientation).to_degrees() < 12.1, "{pair:?}");
    }
    assert_eq!(Some(shown(&world)), guard(&world).position());
    assert!(shown(&world).offset_to(&reported).length() < 0.01 && !has_room(&world, &reported));
}

#[test]
fn a_creature_goes_round_a_corner_to_a_report() {
    let walls = world();
    let slim = crate::physics::Mover::HUMAN.scaled(0.9);
    // A corner of the inn lies between the first pair, and its whole length between the second.
    for [from, to] in [[[74.8, 37.5], [79.5, 41.2]], [[74.8, 39.4], [91.5, 39.4]]] {
        let mut world = with_monster(at(from, 0.0));
        let reported = at(to, 0.0);
        hear(&mut world, [report(1, reported, true)]);
        let track = watch(&mut world, 4.0);
        let straight =
            |tenths: u8| Position { frame: track[0].frame.lerp(&reported.frame, f32::from(tenths) / 10.0), ..reported };
        assert!((0..10).any(|tenths| !walls.physics().has_room(&slim, &straight(tenths))), "{from:?}");
        for pair in track.windows(2) {
            assert!(walls.physics().has_room(&slim, &pair[1]), "{pair:?}");
            assert!(pair[0].offset_to(&pair[1]).length() < 0.3, "{pair:?}");
        }
        assert!(shown(&world).offset_to(&reported).length() < 0.01);
    }
}

#[test]
fn a_creature_climbs_onto_a_table_to_a_report() {
    let in_the_inn = |origin: [f32; 3]| Position { cell: CellId(0xA9B4_0100), frame: Frame::at(origin.into()) };
    let on_the_table = in_the_inn([82.8, 32.8, 94.905]);
    for beside in [[85.2, 32.8, 94.105], [82.0, 30.9, 94.105]] {
        let mut world = with_monster(in_the_inn(beside));
        hear(&mut world, [report(1, on_the_table, true)]);
        for pair in watch(&mut world, 2.0).windows(2) {
            // A step onto a bench is made in one tick.
            let step = pair[0].offset_to(&pair[1]);
            assert!(step.truncate().length() < 0.3 && step.z.abs() < 0.6, "{pair:?}");
        }
        assert!(shown(&world).offset_to(&on_the_table).length() < 0.02, "{}", shown(&world));
    }
}

#[test]
fn a_creature_that_cannot_reach_a_report_is_put_there() {
    let mut world = with_monster(at([84.6, 41.0], 0.0));
    let inside_the_inn = Position { cell: CellId(0xA9B4_0100), frame: Frame::at(Vec3::new(84.6, 38.7, 94.105)) };
    hear(&mut world, [report(1, inside_the_inn, true)]);
    run(&mut world, 0.4);
    assert!(!shown(&world).cell.is_indoors());
    run(&mut world, 0.6);
    assert!(shown(&world).offset_to(&inside_the_inn).length() < 0.01);
}

#[test]
fn without_prediction_others_stand_where_the_server_put_them() {
    let mut world = with_monster(at(FIELD, 0.0));
    world.set_predicting(false);
    let reported = at([60.0, 11.0], 180.0);
    hear(&mut world, [movement(1, MotionState::from(running())), report(1, reported, false)]);
    assert!(watch(&mut world, 0.5).iter().all(|position| position.frame.origin == reported.frame.origin));
}

#[test]
fn a_jump_is_one_arc_whatever_is_reported_in_the_air() {
    let arc = |is_reported: bool| {
        let mut world = with_monster(at(FIELD, 0.0));
        hear(&mut world, [jump(Vec3::Z * 5.0)]);
        run(&mut world, 0.1);
        hear(&mut world, is_reported.then(|| report(1, at(FIELD, 0.0), true)));
        run(&mut world, 0.6);
        hear(&mut world, is_reported.then(|| report(2, at([60.0, 8.0], 0.0), false)));
        watch(&mut world, 1.0)
    };
    assert_eq!(arc(true), arc(false));
}

#[test]
fn falling_is_shown_from_the_first_tick_of_a_jump_until_the_last_bounce() {
    let mut world = with_monster(at(FIELD, 0.0));
    hear(&mut world, [jump(Vec3::Z * 8.0)]);
    let mut poses = Vec::new();
    for _ in 0..90 {
        world.tick(TICK);
        poses.push(is_shown_falling(&world));
    }
    poses.dedup();
    assert_eq!(poses, [true, false]);
}

#[test]
fn a_slide_down_a_roof_is_shown_as_falling() {
    let mut world = with_monster(at(FIELD, 0.0));
    let body = &mut world.objects.get_mut(GUARD).unwrap().place.locomotion_mut().unwrap().body;
    let steep = crate::space::Plane::through(body.position.frame.origin, Vec3::new(0.8, 0.0, 0.6));
    body.contact_state.contact.as_mut().unwrap().plane = steep;
    body.contact_state.on_walkable = false;
    // From rest, its first tick does not move it.
    run(&mut world, 2.0 * TICK);
    assert!(is_shown_falling(&world));
    run(&mut world, 1.0);
    assert!(!is_shown_falling(&world));
}

#[test]
fn a_runner_stands_still_fifty_metres_after_its_last_report() {
    let start = at([20.0, 2.0], 90.0);
    let mut world = with_monster(start);
    hear(&mut world, [movement(1, MotionState::from(running())), report(1, start, true)]);
    run(&mut world, 15.0);
    let stopped = shown(&world);
    assert!((50.0..50.3).contains(&start.offset_to(&stopped).length()), "{stopped:?}");
    assert_eq!(guard(&world).animator.interpreted_motion().state, None);
    hear(&mut world, [report(2, stopped, true)]);
    run(&mut world, 1.0);
    assert!(stopped.offset_to(&shown(&world)).x > 3.5);
}

#[test]
fn an_ordered_turn_goes_at_the_creatures_own_speed_times_the_orders() {
    let monster = ObjectDescriptionFlag::ATTACKABLE;
    let player = ObjectDescriptionFlag::PLAYER;
    for (behavior, animation_speed, degrees) in [(monster, 1.0, 43.0), (monster, 2.0, 86.0), (player, 1.0, 64.5)] {
        let mut world = world();
        let turn_to_params = TurnToParameters { animation_speed, desired_heading: 170.0, ..Default::default() };
        let turn = order(MovementOrder::TurnToHeading { turn_to_params });
        hear(&mut world, [creature(GUARD, at(FIELD, 0.0), behavior), turn]);
        run(&mut world, 0.5);
        assert!((shown(&world).frame.heading() - degrees).abs() < 0.5, "{:?}", shown(&world).frame.heading());
        assert!(guard(&world).interpreted_motion().turn > 0.0);
        run(&mut world, 2.0);
        assert!((shown(&world).frame.heading() - 170.0).abs() < 0.01 && guard(&world).move_to().is_none());
    }
}

#[test]
fn a_chaser_keeps_its_heading_and_runs_on_as_it_steers() {
    let mut world = with_monster(at(FIELD, 270.0));
    hear(&mut world, [send_to(at([40.0, 7.0], 0.0), usual_parameters())]);
    run(&mut world, 1.0);
    // From here the goal is 45 degrees to the right.
    hear(&mut world, [report(1, at([46.0, 1.0], 90.0), true)]);
    for tick in 1..=8 {
        world.tick(TICK);
        let turned = guard(&world).position().unwrap().frame.heading() - 270.0;
        assert!(guard(&world).interpreted_motion().is_running());
        assert!((turned - 129.0 * TICK * tick as f32).abs() < 0.1, "{turned}");
    }
}

#[test]
fn a_body_that_is_too_near_backs_away_or_turns_and_leaves() {
    let both_ways = MovementParams::MOVE_AWAY | MovementParams::MOVE_TOWARDS;
    let cases =
        [(both_ways, 3.0, 0.0), (MovementParams::MOVE_AWAY, 3.0, 180.0), (MovementParams::MOVE_TOWARDS, 1.0, 0.0)];
    for (flags, distance, heading) in cases {
        let mut world = with_monster(at(FIELD, 0.0));
        let goal = at([60.0, 8.0], 0.0);
        let parameters = MoveToParameters { flags, min_distance: 3.0, distance_to_object: 5.0, ..usual_parameters() };
        hear(&mut world, [send_to(goal, parameters)]);
        run(&mut world, 5.0);
        let end = shown(&world);
        assert!((-0.01..0.15).contains(&(end.offset_to(&goal).y - distance)), "{flags:?}: {end:?}");
        assert!((end.frame.heading() - heading).abs() < 0.1 && guard(&world).move_to().is_none(), "{end:?}");
    }
}
