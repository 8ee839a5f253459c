//! The steps of the subjects that have many, such as a trade or a house.

use crate::net::messages::{AllegianceOfficerLevel, Channel, Square};
use crate::space::{Guid, Position};

/// A step in a trade with another player.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(
    feature = "script",
    derive(strum::EnumDiscriminants),
    strum_discriminants(
        name(TradeStepName),
        derive(clap::ValueEnum, serde::Deserialize),
        serde(rename_all = "snake_case")
    )
)]
pub enum TradeStep {
    Open(Guid),
    Offer(Guid),
    Accept,
    /// Takes an acceptance back.
    Decline,
    /// Clears both sides.
    Reset,
    Close,
    /// Changes nothing.
    Show,
}

/// Something to do in the open book. Pages count from 0.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum BookStep {
    TurnTo(usize),
    Write(usize, String),
    AddPage,
    TearOut(usize),
    /// Asks for the whole book again, in which another may have written.
    Refresh,
}

/// A change to the fellowship.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(
    feature = "script",
    derive(strum::EnumDiscriminants),
    strum_discriminants(
        name(FellowshipStepName),
        derive(clap::ValueEnum, serde::Deserialize),
        serde(rename_all = "snake_case")
    )
)]
pub enum FellowshipStep {
    Found {
        name: String,
        shares_experience: bool,
    },
    Recruit(Guid),
    Dismiss(Guid),
    Promote(Guid),
    /// Lets any fellow recruit.
    Open,
    /// Leaves recruiting to the leader.
    Close,
    Quit,
    Disband,
}

/// A change to whom the player has sworn to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum AllegianceStep {
    Swear(Guid),
    /// With a patron or a vassal.
    Break(Guid),
    Refresh,
}

/// Something that a monarch or an officer does. A name is a player's, unless it is said to be the allegiance's.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(
    feature = "script",
    derive(strum::EnumDiscriminants),
    strum_discriminants(
        name(ManagementStepName),
        derive(clap::ValueEnum, serde::Deserialize),
        serde(rename_all = "snake_case"),
        value(rename_all = "snake_case")
    )
)]
pub enum ManagementStep {
    /// Asks for a member's patron and vassals.
    Info(String),
    /// Tells all members.
    Broadcast(String),
    SetMotd(String),
    ClearMotd,
    /// The allegiance's name.
    SetName(String),
    ClearName,
    SetOfficer(String, AllegianceOfficerLevel),
    RemoveOfficer(String),
    ClearOfficers,
    SetOfficerTitle(String, AllegianceOfficerLevel),
    ClearOfficerTitles,
    /// Puts a member out, with its vassals.
    Boot(String),
    /// As `Boot`, for all the characters of its account. ACE takes only the one.
    BootAccount(String),
    /// Puts a member out too.
    Ban(String),
    Unban(String),
    /// Takes no new members but those who are approved.
    Lock,
    Unlock,
    ToggleLock,
    Approve(String),
    ClearApproved,
    /// Silences a member in the allegiance's chat for five minutes.
    Gag(String),
    Ungag(String),
    /// Puts a member out of the allegiance's chat, with a reason.
    ChatBoot(String, String),
    /// Lets the members into the monarch's house.
    OpenHouse,
    CloseHouse,
    OpenStorage,
    CloseStorage,
}

/// Something to do with the player's own house. A name is a player's.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(
    feature = "script",
    derive(strum::EnumDiscriminants),
    strum_discriminants(
        name(HouseStepName),
        derive(clap::ValueEnum, serde::Deserialize),
        serde(rename_all = "snake_case"),
        value(rename_all = "snake_case")
    )
)]
pub enum HouseStep {
    /// Asks whether there is one, and how its rent stands.
    Refresh,
    RefreshGuests,
    /// Asks again what the open sign says. ACE does not answer.
    RefreshSign,
    /// Gives it up for good, with all that is in it.
    Abandon,
    /// Lets anyone in.
    Open,
    Close,
    ShowHooks,
    HideHooks,
    AddGuest(String),
    RemoveGuest(String),
    RemoveAllGuests,
    /// Makes a guest of one who is none.
    AllowStorage(String),
    DenyStorage(String),
    AllowAllStorage,
    DenyAllStorage,
    AllowAllegiance,
    DenyAllegiance,
    AllowAllegianceStorage,
    DenyAllegianceStorage,
    /// Sends someone off the property.
    Boot(String),
    BootEveryone,
}

/// Something that a player does at a chess board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(
    feature = "script",
    derive(strum::EnumDiscriminants),
    strum_discriminants(
        name(ChessActionName),
        derive(clap::ValueEnum, serde::Deserialize),
        serde(rename_all = "snake_case"),
        value(rename_all = "snake_case")
    )
)]
pub enum ChessAction {
    /// Takes the free side of a board. Using the board does the same.
    Join(Guid),
    Move(Square, Square),
    /// ACE takes no notice.
    Pass,
    /// Or accepts the opponent's offer.
    OfferDraw,
    WithdrawDraw,
    Resign,
}

/// Something that an advocate or an administrator does.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum StaffAction {
    JoinChannel(Channel),
    LeaveChannel(Channel),
    /// Asks who is listening.
    ListChannel(Channel),
    /// Asks which channels are open to the player.
    IndexChannels,
    Teleport(Position),
}
