//! A figure: a model in its clothes and colours that is posed afresh in each frame, such as a live object, a particle
//! or the sky.

use super::library::{Library, Usage};
use super::parts::{PaintedMesh, Triangles, level_at};
use crate::dat::Id;
use crate::dat::records::{DegradeMode, GfxObj};
use crate::land::{Dyes, Model};
use crate::render::instance::Finish;
use crate::world::ModelAppearance;
use glam::Vec3;
use std::{ops::Range, sync::Arc};

pub(in crate::render) struct Part {
    levels: Range<u32>,
    pub sort_centre: Vec3,
    /// How far it reaches from its origin.
    pub reach: f32,
}

struct Level {
    /// It is shown nearer than this.
    until: f32,
    mode: DegradeMode,
    pieces: Range<u32>,
}

/// Its parts, their levels of detail and the pieces of those are each in one list, so that a crowd is quick to read.
#[derive(Default)]
pub(in crate::render) struct Figure {
    pub parts: Vec<Part>,
    levels: Vec<Level>,
    pieces: Vec<(Triangles, Finish)>,
    pub model: Option<Arc<Model>>,
    /// The furthest that any part reaches from its own origin, at the model's own scale.
    pub part_reach: f32,
    _meshes: Vec<Arc<PaintedMesh>>,
}

#[inline]
fn within<'a, T>(list: &'a [T], places: &Range<u32>) -> &'a [T] {
    &list[places.start as usize..places.end as usize]
}

impl Figure {
    /// Of a part's swaps, the last that has a mesh wins.
    pub(super) fn build(library: &Library, look: &ModelAppearance) -> Self {
        let assets = &library.assets;
        let mut figure = Self::default();
        let Some(model) = assets.model(look.model) else {
            figure.add_placeholder(library, look.model.0 != 0);
            return Self { part_reach: figure.parts[0].reach, ..figure };
        };
        for (index, (own_id, own)) in model.setup.parts.iter().zip(&model.meshes).enumerate() {
            let swaps = look.changes.anim_part_changes.iter().filter(|swap| usize::from(swap.part_index) == index);
            let named = swaps.map(|swap| swap.part_id).filter(|id| !id.is_packed_none());
            let swapped = named.rev().find_map(|id| Some((id, assets.mesh(id)?)));
            match swapped.or_else(|| Some((*own_id, own.clone()?))) {
                Some((id, mesh)) => {
                    figure.add_part(library, &mesh.record, &Dyes::of(&look.changes, index, || assets.palette_of(id)))
                }
                None => figure.add_placeholder(library, *own_id != Id::NONE),
            }
            figure.part_reach =
                figure.part_reach.max(figure.parts[index].reach * model.setup.scale_of(index).abs().max_element());
        }
        Self { model: Some(model), ..figure }
    }

    fn add_part(&mut self, library: &Library, named: &GfxObj, dyes: &Dyes) {
        self.begin_part(named.sort_center);
        for level in library.assets.detail_levels(named) {
            self.add_level(level.max_dist, level.degrade_mode, library.level(named, level.id, Usage::Object, dyes));
        }
    }

    /// A part that nothing names shows nothing.
    fn add_placeholder(&mut self, library: &Library, is_named: bool) {
        self.begin_part(Vec3::ZERO);
        self.add_level(0.0, DegradeMode::Fixed, is_named.then(|| library.placeholder()).flatten());
    }

    fn begin_part(&mut self, sort_centre: Vec3) {
        let next = self.levels.len() as u32;
        self.parts.push(Part { levels: next..next, sort_centre, reach: 0.0 });
    }

    fn add_level(&mut self, until: f32, mode: DegradeMode, mesh: Option<Arc<PaintedMesh>>) {
        let Some(part) = self.parts.last_mut() else { return };
        let first = self.pieces.len() as u32;
        for piece in mesh.iter().flat_map(|mesh| &mesh.pieces) {
            part.reach = part.reach.max(piece.bounds.origin.length() + piece.bounds.radius);
            self.pieces.push((piece.triangles, piece.finish));
        }
        part.levels.end += 1;
        self.levels.push(Level { until, mode, pieces: first..self.pieces.len() as u32 });
        self._meshes.extend(mesh);
    }

    /// How one of its parts turns to the eye, and what it shows. `distance` is from the eye, over the part's z scale.
    #[inline]
    pub(in crate::render) fn level(&self, part: &Part, distance: f32) -> (DegradeMode, &[(Triangles, Finish)]) {
        let levels = within(&self.levels, &part.levels);
        let chosen = levels.get(level_at(levels.iter().map(|level| level.until), distance).index);
        chosen.map_or((DegradeMode::Fixed, &[]), |level| (level.mode, within(&self.pieces, &level.pieces)))
    }
}
