use acdream_engine::net::messages::{ClientMessage, ServerMessage};
use acdream_engine::wire::{Describe, Fault, Wire};
use acdream_tests::corpus::{self, assert_at_most, bytes};
use acdream_tests::{captures, likeness::Dialect};
use serde_json::Value;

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
    ],
    implied: &[
        "Flags",
        "Header",
        "Version",
        "PaletteCount",
        "TextureCount",
        "ModelCount",
        "CommandListLength",
        "MovementType",
        "MovementBuffer",
        "MovementSize",
    ],
    ids_lack_base: true,
};

/// Brings the few things that we show differently to our form.
fn adapt(value: &mut Value) {
    if let Some(fields) = value.as_object_mut() {
        // These follow a player's qualities, and are kept as bytes.
        if fields.remove("PlayerModule").is_some() {
            fields.retain(|name, _| name.ends_with("Qualities"));
        }
        if let Some(Value::Object(book)) = fields.get_mut("SpellBook").filter(|book| book.is_object()) {
            let spell = |key: &str| key.split([' ', ',']).nth(1).unwrap().to_owned();
            *book = book.iter().map(|(key, page)| (spell(key), page["CastingLikelihood"].clone())).collect();
        }
        if fields.remove("ServerActionSequence").is_some() {
            fields.remove("Autonomous");
        }
        if let (Some(first), Some(length)) = (fields.remove("RunFirst"), fields.remove("RunLength")) {
            fields.insert("Runs".into(), serde_json::json!([{"first": first, "length": -length.as_i64().unwrap()}]));
        }
        fields.values_mut().for_each(adapt);
    }
    value.as_array_mut().into_iter().flatten().for_each(adapt);
}

/// `Ok(false)` for a message of a type that we do not know.
fn check<M: Wire + Describe>(expected: &Value) -> Result<bool, String> {
    let payload = bytes(&expected["payload"]);
    let message = match M::from_bytes(&payload) {
        Err(error) if matches!(error.fault(), Fault::UnknownTag { .. }) => return Ok(false),
        decoded => decoded.map_err(|error| error.to_string())?,
    };
    let mut fields = expected["fields"].clone();
    adapt(&mut fields);
    AC_PROTOCOL.compare(&fields, &serde_json::to_value(message.describe()).unwrap())?;
    if message.to_bytes().unwrap() == payload { Ok(true) } else { Err("encodes to other bytes".into()) }
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn every_captured_message_that_we_know_has_its_fields_and_round_trips() {
    let (mut failures, mut known) = (Vec::new(), 0);
    for message in captures::names().iter().flat_map(|name| corpus::json_lines(&format!("net/{name}.jsonl"))) {
        match if message["dir"] == "s2c" { check::<ServerMessage>(&message) } else { check::<ClientMessage>(&message) }
        {
            Ok(is_known) => known += usize::from(is_known),
            Err(why) => failures.push(format!("{} {}: {why}", message["dir"], message["name"])),
        }
    }
    failures.sort();
    failures.dedup_by(|a, b| a.split(" is ").next() == b.split(" is ").next());
    assert_at_most(0, &failures);
    assert_eq!(known, 1279);
}
