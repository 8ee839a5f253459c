//! Numbers with names: enums and flags that survive values which we have no name for.

use std::ops::{BitAnd, BitOr, BitXor};

pub(crate) fn has_bits<T: BitAnd<Output = T> + PartialEq + Default>(word: T, mask: T) -> bool {
    word & mask != T::default()
}

pub(crate) fn with_bits<T: BitOr<Output = T> + BitXor<Output = T> + Copy>(word: T, mask: T, set: bool) -> T {
    if set { word | mask } else { (word | mask) ^ mask }
}

/// Declares an enum with an `Other` variant for the values that it does not list.
macro_rules! open_enum {
    ($(#[$doc:meta])* $name:ident: $repr:ty { $($(#[$variant_doc:meta])* $variant:ident = $value:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
            Other($repr),
        }

        impl From<$repr> for $name {
            #[inline]
            fn from(number: $repr) -> Self {
                match number {
                    $($value => Self::$variant,)*
                    _ => Self::Other(number),
                }
            }
        }

        impl From<$name> for $repr {
            fn from(value: $name) -> Self {
                match value {
                    $($name::$variant => $value,)*
                    $name::Other(number) => number,
                }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::from(<$repr>::default())
            }
        }

        impl $crate::wire::Wire for $name {
            #[inline]
            fn read(reader: &mut $crate::wire::Reader<'_>) -> $crate::wire::Result<Self> {
                reader.read::<$repr>().map(Self::from)
            }
            fn write(&self, writer: &mut $crate::wire::Writer) {
                writer.write(&<$repr>::from(*self));
            }
        }

        impl $crate::wire::Describe for $name {
            fn describe(&self) -> $crate::wire::Node {
                let name = match self {
                    $(Self::$variant => stringify!($variant),)*
                    Self::Other(number) => return $crate::wire::Describe::describe(number),
                };
                $crate::wire::Node::Named(<$repr>::from(*self).into(), name.into())
            }
        }
    };
}
pub(crate) use open_enum;

/// Declares a set of flags that keeps the bits which it does not list.
macro_rules! flags {
    ($(#[$doc:meta])* $name:ident: $repr:ty { $($(#[doc = $note:literal])* $flag:ident = $value:literal),* $(,)? }) => {
        bitflags::bitflags! {
            $(#[$doc])*
            #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
            pub struct $name: $repr {
                $($(#[doc = $note])* const $flag = $value;)*
            }
        }

        impl $crate::wire::Wire for $name {
            #[inline]
            fn read(reader: &mut $crate::wire::Reader<'_>) -> $crate::wire::Result<Self> {
                reader.read().map(Self::from_bits_retain)
            }
            fn write(&self, writer: &mut $crate::wire::Writer) {
                writer.write(&self.bits());
            }
        }

        impl $crate::wire::Describe for $name {
            fn describe(&self) -> $crate::wire::Node {
                let words = if self.is_empty() { "none".into() } else { self.0.to_string().into() };
                $crate::wire::Node::Named(u64::from(self.bits()).cast_signed(), words)
            }
        }
    };
}
pub(crate) use flags;
