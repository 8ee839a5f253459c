//! The classes that loot is made from. Each names the group of its materials, and is plain until it is mutated.

use super::Weenie;
use crate::dat::records::{AttackType, ItemType, Skill};
use crate::net::messages::{
    AmmoType, CombatUse, CoverageMask, DamageType, EquipMask, MaterialType, PropertyDataId, PropertyFloat, PropertyInt,
    Usable, WeaponType, WeenieType,
};
use crate::sandbox::content::{Icon, ObjectModel, Prop};

impl Weenie {
    fn treasure(self, item_type: ItemType, icon: Icon, materials: MaterialType, burden: u32) -> Self {
        let item = self.item(item_type, icon, 400, burden).int(PropertyInt::MaterialType, materials);
        Self { treasure_icon: Some(icon), ..item.int(PropertyInt::ItemUseable, Usable::NO) }
    }
}

pub(super) fn all() -> Vec<Weenie> {
    [melee_weapons(), launchers_and_casters(), armor(), valuables()].concat()
}

fn melee_weapons() -> Vec<Weenie> {
    use MaterialType::{Metal, Wood};
    use Skill::{FinesseWeapons, HeavyWeapons, LightWeapons, TwoHandedCombat};
    let slash = (DamageType::SLASH, AttackType::SLASH);
    let either = (DamageType::SLASH | DamageType::PIERCE, AttackType::SLASH | AttackType::THRUST);
    let twice = (DamageType::PIERCE, AttackType::DOUBLE_THRUST);
    let thrust = (DamageType::PIERCE, AttackType::THRUST);
    let blunt = (DamageType::BLUDGEON, AttackType::SLASH);
    // The numbers are the damage, the time of a swing, and the burden.
    #[rustfmt::skip]
    let rows = [
        ("broadsword", "Broadsword", Icon::Blade, Metal, HeavyWeapons, WeaponType::Sword, either, [46, 40, 450], 0.5),
        ("sabre", "Sabre", Icon::Blade, Metal, FinesseWeapons, WeaponType::Sword, slash, [38, 30, 350], 0.45),
        ("dirk", "Dirk", Icon::Dagger, Metal, FinesseWeapons, WeaponType::Dagger, twice, [20, 20, 130], 0.4),
        ("battleaxe", "Battle Axe", Icon::Axe, Metal, HeavyWeapons, WeaponType::Axe, slash, [50, 55, 600], 0.85),
        ("hatchet", "Hatchet", Icon::Axe, Metal, LightWeapons, WeaponType::Axe, slash, [40, 30, 280], 0.8),
        ("mace", "Flanged Mace", Icon::Mace, Metal, HeavyWeapons, WeaponType::Mace, blunt, [45, 45, 550], 0.3),
        ("spear", "Boar Spear", Icon::Spear, Wood, LightWeapons, WeaponType::Spear, thrust, [39, 30, 450], 0.65),
        ("quarterstaff", "Quarterstaff", Icon::Staff, Wood, LightWeapons, WeaponType::Staff, blunt, [37, 25, 380], 0.35),
        ("greatsword", "Greatsword", Icon::Blade, Metal, TwoHandedCombat, WeaponType::TwoHanded, slash, [30, 50, 650], 0.4),
    ];
    let weapon = |(class, row)| {
        let (class_name, name, icon, materials, skill, family, (harm, attack), [damage, time, burden], variance) = row;
        let is_two_handed = skill == TwoHandedCombat;
        let slot = if is_two_handed { EquipMask::TWO_HANDED } else { EquipMask::MELEE_WEAPON };
        let combat_use = if is_two_handed { CombatUse::TwoHanded } else { CombatUse::Melee };
        let weapon = Weenie::new(class, class_name, name, WeenieType::MeleeWeapon)
            .treasure(ItemType::MELEE_WEAPON, icon, materials, burden)
            .weapon(slot, skill, damage, Prop::Sword.id().0)
            .int(PropertyInt::WeaponType, family)
            .int(PropertyInt::DamageType, harm)
            .int(PropertyInt::AttackType, attack)
            .int(PropertyInt::CombatUse, u8::from(combat_use))
            .ints([(PropertyInt::WeaponTime, time)])
            .float(PropertyFloat::DamageVariance, variance);
        if is_two_handed { weapon.ints([(PropertyInt::Cleaving, 2)]) } else { weapon }
    };
    (600..).zip(rows).map(weapon).collect()
}

fn launchers_and_casters() -> Vec<Weenie> {
    let launcher = |class, class_name, name, icon, family: WeaponType, ammunition: AmmoType, time: u32, modifier| {
        Weenie::new(class, class_name, name, WeenieType::MissileLauncher)
            .treasure(ItemType::MISSILE_WEAPON, icon, MaterialType::Wood, 10 * time)
            .weapon(EquipMask::MISSILE_WEAPON, Skill::MissileWeapons, 0, ObjectModel::Bow.id().0)
            .int(PropertyInt::WeaponType, family)
            .int(PropertyInt::AmmoType, ammunition)
            .int(PropertyInt::DamageType, DamageType::empty())
            .int(PropertyInt::CombatUse, u8::from(CombatUse::Missile))
            .int(PropertyInt::WeaponTime, time)
            .float(PropertyFloat::DamageVariance, 0.0)
            .float(PropertyFloat::DamageMod, modifier)
            .float(PropertyFloat::MaximumVelocity, 27.3)
    };
    let caster = |class, class_name, name, icon, materials| {
        Weenie::new(class, class_name, name, WeenieType::Caster)
            .treasure(ItemType::CASTER, icon, materials, 50)
            .int(PropertyInt::ValidLocations, EquipMask::HELD)
            .data(PropertyDataId::Setup, ObjectModel::Wand.id().0)
    };
    vec![
        launcher(620, "warbow", "War Bow", Icon::Longbow, WeaponType::Bow, AmmoType::ARROW, 45, 2.1),
        launcher(621, "arbalest", "Arbalest", Icon::Crossbow, WeaponType::Crossbow, AmmoType::BOLT, 90, 2.35),
        launcher(622, "atlatl", "Atlatl", Icon::Staff, WeaponType::Thrown, AmmoType::ATLATL, 25, 2.3),
        caster(625, "sceptre", "Sceptre", Icon::Rod, MaterialType::Metal),
        caster(626, "orb", "Orb", Icon::Orb, MaterialType::Gem),
        caster(627, "baton", "Baton", Icon::Rod, MaterialType::Wood),
    ]
}

fn armor() -> Vec<Weenie> {
    use CoverageMask as Covers;
    use EquipMask as Slot;
    use MaterialType::{Cloth, Leather, Metal};
    let arms =
        (Slot::UPPER_ARM_ARMOR | Slot::LOWER_ARM_ARMOR, Covers::OUTERWEAR_UPPER_ARMS | Covers::OUTERWEAR_LOWER_ARMS);
    let legs =
        (Slot::UPPER_LEG_ARMOR | Slot::LOWER_LEG_ARMOR, Covers::OUTERWEAR_UPPER_LEGS | Covers::OUTERWEAR_LOWER_LEGS);
    let chest = (Slot::CHEST_ARMOR, Covers::OUTERWEAR_CHEST);
    let abdomen = (Slot::ABDOMEN_ARMOR, Covers::OUTERWEAR_ABDOMEN);
    let coat = (chest.0 | abdomen.0 | arms.0, chest.1 | abdomen.1 | arms.1);
    let shirt = (
        Slot::CHEST_WEAR | Slot::UPPER_ARM_WEAR | Slot::LOWER_ARM_WEAR,
        Covers::UNDERWEAR_CHEST | Covers::UNDERWEAR_UPPER_ARMS | Covers::UNDERWEAR_LOWER_ARMS,
    );
    let trousers = (
        Slot::ABDOMEN_WEAR | Slot::UPPER_LEG_WEAR | Slot::LOWER_LEG_WEAR,
        Covers::UNDERWEAR_ABDOMEN | Covers::UNDERWEAR_UPPER_LEGS | Covers::UNDERWEAR_LOWER_LEGS,
    );
    // The numbers are the armour level and the burden.
    let rows = [
        ("basinet", "Basinet", Icon::Cap, Metal, (Slot::HEAD_WEAR, Covers::HEAD), [160, 330]),
        ("cowl", "Cowl", Icon::Cap, Leather, (Slot::HEAD_WEAR, Covers::HEAD), [120, 90]),
        ("breastplate", "Breastplate", Icon::Breastplate, Metal, chest, [160, 1100]),
        ("coat", "Studded Coat", Icon::Shirt, Leather, coat, [120, 900]),
        ("girth", "Girth", Icon::Bracelet, Metal, abdomen, [150, 500]),
        ("sleeves", "Sleeves", Icon::Shirt, Metal, arms, [150, 600]),
        ("gauntlets", "Gauntlets", Icon::Gauntlets, Leather, (Slot::HAND_WEAR, Covers::HANDS), [130, 220]),
        ("leggings", "Leggings", Icon::Leggings, Metal, legs, [150, 1000]),
        ("boots", "Boots", Icon::Boots, Leather, (Slot::FOOT_WEAR, Covers::FEET), [130, 300]),
        ("shirt", "Doublet", Icon::Shirt, Cloth, shirt, [0, 60]),
        ("trousers", "Trousers", Icon::Leggings, Cloth, trousers, [0, 90]),
        ("cloak", "Cloak", Icon::Cloak, Cloth, (Slot::CLOAK, Covers::empty()), [0, 75]),
        ("kiteshield", "Kite Shield", Icon::Ward, Metal, (Slot::SHIELD, Covers::empty()), [120, 650]),
    ];
    let mut pieces = Vec::new();
    for (class, (class_name, name, icon, materials, (slot, coverage), [level, burden])) in (640..).zip(rows) {
        let item_type = if level == 0 { ItemType::CLOTHING } else { ItemType::ARMOR };
        let piece =
            Weenie::new(class, class_name, name, WeenieType::Clothing).treasure(item_type, icon, materials, burden);
        let piece = piece.int(PropertyInt::ValidLocations, slot).ints([(PropertyInt::ArmorLevel, level)]);
        pieces.push(match slot {
            Slot::SHIELD => piece.int(PropertyInt::CombatUse, u8::from(CombatUse::Shield)),
            Slot::CLOAK => piece,
            _ => piece.int(PropertyInt::ClothingPriority, coverage),
        });
    }
    pieces
}

fn valuables() -> Vec<Weenie> {
    let jewel = |class, class_name, name, icon, slot: EquipMask| {
        let jewel = Weenie::new(class, class_name, name, WeenieType::Generic);
        jewel.treasure(ItemType::JEWELRY, icon, MaterialType::Metal, 30).int(PropertyInt::ValidLocations, slot)
    };
    vec![
        jewel(660, "ring", "Ring", Icon::Ring, EquipMask::FINGER_WEAR),
        jewel(661, "bracelet", "Bracelet", Icon::Bracelet, EquipMask::WRIST_WEAR),
        jewel(662, "amulet", "Amulet", Icon::Necklace, EquipMask::NECK_WEAR),
        jewel(663, "compass", "Compass", Icon::Orb, EquipMask::TRINKET_ONE),
        Weenie::new(664, "gem", "Gem", WeenieType::Gem)
            .treasure(ItemType::GEM, Icon::Gem, MaterialType::Gem, 5)
            .data(PropertyDataId::Setup, ObjectModel::Ruby.id().0),
        Weenie::new(665, "goblet", "Goblet", WeenieType::Generic).treasure(
            ItemType::MISC,
            Icon::Goblet,
            MaterialType::Stone,
            50,
        ),
    ]
}
