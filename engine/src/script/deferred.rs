//! The fields of a verb's answer that are slow to make.

use serde::{Serialize, Serializer};
use serde_json::Value;

/// A field that is made only when it is read, from a copy of the state as it was when the verb ended.
pub struct Deferred(Box<dyn Fn() -> Value>);

impl Deferred {
    pub(super) fn make(&self) -> Value {
        (self.0)()
    }

    pub(super) fn new(make: impl Fn() -> Value + 'static) -> Self {
        Self(Box::new(make))
    }
}

impl Serialize for Deferred {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.make().serialize(serializer)
    }
}

pub(super) type DeferredFields = Vec<(&'static str, Deferred)>;
