//! An object's numbered properties, whole and one at a time.

use super::prelude::*;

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

impl Properties {
    /// New keys beyond this many of one type are ignored. The game has under 400.
    const MOST_OF_A_TYPE: usize = 1024;

    pub(crate) fn int(&self, key: PropertyInt) -> Option<i32> {
        self.int_properties.as_ref()?.get(key).copied()
    }

    pub(crate) fn int64(&self, key: PropertyInt64) -> Option<i64> {
        self.int64_properties.as_ref()?.get(key).copied()
    }

    pub fn instance(&self, key: PropertyInstanceId) -> Option<Guid> {
        self.instance_properties.as_ref()?.get(key).copied()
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
            PrivateUpdatePropertyString(ref it) => (None, PropertyChange::String(it.key, it.value.clone())),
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
            PublicUpdatePropertyString(ref it) => {
                (Some(it.object_id), PropertyChange::String(it.key, it.value.clone()))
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
