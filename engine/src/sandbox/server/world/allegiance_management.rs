//! An allegiance's name, message, officers, bans and lock. As on ACE, nearly all of it is told only in the chat.

use super::ServerWorld;
use crate::net::messages::*;
use crate::space::Guid;
use std::collections::{BTreeMap, BTreeSet};

/// Above the officers' levels.
const MONARCH: u32 = 4;

/// What is kept of an allegiance, beside who is sworn to whom.
#[derive(Default)]
pub(super) struct AllegianceRules {
    pub name: Option<String>,
    pub motd: Option<String>,
    pub officers: BTreeMap<Guid, AllegianceOfficerLevel>,
    titles: BTreeMap<u32, String>,
    bans: BTreeSet<Guid>,
    approved: BTreeSet<Guid>,
    is_locked: bool,
}

impl AllegianceRules {
    pub(super) fn admits(&self, player: Guid) -> bool {
        !self.bans.contains(&player) && (!self.is_locked || self.approved.contains(&player))
    }

    fn title(&self, level: AllegianceOfficerLevel) -> String {
        self.titles.get(&level.into()).cloned().unwrap_or_else(|| level.to_string())
    }
}

/// The lowest level that may take an action, and the player that it is about. `None` for any other action.
fn authority_for(action: &GameAction) -> Option<(u32, Option<&str>)> {
    use AllegianceLockAction::{Check, CheckApproved};
    use GameAction::*;
    Some(match action {
        QueryMotd | QueryAllegianceName | ListAllegianceOfficers | ListAllegianceOfficerTitles | ListAllegianceBans => {
            (0, None)
        }
        DoAllegianceLockAction { action: Check | CheckApproved } | RecallAllegianceHometown => (0, None),
        SetMotd { .. } | ClearMotd => (1, None),
        AllegianceChatGag { character_name, .. } | AllegianceChatBoot { character_name, .. } => {
            (1, Some(character_name))
        }
        DoAllegianceLockAction { .. } => (2, None),
        AllegianceInfoRequest { target_name: character_name }
        | SetAllegianceOfficer { character_name, .. }
        | RemoveAllegianceOfficer { character_name }
        | BreakAllegianceBoot { character_name, .. }
        | AddAllegianceBan { character_name }
        | RemoveAllegianceBan { character_name } => (2, Some(character_name)),
        SetAllegianceName { .. }
        | ClearAllegianceName
        | SetAllegianceOfficerTitle { .. }
        | ClearAllegianceOfficerTitles => (3, None),
        DoAllegianceHouseAction { .. } => (3, None),
        SetAllegianceApprovedVassal { character_name } => (3, Some(character_name)),
        ClearAllegianceOfficers => (MONARCH, None),
        _ => return None,
    })
}

impl ServerWorld {
    /// Gives back an action that is not about managing an allegiance.
    pub(super) fn handle_management_action(&mut self, player: Guid, action: GameAction) -> Option<GameAction> {
        let Some((needed, name)) = authority_for(&action) else { return Some(action) };
        let monarch = self.monarch(player);
        let officer = self.allegiances.entry(monarch).or_default().officers.get(&player).copied();
        let level = if player == monarch { MONARCH } else { officer.map_or(0, u32::from) };
        let is_about_outsider = matches!(
            action,
            GameAction::AddAllegianceBan { .. }
                | GameAction::RemoveAllegianceBan { .. }
                | GameAction::SetAllegianceApprovedVassal { .. }
        );
        let subject = name.map_or(Some(player), |name| self.character_named(name));
        let subject = subject.filter(|subject| is_about_outsider || self.monarch(*subject) == monarch);
        match (subject, &action) {
            _ if self.allegiance_members(player, None).len() < 2 => {
                self.send_error(player, WeenieError::YouAreNotInAllegiance)
            }
            _ if level < needed => self.send_error(player, WeenieError::YouDoNotHaveAuthorityInAllegiance),
            (None, _) => self.send_system_chat(player, format!("{} not found", name?)),
            (_, GameAction::RecallAllegianceHometown) => {
                self.send_error(player, WeenieError::YourAllegianceDoesNotHaveHometown)
            }
            (_, GameAction::DoAllegianceHouseAction { .. }) => {
                self.send_error(player, WeenieError::YourMonarchDoesNotOwnAMansionOrVilla)
            }
            (Some(target_id), GameAction::AllegianceInfoRequest { .. }) => {
                let profile = Box::new(self.allegiance_profile(target_id));
                self.send_event(player, GameEvent::AllegianceInfoResponse { target_id, profile });
            }
            (Some(subject), _) if name.is_some() && subject == monarch => {
                self.send_system_chat(player, "You cannot do that to the monarch.".into());
            }
            (Some(subject), _) => {
                let text = self.report(monarch, &action).or_else(|| self.change_rules(player, subject, &action))?;
                self.send_system_chat(player, text);
            }
        }
        None
    }

    /// In ACE's own form, in which a client finds the rows.
    fn report(&self, monarch: Guid, action: &GameAction) -> Option<String> {
        let rules = self.allegiances.get(&monarch)?;
        let list = |heading: &str, players: &BTreeSet<Guid>| match players.len() {
            0 => "The list is currently empty.".to_owned(),
            _ => players.iter().fold(heading.to_owned(), |list, player| list + "\n" + &self.character_name(*player)),
        };
        Some(match action {
            GameAction::QueryMotd => {
                rules.motd.clone().unwrap_or("Your allegiance has not set a message of the day.".into())
            }
            GameAction::QueryAllegianceName => {
                rules.name.clone().unwrap_or("Your allegiance has not set a name.".into())
            }
            GameAction::ListAllegianceOfficers => {
                let row = |(officer, level): (&Guid, &_)| {
                    format!("{} ({})\n", self.character_name(*officer), rules.title(*level))
                };
                let rows: String = rules.officers.iter().map(row).collect();
                format!("Allegiance Officers:\n{} (Monarch)\n{rows}", self.character_name(monarch))
            }
            GameAction::ListAllegianceOfficerTitles => {
                let rows =
                    AllegianceOfficerLevel::ALL.map(|level| format!("{}. {}\n", u32::from(level), rules.title(level)));
                format!("Allegiance Officer Titles:\n{}", rows.concat())
            }
            GameAction::ListAllegianceBans => list("Allegiance ban list:", &rules.bans),
            GameAction::DoAllegianceLockAction { action: AllegianceLockAction::CheckApproved } => {
                list("Approved vassals:", &rules.approved)
            }
            GameAction::DoAllegianceLockAction { action: AllegianceLockAction::Check } => {
                format!("The allegiance is currently {}.", if rules.is_locked { "locked" } else { "unlocked" })
            }
            _ => return None,
        })
    }

    /// Gives what the officer is told.
    fn change_rules(&mut self, officer: Guid, subject: Guid, action: &GameAction) -> Option<String> {
        use GameAction::*;
        let monarch = self.monarch(officer);
        let name = self.character_name(subject);
        if matches!(action, BreakAllegianceBoot { .. } | AddAllegianceBan { .. }) && self.monarch(subject) == monarch {
            self.allegiances.get_mut(&monarch)?.officers.remove(&subject);
            self.set_patron(subject, None);
        }
        let rules = self.allegiances.get_mut(&monarch)?;
        match action {
            SetMotd { message } => rules.motd = Some(format!("\"{message}\" -- {name}")),
            ClearMotd => rules.motd = None,
            SetAllegianceName { name } => rules.name = Some(name.clone()),
            ClearAllegianceName => rules.name = None,
            SetAllegianceOfficer { level, .. } if AllegianceOfficerLevel::ALL.contains(level) => {
                rules.officers.insert(subject, *level);
                return Some(format!("{name} is now {}.", rules.title(*level)));
            }
            RemoveAllegianceOfficer { .. } => _ = rules.officers.remove(&subject),
            ClearAllegianceOfficers => rules.officers.clear(),
            SetAllegianceOfficerTitle { level, title } if AllegianceOfficerLevel::ALL.contains(level) => {
                rules.titles.insert((*level).into(), title.clone());
            }
            ClearAllegianceOfficerTitles => rules.titles.clear(),
            AddAllegianceBan { .. } => _ = rules.bans.insert(subject),
            RemoveAllegianceBan { .. } => _ = rules.bans.remove(&subject),
            SetAllegianceApprovedVassal { .. } => _ = rules.approved.insert(subject),
            DoAllegianceLockAction { action: AllegianceLockAction::ClearApproved } => rules.approved.clear(),
            DoAllegianceLockAction { action: AllegianceLockAction::Toggle } => rules.is_locked ^= true,
            DoAllegianceLockAction { action } => rules.is_locked = *action == AllegianceLockAction::On,
            BreakAllegianceBoot { .. } => return Some(format!("{name} has been removed from the allegiance.")),
            _ => return Some("The sandbox does not do that.".into()),
        }
        Some("You have changed the allegiance's rules.".into())
    }
}
