//! The numbers of properties. Those that a client has no use for go unnamed.

use super::prelude::*;

open_enum! {
    PropertyInt: u32 {
        ItemType = 1,
        CreatureType = 2,
        ClothingPriority = 4,
        Encumbrance = 5,
        ItemsCapacity = 6,
        ContainersCapacity = 7,
        ValidLocations = 9,
        CurrentWieldedLocation = 10,
        MaxStackSize = 11,
        StackSize = 12,
        ItemUseable = 16,
        UiEffects = 18,
        Value = 19,
        CoinValue = 20,
        AvailableSkillCredits = 24,
        Level = 25,
        ArmorLevel = 28,
        AllegianceRank = 30,
        Bonded = 33,
        CombatMode = 40,
        NumDeaths = 43,
        Damage = 44,
        DamageType = 45,
        WeaponSkill = 48,
        WeaponTime = 49,
        MaxStructure = 91,
        Structure = 92,
        PhysicsState = 93,
        CreationTimestamp = 98,
        ItemWorkmanship = 105,
        ItemSpellcraft = 106,
        ItemCurMana = 107,
        ItemMaxMana = 108,
        ItemDifficulty = 109,
        Gender = 113,
        Attuned = 114,
        Age = 125,
        VitaeCpPool = 129,
        MaterialType = 131,
        PlayerKillerStatus = 134,
        WieldRequirements = 158,
        WieldSkillType = 159,
        WieldDifficulty = 160,
        HeritageGroup = 188,
        CarryingAugmentations = 230,
        CharacterTitleId = 261,
        SkilledMelee = 300,
        SkilledMissile = 301,
        SkilledMagic = 302,
        JackOfAllTrades = 326,
        SpecializedSkillsAura = 344,
        AllSkillsAura = 365,
        GearMaxHealth = 379,
        Enlightenment = 390,
    }
}

open_enum! {
    PropertyInt64: u32 {
        TotalExperience = 1,
        AvailableExperience = 2,
        AugmentationCost = 3,
        ItemTotalXp = 4,
        ItemBaseXp = 5,
        AvailableLuminance = 6,
        MaximumLuminance = 7,
    }
}

open_enum! {
    PropertyBool: u32 {
        Stuck = 1,
        Open = 2,
        Locked = 3,
        Attackable = 19,
        Inscribable = 22,
        UiHidden = 24,
        IsAdmin = 44,
        IsArch = 45,
        IsSentinel = 46,
        IsAdvocate = 47,
        SpellComponentsRequired = 68,
        Retained = 91,
        Afk = 110,
    }
}

open_enum! {
    PropertyFloat: u32 {
        ManaRate = 5,
        DamageVariance = 22,
        WeaponDefense = 29,
        UseRadius = 54,
        WeaponOffense = 62,
        DamageMod = 63,
        ManaConversionMod = 144,
        ElementalDamageMod = 152,
    }
}

open_enum! {
    PropertyString: u32 {
        Name = 1,
        Title = 2,
        Template = 5,
        Inscription = 7,
        ScribeName = 8,
        Use = 14,
        ShortDesc = 15,
        LongDesc = 16,
        PluralName = 20,
        DateOfBirth = 43,
    }
}

open_enum! {
    PropertyDataId: u32 {
        Setup = 1,
        MotionTable = 2,
        SoundTable = 3,
        CombatTable = 4,
        PaletteBase = 6,
        ClothingBase = 7,
        Icon = 8,
        PhysicsEffectTable = 22,
        Spell = 28,
        IconOverlay = 50,
        IconUnderlay = 52,
    }
}

open_enum! {
    PropertyInstanceId: u32 {
        Owner = 1,
        Container = 2,
        Wielder = 3,
        CurrentAttacker = 11,
        Allegiance = 24,
        Patron = 25,
        Monarch = 26,
        HouseOwner = 32,
        PetOwner = 44,
    }
}

open_enum! {
    PositionType: u32 {
        Location = 1,
        Sanctuary = 4,
        LinkedPortalOne = 8,
        LastPortal = 9,
        LastOutsideDeath = 14,
        LinkedLifestone = 15,
        LinkedPortalTwo = 16,
    }
}
