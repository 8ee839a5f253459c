//! What a spell's formula says of its target, and which components a player needs for it.

use super::GameState;
use crate::dat::records::{ItemType, MagicSchool, Spell, SpellComponent, SpellFlags, text_hash};
use crate::net::messages::{PropertyInt, WeenieClassId};
use std::num::Wrapping;

// These are keys into the table of components.
const CHORIZITE: u32 = 111;
const PRISMATIC_TAPER: u32 = 188;
const FIRST_TAPER: u32 = 63;
const TAPER_COLOURS: u32 = 12;
/// Each scarab, with the prismatic tapers that a spell takes if it begins with that scarab.
const SCARABS: [(u32, usize); 10] =
    [(1, 1), (2, 2), (3, 3), (4, 3), (5, 4), (6, 4), (110, 3), (112, 4), (192, 4), (193, 4)];
/// A whole formula has at least a scarab, a herb, a powder, a potion and a talisman.
const SHORTEST_FORMULA: usize = 5;

/// What a spell is cast on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SpellTarget {
    Caster,
    /// A creature, an item or a portal that the caster chooses.
    Chosen,
    Nothing,
}

impl SpellTarget {
    /// Retail goes by the talisman, which ends the formula. Only an item casts a spell that has no whole formula, and
    /// the server then goes by another field.
    pub fn of(spell: &Spell) -> Self {
        let talisman = spell.components.components().skip(SHORTEST_FORMULA - 1).last();
        let is_aimed = talisman.map_or(
            spell.non_component_target_type != ItemType::empty(),
            |talisman| matches!(talisman, 0x31..=0x39 | 0x3B..=0x3E | 0xBE),
        );
        match (spell.bitfield.contains(SpellFlags::SELF_TARGETED), is_aimed) {
            (true, _) => Self::Caster,
            (false, true) => Self::Chosen,
            (false, false) => Self::Nothing,
        }
    }
}

impl<'a> GameState<'a> {
    /// The components that this player needs to cast a spell.
    pub fn components_of(self, spell: &Spell) -> impl Iterator<Item = &'a SpellComponent> {
        let formula: Vec<u32> = spell.components.components().collect();
        let keys = if self.has_focus(spell.school) {
            with_focus(&formula)
        } else {
            for_account(formula, spell.formula_version, &self.lobby.account)
        };
        keys.into_iter().filter_map(move |key| self.tables.component(key))
    }

    /// Whether the player carries a school's focus, or has been infused with its magic.
    fn has_focus(self, school: MagicSchool) -> bool {
        let (focus, infusion) = match school {
            MagicSchool::CreatureEnchantment => (15268, PropertyInt::AugmentationInfusedCreatureMagic),
            MagicSchool::ItemEnchantment => (15269, PropertyInt::AugmentationInfusedItemMagic),
            MagicSchool::Life => (15270, PropertyInt::AugmentationInfusedLifeMagic),
            MagicSchool::War => (15271, PropertyInt::AugmentationInfusedWarMagic),
            MagicSchool::Void => (43173, PropertyInt::AugmentationInfusedVoidMagic),
            _ => return false,
        };
        self.sheet.properties().int(infusion).is_some_and(|count| count > 0)
            || self.contents(self.player).any(|item| item.weenie.weenie_class_id == WeenieClassId(focus))
    }
}

fn with_focus(formula: &[u32]) -> Vec<u32> {
    let tapers_of = |key: &u32| SCARABS.iter().find(|(scarab, _)| scarab == key).map(|(_, tapers)| *tapers);
    let kept = formula.iter().filter(|key| tapers_of(key).is_some() || **key == CHORIZITE);
    let tapers = formula.first().and_then(tapers_of).unwrap_or(0);
    kept.copied().chain(std::iter::repeat_n(PRISMATIC_TAPER, tapers)).collect()
}

/// The coloured tapers of a formula follow from its other components and the account's name, in one of three ways.
fn for_account(mut formula: Vec<u32>, version: u32, account: &str) -> Vec<u32> {
    let hash = text_hash(account);
    let slots: [Wrapping<u32>; 8] = std::array::from_fn(|slot| Wrapping(formula.get(slot).copied().unwrap_or(0)));
    let colours = match version {
        1 => first_colours(slots, formula.len(), hash),
        2 => second_colours(slots, hash),
        3 => third_colours(slots, hash),
        _ => [None; 3],
    };
    for (slot, colour) in [1, 3, 6].into_iter().zip(colours) {
        if let Some((taper, Wrapping(colour))) = formula.get_mut(slot).zip(colour) {
            *taper = FIRST_TAPER + colour % TAPER_COLOURS;
        }
    }
    formula
}

/// A number for each of the three places that a taper can have, if the taper there is to change.
type Colours = [Option<Wrapping<u32>>; 3];

const TWO: Wrapping<u32> = Wrapping(2);
const THREE: Wrapping<u32> = Wrapping(3);

fn share_of_name(hash: u32, divisor: Wrapping<u32>) -> Wrapping<u32> {
    Wrapping(hash % 0x13_D573 / divisor.0.max(1))
}

fn first_colours(slots: [Wrapping<u32>; 8], length: usize, hash: u32) -> Colours {
    let places = match length {
        6 => [0, 2, 3, 4, 5],
        7 => [0, 2, 4, 5, 6],
        8 => [0, 2, 4, 5, 7],
        _ => return [None; 3],
    };
    let [scarab, herb, powder, potion, talisman] = places.map(|place| slots[place]);
    let all = scarab + herb + powder + potion + talisman;
    [
        Some(all + herb),
        (length > 6).then(|| (all + powder + potion) * share_of_name(hash, scarab + powder + potion)),
        (length > 7).then(|| (all + talisman) * share_of_name(hash, scarab + talisman)),
    ]
}

fn second_colours([scarab, taper, herb, _, powder, potion, _, talisman]: [Wrapping<u32>; 8], hash: u32) -> Colours {
    let share = share_of_name(hash, taper * talisman + TWO * powder);
    [
        None,
        Some(THREE * scarab + taper + herb + TWO * powder * potion + talisman),
        Some((THREE * scarab * herb + powder + TWO * potion + talisman) * share),
    ]
}

fn third_colours(slots: [Wrapping<u32>; 8], hash: u32) -> Colours {
    const MODULI: [(usize, u32); 6] =
        [(0, 0x13_D573), (1, 0x4_AEFD), (2, 0x9_6A7F), (4, 0x10_0A03), (5, 0xE_B2EF), (7, 0x12_1E7D)];
    let [scarab, taper, herb, powder, potion, talisman] =
        MODULI.map(|(slot, modulus)| (hash % modulus + slots[slot].0) % TAPER_COLOURS);
    let both = scarab + taper + herb + powder + potion + talisman;
    let front = scarab * taper;
    let middle = herb * potion;
    let second = both + front + middle + talisman * powder;
    let third = both + 5 * front + 11 * middle + talisman * powder * (front * middle + 7) + hash % 0x6_5039;
    [None, Some(Wrapping(second)), Some(Wrapping(third))]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dat::records::SpellFormula;

    /// The last column is what ACE's own `GetSpellFormula` gave.
    #[test]
    fn tapers_follow_from_the_accounts_name_as_on_ace() {
        let cases: &[(u32, &[u32], &str, &[u32])] = &[
            (1, &[1, 7, 25, 37, 49], "wanderer", &[1, 7, 25, 37, 49]),
            (1, &[1, 7, 25, 37, 49], "ash", &[1, 7, 25, 37, 49]),
            (1, &[2, 63, 7, 25, 37, 49], "wanderer", &[2, 70, 7, 25, 37, 49]),
            (1, &[2, 63, 7, 25, 37, 49], "ash", &[2, 70, 7, 25, 37, 49]),
            (1, &[4, 63, 7, 63, 25, 37, 49], "wanderer", &[4, 72, 7, 67, 25, 37, 49]),
            (1, &[4, 63, 7, 63, 25, 37, 49], "ash", &[4, 72, 7, 63, 25, 37, 49]),
            (1, &[6, 63, 15, 63, 34, 46, 63, 55], "wanderer", &[6, 66, 15, 67, 34, 46, 70, 55]),
            (1, &[6, 63, 15, 63, 34, 46, 63, 55], "ash", &[6, 66, 15, 67, 34, 46, 69, 55]),
            (2, &[112, 63, 15, 63, 34, 46, 63, 55], "wanderer", &[112, 63, 15, 72, 34, 46, 74, 55]),
            (2, &[112, 63, 15, 63, 34, 46, 63, 55], "ash", &[112, 63, 15, 72, 34, 46, 70, 55]),
            (3, &[110, 110, 19, 63, 34, 37, 63, 58], "wanderer", &[110, 110, 19, 72, 34, 37, 74, 58]),
            (3, &[110, 110, 19, 63, 34, 37, 63, 58], "ash", &[110, 110, 19, 70, 34, 37, 72, 58]),
            (3, &[193, 111, 19, 63, 34, 37, 63], "wanderer", &[193, 111, 19, 73, 34, 37, 63]),
            (3, &[193, 111, 19, 63, 34, 37, 63], "ash", &[193, 111, 19, 63, 34, 37, 65]),
        ];
        for (version, formula, account, expected) in cases {
            assert_eq!(for_account(formula.to_vec(), *version, account), *expected, "{version} {account}");
        }
    }

    #[test]
    fn a_focus_leaves_scarabs_and_chorizite_and_adds_prismatic_tapers() {
        assert_eq!(with_focus(&[1, 7, 25, 37, 49]), [1, 188]);
        assert_eq!(with_focus(&[110, 110, 19, 63, 34, 37, 63, 58]), [110, 110, 188, 188, 188]);
        assert_eq!(with_focus(&[193, 111, 19, 63, 34, 37, 63]), [193, 111, 188, 188, 188, 188]);
    }

    #[test]
    fn the_talisman_decides_the_target_whatever_the_other_field_says() {
        let target = |formula: &[u32], non_component_target_type, bitfield| {
            let components = SpellFormula(std::array::from_fn(|slot| formula.get(slot).copied()));
            SpellTarget::of(&Spell { components, non_component_target_type, bitfield, ..Spell::default() })
        };
        let none = SpellFlags::empty();
        assert_eq!(target(&[2, 63, 7, 25, 37, 0x39], ItemType::empty(), none), SpellTarget::Chosen);
        assert_eq!(target(&[1, 7, 25, 37, 0x3A], ItemType::CREATURE, none), SpellTarget::Nothing);
        assert_eq!(target(&[1, 7, 25, 37, 0x3A], ItemType::empty(), SpellFlags::SELF_TARGETED), SpellTarget::Caster);
        assert_eq!(target(&[1, 7], ItemType::CREATURE, none), SpellTarget::Chosen);
    }
}
