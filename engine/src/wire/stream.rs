//! The cursor that formats read from, and the buffer that they write to.

use super::{Fault, Observer, PathSegment, Result, StringForm, Wire, WireError};
use std::any::Any;

/// A place in a payload that is being decoded.
pub struct Reader<'a, O = ()> {
    bytes: &'a [u8],
    rest: &'a [u8],
    depth: usize,
    context: Option<&'a dyn Any>,
    observer: O,
    pub(super) string_form: StringForm,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self::observed(bytes, ())
    }
}

impl<'a, O: Observer> Reader<'a, O> {
    /// A reader that tells `observer` where each field is, in place of what any earlier one told it.
    pub(crate) fn observed(bytes: &'a [u8], observer: O) -> Self {
        observer.restart();
        Self { bytes, rest: bytes, depth: 0, context: None, observer, string_form: StringForm::default() }
    }

    /// Takes some bytes, and gives a reader of only those. Its offsets and padding count from their start.
    pub(crate) fn take_part(&mut self, length: usize) -> Result<Self> {
        let bytes = self.take(length)?;
        Ok(Self { bytes, rest: bytes, string_form: StringForm::default(), ..*self })
    }

    #[inline(always)]
    pub(crate) fn open_field(&self, name: &'static str) {
        self.observer.open_field(name, self.rest);
    }

    #[inline(always)]
    pub(crate) fn open_item(&self, index: usize) {
        self.observer.open_item(index, self.rest);
    }

    #[inline(always)]
    pub(crate) fn close(&self) {
        self.observer.close(self.rest);
    }

    /// See [`Observer::note_irregular`].
    #[inline(always)]
    pub(crate) fn note_irregular_if(&self, is_irregular: bool) {
        if is_irregular {
            self.observer.note_irregular();
        }
    }

    /// Reads a field of a format that is written by hand, and names it to the observer and in any error.
    #[inline(always)]
    pub(crate) fn field<T>(&mut self, name: &'static str, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.open_field(name);
        let value = read(self).map_err(|error| error.in_field(name))?;
        self.close();
        Ok(value)
    }

    /// Reads a tag or a count, and names it to the observer only.
    #[inline(always)]
    pub(crate) fn read_word<T: Wire>(&mut self, name: &'static str) -> Result<T> {
        self.open_field(name);
        let word = self.read()?;
        self.close();
        Ok(word)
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

    /// Takes the bytes of `count` values of a fixed size, and gives a reader for each. `None` if they must be read one
    /// by one, to be observed or to say which is cut short.
    #[inline(always)]
    pub(crate) fn take_each(
        &mut self,
        count: usize,
        size: Option<usize>,
    ) -> Option<impl ExactSizeIterator<Item = Reader<'a>> + use<'a, O>> {
        let size = size.filter(|size| *size > 0 && !O::IS_WATCHING)?;
        let (taken, rest) = self.rest.split_at_checked(count.checked_mul(size)?)?;
        self.rest = rest;
        Some(taken.chunks_exact(size).map(Reader::new))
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
    /// The number of buckets in each table that has been written, if someone has asked for those.
    buckets_written: Option<Vec<u16>>,
    /// Numbers of buckets to write in place of the tables' own.
    buckets_given: std::vec::IntoIter<u16>,
}

impl Writer {
    /// With room for so many bytes.
    pub(crate) fn with_capacity(bytes: usize) -> Self {
        Self { bytes: Vec::with_capacity(bytes), ..Self::default() }
    }

    /// A writer whose tables take their numbers of buckets from a list, in stored order, for as long as it lasts.
    pub(crate) fn with_buckets(buckets: Vec<u16>) -> Self {
        Self { buckets_written: Some(Vec::new()), buckets_given: buckets.into_iter(), ..Self::default() }
    }

    /// The number of buckets to write for the next table.
    pub(super) fn next_buckets(&mut self, own: u16) -> u16 {
        let buckets = self.buckets_given.next().unwrap_or(own);
        if let Some(written) = &mut self.buckets_written {
            written.push(buckets);
        }
        buckets
    }

    /// The numbers of buckets that a writer from [`Self::with_buckets`] has written.
    pub(crate) fn take_buckets(&mut self) -> Vec<u16> {
        self.buckets_written.take().unwrap_or_default()
    }

    #[inline(always)]
    pub(crate) fn has_failed(&self) -> bool {
        self.error.is_some()
    }

    /// Says which field or item the failure was in.
    #[cold]
    pub(crate) fn blame(&mut self, segment: PathSegment) {
        self.error = self.error.take().map(|error| error.within(segment));
    }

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
