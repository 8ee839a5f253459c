//! What a player knows of the world: after a teleport, out of sight, and in a crowd.

use acdream_engine::dat::Id;
use acdream_engine::dat::records::EnvCell;
use acdream_engine::game::{CharacterChoice, Command, Event, Game, Interest, Phase, SelectionStep};
use acdream_engine::net::Credentials;
use acdream_engine::physics::CollisionBlocks;
use acdream_engine::sandbox::{DUNGEON, Server};
use acdream_engine::space::{CellId, Guid};
use acdream_engine::world::{Kind, ObjectEvent};
use acdream_tests::patch::Patch;
use acdream_tests::simulation::{Simulation, sandbox_blocks};
use std::sync::Arc;

const ENTRY: &str = "0x01250100 [30 -29 0.005]";
const HALL: &str = "0x01250102 [30 -14 0.005]";

fn of_kind(simulation: &Simulation, player: usize, kind: Kind) -> Vec<Guid> {
    let objects = simulation.players[player].game.world().objects().iter();
    objects.filter(|object| Kind::of(&object.weenie) == kind).map(|object| object.guid).collect()
}

fn teleport(simulation: &mut Simulation, player: usize, to: &str) {
    simulation.command(player, Command::ServerCommand(format!("teleloc {to}")));
}

/// The sandbox's world, but that the crypt's first room sees only the passage.
fn winding_crypt() -> Arc<CollisionBlocks> {
    let entry: Id<EnvCell> = Id::new(DUNGEON.cell(CellId::FIRST_INDOORS).0);
    Patch::default().change(entry, |cell| cell.visible_cells.truncate(1)).blocks()
}

fn two_players_in_the_hall(blocks: &Arc<CollisionBlocks>) -> Simulation {
    let mut simulation = Simulation::new(None);
    simulation.server = Server::new(blocks, Some(HALL.parse().unwrap()), 0).unwrap();
    for account in ["ash", "birch"] {
        let player = simulation.connect(account, "secret");
        let credentials = Credentials::new(account, String::from("secret").into()).unwrap();
        simulation.players[player].game = Game::new(blocks.clone(), credentials, CharacterChoice::Ask, simulation.now);
    }
    simulation.run(2.0);
    // The server puts nothing of its own on dats that have been changed.
    for _ in 0..3 {
        simulation.command(1, Command::ServerCommand("create robber".into()));
    }
    simulation.run(1.0);
    simulation
}

#[test]
fn a_player_comes_out_of_a_portal_only_when_its_surroundings_have_come() {
    let mut simulation = Simulation::new(None);
    simulation.join("ash");
    simulation.run(1.0);
    teleport(&mut simulation, 0, ENTRY);
    simulation.run(0.9);
    assert_eq!(simulation.players[0].position().cell.landblock(), DUNGEON);
    assert_eq!(simulation.players[0].game.phase(), Phase::InPortal);
    assert_eq!(of_kind(&simulation, 0, Kind::Monster), [], "the server holds them back");
    assert!(simulation.run_until(1.0, |simulation| simulation.players[0].game.phase() == Phase::Playing));
    assert!(!of_kind(&simulation, 0, Kind::Monster).is_empty());

    let state = simulation.players[0].game.state();
    let smith = state.objects.iter().find(|object| object.name() == "Smith").unwrap();
    assert!(state.objects.is_left_behind(smith));
}

#[test]
fn what_died_out_of_sight_is_forgotten_and_what_lives_is_not_however_long_the_absence() {
    let blocks = winding_crypt();
    for absence in [20.0, 24.5, 25.8, 26.2, 27.5, 32.0] {
        let mut simulation = two_players_in_the_hall(&blocks);
        let mut monsters = of_kind(&simulation, 0, Kind::Monster);
        let victim = monsters.remove(0);
        teleport(&mut simulation, 0, ENTRY);
        simulation.run(absence - 0.1);
        simulation.command(1, Command::ServerCommand(format!("smite {victim}")));
        simulation.run(0.1);
        teleport(&mut simulation, 0, HALL);
        simulation.run(8.0);
        assert!(!monsters.is_empty());
        assert_eq!(of_kind(&simulation, 0, Kind::Monster), monsters, "after {absence} s");
        let was_dropped =
            |monster: &Guid| simulation.players[0].events.contains(&Event::Object(ObjectEvent::Removed(*monster)));
        assert!(absence > 26.0 || !monsters.iter().any(was_dropped), "after {absence} s");
    }
}

#[test]
fn nothing_is_dropped_that_the_server_had_no_reason_to_forget_during_an_outage() {
    let mut simulation = two_players_in_the_hall(&winding_crypt());
    let monsters = of_kind(&simulation, 0, Kind::Monster);
    simulation.link = Box::new(|_, _| false);
    assert!(simulation.walk(0, &[[30.0, -28.0]]));
    simulation.run(28.0);
    assert!(simulation.walk(0, &[[30.0, -14.0]]));
    simulation.link = Box::new(|_, _| true);
    simulation.run(6.0);
    assert_eq!(of_kind(&simulation, 0, Kind::Monster), monsters);
    assert!(!simulation.players[0].events.contains(&Event::Object(ObjectEvent::Removed(monsters[0]))));
}

#[test]
fn the_key_for_the_nearest_monster_finds_none_that_a_teleport_has_left_behind() {
    let mut simulation = Simulation::new(Some(ENTRY));
    simulation.join("ash");
    simulation.run(1.0);
    teleport(&mut simulation, 0, "0xA9B40019 [84 7.1 94.005]");
    simulation.run(2.0);
    assert!(!of_kind(&simulation, 0, Kind::Monster).is_empty());
    simulation.command(0, Command::SelectNext(Interest::Monster, SelectionStep::Nearest));
    assert_eq!(simulation.players[0].game.state().interactions.selected, None);
}

#[test]
fn a_player_sees_as_many_others_as_the_server_is_told() {
    for (most, expected) in [(Some(0), 0), (Some(2), 2), (None, 4)] {
        let mut simulation = Simulation::new(None);
        simulation.server = Server::new(&sandbox_blocks(), None, 0).unwrap().with_players_seen(most);
        for account in ["ash", "birch", "cedar", "elm", "fir"] {
            simulation.connect(account, "secret");
        }
        simulation.run(3.0);
        for player in 0..simulation.players.len() {
            assert_eq!(of_kind(&simulation, player, Kind::Player).len() - 1, expected, "{most:?}");
        }
    }
}
