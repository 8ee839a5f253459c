//! The ids of records.

use crate::space::hex_id;
use crate::wire::{self, Describe, FieldPath, Json, Node, Observer, Reader, RebuildError, RecordPart, Wire, Writer};
use std::{fmt, hash::Hash, marker::PhantomData, ops::ControlFlow};

hex_id! {
    /// The id of a record of any type. 0 means none.
    DataId => Reference
}

/// The id of a record of type `T`. 0 means none.
pub struct Id<T>(pub u32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub const NONE: Self = Self::new(0);

    pub const fn new(id: u32) -> Self {
        Self(id, PhantomData)
    }

    pub const fn untyped(self) -> DataId {
        DataId(self.0)
    }

    /// `None` for id 0.
    pub fn non_zero(self) -> Option<Self> {
        (self.0 != 0).then_some(self)
    }

    /// Whether it was packed as 0, for none. Such an id is read as the first of its type.
    pub(crate) fn is_packed_none(self) -> bool {
        self.0 & 0xFF_FFFF == 0
    }
}

impl DataId {
    pub const fn typed<T>(self) -> Id<T> {
        Id::new(self.0)
    }
}

// Derives would demand each of these of `T` too.
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> Default for Id<T> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> Hash for Id<T> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Display for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.untyped(), f)
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<T> From<u32> for Id<T> {
    fn from(id: u32) -> Self {
        Self::new(id)
    }
}

impl<T> From<Id<T>> for u32 {
    fn from(id: Id<T>) -> Self {
        id.0
    }
}

impl<T> Wire for Id<T> {
    const FIXED_SIZE: Option<usize> = Some(size_of::<u32>());

    #[inline(always)]
    fn read(reader: &mut Reader<'_, impl Observer>) -> wire::Result<Self> {
        reader.read().map(Self::new)
    }
    fn write(&self, writer: &mut Writer) {
        writer.write(&self.0);
    }
}

impl<T> RecordPart for Id<T> {
    fn rebuild(json: Json<'_>) -> Result<Self, RebuildError> {
        wire::rebuild_id(json).map(Self::new)
    }

    #[inline(always)]
    fn find_reference(&self, is_wanted: &mut impl FnMut(u32) -> bool) -> ControlFlow<FieldPath> {
        wire::offer_reference(self.0, is_wanted)
    }
}

impl<T> Describe for Id<T> {
    fn describe(&self) -> Node {
        Node::Reference(self.0)
    }
}
