//! The weapons, shields and ammunition that the macro may choose from, and what their appraisals say of them.
//!
//! They are those of the settings' list of items. With no weapon there, they are what the player had in hand or,
//! failing that, the best that is carried.

use crate::dat::records::{AttackType, ItemType, Skill};
use crate::game::{Examination, FactTopic, GameState, Mark, SHORTCUTS};
use crate::net::messages::{
    AmmoType, CombatMode, CreatureType, DamageType, EquipMask, ImbuedEffectType, PropertyInt, WeaponType,
};
use crate::profile::settings::{ConsumableKind, ItemUses, MacroSettings, OffHandChoice, WeaponChoice};
use crate::script::vtank::Macro;
use crate::script::vtank::work::Work;
use crate::space::Guid;
use crate::world::WorldObject;
use rustc_hash::FxHashSet;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

/// Skills and packs change, so the armoury is gone through again after this long.
const FRESH_FOR: Duration = Duration::from_secs(10);

/// Each imbue that rends an element's resistance.
const RENDINGS: ImbuedEffectType = ImbuedEffectType::SLASH_RENDING
    .union(ImbuedEffectType::PIERCE_RENDING)
    .union(ImbuedEffectType::BLUDGEON_RENDING)
    .union(ImbuedEffectType::ACID_RENDING)
    .union(ImbuedEffectType::COLD_RENDING)
    .union(ImbuedEffectType::ELECTRIC_RENDING)
    .union(ImbuedEffectType::FIRE_RENDING);

/// A weapon, a wand or a stack of ammunition.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Weapon {
    pub guid: Guid,
    pub mode: CombatMode,
    /// What it deals. A bow or a wand has only the element that it improves, if any.
    pub elements: DamageType,
    /// What it shoots or, for ammunition, what it is.
    pub ammunition: Option<AmmoType>,
    pub damage: u32,
    pub slays: Option<CreatureType>,
    pub is_rending: bool,
    pub is_two_handed: bool,
    pub is_unarmed: bool,
    pub strikes_thrice: bool,
    pub uses: ItemUses,
}

impl Weapon {
    fn of(item: &WorldObject, settings: &MacroSettings) -> Self {
        let profile = item.appraisal().and_then(|appraisal| appraisal.weapon_profile.as_ref());
        let number = |key| item.int(key).unwrap_or(0).cast_unsigned();
        let slots = item.weenie.equip_slots().unwrap_or_default();
        let uses = settings.tables.item_uses.iter().find(|(listed, _)| *listed == item.guid);
        Self {
            guid: item.guid,
            mode: mode_of(item).unwrap_or(CombatMode::Missile),
            elements: DamageType::from(number(PropertyInt::DamageType))
                | profile.map_or(DamageType::empty(), |profile| profile.damage_type),
            ammunition: item.weenie.ammunition(),
            damage: profile.map_or(0, |profile| profile.damage),
            slays: item.int(PropertyInt::SlayerCreatureType).map(|species| species.cast_unsigned().into()),
            is_rending: ImbuedEffectType::from(number(PropertyInt::ImbuedEffect)).intersects(RENDINGS),
            is_two_handed: slots.contains(EquipMask::TWO_HANDED),
            is_unarmed: WeaponType::from(number(PropertyInt::WeaponType)) == WeaponType::Unarmed,
            strikes_thrice: AttackType::from(number(PropertyInt::AttackType)).contains(AttackType::TRIPLE_SLASH),
            uses: uses.map_or(ItemUses::all(), |(_, uses)| *uses),
        }
    }
}

/// What the character can use of all that may be chosen.
#[derive(Default)]
pub(super) struct Armoury {
    /// What `Auto` chooses from.
    pub weapons: Vec<Weapon>,
    /// What only a monster rule asks for.
    pub reserves: Vec<Weapon>,
    pub shields: Vec<Guid>,
    pub ammunition: Vec<Weapon>,
    pub essences: Vec<Guid>,
    /// Wands and phials that cast a spell of their own.
    pub spell_items: Vec<Guid>,
    unappraised: Vec<Guid>,
}

#[derive(Default)]
pub(super) struct ArmouryCache {
    made: Option<(Rc<Armoury>, Arc<MacroSettings>, Duration)>,
    /// What the player had in the main hand and in the other. `None` until that has been looked at.
    own_choice: Option<[Option<Guid>; 2]>,
    /// What the macro has itself put in the main hand last, and so is not the player's choice.
    pub last_taken: Option<Guid>,
    /// A wand that the macro was casting with when it was stopped, for as long as that stays in the hand.
    wand_left_in_hand: Option<Guid>,
    /// An item is asked about once, so that a fight does not wait for ever for an appraisal.
    asked: FxHashSet<Guid>,
}

impl ArmouryCache {
    pub(super) fn forget(&mut self) {
        self.made = None;
    }

    /// A new login has lost all appraisals.
    pub(super) fn ask_again(&mut self) {
        self.asked.clear();
        self.forget();
    }
}

/// `None` unless it is a weapon or a wand.
fn mode_of(item: &WorldObject) -> Option<CombatMode> {
    let slots = item.weenie.equip_slots()?;
    if item.weenie.is_caster() {
        Some(CombatMode::Magic)
    } else if slots.intersects(EquipMask::MISSILE_WEAPON) {
        Some(CombatMode::Missile)
    } else {
        slots.intersects(EquipMask::MELEE_WEAPON | EquipMask::TWO_HANDED).then_some(CombatMode::Melee)
    }
}

fn is_shield(item: &WorldObject) -> bool {
    item.weenie.equip_slots() == Some(EquipMask::SHIELD) && item.weenie.r#type.contains(ItemType::ARMOR)
}

/// Whether an appraisal shows no requirement of a kind that the character does not meet.
pub(super) fn meets(state: GameState<'_>, item: &WorldObject, topic: FactTopic) -> bool {
    let facts = item.appraisal().map(|appraisal| Examination::of(appraisal, state).facts).unwrap_or_default();
    !facts.iter().any(|fact| fact.topic == topic && fact.mark == Some(Mark::Unmet))
}

/// The character's skill with a weapon, or 0 if that is not trained.
fn skill_with(state: GameState<'_>, item: &WorldObject) -> u32 {
    let profile = item.appraisal().and_then(|appraisal| appraisal.weapon_profile.as_ref());
    let own = [profile.map_or(Skill::None, |profile| profile.skill)];
    let skills: &[Skill] = if item.weenie.is_caster() { &[Skill::WarMagic, Skill::VoidMagic] } else { &own };
    let trained = skills.iter().filter(|skill| state.sheet.is_trained(**skill));
    trained.map(|skill| state.sheet.skill(*skill)).max().unwrap_or(0)
}

/// The weapons that have shortcuts, which are the player's own, or else all that are carried.
fn carried_weapons(state: GameState<'_>) -> Vec<&WorldObject> {
    let is_weapon = |item: &&WorldObject| mode_of(item).is_some() && state.owns(item.guid);
    let shortcuts = (0..SHORTCUTS).filter_map(|slot| state.object(state.sheet.options().shortcut(slot)?));
    let handy: Vec<_> = shortcuts.filter(is_weapon).collect();
    if handy.is_empty() { state.possessions().filter(is_weapon).collect() } else { handy }
}

/// The carried phials that the list of consumables has.
fn phials<'a>(state: GameState<'a>, settings: &MacroSettings) -> Vec<&'a WorldObject> {
    let listed = settings.tables.consumables.iter().filter(|listed| listed.kind == ConsumableKind::Grenade);
    let find = |name: &str| state.possessions().find(|item| item.name().eq_ignore_ascii_case(name));
    listed.filter_map(|listed| find(&listed.name)).collect()
}

/// Goes through what the character has, and notes which appraisals are missing.
struct Survey<'a> {
    state: GameState<'a>,
    settings: &'a MacroSettings,
    unappraised: Vec<Guid>,
}

impl<'a> Survey<'a> {
    fn owned(&self, item: Option<Guid>) -> Option<&'a WorldObject> {
        self.state.object(item.filter(|item| self.state.owns(*item))?)
    }

    fn usable(&mut self, mut items: Vec<&'a WorldObject>, topic: FactTopic) -> Vec<&'a WorldObject> {
        self.unappraised.extend(items.iter().filter(|item| item.appraisal().is_none()).map(|item| item.guid));
        items.retain(|item| self.state.is_worn(item.guid) || meets(self.state, item, topic));
        items
    }

    fn weapons(&mut self, mut items: Vec<&'a WorldObject>) -> Vec<Weapon> {
        items.retain(|item| mode_of(item).is_some());
        self.usable(items, FactTopic::Wielding).into_iter().map(|item| Weapon::of(item, self.settings)).collect()
    }

    fn ammunition_for(&mut self, weapons: &[Weapon]) -> Vec<Weapon> {
        if weapons.iter().all(|weapon| weapon.ammunition.is_none()) {
            return Vec::new();
        }
        let fits = |item: &&WorldObject| {
            item.weenie.equip_slots() == Some(EquipMask::MISSILE_AMMO)
                && weapons.iter().any(|weapon| weapon.ammunition == item.weenie.ammunition())
                && super::ammunition::is_allowed(item.name(), self.settings)
        };
        let stacks = self.state.possessions().filter(fits).collect();
        self.usable(stacks, FactTopic::Wielding).into_iter().map(|item| Weapon::of(item, self.settings)).collect()
    }

    fn can_be_shot(&mut self, item: &WorldObject) -> bool {
        let weapon = Weapon::of(item, self.settings);
        weapon.ammunition.is_none_or(|kind| {
            !self.ammunition_for(&[weapon]).is_empty()
                || !super::ammunition::recipes(self.state, self.settings, kind).is_empty()
        })
    }

    /// The player's own weapon while it can be used, and else the best that is carried.
    fn unlisted_weapon(&mut self, held: Option<Guid>) -> Option<&'a WorldObject> {
        let state = self.state;
        let is_for_fighting = |item: &&WorldObject| !item.weenie.is_caster() || skill_with(state, item) > 0;
        let held = self.usable(self.owned(held).into_iter().collect(), FactTopic::Wielding).pop();
        if let Some(held) = held.filter(is_for_fighting).filter(|held| self.can_be_shot(held)) {
            return Some(held);
        }
        let mut carried = self.usable(carried_weapons(state), FactTopic::Wielding);
        carried.retain(|item| is_for_fighting(item) && self.can_be_shot(item));
        carried.into_iter().max_by_key(|item| (skill_with(state, item), Weapon::of(item, self.settings).damage))
    }

    fn armoury(mut self, [main_hand, off_hand]: [Option<Guid>; 2]) -> Armoury {
        let state = self.state;
        let tables = &self.settings.tables;
        let mut listed: Vec<_> = tables.items.iter().filter_map(|row| self.owned(row.object)).collect();
        listed.sort_by_key(|item| item.guid);
        listed.dedup_by_key(|item| item.guid);

        let mut weapons = self.weapons(listed.clone());
        let mut shields: Vec<Guid> = listed.iter().filter(|item| is_shield(item)).map(|item| item.guid).collect();
        let mut reserves = Vec::new();
        let has_list = !weapons.is_empty();
        if !has_list {
            let chosen = self.unlisted_weapon(main_hand);
            weapons = self.weapons(chosen.into_iter().collect());
            let second = self.owned(off_hand);
            shields.extend(second.filter(|item| is_shield(item)).map(|shield| shield.guid));
            let second_weapon = self.weapons(second.into_iter().collect());
            weapons.extend(second_weapon.into_iter().map(|weapon| Weapon { uses: ItemUses::OFF_HAND, ..weapon }));
        }
        for rule in &tables.monsters {
            if let WeaponChoice::Item(item) = rule.weapon {
                reserves.extend(self.owned(Some(item)));
            }
            if let OffHandChoice::Item(item) = rule.off_hand {
                reserves.extend(self.owned(Some(item)));
            }
        }
        let reserves = self.weapons(reserves);
        let ammunition = self.ammunition_for(&[weapons.as_slice(), &reserves].concat());

        let mut essences = Vec::new();
        if self.settings.summon_pets && state.sheet.is_trained(Skill::Summoning) {
            essences = if has_list { listed.clone() } else { state.carried().collect() };
            essences.retain(|item| super::pets::is_essence(state, item));
        }
        let essences = self.usable(essences, FactTopic::Activation);

        let mut spell_items = listed;
        spell_items.retain(|item| item.weenie.caster_spell().is_some());
        spell_items.extend(phials(state, self.settings));
        let spell_items = self.usable(spell_items, FactTopic::Wielding);

        let guids = |items: Vec<&WorldObject>| items.into_iter().map(|item| item.guid).collect();
        let unappraised = self.unappraised;
        Armoury {
            weapons,
            reserves,
            shields,
            ammunition,
            essences: guids(essences),
            spell_items: guids(spell_items),
            unappraised,
        }
    }
}

impl Macro {
    pub(super) fn armoury(&self) -> Rc<Armoury> {
        let settings = self.settings();
        let now = self.bot().now();
        let mut cache = self.fights().armoury.borrow_mut();
        if let Some((armoury, made_from, made_at)) = &cache.made
            && Arc::ptr_eq(made_from, &settings)
            && now < *made_at + FRESH_FOR
        {
            return armoury.clone();
        }
        let own_choice = cache.own_choice.unwrap_or_default();
        let survey =
            |state: GameState<'_>| Survey { state, settings: &settings, unappraised: Vec::new() }.armoury(own_choice);
        let armoury = Rc::new(self.bot().read(survey));
        cache.made = Some((armoury.clone(), settings, now));
        armoury
    }

    /// Has what is in the hands at the next look count as the player's choice, even if it is a wand. But one that the
    /// macro has itself left there is not.
    pub(in crate::script::vtank) fn forget_own_weapon(&self) {
        let earlier = self.fights().armoury.take();
        let wand = self.bot().read(|state| state.caster().map(|wand| wand.guid));
        let is_left = !self.is_running() || earlier.wand_left_in_hand == wand;
        if wand.is_some() && is_left && earlier.own_choice.is_some_and(|[weapon, _]| weapon != wand) {
            let mut cache = self.fights().armoury.borrow_mut();
            cache.own_choice = earlier.own_choice;
            cache.wand_left_in_hand = wand;
        }
    }

    /// Notes the weapon that the player has chosen, before any part can put it away for a wand.
    pub(in crate::script::vtank) fn note_own_weapon(&self) {
        let mut cache = self.fights().armoury.borrow_mut();
        let (hands, is_weapon) = self.bot().read(|state| {
            let held = [EquipMask::MAIN_HAND, EquipMask::SHIELD].map(|slots| state.worn_in(slots));
            let is_weapon = held[0].and_then(mode_of).is_some_and(|mode| mode != CombatMode::Magic);
            (held.map(|item| item.map(|item| item.guid)), is_weapon)
        });
        cache.wand_left_in_hand.take_if(|wand| Some(*wand) != hands[0]);
        let is_new = |[weapon, _]: [Option<Guid>; 2]| is_weapon && ![weapon, cache.last_taken].contains(&hands[0]);
        if cache.own_choice.is_none_or(is_new) {
            // A weapon is often changed with the shield off for a moment.
            let earlier_off_hand = cache.own_choice.and_then(|[_, off_hand]| off_hand);
            cache.own_choice = Some([hands[0], hands[1].or(earlier_off_hand)]);
            cache.forget();
        }
    }

    pub(super) fn arms_appraisal_work(&self) -> Option<Work> {
        let armoury = self.armoury();
        let mut cache = self.fights().armoury.borrow_mut();
        let items: Vec<Guid> = armoury.unappraised.iter().copied().filter(|item| cache.asked.insert(*item)).collect();
        if items.is_empty() {
            return None;
        }
        self.bot().read(|state| cache.asked.retain(|item| state.owns(*item)));
        Some(self.work("Appraising the weapons", "it has to choose among them", async move |this| {
            let result = this.appraise_all(&items).await;
            this.fights().armoury.borrow_mut().forget();
            result
        }))
    }
}
