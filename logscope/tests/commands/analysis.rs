//! `report` on a capture, and what `packets` says of connections, names and places.

use super::conversation::{Conversation, PLAYER, Side, object, place, report};
use super::{failure, json_lines, text};
use acdream_engine::dat::records::MotionCommand;
use acdream_engine::net::messages::*;
use acdream_engine::net::{ConnectRequest, Packet, PacketFlags};
use acdream_engine::space::Guid;
use acdream_tests::corpus;
use serde_json::{Value, json};

const SWORD: Guid = Guid(0x8000_0001);

fn report_of(talk: &Conversation) -> Value {
    json_lines(&["report", "-"], talk.file.clone()).remove(0)
}

/// These keys of each item of a list.
fn columns(list: &Value, keys: &[&str]) -> Value {
    list.as_array().unwrap().iter().map(|item| keys.iter().map(|key| item[*key].clone()).collect::<Value>()).collect()
}

fn logged_in() -> Conversation {
    let mut talk = Conversation::new();
    talk.log_in("Ash");
    talk
}

#[test]
fn healthy_play_has_no_trouble() {
    let mut talk = logged_in();
    talk.action(GameAction::IdentifyObject { object_id: SWORD });
    talk.now += 0.2;
    talk.event(GameEvent::IdentifyObjectResponse(Box::new(Appraisal { object_id: SWORD, ..Default::default() })));
    talk.event(GameEvent::WeenieError { r#type: WeenieError::TurbineChatIsEnabled });
    talk.action(report(0xA9B4_0019, 11.0));
    talk.wait(40);
    let memo = text(&["report", "-"], talk.file);
    for title in ["Stalls", "Refusals", "Slow answers", "ACE would ignore", "Not decoded"] {
        assert!(memo.contains(&format!("{title}: none.")), "{memo}");
    }
    assert_eq!(memo.matches("none lost").count(), 2, "{memo}");
}

#[test]
fn loss_resends_round_trips_and_stalls_are_measured() {
    let mut talk = logged_in();
    for wait in [0.030, 0.050, 0.400] {
        talk.next(Side::Client, Packet { echo_request: Some(wait as f32), ..Packet::default() });
        talk.now += wait;
        talk.next(Side::Server, Packet { echo_response: Some([wait as f32, 0.0]), ..Packet::default() });
    }
    talk.packets[Side::Server as usize] += 2;
    let lost = talk.packets[Side::Server as usize];
    talk.wait(3);
    talk.send(Side::Client, Packet { request_retransmit: Some(vec![lost]), ..Packet::default() });
    for _ in 0..2 {
        talk.send(Side::Server, Packet { sequence: lost, flags: PacketFlags::RETRANSMISSION, ..Packet::default() });
    }
    for _ in 0..8 {
        talk.now += 1.0;
        talk.next(Side::Client, Packet::default());
    }
    talk.next(Side::Server, Packet::default());
    talk.now += 20.0;
    talk.wait(1);

    let report = report_of(&talk);
    let connections = &report["connections"]["first"];
    let sides = json!([connections[0]["c2s"], connections[0]["s2c"]]);
    assert_eq!(columns(&sides, &["lost", "resent", "missing", "duplicated"]), json!([[0, 0, 0, 0], [1, 2, 1, 0]]));
    let trips = json!([connections[0]["round_trips"]]);
    assert_eq!(columns(&trips, &["count", "least_ms", "median_ms", "most_ms"]), json!([[3, 30, 50, 400]]));
    let stalls = report["stalls"]["first"].as_array().unwrap().iter();
    let stalls: Vec<String> =
        stalls.map(|stall| format!("{} {:.1}", stall["kind"], stall["seconds"].as_f64().unwrap())).collect();
    assert_eq!(stalls, ["\"server_packet_late\" 2.0", "\"server_silent\" 8.0", "\"both_silent\" 21.0"]);
    let resent = text(&["query", "-", "[packet] resent=yes"], talk.file);
    assert!(resent.lines().count() == 2 && resent.contains(&format!("seq={lost} state=repeat")), "{resent}");
}

#[test]
fn refusals_and_slow_answers_name_their_requests() {
    let mut talk = logged_in();
    for _ in 0..2 {
        talk.action(GameAction::Use { object_id: SWORD });
        talk.action(report(0xA9B4_0019, 11.0));
        talk.event(GameEvent::UseDone { failure_type: WeenieError::YoureTooBusy });
    }
    talk.action(GameAction::QueryHealth { object_id: Guid(0x8000_0002) });
    talk.action(GameAction::PingRequest);
    talk.wait(3);
    talk.event(GameEvent::PingResponse);
    talk.wait(31);
    talk.event(GameEvent::PingResponse);
    let report = report_of(&talk);
    assert_eq!(
        columns(&report["refusals"], &["message", "reason", "after", "count"]),
        json!([["UseDone", "YoureTooBusy", "Use", 2]])
    );
    assert_eq!(
        columns(&report["answers"], &["request", "slow", "unanswered"]),
        json!([["PingRequest", 1, 0], ["QueryHealth", 0, 1], ["Use", 0, 0]])
    );
    assert!(text(&["report", "-"], talk.file).contains("PingRequest was answered after 3.0 s"));
}

#[test]
fn what_ace_would_ignore_is_named() {
    let mut talk = Conversation::new();
    talk.news(ServerMessage::CharacterList(Default::default()));
    talk.action(GameAction::PingRequest);
    talk.log_in("Ash");
    talk.request(ClientMessage::CharacterEnterWorldRequest);
    talk.action(report(0xA9B4_0019, 11.0));
    talk.action(report(0x1111_0019, 11.0));
    let cast = GameAction::CastUntargetedSpell { spell_id: SpellId(1).into() };
    talk.action(cast.clone());
    talk.action(GameAction::ChangeCombatMode { mode: CombatMode::Magic });
    talk.action(cast);
    talk.action(GameAction::Talk { message: "café".into() });
    talk.payload(Side::Client, b"\xB1\xF7\0\0\x01\0\0\0\x36\0\0\0");
    talk.next(Side::Client, Packet { request_retransmit: Some(vec![2]), ..Packet::default() });
    talk.news(ServerMessage::PlayerTeleport { teleport: Default::default() });
    talk.action(report(0xA9B4_0019, 12.0));
    talk.action(GameAction::LoginComplete);
    talk.action(report(0x1111_0019, 11.0));
    let report = report_of(&talk);
    assert_eq!(
        columns(&report["ignored_by_ace"], &["violation", "message", "count"]),
        json!([
            ["keyed_resend_request", null, 1],
            ["unreadable_message", "Unknown", 1],
            ["accent_in_retail_form", "Talk", 1],
            ["not_in_world", "PingRequest", 1],
            ["already_in_world", "CharacterEnterWorldRequest", 1],
            ["position_in_portal", "AutonomousPosition", 1],
            ["position_out_of_reach", "AutonomousPosition", 1],
            ["wrong_combat_mode", "CastUntargetedSpell", 1],
        ])
    );
    assert_eq!(
        columns(&report["undecoded"], &["direction", "opcode", "cause"]),
        json!([["c2s", "0x0036", "action.object_id: the bytes end too soon"]])
    );

    let mut talk = Conversation::new();
    let greeting = ConnectRequest { client_id: 5, ..Default::default() };
    talk.send(Side::Server, Packet { connect_request: Some(greeting), ..Packet::default() });
    talk.send(Side::Client, Packet { id: 5, ack: Some(1), ..Packet::default() });
    talk.send(Side::Client, Packet { id: 6, ack: Some(1), ..Packet::default() });
    talk.next(Side::Client, Packet { id: 5, ..Packet::default() });
    assert_eq!(
        columns(&report_of(&talk)["ignored_by_ace"], &["violation", "frame"]),
        json!([["damaged_packet", 4], ["wrong_id", 3]])
    );
}

#[test]
fn each_message_says_its_connection_and_logins_and_teleports_say_their_places() {
    let mut talk = logged_in();
    // Retail's servers announce a teleport with the old stamp, and repeat the old position before the new.
    talk.news(ServerMessage::PlayerTeleport { teleport: Default::default() });
    let position = PositionUpdate::new(&place(0xA9B4_0019, 10.0), true, &ObjectSequences::default());
    talk.news(ServerMessage::UpdatePosition { object_id: PLAYER, position });
    let dungeon = place(0x0125_0100, 30.0);
    let position =
        PositionUpdate::new(&dungeon, true, &ObjectSequences { teleport: SequenceNumber(1), ..Default::default() });
    talk.news(ServerMessage::UpdatePosition { object_id: PLAYER, position });
    talk.client_port += 1;
    talk.log_in("Birch");
    assert_eq!(
        columns(&report_of(&talk)["arrivals"]["first"], &["kind", "name", "connection", "loc"]),
        json!([
            ["login", "Ash", 1, place(0xA9B4_0019, 10.0).to_string()],
            ["teleport", "Ash", 1, dungeon.to_string()],
            ["login", "Birch", 2, place(0xA9B4_0019, 10.0).to_string()],
        ])
    );
    let second = json_lines(&["packets", "-", "--connection", "2"], talk.file.clone());
    assert!(second.len() == 3 && second.iter().all(|message| message["connection"] == 2));
    assert_eq!(second[1]["loc"], place(0xA9B4_0019, 10.0).to_string());
    assert_eq!(text(&["query", "-", "conn=2", "--count"], talk.file.clone()), "3\n");
    assert!(failure(&["packets", "-", "--connection", "3"], talk.file).contains("no message on connection 3"));
}

#[test]
fn numbers_print_by_name_and_json_has_both() {
    let mut talk = logged_in();
    let state = MotionState {
        current_style: Some(MotionCommand::NonCombat.index()),
        forward_command: Some(MotionCommand::Ready.index()),
        ..Default::default()
    };
    let stamp = SequenceNumber(0);
    let data = state.into();
    let event = MovementEvent {
        object_id: PLAYER,
        instance: stamp,
        movement: stamp,
        server_control: stamp,
        autonomous: false,
        data,
    };
    talk.news(ServerMessage::MovementEvent(event));
    let ints = [(PropertyInt::MaterialType, 61), (PropertyInt::Value, 7)].into_iter().collect();
    talk.event(GameEvent::IdentifyObjectResponse(Box::new(Appraisal {
        int_properties: Some(ints),
        ..Default::default()
    })));
    talk.news(ServerMessage::PrivateUpdatePropertyInt { sequence: 0, key: PropertyInt::CombatMode, value: 8 });
    let stat_mod = StatModifier { r#type: EnchantmentTypeFlags::SKILL, key: 24, value: 1.0 };
    talk.event(GameEvent::MagicUpdateEnchantment(Enchantment { stat_mod, ..Default::default() }));
    let options = PlayerOptions { options: 0b110, ..Default::default() };
    talk.action(GameAction::SetCharacterOptions(Box::new(SavedOptions { options, window_layout: None })));

    let listing = text(&["packets", "-"], talk.file.clone());
    for words in [
        "current_style=NonCombat forward_command=Ready",
        "MaterialType=Iron Value=7",
        "key=CombatMode value=Magic",
        "type=Skill key=Run",
        "options=AutoRepeatAttacks|IgnoreAllegianceRequests",
    ] {
        assert!(listing.contains(words), "{words}: {listing}");
    }
    let messages = json_lines(&["packets", "-"], talk.file.clone());
    assert!(messages[3]["fields"]["data"]["stance"] == 61 && messages[3]["names"]["data"]["stance"] == "NonCombat");
    assert_eq!(messages[4]["fields"]["int_properties"], json!({ "131": 61, "19": 7 }));
    assert_eq!(messages[4]["names"], json!({ "int_properties": { "MaterialType": "Iron", "Value": 7 } }));
    for filter in ["forward_command=3", "forward_command=ready", "materialtype=iron", "131=61", "IgnoreAllegiance"] {
        assert_eq!(text(&["query", "-", filter, "--count"], talk.file.clone()), "1\n", "{filter}");
    }
}

#[test]
fn an_id_is_found_where_chat_spells_it_out() {
    let mut talk = logged_in();
    for line in ["see 0x8badf00d", "see 0X8BADF00D", "its part 0x8BADF00D02", "not 0x8BADF00E", "nor 8BADF00D"] {
        talk.action(GameAction::Talk { message: line.into() });
    }
    assert_eq!(text(&["query", "-", "0x8BADF00D", "--count"], talk.file), "3\n");
}

#[test]
fn spells_have_names_with_dats() {
    let dats = tempfile::tempdir().unwrap();
    acdream_engine::sandbox::SandboxFiles::usual().write_to(dats.path()).unwrap();
    let table = acdream_engine::dat::Dats::open(dats.path())
        .unwrap()
        .get(acdream_engine::dat::records::SpellTable::ID)
        .unwrap();
    let (id, spell) = &table.spells[0];
    let mut talk = logged_in();
    talk.event(GameEvent::MagicUpdateSpell { spell_id: SpellId(*id).into() });
    let mut wand = object(SWORD, "Wand");
    wand.weenie_description.spell_id = Some(SpellId(*id));
    talk.news(ServerMessage::ObjectCreate(wand));
    let filter = format!("id=\"{0}\" or spell_id=\"{0}\"", spell.name);
    assert_eq!(text(&["query", "-", &filter, "--count"], talk.file.clone()), "0\n");
    let found = text(&["query", "-", &filter, "--dats", dats.path().to_str().unwrap()], talk.file);
    assert_eq!(found.matches(&format!("id={}", spell.name.replace(' ', ""))).count(), 2, "{found}");
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn aces_own_captures_show_their_loss_and_their_refusals() {
    let report = |name: &str| {
        json_lines(&["report", &corpus::path(&format!("net/{name}.pcap")).to_string_lossy()], "").remove(0)
    };
    let resent = |report: &Value| report["connections"]["first"][0]["s2c"]["resent"].as_u64().unwrap();
    assert!(resent(&report("lossy")) > 0 && resent(&report("login")) == 0);
    assert_eq!(report("login")["connections"]["count"], 1);
    assert_eq!(report("refuse-banned")["refusals"][0]["message"], "AccountBanned");
}
