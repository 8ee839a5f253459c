//! Friends, squelches, who may loot the player's corpse, and the server's questions.

use crate::game::request::{Lane, Plan, Request, Step};
use crate::game::{Confirmation, Game, GameState, Refusal, is_same_name};
use crate::net::messages::{ChatMessageType, ConfirmationType, GameAction, GameEvent};
use crate::space::Guid;

impl Game {
    pub(in crate::game) fn answer(&mut self, question: &Confirmation, accepted: bool) -> Plan {
        let questions = &mut self.interactions.questions;
        let index = questions.iter().position(|open| open == question).ok_or(Refusal::NoQuestion)?;
        questions.remove(index);
        if question.kind == ConfirmationType::CraftInteraction && !accepted {
            self.stop_crafting();
        }
        self.send_only(GameAction::ConfirmationResponse { r#type: question.kind, context: question.context, accepted })
    }

    /// ACE says that a question has lapsed, but for these kinds keeps it, and asks no other until it is answered.
    pub(in crate::game) fn decline_lapsed_question(&mut self, event: &GameEvent) {
        use ConfirmationType::{AlterAttribute, AlterSkill, Augmentation, CraftInteraction, YesNo};
        if let &GameEvent::CharacterConfirmationDone { confirmation_type: r#type, context_id: context } = event
            && matches!(r#type, AlterAttribute | AlterSkill | Augmentation | CraftInteraction | YesNo)
            && self.interactions.questions.iter().any(|open| open.kind == r#type && open.context == context)
        {
            self.act(GameAction::ConfirmationResponse { r#type, context, accepted: false });
            if r#type == CraftInteraction {
                self.stop_crafting();
            }
        }
    }
}

fn friend_named(state: GameState<'_>, name: &str) -> Option<Guid> {
    state.interactions.friends.iter().find(|friend| is_same_name(&friend.name, name)).map(|friend| friend.friend_id)
}

pub(in crate::game) fn set_friend(state: GameState<'_>, name: &str, is_on: bool) -> Plan {
    let name = name.trim().to_owned();
    let action = match (friend_named(state, &name), is_on) {
        (None, true) => GameAction::AddFriend { character_name: name.clone() },
        (Some(object_id), false) => GameAction::RemoveFriend { object_id },
        (Some(_), true) => return Ok(Step::Done),
        (None, false) => return Err(Refusal::NotFriend { name }),
    };
    Request::until(action, Lane::Parallel, move |state| friend_named(state, &name).is_some() == is_on)
        .refused_in_chat()
        .send()
}

pub(in crate::game) fn set_squelch(state: GameState<'_>, name: &str, add: bool) -> Plan {
    let name = name.trim().to_owned();
    // With no id, ACE goes by the name.
    let known = state.objects.iter().find(|object| object.is_player() && is_same_name(object.name(), &name));
    let action = GameAction::ModifyCharacterSquelch {
        add,
        object_id: known.map(|player| player.guid).unwrap_or_default(),
        character_name: name.clone(),
        r#type: ChatMessageType::AllChannels,
    };
    let is_so = move |state: GameState<'_>| {
        state.interactions.squelched.iter().any(|(_, squelched)| is_same_name(squelched, &name)) == add
    };
    Request::until(action, Lane::Parallel, is_so).refused_in_chat().send()
}

pub(in crate::game) fn corpse_permit(name: &str, is_on: bool) -> GameAction {
    let character_name = name.into();
    if is_on {
        GameAction::AddPlayerPermission { character_name }
    } else {
        GameAction::RemovePlayerPermission { character_name }
    }
}
