//! Trades between players.

use super::move_to::REACH;
use super::{ProtocolViolation, ServerWorld};
use crate::net::messages::*;
use crate::space::Guid;

#[derive(Default)]
pub(super) struct TradeOffer {
    pub partner: Guid,
    items: Vec<Guid>,
    is_accepted: bool,
}

impl ServerWorld {
    fn trade(&mut self, player: Guid) -> Option<&mut TradeOffer> {
        self.sessions.get_mut(&player)?.trade.as_mut()
    }

    pub(super) fn open_trade(&mut self, player: Guid, partner: Guid) {
        let Some(both) = self.sessions.get(&player).zip(self.sessions.get(&partner)).map(<[_; 2]>::from) else {
            return;
        };
        if self.has_option(partner, CharacterOption::IgnoreAllTradeRequests) {
            return self.send_error(player, WeenieError::TradeIgnoringRequests);
        }
        if player == partner || both.iter().any(|session| session.trade.is_some()) {
            return self.send_error(player, WeenieError::TradeAlreadyTrading);
        }
        if both.iter().any(|session| session.combat_mode != CombatMode::NonCombat) {
            return self.send_error(player, WeenieError::TradeNonCombatMode);
        }
        if !self.is_near(player, partner, REACH) {
            return self.send_error(player, WeenieError::TradeMaxDistanceExceeded);
        }
        // ACE names the initiator twice to the other side.
        for (one, partner_id) in [(player, partner), (partner, player)] {
            if let Some(session) = self.sessions.get_mut(&one) {
                session.trade = Some(TradeOffer { partner: partner_id, ..TradeOffer::default() });
            }
            self.send_event(one, GameEvent::RegisterTrade { initiator_id: player, partner_id, stamp: 0 });
        }
    }

    /// Returns `None` if the player is not trading, or offers an item that cannot be traded.
    pub(super) fn handle_trade_action(&mut self, player: Guid, action: &GameAction) -> Option<()> {
        let partner = self.trade(player)?.partner;
        let both = [player, partner];
        let send_to_both = |world: &mut Self, event: GameEvent| {
            for trader in both {
                world.send_event(trader, event.clone());
            }
        };
        match *action {
            GameAction::AddToTrade { object_id, .. } => {
                let item = self.item(player, object_id)?;
                if self.trade(player)?.items.contains(&object_id) || self.check_empty(player, object_id).is_err() {
                    self.send_event(
                        player,
                        GameEvent::TradeFailure { object_id, reason: WeenieError::YouAreTooEncumbered },
                    );
                    return None;
                }
                self.trade(player)?.items.push(object_id);
                self.send(partner, &self.actors[&player].item_creation(&item));
                for (one, side) in both.into_iter().zip([TradeSide::Own, TradeSide::Partner]) {
                    self.trade(one)?.is_accepted = false;
                    self.send_event(one, GameEvent::AddToTrade { object_id, side, slot_index: 0 });
                }
            }
            GameAction::AcceptTrade(trade) => {
                if trade.partner_id != partner {
                    self.violations.note(ProtocolViolation::BadRequest);
                }
                self.trade(player)?.is_accepted = true;
                send_to_both(self, GameEvent::AcceptTrade { object_id: player });
                if self.trade(partner)?.is_accepted {
                    self.exchange(both);
                    self.handle_trade_action(player, &GameAction::ResetTrade);
                }
            }
            GameAction::DeclineTrade => {
                self.trade(player)?.is_accepted = false;
                send_to_both(self, GameEvent::DeclineTrade { object_id: player });
            }
            GameAction::ResetTrade => {
                *self.trade(player)? = TradeOffer { partner, ..TradeOffer::default() };
                *self.trade(partner)? = TradeOffer { partner: player, ..TradeOffer::default() };
                send_to_both(self, GameEvent::ResetTrade { object_id: player });
            }
            _ => {
                for trader in both {
                    if let Some(session) = self.sessions.get_mut(&trader) {
                        session.trade = None;
                    }
                }
                send_to_both(self, GameEvent::CloseTrade { reason: EndTradeReason::Normal });
                send_to_both(self, GameEvent::WeenieError { r#type: WeenieError::TradeClosed });
            }
        }
        Some(())
    }

    /// Nothing moves unless all that was offered is still there, and has room.
    fn exchange(&mut self, both: [Guid; 2]) {
        let offers = both.map(|one| self.trade(one).map(|offer| offer.items.clone()).unwrap_or_default());
        let sides = [(both[0], &offers[0], both[1]), (both[1], &offers[1], both[0])];
        let is_there = |giver, item: &Guid| self.item(giver, *item).is_some() && self.check_empty(giver, *item).is_ok();
        let is_possible = sides.iter().all(|(giver, items, taker)| {
            items.len() <= self.free_places(*taker, None) && items.iter().all(|item| is_there(*giver, item))
        });
        if !is_possible {
            for trader in both {
                let message = "The trade could not be made.".into();
                self.send_event(trader, GameEvent::CommunicationTransientString { message });
            }
            return;
        }
        for (giver, items, taker) in sides {
            for item in items.iter().filter_map(|item| self.take_from(giver, *item)).collect::<Vec<_>>() {
                self.send(giver, &item.deletion());
                self.receive(taker, item);
            }
        }
        for one in both {
            self.send_coins_and_burden(one);
            self.send_error(one, WeenieError::TradeComplete);
        }
    }
}
