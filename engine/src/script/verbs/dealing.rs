//! Vendors and trades.

use crate::driver::{Bot, Failure};
use crate::game::{Command, Refusal, TradeStep, TradeStepName};
use crate::net::messages::{ItemProfile, ObjectDescriptionFlag, VendorInfo, VendorItem, WeenieClassId};
use crate::script::matching::{Candidate, only_match};
use crate::script::target::Scope;
use crate::script::{OneOrMany, Result, Target, summary};
use crate::space::Guid;
use serde_json::Value;
use std::sync::Arc;

/// Metres between two players who trade or swear.
pub(super) const ARMS_LENGTH: f32 = 1.0;

fn find_ware(shop: &VendorInfo, target: &Target) -> Result<Option<Guid>> {
    let mut wares = shop.items.iter().map(|ware| Candidate {
        id: ware.object_id,
        weenie: &ware.weenie_description,
        is_equipped: false,
    });
    match target {
        Target::Id(id) => Ok(wares.any(|ware| ware.id == *id).then_some(*id)),
        Target::Name(name) => only_match(wares, name),
        Target::Place(_) => Ok(None),
    }
}

impl Bot {
    pub(super) fn open_ware(&self, target: &Target) -> Result<Option<Guid>> {
        self.read(|state| state.interactions.shop.as_ref().map_or(Ok(None), |shop| find_ware(shop, target)))
    }

    async fn visit_vendor(&self, vendor: Guid) -> Result<Arc<VendorInfo>> {
        if !self.inspect(vendor, |object| object.weenie.behavior.contains(ObjectDescriptionFlag::VENDOR))? {
            return Err(Failure::Invalid("that is no vendor".into()));
        }
        let open_shop = || self.read(|state| state.interactions.shop.clone().filter(|shop| shop.object_id == vendor));
        self.go_to_use(vendor).await?;
        if open_shop().is_none() {
            self.run(Command::Use(vendor)).await?;
        }
        Ok(open_shop().ok_or(Refusal::NoVendorOpen)?)
    }

    pub(in crate::script) async fn wares(&self, vendor: Guid) -> Result<Value> {
        let shop = self.visit_vendor(vendor).await?;
        let describe = |ware: &VendorItem| {
            let weenie = &ware.weenie_description;
            let mut fields = summary::ware(ware.object_id, weenie, None);
            fields["price"] = shop.price(weenie, 1).into();
            fields["stock"] = u32::try_from(ware.amount).ok().into();
            fields
        };
        Ok(shop.items.iter().map(describe).collect())
    }

    pub(in crate::script) async fn buy(&self, vendor: Guid, names: &[String], amount: u16) -> Result<()> {
        if names.is_empty() {
            return Ok(());
        }
        let shop = self.visit_vendor(vendor).await?;
        let mut lots = Vec::new();
        for name in names {
            let by_id = name.parse().ok().filter(|target| matches!(target, Target::Id(_)));
            let found = find_ware(&shop, &by_id.unwrap_or_else(|| Target::Name(name.clone())))?;
            let object_id =
                found.ok_or_else(|| Failure::NotFound { wanted: format!("\"{name}\""), place: "for sale" })?;
            let lot = ItemProfile { amount: amount.into(), object_id };
            if !lots.contains(&lot) {
                lots.push(lot);
            }
        }
        self.run(Command::Buy(lots)).await
    }

    /// A component that is not carried must be named in full.
    pub(in crate::script) fn component_class(&self, target: &Target) -> Result<WeenieClassId> {
        let listed = self.read(|state| {
            let Target::Name(name) = target else { return None };
            state.components().iter().find(|kind| kind.name.eq_ignore_ascii_case(name)).map(|kind| kind.class)
        });
        match listed {
            Some(class) => Ok(class),
            None => self.inspect(self.find(Scope::Possessions, target)?, |item| item.weenie.weenie_class_id),
        }
    }

    pub(in crate::script) async fn fill_components(&self, vendor: Guid) -> Result<()> {
        self.visit_vendor(vendor).await?;
        if self.read(|state| state.component_refill().is_empty()) {
            return Ok(());
        }
        self.run(Command::FillComponents).await
    }

    pub(in crate::script) async fn sell(&self, vendor: Guid, items: Vec<Guid>) -> Result<()> {
        if items.is_empty() {
            return Ok(());
        }
        self.visit_vendor(vendor).await?;
        self.run(Command::Sell(items)).await
    }

    pub(in crate::script) async fn trade(&self, name: TradeStepName, target: Option<&OneOrMany<Target>>) -> Result<()> {
        let targets = target.ok_or(Failure::Invalid("say with whom, or what".into()));
        let is_open = self.read(|state| state.interactions.trade.is_some());
        let step = match name {
            TradeStepName::Open if is_open && target.is_none() => TradeStep::Show,
            TradeStepName::Open => {
                let [partner] = targets?.0.as_slice() else {
                    return Err(Failure::Invalid("a trade is with one player".into()));
                };
                let partner = self.find_exactly(Scope::Surroundings, partner)?;
                self.approach(partner, ARMS_LENGTH).await?;
                TradeStep::Open(partner)
            }
            TradeStepName::Offer => {
                let items = targets?.find_each(|item| self.find_exactly(Scope::Possessions, item))?;
                return self.run_each(items, |item| Command::Trade(TradeStep::Offer(item))).await;
            }
            TradeStepName::Accept => TradeStep::Accept,
            TradeStepName::Decline => TradeStep::Decline,
            TradeStepName::Reset => TradeStep::Reset,
            TradeStepName::Close => TradeStep::Close,
            TradeStepName::Show => TradeStep::Show,
        };
        self.run(Command::Trade(step)).await
    }
}
