use super::bots::{Activity, Bots, DueLogin};
use super::tally::Tally;
use acdream_engine::driver::Settings;
use acdream_engine::game::Ending;
use acdream_engine::script::Script;
use acdream_tests::bots::{Rig, login};
use acdream_tests::simulation::sandbox_blocks;
use std::collections::BTreeSet;
use std::time::Duration;

fn swarm(rig: &mut Rig, count: u32, script: Option<&str>, seconds: u64) -> Tally {
    let due = |number| DueLogin { login: login(&format!("bot{number}")), seconds: f64::from(number) / 10.0 };
    let activity = script.map_or(Activity::Wander { spread: 450.0 }, |source| {
        Activity::Script(Script::new("swarm.lua", source).unwrap())
    });
    let mut swarm = Bots::new((0..count).map(due).collect(), activity, Default::default());
    while swarm.have_work() && rig.pool().now() < Duration::from_secs(seconds) {
        swarm.tick(&mut rig.runner);
    }
    let bots: Vec<_> = swarm.iter().cloned().collect();
    let landblocks: BTreeSet<_> = bots.iter().filter_map(|bot| Some(bot.position()?.cell.landblock())).collect();
    let outcome = swarm.finish(&mut rig.runner);
    assert!(landblocks.len() > 5 || outcome.tally.metres_walked < 1000.0);
    assert_eq!(outcome.first_failure.is_some(), outcome.tally.failed > 0);
    assert!(bots.iter().all(|bot| bot.ending() == Some(Ending::LoggedOut)));
    outcome.tally
}

#[test]
fn a_swarm_spreads_out_and_chats_the_same_on_every_run() {
    let runs = [(); 2].map(|()| {
        let mut rig = Rig::new(sandbox_blocks(), Settings { is_predicting: false, ..Settings::default() });
        (swarm(&mut rig, 24, None, 90), rig.logged("says"))
    });
    let (tally, chat) = &runs[0];
    assert!(
        tally.in_world == 24
            && tally.failed == 0
            && (24..=24 * 16).contains(&tally.players_seen)
            && tally.metres_walked > 24.0 * 90.0 * 5.0
            && !chat.is_empty(),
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

#[test]
fn a_portal_is_no_walk() {
    let tally = swarm(&mut Rig::default(), 1, Some("assert(bot:use('Portal to the Crypt')) bot:sleep(5)"), 60);
    assert!(tally.failed == 0 && (20.0..60.0).contains(&tally.metres_walked), "{tally:?}");
}
