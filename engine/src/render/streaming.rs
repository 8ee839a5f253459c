//! Keeps the landblocks around the camera, and the looks of what is in sight, loaded on a thread of their own.

use super::appearance_cache::{AppearanceCache, Key, LoadedModel};
use super::library::Library;
use super::pages::Pages;
use super::pipelines::Pipelines;
use super::scenery::{DrawnBlock, Tier};
use super::terrain::{TerrainBuffer, TerrainTextures, TerrainVertex};
use super::{Extent, Gpu, Quality, Scene};
use crate::land::{Assets, IndoorCell, Landblock};
use crate::space::{CellId, LandblockId, Sphere};
use crate::world::ModelAppearance;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, atomic::AtomicU64};

/// Few jobs wait at a time, so that after a teleport the worker is soon on the new surroundings.
const MOST_BLOCKS_WAITING: usize = 6;

enum Job {
    Block(LandblockId, Tier),
    Appearance(Key, Arc<ModelAppearance>),
    /// Letting go of buffers takes time too.
    Discard(Box<DrawnBlock>),
}

enum Done {
    Block(LandblockId, Box<DrawnBlock>, Vec<TerrainVertex>, wgpu::BindGroup),
    Appearance(Key, LoadedModel),
    Nothing,
}

pub(super) struct Streamer {
    quality: Quality,
    jobs: Option<Sender<Job>>,
    done: Receiver<Done>,
    worker: Option<std::thread::JoinHandle<()>>,
    waiting: usize,
    /// The camera's landblock, and whether the landscape is out of sight.
    centre: Option<(LandblockId, bool)>,
    /// What has yet to be asked for, with the nearest last.
    wanted: Vec<(LandblockId, Tier)>,
    asked: FxHashMap<LandblockId, Tier>,
    pub blocks: BTreeMap<LandblockId, Box<DrawnBlock>>,
    pub terrain: TerrainBuffer,
    pub texture_bytes: Arc<AtomicU64>,
}

fn work(library: &Library, inbox: Receiver<Job>, outbox: &Sender<Done>) {
    let terrain_textures =
        std::cell::LazyCell::new(|| TerrainTextures::load(&library.gpu, &library.assets, &library.pipelines));
    for job in inbox {
        let done = match job {
            Job::Block(id, tier) => library.assets.terrain(id).map_or(Done::Nothing, |terrain| {
                let vertices = terrain_textures.vertices(&library.assets, &terrain);
                let terrain_bounds = Sphere::around(vertices.iter().map(|vertex| vertex.position));
                let block = Box::new(DrawnBlock { terrain_bounds, ..DrawnBlock::load(library, id, tier) });
                Done::Block(id, block, vertices, terrain_textures.textures.clone())
            }),
            Job::Appearance(key, look) => Done::Appearance(
                key,
                LoadedModel { parts: library.parts_of(&look), model: library.assets.model(look.model) },
            ),
            Job::Discard(block) => {
                drop(block);
                Done::Nothing
            }
        };
        library.finish_job();
        let _ = outbox.send(done);
    }
}

impl Streamer {
    pub(super) fn start(
        gpu: Gpu,
        assets: Arc<Assets>,
        pipelines: Arc<Pipelines>,
        quality: Quality,
    ) -> std::io::Result<Self> {
        let (jobs, inbox) = mpsc::channel();
        let (outbox, done) = mpsc::channel();
        let pages = Pages::default();
        let terrain = TerrainBuffer::new(gpu.clone(), quality.radii);
        let texture_bytes = pages.total_bytes.clone();
        let work = move || work(&Library::new(gpu, assets, pipelines, pages), inbox, &outbox);
        Ok(Self {
            quality,
            jobs: Some(jobs),
            done,
            worker: Some(std::thread::Builder::new().name("scenery".into()).spawn(work)?),
            waiting: 0,
            centre: None,
            wanted: Vec::new(),
            asked: FxHashMap::default(),
            blocks: BTreeMap::new(),
            terrain,
            texture_bytes,
        })
    }

    pub(super) fn landblock(&self, id: LandblockId) -> Option<&Landblock> {
        self.blocks.get(&id)?.landblock.as_deref()
    }

    #[inline]
    pub(super) fn indoor_cell(&self, cell: CellId) -> Option<&IndoorCell> {
        cell.is_indoors().then(|| self.landblock(cell.landblock())?.indoor_cell(cell))?
    }

    /// Whether the landscape is out of sight from a cell, or may be for all that we know yet.
    pub(super) fn is_sealed(&self, cell: CellId) -> bool {
        cell.is_indoors() && !self.indoor_cell(cell).is_some_and(IndoorCell::is_seen_outside)
    }

    /// Takes in what is done, and asks for more.
    pub(super) fn update(&mut self, scene: &Scene<'_>, appearances: &mut AppearanceCache) {
        while let Ok(done) = self.done.try_recv() {
            self.accept(done, appearances);
        }
        let is_sealed = scene.extent != Extent::World || self.is_sealed(scene.camera.cell);
        let centre = (scene.extent != Extent::Objects).then_some((scene.camera.cell.landblock(), is_sealed));
        if std::mem::replace(&mut self.centre, centre) != centre {
            match centre {
                Some((home, is_sealed)) => self.wanted = self.quality.radii.plan(home, is_sealed, &mut self.asked),
                None => {
                    self.wanted = Vec::new();
                    self.asked = FxHashMap::default();
                }
            }
            let gone: Vec<_> = self.blocks.extract_if(.., |id, _| !self.asked.contains_key(id)).collect();
            for (_, block) in gone {
                self.ask(Job::Discard(block));
            }
        }
        for (key, look) in appearances.wanted.drain(..) {
            self.ask(Job::Appearance(key, look));
        }
        while self.waiting < MOST_BLOCKS_WAITING
            && let Some((id, tier)) = self.wanted.pop()
        {
            self.asked.insert(id, tier);
            self.ask(Job::Block(id, tier));
        }
    }

    /// Waits until nothing more is wanted.
    pub(super) fn finish(&mut self, scene: &Scene<'_>, appearances: &mut AppearanceCache) {
        self.update(scene, appearances);
        while self.waiting > 0
            && let Ok(done) = self.done.recv()
        {
            self.accept(done, appearances);
            self.update(scene, appearances);
        }
    }

    fn ask(&mut self, job: Job) {
        if let Some(jobs) = &self.jobs
            && jobs.send(job).is_ok()
        {
            self.waiting += 1;
        }
    }

    fn accept(&mut self, done: Done, appearances: &mut AppearanceCache) {
        self.waiting -= 1;
        match done {
            Done::Block(id, mut block, vertices, textures) if self.asked.contains_key(&id) => {
                block.slot = self.terrain.store(id, &vertices, textures);
                if let Some(replaced) = self.blocks.insert(id, block) {
                    self.ask(Job::Discard(replaced));
                }
            }
            Done::Appearance(key, loaded) => appearances.insert(key, loaded),
            Done::Block(..) | Done::Nothing => {}
        }
    }
}

/// Drivers dislike a process that exits while one of its threads is still using the device.
impl Drop for Streamer {
    fn drop(&mut self) {
        self.jobs = None;
        if let Some(worker) = self.worker.take() {
            let _ = worker.join();
        }
    }
}
