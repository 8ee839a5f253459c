//! Why a server would not do what was asked.

use super::prelude::*;

open_enum! {
    /// The retail client holds the words for several hundred of these.
    WeenieError: u32 {
        None = 0,
        BadParameter = 0x2,
        TooBusy = 0x1D,
        Stuck = 0x29,
        TooEncumbered = 0x2A,
        ActionCancelled = 0x36,
        ObjectGone = 0x37,
        NoObject = 0x38,
        CannotGetThere = 0x39,
        Dead = 0x3A,
        Teleported = 0x3C,
        ContainerIsClosed = 0x3EE,
        UnknownSpell = 0x3FE,
        WrongKindOfTarget = 0x3FF,
        MissingComponents = 0x400,
        NotEnoughMana = 0x401,
        SpellFizzled = 0x402,
        AlreadySworn = 0x40B,
        IgnoringFellowships = 0x417,
        NotTheLeader = 0x41D,
        UnlikeStacks = 0x427,
        TargetNotAcquired = 0x42C,
        IgnoringTrades = 0x44C,
        TooFarToTrade = 0x44E,
        AlreadyTrading = 0x44F,
        TradeClosed = 0x451,
        NotAtPeace = 0x455,
        TeleportedTooRecently = 0x4A7,
        NotYourItem = 0x4BE,
        InTheAir = 0x4EB,
        EnteredChannel = 0x51B,
        LeftChannel = 0x51C,
        ChatRoomsEnabled = 0x51D,
        TradeComplete = 0x529,
        CharacterNotAvailable = 0x52B,
        OutOfRange = 0x550,
    }
}
