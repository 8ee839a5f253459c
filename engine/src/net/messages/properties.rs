//! An object's numbered properties, whole and one at a time.

use super::prelude::*;

/// A table of properties for each type of value.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Properties {
    #[wire(before(flags: u32 = 0))]
    pub weenie_type: WeenieType,
    #[wire(flag(flags, 0x1), with = Bucketed(Plain))]
    pub int_properties: Option<Table<PropertyInt, i32>>,
    #[wire(flag(flags, 0x80), with = Bucketed(Plain))]
    pub int64_properties: Option<Table<PropertyInt64, i64>>,
    #[wire(flag(flags, 0x2), with = Bucketed(Plain))]
    pub bool_properties: Option<Table<PropertyBool, bool>>,
    #[wire(flag(flags, 0x4), with = Bucketed(Plain))]
    pub float_properties: Option<Table<PropertyFloat, f64>>,
    #[wire(flag(flags, 0x10), with = Bucketed(Plain))]
    pub string_properties: Option<Table<PropertyString, String>>,
    #[wire(flag(flags, 0x8), with = Bucketed(Plain))]
    pub data_properties: Option<Table<PropertyDataId, DataId>>,
    #[wire(flag(flags, 0x40), with = Bucketed(Plain))]
    pub instance_properties: Option<Table<PropertyInstanceId, Guid>>,
    #[wire(flag(flags, 0x20), with = Bucketed(Plain))]
    pub position_properties: Option<Table<PositionType, Position>>,
}

/// A new value for one property.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum PropertyChange {
    Int(PropertyInt, i32),
    Int64(PropertyInt64, i64),
    Bool(PropertyBool, bool),
    Float(PropertyFloat, f64),
    String(PropertyString, String),
    Data(PropertyDataId, DataId),
    Instance(PropertyInstanceId, Guid),
    Position(PositionType, Position),
}

/// Each entry of a table, as the change that would set it.
pub(super) fn changes<K: Copy, V: Clone>(
    table: &Option<Table<K, V>>,
    change: fn(K, V) -> PropertyChange,
) -> impl Iterator<Item = PropertyChange> {
    table.iter().flat_map(|table| table.iter()).map(move |(key, value)| change(*key, value.clone()))
}

/// Takes a key out of a table, if there is one.
pub(super) fn remove<K: PartialEq, V>(table: &mut Option<Table<K, V>>, key: K) {
    if let Some(table) = table {
        table.remove(key);
    }
}

impl Properties {
    /// New keys beyond this many of one type are ignored. The game has about 400.
    const MOST_OF_A_TYPE: usize = 1024;

    /// A whole number, an enum or a set of flags.
    pub fn int(&self, key: PropertyInt) -> Option<i32> {
        self.int_properties.as_ref()?.get(key).copied()
    }

    /// A 64-bit number.
    pub fn int64(&self, key: PropertyInt64) -> Option<i64> {
        self.int64_properties.as_ref()?.get(key).copied()
    }

    /// A truth value.
    pub fn bool(&self, key: PropertyBool) -> Option<bool> {
        self.bool_properties.as_ref()?.get(key).copied()
    }

    /// A fraction.
    pub fn float(&self, key: PropertyFloat) -> Option<f64> {
        self.float_properties.as_ref()?.get(key).copied()
    }

    /// A text.
    pub fn string(&self, key: PropertyString) -> Option<&str> {
        self.string_properties.as_ref()?.get(key).map(String::as_str)
    }

    /// The id of a record, a spell or a weenie class.
    pub fn data_id(&self, key: PropertyDataId) -> Option<DataId> {
        self.data_properties.as_ref()?.get(key).copied()
    }

    /// Another object.
    pub fn instance(&self, key: PropertyInstanceId) -> Option<Guid> {
        self.instance_properties.as_ref()?.get(key).copied()
    }

    /// A place.
    pub fn position(&self, key: PositionType) -> Option<Position> {
        self.position_properties.as_ref()?.get(key).copied()
    }

    /// Every property, one type after another.
    pub(crate) fn iter(&self) -> impl Iterator<Item = PropertyChange> {
        changes(&self.int_properties, PropertyChange::Int)
            .chain(changes(&self.int64_properties, PropertyChange::Int64))
            .chain(changes(&self.bool_properties, PropertyChange::Bool))
            .chain(changes(&self.float_properties, PropertyChange::Float))
            .chain(changes(&self.string_properties, PropertyChange::String))
            .chain(changes(&self.data_properties, PropertyChange::Data))
            .chain(changes(&self.instance_properties, PropertyChange::Instance))
            .chain(changes(&self.position_properties, PropertyChange::Position))
    }

    /// Forgets the property that a change is to.
    pub(crate) fn remove(&mut self, property: &PropertyChange) {
        match *property {
            PropertyChange::Int(key, _) => remove(&mut self.int_properties, key),
            PropertyChange::Int64(key, _) => remove(&mut self.int64_properties, key),
            PropertyChange::Bool(key, _) => remove(&mut self.bool_properties, key),
            PropertyChange::Float(key, _) => remove(&mut self.float_properties, key),
            PropertyChange::String(key, _) => remove(&mut self.string_properties, key),
            PropertyChange::Data(key, _) => remove(&mut self.data_properties, key),
            PropertyChange::Instance(key, _) => remove(&mut self.instance_properties, key),
            PropertyChange::Position(key, _) => remove(&mut self.position_properties, key),
        }
    }

    pub(crate) fn set(&mut self, change: PropertyChange) {
        fn put<K: PartialEq, V>(table: &mut Option<Table<K, V>>, key: K, value: V) {
            table.get_or_insert_default().insert_within(Properties::MOST_OF_A_TYPE, key, value);
        }
        match change {
            PropertyChange::Int(key, value) => put(&mut self.int_properties, key, value),
            PropertyChange::Int64(key, value) => put(&mut self.int64_properties, key, value),
            PropertyChange::Bool(key, value) => put(&mut self.bool_properties, key, value),
            PropertyChange::Float(key, value) => put(&mut self.float_properties, key, value),
            PropertyChange::String(key, value) => put(&mut self.string_properties, key, value),
            PropertyChange::Data(key, value) => put(&mut self.data_properties, key, value),
            PropertyChange::Instance(key, value) => put(&mut self.instance_properties, key, value),
            PropertyChange::Position(key, value) => put(&mut self.position_properties, key, value),
        }
    }
}

impl ServerMessage {
    /// The property that this removes, as a change to nothing, and its object. With none, it is the player's.
    pub(crate) fn property_removal(&self) -> Option<(Option<Guid>, PropertyChange)> {
        use ServerMessage as Message;
        Some(match *self {
            Message::PrivateRemovePropertyInt { key, .. } => (None, PropertyChange::Int(key, 0)),
            Message::PublicRemovePropertyInt { object_id, key, .. } => (Some(object_id), PropertyChange::Int(key, 0)),
            Message::PrivateRemovePropertyInt64 { key, .. } => (None, PropertyChange::Int64(key, 0)),
            Message::PublicRemovePropertyInt64 { object_id, key, .. } => {
                (Some(object_id), PropertyChange::Int64(key, 0))
            }
            Message::PrivateRemovePropertyBool { key, .. } => (None, PropertyChange::Bool(key, false)),
            Message::PublicRemovePropertyBool { object_id, key, .. } => {
                (Some(object_id), PropertyChange::Bool(key, false))
            }
            Message::PrivateRemovePropertyFloat { key, .. } => (None, PropertyChange::Float(key, 0.0)),
            Message::PublicRemovePropertyFloat { object_id, key, .. } => {
                (Some(object_id), PropertyChange::Float(key, 0.0))
            }
            Message::PrivateRemovePropertyString { key, .. } => (None, PropertyChange::String(key, String::new())),
            Message::PublicRemovePropertyString { object_id, key, .. } => {
                (Some(object_id), PropertyChange::String(key, String::new()))
            }
            Message::PrivateRemovePropertyDataId { key, .. } => (None, PropertyChange::Data(key, DataId(0))),
            Message::PublicRemovePropertyDataId { object_id, key, .. } => {
                (Some(object_id), PropertyChange::Data(key, DataId(0)))
            }
            Message::PrivateRemovePropertyInstanceId { key, .. } => (None, PropertyChange::Instance(key, Guid(0))),
            Message::PublicRemovePropertyInstanceId { object_id, key, .. } => {
                (Some(object_id), PropertyChange::Instance(key, Guid(0)))
            }
            Message::PrivateRemovePosition { key, .. } => (None, PropertyChange::Position(key, Position::default())),
            Message::PublicRemovePosition { object_id, key, .. } => {
                (Some(object_id), PropertyChange::Position(key, Position::default()))
            }
            _ => return None,
        })
    }

    /// The property that this changes, and its object. With none, it is the player's.
    ///
    /// Their one-byte sequence numbers are not checked: they share one queue, which is delivered in order.
    pub(crate) fn property_change(&self) -> Option<(Option<Guid>, PropertyChange)> {
        use super::ServerMessage::*;
        Some(match *self {
            PrivateUpdatePropertyInt { key, value, .. } => (None, PropertyChange::Int(key, value)),
            PrivateUpdatePropertyInt64 { key, value, .. } => (None, PropertyChange::Int64(key, value)),
            PrivateUpdatePropertyBool { key, value, .. } => (None, PropertyChange::Bool(key, value)),
            PrivateUpdatePropertyFloat { key, value, .. } => (None, PropertyChange::Float(key, value)),
            PrivateUpdatePropertyString(ref update) => (None, PropertyChange::String(update.key, update.value.clone())),
            PrivateUpdatePropertyDataId { key, value, .. } => (None, PropertyChange::Data(key, value)),
            PrivateUpdatePropertyInstanceId { key, value, .. } => (None, PropertyChange::Instance(key, value)),
            PrivateUpdatePosition { key, value, .. } => (None, PropertyChange::Position(key, value)),
            PublicUpdatePropertyInt { object_id, key, value, .. } => (Some(object_id), PropertyChange::Int(key, value)),
            PublicUpdatePropertyInt64 { object_id, key, value, .. } => {
                (Some(object_id), PropertyChange::Int64(key, value))
            }
            PublicUpdatePropertyBool { object_id, key, value, .. } => {
                (Some(object_id), PropertyChange::Bool(key, value))
            }
            PublicUpdatePropertyFloat { object_id, key, value, .. } => {
                (Some(object_id), PropertyChange::Float(key, value))
            }
            PublicUpdatePropertyString(ref update) => {
                (Some(update.object_id), PropertyChange::String(update.key, update.value.clone()))
            }
            PublicUpdatePropertyDataId { object_id, key, value, .. } => {
                (Some(object_id), PropertyChange::Data(key, value))
            }
            PublicUpdateInstanceId { object_id, key, value, .. } => {
                (Some(object_id), PropertyChange::Instance(key, value))
            }
            PublicUpdatePosition { object_id, key, value, .. } => {
                (Some(object_id), PropertyChange::Position(key, value))
            }
            _ => return None,
        })
    }
}

/// A new value for one of the player's texts.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct OwnStringUpdate {
    pub sequence: u8,
    #[wire(pad)]
    pub key: PropertyString,
    pub value: String,
}

/// Unlike the other public updates, it has its key before its object.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct StringUpdate {
    pub sequence: u8,
    pub key: PropertyString,
    #[wire(pad)]
    pub object_id: Guid,
    pub value: String,
}
