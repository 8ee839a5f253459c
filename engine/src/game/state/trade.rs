//! The open trade with another player.

use crate::game::TradeChange;
use crate::game::limits::push_within_limit;
use crate::net::messages::{GameEvent, TradeSide, WeenieError};
use crate::space::Guid;

/// One side of a trade.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Offer {
    pub items: Vec<Guid>,
    pub is_accepted: bool,
}

/// What each side has offered.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Trade {
    pub partner: Guid,
    pub(in crate::game) initiator: Guid,
    pub ours: Offer,
    pub theirs: Offer,
}

impl Trade {
    fn offer_of(&mut self, trader: Guid) -> &mut Offer {
        if trader == self.partner { &mut self.theirs } else { &mut self.ours }
    }
}

pub(super) fn learn(open: &mut Option<Trade>, event: &GameEvent, player: Guid) -> Option<TradeChange> {
    if let GameEvent::RegisterTrade { initiator_id: initiator, partner_id, .. } = *event {
        let partner = if partner_id == player { initiator } else { partner_id };
        *open = Some(Trade { partner, initiator, ..Trade::default() });
        return Some(TradeChange::Opened { partner });
    }
    let trade = open.as_mut()?;
    Some(match *event {
        GameEvent::AddToTrade { object_id: item, side, .. } => {
            // ACE takes both acceptances back without saying so.
            trade.ours.is_accepted = false;
            trade.theirs.is_accepted = false;
            let by = if side == TradeSide::Own { player } else { trade.partner };
            let items = &mut trade.offer_of(by).items;
            items.retain(|offered| *offered != item);
            push_within_limit(items, item);
            TradeChange::Offered { by, item }
        }
        GameEvent::AcceptTrade { object_id: by } => {
            trade.offer_of(by).is_accepted = true;
            TradeChange::Accepted { by }
        }
        GameEvent::DeclineTrade { object_id: by } => {
            trade.offer_of(by).is_accepted = false;
            TradeChange::Declined { by }
        }
        GameEvent::WeenieError { r#type: WeenieError::TradeComplete } => TradeChange::Completed,
        GameEvent::ResetTrade { .. } | GameEvent::ClearTradeAcceptance => {
            trade.ours = Offer::default();
            trade.theirs = Offer::default();
            TradeChange::Reset
        }
        GameEvent::CloseTrade { .. } => {
            *open = None;
            TradeChange::Closed
        }
        _ => return None,
    })
}
