//! The spell book and the spells on the player, as scripts are given them.

use crate::dat::records::SpellFlags;
use crate::game::{ActiveEnchantment, GameState, SCHOOLS, SpellList, SpellQuery, spell_level};
use crate::net::messages::{EnchantmentTypeFlags, SpellId};
use serde_json::{Value, json};

/// A spell that the dats lack has only its id and a name, and is left out of any search.
pub(super) fn spells(state: GameState<'_>, matching: Option<&str>, is_highest_only: bool) -> Value {
    let query = SpellQuery { search: matching.unwrap_or_default().into(), is_highest_only, ..SpellQuery::default() };
    let mut ids = SpellList::default().get(state, &query).to_vec();
    if query == SpellQuery::default() {
        ids.extend(state.sheet.spells().iter().filter(|id| state.tables.spell(**id).is_none()));
    }
    ids.into_iter().map(|id| spell(state, id)).collect()
}

fn spell(state: GameState<'_>, id: SpellId) -> Value {
    let Some(spell) = state.tables.spell(id) else { return json!({ "id": id, "name": state.tables.spell_name(id) }) };
    let school = SCHOOLS.iter().find(|(school, ..)| *school == spell.school);
    json!({
        "id": id,
        "name": spell.name,
        "family": spell.category,
        "level": spell_level(spell),
        "school": school.map(|(.., name)| name.to_lowercase()),
        "difficulty": spell.power,
        "mana": spell.base_mana,
        "duration": spell.duration,
        "helpful": spell.bitfield.contains(SpellFlags::BENEFICIAL),
        "aimed": state.is_aimed(id),
        "components": state.components_of(spell).map(|component| component.name.as_str()).collect::<Value>(),
    })
}

pub(super) fn enchantments(state: GameState<'_>) -> Value {
    state.sheet.enchantments().map(|active| enchantment(state, active)).collect()
}

fn enchantment(state: GameState<'_>, active: &ActiveEnchantment) -> Value {
    let record = active.record(state.now);
    let spell = state.tables.spell(record.spell);
    let is_marked_helpful = record.r#type.contains(EnchantmentTypeFlags::BENEFICIAL);
    json!({
        "id": record.spell,
        "name": state.tables.spell_name(record.spell),
        "family": record.category,
        "level": spell.map(spell_level),
        "remaining": record.seconds_left.map(|seconds| (seconds * 1000.0).round() / 1000.0),
        "duration": record.seconds_left.map(|_| record.duration),
        "helpful": spell.map_or(is_marked_helpful, |spell| spell.bitfield.contains(SpellFlags::BENEFICIAL)),
        "layer": record.layer,
        "caster": record.caster,
    })
}
