//! Which bytes of a payload each field was read from.

use super::PathSegment;
use std::cell::RefCell;
use std::ops::Range;

/// Is told where each field begins and ends. Ordinary reading has `()`, which compiles to nothing.
///
/// A place is given as the bytes that are left, so that a reader of part of a payload needs no base.
pub trait Observer: Copy {
    /// Whether it wants to hear of each item of a list.
    const IS_WATCHING: bool = false;

    /// A payload is about to be read, perhaps again and in another way.
    #[inline(always)]
    fn restart(self) {}
    #[inline(always)]
    fn open_field(self, _name: &'static str, _rest: &[u8]) {}
    #[inline(always)]
    fn open_item(self, _index: usize, _rest: &[u8]) {}
    /// The field or item that was opened last has been read.
    #[inline(always)]
    fn close(self, _rest: &[u8]) {}
    /// The value that is open is stored in a way that means the same as ours, but is not how we write it.
    #[inline(always)]
    fn note_irregular(self) {}
}

impl Observer for () {}

/// The bytes of one value, and of the values within it.
///
/// The children have the names and the order of the value's [`Node`](super::Node): a struct's by
/// [`field`](Self::field), and a list's or a map's by [`item`](Self::item). A union's tag is its `kind`, and an entry
/// of a map has a `key` and a `value`. Words that a description leaves out, such as counts and presence flags, are here
/// too under their own names. A value that is read in one piece, such as a vector, has no children.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Span {
    /// Counted from the start of the payload.
    pub bytes: Range<usize>,
    /// In stored order.
    pub children: Vec<(PathSegment, Span)>,
    /// Whether we would write the same value as other bytes, as with a boolean that is stored as 2.
    pub is_irregular: bool,
}

impl Span {
    /// The spans of whatever `read` takes from `payload`. If it fails, they go as far as the field where it did.
    pub(crate) fn record<T>(payload: &[u8], read: impl FnOnce(&SpanRecorder) -> T) -> (T, Self) {
        let recorder = SpanRecorder { start: payload.as_ptr().addr(), open: RefCell::default() };
        (&recorder).restart();
        let outcome = read(&recorder);
        let mut open = recorder.open.into_inner();
        // The fields that were being read end where the last one that was read did.
        while open.len() > 1 {
            let end = open.last().map_or(0, |(_, span)| span.last_known_end());
            close_last(&mut open, end);
        }
        let children = open.pop().map(|(_, whole)| whole.children).unwrap_or_default();
        (outcome, Self { bytes: 0..payload.len(), children, is_irregular: false })
    }

    fn last_known_end(&self) -> usize {
        self.children.last().map_or(self.bytes.start, |(_, child)| child.bytes.end)
    }

    /// A field of a struct. `None` if it is absent.
    pub fn field(&self, name: &str) -> Option<&Self> {
        let is_named = |segment: &PathSegment| matches!(segment, PathSegment::Field(own) if *own == name);
        self.children.iter().rfind(|(segment, _)| is_named(segment)).map(|(_, child)| child)
    }

    /// An item of a list, or an entry of a map.
    pub fn item(&self, index: usize) -> Option<&Self> {
        // Any words that come before the items are named.
        let first = self.children.iter().position(|(segment, _)| matches!(segment, PathSegment::Index(_)))?;
        let (segment, child) = self.children.get(first + index)?;
        (*segment == PathSegment::Index(index)).then_some(child)
    }
}

/// The [`Observer`] behind [`Span::record`].
pub(crate) struct SpanRecorder {
    /// The address of the payload.
    start: usize,
    /// The whole payload, and then each value that is being read.
    open: RefCell<Vec<(PathSegment, Span)>>,
}

impl SpanRecorder {
    fn offset_of(&self, rest: &[u8]) -> usize {
        rest.as_ptr().addr().wrapping_sub(self.start)
    }

    fn open(&self, segment: PathSegment, rest: &[u8]) {
        let offset = self.offset_of(rest);
        self.open.borrow_mut().push((segment, Span { bytes: offset..offset, ..Span::default() }));
    }
}

fn close_last(open: &mut Vec<(PathSegment, Span)>, end: usize) {
    if let Some((segment, mut span)) = open.pop()
        && let Some((_, parent)) = open.last_mut()
    {
        span.bytes.end = end;
        parent.children.push((segment, span));
    }
}

impl Observer for &SpanRecorder {
    const IS_WATCHING: bool = true;

    fn restart(self) {
        *self.open.borrow_mut() = vec![(PathSegment::Index(0), Span::default())];
    }

    fn open_field(self, name: &'static str, rest: &[u8]) {
        self.open(PathSegment::Field(name), rest);
    }

    fn open_item(self, index: usize, rest: &[u8]) {
        self.open(PathSegment::Index(index), rest);
    }

    fn close(self, rest: &[u8]) {
        close_last(&mut self.open.borrow_mut(), self.offset_of(rest));
    }

    fn note_irregular(self) {
        if let Some((_, span)) = self.open.borrow_mut().last_mut() {
            span.is_irregular = true;
        }
    }
}
