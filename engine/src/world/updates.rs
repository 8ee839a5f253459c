//! Applies what the server says about objects, leaving out what later news has overtaken.

use super::{Entity, Look, MOST_ENTITIES, World};
use crate::motion::Gait;
use crate::net::messages::{MovementOrder, ObjectDescription, PositionUpdate, ServerMessage, Stamp};
use crate::space::Guid;
use glam::Vec3;
use std::sync::Arc;

/// What a message did that the player's side must act on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Change {
    /// The player has been put somewhere by a login or a teleport.
    PlayerArrived,
    /// The server has echoed the player's run, and so told us its rate.
    RunRate(f32),
}

impl World {
    pub(crate) fn apply(&mut self, message: &ServerMessage) -> Option<Change> {
        let assets = self.assets().clone();
        let touched = match *message {
            ServerMessage::PlayerCreate { character_id } => {
                self.player = Some(character_id);
                return self.entities.contains_key(&character_id).then(|| self.welcome_player());
            }
            ServerMessage::ObjectCreate(ref description) | ServerMessage::UpdateObject(ref description) => {
                return self.create(description);
            }
            ServerMessage::UpdatePosition { object_id, ref position } => return self.reposition(object_id, position),
            ServerMessage::ObjectDelete { object_id, instance } => {
                if self.player != Some(object_id) && !self.entity(object_id)?.stamps.instance.is_after(instance) {
                    self.remove(object_id);
                }
                return None;
            }
            ServerMessage::PickupEvent { object_id, instance, position } => {
                let entity = self.incarnation(object_id, instance)?;
                entity.locomotion.take_if(|_| entity.stamps.position.catch_up(position));
                object_id
            }
            ServerMessage::SetState { object_id, new_state, instance, state } => {
                let entity = self.incarnation(object_id, instance)?;
                if entity.stamps.state.catch_up(state) {
                    entity.state = new_state;
                    let mover = entity.mover();
                    entity.locomotion.iter_mut().for_each(|locomotion| locomotion.body.mover = mover);
                }
                object_id
            }
            ServerMessage::ObjDescEvent { object_id, ref object_description, instance, visual } => {
                let entity = self.incarnation(object_id, instance)?;
                if entity.stamps.visual.catch_up(visual) {
                    entity.look = Arc::new(Look { model: entity.look.model, changes: object_description.clone() });
                }
                return None;
            }
            ServerMessage::VectorUpdate { object_id, velocity, instance, vector, .. } => {
                let is_own = self.player == Some(object_id);
                let entity = self.incarnation(object_id, instance)?;
                if entity.stamps.vector.catch_up(vector) && !is_own {
                    entity.launch(velocity);
                }
                return None;
            }
            ServerMessage::MovementEvent { object_id, instance, movement, server_control, autonomous, ref data } => {
                let is_echo = self.player == Some(object_id) && autonomous;
                let entity = self.incarnation(object_id, instance)?;
                entity.stamps.server_control.catch_up(server_control);
                match &data.order {
                    _ if !entity.stamps.movement.catch_up(movement) => {}
                    MovementOrder::State(state) if is_echo => {
                        return Some(Gait::from(state)).filter(Gait::is_running).map(|gait| Change::RunRate(gait.rate));
                    }
                    _ => entity.obey(&assets, data),
                }
                return None;
            }
            _ => return None,
        };
        self.recast_shadow(touched);
        None
    }

    /// The object, unless the news is of another life of it.
    fn incarnation(&mut self, guid: Guid, instance: Stamp) -> Option<&mut Entity> {
        self.entities.get_mut(&guid).filter(|entity| entity.stamps.instance == instance)
    }

    fn create(&mut self, description: &ObjectDescription) -> Option<Change> {
        let (guid, physics) = (description.object_id, &description.physics_description);
        let known = self.entities.get(&guid);
        if known.map_or(self.entities.len() >= MOST_ENTITIES, |known| {
            known.stamps.instance.is_after(physics.stamps.instance)
        }) {
            return None;
        }
        let mut entity = Entity::new(self.assets(), description);
        // Our player's place is ours to say, so a fresh description of it changes only the rest.
        let is_own = self.player == Some(guid);
        entity.locomotion = self.entities.remove(&guid).filter(|_| is_own).and_then(|known| known.locomotion);
        let is_arrival = is_own && entity.locomotion.is_none();
        if let Some(position) = physics.position.filter(|_| physics.parent.is_none() && entity.locomotion.is_none()) {
            let frame = position.frame.sanitised();
            entity.put_at(crate::space::Position { frame, ..position }, physics.velocity.unwrap_or_default());
            if let Some(movement) = physics.movement.as_ref().and_then(|initial| initial.movement.as_ref()) {
                entity.obey(self.assets(), movement);
            }
        }
        self.entities.insert(guid, entity);
        self.recast_shadow(guid);
        is_arrival.then(|| self.welcome_player())
    }

    fn reposition(&mut self, guid: Guid, update: &PositionUpdate) -> Option<Change> {
        let is_own = self.player == Some(guid);
        let entity = self.incarnation(guid, update.instance)?;
        if !entity.stamps.position.catch_up(update.position) {
            return None;
        }
        let is_teleport = entity.stamps.teleport.catch_up(update.teleport);
        let is_forced = entity.stamps.force_position.catch_up(update.force_position);
        // The server echoes our own reports, which are old by the time that they come back.
        if is_own && !is_teleport && !is_forced {
            return None;
        }
        entity.placement = update.placement_id.unwrap_or(entity.placement);
        entity.put_at(update.to_position(), update.velocity.filter(|_| !is_own).unwrap_or(Vec3::ZERO));
        self.recast_shadow(guid);
        let arrival = is_own.then(|| self.welcome_player());
        arrival.filter(|_| is_teleport)
    }

    /// Loads the player's surroundings, and finds room for it there.
    fn welcome_player(&mut self) -> Change {
        self.follow_player();
        let player = self.player.and_then(|guid| self.entities.get_mut(&guid));
        if let Some(body) = player.and_then(|player| player.locomotion.as_mut()).map(|locomotion| &mut locomotion.body)
        {
            let position = body.position;
            body.place(&self.stage, &position);
        }
        Change::PlayerArrived
    }
}
