//! A class of object, which as on ACE is a table of properties, with what it comes with and what it says.

use crate::dat::DataId;
use crate::dat::records::{ItemType, ObjDesc};
use crate::net::messages::*;
use crate::sandbox::content::Icon;
use crate::space::Position;
use std::{ops::Deref, sync::Arc};

/// Where an object that comes with another is put.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum DestinationType {
    Contain,
    Wield,
    /// Among a vendor's wares.
    Shop,
    /// On a creature's corpse.
    Treasure,
}

#[derive(Debug, Clone)]
pub(super) struct CreateEntry {
    pub destination: DestinationType,
    pub class_name: &'static str,
    pub count: u16,
}

/// What sets an emote off.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum EmoteCategory {
    Use,
    /// A gift of this class or, with none, of anything.
    Give(Option<&'static str>),
}

/// One thing that an object does to the player who has set it off.
#[derive(Debug, Clone, Copy)]
pub(super) enum EmoteAction {
    Tell(&'static str),
    Give(&'static str, u16),
    AwardXp(u64),
    AddTitle(TitleId),
    AddContract(ContractId),
    PopUp(&'static str),
    StartBarber,
}

#[derive(Debug, Clone)]
pub(super) struct Weenie {
    pub class: WeenieClassId,
    /// What `@ci` and `@create` call it.
    pub class_name: &'static str,
    pub properties: Properties,
    pub create_list: Vec<CreateEntry>,
    pub emotes: Vec<(EmoteCategory, EmoteAction)>,
    /// A creature's.
    pub max_health: u32,
    /// A creature's, in the order of `PropertyAttribute`.
    pub attributes: [u32; 6],
    /// The spells that an item gives to who wears it.
    pub spell_book: Vec<SpellId>,
    /// The spells that have been cast on an item, each with the server's time at which it ends, in seconds.
    pub enchantments: Vec<(SpellId, f64)>,
    /// A class that loot is made from has an icon that takes its material's colour.
    pub treasure_icon: Option<Icon>,
    /// A creature with none is given clothes by its id.
    pub looks: Option<ObjDesc>,
}

impl PartialEq for Weenie {
    fn eq(&self, other: &Self) -> bool {
        self.class == other.class
    }
}

/// One item's properties, under ACE's name for them. Most items have just those of their class.
#[derive(Debug, Clone)]
pub(super) enum Biota {
    OfClass(&'static Weenie),
    Own(Arc<Weenie>),
}

impl Deref for Biota {
    type Target = Weenie;

    fn deref(&self) -> &Weenie {
        match self {
            Self::OfClass(weenie) => weenie,
            Self::Own(weenie) => weenie,
        }
    }
}

impl From<&'static Weenie> for Biota {
    fn from(class: &'static Weenie) -> Self {
        Self::OfClass(class)
    }
}

impl From<Weenie> for Biota {
    fn from(own: Weenie) -> Self {
        Self::Own(Arc::new(own))
    }
}

/// These make the tables in `weenies` read as tables.
impl Weenie {
    pub(super) fn new(class: u32, class_name: &'static str, name: &str, weenie_type: WeenieType) -> Self {
        let weenie = Self {
            class: WeenieClassId(class),
            class_name,
            properties: Properties { weenie_type, ..Properties::default() },
            create_list: Vec::new(),
            emotes: Vec::new(),
            max_health: 0,
            attributes: [0; 6],
            spell_book: Vec::new(),
            enchantments: Vec::new(),
            treasure_icon: None,
            looks: None,
        };
        weenie.string(PropertyString::Name, name)
    }

    pub(super) fn with(mut self, property: PropertyChange) -> Self {
        self.properties.set(property);
        self
    }

    pub(super) fn int(self, key: PropertyInt, value: impl Into<u32>) -> Self {
        self.with(PropertyChange::Int(key, value.into().cast_signed()))
    }

    pub(super) fn ints(self, numbers: impl IntoIterator<Item = (PropertyInt, u32)>) -> Self {
        numbers.into_iter().fold(self, |weenie, (key, value)| weenie.int(key, value))
    }

    pub(super) fn int64(self, key: PropertyInt64, value: i64) -> Self {
        self.with(PropertyChange::Int64(key, value))
    }

    pub(super) fn flag(self, key: PropertyBool) -> Self {
        self.with(PropertyChange::Bool(key, true))
    }

    pub(super) fn float(self, key: PropertyFloat, value: f64) -> Self {
        self.with(PropertyChange::Float(key, value))
    }

    pub(super) fn string(self, key: PropertyString, value: &str) -> Self {
        self.with(PropertyChange::String(key, value.into()))
    }

    pub(super) fn data(self, key: PropertyDataId, id: u32) -> Self {
        self.with(PropertyChange::Data(key, DataId(id)))
    }

    pub(super) fn position(self, key: PositionType, position: Position) -> Self {
        self.with(PropertyChange::Position(key, position))
    }

    pub(super) fn creates(mut self, destination: DestinationType, entries: &[(&'static str, u16)]) -> Self {
        self.create_list.extend(entries.iter().map(|&(class_name, count)| CreateEntry {
            destination,
            class_name,
            count,
        }));
        self
    }

    pub(super) fn emote(mut self, category: EmoteCategory, actions: &[EmoteAction]) -> Self {
        self.emotes.extend(actions.iter().map(|action| (category, *action)));
        self
    }
}

impl Weenie {
    pub(super) fn is(&self, weenie_type: WeenieType) -> bool {
        self.properties.weenie_type == weenie_type
    }

    /// A whole number, or 0 if it has none.
    pub(super) fn number(&self, key: PropertyInt) -> u32 {
        self.properties.int(key).unwrap_or_default().cast_unsigned()
    }

    pub(super) fn fraction(&self, key: PropertyFloat, usual: f64) -> f64 {
        self.properties.float(key).unwrap_or(usual)
    }

    /// For a bag of salvage, it is the average of what went into it.
    pub(super) fn workmanship(&self) -> Option<f32> {
        let sum = self.properties.int(PropertyInt::ItemWorkmanship)?;
        Some(sum as f32 / self.number(PropertyInt::NumItemsInMaterial).max(1) as f32)
    }

    pub(super) fn has(&self, key: PropertyBool) -> bool {
        self.properties.bool(key) == Some(true)
    }

    pub(super) fn name(&self) -> &str {
        self.properties.string(PropertyString::Name).unwrap_or_default()
    }

    pub(super) fn item_type(&self) -> ItemType {
        self.number(PropertyInt::ItemType).into()
    }

    pub(super) fn slot(&self) -> Option<EquipMask> {
        Some(self.properties.int(PropertyInt::ValidLocations)?.cast_unsigned().into())
    }

    pub(super) fn max_stack_size(&self) -> u16 {
        self.number(PropertyInt::MaxStackSize).max(1) as u16
    }

    /// The spell that it casts or teaches.
    pub(super) fn spell(&self) -> Option<SpellId> {
        Some(SpellId(self.properties.data_id(PropertyDataId::Spell)?.0))
    }

    /// The classes that come with it in one place, each with its count.
    pub(super) fn created(&self, destination: DestinationType) -> impl Iterator<Item = (&'static Self, u16)> {
        let entries = self.create_list.iter().filter(move |entry| entry.destination == destination);
        entries.filter_map(|entry| Some((Self::named(entry.class_name)?, entry.count)))
    }

    /// What a client is told of an object of this class, where it is aside.
    pub(super) fn description(&self) -> WeenieDescription {
        use ObjectDescriptionFlag as Flag;
        let behavior = match self.properties.weenie_type {
            WeenieType::Book => Flag::BOOK,
            WeenieType::Chest | WeenieType::Container => Flag::OPENABLE,
            WeenieType::Corpse => Flag::OPENABLE | Flag::CORPSE,
            WeenieType::Door => Flag::DOOR,
            WeenieType::Food => Flag::FOOD,
            WeenieType::Healer => Flag::HEALER,
            WeenieType::LifeStone => Flag::LIFE_STONE,
            WeenieType::Portal => Flag::PORTAL,
            WeenieType::Vendor => Flag::VENDOR,
            _ => Flag::empty(),
        };
        let mut description = WeenieDescription { weenie_class_id: self.class, behavior, ..Default::default() };
        for property in self.properties.iter() {
            description.set(&property);
        }
        let cooldown = WeenieHeaderFlag2::COOLDOWN | WeenieHeaderFlag2::COOLDOWN_DURATION;
        description.header2 = description.cooldown_id.and(Some(cooldown));
        description.workmanship = self.workmanship();
        description
    }

    /// Its body, where it is aside.
    pub(super) fn physics(&self) -> PhysicsDescription {
        PhysicsDescription {
            state: self.number(PropertyInt::PhysicsState).into(),
            setup_id: self.properties.data_id(PropertyDataId::Setup),
            motion_id: self.properties.data_id(PropertyDataId::MotionTable).map(DataId::typed),
            ..PhysicsDescription::default()
        }
    }
}
