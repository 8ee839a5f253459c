//! Meshes as they are drawn: in pieces of one surface each, and at levels of detail.

use super::geometry::Geometry;
use super::pages::Slot;
use super::pipelines::Stage;
use super::upload::PageNumber;
use crate::dat::Id;
use crate::dat::records::Surface;
use crate::land::Paint;
use crate::render::instance::Finish;
use crate::space::Sphere;
use smallvec::SmallVec;
use std::sync::Arc;

/// Metres that are taken off a distance before a level is chosen, as retail did on a fast machine.
const DETAIL_ALLOWANCE: f32 = 50.0;

/// What one draw covers, and what must be bound for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::render) struct Triangles {
    pub stage: Stage,
    pub page: PageNumber,
    pub first_index: u32,
    pub index_count: u32,
}

/// The triangles of a mesh that have one surface.
#[derive(Clone, Copy)]
pub(in crate::render) struct Piece {
    pub triangles: Triangles,
    pub finish: Finish,
    pub bounds: Sphere,
}

/// A mesh with no paint yet, and the surfaces that its record names.
pub(super) struct Shape {
    pub geometry: Geometry,
    pub surfaces: Vec<Id<Surface>>,
    /// Whether its drawing tree has portals, as that of a building does where its doorways are open.
    pub has_portals: bool,
}

/// A surface whose picture is in a page.
pub(super) type Material = Paint<Arc<Slot>>;

/// A mesh in its colours. It keeps all that its pieces need on the device.
pub(in crate::render) struct PaintedMesh {
    pub pieces: SmallVec<[Piece; 2]>,
    pub(super) shape: Arc<Shape>,
    pub(super) _materials: SmallVec<[Arc<Material>; 2]>,
}

impl PaintedMesh {
    pub(in crate::render) fn has_portals(&self) -> bool {
        self.shape.has_portals
    }
}

#[derive(Debug, PartialEq)]
pub(in crate::render) struct ChosenLevel {
    pub index: usize,
    /// How much the distance can change before another level is chosen.
    pub margin: f32,
}

/// Chooses the first level that reaches past a distance, or else the last.
#[inline]
pub(in crate::render) fn level_at(reaches: impl ExactSizeIterator<Item = f32>, distance: f32) -> ChosenLevel {
    let last = reaches.len().saturating_sub(1);
    let mut margin = f32::INFINITY;
    for (index, until) in reaches.take(last).enumerate() {
        margin = margin.min((until + DETAIL_ALLOWANCE - distance).abs());
        if until > (distance - DETAIL_ALLOWANCE).max(0.0) {
            return ChosenLevel { index, margin };
        }
    }
    ChosenLevel { index: last, margin }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The levels are those of retail's building 0x01000C1E, as Lifestone reports them.
    #[test]
    fn a_level_is_shown_to_fifty_metres_past_its_greatest_distance() {
        let chosen = |distance| level_at([48.0, 64.0, 390.0, 0.0].into_iter(), distance);
        let indices = [0.0, 97.0, 98.0, 113.0, 115.0, 439.0, 441.0].map(|distance| chosen(distance).index);
        assert_eq!(indices, [0, 0, 1, 1, 2, 2, 3]);
        assert_eq!([0.0, 100.0, 110.0, 500.0].map(|distance| chosen(distance).margin), [98.0, 2.0, 4.0, 60.0]);
        assert_eq!(level_at([0.0].into_iter(), 7.0), ChosenLevel { index: 0, margin: f32::INFINITY });
    }
}
