//! Fellowships, whose members share experience and a channel.

use super::ServerWorld;
use crate::net::messages::*;
use crate::sandbox::server::character::VITALS;
use crate::space::Guid;

const MOST_FELLOWS: usize = 9;

pub(super) struct FellowshipState {
    name: String,
    /// The leader is first.
    members: Vec<Guid>,
    shares_experience: bool,
    is_open: bool,
}

impl ServerWorld {
    fn fellowship_of(&self, player: Guid) -> Option<usize> {
        self.fellowships.iter().position(|fellowship| fellowship.members.contains(&player))
    }

    pub(super) fn fellows(&self, player: Guid) -> Vec<Guid> {
        self.fellowship_of(player).map(|fellowship| self.fellowships[fellowship].members.clone()).unwrap_or_default()
    }

    pub(super) fn sharers(&self, player: Guid) -> Vec<Guid> {
        if self.fellowship_of(player).is_some_and(|fellowship| self.fellowships[fellowship].shares_experience) {
            self.fellows(player)
        } else {
            vec![player]
        }
    }

    fn fellow(&self, player: Guid) -> Fellow {
        let character = &self.characters[&player];
        let [max_health, max_stamina, max_mana] = VITALS.map(|vital| character.max_vital(vital));
        let [current_health, current_stamina, current_mana] = character.vitals.map(|vital| vital.current);
        Fellow {
            name: character.name.clone(),
            level: character.level,
            max_health,
            max_stamina,
            max_mana,
            current_health,
            current_stamina,
            current_mana,
            ..Fellow::default()
        }
    }

    pub(super) fn update_fellows(&mut self, object_id: Guid) {
        for member in self.fellows(object_id) {
            self.send_event(
                member,
                GameEvent::FellowshipUpdateFellow {
                    object_id,
                    fellow: Box::new(self.fellow(object_id)),
                    update_type: FellowUpdateType::Vitals,
                },
            );
        }
    }

    fn describe_fellowship(&mut self, player: Guid) {
        let Some(FellowshipState { name, members, shares_experience, is_open }) =
            self.fellowship_of(player).map(|index| &self.fellowships[index])
        else {
            return;
        };
        let fellowship = Fellowship {
            members: members.iter().map(|member| (*member, self.fellow(*member))).collect(),
            name: name.clone(),
            leader_id: members[0],
            share_xp: *shares_experience,
            open: *is_open,
            ..Fellowship::default()
        };
        for member in self.fellows(player) {
            self.send_event(member, GameEvent::FellowshipFullUpdate(Box::new(fellowship.clone())));
        }
    }

    pub(super) fn join_fellowship(&mut self, recruit: Guid, recruiter: Guid) {
        let has_room = |fellowship: &usize| {
            self.fellowships[*fellowship].members.len() < MOST_FELLOWS && self.fellowship_of(recruit).is_none()
        };
        if let Some(fellowship) = self.fellowship_of(recruiter).filter(has_room) {
            self.fellowships[fellowship].members.push(recruit);
        }
        self.describe_fellowship(recruiter);
    }

    pub(super) fn leave_fellowship(&mut self, player: Guid, update: &GameEvent) {
        let members = self.fellows(player);
        for member in members.iter() {
            self.send_event(*member, update.clone());
        }
        let is_disbanded = *update == GameEvent::FellowshipDisband;
        let is_leaving = |member: &Guid| *member == player || (is_disbanded && members.contains(member));
        self.fellowships.retain_mut(|fellowship| {
            fellowship.members.retain(|member| !is_leaving(member));
            !fellowship.members.is_empty()
        });
        if let Some(member) = members.iter().find(|member| **member != player) {
            self.describe_fellowship(*member);
        }
    }

    fn recruit(&mut self, recruiter: Guid, recruit: Guid) {
        if !self.sessions.contains_key(&recruit) || self.fellowship_of(recruit).is_some() {
            self.send_error(recruiter, WeenieError::CharacterNotAvailable);
        } else if self.has_option(recruit, CharacterOption::IgnoreFellowshipRequests) {
            self.send_error(recruiter, WeenieError::FellowshipIgnoringRequests);
        } else if self.has_option(recruit, CharacterOption::AutomaticallyAcceptFellowshipRequests) {
            self.join_fellowship(recruit, recruiter);
        } else {
            self.ask(recruit, ConfirmationType::Fellowship, recruiter, self.actors[&recruiter].name());
        }
    }

    /// Gives back an action that is not about a fellowship.
    pub(super) fn handle_fellowship_action(&mut self, player: Guid, action: GameAction) -> Option<GameAction> {
        use GameAction::*;
        let fellowship = self.fellowship_of(player);
        let members = self.fellows(player);
        let leads = members.first() == Some(&player);
        match action {
            FellowshipCreate { name, share_xp } if fellowship.is_none() => self.fellowships.push(FellowshipState {
                name,
                members: vec![player],
                shares_experience: share_xp,
                is_open: false,
            }),
            FellowshipQuit { disband: true } if leads => self.leave_fellowship(player, &GameEvent::FellowshipDisband),
            FellowshipQuit { .. } => self.leave_fellowship(player, &GameEvent::FellowshipQuit { object_id: player }),
            FellowshipRecruit { object_id: recruit }
                if leads || fellowship.is_some_and(|index| self.fellowships[index].is_open) =>
            {
                self.recruit(player, recruit)
            }
            FellowshipDismiss { object_id } if leads && members.contains(&object_id) => {
                self.leave_fellowship(object_id, &GameEvent::FellowshipDismiss { object_id })
            }
            FellowshipAssignNewLeader { object_id } if leads => {
                self.fellowships[fellowship?].members.sort_by_key(|member| *member != object_id)
            }
            FellowshipChangeOpenness { open } if leads => self.fellowships[fellowship?].is_open = open,
            FellowshipRecruit { .. }
            | FellowshipDismiss { .. }
            | FellowshipAssignNewLeader { .. }
            | FellowshipChangeOpenness { .. } => self.send_error(player, WeenieError::YouMustBeLeaderOfFellowship),
            FellowshipCreate { .. } | FellowshipUpdateRequest { .. } => {}
            other => return Some(other),
        }
        self.describe_fellowship(player);
        None
    }
}
