//! What any item may have: its worth, its making, its mana, what using it does, and its level.

use super::words::{duration, listed, percent};
use super::{Examiner, FactTopic, FactValue};
use crate::dat::records::ItemType;
use crate::net::messages::*;
use crate::text::counted;

const WORKMANSHIPS: [&str; 10] = [
    "poorly crafted",
    "well crafted",
    "finely crafted",
    "exquisitely crafted",
    "magnificent",
    "nearly flawless",
    "flawless",
    "utterly flawless",
    "incomparable",
    "priceless",
];
/// A resistance to magic from which no spell can be cast on an item.
const UNENCHANTABLE: i32 = 9999;
/// No item has more levels than this. The limit keeps a server's number from deciding how long we count.
const MOST_ITEM_LEVELS: i32 = 1000;

/// The experience that an item needs in all for a level from 1 up.
fn item_experience(level: i32, base: i64, style: ItemXpStyle) -> i64 {
    let multiple = match style {
        ItemXpStyle::Fixed => level.into(),
        ItemXpStyle::FixedPlusBase if level > 1 => i64::from(level) + 1,
        _ => 2_i64.saturating_pow(level.cast_unsigned()) - 1,
    };
    base.saturating_mul(multiple)
}

impl Examiner<'_> {
    pub(super) fn add_item(&mut self) {
        self.add_if(FactTopic::General, "Value", self.appraisal.int(PropertyInt::Value));
        self.add_if(FactTopic::General, "Burden", self.appraisal.int(PropertyInt::EncumbranceVal));
        self.add_making();
        self.add_restrictions();
        self.add_mana();
        self.add_uses();
        self.add_effects_of_use();
        self.add_item_level();
    }

    fn add_making(&mut self) {
        self.add_if(
            FactTopic::General,
            "Material",
            self.named(PropertyInt::MaterialType).and_then(MaterialType::words),
        );
        let salvaged = self.number(PropertyInt::NumItemsInMaterial);
        if let Some(average) = self.appraisal.workmanship() {
            let decimals = if salvaged.is_some() { 2 } else { 0 };
            let word = WORKMANSHIPS[(average.round() as usize).clamp(1, WORKMANSHIPS.len()) - 1];
            self.add(FactTopic::General, "Workmanship", format!("{average:.decimals$}"))
                .remarked(word)
                .summarised("Workmanship ", "");
        }
        self.add_if(FactTopic::General, "Salvaged from", salvaged.map(|items| counted(items, "item")));
        let gems = [
            self.number(PropertyInt::GemCount).map(|count| count.to_string()),
            self.named(PropertyInt::GemType).and_then(MaterialType::words),
        ];
        self.add_if(
            FactTopic::General,
            "Set with",
            gems.into_iter().flatten().reduce(|count, gem| count + " × " + &gem),
        );
        if let Some(times) = self.number(PropertyInt::NumTimesTinkered) {
            self.add(FactTopic::History, "Tinkered", counted(times, "time")).summarised("Tinkered ", "");
        }
        self.add_if(FactTopic::History, "Last tinkered by", self.text(PropertyString::TinkerName));
        self.add_if(FactTopic::History, "Imbued by", self.text(PropertyString::ImbuerName));
        self.add_if(FactTopic::History, "Made by", self.text(PropertyString::CraftsmanName));
        self.add_if(FactTopic::General, "Plating", self.text(PropertyString::GearPlatingName));
        if let Some(number) = self.number(PropertyInt::RareId) {
            self.add(FactTopic::General, "Rare", format!("#{number}")).summarised("Rare ", "");
        }
    }

    fn add_restrictions(&mut self) {
        let attuned =
            self.named(PropertyInt::Attuned).is_some_and(|status: AttunedStatus| status != AttunedStatus::Normal);
        if attuned {
            self.add(FactTopic::Special, "Attuned", "yes").remarked("cannot be given or dropped");
        }
        match self.number(PropertyInt::Bonded).map(BondedStatus::from) {
            None => {}
            Some(BondedStatus::Destroy) => _ = self.add(FactTopic::Special, "On death", "destroyed"),
            Some(BondedStatus::Slippery) => _ = self.add(FactTopic::Special, "On death", "always dropped"),
            Some(_) => _ = self.add(FactTopic::Special, "Bonded", "yes").remarked("kept on death"),
        }
        let resistance = self.number(PropertyInt::ResistMagic);
        let traits = [
            (self.is(PropertyBool::Retained), "retained"),
            (self.appraisal.bool(PropertyBool::IsSellable) == Some(false), "cannot be sold"),
            (resistance.is_some_and(|resistance| resistance >= UNENCHANTABLE), "unenchantable"),
            (self.is(PropertyBool::Ivoryable), "ivoryable"),
            (self.is(PropertyBool::Dyable), "dyeable"),
            (self.is(PropertyBool::AutowieldLeft), "goes to the left hand"),
        ];
        self.add_if(
            FactTopic::Special,
            "Traits",
            listed(traits.into_iter().filter_map(|(has, words)| has.then_some(words))),
        );
        self.add_if(FactTopic::Special, "Resists magic", resistance.filter(|resistance| *resistance < UNENCHANTABLE));
        self.add_if(FactTopic::Special, "Most that can be carried", self.number(PropertyInt::Unique));
        let time = |key| self.appraisal.int(key).map(|seconds| duration(seconds.try_into().unwrap_or(0)));
        let times = [("Lasts", time(PropertyInt::Lifespan)), ("Expires in", time(PropertyInt::RemainingLifespan))];
        for (name, time) in times {
            self.add_if(FactTopic::Special, name, time);
        }
    }

    fn add_mana(&mut self) {
        self.add_if(FactTopic::Magic, "Spellcraft", self.appraisal.int(PropertyInt::ItemSpellcraft));
        match (self.appraisal.int(PropertyInt::ItemCurMana), self.appraisal.int(PropertyInt::ItemMaxMana)) {
            (Some(left), Some(most)) => {
                _ = self.add(FactTopic::Magic, "Mana", FactValue::Share(left.into(), most.into()))
            }
            (Some(left), None) => _ = self.add(FactTopic::Magic, "Stored mana", left).summarised("", " mana"),
            (None, most) => self.add_if(FactTopic::Magic, "Most mana", most),
        }
        // A creature's rate is how fast it regains mana, which retail did not show.
        if let Some(rate) =
            self.appraisal.float(PropertyFloat::ManaRate).filter(|rate| *rate != 0.0 && !self.is_creature())
        {
            let pace = match rate.abs() {
                points @ 1.0.. => format!("{points:.0} a second"),
                points => format!("1 every {}", duration(points.recip().round() as u64)),
            };
            self.add(FactTopic::Magic, "Uses mana", pace);
        }
        self.add_if(FactTopic::Magic, "Mana for each use", self.number(PropertyInt::ItemManaCost));
        self.add_if(FactTopic::Magic, "Efficiency", self.appraisal.float(PropertyFloat::ItemEfficiency).map(percent));
        self.add_if(
            FactTopic::Magic,
            "Chance of breaking",
            self.appraisal.float(PropertyFloat::ManaStoneDestroyChance).map(percent),
        );
    }

    fn add_uses(&mut self) {
        // ACE leaves a bag's units out of its appraisal.
        let is_bag = self.weenie.is_some_and(WeenieDescription::is_salvage_bag);
        let units = self.weenie.and_then(|weenie| weenie.structure).filter(|_| is_bag).map(i32::from);
        let most = self.appraisal.int(PropertyInt::MaxStructure);
        match (self.appraisal.int(PropertyInt::Structure).or(units), most) {
            (Some(left), _) => {
                let name = if is_bag { "Units" } else { "Uses left" };
                self.add(FactTopic::Use, name, left).remark = most.map(|most| format!("of {most}"));
            }
            (None, most) => self.add_if(FactTopic::Use, "Holds at most", most),
        }
        self.add_if(FactTopic::Use, "Uses", self.is(PropertyBool::UnlimitedUse).then_some("unlimited"));
        self.add_if(FactTopic::Use, "Keys", self.appraisal.int(PropertyInt::NumKeys));
        let pages = [PropertyInt::AppraisalPages, PropertyInt::AppraisalMaxPages].map(|key| self.appraisal.int(key));
        if pages != [None; 2] {
            let [used, most] = pages.map(|pages| pages.unwrap_or(0).into());
            self.add(FactTopic::Use, "Pages", FactValue::Share(used, most));
        }
        let seconds = |seconds: f64| duration(seconds.ceil() as u64);
        self.add_if(FactTopic::Use, "Cooldown", self.appraisal.float(PropertyFloat::CooldownDuration).map(seconds));
        self.add_if(FactTopic::Use, "Timer", self.is(PropertyBool::RareUsesTimer).then_some("shared with other rares"));
        let capacity = self.weenie.filter(|weenie| weenie.r#type.contains(ItemType::CONTAINER));
        let capacity = capacity.and_then(|weenie| weenie.items_capacity).filter(|items| (1..u8::MAX).contains(items));
        self.add_if(FactTopic::Use, "Holds", capacity.map(|items| counted(items, "item")));
    }

    fn add_effects_of_use(&mut self) {
        let vital = self
            .named(PropertyInt::BoosterEnum)
            .map(|vital: PropertyAttribute2nd| vital.to_string().replace("Max", "").to_lowercase());
        let boost = self.number(PropertyInt::BoostValue);
        let is_kit = self.weenie.is_some_and(|weenie| weenie.behavior.contains(ObjectDescriptionFlag::HEALER));
        let restoration = self.appraisal.float(PropertyFloat::HealkitMod);
        if is_kit || restoration.is_some() {
            self.add_if(FactTopic::Use, "Restores", vital);
            self.add_if(FactTopic::Use, "Healing skill", boost.map(|bonus| format!("{bonus:+}")));
            self.add_if(FactTopic::Use, "Restoration", restoration.map(percent));
        } else if boost.is_some() || vital.is_some() {
            let boost = boost.unwrap_or(0);
            let verb = if boost < 0 { "Drains" } else { "Restores" };
            let amount = format!("{} {}", boost.unsigned_abs(), vital.as_deref().unwrap_or("points"));
            self.add(FactTopic::Use, verb, amount).summarised(&format!("{verb} "), "");
        }
        let cost = self.appraisal.int64(PropertyInt64::AugmentationCost);
        self.add_if(FactTopic::Use, "Experience to use", cost.map(FactValue::Number));
    }

    fn add_item_level(&mut self) {
        let Some(most) = self.number(PropertyInt::ItemMaxLevel) else { return };
        let base = self.appraisal.int64(PropertyInt64::ItemBaseXp).unwrap_or(0);
        let earned = self.appraisal.int64(PropertyInt64::ItemTotalXp).unwrap_or(0);
        let style = self.named(PropertyInt::ItemXpStyle).unwrap_or(ItemXpStyle::Undef);
        let is_reached = |level: &i32| base > 0 && item_experience(*level, base, style) <= earned;
        let level = (1..=most.min(MOST_ITEM_LEVELS)).take_while(is_reached).last().unwrap_or(0);
        self.add(FactTopic::Special, "Item level", FactValue::Share(level.into(), most.into()))
            .summarised("Level ", "");
        let next = item_experience((level + 1).min(most).max(1), base, style);
        self.add(FactTopic::Special, "Item experience", FactValue::Share(earned, next));
        self.add(
            FactTopic::Special,
            "For its last level",
            FactValue::Number(item_experience(most.max(1), base, style)),
        );
    }
}

#[test]
fn an_items_levels_cost_what_they_do_on_ace() {
    let costs = |style| [1, 2, 3, 4].map(|level| item_experience(level, 10, style));
    assert_eq!(costs(ItemXpStyle::Fixed), [10, 20, 30, 40]);
    assert_eq!(costs(ItemXpStyle::ScalesWithLevel), [10, 30, 70, 150]);
    assert_eq!(costs(ItemXpStyle::FixedPlusBase), [10, 30, 40, 50]);
    assert_eq!(item_experience(900, i64::MAX, ItemXpStyle::ScalesWithLevel), i64::MAX);
}
