//! The default stored forms of numbers, vectors, arrays and lists.

use super::{Codec, Describe, List, Node, Observer, Plain, Reader, Result, Wire, Writer, fitted};
use glam::{Quat, Vec2, Vec3};

/// The [`Wire::FIXED_SIZE`] of a struct whose fields have these.
pub(crate) const fn total_size(sizes: &[Option<usize>]) -> Option<usize> {
    match sizes {
        [] => Some(0),
        [first, rest @ ..] => match (*first, total_size(rest)) {
            (Some(first), Some(rest)) => Some(first + rest),
            _ => None,
        },
    }
}

macro_rules! numbers {
    ($($number:ty => $node:ident),*) => {$(
        impl Wire for $number {
            const FIXED_SIZE: Option<usize> = Some(size_of::<Self>());

            #[inline(always)]
            fn read(reader: &mut Reader<'_, impl Observer>) -> Result<Self> {
                reader.take_array().map(|bytes| Self::from_le_bytes(*bytes))
            }
            #[inline]
            fn write(&self, writer: &mut Writer) {
                writer.put(&self.to_le_bytes());
            }
        }
        impl Describe for $number {
            fn describe(&self) -> Node {
                Node::$node((*self).into())
            }
        }
    )*};
}
numbers!(u8 => Unsigned, u16 => Unsigned, u32 => Unsigned, u64 => Unsigned);
numbers!(i8 => Signed, i16 => Signed, i32 => Signed, i64 => Signed, f32 => Single, f64 => Double);

macro_rules! vectors {
    ($($vector:ty: [$($part:ident),*] => $build:expr;)*) => {$(
        impl Wire for $vector {
            const FIXED_SIZE: Option<usize> = Some([$(stringify!($part)),*].len() * size_of::<f32>());

            #[inline(always)]
            fn read(reader: &mut Reader<'_, impl Observer>) -> Result<Self> {
                const LENGTH: usize = [$(stringify!($part)),*].len();
                let (words, _) = reader.take_array::<{ LENGTH * 4 }>()?.as_chunks();
                let [$($part),*] = std::array::from_fn(|index| f32::from_le_bytes(words[index]));
                Ok($build)
            }
            fn write(&self, writer: &mut Writer) {
                $(writer.write(&self.$part);)*
            }
        }
        impl Describe for $vector {
            fn describe(&self) -> Node {
                Node::List(vec![$(Node::Single(self.$part)),*])
            }
        }
    )*};
}
vectors! {
    Vec2: [x, y] => Vec2::new(x, y);
    Vec3: [x, y, z] => Vec3::new(x, y, z);
    Quat: [w, x, y, z] => Quat::from_xyzw(x, y, z, w);
}

impl Wire for bool {
    #[inline]
    fn read(reader: &mut Reader<'_, impl Observer>) -> Result<Self> {
        let stored: u32 = reader.read()?;
        reader.note_irregular_if(stored > 1);
        Ok(stored != 0)
    }
    fn write(&self, writer: &mut Writer) {
        writer.write(&u32::from(*self));
    }
}

impl<T: Wire + Copy + Default, const N: usize> Wire for [T; N] {
    #[inline]
    fn read(reader: &mut Reader<'_, impl Observer>) -> Result<Self> {
        let mut items = [T::default(); N];
        if let Some(readers) = reader.take_each(N, T::FIXED_SIZE) {
            for (item, mut own) in items.iter_mut().zip(readers) {
                *item = fitted(own.read());
            }
            return Ok(items);
        }
        for (index, item) in items.iter_mut().enumerate() {
            reader.open_item(index);
            *item = reader.read().map_err(|error| error.at_index(index))?;
            reader.close();
        }
        Ok(items)
    }
    fn write(&self, writer: &mut Writer) {
        for item in self {
            writer.write(item);
        }
    }
}

impl<T: Wire> Wire for Vec<T> {
    #[inline]
    fn read(reader: &mut Reader<'_, impl Observer>) -> Result<Self> {
        List(0u32, Plain).decode(reader)
    }
    fn write(&self, writer: &mut Writer) {
        List(0u32, Plain).encode(self, writer);
    }
}

impl<T: Wire> Wire for Box<T> {
    fn read(reader: &mut Reader<'_, impl Observer>) -> Result<Self> {
        reader.read().map(Box::new)
    }
    fn write(&self, writer: &mut Writer) {
        T::write(self, writer);
    }
}

/// Bytes with no structure of ours, such as pixels or sound. By default they follow a `u32` length.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Blob(pub Vec<u8>);

impl Wire for Blob {
    fn read(reader: &mut Reader<'_, impl Observer>) -> Result<Self> {
        let length: u32 = reader.read()?;
        Ok(Self(reader.take(length as usize)?.to_vec()))
    }
    fn write(&self, writer: &mut Writer) {
        let length: u32 = writer.narrow(self.0.len());
        writer.write(&length);
        writer.put(&self.0);
    }
}

impl Describe for Blob {
    fn describe(&self) -> Node {
        Node::Bytes(self.0.clone())
    }
}
