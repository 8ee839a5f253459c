//! What stands still, built from records: terrain, scenery, buildings and indoor cells. Immutable and shared.

mod assets;
mod blending;
mod cache;
mod clothing;
mod enum_maps;
mod face_index;
mod floor_plan;
mod icon;
mod indoor_cell;
mod interface_art;
mod landblock;
mod model;
mod paint;
mod physics_bsp;
mod picture;
mod scenery;
mod setup_index;
mod terrain;
mod triangles;
mod world_map;

pub use assets::{Assets, Shared};
pub use blending::{CellLayers, Mask, Overlay};
pub(crate) use cache::Cache;
pub use clothing::{BodyColor, tailored_as};
pub(crate) use enum_maps::{EnumGroup, UiAsset};
pub(crate) use face_index::FaceSet;
pub use floor_plan::{FloorPlan, Level, Stairs};
pub use icon::Icon;
#[cfg(feature = "sandbox")]
pub(crate) use icon::{NO_BIT, SpellOverlay};
pub use indoor_cell::{CellShape, IndoorCell, Portal};
pub use interface_art::InterfaceArt;
pub use landblock::{Building, Fixture, FixtureKind, Landblock};
pub use model::{Mesh, Model, PartTransform};
pub use paint::{Blend, Paint};
pub(crate) use physics_bsp::{Face, PhysicsBsp, PhysicsBspNode};
pub use picture::{Dyes, Picture};
pub use terrain::{Diagonal, Ground, Terrain, Water};
pub use triangles::{DrawnVertex, Section, triangulate};
pub use world_map::WorldMap;
