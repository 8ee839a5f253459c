//! Recording a session, and playing it again.

use acdream_engine::capture::{Capture, CaptureError, MessageOrder, Recorder, Tap};
use acdream_engine::driver::{Replay, Seek, Session};
use acdream_engine::game::{Command, Game, TICK};
use acdream_engine::net::{Packet, Seal};
use acdream_tests::simulation::{Direction, FORWARD, Simulation, Weather, sandbox_blocks};
use proptest::prelude::*;
use proptest::sample::Index;
use std::{cell::Cell, io::Cursor, net::SocketAddr, rc::Rc, time::Duration};

const PASSWORDS: [&str; 2] = ["tin-kettle7", "copper-pan8"];

/// A login, a run through the town and a change of password, as a capture; and the game that played it.
fn record(weather: Weather) -> (Vec<u8>, Game) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let clock = Rc::new(Cell::new(Duration::ZERO));
    let mut world = Simulation::new(None);
    let mut recorder = Recorder::create(file.path()).unwrap();
    let time = clock.clone();
    let [client, server]: [SocketAddr; 2] = ["10.0.0.2:40000", "10.0.0.1:9050"].map(|address| address.parse().unwrap());
    world.link = Box::new(move |direction, datagram| {
        let (from, to) = if direction == Direction::ToServer { (client, server) } else { (server, client) };
        recorder.record(time.get(), from, to, datagram);
        true
    });
    let player = world.connect("ash", PASSWORDS[0]);
    let change = format!("/Passwd {}", PASSWORDS.join(" "));
    for (command, seconds) in [
        (Command::Face(0.0), 2.0),
        (Command::Move(FORWARD), 5.0),
        (Command::Say(change), 1.0),
        (Command::Move(Default::default()), 15.0),
    ] {
        world.command(player, command);
        world.run_until(seconds, |world| {
            clock.set(world.now);
            false
        });
        world.weather = weather;
    }
    (std::fs::read(file.path()).unwrap(), world.players.remove(player).game)
}

fn play(bytes: &[u8]) -> Result<Game, CaptureError> {
    let mut replay = Replay::new(sandbox_blocks(), Capture::new(Cursor::new(bytes.to_vec()))?, None)?;
    while !replay.progress().is_over {
        replay.next_tick()?;
    }
    Ok(replay.game)
}

#[test]
fn a_replay_that_is_taken_back_and_forth_is_as_it_was_at_each_moment() {
    let (bytes, played) = record(Weather::FOUL);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), bytes).unwrap();
    let mut replay = Replay::open(sandbox_blocks(), file.path()).unwrap();
    replay.game.submit(Command::SetOverlay(true));
    let length = replay.progress().length.unwrap();
    let mut go_to = |time: Duration| {
        let mut seek = Seek::default();
        while !seek.advance(&mut replay, time, 50).unwrap() {}
        assert!(replay.game.world().overlay().is_some());
        (replay.progress(), replay.game.state().position().unwrap())
    };
    let running = go_to(Duration::from_secs(4));
    let (progress, position) = go_to(length);
    assert!(progress.is_over && progress.time - length < TICK);
    assert!(position.offset_to(&played.state().position().unwrap()).length() < 0.1);
    assert!(position.offset_to(&running.1).length() > 5.0);
    assert_eq!(go_to(Duration::from_secs(4)), running);

    // A session goes to the last moment that it was asked for.
    let session = Session::replay(replay).unwrap();
    session.set_speed(0.0);
    for seconds in [20, 1, 4] {
        session.seek(Duration::from_secs(seconds));
    }
    while session.snapshot().replay.unwrap().sought.is_some() {
        std::thread::yield_now();
    }
    let snapshot = session.snapshot();
    assert_eq!((snapshot.replay.unwrap(), snapshot.state().position().unwrap()), running);
}

#[test]
fn a_recording_replays_to_the_state_that_was_played() {
    for weather in [Weather::default(), Weather::FOUL] {
        let (bytes, played) = record(weather);
        let replayed = play(&bytes).unwrap();
        let state = |game: &Game| {
            let world = game.world();
            let objects: Vec<_> =
                world.objects().iter().map(|object| (object.guid, object.hold().map(|hold| hold.parent))).collect();
            (objects, world.player().unwrap().position().unwrap())
        };
        let (objects, at) = state(&replayed);
        let (expected, end) = state(&played);
        assert!(objects == expected && at.cell == end.cell && at.offset_to(&end).length() < 0.05, "{at} {end}");
        assert_ne!(at.cell.0, 0xA9B4_0019);
    }
}

#[test]
fn a_recording_that_begins_after_the_login_has_a_stand_in_for_its_player() {
    let (bytes, played) = record(Weather::default());
    let frames: Vec<_> = Capture::new(Cursor::new(bytes)).unwrap().map(Result::unwrap).collect();
    let start = frames[0].time + Duration::from_secs(3);
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut late = Recorder::create(file.path()).unwrap();
    for frame in frames.into_iter().filter(|frame| frame.time > start) {
        let datagram = frame.datagram.unwrap();
        late.record(frame.time - start, datagram.from, datagram.to, &datagram.bytes);
    }
    let replayed = play(&std::fs::read(file.path()).unwrap()).unwrap();
    let [stand_in, player] = [&replayed, &played].map(|game| game.world().player().unwrap());
    assert!(stand_in.guid == player.guid && stand_in.weenie.name != player.weenie.name);
    assert!(stand_in.position().unwrap().offset_to(&player.position().unwrap()).length() < 0.05);
    assert!(replayed.world().render_snapshot().is_some());
}

#[test]
fn no_password_is_recorded_and_every_checksum_still_holds() {
    let (bytes, _) = record(Weather::default());
    let has = |text: &str| bytes.windows(text.len()).any(|window| window == text.as_bytes());
    assert!(!has(PASSWORDS[0]) && !has(PASSWORDS[1]) && has("@Passwd ***"));
    let mut tap = Tap::new(MessageOrder::Delivery);
    let mut is_heard = false;
    for frame in Capture::new(Cursor::new(bytes.clone())).unwrap().map(Result::unwrap) {
        let datagram = frame.datagram.unwrap();
        assert_ne!(Packet::parse(&datagram.bytes).unwrap().1, Seal::Broken);
        is_heard |= tap
            .handle_datagram(frame.time, &datagram)
            .iter()
            .any(|message| message.payload.windows(7).any(|bytes| bytes == b"@Passwd"));
    }
    assert!(is_heard, "the tap checks keys, so the blanked packet must carry its own");
}

#[test]
fn a_recording_that_was_cut_off_anywhere_plays_up_to_there() {
    let (bytes, _) = record(Weather::default());
    for length in (bytes.len() / 2..bytes.len()).step_by(bytes.len() / 23) {
        assert!(play(&bytes[..length]).unwrap().world().player().is_some());
    }
    assert!(matches!(play(&bytes[..30]), Err(CaptureError::NothingWhole { frames: 0, losses }) if losses.is_cut_off));
    assert!(matches!(play(&bytes[..24]), Err(CaptureError::NoGame { frames: 0 })));
    assert!(matches!(play(b"[resolve] ent=1"), Err(CaptureError::NotACapture)));
}

#[test]
fn recording_moves_an_earlier_capture_aside_and_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("old.pcap");
    let address = "127.0.0.1:9000".parse().unwrap();
    Recorder::create(&file).unwrap().record(Default::default(), address, address, b"a datagram");
    let earlier = std::fs::read(&file).unwrap();
    Recorder::create(&file).unwrap();
    assert_eq!(std::fs::read(folder.path().join("old.1.pcap")).unwrap(), earlier);
    std::fs::write(&file, "a dat, say").unwrap();
    assert!(Recorder::create(&file).is_err_and(|error| error.to_string().contains("it is text")));
    assert_eq!(std::fs::read(&file).unwrap(), b"a dat, say");
}

#[test]
fn a_damaged_capture_is_played_or_explained() {
    let (bytes, played) = record(Weather::default());
    let whole = played.world().objects().len();
    let damage = prop::collection::vec((any::<Index>(), any::<u8>()), 1..30);
    acdream_tests::mutation::check(60, &damage, |changes| {
        let mut bytes = bytes.clone();
        for (at, byte) in changes {
            *at.get_mut(&mut bytes) = byte;
        }
        match play(&bytes) {
            Ok(game) => prop_assert!(game.world().objects().len() <= whole),
            Err(error) => prop_assert!(!matches!(error, CaptureError::Io(_)), "{error}"),
        }
        Ok(())
    });
}
