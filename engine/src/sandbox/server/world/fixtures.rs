//! Using doors, containers, portals and people.

use super::ServerWorld;
use super::injected_faults::InjectedFaults;
use super::move_to::REACH;
use crate::dat::records::MotionCommand;
use crate::net::messages::*;
use crate::sandbox::content::{HOUSE, HOUSE_PLOT};
use crate::sandbox::server::actor::{Actor, Role};
use crate::sandbox::server::item::Item;
use crate::sandbox::server::weenie::{DestinationType, EmoteCategory, Weenie};
use crate::space::Guid;
use std::time::Duration;

const DOOR_STAYS_OPEN: Duration = Duration::from_secs(30);
const RESTOCK_EVERY: Duration = Duration::from_secs(60);

impl ServerWorld {
    pub(super) fn use_object(&mut self, player: Guid, object: Guid) {
        let failure_type = self.try_use(player, object).err().unwrap_or(WeenieError::None);
        self.send_event(player, GameEvent::UseDone { failure_type });
    }

    /// As on ACE, using what is not there or is locked counts as done.
    fn try_use(&mut self, player: Guid, object: Guid) -> Result<(), WeenieError> {
        if let Some(item) = self.item(player, object) {
            self.use_item(player, &item);
        }
        let Some((session, actor)) = self.sessions.get(&player).zip(self.actors.get(&object)) else { return Ok(()) };
        if session.confirmation.is_some() {
            return Err(WeenieError::YoureTooBusy);
        }
        if !self.is_near(player, object, REACH) {
            return Err(WeenieError::CantGetThere);
        }
        match actor.role {
            Role::Portal { .. } if self.now < session.portal_ready_at => {
                self.send_error(player, WeenieError::YouHaveBeenTeleportedTooRecently)
            }
            Role::Portal { leads_to } => self.take_portal(player, leads_to),
            Role::Door if self.injected_faults.contains(InjectedFaults::LOCK) => {
                let message = format!("The {} is locked!", actor.name());
                self.send_event(player, GameEvent::CommunicationTransientString { message });
            }
            Role::Door => {
                self.swing_door(object, !actor.description.physics_description.state.contains(PhysicsState::ETHEREAL))
            }
            Role::Container if session.viewing == Some(object) => self.close_container(player),
            Role::Container => self.open_container(player, object),
            Role::Npc | Role::Patrol { .. } => self.run_emotes(object, EmoteCategory::Use, player),
            Role::Vendor => self.approach_vendor(player, object),
            Role::Lifestone => {
                let here = self.actors[&player].position;
                if let Some(character) = self.characters.get_mut(&player) {
                    character.lifestone = Some(here);
                }
                self.send_system_chat(
                    player,
                    "You have attuned yourself to this lifestone. You will come back here when you die.".into(),
                );
            }
            Role::Inert if actor.weenie.is(WeenieType::SlumLord) => self.show_sign(player),
            Role::Inert if actor.weenie.is(WeenieType::Game) => self.join_chess(player, object),
            Role::Player | Role::Monster { .. } | Role::GroundItem(_) | Role::Inert => {}
        }
        Ok(())
    }

    /// Gives the house plot to a stranger, if that has not been done, and opens it to all or shuts it.
    pub(super) fn set_house_open(&mut self, is_open: bool) {
        const VERSION: u32 = 0x1000_0002;
        const STRANGER: Guid = Guid(0x5FFF_FFFF);
        let restrictions = Restrictions { version: VERSION, flags: is_open.into(), ..Restrictions::default() };
        if let Some(house) = self.actors.get_mut(&HOUSE) {
            house.description.weenie_description.restrictions = Some(restrictions.clone());
            for player in house.watchers.clone() {
                let restrictions = restrictions.clone();
                self.send_event(
                    player,
                    GameEvent::HouseUpdateRestrictions { sequence: 0, object_id: HOUSE, restrictions },
                );
            }
            return;
        }
        let mut house = Actor::spawn(HOUSE, Weenie::known("house"), HOUSE_PLOT);
        house.description.weenie_description.owner_id = Some(STRANGER);
        house.description.weenie_description.restrictions = Some(restrictions);
        self.add(house);
    }

    pub(super) fn swing_door(&mut self, guid: Guid, is_open: bool) {
        let Some(door) = self.actors.get_mut(&guid) else { return };
        let state = if is_open { MotionCommand::On } else { MotionCommand::Off };
        let motion = MotionState { forward_command: Some(state.index()), ..MotionState::default() };
        let updates = [door.start_motion(motion, false), door.set_state(PhysicsState::ETHEREAL, is_open)];
        for message in &updates {
            self.broadcast(guid, message);
        }
        if is_open {
            self.reset_after(DOOR_STAYS_OPEN, guid, move |world| world.swing_door(guid, false));
        }
    }

    fn open_container(&mut self, player: Guid, container_id: Guid) {
        self.close_container(player);
        if self.injected_faults.take(InjectedFaults::VANISH) {
            self.remove(container_id);
            return;
        }
        let Some((session, container)) = self.sessions.get_mut(&player).zip(self.actors.get(&container_id)) else {
            return;
        };
        session.viewing = Some(container_id);
        let creations: Vec<_> = container.items.iter().map(|item| container.item_creation(item)).collect();
        let items = container.items.iter().filter(|item| item.pack.is_none()).map(Item::content_profile).collect();
        self.send_event(player, GameEvent::ViewContents { container_id, items });
        self.list_packs(player, container_id);
        for creation in &creations {
            self.send(player, creation);
        }
    }

    pub(super) fn close_container(&mut self, player: Guid) {
        if let Some(object_id) = self.sessions.get_mut(&player).and_then(|session| session.viewing.take()) {
            self.send_event(player, GameEvent::CloseGroundContainer { object_id });
        }
    }

    /// Adds an object, with what it contains.
    pub(in crate::sandbox::server) fn spawn(&mut self, actor: Actor) {
        let guid = actor.guid();
        let is_chest = actor.weenie.is(WeenieType::Chest);
        self.add(actor);
        if is_chest {
            self.restock(guid);
        }
    }

    fn restock(&mut self, guid: Guid) {
        if let Some(weenie) = self.actors.get(&guid).filter(|chest| chest.items.is_empty()).map(|chest| chest.weenie) {
            for item in self.create_contents(weenie, DestinationType::Contain) {
                self.insert_item(guid, item, u32::MAX);
            }
        }
        self.reset_after(RESTOCK_EVERY, guid, move |world| world.restock(guid));
    }
}
