//! The ids of places and of live objects.

use super::{BLOCK_SIZE, CELL_SIZE, CELLS_PER_SIDE};
use glam::{IVec2, Vec3};
use std::fmt;

/// Reads an id as people type it: hex in any case, with or without `0x`.
pub fn parse_hex(text: &str) -> Option<u32> {
    let text = text.trim();
    let digits = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")).unwrap_or(text);
    u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}

/// Declares a 32-bit id that prints in hex.
macro_rules! hex_id {
    (@record Reference $id:expr) => { $id };
    (@record Id $id:expr) => { 0 };
    ($(#[$doc:meta])* $name:ident => $node:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{:#010X}", self.0)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;
            fn from_str(text: &str) -> std::result::Result<Self, String> {
                let id = $crate::space::parse_hex(text).map(Self);
                id.ok_or_else(|| format!("{text:?} is not an id: expected up to 8 hex digits, such as 0x0200010A"))
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl $crate::wire::Wire for $name {
            const FIXED_SIZE: Option<usize> = Some(size_of::<u32>());

            #[inline(always)]
            fn read(reader: &mut $crate::wire::Reader<'_, impl $crate::wire::Observer>) -> $crate::wire::Result<Self> {
                reader.read().map(Self)
            }
            fn write(&self, writer: &mut $crate::wire::Writer) {
                writer.write(&self.0);
            }
        }

        impl $crate::wire::Describe for $name {
            fn describe(&self) -> $crate::wire::Node {
                $crate::wire::Node::$node(self.0)
            }
        }

        impl $crate::wire::RecordPart for $name {
            #[inline]
            fn rebuild(json: $crate::wire::Json<'_>) -> std::result::Result<Self, $crate::wire::RebuildError> {
                $crate::wire::rebuild_id(json).map(Self)
            }

            #[inline(always)]
            fn find_reference(
                &self,
                is_wanted: &mut impl FnMut(u32) -> bool,
            ) -> std::ops::ControlFlow<$crate::wire::FieldPath> {
                $crate::wire::offer_reference($crate::space::hex_id!(@record $node self.0), is_wanted)
            }
        }
    };
}
pub(crate) use hex_id;

hex_id! {
    /// A live object, as the server names it.
    Guid => Id
}

hex_id! {
    /// A landblock in the high half, and in the low half a land cell (1 to 64) or an indoor cell (from 0x100).
    CellId => Id
}

/// Names any object, the same on every load. A live object's is its guid, and those of the dats' lie above all guids.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId(pub u64);

impl EntityId {
    /// `None` for an object of the dats.
    pub fn guid(self) -> Option<Guid> {
        u32::try_from(self.0).ok().map(Guid)
    }
}

impl Guid {
    /// Servers keep this range for players.
    pub(crate) fn is_player(self) -> bool {
        self.0 >> 28 == 5
    }
}

impl From<Guid> for EntityId {
    fn from(guid: Guid) -> Self {
        Self(guid.0.into())
    }
}

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#X}", self.0)
    }
}

impl serde::Serialize for EntityId {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Debug for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One of the world's 255 by 255 squares: its column going east, and its row going north.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LandblockId(pub u16);

impl LandblockId {
    const PER_SIDE: i32 = 255;

    /// The landblock at a column and row, if that is on the map.
    pub fn at(grid: IVec2) -> Option<Self> {
        let on_map = grid.min_element() >= 0 && grid.max_element() < Self::PER_SIDE;
        on_map.then_some(Self((grid.x << 8 | grid.y) as u16))
    }

    /// The landblock's column and row.
    #[inline]
    pub fn grid(self) -> IVec2 {
        IVec2::new((self.0 >> 8).into(), (self.0 & 0xFF).into())
    }

    /// The id of one of this landblock's cells.
    #[inline]
    pub const fn cell(self, index: u16) -> CellId {
        CellId((self.0 as u32) << 16 | index as u32)
    }

    /// Where the origin of `other` lies in this landblock's frame.
    #[inline]
    pub fn offset_to(self, other: Self) -> Vec3 {
        if self == other { Vec3::ZERO } else { ((other.grid() - self.grid()).as_vec2() * BLOCK_SIZE).extend(0.0) }
    }

    /// The number of landblocks to cross, a diagonal counting as one.
    pub fn distance(self, other: Self) -> i32 {
        (other.grid() - self.grid()).abs().max_element()
    }

    /// This landblock and those within `radius` of it.
    pub fn surroundings(self, radius: i32) -> impl Iterator<Item = Self> {
        let square = (-radius..=radius).flat_map(move |x| (-radius..=radius).map(move |y| IVec2::new(x, y)));
        square.filter_map(move |step| Self::at(self.grid() + step))
    }

    /// The land cell under a point of this landblock's frame, which may lie in another landblock.
    #[inline]
    pub fn land_cell_at(self, point: Vec3) -> Option<CellId> {
        let cells = (point.truncate() / CELL_SIZE).floor();
        CellId::at((self.grid() * CELLS_PER_SIDE).saturating_add(cells.as_ivec2())).filter(|_| cells.is_finite())
    }
}

impl fmt::Display for LandblockId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#06X}", self.0)
    }
}

impl fmt::Debug for LandblockId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl CellId {
    /// The lowest index of an indoor cell.
    pub const FIRST_INDOORS: u16 = 0x100;
    /// The highest. The two above it name the landblock's own records.
    pub const LAST_INDOORS: u16 = 0xFFFD;

    /// The land cell at a place in the world's grid of 24 m squares.
    #[inline]
    pub fn at(grid: IVec2) -> Option<Self> {
        Some(LandblockId::at(grid >> 3)?.cell(((grid.x & 7) * 8 + (grid.y & 7) + 1) as u16))
    }

    #[inline]
    pub fn landblock(self) -> LandblockId {
        LandblockId((self.0 >> 16) as u16)
    }

    /// The cell's number within its landblock.
    #[inline]
    pub fn index(self) -> u16 {
        self.0 as u16
    }

    #[inline]
    pub fn is_indoors(self) -> bool {
        self.index() >= Self::FIRST_INDOORS
    }

    /// A land cell's column and row within its landblock.
    #[inline]
    pub fn square(self) -> IVec2 {
        let index = i32::from(self.index()) - 1;
        IVec2::new(index >> 3 & 7, index & 7)
    }
}
