//! What a bot does about a lost connection, a ban and a refusal, with nobody watching.

use acdream_engine::dat::{DatKind, DataId};
use acdream_engine::driver::{Failure, Login, Settings};
use acdream_engine::game::Ending;
use acdream_engine::sandbox::Server;
use acdream_tests::bots::{Rig, login};
use acdream_tests::patch::Patch;
use acdream_tests::simulation::sandbox_blocks;
use serde_json::json;
use std::time::Duration;

fn wait(rig: &mut Rig, seconds: u64) {
    let until = rig.pool().now() + Duration::from_secs(seconds);
    while rig.pool().now() < until {
        rig.runner.tick();
    }
}

#[test]
fn a_ban_a_wrong_password_and_a_rival_login_are_never_retried() {
    let mut rig = Rig::default();
    let banned = rig.add_bot("ash");
    let rival = rig.add_bot("birch");
    let admin = rig.add_bot("cedar");
    rig.ask(&admin, json!({"verb": "command", "line": "@ban ash 1 botting"})).unwrap();
    let guesser = rig.pool().add(Login::new("cedar", String::from("guess").into(), None).unwrap());
    let usurper = rig.pool().add(login("birch"));
    wait(&mut rig, 600);
    assert!(matches!([&banned, &guesser].map(|bot| bot.ending()), [Some(Ending::Booted(_)), Some(Ending::Booted(_))]));
    assert!(
        rival.ending() == Some(Ending::LoggedInElsewhere) && usurper.ending().is_none() && admin.ending().is_none()
    );
    assert_eq!(rig.logged("ash: arrived").len(), 1);
    assert_eq!(rig.logged("guess"), [""; 0]);
}

#[test]
fn the_wait_between_tries_doubles_and_the_tries_run_out() {
    let mut rig = Rig::new(sandbox_blocks(), Settings { retries: 3, ..Settings::default() });
    let bot = rig.add_bot("ash");
    // A server that forgets everything at every tick never finishes a handshake.
    while bot.ending().is_none() {
        rig.runner.transport.server = Server::new(&sandbox_blocks(), None, 0).unwrap();
        rig.runner.tick();
    }
    let waits: Vec<u32> =
        rig.logged("trying again").iter().map(|line| line.rsplit(' ').nth(1).unwrap().parse().unwrap()).collect();
    assert!(matches!(waits[..], [2..=3, 4..=5, 8..=10]), "{waits:?}");
}

#[test]
fn a_refusal_several_times_a_second_is_logged_once_and_then_as_counts() {
    let mut rig = Rig::default();
    rig.lua("for _ = 1, 200 do bot:tell('Nobody', 'hello') end").unwrap();
    rig.runner.log_out_all().unwrap();
    let lines = rig.logged("not available");
    let counts = lines[1..].iter().map(|line| line.split(['(', ' ']).nth_back(2).unwrap().parse::<u32>().unwrap());
    assert_eq!(
        (lines[0].as_str(), lines.len(), counts.sum::<u32>()),
        ("ash: the server refused: That player is not available.", 4, 199)
    );
}

#[test]
fn a_logout_that_the_server_does_not_confirm_fails() {
    // After 10 seconds the bot has not noticed yet, and after 61 it is waiting to try again.
    for (seconds, ending) in [(10, Ending::LogOutUnconfirmed), (61, Ending::WentSilent)] {
        let mut rig = Rig::default();
        let bot = rig.add_bot("ash");
        rig.runner.transport.server = Server::new(&sandbox_blocks(), None, 0).unwrap();
        wait(&mut rig, seconds);
        assert_eq!(rig.runner.log_out_all(), Err(Failure::Over(ending.clone())));
        assert_eq!(bot.ending(), Some(ending));
        rig.runner.transport.server.take_violations();
    }
}

#[test]
fn land_that_the_dats_lack_is_named_and_stops_a_move() {
    let blocks = Patch::default().without(DatKind::Cell, DataId(0xA9B3_FFFF)).blocks();
    let mut rig = Rig::new(blocks, Settings::default());
    let script = r#"
        local function fails(done, why) assert(not done and why:find("the dats have no landblock 0xA9B3"), why) end
        assert(bot:face(180))
        fails(bot:move(4))
        assert(bot:face(0) and bot:move(1))
        assert(bot:command("@teleloc 0xA9B30020 [84 170 94]") and bot:sleep(3))
        fails(bot:move(2))
        fails(bot:jump())
        fails(bot:walk_to("0xA9B40019 [84 7 94]"))"#;
    rig.lua(script).unwrap();
    assert_eq!(rig.logged("You cannot move on"), ["ash: You cannot move on: the dats have no landblock 0xA9B3."]);
}
