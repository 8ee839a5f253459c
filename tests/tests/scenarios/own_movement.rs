//! What the player's keys and mouse do, and what the server and other players are told of it.

use acdream_engine::dat::records::MotionCommand;
use acdream_engine::game::{Command, Gesture, Posture, Refusal, TICK};
use acdream_engine::motion::Controls;
use acdream_engine::nav::Goal;
use acdream_engine::net::Packet;
use acdream_engine::net::messages::{
    ClientMessage, CombatMode, ContactFlags, GameAction, HoldKey, PositionReport, RawMotionState,
};
use acdream_engine::space::{Guid, shortest_turn};
use acdream_engine::wire::Wire;
use acdream_engine::world::WorldObject;
use acdream_tests::bots::Rig;
use acdream_tests::simulation::{Direction, FORWARD, Simulation};
use serde_json::json;
use std::cell::RefCell;
use std::pin::pin;
use std::rc::Rc;

/// Level ground, with nothing to the north or the east for some way.
const FIELD: &str = "0xA9B40001 [2 2 94]";

/// A player, and the actions that have been sent.
struct Watched {
    world: Simulation,
    sent: Rc<RefCell<Vec<GameAction>>>,
}

impl Watched {
    fn at(start: Option<&str>) -> Self {
        let mut world = Simulation::new(start);
        world.join("ash");
        world.command(0, Command::Face(0.0));
        world.run(2.0);
        let sent = Rc::<RefCell<Vec<_>>>::default();
        let log = sent.clone();
        world.link = Box::new(move |direction, datagram| {
            if direction == Direction::ToServer {
                for fragment in Packet::parse(datagram).unwrap().0.fragments.unwrap_or_default() {
                    if let Ok(ClientMessage::GameAction { action, .. }) = ClientMessage::from_bytes(&fragment.data.0) {
                        log.borrow_mut().push(action);
                    }
                }
            }
            true
        });
        Self { world, sent }
    }

    /// Gives a command, and returns what is sent in the time after it.
    fn after(&mut self, command: Command, seconds: f32) -> Vec<GameAction> {
        self.world.command(0, command);
        self.world.run(seconds);
        self.sent.take()
    }

    fn me(&self) -> &WorldObject {
        self.world.players[0].game.world().player().unwrap()
    }

    fn named(&self, name: &str) -> Guid {
        self.world.players[0].named(name)
    }

    fn heading(&self) -> f32 {
        self.world.players[0].position().frame.heading()
    }

    fn north(&self) -> f32 {
        self.world.players[0].position().frame.origin.y
    }

    fn metres_in(&mut self, seconds: f32) -> f32 {
        let before = self.world.players[0].position();
        self.world.run(seconds);
        before.offset_to(&self.world.players[0].position()).truncate().length()
    }
}

fn keys(actions: &[GameAction]) -> Vec<&RawMotionState> {
    let mut all = Vec::new();
    for action in actions {
        if let GameAction::MoveToState { raw_motion_state, .. } = action {
            all.push(raw_motion_state);
        }
    }
    all
}

fn positions(actions: &[GameAction]) -> Vec<PositionReport> {
    let position_of = |action: &GameAction| match action {
        GameAction::AutonomousPosition(report) => Some(*report),
        _ => None,
    };
    actions.iter().filter_map(position_of).collect()
}

#[test]
fn keys_are_reported_in_retails_form_and_the_walk_key_alone_is_not() {
    let mut ash = Watched::at(Some(FIELD));
    assert_eq!(ash.after(Command::Move(Controls { walk: true, ..Controls::default() }), 0.2), []);
    let expected = RawMotionState {
        current_hold_key: Some(HoldKey::Run),
        forward_command: Some(MotionCommand::WalkForward),
        turn_command: Some(MotionCommand::TurnRight),
        ..RawMotionState::default()
    };
    assert_eq!(keys(&ash.after(Command::Move(Controls { turn: 1, ..FORWARD }), 0.2)), [&expected]);
}

#[test]
fn a_short_turn_by_key_is_followed_by_one_position_a_second_later() {
    let mut ash = Watched::at(Some(FIELD));
    ash.after(Command::Move(Controls { turn: 1, ..Controls::default() }), 0.4);
    assert_eq!(positions(&ash.after(Command::Move(Controls::default()), 0.9)), []);
    let sent = positions(&ash.after(Command::Move(Controls::default()), 3.0));
    assert!(sent.len() == 1 && sent[0].position.frame.heading() == ash.heading(), "{sent:?}");
}

#[test]
fn no_position_is_sent_in_the_air_and_one_is_at_the_landing() {
    // The jump crosses into the next cell.
    let mut ash = Watched::at(Some("0xA9B40001 [2 17 94]"));
    ash.after(Command::Move(FORWARD), 0.6);
    ash.after(Command::Jump(1.0), 0.1);
    let is_down = |world: &mut Simulation| {
        world.players[0].game.world().player().unwrap().body().unwrap().contact_state.on_walkable
    };
    assert!(ash.north() < 24.0 && ash.world.run_until(3.0, is_down) && ash.north() > 24.5);
    let sent = positions(&ash.sent.take());
    assert!(sent.len() == 1 && sent[0].contact == ContactFlags::IN_CONTACT, "{sent:?}");
    assert_eq!(sent[0].position, ash.world.players[0].position());
}

#[test]
fn others_see_a_runner_run_on_after_a_jump() {
    let mut ash = Watched::at(Some(FIELD));
    let guid = ash.me().guid;
    let onlooker = ash.world.join("birch");
    ash.after(Command::Move(FORWARD), 1.0);
    ash.after(Command::Jump(0.5), 0.0);
    for _ in 0..90 {
        ash.world.step();
        let seen = ash.world.players[onlooker].game.world().object(guid).unwrap().position().unwrap();
        assert!(seen.offset_to(&ash.world.players[0].position()).length() < 1.0, "{seen}");
    }
}

#[test]
fn a_position_is_sent_at_each_change_of_slope() {
    let mut ash = Watched::at(Some("0xA9B50001 [3 3 150]"));
    ash.world.run(4.0);
    ash.world.face(0, 20.0);
    ash.after(Command::Move(FORWARD), 0.2);
    let footing = |ash: &Watched| {
        let contact = ash.me().body().unwrap().contact_state.contact?;
        Some((ash.world.players[0].position().cell, contact.plane.normal))
    };
    let mut bends = 0;
    for _ in 0..450 {
        let before = footing(&ash);
        ash.world.step();
        let sent = positions(&ash.sent.take());
        if let Some(((old_cell, old_normal), (cell, normal))) = before.zip(footing(&ash))
            && old_cell == cell
            && old_normal.distance(normal) > 0.01
        {
            bends += 1;
            assert_eq!(sent.len(), 1);
        }
    }
    assert!(bends >= 2, "{bends}");
}

#[test]
fn the_mouse_turns_no_faster_than_retails() {
    let mut ash = Watched::at(Some(FIELD));
    let sent = ash.after(Command::Turn(-170.0), 0.5);
    let speed = shortest_turn(ash.heading()) / 0.5;
    assert!((-207.0..-192.0).contains(&speed), "{speed}");
    let turn = keys(&sent)[0];
    assert_eq!((turn.turn_command, turn.turn_speed), (Some(MotionCommand::TurnLeft), Some(1.5)));
    let sent = ash.after(Command::Turn(0.0), 1.0);
    assert!((ash.heading() - 190.0).abs() < 0.01, "{}", ash.heading());
    assert_eq!(keys(&sent).last().unwrap().turn_command, None);
    assert_eq!(ash.world.players[0].game.command(Command::Turn(f32::NAN)), Err(Refusal::NotFinite));
}

#[test]
fn others_see_a_turn_by_the_mouse_as_a_turn_at_its_speed() {
    const DEGREES_PER_SECOND: f32 = 60.0;
    let mut ash = Watched::at(Some(FIELD));
    let guid = ash.me().guid;
    let onlooker = ash.world.join("birch");
    ash.world.run(2.0);
    ash.sent.take();
    let error = |ash: &Watched| {
        let seen = ash.world.players[onlooker].game.world().object(guid).unwrap().position().unwrap();
        shortest_turn(seen.frame.heading() - ash.heading()).abs()
    };
    for _ in 0..90 {
        ash.world.command(0, Command::Turn(DEGREES_PER_SECOND * TICK.as_secs_f32()));
        ash.world.step();
        assert!(error(&ash) < 8.0, "{}", error(&ash));
    }
    assert_eq!(keys(&ash.sent.take()).len(), 6, "twice a second");
    ash.world.run(1.0);
    assert!((ash.heading() - 180.0).abs() < 0.1 && error(&ash) < 1.0, "{} {}", ash.heading(), error(&ash));
}

#[test]
fn a_turn_to_a_heading_is_a_press_of_the_turn_key_which_others_follow() {
    let mut ash = Watched::at(Some(FIELD));
    let guid = ash.me().guid;
    let onlooker = ash.world.join("birch");
    ash.world.run(2.0);
    ash.sent.take();
    ash.world.command(0, Command::Face(200.0));
    for _ in 0..60 {
        let before = ash.heading();
        ash.world.step();
        assert!((-4.31..0.01).contains(&shortest_turn(ash.heading() - before)), "{before} to {}", ash.heading());
        let seen = ash.world.players[onlooker].game.world().object(guid).unwrap().position().unwrap();
        assert!(shortest_turn(seen.frame.heading() - ash.heading()).abs() < 9.0, "{seen}");
    }
    assert!((ash.heading() - 200.0).abs() < 0.01, "{}", ash.heading());
    let left = RawMotionState::from(Controls { turn: -1, ..Controls::default() });
    assert_eq!(keys(&ash.sent.take()), [&left, &Controls::default().into()]);
    assert_eq!(ash.world.players[0].game.command(Command::Face(f32::NAN)), Err(Refusal::NotFinite));
}

#[test]
fn other_keys_a_teleport_or_the_server_end_a_turn_to_a_heading() {
    let teleport = Command::ServerCommand(format!("teleloc {FIELD}"));
    for interruption in [Command::Move(Controls::default()), teleport, Command::SetCombatMode(CombatMode::Melee)] {
        let mut ash = Watched::at(Some(FIELD));
        ash.after(Command::Face(170.0), 0.2);
        let sent = ash.after(interruption.clone(), 4.0);
        assert_eq!(keys(&sent).last().unwrap().turn_command, None, "{interruption:?}");
        assert!(shortest_turn(ash.heading()).abs() < 60.0, "{interruption:?}: {}", ash.heading());
    }
}

#[test]
fn a_bot_turns_no_faster_than_a_key_as_it_faces_and_finds_its_way() {
    let mut rig = Rig::default();
    let bot = rig.add_bot("ash");
    let heading = || bot.position().unwrap().frame.heading();
    rig.run(bot.in_world()).unwrap();
    let began = rig.pool().now();
    rig.ask(&bot, json!({ "verb": "face", "heading": -170 })).unwrap();
    assert!((heading() - 190.0).abs() < 0.01 && (rig.pool().now() - began).as_secs_f32() > 1.3);

    let upstairs = Goal::place("0xA9B4010B [107 63 97.2]".parse().unwrap(), 0.5);
    let turned = rig.run(async {
        let mut walk = pin!(bot.walk(upstairs));
        let mut turned = 0.0;
        loop {
            let before = heading();
            let result = bot.within(TICK / 2, walk.as_mut()).await;
            let step = shortest_turn(heading() - before).abs();
            assert!(step < 4.31, "{step}");
            turned += step;
            if let Some(result) = result {
                return result.map(|()| turned);
            }
        }
    });
    assert!(turned.unwrap() > 180.0);
}

#[test]
fn a_mouse_that_moves_in_jerks_sends_its_speed_no_more_often() {
    for (pause, degrees) in [(0.22, [6.0, 6.0]), (0.09, [9.0, -9.0])] {
        let mut ash = Watched::at(Some(FIELD));
        let began = ash.world.now;
        let mut sent = Vec::new();
        for degrees in degrees.repeat(10) {
            sent.extend(ash.after(Command::Turn(degrees), pause));
        }
        let speeds = keys(&sent).iter().filter(|keys| keys.turn_speed.is_some()).count();
        let most = (ash.world.now - began).as_millis() as usize / 450 + 1;
        assert!((2..=most).contains(&speeds) && keys(&sent).len() <= 2 * speeds, "{speeds} of {most}");
    }
}

#[test]
fn the_mouse_and_the_walk_key_leave_an_errand_alone_and_a_jump_ends_it() {
    let mut ash = Watched::at(None);
    ash.after(Command::Use(ash.named("Warden")), 0.5);
    for command in [Command::Turn(30.0), Command::Move(Controls { walk: true, ..Controls::default() })] {
        assert!(keys(&ash.after(command, 0.15)).is_empty());
    }
    assert!(ash.metres_in(0.1) > 0.1);
    assert_eq!(keys(&ash.after(Command::Jump(0.1), 1.0)).len(), 1);
    assert_eq!(ash.metres_in(0.5), 0.0);
}

#[test]
fn a_charge_is_reported_or_refused_as_it_begins() {
    let mut ash = Watched::at(Some(FIELD));
    let sent = ash.after(Command::ChargeJump, 0.2);
    let standing = ContactFlags::IN_CONTACT | ContactFlags::CHARGING_JUMP;
    assert!(matches!(sent[..], [GameAction::MoveToState { report, .. }] if report.contact == standing), "{sent:?}");
    assert!(matches!(ash.after(Command::ReleaseJump, 0.1)[..], [GameAction::Jump(_)]));
    ash.world.run(2.0);
    ash.after(Command::Pose(Posture::Sit), 0.2);
    assert_eq!(ash.world.players[0].game.command(Command::ChargeJump), Err(Refusal::NoJumpFromHere));
}

#[test]
fn nobody_sits_or_gestures_in_a_combat_stance() {
    let mut ash = Watched::at(Some(FIELD));
    ash.after(Command::SetCombatMode(CombatMode::Melee), 2.0);
    for command in [Command::Pose(Posture::Sit), Command::Gesture(Gesture::Wave), Command::Gesture(Gesture::Waving)] {
        assert_eq!(ash.world.players[0].game.command(command), Err(Refusal::InCombat));
    }
    assert!(ash.world.players[0].game.command(Command::Pose(Posture::Stand)).is_ok());
}

#[test]
fn a_bot_makes_peace_to_sit_or_to_gesture() {
    for verb in [json!({ "verb": "pose", "posture": "sit" }), json!({ "verb": "emote", "gesture": "wave" })] {
        let mut rig = Rig::default();
        let bot = rig.add_bot("ash");
        rig.run(bot.run(Command::SetCombatMode(CombatMode::Melee))).unwrap();
        rig.ask(&bot, json!({ "verb": "sleep", "seconds": 2 })).unwrap();
        rig.ask(&bot, verb).unwrap();
        assert_eq!(bot.read(|state| state.combat_mode()), CombatMode::NonCombat);
    }
}

#[test]
fn a_gesture_stops_a_runner_until_it_is_over() {
    let mut ash = Watched::at(Some(FIELD));
    ash.after(Command::Move(FORWARD), 0.5);
    let sent = ash.after(Command::Gesture(Gesture::Wave), 0.2);
    assert!(matches!(keys(&sent)[..], [keys] if keys.forward_command.is_none() && keys.commands.len() == 1));
    assert_eq!(ash.metres_in(0.2), 0.0);
    assert!(ash.metres_in(4.0) > 2.0);
}

#[test]
fn holding_back_checks_the_skid_after_a_hard_landing() {
    let mut ash = Watched::at(Some(FIELD));
    ash.after(Command::Move(FORWARD), 0.6);
    ash.after(Command::Jump(1.0), 0.1);
    ash.after(Command::Move(Controls { forward: -1, ..FORWARD }), 0.0);
    let speed = |world: &Simulation| world.players[0].game.world().player().unwrap().body().unwrap().velocity;
    assert!(ash.world.run_until(3.0, |world| speed(world).z < -5.0), "the landing is not hard");
    assert!(ash.world.run_until(1.0, |world| speed(world).z >= 0.0));
    let landed_at = ash.north();
    ash.world.run(0.2);
    assert!(ash.north() < landed_at, "{} {landed_at}", ash.north());
}

#[test]
fn a_runner_is_held_before_it_outruns_a_silent_server() {
    let mut ash = Watched::at(Some(FIELD));
    ash.world.link = Box::new(|_, _| false);
    ash.world.command(0, Command::Move(FORWARD));
    let run = ash.metres_in(35.0);
    assert!((150.0..153.0).contains(&run), "{run}");
    ash.world.link = Box::new(|_, _| true);
    assert!(ash.metres_in(5.0) > 5.0);
}
