//! The player under the server's orders, and under the rules that only a client enforces.

use acdream_engine::dat::records::MotionCommand;
use acdream_engine::game::{Blow, Command, CommandError, Destination, Event, Posture, RecallDestination, Refusal};
use acdream_engine::motion::Controls;
use acdream_engine::net::messages::WeenieError;
use acdream_engine::space::{CellId, Guid};
use acdream_engine::world::WorldObject;
use acdream_tests::simulation::{FORWARD, Simulation};

fn playing_at(start: Option<&str>) -> Simulation {
    let mut simulation = Simulation::new(start);
    simulation.join("ash");
    simulation.run(1.0);
    simulation
}

fn me(simulation: &Simulation) -> &WorldObject {
    simulation.players[0].game.world().player().unwrap()
}

fn metres_in(simulation: &mut Simulation, seconds: f32) -> f32 {
    let before = simulation.players[0].position();
    simulation.run(seconds);
    before.offset_to(&simulation.players[0].position()).length()
}

fn gap_to(simulation: &Simulation, guid: Guid) -> f32 {
    let object = simulation.players[0].game.world().object(guid).unwrap();
    let here = simulation.players[0].position();
    here.cylinder_distance(me(simulation).dimensions(), &object.position().unwrap(), object.dimensions())
}

#[test]
fn a_key_that_is_held_takes_effect_again_after_the_servers_motion() {
    let mut simulation = playing_at(Some("0xA9B40019 [95 2 94]"));
    simulation.command(0, Command::ServerCommand("ci ruby".into()));
    simulation.run(0.5);
    simulation.face(0, 0.0);
    simulation.command(0, Command::Move(Controls { walk: true, ..FORWARD }));
    simulation.command(
        0,
        Command::Transfer { item: simulation.players[0].named("Ruby"), amount: None, to: Destination::Ground },
    );
    assert!(simulation.run_until(1.0, |simulation| simulation.players[0].events.contains(&Event::Interrupted)));
    assert_eq!(metres_in(&mut simulation, 0.3), 0.0);
    assert_eq!(simulation.players[0].game.command(Command::Jump(1.0)), Err(Refusal::NoJumpFromHere));
    simulation.run(1.0);
    assert!(metres_in(&mut simulation, 0.5) > 1.0);
}

#[test]
fn an_approach_goes_on_when_a_key_is_let_go_and_ends_within_the_use_radius() {
    let mut simulation = playing_at(None);
    let smith = simulation.players[0].named("Smith");
    simulation.command(0, Command::Move(Controls { turn: 1, ..Controls::default() }));
    simulation.command(0, Command::Use(smith));
    simulation.run(0.3);
    simulation.command(0, Command::Move(Controls::default()));
    assert!(simulation.run_until(5.0, |simulation| simulation.players[0].game.state().interactions.shop.is_some()));
    assert_eq!(metres_in(&mut simulation, 1.0), 0.0);
}

#[test]
fn a_player_who_cannot_get_there_stops_when_the_server_gives_up() {
    // The cottage's wall stands between this place and the chest.
    let mut simulation = playing_at(Some("0xA9B40024 [110.5 76 94]"));
    simulation.command(0, Command::Use(simulation.players[0].named("Chest")));
    simulation.run(14.0);
    assert!(me(&simulation).interpreted_motion().state.is_some());
    simulation.run(2.0);
    assert_eq!(me(&simulation).interpreted_motion().state, None);
}

#[test]
fn a_use_that_the_server_calls_done_has_failed_if_the_player_never_got_there() {
    let mut simulation = playing_at(None);
    let warden = simulation.players[0].named("Warden");
    let id = simulation.players[0].game.command(Command::Use(warden)).unwrap();
    simulation.run(0.5);
    simulation.command(0, Command::Move(Controls { turn: 1, ..Controls::default() }));
    simulation.run(0.5);
    let result = Err(CommandError::Server(WeenieError::CantGetThere.into()));
    assert!(simulation.players[0].events.contains(&Event::Finished { id, result }));
}

#[test]
fn a_charge_that_is_too_long_ends_there() {
    let mut simulation = playing_at(Some("0x01250100 [30 -34 0.005]"));
    let start = simulation.players[0].position();
    simulation.command(0, Command::Attack(simulation.players[0].named("Grave Robber"), Blow::default()));
    simulation.run(5.0);
    assert!((15.0..16.0).contains(&start.offset_to(&simulation.players[0].position()).length()));
    assert!(simulation.players[0].events.iter().any(|event| format!("{event:?}").contains("YouChargedTooFar")));
    assert_eq!(me(&simulation).interpreted_motion().state, None);
}

#[test]
fn a_swing_is_played_and_draws_the_attacker_to_its_target() {
    let mut simulation = playing_at(Some("0x01250102 [24.5 -13 0.005]"));
    let robber = simulation.players[0].named("Grave Robber");
    assert!(gap_to(&simulation, robber) > 2.0);
    simulation.command(0, Command::Attack(robber, Blow::default()));
    assert!(simulation.run_until(3.0, |simulation| me(simulation).actions().next().is_some()));
    simulation.run(0.5);
    assert!((gap_to(&simulation, robber) - 0.3).abs() < 0.05, "{}", gap_to(&simulation, robber));
}

#[test]
fn a_recall_is_played_and_fails_for_one_who_is_taken_away_meanwhile() {
    let mut simulation = playing_at(None);
    simulation.command(0, Command::Recall(RecallDestination::Lifestone));
    simulation.run(1.0);
    assert_eq!(me(&simulation).actions().next(), Some(MotionCommand::LifestoneRecall.index()));
    simulation.command(0, Command::ServerCommand("teleloc 0xA9B40019 [95 2 94]".into()));
    simulation.run(0.5);
    assert_eq!(me(&simulation).actions().next(), None, "a teleport drops what is playing");
    simulation.run(5.0);
    assert!(simulation.players[0].events.iter().any(|event| format!("{event:?}").contains("YouHaveMovedTooFar")));
}

#[test]
fn a_houses_barrier_keeps_a_stranger_out_until_it_is_opened_and_lets_one_leave() {
    const PLOT: CellId = CellId(0xA9B4_0021);
    let mut simulation = playing_at(Some("0xA9B40019 [92 4 94]"));
    let mut go = |house: &str, heading: f32| {
        simulation.command(0, Command::ServerCommand(format!("house {house}")));
        simulation.run(1.0);
        simulation.face(0, heading);
        simulation.command(0, Command::Move(Controls { walk: true, ..FORWARD }));
        simulation.run(2.5);
        simulation.command(0, Command::Move(Controls::default()));
        simulation.players[0].position().cell == PLOT
    };
    assert!(!go("shut", 90.0));
    assert!(go("open", 90.0));
    assert!(go("shut", 90.0));
    go("shut", 270.0);
    assert!(!go("shut", 270.0));
}

#[test]
fn the_dead_neither_walk_nor_jump_and_a_key_held_meanwhile_counts_at_the_lifestone() {
    let mut simulation = playing_at(None);
    simulation.command(0, Command::ChargeJump);
    simulation.command(0, Command::Die);
    assert!(simulation.run_until(1.0, |simulation| me(simulation).is_dead()));
    simulation.command(0, Command::Move(FORWARD));
    assert_eq!(simulation.players[0].game.command(Command::ReleaseJump), Err(Refusal::Dead));
    assert_eq!(metres_in(&mut simulation, 1.5), 0.0);
    assert!(simulation.run_until(5.0, |simulation| !simulation.players[0].game.state().interactions.is_dead));
    assert!(metres_in(&mut simulation, 0.5) > 1.0);
}

#[test]
fn nobody_jumps_while_sitting_or_overloaded() {
    let mut simulation = playing_at(None);
    simulation.command(0, Command::Pose(Posture::Sit));
    assert_eq!(simulation.players[0].game.command(Command::Jump(1.0)), Err(Refusal::NoJumpFromHere));
    simulation.command(0, Command::Pose(Posture::Stand));
    assert_eq!(simulation.players[0].game.state().check_jump(), Ok(()));
    while simulation.players[0].game.state().sheet.burden() < 2.0 {
        assert!(simulation.now.as_secs() < 30, "nothing weighs enough");
        simulation.command(0, Command::ServerCommand("ci buckler".into()));
        simulation.run(0.2);
    }
    assert_eq!(simulation.players[0].game.command(Command::Jump(1.0)), Err(Refusal::Overloaded));
}
