//! What a dat record can do that a message need not: be rebuilt from its JSON, and name the records that it uses.

use super::{Blob, FieldPath, Json, PathSegment, RebuildError, unknown_name};
use glam::{Quat, Vec2, Vec3};
use smallvec::{Array, SmallVec};
use std::ops::ControlFlow;

/// A value that a dat record may hold. `#[derive(RecordPart)]` implements it.
///
/// Its code is generic or `#[inline]` throughout, so only a program that calls it spends time compiling it.
pub trait RecordPart: Sized {
    /// The reverse of writing its [`Node`](super::Node) as JSON.
    fn rebuild(json: Json<'_>) -> Result<Self, RebuildError>;

    /// The value of a field that its object leaves out, if it may be left out.
    #[inline]
    fn if_missing() -> Option<Self> {
        None
    }

    /// Shows `is_wanted` the id of each record that it names, and stops with the path of the first that is wanted.
    /// This finds what a description would, without building one.
    #[inline(always)]
    fn find_reference(&self, _is_wanted: &mut impl FnMut(u32) -> bool) -> ControlFlow<FieldPath> {
        ControlFlow::Continue(())
    }
}

/// [`RecordPart::find_reference`] for one id, which is 0 for none.
#[inline(always)]
pub(crate) fn offer_reference(id: u32, is_wanted: &mut impl FnMut(u32) -> bool) -> ControlFlow<FieldPath> {
    if id != 0 && is_wanted(id) { ControlFlow::Break(FieldPath::default()) } else { ControlFlow::Continue(()) }
}

/// [`RecordPart::find_reference`] in one field of a struct.
#[inline(always)]
pub(crate) fn find_in_field(
    name: &'static str,
    value: &impl RecordPart,
    is_wanted: &mut impl FnMut(u32) -> bool,
) -> ControlFlow<FieldPath> {
    let ControlFlow::Break(mut path) = value.find_reference(is_wanted) else { return ControlFlow::Continue(()) };
    path.prepend(PathSegment::Field(name));
    ControlFlow::Break(path)
}

#[inline]
fn find_in_items(items: &[impl RecordPart], is_wanted: &mut impl FnMut(u32) -> bool) -> ControlFlow<FieldPath> {
    for (index, item) in items.iter().enumerate() {
        if let ControlFlow::Break(mut path) = item.find_reference(is_wanted) {
            path.prepend(PathSegment::Index(index));
            return ControlFlow::Break(path);
        }
    }
    ControlFlow::Continue(())
}

/// A whole number. As a map's key it is in a string, where it may also be in hex. Some tools write 5 as 5.0.
fn whole_number(json: &Json<'_>) -> Option<i128> {
    let text = match json {
        Json::Number((digits, _)) => digits.strip_suffix(".0").unwrap_or(digits),
        Json::String(text) => text,
        _ => return None,
    };
    match text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")) {
        Some(digits) => u64::from_str_radix(digits, 16).ok().map(i128::from),
        None => text.parse().ok(),
    }
}

macro_rules! whole_numbers {
    ($($number:ty),*) => {$(
        impl RecordPart for $number {
            fn rebuild(json: Json<'_>) -> Result<Self, RebuildError> {
                whole_number(&json).and_then(|number| number.try_into().ok()).ok_or_else(|| {
                    RebuildError::expected(&format!("a whole number from {} to {}", Self::MIN, Self::MAX), &json)
                })
            }
        }
    )*};
}
whole_numbers!(u8, u16, u32, u64, i8, i16, i32, i64);

macro_rules! floats {
    ($($float:ty: $bits:ty),*) => {$(
        impl RecordPart for $float {
            fn rebuild(json: Json<'_>) -> Result<Self, RebuildError> {
                let value = match &json {
                    Json::Number((digits, _)) => digits.parse().ok().filter(|value: &Self| value.is_finite()),
                    Json::String(text) => match &**text {
                        "Infinity" => Some(Self::INFINITY),
                        "-Infinity" => Some(Self::NEG_INFINITY),
                        "NaN" => Some(Self::NAN),
                        _ => text
                            .strip_prefix("NaN(0x")
                            .and_then(|rest| <$bits>::from_str_radix(rest.strip_suffix(')')?, 16).ok())
                            .map(Self::from_bits)
                            .filter(|value| value.is_nan()),
                    },
                    _ => None,
                };
                value.ok_or_else(|| RebuildError::expected(concat!("a number that fits an ", stringify!($float)), &json))
            }
        }
    )*};
}
floats!(f32: u32, f64: u64);

/// An id: a string of hex digits, or else a plain number as ACE's tables have it.
pub(crate) fn rebuild_id(json: Json<'_>) -> Result<u32, RebuildError> {
    let id = match &json {
        Json::String(text) => {
            let digits = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")).unwrap_or(text);
            u32::from_str_radix(digits, 16).ok()
        }
        number => whole_number(number).and_then(|number| number.try_into().ok()),
    };
    id.ok_or_else(|| RebuildError::expected("an id such as \"0x0200010A\"", &json))
}

/// An enum's number, or one of its names in any letter case.
pub(crate) fn rebuild_enum<T: Copy + From<N>, N: RecordPart>(
    json: Json<'_>,
    named: &[T],
    name_of: fn(T) -> Option<&'static str>,
) -> Result<T, RebuildError> {
    match &json {
        Json::String(text) if whole_number(&json).is_none() => {
            let names: Vec<&str> = named.iter().map(|value| name_of(*value).unwrap_or_default()).collect();
            let index = names.iter().position(|name| name.eq_ignore_ascii_case(text));
            index.map(|index| named[index]).ok_or_else(|| unknown_name("value", text, &names))
        }
        _ => N::rebuild(json).map(T::from),
    }
}

impl RecordPart for bool {
    fn rebuild(json: Json<'_>) -> Result<Self, RebuildError> {
        if let Json::Bool(value) = json { Ok(value) } else { Err(RebuildError::expected("true or false", &json)) }
    }
}

impl RecordPart for String {
    fn rebuild(json: Json<'_>) -> Result<Self, RebuildError> {
        if let Json::String(text) = json { Ok(text.into()) } else { Err(RebuildError::expected("a string", &json)) }
    }
}

impl RecordPart for Blob {
    fn rebuild(json: Json<'_>) -> Result<Self, RebuildError> {
        let bytes = if let Json::String(digits) = &json { hex::decode(&**digits).ok() } else { None };
        bytes.map(Self).ok_or_else(|| RebuildError::expected("a string with two hex digits for each byte", &json))
    }
}

impl<T: RecordPart> RecordPart for Option<T> {
    fn rebuild(json: Json<'_>) -> Result<Self, RebuildError> {
        if matches!(json, Json::Null) { Ok(None) } else { T::rebuild(json).map(Some) }
    }

    fn if_missing() -> Option<Self> {
        Some(None)
    }

    #[inline]
    fn find_reference(&self, is_wanted: &mut impl FnMut(u32) -> bool) -> ControlFlow<FieldPath> {
        self.as_ref().map_or(ControlFlow::Continue(()), |value| value.find_reference(is_wanted))
    }
}

impl<T: RecordPart> RecordPart for Box<T> {
    fn rebuild(json: Json<'_>) -> Result<Self, RebuildError> {
        T::rebuild(json).map(Self::new)
    }

    #[inline]
    fn find_reference(&self, is_wanted: &mut impl FnMut(u32) -> bool) -> ControlFlow<FieldPath> {
        T::find_reference(self, is_wanted)
    }
}

impl<T: RecordPart> RecordPart for Vec<T> {
    fn rebuild(json: Json<'_>) -> Result<Self, RebuildError> {
        let Json::Array(items) = json else { return Err(RebuildError::expected("a list", &json)) };
        let mut rebuilt = Self::with_capacity(items.len());
        for (index, item) in items.into_iter().enumerate() {
            match T::rebuild(item) {
                Ok(item) => rebuilt.push(item),
                Err(error) => return Err(error.within(PathSegment::Index(index))),
            }
        }
        Ok(rebuilt)
    }

    #[inline]
    fn find_reference(&self, is_wanted: &mut impl FnMut(u32) -> bool) -> ControlFlow<FieldPath> {
        find_in_items(self, is_wanted)
    }
}

impl<A: Array<Item: RecordPart>> RecordPart for SmallVec<A> {
    fn rebuild(json: Json<'_>) -> Result<Self, RebuildError> {
        Vec::rebuild(json).map(Self::from_vec)
    }

    #[inline]
    fn find_reference(&self, is_wanted: &mut impl FnMut(u32) -> bool) -> ControlFlow<FieldPath> {
        find_in_items(self, is_wanted)
    }
}

impl<T: RecordPart, const N: usize> RecordPart for [T; N] {
    fn rebuild(json: Json<'_>) -> Result<Self, RebuildError> {
        let wrong_length =
            |items: Vec<T>| RebuildError::new(format!("expected a list of {N}, but it has {}", items.len()));
        Vec::rebuild(json)?.try_into().map_err(wrong_length)
    }

    #[inline]
    fn find_reference(&self, is_wanted: &mut impl FnMut(u32) -> bool) -> ControlFlow<FieldPath> {
        find_in_items(self, is_wanted)
    }
}

impl RecordPart for Vec2 {
    fn rebuild(json: Json<'_>) -> Result<Self, RebuildError> {
        RecordPart::rebuild(json).map(Self::from_array)
    }
}

impl RecordPart for Vec3 {
    fn rebuild(json: Json<'_>) -> Result<Self, RebuildError> {
        RecordPart::rebuild(json).map(Self::from_array)
    }
}

impl RecordPart for Quat {
    fn rebuild(json: Json<'_>) -> Result<Self, RebuildError> {
        let [w, x, y, z] = RecordPart::rebuild(json)?;
        Ok(Self::from_xyzw(x, y, z, w))
    }
}
