//! Stances and blows.

use super::prelude::*;

open_enum! {
    /// Whether a creature is ready to fight, and how.
    CombatMode: u32 {
        Undef = 0,
        NonCombat = 1,
        Melee = 2,
        Missile = 4,
        Magic = 8,
        ValidCombat = 15,
        CombatCombat = 14,
    }
}

flags! {
    /// The kinds of damage that an attack does.
    DamageType: u32 {
        UNDEF = 0x0 as "Undef",
        SLASH = 0x1 as "Slash",
        PIERCE = 0x2 as "Pierce",
        BLUDGEON = 0x4 as "Bludgeon",
        COLD = 0x8 as "Cold",
        FIRE = 0x10 as "Fire",
        ACID = 0x20 as "Acid",
        ELECTRIC = 0x40 as "Electric",
        HEALTH = 0x80 as "Health",
        STAMINA = 0x100 as "Stamina",
        MANA = 0x200 as "Mana",
        NETHER = 0x400 as "Nether",
        BASE = 0x10000000 as "Base",
        PHYSICAL = 0x7 as "Physical",
        ELEMENTAL = 0x78 as "Elemental",
    }
}

open_enum! {
    /// The part of the body that an attack hit.
    DamageLocation: u32 {
        Head = 0,
        Chest = 1,
        Abdomen = 2,
        UpperArm = 3,
        LowerArm = 4,
        Hand = 5,
        UpperLeg = 6,
        LowerLeg = 7,
        Foot = 8,
    }
}

flags! {
    /// What changed an attack's damage.
    AttackConditions: u64 {
        NONE = 0x0 as "None",
        CRITICAL_PROTECTION_AUGMENTATION = 0x1 as "CriticalProtectionAugmentation",
        RECKLESSNESS = 0x2 as "Recklessness",
        SNEAK_ATTACK = 0x4 as "SneakAttack",
        OVERPOWER = 0x8 as "Overpower",
    }
}

/// The damage that one attack did.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct DamageReport {
    pub r#type: DamageType,
    /// Of the victim's full health, from 0 to 1.
    pub damage_percent: f64,
    pub damage: u32,
}

/// An attack of the player's that hit.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct AttackerNotification {
    pub defender_name: String,
    pub harm: DamageReport,
    pub critical: bool,
    pub attack_conditions: AttackConditions,
}

/// An attack that hit the player.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct DefenderNotification {
    pub attacker_name: String,
    pub harm: DamageReport,
    pub location: DamageLocation,
    pub critical: bool,
    pub attack_conditions: AttackConditions,
}
