//! `scrub`: nothing private is in the bytes that it writes.

use super::conversation::{Conversation, PLAYER, Side, object, report};
use super::{failure, json_lines, text};
use acdream_engine::dat::records::ItemType;
use acdream_engine::net::messages::*;
use acdream_engine::net::{Credentials, LoginRequest, Packet};
use acdream_engine::space::Guid;
use acdream_engine::wire::{Blob, Wire};
use acdream_tests::corpus;
use acdream_tests::traffic::{CLIENT, SERVER};
use serde_json::Value;
use std::collections::BTreeSet;

const OTHER: Guid = Guid(0x5002_1234);

fn scrub(capture: &[u8], options: &[&str]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let [original, copy] = ["in.pcap", "out.pcap"].map(|name| folder.path().join(name));
    std::fs::write(&original, capture).unwrap();
    text(&[&["scrub", original.to_str().unwrap(), copy.to_str().unwrap()], options].concat(), "");
    std::fs::read(copy).unwrap()
}

/// The bytes of a capture, and then those of each message, which may have been split between packets.
fn all_bytes(capture: &[u8]) -> Vec<u8> {
    let messages = json_lines(&["packets", "-"], capture);
    let payloads = messages.iter().flat_map(|message| hex::decode(message["payload"].as_str().unwrap()).unwrap());
    capture.iter().copied().chain(payloads).collect()
}

/// In any letter case, in narrow or in wide letters.
fn has(bytes: &[u8], word: &str) -> bool {
    let lower = bytes.to_ascii_lowercase();
    let narrow = word.to_ascii_lowercase().into_bytes();
    let wide: Vec<u8> = narrow.iter().flat_map(|letter| [*letter, 0]).collect();
    [narrow, wide].iter().any(|form| memchr::memmem::find(&lower, form).is_some())
}

/// Every private word begins with `Qq`. Those with `Qqp` are in public text, and are of nobody whom the capture shows.
fn indiscreet() -> Conversation {
    let mut talk = Conversation::new();
    let login = LoginRequest::new(&Credentials::new("Qqaccount", String::from("Qqword").into()).unwrap(), 0);
    talk.send(Side::Client, Packet { login_request: Some(login.hide().unwrap()), ..Packet::default() });
    let characters = vec![Character { character_id: PLAYER, name: "Qqalt".into(), seconds_greyed_out: 0 }];
    talk.news(ServerMessage::CharacterList(Box::new(CharacterList {
        characters,
        account: "Qqaccount".into(),
        ..Default::default()
    })));
    talk.request(ClientMessage::CharacterEnterWorld { character_id: PLAYER, account: "Qqaccount".into() });
    let system = |text: &str, r#type| ServerMessage::ServerMessage { text: text.into(), r#type };
    talk.news(system("qqlater of Qqaccount greets Qqpstranger.", ChatMessageType::Broadcast));
    talk.log_in("+Qqhero the Bold");
    talk.news(ServerMessage::ObjectCreate(object(OTHER, "Qqlater")));
    for (number, name) in (0x8000_0001..).zip(["Drudge", "Qqowner's Wolf", "Corpse of Qqdead", "Corpse of Drudge"]) {
        let mut thing = object(Guid(number), name);
        thing.weenie_description.r#type =
            if name.starts_with("Corpse") { ItemType::CONTAINER } else { ItemType::CREATURE };
        talk.news(ServerMessage::ObjectCreate(thing));
    }
    talk.news(ServerMessage::ObjectCreate(object(Guid(0x7000_0001), "Qqlord's Cottage")));
    talk.news(ServerMessage::ObjectCreate(object(Guid(0x7000_0002), "Head of Qqlater")));
    talk.news(system("You tell Qqfar, \"Qqsecret\"", ChatMessageType::OutgoingTell));
    talk.action(GameAction::Tell { message: "Qqsecret".into(), target_name: "Qqfar".into() });
    talk.action(GameAction::TalkDirect { message: "Qqsecret".into(), target_id: OTHER });
    talk.action(GameAction::ChatChannel { channel: Channel::Fellow, message: "Qqsecret".into() });
    talk.action(GameAction::Talk { message: "@tell Qqfar, Qqsecret".into() });
    talk.action(GameAction::Talk { message: "hello Qqlater, Qqpnick".into() });
    talk.action(GameAction::SetMotd { message: "Qqmotd".into() });
    talk.event(GameEvent::Tell(Tell {
        message: "Qqsecret".into(),
        sender_name: "Qqteller".into(),
        sender_id: OTHER,
        ..Default::default()
    }));
    talk.event(GameEvent::ChannelBroadcast {
        channel: Channel::Patron,
        sender_name: "Qqvassal".into(),
        message: "Qqsecret".into(),
    });
    let speech = RoomSpeech { text: "Qqsecret".into(), chat_type: ChatType::Allegiance, ..Default::default() };
    let body = RoomBody::Heard { room_id: RoomId(1), display_name: "Qqroom".into(), speech };
    talk.news(ServerMessage::TurbineChat(Box::new(RoomMessage {
        message_size: 0,
        blob_dispatch_type: 0,
        target_type: 0,
        target_id: 0,
        transport_type: 0,
        transport_id: 0,
        cookie: 0,
        payload_size: 0,
        body,
    })));
    let friends = vec![Friend { friend_id: OTHER, name: "Qqfriend".into(), ..Default::default() }];
    talk.event(GameEvent::FriendsListUpdate { friends, r#type: FriendsUpdateTypeFlag::FullList });
    let members = [(OTHER, Fellow { name: "Qqfellow".into(), ..Default::default() })].into_iter().collect();
    talk.event(GameEvent::FellowshipFullUpdate(Box::new(Fellowship {
        members,
        name: "Qqband".into(),
        ..Default::default()
    })));
    let profile = Allegiance {
        motd: "Qqmotd".into(),
        allegiance_name: "Qqguild".into(),
        officer_titles: vec!["Qqtitle".into()],
        monarch_data: Some(Member { character_id: OTHER, name: "Qqking".into(), ..Default::default() }),
        ..Default::default()
    };
    talk.event(GameEvent::AllegianceUpdate { rank: 1, profile: Box::new(profile) });
    let strings = [
        (PropertyString::Inscription, "Qqlove"),
        (PropertyString::ScribeName, "Qqscribe"),
        (PropertyString::ScribeAccount, "Qqscribes"),
        (PropertyString::LongDesc, "Killed by Qqpkiller."),
        (PropertyString::Other(9999), "Qqnew"),
    ];
    let string_properties = Some(strings.into_iter().map(|(key, value)| (key, value.to_string())).collect());
    talk.event(GameEvent::IdentifyObjectResponse(Box::new(Appraisal { string_properties, ..Default::default() })));
    talk.event(GameEvent::WeenieErrorWithString { r#type: WeenieError::AFK, text: "Qqaway".into() });
    talk.event(GameEvent::EvasionAttackerNotification { defender_name: "Qqfoe".into() });
    talk.event(GameEvent::BookDataResponse(Box::new(Book { inscription: "Qqdiary".into(), ..Default::default() })));
    let options = PlayerOptions { flags: CharacterOptionDataFlag::GAMEPLAY_OPTIONS, ..Default::default() };
    let window_layout = Some(Blob(b"Qqwindow".to_vec()));
    talk.action(GameAction::SetCharacterOptions(Box::new(SavedOptions { options, window_layout })));
    talk.payload(Side::Server, b"\x99\x99\0\0Qqunknown");
    let with_more =
        [ServerMessage::InventoryRemoveObject { object_id: Guid(1) }.to_bytes().unwrap(), b"Qqtrailing".into()];
    talk.payload(Side::Server, &with_more.concat());
    talk.action(report(0x5F44_0100, 11.0));
    talk
}

#[test]
fn no_account_name_id_address_or_private_line_is_in_the_copy() {
    let original = indiscreet().file;
    let copy = scrub(&original, &[]);
    let bytes = all_bytes(&copy);
    assert!(
        has(&original, "Qq") && !has(&bytes, "Qq") && !has(&bytes, "the Bold"),
        "{}",
        text(&["packets", "-"], copy)
    );
    for private in [PLAYER.0.to_le_bytes(), OTHER.0.to_le_bytes(), SERVER.ip().octets()] {
        assert!(
            memchr::memmem::find(&original, &private).is_some() && memchr::memmem::find(&bytes, &private).is_none()
        );
    }
    let listing = text(&["packets", "-"], copy.clone());
    for kept in
        ["name=\"Drudge\"", "Corpse of Drudge", "Corpse of Someone", "'s Wolf", "[AllegianceUpdate]", "cell=0x5F440100"]
    {
        assert!(listing.contains(kept), "{kept}: {listing}");
    }
    let messages = json_lines(&["packets", "-"], copy);
    let named = |name: &str| messages.iter().find(|message| message["name"] == name).unwrap();
    assert_eq!(named("PlayerCreate")["fields"]["character_id"], named("ObjectCreate")["fields"]["object_id"]);
    assert_ne!(named("PlayerCreate")["client"], CLIENT.to_string());
}

#[test]
fn public_text_can_be_kept_without_the_names_that_are_known() {
    let copy = scrub(&indiscreet().file, &["--keep-public-text"]);
    let listing = text(&["packets", "-"], copy.clone());
    assert!(
        listing.contains("\"Player 3 of account greets Qqpstranger.\"") && listing.contains("hello Player 3,"),
        "{listing}"
    );
    let bytes = String::from_utf8_lossy(&all_bytes(&copy)).replace("Qqp", "");
    assert!(!has(bytes.as_bytes(), "Qq"), "{listing}");
}

#[test]
fn the_original_is_never_replaced() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, indiscreet().file).unwrap();
    let path = file.path().to_str().unwrap();
    assert!(failure(&["scrub", path, path], "").contains("this command reads it"));
    assert_eq!(std::fs::read(path).unwrap(), indiscreet().file);
}

/// The accounts, the names of characters, and what they said.
fn add_private_words(value: &Value, is_of_character: bool, words: &mut BTreeSet<String>) {
    match value {
        Value::Array(items) => {
            for item in items {
                add_private_words(item, false, words);
            }
        }
        Value::Object(fields) => {
            let is_character = |id: &Value| id.as_str().is_some_and(|id| id.starts_with("0x500"));
            let ids = ["object_id", "character_id", "sender_id", "friend_id"].iter().filter_map(|key| fields.get(*key));
            let is_of_character = is_of_character || ids.into_iter().any(is_character);
            for (key, field) in fields {
                let is_private =
                    key == "account" || is_of_character && ["name", "sender_name", "message"].contains(&key.as_str());
                words.extend(field.as_str().filter(|_| is_private).map(|word| word.trim_start_matches('+').into()));
                add_private_words(field, is_of_character && key == "weenie_description", words);
            }
        }
        _ => {}
    }
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn aces_own_captures_lose_their_names_and_keep_their_play() {
    for name in
        ["net/login", "net/social", "net/social-second", "net/others", "net/create", "net/lossy", "play/oddments"]
    {
        let original = std::fs::read(corpus::path(&format!("{name}.pcap"))).unwrap();
        let messages = json_lines(&["packets", "-"], original.clone());
        let mut words = BTreeSet::new();
        add_private_words(&messages.iter().map(|message| message["fields"].clone()).collect(), false, &mut words);
        words.retain(|word| word.len() > 3);
        let copy = scrub(&original, &[]);
        let bytes = all_bytes(&copy);
        assert!(words.len() > 1, "{name}");
        assert_eq!(words.iter().find(|word| has(&bytes, word)), None, "{name}");
        let count =
            |capture| text(&["query", "-", "tag=ObjectCreate,UpdatePosition,PlayerDescription", "--count"], capture);
        assert_eq!(count(copy), count(original), "{name}");
    }
}
