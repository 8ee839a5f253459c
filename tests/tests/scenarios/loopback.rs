//! Bots and the sandbox over real sockets.

use acdream_engine::driver::{Bot, BotPool, Login, Runner, Session, Settings, Sockets};
use acdream_engine::game::{Command, Ending, Event, EventKind};
use acdream_engine::motion::Controls;
use acdream_engine::sandbox::{Listener, Server};
use acdream_engine::script::Script;
use acdream_tests::bots::login;
use acdream_tests::simulation::{FORWARD, sandbox_blocks};
use glam::Vec3;

/// Ticks until each player is satisfied. The bound only stops a broken run.
fn play_until(runner: &mut Runner<Sockets>, mut is_satisfied: impl FnMut(usize) -> bool) {
    let mut satisfied = [false; 2];
    for _ in 0..3000 {
        runner.tick();
        for (player, satisfied) in satisfied.iter_mut().enumerate() {
            *satisfied |= is_satisfied(player);
        }
        if satisfied == [true; 2] {
            return;
        }
    }
    panic!("only {satisfied:?}");
}

fn where_is(bot: &Bot, name: &str) -> Option<Vec3> {
    bot.read(|state| Some(state.objects.iter().find(|object| object.name() == name)?.position()?.frame.origin))
}

#[test]
fn two_players_on_real_sockets_see_each_other_move_and_hear_each_other_speak() {
    const NAMES: [&str; 2] = ["Ash", "Birch"];
    let server = Listener::bind(0).unwrap().host(Server::new(&sandbox_blocks(), None, 0).unwrap(), None).unwrap();
    let pool = BotPool::new(sandbox_blocks(), Settings::default(), |_, _| {});
    let bots = NAMES.map(|name| pool.add(login(name)));
    let mut runner = Runner::new(pool, Box::new(Sockets::new(server.address()).unwrap()));
    play_until(&mut runner, |me| NAMES.iter().all(|name| where_is(&bots[me], name).is_some()));
    let start = where_is(&bots[0], "Ash").unwrap();

    bots[0].submit(Command::Move(FORWARD));
    bots[1].submit(Command::Move(Controls { sidestep: -1, ..Controls::default() }));
    play_until(&mut runner, |me| {
        let moved = where_is(&bots[me], NAMES[1 - me]).unwrap() - start;
        if me == 0 { moved.x < -2.0 } else { moved.y > 2.0 }
    });

    for (bot, name) in bots.iter().zip(NAMES) {
        bot.submit(Command::Move(Controls::default()));
        bot.submit(Command::Say(format!("I am {name}")));
    }
    play_until(&mut runner, |me| {
        let expected = format!("{0} says, \"I am {0}\"", NAMES[1 - me]);
        bots[me].take_event(EventKind::Speech, |event| event.to_string() == expected).is_some()
    });
    for name in NAMES {
        assert!(where_is(&bots[0], name).unwrap().distance(where_is(&bots[1], name).unwrap()) < 0.05, "{name}");
    }
}

#[test]
fn a_script_plays_a_session_and_the_player_plays_on_after_it_fails() {
    let server = Listener::bind(0).unwrap().host(Server::new(&sandbox_blocks(), None, 0).unwrap(), None).unwrap();
    let script = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&script, "assert(bot:equip('Wand')) print(bot:me().name .. ' is ready')\nerror('oops')").unwrap();
    let login = Login::new("ash", String::from("secret").into(), None).unwrap();
    let session = Session::start(sandbox_blocks(), login, server.address(), None).unwrap();
    Script::start_in(&session, script.path().into());
    let events = || std::iter::from_fn(|| session.wait_for_event());
    let hears =
        |words: &str| events().any(|event| matches!(event, Event::Chat(line) if line.to_string().contains(words)));
    assert!(hears("Ash is ready") && hears(":2: oops"));
    assert!(session.snapshot().state().carried().any(|item| item.weenie.name == "Short Sword"));
    session.command(Command::Say("By hand".into()));
    assert!(hears("By hand"));
    session.command(Command::LogOut);
    assert!(events().any(|event| event == Event::Ended(Ending::LoggedOut)));
}
