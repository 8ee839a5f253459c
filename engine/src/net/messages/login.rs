//! The parts of logging in and choosing a character.

use super::prelude::*;

/// The characters of an account.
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

/// One of an account's characters.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Character {
    pub character_id: Guid,
    pub name: String,
    /// Not 0 while it waits to be deleted.
    pub seconds_greyed_out: u32,
}

open_enum! {
    /// Why a server turned down a login or a character.
    CharacterError: u32 {
        Logon = 1,
        AccountLogin = 3,
        ServerCrash1 = 4,
        Logoff = 5,
        Delete = 6,
        ServerCrash2 = 8,
        AccountInvalid = 9,
        AccountDoesntExist = 10,
        EnterGameGeneric = 11,
        EnterGameStressAccount = 12,
        EnterGameCharacterInWorld = 13,
        EnterGamePlayerAccountMissing = 14,
        EnterGameCharacterNotOwned = 15,
        EnterGameCharacterInWorldServer = 16,
        EnterGameOldCharacter = 17,
        EnterGameCorruptCharacter = 18,
        EnterGameStartServerDown = 19,
        EnterGameCouldntPlaceCharacter = 20,
        LogonServerFull = 21,
        EnterGameCharacterLocked = 23,
        SubscriptionExpired = 24,
    }
}

/// Worded to follow on from the retail client's own sentence.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Reason {
    #[wire(with = IfAny)]
    pub text: Option<String>,
}
