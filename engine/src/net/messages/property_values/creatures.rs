//! The named values of the properties of creatures and players.

use crate::wire::{flags, open_enum};

open_enum! {
    /// The species of a creature.
    CreatureType: u32 {
        Invalid = 0,
        Olthoi = 1,
        Banderling = 2,
        Drudge = 3,
        Mosswart = 4,
        Lugian = 5,
        Tumerok = 6,
        Mite = 7,
        Tusker = 8,
        PhyntosWasp = 9,
        Rat = 10,
        Auroch = 11,
        Cow = 12,
        Golem = 13,
        Undead = 14,
        Gromnie = 15,
        Reedshark = 16,
        Armoredillo = 17,
        Fae = 18,
        Virindi = 19,
        Wisp = 20,
        Knathtead = 21,
        Shadow = 22,
        Mattekar = 23,
        Mumiyah = 24,
        Rabbit = 25,
        Sclavus = 26,
        ShallowsShark = 27,
        Monouga = 28,
        Zefir = 29,
        Skeleton = 30,
        Human = 31,
        Shreth = 32,
        Chittick = 33,
        Moarsman = 34,
        OlthoiLarvae = 35,
        Slithis = 36,
        Deru = 37,
        FireElemental = 38,
        Snowman = 39,
        Unknown = 40,
        Bunny = 41,
        LightningElemental = 42,
        Rockslide = 43,
        Grievver = 44,
        Niffis = 45,
        Ursuin = 46,
        Crystal = 47,
        HollowMinion = 48,
        Scarecrow = 49,
        Idol = 50,
        Empyrean = 51,
        Hopeslayer = 52,
        Doll = 53,
        Marionette = 54,
        Carenzi = 55,
        Siraluun = 56,
        AunTumerok = 57,
        HeaTumerok = 58,
        Simulacrum = 59,
        AcidElemental = 60,
        FrostElemental = 61,
        Elemental = 62,
        Statue = 63,
        Wall = 64,
        AlteredHuman = 65,
        Device = 66,
        Harbinger = 67,
        DarkSarcophagus = 68,
        Chicken = 69,
        GotrokLugian = 70,
        Margul = 71,
        BleachedRabbit = 72,
        NastyRabbit = 73,
        GrimacingRabbit = 74,
        Burun = 75,
        Target = 76,
        Ghost = 77,
        Fiun = 78,
        Eater = 79,
        Penguin = 80,
        Ruschk = 81,
        Thrungus = 82,
        ViamontianKnight = 83,
        Remoran = 84,
        Swarm = 85,
        Moar = 86,
        EnchantedArms = 87,
        Sleech = 88,
        Mukkir = 89,
        Merwart = 90,
        Food = 91,
        ParadoxOlthoi = 92,
        Harvest = 93,
        Energy = 94,
        Apparition = 95,
        Aerbax = 96,
        Touched = 97,
        BlightedMoarsman = 98,
        GearKnight = 99,
        Gurog = 100,
        Anekshay = 101,
    }
}

open_enum! {
    /// The gender of a character.
    Gender: u32 {
        Invalid = 0,
        Male = 1,
        Female = 2,
    }
}

open_enum! {
    /// The people that a character comes from.
    HeritageGroup: u32 {
        Invalid = 0,
        Aluvian = 1,
        Gharundim = 2,
        Sho = 3,
        Viamontian = 4,
        Shadowbound = 5,
        Gearknight = 6,
        Tumerok = 7,
        Lugian = 8,
        Empyrean = 9,
        Penumbraen = 10,
        Undead = 11,
        Olthoi = 12,
        OlthoiAcid = 13,
    }
}

flags! {
    /// Whom a player may fight.
    PlayerKillerStatus: u32 {
        UNDEF = 0x0 as "Undef",
        PROTECTED = 0x1 as "Protected",
        NPK = 0x2 as "NPK",
        PK = 0x4 as "PK",
        UNPROTECTED = 0x8 as "Unprotected",
        RUBBER_GLUE = 0x10 as "RubberGlue",
        FREE = 0x20 as "Free",
        PK_LITE = 0x40 as "PKLite",
        CREATURE = 0x8 as "Creature",
        TRAP = 0x8 as "Trap",
        NPC = 0x1 as "NPC",
        VENDOR = 0x10 as "Vendor",
        BAELZHARON = 0x20 as "Baelzharon",
    }
}

flags! {
    /// The three societies.
    FactionBits: u32 {
        NONE = 0x0 as "None",
        CELESTIAL_HAND = 0x1 as "CelestialHand",
        ELDRYTCH_WEB = 0x2 as "EldrytchWeb",
        RADIANT_BLOOD = 0x4 as "RadiantBlood",
        VALID_FACTIONS = 0x7 as "ValidFactions",
    }
}

flags! {
    /// The slots for aetheria that a character has opened.
    AetheriaBitfield: u32 {
        NONE = 0x0 as "None",
        BLUE = 0x1 as "Blue",
        YELLOW = 0x2 as "Yellow",
        RED = 0x4 as "Red",
        ALL = 0x7 as "All",
    }
}

open_enum! {
    /// The kind of pet that a character may summon.
    SummoningMastery: u32 {
        Undef = 0,
        Primalist = 1,
        Necromancer = 2,
        Naturalist = 3,
    }
}

open_enum! {
    /// How an administrator appears to others.
    CloakStatus: u32 {
        Undef = 0,
        Off = 1,
        On = 2,
        Player = 3,
        Creature = 4,
    }
}

open_enum! {
    /// The expansions that an account must have.
    SubscriptionStatus: u32 {
        NoSubscription = 0 as "No_Subscription",
        AsheronsCallSubscription = 1 as "AsheronsCall_Subscription",
        DarkMajestySubscription = 2 as "DarkMajesty_Subscription",
        ThroneOfDestinySubscription = 3 as "ThroneOfDestiny_Subscription",
        ThroneOfDestinyPreordered = 4 as "ThroneOfDestiny_Preordered",
    }
}
