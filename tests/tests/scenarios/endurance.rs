//! Sessions over a bad network.

use acdream_engine::game::{Command, Event, Phase};
use acdream_tests::simulation::{Simulation, Weather};
use std::time::Duration;

#[test]
fn a_connection_holds_for_24_hours_with_a_fifth_of_all_datagrams_lost() {
    // Out of sight of the town, whose people would only make the test slower.
    let mut world = Simulation::new(Some("42.1N, 31.6E"));
    world.weather = Weather::FOUL;
    world.stride = Duration::from_millis(100);
    let player = world.join("ash");
    world.run(10.0);
    world.players[player].events.clear();

    let lines = 24 * 60 * 12;
    for line in 0..lines {
        world.command(player, Command::Say(line.to_string()));
        world.run(5.0);
    }
    world.run(30.0);
    let game = &world.players[player].game;
    assert!(world.now > Duration::from_hours(24) && game.phase() == Phase::Playing);
    assert!(world.players[player].heard().into_iter().eq((0..lines).map(|line| format!("Ash says, \"{line}\""))));
    assert!((game.server_time().unwrap() - world.now.as_secs_f64()).abs() < 0.5);
    assert_eq!(game.skipped(), Default::default());
}

/// The sandbox notes a position whose teleport stamp is old, and the simulation fails on such a note.
#[test]
fn no_position_from_before_a_teleport_is_sent_after_it() {
    let mut world = Simulation::new(None);
    let runner = world.join("ash");
    let watcher = world.join("birch");
    world.weather = Weather::FOUL;
    world
        .command(runner, Command::Move(acdream_engine::motion::Controls { forward: 1, turn: 1, ..Default::default() }));
    for (x, cell) in [(12.0, "0xA9B40001"), (180.0, "0xA9B40039")].into_iter().cycle().take(30) {
        world.players[runner].events.clear();
        world.command(runner, Command::Say(format!("@teleloc {cell} [{x} 12 100]")));
        assert!(world.run_until(30.0, |world| {
            world.players[runner].events.iter().any(|event| matches!(event, Event::Arrived(_)))
        }));
        world.run(12.0);
        let guid = world.players[runner].game.world().player().unwrap().guid;
        let seen = world.players[watcher].game.world().object(guid).unwrap().position().unwrap();
        assert!((seen.origin_in(acdream_engine::sandbox::TOWN).x - x).abs() < 20.0, "{seen}");
    }
}
