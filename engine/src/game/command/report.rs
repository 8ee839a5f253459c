//! The reports that can be asked for.

use crate::net::messages::{AllegianceHouseAction, AllegianceLockAction, GameAction};

/// Something that the server tells only in words, and only when it is asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(
    feature = "script",
    derive(clap::ValueEnum, serde::Deserialize),
    serde(rename_all = "snake_case"),
    value(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Report {
    /// The allegiance's message of the day
    Motd,
    AllegianceName,
    /// A list of names, each with its title in brackets
    Officers,
    /// A list of the three officers' titles
    OfficerTitles,
    /// A list of those who may not join the allegiance
    Bans,
    /// Whether the allegiance takes new members
    Lock,
    /// A list of those who may join while it is locked
    ApprovedVassals,
    /// What the allegiance may do in its monarch's house
    AllegianceHouse,
    /// A list of those whose corpses the player may loot
    Consent,
}

impl Report {
    pub(in crate::game) fn question(self) -> GameAction {
        match self {
            Self::Motd => GameAction::QueryMotd,
            Self::AllegianceName => GameAction::QueryAllegianceName,
            Self::Officers => GameAction::ListAllegianceOfficers,
            Self::OfficerTitles => GameAction::ListAllegianceOfficerTitles,
            Self::Bans => GameAction::ListAllegianceBans,
            Self::Lock => GameAction::DoAllegianceLockAction { action: AllegianceLockAction::Check },
            Self::ApprovedVassals => GameAction::DoAllegianceLockAction { action: AllegianceLockAction::CheckApproved },
            Self::AllegianceHouse => GameAction::DoAllegianceHouseAction { action: AllegianceHouseAction::CheckStatus },
            Self::Consent => GameAction::DisplayPlayerConsentList,
        }
    }
}
