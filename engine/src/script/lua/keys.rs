//! The order in which `pairs` goes through a table. Lua's own differs from run to run.

use mlua::{Lua, Table, Value};

/// Booleans, then numbers, then texts, and then all else in no order.
pub(super) fn sorted_keys(lua: &Lua, table: &Table) -> mlua::Result<Table> {
    let mut booleans = Vec::new();
    // Whole numbers that are too large for a float to tell apart are sorted by the second part.
    let mut numbers: Vec<(f64, Option<i64>)> = Vec::new();
    let mut texts: Vec<Box<[u8]>> = Vec::new();
    let others = lua.create_table()?;
    table.for_each(|key: Value, _: Value| {
        match key {
            Value::Boolean(flag) => booleans.push(flag),
            Value::Integer(number) => numbers.push((number as f64, Some(number))),
            Value::Number(number) => numbers.push((number, None)),
            Value::String(text) => texts.push(text.as_bytes().as_ref().into()),
            other => others.raw_push(other)?,
        }
        Ok(())
    })?;
    booleans.sort_unstable();
    numbers.sort_unstable_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
    texts.sort_unstable();

    let booleans = booleans.into_iter().map(|flag| Ok(Value::Boolean(flag)));
    let numbers = numbers.into_iter().map(|(number, whole)| Ok(whole.map_or(Value::Number(number), Value::Integer)));
    let texts = texts.into_iter().map(|text| lua.create_string(text).map(Value::String));
    let keys = lua.create_table()?;
    for key in booleans.chain(numbers).chain(texts).chain(others.sequence_values()) {
        keys.raw_push(key?)?;
    }
    Ok(keys)
}
