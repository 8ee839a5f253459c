//! Applies what the server says about objects, leaving out what later news has overtaken.

use super::object::Place;
use super::{ModelAppearance, ObjectEvent, World, WorldObject};
use crate::dat::records::{MotionCommand, PlayScript};
use crate::effects::{Cue, ServerFog, environ_sound};
use crate::motion::InterpretedMotion;
use crate::net::messages::*;
use crate::probe::{Cause, TransitReason};
use crate::space::{Frame, Guid, Position};
use glam::Vec3;
use std::sync::Arc;

/// What a message did that the player's side must act on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Change {
    /// The player has been put somewhere by a login or a teleport.
    PlayerArrived,
    /// The server has repeated where it has the player. That is old news to whoever steers it.
    PlayerEchoed(Position),
    /// The server has put the player back where it should be.
    PlayerForced,
    /// The server has echoed the player's run, and so told us its rate.
    RunRate(f32),
    /// The server has given the player a motion of its own.
    PlayerMoved,
}

impl World {
    pub(crate) fn apply(&mut self, message: &ServerMessage) -> Option<Change> {
        self.keep_if_early(message);
        self.objects.inventory.apply(message);
        let change = self.apply_to_objects(message);
        self.objects.inventory.report_moves(&mut self.events);
        change
    }

    pub(super) fn apply_to_objects(&mut self, message: &ServerMessage) -> Option<Change> {
        match *message {
            ServerMessage::PlayerCreate { character_id } => return self.identify_player(character_id),
            ServerMessage::ObjectCreate(ref description) => return self.create(description, true),
            ServerMessage::UpdateObject(ref description) => return self.create(description, false),
            ServerMessage::UpdatePosition { object_id, ref position } => return self.reposition(object_id, position),
            ServerMessage::MovementEvent(ref event) => return self.set_in_motion(event),
            ServerMessage::PositionAndMovement(ref news) => {
                let arrival = self.reposition(news.object_id, &news.position);
                return arrival.or(self.set_in_motion(&news.movement_event()));
            }
            ServerMessage::ObjectDelete { object_id, instance } => self.delete(object_id, instance.0),
            ServerMessage::InventoryRemoveObject { object_id } => {
                self.delete(object_id, self.object(object_id).map(|object| object.stamps.instance).unwrap_or_default());
            }
            ServerMessage::ParentEvent(ref event) => self.consider(event.child_id, Some(event.into())),
            ServerMessage::PickupEvent { object_id, instance, position } => {
                if !self.objects.is_player(object_id)
                    && self.objects.incarnation(object_id, instance)?.stamps.position.catch_up(position)
                {
                    self.free(object_id, position)?.place = Place::Nowhere;
                    self.note_move(object_id, TransitReason::Server);
                }
            }
            ServerMessage::SetState { object_id, new_state, instance, state } => {
                let object = self.objects.incarnation(object_id, instance)?;
                if object.stamps.state.catch_up(state) {
                    let old_state = std::mem::replace(&mut object.state, new_state);
                    object.refresh_mover();
                    if new_state != old_state {
                        self.events.push(ObjectEvent::Changed(object_id));
                    }
                    self.note_closing(object_id, old_state);
                    self.recast_shadow(object_id);
                    self.cue_hiding(object_id, old_state);
                }
            }
            ServerMessage::ObjDescEvent(ObjDescUpdate { object_id, ref object_description, instance, visual }) => {
                self.note_answer(object_id);
                let object = self.objects.incarnation(object_id, instance)?;
                if object.stamps.visual.catch_up(visual) && object.look.changes != *object_description {
                    object.look =
                        Arc::new(ModelAppearance { model: object.look.model, changes: object_description.clone() });
                    self.events.push(ObjectEvent::Changed(object_id));
                }
            }
            ServerMessage::VectorUpdate { object_id, velocity, omega, instance, vector } => {
                let is_own = self.objects.is_player(object_id);
                let object = self.objects.incarnation(object_id, instance)?;
                if object.stamps.vector.catch_up(vector) && !is_own {
                    object.launch(velocity);
                    object.spin(omega);
                }
            }
            ServerMessage::PlayEffect { object_id, script_type, speed } => {
                self.cue(object_id, Cue::ScriptOfType(script_type, speed))
            }
            ServerMessage::PlayScript { object_id, script_id } => self.cue(object_id, Cue::Script(script_id)),
            ServerMessage::Sound { object_id, sound_type, volume } => {
                self.cue(object_id, Cue::Sound(sound_type, volume))
            }
            ServerMessage::AdminEnvirons { change } => self.change_environs(change),
            ServerMessage::SetStackSize { object_id, amount, new_value, .. } => {
                self.resize_stack(object_id, amount, new_value);
            }
            ServerMessage::GameEvent { ref event, .. } => match *event {
                GameEvent::UpdateHealth { object_id, health } => self.set_health(object_id, health),
                GameEvent::IdentifyObjectResponse(ref appraisal) => self.appraise(appraisal),
                GameEvent::HouseUpdateRestrictions { object_id, ref restrictions, .. } => {
                    self.set_restrictions(object_id, restrictions)
                }
                GameEvent::PlayerDescription(ref description) => {
                    for property in description.base_qualities.iter() {
                        self.change_own_property(property);
                    }
                }
                _ => {}
            },
            _ if let Some((object, property)) = message.property_removal() => self.remove_property(object, &property),
            _ => match message.property_change()? {
                (Some(object), change) if !self.objects.is_player(object) => self.change_property(object, change),
                (_, change) => self.change_own_property(change),
            },
        }
        None
    }

    fn cue(&mut self, guid: Guid, cue: Cue) {
        if let Some(cues) = self.cues.as_mut().filter(|_| self.objects.get(guid).is_some()) {
            cues.push_back((guid, cue));
        }
    }

    fn change_environs(&mut self, change: EnvironChangeType) {
        let fog = ServerFog::of(change);
        if fog.is_some() || change == EnvironChangeType::Clear {
            self.fog = fog;
        }
        if let Some((player, sound)) = self.objects.player.zip(environ_sound(change)) {
            self.cue(player, Cue::InterfaceSound(sound));
        }
    }

    /// The server plays the script that hides one who recalls, and counts on the client for the one that undoes it.
    pub(super) fn cue_hiding(&mut self, guid: Guid, old_state: PhysicsState) {
        let Some(state) = self.object(guid).map(|object| object.state) else { return };
        if (state ^ old_state).contains(PhysicsState::HIDDEN) {
            let script = if state.contains(PhysicsState::HIDDEN) { PlayScript::Hidden } else { PlayScript::UnHide };
            self.cue(guid, Cue::ScriptOfType(script, 1.0));
        }
    }

    /// Takes an object from whatever holds or claims it, as the server is about to say where it is.
    fn free(&mut self, guid: Guid, position: SequenceNumber) -> Option<&mut WorldObject> {
        self.overrule_claims(guid, position);
        self.detach(guid, Cause::Withdraw);
        self.objects.get_mut(guid)
    }

    fn identify_player(&mut self, guid: Guid) -> Option<Change> {
        self.objects.player = Some(guid);
        let player = self.objects.get_mut(guid)?;
        for property in std::mem::take(&mut self.early_properties).iter() {
            player.set(property);
        }
        Some(self.welcome_player())
    }

    fn change_own_property(&mut self, change: PropertyChange) {
        match self.player() {
            Some(player) => self.change_property(player.guid, change),
            None => Arc::make_mut(&mut self.early_properties).set(change),
        }
    }

    fn change_property(&mut self, guid: Guid, change: PropertyChange) {
        if self.set_property(guid, change) {
            self.events.push(ObjectEvent::Changed(guid));
        }
    }

    /// A field of the description is set to nothing, as it is on retail. With no object, the property is the player's.
    fn remove_property(&mut self, object: Option<Guid>, property: &PropertyChange) {
        let Some(guid) = object.or(self.player().map(|player| player.guid)) else {
            return Arc::make_mut(&mut self.early_properties).remove(property);
        };
        self.change_property(guid, property.clone());
        self.edit_properties(guid, |object| object.remove(property));
    }

    /// Says whether it changed the object.
    fn set_property(&mut self, guid: Guid, change: PropertyChange) -> bool {
        let Some(object) = self.object(guid) else { return false };
        let is_news = !object.has(&change);
        let container_type = object.weenie.container_type();
        if self.objects.inventory.change(guid, container_type, &change) {
            return false;
        }
        self.edit_properties(guid, |object| object.set(change));
        is_news
    }

    /// Who collides with whom, and who may enter a house, depend on properties.
    fn edit_properties(&mut self, guid: Guid, edit: impl FnOnce(&mut WorldObject)) {
        let Some(object) = self.objects.get_mut(guid) else { return };
        let behavior = object.weenie.behavior;
        let allegiances = [object.weenie.monarch_id, object.weenie.owner_id];
        edit(object);
        let has_new_behavior = object.weenie.behavior != behavior;
        if has_new_behavior {
            object.refresh_mover();
        }
        if has_new_behavior || allegiances != [object.weenie.monarch_id, object.weenie.owner_id] {
            self.raise_barriers();
        }
        match has_new_behavior {
            true if self.objects.is_player(guid) => self.recast_all_shadows(),
            true => self.recast_shadow(guid),
            false => {}
        }
    }

    /// ACE does not send a stack's new burden, which is that of one item times their number.
    fn resize_stack(&mut self, guid: Guid, size: i32, value: i32) {
        let Some(stack) = self.object(guid) else { return };
        let each = stack.int(PropertyInt::EncumbranceVal).map(|burden| burden / i32::from(stack.weenie.count().max(1)));
        let mut has_changed = self.set_property(guid, PropertyChange::Int(PropertyInt::StackSize, size));
        has_changed |= self.set_property(guid, PropertyChange::Int(PropertyInt::Value, value));
        if has_changed {
            if let Some(each) = each {
                self.set_property(guid, PropertyChange::Int(PropertyInt::EncumbranceVal, each.saturating_mul(size)));
            }
            self.events.push(ObjectEvent::Changed(guid));
        }
    }

    fn appraise(&mut self, appraisal: &Appraisal) {
        let guid = appraisal.object_id;
        if self.object(guid).is_none() {
            return;
        }
        self.edit_properties(guid, |object| object.take_appraisal(appraisal));
        self.events.push(ObjectEvent::Appraised(guid));
        if let Some(creature) = &appraisal.creature_profile {
            self.set_health(guid, creature.health as f32 / creature.health_max as f32);
        }
    }

    fn set_health(&mut self, guid: Guid, fraction: f32) {
        let Some(object) = self.objects.get_mut(guid).filter(|_| fraction.is_finite()) else { return };
        let fraction = fraction.clamp(0.0, 1.0);
        object.health = Some(fraction);
        self.events.push(ObjectEvent::Health { object: guid, fraction });
        if fraction == 0.0 {
            self.note_death(guid);
        }
    }

    fn note_death(&mut self, guid: Guid) {
        if let Some(object) = self.objects.get_mut(guid).filter(|object| !object.has_died) {
            object.has_died = true;
            self.events.push(ObjectEvent::Died(guid));
        }
    }

    fn set_in_motion(&mut self, event: &MovementEvent) -> Option<Change> {
        let is_own = self.objects.is_player(event.object_id);
        let is_echo = is_own && event.autonomous;
        self.forgetting.note_news(event.object_id);
        let object = self.objects.incarnation(event.object_id, event.instance)?;
        object.stamps.server_control.catch_up(event.server_control);
        match &event.data.order {
            _ if !object.stamps.movement.catch_up(event.movement) => {}
            MovementOrder::State(state) if is_echo => {
                return Some(InterpretedMotion::from(state))
                    .filter(InterpretedMotion::is_running)
                    .map(|interpreted_motion| Change::RunRate(interpreted_motion.rate));
            }
            _ => {
                let was_open = object.is_open();
                object.obey(self.blocks.assets(), &event.data);
                if object.is_open() != was_open {
                    self.events.push(ObjectEvent::Changed(event.object_id));
                }
                if self.object(event.object_id)?.is_in(MotionCommand::Dead) {
                    self.note_death(event.object_id);
                }
                return is_own.then_some(Change::PlayerMoved);
            }
        }
        None
    }

    fn reposition(&mut self, guid: Guid, update: &PositionUpdate) -> Option<Change> {
        let is_own = self.objects.is_player(guid);
        self.forgetting.note_news(guid);
        let WorldObject { stamps, reported_cell, .. } = self.objects.incarnation(guid, update.instance)?;
        if !stamps.position.catch_up(update.position) {
            return None;
        }
        *reported_cell = update.origin.cell;
        let is_teleport = stamps.teleport.catch_up(update.teleport);
        let is_forced = stamps.force_position.catch_up(update.force_position);
        if is_own && !is_teleport && !is_forced {
            return Some(Change::PlayerEchoed(update.to_position()));
        }
        if is_own && !is_teleport && self.force_player(update.to_position()) {
            return Some(Change::PlayerForced);
        }
        let is_grounded = update.flags.contains(PositionFlags::IS_GROUNDED);
        let object = self.object(guid)?;
        let is_simulated = !is_own && self.is_simulated(object);
        if is_simulated && !is_teleport && object.ignores_report(is_grounded) {
            self.judge_sight(guid);
            return None;
        }
        // ACE calls it a teleport when a monster takes its place for a first swing.
        let is_correction = is_simulated && !(is_teleport && object.is_player());
        let assets = is_teleport.then(|| self.assets().clone());
        let object = self.free(guid, update.position)?;
        object.placement = update.placement_id.unwrap_or(object.placement);
        // ACE goes on sending the velocity of a jump after the landing.
        let velocity = update.velocity.filter(|_| !is_own && !is_grounded);
        if is_correction {
            object.correct_to(update.to_position(), velocity.unwrap_or(Vec3::ZERO));
        } else {
            object.put_at(update.to_position(), velocity.unwrap_or(Vec3::ZERO));
        }
        if !is_own {
            object.constrain();
        }
        // ACE sends a player towards a portal, and never says that it has stopped.
        if is_teleport && object.move_to().is_some() {
            object.set_motion(InterpretedMotion::default());
        }
        if let Some(assets) = assets {
            object.skip_links(&assets);
        }
        // A player who has died comes back to life at its lifestone.
        if is_teleport && object.is_player() && std::mem::take(&mut object.has_died) {
            object.health = None;
        }
        let arrival = is_own.then(|| self.welcome_player());
        self.note_move(guid, TransitReason::Server);
        self.judge_sight(guid);
        arrival.filter(|_| is_teleport)
    }

    /// Moves the player, and leaves it its heading and its velocity. Says whether it had any.
    fn force_player(&mut self, position: Position) -> bool {
        let Some(player) = self.player_mut() else { return false };
        let Some(body) = player.body() else { return false };
        let velocity = body.velocity;
        let frame = Frame { orientation: body.position.frame.orientation, ..position.frame };
        player.put_at(Position { frame, ..position }, Vec3::ZERO);
        self.welcome_player();
        if let Some(moving) = self.player_mut().and_then(|player| player.place.locomotion_mut()) {
            moving.body.velocity = velocity;
        }
        true
    }

    /// Whether it is a creature that we move between the server's reports.
    pub(super) fn is_simulated(&self, object: &WorldObject) -> bool {
        let is_on_our_land = |position: Position| self.physics.block(position.cell.landblock()).is_some();
        self.is_predicting && object.is_creature() && object.position().is_some_and(is_on_our_land)
    }

    /// For a player that is steered elsewhere, as in a recording.
    pub(crate) fn put_player(&mut self, position: Position) {
        let Some(player) = self.player_mut() else { return };
        let guid = player.guid;
        let velocity = player.body().map(|body| body.velocity).unwrap_or_default();
        let shown = player.interpolation();
        player.put_at(Position { frame: position.frame.sanitised(), ..position }, velocity);
        player.interpolate_from(shown);
        self.follow_player();
        self.note_move(guid, TransitReason::Resolver);
    }

    /// Loads the player's surroundings, and finds room for it there.
    pub(super) fn welcome_player(&mut self) -> Change {
        self.follow_player();
        let player = self.objects.player.and_then(|guid| self.objects.get_mut(guid));
        if let Some(body) = player.and_then(|player| player.place.locomotion_mut()).map(|moving| &mut moving.body) {
            let position = body.position;
            body.place(&self.physics, &position);
        }
        if let Some(guid) = self.objects.player {
            self.note_move(guid, TransitReason::Server);
        }
        Change::PlayerArrived
    }
}
