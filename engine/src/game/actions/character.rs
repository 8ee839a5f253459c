//! Choosing a title, giving up a contract, and a visit to a barber.

use crate::game::request::{Heard, Lane, Plan, Request, Step, Verdict};
use crate::game::{Game, GameState, InteractionKind, Refusal};
use crate::net::messages::{BarberAppearance, ContractId, GameAction, ServerMessage, TitleId};

/// ACE would grant any title that a client asks for, so only one that has been earned is sent.
pub(in crate::game) fn set_title(state: GameState<'_>, title_id: TitleId) -> Plan {
    let is_shown = move |state: GameState<'_>| state.interactions.titles.shown == Some(title_id);
    if !state.interactions.titles.earned.contains(&title_id) {
        return Err(Refusal::UnknownTitle);
    }
    if is_shown(state) {
        return Ok(Step::Done);
    }
    Request::until(GameAction::TitleSet { title_id }, Lane::Parallel, is_shown).send()
}

pub(in crate::game) fn abandon_contract(state: GameState<'_>, contract_id: ContractId) -> Plan {
    let is_gone = move |state: GameState<'_>| !state.interactions.contracts.contains_key(&contract_id);
    if is_gone(state) {
        return Err(Refusal::UnknownContract);
    }
    Request::until(GameAction::AbandonContract { contract_id }, Lane::Parallel, is_gone).send()
}

impl Game {
    /// ACE ends the visit whether or not it takes the choices, and is silent if it does not.
    pub(in crate::game) fn finish_barber(&mut self, appearance: BarberAppearance) -> Plan {
        self.interactions.barber.as_ref().ok_or(Refusal::NoBarber)?;
        self.dismiss(InteractionKind::Barber);
        let watch = |heard: Heard<'_>, state: GameState<'_>| {
            let Heard::Message(ServerMessage::ObjDescEvent(looks)) = heard else { return None };
            (looks.object_id == state.player).then_some(Verdict::Done)
        };
        Request::watched(GameAction::FinishBarber(Box::new(appearance)), Lane::Parallel, watch).send()
    }
}
