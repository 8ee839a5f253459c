//! The tables of ACE's world database that are kept, with their columns in the order of its `WorldBase.sql`.

/// One of those tables.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum TableId {
    Weenie,
    Int,
    Bool,
    Float,
    String,
    DataId,
    Position,
    AnimPart,
    Palette,
    TextureMap,
    CreateList,
    Generator,
    Instance,
    Encounter,
}

const PROPERTY: &str = "id object_Id type value";

/// Each table's name and columns. The second column is the weenie or the landblock that a row belongs to, except in
/// `weenie` itself.
const TABLES: [(TableId, &str, &str); 14] = [
    (TableId::Weenie, "weenie", "class_Id class_Name type last_Modified"),
    (TableId::Int, "weenie_properties_int", PROPERTY),
    (TableId::Bool, "weenie_properties_bool", PROPERTY),
    (TableId::Float, "weenie_properties_float", PROPERTY),
    (TableId::String, "weenie_properties_string", PROPERTY),
    (TableId::DataId, "weenie_properties_d_i_d", PROPERTY),
    (
        TableId::Position,
        "weenie_properties_position",
        "id object_Id position_Type obj_Cell_Id origin_X origin_Y origin_Z angles_W angles_X angles_Y angles_Z",
    ),
    (TableId::AnimPart, "weenie_properties_anim_part", "id object_Id index animation_Id"),
    (TableId::Palette, "weenie_properties_palette", "id object_Id sub_Palette_Id offset length"),
    (TableId::TextureMap, "weenie_properties_texture_map", "id object_Id index old_Id new_Id"),
    (
        TableId::CreateList,
        "weenie_properties_create_list",
        "id object_Id destination_Type weenie_Class_Id stack_Size palette shade try_To_Bond",
    ),
    (
        TableId::Generator,
        "weenie_properties_generator",
        "id object_Id probability weenie_Class_Id delay init_Create max_Create when_Create where_Create stack_Size \
         palette_Id shade obj_Cell_Id origin_X origin_Y origin_Z angles_W angles_X angles_Y angles_Z",
    ),
    (
        TableId::Instance,
        "landblock_instance",
        "guid landblock weenie_Class_Id obj_Cell_Id origin_X origin_Y origin_Z angles_W angles_X angles_Y angles_Z \
         is_Link_Child last_Modified",
    ),
    (TableId::Encounter, "encounter", "id landblock weenie_Class_Id cell_X cell_Y last_Modified"),
];

impl TableId {
    pub(super) const COUNT: usize = TABLES.len();

    pub(super) fn all() -> impl Iterator<Item = Self> {
        TABLES.iter().map(|(table, ..)| *table)
    }

    /// `None` for a table that is not kept.
    pub(super) fn named(name: &str) -> Option<Self> {
        Self::all().find(|table| table.name().eq_ignore_ascii_case(name))
    }

    pub(super) fn name(self) -> &'static str {
        TABLES[self as usize].1
    }

    pub(super) fn columns(self) -> impl Iterator<Item = &'static str> {
        TABLES[self as usize].2.split(' ')
    }

    /// MySQL ignores the letter case of a column's name.
    pub(super) fn column(self, name: &str) -> Result<usize, String> {
        let found = self.columns().position(|column| column.eq_ignore_ascii_case(name));
        found.ok_or_else(|| format!("{} has no column called {name:.60}", self.name()))
    }

    /// The column of the weenie or the landblock that a row belongs to.
    pub(super) fn owner_column(self) -> usize {
        usize::from(self != Self::Weenie)
    }

    /// Whether its rows go when their weenie does.
    pub(super) fn belongs_to_weenie(self) -> bool {
        !matches!(self, Self::Weenie | Self::Instance | Self::Encounter)
    }

    /// Whether a column holds text. All others hold numbers.
    pub(super) fn holds_text(self, column: &str) -> bool {
        matches!((self, column), (Self::String, "value") | (_, "class_Name" | "last_Modified"))
    }
}
