//! The messages of ACE's recordings, against ACProtocol's reading of them.

use acdream_engine::net::messages::{ClientMessage, ServerMessage};
use acdream_engine::wire::{Describe, Wire};
use acdream_tests::corpus::{self, assert_at_most, bytes};
use acdream_tests::{captures, dialect::Dialect, mutation::check_damaged_messages};
use serde_json::{Value, json};

const AC_PROTOCOL: Dialect = Dialect {
    aliases: &[
        ("Landcell", "cell"),
        ("ObjectInstanceSequence", "instance"),
        ("InstanceSequence", "instance"),
        ("ObjectPositionSequence", "position"),
        ("ChildPositionSequence", "child_position"),
        ("ObjectMovementSequence", "movement"),
        ("ObjectStateSequence", "state"),
        ("ObjectVectorSequence", "vector"),
        ("ObjectTeleportSequence", "teleport"),
        ("ObjectServerControlSequence", "server_control"),
        ("ObjectForcePositionSequence", "force_position"),
        ("ObjectVisualDescSequence", "visual"),
        ("VisualDescSequence", "visual"),
        ("ObjectDesc", "object_description"),
        ("PhysicsDesc", "physics_description"),
        ("WeenieDesc", "weenie_description"),
        ("Palette", "palette_id"),
        ("Palette", "sub_id"),
        ("TMChanges", "texture_changes"),
        ("APChanges", "anim_part_changes"),
        ("OldTexId", "old_texture"),
        ("NewTexId", "new_texture"),
        ("AnimationFrame", "placement"),
        ("ParentId", "object_id"),
        ("ParentLocation", "location"),
        ("Slot", "location"),
        ("RadarEnum", "radar_behavior"),
        ("Bitmember", "flags"),
        ("Self", "willpower"),
        ("ReasonText", "text"),
        ("Number", "reason"),
        ("Wcid", "weenie_class_id"),
        ("AttrHighlight", "enchanted"),
        ("AttrColor", "raised"),
        ("SecondsUntilDeletion", "seconds_greyed_out"),
        ("ProtSlashing", "slashing"),
        ("ProtPiercing", "piercing"),
        ("ProtBludgeoning", "bludgeoning"),
        ("ProtCold", "cold"),
        ("ProtFire", "fire"),
        ("ProtAcid", "acid"),
        ("ProtNether", "nether"),
        ("ProtLightning", "lightning"),
        ("BaseArmorHead", "head"),
        ("BaseArmorChest", "chest"),
        ("BaseArmorGroin", "abdomen"),
        ("BaseArmorBicep", "upper_arm"),
        ("BaseArmorWrist", "lower_arm"),
        ("BaseArmorHand", "hand"),
        ("BaseArmorThigh", "upper_leg"),
        ("BaseArmorShin", "lower_leg"),
        ("BaseArmorFoot", "foot"),
        ("AllegianceRoomId", "allegiance"),
        ("GeneralChatRoomId", "general"),
        ("TradeChatRoomId", "trade"),
        ("LFGChatRoomId", "lfg"),
        ("RoleplayChatRoomId", "roleplay"),
        ("OlthoiChatRoomId", "olthoi"),
        ("SocietyChatRoomId", "society"),
        ("SocietyCelestialHandChatRoomId", "celestial_hand"),
        ("SocietyEldrichWebChatRoomId", "eldrytch_web"),
        ("SocietyRadiantBloodChatRoomId", "radiant_blood"),
    ],
    our_groups: &[
        ("AccountBanned", "reason"),
        ("AttackerNotification", "harm"),
        ("CharacterCreateResponse", "character"),
        ("CreatureProfile", "attributes"),
        ("CreatureProfile", "highlights"),
        ("DefenderNotification", "harm"),
        ("Files", "iteration"),
        ("IdentifyObjectResponse", "armor_levels"),
        ("Jump", "stamps"),
        ("MoveToState", "report"),
        ("MoveToState", "report.stamps"),
        ("Movement", "movement"),
        ("MovementData", "data"),
        ("MovementData", "data.order"),
        ("PhysicsDescription", "movement"),
        ("PhysicsDescription", "parent"),
        ("PhysicsDescription", "stamps"),
        ("Position", "stamps"),
        ("State", "data.order"),
        ("State", "movement.order"),
        ("TurbineChat", "body"),
        ("TurbineChat", "body.speech"),
    ],
    their_groups: &[
        ("AcceptTrade", "Contents"),
        ("AddShortCut", "Shortcut"),
        ("AutonomousPosition", "Position"),
        ("FellowshipFullUpdate", "Fellowship"),
        ("Jump", "Jump"),
        ("MagicUpdateEnchantment", "Enchantment"),
        ("MoveToState", "MoveToState"),
        ("Movement", "State"),
        ("MovementData", "State"),
        ("MovementEvent", "MovementData"),
        ("Profile", "Hierarchy"),
        ("SetSquelchDB", "SquelchDB"),
        ("VendorInfoEvent", "Profile"),
    ],
    implied: &[
        ("Attributes", "Flags"),
        ("BaseQualities", "Flags"),
        ("DDD_DataMessage", "DataSize"),
        ("Enchantments", "Flags"),
        ("Hierarchy", "RecordCount"),
        ("IdentifyObjectResponse", "Flags"),
        ("Items", "PackedAmount"),
        ("Items", "PwdType"),
        ("Movement", "MovementType"),
        ("MovementData", "MovementType"),
        ("ObjectDescription", "ModelCount"),
        ("ObjectDescription", "PaletteCount"),
        ("ObjectDescription", "TextureCount"),
        ("ObjectDescription", "Version"),
        ("PageData", "TextIncluded"),
        ("Pages", "TextIncluded"),
        ("PhysicsDescription", "Flags"),
        ("PhysicsDescription", "MovementSize"),
        ("Qualities", "Flags"),
        ("RawMotionState", "CommandListLength"),
        ("RawMotionState", "Flags"),
        ("State", "CommandListLength"),
        ("State", "Flags"),
        ("WeenieDescription", "Header"),
    ],
    ids_lack_base: true,
};

/// Brings the few things that we show differently to our form.
fn adapt(value: &mut Value) {
    if let Some(fields) = value.as_object_mut() {
        let bars: Vec<Value> = (1..=8).filter_map(|bar| fields.remove(&format!("Tab{bar}Spells"))).collect();
        fields.extend((!bars.is_empty()).then(|| ("SpellBars".into(), bars.into())));
        // A file that was sent deflated begins with its full size.
        if let Some(size) = fields.remove("FileSize") {
            let data = hex::encode(corpus::number(&size).to_le_bytes()) + fields["Data"].as_str().unwrap();
            fields.insert("Data".into(), data.into());
        }
        if fields.contains_key("BlobDispatchType") {
            let kind = ["Heard", "Say", "Receipt"][corpus::number(&fields.remove("Type").unwrap()) as usize / 2];
            fields.insert("Body".into(), json!({ "Kind": kind }));
        }
        // ACProtocol reads this id as packed, where ACE reads a plain word.
        if fields.len() == 2
            && let Some(id) = fields.get_mut("ResourceId")
        {
            *id = (corpus::number(id) | 1 << 31).rotate_left(16).into();
        }
        // ACE's source shows that the event names who quit.
        if fields.get("Disband").is_some_and(|value| value.as_u64() > Some(1)) {
            let fellow = fields.remove("Disband");
            fields.extend(fellow.map(|id| ("ObjectId".into(), id)));
        }
        if let Some(Value::Object(book)) = fields.get_mut("SpellBook").filter(|book| book.is_object()) {
            let spell = |key: &str| key.split([' ', ',']).nth(1).unwrap().to_owned();
            *book = book.iter().map(|(key, page)| (spell(key), page["CastingLikelihood"].clone())).collect();
        }
        if fields.remove("ServerActionSequence").is_some() {
            fields.remove("Autonomous");
        }
        if let (Some(first), Some(length)) = (fields.remove("RunFirst"), fields.remove("RunLength")) {
            fields.insert("Runs".into(), json!([{"first": first, "length": -length.as_i64().unwrap()}]));
        }
        for field in fields.values_mut() {
            adapt(field);
        }
    }
    for item in value.as_array_mut().into_iter().flatten() {
        adapt(item);
    }
}

fn check<M: Wire + Describe>(expected: &Value) -> Result<(), String> {
    let payload = bytes(&expected["payload"]);
    let message = M::from_bytes(&payload).map_err(|error| error.to_string())?;
    let described = serde_json::to_value(message.describe()).unwrap();
    let mut fields = expected["fields"].clone();
    adapt(&mut fields);
    let body = described.get("event").or(described.get("action")).unwrap_or(&described);
    AC_PROTOCOL.compare(expected["name"].as_str().unwrap(), &fields, body)?;
    if message.to_bytes().unwrap() == payload { Ok(()) } else { Err("encodes to other bytes".into()) }
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn every_captured_message_has_its_fields_and_round_trips() {
    let messages = captures::messages();
    let mut failures = Vec::new();
    for message in &messages {
        let outcome =
            if message["dir"] == "s2c" { check::<ServerMessage>(message) } else { check::<ClientMessage>(message) };
        failures.extend(outcome.err().map(|why| format!("{} {}: {why}", message["dir"], message["name"])));
    }
    failures.sort();
    failures.dedup_by(|a, b| a.split(" is ").next() == b.split(" is ").next());
    assert_at_most(0, &failures);
    assert_eq!(messages.len(), 2794);
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn captured_messages_survive_damage() {
    let payloads = |direction| {
        captures::messages()
            .iter()
            .filter(|message| message["dir"] == direction)
            .map(|message| bytes(&message["payload"]))
            .collect()
    };
    check_damaged_messages::<ServerMessage>(payloads("s2c"), 40_000);
    check_damaged_messages::<ClientMessage>(payloads("c2s"), 10_000);
}

#[test]
fn a_wrong_value_is_not_excused_by_a_right_one_elsewhere_or_by_its_name() {
    let compare = |place, theirs: Value, ours: Value| AC_PROTOCOL.compare(place, &theirs, &ours);
    let nested = || json!({"value": 1, "stamps": {"value": 2, "instance": 3}});
    assert_eq!(compare("Jump", json!({"Value": 1, "InstanceSequence": 3}), nested()), Ok(()));
    assert_eq!(compare("Jump", json!({"Value": 2}), nested()), Err(".Value is 1 and not 2".into()));
    assert_eq!(compare("Talk", json!({"Instance": 3}), nested()), Err(".Instance is missing".into()));

    assert_eq!(compare("Qualities", json!({"Flags": 1}), json!({})), Ok(()));
    assert_eq!(compare("Qualities", json!({"Flags": 1}), json!({"flags": 2})), Err(".Flags is 2 and not 1".into()));
    assert_eq!(compare("Talk", json!({"Flags": 1}), json!({})), Err(".Flags is missing".into()));
}
