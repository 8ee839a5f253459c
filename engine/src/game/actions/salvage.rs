//! Breaking items down with an ust.

use crate::game::request::{Lane, Plan, Request};
use crate::game::{GameState, Refusal};
use crate::net::messages::{GameAction, WeenieError};
use crate::space::Guid;

const REFUSALS: &[WeenieError] = &[
    WeenieError::YouDoNotOwnThatSalvageTool,
    WeenieError::YouDoNotOwnThatItem,
    WeenieError::YouCannotSalvageItemsInTrading,
    WeenieError::NotASalvageTool,
];

/// ACE passes over what it cannot salvage in silence, so that is refused here.
pub(in crate::game) fn salvage(state: GameState<'_>, items: &[Guid]) -> Plan {
    if items.is_empty() {
        return Err(Refusal::NothingChosen);
    }
    for &guid in items {
        let item = state.object(guid).filter(|_| state.owns(guid)).ok_or(Refusal::NotCarried)?;
        if !item.weenie.is_salvageable() || state.is_worn(guid) {
            return Err(Refusal::CannotSalvage);
        }
    }
    let tool = state.carried().find(|item| item.weenie.is_ust()).ok_or(Refusal::NoUst)?;
    let action = GameAction::CreateTinkeringTool { tool_id: tool.guid, items: items.to_vec() };
    let items = items.to_vec();
    let have_gone = move |state: GameState<'_>| !items.iter().any(|item| state.owns(*item));
    Request::until(action, Lane::Hands, have_gone).refused_by(REFUSALS).send()
}
