//! The state as scripts are given it.

use super::deferred::{Deferred, DeferredFields};
use crate::game::{ATTRIBUTES, GameState, SHORTCUTS, SPELL_BARS, Trait, VITALS, Vital};
use crate::nav::Path;
use crate::net::messages::{Appraisal, CombatMode, SpellId, WeenieClassId, WeenieDescription};
use crate::space::{CellId, Guid, MapCoordinates, Position};
use crate::world::{ItemLocation, Kind, PropertyRecord, WorldObject};
use serde_json::{Map, Value, json};
use std::sync::Arc;

/// An object as a script sees it. Metres and degrees are to three decimals.
#[derive(serde::Serialize)]
#[non_exhaustive]
pub struct ObjectSummary {
    pub id: Guid,
    pub name: String,
    pub kind: Kind,
    /// For a held item, its holder's.
    pub cell: Option<CellId>,
    /// As `/loc` prints it.
    pub location: Option<String>,
    /// East, north and up in its landblock.
    pub pos: Option<[f64; 3]>,
    pub heading: Option<f64>,
    /// From the player.
    pub distance: Option<f64>,
    /// From 0 to 1.
    pub health: Option<f64>,
    /// For a door or a container.
    pub open: Option<bool>,
    pub equipped: bool,
    /// Who holds it or what contains it.
    pub keeper: Option<Guid>,
    pub count: u16,
    pub wcid: WeenieClassId,
    /// With its material.
    pub full_name: String,
    pub spell_ids: Vec<SpellId>,
    /// A [`crate::world::PropertyRecord`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub properties: Option<Deferred>,
}

fn rounded(number: f32) -> f64 {
    (f64::from(number) * 1000.0).round() / 1000.0
}

impl ObjectSummary {
    pub(super) fn of(state: GameState<'_>, object: &WorldObject) -> Self {
        let position = object.position();
        let kind = Kind::of(&object.weenie);
        let location = state.objects.inventory().location(object.guid);
        let copy = state.objects.get_shared(object.guid).cloned().unwrap_or_else(|| Arc::new(object.clone()));
        Self {
            id: object.guid,
            name: object.name().into(),
            kind,
            cell: state.objects.cell_of(object.guid),
            location: position.map(|position| position.to_string()),
            pos: position.map(|position| position.frame.origin.to_array().map(rounded)),
            heading: position.map(|position| rounded(position.frame.heading())),
            distance: state.distance_to(object).map(rounded),
            health: object.health.map(rounded),
            open: match kind {
                Kind::Door => Some(object.is_open()),
                Kind::Container | Kind::Corpse => Some(state.interactions.container == Some(object.guid)),
                _ => None,
            },
            equipped: matches!(location, Some(ItemLocation::Wielded { .. })),
            keeper: location.map(ItemLocation::keeper),
            count: object.weenie.count(),
            wcid: object.weenie.weenie_class_id,
            full_name: object.full_name(),
            spell_ids: object.spell_ids().collect(),
            properties: Some(Deferred::new(move || json!(PropertyRecord::of(&copy, location)))),
        }
    }

    pub(super) fn take_deferred(&mut self) -> DeferredFields {
        self.properties.take().map(|properties| ("properties", properties)).into_iter().collect()
    }

    pub(super) fn of_all<'a>(state: GameState<'_>, objects: impl IntoIterator<Item = &'a WorldObject>) -> Vec<Self> {
        objects.into_iter().map(|object| Self::of(state, object)).collect()
    }
}

/// The attributes, vitals and skills, with their names.
pub(super) fn traits(state: GameState<'_>) -> impl Iterator<Item = (Trait, &str)> {
    let attributes = ATTRIBUTES.map(|(attribute, name)| (Trait::Attribute(attribute), name));
    let vitals = VITALS.map(|(vital, name)| (Trait::Vital(vital), name));
    let skills = state.tables.skills().iter().map(|(skill, info)| (Trait::Skill(*skill), info.name.as_str()));
    attributes.into_iter().chain(vitals).chain(skills)
}

pub(super) fn me(state: GameState<'_>, account: &str) -> (Value, DeferredFields) {
    let Some(player) = state.me() else { return (Value::Null, Vec::new()) };
    let sheet = state.sheet;
    let position = player.position().unwrap_or_default();
    let is_indoors = position.cell.is_indoors();
    let vital = |vital| json!({ "now": sheet.vital(vital), "max": sheet.max_vital(vital) });

    let mut summary = ObjectSummary::of(state, player);
    let mut deferred = summary.take_deferred();
    let mut me = json!(summary);
    me["health"] = json!(f64::from(sheet.vital(Vital::Health)) / f64::from(sheet.max_vital(Vital::Health).max(1)));
    me["account"] = account.into();
    me["indoors"] = is_indoors.into();
    me["coordinates"] = json!((!is_indoors).then(|| MapCoordinates::of(&position).to_string()));
    me["vitals"] =
        json!({ "health": vital(Vital::Health), "stamina": vital(Vital::Stamina), "mana": vital(Vital::Mana) });
    me["vitae"] = sheet.vitae().into();
    me["burden"] = sheet.encumbrance().into();
    me["capacity"] = sheet.capacity().into();
    me["free_slots"] = state.free_slots().into();
    me["combat_mode"] = json!(match state.combat_mode() {
        CombatMode::Melee => "melee",
        CombatMode::Missile => "missile",
        CombatMode::Magic => "magic",
        _ => "peace",
    });
    let names = |spells: Vec<SpellId>| {
        let tables = state.tables.clone();
        Deferred::new(move || spells.iter().map(|spell| tables.spell_name(*spell)).collect())
    };
    deferred.push(("spells", names(sheet.spells().iter().copied().collect())));
    deferred.push(("enchantments", names(sheet.enchantments().map(|active| active.enchantment.id.id).collect())));
    (me, deferred)
}

pub(super) fn sheet(state: GameState<'_>) -> Value {
    let sheet = state.sheet;
    let is_trained = |what: Trait| matches!(what, Trait::Skill(skill) if sheet.is_trained(skill));
    let trained: Vec<&str> = traits(state).filter(|(what, _)| is_trained(*what)).map(|(_, name)| name).collect();
    let values: Map<String, Value> =
        traits(state).map(|(what, name)| (name.into(), sheet.value(what).into())).collect();
    let shortcut =
        |slot| sheet.options().shortcut(slot).and_then(|item| state.object(item)).map_or("", WorldObject::name);
    let spell_bar = |bar| sheet.options().spell_bar(bar).map(|spell| state.tables.spell_name(spell)).collect::<Value>();
    json!({
        "level": sheet.level(),
        "experience": sheet.total_experience(),
        "unspent": sheet.unspent_experience(),
        "credits": sheet.skill_credits(),
        "pyreals": sheet.pyreals(),
        "traits": values,
        "trained": trained,
        "shortcuts": (0..SHORTCUTS).map(shortcut).collect::<Value>(),
        "spell_bars": (0..SPELL_BARS).map(spell_bar).collect::<Value>(),
    })
}

pub(super) fn company(state: GameState<'_>) -> Value {
    let interactions = state.interactions;
    let fellowship = interactions.fellowship.as_ref();
    let allegiance = interactions.allegiance.as_deref();
    let fellows = fellowship.iter().flat_map(|fellowship| fellowship.members.values());
    let vassals = allegiance.iter().flat_map(|allegiance| allegiance.vassals_of(state.player));
    let friends = interactions.friends.iter().map(|friend| json!({ "name": friend.name, "online": friend.online }));
    json!({
        "fellowship": fellowship.map(|fellowship| &fellowship.name),
        "leader": fellowship.and_then(|fellowship| Some(&fellowship.members.get(fellowship.leader_id)?.name)),
        "open": fellowship.map(|fellowship| fellowship.open),
        "fellows": fellows.map(|fellow| fellow.name.as_str()).collect::<Value>(),
        "monarch": allegiance.and_then(|allegiance| Some(&allegiance.monarch_data.as_ref()?.name)),
        "patron": allegiance.and_then(|allegiance| Some(&allegiance.patron_of(state.player)?.name)),
        "vassals": vassals.map(|vassal| vassal.name.as_str()).collect::<Value>(),
        "friends": friends.collect::<Value>(),
        "squelched": interactions.squelched().map(|squelch| squelch.name.as_str()).collect::<Value>(),
        "filtered": interactions.squelches.global_info.kinds(),
    })
}

pub(super) fn components(state: GameState<'_>) -> Value {
    let kinds = state.components().into_iter();
    kinds
        .map(|kind| json!({ "name": kind.name, "wcid": kind.class, "carried": kind.carried, "desired": kind.desired }))
        .collect()
}

pub(super) fn fellows(state: GameState<'_>) -> Value {
    let Some(fellowship) = &state.interactions.fellowship else { return json!([]) };
    let vital = |now: u32, max: u32| json!({ "now": now, "max": max });
    let fellows = fellowship.members.iter().map(|(id, fellow)| {
        let in_reach = state.object(*id).filter(|object| !state.objects.is_left_behind(object));
        json!({
            "id": id,
            "name": fellow.name,
            "level": fellow.level,
            "leader": *id == fellowship.leader_id,
            "distance": in_reach.and_then(|object| state.distance_to(object)).map(rounded),
            "health": f64::from(fellow.current_health) / f64::from(fellow.max_health.max(1)),
            "vitals": {
                "health": vital(fellow.current_health, fellow.max_health),
                "stamina": vital(fellow.current_stamina, fellow.max_stamina),
                "mana": vital(fellow.current_mana, fellow.max_mana),
            },
        })
    });
    fellows.collect()
}

pub(super) fn ware(id: Guid, ware: &WeenieDescription, appraisal: Option<&Appraisal>) -> Value {
    let appraised = appraisal.into_iter().flat_map(Appraisal::spell_ids).filter(|spell| Some(*spell) != ware.spell_id);
    json!({
        "id": id,
        "name": ware.name,
        "full_name": ware.full_name(),
        "wcid": ware.weenie_class_id,
        "spell_ids": ware.spell_id.into_iter().chain(appraised).collect::<Vec<_>>(),
        "properties": PropertyRecord::of_ware(ware, appraisal),
    })
}

pub(super) fn trade(state: GameState<'_>) -> Value {
    let Some(trade) = &state.interactions.trade else { return json!({ "open": false }) };
    let summaries = |items: &[Guid]| ObjectSummary::of_all(state, items.iter().filter_map(|item| state.object(*item)));
    json!({
        "open": true,
        "partner": trade.partner,
        "ours": summaries(&trade.ours.items),
        "theirs": summaries(&trade.theirs.items),
        "accepted": trade.ours.is_accepted,
        "partner_accepted": trade.theirs.is_accepted,
    })
}

pub(super) fn path(path: &Path) -> Value {
    let point = |position: &Position| json!({ "location": position.to_string(), "cell": position.cell, "pos": position.frame.origin.to_array().map(rounded) });
    json!({ "length": rounded(path.length()), "points": path.points.iter().map(point).collect::<Value>() })
}

pub(super) fn characters(state: GameState<'_>) -> Value {
    let characters = state.lobby.characters.iter();
    characters.map(|character| json!({ "name": character.name, "deleted": character.is_deleted() })).collect()
}
