//! The player's house, the sign that is open, and what a price or a rent would take from the packs.

use super::GameState;
use crate::dat::records::ItemType;
use crate::game::{Event, HouseChange, InteractionKind};
use crate::net::messages::*;
use crate::space::{CellId, Guid};
use crate::world::WorldObject;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

const DAY: Duration = Duration::from_hours(24);
/// Unpaid rent is worth a warning for this long before it is due.
const RENT_WARNING: Duration = Duration::from_hours(7 * 24);

/// All that the server has said of houses.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Housing {
    /// The house of the player's account. The game asks for it at each login.
    pub house: Option<Arc<House>>,
    /// `None` until it has been asked for.
    pub guests: Option<Arc<GuestList>>,
    /// The sign that has been used, which may be that of any house.
    #[doc(alias = "slumlord")]
    pub sign: Option<(Guid, Arc<HouseProfile>)>,
    pub available: Option<Arc<AvailableHouses>>,
}

/// The houses of one kind that nobody owns.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct AvailableHouses {
    pub kind: HouseType,
    /// Several apartments share one.
    pub cells: Vec<CellId>,
    pub total: u32,
}

impl Housing {
    pub(super) fn learn(&mut self, event: &GameEvent) -> Option<Event> {
        let change = match event {
            GameEvent::HouseProfile { object_id, profile } => {
                self.sign = Some((*object_id, Arc::new(HouseProfile::clone(profile))));
                return Some(Event::Opened { kind: InteractionKind::HouseSign, object: *object_id });
            }
            GameEvent::HouseData(house) => {
                self.house = Some(Arc::new(House::clone(house)));
                HouseChange::Owned
            }
            GameEvent::HouseStatus { .. } => {
                self.guests = None;
                self.house.take()?;
                HouseChange::Lost
            }
            // A new period has begun, for which nothing is paid yet.
            GameEvent::UpdateRentTime { rent_time } => {
                let house = Arc::make_mut(self.house.as_mut()?);
                house.rent_time = *rent_time;
                for payment in &mut house.rent {
                    payment.paid = 0;
                }
                HouseChange::Owned
            }
            GameEvent::UpdateRentPayment { rent } => {
                Arc::make_mut(self.house.as_mut()?).rent.clone_from(rent);
                HouseChange::Owned
            }
            GameEvent::UpdateHar(guests) => {
                self.guests = Some(Arc::new(GuestList::clone(guests)));
                HouseChange::Guests
            }
            GameEvent::AvailableHouses { r#type, cells, total } => {
                let total = u32::try_from(*total).unwrap_or_default();
                self.available = Some(Arc::new(AvailableHouses { kind: *r#type, cells: cells.clone(), total }));
                HouseChange::Available
            }
            _ => return None,
        };
        Some(Event::House(change))
    }
}

impl HouseType {
    /// The kinds that can be bought, from the smallest.
    pub const FOR_SALE: [Self; 4] = [Self::Apartment, Self::Cottage, Self::Villa, Self::Mansion];

    /// How long one rent lasts.
    pub fn rent_period(self) -> Duration {
        if self == Self::Apartment { DAY * 90 } else { DAY * 30 }
    }
}

impl Payment {
    /// How many are still owed.
    pub fn remaining(&self) -> u32 {
        u32::try_from(self.required.saturating_sub(self.paid)).unwrap_or_default()
    }
}

impl House {
    /// Whether nothing is owed for this period.
    pub fn is_rent_paid(&self) -> bool {
        self.maintenance_free || self.rent.iter().all(|payment| payment.remaining() == 0)
    }

    /// How long this period has left, at whose end a house with unpaid rent is lost. The server gives a date, and a
    /// game has no calendar, so the caller says what day it is.
    pub fn time_left(&self, today: SystemTime) -> Duration {
        let start = SystemTime::UNIX_EPOCH + Duration::from_secs(self.rent_time.into());
        (start + self.r#type.rent_period()).duration_since(today).unwrap_or_default()
    }

    /// Whether the house will be lost within a week, unless its rent is paid.
    pub fn is_rent_due_soon(&self, today: SystemTime) -> bool {
        !self.is_rent_paid() && self.time_left(today) <= RENT_WARNING
    }
}

impl GuestList {
    /// A guest, by a name in any letter case.
    pub fn guest(&self, name: &str) -> Option<&Guest> {
        self.guests.values().find(|guest| super::is_same_name(&guest.name, name))
    }

    /// Whether the owner's allegiance may enter. ACE sets only the flag for storage when it allows both.
    pub fn admits_allegiance(&self) -> bool {
        self.flags.intersects(HARBitfield::ALLEGIANCE_GUESTS | HARBitfield::ALLEGIANCE_STORAGE)
    }
}

/// What the player would hand over for a house's price or its rent.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bill {
    pub items: Vec<Guid>,
    /// How much the player carries towards each of the payments, with trade notes counted as pyreals.
    pub carried: Vec<u64>,
    /// The pyreals that would be lost, as a house gives no change for a trade note.
    pub overpaid: u64,
    /// Whether the items meet all that is owed.
    pub is_covered: bool,
}

/// Some things that are worth the same each.
#[derive(Clone, Copy)]
struct Stack {
    item: Guid,
    count: u64,
    worth: u64,
}

/// Takes from stacks in their order, as ACE does. Gives those that were touched, and the worth of what was taken.
fn spend(stacks: &[Stack], owed: u64) -> (Vec<Guid>, u64) {
    let mut items = Vec::new();
    let mut spent = 0;
    for stack in stacks {
        if spent < owed {
            items.push(stack.item);
            spent += stack.count.min((owed - spent).div_ceil(stack.worth)) * stack.worth;
        }
    }
    (items, spent)
}

impl GameState<'_> {
    /// Chooses the items for some payments. Pyreals go before trade notes, unless the notes alone lose less.
    pub fn bill(self, payments: &[Payment]) -> Bill {
        let mut bill = Bill { is_covered: true, ..Bill::default() };
        for payment in payments {
            let owed = u64::from(payment.remaining());
            let mut stacks = self.stacks(|item| (item.weenie.weenie_class_id == payment.weenie_class_id).then_some(1));
            let notes =
                if payment.weenie_class_id == WeenieDescription::PYREAL { self.stacks(note_worth) } else { Vec::new() };
            stacks.extend(&notes);
            let usual = spend(&stacks, owed);
            let by_notes = spend(&notes, owed);
            let (items, spent) = if (owed..usual.1).contains(&by_notes.1) { by_notes } else { usual };
            bill.items.extend(items);
            bill.carried.push(stacks.iter().map(|stack| stack.count * stack.worth).sum());
            bill.overpaid += spent.saturating_sub(owed);
            bill.is_covered &= spent >= owed;
        }
        bill
    }

    /// The carried stacks that have a worth, least first. ACE passes over what is offered in a trade.
    fn stacks(self, worth_of: impl Fn(&WorldObject) -> Option<u64>) -> Vec<Stack> {
        let free = self.carried().filter(|item| !self.is_offered(item.guid));
        let stack = |item: &WorldObject| {
            Some(Stack { item: item.guid, count: item.weenie.count().into(), worth: worth_of(item)? })
        };
        let mut stacks: Vec<Stack> = free.filter_map(stack).collect();
        stacks.sort_by_key(|stack| (stack.worth, stack.count));
        stacks
    }
}

fn note_worth(item: &WorldObject) -> Option<u64> {
    let value = item.weenie.value.filter(|_| item.weenie.r#type.contains(ItemType::PROMISSORY_NOTE))?;
    value.checked_div(item.weenie.count().into()).filter(|worth| *worth > 0).map(u64::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rent_is_due_soon_in_the_last_week_of_an_unpaid_period() {
        let rent = vec![Payment { required: 100, paid: 40, ..Payment::default() }];
        let cottage = House { rent_time: 1000, r#type: HouseType::Cottage, rent, ..House::default() };
        let day = |days: u32| SystemTime::UNIX_EPOCH + Duration::from_secs(1000) + DAY * days;
        assert_eq!(cottage.time_left(day(22)), DAY * 8);
        assert_eq!([22, 23, 31].map(|days| cottage.is_rent_due_soon(day(days))), [false, true, true]);
        assert_eq!(House { r#type: HouseType::Apartment, ..cottage.clone() }.time_left(day(23)), DAY * 67);
        assert!(!House { maintenance_free: true, ..cottage }.is_rent_due_soon(day(29)));
    }
}
