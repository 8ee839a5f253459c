//! The template from which a server makes objects of one class.

use crate::dat::records::ObjDesc;
use crate::dat::{DataId, RecordKind};
use crate::net::messages::{PositionType, Properties, PropertyDataId, PropertyFloat, PropertyString};
use crate::net::messages::{WeenieClassId, WeenieType};
use crate::space::Position;
use crate::wire::flags;

flags! {
    /// Where an object that comes with another is put.
    #[doc(alias = "DestinationType")]
    Destination: u32 {
        CONTAIN = 0x1,
        WIELD = 0x2,
        SHOP = 0x4,
        TREASURE = 0x8,
        HOUSE_BUY = 0x10,
        HOUSE_RENT = 0x20,
    }
}

/// An object that comes with another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CreateEntry {
    pub destination: Destination,
    /// 0 stands for nothing, among choices of treasure.
    pub class_id: WeenieClassId,
    /// In place of the object's own, unless it is 0.
    pub palette_template: u32,
    /// In place of the object's own, unless it is 0. For treasure it is the chance instead.
    pub shade: f64,
}

/// The template from which a server makes objects of one class.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Weenie {
    pub class_id: WeenieClassId,
    /// Such as `drudgeskulker`.
    pub class_name: String,
    /// Without the 64-bit numbers and the ids of other objects, which are not read.
    pub properties: Properties,
    /// Parts, textures and palettes that it lists itself, and that come from no clothing.
    pub own_look: ObjDesc,
    pub create_list: Vec<CreateEntry>,
    /// What it makes, if it is a generator.
    pub generates: Vec<WeenieClassId>,
}

impl Weenie {
    /// The name that players see, or else the class's.
    pub fn name(&self) -> &str {
        self.properties.string(PropertyString::Name).unwrap_or(&self.class_name)
    }

    /// A record that one of its properties names. 0 is none.
    pub fn record(&self, key: PropertyDataId) -> Option<DataId> {
        self.properties.data_id(key).filter(|id| id.0 != 0)
    }

    /// Its model.
    pub fn setup(&self) -> Option<DataId> {
        self.record(PropertyDataId::Setup)
    }

    /// How many times as large as its model it is.
    pub fn scale(&self) -> f32 {
        self.properties.float(PropertyFloat::DefaultScale).map_or(1.0, |scale| scale as f32)
    }

    /// Where it leads, if it is a portal with a fixed end.
    pub fn portal_destination(&self) -> Option<Position> {
        let is_portal = matches!(self.properties.weenie_type, WeenieType::Portal | WeenieType::HousePortal);
        self.properties.position(PositionType::Destination).filter(|_| is_portal)
    }

    /// The records of the dats that its properties name. Others name spells, weenies and treasure, by small numbers.
    pub fn records(&self) -> impl Iterator<Item = (PropertyDataId, DataId)> {
        /// From here on, ACE's own properties keep what was seen in captures, and the game does not use them.
        const FIRST_OF_ACE: u32 = 8000;
        let all = self.properties.data_properties.iter().flat_map(|table| table.iter().copied());
        all.filter(|(key, id)| u32::from(*key) < FIRST_OF_ACE && RecordKind::by_range(*id).is_some())
    }
}
