//! Typed properties. A stored property is its id and a bare value, whose type only the master record knows.

use super::prelude::*;
use crate::space::Guid;
use rustc_hash::FxHashMap;

/// The name and type of every property that layouts and other records may hold.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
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
#[derive(Clone, Default)]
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

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct PropertyNames {
    pub base_enum_map: Id<EnumMapper>,
    pub unknown: u32,
    #[wire(with = Indexed(Narrow))]
    pub id_to_string_map: Table<u32, String>,
}

/// The maximum comes before the minimum, as ACE and DatReaderWriter both read it.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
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

#[derive(Wire, RecordPart, Debug, Clone, PartialEq)]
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

/// A text of the interface: either the text itself, or its place in a string table.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct StringInfo {
    pub r#override: u8,
    #[wire(when = *r#override == Self::LITERAL, with = Wide)]
    pub literal: Option<String>,
    #[wire(when = *r#override != Self::LITERAL)]
    pub string_id: Option<u32>,
    #[wire(when = *r#override != Self::LITERAL)]
    pub table_id: Option<Id<StringTable>>,
    #[wire(before(has_source: u8 = 0), flag(has_source, 1))]
    pub source: Option<StringSource>,
    #[wire(with = Indexed(Nested))]
    pub variables: Table<u32, StringInfo>,
}

impl StringInfo {
    const LITERAL: u8 = 1;
}

/// What the game's own tools knew of a text. The retail dats have none.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct StringSource {
    #[wire(with = Narrow)]
    pub token: String,
    #[wire(with = Narrow)]
    pub english: String,
    #[wire(with = Narrow)]
    pub comment: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Property {
    pub master_property_id: u32,
    pub value: PropertyValue,
}

impl Wire for Property {
    fn read(reader: &mut Reader<'_, impl Observer>) -> Result<Self> {
        let id = reader.read_word("master_property_id")?;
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

impl RecordPart for Property {
    #[inline]
    fn rebuild(json: Json<'_>) -> std::result::Result<Self, RebuildError> {
        let mut fields = JsonFields::of_any(json)?;
        let master_property_id = fields.take("master_property_id")?;
        Ok(Self { master_property_id, value: PropertyValue::rebuild(fields.into_rest())? })
    }

    fn find_reference(&self, is_wanted: &mut impl FnMut(u32) -> bool) -> std::ops::ControlFlow<FieldPath> {
        self.value.find_reference(is_wanted)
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

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct DBProperties {
    pub id: DataId,
    #[wire(with = Indexed(Plain))]
    pub properties: Table<u32, Property>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_may_be_literal_and_have_variables() {
        let from_table = [0, 9, 0, 0, 0, 1, 0, 0, 0x23, 0, 1, 0];
        let bytes = [&[1, 2, b'H', 0, b'i', 0, 0, 1, 1, 7, 0, 0, 0][..], &from_table].concat();
        let info = StringInfo::from_bytes(&bytes).unwrap();
        assert_eq!(info.literal.as_deref(), Some("Hi"));
        assert_eq!(info.variables.get(7).unwrap().string_id, Some(9));
        assert_eq!(info.to_bytes().unwrap(), bytes);
    }
}
