//! Vendors, trades, salvage and books.

use super::{BookStep, Game, InteractionKind, TradeStep};
use crate::net::messages::{GameAction, GameEvent, Lot, Purchase, Trade, WeenieDescription};
use crate::space::Guid;

/// A shop or a chest is closed on walking this many metres beyond the distance that it is used from.
const LEEWAY: f32 = 6.0;

impl Game {
    pub(super) fn dismiss(&mut self, business: InteractionKind) {
        match business {
            InteractionKind::Appraisal => self.interactions.appraisal = None,
            InteractionKind::Shop => self.interactions.shop = None,
            InteractionKind::Book => self.interactions.book = None,
            InteractionKind::Salvage => self.interactions.is_salvaging = false,
            InteractionKind::Aim => self.interactions.aiming = None,
            InteractionKind::Container => {
                self.cancel_deferred(|it| *it == super::Command::TakeAll);
                let open = self.interactions.container.take();
                open.into_iter().for_each(|object_id| self.act(GameAction::NoLongerViewingContents { object_id }));
            }
        }
    }

    /// Lets go of whatever has gone, or been left behind.
    pub(super) fn tidy_affairs(&mut self) {
        let vendor = self.interactions.shop.as_ref().map(|shop| shop.object_id);
        for (business, object) in
            [(InteractionKind::Container, self.interactions.container), (InteractionKind::Shop, vendor)]
        {
            let reach = |it| LEEWAY + self.world.object(it).and_then(|it| it.weenie.use_radius).unwrap_or(0.0);
            if object.is_some_and(|it| self.distance_to(it).is_none_or(|distance| distance > reach(it))) {
                self.dismiss(business);
            }
        }
        for object in [&mut self.interactions.selected, &mut self.interactions.aiming] {
            object.take_if(|it| self.world.object(*it).is_none());
        }
    }

    pub(super) fn buy(&mut self, mut items: Vec<Lot>) {
        items.retain(|lot| lot.amount > 0);
        if let Some(shop) = self.interactions.shop.clone().filter(|_| !items.is_empty()) {
            // ACE gives no reason when it is this.
            let price = |lot: &Lot| {
                Some(shop.price(
                    &shop.items.iter().find(|it| it.object_id == lot.object_id)?.weenie_description,
                    lot.amount.unsigned_abs(),
                ))
            };
            let (total, funds) =
                (items.iter().filter_map(price).fold(0, u64::saturating_add), shop.purse(self.sheet.pyreals()).1);
            if total > funds.into() {
                return self.notify(format!("That costs {total}, and you have too little money."));
            }
            self.act(GameAction::Buy(Purchase {
                object_id: shop.object_id,
                items,
                alternate_currency_id: Some(shop.currency_id),
            }));
        }
    }

    pub(super) fn sell(&mut self, items: &[Guid]) {
        let lot = |it: &Guid| Some(Lot { amount: self.world.object(*it)?.weenie.count().into(), object_id: *it });
        let items: Vec<Lot> = items.iter().filter_map(lot).collect();
        if let Some(object_id) =
            self.interactions.shop.as_ref().map(|shop| shop.object_id).filter(|_| !items.is_empty())
        {
            self.act(GameAction::Sell { object_id, items });
        }
    }

    pub(super) fn trade(&mut self, step: TradeStep) {
        self.act(match (step, &self.interactions.trade) {
            (TradeStep::Open(object_id), _) => GameAction::OpenTradeNegotiations { object_id },
            (_, None) => return,
            (TradeStep::Offer(object_id), Some(trade)) => {
                GameAction::AddToTrade { object_id, slot_index: trade.ours.items.len() as u32 }
            }
            (TradeStep::Accept, Some(trade)) => GameAction::AcceptTrade(Trade {
                partner_id: trade.partner,
                initiator_id: trade.initiator,
                accepted: true,
                partner_accepted: trade.theirs.is_accepted,
                ..Trade::default()
            }),
            (TradeStep::Decline, _) => GameAction::DeclineTrade,
            (TradeStep::Reset, _) => GameAction::ResetTrade,
            (TradeStep::Close, _) => GameAction::CloseTradeNegotiations,
        });
    }

    pub(super) fn salvage(&mut self, items: Vec<Guid>) {
        match self.find_carried(WeenieDescription::is_ust) {
            Some(tool_id) => self.act(GameAction::CreateTinkeringTool { tool_id, items }),
            None => self.notify("You need an ust to salvage with.".into()),
        }
    }

    /// ACE sends a page only when it is asked for, and does not repeat one that has been written.
    pub(super) fn read_on(&mut self, event: &GameEvent) {
        match *event {
            GameEvent::BookDataResponse(ref book) if !book.page_data.pages.is_empty() => {
                self.handle_book(BookStep::TurnTo(0))
            }
            GameEvent::BookModifyPageResponse { page_number, success, .. } => {
                self.handle_book(BookStep::TurnTo(page_number as usize));
                if !success {
                    self.notify("You cannot write on that page.".into());
                }
            }
            _ => {}
        }
    }

    pub(super) fn handle_book(&mut self, step: BookStep) {
        let Some(book) = self.interactions.book.clone() else { return };
        let (object_id, longest) = (book.book_id, book.page_data.max_num_chars_per_page as usize);
        match step {
            BookStep::TurnTo(page) => self.act(GameAction::BookPageData { object_id, page_num: page as i32 }),
            BookStep::AddPage => self.act(GameAction::BookAddPage { object_id }),
            BookStep::TearOut(page) => self.act(GameAction::BookDeletePage { object_id, page_num: page as i32 }),
            BookStep::Write(_, text) if text.chars().count() > longest => {
                self.notify(format!("That was not written: a page may have {longest} characters."))
            }
            BookStep::Write(page, page_text) => {
                self.act(GameAction::BookModifyPage { object_id, page_num: page as i32, page_text });
            }
        }
    }
}
