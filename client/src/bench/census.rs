//! Counts the variety that is in reach, so that the report says what was measured and not what was meant to be.

use acdream_engine::dat::Id;
use acdream_engine::dat::records::GfxObj;
use acdream_engine::land::Assets;
use acdream_engine::world::RenderSnapshot;
use std::collections::HashSet;

pub(super) struct Census {
    /// Different meshes that models and clothes name. Their further levels of detail are not counted.
    pub models: usize,
    pub textures: usize,
}

impl Census {
    /// Of the live objects, and of all that stands within so many landblocks of the player.
    pub(super) fn of(assets: &Assets, snapshot: &RenderSnapshot, radius: i32) -> Self {
        let mut meshes: HashSet<Id<GfxObj>> = HashSet::new();
        for landblock in snapshot.position.cell.landblock().surroundings(radius).filter_map(|id| assets.landblock(id)) {
            let models = landblock.all_fixtures().filter_map(|fixture| fixture.model.as_ref());
            meshes.extend(models.flat_map(|model| &model.setup.parts));
        }
        for object in &snapshot.objects {
            meshes.extend(object.model.iter().flat_map(|model| &model.setup.parts));
            meshes.extend(object.look.changes.anim_part_changes.iter().map(|swap| swap.part_id));
        }
        let surfaces: HashSet<_> =
            meshes.iter().filter_map(|mesh| assets.read(*mesh)).flat_map(|mesh| mesh.surfaces).collect();
        let textures: HashSet<_> =
            surfaces.into_iter().filter_map(|surface| assets.read(surface)?.orig_texture_id).collect();
        Self { models: meshes.len(), textures: textures.len() }
    }
}
