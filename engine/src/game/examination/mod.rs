//! An appraisal, put into words once, for panels, tooltips and scripts.

mod creatures;
mod equipment;
mod fact;
mod fixtures;
mod items;
mod requirements;
mod spells;
mod words;

pub use fact::{Fact, FactTopic, FactValue, Mark, WornFact};
pub use spells::{CantripGrade, ExaminedSpell, SpellSource};

use super::GameState;
use crate::net::messages::*;
use crate::space::Guid;
use crate::world::WorldObject;

/// What the player reads on examining an object.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Examination {
    /// In the order of their topics.
    pub facts: Vec<Fact>,
    /// Its own, and then those that have been cast on it.
    pub spells: Vec<ExaminedSpell>,
    /// Descriptions, and how to use it.
    pub notes: Vec<String>,
    /// What someone has written on it.
    pub inscription: Option<String>,
    /// Who wrote that.
    pub scribe: Option<String>,
}

/// Gathers the facts of one appraisal. Each file of this module adds those of its subject.
struct Examiner<'a> {
    appraisal: &'a Appraisal,
    state: GameState<'a>,
    /// The object's description, which has a few things that an appraisal lacks.
    weenie: Option<&'a WeenieDescription>,
    facts: Vec<Fact>,
}

impl Examiner<'_> {
    fn add(&mut self, topic: FactTopic, name: &str, value: impl Into<FactValue>) -> &mut Fact {
        self.facts.push_mut(Fact::new(topic, name, value.into()))
    }

    fn add_if(&mut self, topic: FactTopic, name: &str, value: Option<impl Into<FactValue>>) {
        if let Some(value) = value {
            self.add(topic, name, value);
        }
    }

    /// `None` for a property that is 0, which means the same as none.
    fn number(&self, key: PropertyInt) -> Option<i32> {
        self.appraisal.int(key).filter(|number| *number != 0)
    }

    /// A property whose values are an enum or a set of flags.
    fn named<T: From<u32>>(&self, key: PropertyInt) -> Option<T> {
        self.number(key).map(|number| number.cast_unsigned().into())
    }

    fn text(&self, key: PropertyString) -> Option<String> {
        self.appraisal.string(key).map(str::trim).filter(|text| !text.is_empty()).map(String::from)
    }

    fn is(&self, key: PropertyBool) -> bool {
        self.appraisal.bool(key) == Some(true)
    }
}

impl Examination {
    /// `state` gives the names of skills and spells, and says which requirements the player does not meet.
    pub fn of(appraisal: &Appraisal, state: GameState<'_>) -> Self {
        let mut examiner = Examiner { appraisal, state, weenie: state.weenie(appraisal.object_id), facts: Vec::new() };
        examiner.add_identity();
        examiner.add_item();
        examiner.add_equipment();
        examiner.add_creature();
        examiner.add_requirements();
        examiner.add_fixture();
        examiner.facts.sort_by_key(|fact| fact.topic);

        let failure = (!appraisal.success).then(|| "You could not make it out.".into());
        let texts = [PropertyString::LongDesc, PropertyString::ShortDesc, PropertyString::Use];
        let mut notes: Vec<String> =
            failure.into_iter().chain(texts.into_iter().filter_map(|key| examiner.text(key))).collect();
        notes.dedup();
        let account = examiner.text(PropertyString::ScribeAccount).map(|account| format!("(account {account})"));
        let scribe = examiner
            .text(PropertyString::ScribeName)
            .into_iter()
            .chain(account)
            .reduce(|name, account| name + " " + &account);
        Self {
            spells: spells::of(appraisal, state.tables),
            notes,
            inscription: appraisal
                .string(PropertyString::Inscription)
                .filter(|text| !text.is_empty())
                .map(String::from),
            scribe,
            facts: examiner.facts,
        }
    }

    /// Of something that the player wears, without what the player's auras add to it, for a fair [`Self::compare`].
    pub fn of_worn(appraisal: &Appraisal, state: GameState<'_>) -> Self {
        Self::of(&equipment::without_auras(appraisal, state.sheet), state)
    }

    /// The first fact of this name.
    pub fn fact(&self, name: &str) -> Option<&Fact> {
        self.facts.iter().find(|fact| fact.name == name)
    }

    /// What an item is judged by, on one line. It is empty for an item that has nothing of the kind.
    pub fn summary(&self) -> String {
        let briefs = |is_wanted: fn(FactTopic) -> bool| {
            self.facts.iter().filter(move |fact| is_wanted(fact.topic)).filter_map(|fact| fact.brief.as_deref())
        };
        let cantrips =
            self.spells.iter().filter(|spell| spell.cantrip.is_some() && spell.source != SpellSource::CastOnIt);
        let parts = briefs(|topic| topic != FactTopic::Wielding)
            .chain(cantrips.map(|spell| spell.name.as_str()))
            .chain(briefs(|topic| topic == FactTopic::Wielding));
        parts.collect::<Vec<_>>().join(" · ")
    }

    /// Sets beside each figure that of a worn item, and adds the ratings that only the worn one has.
    pub fn compare(&mut self, worn: &Self) {
        let is_lost = |theirs: &&Fact| theirs.topic == FactTopic::Ratings && self.fact(&theirs.name).is_none();
        let lost: Vec<_> =
            worn.facts.iter().filter(is_lost).map(|theirs| Fact::new(theirs.topic, &theirs.name, 0.into())).collect();
        self.facts.extend(lost);
        self.facts.sort_by_key(|fact| fact.topic);
        for fact in &mut self.facts {
            let theirs = worn.facts.iter().find(|theirs| theirs.topic == fact.topic && theirs.name == fact.name);
            fact.worn = fact.compared_with(theirs);
        }
    }
}

impl<'a> GameState<'a> {
    /// An item's [`Examination::summary`]. `None` until it has been appraised, or if there is nothing to say.
    pub fn summary(self, item: &WorldObject) -> Option<String> {
        Some(Examination::of(item.appraisal()?, self).summary()).filter(|summary| !summary.is_empty())
    }

    /// What the player has on where an item or a ware would go. Of two, it is the one that covers more of that place.
    pub fn worn_in_place_of(self, item: Guid) -> Option<&'a WorldObject> {
        let weenie = self.weenie(item).filter(|_| !self.is_worn(item))?;
        let slots = weenie.equip_slots()?;
        let slots = if slots.intersects(EquipMask::MAIN_HAND) { EquipMask::MAIN_HAND } else { slots };
        let alike = self.worn().filter(|(worn, used)| used.intersects(slots) && worn.weenie.r#type == weenie.r#type);
        alike.max_by_key(|(_, used)| (*used & slots).bits().count_ones()).map(|(worn, _)| worn)
    }
}
