//! The binary conventions that dat records and network messages share, and `#[derive(Wire)]`.
//!
//! A format is declared once, as a struct with its fields in stored order. That declaration reads it, writes it,
//! and describes it as a [`Node`] tree, from which text and JSON are made. Everything is little-endian. Unless a
//! field says otherwise, a `Vec` or [`Table`] has a `u32` count, a `bool` takes four bytes, and a `String` is
//! Windows-1252 behind a `u16` length, padded to four bytes.
//!
//! | field attribute | meaning |
//! |---|---|
//! | `with = CODEC` | stored by that `Codec`, which may use earlier fields (as references) |
//! | `flag(WORD, MASK)` | an `Option` announced by bits of an earlier word; writing sets or clears those bits |
//! | `when = TEST` | an `Option` that is present when the test holds |
//! | `before(NAME: TYPE = VALUE)` | a word stored ahead of the field and not kept, since `VALUE` implies it |
//! | `pad` | followed by padding to four bytes from the start of the payload |
//!
//! An enum is a tagged union: its `repr` is the tag's type and its discriminants are the tags.
//!
//! The same reader gives each field's bytes, as a [`Span`] tree, when it is handed an [`Observer`]. The types of dat
//! records also derive [`RecordPart`](trait@RecordPart), which rebuilds them from their JSON.
//!
//! This is not `binrw` because the same declaration must also give the tree, refuse a count before allocating for
//! it, and keep presence flags true to their fields.

mod codecs;
mod error;
mod json;
mod lines;
mod names;
mod node;
mod path;
mod primitives;
mod printable;
mod record_part;
mod spans;
mod stream;
mod table;
mod text;

pub(crate) use acdream_derive::{RecordPart, Wire};
pub(crate) use codecs::*;
pub use error::{Fault, WireError};
pub(crate) use json::unknown_name;
pub use json::{Json, JsonFields, JsonSyntaxError, RebuildError, parse_json};
pub use lines::{ChildKey, children, inline, plain};
pub use names::camel_case_words;
pub(crate) use names::{flags, has_bits, name_of_flags, open_enum, with_bits};
pub use node::{Describe, Node};
pub use path::{FieldPath, PathSegment};
pub use primitives::Blob;
pub(crate) use primitives::total_size;
pub use printable::{printable, printable_json};
pub use record_part::RecordPart;
pub(crate) use record_part::{find_in_field, offer_reference, rebuild_enum, rebuild_id};
pub use spans::{Observer, Span};
pub use stream::{Reader, Writer};
pub(crate) use table::{Bucketed, Indexed, Keyed};
pub use table::{Table, USUAL_BUCKETS};
pub use text::ForeignCharacter;
pub(crate) use text::{Narrow, Obfuscated, StringForm, Wide, from_windows_1252, to_windows_1252};

pub type Result<T> = std::result::Result<T, WireError>;

/// A value with one stored form.
pub trait Wire: Sized {
    /// The number of bytes that it always has, if any bytes of that number can be read as one. A list of such values is
    /// read with one check of its length, and not with one for each.
    const FIXED_SIZE: Option<usize> = None;

    fn read(reader: &mut Reader<'_, impl Observer>) -> Result<Self>;
    fn write(&self, writer: &mut Writer);

    /// Decodes a whole payload. Bytes left over are an error.
    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Reader::new(bytes).read_to_end()
    }

    /// As [`Self::from_bytes`], with the bytes of each field. After an error, those go as far as it does.
    fn from_bytes_with_spans(bytes: &[u8]) -> (Result<Self>, Span) {
        Span::record(bytes, |observer| Reader::observed(bytes, observer).read_to_end())
    }

    /// Encodes a whole payload. Fails if a value does not fit its field.
    fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut writer = Writer::default();
        self.write(&mut writer);
        writer.finish()
    }
}

/// A tagged union, whose tag may be stored apart from its body.
pub trait Union: Sized {
    type Tag: Copy + PartialEq;
    fn tag(&self) -> Self::Tag;
    /// The name of the variant.
    fn name(&self) -> &'static str;
    fn read_body(tag: Self::Tag, reader: &mut Reader<'_, impl Observer>) -> Result<Self>;
    fn write_body(&self, writer: &mut Writer);
}

#[cfg(test)]
mod tests;
