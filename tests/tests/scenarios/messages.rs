//! The messages that no capture holds, and damage to any message.

use acdream_engine::game::{BookStep, Command, Event, Refusal, Skipped};
use acdream_engine::net::messages::*;
use acdream_engine::net::{Emulator, Fragment, Packet, Seal};
use acdream_engine::space::Guid;
use acdream_engine::wire::{Blob, Describe, Fault, Wire};
use acdream_tests::mutation::{self, check_damaged_messages};
use acdream_tests::simulation::{Direction, Simulation};
use proptest::prelude::*;
use serde_json::json;
use std::{cell::RefCell, rc::Rc};

/// For each type that is known after `header`, its shortest form that is all zeros, or else zeros enough to refuse.
fn blanks<M: Wire>(header: &[u32], of: &str) -> Vec<Vec<u8>> {
    let blank = |tag: u32, length| {
        [header, &[tag]].concat().iter().flat_map(|word| word.to_le_bytes()).chain(vec![0; length]).collect::<Vec<u8>>()
    };
    let is_known = |tag: &u32| {
        !M::from_bytes(&blank(*tag, 0))
            .is_err_and(|error| matches!(error.fault(), Fault::UnknownTag { of: found, .. } if *found == of))
    };
    let shortest = |tag| {
        (0..256).map(|length| blank(tag, length)).find(|bytes| M::from_bytes(bytes).is_ok()).unwrap_or(blank(tag, 256))
    };
    (0..=0xFFFF).filter(is_known).map(shortest).collect()
}

#[test]
fn every_type_that_ace_has_is_known_and_survives_damage() {
    let from_server =
        [blanks::<ServerMessage>(&[], "ServerMessage"), blanks::<ServerMessage>(&[0xF7B0, 0, 0], "GameEvent")];
    let from_client =
        [blanks::<ClientMessage>(&[], "ClientMessage"), blanks::<ClientMessage>(&[0xF7B1, 0], "GameAction")];
    // The numbers of opcodes in ACE's own classes and handlers, with PlayScript, 18 messages of GDLE's, 9 events
    // that ACE never sends, and the 2 answers about plugins that it only names.
    assert_eq!([&from_server, &from_client].map(|lists| lists.each_ref().map(Vec::len)), [[80, 103], [14, 149 + 2]]);
    check_damaged_messages::<ServerMessage>(from_server.concat(), 20_000);
    check_damaged_messages::<ClientMessage>(from_client.concat(), 20_000);
}

/// The bytes follow ACE's writers, for layouts with a catch.
#[test]
fn uncaptured_layouts_are_read_as_ace_writes_them() {
    for (bytes, expected) in [
        (
            "d5020000 07 01000000 000000 0200 4869",
            json!({"kind": "PrivateUpdatePropertyString", "sequence": 7, "key": 1, "value": "Hi"}),
        ),
        (
            "d6020000 07 01000000 09000080 000000 0200 4869",
            json!({"kind": "PublicUpdatePropertyString", "sequence": 7, "key": 1, "object_id": "0x80000009", "value": "Hi"}),
        ),
        (
            "b0f70000 01000050 02000000 48020000 05 09000070 02000010 01000000 00000000 0100 0003 03000050 01000000",
            json!({"kind": "HouseUpdateRestrictions", "sequence": 5, "object_id": "0x70000009", "restrictions": {"version": 0x1000_0002, "flags": 1, "monarch_id": "0x00000000", "permissions": {"0x50000003": 1}}}),
        ),
        (
            "b0f70000 01000050 02000000 84020000 09000070 01000000 05000000 03000050 04000000 06000000 04000000 04000000",
            json!({"kind": "OpponentTurn", "board_id": "0x70000009", "side": 1, "chess_move": {"player_id": "0x50000003", "step": {"kind": "FromTo", "from": {"x": 4, "y": 6}, "to": {"x": 4, "y": 4}}}}),
        ),
        (
            "b0f70000 01000050 02000000 b4020000 28000000 00000000 01000000 40000000 0000000000001640 0c000000 19000000",
            json!({"kind": "SalvageOperationsResult", "skill": 40, "refused": [], "results": [{"material": 64, "workmanship": 5.5, "units": 12}], "bonus_percent": 25}),
        ),
    ] {
        let bytes = hex::decode(bytes.replace(' ', "")).unwrap();
        let message = ServerMessage::from_bytes(&bytes).unwrap();
        let described = serde_json::to_value(message.describe()).unwrap();
        assert_eq!((described.get("event").unwrap_or(&described), message.to_bytes().unwrap()), (&expected, bytes));
    }
}

/// Logs in, and has the server's next message replaced by these payloads, with a checksum that is right.
fn deliver_instead(emulator: Emulator, payloads: Vec<Vec<u8>>) -> Simulation {
    let mut world = Simulation::talking_as(emulator, Some("42.1N, 31.6E"));
    world.join("ash");
    deliver_to(&mut world, payloads);
    world
}

/// The first player hears these messages, and nothing more from the server.
fn deliver_to(world: &mut Simulation, payloads: Vec<Vec<u8>>) {
    let caught = Rc::new(RefCell::new(Vec::new()));
    let player = 0;
    let keep = caught.clone();
    world.run(0.2);
    world.link = Box::new(move |direction, datagram| {
        keep.borrow_mut().extend((direction == Direction::ToClient).then(|| Packet::parse(datagram).unwrap()));
        direction == Direction::ToServer
    });
    world.command(player, Command::Say("hello".into()));
    world.step();
    let Some((mut packet, Seal::Keyed(key))) = caught.take().into_iter().find(|(packet, _)| packet.fragments.is_some())
    else {
        panic!("no answer")
    };
    let first = packet.pieces()[0].clone();
    packet.fragments = Some(
        (0..)
            .zip(payloads)
            .map(|(index, data)| Fragment { sequence: first.sequence + index, data: Blob(data), ..first })
            .collect(),
    );
    world.players[player].game.handle_datagram(&packet.seal(Some(key)).unwrap(), world.now);
    world.link = Box::new(|_, _| false);
    world.run(0.2);
}

#[test]
fn unknown_and_malformed_messages_are_counted_and_skipped() {
    let speech =
        ServerMessage::ServerMessage { text: "still here".into(), r#type: ChatMessageType::System }.to_bytes().unwrap();
    let unknown_event = [0xF7B0_u32, 1, 1, 0x9999].iter().flat_map(|word| word.to_le_bytes()).collect();
    let world =
        deliver_instead(Emulator::Ace, vec![vec![0xAB, 0xF7, 0, 0], unknown_event, speech[..9].to_vec(), speech]);
    let Skipped { unknown, malformed, .. } = world.players[0].game.skipped();
    assert_eq!((unknown, malformed, world.players[0].heard().last().unwrap().as_str()), (2, 1, "still here"));
}

fn deliver_event(world: &mut Simulation, event: GameEvent) {
    deliver_to(world, vec![event.to_bytes().unwrap()]);
}

/// A player in the town, and the Smith's id.
fn near_the_smith() -> (Simulation, Guid) {
    let mut world = Simulation::new(None);
    world.join("ash");
    world.run(2.0);
    let smith = world.players[0].named("Smith");
    (world, smith)
}

#[test]
fn a_page_is_changed_only_by_its_author_unless_it_is_open_to_all() {
    let (mut world, _) = near_the_smith();
    let state = world.players[0].game.state();
    let stranger = Guid(0x5000_0099);
    let authors = [(state.player, false), (stranger, true), (stranger, false)];
    let pages = authors.map(|(author_id, ignore_author)| Page { author_id, ignore_author, ..Page::default() });
    let page_data = Pages { max_num_pages: 9, max_num_chars_per_page: 99, pages: pages.into() };
    let book = Book { book_id: state.carried().next().unwrap().guid, page_data, ..Book::default() };
    deliver_event(&mut world, GameEvent::BookDataResponse(Box::new(book)));
    for (page, refusal) in [None, None, Some(Refusal::WrittenByAnother)].into_iter().enumerate() {
        for step in [BookStep::Write(page, "Mine".into()), BookStep::TearOut(page)] {
            assert_eq!(world.players[0].game.command(Command::Book(step)).err(), refusal);
        }
    }
}

#[test]
fn a_book_that_stands_in_the_world_is_read_without_asking_and_is_not_written_in() {
    let (mut world, book_id) = near_the_smith();
    let page = Page { page_text: Some("Here lies".into()), ignore_author: true, ..Page::default() };
    let page_data = Pages { max_num_pages: 9, max_num_chars_per_page: 99, pages: vec![page; 2] };
    deliver_event(&mut world, GameEvent::BookDataResponse(Box::new(Book { book_id, page_data, ..Book::default() })));
    let id = world.players[0].game.command(Command::Book(BookStep::TurnTo(1))).unwrap();
    world.step();
    assert!(world.players[0].events.contains(&Event::Finished { id, result: Ok(()) }));
    for step in [BookStep::Write(0, "Mine".into()), BookStep::AddPage, BookStep::TearOut(0)] {
        assert_eq!(world.players[0].game.command(Command::Book(step)), Err(Refusal::NotCarried));
    }
}

#[test]
fn no_more_is_bought_than_a_vendor_has() {
    let (mut world, smith) = near_the_smith();
    world.command(0, Command::Use(smith));
    assert!(world.run_until(20.0, |world| world.players[0].game.state().interactions.shop.is_some()));
    world.run(2.0);
    let mut shop = VendorInfo::clone(world.players[0].game.state().interactions.shop.as_ref().unwrap());
    shop.items.truncate(1);
    shop.items[0].amount = 1;
    let object_id = shop.items[0].object_id;
    deliver_event(&mut world, GameEvent::VendorInfoEvent(Box::new(shop)));
    let mut buy = |amount| world.players[0].game.command(Command::Buy(vec![ItemProfile { amount, object_id }])).err();
    assert_eq!([buy(2), buy(1)], [Some(Refusal::TooFewInStock { stock: 1 }), None]);
}

/// The bytes follow GDLE's writers.
#[test]
fn gdles_removals_texts_and_position_with_movement_take_effect() {
    let payloads = [
        // Two numbers are set, and one of them and the level are removed.
        "cd020000 01 2b000000 05000000",
        "cd020000 01 7d000000 06000000",
        "d1010000 02 2b000000",
        "d2010000 02 01000050 19000000",
        "d6020000 01 01000050 01000000 0500 526f77616e",
        "d5020000 01 05000000 0200 4869 000000",
        // The player is teleported, and stands.
        "19f60000 01000050 74000000 0100b4a9 0000a040 0000a040 0000c842 0000803f b501 6300 0500 0000 6300 0000 00000000 00 00 3d00 00000000",
    ];
    let world =
        deliver_instead(Emulator::Gdle, payloads.map(|text| hex::decode(text.replace(' ', "")).unwrap()).into());
    let game = &world.players[0].game;
    let me = game.world().player().unwrap();
    assert_eq!(game.skipped(), Skipped::default());
    assert_eq!([0x2B, 0x7D, 0x19].map(|key: u32| me.int(key.into())), [None, Some(6), None]);
    assert_eq!((me.name(), me.string(PropertyString::Template)), ("Rowan", Some("Hi")));
    assert_eq!(me.position().unwrap().cell.0, 0xA9B4_0001);
}

#[test]
fn a_game_outlives_any_numbers_in_the_news_of_its_own_objects() {
    let header = |opcode: u32, guid: Guid| [opcode.to_le_bytes(), guid.0.to_le_bytes()].concat();
    let opcodes = prop::sample::select(vec![0xF745, 0xF747, 0xF748, 0xF749, 0xF74A, 0xF74B, 0xF74C, 0xF74E, 0xF625]);
    let guids = prop::sample::select(vec![Guid(0x5000_0001), Guid(0x8000_0001)]);
    let words = prop_oneof![
        Just(0),
        Just(1),
        Just(437),
        Just(437 | 9 << 16),
        Just(f32::NAN.to_bits()),
        Just(f32::MAX.to_bits()),
        Just(0xA9B4_0019),
        any::<u32>()
    ];
    let message = (opcodes, guids, prop::collection::vec(words, 14..40)).prop_map(move |(opcode, guid, words)| {
        header(opcode, guid).into_iter().chain(words.into_iter().flat_map(u32::to_le_bytes)).collect()
    });
    mutation::check(100, &prop::collection::vec(message, 100), |payloads| {
        let world = deliver_instead(Emulator::Ace, payloads);
        let snapshot = world.players[0].game.world().render_snapshot();
        prop_assert!(
            snapshot.iter().flat_map(|snapshot| &snapshot.objects).all(|object| object
                .position
                .frame
                .origin
                .is_finite())
        );
        Ok(())
    });
}
