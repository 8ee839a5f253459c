//! Questions, allegiances and friends.

use super::move_to::REACH;
use super::{ProtocolViolation, ServerWorld};
use crate::game::is_same_name;
use crate::net::messages::*;
use crate::space::Guid;
use std::time::Duration;

const QUESTION_LASTS: Duration = Duration::from_secs(30);

impl ServerWorld {
    /// As with ACE, the text of a request to join or to swear is only the asker's name.
    pub(super) fn ask(&mut self, player: Guid, confirmation_type: ConfirmationType, asker: Guid, text: String) {
        let Some(session) = self.sessions.get_mut(&player) else { return };
        let context_id = session.events_sent;
        session.confirmation = Some((confirmation_type, context_id, asker));
        self.send_event(player, GameEvent::CharacterConfirmationRequest { confirmation_type, context_id, text });
        self.after(QUESTION_LASTS, player, move |world| world.time_question_out(player, confirmation_type, context_id));
    }

    /// ACE closes an offer by itself. It keeps any other question, and counts on the client to answer no.
    fn time_question_out(&mut self, player: Guid, confirmation_type: ConfirmationType, context_id: u32) {
        let open = self.sessions.get(&player).and_then(|session| session.confirmation);
        if open.is_none_or(|(kind, context, _)| kind != confirmation_type || context != context_id) {
            return;
        }
        self.send_event(player, GameEvent::CharacterConfirmationDone { confirmation_type, context_id });
        if matches!(confirmation_type, ConfirmationType::YesNo | ConfirmationType::CraftInteraction) {
            self.send_system_chat(player, "You waited too long to answer.".into());
        } else {
            self.handle_confirmation(player, confirmation_type, context_id, false);
        }
    }

    pub(super) fn handle_confirmation(&mut self, player: Guid, kind: ConfirmationType, context: u32, is_yes: bool) {
        let asked = self.sessions.get_mut(&player).and_then(|session| {
            session
                .confirmation
                .take_if(|(asked_kind, asked_context, _)| *asked_kind == kind && *asked_context == context)
        });
        match (kind, asked) {
            (ConfirmationType::YesNo, None) => self.violations.note(ProtocolViolation::StaleAnswer),
            (_, None) => {}
            (ConfirmationType::CraftInteraction, Some((.., target))) => self.confirm_tinkering(player, target, is_yes),
            (ConfirmationType::YesNo, _) => {
                self.send_system_chat(player, format!("You answered {}.", if is_yes { "yes" } else { "no" }))
            }
            (_, Some((.., asker))) if !is_yes => {
                self.send_system_chat(asker, format!("{} declines.", self.actors[&player].name()))
            }
            (ConfirmationType::Fellowship, Some((.., asker))) => self.join_fellowship(player, asker),
            (_, Some((.., asker))) if self.monarch(player) != asker => self.set_patron(asker, Some(player)),
            _ => {}
        }
    }

    fn patron(&self, player: Guid) -> Option<Guid> {
        self.characters.get(&player)?.patron
    }

    pub(super) fn monarch(&self, player: Guid) -> Guid {
        std::iter::successors(Some(player), |member| self.patron(*member)).last().unwrap_or(player)
    }

    fn vassals(&self, player: Guid) -> Vec<Guid> {
        self.characters.get(&player).into_iter().flat_map(|character| &character.vassals).copied().collect()
    }

    /// Those who hear a channel of the player's allegiance. With none named, all its members.
    pub(super) fn allegiance_members(&self, player: Guid, channel: Option<Channel>) -> Vec<Guid> {
        match channel {
            Some(Channel::Vassals) => self.vassals(player),
            Some(Channel::Patron) => self.patron(player).into_iter().collect(),
            Some(Channel::Monarch) => self.patron(player).map(|patron| self.monarch(patron)).into_iter().collect(),
            Some(Channel::CoVassals) => self
                .patron(player)
                .into_iter()
                .flat_map(|patron| [self.vassals(patron), vec![patron]].concat())
                .collect(),
            _ => {
                let mut members = Vec::new();
                let mut waiting = vec![self.monarch(player)];
                while let Some(member) = waiting.pop() {
                    members.push(member);
                    waiting.extend(self.vassals(member));
                }
                members.sort_unstable();
                members
            }
        }
    }

    /// Changes a character's patron and tells nobody. It gives the one before.
    pub(super) fn link_to_patron(&mut self, vassal: Guid, patron: Option<Guid>) -> Option<Guid> {
        let before = std::mem::replace(&mut self.characters.get_mut(&vassal)?.patron, patron);
        if let Some(former) = before.and_then(|former| self.characters.get_mut(&former)) {
            former.vassals.remove(&vassal);
        }
        if let Some(patron) = patron.and_then(|patron| self.characters.get_mut(&patron)) {
            patron.vassals.insert(vassal);
        }
        before
    }

    pub(super) fn set_patron(&mut self, vassal: Guid, patron: Option<Guid>) {
        let before = self.link_to_patron(vassal, patron);
        for player in [vassal].into_iter().chain(patron).chain(before) {
            self.describe_allegiance(player);
            if Some(player) != patron {
                self.list_rooms(player);
            }
        }
    }

    pub(super) fn list_rooms(&mut self, player: Guid) {
        let is_sworn = self.patron(player).is_some() || !self.vassals(player).is_empty();
        let [general, trade, lfg, roleplay] = [2, 3, 4, 5].map(RoomId);
        let allegiance = RoomId(if is_sworn { self.monarch(player).0 } else { 0 });
        self.send_event(
            player,
            GameEvent::SetTurbineChatChannels(Rooms { allegiance, general, trade, lfg, roleplay, ..Rooms::default() }),
        );
    }

    fn describe_allegiance(&mut self, player: Guid) {
        let profile = Box::new(self.allegiance_profile(player));
        self.send_event(player, GameEvent::AllegianceUpdate { rank: self.rank(player).into(), profile });
    }

    /// One more than that of the second highest vassal, and at least that of the highest.
    fn rank(&self, player: Guid) -> u16 {
        let mut ranks: Vec<u16> = self.vassals(player).into_iter().map(|vassal| self.rank(vassal)).collect();
        ranks.sort_unstable();
        let highest = ranks.pop().unwrap_or_default();
        highest.max(ranks.pop().unwrap_or_default() + 1)
    }

    fn followers(&self, player: Guid) -> u32 {
        self.vassals(player).into_iter().map(|vassal| 1 + self.followers(vassal)).sum()
    }

    pub(super) fn allegiance_profile(&self, player: Guid) -> Allegiance {
        let member = |character_id| {
            let character = &self.characters[&character_id];
            let mut flags = AllegianceIndex::HAS_ALLEGIANCE_AGE | AllegianceIndex::HAS_PACKED_LEVEL;
            flags.set(AllegianceIndex::LOGGED_IN, self.sessions.contains_key(&character_id));
            Member {
                character_id,
                flags,
                rank: self.rank(character_id),
                xp_tithed: self.standings.get(&character_id).map_or(0, |standing| standing.passed_up),
                level: Some(character.level),
                name: character.name.clone(),
                ..Member::default()
            }
        };
        let monarch = self.monarch(player);
        let members = self.allegiance_members(player, None);
        let vassals = self.vassals(player);
        let near = self.patron(player).into_iter().chain([player]).chain(vassals.iter().copied());
        let records = near
            .filter_map(|guid| Some(Vassal { tree_parent: self.patron(guid)?, allegiance_data: member(guid) }))
            .collect();
        let total_members = members.len() as u32;
        let name = self.allegiances.get(&monarch).and_then(|rules| rules.name.clone());
        Allegiance {
            total_members,
            total_vassals: self.followers(player),
            allegiance_name: name.unwrap_or_else(|| self.character_name(monarch)),
            chat_room_id: RoomId(monarch.0),
            monarch_data: (total_members > 1).then(|| member(monarch)),
            records,
            ..Default::default()
        }
    }

    fn list_friends(&mut self, player: Guid, friends: Vec<Guid>, r#type: FriendsUpdateTypeFlag) {
        let describe = |friend_id| Friend {
            friend_id,
            online: self.sessions.contains_key(&friend_id),
            name: self.characters[&friend_id].name.clone(),
            ..Friend::default()
        };
        self.send_event(
            player,
            GameEvent::FriendsListUpdate { friends: friends.into_iter().map(describe).collect(), r#type },
        );
    }

    pub(super) fn send_social_state(&mut self, player: Guid) {
        self.send_titles_and_contracts(player);
        self.list_friends(
            player,
            self.characters[&player].friends.iter().copied().collect(),
            FriendsUpdateTypeFlag::FullList,
        );
        if !self.characters[&player].squelched.is_empty() {
            self.list_squelches(player);
        }
        self.update_friends(player);
    }

    /// ACE tells of each room that a player enters or leaves by an error that is none, and lists the rooms each time.
    pub(super) fn change_rooms(&mut self, player: Guid, r#type: WeenieError) {
        for room in ["General", "Trade", "LFG"] {
            self.send_event(player, GameEvent::WeenieErrorWithString { r#type, text: room.into() });
            self.list_rooms(player);
        }
    }

    pub(super) fn update_friends(&mut self, player: Guid) {
        let friends = self.sessions.keys().copied().filter(|friend| self.characters[friend].friends.contains(&player));
        for friend in friends.collect::<Vec<_>>() {
            self.list_friends(friend, vec![player], FriendsUpdateTypeFlag::FriendStatusChanged);
        }
    }

    fn swear_allegiance(&mut self, player: Guid, patron: Guid) {
        if self.patron(player).is_some() || self.monarch(patron) == player {
            self.send_error(player, WeenieError::YouveAlreadySwornAllegiance);
        } else if !self.is_near(player, patron, REACH) {
            self.send_error(player, WeenieError::CantGetThere);
        } else if self.allegiances.get(&self.monarch(patron)).is_some_and(|rules| !rules.admits(player)) {
            self.send_system_chat(
                player,
                format!("{} is not accepting allegiance requests.", self.character_name(patron)),
            );
        } else if self.has_option(patron, CharacterOption::IgnoreAllegianceRequests) {
            self.send_error(player, WeenieError::CharacterNotAvailable);
        } else {
            self.ask(patron, ConfirmationType::SwearAllegiance, player, self.actors[&player].name());
        }
    }

    /// Gives back an action that is not about an allegiance or a friend.
    pub(super) fn handle_social_action(&mut self, player: Guid, action: GameAction) -> Option<GameAction> {
        let named = |name: &str| {
            self.characters
                .iter()
                .find(|(guid, character)| **guid != player && is_same_name(&character.name, name))
                .map(|(guid, _)| *guid)
        };
        match action {
            GameAction::SwearAllegiance { object_id: patron } => self.swear_allegiance(player, patron),
            GameAction::BreakAllegiance { object_id } if self.patron(player) == Some(object_id) => {
                self.set_patron(player, None)
            }
            GameAction::BreakAllegiance { object_id } if self.patron(object_id) == Some(player) => {
                self.set_patron(object_id, None)
            }
            GameAction::AllegianceUpdateRequest { .. } => self.describe_allegiance(player),
            GameAction::AddFriend { character_name: name } if named(&name).is_none() => {
                self.send_system_chat(player, "There is no such character.".into())
            }
            GameAction::AddFriend { character_name } => {
                let friend = named(&character_name)?;
                self.characters.get_mut(&player)?.friends.insert(friend);
                self.list_friends(player, vec![friend], FriendsUpdateTypeFlag::FriendAdded);
            }
            GameAction::RemoveFriend { object_id } => {
                let friend = self.characters.get_mut(&player)?.friends.take(&object_id)?;
                self.list_friends(player, vec![friend], FriendsUpdateTypeFlag::FriendRemoved);
            }
            other => return Some(other),
        }
        None
    }
}
