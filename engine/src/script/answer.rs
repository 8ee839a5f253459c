//! What a verb gives back. Lua takes it without the fields that are slow to make, until a script reads one.

use super::ObjectSummary;
use super::deferred::DeferredFields;
use serde_json::{Value, json};

pub(super) enum Answer {
    Plain(Value),
    Object(Box<ObjectSummary>),
    Objects(Vec<ObjectSummary>),
    /// A JSON object, and more fields for it.
    Record(Value, DeferredFields),
}

impl Answer {
    pub(super) fn into_json(self) -> Value {
        match self {
            Self::Plain(value) => value,
            Self::Object(object) => json!(object),
            Self::Objects(objects) => json!(objects),
            Self::Record(mut record, deferred) => {
                for (name, field) in deferred {
                    record[name] = field.make();
                }
                record
            }
        }
    }
}
