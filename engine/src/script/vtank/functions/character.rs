//! Functions of the character: its sheet, its spells, its fellowship and its quests.

use super::call::{Call, Function, function, signed};
use crate::dat::records::{Skill, Spell, SpellComponent};
use crate::game::{Phase, Trait, Vital};
use crate::net::messages::{CombatMode, EquipMask, Fellow, Fellowship, SpellId};
use crate::profile::expression::Evaluated;
use crate::profile::expression::Value;
use crate::script::vtank::SpellUse;
use crate::script::vtank::queries::{MOST_FELLOWS, burden_percent, seconds_left};
use crate::script::vtank::quests::Quest;
use crate::space::Guid;
use crate::world::WorldObject;
use std::hash::BuildHasher;

pub(super) const CHARACTER: &[Function] = &[
    function("getcharintprop[key]", |call| own(call, |me, key| me.int(key.into()).into())),
    function("getcharquadprop[key]", |call| own(call, |me, key| me.int64(key.into()).into())),
    function("getchardoubleprop[key]", |call| own(call, |me, key| me.float(key.into()).into())),
    function("getcharboolprop[key]", |call| own(call, |me, key| me.bool(key.into()).into())),
    function("getcharstringprop[key]", |call| own(call, |me, key| me.string(key.into()).into())),
    function("getcharattribute_base[attribute]", |call| base(call, Trait::Attribute(call.id(0)?.into()))),
    function("getcharattribute_buffed[attribute]", |call| buffed(call, Trait::Attribute(call.id(0)?.into()))),
    function("getcharskill_base[skill]", |call| base(call, Trait::Skill(call.id(0)?.into()))),
    function("getcharskill_buffed[skill]", |call| buffed(call, Trait::Skill(call.id(0)?.into()))),
    function("getcharskill_traininglevel[skill]", |call| {
        let skill = Skill::from(call.id(0)?);
        call.read(|state| u32::from(state.sheet.skill_level(skill).training_level))
    }),
    function("getcharvital_base[vital]", |call| base(call, Trait::Vital(vital(call)?))),
    function("getcharvital_buffedmax[vital]", |call| buffed(call, Trait::Vital(vital(call)?))),
    function("getcharvital_current[vital]", |call| {
        let vital = vital(call)?;
        call.read(|state| state.sheet.vital(vital))
    }),
    function("getcharburden[]", |call| call.read(burden_percent)),
    function("vitae[]", |call| call.read(|state| ((1.0 - state.sheet.vitae()) * 100.0).round())),
    function("isportaling[]", |call| call.read(|state| state.phase != Phase::Playing)),
    function("getcombatstate[]", |call| {
        call.read(|state| match state.combat_mode() {
            CombatMode::Melee => "Melee",
            CombatMode::Missile => "Missile",
            CombatMode::Magic => "Magic",
            _ => "Peace",
        })
    }),
    function("getequippedweapontype[]", |call| {
        call.read(|state| match state.fighting_mode() {
            CombatMode::Magic => "Wand",
            CombatMode::Missile => "Missile",
            _ if state.worn_in(EquipMask::MELEE_WEAPON | EquipMask::TWO_HANDED).is_some() => "Melee",
            _ => "None",
        })
    }),
    function("getworldname[]", |call| call.read(|state| state.lobby.world.clone())),
    function("getaccounthash[]", |call| {
        Ok(format!("{:X}", rustc_hash::FxBuildHasher.hash_one(call.player.bot().account()) as u32).into())
    }),
];

pub(super) const SPELLS: &[Function] = &[
    function("getisspellknown[spell]", |call| {
        let spell = call.spell(0)?;
        call.read(|state| state.sheet.spells().contains(&spell))
    }),
    function("getknownspells[]", |call| {
        call.player.bot().read(|state| Value::list(state.sheet.spells().iter().map(|spell| spell.0)))
    }),
    function("getcancastspell_hunt[spell]", |call| Ok(call.player.can_cast(call.spell(0)?, SpellUse::Hunt).into())),
    function("getcancastspell_buff[spell]", |call| Ok(call.player.can_cast(call.spell(0)?, SpellUse::Buff).into())),
    function("getspellexpiration[spell]", |call| {
        let wanted = call.spell(0)?;
        call.read(|state| seconds_left(state, |spell| spell == wanted))
    }),
    function("getspellexpirationbyname[name]", |call| {
        let part = call.text(0).to_lowercase();
        call.read(|state| seconds_left(state, |spell| state.tables.spell_name(spell).to_lowercase().contains(&part)))
    }),
    function("spellname[spell]", |call| {
        let spell = call.spell(0)?;
        call.read(|state| state.tables.spell_name(spell))
    }),
    function("spelldata[spell]", |call| {
        let id = call.spell(0)?;
        call.player.bot().read(|state| spell_data(id, state.tables.spell(id).ok_or("there is no such spell")?))
    }),
    function("componentname[component]", |call| component(call, |_, component| Ok(component.name.as_str().into()))),
    function("componentdata[component]", |call| component(call, component_data)),
];

pub(super) const FELLOWSHIP: &[Function] = &[
    function("getfellowshipstatus[]", |call| fellowship(call, |_, _| true)),
    function("getfellowshipname[]", |call| {
        call.read(|state| state.interactions.fellowship.as_ref().map_or("", |all| &all.name).to_string())
    }),
    function("getfellowshipcount[]", |call| Ok(fellows(call).len().into())),
    function("getfellowshipleaderid[]", |call| fellowship(call, |all, _| signed(all.leader_id))),
    function("getfellowshipisleader[]", |call| fellowship(call, |all, me| all.leader_id == me)),
    function("getfellowshipisopen[]", |call| fellowship(call, |all, _| all.open)),
    function("getfellowshiplocked[]", |call| fellowship(call, |all, _| all.locked)),
    function("getfellowshipisfull[]", |call| Ok((fellows(call).len() >= MOST_FELLOWS).into())),
    function("getfellowshipcanrecruit[]", |call| {
        let has_room = fellows(call).len() < MOST_FELLOWS;
        fellowship(call, |all, me| has_room && (all.open || all.leader_id == me))
    }),
    function("getfellownames[]", |call| Value::list(fellows(call).into_iter().map(|(_, fellow)| fellow.name))),
    function("getfellowids[]", |call| Value::list(fellows(call).into_iter().map(|(id, _)| signed(id)))),
    function("getfellowname[index]", |call| {
        Ok(fellows(call).get(call.id(0)? as usize).map_or("", |(_, fellow)| &fellow.name).into())
    }),
    function("getfellowid[index]", |call| {
        Ok(fellows(call).get(call.id(0)? as usize).map(|(id, _)| signed(*id)).into())
    }),
];

pub(super) const QUESTS: &[Function] = &[
    function("testquestflag[quest]", |call| Ok(quest(call).is_some().into())),
    function("getqueststatus[quest]", |call| {
        Ok(quest(call).is_none_or(|quest| quest.is_ready(call.player.bot().unix_time())).into())
    }),
    function("getquestktprogress[quest]", |call| Ok(quest(call).map(|quest| quest.solves).into())),
    function("getquestktrequired[quest]", |call| Ok(quest(call).map(|quest| quest.most_solves).into())),
    function("isrefreshingquests[]", |call| Ok(call.player.is_refreshing_quests().into())),
];

fn own(call: Call<'_>, property: fn(&WorldObject, u32) -> Value) -> Evaluated {
    let key = call.id(0)?;
    call.read(|state| state.me().map(|me| property(me, key)))
}

fn base(call: Call<'_>, of: Trait) -> Evaluated {
    call.read(|state| state.sheet.base(of))
}

fn buffed(call: Call<'_>, of: Trait) -> Evaluated {
    call.read(|state| state.sheet.value(of))
}

fn vital(call: Call<'_>) -> Evaluated<Vital> {
    match call.id(0)? {
        1 => Ok(Vital::Health),
        2 => Ok(Vital::Stamina),
        3 => Ok(Vital::Mana),
        _ => Err("health is 1, stamina 2 and mana 3".into()),
    }
}

fn spell_data(id: SpellId, spell: &Spell) -> Evaluated {
    Value::dictionary([
        ("Id", id.0.into()),
        ("Name", spell.name.as_str().into()),
        ("Description", spell.description.as_str().into()),
        ("School", spell.school.to_string().into()),
        ("Difficulty", spell.power.into()),
        ("Duration", spell.duration.into()),
        ("Family", spell.category.into()),
        ("Flags", spell.bitfield.bits().into()),
        ("Mana", spell.base_mana.into()),
        ("IconId", spell.icon.untyped().0.into()),
        ("SortKey", spell.display_order.into()),
        ("CasterEffect", u32::from(spell.caster_effect).into()),
        ("TargetEffect", u32::from(spell.target_effect).into()),
        ("ComponentIds", Value::list(spell.components.components())?),
    ])
}

fn component(call: Call<'_>, describe: fn(u32, &SpellComponent) -> Evaluated) -> Evaluated {
    let id = call.id(0)?;
    call.player.bot().read(|state| describe(id, state.tables.component(id).ok_or("there is no such component")?))
}

fn component_data(id: u32, component: &SpellComponent) -> Evaluated {
    Value::dictionary([
        ("Id", id.into()),
        ("Name", component.name.as_str().into()),
        ("Word", component.text.as_str().into()),
        ("Type", component.r#type.to_string().into()),
        ("BurnRate", component.cdm.into()),
        ("GestureSpeed", component.time.into()),
        ("IconId", component.icon.untyped().0.into()),
        ("SortKey", component.category.into()),
    ])
}

fn fellowship<T: Into<Value>>(call: Call<'_>, query: impl FnOnce(&Fellowship, Guid) -> T) -> Evaluated {
    call.read(|state| state.interactions.fellowship.as_ref().map(|all| query(all, state.player)))
}

/// In the order of their ids. Metas take turns by it, so it must be the same for every fellow.
fn fellows(call: Call<'_>) -> Vec<(Guid, Fellow)> {
    let mut fellows: Vec<_> = call.player.bot().read(|state| {
        let members = state.interactions.fellowship.iter().flat_map(|all| all.members.iter());
        members.map(|(id, fellow)| (*id, fellow.clone())).collect()
    });
    fellows.sort_by_key(|(id, _)| *id);
    fellows
}

fn quest(call: Call<'_>) -> Option<Quest> {
    call.player.quest(&call.text(0))
}
