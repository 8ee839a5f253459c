//! A town and a dungeon of retail's size and variety, which the benchmark adds to the usual world.
//!
//! The numbers are those that Lifestone has published of the end-of-retail dats.

mod chance;
mod clothes;
mod dungeon;
mod models;
mod textures;
mod town;

pub(in crate::sandbox) use clothes::outfit;
pub use dungeon::STRESS_DUNGEON_ENTRY;
pub use town::STRESS_TOWN_ENTRY;
pub(in crate::sandbox) use town::{STREET_HEIGHT, STREET_Y, STRESS_TOWN};

use super::buildings::Design;
use super::catalog::Catalog;
use crate::dat::Id;
use crate::dat::records::Scene;

/// Returns the scenes that grow around the town, which the Region must list as its scenery of this number.
pub(super) fn add(catalog: &mut Catalog, designs: &[Design], scenery: u8) -> Vec<Id<Scene>> {
    let surfaces = textures::add(catalog);
    let props = models::add_props(catalog, &surfaces.solid);
    town::add(catalog, designs, &props, scenery);
    dungeon::add(catalog, &props, &surfaces.solid);
    clothes::add(catalog, &surfaces.cloth);
    models::add_woods(catalog, &surfaces)
}
