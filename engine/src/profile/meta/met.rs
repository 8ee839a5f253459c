//! VirindiTank's own form of a meta: one table, with a row for each rule.

use super::forms::{Form, Kind, Layout, Operation};
use super::{Action, Condition, Meta, Rule};
use crate::nav::{Route, RouteError, RouteKind};
use crate::profile::ProfileError;
use crate::profile::lines::Lines;
use crate::profile::table::{Database, Table, Value};
use std::sync::Arc;

pub(in crate::profile) const RULES_TABLE: &str = "CondAct";
const RULE_COLUMNS: [&str; 5] = ["CType", "AType", "CData", "AData", "State"];
const LIST_COLUMNS: [&str; 2] = ["K", "V"];
const ARGUMENT_COLUMNS: [&str; 2] = ["k", "v"];

// The types that have no form.
const ALL_CONDITIONS: i32 = 2;
const ANY_CONDITION: i32 = 3;
const NOT: i32 = 21;
const ALL_ACTIONS: i32 = 3;
const LOAD_ROUTE: i32 = 4;

/// A condition or an action as a file has it.
#[derive(Clone, Copy)]
struct Entry<'a> {
    kind: i32,
    data: &'a Value,
    line: usize,
}

impl<'a> Entry<'a> {
    fn at(table: &'a Table, row: usize, kind_column: usize, data_column: usize) -> Result<Self, ProfileError> {
        let cells = &table.rows[row];
        let no_kind = || ProfileError::at(table.line_of(row, kind_column), "a type must be a whole number");
        let kind = cells[kind_column].int().ok_or_else(no_kind)?;
        Ok(Self { kind, data: &cells[data_column], line: table.line_of(row, data_column) })
    }

    fn pairs(self) -> Result<&'a Table, ProfileError> {
        let table = self.data.table().filter(|table| table.columns.len() == 2);
        table.ok_or_else(|| ProfileError::at(self.line, "expected a table of two columns"))
    }

    fn list<T>(self, read: fn(Entry<'_>) -> Result<T, ProfileError>) -> Result<Vec<T>, ProfileError> {
        let table = self.pairs()?;
        (0..table.rows.len()).map(|row| read(Self::at(table, row, 0, 1)?)).collect()
    }

    /// `None` if its type is unknown, or if it has an argument that is, since that may change its meaning.
    fn plain<T: Operation>(self) -> Result<Option<T>, ProfileError> {
        let Some(form) = T::form_numbered(self.kind) else { return Ok(None) };
        let arguments: Vec<Value> = if form.layout == Layout::Bare {
            form.arguments.iter().map(|_| self.data.clone()).collect()
        } else {
            let rows = &self.pairs()?.rows;
            if rows.len() > form.arguments.len() {
                return Ok(None);
            }
            let row_of = |key: &str| rows.iter().find(|row| row[0].text().is_some_and(|own| own.trim() == key));
            form.arguments.iter().filter_map(|(key, _)| Some(row_of(key)?[1].clone())).collect()
        };
        let cause = || format!("{} lacks a value, or has one of the wrong type", form.keyword);
        T::from_arguments(form, &arguments).map(Some).ok_or_else(|| ProfileError::at(self.line, cause()))
    }
}

fn read_condition(entry: Entry<'_>) -> Result<Condition, ProfileError> {
    Ok(match entry.kind {
        ALL_CONDITIONS => Condition::All(entry.list(read_condition)?),
        ANY_CONDITION => Condition::Any(entry.list(read_condition)?),
        NOT => match <[Condition; 1]>::try_from(entry.list(read_condition)?) {
            Ok([condition]) => Condition::Not(Box::new(condition)),
            Err(_) => return Err(ProfileError::at(entry.line, "Not must have exactly one condition")),
        },
        kind => entry.plain()?.unwrap_or_else(|| Condition::Unknown { kind, data: entry.data.clone() }),
    })
}

fn read_action(entry: Entry<'_>) -> Result<Action, ProfileError> {
    Ok(match entry.kind {
        ALL_ACTIONS => Action::All(entry.list(read_action)?),
        LOAD_ROUTE => read_route(entry)?,
        kind => entry.plain()?.unwrap_or_else(|| Action::Unknown { kind, data: entry.data.clone() }),
    })
}

/// An embedded route is its name, its number of nodes, and then its file, if it was given one.
fn read_route(entry: Entry<'_>) -> Result<Action, ProfileError> {
    let text = entry.data.text().ok_or_else(|| ProfileError::at(entry.line, "expected an embedded route"))?;
    // The text begins after the lines with its type and its length.
    let mut lines = Lines::from_line(text, entry.line + 2);
    let name = lines.text("a route's name")?.into();
    lines.whole::<i32>("a route's number of nodes")?;
    if lines.is_over() {
        return Ok(Action::LoadRoute { name, route: Arc::default() });
    }
    let route = Route::from_text(lines.rest(), lines.line()).map_err(|error| match error {
        RouteError::NoHeader => ProfileError::at(lines.line(), error.to_string()),
        _ => error.into(),
    })?;
    Ok(Action::LoadRoute { name, route: Arc::new(route) })
}

fn list_value<T>(items: &[T], write: fn(&T) -> (i32, Value)) -> Value {
    let rows = items.iter().map(write).map(|(kind, data)| vec![Value::Int(kind), data]);
    Value::Table(Table::new(&LIST_COLUMNS, rows.collect()))
}

fn plain_value(form: &Form, mut arguments: Vec<Value>) -> (i32, Value) {
    if form.layout == Layout::Bare {
        return (form.number, arguments.pop().unwrap_or(Value::Int(0)));
    }
    let rows = form.arguments.iter().zip(arguments).map(|((key, kind), value)| match value {
        Value::Text(xml) if *kind == Kind::Xml => vec![(*key).into(), Value::Block(xml)],
        value => vec![(*key).into(), value],
    });
    (form.number, Value::Table(Table::new(&ARGUMENT_COLUMNS, rows.collect())))
}

fn plain(operation: &impl Operation) -> (i32, Value) {
    let (form, arguments) = operation.to_arguments().expect("all that its callers do not write has a form");
    plain_value(form, arguments)
}

fn write_condition(condition: &Condition) -> (i32, Value) {
    match condition {
        Condition::All(conditions) => (ALL_CONDITIONS, list_value(conditions, write_condition)),
        Condition::Any(conditions) => (ANY_CONDITION, list_value(conditions, write_condition)),
        Condition::Not(condition) => (NOT, list_value(std::slice::from_ref(&**condition), write_condition)),
        Condition::Unknown { kind, data } => (*kind, data.clone()),
        _ => plain(condition),
    }
}

fn write_action(action: &Action) -> (i32, Value) {
    match action {
        Action::All(actions) => (ALL_ACTIONS, list_value(actions, write_action)),
        Action::LoadRoute { name, route } => {
            let count = if matches!(route.kind, RouteKind::Follow { .. }) { 1 } else { route.nodes.len() };
            let file = route.to_text().replace('\r', "");
            (LOAD_ROUTE, Value::Block(format!("{}\n{count}\n{file}", name.replace(['\r', '\n'], " "))))
        }
        Action::Unknown { kind, data } => (*kind, data.clone()),
        _ => plain(action),
    }
}

impl Meta {
    /// Reads the text of a `.met`, with LF after each line.
    pub fn from_met(text: &str) -> Result<Self, ProfileError> {
        let mut tables = Database::from_text(text)?.tables;
        let is_rules = |(name, table): &(String, Table)| {
            name.eq_ignore_ascii_case(RULES_TABLE) && table.columns.len() == RULE_COLUMNS.len()
        };
        let Some(index) = tables.iter().position(is_rules) else {
            return Err(ProfileError::at(1, format!("it is no meta, which has a table {RULES_TABLE} of five columns")));
        };
        let (_, table) = tables.remove(index);
        let mut rules = Vec::new();
        for (row, cells) in table.rows.iter().enumerate() {
            let no_state = || ProfileError::at(table.line_of(row, 4), "a state's name must be a text");
            rules.push(Rule {
                condition: read_condition(Entry::at(&table, row, 0, 2)?)?,
                action: read_action(Entry::at(&table, row, 1, 3)?)?,
                state: cells[4].text().ok_or_else(no_state)?.into(),
            });
        }
        super::check_patterns(&rules)?;
        Ok(Self { rules, other_tables: tables, unused_routes: Vec::new() })
    }

    /// The contents of its `.met` file, with CRLF.
    pub fn to_met(&self) -> String {
        let row = |rule: &Rule| {
            let (condition_kind, condition) = write_condition(&rule.condition);
            let (action_kind, action) = write_action(&rule.action);
            vec![Value::Int(condition_kind), Value::Int(action_kind), condition, action, rule.state.as_str().into()]
        };
        let mut tables = vec![(RULES_TABLE.into(), Table::new(&RULE_COLUMNS, self.rules.iter().map(row).collect()))];
        tables.extend(self.other_tables.iter().cloned());
        Database { tables }.to_text()
    }
}
