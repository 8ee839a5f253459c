//! The player's fellowship, allegiance, friends, squelches and chat rooms.

use super::Interactions;
use crate::game::limits::{LONGEST_LIST, push_within_limit};
use crate::game::{Event, Report, SocialList};
use crate::net::messages::*;
use crate::space::Guid;
use std::sync::Arc;

/// Compares characters' names in any letter case, and with or without the `+` that marks an administrator.
pub fn is_same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.trim().trim_start_matches('+').chars().flat_map(char::to_lowercase)
    }
    letters(one).eq(letters(other))
}

impl Interactions {
    /// Whether a player is in the player's fellowship.
    pub fn is_fellow(&self, player: Guid) -> bool {
        self.fellowship.as_ref().is_some_and(|fellowship| fellowship.members.get(player).is_some())
    }

    /// The players who are not heard, each with its name.
    pub fn squelched(&self) -> impl Iterator<Item = &Squelch> {
        self.squelches.character_hash.values()
    }

    /// `None` for a room that the player is not in.
    pub(in crate::game) fn room_id(&self, room: ChatType) -> Option<RoomId> {
        let id = match room {
            // ACE names the room to a new vassal, and not to its patron.
            ChatType::Allegiance if self.rooms.allegiance.0 == 0 => self.allegiance.as_ref()?.chat_room_id,
            ChatType::Allegiance => self.rooms.allegiance,
            ChatType::General => self.rooms.general,
            ChatType::Trade => self.rooms.trade,
            ChatType::LFG => self.rooms.lfg,
            ChatType::Roleplay => self.rooms.roleplay,
            ChatType::Olthoi => self.rooms.olthoi,
            _ => self.rooms.society,
        };
        (id.0 != 0).then_some(id)
    }

    pub(super) fn learn_of_others(&mut self, event: &GameEvent, player: Guid) -> Option<Event> {
        let changed = match *event {
            GameEvent::FellowshipFullUpdate(ref fellowship) => {
                self.fellowship = Some(Fellowship::clone(fellowship));
                SocialList::Fellowship
            }
            GameEvent::FellowshipUpdateFellow { object_id, ref fellow, .. } => {
                self.fellowship.as_mut()?.members.insert_within(LONGEST_LIST, object_id, Fellow::clone(fellow));
                SocialList::Fellowship
            }
            GameEvent::FellowshipQuit { object_id } | GameEvent::FellowshipDismiss { object_id }
                if object_id != player =>
            {
                self.fellowship.as_mut()?.members.remove(object_id);
                SocialList::Fellowship
            }
            GameEvent::FellowshipQuit { .. } | GameEvent::FellowshipDismiss { .. } | GameEvent::FellowshipDisband => {
                self.fellowship = None;
                SocialList::Fellowship
            }
            GameEvent::AllegianceUpdate { ref profile, .. } => {
                let allegiance = profile.monarch_data.is_some().then(|| Arc::new(Allegiance::clone(profile)));
                let before = std::mem::replace(&mut self.allegiance, allegiance);
                let monarch = |allegiance: &Option<Arc<Allegiance>>| {
                    Some(allegiance.as_ref()?.monarch_data.as_ref()?.character_id)
                };
                if monarch(&before) != monarch(&self.allegiance) {
                    Arc::make_mut(&mut self.reports).retain(|report, _| *report == Report::Consent);
                }
                if before.is_none() && self.allegiance.is_none() {
                    return None;
                }
                SocialList::Allegiance
            }
            GameEvent::AllegianceInfoResponse { target_id, ref profile } => {
                self.allegiance_info = Some((target_id, Arc::new(Allegiance::clone(profile))));
                SocialList::Allegiance
            }
            GameEvent::AllegianceLoginNotification { character_id, is_logged_in } => {
                let Allegiance { monarch_data, records, .. } = Arc::make_mut(self.allegiance.as_mut()?);
                let mut members =
                    monarch_data.iter_mut().chain(records.iter_mut().map(|record| &mut record.allegiance_data));
                let member = members.find(|member| member.character_id == character_id)?;
                member.flags.set(AllegianceIndex::LOGGED_IN, is_logged_in);
                SocialList::Allegiance
            }
            GameEvent::FriendsListUpdate { ref friends, r#type } => {
                self.update_friends(&friends[..friends.len().min(LONGEST_LIST)], r#type);
                SocialList::Friends
            }
            GameEvent::SetSquelchDb(ref squelches) => {
                let character_hash = squelches.character_hash.iter().take(LONGEST_LIST).cloned().collect();
                let global_info = squelches.global_info.clone();
                self.squelches = Arc::new(Squelches { character_hash, global_info, ..Squelches::default() });
                SocialList::Squelches
            }
            GameEvent::SetTurbineChatChannels(rooms) => {
                self.rooms = rooms;
                return None;
            }
            GameEvent::Tell(ref tell) if tell.sender_id.is_player() => {
                self.last_teller = Some(tell.sender_name.clone());
                return None;
            }
            _ => return None,
        };
        Some(Event::Social(changed))
    }

    fn update_friends(&mut self, friends: &[Friend], update: FriendsUpdateTypeFlag) {
        if update == FriendsUpdateTypeFlag::FullList {
            self.friends.clear();
        }
        self.friends.retain(|old| friends.iter().all(|new| new.friend_id != old.friend_id));
        if update != FriendsUpdateTypeFlag::FriendRemoved {
            for friend in friends {
                push_within_limit(&mut self.friends, friend.clone());
            }
        }
        self.friends.sort_by(|a, b| (!a.online, &a.name).cmp(&(!b.online, &b.name)));
    }
}

impl Allegiance {
    /// The members that the player is told of: its monarch, its patron, itself and its vassals.
    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.monarch_data.iter().chain(self.records.iter().map(|record| &record.allegiance_data))
    }

    /// One of [`Self::members`].
    pub fn member(&self, id: Guid) -> Option<&Member> {
        self.members().find(|member| member.character_id == id)
    }

    /// `None` for the monarch.
    pub fn patron_of(&self, id: Guid) -> Option<&Member> {
        let record = self.records.iter().find(|record| record.allegiance_data.character_id == id)?;
        self.member(record.tree_parent)
    }

    /// Those who are sworn to a member directly.
    pub fn vassals_of(&self, id: Guid) -> impl Iterator<Item = &Member> {
        self.records.iter().filter(move |record| record.tree_parent == id).map(|record| &record.allegiance_data)
    }
}
