//! The named values of the properties that any item may have.

use crate::wire::{camel_case_words, flags, open_enum};

open_enum! {
    /// What an item is made of.
    MaterialType: u32 {
        Unknown = 0,
        Ceramic = 1,
        Porcelain = 2,
        Cloth = 3,
        Linen = 4,
        Satin = 5,
        Silk = 6,
        Velvet = 7,
        Wool = 8,
        Gem = 9,
        Agate = 10,
        Amber = 11,
        Amethyst = 12,
        Aquamarine = 13,
        Azurite = 14,
        BlackGarnet = 15,
        BlackOpal = 16,
        Bloodstone = 17,
        Carnelian = 18,
        Citrine = 19,
        Diamond = 20,
        Emerald = 21,
        FireOpal = 22,
        GreenGarnet = 23,
        GreenJade = 24,
        Hematite = 25,
        ImperialTopaz = 26,
        Jet = 27,
        LapisLazuli = 28,
        LavenderJade = 29,
        Malachite = 30,
        Moonstone = 31,
        Onyx = 32,
        Opal = 33,
        Peridot = 34,
        RedGarnet = 35,
        RedJade = 36,
        RoseQuartz = 37,
        Ruby = 38,
        Sapphire = 39,
        SmokeyQuartz = 40,
        Sunstone = 41,
        TigerEye = 42,
        Tourmaline = 43,
        Turquoise = 44,
        WhiteJade = 45,
        WhiteQuartz = 46,
        WhiteSapphire = 47,
        YellowGarnet = 48,
        YellowTopaz = 49,
        Zircon = 50,
        Ivory = 51,
        Leather = 52,
        ArmoredilloHide = 53,
        GromnieHide = 54,
        ReedSharkHide = 55,
        Metal = 56,
        Brass = 57,
        Bronze = 58,
        Copper = 59,
        Gold = 60,
        Iron = 61,
        Pyreal = 62,
        Silver = 63,
        Steel = 64,
        Stone = 65,
        Alabaster = 66,
        Granite = 67,
        Marble = 68,
        Obsidian = 69,
        Sandstone = 70,
        Serpentine = 71,
        Wood = 72,
        Ebony = 73,
        Mahogany = 74,
        Oak = 75,
        Pine = 76,
        Teak = 77,
    }
}

impl MaterialType {
    /// As a player reads it, such as "Black Opal". `None` for one that is not known.
    pub fn words(self) -> Option<String> {
        let name = self.name().filter(|_| self != Self::Unknown)?;
        Some(camel_case_words(name).collect::<Vec<_>>().join(" "))
    }
}

flags! {
    /// Where an object must be to be used, and in the high half, where its target must be.
    Usable: u32 {
        UNDEF = 0x0 as "Undef",
        NO = 0x1 as "No",
        SELF = 0x2 as "Self",
        WIELDED = 0x4 as "Wielded",
        CONTAINED = 0x8 as "Contained",
        VIEWED = 0x10 as "Viewed",
        REMOTE = 0x20 as "Remote",
        NEVER_WALK = 0x40 as "NeverWalk",
        OBJ_SELF = 0x80 as "ObjSelf",
        CONTAINED_VIEWED = 0x18 as "ContainedViewed",
        CONTAINED_VIEWED_REMOTE = 0x38 as "ContainedViewedRemote",
        CONTAINED_VIEWED_REMOTE_NEVER_WALK = 0x78 as "ContainedViewedRemoteNeverWalk",
        VIEWED_REMOTE = 0x30 as "ViewedRemote",
        VIEWED_REMOTE_NEVER_WALK = 0x70 as "ViewedRemoteNeverWalk",
        REMOTE_NEVER_WALK = 0x60 as "RemoteNeverWalk",
        SOURCE_WIELDED_TARGET_WIELDED = 0x40004 as "SourceWieldedTargetWielded",
        SOURCE_WIELDED_TARGET_CONTAINED = 0x80004 as "SourceWieldedTargetContained",
        SOURCE_WIELDED_TARGET_VIEWED = 0x100004 as "SourceWieldedTargetViewed",
        SOURCE_WIELDED_TARGET_REMOTE = 0x200004 as "SourceWieldedTargetRemote",
        SOURCE_WIELDED_TARGET_REMOTE_NEVER_WALK = 0x600004 as "SourceWieldedTargetRemoteNeverWalk",
        SOURCE_CONTAINED_TARGET_WIELDED = 0x40008 as "SourceContainedTargetWielded",
        SOURCE_CONTAINED_TARGET_CONTAINED = 0x80008 as "SourceContainedTargetContained",
        SOURCE_CONTAINED_TARGET_OBJSELF_OR_CONTAINED = 0x880008 as "SourceContainedTargetObjselfOrContained",
        SOURCE_CONTAINED_TARGET_SELF_OR_CONTAINED = 0xA0008 as "SourceContainedTargetSelfOrContained",
        SOURCE_CONTAINED_TARGET_VIEWED = 0x100008 as "SourceContainedTargetViewed",
        SOURCE_CONTAINED_TARGET_REMOTE = 0x200008 as "SourceContainedTargetRemote",
        SOURCE_CONTAINED_TARGET_REMOTE_NEVER_WALK = 0x600008 as "SourceContainedTargetRemoteNeverWalk",
        SOURCE_CONTAINED_TARGET_REMOTE_OR_SELF = 0x220008 as "SourceContainedTargetRemoteOrSelf",
        SOURCE_VIEWED_TARGET_WIELDED = 0x40010 as "SourceViewedTargetWielded",
        SOURCE_VIEWED_TARGET_CONTAINED = 0x80010 as "SourceViewedTargetContained",
        SOURCE_VIEWED_TARGET_VIEWED = 0x100010 as "SourceViewedTargetViewed",
        SOURCE_VIEWED_TARGET_REMOTE = 0x200010 as "SourceViewedTargetRemote",
        SOURCE_REMOTE_TARGET_WIELDED = 0x40020 as "SourceRemoteTargetWielded",
        SOURCE_REMOTE_TARGET_CONTAINED = 0x80020 as "SourceRemoteTargetContained",
        SOURCE_REMOTE_TARGET_VIEWED = 0x100020 as "SourceRemoteTargetViewed",
        SOURCE_REMOTE_TARGET_REMOTE = 0x200020 as "SourceRemoteTargetRemote",
        SOURCE_REMOTE_TARGET_REMOTE_NEVER_WALK = 0x600020 as "SourceRemoteTargetRemoteNeverWalk",
        SOURCE_MASK = 0xFFFF as "SourceMask",
        TARGET_MASK = 0xFFFF0000 as "TargetMask",
    }
}

flags! {
    /// The outline that an item's icon is given.
    UiEffects: u32 {
        UNDEF = 0x0 as "Undef",
        MAGICAL = 0x1 as "Magical",
        POISONED = 0x2 as "Poisoned",
        BOOST_HEALTH = 0x4 as "BoostHealth",
        BOOST_MANA = 0x8 as "BoostMana",
        BOOST_STAMINA = 0x10 as "BoostStamina",
        FIRE = 0x20 as "Fire",
        LIGHTNING = 0x40 as "Lightning",
        FROST = 0x80 as "Frost",
        ACID = 0x100 as "Acid",
        BLUDGEONING = 0x200 as "Bludgeoning",
        SLASHING = 0x400 as "Slashing",
        PIERCING = 0x800 as "Piercing",
        NETHER = 0x1000 as "Nether",
    }
}

open_enum! {
    /// Whether an item may be given away or dropped.
    AttunedStatus: u32 {
        Normal = 0,
        Attuned = 1,
        Sticky = 2,
    }
}

open_enum! {
    /// What becomes of an item when its owner dies.
    BondedStatus: i32 {
        Destroy = -2,
        Slippery = -1,
        Normal = 0,
        Bonded = 1,
        Sticky = 2,
    }
}

open_enum! {
    /// How the experience for an item's levels grows.
    ItemXpStyle: u32 {
        Undef = 0,
        Fixed = 1,
        ScalesWithLevel = 2,
        FixedPlusBase = 3,
    }
}

flags! {
    /// What is to be added to an item's long description.
    AppraisalLongDescDecorations: u32 {
        NONE = 0x0 as "None",
        PREPEND_WORKMANSHIP = 0x1 as "PrependWorkmanship",
        PREPEND_MATERIAL = 0x2 as "PrependMaterial",
        APPEND_GEM_INFO = 0x4 as "AppendGemInfo",
    }
}

flags! {
    /// What an object does when it is used.
    ActivationResponse: u32 {
        UNDEF = 0x0 as "Undef",
        USE = 0x2 as "Use",
        ANIMATE = 0x4 as "Animate",
        TALK = 0x10 as "Talk",
        EMOTE = 0x800 as "Emote",
        CAST_SPELL = 0x1000 as "CastSpell",
        GENERATE = 0x10000 as "Generate",
    }
}

open_enum! {
    /// The colour that an object is dyed.
    PaletteTemplate: u32 {
        Undef = 0,
        AquaBlue = 1,
        Blue = 2,
        BluePurple = 3,
        Brown = 4,
        DarkBlue = 5,
        DeepBrown = 6,
        DeepGreen = 7,
        Green = 8,
        Grey = 9,
        LightBlue = 10,
        Maroon = 11,
        Navy = 12,
        Purple = 13,
        Red = 14,
        RedPurple = 15,
        Rose = 16,
        Yellow = 17,
        YellowBrown = 18,
        Copper = 19,
        Silver = 20,
        Gold = 21,
        Aqua = 22,
        DarkAquaMetal = 23,
        DarkBlueMetal = 24,
        DarkCopperMetal = 25,
        DarkGoldMetal = 26,
        DarkGreenMetal = 27,
        DarkPurpleMetal = 28,
        DarkRedMetal = 29,
        DarkSilverMetal = 30,
        LightAquaMetal = 31,
        LightBlueMetal = 32,
        LightCopperMetal = 33,
        LightGoldMetal = 34,
        LightGreenMetal = 35,
        LightPurpleMetal = 36,
        LightRedMetal = 37,
        LightSilverMetal = 38,
        Black = 39,
        Bronze = 40,
        SandyYellow = 41,
        DarkBrown = 42,
        LightBrown = 43,
        TanRed = 44,
        PaleGreen = 45,
        Tan = 46,
        PastyYellow = 47,
        SnowyWhite = 48,
        RuddyYellow = 49,
        RuddierYellow = 50,
        MidGrey = 51,
        DarkGrey = 52,
        BlueDullSilver = 53,
        YellowPaleSilver = 54,
        BrownBlueDark = 55,
        BrownBlueMed = 56,
        GreenSilver = 57,
        BrownGreen = 58,
        YellowGreen = 59,
        PalePurple = 60,
        White = 61,
        RedBrown = 62,
        GreenBrown = 63,
        OrangeBrown = 64,
        PaleGreenBrown = 65,
        PaleOrange = 66,
        GreenSlime = 67,
        BlueSlime = 68,
        YellowSlime = 69,
        PurpleSlime = 70,
        DullRed = 71,
        GreyWhite = 72,
        MediumGrey = 73,
        DullGreen = 74,
        OliveGreen = 75,
        Orange = 76,
        BlueGreen = 77,
        Olive = 78,
        Lead = 79,
        Iron = 80,
        LiteGreen = 81,
        PinkPurple = 82,
        Amber = 83,
        DyeDarkGreen = 84,
        DyeDarkRed = 85,
        DyeDarkYellow = 86,
        DyeBotched = 87,
        DyeWinterBlue = 88,
        DyeWinterGreen = 89,
        DyeWinterSilver = 90,
        DyeSpringBlue = 91,
        DyeSpringPurple = 92,
        DyeSpringBlack = 93,
    }
}
