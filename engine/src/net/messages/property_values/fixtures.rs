//! The named values of the properties of portals, houses, generators and whatever else stands in the world.

use crate::wire::{flags, open_enum};

open_enum! {
    /// The server's class for an object.
    WeenieType: u32 {
        Undef = 0,
        Generic = 1,
        Clothing = 2,
        MissileLauncher = 3,
        Missile = 4,
        Ammunition = 5,
        MeleeWeapon = 6,
        Portal = 7,
        Book = 8,
        Coin = 9,
        Creature = 10,
        Admin = 11,
        Vendor = 12,
        HotSpot = 13,
        Corpse = 14,
        Cow = 15,
        AI = 16,
        Machine = 17,
        Food = 18,
        Door = 19,
        Chest = 20,
        Container = 21,
        Key = 22,
        Lockpick = 23,
        PressurePlate = 24,
        LifeStone = 25,
        Switch = 26,
        PKModifier = 27,
        Healer = 28,
        LightSource = 29,
        Allegiance = 30,
        UnknownGuessedName32 = 31 as "UNKNOWN__GUESSEDNAME32",
        SpellComponent = 32,
        ProjectileSpell = 33,
        Scroll = 34,
        Caster = 35,
        Channel = 36,
        ManaStone = 37,
        Gem = 38,
        AdvocateFane = 39,
        AdvocateItem = 40,
        Sentinel = 41,
        GSpellEconomy = 42,
        LSpellEconomy = 43,
        CraftTool = 44,
        LScoreKeeper = 45,
        GScoreKeeper = 46,
        GScoreGatherer = 47,
        ScoreBook = 48,
        EventCoordinator = 49,
        Entity = 50,
        Stackable = 51,
        HUD = 52,
        House = 53,
        Deed = 54,
        SlumLord = 55,
        Hook = 56,
        Storage = 57,
        BootSpot = 58,
        HousePortal = 59,
        Game = 60,
        GamePiece = 61,
        SkillAlterationDevice = 62,
        AttributeTransferDevice = 63,
        Hooker = 64,
        AllegianceBindstone = 65,
        InGameStatKeeper = 66,
        AugmentationDevice = 67,
        SocialManager = 68,
        Pet = 69,
        PetDevice = 70,
        CombatPet = 71,
    }
}

open_enum! {
    /// When an object is shown on the radar.
    RadarBehavior: u8 {
        Undefined = 0,
        ShowNever = 1,
        ShowMovement = 2,
        ShowAttacking = 3,
        ShowAlways = 4,
    }
}

flags! {
    /// Whom a portal turns away, and what may be done with it.
    PortalBitmask: u32 {
        UNDEF = 0x0 as "Undef",
        UNRESTRICTED = 0x1 as "Unrestricted",
        NO_PK = 0x2 as "NoPk",
        NO_PK_LITE = 0x4 as "NoPKLite",
        NO_NPK = 0x8 as "NoNPK",
        NO_SUMMON = 0x10 as "NoSummon",
        NO_RECALL = 0x20 as "NoRecall",
        ONLY_OLTHOI_PCS = 0x40 as "OnlyOlthoiPCs",
        NO_OLTHOI_PCS = 0x80 as "NoOlthoiPCs",
        NO_VITAE = 0x100 as "NoVitae",
        NO_NEW_ACCOUNTS = 0x200 as "NoNewAccounts",
    }
}

flags! {
    /// The kinds of hook in a house.
    HookType: u32 {
        UNDEF = 0x0 as "Undef",
        FLOOR = 0x1 as "Floor",
        WALL = 0x2 as "Wall",
        CEILING = 0x4 as "Ceiling",
        YARD = 0x8 as "Yard",
        ROOF = 0x10 as "Roof",
    }
}

open_enum! {
    /// The kinds of item of which a house may have only so many on its hooks.
    HookGroupType: u32 {
        Undef = 0,
        NoisemakingItems = 1,
        TestItems = 2,
        PortalItems = 4,
        WritableItems = 8,
        SpellCastingItems = 16,
        SpellTeachingItems = 32,
    }
}

open_enum! {
    /// Whether a house can be bought.
    HouseStatus: i32 {
        Disabled = -1,
        InActive = 0,
        Active = 1,
    }
}

open_enum! {
    /// How a generator places what it makes.
    GeneratorType: u32 {
        Undef = 0,
        Relative = 1,
        Absolute = 2,
    }
}

open_enum! {
    /// When a generator is at work.
    GeneratorTimeType: u32 {
        Undef = 0,
        RealTime = 1,
        Defined = 2,
        Event = 3,
        Night = 4,
        Day = 5,
    }
}

open_enum! {
    /// What becomes of a generator's objects when it stops.
    GeneratorDestruct: u32 {
        Undef = 0,
        Nothing = 1,
        Destroy = 2,
        Kill = 3,
    }
}
