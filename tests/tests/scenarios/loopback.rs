use acdream_engine::bot::Login;
use acdream_engine::game::{Command, Ending, Event, Game, Phase};
use acdream_engine::link::{Link, Session};
use acdream_engine::motion::Controls;
use acdream_engine::sandbox::{Listener, Server};
use acdream_tests::simulation::{FORWARD, game, sandbox_blocks};
use glam::Vec3;
use std::time::Duration;

/// Ticks both players until each is satisfied. The bound only stops a broken run.
async fn play_until(links: &mut [Link; 2], mut is_satisfied: impl FnMut(usize, &mut Game) -> bool) {
    let mut satisfied = [false; 2];
    for _ in 0..3000 {
        let [first, second] = links;
        tokio::join!(first.next_tick(), second.next_tick());
        for (index, link) in links.iter_mut().enumerate() {
            satisfied[index] |= is_satisfied(index, &mut link.game);
        }
        if satisfied == [true; 2] {
            return;
        }
    }
    panic!("only {satisfied:?}");
}

fn where_is(game: &Game, name: &str) -> Option<Vec3> {
    Some(game.world().objects().iter().find(|entity| entity.name() == name)?.position()?.frame.origin)
}

#[tokio::test]
async fn two_players_on_real_sockets_see_each_other_move_and_hear_each_other_speak() {
    const NAMES: [&str; 2] = ["Ash", "Birch"];
    let server = Listener::bind(0).unwrap().host(Server::new(&sandbox_blocks(), None, 0).unwrap()).unwrap();
    let open = |name| Link::open(game(name, "secret", Duration::ZERO), server.address(), None);
    let mut links = [open(NAMES[0]).await.unwrap(), open(NAMES[1]).await.unwrap()];
    play_until(&mut links, |me, game| game.phase() == Phase::Playing && where_is(game, NAMES[1 - me]).is_some()).await;

    let start = where_is(&links[0].game, "Ash").unwrap();
    links[0].game.command(Command::Move(FORWARD));
    links[1].game.command(Command::Move(Controls { sidestep: -1, ..Controls::default() }));
    play_until(&mut links, |me, game| {
        let moved = where_is(game, NAMES[1 - me]).unwrap() - start;
        if me == 0 { moved.x < -2.0 } else { moved.y > 2.0 }
    })
    .await;

    for (link, name) in links.iter_mut().zip(NAMES) {
        link.game.command(Command::Move(Controls::default()));
        link.game.command(Command::Say(format!("I am {name}")));
    }
    play_until(&mut links, |me, game| {
        let expected = format!("{0} says, \"I am {0}\"", NAMES[1 - me]);
        std::iter::from_fn(|| game.poll_event())
            .any(|event| matches!(event, Event::Chat(line) if line.to_string() == expected))
    })
    .await;
    let [first, second] = &links;
    for name in NAMES {
        assert!(where_is(&first.game, name).unwrap().distance(where_is(&second.game, name).unwrap()) < 0.05, "{name}");
    }
}

#[test]
fn a_script_plays_a_session_and_the_player_plays_on_after_it_fails() {
    let server = Listener::bind(0).unwrap().host(Server::new(&sandbox_blocks(), None, 0).unwrap()).unwrap();
    let script = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&script, "assert(bot:equip('Wand')) print(bot:me().name .. ' is ready')\nerror('oops')").unwrap();
    let login = Login::new("ash", String::from("secret").into(), None).unwrap();
    let session = Session::scripted(sandbox_blocks(), login, server.address(), None, script.path().into()).unwrap();
    let events = || std::iter::from_fn(|| session.wait_for_event());
    let hears = |words: &str| events().any(|it| matches!(it, Event::Chat(line) if line.to_string().contains(words)));
    assert!(hears("Ash is ready") && hears(":2: oops"));
    assert!(session.snapshot().outlook.carried().any(|it| it.weenie.name == "Short Sword"));
    session.command(Command::Say("By hand".into()));
    assert!(hears("By hand"));
    session.command(Command::LogOut);
    assert!(events().any(|it| it == Event::Ended(Ending::LoggedOut)));
}
