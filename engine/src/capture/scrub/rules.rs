//! What is done with each piece of text in each kind of message.
//!
//! A message with text that no rule here touches is left out. So are tells, channels, chat rooms, commands, books and
//! squelches, which is why they have no rule but to learn the names in them.

use super::pseudonyms::Pseudonyms;
use crate::net::messages::{
    Allegiance, CharacterOptionDataFlag, ChatMessageType, ClientMessage, GameAction, GameEvent, Payment, PlayerOptions,
    PropertyString, RoomBody, RoomId, ServerMessage,
};
use crate::space::Guid;
use crate::wire::Table;

/// Whether a line of this type is the game's own, and not a copy of what a player has said to a few.
fn is_public(kind: ChatMessageType) -> bool {
    use ChatMessageType as Kind;
    matches!(
        kind,
        Kind::Broadcast
            | Kind::System
            | Kind::Combat
            | Kind::CombatEnemy
            | Kind::CombatSelf
            | Kind::Magic
            | Kind::Spellcasting
            | Kind::Advancement
            | Kind::Appraisal
            | Kind::WorldBroadcast
            | Kind::Recall
            | Kind::Craft
            | Kind::Salvaging
    )
}

/// Takes out the window layout's flag, and the texts that a player can set.
fn scrub_options(options: &mut PlayerOptions) {
    options.flags.remove(CharacterOptionDataFlag::GAMEPLAY_OPTIONS);
    options.timestamp_format = None;
    options.properties = None;
}

impl Pseudonyms {
    /// `None` for a message that is left out whatever its text.
    pub(super) fn scrub_server_message(&mut self, message: &mut ServerMessage) -> Option<()> {
        match message {
            ServerMessage::ServerName { world_name, .. } => self.fixed(world_name),
            ServerMessage::CharacterList(list) => {
                self.account(&mut list.account);
                for character in list.characters.iter_mut().chain(&mut list.deleted_characters) {
                    self.character(&mut character.name);
                }
            }
            ServerMessage::CharacterCreateResponse(creation) => {
                if let Some(character) = &mut creation.character {
                    self.character(&mut character.name);
                }
            }
            ServerMessage::AccountBoot(reason) | ServerMessage::AccountBanned { reason, .. } => reason.text = None,
            ServerMessage::ObjectCreate(object) | ServerMessage::UpdateObject(object) => {
                self.object(object.object_id, &mut object.weenie_description);
            }
            ServerMessage::PrivateUpdatePropertyString(update) => self.property(None, update.key, &mut update.value)?,
            ServerMessage::PublicUpdatePropertyString(update) => {
                self.property(Some(update.object_id), update.key, &mut update.value)?;
            }
            ServerMessage::HearSpeech { message: text, sender_name, sender_id, .. }
            | ServerMessage::HearRangedSpeech { message: text, sender_name, sender_id, .. }
            | ServerMessage::EmoteText { text, sender_name, sender_id }
            | ServerMessage::SoulEmote { text, sender_name, sender_id } => {
                self.speaker(*sender_id, sender_name);
                self.public(text)?;
            }
            ServerMessage::ServerMessage { text, r#type } => is_public(*r#type).then(|| self.public(text))??,
            ServerMessage::PlayerKilled { message, .. } => self.public_or_removed(message),
            ServerMessage::TurbineChat(room) => {
                if let RoomBody::Heard { display_name, .. } = &mut room.body {
                    self.character(display_name);
                }
                return None;
            }
            _ => {}
        }
        Some(())
    }

    /// As [`Self::scrub_server_message`].
    pub(super) fn scrub_event(&mut self, event: &mut GameEvent) -> Option<()> {
        match event {
            GameEvent::PlayerDescription(description) => {
                self.properties(None, &mut description.base_qualities.string_properties);
                scrub_options(&mut description.player_module);
                description.window_layout = None;
            }
            GameEvent::IdentifyObjectResponse(appraisal) => {
                self.properties(Some(appraisal.object_id), &mut appraisal.string_properties);
            }
            GameEvent::VendorInfoEvent(vendor) => {
                self.fixed(&mut vendor.currency_name);
                for item in &mut vendor.items {
                    self.object(item.object_id, &mut item.weenie_description);
                }
            }
            GameEvent::Tell(tell) if tell.sender_id.is_player() || tell.sender_id == Guid(0) => {
                self.character(&mut tell.sender_name);
                return None;
            }
            GameEvent::ChannelBroadcast { sender_name, .. } => {
                self.character(sender_name);
                return None;
            }
            GameEvent::Tell(tell) => {
                self.speaker(tell.sender_id, &mut tell.sender_name);
                self.public(&mut tell.message)?;
            }
            GameEvent::PopupString { message } | GameEvent::CommunicationTransientString { message } => {
                self.public(message)?;
            }
            // The text is often the name of a character that is seen nowhere else, or its message for when it is away.
            GameEvent::WeenieErrorWithString { text, .. } | GameEvent::CharacterConfirmationRequest { text, .. } => {
                self.removed(text);
            }
            GameEvent::VictimNotification { message } | GameEvent::KillerNotification { message } => {
                self.public_or_removed(message);
            }
            GameEvent::AttackerNotification(blow) => self.creature(&mut blow.defender_name),
            GameEvent::DefenderNotification(blow) => self.creature(&mut blow.attacker_name),
            GameEvent::EvasionAttackerNotification { defender_name: name }
            | GameEvent::EvasionDefenderNotification { attacker_name: name } => self.creature(name),
            GameEvent::SetTurbineChatChannels(rooms) => rooms.allegiance = RoomId(0),
            GameEvent::FriendsListUpdate { friends, .. } => {
                for friend in friends {
                    self.character(&mut friend.name);
                }
            }
            GameEvent::FellowshipFullUpdate(fellowship) => {
                self.removed(&mut fellowship.name);
                fellowship.locks = Table::default();
                let mut members = fellowship.members.to_vec();
                for (_, fellow) in &mut members {
                    self.character(&mut fellow.name);
                }
                fellowship.members = members.into_iter().collect();
            }
            GameEvent::FellowshipUpdateFellow { fellow, .. } => self.character(&mut fellow.name),
            GameEvent::AllegianceUpdate { profile, .. } | GameEvent::AllegianceInfoResponse { profile, .. } => {
                self.allegiance(profile);
            }
            GameEvent::HouseProfile { profile, .. } => {
                self.character(&mut profile.owner_name);
                self.payments(profile.buy.iter_mut().chain(&mut profile.rent));
            }
            // Where the player's own house stands would say who the player is.
            GameEvent::HouseData(_) | GameEvent::SetSquelchDb(_) | GameEvent::UpdateHar(_) => return None,
            _ => {}
        }
        Some(())
    }

    pub(super) fn scrub_client_message(&mut self, message: &mut ClientMessage) {
        match message {
            ClientMessage::CharacterEnterWorld { account, .. } | ClientMessage::CharacterDelete { account, .. } => {
                self.account(account);
            }
            ClientMessage::CharacterCreate { account, result } => {
                self.account(account);
                self.character(&mut result.name);
            }
            _ => {}
        }
    }

    /// As [`Self::scrub_server_message`].
    pub(super) fn scrub_action(&mut self, action: &mut GameAction) -> Option<()> {
        match action {
            GameAction::Talk { message } if message.trim_start().starts_with(['@', '/']) => return None,
            GameAction::Talk { message } | GameAction::Emote { message } | GameAction::SoulEmote { message } => {
                self.public(message)?;
            }
            GameAction::Tell { target_name, .. } => {
                self.character(target_name);
                return None;
            }
            GameAction::AddFriend { character_name } => self.character(character_name),
            GameAction::FellowshipCreate { name, .. } => self.removed(name),
            GameAction::SetCharacterOptions(saved) => {
                scrub_options(&mut saved.options);
                saved.window_layout = None;
            }
            _ => {}
        }
        Some(())
    }

    /// With no object, the property is the player's. `None` if it must be left out.
    fn property(&mut self, object: Option<Guid>, key: PropertyString, value: &mut String) -> Option<()> {
        use PropertyString as Key;
        match key {
            Key::Name | Key::PluralName | Key::DisplayName if object.is_none_or(Guid::is_player) => {
                self.character(value)
            }
            Key::Name | Key::PluralName => self.thing(None, value),
            Key::ScribeName | Key::CraftsmanName | Key::TinkerName | Key::ImbuerName | Key::HouseOwnerName => {
                self.character(value);
            }
            Key::Sex | Key::HeritageGroup | Key::Template | Key::AppraisalPortalDestination => self.fixed(value),
            // A corpse's description names its killer, and a hook's its owner.
            Key::Use | Key::ShortDesc | Key::LongDesc => self.public(value)?,
            _ => return None,
        }
        Some(())
    }

    fn properties(&mut self, object: Option<Guid>, table: &mut Option<Table<PropertyString, String>>) {
        let Some(table) = table else { return };
        let scrub = |(key, mut value)| self.property(object, key, &mut value).map(|()| (key, value));
        *table = table.iter().cloned().filter_map(scrub).collect();
    }

    fn allegiance(&mut self, allegiance: &mut Allegiance) {
        self.removed(&mut allegiance.allegiance_name);
        self.removed(&mut allegiance.motd);
        self.character(&mut allegiance.motd_set_by);
        allegiance.officer_titles.clear();
        allegiance.chat_room_id = RoomId(0);
        let vassals = allegiance.records.iter_mut().map(|vassal| &mut vassal.allegiance_data);
        for member in allegiance.monarch_data.iter_mut().chain(vassals) {
            self.character(&mut member.name);
        }
    }

    fn payments<'a>(&mut self, payments: impl Iterator<Item = &'a mut Payment>) {
        for payment in payments {
            self.fixed(&mut payment.name);
            self.fixed(&mut payment.plural_name);
        }
    }
}
