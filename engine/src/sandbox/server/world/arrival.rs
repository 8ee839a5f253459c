//! Players entering the world and leaving it.

use super::{ServerWorld, Session};
use crate::dat::records::MotionCommand;
use crate::game::Draft;
use crate::net::messages::*;
use crate::sandbox::content;
use crate::sandbox::server::actor::{Actor, Role};
use crate::sandbox::server::character::{CreationChoices, HEALTH, SavedCharacter};
use crate::sandbox::server::item::Item;
use crate::sandbox::server::veteran;
use crate::sandbox::server::weenie::{DestinationType, Weenie};
use crate::space::Guid;
use std::{net::SocketAddr, time::Duration};

/// A player's instance is its number of logins. Starting well above 0 shows up a client that takes it to be 0.
const EARLIER_LOGINS: SequenceNumber = SequenceNumber(436);

impl ServerWorld {
    pub(in crate::sandbox::server) fn register(&mut self, character: &Character, draft: Option<&Draft>) {
        let tables = (self.has_sandbox_dats || draft.is_some()).then_some(&*self.tables);
        let is_new = !self.characters.contains_key(&character.character_id);
        self.characters.entry(character.character_id).or_insert_with(|| {
            let mut new = SavedCharacter::new(character.name.clone(), draft, tables);
            if let Some(table) = self.tables.experience().filter(|_| self.has_veterans && draft.is_none()) {
                veteran::promote(&mut new, character.character_id, table);
            }
            new
        });
        if is_new && self.characters[&character.character_id].is_veteran {
            self.give_veteran_standing(character.character_id);
        }
    }

    pub(super) fn create_player(&mut self, guid: Guid) -> Actor {
        let character = &self.characters[&guid];
        let usual = if self.has_sandbox_dats { content::dyes(guid.0) } else { Default::default() };
        let choices = character.choices.clone().filter(|_| self.has_sandbox_dats);
        let CreationChoices { looks, scale, town } =
            choices.unwrap_or(CreationChoices { looks: usual, scale: 1.0, town: None });
        let mut actor = Actor::spawn(guid, Weenie::known("human"), town.unwrap_or(self.start)).named(&character.name);
        actor.role = Role::Player;
        actor.description.object_description = looks;
        actor.description.weenie_description.behavior |= ObjectDescriptionFlag::PLAYER;
        actor.description.physics_description.scale = Some(scale).filter(|scale| *scale != 1.0);
        actor.stamps().instance = EARLIER_LOGINS;
        if character.is_veteran
            && let Some(mut character) = self.characters.remove(&guid)
        {
            actor.items = veteran::outfit(&mut character, &mut || self.fresh_guid());
            actor.description.object_description = content::armoured(actor.description.object_description);
            self.characters.insert(guid, character);
        } else {
            actor.items.extend(self.create_list(actor.weenie, DestinationType::Contain));
        }
        actor
    }

    pub(in crate::sandbox::server) fn enter(&mut self, address: SocketAddr, character: &Character) {
        let guid = character.character_id;
        if let Some(earlier) = self.sessions.get(&guid) {
            self.leave(earlier.address);
        }
        let mut actor = self.offline.remove(&guid).unwrap_or_else(|| self.create_player(guid));
        let sanctuary = self.sanctuary(guid);
        let Some(saved) = self.characters.get_mut(&guid) else { return };
        saved.shift_enchantments(self.now.as_secs_f64());
        // As on ACE, one who left while dying comes back at the lifestone.
        if saved.vitals[HEALTH].current == 0 {
            saved.vitals[HEALTH].current = saved.max_vital(HEALTH);
            actor.position = sanctuary;
        }
        actor.set_hidden(true);
        actor.reset_sequences();
        actor.watchers = [guid].into();
        let description = self.characters[&guid].description(&actor, self.now.as_secs_f64());
        let creations: Vec<_> =
            [actor.creation()].into_iter().chain(actor.items.iter().map(|item| actor.item_creation(item))).collect();
        let session = Session {
            address,
            known: [guid].into(),
            sight: Default::default(),
            in_portal_since: Some(self.now),
            reported_at: self.now,
            broadcast_at: Duration::ZERO,
            last_grounded: actor.position,
            jumped_at: Duration::ZERO,
            is_dying: false,
            died_at: None,
            busy_until: Duration::ZERO,
            portal_ready_at: Duration::ZERO,
            events_sent: 0,
            combat_mode: CombatMode::NonCombat,
            attack: None,
            reported_load: actor.coins_and_burden(),
            move_to: None,
            viewing: None,
            trade: None,
            confirmation: None,
            tinkering_with: Guid(0),
        };
        self.actors.insert(guid, actor);
        self.sessions.insert(guid, session);
        self.send_event(guid, description);
        self.send_social_state(guid);
        self.list_packs(guid, guid);
        self.send_error(guid, WeenieError::TurbineChatIsEnabled);
        self.change_rooms(guid, WeenieError::YouHaveEnteredTheChannel);
        self.send_system_chat(guid, "Welcome to the acdream sandbox.".into());
        self.send(guid, &ServerMessage::PlayerCreate { character_id: guid });
        for creation in &creations {
            self.send(guid, creation);
        }
        self.send_surroundings(guid);
        self.send_fog(guid);
    }

    /// ACE shows the contents of each side pack as it does those of a chest.
    pub(super) fn list_packs(&mut self, player: Guid, keeper: Guid) {
        let carried = self.actors[&keeper].items.clone();
        for pack in carried.iter().filter(|item| item.is_pack()) {
            let items = carried.iter().filter(|item| item.pack == Some(pack.guid)).map(Item::content_profile).collect();
            self.send_event(player, GameEvent::ViewContents { container_id: pack.guid, items });
        }
    }

    /// The player stays in the world until [`Self::leave`].
    pub(in crate::sandbox::server) fn begin_log_off(&mut self, player: Guid) {
        self.change_rooms(player, WeenieError::YouHaveLeftTheChannel);
        let Some(actor) = self.actors.get_mut(&player) else { return };
        // ACE sends the state again, though it has not changed.
        let state = actor.set_state(PhysicsState::empty(), true);
        self.broadcast(player, &state);
        self.play_listed(player, MotionCommand::LogOut);
    }

    pub(in crate::sandbox::server) fn leave(&mut self, address: SocketAddr) {
        let Some(guid) = self.sessions.iter().find(|(_, session)| session.address == address).map(|(guid, _)| *guid)
        else {
            return;
        };
        self.handle_trade_action(guid, &GameAction::CloseTradeNegotiations);
        self.handle_chess_action(guid, GameAction::ChessQuit);
        self.leave_fellowship(guid, &GameEvent::FellowshipQuit { object_id: guid });
        for known in self.sessions.remove(&guid).into_iter().flat_map(|session| session.known) {
            if let Some(actor) = self.actors.get_mut(&known) {
                actor.watchers.remove(&guid);
            }
        }
        if let Some(actor) = self.remove(guid) {
            self.offline.insert(guid, actor);
        }
        if let Some(character) = self.characters.get_mut(&guid) {
            character.shift_enchantments(-self.now.as_secs_f64());
        }
        self.update_friends(guid);
    }
}
