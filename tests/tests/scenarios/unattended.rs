use acdream_engine::bot::{Login, Script, Settings, Swarm, SwarmPlan, Tally};
use acdream_engine::game::Ending;
use acdream_engine::sandbox::Server;
use acdream_tests::bots::{Rig, login};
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
    let (banned, rival, admin) = (rig.hire("ash"), rig.hire("birch"), rig.hire("cedar"));
    rig.ask(&admin, json!({"verb": "say", "text": "@ban ash 1 botting"})).unwrap();
    let guesser = rig.pool().hire(Login::new("cedar", String::from("guess").into(), None).unwrap());
    let usurper = rig.pool().hire(login("birch"));
    wait(&mut rig, 600);
    assert!(matches!([&banned, &guesser].map(|it| it.ending()), [Some(Ending::Booted(_)), Some(Ending::Booted(_))]));
    assert!(
        matches!(rival.ending(), Some(Ending::Refused(_))) && usurper.ending().is_none() && admin.ending().is_none()
    );
    assert_eq!(rig.logged("ash: arrived").len(), 1);
    assert_eq!(rig.logged("guess"), [""; 0]);
}

#[test]
fn the_wait_between_tries_doubles_and_the_tries_run_out() {
    let mut rig = Rig::new(sandbox_blocks(), Settings { retries: 3, ..Settings::default() });
    let bot = rig.hire("ash");
    // A server that forgets everything at every tick never finishes a handshake.
    while bot.ending().is_none() {
        rig.runner.transport.server = Server::new(&sandbox_blocks(), None, 0).unwrap();
        rig.runner.tick();
    }
    let waits: Vec<u32> =
        rig.logged("trying again").iter().map(|it| it.rsplit(' ').nth(1).unwrap().parse().unwrap()).collect();
    assert!(matches!(waits[..], [2..=3, 4..=5, 8..=10]), "{waits:?}");
}

#[test]
fn a_refusal_ten_times_a_second_is_logged_once_and_then_as_counts() {
    let mut rig = Rig::default();
    rig.lua("for _ = 1, 250 do bot:tell('Nobody', 'hello') bot:sleep(0.06) end").unwrap();
    rig.runner.dismiss();
    let lines = rig.logged("character not available");
    let counts = lines[1..].iter().map(|line| line.split(['(', ' ']).nth_back(2).unwrap().parse::<u32>().unwrap());
    assert_eq!(
        (lines[0].as_str(), lines.len(), counts.sum::<u32>()),
        ("ash: the server refused: character not available", 4, 249)
    );
}

fn swarm(rig: &mut Rig, count: usize, script: Option<&str>, seconds: u64) -> Tally {
    let (logins, script) = (
        (0..count).map(|it| login(&format!("bot{it}"))).collect(),
        script.map(|it| Script::new("swarm.lua", it).unwrap()),
    );
    let mut swarm = Swarm::new(SwarmPlan { logins, script, ramp: 10.0, duration: Some(Duration::from_secs(seconds)) });
    while swarm.advance(&mut rig.runner) {}
    let tally = swarm.tally(&rig.runner);
    let bots: Vec<_> = swarm.bots().cloned().collect();
    let landblocks: std::collections::BTreeSet<_> =
        bots.iter().filter_map(|it| Some(it.position()?.cell.landblock())).collect();
    assert!(landblocks.len() > 5 || tally.metres_walked < 1000.0);
    assert_eq!(swarm.finish().is_err(), tally.failed > 0);
    rig.runner.dismiss();
    assert!(bots.iter().all(|bot| bot.ending() == Some(Ending::LoggedOut)));
    tally
}

#[test]
fn a_swarm_spreads_out_and_chats_the_same_on_every_run() {
    let runs = [(); 2].map(|()| {
        let mut rig = Rig::new(sandbox_blocks(), Settings { is_predicting: false, ..Settings::default() });
        (swarm(&mut rig, 24, None, 90), rig.logged("says"))
    });
    let (tally, chat) = &runs[0];
    assert!(
        tally.in_world == 24 && tally.failed == 0 && tally.metres_walked > 24.0 * 90.0 * 5.0 && !chat.is_empty(),
        "{tally:?}"
    );
    assert_eq!(runs[0], runs[1]);
}

#[test]
fn one_bots_failure_does_not_stop_the_others() {
    let script =
        "assert(bot.account ~= 'bot1', 'no luck') while bot.account == 'bot2' do end bot:move(5) print('done')";
    let mut rig = Rig::default();
    let tally = swarm(&mut rig, 5, Some(script), 60);
    assert_eq!((tally.failed, tally.in_world, rig.logged("done").len()), (2, 3, 3));
    assert_eq!(rig.logged("bot1: failed"), ["bot1: failed: swarm.lua:1: no luck"]);
}
