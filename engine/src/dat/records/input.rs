//! The retail client's key bindings.

use super::prelude::*;

open_enum! {
    DeviceType: u8 {
        None = 0,
        Keyboard = 1,
        Mouse = 2,
        Joystick = 3,
        Virtual = 4,
    }
}

/// A set of default key bindings.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct MasterInputMap {
    pub id: DataId,
    #[wire(with = Narrow)]
    pub name: String,
    #[wire(with = Bytes(16_usize))]
    pub guid_map: Blob,
    pub devices: Vec<InputDevice>,
    pub meta_keys: Vec<Control>,
    pub input_maps: Table<u32, InputMap>,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct InputDevice {
    pub r#type: DeviceType,
    #[wire(with = Bytes(16_usize))]
    pub guid: Blob,
}

#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct Control {
    pub key: u32,
    pub modifier: u32,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct InputMap {
    pub mappings: Vec<Binding>,
}

#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct Binding {
    pub key: Control,
    pub activation: u32,
    pub unknown: u32,
}

/// The actions that keys can be bound to.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct ActionMap {
    pub id: DataId,
    #[wire(with = Indexed(Indexed(Plain)))]
    pub input_maps: Table<u32, Table<u32, InputAction>>,
    pub string_table_id: Id<StringTable>,
    #[wire(with = Indexed(Plain))]
    pub conflicting_maps: Table<u32, InputConflicts>,
}

#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct InputAction {
    pub magic: u32,
    pub unknown: u8,
    pub toggle_type: u32,
    pub dummy_list_length: u32,
    pub user_binding: ActionLabel,
}

#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct ActionLabel {
    pub action_class: u32,
    pub action_name: u32,
    pub action_description: u32,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct InputConflicts {
    pub input_map: u32,
    pub conflicting_input_maps: Vec<u32>,
}
