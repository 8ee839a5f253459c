//! Replays of ACE's recordings, against ACE's own state at checkpoints.

use acdream_engine::capture::{Capture, Direction, MessageOrder};
use acdream_engine::driver::Replay;
use acdream_engine::game::{Command, Event, Game, Vital};
use acdream_engine::net::messages::ContainerType;
use acdream_engine::probe::{Cause, Probes, Record};
use acdream_engine::space::{CellId, Guid};
use acdream_engine::world::ItemLocation;
use acdream_tests::captures;
use acdream_tests::corpus::{self, assert_at_most, bytes, items, number};
use acdream_tests::recapture::{self, CaptureFormat};
use serde_json::{Value, json};

fn play(capture: Capture, until: Option<u64>) -> Game {
    let mut replay = Replay::new(captures::blocks(), capture, until).unwrap();
    replay.game.submit(Command::SetProbes(Probes::CHILD_CELL));
    captures::play_out(replay)
}

/// An object in the form of ACE's checkpoints.
fn describe(game: &Game, guid: Guid) -> Value {
    let world = game.world();
    let inventory = game.world().inventory();
    let Some(described) = world.object(guid) else { return Value::Null };
    let mut object = json!({"id": guid.0, "name": described.name(), "wcid": described.weenie.weenie_class_id, "instance": described.stamps.instance.0, "stack": described.weenie.stack_size});
    if let Some(position) = described.position() {
        object["cell"] = json!(position.cell.0);
        object["pos"] = json!(position.frame.origin);
    }
    if let Some(hold) = described.hold() {
        object["parent_location"] = json!(u32::from(hold.location));
        assert!(world.cell_of(guid).is_some() && world.cell_of(guid) == world.cell_of(hold.parent));
        assert_eq!(inventory.location(guid).map(ItemLocation::keeper), Some(hold.parent));
    }
    match inventory.location(guid) {
        Some(ItemLocation::Wielded { by, slots }) => {
            object["wielder"] = json!(by.0);
            object["wielded_at"] = json!(slots.bits());
        }
        Some(ItemLocation::In(container)) => {
            let is_item = |kind| kind == ContainerType::NonContainer;
            let mut alike = inventory
                .contents(container)
                .filter(|content| is_item(content.container_type) == is_item(described.weenie.container_type()));
            object["container"] = json!(container.0);
            object["slot"] = json!(alike.position(|content| content.object_id == guid));
        }
        None => {}
    }
    object
}

fn compare(game: &Game, state: &Value) -> Vec<String> {
    let mut differences = Vec::new();
    for theirs in items(&state["possessions"]).iter().chain(items(&state["visible"])).chain([&state["player"]]) {
        let ours = describe(game, Guid(number(&theirs["id"])));
        let keys = [
            "name",
            "wcid",
            "instance",
            "stack",
            "cell",
            "wielder",
            "wielded_at",
            "container",
            "slot",
            "parent_location",
        ];
        let is_near = (0..3).all(|axis| {
            (ours["pos"][axis].as_f64().unwrap_or(0.0) - theirs["pos"][axis].as_f64().unwrap_or(0.0)).abs() < 0.1
        });
        let wrong = keys.into_iter().filter(|key| ours[key] != theirs[key]).chain((!is_near).then_some("pos"));
        differences
            .extend(wrong.map(|key| format!("{}: {key} is {} and not {}", theirs["name"], ours[key], theirs[key])));
    }
    let inventory = game.world().inventory();
    let player = game.world().player().unwrap().guid;
    let carried =
        inventory.contents(player).map(|content| 1 + inventory.contents(content.object_id).count()).sum::<usize>();
    if carried + inventory.wielded(player).count() != items(&state["possessions"]).len() {
        differences.push("the player has more than it should".into());
    }
    for (name, vital) in [("health", Vital::Health), ("stamina", Vital::Stamina), ("mana", Vital::Mana)] {
        let ours = [game.state().sheet.vital(vital), game.state().sheet.max_vital(vital)];
        let theirs = [&state[name], &state[format!("max_{name}")]].map(number);
        differences.extend((ours != theirs).then(|| format!("{name} is {ours:?} and not {theirs:?}")));
    }
    differences
}

fn checkpoints() -> Vec<(String, Value)> {
    let names = captures::names().into_iter().filter(|name| corpus::path(&format!("net/{name}.state.jsonl")).exists());
    let states = |name: String| {
        corpus::json_lines(&format!("net/{name}.state.jsonl")).into_iter().map(move |state| (name.clone(), state))
    };
    let all: Vec<_> = names.flat_map(states).collect();
    assert_eq!(all.len(), 31);
    all
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn a_replay_matches_aces_state_at_every_checkpoint() {
    let mut differences = Vec::new();
    for (name, state) in checkpoints() {
        let game = play(captures::open(&name), state["frame"].as_u64());
        assert_eq!(game.skipped(), Default::default());
        differences.extend(compare(&game, &state).into_iter().map(|why| format!("{name}, {}: {why}", state["label"])));
    }
    assert_at_most(0, &differences);
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn what_ace_deleted_is_gone_and_each_item_is_announced_before_it_is_attached() {
    let mut game = play(captures::open("others"), Some(149));
    assert!(
        game.world()
            .objects()
            .iter()
            .all(|object| !["Berrin", "Toll Warden", "Rusty Cleaver", "Oak Buckler"].contains(&object.name()))
    );
    let records: Vec<Record> = std::iter::from_fn(|| game.poll_event())
        .filter_map(|event| if let Event::Probe(record) = event { Some(record) } else { None })
        .collect();
    let announced = records.windows(2).filter(|pair| {
        matches!(pair, [Record::ChildCell(first), Record::Attached(second)] if first.cause == Cause::Attach && first.child == second.child && first.new != CellId(0))
    });
    assert_eq!(
        [announced.count(), records.iter().filter(|record| matches!(record, Record::Attached(_))).count()],
        [7, 7]
    );
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn a_tap_finds_every_message_in_order_of_completion() {
    for name in captures::names() {
        let heard = captures::hear(captures::open(&name), MessageOrder::Completion).into_iter();
        let heard = heard.map(|(frame, message)| (frame, message.direction == Direction::ToClient, message.payload));
        let expected = corpus::json_lines(&format!("net/{name}.jsonl"));
        let read = |line: &Value| (line["frame"].as_u64().unwrap(), line["dir"] == "s2c", bytes(&line["payload"]));
        assert!(heard.eq(expected.iter().map(read)), "{name}");
    }
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn captures_of_other_tools_and_ports_replay_alike() {
    let (name, state) = checkpoints().into_iter().rfind(|(name, _)| name == "lossy").unwrap();
    for capture_format in CaptureFormat::ALL {
        let file = recapture::rewrite(captures::open(&name).map(Result::unwrap), capture_format);
        let game = play(Capture::new(std::io::Cursor::new(file)).unwrap(), state["frame"].as_u64());
        assert_eq!(compare(&game, &state), [""; 0], "{capture_format:?}");
    }
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn a_capture_that_lacks_its_handshake_or_a_packet_still_replays() {
    let (_, state) = checkpoints().into_iter().find(|(_, state)| state["label"] == "second player back").unwrap();
    // Frame 68 creates the shield that the second player has put away again by this checkpoint.
    for is_kept in [|number| number > 8, |number| number != 68] as [fn(u64) -> bool; 2] {
        let frames =
            captures::open("others").map(Result::unwrap).filter(|frame| is_kept(frame.number) && frame.number <= 156);
        let game =
            play(Capture::new(std::io::Cursor::new(recapture::rewrite(frames, CaptureFormat::RawIp))).unwrap(), None);
        assert_eq!(compare(&game, &state), [""; 0]);
    }
}
