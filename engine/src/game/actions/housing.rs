//! Buying a house, paying its rent, and saying who may come in.

use super::pinged::{Check, acknowledged, checked, player_name};
use crate::game::request::{Heard, Lane, Plan, Request, Verdict};
use crate::game::{Bill, GameState, HouseStep, Refusal};
use crate::net::messages::*;
use crate::space::Guid;
use std::time::Duration;

/// ACE describes a house three seconds after it has been bought.
const PURCHASE_TIMEOUT: Duration = Duration::from_secs(7);

pub(super) const PURCHASE_REFUSALS: &[WeenieError] = &[
    WeenieError::YouMustBeAboveLevelToBuyHouse,
    WeenieError::YouMustBeMonarchToPurchaseDwelling,
    WeenieError::YouMustBeAboveAllegianceRankToBuyHouse,
    WeenieError::YouMustWaitToPurchaseHouse,
];

impl HouseStep {
    pub(in crate::game) fn name(&self) -> Option<&String> {
        use HouseStep::*;
        match self {
            AddGuest(name) | RemoveGuest(name) | AllowStorage(name) | DenyStorage(name) | Boot(name) => Some(name),
            _ => None,
        }
    }
}

pub(in crate::game) fn house(state: GameState<'_>, step: &HouseStep) -> Plan {
    use HouseStep::*;
    let housing = &state.interactions.housing;
    let name = step.name().map(|name| player_name(name)).transpose()?.unwrap_or_default();
    let character_name = name.clone();
    let is_on = matches!(step, Open | ShowHooks | AllowStorage(_) | AllowAllegiance | AllowAllegianceStorage);
    let request = match step {
        Refresh => Request::answered_by(GameAction::HouseQuery, Lane::Parallel, |event| {
            matches!(event, GameEvent::HouseData(_) | GameEvent::HouseStatus { .. })
        }),
        RefreshSign => acknowledged(GameAction::QueryLord { object_id: open_sign(state)?.0 }, Check::Nothing),
        _ if housing.house.is_none() => return Err(Refusal::NoHouse),
        RefreshGuests => {
            let is_answer = |event: &GameEvent| matches!(event, GameEvent::UpdateHar(_));
            Request::answered_by(GameAction::RequestFullGuestList, Lane::Parallel, is_answer)
                .refused_by(&[WeenieError::YouMustOwnHouseToUseCommand])
        }
        Abandon => {
            checked(GameAction::AbandonHouse, Check::Nothing, |state| state.interactions.housing.house.is_none())
        }
        Open | Close => until_guests(GameAction::SetOpenHouseStatus { open: is_on }, move |list| {
            list.flags.contains(HARBitfield::OPEN_HOUSE) == is_on
        }),
        ShowHooks | HideHooks => acknowledged(GameAction::SetHooksVisibility { visible: is_on }, Check::Nothing),
        AddGuest(_) => {
            until_guests(GameAction::AddPermanentGuest { character_name }, move |list| list.guest(&name).is_some())
        }
        RemoveGuest(_) => {
            until_guests(GameAction::RemovePermanentGuest { character_name }, move |list| list.guest(&name).is_none())
        }
        RemoveAllGuests => until_guests(GameAction::RemoveAllPermanentGuests, |list| list.guests.is_empty()),
        AllowStorage(_) | DenyStorage(_) => {
            let action = GameAction::ChangeStoragePermission { character_name, allowed: is_on };
            until_guests(action, move |list| list.guest(&name).is_some_and(|guest| guest.may_use_storage) == is_on)
        }
        AllowAllStorage => until_guests(GameAction::AddAllStoragePermission, |list| {
            list.guests.values().all(|guest| guest.may_use_storage)
        }),
        DenyAllStorage => until_guests(GameAction::RemoveAllStoragePermission, |list| {
            list.guests.values().all(|guest| !guest.may_use_storage)
        }),
        AllowAllegiance | DenyAllegiance => {
            let action = GameAction::ModifyAllegianceGuestPermission { allowed: is_on };
            until_guests(action, move |list| list.admits_allegiance() == is_on)
        }
        AllowAllegianceStorage | DenyAllegianceStorage => {
            let action = GameAction::ModifyAllegianceStoragePermission { allowed: is_on };
            until_guests(action, move |list| list.flags.contains(HARBitfield::ALLEGIANCE_STORAGE) == is_on)
        }
        Boot(_) => acknowledged(GameAction::BootSpecificHouseGuest { character_name }, Check::Nothing),
        BootEveryone => acknowledged(GameAction::BootEveryone, Check::Nothing),
    };
    request.send()
}

fn until_guests(action: GameAction, is_so: impl Fn(&GuestList) -> bool + Send + 'static) -> Request {
    checked(action, Check::Ask(GameAction::RequestFullGuestList), move |state| {
        state.interactions.housing.guests.as_deref().is_some_and(&is_so)
    })
}

fn open_sign(state: GameState<'_>) -> Result<(Guid, &HouseProfile), Refusal> {
    let (sign, profile) = state.interactions.housing.sign.as_ref().ok_or(Refusal::NoSignOpen)?;
    Ok((*sign, profile))
}

fn items_of(bill: Bill, may_overpay: bool) -> Result<Vec<Guid>, Refusal> {
    if bill.overpaid > 0 && !may_overpay { Err(Refusal::NoChange { lost: bill.overpaid }) } else { Ok(bill.items) }
}

/// ACE ignores in silence an offer that falls short, or one for a house that has an owner.
pub(in crate::game) fn buy(state: GameState<'_>, may_overpay: bool) -> Plan {
    let (object_id, profile) = open_sign(state)?;
    if profile.owner_id != Guid::default() || !profile.flags.contains(HouseBitfield::ACTIVE) {
        return Err(Refusal::NotForSale);
    }
    if state.interactions.housing.house.is_some() {
        return Err(Refusal::AlreadyHasHouse);
    }
    let bill = state.bill(&profile.buy);
    if !bill.is_covered {
        return Err(Refusal::CannotPay);
    }
    let mut sent_at = None;
    let watch = move |heard: Heard<'_>, state: GameState<'_>| match heard {
        Heard::Tick if state.interactions.housing.house.is_some() => Some(Verdict::Done),
        Heard::Tick => {
            (state.now >= *sent_at.get_or_insert(state.now) + PURCHASE_TIMEOUT).then_some(Verdict::UNEXPLAINED)
        }
        Heard::Message(_) => None,
    };
    let action = GameAction::BuyHouse { object_id, items: items_of(bill, may_overpay)? };
    Request::watched(action, Lane::Hands, watch).refused_by(PURCHASE_REFUSALS).send()
}

/// Anyone may pay a house's rent, and a part of it is kept towards the whole.
pub(in crate::game) fn pay_rent(state: GameState<'_>, may_overpay: bool) -> Plan {
    let owed = |profile: &HouseProfile| profile.rent.iter().map(|payment| u64::from(payment.remaining())).sum::<u64>();
    let (object_id, profile) = open_sign(state)?;
    let owed_before = owed(profile);
    if profile.owner_id == Guid::default() || profile.maintenance_free || owed_before == 0 {
        return Err(Refusal::NoRentOwed);
    }
    let items = items_of(state.bill(&profile.rent), may_overpay)?;
    if items.is_empty() {
        return Err(Refusal::CannotPay);
    }
    let watch = move |heard: Heard<'_>, _: GameState<'_>| match heard.event()? {
        GameEvent::HouseProfile { profile, .. } => (owed(profile) < owed_before).then_some(Verdict::Done),
        GameEvent::UpdateRentPayment { .. } => Some(Verdict::Done),
        _ => None,
    };
    Request::watched(GameAction::RentHouse { object_id, items }, Lane::Hands, watch).refused_in_chat().send()
}

pub(in crate::game) fn list_available(kind: HouseType) -> Plan {
    let is_answer =
        move |event: &GameEvent| matches!(event, GameEvent::AvailableHouses { r#type, .. } if *r#type == kind);
    Request::answered_by(GameAction::ListAvailableHouses { r#type: kind }, Lane::Parallel, is_answer).send()
}
