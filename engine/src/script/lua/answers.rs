//! Gives a verb's answer to Lua. A deferred field is filled in when it is first read, or when its table is gone through.

use super::values::{COMPLETE, to_lua};
use crate::script::ObjectSummary;
use crate::script::answer::Answer;
use crate::script::deferred::DeferredFields;
use mlua::{Lua, Table, UserDataRefMut, Value};

/// The fields that a table does not have yet.
struct Unread(DeferredFields);

impl mlua::UserData for Unread {}

pub(super) struct Answers {
    /// Each table's [`Unread`], which goes when the table does.
    unread: Table,
    metatable: Table,
}

/// Fills in the unread fields whose names are wanted. One that the script has set meanwhile stays as it is.
fn fill(lua: &Lua, unread: &Table, record: &Table, is_wanted: impl Fn(&str) -> bool) -> mlua::Result<()> {
    let Some(mut fields) = unread.raw_get::<Option<UserDataRefMut<Unread>>>(record)? else { return Ok(()) };
    for (name, field) in fields.0.extract_if(.., |(name, _)| is_wanted(name)) {
        if record.raw_get::<Value>(name)?.is_nil() {
            record.raw_set(name, to_lua(lua, &field)?)?;
        }
    }
    Ok(())
}

impl Answers {
    pub(super) fn new(lua: &Lua) -> mlua::Result<Self> {
        let unread = lua.create_table()?;
        unread.set_metatable(Some(lua.create_table_from([("__mode", "k")])?))?;
        let tables = unread.clone();
        let index = lua.create_function(move |lua, (record, key): (Table, Value)| {
            fill(lua, &tables, &record, |name| key.as_string().is_some_and(|key| *key == name))?;
            record.raw_get::<Value>(key)
        })?;
        let tables = unread.clone();
        let complete = lua.create_function(move |lua, record: Table| fill(lua, &tables, &record, |_| true))?;
        let metatable = lua.create_table_from([("__index", index), (COMPLETE, complete)])?;
        Ok(Self { unread, metatable })
    }

    pub(super) fn to_lua(&self, lua: &Lua, answer: Answer) -> mlua::Result<Value> {
        match answer {
            Answer::Plain(value) => to_lua(lua, &value),
            Answer::Object(object) => self.object(lua, *object),
            Answer::Objects(objects) => {
                let list = lua.create_table_with_capacity(objects.len(), 0)?;
                for object in objects {
                    list.raw_push(self.object(lua, object)?)?;
                }
                Ok(Value::Table(list))
            }
            Answer::Record(record, deferred) => self.defer(to_lua(lua, &record)?, deferred),
        }
    }

    fn object(&self, lua: &Lua, mut object: ObjectSummary) -> mlua::Result<Value> {
        let deferred = object.take_deferred();
        self.defer(to_lua(lua, &object)?, deferred)
    }

    fn defer(&self, record: Value, deferred: DeferredFields) -> mlua::Result<Value> {
        if let Value::Table(table) = &record {
            self.unread.raw_set(table, Unread(deferred))?;
            table.set_metatable(Some(self.metatable.clone()))?;
        }
        Ok(record)
    }
}
