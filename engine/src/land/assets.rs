//! The dats as a game sees them: a record that is missing or damaged is reported once, and play goes on.

use super::cache::Memo;
use super::picture::PaletteUse;
use super::setup_index::SetupIndex;
use super::{Cache, CellShape, Landblock, Mesh, Model, Terrain};
use crate::dat::records::{Color, SubPalette};
use crate::dat::records::{Environment, GfxObj, LandBlock, LandBlockInfo, Palette, Region, Scene, SurfaceTexture};
use crate::dat::{AnyRecord, DatError, DatKind, DataId, Dats, Id, Record};
use crate::space::{CellId, LandblockId};
use rustc_hash::{FxHashMap, FxHashSet};
use std::any::Any;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// The most distinct problems to log. More would tell nobody anything.
const MOST_REPORTS: usize = 1000;

/// The dats, with caches of what has been built from them. It never changes: a patch makes a new one.
pub struct Assets {
    dats: Arc<Dats>,
    region: OnceLock<Option<Region>>,
    scenes: OnceLock<FxHashMap<Id<Scene>, Scene>>,
    pub(super) setup_index: OnceLock<SetupIndex>,
    records: Cache<DataId, Box<dyn Any + Send + Sync>>,
    meshes: Cache<Id<GfxObj>, Mesh>,
    models: Cache<DataId, Model>,
    cell_shapes: Cache<(Id<Environment>, u16), CellShape>,
    landblocks: Cache<LandblockId, Landblock>,
    pub(super) palette_uses: Memo<Id<SurfaceTexture>, Option<PaletteUse>>,
    pub(super) mesh_palettes: Memo<Id<GfxObj>, Option<Id<Palette>>>,
    middle_colors: Memo<SubPalette, Option<Color>>,
    reported: Mutex<FxHashSet<String>>,
}

/// A shared, decoded record.
pub struct Shared<T>(Arc<Box<dyn Any + Send + Sync>>, std::marker::PhantomData<T>);

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0), self.1)
    }
}

impl<T: Any> std::ops::Deref for Shared<T> {
    type Target = T;
    fn deref(&self) -> &T {
        self.0.downcast_ref().expect("`Assets::record` checked the type")
    }
}

impl Assets {
    /// Fails if the portal or the cell dat is not there.
    pub fn new(dats: Dats) -> Result<Arc<Self>, DatError> {
        dats.archive(DatKind::Portal)?;
        dats.archive(DatKind::Cell)?;
        Ok(Self::of_any(Arc::new(dats)))
    }

    /// Takes whichever dats there are, for tools that may not need them all.
    pub fn of_any(dats: Arc<Dats>) -> Arc<Self> {
        Arc::new(Self {
            dats,
            region: OnceLock::new(),
            scenes: OnceLock::new(),
            setup_index: OnceLock::new(),
            records: Cache::default(),
            meshes: Cache::default(),
            models: Cache::default(),
            cell_shapes: Cache::default(),
            landblocks: Cache::default(),
            palette_uses: Memo::default(),
            mesh_palettes: Memo::default(),
            middle_colors: Memo::default(),
            reported: Mutex::default(),
        })
    }

    pub fn dats(&self) -> &Dats {
        &self.dats
    }

    /// The one Region record, if it can be read.
    pub fn region(&self) -> Option<&Region> {
        self.region.get_or_init(|| self.read(Region::ID)).as_ref()
    }

    pub(super) fn scene(&self, id: Id<Scene>) -> Option<&Scene> {
        let load = || {
            let scene_types =
                self.region().into_iter().flat_map(|region| &region.scene_info).flat_map(|info| &info.scene_types);
            let ids: FxHashSet<_> = scene_types.flat_map(|scene_type| &scene_type.scenes).collect();
            ids.into_iter().filter_map(|id| Some((*id, self.read(*id)?))).collect()
        };
        self.scenes.get_or_init(load).get(&id)
    }

    /// The colour in the middle of a range, which stands for all of it.
    pub(crate) fn middle_color(&self, range: SubPalette) -> Option<Color> {
        let middle =
            usize::from(range.offset) * SubPalette::GROUP + usize::from(range.num_colors) * SubPalette::GROUP / 2;
        self.middle_colors.get_or_find(range, || {
            // The wrong dats lack hundreds, and one line says all that there is to say.
            if !self.dats.contains(crate::dat::DatKind::Portal, range.sub_id.non_zero()?.untyped()) {
                self.report("the dats lack palettes that items have, so no loot rule can match those colours");
                return None;
            }
            self.read(range.sub_id)?.colors.get(middle).copied()
        })
    }

    /// Every problem that has been logged, in alphabetical order.
    pub fn problems(&self) -> Vec<String> {
        let mut problems: Vec<String> =
            self.reported.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect();
        problems.sort();
        problems
    }

    /// Logs a problem, unless it has been logged before.
    pub(crate) fn report(&self, problem: impl ToString) {
        let mut reported = self.reported.lock().unwrap_or_else(PoisonError::into_inner);
        let problem = problem.to_string();
        if reported.len() < MOST_REPORTS && reported.insert(problem.clone()) {
            tracing::warn!("{problem}");
        }
    }

    /// Decodes a record afresh. Id 0 is none, and no problem.
    pub fn read<T: Record>(&self, id: Id<T>) -> Option<T> {
        self.dats.get(id.non_zero()?).map_err(|error| self.report(error)).ok()
    }

    /// As [`Self::read`], but shared with everyone who holds the same record.
    pub fn record<T: Record>(&self, id: Id<T>) -> Option<Shared<T>> {
        let any = self.records.get_or_build(id.untyped(), || Some(Box::new(self.read(id)?)))?;
        any.is::<T>().then(|| Shared(any, std::marker::PhantomData))
    }

    /// A GfxObj with its collision data, shared with everyone who holds it.
    pub fn mesh(&self, id: Id<GfxObj>) -> Option<Arc<Mesh>> {
        self.meshes.get_or_build(id, || self.read(id).map(Mesh::new))
    }

    /// A GfxObj or a Setup with its meshes, shared with everyone who holds it.
    pub fn model(&self, id: DataId) -> Option<Arc<Model>> {
        self.models.get_or_build(id, || Model::load(self, id))
    }

    pub(super) fn cell_shape(&self, environment: Id<Environment>, structure: u16) -> Option<Arc<CellShape>> {
        self.cell_shapes.get_or_build((environment, structure), || {
            let shape = self.read(environment)?.cells.get(structure.into()).cloned().map(CellShape::new);
            if shape.is_none() {
                self.report(format!("Environment {environment} has no cell structure {structure}"));
            }
            shape
        })
    }

    /// `None` where the dats have no such landblock, which is no problem: a world may end.
    pub fn terrain(&self, id: LandblockId) -> Option<Terrain> {
        match self.dats.record(DatKind::Cell, LandBlock::id_of(id).untyped()) {
            Ok(AnyRecord::LandBlock(record)) => Some(Terrain::new(id, &record, self.region())),
            Ok(_) | Err(DatError::NoSuchRecord { .. } | DatError::Awaited { .. }) => None,
            Err(error) => {
                self.report(error);
                None
            }
        }
    }

    /// The landblocks that have buildings, indoor cells or static objects, in order.
    pub fn built_landblocks(&self) -> Result<Vec<LandblockId>, DatError> {
        self.dats.archive(DatKind::Cell)?;
        let mut landblocks = Vec::new();
        for entry in self.dats.entries(DatKind::Cell) {
            let id = entry?.id;
            let landblock = CellId(id.0).landblock();
            if id == LandBlockInfo::id_of(landblock).untyped() {
                landblocks.push(landblock);
            }
        }
        Ok(landblocks)
    }

    /// A landblock with all that stands in it, or `None` where the dats have no such landblock.
    ///
    /// One that awaits any file from the server counts as missing, so that nobody walks through walls that are to come.
    pub fn landblock(&self, id: LandblockId) -> Option<Arc<Landblock>> {
        self.landblocks.get_or_build(id, || {
            let is_whole = self.dats.patches().awaited_in(id).next().is_none();
            self.terrain(id).filter(|_| is_whole).map(|terrain| Landblock::load(self, terrain))
        })
    }
}
