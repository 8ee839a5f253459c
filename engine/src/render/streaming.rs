//! Keeps the landblocks around the camera, and the looks of what is in sight, loaded on a thread of their own.

use super::ground::Soils;
use super::library::{GpuMesh, Library};
use super::pipelines::Pipelines;
use super::scenery::{DrawnBlock, Tier};
use super::{Extent, Gpu, Quality, Scene};
use crate::land::{Assets, Room};
use crate::space::{CellId, LandblockId};
use crate::world::Look;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

/// Few jobs wait at a time, so that after a teleport the worker is soon on the new surroundings.
const MOST_BLOCKS_WAITING: usize = 6;
/// A look that has not been seen for this many frames is let go.
const KEEP_LOOKS_FOR: u64 = 300;

pub(super) type Outfit = Vec<Option<Arc<GpuMesh>>>;

enum Job {
    Block(LandblockId, Tier),
    Look(Arc<Look>),
}

enum Done {
    Block(LandblockId, Option<Box<DrawnBlock>>),
    Look(Arc<Look>, Outfit),
}

pub(super) struct Streamer {
    quality: Quality,
    jobs: Option<Sender<Job>>,
    done: Receiver<Done>,
    worker: Option<std::thread::JoinHandle<()>>,
    waiting: usize,
    centre: Option<(LandblockId, bool)>,
    /// What has yet to be asked for, with the nearest last.
    wanted: Vec<(LandblockId, Tier)>,
    asked: FxHashMap<LandblockId, Tier>,
    pub blocks: BTreeMap<LandblockId, Box<DrawnBlock>>,
    /// Each with the frame in which it was last seen. An outfit is empty until it has loaded.
    looks: FxHashMap<Arc<Look>, (Outfit, u64)>,
    frame: u64,
}

impl Streamer {
    pub(super) fn start(
        gpu: Gpu,
        assets: Arc<Assets>,
        pipelines: Arc<Pipelines>,
        quality: Quality,
    ) -> std::io::Result<Self> {
        let ((jobs, inbox), (outbox, done)) = (mpsc::channel(), mpsc::channel());
        let work = move || {
            let library = Library::new(gpu, assets, pipelines);
            let soils = std::cell::LazyCell::new(|| Soils::load(&library.gpu, &library.assets, &library.pipelines));
            for job in inbox {
                let _ = outbox.send(match job {
                    Job::Block(id, tier) => Done::Block(id, DrawnBlock::load(&library, &soils, id, tier).map(Box::new)),
                    Job::Look(look) => Done::Look(look.clone(), library.dress(&look)),
                });
            }
        };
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
            looks: FxHashMap::default(),
            frame: 0,
        })
    }

    pub(super) fn room(&self, cell: CellId) -> Option<&Room> {
        self.blocks.get(&cell.landblock())?.landblock.as_ref()?.room(cell)
    }

    /// Whether the landscape is out of sight from a cell, or may be for all that we know yet.
    pub(super) fn is_sealed(&self, cell: CellId) -> bool {
        cell.is_indoors() && !self.room(cell).is_some_and(Room::is_seen_outside)
    }

    pub(super) fn outfit(&self, look: &Arc<Look>) -> &[Option<Arc<GpuMesh>>] {
        self.looks.get(look).map_or(&[], |(outfit, _)| outfit)
    }

    pub(super) fn update(&mut self, scene: &Scene<'_>) {
        self.frame += 1;
        while let Ok(done) = self.done.try_recv() {
            self.accept(done);
        }
        let centre =
            (scene.camera.cell.landblock(), scene.extent != Extent::World || self.is_sealed(scene.camera.cell));
        if scene.extent != Extent::Figures && self.centre.replace(centre) != Some(centre) {
            self.plan(centre.0, centre.1);
        }
        for figure in scene.figures {
            match self.looks.get_mut(&figure.look) {
                Some((_, seen)) => *seen = self.frame,
                None => {
                    self.looks.insert(figure.look.clone(), (Outfit::new(), self.frame));
                    self.ask(Job::Look(figure.look.clone()));
                }
            }
        }
        self.looks.retain(|_, (_, seen)| *seen + KEEP_LOOKS_FOR > self.frame);
        while self.waiting < MOST_BLOCKS_WAITING
            && let Some((id, tier)) = self.wanted.pop()
        {
            self.asked.insert(id, tier);
            self.ask(Job::Block(id, tier));
        }
    }

    pub(super) fn finish(&mut self, scene: &Scene<'_>) {
        self.update(scene);
        while self.waiting > 0
            && let Ok(done) = self.done.recv()
        {
            self.accept(done);
            self.update(scene);
        }
    }

    fn plan(&mut self, centre: LandblockId, is_sealed: bool) {
        self.wanted = self.quality.radii.plan(centre, is_sealed, &mut self.asked);
        self.blocks.retain(|id, _| self.asked.contains_key(id));
    }

    fn ask(&mut self, job: Job) {
        self.waiting += usize::from(self.jobs.as_ref().is_some_and(|jobs| jobs.send(job).is_ok()));
    }

    fn accept(&mut self, done: Done) {
        self.waiting -= 1;
        match done {
            Done::Block(id, block) => {
                self.blocks.extend(block.filter(|_| self.asked.contains_key(&id)).map(|block| (id, block)))
            }
            Done::Look(look, outfit) => {
                self.looks.get_mut(&look).into_iter().zip([outfit]).for_each(|(slot, outfit)| slot.0 = outfit)
            }
        }
    }
}

/// Drivers dislike a process that exits while one of its threads is still using the device.
impl Drop for Streamer {
    fn drop(&mut self) {
        self.jobs = None;
        self.worker.take().into_iter().for_each(|worker| _ = worker.join());
    }
}
