//! The spells that an examined item has, and those that have been cast on it.

use crate::game::GameTables;
use crate::net::messages::{Appraisal, PropertyDataId, SpellId};

/// How an item comes to have a spell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum SpellSource {
    Own,
    /// Its own, which it casts by chance in a fight.
    OnStrike,
    /// Someone has cast it on the item, and it will run out.
    CastOnIt,
}

/// How strong a cantrip is. Cantrips add to ordinary spells, so loot is prized for them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CantripGrade {
    Feeble,
    Minor,
    Moderate,
    Major,
    Epic,
    Legendary,
}

impl CantripGrade {
    /// Nothing but its name marks a cantrip in the dats.
    fn of(name: &str) -> Option<Self> {
        Some(match name.split_once(' ')?.0 {
            "Feeble" => Self::Feeble,
            "Minor" => Self::Minor,
            "Moderate" => Self::Moderate,
            "Major" => Self::Major,
            "Epic" => Self::Epic,
            "Legendary" => Self::Legendary,
            _ => return None,
        })
    }
}

/// One of an item's spells.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct ExaminedSpell {
    pub id: SpellId,
    pub name: String,
    pub description: String,
    pub source: SpellSource,
    pub cantrip: Option<CantripGrade>,
}

/// A worn item casts its own spells on itself, and ACE then lists them twice. Here they are only its own.
pub(super) fn of(appraisal: &Appraisal, tables: &GameTables) -> Vec<ExaminedSpell> {
    let on_strike =
        appraisal.data_id(PropertyDataId::ProcSpell).map(|spell| SpellId(spell.0)).filter(|spell| spell.0 != 0);
    let sources = (on_strike.into_iter().map(|id| (id, SpellSource::OnStrike)))
        .chain(appraisal.spell_ids().map(|id| (id, SpellSource::Own)))
        .chain(appraisal.enchantment_ids().map(|id| (id, SpellSource::CastOnIt)));
    let mut seen = std::collections::BTreeSet::new();
    let examined = |(id, source)| {
        let name = tables.spell_name(id);
        let description = tables.spell(id).map(|spell| spell.description.clone()).unwrap_or_default();
        ExaminedSpell { id, cantrip: CantripGrade::of(&name), name, description, source }
    };
    sources.filter(|(id, _)| seen.insert(*id)).map(examined).collect()
}
