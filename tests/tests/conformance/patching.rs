//! ACE's own patching, in `net/patch.pcap`.

use acdream_engine::dat::records::{Iteration, LandBlock, LandBlockInfo};
use acdream_engine::dat::{DatKind, DataId, Dats};
use acdream_engine::driver::Replay;
use acdream_engine::game::{CharacterChoice, Ending, Event, Game};
use acdream_engine::net::{Credentials, messages::ClientMessage};
use acdream_engine::{physics::CollisionBlocks, space::LandblockId, wire::Wire};
use acdream_tests::{captures, corpus, patch::Patch};
use std::{sync::Arc, time::Duration};

const TOWN: LandblockId = LandblockId(0xA9B4);

fn town_files() -> [DataId; 2] {
    [LandBlock::id_of(TOWN).untyped(), LandBlockInfo::id_of(TOWN).untyped()]
}

/// The dats as the recorded client described them: without the town, and with an older language dat.
fn older_dats() -> Arc<CollisionBlocks> {
    let older = Patch::default().put_payload(DatKind::Local, Iteration::ID, Iteration::up_to(960).to_bytes().unwrap());
    town_files().into_iter().fold(older, |patch, id| patch.without(DatKind::Cell, id)).over(&captures::blocks())
}

fn assert_patched(dats: &Dats) {
    for (id, size) in [(0x2100_000C, 14), (0x2100_0071, 1001), (0x2300_0007, 151)] {
        assert!(dats.patches().get(DatKind::Local, DataId(id)).is_some());
        assert_eq!(dats.payload(DatKind::Local, DataId(id)).unwrap().len(), size);
    }
    let servers = captures::blocks();
    let servers = servers.assets().dats();
    assert_eq!(dats.iteration(DatKind::Local).unwrap(), Iteration::up_to(994));
    for id in town_files() {
        assert_eq!(dats.payload(DatKind::Cell, id).unwrap(), servers.payload(DatKind::Cell, id).unwrap());
    }
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn a_game_takes_aces_patches_and_cells() {
    let credentials = Credentials::new("marlowe", String::from("tin-kettle7").into()).unwrap();
    let mut game = Game::new(older_dats(), credentials, CharacterChoice::First, Duration::ZERO);
    let mut has_stood_on_the_land = false;
    for frame in captures::frames("patch") {
        if frame.is_from_server {
            game.handle_datagram(&frame.datagram, frame.time);
        }
        game.tick(frame.time);
        has_stood_on_the_land |= game.world().physics().landblock(TOWN).is_some();
    }
    assert_patched(game.world().assets().dats());
    assert!(has_stood_on_the_land);
    assert_eq!(std::iter::from_fn(|| game.poll_event()).last(), Some(Event::Ended(Ending::LoggedOut)));

    let messages = corpus::json_lines("net/patch.jsonl");
    let request = messages.iter().find(|message| message["name"] == "DDD_RequestDataMessage").unwrap();
    assert_eq!(
        ClientMessage::request_for_cell(town_files()[0]).to_bytes().unwrap(),
        corpus::bytes(&request["payload"])
    );
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn a_replay_shows_the_patched_world() {
    let game = captures::play_out(Replay::new(older_dats(), captures::open("patch"), None).unwrap());
    assert_patched(game.world().assets().dats());
    assert!(game.world().physics().landblock(TOWN).is_some());
}
