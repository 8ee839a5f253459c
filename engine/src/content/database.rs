//! The rows that statements have left, and the typed content that is made of them.

use super::schema::TableId;
use super::sql::{Condition, Row, Statement, Value};
use super::{Content, CreateEntry, Destination, Encounter, Spawn, Weenie};
use crate::dat::records::{PartChange, SubPalette, TextureChange};
use crate::dat::{DataId, Id};
use crate::net::messages::{Properties, WeenieClassId};
use crate::space::{CellId, Frame, Guid, LandblockId, Position};
use crate::wire::Table;
use glam::{Quat, Vec3};
use rustc_hash::FxHashMap;
use std::cmp::Ordering;

/// In `landblock_instance`, MySQL works the landblock out from this column.
const CELL_OF_AN_INSTANCE: usize = 3;

impl Value {
    fn number(&self) -> f64 {
        if let Self::Number(number) = self { *number } else { 0.0 }
    }

    /// An id or a set of flags, which may be written as signed or as unsigned.
    fn word(&self) -> u32 {
        self.number() as i64 as u32
    }

    fn text(&self) -> String {
        if let Self::Text(text) = self { text.to_string() } else { String::new() }
    }

    fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Number(own), Self::Number(other)) => own.partial_cmp(other),
            (Self::Text(own), Self::Text(other)) => Some(own.to_lowercase().cmp(&other.to_lowercase())),
            _ => None,
        }
    }
}

impl Condition {
    fn holds(&self, row: &Row) -> bool {
        let mut orderings = self.values.iter().filter_map(|value| row[self.column].compare(value));
        orderings.any(|ordering| self.orderings.contains(&ordering))
    }
}

/// Each table's rows, by the weenie or the landblock that they belong to.
#[derive(Default)]
pub(super) struct Database([FxHashMap<u32, Vec<Row>>; TableId::COUNT]);

impl Database {
    pub(super) fn run(&mut self, statement: Statement) {
        match statement {
            Statement::Insert { table, rows } => {
                for row in rows {
                    // A weenie that is given again takes the place of the old one, properties and all.
                    if table == TableId::Weenie && self.0[table as usize].remove(&row[0].word()).is_some() {
                        self.forget_properties(row[0].word());
                    }
                    self.insert(table, row);
                }
            }
            Statement::Update { table, changes, conditions } => {
                for mut row in self.take(table, &conditions) {
                    for (column, value) in &changes {
                        row[*column] = value.clone();
                    }
                    self.insert(table, row);
                }
            }
            Statement::Delete { table, conditions } => {
                for row in self.take(table, &conditions).iter().filter(|_| table == TableId::Weenie) {
                    self.forget_properties(row[0].word());
                }
            }
        }
    }

    fn insert(&mut self, table: TableId, mut row: Row) {
        if table == TableId::Instance {
            row[table.owner_column()] = Value::Number(CellId(row[CELL_OF_AN_INSTANCE].word()).landblock().0.into());
        }
        self.0[table as usize].entry(row[table.owner_column()].word()).or_default().push(row);
    }

    fn forget_properties(&mut self, class_id: u32) {
        for table in TableId::all().filter(|table| table.belongs_to_weenie()) {
            self.0[table as usize].remove(&class_id);
        }
    }

    /// Takes out the rows for which all the conditions hold. Nearly every statement names their owner.
    fn take(&mut self, table: TableId, conditions: &[Condition]) -> Vec<Row> {
        let by_owner = &mut self.0[table as usize];
        let names_owner = |condition: &&Condition| {
            condition.column == table.owner_column() && condition.orderings == [Ordering::Equal]
        };
        let owners: Vec<u32> = match conditions.iter().find(names_owner) {
            Some(condition) => condition.values.iter().map(Value::word).collect(),
            None => by_owner.keys().copied().collect(),
        };
        let mut taken = Vec::new();
        for owner in owners {
            if let Some(rows) = by_owner.get_mut(&owner) {
                taken.extend(rows.extract_if(.., |row| conditions.iter().all(|condition| condition.holds(row))));
            }
        }
        taken
    }

    fn all_rows(&self, table: TableId) -> impl Iterator<Item = &Row> {
        self.0[table as usize].values().flatten()
    }

    /// A weenie's rows of a table, without their own id and the weenie's.
    fn rows_of(&self, table: TableId, class_id: u32) -> impl Iterator<Item = &[Value]> {
        self.0[table as usize].get(&class_id).into_iter().flatten().map(|row| &row[2..])
    }

    /// A table of properties. Of two with one key, the later counts.
    fn properties<K: From<u32> + PartialEq, V>(
        &self,
        table: TableId,
        class_id: u32,
        value: impl Fn(&[Value]) -> V,
    ) -> Option<Table<K, V>> {
        /// The game has about 400 properties of a type.
        const MOST: usize = 1024;
        let mut properties = Table::default();
        for row in self.rows_of(table, class_id) {
            properties.insert_within(MOST, row[0].word().into(), value(&row[1..]));
        }
        (!properties.is_empty()).then_some(properties)
    }

    fn weenie(&self, row: &Row) -> Weenie {
        let id = row[0].word();
        let properties = Properties {
            weenie_type: row[2].word().into(),
            int_properties: self.properties(TableId::Int, id, |value| value[0].word().cast_signed()),
            bool_properties: self.properties(TableId::Bool, id, |value| value[0].word() != 0),
            float_properties: self.properties(TableId::Float, id, |value| value[0].number()),
            string_properties: self.properties(TableId::String, id, |value| value[0].text()),
            data_properties: self.properties(TableId::DataId, id, |value| DataId(value[0].word())),
            position_properties: self.properties(TableId::Position, id, position),
            ..Properties::default()
        };
        let mut weenie =
            Weenie { class_id: WeenieClassId(id), class_name: row[1].text(), properties, ..Weenie::default() };
        let byte = |value: &Value| value.word() as u8;
        for row in self.rows_of(TableId::AnimPart, id) {
            weenie.own_look.replace_part(PartChange { part_index: byte(&row[0]), part_id: row[1].word().into() });
        }
        for row in self.rows_of(TableId::Palette, id) {
            // ACE keeps only the low half of some palettes' ids.
            let sub_id = Id::new(row[0].word() | 0x0400_0000);
            weenie.own_look.sub_palettes.push(SubPalette { sub_id, offset: byte(&row[1]), num_colors: byte(&row[2]) });
        }
        for row in self.rows_of(TableId::TextureMap, id) {
            let [old_texture, new_texture] = [&row[1], &row[2]].map(|texture| texture.word().into());
            weenie.own_look.texture_changes.push(TextureChange { part_index: byte(&row[0]), old_texture, new_texture });
        }
        for row in self.rows_of(TableId::CreateList, id) {
            weenie.create_list.push(CreateEntry {
                destination: Destination::from_bits_retain(row[0].word()),
                class_id: WeenieClassId(row[1].word()),
                palette_template: row[3].word(),
                shade: row[4].number(),
            });
        }
        weenie.generates.extend(self.rows_of(TableId::Generator, id).map(|row| WeenieClassId(row[1].word())));
        weenie
    }

    pub(super) fn into_content(self) -> Content {
        let mut content = Content::default();
        content
            .weenies
            .extend(self.all_rows(TableId::Weenie).map(|row| (WeenieClassId(row[0].word()), self.weenie(row))));
        for weenie in content.weenies.values() {
            if let Some(setup) = weenie.setup() {
                content.by_setup.entry(setup).or_default().push(weenie.class_id);
            }
        }
        for row in self.all_rows(TableId::Instance) {
            let position = position(&row[CELL_OF_AN_INSTANCE..]);
            content.add_spawn(Spawn { guid: Guid(row[0].word()), class_id: WeenieClassId(row[2].word()), position });
        }
        for row in self.all_rows(TableId::Encounter) {
            let [cell_x, cell_y] = [&row[3], &row[4]].map(|cell| cell.word().cast_signed());
            let encounter = Encounter { class_id: WeenieClassId(row[2].word()), cell_x, cell_y };
            content.encounters.entry(LandblockId(row[1].word() as u16)).or_default().push(encounter);
        }
        content
    }
}

/// From the eight columns of a cell, an origin and a rotation.
fn position(columns: &[Value]) -> Position {
    let [x, y, z, w, turn_x, turn_y, turn_z] = std::array::from_fn(|index| columns[1 + index].number() as f32);
    let frame = Frame { origin: Vec3::new(x, y, z), orientation: Quat::from_xyzw(turn_x, turn_y, turn_z, w) };
    Position { cell: CellId(columns[0].word()), frame }
}
