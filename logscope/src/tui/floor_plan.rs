//! The walls and doorways that the dats have around a step, for the plot.

use acdream_engine::physics::{CollisionBlock, CollisionBlocks, Outline, sills_level_with};
use acdream_engine::space::LandblockId;
use glam::Vec3;
use std::sync::Arc;

/// Walls are cut this far above the mover's feet, which is just over what a human climbs.
const CUT_HEIGHT: f32 = 0.7;

/// Keeps the shapes of the landblock that was last drawn.
#[derive(Default)]
pub(super) struct FloorPlan(Option<(Arc<CollisionBlock>, Outline)>);

impl FloorPlan {
    /// The walls and the sills on the level of these feet, each as a line in the landblock's frame.
    pub(super) fn lines(&mut self, blocks: &CollisionBlocks, id: LandblockId, feet: Vec3) -> [Vec<[Vec3; 2]>; 2] {
        if self.0.as_ref().is_none_or(|(block, _)| block.landblock.id() != id) {
            self.0 = blocks.get(id).map(|block| (block.clone(), Outline::of_block(&block)));
        }
        let Some((block, outline)) = &self.0 else { return Default::default() };
        let level = feet.z + CUT_HEIGHT;
        let cut = |corners: &Vec<Vec3>| {
            let mut crossings = crate::triage::crossings_at(corners, level);
            Some([crossings.next()?, crossings.next()?])
        };
        let sills = sills_level_with(&block.landblock, feet);
        [outline.0.iter().filter_map(cut).collect(), sills.collect()]
    }
}
