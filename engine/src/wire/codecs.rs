//! Stored forms other than a type's default: counts, lists, packed numbers and narrow booleans.

use super::{Blob, Observer, PathSegment, Reader, Result, Union, Wire, Writer};
use smallvec::{Array, SmallVec};

/// One way to store a `T`.
pub(crate) trait Codec<T> {
    /// See [`Wire::FIXED_SIZE`].
    const FIXED_SIZE: Option<usize> = None;

    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<T>;
    fn encode(&self, value: &T, writer: &mut Writer);
}

/// The type's own form.
#[derive(Clone, Copy)]
pub(crate) struct Plain;

impl<T: Wire> Codec<T> for Plain {
    const FIXED_SIZE: Option<usize> = T::FIXED_SIZE;

    #[inline(always)]
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<T> {
        T::read(reader)
    }
    #[inline]
    fn encode(&self, value: &T, writer: &mut Writer) {
        value.write(writer);
    }
}

/// The type's own form, for a type that contains itself.
#[derive(Clone, Copy)]
pub(crate) struct Nested;

impl<T: Wire> Codec<T> for Nested {
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<T> {
        const DEEPEST: usize = 64;
        reader.nested(DEEPEST, T::read)
    }
    fn encode(&self, value: &T, writer: &mut Writer) {
        value.write(writer);
    }
}

/// A number of items.
pub(crate) trait Count: Copy {
    fn get(self) -> usize;
}

macro_rules! counts {
    ($($count:ty),*) => {$(
        impl Count for $count {
            #[inline(always)]
            fn get(self) -> usize {
                self as usize
            }
        }
    )*};
}
counts!(u8, u16, u32, usize);

/// A count of one, two or four bytes: `0xxxxxxx`; `10xxxxxx` and a low byte; or `11xxxxxx`, a byte and a low `u16`.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Compressed(u32);

/// For `List(COMPRESSED, ..)`.
pub(crate) const COMPRESSED: Compressed = Compressed(0);

impl Count for Compressed {
    fn get(self) -> usize {
        self.0 as usize
    }
}

impl TryFrom<usize> for Compressed {
    type Error = ();
    fn try_from(count: usize) -> std::result::Result<Self, ()> {
        if count < 1 << 30 { Ok(Self(count as u32)) } else { Err(()) }
    }
}

impl Wire for Compressed {
    #[inline]
    fn read(reader: &mut Reader<'_, impl Observer>) -> Result<Self> {
        let first = u32::from(reader.read::<u8>()?);
        if first < 0x80 {
            return Ok(Self(first));
        }
        let high = (first & 0x3F) << 8 | u32::from(reader.read::<u8>()?);
        Ok(Self(if first < 0xC0 { high } else { high << 16 | u32::from(reader.read::<u16>()?) }))
    }
    fn write(&self, writer: &mut Writer) {
        let [low, second, third, high] = self.0.to_le_bytes();
        match self.0 {
            ..0x80 => writer.put(&[low]),
            0x80..0x4000 => writer.put(&[second | 0x80, low]),
            _ => writer.put(&[high | 0xC0, third, low, second]),
        }
    }
}

/// A list that can be filled in stored order.
pub(crate) trait Sequence: Extend<Self::Item> + Sized {
    type Item;
    fn with_capacity(capacity: usize) -> Self;
    fn push(&mut self, item: Self::Item);
    fn items(&self) -> &[Self::Item];
}

impl<T> Sequence for Vec<T> {
    type Item = T;
    #[inline(always)]
    fn with_capacity(capacity: usize) -> Self {
        Self::with_capacity(capacity)
    }
    #[inline(always)]
    fn push(&mut self, item: T) {
        self.push(item);
    }
    fn items(&self) -> &[T] {
        self
    }
}

impl<A: Array> Sequence for SmallVec<A> {
    type Item = A::Item;
    #[inline(always)]
    fn with_capacity(capacity: usize) -> Self {
        if capacity <= A::size() { Self::new() } else { Self::with_capacity(capacity) }
    }
    #[inline(always)]
    fn push(&mut self, item: A::Item) {
        self.push(item);
    }
    fn items(&self) -> &[A::Item] {
        self
    }
}

/// A value of a fixed size that was read from as many bytes.
#[inline(always)]
pub(super) fn fitted<T>(read: Result<T>) -> T {
    read.unwrap_or_else(|_| unreachable!("a value with a `FIXED_SIZE` can be read from any bytes of that size"))
}

/// As many items as an earlier word said, each stored by the given codec.
#[derive(Clone, Copy)]
pub(crate) struct Exactly<N, C>(pub N, pub C);

impl<S: Sequence, N: Count, C: Codec<S::Item>> Codec<S> for Exactly<N, C> {
    #[inline(always)]
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<S> {
        let count = self.0.get();
        if let Some(readers) = reader.take_each(count, C::FIXED_SIZE) {
            let mut items = S::with_capacity(count);
            items.extend(readers.map(|mut item| fitted(self.1.decode(&mut item))));
            return Ok(items);
        }
        let mut items = S::with_capacity(reader.capacity_for::<S::Item>(count)?);
        for index in 0..count {
            reader.open_item(index);
            items.push(self.1.decode(reader).map_err(|error| error.at_index(index))?);
            reader.close();
        }
        Ok(items)
    }
    fn encode(&self, value: &S, writer: &mut Writer) {
        let found = value.items().len();
        let expected = self.0.get();
        if found != expected {
            return writer.fail(format!("a list has {found} items where {expected} belong"));
        }
        for (index, item) in value.items().iter().enumerate() {
            self.1.encode(item, writer);
            if writer.has_failed() {
                return writer.blame(PathSegment::Index(index));
            }
        }
    }
}

/// A count, of the same type as the first argument, and then the items.
#[derive(Clone, Copy)]
pub(crate) struct List<N, C>(pub N, pub C);

impl<S: Sequence, N: Count + Wire + TryFrom<usize> + Default, C: Codec<S::Item> + Copy> Codec<S> for List<N, C> {
    #[inline(always)]
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<S> {
        Exactly(reader.read::<N>()?, self.1).decode(reader)
    }
    fn encode(&self, value: &S, writer: &mut Writer) {
        let count: N = writer.narrow(value.items().len());
        writer.write(&count);
        Exactly(count, self.1).encode(value, writer);
    }
}

/// As many bytes as an earlier word said.
pub(crate) struct Bytes<N>(pub N);

impl<N: Count> Codec<Blob> for Bytes<N> {
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<Blob> {
        Ok(Blob(reader.take(self.0.get())?.to_vec()))
    }
    fn encode(&self, value: &Blob, writer: &mut Writer) {
        let found = value.0.len();
        let expected = self.0.get();
        if found != expected {
            writer.fail(format!("there are {found} bytes where {expected} belong"));
        }
        writer.put(&value.0);
    }
}

/// All the bytes that are left.
pub(crate) struct Rest;

impl Codec<Blob> for Rest {
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<Blob> {
        Bytes(reader.rest().len()).decode(reader)
    }
    fn encode(&self, value: &Blob, writer: &mut Writer) {
        writer.put(&value.0);
    }
}

/// A last field that may be left off.
pub(crate) struct IfAny;

impl<T: Wire> Codec<Option<T>> for IfAny {
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<Option<T>> {
        (!reader.rest().is_empty()).then(|| reader.read()).transpose()
    }
    fn encode(&self, value: &Option<T>, writer: &mut Writer) {
        if let Some(value) = value {
            writer.write(value);
        }
    }
}

/// A value behind its `u32` length in bytes, which is 0 for none. Its padding counts from its own start.
pub(crate) struct Measured;

impl<T: Wire> Codec<Option<T>> for Measured {
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<Option<T>> {
        let length: u32 = reader.read()?;
        let part = reader.take_part(length.get())?;
        (length > 0).then(|| part.read_to_end()).transpose()
    }
    fn encode(&self, value: &Option<T>, writer: &mut Writer) {
        match value.as_ref().map(T::to_bytes).transpose() {
            Ok(bytes) => writer.write(&Blob(bytes.unwrap_or_default())),
            Err(error) => writer.fail(error.to_string()),
        }
    }
}

/// The body of a union whose tag came earlier.
pub(crate) struct Tagged<T>(pub T);

impl<U: Union> Codec<U> for Tagged<U::Tag> {
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<U> {
        U::read_body(self.0, reader)
    }
    fn encode(&self, value: &U, writer: &mut Writer) {
        if value.tag() != self.0 {
            return writer.fail(format!("its kind, {}, is not the one that an earlier field gives", value.name()));
        }
        value.write_body(writer);
    }
}

/// A boolean of one byte.
#[derive(Clone, Copy)]
pub(crate) struct Byte;

impl Codec<bool> for Byte {
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<bool> {
        let stored: u8 = reader.read()?;
        reader.note_irregular_if(stored > 1);
        Ok(stored != 0)
    }
    fn encode(&self, value: &bool, writer: &mut Writer) {
        writer.write(&u8::from(*value));
    }
}

/// An id as its distance from the given base: a `u16`, or with bit 15 set a high half and then a low half.
#[derive(Clone, Copy)]
pub(crate) struct Packed(pub u32);

impl<T: From<u32> + Into<u32> + Copy> Codec<T> for Packed {
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<T> {
        let first = u32::from(reader.read::<u16>()?);
        let distance = if first < 0x8000 { first } else { (first & 0x3FFF) << 16 | u32::from(reader.read::<u16>()?) };
        Ok(self.0.wrapping_add(distance).into())
    }
    fn encode(&self, value: &T, writer: &mut Writer) {
        let id: u32 = (*value).into();
        let shortest_long = if writer.packs_as_ace { 0x8000 } else { 0x4000 };
        match id.wrapping_sub(self.0) {
            distance if distance < shortest_long => writer.write(&(distance as u16)),
            distance @ ..0x4000_0000 => writer.write(&[(distance >> 16) as u16 | 0x8000, distance as u16]),
            _ => writer.fail(format!("{id:#010X} cannot be packed against {:#010X}", self.0)),
        }
    }
}

/// The type's own form, but with packed ids kept short up to 0x8000 as ACE does. The dats go long from 0x4000.
pub(crate) struct AsAceWrites;

impl<T: Wire> Codec<T> for AsAceWrites {
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<T> {
        reader.read()
    }
    fn encode(&self, value: &T, writer: &mut Writer) {
        let before = std::mem::replace(&mut writer.packs_as_ace, true);
        writer.write(value);
        writer.packs_as_ace = before;
    }
}

/// An id as its low half; the high half is the given base.
#[derive(Clone, Copy)]
pub(crate) struct LowHalf(pub u32);

impl<T: From<u32> + Into<u32> + Copy> Codec<T> for LowHalf {
    const FIXED_SIZE: Option<usize> = u16::FIXED_SIZE;

    #[inline(always)]
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<T> {
        Ok((self.0 | u32::from(reader.read::<u16>()?)).into())
    }
    fn encode(&self, value: &T, writer: &mut Writer) {
        let id: u32 = (*value).into();
        match u16::try_from(id ^ self.0) {
            Ok(low) => writer.write(&low),
            Err(_) => writer.fail(format!("{id:#010X} is not from {:#010X} to {:#010X}", self.0, self.0 | 0xFFFF)),
        }
    }
}
