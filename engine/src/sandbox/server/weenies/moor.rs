//! The veteran's hunting ground, and those in the town who serve a veteran.

use super::supplies::SCARAB_NAMES;
use super::{DestinationType, Weenie};
use crate::dat::records::ItemType;
use crate::net::messages::PropertyInt::{self, *};
use crate::net::messages::{
    self, PortalBitmask as Restrictions, PropertyBool, PropertyDataId, PropertyFloat, PropertyString, WeenieType,
};
use crate::sandbox::content::{self, Beast, Icon, ObjectModel};
use crate::sandbox::server::spawns::moor_entrance;

/// ACE's key names a table of loot. Here there is one, and any key stands for it.
const TREASURE: u32 = 1;

impl Weenie {
    fn monster(self, level: u32, max_health: u32, damage: u32, harm: messages::DamageType) -> Self {
        let attributes = [5, 4, 6, 5, 2, 3].map(|share| 100 + level * share / 5);
        Self { max_health, attributes, ..self }
            .flag(PropertyBool::Attackable)
            .int(DamageType, harm)
            .ints([(Level, level), (Damage, damage), (AttackersSkillValue, 250 + level), (CritRating, 10)])
            .ints([(XpOverride, 2500 * level), (LuminanceAward, level)])
            .float(PropertyFloat::DamageVariance, 0.5)
            .float(PropertyFloat::VisualAwarenessRange, 14.0)
            .data(PropertyDataId::DeathTreasureType, TREASURE)
            .creates(DestinationType::Treasure, &[("pyreal", 400)])
    }

    fn beast(self, beast: Beast, species: messages::CreatureType) -> Self {
        let body = self.human().looks_like(Icon::Beast, beast.setup().0);
        let body = body.data(PropertyDataId::MotionTable, beast.motion_table().0).int(CreatureType, species);
        Self { looks: Some(Default::default()), ..body }
    }

    fn buys_everything(self) -> Self {
        self.ints([(MerchandiseMaxValue, 1_000_000)]).flag(PropertyBool::DealMagicalItems)
    }
}

pub(super) fn all() -> Vec<Weenie> {
    use WeenieType::{Chest, Creature, Vendor};
    use messages::{CreatureType as Species, DamageType as Harm};
    let components: Vec<_> = SCARAB_NAMES.into_iter().chain(["taper", "manastone"]).map(|ware| (ware, 1)).collect();
    let supplies = [
        "note1000",
        "note10000",
        "note250000",
        "pack",
        "ust",
        "surgeonskit",
        "healthpotion",
        "staminapotion",
        "manapotion",
        "ragegem",
        "broadhead",
        "quarrel",
        "dart",
    ];
    let reaver = Weenie::new(562, "reaver", "Moor Reaver", Creature).human().monster(220, 620, 46, Harm::SLASH);
    let archmage = Weenie::new(566, "archmage", "Archmage", Vendor).vendor(&components).buys_everything();
    vec![
        Weenie::new(560, "hound", "Moor Hound", Creature).beast(Beast::Hound, Species::Reedshark).monster(
            185,
            450,
            34,
            Harm::PIERCE,
        ),
        Weenie::new(561, "wasp", "Giant Wasp", Creature).beast(Beast::Wasp, Species::PhyntosWasp).monster(
            160,
            300,
            28,
            Harm::ACID,
        ),
        Weenie { looks: Some(content::armoured(content::dyes(3))), ..reaver }
            .ints([(DamageRating, 10), (DamageResistRating, 5), (SneakAttackRating, 20)])
            .creates(DestinationType::Wield, &[("longsword", 1)]),
        // It carries one of each thing that a looter treats in its own way.
        Weenie { max_health: 30, ..Weenie::new(563, "peddler", "Peddler", Creature).human() }
            .flag(PropertyBool::Attackable)
            .creates(
                DestinationType::Treasure,
                &[("doubtscroll", 1), ("manastone", 1), ("apple", 5), ("ruby", 1), ("helm", 1)],
            ),
        Weenie::new(565, "broker", "Broker", Vendor)
            .vendor(&supplies.map(|ware| (ware, 1)))
            .buys_everything()
            .string(PropertyString::Template, "Buyer of All Things"),
        Weenie { looks: Some(content::woman(content::dyes(4))), ..archmage }
            .string(PropertyString::Template, "Seller of Components"),
        Weenie::portal(570, "portalmoor", "Portal to the Moor", moor_entrance())
            .int(PortalBitmask, Restrictions::UNRESTRICTED | Restrictions::NO_SUMMON)
            .ints([(MinLevel, 150)])
            .string(PropertyString::AppraisalPortalDestination, "The moor, west of the town"),
        Weenie::new(571, "strongbox", "Strongbox", Chest)
            .fixture(ItemType::CONTAINER, Icon::Chest, ObjectModel::Chest.id().0)
            .ints([(PropertyInt::ItemsCapacity, 120), (ContainersCapacity, 10)])
            .data(PropertyDataId::DeathTreasureType, TREASURE)
            .creates(DestinationType::Contain, &[("pack", 1), ("note1000", 3)]),
    ]
}
