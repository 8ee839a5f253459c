//! The cursor that formats read from, and the buffer that they write to.

use super::{Fault, Result, StringForm, Wire, WireError};
use std::any::Any;

/// A place in a payload that is being decoded.
pub struct Reader<'a> {
    bytes: &'a [u8],
    rest: &'a [u8],
    depth: usize,
    context: Option<&'a dyn Any>,
    pub(super) string_form: StringForm,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, rest: bytes, depth: 0, context: None, string_form: StringForm::default() }
    }

    /// Adds outside knowledge that some formats cannot be read without.
    pub(crate) fn with_context(self, context: &'a dyn Any) -> Self {
        Self { context: Some(context), ..self }
    }

    pub(crate) fn with_strings(self, string_form: StringForm) -> Self {
        Self { string_form, ..self }
    }

    pub(crate) fn context<T: Any>(&self) -> Option<&'a T> {
        self.context?.downcast_ref()
    }

    pub(crate) fn offset(&self) -> usize {
        self.bytes.len() - self.rest.len()
    }

    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    #[cold]
    pub(crate) fn error(&self, fault: Fault) -> WireError {
        WireError::new(fault, self.offset())
    }

    #[cold]
    pub(crate) fn invalid(&self, why: impl Into<String>) -> WireError {
        self.error(Fault::Invalid(why.into()))
    }

    #[cold]
    fn truncated(&self, needed: usize) -> WireError {
        self.error(Fault::Truncated { needed, left: self.rest.len() })
    }

    #[inline(always)]
    pub(crate) fn read<T: Wire>(&mut self) -> Result<T> {
        T::read(self)
    }

    pub(crate) fn read_to_end<T: Wire>(mut self) -> Result<T> {
        let value = self.read()?;
        self.finish().map(|()| value)
    }

    pub(crate) fn finish(&self) -> Result<()> {
        match self.rest.len() {
            0 => Ok(()),
            left => Err(self.error(Fault::LeftOver(left))),
        }
    }

    #[inline(always)]
    pub(crate) fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        let (taken, rest) = self.rest.split_at_checked(length).ok_or_else(|| self.truncated(length))?;
        self.rest = rest;
        Ok(taken)
    }

    #[inline(always)]
    pub(crate) fn take_array<const N: usize>(&mut self) -> Result<&'a [u8; N]> {
        let (taken, rest) = self.rest.split_first_chunk().ok_or_else(|| self.truncated(N))?;
        self.rest = rest;
        Ok(taken)
    }

    #[inline]
    pub(crate) fn align(&mut self) -> Result<()> {
        self.take(self.offset().wrapping_neg() % 4).map(drop)
    }

    /// How many items of type `T` to make room for, given a stored count that may be a lie.
    #[inline(always)]
    pub(crate) fn capacity_for<T>(&self, count: usize) -> Result<usize> {
        const LARGEST_RESERVATION: usize = 1 << 18;
        let left = self.rest.len();
        if count > left {
            return Err(self.error(Fault::CountTooLarge { count, left }));
        }
        Ok(count.min(LARGEST_RESERVATION / size_of::<T>().max(1)))
    }

    /// Reads one level of a recursive format, which may go `limit` levels deep.
    #[inline]
    pub(crate) fn nested<T>(&mut self, limit: usize, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= limit {
            return Err(self.error(Fault::TooDeep(limit)));
        }
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }
}

/// Collects bytes. A value that its format cannot hold is remembered, and fails the whole payload at the end.
#[derive(Default)]
pub struct Writer {
    bytes: Vec<u8>,
    error: Option<WireError>,
    /// See [`super::AsAceWrites`].
    pub(super) packs_as_ace: bool,
    pub(super) string_form: StringForm,
}

impl Writer {
    pub(crate) fn with_strings(string_form: StringForm) -> Self {
        Self { string_form, ..Self::default() }
    }

    #[inline]
    pub(crate) fn put(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    #[inline]
    pub(crate) fn write<T: Wire>(&mut self, value: &T) {
        value.write(self);
    }

    pub(crate) fn align(&mut self) {
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
    }

    #[cold]
    pub(crate) fn fail(&mut self, why: String) {
        self.error.get_or_insert_with(|| WireError::new(Fault::Invalid(why), self.bytes.len()));
    }

    /// Converts a count or tag to its stored type.
    pub(crate) fn narrow<T: TryFrom<V> + Default, V: Copy + std::fmt::Debug>(&mut self, value: V) -> T {
        T::try_from(value).unwrap_or_else(|_| {
            self.fail(format!("{value:?} is too large for its field"));
            T::default()
        })
    }

    pub(crate) fn check_presence(&mut self, field: &str, expected: bool, present: bool) {
        if expected != present {
            self.fail(format!("{field} must be {}", if expected { "present" } else { "absent" }));
        }
    }

    pub(crate) fn finish(self) -> Result<Vec<u8>> {
        self.error.map_or(Ok(self.bytes), Err)
    }
}
