//! A verb's result, for people.

use acdream_engine::wire::printable;
use serde_json::Value;

pub(super) fn format_result(result: &Value) -> String {
    match result {
        Value::Array(objects) if objects.is_empty() => "nothing".into(),
        Value::Array(objects) => objects.iter().map(row).collect::<Vec<_>>().join("\n"),
        Value::Object(fields) => {
            let given = fields.iter().filter(|(_, value)| !value.is_null());
            given.map(|(key, value)| format!("{key:>13}  {}", plain(value))).collect::<Vec<_>>().join("\n")
        }
        Value::String(text) => text.lines().map(printable).collect::<Vec<_>>().join("\n"),
        Value::Number(_) => plain(result),
        _ => "done".into(),
    }
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => printable(text),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(", "),
        Value::Object(fields) => {
            fields.iter().map(|(key, value)| format!("{key} {}", plain(value))).collect::<Vec<_>>().join(", ")
        }
        other => other.to_string(),
    }
}

fn row(object: &Value) -> String {
    if object.get("price").is_some() {
        return format!("{}  {:>9}  {}", plain(&object["id"]), plain(&object["price"]), plain(&object["full_name"]));
    }
    // The pages of a book and an account's characters are no objects.
    if object.get("id").is_none() {
        return plain(object);
    }
    let place = match object["distance"].as_f64() {
        Some(metres) => format!("{metres:.1} m"),
        None if object["equipped"] == true => "equipped".into(),
        None => String::new(),
    };
    format!("{}  {:<9} {place:>8}  {}", plain(&object["id"]), plain(&object["kind"]), plain(&object["name"]))
}
