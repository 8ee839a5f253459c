//! Reads and writes `.usd` files. Writing changes only what differs from the file that was read, so nothing is lost.

use super::rows::{Row, empty_table, read_rows, write_rows};
use super::{MacroSettings, RechargeHandler, Setting, SettingKind, SettingValue};
use crate::files::read_text;
use crate::profile::table::{Database, Table, Value};
use crate::profile::{LARGEST_FILE, ProfileError};
use std::path::Path;
use std::sync::Arc;

const SETTINGS: &str = "Settings";
const RECHARGE_HANDLERS: &str = "RechargeHandlerSet";
/// What VirindiTank has in the column `SettingType` for a setting that is a table.
const TABLE_TYPE: i32 = 7;
/// VirindiTank lacks this setting, so a file has it only once it has been changed.
const OWN_SETTING: &str = "PartWithProtectedItems";

/// What is kept of the file that settings were read from. It takes no part in comparing them.
#[derive(Debug, Clone, Default)]
pub struct SettingsSource {
    database: Option<Arc<Database>>,
    /// The settings and the rows in it that we do not understand.
    pub(super) foreign: Vec<String>,
}

impl PartialEq for SettingsSource {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Something that is done with each list and the table that it lies in.
trait ListVisitor {
    fn visit<R: Row>(&mut self, table: &str, list: &mut Vec<R>);
}

impl MacroSettings {
    /// Reads a `.usd` file. Settings that it lacks have their defaults.
    pub fn open(path: &Path) -> Result<Self, ProfileError> {
        Self::from_text(&read_text(path, LARGEST_FILE)?)
    }

    /// Reads text as [`read_text`] gives it.
    pub fn from_text(text: &str) -> Result<Self, ProfileError> {
        Self::from_database(Database::from_text(text)?)
    }

    /// Fails if there is no table of settings, or if one of them has a value that it cannot have.
    fn from_database(database: Database) -> Result<Self, ProfileError> {
        let missing = || ProfileError::at(1, "it has no table of settings, so it is not a .usd file");
        let table = database.table(SETTINGS).ok_or_else(missing)?;
        let (name_column, value_column) = table.column("Setting").zip(table.column("Value")).ok_or_else(missing)?;
        let mut settings = Self::default();
        let mut reader = Reader { database: &database, foreign: Vec::new() };
        for (index, row) in table.rows.iter().enumerate() {
            let name = row[name_column].text().unwrap_or_default();
            match &row[value_column] {
                Value::Table(handlers) if name.eq_ignore_ascii_case(RECHARGE_HANDLERS) => {
                    settings.tables.recharge_handlers = reader.read(RECHARGE_HANDLERS, handlers);
                }
                cell if Setting::named(name).is_ok() => {
                    let damaged = |error| ProfileError::at(table.line_of(index, value_column), format!("{error}"));
                    settings.set(name, &value_of(cell)).map_err(damaged)?;
                }
                _ => reader.foreign.push(format!("setting {name}")),
            }
        }
        settings.visit_lists(&mut reader);
        settings.source = SettingsSource { foreign: reader.foreign, database: Some(Arc::new(database)) };
        Ok(settings)
    }

    /// The contents of a `.usd` file, with CRLF.
    pub fn to_text(&self) -> String {
        let mut writer = Writer(self.source.database.as_deref().cloned().unwrap_or_default());
        let is_new = self.source.database.is_none();
        self.clone().visit_lists(&mut writer);
        let Writer(mut database) = writer;
        if is_new {
            database.tables.extend(tables_of_a_new_file());
        }
        if let Some(table) = database.table_mut(SETTINGS) {
            self.write_settings(table, is_new);
        }
        database.to_text()
    }

    /// In the order of a file.
    fn visit_lists(&mut self, visitor: &mut impl ListVisitor) {
        let tables = &mut self.tables;
        visitor.visit("AntiExtraBuffSpells", &mut tables.excluded_buffs);
        visitor.visit("AssistItems", &mut tables.consumables);
        visitor.visit("BuffedItems", &mut tables.items);
        visitor.visit("ExtraBuffSpells", &mut tables.extra_buffs);
        visitor.visit("GemFoodItems", &mut tables.buff_items);
        visitor.visit("ItemUseSpecifiers", &mut tables.item_uses);
        visitor.visit("MyMonsters", &mut tables.monsters);
    }

    /// A setting that an older file lacks is added only if it has been changed.
    fn write_settings(&self, table: &mut Table, is_new: bool) {
        let defaults = Self::default();
        for setting in Setting::all() {
            let value = setting.value_in(self);
            let is_needed = is_new && setting.name != OWN_SETTING || value != setting.value_in(&defaults);
            let about = [setting.description.into(), Value::Int(type_number(setting.kind))];
            let Some(cell) = cell_of(table, setting.name, is_needed.then_some(about)) else { continue };
            let mut as_written = defaults.clone();
            let is_readable = *cell != Value::Empty && as_written.set(setting.name, &value_of(cell)).is_ok();
            if !is_readable || setting.value_in(&as_written) != value {
                *cell = match value {
                    SettingValue::Bool(is_on) => Value::Bool(is_on),
                    SettingValue::Int(number) => Value::Int(number),
                    SettingValue::Float(number) => Value::Double(number),
                    SettingValue::Text(text) => Value::Text(text),
                };
            }
        }
        let handlers = &self.tables.recharge_handlers;
        let is_needed = is_new || *handlers != defaults.tables.recharge_handlers;
        if let Some(cell) = cell_of(table, RECHARGE_HANDLERS, is_needed.then_some(["".into(), Value::Int(TABLE_TYPE)]))
        {
            let mut rows = cell.table().cloned().unwrap_or_else(empty_table::<RechargeHandler>);
            write_rows(&mut rows, handlers);
            *cell = Value::Table(rows);
        }
    }
}

fn value_of(cell: &Value) -> SettingValue {
    match cell {
        Value::Bool(is_on) => SettingValue::Bool(*is_on),
        Value::Int(number) => SettingValue::Int(*number),
        _ => cell
            .number()
            .map_or_else(|| SettingValue::Text(cell.text().unwrap_or_default().into()), SettingValue::Float),
    }
}

/// The cell with a setting's value. If it has no row, one is added if its description and its type are given.
fn cell_of<'a>(table: &'a mut Table, name: &str, about: Option<[Value; 2]>) -> Option<&'a mut Value> {
    let (name_column, value_column) = table.column("Setting").zip(table.column("Value"))?;
    let is_its_row =
        |row: &Vec<Value>| row[name_column].text().is_some_and(|own| own.trim().eq_ignore_ascii_case(name));
    if let Some(index) = table.rows.iter().rposition(is_its_row) {
        return Some(&mut table.rows[index][value_column]);
    }
    let mut row = vec![Value::Empty; table.columns.len()];
    row[name_column] = name.into();
    for (column, value) in ["Description", "SettingType"].into_iter().zip(about?) {
        if let Some(column) = table.column(column) {
            row[column] = value;
        }
    }
    Some(&mut table.rows.push_mut(row)[value_column])
}

fn type_number(kind: SettingKind) -> i32 {
    match kind {
        SettingKind::Switch => 1,
        SettingKind::Number | SettingKind::Distance => 2,
        SettingKind::Integer => 3,
        SettingKind::Text => 5,
        SettingKind::Choice(_) => 6,
    }
}

/// The table for the settings, and the two that VirindiTank's own list of options is drawn from.
fn tables_of_a_new_file() -> [(String, Table); 3] {
    let mut categories = Table::new(&["Setting", "Categories"], Vec::new());
    let mut labels = Table::new(&["Setting", "Value", "EnumValue"], Vec::new());
    for setting in Setting::all().iter().filter(|setting| setting.name != OWN_SETTING) {
        categories.rows.push(vec![setting.name.into(), Value::Int(setting.categories)]);
        if let SettingKind::Choice(choices) = setting.kind {
            let row = |&(number, label): &(i32, &str)| vec![setting.name.into(), Value::Int(number), label.into()];
            labels.rows.extend(choices.iter().map(row));
        }
    }
    let mut settings = Table::new(&["Setting", "Value", "Description", "SettingType"], Vec::new());
    settings.columns[0].is_indexed = true;
    categories.columns[0].is_indexed = true;
    [(SETTINGS.into(), settings), ("SettingsCategories".into(), categories), ("SettingsEnumInfo".into(), labels)]
}

struct Reader<'a> {
    database: &'a Database,
    foreign: Vec<String>,
}

impl Reader<'_> {
    fn read<R: Row>(&mut self, name: &str, table: &Table) -> Vec<R> {
        let mut list = Vec::new();
        for (row, entry) in read_rows(table).enumerate() {
            match entry {
                Some(entry) => list.push(entry),
                None => self.foreign.push(format!("the row of {name} at line {}", table.line_of(row, 0))),
            }
        }
        list
    }
}

impl ListVisitor for Reader<'_> {
    fn visit<R: Row>(&mut self, name: &str, list: &mut Vec<R>) {
        *list = self.database.table(name).map(|table| self.read(name, table)).unwrap_or_default();
    }
}

struct Writer(Database);

impl ListVisitor for Writer {
    fn visit<R: Row>(&mut self, name: &str, list: &mut Vec<R>) {
        // A file that was read has its settings already, and gets no table that it has no use for.
        if self.0.table(name).is_none() && (self.0.table(SETTINGS).is_none() || !list.is_empty()) {
            self.0.tables.push((name.into(), empty_table::<R>()));
        }
        if let Some(table) = self.0.table_mut(name) {
            write_rows(table, list);
        }
    }
}
