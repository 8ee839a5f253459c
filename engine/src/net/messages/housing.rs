//! Houses, their prices and their guests.

use super::prelude::*;

open_enum! {
    HouseType: u32 {
        Cottage = 1,
        Villa = 2,
        Mansion = 3,
        Apartment = 4,
    }
}

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Payment {
    pub required: i32,
    pub paid: i32,
    pub weenie_class_id: u32,
    pub name: String,
    pub plural_name: String,
}

/// A house as its sign describes it. A limit of -1 is none.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct HouseProfile {
    pub dwelling_id: u32,
    pub owner_id: Guid,
    pub flags: u32,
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

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct GuestList {
    pub version: u32,
    pub flags: u32,
    pub monarch_id: Guid,
    #[wire(with = Bucketed(Plain))]
    pub guests: Table<Guid, Guest>,
    pub roommates: Vec<Guid>,
}

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Guest {
    pub may_use_storage: bool,
    pub name: String,
}
