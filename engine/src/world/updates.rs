//! Applies what the server says about objects, leaving out what later news has overtaken.

use super::entity::Place;
use super::{Look, World, WorldObject};
use crate::effects::Cue;
use crate::motion::Gait;
use crate::net::messages::*;
use crate::probe::{Cause, TransitReason};
use crate::space::{Guid, Position};
use glam::Vec3;
use std::sync::Arc;

/// What a message did that the player's side must act on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Change {
    /// The player has been put somewhere by a login or a teleport.
    PlayerArrived,
    /// The server has repeated where it has the player. That is old news to whoever steers it.
    PlayerEchoed(Position),
    /// The server has echoed the player's run, and so told us its rate.
    RunRate(f32),
}

impl World {
    pub(crate) fn apply(&mut self, message: &ServerMessage) -> Option<Change> {
        self.inventory.apply(message);
        match *message {
            ServerMessage::PlayerCreate { character_id } => {
                self.player = Some(character_id);
                return self.entities.contains_key(&character_id).then(|| self.welcome_player());
            }
            ServerMessage::ObjectCreate(ref description) | ServerMessage::UpdateObject(ref description) => {
                return self.create(description);
            }
            ServerMessage::UpdatePosition { object_id, ref position } => return self.reposition(object_id, position),
            ServerMessage::MovementEvent(ref event) => return self.set_in_motion(event),
            ServerMessage::ObjectDelete { object_id, instance } => self.delete(object_id, instance.0),
            ServerMessage::InventoryRemoveObject { object_id } => {
                self.delete(object_id, self.object(object_id).map(|it| it.stamps.instance).unwrap_or_default());
            }
            ServerMessage::ParentEvent(ref event) => self.consider(event.child_id, Some(event.into())),
            ServerMessage::PickupEvent { object_id, instance, position } => {
                if self.player != Some(object_id)
                    && self.incarnation(object_id, instance)?.stamps.position.catch_up(position)
                {
                    self.free(object_id, position)?.place = Place::Nowhere;
                    self.note_move(object_id, TransitReason::Server);
                }
            }
            ServerMessage::SetState { object_id, new_state, instance, state } => {
                let entity = self.incarnation(object_id, instance)?;
                if entity.stamps.state.catch_up(state) {
                    entity.state = new_state;
                    let mover = entity.mover();
                    entity.place.locomotion_mut().into_iter().for_each(|locomotion| locomotion.body.mover = mover);
                    self.recast_shadow(object_id);
                }
            }
            ServerMessage::ObjDescEvent(NewLooks { object_id, ref object_description, instance, visual }) => {
                let entity = self.incarnation(object_id, instance)?;
                if entity.stamps.visual.catch_up(visual) {
                    entity.look = Arc::new(Look { model: entity.look.model, changes: object_description.clone() });
                }
            }
            ServerMessage::VectorUpdate { object_id, velocity, instance, vector, .. } => {
                let is_own = self.player == Some(object_id);
                let entity = self.incarnation(object_id, instance)?;
                if entity.stamps.vector.catch_up(vector) && !is_own {
                    entity.launch(velocity);
                }
            }
            ServerMessage::PlayEffect { object_id, script_type, speed } => {
                self.cues.as_mut()?.push_back((object_id, Cue::ScriptOfType(script_type, speed)))
            }
            ServerMessage::PlayScript { object_id, script_id } => {
                self.cues.as_mut()?.push_back((object_id, Cue::Script(script_id)))
            }
            ServerMessage::Sound { object_id, sound_type, volume } => {
                self.cues.as_mut()?.push_back((object_id, Cue::Sound(sound_type, volume)))
            }
            ServerMessage::SetStackSize { object_id, amount, new_value, .. } => {
                self.change_property(object_id, PropertyChange::Int(PropertyInt::StackSize, amount));
                self.change_property(object_id, PropertyChange::Int(PropertyInt::Value, new_value));
            }
            ServerMessage::GameEvent { event: GameEvent::UpdateHealth { object_id, health }, .. } => {
                self.entities.get_mut(&object_id)?.health = Some(health).filter(|health| health.is_finite());
            }
            _ => {
                let (object, change) = message.property_change()?;
                self.change_property(object.or(self.player)?, change);
            }
        }
        None
    }

    /// The object, unless the news is of another life of it.
    fn incarnation(&mut self, guid: Guid, instance: Stamp) -> Option<&mut WorldObject> {
        self.entities.get_mut(&guid).filter(|entity| entity.stamps.instance == instance)
    }

    /// Takes an object from whatever holds or claims it, as the server is about to say where it is.
    fn free(&mut self, guid: Guid, position: Stamp) -> Option<&mut WorldObject> {
        self.overrule_claims(guid, position);
        self.detach(guid, Cause::Withdraw);
        self.entities.get_mut(&guid)
    }

    fn change_property(&mut self, guid: Guid, change: PropertyChange) {
        let Some(entity) = self.entities.get_mut(&guid) else { return };
        self.inventory.change(guid, entity.weenie.container_type(), &change);
        let behavior = entity.weenie.behavior;
        entity.change(change);
        // Who collides with whom depends on who may kill whom.
        match entity.weenie.behavior != behavior {
            true if self.player == Some(guid) => self.recast_all_shadows(),
            true => self.recast_shadow(guid),
            false => {}
        }
    }

    fn set_in_motion(&mut self, event: &MovementEvent) -> Option<Change> {
        let (assets, is_echo) = (self.assets().clone(), self.player == Some(event.object_id) && event.autonomous);
        let entity = self.incarnation(event.object_id, event.instance)?;
        entity.stamps.server_control.catch_up(event.server_control);
        match &event.data.order {
            _ if !entity.stamps.movement.catch_up(event.movement) => {}
            MovementOrder::State(state) if is_echo => {
                return Some(Gait::from(state)).filter(Gait::is_running).map(|gait| Change::RunRate(gait.rate));
            }
            _ => entity.obey(&assets, &event.data),
        }
        None
    }

    fn reposition(&mut self, guid: Guid, update: &PositionUpdate) -> Option<Change> {
        let is_own = self.player == Some(guid);
        let stamps = &mut self.incarnation(guid, update.instance)?.stamps;
        if !stamps.position.catch_up(update.position) {
            return None;
        }
        let is_teleport = stamps.teleport.catch_up(update.teleport);
        let is_forced = stamps.force_position.catch_up(update.force_position);
        if is_own && !is_teleport && !is_forced {
            return Some(Change::PlayerEchoed(update.to_position()));
        }
        let entity = self.free(guid, update.position)?;
        entity.placement = update.placement_id.unwrap_or(entity.placement);
        // ACE goes on sending the velocity of a jump after the landing.
        let velocity = update.velocity.filter(|_| !is_own && !update.flags.contains(PositionFlags::IS_GROUNDED));
        entity.put_at(update.to_position(), velocity.unwrap_or(Vec3::ZERO));
        // ACE sends a player towards a portal, and never says that it has stopped.
        if is_teleport && entity.errand().is_some() {
            entity.set_gait(Gait::default());
        }
        let arrival = is_own.then(|| self.welcome_player());
        self.note_move(guid, TransitReason::Server);
        arrival.filter(|_| is_teleport)
    }

    /// For a player that is steered elsewhere, as in a recording.
    pub(crate) fn put_player(&mut self, position: Position) {
        let Some(player) = self.player_mut() else { return };
        let (guid, velocity) = (player.guid, player.body().map(|body| body.velocity).unwrap_or_default());
        player.put_at(Position { frame: position.frame.sanitised(), ..position }, velocity);
        self.follow_player();
        self.note_move(guid, TransitReason::Resolver);
    }

    /// Loads the player's surroundings, and finds room for it there.
    pub(super) fn welcome_player(&mut self) -> Change {
        self.follow_player();
        let player = self.player.and_then(|guid| self.entities.get_mut(&guid));
        if let Some(body) = player.and_then(|player| player.place.locomotion_mut()).map(|moving| &mut moving.body) {
            let position = body.position;
            body.place(&self.stage, &position);
        }
        self.player.into_iter().for_each(|guid| self.note_move(guid, TransitReason::Server));
        Change::PlayerArrived
    }
}
