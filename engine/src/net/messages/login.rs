//! The parts of logging in and choosing a character.

use super::prelude::*;

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct CharacterList {
    pub status: u32,
    pub characters: Vec<Character>,
    pub deleted_characters: Vec<Character>,
    pub num_allowed_characters: u32,
    pub account: String,
    pub use_turbine_chat: bool,
    pub has_throne_of_destiny: bool,
}

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Character {
    pub character_id: Guid,
    pub name: String,
    /// Not 0 while it waits to be deleted.
    pub seconds_greyed_out: u32,
}

open_enum! {
    CharacterError: u32 {
        AccountInUse = 1,
        AccountLogin = 3,
        ServerCrash = 4,
        LogOff = 5,
        Delete = 6,
        ServerCrashed = 8,
        AccountInvalid = 9,
        NoSuchAccount = 10,
        EnterGame = 11,
        StressAccount = 12,
        CharacterInWorld = 13,
        PlayerAccountMissing = 14,
        CharacterNotOwned = 15,
        CharacterStillInWorld = 16,
        OldCharacter = 17,
        CorruptCharacter = 18,
        StartServerDown = 19,
        CouldNotPlace = 20,
        ServerFull = 21,
        CharacterLocked = 23,
        SubscriptionExpired = 24,
    }
}

/// Worded to follow on from the retail client's own sentence.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Reason {
    #[wire(with = IfAny)]
    pub text: Option<String>,
}
