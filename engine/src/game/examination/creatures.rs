//! Creatures and players: who they are, their vitals, attributes and armour, and their standing.

use super::words::{duration, heritage, spaced};
use super::{Examiner, FactTopic, FactValue, Mark};
use crate::net::messages::*;

/// Each society with the key of a member's standing in it.
pub(super) const SOCIETIES: [(FactionBits, &str, PropertyInt); 3] = [
    (FactionBits::CELESTIAL_HAND, "Celestial Hand", PropertyInt::SocietyRankCelhan),
    (FactionBits::ELDRYTCH_WEB, "Eldrytch Web", PropertyInt::SocietyRankEldweb),
    (FactionBits::RADIANT_BLOOD, "Radiant Blood", PropertyInt::SocietyRankRadblo),
];
/// ACE adds this to the armour on a part of the body if none of it can be enchanted.
const UNENCHANTABLE: u32 = 9999;

fn society_rank(standing: i32) -> &'static str {
    match standing {
        ..=100 => "initiate",
        101..=300 => "adept",
        301..=600 => "knight",
        601..=1000 => "lord",
        _ => "master",
    }
}

fn killer_status(status: PlayerKillerStatus) -> String {
    match status {
        PlayerKillerStatus::NPK => "non-player killer".into(),
        PlayerKillerStatus::PK => "player killer".into(),
        PlayerKillerStatus::PK_LITE => "player killer lite".into(),
        other => spaced(other.name()).to_lowercase(),
    }
}

impl Examiner<'_> {
    pub(super) fn is_creature(&self) -> bool {
        self.appraisal.creature_profile.is_some() || self.number(PropertyInt::CreatureType).is_some()
    }

    /// The dats' own name for it, if characters can be made of it.
    fn heritage_name(&self, group: HeritageGroup) -> String {
        let listed = self.state.tables.creation().and_then(|table| table.heritage_groups.get(group.into()));
        listed.map_or_else(|| heritage(group), |listed| listed.name.clone())
    }

    pub(super) fn add_identity(&mut self) {
        let title = self.named(PropertyInt::CharacterTitleId).map(|title| self.state.tables.title_name(TitleId(title)));
        let template = self.text(PropertyString::Template);
        match title {
            Some(title) => self.add(FactTopic::General, "Title", title).remark = template,
            None => self.add_if(FactTopic::General, "Title", template),
        }
        self.add_if(FactTopic::General, "Level", self.appraisal.int(PropertyInt::Level));
        self.add_if(FactTopic::General, "Species", self.named::<CreatureType>(PropertyInt::CreatureType).map(spaced));
        self.add_if(
            FactTopic::General,
            "Heritage",
            self.named(PropertyInt::HeritageGroup)
                .filter(|_| self.is_creature())
                .map(|group| self.heritage_name(group)),
        );
        self.add_if(FactTopic::General, "Gender", self.named::<Gender>(PropertyInt::Gender).map(spaced));
        self.add_if(FactTopic::General, "Status", self.named(PropertyInt::PlayerKillerStatus).map(killer_status));
        self.add_if(FactTopic::General, "Enlightenment", self.number(PropertyInt::Enlightenment));
    }

    pub(super) fn add_creature(&mut self) {
        if let Some(profile) = &self.appraisal.creature_profile {
            self.add_profile(profile);
        }
        if let Some(levels) = &self.appraisal.armor_levels {
            self.add_armor_levels(levels);
        }
        self.add_standing();
        self.add_if(FactTopic::History, "Born", self.text(PropertyString::DateOfBirth));
        self.add_if(
            FactTopic::History,
            "Time played",
            self.number(PropertyInt::Age).map(|seconds| duration(seconds.unsigned_abs().into())),
        );
        for (name, key) in [
            ("Deaths", PropertyInt::NumDeaths),
            ("Titles earned", PropertyInt::NumCharacterTitles),
            ("Chess rank", PropertyInt::ChessRank),
            ("Fishing skill", PropertyInt::FakeFishingSkill),
        ] {
            self.add_if(FactTopic::History, name, self.appraisal.int(key));
        }
    }

    /// The numbers after the names are the bits of the profile's highlights.
    fn add_profile(&mut self, profile: &CreatureProfile) {
        let share = |left: u32, most: u32| FactValue::Share(left.into(), most.into());
        let mut figures = vec![(FactTopic::Vitals, "Health", 0x40, share(profile.health, profile.health_max))];
        if let Some(all) = &profile.attributes {
            figures.extend([
                (FactTopic::Vitals, "Stamina", 0x80, share(all.stamina, all.stamina_max)),
                (FactTopic::Vitals, "Mana", 0x100, share(all.mana, all.mana_max)),
                (FactTopic::Attributes, "Strength", 0x1, all.strength.into()),
                (FactTopic::Attributes, "Endurance", 0x2, all.endurance.into()),
                (FactTopic::Attributes, "Coordination", 0x8, all.coordination.into()),
                (FactTopic::Attributes, "Quickness", 0x4, all.quickness.into()),
                (FactTopic::Attributes, "Focus", 0x10, all.focus.into()),
                (FactTopic::Attributes, "Self", 0x20, all.willpower.into()),
            ]);
        }
        for (topic, name, bit, value) in figures {
            self.add(topic, name, value).marked(Mark::of(profile.highlights, bit));
        }
    }

    fn add_armor_levels(&mut self, levels: &ArmorLevels) {
        if *levels == ArmorLevels::default() {
            self.add(FactTopic::Armor, "Worn armour", "none");
            return;
        }
        for (part, level) in [
            ("Head", levels.head),
            ("Chest", levels.chest),
            ("Abdomen", levels.abdomen),
            ("Upper arms", levels.upper_arm),
            ("Lower arms", levels.lower_arm),
            ("Hands", levels.hand),
            ("Upper legs", levels.upper_leg),
            ("Lower legs", levels.lower_leg),
            ("Feet", levels.foot),
        ] {
            match level.checked_sub(UNENCHANTABLE) {
                Some(level) => self.add(FactTopic::Armor, part, level).remarked("unenchantable"),
                None => self.add(FactTopic::Armor, part, level),
            };
        }
    }

    fn add_standing(&mut self) {
        for (name, key) in [
            ("Allegiance", PropertyString::AllegianceName),
            ("Monarch", PropertyString::MonarchsTitle),
            ("Patron", PropertyString::PatronsTitle),
            ("Fellowship", PropertyString::Fellowship),
        ] {
            self.add_if(FactTopic::Allegiance, name, self.text(key));
        }
        self.add_if(FactTopic::Allegiance, "Rank", self.number(PropertyInt::AllegianceRank));
        self.add_if(FactTopic::Allegiance, "Followers", self.appraisal.int(PropertyInt::AllegianceFollowers));
        let factions: FactionBits = self.named(PropertyInt::Faction1Bits).unwrap_or_default();
        for (faction, name, key) in SOCIETIES {
            let standing = self.number(key);
            if factions.contains(faction) {
                self.add(FactTopic::Allegiance, "Society", name);
            }
            if let Some(standing) = standing {
                self.add(FactTopic::Allegiance, &format!("{name} standing"), standing).remarked(society_rank(standing));
            }
        }
    }
}
