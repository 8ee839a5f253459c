//! Bands of players who share experience and a channel.

use super::Realm;
use crate::net::messages::*;
use crate::space::Guid;

const MOST_FELLOWS: usize = 9;

pub(super) struct Band {
    name: String,
    /// The leader is first.
    members: Vec<Guid>,
    shares_experience: bool,
    is_open: bool,
}

impl Realm {
    fn band_of(&self, player: Guid) -> Option<usize> {
        self.bands.iter().position(|band| band.members.contains(&player))
    }

    pub(super) fn fellows(&self, player: Guid) -> Vec<Guid> {
        self.band_of(player).map(|band| self.bands[band].members.clone()).unwrap_or_default()
    }

    pub(super) fn sharers(&self, player: Guid) -> Vec<Guid> {
        if self.band_of(player).is_some_and(|band| self.bands[band].shares_experience) {
            self.fellows(player)
        } else {
            vec![player]
        }
    }

    fn fellow(&self, player: Guid) -> Fellow {
        let career = &self.careers[&player];
        let [max_health, max_stamina, max_mana] = [0, 1, 2].map(|it| career.most(it));
        let [current_health, current_stamina, current_mana] = career.vitals.map(|it| it.current);
        Fellow {
            name: career.name.clone(),
            level: career.level,
            max_health,
            max_stamina,
            max_mana,
            current_health,
            current_stamina,
            current_mana,
            ..Fellow::default()
        }
    }

    pub(super) fn tell_fellows_of(&mut self, object_id: Guid) {
        for member in self.fellows(object_id) {
            self.tell_event(
                member,
                GameEvent::FellowshipUpdateFellow {
                    object_id,
                    fellow: Box::new(self.fellow(object_id)),
                    update_type: FellowUpdateType::Vitals,
                },
            );
        }
    }

    fn describe_band(&mut self, player: Guid) {
        let Some(Band { name, members, shares_experience, is_open }) = self.band_of(player).map(|it| &self.bands[it])
        else {
            return;
        };
        let fellowship = Fellowship {
            members: members.iter().map(|it| (*it, self.fellow(*it))).collect(),
            name: name.clone(),
            leader_id: members[0],
            share_xp: *shares_experience,
            open: *is_open,
            ..Fellowship::default()
        };
        for it in self.fellows(player).iter() {
            self.tell_event(*it, GameEvent::FellowshipFullUpdate(Box::new(fellowship.clone())));
        }
    }

    pub(super) fn join_band(&mut self, recruit: Guid, recruiter: Guid) {
        let has_room = |band: &usize| self.bands[*band].members.len() < MOST_FELLOWS && self.band_of(recruit).is_none();
        for band in self.band_of(recruiter).filter(has_room) {
            self.bands[band].members.push(recruit);
        }
        self.describe_band(recruiter);
    }

    pub(super) fn leave_band(&mut self, player: Guid, news: &GameEvent) {
        let members = self.fellows(player);
        for member in members.iter() {
            self.tell_event(*member, news.clone());
        }
        self.bands.retain_mut(|band| {
            band.members.retain(|it| *it != player && !(*news == GameEvent::FellowshipDisband && members.contains(it)));
            !band.members.is_empty()
        });
        for it in members.iter().find(|it| **it != player) {
            self.describe_band(*it);
        }
    }

    /// Gives back an action that is not about a fellowship.
    pub(super) fn manage_band(&mut self, player: Guid, action: GameAction) -> Option<GameAction> {
        use GameAction::*;
        let band = self.band_of(player);
        let members = self.fellows(player);
        let leads = members.first() == Some(&player);
        match action {
            FellowshipCreate { name, share_xp } if band.is_none() => {
                self.bands.push(Band { name, members: vec![player], shares_experience: share_xp, is_open: false })
            }
            FellowshipQuit { disband: true } if leads => self.leave_band(player, &GameEvent::FellowshipDisband),
            FellowshipQuit { .. } => self.leave_band(player, &GameEvent::FellowshipQuit { object_id: player }),
            FellowshipRecruit { object_id: recruit } if leads || band.is_some_and(|it| self.bands[it].is_open) => {
                match () {
                    () if !self.presences.contains_key(&recruit) || self.band_of(recruit).is_some() => {
                        self.object(player, WeenieError::CharacterNotAvailable)
                    }
                    () if self.has_option(recruit, CharacterOption::IgnoreFellowshipRequests) => {
                        self.object(player, WeenieError::FellowshipIgnoringRequests)
                    }
                    () if self.has_option(recruit, CharacterOption::AutomaticallyAcceptFellowshipRequests) => {
                        self.join_band(recruit, player)
                    }
                    () => self.ask(recruit, ConfirmationType::Fellowship, player, self.actors[&player].name()),
                }
            }
            FellowshipDismiss { object_id } if leads && members.contains(&object_id) => {
                self.leave_band(object_id, &GameEvent::FellowshipDismiss { object_id })
            }
            FellowshipAssignNewLeader { object_id } if leads => {
                self.bands[band?].members.sort_by_key(|it| *it != object_id)
            }
            FellowshipChangeOpenness { open } if leads => self.bands[band?].is_open = open,
            FellowshipRecruit { .. }
            | FellowshipDismiss { .. }
            | FellowshipAssignNewLeader { .. }
            | FellowshipChangeOpenness { .. } => self.object(player, WeenieError::YouMustBeLeaderOfFellowship),
            FellowshipCreate { .. } | FellowshipUpdateRequest { .. } => {}
            other => return Some(other),
        }
        self.describe_band(player);
        None
    }
}
