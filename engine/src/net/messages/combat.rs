//! Stances and blows.

use super::prelude::*;

open_enum! {
    CombatMode: u32 {
        Peace = 1,
        Melee = 2,
        Missile = 4,
        Magic = 8,
    }
}

flags! {
    DamageType: u32 {
        SLASH = 0x1,
        PIERCE = 0x2,
        BLUDGEON = 0x4,
        COLD = 0x8,
        FIRE = 0x10,
        ACID = 0x20,
        ELECTRIC = 0x40,
        HEALTH = 0x80,
        STAMINA = 0x100,
        MANA = 0x200,
        NETHER = 0x400,
    }
}

open_enum! {
    BodyPart: u32 {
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
    AttackConditions: u64 {
        CRITICAL_PROTECTION = 0x1,
        RECKLESSNESS = 0x2,
        SNEAK_ATTACK = 0x4,
        OVERPOWER = 0x8,
    }
}

#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct Harm {
    pub r#type: DamageType,
    /// Of the victim's full health, from 0 to 1.
    pub damage_percent: f64,
    pub damage: u32,
}

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct BlowDealt {
    pub defender_name: String,
    pub harm: Harm,
    pub critical: bool,
    pub attack_conditions: AttackConditions,
}

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct BlowTaken {
    pub attacker_name: String,
    pub harm: Harm,
    pub location: BodyPart,
    pub critical: bool,
    pub attack_conditions: AttackConditions,
}
