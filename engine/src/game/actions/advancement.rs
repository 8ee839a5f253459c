//! Spending experience and skill credits. ACE says nothing when it will not, so the reasons are given here.

use crate::dat::records::Skill;
use crate::game::request::{Lane, Plan, Request};
use crate::game::{GameState, Refusal, Trait, Vital};
use crate::net::messages::{GameAction, PropertyAttribute2nd};

pub(in crate::game) fn raise(state: GameState<'_>, what: Trait, ranks: u32) -> Plan {
    let experience = state.sheet.cost_to_raise(state.tables, what, ranks).ok_or(Refusal::CannotRaise)?;
    if u64::from(experience) > state.sheet.unspent_experience() {
        return Err(Refusal::TooLittleExperience { cost: experience });
    }
    let raise_vital = |r#type| GameAction::RaiseVital { r#type, experience };
    let action = match what {
        Trait::Attribute(r#type) => GameAction::RaiseAttribute { r#type, experience },
        Trait::Vital(Vital::Health) => raise_vital(PropertyAttribute2nd::MaxHealth),
        Trait::Vital(Vital::Stamina) => raise_vital(PropertyAttribute2nd::MaxStamina),
        Trait::Vital(Vital::Mana) => raise_vital(PropertyAttribute2nd::MaxMana),
        Trait::Skill(skill) => GameAction::RaiseSkill { skill, experience },
    };
    // What is left to spend on it falls by what has been spent.
    let cost_to_top = move |state: GameState<'_>| state.sheet.cost_to_raise(state.tables, what, u32::MAX).unwrap_or(0);
    let left_after = cost_to_top(state).saturating_sub(experience);
    Request::until(action, Lane::Advancement, move |state| cost_to_top(state) <= left_after).send()
}

pub(in crate::game) fn train(state: GameState<'_>, skill: Skill) -> Plan {
    let credits = state.sheet.cost_to_train(state.tables, skill).ok_or(Refusal::CannotTrain)?;
    if credits > state.sheet.skill_credits() {
        return Err(Refusal::TooFewCredits { cost: credits });
    }
    let is_trained = move |state: GameState<'_>| state.sheet.cost_to_train(state.tables, skill).is_none();
    Request::until(GameAction::TrainSkill { skill, credits }, Lane::Advancement, is_trained).send()
}
