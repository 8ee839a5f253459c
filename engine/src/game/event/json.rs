//! Events as JSON, which is also how Lua gets them. Users' programs rely on these names, so each is written out.

use super::Event;
use crate::game::{SheetEvent, Trait, Vital};
use crate::net::messages::{ChatMessageType, LayeredSpell};
use crate::probe::{ATTACHED_TAG, fields};
use crate::world::{ItemLocation, ObjectEvent};
use serde_json::{Value, json};

impl serde::Serialize for Event {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(serializer)
    }
}

/// A key that is repeated gets a number, as the second `cell` of a `[resolve]` does.
fn probe_json(text: &str) -> Value {
    let tag = text.strip_prefix('[').and_then(|rest| rest.split_once(']')).map_or(ATTACHED_TAG, |(tag, _)| tag);
    let mut named = serde_json::Map::new();
    let mut times = std::collections::HashMap::new();
    for field in fields(text.as_bytes()).filter(|field| !field.key.is_empty()) {
        let time = times.entry(field.key).and_modify(|time| *time += 1).or_insert(1);
        let name = String::from_utf8_lossy(field.key);
        let key = if *time == 1 { name.into() } else { format!("{name}{time}") };
        named.insert(key, String::from_utf8_lossy(field.value).into());
    }
    json!({ "event": "probe", "text": text, "tag": tag, "fields": named })
}

impl Event {
    pub(super) fn to_json(&self) -> Value {
        match self {
            Self::Characters(characters) => {
                let names: Vec<&str> = characters.iter().map(|character| character.name.as_str()).collect();
                json!({ "event": "characters", "names": names })
            }
            Self::Arrived(position) => json!({ "event": "arrived", "location": position.to_string() }),
            Self::Ended(ending) => json!({ "event": "ended", "text": ending.to_string() }),
            Self::Finished { id, result } => {
                let error = result.as_ref().err().map(ToString::to_string);
                json!({ "event": "finished", "command": id, "error": error })
            }
            Self::Refused(_) | Self::VerbFailed { .. } => json!({ "event": "refused", "text": self.to_string() }),
            Self::Interrupted => json!({ "event": "interrupted" }),
            Self::Prompt(_) => json!({ "event": "prompt" }),
            Self::Objection(text) => json!({ "event": "objection", "text": text }),
            Self::Question(question) => json!({ "event": "question", "text": question.wording() }),
            Self::Object(event) => object_json(event),
            Self::Appraised { object, is_success } => {
                json!({ "event": "appraisal", "object": object, "success": is_success })
            }
            Self::Selected(object) => json!({ "event": "interaction", "change": "selected", "object": object }),
            Self::Opened { kind, object } => {
                json!({ "event": "interaction", "change": "opened", "kind": kind, "object": object })
            }
            Self::Closed { kind, object } => {
                json!({ "event": "interaction", "change": "closed", "kind": kind, "object": object })
            }
            Self::Sheet(event) => sheet_json(event),
            Self::Damage(damage) => json!({
                "event": "damage",
                "direction": damage.direction,
                "name": damage.name,
                "points": damage.points,
                "kind": damage.kind.name(),
                "critical": damage.is_critical,
            }),
            Self::Evaded { direction, name } => json!({ "event": "evade", "direction": direction, "name": name }),
            Self::Killed { text } => json!({ "event": "kill", "text": text }),
            Self::Died => json!({ "event": "died" }),
            Self::Chat(line) => json!({
                "event": "chat",
                "channel": channel_name(line.kind),
                "from": line.speaker.as_ref().map(|(_, name)| name),
                "from_id": line.speaker.as_ref().map(|(id, _)| id),
                "text": line.text,
                "line": line.to_string(),
            }),
            Self::Trade(change) => {
                let mut fields = serde_json::Map::from_iter([("event".into(), "trade".into())]);
                fields.extend(json!(change).as_object().cloned().unwrap_or_default());
                fields.into()
            }
            Self::Social(list) => json!({ "event": "social", "list": list }),
            Self::House(change) => json!({ "event": "house", "change": change }),
            Self::Chess(change) => json!({ "event": "chess", "change": change }),
            Self::Title { title, is_shown } => {
                json!({ "event": "title", "change": if *is_shown { "chosen" } else { "earned" }, "title": title })
            }
            Self::Contract { contract, is_removed } => {
                let change = if *is_removed { "removed" } else { "changed" };
                json!({ "event": "contract", "change": change, "contract": contract })
            }
            Self::ItemMana { item, fraction } => {
                json!({ "event": "object", "change": "mana", "object": item, "mana": fraction })
            }
            Self::PortalStorm(stage) => json!({ "event": "portal_storm", "change": stage }),
            Self::Cue(object, _) => json!({ "event": "cue", "object": object }),
            Self::Probe(record) => probe_json(&record.to_string()),
            Self::Disconnected { ending, retry_in } => {
                let retry_in = retry_in.map(|wait| wait.as_secs_f64());
                json!({ "event": "disconnected", "text": ending.to_string(), "retry_in": retry_in })
            }
            Self::Message(message) => {
                json!({ "event": "message", "from": message.from, "from_id": message.from_id, "data": message.data })
            }
            Self::Answered(answer) => {
                let seconds = answer.time.as_secs_f64();
                json!({ "event": "answered", "request": answer.request, "outcome": answer.outcome, "seconds": seconds })
            }
            Self::Repeated { text, count } => json!({ "event": "repeated", "text": text, "count": count }),
            Self::Printed(text) => json!({ "event": "printed", "text": text }),
            Self::Note(text) | Self::ScriptError(text) => json!({ "event": "note", "text": text }),
        }
    }
}

fn object_json(event: &ObjectEvent) -> Value {
    let change = |change: &str, object| json!({ "event": "object", "change": change, "object": object });
    match *event {
        ObjectEvent::Created(object) => change("created", object),
        ObjectEvent::Removed(object) => change("removed", object),
        ObjectEvent::Changed(object) | ObjectEvent::Appraised(object) => change("changed", object),
        ObjectEvent::Died(object) => change("died", object),
        ObjectEvent::Health { object, fraction } => {
            json!({ "event": "object", "change": "health", "object": object, "health": fraction })
        }
        ObjectEvent::Moved { item, from, to } => json!({
            "event": "inventory",
            "object": item,
            "old_keeper": from.map(ItemLocation::keeper),
            "keeper": to.map(ItemLocation::keeper),
            "equipped": matches!(to, Some(ItemLocation::Wielded { .. })),
        }),
    }
}

fn sheet_json(event: &SheetEvent) -> Value {
    let enchantment = |change: &str, spell: LayeredSpell| json!({ "event": "enchantment", "change": change, "spell": spell.id, "layer": spell.layer });
    match *event {
        SheetEvent::Vital { vital, current, max } => {
            json!({ "event": "vital", "name": vital_name(vital), "now": current, "max": max })
        }
        SheetEvent::Trait(what) => {
            let (change, name) = match what {
                Trait::Attribute(attribute) => ("attribute", attribute.to_string()),
                Trait::Vital(vital) => ("vital", vital_name(vital).into()),
                Trait::Skill(skill) => ("skill", skill.to_string()),
            };
            json!({ "event": "advancement", "change": change, "name": name })
        }
        SheetEvent::SpellLearned(spell) => json!({ "event": "advancement", "change": "learned", "spell": spell }),
        SheetEvent::SpellForgotten(spell) => json!({ "event": "advancement", "change": "forgotten", "spell": spell }),
        SheetEvent::EnchantmentAdded(spell) => enchantment("added", spell),
        SheetEvent::EnchantmentRemoved(spell) => enchantment("removed", spell),
    }
}

fn vital_name(vital: Vital) -> &'static str {
    match vital {
        Vital::Health => "health",
        Vital::Stamina => "stamina",
        Vital::Mana => "mana",
    }
}

fn channel_name(kind: ChatMessageType) -> String {
    use ChatMessageType::*;
    let name = match kind {
        Broadcast => "broadcast",
        AllChannels => "all_channels",
        Speech => "speech",
        Tell => "tell",
        OutgoingTell => "outgoing_tell",
        System => "system",
        Combat => "combat",
        Magic => "magic",
        Channel => "channel",
        ChannelSend => "outgoing_channel",
        Social => "social",
        SocialSend => "outgoing_social",
        Emote => "emote",
        Advancement => "advancement",
        Abuse => "abuse",
        Help => "help",
        Appraisal => "appraisal",
        Spellcasting => "spellcasting",
        Allegiance => "allegiance",
        Fellowship => "fellowship",
        WorldBroadcast => "world_broadcast",
        CombatEnemy => "combat_enemy",
        CombatSelf => "combat_self",
        Recall => "recall",
        Craft => "craft",
        Salvaging => "salvaging",
        AdminTell => "admin_tell",
        unnamed => return format!("other({})", u32::from(unnamed)),
    };
    name.into()
}
