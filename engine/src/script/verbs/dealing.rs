//! Vendors and trades.

use crate::driver::{Bot, Failure};
use crate::game::{Command, Refusal, TradeStep, TradeStepName};
use crate::net::messages::{ItemProfile, ObjectDescriptionFlag, VendorInfo, VendorItem};
use crate::script::matching::{Candidate, only_match};
use crate::script::target::Scope;
use crate::script::{Result, Target};
use crate::space::Guid;
use serde_json::{Value, json};
use std::sync::Arc;

/// Metres between two players who trade or swear.
pub(super) const ARMS_LENGTH: f32 = 1.0;

impl Bot {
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
            json!({ "id": ware.object_id, "name": weenie.name, "full_name": weenie.full_name(), "price": shop.price(weenie, 1) })
        };
        Ok(shop.items.iter().map(describe).collect())
    }

    pub(in crate::script) async fn buy(&self, vendor: Guid, name: &str, amount: u16) -> Result<()> {
        let shop = self.visit_vendor(vendor).await?;
        let mut wares = shop.items.iter().map(|ware| Candidate {
            id: ware.object_id,
            weenie: &ware.weenie_description,
            is_equipped: false,
        });
        let found = match name.parse() {
            Ok(Target::Id(id)) => wares.any(|ware| ware.id == id).then_some(id),
            _ => only_match(wares, name)?,
        };
        let object_id = found.ok_or_else(|| Failure::NotFound { wanted: format!("\"{name}\""), place: "for sale" })?;
        self.run(Command::Buy(vec![ItemProfile { amount: amount.into(), object_id }])).await
    }

    pub(in crate::script) async fn sell(&self, vendor: Guid, item: Guid) -> Result<()> {
        self.visit_vendor(vendor).await?;
        self.run(Command::Sell(vec![item])).await
    }

    pub(in crate::script) async fn trade(&self, name: TradeStepName, target: Option<&Target>) -> Result<()> {
        let find = |scope| self.find_exactly(scope, target.ok_or(Failure::Invalid("say with whom, or what".into()))?);
        let is_open = self.read(|state| state.interactions.trade.is_some());
        let step = match name {
            TradeStepName::Open if is_open && target.is_none() => TradeStep::Show,
            TradeStepName::Open => {
                let partner = find(Scope::Surroundings)?;
                self.approach(partner, ARMS_LENGTH).await?;
                TradeStep::Open(partner)
            }
            TradeStepName::Offer => TradeStep::Offer(find(Scope::Possessions)?),
            TradeStepName::Accept => TradeStep::Accept,
            TradeStepName::Decline => TradeStep::Decline,
            TradeStepName::Reset => TradeStep::Reset,
            TradeStepName::Close => TradeStep::Close,
            TradeStepName::Show => TradeStep::Show,
        };
        self.run(Command::Trade(step)).await
    }
}
