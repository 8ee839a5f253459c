//! Checksums, keys, delivery and logins, against ACE's datagrams.

use acdream_engine::game::{CharacterChoice, Ending, Event, Game};
use acdream_engine::net::*;
use acdream_engine::wire::Wire;
use acdream_tests::captures;
use acdream_tests::corpus::{self, bytes, items, number};
use std::time::Duration;

fn credentials() -> Credentials {
    Credentials::new("marlowe", String::from("tin-kettle7").into()).unwrap()
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn hashes_keys_and_strings() {
    let vectors = corpus::json("net/vectors.json");
    for vector in items(&vectors["hash32"]) {
        assert_eq!(hash32(&bytes(&vector["data"])), number(&vector["hash"]));
    }
    for vector in items(&vectors["isaac"]) {
        let mut stream = KeyStream::new(number(&vector["seed"]));
        let keys: Vec<u32> = (0..=100_000).map(|_| stream.next_key()).collect();
        assert!(items(&vector["keys"]).iter().map(number).eq(keys.iter().copied().take(items(&vector["keys"]).len())));
        for (index, key) in vector["at"].as_object().into_iter().flatten() {
            assert_eq!(keys[index.parse::<usize>().unwrap()], number(key));
        }
    }
    for run in items(&vectors["key_window"]) {
        let mut window = KeyWindow::new(number(&run["seed"]), KeyWindow::ACE_WIDTH);
        for step in items(&run["steps"]) {
            assert_eq!(step["accepted"], window.accept(number(&step["key"])), "{} {step}", run["name"]);
        }
    }
    for vector in items(&vectors["string16"]) {
        assert_eq!(vector["text"].as_str().unwrap().to_owned().to_bytes().unwrap(), bytes(&vector["bytes"]));
    }
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn damaged_datagrams_are_judged_as_ace_judges_them() {
    for vector in items(&corpus::json("net/vectors.json")["damaged"]) {
        let verdict = match Packet::parse(&bytes(&vector["datagram"])) {
            Ok((_, Seal::Plain)) => "accepted",
            Ok(_) => "bad_checksum",
            Err(_) => "malformed",
        };
        assert_eq!(verdict, vector["ace"], "{vector}");
    }
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn every_captured_packet_parses_verifies_and_seals_to_the_same_bytes() {
    for name in captures::names() {
        let mut keys = [Vec::new(), Vec::new()];
        for (frame, expected) in
            captures::frames(&name).iter().zip(corpus::json_lines(&format!("net/{name}.packets.jsonl")))
        {
            let (mut packet, seal) = Packet::parse(&frame.datagram).unwrap();
            assert_eq!(
                (packet.sequence, packet.flags.bits()),
                (number(&expected["sequence"]), number(&expected["flags"]))
            );
            if let Some(request) = packet.connect_request {
                keys = [request.client_seed, request.server_seed]
                    .map(KeyStream::new)
                    .map(|mut keys| (0..2000).map(|_| keys.next_key()).collect());
            }
            let Some(is_valid) = expected["valid"].as_bool() else { continue };
            let key =
                expected["key_index"].as_u64().map(|index| keys[usize::from(frame.is_from_server)][index as usize]);
            assert_eq!(seal == key.map_or(Seal::Plain, Seal::Keyed), is_valid, "{name} {expected}");
            assert!(!is_valid || packet.seal(key).unwrap() == frame.datagram, "{name} {expected}");
        }
    }
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn our_login_request_is_the_one_that_ace_accepted() {
    let theirs = Packet::parse(&captures::frames("login")[0].datagram).unwrap().0.login_request.unwrap();
    assert_eq!(LoginRequest::new(&credentials(), theirs.open().unwrap().timestamp).hide().unwrap(), theirs);
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn a_connection_delivers_all_of_aces_messages_once_and_in_order() {
    for name in captures::names() {
        let mut connection = Connection::new(credentials(), Duration::ZERO);
        let mut received = Vec::new();
        for frame in captures::frames(&name).iter().filter(|frame| frame.is_from_server) {
            connection.handle_datagram(&frame.datagram, frame.time);
            while let Some(Incoming::Message(payload) | Incoming::Unverified(payload)) = connection.poll_incoming() {
                received.push(payload);
            }
        }
        let mut expected = corpus::json_lines(&format!("net/{name}.jsonl"));
        expected.retain(|message| message["dir"] == "s2c");
        expected.sort_by_key(|message| number(&message["sequence"]));
        assert_eq!(received.len(), expected.len(), "{name}");
        assert!(received.into_iter().eq(expected.iter().map(|message| bytes(&message["payload"]))), "{name}");
    }
}

/// Our game's events when it is fed all that ACE sent in a recording.
fn events(name: &str) -> Vec<Event> {
    let mut game = Game::new(captures::blocks(), credentials(), CharacterChoice::First, Duration::ZERO);
    let end = captures::frames(name).last().unwrap().time;
    for frame in captures::frames(name).iter().filter(|frame| frame.is_from_server) {
        game.handle_datagram(&frame.datagram, frame.time);
        game.tick(frame.time);
    }
    // A refusal that may pass is tried again, until the time for a login is up.
    for second in 0..45 {
        game.tick(end + Duration::from_secs(second));
    }
    assert_eq!(game.skipped().malformed, 0, "{name}");
    std::iter::from_fn(|| game.poll_event()).collect()
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn a_game_follows_aces_login_to_the_world_and_out() {
    let events = events("login");
    let arrival = events.iter().find_map(|event| if let Event::Arrived(at) = event { Some(at) } else { None });
    assert_eq!(arrival.unwrap().cell.0, 0xA9B4_0033);
    assert!(events.iter().any(
        |event| matches!(event, Event::Chat(line) if line.to_string() == "Aldith Crowe says, \"Good morning, Larkmoor.\"")
    ));
    assert_eq!(events.last(), Some(&Event::Ended(Ending::LoggedOut)));
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn each_of_aces_refusals_is_explained() {
    for (name, words) in [
        ("refuse-password", "password entered for this account was not correct"),
        ("refuse-banned", "banned for another 2880 minutes - fishing in the well"),
        ("refuse-version", "not the correct version"),
        ("refuse-old-dats", "DAT files are incomplete"),
        ("refuse-new-dats", "DAT files are newer"),
        ("refuse-unknown-account", "account name or password"),
        ("refuse-no-password", "account name or password"),
        // This client first asked for a character that was not its own.
        ("refuse-in-use-first", "belongs to another account"),
        ("refuse-in-use-second", "logged in already"),
        ("refuse-boot", "turned us away"),
    ] {
        let Some(Event::Ended(ending)) = events(name).pop() else { panic!("{name} did not end") };
        assert!(ending.to_string().contains(words), "{name}: {ending}");
    }
}
