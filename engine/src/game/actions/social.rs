//! Friends, permits to loot corpses, and the server's questions.

use super::pinged::{Check, acknowledged, listed, player_name};
use crate::game::request::{Lane, Plan, Request, Step};
use crate::game::{Confirmation, Event, Game, GameState, Refusal, Report, SocialList, is_same_name};
use crate::net::messages::{ConfirmationType, GameAction, GameEvent};
use crate::space::Guid;

impl Game {
    pub(in crate::game) fn answer(&mut self, question: &Confirmation, accepted: bool) -> Plan {
        let questions = &mut self.interactions.questions;
        let index = questions.iter().position(|open| open == question).ok_or(Refusal::NoQuestion)?;
        questions.remove(index);
        if question.kind == ConfirmationType::CraftInteraction {
            self.decide_chance(accepted);
        }
        self.send_only(GameAction::ConfirmationResponse { r#type: question.kind, context: question.context, accepted })
    }

    /// ACE does not answer.
    pub(in crate::game) fn remove_all_friends(&mut self) -> Plan {
        self.interactions.friends.clear();
        self.events.push_back(Event::Social(SocialList::Friends));
        self.send_only(GameAction::RemoveAllFriends)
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

pub(in crate::game) fn corpse_permit(name: &str, is_on: bool) -> Plan {
    let character_name = player_name(name)?;
    let action = if is_on {
        GameAction::AddPlayerPermission { character_name }
    } else {
        GameAction::RemovePlayerPermission { character_name }
    };
    acknowledged(action, Check::Nothing).send()
}

pub(in crate::game) fn remove_consent(name: &str) -> Plan {
    let action = GameAction::RemoveFromPlayerConsentList { character_name: player_name(name)? };
    listed(action, Report::Consent, name, false).send()
}

pub(in crate::game) fn clear_consent() -> Plan {
    acknowledged(GameAction::ClearPlayerConsentList, Check::Report(Report::Consent)).send()
}
