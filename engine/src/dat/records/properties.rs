//! Typed properties. A stored property is its id and a bare value, whose type only the master record knows.

use super::prelude::*;
use crate::space::Guid;
use rustc_hash::FxHashMap;

/// The name and type of every property that layouts and other records may hold.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct MasterProperty {
    pub id: DataId,
    pub enum_mapper: PropertyNames,
    #[wire(with = Indexed(Plain))]
    pub properties: Table<u32, PropertyInfo>,
}

impl MasterProperty {
    pub const ID: Id<Self> = Id::new(0x3900_0001);

    pub(in crate::dat) fn types(&self) -> PropertyTypes {
        PropertyTypes(self.properties.iter().map(|(id, info)| (*id, info.r#type)).collect())
    }
}

/// The type of each property, by id.
#[derive(Default)]
pub(in crate::dat) struct PropertyTypes(FxHashMap<u32, PropertyType>);

open_enum! {
    PropertyType: u32 {
        Bool = 1,
        Integer = 2,
        Float = 4,
        Vector = 5,
        Color = 6,
        StringInfo = 8,
        Enum = 9,
        DataId = 10,
        InstanceId = 12,
        Bitfield32 = 15,
        Bitfield64 = 16,
        Array = 17,
        Struct = 18,
    }
}

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct PropertyNames {
    pub base_enum_map: Id<EnumMapper>,
    pub unknown: u32,
    #[wire(with = Indexed(Narrow))]
    pub id_to_string_map: Table<u32, String>,
}

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct PropertyInfo {
    pub name: u32,
    pub r#type: PropertyType,
    pub group: u32,
    pub provider: u32,
    pub data: DataId,
    pub patch_flags: i32,
    #[wire(before(has_default: u8 = 0), flag(has_default, 1), with = Tagged(u32::from(*r#type)))]
    pub default_value: Option<PropertyValue>,
    #[wire(before(has_max: u8 = 0), flag(has_max, 1), with = Tagged(u32::from(*r#type)))]
    pub max_value: Option<PropertyValue>,
    #[wire(before(has_min: u8 = 0), flag(has_min, 1), with = Tagged(u32::from(*r#type)))]
    pub min_value: Option<PropertyValue>,
    pub prediction_timeout: f32,
    pub inheritance_type: u8,
    pub dat_file_type: u8,
    pub propagation_type: u8,
    pub caching_type: u8,
    #[wire(with = Byte)]
    pub required: bool,
    #[wire(with = Byte)]
    pub read_only: bool,
    #[wire(with = Byte)]
    pub no_checkpoint: bool,
    #[wire(with = Byte)]
    pub recorded: bool,
    #[wire(with = Byte)]
    pub do_not_replay: bool,
    #[wire(with = Byte)]
    pub absolute_time_stamp: bool,
    #[wire(with = Byte)]
    pub groupable: bool,
    #[wire(with = Byte)]
    pub propagate_to_children: bool,
    #[wire(with = Indexed(Plain))]
    pub available_properties: Table<u32, u32>,
}

#[derive(Wire, Debug, Clone, PartialEq)]
#[repr(u32)]
#[non_exhaustive]
pub enum PropertyValue {
    Bool {
        #[wire(with = Byte)]
        value: bool,
    } = 1,
    Integer {
        value: i32,
    } = 2,
    Float {
        value: f32,
    } = 4,
    Vector {
        value: Vec3,
    } = 5,
    Color {
        value: Color,
    } = 6,
    StringInfo {
        value: StringInfo,
    } = 8,
    Enum {
        value: u32,
    } = 9,
    DataId {
        value: DataId,
    } = 10,
    InstanceId {
        value: Guid,
    } = 12,
    Bitfield32 {
        value: u32,
    } = 15,
    Bitfield64 {
        value: u64,
    } = 16,
    Array {
        #[wire(with = List(0u32, Nested))]
        value: Vec<Property>,
    } = 17,
    Struct {
        #[wire(with = Indexed(Nested))]
        value: Table<u32, Property>,
    } = 18,
}

#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct StringInfo {
    pub token: u8,
    pub string_id: u32,
    pub table_id: Id<StringTable>,
    pub r#override: u8,
    pub english: u8,
    pub comment: u8,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Property {
    pub master_property_id: u32,
    pub value: PropertyValue,
}

impl Wire for Property {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let id = reader.read()?;
        let Some(stored_as) = reader.context::<PropertyTypes>().and_then(|types| types.0.get(&id)) else {
            return Err(reader.invalid(format!("property {id:#X} has no type in the portal dat's MasterProperty")));
        };
        Ok(Self { master_property_id: id, value: PropertyValue::read_body((*stored_as).into(), reader)? })
    }
    fn write(&self, writer: &mut Writer) {
        writer.write(&self.master_property_id);
        self.value.write_body(writer);
    }
}

impl Describe for Property {
    fn describe(&self) -> Node {
        let mut node = self.value.describe();
        if let Node::Struct(fields) = &mut node {
            fields.insert(0, ("master_property_id", self.master_property_id.describe()));
        }
        node
    }
}

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct DBProperties {
    pub id: DataId,
    #[wire(with = Indexed(Plain))]
    pub properties: Table<u32, Property>,
}
