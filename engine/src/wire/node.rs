//! A decoded value as a tree that any view can walk: text, JSON, a query or a browser.

use serde::ser::{Serialize, SerializeMap, Serializer};
use smallvec::{Array, SmallVec};
use std::borrow::Cow;

/// One value of a decoded record or message.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Node {
    /// An optional field that is not there.
    Absent,
    Bool(bool),
    Unsigned(u64),
    Signed(i64),
    Single(f32),
    Double(f64),
    Text(String),
    Bytes(Vec<u8>),
    /// The id of another record, or 0 for none.
    Reference(u32),
    /// The id of something that is not a record of its own, such as an object or a land cell.
    Id(u32),
    /// An enum or a set of flags. Programs get the number, and people the name.
    Named(i64, Cow<'static, str>),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
    Struct(Vec<(&'static str, Node)>),
}

/// A value that can show itself as a [`Node`]. `#[derive(Wire)]` implements it.
pub trait Describe {
    fn describe(&self) -> Node;

    /// Adds every name that a description of this type may have for a field or a value, so that a search can pass over
    /// values without describing them. It is meant for messages, and does not end for a type that holds itself.
    fn add_words(_words: &mut Vec<&'static str>)
    where
        Self: Sized,
    {
    }

    /// As [`Self::add_words`] for a union, but only of the variant that this is.
    fn add_own_words(&self, _words: &mut Vec<&'static str>) {}
}

impl Node {
    pub(crate) fn of_fields(fields: &[(&'static str, &dyn Describe)]) -> Self {
        let described = fields.iter().map(|(name, value)| (*name, value.describe()));
        Self::Struct(described.filter(|(_, node)| *node != Self::Absent).collect())
    }

    /// A field of a struct. `None` if it is absent.
    pub fn field(&self, name: &str) -> Option<&Self> {
        let Self::Struct(fields) = self else { return None };
        fields.iter().find(|(own, _)| *own == name).map(|(_, field)| field)
    }

    pub(crate) fn field_mut(&mut self, name: &str) -> Option<&mut Self> {
        let Self::Struct(fields) = self else { return None };
        fields.iter_mut().find(|(own, _)| *own == name).map(|(_, field)| field)
    }

    /// A map's key, as people read it.
    pub fn as_key(&self) -> String {
        match self {
            Self::Unsigned(number) => number.to_string(),
            Self::Signed(number) => number.to_string(),
            Self::Reference(id) | Self::Id(id) => format!("{id:#010X}"),
            Self::Named(_, name) => name.to_string(),
            Self::Text(text) => super::printable(text),
            other => format!("{other:?}"),
        }
    }

    /// Marks the body of a union with the name of its variant.
    pub(crate) fn of_kind(self, name: &'static str) -> Self {
        let mut fields = match self {
            Self::Struct(fields) => fields,
            value => vec![("value", value)],
        };
        fields.insert(0, ("kind", Self::Text(name.into())));
        Self::Struct(fields)
    }
}

/// JSON has no such numbers, so they are strings. A NaN other than the usual one keeps its bits.
fn not_finite(value: f64, bits: u64, usual_nan: u64) -> String {
    match value {
        f64::INFINITY => "Infinity".into(),
        f64::NEG_INFINITY => "-Infinity".into(),
        _ if bits == usual_nan => "NaN".into(),
        _ => format!("NaN({bits:#X})"),
    }
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Absent => serializer.serialize_none(),
            Self::Bool(value) => serializer.serialize_bool(*value),
            Self::Unsigned(value) => serializer.serialize_u64(*value),
            Self::Signed(value) | Self::Named(value, _) => serializer.serialize_i64(*value),
            Self::Single(value) if !value.is_finite() => serializer.serialize_str(&not_finite(
                (*value).into(),
                value.to_bits().into(),
                f32::NAN.to_bits().into(),
            )),
            Self::Double(value) if !value.is_finite() => {
                serializer.serialize_str(&not_finite(*value, value.to_bits(), f64::NAN.to_bits()))
            }
            Self::Single(value) => serializer.serialize_f32(*value),
            Self::Double(value) => serializer.serialize_f64(*value),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Bytes(bytes) => serializer.serialize_str(&hex::encode(bytes)),
            Self::Reference(id) | Self::Id(id) => serializer.collect_str(&format_args!("{id:#010X}")),
            Self::List(items) => serializer.collect_seq(items),
            Self::Map(entries) => serializer.collect_map(entries.iter().map(|(key, value)| (key, value))),
            Self::Struct(fields) => {
                let mut map = serializer.serialize_map(Some(fields.len()))?;
                for (name, value) in fields {
                    map.serialize_entry(name, value)?;
                }
                map.end()
            }
        }
    }
}

impl Describe for Node {
    fn describe(&self) -> Node {
        self.clone()
    }
}

impl Describe for bool {
    fn describe(&self) -> Node {
        Node::Bool(*self)
    }
}

impl Describe for String {
    fn describe(&self) -> Node {
        Node::Text(self.clone())
    }
}

impl<T: Describe> Describe for Option<T> {
    fn describe(&self) -> Node {
        self.as_ref().map_or(Node::Absent, T::describe)
    }
    fn add_words(words: &mut Vec<&'static str>) {
        T::add_words(words);
    }
}

impl<T: Describe> Describe for Box<T> {
    fn describe(&self) -> Node {
        T::describe(self)
    }
    fn add_words(words: &mut Vec<&'static str>) {
        T::add_words(words);
    }
}

impl<T: Describe> Describe for [T] {
    fn describe(&self) -> Node {
        Node::List(self.iter().map(T::describe).collect())
    }
}

impl<T: Describe, const N: usize> Describe for [T; N] {
    fn describe(&self) -> Node {
        self.as_slice().describe()
    }
    fn add_words(words: &mut Vec<&'static str>) {
        T::add_words(words);
    }
}

impl<T: Describe> Describe for Vec<T> {
    fn describe(&self) -> Node {
        self.as_slice().describe()
    }
    fn add_words(words: &mut Vec<&'static str>) {
        T::add_words(words);
    }
}

impl<A: Array<Item: Describe>> Describe for SmallVec<A> {
    fn describe(&self) -> Node {
        self.as_slice().describe()
    }
    fn add_words(words: &mut Vec<&'static str>) {
        A::Item::add_words(words);
    }
}
