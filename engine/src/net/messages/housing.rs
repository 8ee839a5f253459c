//! Houses, their prices and their guests.

use super::prelude::*;

open_enum! {
    /// The kind of a dwelling.
    HouseType: u32 {
        Undef = 0,
        Cottage = 1,
        Villa = 2,
        Mansion = 3,
        Apartment = 4,
    }
}

flags! {
    /// Whether a house is for sale, and to whom.
    HouseBitfield: u32 {
        UNDEF = 0x0 as "Undef",
        ACTIVE = 0x1 as "Active",
        REQUIRES_MONARCH = 0x2 as "RequiresMonarch",
    }
}

flags! {
    /// Whom a house is open to, beside its guests.
    HARBitfield: u32 {
        UNDEF = 0x0 as "Undef",
        OPEN_HOUSE = 0x1 as "OpenHouse",
        ALLEGIANCE_GUESTS = 0x2 as "AllegianceGuests",
        ALLEGIANCE_STORAGE = 0x4 as "AllegianceStorage",
    }
}

/// One of the things that a house costs.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Payment {
    pub required: i32,
    pub paid: i32,
    pub weenie_class_id: WeenieClassId,
    pub name: String,
    pub plural_name: String,
}

/// A house as its sign describes it. A limit of -1 is none.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct HouseProfile {
    pub dwelling_id: u32,
    pub owner_id: Guid,
    pub flags: HouseBitfield,
    pub min_level: i32,
    pub max_level: i32,
    pub min_allegiance_rank: i32,
    pub max_allegiance_rank: i32,
    pub maintenance_free: bool,
    pub r#type: HouseType,
    pub owner_name: String,
    pub buy: Vec<Payment>,
    pub rent: Vec<Payment>,
}

/// The player's own house.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct House {
    pub buy_time: u32,
    pub rent_time: u32,
    pub r#type: HouseType,
    pub maintenance_free: bool,
    pub buy: Vec<Payment>,
    pub rent: Vec<Payment>,
    pub position: Position,
}

/// Who may enter the player's house.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct GuestList {
    pub version: u32,
    pub flags: HARBitfield,
    pub monarch_id: Guid,
    #[wire(with = Bucketed(Plain))]
    pub guests: Table<Guid, Guest>,
    pub roommates: Vec<Guid>,
}

/// A character who may enter a house.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Guest {
    pub may_use_storage: bool,
    pub name: String,
}
