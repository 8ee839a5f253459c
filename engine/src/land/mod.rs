//! What stands still, built from records: terrain, scenery, buildings and indoor cells. Immutable and shared.

mod assets;
mod blending;
mod cache;
mod chart;
mod landblock;
mod model;
mod paint;
mod room;
mod scenery;
mod solid;
mod terrain;
mod triangles;

pub use assets::{Assets, Shared};
pub use blending::{CellLayers, Mask, Overlay};
pub(crate) use cache::Cache;
pub use chart::Chart;
pub use landblock::{Building, Fixture, FixtureKind, Landblock};
pub use model::{Mesh, Model, PartTransform};
pub use paint::{Blend, Dyes, Paint};
pub use room::{Doorway, IndoorCell, RoomShape};
pub(crate) use solid::{Edge, Face, Solid, SolidNode};
pub use terrain::{Diagonal, Ground, Terrain, Water};
pub use triangles::{DrawnVertex, Section, drop_doorway_fillers, triangulate};
