//! Finding items among many: their categories, a search, and the orders that they can be put in.

use super::GameTables;
use crate::dat::records::ItemType;
use crate::net::messages::{PropertyString, WeenieDescription};
use crate::world::WorldObject;
use std::cmp::Reverse;
use std::fmt::Write;

/// The shelves that items are found on, in a shop and in the packs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ItemCategory {
    Weapons,
    Casters,
    Armour,
    Clothing,
    Jewelry,
    Gems,
    Components,
    Food,
    Writings,
    Salvage,
    Packs,
    Money,
    Other,
}

impl ItemCategory {
    /// An item of several types belongs to the first that it has.
    const TYPES: [(Self, ItemType); 12] = [
        (Self::Weapons, ItemType::WEAPON),
        (Self::Casters, ItemType::CASTER),
        (Self::Armour, ItemType::ARMOR),
        (Self::Clothing, ItemType::CLOTHING),
        (Self::Jewelry, ItemType::JEWELRY),
        (Self::Gems, ItemType::GEM),
        (Self::Components, ItemType::SPELL_COMPONENTS),
        (Self::Food, ItemType::FOOD),
        (Self::Writings, ItemType::WRITABLE),
        (Self::Salvage, ItemType::TINKERING_MATERIAL),
        (Self::Packs, ItemType::CONTAINER),
        (Self::Money, ItemType::MONEY.union(ItemType::PROMISSORY_NOTE)),
    ];

    pub fn of(item: &WeenieDescription) -> Self {
        let found = Self::TYPES.into_iter().find(|(_, types)| item.r#type.intersects(*types));
        found.map_or(Self::Other, |(category, _)| category)
    }
}

/// What a player is looking for.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ItemFilter {
    /// Each word must occur, in any letter case. One that begins with `-` must not.
    pub words: String,
    pub category: Option<ItemCategory>,
}

impl ItemFilter {
    /// Whether it lets everything through.
    pub fn is_empty(&self) -> bool {
        self.category.is_none() && self.words.trim().is_empty()
    }

    /// Searches the name and the material.
    pub fn matches_ware(&self, ware: &WeenieDescription) -> bool {
        self.matches_text(ware, || ware.full_name())
    }

    /// Also searches what an appraisal has told: the item's spells and its inscription.
    pub fn matches(&self, item: &WorldObject, tables: &GameTables) -> bool {
        self.matches_text(&item.weenie, || {
            let mut text = item.full_name();
            let spells = item.spell_ids().filter_map(|spell| tables.spell(spell)).map(|spell| spell.name.as_str());
            for part in spells.chain(item.string(PropertyString::Inscription)) {
                let _ = write!(text, " {part}");
            }
            text
        })
    }

    fn matches_text(&self, item: &WeenieDescription, text: impl FnOnce() -> String) -> bool {
        if self.category.is_some_and(|category| category != ItemCategory::of(item)) {
            return false;
        }
        if self.words.trim().is_empty() {
            return true;
        }
        let text = text().to_lowercase();
        self.words.to_lowercase().split_whitespace().all(|word| match word.strip_prefix('-') {
            Some("") => true,
            Some(unwanted) => !text.contains(unwanted),
            None => text.contains(word),
        })
    }
}

/// What items are sorted by. Numbers go from the highest down, and equal items go by name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "script", derive(clap::ValueEnum, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum ItemOrder {
    Category,
    Name,
    Value,
    Burden,
    Workmanship,
}

impl ItemOrder {
    pub const ALL: [Self; 5] = [Self::Category, Self::Name, Self::Value, Self::Burden, Self::Workmanship];

    /// The highest figures come first, and items that are equal go by their names.
    pub fn sort(self, items: &mut [&WorldObject]) {
        items.sort_by_cached_key(|item| {
            let weenie = &item.weenie;
            let category = (self == Self::Category).then(|| ItemCategory::of(weenie));
            let number = match self {
                Self::Category | Self::Name => None,
                Self::Value => weenie.value,
                Self::Burden => weenie.burden.map(u32::from),
                Self::Workmanship => weenie.workmanship.map(|workmanship| (workmanship * 100.0) as u32),
            };
            (category, Reverse(number), weenie.full_name().to_lowercase())
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::messages::MaterialType;

    #[test]
    fn a_search_wants_every_word_but_those_with_a_minus() {
        let sword = WeenieDescription {
            name: "Long Sword".into(),
            material: Some(MaterialType::Steel),
            r#type: ItemType::MELEE_WEAPON,
            ..Default::default()
        };
        for (words, category, is_found) in [
            ("", None, true),
            (" SWORD  steel ", None, true),
            ("sword iron", None, false),
            ("sword -iron", None, true),
            ("sword -Steel", None, false),
            ("sword -", None, true),
            ("sword", Some(ItemCategory::Weapons), true),
            ("", Some(ItemCategory::Armour), false),
        ] {
            assert_eq!(ItemFilter { words: words.into(), category }.matches_ware(&sword), is_found, "{words}");
        }
    }
}
