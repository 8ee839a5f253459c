//! Ids and geometry. x is east, y north and z up, in metres; a model faces +y; headings run clockwise from north.

mod frame;
mod ids;
mod location;
mod mentions;
mod pasted;
mod shapes;
mod simd;

pub use frame::{Dimensions, Frame, Position};
pub(crate) use ids::hex_id;
pub use ids::{CellId, EntityId, Guid, LandblockId, parse_hex};
pub(crate) use location::METRES_PER_MAP_UNIT;
pub use location::{Location, LocationError, MapCoordinates};
pub use shapes::{Aabb, Cylinder, Plane, Sphere};
pub(crate) use simd::{AabbA, FourVectors, SphereA, in_fours};

/// The side of a landblock.
pub const BLOCK_SIZE: f32 = 192.0;
/// The side of an outdoor cell.
pub const CELL_SIZE: f32 = 24.0;
/// How many outdoor cells lie along each side of a landblock.
pub const CELLS_PER_SIDE: i32 = 8;
/// Lengths below this are nothing, as in the retail physics.
pub(crate) const EPSILON: f32 = 0.0002;

/// The heading of a vector of two or three parts, in degrees clockwise from north, from -180 to 180.
#[inline]
pub fn heading_along(way: impl std::ops::Index<usize, Output = f32>) -> f32 {
    way[0].atan2(way[1]).to_degrees()
}

/// The same turn by the shorter way round, from -180 to 180 degrees.
pub fn shortest_turn(degrees: f32) -> f32 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}
