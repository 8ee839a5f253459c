//! The vendor, and trades between players.

use super::fixtures::REACH;
use super::{ProtocolViolation, Realm};
use crate::dat::records::ItemType;
use crate::net::messages::*;
use crate::sandbox::server::cast::Role;
use crate::sandbox::server::item::{Item, ItemKind, ItemKind::*};
use crate::space::Guid;

const STOCK: [ItemKind; 12] = [LongSword, Bow, Arrow, Helm, Wand, Sack, Apple, HealingKit, Ust, Book, Scarab, Taper];
const FIRST_WARE: u32 = 0x80FF_0000;
/// What it pays and what it asks, in tenths of an item's value.
const TENTHS: [u32; 2] = [8, 12];

#[derive(Default)]
pub(super) struct Deal {
    pub partner: Guid,
    items: Vec<Guid>,
    is_accepted: bool,
}

impl Realm {
    pub(super) fn show_wares(&mut self, player: Guid, object_id: Guid) {
        let wares = (FIRST_WARE..).map(Guid).zip(STOCK).map(|(guid, kind)| VendorItem {
            amount: -1,
            object_id: guid,
            weenie_description: Item::new(guid, kind).weenie(),
        });
        let [buy_price, sell_price] = TENTHS.map(|it| it as f32 / 10.0);
        let categories = !ItemType::MONEY;
        let items = wares.collect();
        self.tell_event(
            player,
            GameEvent::VendorInfoEvent(Box::new(VendorInfo {
                object_id,
                categories,
                max_value: 100_000,
                buy_price,
                sell_price,
                items,
                ..VendorInfo::default()
            })),
        );
    }

    pub(super) fn ware(guid: Guid) -> Option<Item> {
        Some(Item::new(guid, *STOCK.get(guid.0.checked_sub(FIRST_WARE)? as usize)?))
    }

    /// As with ACE, the wares are listed again after a deal.
    pub(super) fn haggle(&mut self, player: Guid, vendor: Guid, deal: impl FnOnce(&mut Self) -> Option<()>) {
        let is_open = self.is_near(player, vendor, REACH + 2.0) && matches!(self.actors[&vendor].role, Role::Vendor);
        match is_open.then(|| deal(self)).flatten() {
            Some(()) => self.show_wares(player, vendor),
            None => self.tell_event(
                player,
                GameEvent::InventoryServerSaveFailed { object_id: player, reason: WeenieError::None },
            ),
        }
        self.tell_load(player);
        self.tell_event(player, GameEvent::UseDone { failure_type: WeenieError::None });
    }

    pub(super) fn buy(&mut self, player: Guid, lots: &[ItemProfile]) -> Option<()> {
        let mut stacks = Vec::new();
        for lot in lots {
            let ware = Self::ware(lot.object_id)?;
            let mut left = u16::try_from(lot.amount).ok()?;
            while left > 0 && stacks.len() <= self.room(player, None) {
                stacks.push(Item { count: left.min(ware.kind.most_in_a_stack()), ..ware });
                left = left.saturating_sub(ware.kind.most_in_a_stack());
            }
        }
        let mut owed: u32 = stacks.iter().map(|it| (it.value() * TENTHS[1] + 8) / 10).sum();
        let coins: Vec<Item> = self.actors[&player].items.iter().filter(|it| it.kind == Pyreal).copied().collect();
        if owed > coins.iter().map(Item::value).sum() || stacks.len() > self.room(player, None) {
            self.inform(player, "You have too little money, or too little room.".into());
            return None;
        }
        for stack in coins {
            let paid = owed.min(stack.value());
            owed -= paid;
            self.set_count(player, player, stack.guid, stack.count - paid as u16);
        }
        for stack in stacks {
            let guid = self.fresh_guid();
            self.receive(player, Item { guid, ..stack });
        }
        Some(())
    }

    pub(super) fn sell(&mut self, player: Guid, vendor: Guid, lots: &[ItemProfile]) -> Option<()> {
        for lot in lots {
            let item = self
                .item(player, lot.object_id)
                .filter(|it| it.kind != Pyreal && self.check_loose(player, it.guid).is_ok())?;
            self.take_from(player, item.guid);
            self.tell_contained(player, &item, vendor, 0);
            self.grant(player, Pyreal, ((item.value() * TENTHS[0] + 1) / 10).max(1) as u16);
        }
        Some(())
    }

    fn deal(&mut self, player: Guid) -> Option<&mut Deal> {
        self.presences.get_mut(&player)?.deal.as_mut()
    }

    pub(super) fn open_trade(&mut self, player: Guid, partner: Guid) {
        let Some(both) = self.presences.get(&player).zip(self.presences.get(&partner)).map(<[_; 2]>::from) else {
            return;
        };
        match () {
            () if self.has_option(partner, CharacterOption::IgnoreAllTradeRequests) => {
                return self.object(player, WeenieError::TradeIgnoringRequests);
            }
            () if player == partner || both.iter().any(|it| it.deal.is_some()) => {
                return self.object(player, WeenieError::TradeAlreadyTrading);
            }
            () if both.iter().any(|it| it.combat_mode != CombatMode::NonCombat) => {
                return self.object(player, WeenieError::TradeNonCombatMode);
            }
            () if !self.is_near(player, partner, REACH) => {
                return self.object(player, WeenieError::TradeMaxDistanceExceeded);
            }
            () => {}
        }
        // ACE names the initiator twice to the other side.
        for (one, partner_id) in [(player, partner), (partner, player)] {
            for it in self.presences.get_mut(&one) {
                it.deal = Some(Deal { partner: partner_id, ..Deal::default() });
            }
            self.tell_event(one, GameEvent::RegisterTrade { initiator_id: player, partner_id, stamp: 0 });
        }
    }

    pub(super) fn bargain(&mut self, player: Guid, action: &GameAction) -> Option<()> {
        let both = [player, self.deal(player)?.partner];
        let tell_both =
            |realm: &mut Self, event: GameEvent| both.iter().for_each(|it| realm.tell_event(*it, event.clone()));
        match *action {
            GameAction::AddToTrade { object_id, .. } => {
                let item = self.item(player, object_id)?;
                if self.deal(player)?.items.contains(&object_id) || self.check_loose(player, object_id).is_err() {
                    self.tell_event(
                        player,
                        GameEvent::TradeFailure { object_id, reason: WeenieError::YouAreTooEncumbered },
                    );
                    return None;
                }
                self.deal(player)?.items.push(object_id);
                self.tell(both[1], &self.actors[&player].item_creation(&item));
                for (one, side) in both.into_iter().zip([TradeSide::Own, TradeSide::Partner]) {
                    self.deal(one)?.is_accepted = false;
                    self.tell_event(one, GameEvent::AddToTrade { object_id, side, slot_index: 0 });
                }
            }
            GameAction::AcceptTrade(trade) => {
                if trade.partner_id != both[1] {
                    self.violations.note(ProtocolViolation::BadRequest);
                }
                self.deal(player)?.is_accepted = true;
                tell_both(self, GameEvent::AcceptTrade { object_id: player });
                if self.deal(both[1])?.is_accepted {
                    self.exchange(both);
                    self.bargain(player, &GameAction::ResetTrade);
                }
            }
            GameAction::DeclineTrade => {
                self.deal(player)?.is_accepted = false;
                tell_both(self, GameEvent::DeclineTrade { object_id: player });
            }
            GameAction::ResetTrade => {
                for (one, partner) in [both.into(), (both[1], player)] {
                    *self.deal(one)? = Deal { partner, ..Deal::default() };
                }
                tell_both(self, GameEvent::ResetTrade { object_id: player });
            }
            _ => {
                for it in both.iter() {
                    for it in self.presences.get_mut(it) {
                        it.deal = None;
                    }
                }
                tell_both(self, GameEvent::CloseTrade { reason: EndTradeReason::Normal });
                tell_both(self, GameEvent::WeenieError { r#type: WeenieError::TradeClosed });
            }
        }
        None
    }

    /// Nothing moves unless all that was offered is still there, and has room.
    fn exchange(&mut self, both: [Guid; 2]) {
        let offers = both.map(|one| self.deal(one).map(|it| it.items.clone()).unwrap_or_default());
        let sides = [(both[0], &offers[0], both[1]), (both[1], &offers[1], both[0])];
        let is_there = |giver, item: &Guid| self.item(giver, *item).is_some() && self.check_loose(giver, *item).is_ok();
        if !sides.iter().all(|(giver, items, taker)| {
            items.len() <= self.room(*taker, None) && items.iter().all(|it| is_there(*giver, it))
        }) {
            return both.iter().for_each(|it| self.inform(*it, "The trade could not be made.".into()));
        }
        for (giver, items, taker) in sides {
            for item in items.iter().filter_map(|it| self.take_from(giver, *it)).collect::<Vec<_>>() {
                self.tell(giver, &item.deletion());
                self.receive(taker, item);
            }
        }
        for one in both {
            self.tell_load(one);
            self.object(one, WeenieError::TradeComplete);
        }
    }
}
