//! Trading with another player.

use super::combat;
use crate::game::request::{Heard, Lane, Plan, Request, Step, Verdict};
use crate::game::{GameState, Refusal, TradeStep};
use crate::net::messages::{self, CombatMode, GameAction, GameEvent, TradeSide, WeenieError};
use crate::space::Guid;

pub(super) const REFUSALS: &[WeenieError] = &[
    WeenieError::TradeIgnoringRequests,
    WeenieError::TradeSquelched,
    WeenieError::TradeMaxDistanceExceeded,
    WeenieError::TradeAlreadyTrading,
    WeenieError::TradeBusy,
    WeenieError::TradeNonCombatMode,
];

pub(in crate::game) fn trade(state: GameState<'_>, step: TradeStep) -> Plan {
    let Some(trade) = &state.interactions.trade else {
        return match step {
            TradeStep::Open(partner) => open(state, partner),
            TradeStep::Close | TradeStep::Show => Ok(Step::Done),
            _ => Err(Refusal::NoTradeOpen),
        };
    };
    let player = state.player;
    let answered_by = |action, is_answer: fn(&GameEvent, Guid) -> bool| {
        let watch = move |heard: Heard<'_>, _: GameState<'_>| match heard.event()? {
            event if is_answer(event, player) => Some(Verdict::Done),
            GameEvent::CloseTrade { .. } => Some(Verdict::refused(WeenieError::TradeClosed)),
            _ => None,
        };
        Request::watched(action, Lane::Parallel, watch).send()
    };
    match step {
        TradeStep::Show => Ok(Step::Done),
        TradeStep::Open(partner) if partner == trade.partner => Ok(Step::Done),
        TradeStep::Open(_) => Err(Refusal::AlreadyTrading),
        TradeStep::Offer(item) if trade.ours.items.contains(&item) => Ok(Step::Done),
        TradeStep::Offer(item) => offer(state, item, trade.ours.items.len()),
        TradeStep::Accept if trade.ours.is_accepted => Ok(Step::Done),
        TradeStep::Accept => {
            let action = GameAction::AcceptTrade(messages::Trade {
                partner_id: trade.partner,
                initiator_id: trade.initiator,
                accepted: true,
                partner_accepted: trade.theirs.is_accepted,
                ..messages::Trade::default()
            });
            if trade.theirs.is_accepted {
                return until_exchanged(action);
            }
            answered_by(action, |event, player| *event == GameEvent::AcceptTrade { object_id: player })
        }
        TradeStep::Decline if !trade.ours.is_accepted => Ok(Step::Done),
        TradeStep::Decline => answered_by(GameAction::DeclineTrade, |event, player| {
            *event == GameEvent::DeclineTrade { object_id: player }
        }),
        TradeStep::Reset => {
            answered_by(GameAction::ResetTrade, |event, _| matches!(event, GameEvent::ResetTrade { .. }))
        }
        TradeStep::Close => {
            answered_by(GameAction::CloseTradeNegotiations, |event, _| matches!(event, GameEvent::CloseTrade { .. }))
        }
    }
}

/// The second to accept waits for the items, which ACE holds for half a second.
fn until_exchanged(action: GameAction) -> Plan {
    let watch = |heard: Heard<'_>, _: GameState<'_>| match heard.event()? {
        GameEvent::WeenieError { r#type: WeenieError::TradeComplete } => Some(Verdict::Done),
        GameEvent::CloseTrade { .. } => Some(Verdict::refused(WeenieError::TradeClosed)),
        GameEvent::ResetTrade { .. } | GameEvent::ClearTradeAcceptance => Some(Verdict::UNEXPLAINED),
        // The partner has thought again meanwhile. Our acceptance stands.
        GameEvent::DeclineTrade { .. } => Some(Verdict::Done),
        _ => None,
    };
    Request::watched(action, Lane::Parallel, watch).send()
}

fn open(state: GameState<'_>, partner: Guid) -> Plan {
    state.object(partner).ok_or(Refusal::Gone)?;
    state.check_other_player(partner)?;
    if state.combat_mode() != CombatMode::NonCombat {
        return combat::change_mode(CombatMode::NonCombat).send_first(Lane::Hands);
    }
    let action = GameAction::OpenTradeNegotiations { object_id: partner };
    let request = Request::answered_by(action, Lane::Hands, |event| matches!(event, GameEvent::RegisterTrade { .. }));
    request.refused_by(REFUSALS).walking_if(true).send()
}

fn offer(state: GameState<'_>, item: Guid, slot: usize) -> Plan {
    if !state.owns(item) {
        return Err(Refusal::NotCarried);
    }
    let watch = move |heard: Heard<'_>, _: GameState<'_>| match *heard.event()? {
        GameEvent::AddToTrade { object_id, side: TradeSide::Own, .. } if object_id == item => Some(Verdict::Done),
        GameEvent::TradeFailure { object_id, reason } if object_id == item => Some(Verdict::refused(reason)),
        GameEvent::CloseTrade { .. } => Some(Verdict::refused(WeenieError::TradeClosed)),
        _ => None,
    };
    Request::watched(GameAction::AddToTrade { object_id: item, slot_index: slot as u32 }, Lane::Parallel, watch).send()
}
