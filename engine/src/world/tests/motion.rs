//! Motions, orders and descriptions in the forms that ACE sends.

use super::*;
use crate::dat::records::{HookAction, MotionCommand, PlayScript};
use crate::motion::InterpretedMotion;
use crate::space::Dimensions;
use MotionCommand::{BowDeepState, Dead, LifestoneRecall, SlashHigh, SwordCombat, TurnRight};

pub(super) const TICK: f32 = 1.0 / 30.0;

pub(super) fn movement(stamp: u16, data: impl Into<Movement>) -> ServerMessage {
    let movement = SequenceNumber(stamp);
    let instance = SequenceNumber(0);
    let data = data.into();
    ServerMessage::MovementEvent(MovementEvent {
        object_id: GUARD,
        instance,
        movement,
        server_control: movement,
        autonomous: false,
        data,
    })
}

pub(super) fn forward(command: MotionCommand) -> MotionState {
    MotionState { forward_command: Some(command.index()), ..MotionState::default() }
}

fn listed(command: MotionCommand) -> MotionState {
    let action = MotionAction { command_id: command.index(), packed_sequence: 1, speed: 1.0 };
    MotionState { commands: vec![action], ..MotionState::default() }
}

fn described_in(state: MotionState) -> ServerMessage {
    create(GUARD, 0, |physics| {
        physics.position = Some(middle_of(NEXT_DOOR));
        physics.movement = Some(InitialMovement { movement: Some(state.into()), autonomous: Some(false) });
    })
}

fn with_guard() -> World {
    let mut world = world();
    world.cues = Some(VecDeque::new());
    hear(&mut world, [standing(GUARD, 0, TOWN)]);
    world
}

pub(super) fn guard(world: &World) -> &WorldObject {
    world.object(GUARD).unwrap()
}

pub(super) fn run(world: &mut World, seconds: f32) {
    for _ in 0..(seconds / TICK).round() as u32 {
        world.tick(TICK);
    }
}

/// How many sounds the guard's animations make in this time. A blow makes one.
fn sounds_in(world: &mut World, seconds: f32) -> usize {
    run(world, seconds);
    let cues = world.cues.as_mut().unwrap().drain(..);
    cues.filter(|cue| matches!(cue, (GUARD, Cue::Hook(HookAction::SoundTable { .. })))).count()
}

/// Sends the guard some metres north, and gives how far it has come and how it moved half-way through the first second.
fn send_north(metres: f32, move_to_params: MoveToParameters) -> (World, f32, InterpretedMotion) {
    let mut world = with_guard();
    let origin = Origin { cell: TOWN, location: middle_of(TOWN).frame.origin + Vec3::Y * metres };
    let order = MovementOrder::MoveToPosition { origin, move_to_params, my_run_rate: 1.0 };
    hear(&mut world, [movement(1, Movement { order, ..MotionState::default().into() })]);
    run(&mut world, 0.5);
    let motion = guard(&world).interpreted_motion();
    run(&mut world, 6.0);
    assert_eq!(guard(&world).move_to(), None);
    let come = middle_of(TOWN).offset_to(&guard(&world).position().unwrap()).y;
    (world, come, motion)
}

pub(super) fn usual_parameters() -> MoveToParameters {
    MoveToParameters {
        flags: MovementParams::CAN_WALK | MovementParams::CAN_RUN,
        distance_to_object: 0.6,
        fail_distance: f32::MAX,
        animation_speed: 1.0,
        walk_run_threshold: 8.0,
        ..MoveToParameters::default()
    }
}

#[test]
fn an_action_that_comes_as_the_forward_command_is_played_each_time_at_its_speed() {
    let mut world = with_guard();
    hear(&mut world, [movement(1, forward(SlashHigh)), movement(2, forward(SlashHigh))]);
    assert_eq!(sounds_in(&mut world, 3.0), 2);
    assert_eq!(guard(&world).interpreted_motion().state, None);
    hear(&mut world, [movement(3, MotionState { forward_speed: Some(2.0), ..forward(SlashHigh) })]);
    assert_eq!(sounds_in(&mut world, 0.3), 1);
}

#[test]
fn an_action_outlasts_a_turn_and_a_change_of_stance() {
    let mut world = with_guard();
    let turning = MotionState { turn_command: Some(TurnRight.index()), ..MotionState::default() };
    hear(&mut world, [movement(1, MotionState { current_style: Some(SwordCombat.index()), ..forward(SlashHigh) })]);
    run(&mut world, 0.1);
    hear(&mut world, [movement(2, turning)]);
    assert_eq!(sounds_in(&mut world, 2.0), 1);
    let peaceful = Some(MotionCommand::NonCombat.index());
    hear(&mut world, [movement(3, MotionState { current_style: peaceful, ..listed(LifestoneRecall) })]);
    run(&mut world, 2.0);
    assert_eq!(guard(&world).actions().next(), Some(LifestoneRecall.index()));
}

#[test]
fn an_emote_that_is_a_state_is_held() {
    let mut world = with_guard();
    hear(&mut world, [movement(1, listed(BowDeepState))]);
    run(&mut world, 3.0);
    assert!(guard(&world).is_in(BowDeepState) && guard(&world).is_at_rest());
}

#[test]
fn an_object_begins_in_its_described_state_and_plays_no_old_action() {
    let mut fallen = with_guard();
    hear(&mut fallen, [movement(1, forward(Dead))]);
    run(&mut fallen, 0.1);
    assert!(guard(&fallen).is_animating());
    run(&mut fallen, 2.0);

    let mut world = world();
    hear(&mut world, [described_in(forward(Dead))]);
    assert_eq!(guard(&world).pose(), guard(&fallen).pose());
    hear(&mut world, [delete(GUARD, 0), described_in(forward(SlashHigh))]);
    assert!(!guard(&world).is_animating());
}

#[test]
fn an_approach_heeds_the_threshold_the_speed_the_last_heading_and_the_distance_to_give_up_at() {
    let (_, come, motion) = send_north(5.0, usual_parameters());
    assert!(!motion.is_running() && (4.4..4.6).contains(&come), "{come}");
    assert!(send_north(12.0, usual_parameters()).2.is_running());
    assert_eq!(send_north(5.0, MoveToParameters { animation_speed: 1.5, ..usual_parameters() }).2.rate, 1.5);
    let (_, come, _) = send_north(12.0, MoveToParameters { fail_distance: 4.0, ..usual_parameters() });
    assert!((4.0..4.2).contains(&come), "{come}");
    let flags = MovementParams::CAN_CHARGE | MovementParams::USE_FINAL_HEADING;
    let (world, _, motion) = send_north(5.0, MoveToParameters { flags, desired_heading: 90.0, ..usual_parameters() });
    assert!(motion.is_running() && (guard(&world).position().unwrap().frame.heading() - 90.0).abs() < 0.1);
}

#[test]
fn an_approach_to_what_lies_higher_goes_on_until_it_is_near_by_aces_measure() {
    let mut world = with_guard();
    let shelf = Position { cell: TOWN, frame: Frame::at(middle_of(TOWN).frame.origin + Vec3::new(0.0, 5.0, 0.95)) };
    let on_shelf = |physics: &mut PhysicsDescription| {
        physics.position = Some(shelf);
        physics.state = PhysicsState::ETHEREAL;
    };
    let flags = MovementParams::CAN_WALK | MovementParams::USE_SPHERES;
    let move_to_params = MoveToParameters { flags, distance_to_object: 0.3, ..usual_parameters() };
    let order =
        MovementOrder::MoveToObject { target: GEM, origin: Origin::default(), move_to_params, my_run_rate: 1.0 };
    hear(&mut world, [create(GEM, 0, on_shelf), movement(1, Movement { order, ..MotionState::default().into() })]);
    run(&mut world, 3.0);
    // Two radii of 0.48 and the 0.3 make 1.26, which is 0.83 on the level.
    let left = guard(&world).position().unwrap().offset_to(&shelf).y;
    assert!((0.7..0.83).contains(&left), "{left}");
}

#[test]
fn aces_distance_counts_headroom_and_is_negative_for_an_overlap() {
    let body = Dimensions { radius: 0.5, height: 2.0 };
    let at = |y, z| Position { cell: TOWN, frame: Frame::at(Vec3::new(0.0, y, z)) };
    let distances = [at(3.0, 0.0), at(0.0, 5.0), at(0.0, -5.0), at(0.0, 0.0)]
        .map(|other| at(0.0, 0.0).cylinder_distance(body, &other, body));
    assert_eq!(distances, [2.0, 5.0, 5.0, -(1f32.hypot(2.0))]);
}

#[test]
fn a_missile_spins_as_its_description_and_then_a_vector_update_say() {
    let mut world = world();
    let spinning = |physics: &mut PhysicsDescription| {
        physics.position = Some(middle_of(NEXT_DOOR));
        physics.omega = Some(Vec3::X);
    };
    let turn = |world: &World| guard(world).position().unwrap().frame.orientation.to_scaled_axis();
    hear(&mut world, [create(GUARD, 0, spinning)]);
    run(&mut world, 1.0);
    assert!(turn(&world).abs_diff_eq(Vec3::X, 1e-3));
    let [instance, vector] = [0, 1].map(SequenceNumber);
    hear(
        &mut world,
        [ServerMessage::VectorUpdate {
            object_id: GUARD,
            velocity: Vec3::ZERO,
            omega: Vec3::NEG_X / 2.0,
            instance,
            vector,
        }],
    );
    run(&mut world, 1.0);
    assert!(turn(&world).abs_diff_eq(Vec3::X / 2.0, 1e-3));
}

#[test]
fn hiding_and_showing_play_their_scripts_once_each() {
    let mut world = world();
    world.cues = Some(VecDeque::new());
    let hidden = create(GUARD, 0, |physics| physics.state = PhysicsState::HIDDEN);
    let shown = set_state(GUARD, PhysicsState::empty(), 2);
    hear(&mut world, [hidden.clone(), set_state(GUARD, PhysicsState::HIDDEN, 1), shown, hidden]);
    let scripts = [PlayScript::Hidden, PlayScript::UnHide].map(|script| (GUARD, Cue::ScriptOfType(script, 1.0)));
    assert_eq!(world.cues.unwrap(), scripts);
}

#[test]
fn news_waits_a_little_for_its_object() {
    let effect = ServerMessage::PlayEffect { object_id: GUARD, script_type: PlayScript::Hide, speed: 1.0 };
    for (seconds, is_kept) in [(2, true), (5, false)] {
        let mut world = world();
        world.cues = Some(VecDeque::new());
        hear(&mut world, [effect.clone(), teleport(GUARD, 0, 1, NEXT_DOOR), movement(1, forward(Dead))]);
        wait(&mut world, seconds);
        assert!(world.cues.as_ref().unwrap().is_empty());
        hear(&mut world, [standing(GUARD, 0, TOWN)]);
        let has_effect = !world.cues.as_ref().unwrap().is_empty();
        assert_eq!([has_effect, world.cell_of(GUARD) == Some(NEXT_DOOR), guard(&world).is_dead()], [is_kept; 3]);
    }
}

#[test]
fn an_early_deletion_takes_a_missile_away_and_has_anything_else_asked_about() {
    let mut world = world();
    let bolt = create(GEM, 0, |physics| physics.state = PhysicsState::MISSILE);
    hear(&mut world, [delete(GEM, 0), bolt, delete(GUARD, 0), standing(GUARD, 0, TOWN)]);
    assert!(world.object(GEM).is_none());
    wait(&mut world, 1);
    assert_eq!(world.take_questions(), [GUARD, PLAYER]);
    wait(&mut world, 10);
    assert!(world.object(GUARD).is_some(), "the answers may be late");
    let looks = ObjDescUpdate { object_id: PLAYER, instance: SequenceNumber(437), ..ObjDescUpdate::default() };
    hear(&mut world, [ServerMessage::ObjDescEvent(looks)]);
    wait(&mut world, 1);
    assert!(world.object(GUARD).is_none());
}

#[test]
fn a_repeated_description_keeps_health_a_swing_and_a_newer_place() {
    let mut world = with_guard();
    let event = GameEvent::UpdateHealth { object_id: GUARD, health: 0.5 };
    let hurt = ServerMessage::GameEvent { object: PLAYER, order: 0, event };
    hear(
        &mut world,
        [hurt, teleport(GUARD, 0, 1, NEXT_DOOR), movement(1, forward(SlashHigh)), standing(GUARD, 0, TOWN)],
    );
    assert_eq!(guard(&world).health, Some(0.5));
    assert_eq!(world.cell_of(GUARD), Some(NEXT_DOOR));
    assert_eq!(sounds_in(&mut world, 1.0), 1);
}

#[test]
fn an_item_that_is_updated_goes_first_in_its_pack() {
    let mut world = world();
    let carried = |object_id| {
        let weenie_description = WeenieDescription { container_id: Some(PLAYER), ..Default::default() };
        Box::new(ObjectDescription { object_id, weenie_description, ..Default::default() })
    };
    let order = |world: &World| world.inventory().contents(PLAYER).map(|item| item.object_id).collect::<Vec<_>>();
    hear(&mut world, [SWORD, GEM, GEM].map(carried).map(ServerMessage::ObjectCreate));
    assert_eq!(order(&world), [SWORD, GEM]);
    hear(&mut world, [ServerMessage::UpdateObject(carried(GEM))]);
    assert_eq!(order(&world), [GEM, SWORD]);
}

#[test]
fn a_pet_is_no_monster_and_what_is_hidden_from_the_interface_is_neither_named_nor_picked() {
    let monster = WeenieDescription {
        r#type: ItemType::CREATURE,
        behavior: ObjectDescriptionFlag::ATTACKABLE,
        radar_behavior: Some(RadarBehavior::ShowMovement),
        ..Default::default()
    };
    assert_eq!(Kind::of(&WeenieDescription { pet_owner_id: Some(PLAYER), ..monster.clone() }), Kind::Pet);
    let lever = WeenieDescription { radar_behavior: None, ..monster.clone() };
    let hazard = WeenieDescription { behavior: ObjectDescriptionFlag::UI_HIDDEN, ..monster.clone() };
    for (weenie_description, expected) in [(monster, [true, true]), (lever, [false, true]), (hazard, [false, false])] {
        let mut world = world();
        let ServerMessage::ObjectCreate(description) = standing(GUARD, 0, NEXT_DOOR) else { panic!("no description") };
        hear(
            &mut world,
            [ServerMessage::ObjectCreate(Box::new(ObjectDescription { weenie_description, ..*description }))],
        );
        let snapshot = world.render_snapshot().unwrap();
        let eye = Position {
            cell: NEXT_DOOR,
            frame: Frame::at(middle_of(NEXT_DOOR).frame.origin + Vec3::new(0.0, -3.0, 1.2)),
        };
        assert_eq!([snapshot.object(GUARD).unwrap().has_name_tag, snapshot.pick(&eye, Vec3::Y).is_some()], expected);
    }
}

#[test]
fn a_house_admits_its_owner_its_guests_and_its_allegiance() {
    const MONARCH: Guid = Guid(0x5000_0009);
    let house = |owner, restrictions| WeenieDescription {
        owner_id: Some(owner),
        restrictions: Some(restrictions),
        ..Default::default()
    };
    let vassal = WeenieDescription { monarch_id: Some(MONARCH), ..Default::default() };
    let admits = |house: WeenieDescription| barriers::admits(&house, PLAYER, &vassal);
    assert!(!admits(house(GUARD, Restrictions::default())));
    assert!(admits(house(Guid(0), Restrictions::default())));
    assert!(admits(house(PLAYER, Restrictions::default())));
    assert!(admits(house(GUARD, Restrictions { monarch_id: MONARCH, ..Default::default() })));
    assert!(admits(house(
        GUARD,
        Restrictions { permissions: [(PLAYER, 0)].into_iter().collect(), ..Default::default() }
    )));
}
