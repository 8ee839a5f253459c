//! Stacks, vendors, trades, salvage and books.

use crate::bot::handle::Result;
use crate::bot::sighting::Among;
use crate::bot::verb::Bargaining;
use crate::bot::{Bot, Failure, Target, life::BotState};
use crate::game::{BookStep, Command, Destination, Examination, InteractionKind, TradeStep};
use crate::net::messages::{Lot, Shop};
use crate::space::Guid;
use serde_json::{Value, json};
use std::sync::Arc;

impl BotState {
    fn count(&self, item: Guid) -> Option<u16> {
        Some(self.game.world().object(item)?.weenie.count())
    }

    fn pages(&self) -> Option<Vec<Option<String>>> {
        Some(self.game.interactions().book.as_ref()?.page_data.pages.iter().map(|it| it.page_text.clone()).collect())
    }

    fn describe_trade(&self) -> Value {
        let describe = |items: &[Guid]| {
            items.iter().filter_map(|it| Some(self.sighting(self.game.world().object(*it)?))).collect::<Vec<_>>()
        };
        self.game.interactions().trade.as_ref().map_or(json!({ "open": false }), |it| {
            json!({
                "open": true, "partner": it.partner, "ours": describe(&it.ours.items), "theirs": describe(&it.theirs.items),
                "accepted": it.ours.is_accepted, "partner_accepted": it.theirs.is_accepted,
            })
        })
    }
}

impl Bot {
    pub(in crate::bot) async fn examine(&self, object: Guid) -> Result<Examination> {
        self.command(Command::Dismiss(InteractionKind::Appraisal));
        let answer = |life: &BotState| life.game.interactions().appraisal.clone().filter(|it| it.object_id == object);
        let appraisal = self.request(Command::Examine(object), "the appraisal", answer).await?;
        Ok(Examination::of(&appraisal, self.life().game.tables()))
    }

    pub(in crate::bot) async fn transfer(&self, item: Guid, amount: Option<u16>, to: Destination) -> Result<()> {
        let state = |life: &BotState| (life.count(item), life.keeper(item));
        let before = state(&self.life());
        if amount.is_some_and(|amount| amount == 0 || Some(amount) > before.0) {
            return Err(Failure::Impossible("the stack does not have that amount".into()));
        }
        if amount.is_none()
            && before.1.is_some_and(|keeper| to == Destination::Onto(keeper))
            && !self.life().is_equipped(item)
        {
            return Ok(());
        }
        let has_moved = |life: &BotState| (state(life) != before).then_some(());
        self.request(Command::Transfer { item, amount, to }, "the item to move", has_moved).await
    }

    async fn call_on(&self, vendor: Guid) -> Result<Arc<Shop>> {
        let open = |life: &BotState| life.game.interactions().shop.clone().filter(|it| it.object_id == vendor);
        self.go_to_use(vendor).await?;
        let known = open(&self.life());
        if let Some(shop) = known { Ok(shop) } else { self.request(Command::Use(vendor), "the vendor", open).await }
    }

    pub(in crate::bot) async fn wares(&self, vendor: Guid) -> Result<Value> {
        let shop = self.call_on(vendor).await?;
        Ok(shop
            .items
            .iter()
            .map(|it| json!({ "name": it.weenie_description.name, "price": shop.price(&it.weenie_description, 1) }))
            .collect())
    }

    /// A vendor lists its wares again when a deal is done.
    async fn haggle(&self, shop: Arc<Shop>, command: Command) -> Result<()> {
        let is_new =
            |life: &BotState| life.game.interactions().shop.as_ref().filter(|it| !Arc::ptr_eq(it, &shop)).map(drop);
        self.request(command, "the vendor", is_new).await
    }

    pub(in crate::bot) async fn buy(&self, vendor: Guid, wanted: &str, amount: u16) -> Result<()> {
        let (shop, name) = (self.call_on(vendor).await?, wanted.trim().to_lowercase());
        let named = shop
            .items
            .iter()
            .map(|it| (it.object_id, it.weenie_description.name.to_lowercase()))
            .filter(|it| it.1.contains(&name));
        let missing = || Failure::NotFound { wanted: format!("\"{wanted}\""), place: "for sale" };
        let (object_id, _) = named.min_by_key(|it| it.1 != name).ok_or_else(missing)?;
        self.haggle(shop, Command::Buy(vec![Lot { amount: amount.into(), object_id }])).await
    }

    pub(in crate::bot) async fn sell(&self, vendor: Guid, item: Guid) -> Result<()> {
        self.haggle(self.call_on(vendor).await?, Command::Sell(vec![item])).await
    }

    pub(in crate::bot) async fn trade(&self, step: Bargaining, target: Option<&Target>) -> Result<Value> {
        let find = |among| {
            self.life()
                .find(target.ok_or(Failure::Impossible("say with whom, or what".into()))?, among)
                .map(|it| it.guid)
        };
        let before = self.life().game.interactions().trade.clone();
        let step = match (step, &before) {
            (Bargaining::Open, None) => {
                let partner = find(Among::Surroundings)?;
                self.approach(partner, 1.0).await?;
                self.enter_mode(crate::net::messages::CombatMode::NonCombat).await?;
                Some(TradeStep::Open(partner))
            }
            (Bargaining::Show | Bargaining::Open, _) | (Bargaining::Close, None) => None,
            (_, None) => return Err(Failure::Impossible("no trade is open".into())),
            (Bargaining::Offer, _) => Some(TradeStep::Offer(find(Among::Possessions)?)),
            (Bargaining::Accept, Some(it)) => (!it.ours.is_accepted).then_some(TradeStep::Accept),
            (Bargaining::Decline, Some(it)) => it.ours.is_accepted.then_some(TradeStep::Decline),
            (Bargaining::Reset, Some(it)) => {
                (it.ours.items.len() + it.theirs.items.len() > 0).then_some(TradeStep::Reset)
            }
            (Bargaining::Close, _) => Some(TradeStep::Close),
        };
        if let Some(step) = step {
            self.request(Command::Trade(step), "the trade", |life| {
                (life.game.interactions().trade != before).then_some(())
            })
            .await?;
        }
        Ok(self.life().describe_trade())
    }

    pub(in crate::bot) async fn salvage(&self, item: Guid) -> Result<()> {
        if !self.inspect(item, |it| it.weenie.is_salvageable())? {
            return Err(Failure::Impossible("that cannot be salvaged".into()));
        }
        self.request(Command::Salvage(vec![item]), "the salvage", |life| life.count(item).is_none().then_some(())).await
    }

    /// Gives its number of pages.
    async fn open_book(&self, book: Guid) -> Result<usize> {
        self.go_to_use(book).await?;
        self.command(Command::Dismiss(InteractionKind::Book));
        self.request(Command::Use(book), "the book", |life| Some(life.pages()?.len())).await
    }

    pub(in crate::bot) async fn read(&self, book: Guid) -> Result<Vec<String>> {
        let mut texts = Vec::new();
        for page in 0..self.open_book(book).await? {
            texts.push(
                self.request(Command::Book(BookStep::TurnTo(page)), "the page", |life| {
                    life.pages()?.get(page)?.clone()
                })
                .await?,
            );
        }
        Ok(texts)
    }

    /// Pages count from 1 here. With none named it adds one, and with no text it tears the page out.
    pub(in crate::bot) async fn write(&self, book: Guid, page: Option<usize>, text: &str) -> Result<()> {
        let count = self.open_book(book).await?;
        let has = |count| move |life: &BotState| (life.pages()?.len() == count).then_some(());
        let page = match page {
            None => {
                self.request(Command::Book(BookStep::AddPage), "a new page", has(count + 1)).await.and(Ok(count))?
            }
            Some(page) if !(1..=count).contains(&page) => {
                return Err(Failure::Impossible(format!("the book has no page {page}")));
            }
            Some(page) => page - 1,
        };
        match text {
            "" if page < count => {
                self.request(Command::Book(BookStep::TearOut(page)), "the page to go", has(count - 1)).await
            }
            _ => {
                let is_written = |life: &BotState| (life.pages()?.get(page)?.as_deref() == Some(text)).then_some(());
                self.request(Command::Book(BookStep::Write(page, text.into())), "the page", is_written).await
            }
        }
    }
}
