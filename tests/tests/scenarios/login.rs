//! Logging in and out.

use acdream_engine::game::{Command, Ending, Phase};
use acdream_engine::net::messages::CharacterError;
use acdream_engine::net::{NetError, Packet};
use acdream_tests::simulation::{Direction, Simulation, Weather};
use std::time::Duration;

#[test]
fn the_first_login_creates_the_account_and_a_wrong_password_is_then_refused() {
    let mut world = Simulation::new(None);
    let first = world.join("Ash");
    world.command(first, Command::LogOut);
    let second = world.connect("ash", "not-the-secret");
    world.run(7.0);
    assert_eq!(world.players[first].ending(), Some(&Ending::LoggedOut));
    let refusal = world.players[second].ending().unwrap().to_string();
    assert_eq!(refusal, "the server turned us away because the password entered for this account was not correct");
}

#[test]
fn one_login_gets_past_an_account_in_use_and_a_character_that_is_still_leaving() {
    let mut world = Simulation::new(None);
    let first = world.join("ash");
    let second = world.connect("ash", "secret");
    let mut refusals = Vec::new();
    assert!(world.run_until(10.0, |world| {
        refusals.extend(world.players[second].game.state().lobby.retrying);
        world.players[second].game.phase() == Phase::Playing
    }));
    refusals.dedup();
    assert_eq!(refusals, [CharacterError::Logon, CharacterError::EnterGameCharacterInWorld]);
    assert_eq!(world.players[first].ending(), Some(&Ending::LoggedInElsewhere));
}

#[test]
fn a_refusal_in_a_header_is_explained_and_one_that_may_pass_is_tried_until_the_time_is_up() {
    for (error, seconds, words) in [
        (NetError::ClientLogOnFailed, 0..1, "account name or password is not valid"),
        (NetError::ServerFull, 0..1, "no more connections from your address"),
        (NetError::PlayerAlreadyLoggedOn, 39..41, "logged in already"),
    ] {
        let mut world = Simulation::new(None);
        world.link = Box::new(|_, _| false);
        let player = world.connect("ash", "secret");
        let refusal = Packet { net_error: Some([error.into(), 8]), ..Packet::default() }.seal(None).unwrap();
        world.players[player].game.handle_datagram(&refusal, world.now);
        world.run_until(60.0, |world| world.players[player].ending().is_some());
        assert!(seconds.contains(&world.now.as_secs()), "{error}");
        assert!(world.players[player].ending().unwrap().to_string().contains(words), "{error}");
    }
}

fn is_heard(world: &mut Simulation, player: usize) -> bool {
    world.command(player, Command::Say("still here".into()));
    world.run_until(15.0, |world| world.players[player].heard().iter().any(|line| line.contains("still here")))
}

#[test]
fn a_router_that_forgets_keeps_letting_the_second_port_in() {
    let mut world = Simulation::new(None);
    world.router_memory = Some(Duration::from_secs(30));
    let player = world.join("ash");
    world.run(45.0);
    assert!(is_heard(&mut world, player));
}

#[test]
fn an_outage_that_the_server_survives_is_waited_out_even_in_a_portal() {
    for is_in_portal in [false, true] {
        let mut world = Simulation::new(None);
        let player = world.join("ash");
        if is_in_portal {
            world.command(player, Command::Say("@teleloc 0xA9B40001 [5 5 100]".into()));
            assert!(world.run_until(5.0, |world| world.players[player].game.phase() != Phase::Playing
                || world.players[player].position().cell.0 == 0xA9B4_0001));
        }
        world.link = Box::new(|_, _| false);
        world.run(55.0);
        world.link = Box::new(|_, _| true);
        world.run(15.0);
        assert!(is_heard(&mut world, player), "{is_in_portal}: {:?}", world.players[player].ending());
        assert_eq!(world.players[player].game.phase(), Phase::Playing);
    }
}

#[test]
fn a_stall_of_our_own_is_not_held_against_the_server() {
    let mut world = Simulation::new(None);
    let player = world.connect("ash", "secret");
    world.now += Duration::from_secs(100);
    assert!(world.run_until(10.0, |world| world.players[player].game.phase() == Phase::Playing));
}

#[test]
fn a_silent_server_is_given_up_on_after_40_seconds_at_login_and_60_in_play() {
    for is_silent_from_the_start in [true, false] {
        let mut world = Simulation::new(None);
        let player = if is_silent_from_the_start { world.connect("ash", "secret") } else { world.join("ash") };
        world.link = Box::new(|_, _| false);
        world.run(if is_silent_from_the_start { 39.5 } else { 59.5 });
        assert_eq!(world.players[player].ending(), None);
        world.run(1.0);
        assert_eq!(
            world.players[player].ending(),
            Some(if is_silent_from_the_start { &Ending::NoAnswer } else { &Ending::WentSilent })
        );
    }
}

#[test]
fn a_login_survives_the_loss_of_any_one_of_its_datagrams() {
    for lost in 0..16 {
        let mut world = Simulation::new(None);
        let mut count = -1;
        world.link = Box::new(move |_, _| {
            count += 1;
            count != lost
        });
        world.join("ash");
    }
}

#[test]
fn a_lost_last_packet_still_arrives_once() {
    let mut world = Simulation::new(None);
    let player = world.join("ash");
    world.run(3.0);
    let mut is_first = true;
    world.link = Box::new(move |direction, datagram| {
        let has_message = direction == Direction::ToServer && Packet::parse(datagram).unwrap().0.fragments.is_some();
        !(has_message && std::mem::take(&mut is_first))
    });
    world.command(player, Command::Say("hello".into()));
    world.run(20.0);
    assert_eq!(world.players[player].heard()[1..], ["Ash says, \"hello\""]);
}

#[test]
fn speech_arrives_once_and_in_order_when_a_fifth_of_all_datagrams_are_lost() {
    let mut world = Simulation::new(None);
    let speaker = world.join("ash");
    let listener = world.join("birch");
    world.weather = Weather::FOUL;
    for line in 0..2000 {
        world.command(speaker, Command::Say(line.to_string()));
        world.run(0.3);
    }
    world.run(30.0);
    assert_eq!(
        world.players[listener].heard()[1..],
        (0..2000).map(|line| format!("Ash says, \"{line}\"")).collect::<Vec<_>>()
    );
    assert!(world.players.iter().all(|player| player.game.phase() == Phase::Playing));
}

#[test]
fn a_character_comes_back_where_it_left_and_others_see_it_go() {
    let mut world = Simulation::new(None);
    let walker = world.join("ash");
    let watcher = world.join("birch");
    assert!(world.walk(walker, &[[90.0, 12.0]]));
    let sees_ash =
        |world: &Simulation| world.players[watcher].game.world().objects().iter().any(|object| object.name() == "Ash");
    assert!(sees_ash(&world));
    world.command(walker, Command::LogOut);
    world.run(5.0);
    assert!(sees_ash(&world) && world.players[walker].ending().is_none(), "logging off takes 6 s");
    world.run(2.0);
    assert!(!sees_ash(&world));
    let again = world.join("ash");
    assert!(world.players[again].position().offset_to(&world.players[walker].position()).length() < 0.01);
}

#[test]
fn a_boot_and_a_ban_come_with_the_servers_reason() {
    let mut world = Simulation::new(None);
    let judge = world.join("ash");
    let first = world.join("birch");
    world.command(judge, Command::Say("@boot Birch too loud".into()));
    world.run(3.0);
    let second = world.join("birch");
    world.command(judge, Command::Say("@ban birch 2 fishing in the well".into()));
    world.run(3.0);
    let third = world.connect("birch", "secret");
    world.run(120.0);
    let endings = [first, second, third].map(|player| world.players[player].ending().unwrap().to_string());
    assert_eq!(endings[0], "the server turned us away - too loud");
    assert_eq!(endings[1], "the server turned us away - fishing in the well");
    assert_eq!(endings[2], "this account is banned for another 2 minutes - fishing in the well");
    world.join("birch");
}

#[test]
fn a_lost_login_request_or_reply_is_retried_for_40_seconds() {
    for deaf in [Direction::ToServer, Direction::ToClient] {
        let mut world = Simulation::new(None);
        let player = world.connect("ash", "secret");
        world.link = Box::new(move |direction, _| direction != deaf);
        world.run(30.0);
        world.link = Box::new(|_, _| true);
        assert!(world.run_until(10.0, |world| world.players[player].game.phase() == Phase::Playing), "{deaf:?}");
    }
}

/// Two seconds after a refusal, ACE sends a bare ack.
#[test]
fn a_refusal_that_is_lost_is_asked_for_again_though_an_ack_follows_it() {
    let mut world = Simulation::new(None);
    let (sent, heard) = std::sync::mpsc::channel();
    world.join("ash");
    world.command(0, Command::LogOut);
    world.run(7.0);
    let player = world.connect("ash", "not-the-secret");
    world.link = Box::new(move |direction, datagram| {
        let packet = Packet::parse(datagram).unwrap().0;
        direction == Direction::ToServer || packet.pieces().is_empty() || sent.send(packet).is_err()
    });
    world.run(2.0);
    let Packet { sequence, id, iteration, .. } = heard.try_iter().last().unwrap();
    drop(heard);
    let ack = Packet { sequence, id, iteration, ack: Some(1), ..Packet::default() }.seal(None).unwrap();
    world.players[player].game.handle_datagram(&ack, world.now);
    world.run(25.0);
    assert!(matches!(world.players[player].ending(), Some(Ending::Booted(_))));
}
