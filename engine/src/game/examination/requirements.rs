//! What it takes to wield or use something, and whether the player has that. The tests are ACE's.

use super::words::{heritage, spaced};
use super::{Examiner, Fact, FactTopic, Mark};
use crate::dat::records::{PropertyAttribute, Skill};
use crate::game::{ATTRIBUTES, Trait, VITALS};
use crate::net::messages::*;

/// The kind, the subject and the amount of each of an item's four requirements.
const WIELD_KEYS: [[PropertyInt; 3]; 4] = {
    use PropertyInt::*;
    [
        [WieldRequirements, WieldSkillType, WieldDifficulty],
        [WieldRequirements2, WieldSkillType2, WieldDifficulty2],
        [WieldRequirements3, WieldSkillType3, WieldDifficulty3],
        [WieldRequirements4, WieldSkillType4, WieldDifficulty4],
    ]
};

/// A requirement in words, and whether the player meets it.
type Demand = (String, bool);

/// Old items name the weapon skills that have been merged since. ACE tests the best of those that replaced them.
fn successors(skill: Skill) -> Vec<Skill> {
    use Skill::*;
    match skill {
        Axe | Dagger | Mace | Spear | Staff | Sword | UnarmedCombat => vec![HeavyWeapons, LightWeapons, FinesseWeapons],
        Bow | Crossbow | Sling | ThrownWeapon => vec![MissileWeapons],
        _ => vec![skill],
    }
}

impl Examiner<'_> {
    fn demand(&mut self, topic: FactTopic, name: &str, (words, is_met): Demand) -> &mut Fact {
        self.add(topic, name, words).marked((!is_met).then_some(Mark::Unmet))
    }

    fn own(&self, key: PropertyInt) -> i32 {
        self.state.sheet.properties().int(key).unwrap_or(0)
    }

    fn reaches(&self, of: Trait, least: i32, is_base: bool) -> bool {
        let sheet = self.state.sheet;
        i64::from(if is_base { sheet.base(of) } else { sheet.value(of) }) >= i64::from(least)
    }

    fn skill_demand(&self, skill: Skill, least: i32, is_base: bool) -> Demand {
        let is_met = successors(skill).into_iter().any(|skill| self.reaches(Trait::Skill(skill), least, is_base));
        (format!("{} {least}", self.state.tables.skill_name(skill)), is_met)
    }

    fn training_demand(&self, skill: Skill, least: SkillAdvancementClass) -> Demand {
        let is_enough = |skill| u32::from(self.state.sheet.skill_level(skill).training_level) >= u32::from(least);
        let words = format!("{} {}", self.state.tables.skill_name(skill), least.to_string().to_lowercase());
        (words, successors(skill).into_iter().any(is_enough))
    }

    fn attribute_demand(&self, key: PropertyAttribute, least: i32, is_base: bool) -> Demand {
        let name = ATTRIBUTES
            .into_iter()
            .find(|(attribute, _)| *attribute == key)
            .map_or(key.to_string(), |(_, name)| name.into());
        (format!("{name} {least}"), self.reaches(Trait::Attribute(key), least, is_base))
    }

    fn vital_demand(&self, key: PropertyAttribute2nd, least: i32, is_base: bool) -> Demand {
        match VITALS.into_iter().find(|(vital, _)| vital.maximum() == key) {
            Some((vital, name)) => (format!("{name} {least}"), self.reaches(Trait::Vital(vital), least, is_base)),
            None => (format!("{key} {least}"), true),
        }
    }

    fn level_demand(&self, least: i32) -> Demand {
        (format!("level {least}"), self.own(PropertyInt::Level) >= least)
    }

    fn heritage_demand(&self, wanted: i32) -> Demand {
        (heritage(wanted.cast_unsigned().into()), self.own(PropertyInt::HeritageGroup) == wanted)
    }

    fn wield_demand(&self, kind: WieldRequirement, subject: u32, amount: i32, is_base: bool) -> Demand {
        use WieldRequirement as Kind;
        match kind {
            Kind::Skill | Kind::RawSkill => self.skill_demand(subject.into(), amount, is_base),
            Kind::Attrib | Kind::RawAttrib => self.attribute_demand(subject.into(), amount, is_base),
            Kind::SecondaryAttrib | Kind::RawSecondaryAttrib => self.vital_demand(subject.into(), amount, is_base),
            Kind::Level => self.level_demand(amount),
            Kind::Training => self.training_demand(subject.into(), amount.cast_unsigned().into()),
            Kind::IntStat => {
                let key = PropertyInt::from(subject);
                let society = super::creatures::SOCIETIES.into_iter().find(|(.., rank)| *rank == key);
                let name = society.map_or_else(|| spaced(key), |(_, name, _)| format!("{name} standing"));
                (format!("{name} {amount}"), self.own(key) >= amount)
            }
            Kind::BoolStat => {
                let key = PropertyBool::from(subject);
                let is_met = self.state.sheet.properties().bool(key).unwrap_or(false) == (amount != 0);
                (format!("{}{}", if amount == 0 { "not " } else { "" }, spaced(key)), is_met)
            }
            Kind::CreatureType => {
                (spaced(CreatureType::from(amount.cast_unsigned())), self.own(PropertyInt::CreatureType) == amount)
            }
            Kind::HeritageType => self.heritage_demand(amount),
            Kind::Invalid | Kind::Other(_) => (format!("requirement {kind} of {subject}: {amount}"), true),
        }
    }

    pub(super) fn add_requirements(&mut self) {
        for [kind, subject, amount] in WIELD_KEYS {
            let Some(kind) = self.named(kind) else { continue };
            let is_base = matches!(
                kind,
                WieldRequirement::RawSkill | WieldRequirement::RawAttrib | WieldRequirement::RawSecondaryAttrib
            );
            let demand =
                self.wield_demand(kind, self.named(subject).unwrap_or(0), self.number(amount).unwrap_or(0), is_base);
            self.demand(FactTopic::Wielding, "Needs", demand).summarised("Needs ", "").remark =
                is_base.then(|| "without spells".into());
        }
        if let Some(wanted) = self.number(PropertyInt::HeritageSpecificArmor) {
            self.demand(FactTopic::Wielding, "Heritage", self.heritage_demand(wanted));
        }
        let owner = self.text(PropertyString::CraftsmanName).unwrap_or("its owner".into());
        for (topic, key) in [
            (FactTopic::Wielding, PropertyBool::AppraisalHasAllowedWielder),
            (FactTopic::Activation, PropertyBool::AppraisalHasAllowedActivator),
        ] {
            self.add_if(topic, "Only for", self.is(key).then(|| owner.clone()));
        }
        self.add_activation();
    }

    fn add_activation(&mut self) {
        if let Some(lore) = self.appraisal.int(PropertyInt::ItemDifficulty) {
            let is_met = self.reaches(Trait::Skill(Skill::ArcaneLore), lore, false);
            self.add(FactTopic::Activation, "Arcane lore", lore).marked((!is_met).then_some(Mark::Unmet));
        }
        let amount = |key| self.number(key).unwrap_or(0);
        let use_level = amount(PropertyInt::UseRequiresSkillLevel);
        let specialized = |skill| self.training_demand(skill, SkillAdvancementClass::Specialized);
        let of_use = |skill| match use_level {
            0 => self.training_demand(skill, SkillAdvancementClass::Trained),
            least => self.skill_demand(skill, least, false),
        };
        // The level goes with the specialised skill only where no other skill is named.
        let is_level_free = use_level != 0 && self.number(PropertyInt::UseRequiresSkill).is_none();
        let of_specialist = |skill| match specialized(skill) {
            (words, is_met) if is_level_free => (format!("{words}, at {use_level}"), is_met && of_use(skill).1),
            demand => demand,
        };
        let rank = |least| (format!("allegiance rank {least}"), self.own(PropertyInt::AllegianceRank) >= least);
        let demands = [
            self.named(PropertyInt::AppraisalItemSkill)
                .map(|skill| self.skill_demand(skill, amount(PropertyInt::ItemSkillLevelLimit), false)),
            self.appraisal.data_id(PropertyDataId::ItemSpecializedOnly).map(|skill| specialized(skill.0.into())),
            self.named(PropertyInt::UseRequiresSkill).map(of_use),
            self.named(PropertyInt::UseRequiresSkillSpec).map(of_specialist),
            self.number(PropertyInt::UseRequiresLevel).map(|least| self.level_demand(least)),
            self.named(PropertyInt::ItemAttributeLimit)
                .map(|key| self.attribute_demand(key, amount(PropertyInt::ItemAttributeLevelLimit), false)),
            self.named(PropertyInt::ItemAttribute2ndLimit)
                .map(|key| self.vital_demand(key, amount(PropertyInt::ItemAttribute2ndLevelLimit), false)),
            self.number(PropertyInt::ItemAllegianceRankLimit).map(rank),
            self.number(PropertyInt::HeritageGroup)
                .filter(|_| !self.is_creature())
                .map(|wanted| self.heritage_demand(wanted)),
        ];
        for demand in demands.into_iter().flatten() {
            self.demand(FactTopic::Activation, "Takes", demand);
        }
    }
}
