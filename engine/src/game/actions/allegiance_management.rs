//! What a monarch and the officers can do with an allegiance. The server alone knows who has the authority.

use super::pinged::{Check, acknowledged, checked, listed, player_name};
use super::speech::{check_length, speak_on};
use crate::game::request::{Plan, Request, Verdict};
use crate::game::{GameState, ManagementStep, Refusal, Report, is_same_name};
use crate::net::messages::{
    AllegianceHouseAction, AllegianceLockAction, AllegianceOfficerLevel, Channel, GameAction, WeenieError,
};

impl ManagementStep {
    fn player(&self) -> Option<&String> {
        use ManagementStep::*;
        match self {
            Info(name) | SetOfficer(name, _) | RemoveOfficer(name) | Boot(name) | BootAccount(name) => Some(name),
            Ban(name) | Unban(name) | Approve(name) | Gag(name) | Ungag(name) | ChatBoot(name, _) => Some(name),
            _ => None,
        }
    }

    fn text(&self) -> Option<&String> {
        use ManagementStep::*;
        match self {
            Broadcast(text) | SetMotd(text) | SetName(text) | SetOfficerTitle(text, _) | ChatBoot(_, text) => {
                Some(text)
            }
            _ => None,
        }
    }

    pub(in crate::game) fn texts(&self) -> Vec<&String> {
        self.player().into_iter().chain(self.text()).collect()
    }
}

fn member_count(state: GameState<'_>) -> u32 {
    state.interactions.allegiance.as_ref().map_or(0, |allegiance| allegiance.total_members)
}

/// A ban also puts a member out. ACE then loads the allegiance afresh, which can lose the ban, so it is sent again as
/// if the server had been busy. With the last member goes the allegiance that could be asked for its bans.
fn ban(state: GameState<'_>, name: String) -> Request {
    let before = member_count(state);
    let mut request = listed(GameAction::AddAllegianceBan { character_name: name.clone() }, Report::Bans, &name, true);
    request.follow_ups.insert(0, GameAction::AllegianceUpdateRequest { on: true });
    let mut judge = request.watch;
    request.watch = Box::new(move |heard, state| match judge(heard, state)? {
        Verdict::Refused(_) if member_count(state) < before => Some(Verdict::refused(WeenieError::YoureTooBusy)),
        verdict => Some(verdict),
    });
    request.explained_by(|error| error == WeenieError::YouDoNotHaveAuthorityInAllegiance)
}

pub(in crate::game) fn manage(state: GameState<'_>, step: &ManagementStep) -> Plan {
    use ManagementStep::*;
    if state.interactions.allegiance.is_none() {
        return Err(Refusal::NoAllegiance);
    }
    let name = step.player().map(|name| player_name(name)).transpose()?.unwrap_or_default();
    let character_name = name.clone();
    let text = step.text().map_or("", |text| text.trim()).to_owned();
    check_length(&text)?;
    let refresh = || Check::Ask(GameAction::AllegianceUpdateRequest { on: true });
    let then_fetch = |action, report| acknowledged(action, Check::Report(report));
    let lock = |action, report| then_fetch(GameAction::DoAllegianceLockAction { action }, report);
    let house = |action| acknowledged(GameAction::DoAllegianceHouseAction { action }, Check::Nothing);
    let request = match *step {
        Info(_) => {
            checked(GameAction::AllegianceInfoRequest { target_name: character_name }, Check::Nothing, move |state| {
                let member = state.interactions.allegiance_info.as_ref().and_then(|(id, profile)| profile.member(*id));
                member.is_some_and(|member| is_same_name(&member.name, &name))
            })
        }
        Broadcast(_) => return speak_on(Channel::AllegianceBroadcast, &text),
        SetMotd(_) | SetName(_) | SetOfficerTitle(..) if text.is_empty() => return Err(Refusal::NoText),
        SetMotd(_) => then_fetch(GameAction::SetMotd { message: text }, Report::Motd),
        ClearMotd => then_fetch(GameAction::ClearMotd, Report::Motd),
        SetName(_) => acknowledged(GameAction::SetAllegianceName { name: text }, refresh()),
        ClearName => acknowledged(GameAction::ClearAllegianceName, refresh()),
        SetOfficer(_, level) | SetOfficerTitle(_, level) if !AllegianceOfficerLevel::ALL.contains(&level) => {
            return Err(Refusal::NoSuchOfficerLevel);
        }
        SetOfficer(_, level) => {
            listed(GameAction::SetAllegianceOfficer { character_name, level }, Report::Officers, &name, true)
        }
        RemoveOfficer(_) => {
            listed(GameAction::RemoveAllegianceOfficer { character_name }, Report::Officers, &name, false)
        }
        ClearOfficers => then_fetch(GameAction::ClearAllegianceOfficers, Report::Officers),
        SetOfficerTitle(_, level) => {
            then_fetch(GameAction::SetAllegianceOfficerTitle { level, title: text }, Report::OfficerTitles)
        }
        ClearOfficerTitles => then_fetch(GameAction::ClearAllegianceOfficerTitles, Report::OfficerTitles),
        Boot(_) | BootAccount(_) => {
            let action =
                GameAction::BreakAllegianceBoot { character_name, whole_account: matches!(step, BootAccount(_)) };
            let before = member_count(state);
            checked(action, refresh(), move |state| member_count(state) < before)
        }
        Ban(_) => ban(state, character_name),
        Unban(_) => listed(GameAction::RemoveAllegianceBan { character_name }, Report::Bans, &name, false),
        Lock => lock(AllegianceLockAction::On, Report::Lock),
        Unlock => lock(AllegianceLockAction::Off, Report::Lock),
        ToggleLock => lock(AllegianceLockAction::Toggle, Report::Lock),
        Approve(_) => {
            listed(GameAction::SetAllegianceApprovedVassal { character_name }, Report::ApprovedVassals, &name, true)
        }
        ClearApproved => lock(AllegianceLockAction::ClearApproved, Report::ApprovedVassals),
        Gag(_) | Ungag(_) => {
            acknowledged(GameAction::AllegianceChatGag { character_name, on: matches!(step, Gag(_)) }, Check::Nothing)
        }
        ChatBoot(..) => acknowledged(GameAction::AllegianceChatBoot { character_name, reason: text }, Check::Nothing),
        OpenHouse => house(AllegianceHouseAction::GuestOpen),
        CloseHouse => house(AllegianceHouseAction::GuestClose),
        OpenStorage => house(AllegianceHouseAction::StorageOpen),
        CloseStorage => house(AllegianceHouseAction::StorageClose),
    };
    request.send()
}

impl AllegianceOfficerLevel {
    /// From the lowest.
    pub const ALL: [Self; 3] = [Self::Speaker, Self::Seneschal, Self::Castellan];
}
