//! Numbers with names: enums and flags that survive values which we have no name for.

use std::borrow::Cow;
use std::ops::{BitAnd, BitOr, BitXor};

pub(crate) fn has_bits<T: BitAnd<Output = T> + PartialEq + Default>(word: T, mask: T) -> bool {
    word & mask != T::default()
}

pub(crate) fn with_bits<T: BitOr<Output = T> + BitXor<Output = T> + Copy>(word: T, mask: T, set: bool) -> T {
    if set { word | mask } else { (word | mask) ^ mask }
}

/// Splits a name in camel case into its words. `NotSamePKType` has four, and an underscore is a word of its own.
pub fn camel_case_words(mut name: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let letters = name.as_bytes();
        let begins_word = |at: &usize| {
            let follows_capital = letters[at - 1].is_ascii_uppercase();
            let precedes_small = letters.get(at + 1).is_some_and(u8::is_ascii_lowercase);
            letters[*at] == b'_'
                || letters[at - 1] == b'_'
                || letters[*at].is_ascii_uppercase() && (!follows_capital || precedes_small)
        };
        let length = (1..letters.len()).find(begins_word).unwrap_or(letters.len());
        let word = &name[..length];
        name = &name[length..];
        (!word.is_empty()).then_some(word)
    })
}

/// The member that has exactly these bits, or else the names of the single bits, and in hex those that have none.
pub(crate) fn name_of_flags(bits: u64, members: &[(u64, &'static str)]) -> Cow<'static, str> {
    let exactly = |bits: u64| members.iter().find(|(value, _)| *value == bits).map(|(_, name)| *name);
    if let Some(name) = exactly(bits).or((bits == 0).then_some("None")) {
        return name.into();
    }
    let mut names = Vec::new();
    let mut unnamed = 0;
    for bit in (0..u64::BITS).map(|place| 1 << place).filter(|bit| bits & bit != 0) {
        match exactly(bit) {
            Some(name) => names.push(Cow::from(name)),
            None => unnamed |= bit,
        }
    }
    if unnamed != 0 {
        names.push(format!("{unnamed:#X}").into());
    }
    names.join(" | ").into()
}

/// Declares an enum with an `Other` variant for the values that it does not list.
///
/// A variant's name is what users see. Where Rust cannot spell that, it follows the value: `Own = 1 as "Self"`.
macro_rules! open_enum {
    (@name $variant:ident) => { stringify!($variant) };
    (@name $variant:ident $spelling:literal) => { $spelling };
    (
        $(#[$doc:meta])*
        $name:ident: $repr:ty {
            $($(#[$variant_doc:meta])* $variant:ident = $value:literal $(as $spelling:literal)?),* $(,)?
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
            /// A number that has no name.
            Other($repr),
        }

        impl $name {
            /// Every value that has a name.
            pub const NAMED: &[Self] = &[$(Self::$variant),*];

            /// As ACE spells it, if it is one of ACE's. `None` for a number that has no name.
            pub fn name(self) -> Option<&'static str> {
                match self {
                    $(Self::$variant => Some($crate::wire::open_enum!(@name $variant $($spelling)?)),)*
                    Self::Other(_) => None,
                }
            }
        }

        /// The name, or else the number.
        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self.name() {
                    Some(name) => f.pad(name),
                    None => std::fmt::Display::fmt(&<$repr>::from(*self), f),
                }
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self {
                    Self::Other(number) => write!(f, "Other({number})"),
                    named => std::fmt::Display::fmt(named, f),
                }
            }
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
            #[inline]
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
            const FIXED_SIZE: Option<usize> = Some(size_of::<$repr>());

            #[inline]
            fn read(reader: &mut $crate::wire::Reader<'_, impl $crate::wire::Observer>) -> $crate::wire::Result<Self> {
                reader.read::<$repr>().map(Self::from)
            }
            fn write(&self, writer: &mut $crate::wire::Writer) {
                writer.write(&<$repr>::from(*self));
            }
        }

        impl $crate::wire::RecordPart for $name {
            #[inline]
            fn rebuild(json: $crate::wire::Json<'_>) -> std::result::Result<Self, $crate::wire::RebuildError> {
                $crate::wire::rebuild_enum::<Self, $repr>(json, Self::NAMED, Self::name)
            }
        }

        impl $crate::wire::Describe for $name {
            fn describe(&self) -> $crate::wire::Node {
                let number = <$repr>::from(*self);
                match self.name() {
                    Some(name) => $crate::wire::Node::Named(number.into(), name.into()),
                    None => $crate::wire::Describe::describe(&number),
                }
            }
            #[inline]
            fn add_words(words: &mut Vec<&'static str>) {
                words.extend(Self::NAMED.iter().filter_map(|value| value.name()));
            }
        }
    };
}
pub(crate) use open_enum;

/// Declares a set of flags that keeps the bits which it does not list.
///
/// In a set that ACE defines, each flag is followed by ACE's spelling of it: `HEAD_WEAR = 0x1 as "HeadWear"`.
macro_rules! flags {
    (@type $(#[$doc:meta])* $name:ident: $repr:ty { $($(#[doc = $note:literal])* $flag:ident = $value:literal),* }) => {
        bitflags::bitflags! {
            $(#[$doc])*
            #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
            pub struct $name: $repr {
                $($(#[doc = $note])* const $flag = $value;)*
            }
        }

        impl $crate::wire::Wire for $name {
            const FIXED_SIZE: Option<usize> = Some(size_of::<$repr>());

            #[inline]
            fn read(reader: &mut $crate::wire::Reader<'_, impl $crate::wire::Observer>) -> $crate::wire::Result<Self> {
                reader.read().map(Self::from_bits_retain)
            }
            fn write(&self, writer: &mut $crate::wire::Writer) {
                writer.write(&self.bits());
            }
        }

        impl $crate::wire::RecordPart for $name {
            #[inline]
            fn rebuild(json: $crate::wire::Json<'_>) -> std::result::Result<Self, $crate::wire::RebuildError> {
                $crate::wire::RecordPart::rebuild(json).map(Self::from_bits_retain)
            }
        }
    };
    ($(#[$doc:meta])* $name:ident: $repr:ty { $($(#[doc = $note:literal])* $flag:ident = $value:literal),* $(,)? }) => {
        $crate::wire::flags!(@type $(#[$doc])* $name: $repr { $($(#[doc = $note])* $flag = $value),* });

        impl $crate::wire::Describe for $name {
            fn describe(&self) -> $crate::wire::Node {
                let words = if self.is_empty() { "none".into() } else { self.0.to_string().into() };
                $crate::wire::Node::Named(u64::from(self.bits()).cast_signed(), words)
            }
            #[inline]
            fn add_words(words: &mut Vec<&'static str>) {
                words.extend_from_slice(&["none", $(stringify!($flag)),*]);
            }
        }
    };
    (
        $(#[$doc:meta])*
        $name:ident: $repr:ty { $($(#[doc = $note:literal])* $flag:ident = $value:literal as $spelling:literal),* $(,)? }
    ) => {
        $crate::wire::flags!(@type $(#[$doc])* $name: $repr { $($(#[doc = $note])* $flag = $value),* });

        impl $name {
            /// As ACE spells it. Flags that have no one name are joined by ` | `.
            pub fn name(self) -> std::borrow::Cow<'static, str> {
                $crate::wire::name_of_flags(self.bits().into(), &[$(($value, $spelling)),*])
            }
        }

        impl From<$repr> for $name {
            fn from(bits: $repr) -> Self {
                Self::from_bits_retain(bits)
            }
        }

        impl From<$name> for $repr {
            fn from(flags: $name) -> Self {
                flags.bits()
            }
        }

        /// As a number.
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serde::Serialize::serialize(&self.bits(), serializer)
            }
        }

        impl $crate::wire::Describe for $name {
            fn describe(&self) -> $crate::wire::Node {
                $crate::wire::Node::Named(u64::from(self.bits()).cast_signed(), self.name())
            }
            #[inline]
            fn add_words(words: &mut Vec<&'static str>) {
                words.extend_from_slice(&["None", $($spelling),*]);
            }
        }
    };
}
pub(crate) use flags;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_split_before_capitals_but_not_within_an_abbreviation() {
        let words = |name| camel_case_words(name).collect::<Vec<_>>().join(" ");
        assert_eq!(words("_FailsToAffectYou_NotSamePKType"), "_ Fails To Affect You _ Not Same PK Type");
        assert_eq!(words("YouMustBeAMonarch"), "You Must Be A Monarch");
        assert_eq!(words(""), "");
    }

    #[test]
    fn flags_are_named_whole_or_bit_by_bit() {
        let members = [(1, "Slash"), (2, "Pierce"), (4, "Bludgeon"), (7, "Physical")];
        let names = [0, 2, 7, 5, 0x31].map(|bits| name_of_flags(bits, &members));
        assert_eq!(names, ["None", "Pierce", "Physical", "Slash | Bludgeon", "Slash | 0x30"]);
    }
}
