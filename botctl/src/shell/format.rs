//! A verb's result, for people.

use crate::requests::Request;
use acdream_engine::script::Verb;
use acdream_engine::wire::printable;
use serde_json::Value;

/// Goes on under a field's value.
const NEXT_LINE: &str = "\n               ";

/// How an answer is shown.
#[derive(Clone, Copy)]
pub(super) enum Style {
    Usual,
    YesOrNo,
    /// A value that the user has made, of any shape.
    Json,
}

impl Style {
    pub(super) fn of(request: &Request) -> Self {
        match request {
            Request::Now(request) => Self::of(request),
            Request::Do(Verb::CanSee { .. }) => Self::YesOrNo,
            Request::Store(_) => Self::Json,
            _ => Self::Usual,
        }
    }

    pub(super) fn format(self, result: &Value) -> String {
        match self {
            Self::Usual => format_result(result),
            Self::YesOrNo => if *result == true { "yes" } else { "no" }.into(),
            Self::Json => printable(&result.to_string()),
        }
    }
}

fn format_result(result: &Value) -> String {
    match result {
        Value::Array(objects) if objects.is_empty() => "nothing".into(),
        Value::Array(objects) => objects.iter().map(row).collect::<Vec<_>>().join("\n"),
        Value::Object(fields) => {
            let given = fields.iter().filter(|(_, value)| !value.is_null());
            given.map(|(key, value)| format!("{key:>13}  {}", field(key, value))).collect::<Vec<_>>().join("\n")
        }
        Value::String(text) => text.lines().map(printable).collect::<Vec<_>>().join("\n"),
        Value::Number(_) => plain(result),
        _ => "done".into(),
    }
}

/// Most slots of the bars are empty, so those that are not are given with their numbers.
fn field(key: &str, value: &Value) -> String {
    let items = value.as_array().into_iter().flatten();
    match key {
        "shortcuts" | "spell_bars" => {
            let filled = items.map(plain).zip(1..).filter(|(text, _)| !text.is_empty());
            filled.map(|(text, number)| format!("{number}: {text}")).collect::<Vec<_>>().join("; ")
        }
        "points" if value.is_array() => {
            items.map(|point| plain(&point["location"])).collect::<Vec<_>>().join(NEXT_LINE)
        }
        "properties" => {
            let tables = value.as_object().into_iter().flat_map(|tables| tables.values());
            tables.map(plain).filter(|text| !text.is_empty()).collect::<Vec<_>>().join(NEXT_LINE)
        }
        _ => plain(value),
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
    if object["id"].is_number() {
        let left = object["remaining"].as_f64().map_or(String::new(), |seconds| format!(", {seconds:.0} s left"));
        return format!("{:>5}  {}{left}", plain(&object["id"]), plain(&object["name"]));
    }
    // The pages of a book, fellows and an account's characters are no objects.
    if object.get("kind").is_none() {
        return plain(object);
    }
    let place = match object["distance"].as_f64() {
        Some(metres) => format!("{metres:.1} m"),
        None if object["equipped"] == true => "equipped".into(),
        None => String::new(),
    };
    let count =
        object["count"].as_u64().filter(|count| *count > 1).map_or(String::new(), |count| format!(" ({count})"));
    format!("{}  {:<9} {place:>8}  {}{count}", plain(&object["id"]), plain(&object["kind"]), plain(&object["name"]))
}
