//! The spell book as a player searches and filters it.

use super::{GameState, GameTables};
use crate::dat::records::{MagicSchool, Spell, SpellFlags, SpellType};
use crate::net::messages::{SpellBookFilterOptions, SpellId};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use std::sync::Arc;

/// How the levels of spells are written. Spell bars are numbered in the same way.
pub const NUMERALS: [&str; 8] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII"];

/// Each school, with its filter and its short name.
pub const SCHOOLS: [(MagicSchool, SpellBookFilterOptions, &str); 5] = [
    (MagicSchool::CreatureEnchantment, SpellBookFilterOptions::CREATURE, "Creature"),
    (MagicSchool::ItemEnchantment, SpellBookFilterOptions::ITEM, "Item"),
    (MagicSchool::Life, SpellBookFilterOptions::LIFE, "Life"),
    (MagicSchool::War, SpellBookFilterOptions::WAR, "War"),
    (MagicSchool::Void, SpellBookFilterOptions::VOID, "Void"),
];

/// Each scarab's key in the table of components, with the level of the spells that begin with it.
const SCARAB_LEVELS: [(u32, usize); 10] =
    [(1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (6, 6), (110, 6), (112, 7), (192, 7), (193, 8)];
/// The least power of each level after the first.
const LEAST_POWERS: [u32; 7] = [50, 100, 150, 200, 250, 300, 400];

/// From 1 to 8. Retail goes by the scarab. A spell that has none goes by its power, as on ACE.
pub fn spell_level(spell: &Spell) -> usize {
    let first = spell.components.components().next();
    let by_scarab = SCARAB_LEVELS.iter().find(|(scarab, _)| Some(*scarab) == first).map(|(_, level)| *level);
    by_scarab.unwrap_or_else(|| 1 + LEAST_POWERS.partition_point(|least| *least <= spell.power))
}

impl SpellBookFilterOptions {
    /// The filter of a level from 1 to 8.
    pub fn of_level(level: usize) -> Self {
        Self::from_bits_retain(Self::LEVEL1.bits() << (level - 1))
    }

    /// A school that has no filter is always shown.
    fn shows(self, spell: &Spell) -> bool {
        let school = SCHOOLS.iter().find(|(school, ..)| *school == spell.school);
        school.is_none_or(|(_, filter, _)| self.contains(*filter)) && self.contains(Self::of_level(spell_level(spell)))
    }
}

/// Which of the player's spells to list.
#[derive(Debug, Clone, PartialEq)]
pub struct SpellQuery {
    /// Words that must all be in a spell's name or description, in any letter case.
    pub search: String,
    /// The schools and levels.
    pub filters: SpellBookFilterOptions,
    /// Leaves out a spell if a higher level of it passes the filters.
    pub is_highest_only: bool,
}

impl Default for SpellQuery {
    fn default() -> Self {
        Self { search: String::new(), filters: SpellBookFilterOptions::all(), is_highest_only: false }
    }
}

/// The answer to a [`SpellQuery`], which is worked out again only when the query, the book or the dats have changed.
#[derive(Default)]
pub struct SpellList {
    made_from: Option<(SpellQuery, Arc<BTreeSet<SpellId>>, Arc<GameTables>)>,
    spells: Vec<SpellId>,
}

impl SpellList {
    /// The spells that the query asks for, in the dats' order.
    pub fn get(&mut self, state: GameState<'_>, query: &SpellQuery) -> &[SpellId] {
        let known = state.sheet.shared_spells();
        let is_current = self.made_from.as_ref().is_some_and(|(asked, book, tables)| {
            asked == query && Arc::ptr_eq(book, known) && Arc::ptr_eq(tables, state.tables)
        });
        if !is_current {
            self.spells = query.run(known.iter().filter_map(|id| Some((*id, state.tables.spell(*id)?))));
            self.made_from = Some((query.clone(), known.clone(), state.tables.clone()));
        }
        &self.spells
    }
}

impl SpellQuery {
    fn run<'a>(&self, known: impl Iterator<Item = (SpellId, &'a Spell)>) -> Vec<SpellId> {
        let mut spells: Vec<_> = known.filter(|(_, spell)| self.filters.shows(spell)).collect();
        if self.is_highest_only {
            keep_highest(&mut spells);
        }
        let search = self.search.to_lowercase();
        if !search.trim().is_empty() {
            // From the seventh level, a spell's name may say nothing of what it does.
            spells.retain(|(_, spell)| {
                let text = format!("{} {}", spell.name, spell.description).to_lowercase();
                search.split_whitespace().all(|word| text.contains(word))
            });
        }
        spells.sort_by_key(|(_, spell)| (spell.display_order, &spell.name));
        spells.into_iter().map(|(id, _)| id).collect()
    }
}

/// The name that the levels of a spell share, such as `Flame Bolt`. `None` for a spell with a name of its own.
fn series(spell: &Spell) -> Option<String> {
    let numbered = spell.name.rsplit_once(' ').filter(|(_, last)| NUMERALS.contains(last));
    let incantation = spell.name.split_once("Incantation of ");
    numbered.map(|(series, _)| series.into()).or(incantation.map(|(before, after)| format!("{before}{after}")))
}

/// Spells outrank each other within a category. One category can hold several series, such as bolts and arcs.
fn keep_highest(spells: &mut Vec<(SpellId, &Spell)>) {
    let kind = |spell: &Spell| {
        let target = spell.bitfield & (SpellFlags::SELF_TARGETED | SpellFlags::BENEFICIAL);
        (spell.category, u32::from(spell.school), u32::from(spell.meta_spell_type), target.bits())
    };
    let mut levels: FxHashMap<_, FxHashMap<Option<String>, usize>> = FxHashMap::default();
    for (_, spell) in spells.iter() {
        let highest = levels.entry(kind(spell)).or_default().entry(series(spell)).or_default();
        *highest = spell_level(spell).max(*highest);
    }
    // The spells of weapon skills that were merged have the same names now.
    let mut listed = FxHashSet::default();
    spells.retain(|&(_, spell)| {
        let own = series(spell);
        let mut rivals =
            levels[&kind(spell)].iter().filter(|(other, _)| own.is_none() || other.is_none() || **other == own);
        let is_highest = rivals.all(|(_, level)| *level <= spell_level(spell));
        leads_somewhere(spell) || is_highest && listed.insert((kind(spell), &spell.name))
    });
}

/// No recall or portal stands in for another, whatever their levels.
fn leads_somewhere(spell: &Spell) -> bool {
    use SpellType::*;
    matches!(spell.meta_spell_type, PortalLink | PortalRecall | PortalSummon | PortalSending | FellowPortalSending)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dat::records::SpellFormula;

    fn spell(name: &str, category: u32, scarab: u32, display_order: u32) -> Spell {
        let components = SpellFormula(std::array::from_fn(|slot| (slot == 0).then_some(scarab)));
        Spell { name: name.into(), category, components, display_order, school: MagicSchool::War, ..Spell::default() }
    }

    fn names(query: &SpellQuery) -> Vec<String> {
        let recall = |name, scarab, order| Spell {
            school: MagicSchool::ItemEnchantment,
            meta_spell_type: SpellType::PortalRecall,
            ..spell(name, 3, scarab, order)
        };
        let book = [
            spell("Incantation of Flame Bolt", 1, 193, 3),
            spell("Flame Bolt VI", 1, 6, 2),
            spell("Flame Bolt I", 1, 1, 1),
            spell("Flame Arc V", 1, 5, 4),
            spell("Flame Arc V", 1, 5, 4),
            spell("Frost Bolt VI", 2, 110, 5),
            Spell { description: "Shoots a bolt of frost.".into(), ..spell("Winter's Kiss", 2, 112, 6) },
            recall("Lifestone Recall", 3, 7),
            recall("Portal Recall", 4, 8),
        ];
        let found = query.run((0..).map(SpellId).zip(&book));
        found.into_iter().map(|id| book[id.0 as usize].name.clone()).collect()
    }

    #[test]
    fn a_search_reads_descriptions_and_keeps_the_dats_order() {
        let search = |words: &str| names(&SpellQuery { search: words.into(), ..SpellQuery::default() });
        assert_eq!(search(" BOLT  flame"), ["Flame Bolt I", "Flame Bolt VI", "Incantation of Flame Bolt"]);
        assert_eq!(search("frost bolt"), ["Frost Bolt VI", "Winter's Kiss"]);
    }

    #[test]
    fn highest_only_keeps_each_series_and_every_recall() {
        let mut query = SpellQuery { is_highest_only: true, ..SpellQuery::default() };
        let highest =
            ["Incantation of Flame Bolt", "Flame Arc V", "Winter's Kiss", "Lifestone Recall", "Portal Recall"];
        assert_eq!(names(&query), highest);
        query.filters -= SpellBookFilterOptions::ITEM | SpellBookFilterOptions::LEVEL7 | SpellBookFilterOptions::LEVEL8;
        assert_eq!(names(&query), ["Flame Bolt VI", "Flame Arc V", "Frost Bolt VI"]);
    }

    #[test]
    fn a_spell_with_no_scarab_has_the_level_of_its_power() {
        let level = |power| spell_level(&Spell { power, ..Spell::default() });
        assert_eq!([0, 49, 50, 300, 399, 400, 900].map(level), [1, 1, 2, 7, 7, 8, 8]);
    }
}
