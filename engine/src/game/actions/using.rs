//! Using things, alone or on each other, and looking at them.
//!
//! ACE ends every use with `UseDone`, and names no error there for most of its refusals. So wherever a use has an
//! effect that can be seen, it is done only when that has been seen.

use super::use_done::{EFFECT_TIMEOUT, until_use_done, until_used_from_near, watch_for_effect, with_effect};
use super::{FreePlaces, magic, may_be_about_the_hands};
use crate::dat::records::{ItemType, MotionCommand};
use crate::game::request::{Heard, Lane, Plan, Request, Step, Verdict};
use crate::game::{Command, Game, GameState, Refusal, is_same_name};
use crate::net::messages::{
    GameAction, GameEvent, MovementOrder, ObjectDescriptionFlag, PropertyString, ServerMessage, Usable,
    WeenieDescription,
};
use crate::space::Guid;
use crate::world::{Kind, WorldObject};
use std::time::Duration;

/// A vendor turns to face the player after `UseDone`, and only then shows its wares. Half a turn takes 2.1 seconds.
const VENDOR_TIMEOUT: Duration = Duration::from_secs(5);

pub(in crate::game) fn examine(object_id: Guid) -> Plan {
    let is_answer = move |event: &GameEvent| match event {
        GameEvent::IdentifyObjectResponse(appraisal) => appraisal.object_id == object_id,
        _ => false,
    };
    Request::answered_by(GameAction::IdentifyObject { object_id }, Lane::Parallel, is_answer).send()
}

/// ACE answers only for what the player has.
pub(in crate::game) fn query_mana(state: GameState<'_>, item: Guid) -> Plan {
    if !state.owns(item) {
        return Err(Refusal::NotCarried);
    }
    let is_answer = move |event: &GameEvent| match event {
        GameEvent::QueryItemManaResponse { object_id, .. } => *object_id == item,
        _ => false,
    };
    Request::answered_by(GameAction::QueryItemMana { object_id: item }, Lane::Parallel, is_answer).send()
}

impl Game {
    /// A recording has only the appraisals that it has.
    pub(in crate::game) fn appraise(&mut self, object: Guid) -> Plan {
        if self.is_spectating() || self.state().weenie(object).is_none() {
            return Ok(Step::Done);
        }
        self.interactions.expect_quiet_appraisal(object);
        examine(object)
    }

    pub(in crate::game) fn show_recorded_appraisal(&mut self, object: Guid) -> Plan {
        let appraisal = self.state().object(object).and_then(WorldObject::appraisal);
        self.interactions.appraisal = Some(appraisal.ok_or(Refusal::NotExaminedInRecording)?.clone());
        Ok(Step::Done)
    }

    pub(in crate::game) fn use_object(&mut self, object_id: Guid) -> Plan {
        let state = self.state();
        let object = state.object(object_id).ok_or(Refusal::Gone)?;
        if object.weenie.is_ust() && state.owns(object_id) {
            self.begin_salvaging(object_id);
            return Ok(Step::Done);
        }
        let own_spell = object.weenie.caster_spell().filter(|_| state.owns(object_id));
        if own_spell.is_some_and(|spell| !state.is_aimed(spell)) {
            return Ok(Step::Instead(Command::UseOn { item: object_id, target: state.player }));
        }
        if own_spell.is_some() || object.weenie.needs_target() && state.owns(object_id) {
            self.begin_aiming(object_id);
            return Ok(Step::Done);
        }
        if !is_usable(&object.weenie) {
            return Err(Refusal::NotUsable);
        }
        check_at_hand(state, object)?;
        use_request(state, object).about(object_id).walking_if(object.position().is_some()).send()
    }

    pub(in crate::game) fn inscribe(&mut self, object_id: Guid, text: &str) -> Plan {
        if !self.state().owns(object_id) {
            return Err(Refusal::NotCarried);
        }
        let weenie = self.state().weenie(object_id).ok_or(Refusal::Gone)?;
        if !weenie.behavior.contains(ObjectDescriptionFlag::INSCRIBABLE) {
            return Err(Refusal::NotInscribable);
        }
        // ACE ignores in silence one who writes over another's words. An appraisal tells whose they are.
        let state = self.state();
        let scribe = state.object(object_id).and_then(|item| item.string(PropertyString::ScribeName));
        if let Some(scribe) =
            scribe.filter(|scribe| !scribe.is_empty() && !is_same_name(scribe, &state.name(state.player)))
        {
            return Err(Refusal::InscribedByAnother { scribe: scribe.into() });
        }
        self.send_only(GameAction::SetInscription { object_id, inscription: text.into() })
    }
}

/// For a use, ACE finds nothing that is in a chest or in another's hands. It calls the use done, or throws in a trade.
fn check_at_hand(state: GameState<'_>, object: &WorldObject) -> Result<(), Refusal> {
    if object.position().is_some() || state.owns(object.guid) { Ok(()) } else { Err(Refusal::NotCarried) }
}

/// ACE leaves this to the client, and logs an error when a weapon or a garment is used.
fn is_usable(weenie: &WeenieDescription) -> bool {
    if Kind::of(weenie) != Kind::Item {
        return true;
    }
    match weenie.useability {
        Some(useability) => useability != Usable::NO,
        None => weenie.equip_slots().is_none(),
    }
}

fn use_request(state: GameState<'_>, object: &WorldObject) -> Request {
    let object_id = object.guid;
    let action = GameAction::Use { object_id };
    match Kind::of(&object.weenie) {
        Kind::Portal => {
            with_effect(action, |heard, _| matches!(heard, Heard::Message(ServerMessage::PlayerTeleport { .. })))
        }
        // A door that is still swinging ignores a use, and so does a chest that is still closing.
        Kind::Door => {
            let was_open = object.is_open();
            with_effect(action, move |_, state| state.object(object_id).is_some_and(|door| door.is_open() != was_open))
                .repeatable()
        }
        // Using a container that is open closes it.
        _ if object.is_ground_container() => {
            let was_open = state.interactions.container == Some(object_id);
            with_effect(action, move |_, state| (state.interactions.container == Some(object_id)) != was_open)
                .repeatable()
        }
        Kind::Npc if object.weenie.behavior.contains(ObjectDescriptionFlag::VENDOR) => {
            let watch = watch_for_effect(shows_wares(object_id), VENDOR_TIMEOUT, || Verdict::Done);
            Request::watched(action, Lane::Hands, watch).explained_by(may_be_about_the_hands)
        }
        // A scroll crumbles when its spell is learnt.
        Kind::Item if is_scroll(object) && state.owns(object_id) => {
            with_effect(action, move |_, state| !state.owns(object_id))
        }
        _ if object.position().is_some() => until_used_from_near(action, object_id),
        _ => until_use_done(action),
    }
}

pub(super) fn shows_wares(vendor: Guid) -> impl Fn(Heard<'_>, GameState<'_>) -> bool {
    move |heard, _| matches!(heard.event(), Some(GameEvent::VendorInfoEvent(shop)) if shop.object_id == vendor)
}

fn is_scroll(object: &WorldObject) -> bool {
    object.weenie.r#type.contains(ItemType::WRITABLE) && object.weenie.spell_id.is_some()
}

pub(in crate::game) fn use_on(state: GameState<'_>, places: &mut FreePlaces, item: Guid, target: Guid) -> Plan {
    let target_object = state.object(target).ok_or(Refusal::Gone)?;
    if !state.owns(item) {
        return Err(Refusal::NotCarried);
    }
    check_at_hand(state, target_object)?;
    if let Some(wand) = state.object(item)
        && let Some(spell) = wand.weenie.caster_spell()
    {
        return magic::cast_from(state, places, wand, spell, target);
    }
    let action = GameAction::UseWithTarget { object_id: item, target_id: target };
    let has_effect = move |heard: Heard<'_>, state: GameState<'_>| match heard {
        Heard::Message(message) => shows_use(message, state.player, item, target),
        Heard::Tick => false,
    };
    // A recipe has been tried even when it fails, so an objection counts.
    let watch = watch_for_effect(has_effect, EFFECT_TIMEOUT, || Verdict::Over);
    let request = Request::watched(action, Lane::Hands, watch).explained_by(may_be_about_the_hands);
    request.walking_if(target != state.player && target_object.position().is_some()).send()
}

/// Whether a message shows that the server has taken up a use of one thing on another.
fn shows_use(message: &ServerMessage, player: Guid, item: Guid, target: Guid) -> bool {
    // A creature's own news goes on all the time, and tells nothing.
    let is_involved = |object: Guid| object == item || object == target && target != player;
    match message {
        // Crafting, healing and casting each begin with a gesture.
        ServerMessage::MovementEvent(motion) if motion.object_id == player && !motion.autonomous => {
            let MovementOrder::State(state) = &motion.data.order else { return false };
            let is_gesture = state.forward_command.is_some_and(|command| command != MotionCommand::Ready.index());
            is_gesture || !state.commands.is_empty()
        }
        ServerMessage::GameEvent { event: GameEvent::CharacterConfirmationRequest { .. }, .. } => true,
        ServerMessage::UpdateObject(description) => is_involved(description.object_id),
        ServerMessage::SetStackSize { object_id, .. }
        | ServerMessage::InventoryRemoveObject { object_id }
        | ServerMessage::ObjectDelete { object_id, .. } => is_involved(*object_id),
        _ => message.property_change().and_then(|(object, _)| object).is_some_and(is_involved),
    }
}
