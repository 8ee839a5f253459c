//! How a command ends.

use super::{HIGHEST_COMPONENT_LEVEL, LONGEST_LINE, SHORTCUTS, SPELL_BARS};
use crate::net::messages::{CharacterError, CharacterGenerationVerificationResponse, WeenieError};
use crate::wire::ForeignCharacter;
use std::fmt;

/// Names one accepted command, until its [`super::Event::Finished`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct CommandId(pub u64);

/// How an accepted command ended.
pub type CommandResult = Result<(), CommandError>;

/// Why a command did not do what was asked. The text may quote a server, so make it printable for a terminal.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CommandError {
    /// The game refused it, without asking the server.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The server refused it.
    #[error("the server refused: {0}")]
    Server(ServerRefusal),
    /// The server said nothing that could be its answer. It may still have been carried out.
    #[error("the server did not answer in {seconds} s")]
    TimedOut { seconds: u64 },
    /// It was cancelled, or a later command took its place.
    #[error("it was given up")]
    Cancelled,
    /// The character died before it was done.
    #[error("the character died")]
    Died,
    /// The character left the world, or the game ended, before it was done.
    #[error("the character left the world")]
    LeftWorld,
}

/// Why the game will not send a command.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    // The connection
    #[error("that needs a character in the world")]
    NotInWorld,
    #[error("that cannot be done in portal space")]
    InPortal,
    #[error("the dead cannot do that")]
    Dead,
    #[error("that is done from the list of characters")]
    NotInLobby,
    #[error("there is no such character")]
    NoSuchCharacter,
    #[error("a recording cannot be changed")]
    Spectating,
    #[error("that has not been examined in the recording so far")]
    NotExaminedInRecording,
    #[error("that is for a recording")]
    NotSpectating,
    #[error("the same command is waiting already")]
    AlreadyWaiting,
    #[error("too many commands are waiting")]
    TooManyWaiting,

    // Moving
    #[error("that cannot be done in the air")]
    InTheAir,
    #[error("you are too heavily loaded to jump")]
    Overloaded,
    #[error("you cannot jump from this position")]
    NoJumpFromHere,
    #[error("that cannot be done on the move")]
    Moving,
    #[error("that cannot be done in a combat stance")]
    InCombat,
    #[error("that is not a number")]
    NotFinite,

    // Items
    #[error("it has gone")]
    Gone,
    #[error("that is not carried")]
    NotCarried,
    #[error("that cannot be picked up")]
    Stuck,
    #[error("to give something, select it and its taker, one after the other")]
    NoGift,
    #[error("that cannot be used")]
    NotUsable,
    #[error("that cannot be inscribed")]
    NotInscribable,
    #[error("only {scribe} can change that inscription")]
    InscribedByAnother { scribe: String },
    #[error("there is no room for the {item}")]
    NoRoom { item: String },
    #[error("the stack does not have that amount")]
    BadAmount,
    #[error("you have no {item} left")]
    NoneLeft { item: String },
    #[error("a thing cannot be put on itself")]
    OntoItself,
    #[error("the {item} cannot be equipped")]
    CannotEquip { item: String },
    #[error("no chest or corpse is open")]
    NoContainerOpen,
    #[error("salvaging needs an ust")]
    NoUst,
    #[error("that cannot be salvaged")]
    CannotSalvage,
    #[error("bags are combined only if they are of one material, and fit in one bag")]
    CannotCombine,
    #[error("no book is open")]
    NoBookOpen,
    #[error("the book has no room for another page")]
    BookFull,
    #[error("the book has no page {page}")]
    NoSuchPage { page: usize },
    #[error("only its author can change that page")]
    WrittenByAnother,
    #[error("a page may have {limit} characters")]
    PageTooLong { limit: usize },
    #[error("the shortcuts are numbered from 1 to {SHORTCUTS}")]
    NoSuchShortcut,

    // Buying and trading
    #[error("no vendor is open")]
    NoVendorOpen,
    #[error("that is not for sale")]
    NotForSale,
    #[error("this vendor has only {stock} of that")]
    TooFewInStock { stock: u32 },
    #[error("this vendor will not buy the {item}")]
    NotWanted { item: String },
    #[error("this vendor sells none of the components that you lack")]
    NothingToRefill,
    #[error("nothing has been chosen")]
    NothingChosen,
    #[error("that costs {price}, and you have too little money")]
    TooLittleMoney { price: u64 },
    #[error("no trade is open")]
    NoTradeOpen,
    #[error("a trade with someone else is open")]
    AlreadyTrading,

    // Fighting
    #[error("that cannot be attacked")]
    CannotAttack,
    #[error("a wand cannot strike; equip a weapon")]
    CasterCannotStrike,
    #[error("nobody can fight while holding the {item}")]
    NoWeapon { item: String },
    #[error("that weapon needs ammunition")]
    NoAmmunition,
    #[error("that combat mode does not suit what is wielded")]
    WrongWeapon,
    #[error("casting needs a wand, a staff or an orb")]
    NoCaster,
    #[error("that spell is not in the spell book")]
    UnknownSpell,
    #[error("that spell needs a target other than its caster")]
    NoTarget,
    #[error("that spell can be cast only on its caster")]
    OnlyOnCaster,
    #[error("the spell bars are numbered from 1 to {SPELL_BARS}")]
    NoSuchSpellBar,

    // Advancement
    #[error("that cannot be raised")]
    CannotRaise,
    #[error("that takes {cost} experience, which is more than you have")]
    TooLittleExperience { cost: u32 },
    #[error("that cannot be trained")]
    CannotTrain,
    #[error("that takes {cost} skill credits, which is more than you have")]
    TooFewCredits { cost: u32 },

    // Others
    #[error("a line may have {LONGEST_LINE} characters")]
    LineTooLong,
    #[error(transparent)]
    Foreign(#[from] ForeignCharacter),
    #[error("that is a command with a password in it, so it will not be said to others")]
    WouldTellPassword,
    #[error("you are not in that channel")]
    NotInChannel,
    #[error("there has been no tell to follow up")]
    NobodyToTell,
    #[error("type it as {0}")]
    Usage(&'static str),
    #[error("you would lose vitae, and perhaps items. If you mean it, type /die now")]
    DeathNotConfirmed,
    #[error("that needs another player")]
    NotAnotherPlayer,
    #[error("nothing has been asked")]
    NoQuestion,
    #[error("you are in no fellowship")]
    NoFellowship,
    #[error("you are in a fellowship already")]
    AlreadyInFellowship,
    #[error("only the fellowship's leader can do that")]
    NotLeader,
    #[error("that is not one of your fellows")]
    NotFellow,
    #[error("that is neither your patron nor your vassal")]
    NotPatronOrVassal,
    #[error("{name} is not among your friends")]
    NotFriend { name: String },
    #[error("that needs a player's name")]
    NoName,
    #[error("that needs some words")]
    NoText,
    #[error("you are not in an allegiance")]
    NoAllegiance,
    #[error("an officer's level is 1, 2 or 3")]
    NoSuchOfficerLevel,
    #[error("that is not a kind of chat that /messagetypes lists")]
    CannotSquelch,

    // The character
    #[error("you have not earned that title")]
    UnknownTitle,
    #[error("you have no such contract")]
    UnknownContract,
    #[error("no barber is waiting")]
    NoBarber,
    #[error("you can wish for up to {HIGHEST_COMPONENT_LEVEL} of a component")]
    ComponentLevelTooHigh,

    // Houses
    #[error("you have no house")]
    NoHouse,
    #[error("you have a house already")]
    AlreadyHasHouse,
    #[error("use the house's sign first")]
    NoSignOpen,
    #[error("you do not carry what that costs")]
    CannotPay,
    #[error("no rent is owed")]
    NoRentOwed,
    #[error("a house gives no change for trade notes, so you would lose {lost} pyreals")]
    NoChange { lost: u64 },
    #[error("you would lose the house and all that is in it. If you mean it, type /house abandon now")]
    AbandonNotConfirmed,

    // Chess
    #[error("you are in no game of chess")]
    NoChessGame,
    #[error("you are in a game of chess already")]
    AlreadyPlayingChess,
    #[error("nobody has joined your game yet")]
    NoOpponent,
    #[error("it is not your turn")]
    NotYourTurn,
    #[error("the rules of chess do not allow that move")]
    IllegalMove,
}

/// Why the server would not do something, as it put it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum ServerRefusal {
    /// One of the game's numbered errors. `subject` is the name that came with it, or else empty.
    Error { error: WeenieError, subject: String },
    /// In the server's own words, which have come as a line of chat too.
    Message(String),
    /// About a character in the account's list.
    Lobby(LobbyRefusal),
    /// The server did nothing, and did not say why.
    Unexplained,
}

impl ServerRefusal {
    /// The numbered error, if it is one.
    pub fn error(&self) -> Option<WeenieError> {
        match self {
            Self::Error { error, .. } => Some(*error),
            Self::Message(_) | Self::Lobby(_) | Self::Unexplained => None,
        }
    }
}

impl From<WeenieError> for ServerRefusal {
    fn from(error: WeenieError) -> Self {
        if error == WeenieError::None { Self::Unexplained } else { Self::Error { error, subject: String::new() } }
    }
}

impl fmt::Display for ServerRefusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNEXPLAINED: &str = "it gave no reason";
        match self {
            Self::Error { error, subject } => f.write_str(error.sentence(subject).as_deref().unwrap_or(UNEXPLAINED)),
            Self::Message(text) => f.write_str(text),
            Self::Lobby(refusal) => refusal.fmt(f),
            Self::Unexplained => f.write_str(UNEXPLAINED),
        }
    }
}

impl CommandError {
    /// What a chat box should say of it. `None` if the player has been told already, or brought it about.
    pub fn notice(&self) -> Option<String> {
        match self {
            Self::Server(ServerRefusal::Error { error, subject }) => error.sentence(subject),
            Self::Server(ServerRefusal::Message(_) | ServerRefusal::Lobby(_)) => None,
            Self::Refused(Refusal::AlreadyWaiting) | Self::Cancelled | Self::Died | Self::LeftWorld => None,
            Self::Server(ServerRefusal::Unexplained) => Some("The server did not do that, and gave no reason.".into()),
            Self::Refused(_) | Self::TimedOut { .. } => {
                let text = self.to_string();
                let mut letters = text.chars();
                let capital = letters.next()?.to_uppercase();
                Some(capital.chain(letters).chain(['.']).collect())
            }
        }
    }
}

/// Why a server would not let a character in, or make, delete or restore one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LobbyRefusal {
    Character(CharacterError),
    Creation(CharacterGenerationVerificationResponse),
}

impl fmt::Display for LobbyRefusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use CharacterError::*;
        use CharacterGenerationVerificationResponse::{
            AdminPrivilegeDenied, Corrupt, DatabaseDown, NameBanned, NameInUse, Pending,
        };
        f.write_str(match self {
            Self::Character(Logon) => "this account is logged in already",
            Self::Character(AccountDoesntExist | AccountInvalid) => "the account name or password is not valid",
            Self::Character(EnterGameCharacterInWorld | EnterGameCharacterInWorldServer) => {
                "that character is still in the world; try again in a minute"
            }
            Self::Character(EnterGameCharacterNotOwned) => "that character belongs to another account",
            Self::Character(Delete) => "that character cannot be deleted",
            Self::Character(LogonServerFull) => {
                "it is full, is closed to players, or takes no more connections from your address"
            }
            Self::Character(AccountLogin) => "it could not save the character",
            Self::Character(Logoff) => "it could not log the character off",
            Self::Character(EnterGameCouldntPlaceCharacter) => {
                "it has no place for that character, or does not allow Olthoi"
            }
            Self::Character(EnterGameGeneric | EnterGameOldCharacter | EnterGameCorruptCharacter) => {
                "it could not load that character"
            }
            Self::Character(EnterGameStressAccount | EnterGamePlayerAccountMissing | SubscriptionExpired) => {
                "this account may not play"
            }
            Self::Character(EnterGameStartServerDown) => "that character's part of the world is down",
            Self::Character(EnterGameCharacterLocked) => "that character is still being saved; try again in a minute",
            Self::Character(ServerCrash1 | ServerCrash2) => "it is shutting down",
            Self::Character(other) => return write!(f, "it gave the unknown reason {other}"),
            Self::Creation(NameInUse) => "the name is taken",
            Self::Creation(Corrupt) => "the character breaks the server's rules",
            Self::Creation(AdminPrivilegeDenied) => "this account may not make that character",
            Self::Creation(NameBanned) => "the name is not allowed",
            Self::Creation(Pending) => "it is busy, or does not allow Olthoi",
            Self::Creation(DatabaseDown) => "it could not save the character",
            Self::Creation(other) => return write!(f, "it gave the unknown reason {other}"),
        })
    }
}
