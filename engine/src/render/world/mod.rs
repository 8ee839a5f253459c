//! The land around the camera, as far as it has loaded. Views say what of it they lack, and nothing else is built.

mod draws;
mod point_light;
mod reach;
mod scenery;
mod terrain;

pub(super) use draws::Draws;
pub(super) use point_light::{LightKind, PointLight};
pub(super) use reach::cells_reached;
pub(super) use scenery::{Group, GroupNumber, Scenery};
pub(super) use terrain::{TERRAIN_VERTICES, TerrainPatch};

use super::resources::{Loader, Pending, Priority, Resources, TerrainVertex, discard};
use super::{Extent, Radii, Scene};
use crate::land::{IndoorCell, Landblock};
use crate::space::{CellId, LandblockId};
use glam::Vec3;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::Arc;
use terrain::{Ground, GroundTextures};

/// Something of the land that is loaded by itself.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Land {
    GroundTextures,
    Terrain(LandblockId),
    /// What stands in a landblock, and where. None of it can be drawn yet.
    Scenery(LandblockId),
    Group(LandblockId, GroupNumber),
}

enum Loaded {
    GroundTextures(GroundTextures),
    /// This and the next are `None` where the dats have no such landblock.
    Terrain(LandblockId, Option<Vec<TerrainVertex>>),
    Scenery(LandblockId, Option<Scenery>),
    Group(LandblockId, GroupNumber, Box<Draws>),
}

/// A landblock's scenery, with each of its groups that has been built.
pub(super) struct Block {
    pub scenery: Arc<Scenery>,
    draws: Vec<Option<Box<Draws>>>,
}

impl Block {
    #[inline]
    pub(super) fn draws(&self, group: GroupNumber) -> Option<&Draws> {
        self.draws[group.0 as usize].as_deref()
    }
}

pub(super) struct World {
    pub radii: Radii,
    home: LandblockId,
    /// In the frame of `home`. With none, everything has its nearest level of detail.
    eye: Option<Vec3>,
    pub ground: Option<Ground>,
    /// These two have an entry of `None` where the dats have no such landblock.
    pub terrain: FxHashMap<LandblockId, Option<TerrainPatch>>,
    pub blocks: BTreeMap<LandblockId, Option<Block>>,
    loading: FxHashMap<Land, Pending<Loaded>>,
    /// These are kept for one more frame, so that the effects let go first and the freeing is not done in a frame.
    leaving: Vec<Block>,
}

impl World {
    pub(super) fn new(radii: Radii) -> Self {
        Self {
            radii,
            home: LandblockId::default(),
            eye: None,
            ground: None,
            terrain: FxHashMap::default(),
            blocks: BTreeMap::new(),
            loading: FxHashMap::default(),
            leaving: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn block(&self, id: LandblockId) -> Option<&Block> {
        self.blocks.get(&id)?.as_ref()
    }

    pub(super) fn landblock(&self, id: LandblockId) -> Option<&Landblock> {
        Some(&self.block(id)?.scenery.landblock)
    }

    #[inline]
    pub(super) fn indoor_cell(&self, cell: CellId) -> Option<&IndoorCell> {
        cell.is_indoors().then(|| self.landblock(cell.landblock())?.indoor_cell(cell))?
    }

    /// Whether the landscape is out of sight from a cell, or may be for all that we know yet.
    pub(super) fn is_sealed(&self, cell: CellId) -> bool {
        cell.is_indoors() && !self.indoor_cell(cell).is_some_and(IndoorCell::is_seen_outside)
    }

    /// Those of the nine landblocks around one that have loaded, in order of id. In retail only they had objects.
    pub(super) fn landblocks_around(&self, centre: LandblockId) -> impl Iterator<Item = &Arc<Landblock>> + Clone {
        let near = self.blocks.iter().filter(move |(id, _)| id.distance(centre) <= 1);
        near.filter_map(|(_, block)| Some(&block.as_ref()?.scenery.landblock))
    }

    /// The eye that levels of detail are chosen for, in the frame of a landblock.
    #[inline]
    pub(super) fn eye_in(&self, landblock: LandblockId) -> Option<Vec3> {
        self.eye.map(|eye| eye - self.home.offset_to(landblock))
    }

    /// Follows the camera, and takes in what has loaded.
    pub(super) fn update(&mut self, resources: &Resources, scene: &Scene<'_>) {
        if scene.extent == Extent::Objects {
            return;
        }
        discard(std::mem::take(&mut self.leaving));
        self.eye = (scene.extent == Extent::World).then_some(scene.camera.eye);
        let home = scene.camera.cell.landblock();
        if std::mem::replace(&mut self.home, home) != home {
            self.forget_far_landblocks();
        }
        let done: Vec<_> = self.loading.extract_if(|_, pending| pending.get().is_some()).collect();
        for loaded in done.into_iter().filter_map(|(_, pending)| pending.into_inner()) {
            self.accept(loaded, resources);
        }
    }

    /// A landblock is kept for a step beyond its radius, so that pacing over a border reloads nothing.
    fn forget_far_landblocks(&mut self) {
        let Self { home, radii, .. } = *self;
        let keeps_terrain = |id: &LandblockId| id.distance(home) <= radii.far + 1;
        let keeps_scenery = |id: &LandblockId| id.distance(home) <= radii.near + 1;
        self.terrain.retain(|id, _| keeps_terrain(id));
        self.leaving.extend(self.blocks.extract_if(.., |id, _| !keeps_scenery(id)).filter_map(|(_, block)| block));
        self.loading.retain(|land, _| match land {
            Land::GroundTextures => true,
            Land::Terrain(id) => keeps_terrain(id),
            Land::Scenery(id) | Land::Group(id, _) => keeps_scenery(id),
        });
    }

    fn accept(&mut self, loaded: Loaded, resources: &Resources) {
        match loaded {
            Loaded::GroundTextures(textures) => self.ground = Some(Ground::new(resources, textures, self.radii)),
            Loaded::Terrain(id, vertices) => {
                let patch =
                    self.ground.as_ref().zip(vertices).map(|(ground, vertices)| ground.store(resources, id, &vertices));
                self.terrain.insert(id, patch);
            }
            Loaded::Scenery(id, scenery) => {
                let block = scenery.map(|scenery| Block {
                    draws: scenery.groups.iter().map(|_| None).collect(),
                    scenery: Arc::new(scenery),
                });
                self.blocks.insert(id, block);
            }
            Loaded::Group(id, group, draws) => {
                if let Some(Some(block)) = self.blocks.get_mut(&id) {
                    discard(block.draws[group.0 as usize].replace(draws).into_iter().collect());
                }
            }
        }
    }

    /// Terrain is asked for only once the ground's textures have loaded.
    pub(super) fn ask_for(&mut self, land: Land, priority: Priority, loader: &mut Loader) {
        if self.loading.contains_key(&land) {
            return;
        }
        let pending = match land {
            Land::GroundTextures => {
                loader.start(priority, |library| Loaded::GroundTextures(GroundTextures::load(library)))
            }
            Land::Terrain(id) => {
                loader.start(priority, move |library| Loaded::Terrain(id, terrain::vertices(&library.assets, id)))
            }
            Land::Scenery(id) => loader
                .start(priority, move |library| Loaded::Scenery(id, library.assets.landblock(id).map(Scenery::new))),
            Land::Group(id, group) => {
                let Some(scenery) = self.block(id).map(|block| block.scenery.clone()) else { return };
                let eye = self.eye_in(id);
                loader.start(priority, move |library| {
                    Loaded::Group(id, group, Box::new(Draws::build(library, &scenery, group, eye)))
                })
            }
        };
        self.loading.insert(land, pending);
    }
}
