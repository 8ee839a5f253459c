//! The one cottage that can be bought: its sign, its rent and its guests.

use super::ServerWorld;
use crate::dat::records::ItemType;
use crate::net::messages::*;
use crate::sandbox::content::{HOUSE, HOUSE_PLOT};
use crate::sandbox::server::actor::Actor;
use crate::sandbox::server::character_file::HouseRecord;
use crate::sandbox::server::item::Item;
use crate::sandbox::server::spawns::SIGN;
use crate::sandbox::server::weenie::Weenie;
use crate::space::Guid;
use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

const PRICE: [(&str, u32); 2] = [("pyreal", 25_000), ("writ", 1)];
const RENT: u32 = 10_000;
const DESCRIBED_AFTER: Duration = Duration::from_secs(3);
const LIST_VERSION: u32 = 0x1000_0002;

/// The cottage, while it has an owner.
pub(super) struct Tenancy {
    owner: Guid,
    /// When the period of the rent began, in seconds since 1970 as the protocol has it.
    rent_time: u32,
    rent_paid: u32,
    access: HARBitfield,
    /// Each with whether it may use the storage.
    guests: BTreeMap<Guid, bool>,
}

fn payment(class_name: &'static str, required: u32, paid: u32) -> Payment {
    let weenie = Weenie::known(class_name);
    let name = weenie.name().to_owned();
    let plural_name = format!("{name}s");
    Payment {
        required: required.cast_signed(),
        paid: paid.cast_signed(),
        weenie_class_id: weenie.class,
        name,
        plural_name,
    }
}

impl ServerWorld {
    /// `ago` is how much of the period is over.
    pub(super) fn grant_house(&mut self, owner: Guid, ago: Duration) {
        let rent_time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().saturating_sub(ago).as_secs() as u32;
        self.tenancy =
            Some(Tenancy { owner, rent_time, rent_paid: 0, access: HARBitfield::empty(), guests: BTreeMap::new() });
        self.update_barrier();
    }

    pub(super) fn house_record(&self, player: Guid) -> Option<HouseRecord> {
        self.tenancy_of(player)
            .map(|tenancy| HouseRecord { rent_time: tenancy.rent_time, rent_paid: tenancy.rent_paid })
    }

    /// Nobody is evicted here. A period that has ended since the last run is followed by a new one.
    pub(super) fn restore_house(&mut self, player: Guid, record: Option<HouseRecord>) {
        self.tenancy.take_if(|tenancy| tenancy.owner == player);
        let Some(record) = record.filter(|_| self.tenancy.is_none()) else { return self.update_barrier() };
        self.grant_house(player, Duration::ZERO);
        let is_running =
            |now: u32| u64::from(now.saturating_sub(record.rent_time)) < HouseType::Cottage.rent_period().as_secs();
        if let Some(tenancy) = self.tenancy.as_mut().filter(|tenancy| is_running(tenancy.rent_time)) {
            tenancy.rent_time = record.rent_time;
            tenancy.rent_paid = record.rent_paid.min(RENT);
        }
    }

    fn tenancy_of(&self, player: Guid) -> Option<&Tenancy> {
        self.tenancy.as_ref().filter(|tenancy| tenancy.owner == player)
    }

    fn rent(&self) -> Vec<Payment> {
        vec![payment("pyreal", RENT, self.tenancy.as_ref().map_or(0, |tenancy| tenancy.rent_paid))]
    }

    fn price(&self) -> Vec<Payment> {
        PRICE
            .map(|(class_name, count)| payment(class_name, count, if self.tenancy.is_some() { count } else { 0 }))
            .into()
    }

    pub(super) fn show_sign(&mut self, player: Guid) {
        let owner = self.tenancy.as_ref().map(|tenancy| tenancy.owner);
        let profile = HouseProfile {
            dwelling_id: 1,
            owner_id: owner.unwrap_or_default(),
            flags: HouseBitfield::ACTIVE,
            min_level: -1,
            max_level: -1,
            min_allegiance_rank: -1,
            max_allegiance_rank: -1,
            maintenance_free: false,
            r#type: HouseType::Cottage,
            owner_name: owner.map(|owner| self.character_name(owner)).unwrap_or_default(),
            buy: self.price(),
            rent: self.rent(),
        };
        self.send_event(player, GameEvent::HouseProfile { object_id: SIGN, profile: Box::new(profile) });
    }

    fn describe_house(&mut self, player: Guid) {
        let Some(tenancy) = self.tenancy_of(player) else {
            return self.send_event(player, GameEvent::HouseStatus { notice_type: WeenieError::BadParam });
        };
        let house = House {
            buy_time: tenancy.rent_time,
            rent_time: tenancy.rent_time,
            r#type: HouseType::Cottage,
            maintenance_free: false,
            buy: self.price(),
            rent: self.rent(),
            position: HOUSE_PLOT,
        };
        self.send_event(player, GameEvent::HouseData(Box::new(house)));
    }

    fn update_barrier(&mut self) {
        self.remove(HOUSE);
        let Some(tenancy) = &self.tenancy else { return };
        let admits_allegiance =
            tenancy.access.intersects(HARBitfield::ALLEGIANCE_GUESTS | HARBitfield::ALLEGIANCE_STORAGE);
        let mut house = Actor::spawn(HOUSE, Weenie::known("house"), HOUSE_PLOT);
        house.description.weenie_description.owner_id = Some(tenancy.owner);
        house.description.weenie_description.restrictions = Some(Restrictions {
            version: LIST_VERSION,
            flags: tenancy.access.contains(HARBitfield::OPEN_HOUSE).into(),
            monarch_id: if admits_allegiance { self.monarch(tenancy.owner) } else { Guid(0) },
            permissions: tenancy.guests.iter().map(|(guest, storage)| (*guest, (*storage).into())).collect(),
        });
        self.add(house);
    }

    /// What a payment takes of some items: each with a count, and their worth. Coins go first, and there is no change.
    fn choose_payment(&self, player: Guid, items: &[Guid], payment: &Payment) -> (Vec<(Item, u16)>, u32) {
        let is_money = payment.weenie_class_id == WeenieDescription::PYREAL;
        let worth = |item: &Item| match &item.weenie {
            weenie if weenie.class == payment.weenie_class_id => Some(1),
            weenie if is_money && weenie.item_type() == ItemType::PROMISSORY_NOTE => {
                Some(weenie.number(PropertyInt::Value).max(1))
            }
            _ => None,
        };
        let offered = items.iter().filter_map(|item| self.item(player, *item));
        let mut offered: Vec<(Item, u32)> =
            offered.filter_map(|item| worth(&item).map(|worth| (item, worth))).collect();
        offered.sort_by_key(|(item, worth)| (*worth, item.count, item.guid));
        offered.dedup_by_key(|(item, _)| item.guid);
        let mut taken = Vec::new();
        let mut total = 0;
        for (item, worth) in offered {
            let count = payment.remaining().saturating_sub(total).div_ceil(worth).min(item.count.into());
            total += count * worth;
            taken.extend((count > 0).then_some((item, count as u16)));
        }
        (taken, total)
    }

    fn take_payment(&mut self, player: Guid, taken: Vec<(Item, u16)>) {
        for (item, count) in taken {
            self.set_count(player, player, item.guid, item.count - count);
        }
        self.send_coins_and_burden(player);
    }

    /// As on ACE, an offer that falls short is ignored.
    fn buy_house(&mut self, player: Guid, items: &[Guid]) {
        let mut taken = Vec::new();
        for payment in self.price() {
            let (stacks, worth) = self.choose_payment(player, items, &payment);
            if self.tenancy.is_some() || worth < payment.remaining() {
                return;
            }
            taken.extend(stacks);
        }
        self.take_payment(player, taken);
        self.grant_house(player, Duration::ZERO);
        self.send_system_chat(player, "The cottage is yours.".into());
        self.after(DESCRIBED_AFTER, player, move |world| {
            world.describe_house(player);
            world.show_sign(player);
        });
    }

    fn pay_rent(&mut self, player: Guid, items: &[Guid]) {
        let (taken, worth) = self.choose_payment(player, items, &self.rent()[0]);
        let Some(tenancy) = self.tenancy.as_mut().filter(|_| worth > 0) else { return };
        tenancy.rent_paid = (tenancy.rent_paid + worth).min(RENT);
        let text = if tenancy.rent_paid == RENT { "Maintenance paid." } else { "Maintenance partially paid." };
        self.take_payment(player, taken);
        self.show_sign(player);
        self.describe_house(player);
        self.send_system_chat(player, text.into());
    }

    /// Gives back an action that is not about houses.
    pub(super) fn handle_house_action(&mut self, player: Guid, action: GameAction) -> Option<GameAction> {
        use GameAction::*;
        match action {
            HouseQuery => self.describe_house(player),
            BuyHouse { object_id: SIGN, items } => self.buy_house(player, &items),
            RentHouse { object_id: SIGN, items } => self.pay_rent(player, &items),
            ListAvailableHouses { r#type } => {
                let is_free = r#type == HouseType::Cottage && self.tenancy.is_none();
                let cells = Vec::from_iter(is_free.then_some(HOUSE_PLOT.cell));
                self.send_event(player, GameEvent::AvailableHouses { r#type, cells, total: is_free.into() });
            }
            TeleToMansion => self.send_error(player, WeenieError::YourMonarchDoesNotOwnAMansionOrVilla),
            TeleToHouse
            | AbandonHouse
            | RequestFullGuestList
            | SetOpenHouseStatus { .. }
            | SetHooksVisibility { .. }
            | AddPermanentGuest { .. }
            | RemovePermanentGuest { .. }
            | RemoveAllPermanentGuests
            | ChangeStoragePermission { .. }
            | AddAllStoragePermission
            | RemoveAllStoragePermission
            | ModifyAllegianceGuestPermission { .. }
            | ModifyAllegianceStoragePermission { .. }
            | BootSpecificHouseGuest { .. }
            | BootEveryone => {
                if self.handle_owners_action(player, action).is_none() {
                    self.send_error(player, WeenieError::YouMustOwnHouseToUseCommand);
                }
            }
            other => return Some(other),
        }
        None
    }

    /// `None` if the player is not the owner.
    fn handle_owners_action(&mut self, player: Guid, action: GameAction) -> Option<()> {
        let tenancy = self.tenancy_of(player)?;
        match action {
            GameAction::TeleToHouse => self.teleport_by_spell(player, HOUSE_PLOT),
            GameAction::RequestFullGuestList => {
                let describe = |(guest, may_use_storage): (&Guid, &bool)| {
                    (*guest, Guest { may_use_storage: *may_use_storage, name: self.character_name(*guest) })
                };
                let guests = tenancy.guests.iter().map(describe).collect();
                let list = GuestList { version: LIST_VERSION, flags: tenancy.access, guests, ..GuestList::default() };
                self.send_event(player, GameEvent::UpdateHar(Box::new(list)));
            }
            GameAction::AbandonHouse => {
                self.tenancy = None;
                self.update_barrier();
                self.send_system_chat(player, "You abandon your house!".into());
                self.describe_house(player);
            }
            GameAction::BootEveryone => self.boot_visitors(player, None),
            GameAction::BootSpecificHouseGuest { character_name } => self.boot_visitors(player, Some(&character_name)),
            other => {
                let text = self.change_access(player, &other)?;
                self.update_barrier();
                self.send_system_chat(player, text);
            }
        }
        Some(())
    }

    fn boot_visitors(&mut self, owner: Guid, name: Option<&str>) {
        let is_meant =
            |visitor: &Guid| *visitor != owner && name.is_none_or(|name| self.character_named(name) == Some(*visitor));
        let present =
            self.sessions.keys().copied().filter(|visitor| self.actors[visitor].position.cell == HOUSE_PLOT.cell);
        let visitors: Vec<Guid> = present.filter(is_meant).collect();
        self.send_system_chat(
            owner,
            format!("You have sent {} away.", crate::text::counted(visitors.len(), "visitor")),
        );
        for visitor in visitors {
            self.teleport(visitor, self.start);
        }
    }

    /// Gives what the owner is told. As on ACE, a refusal is only such a line.
    fn change_access(&mut self, owner: Guid, action: &GameAction) -> Option<String> {
        use GameAction::*;
        let guest = match action {
            AddPermanentGuest { character_name }
            | RemovePermanentGuest { character_name }
            | ChangeStoragePermission { character_name, .. } => {
                match self.character_named(character_name).filter(|guest| *guest != owner) {
                    Some(guest) => guest,
                    None => return Some(format!("{character_name} not found")),
                }
            }
            _ => owner,
        };
        let Tenancy { access, guests, .. } = self.tenancy.as_mut()?;
        let allegiance = HARBitfield::ALLEGIANCE_GUESTS | HARBitfield::ALLEGIANCE_STORAGE;
        match *action {
            SetHooksVisibility { visible } => {
                return Some(format!("Your hooks are set to {}.", if visible { "visible" } else { "invisible" }));
            }
            SetOpenHouseStatus { open } => access.set(HARBitfield::OPEN_HOUSE, open),
            AddPermanentGuest { .. } => _ = guests.entry(guest).or_default(),
            RemovePermanentGuest { .. } => _ = guests.remove(&guest),
            RemoveAllPermanentGuests => guests.clear(),
            ChangeStoragePermission { allowed, .. } if allowed || guests.contains_key(&guest) => {
                guests.insert(guest, allowed);
            }
            AddAllStoragePermission | RemoveAllStoragePermission => {
                for may_use_storage in guests.values_mut() {
                    *may_use_storage = *action == AddAllStoragePermission;
                }
            }
            ModifyAllegianceGuestPermission { allowed: false } => access.remove(allegiance),
            ModifyAllegianceGuestPermission { .. } if !access.intersects(allegiance) => {
                access.insert(HARBitfield::ALLEGIANCE_GUESTS)
            }
            ModifyAllegianceStoragePermission { allowed } if allowed || access.intersects(allegiance) => {
                access.set(HARBitfield::ALLEGIANCE_STORAGE, allowed);
                access.set(HARBitfield::ALLEGIANCE_GUESTS, !allowed);
            }
            _ => return Some("That changes nothing.".into()),
        }
        Some("You have changed who may use your house.".into())
    }
}
