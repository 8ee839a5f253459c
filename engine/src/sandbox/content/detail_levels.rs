//! Chains of detail levels. As in retail, each ends with a level that shows nothing.

use super::catalog::Catalog;
use super::shape::Shape;
use crate::dat::Id;
use crate::dat::records::{DegradeMode, DetailLevel, GfxObj, GfxObjDegradeInfo};

/// The ids of the meshes that only a chain names, or that came after the first release and so may not shift the others.
#[derive(Clone, Copy)]
pub(super) enum ExtraMesh {
    CloseUpArm = 0x40,
    LampCard,
    Washing,
    FarInn,
    InnCard,
    FarCottage,
    CottageCard,
    FarHouse,
    HouseCard,
    HalfTunnel,
}

impl ExtraMesh {
    pub(super) fn id(self) -> Id<GfxObj> {
        Id::new(0x0100_0000 + self as u32)
    }

    /// Adds a shape as a level of `nearest`, whose list of surfaces it shares, as every level does in retail.
    pub(super) fn put_level(self, catalog: &mut Catalog, shape: Shape, nearest: &Shape) -> Id<GfxObj> {
        catalog.put(self.id(), |id| shape.with_paints_of(nearest).gfx_obj(id))
    }
}

/// A mesh, how it turns, and the greatest distance at which it is drawn.
pub(super) type Level = (Id<GfxObj>, DegradeMode, f32);

/// Adds the record of a mesh's levels, which has the same number as the mesh.
pub(super) fn put_chain(catalog: &mut Catalog, mesh: Id<GfxObj>, levels: &[Level]) -> Id<GfxObjDegradeInfo> {
    let nothing = (Id::NONE, DegradeMode::Fixed, f32::MAX);
    let degrades = levels.iter().chain([&nothing]).map(|&(id, degrade_mode, max_dist)| DetailLevel {
        id,
        degrade_mode,
        min_dist: 0.0,
        ideal_dist: max_dist / 2.0,
        max_dist,
    });
    let chain = Id::new(0x1100_0000 | mesh.0 & 0xFF_FFFF);
    catalog.put(chain, |id| GfxObjDegradeInfo { id, degrades: degrades.collect() })
}

impl Shape {
    /// Adds it as a mesh that is drawn as these levels.
    pub(super) fn put_with_levels(&self, catalog: &mut Catalog, mesh: Id<GfxObj>, levels: &[Level]) -> Id<GfxObj> {
        let chain = put_chain(catalog, mesh, levels);
        catalog.put(mesh, |id| GfxObj { did_degrade: Some(chain), ..self.gfx_obj(id) })
    }
}
