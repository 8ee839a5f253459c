//! Buying from a vendor, and selling to one.

use super::use_done::with_effect;
use super::using::shows_wares;
use crate::game::request::{Heard, Plan, Step};
use crate::game::{Command, GameState, Refusal};
use crate::net::messages::{GameAction, ItemProfile, Purchase};
use crate::space::Guid;

pub(in crate::game) fn buy(state: GameState<'_>, lots: &[ItemProfile]) -> Plan {
    let shop = state.interactions.shop.as_ref().ok_or(Refusal::NoVendorOpen)?;
    let items: Vec<ItemProfile> = lots.iter().filter(|lot| lot.amount > 0).copied().collect();
    if items.is_empty() {
        return Err(Refusal::NothingChosen);
    }
    let mut price = 0_u64;
    for lot in &items {
        let ware = shop.items.iter().find(|ware| ware.object_id == lot.object_id).ok_or(Refusal::NotForSale)?;
        // ACE sells a second-hand item once, however many are asked for.
        if ware.amount > 0 && lot.amount > ware.amount {
            return Err(Refusal::TooFewInStock { stock: ware.amount.unsigned_abs() });
        }
        price = price.saturating_add(shop.price(&ware.weenie_description, lot.amount.unsigned_abs()));
    }
    // ACE gives no reason when it is this.
    let (_, funds) = state.purse();
    if price > funds.into() {
        return Err(Refusal::TooLittleMoney { price });
    }
    let vendor = shop.object_id;
    let action = GameAction::Buy(Purchase { object_id: vendor, items, alternate_currency_id: Some(shop.currency_id) });
    // A vendor lists its wares again after a purchase, and not after a refusal.
    with_effect(action, shows_wares(vendor)).send()
}

pub(in crate::game) fn fill_components(state: GameState<'_>) -> Plan {
    state.interactions.shop.as_ref().ok_or(Refusal::NoVendorOpen)?;
    let lots = state.component_refill();
    if lots.is_empty() { Err(Refusal::NothingToRefill) } else { buy(state, &lots) }
}

pub(in crate::game) fn clear_component_levels(state: GameState<'_>) -> Step {
    let levels = state.sheet.options().fill_comps.iter().flat_map(|levels| levels.iter());
    Step::Each(levels.map(|(component, _)| Command::SetComponentLevel { component: *component, amount: 0 }).collect())
}

pub(in crate::game) fn sell(state: GameState<'_>, items: &[Guid]) -> Plan {
    let shop = state.interactions.shop.as_ref().ok_or(Refusal::NoVendorOpen)?;
    if items.is_empty() {
        return Err(Refusal::NothingChosen);
    }
    let mut lots = Vec::new();
    for &object_id in items {
        let item = state.object(object_id).filter(|_| state.owns(object_id)).ok_or(Refusal::NotCarried)?;
        shop.offer(&item.weenie).ok_or_else(|| Refusal::NotWanted { item: item.full_name() })?;
        lots.push(ItemProfile { amount: item.weenie.count().into(), object_id });
    }
    // ACE takes what it wants of a list, so a sale is done only when all of it has gone.
    let items = items.to_vec();
    let have_gone = move |_: Heard<'_>, state: GameState<'_>| !items.iter().any(|item| state.owns(*item));
    with_effect(GameAction::Sell { object_id: shop.object_id, items: lots }, have_gone).send()
}
