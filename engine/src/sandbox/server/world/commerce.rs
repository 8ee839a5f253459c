//! Vendors.

use super::move_to::REACH;
use super::{ProtocolViolation, ServerWorld};
use crate::dat::records::{ItemType, SoundType};
use crate::net::messages::*;
use crate::sandbox::server::actor::Role;
use crate::sandbox::server::item::Item;
use crate::sandbox::server::weenie::{DestinationType, Weenie};
use crate::space::Guid;
use std::time::Duration;

/// A ware's id is its class's number above this.
const FIRST_WARE: u32 = 0x80FF_0000;
const VENDOR_REACH: f32 = REACH + 2.0;
/// A vendor turns to its customer before it shows its wares.
const TURNING_TAKES: Duration = Duration::from_millis(200);

/// What a deal means to the player's purse.
enum Payment {
    Spent(u32),
    Earned(u32),
}

fn currency_of(vendor: &Weenie) -> &'static Weenie {
    let other = vendor.properties.data_id(PropertyDataId::AlternateCurrency);
    other.and_then(|class| Weenie::of_class(WeenieClassId(class.0))).unwrap_or(Weenie::known("pyreal"))
}

fn rate(vendor: &Weenie, key: PropertyFloat) -> f64 {
    vendor.properties.float(key).unwrap_or(1.0)
}

/// Every vendor pays a trade note's full value, and asks the same for one.
fn rate_for(item: &Item, vendor: &Weenie, key: PropertyFloat) -> f64 {
    match (item.weenie.item_type(), key) {
        (ItemType::PROMISSORY_NOTE, PropertyFloat::SellPrice) => 1.15,
        (ItemType::PROMISSORY_NOTE, _) => 1.0,
        _ => rate(vendor, key),
    }
}

impl ServerWorld {
    pub(super) fn approach_vendor(&mut self, player: Guid, vendor: Guid) {
        self.turn_to(vendor, player);
        self.after(TURNING_TAKES, vendor, move |world| world.send_vendor_info(player, vendor, 0));
    }

    fn funds(&self, player: Guid, currency: &Weenie) -> u32 {
        self.carried(player, currency).map(|stack| u32::from(stack.count)).sum()
    }

    /// Of another currency, ACE names what the player has plus what it has just `spent`.
    fn send_vendor_info(&mut self, player: Guid, object_id: Guid, spent: u32) {
        let vendor = self.actors[&object_id].weenie;
        let describe = |(ware, _): (&'static Weenie, u16)| {
            let ware = Item::new(Guid(FIRST_WARE + ware.class.0), ware);
            VendorItem { amount: -1, object_id: ware.guid, weenie_description: ware.weenie_description() }
        };
        let mut info = VendorInfo {
            object_id,
            categories: vendor.number(PropertyInt::MerchandiseItemTypes).into(),
            min_value: vendor.number(PropertyInt::MerchandiseMinValue),
            max_value: vendor.number(PropertyInt::MerchandiseMaxValue),
            deals_magic: vendor.has(PropertyBool::DealMagicalItems),
            buy_price: rate(vendor, PropertyFloat::BuyPrice) as f32,
            sell_price: rate(vendor, PropertyFloat::SellPrice) as f32,
            items: vendor.created(DestinationType::Shop).map(describe).collect(),
            ..VendorInfo::default()
        };
        let currency = currency_of(vendor);
        if !currency.is(WeenieType::Coin) {
            info.currency_id = currency.class;
            info.currency_amount = self.funds(player, currency) + spent;
            info.currency_name = currency.properties.string(PropertyString::PluralName).unwrap_or_default().into();
        }
        self.send_event(player, GameEvent::VendorInfoEvent(Box::new(info)));
    }

    pub(super) fn ware(guid: Guid) -> Option<Item> {
        Some(Item::new(guid, Weenie::of_class(WeenieClassId(guid.0.checked_sub(FIRST_WARE)?))?))
    }

    /// As with ACE, the wares are listed again after a deal, and only then is the player paid, with a new stack.
    fn deal(&mut self, player: Guid, vendor: Guid, deal: impl FnOnce(&mut Self, &'static Weenie) -> Option<Payment>) {
        let is_open = self.is_near(player, vendor, VENDOR_REACH) && matches!(self.actors[&vendor].role, Role::Vendor);
        match is_open.then(|| self.actors[&vendor].weenie).and_then(|terms| deal(self, terms)) {
            Some(Payment::Spent(amount)) => {
                self.send_vendor_info(player, vendor, amount);
                self.play_sound(player, SoundType::PickUpItem);
                self.turn_to(vendor, player);
            }
            Some(Payment::Earned(amount)) => {
                self.send_vendor_info(player, vendor, 0);
                self.turn_to(vendor, player);
                self.create_items(player, Weenie::known("pyreal"), amount);
                self.play_sound(player, SoundType::PickUpItem);
            }
            None => self.send_event(
                player,
                GameEvent::InventoryServerSaveFailed { object_id: player, reason: WeenieError::None },
            ),
        }
        self.send_event(player, GameEvent::UseDone { failure_type: WeenieError::None });
    }

    pub(super) fn buy(&mut self, player: Guid, vendor: Guid, lots: &[ItemProfile]) {
        self.deal(player, vendor, |world, terms| world.try_buy(player, terms, lots).map(Payment::Spent));
    }

    fn try_buy(&mut self, player: Guid, vendor: &Weenie, lots: &[ItemProfile]) -> Option<u32> {
        let mut stacks = Vec::new();
        for lot in lots {
            let is_stocked =
                |ware: &Item| vendor.created(DestinationType::Shop).any(|(own, _)| own.class == ware.weenie.class);
            let ware = Self::ware(lot.object_id).filter(is_stocked)?;
            let mut left = u16::try_from(lot.amount).ok()?;
            while left > 0 && stacks.len() <= self.free_places_in_all(player) {
                stacks.push(Item { count: left.min(ware.weenie.max_stack_size()), ..ware.clone() });
                left = left.saturating_sub(ware.weenie.max_stack_size());
            }
        }
        let price_of =
            |stack: &Item| (f64::from(stack.value()) * rate_for(stack, vendor, PropertyFloat::SellPrice) - 0.1).ceil();
        let price = stacks.iter().map(price_of).sum::<f64>() as u32;
        let currency = currency_of(vendor);
        if price > self.funds(player, currency) || stacks.len() > self.free_places_in_all(player) {
            self.send_system_chat(player, "You have too little money, or too little room.".into());
            return None;
        }
        let mut owed = price;
        for stack in self.carried(player, currency).collect::<Vec<_>>() {
            let paid = owed.min(stack.count.into());
            owed -= paid;
            if paid > 0 {
                self.set_count(player, player, stack.guid, stack.count - paid as u16);
            }
        }
        self.send_coins_and_burden(player);
        for stack in stacks {
            let guid = self.fresh_guid();
            self.receive(player, Item { guid, ..stack });
            self.send_coins_and_burden(player);
        }
        Some(price)
    }

    pub(super) fn sell(&mut self, player: Guid, vendor: Guid, lots: &[ItemProfile]) {
        self.deal(player, vendor, |world, terms| {
            let wanted = |lot: &ItemProfile| {
                let item = world.item(player, lot.object_id)?;
                let is_dealt_in =
                    terms.number(PropertyInt::MerchandiseItemTypes) & u32::from(item.weenie.item_type()) != 0;
                let is_free = world.check_empty(player, item.guid).is_ok() && !item.weenie.has(PropertyBool::Retained);
                (is_dealt_in && is_free).then_some(item)
            };
            let mut pay = 0;
            for item in lots.iter().map(wanted).collect::<Option<Vec<_>>>()? {
                if item.weenie.number(PropertyInt::Value) > terms.number(PropertyInt::MerchandiseMaxValue) {
                    world.violations.note(ProtocolViolation::ForbiddenSale);
                }
                world.take_from(player, item.guid)?;
                world.send_coins_and_burden(player);
                world.send_put_in_container(player, &item, vendor, 0);
                pay +=
                    ((f64::from(item.value()) * rate_for(&item, terms, PropertyFloat::BuyPrice) + 0.1) as u32).max(1);
            }
            Some(Payment::Earned(pay))
        });
    }
}
