//! The doors, creatures and other objects that a sweep or a walk can run into, besides the dats' own.

use crate::input::{self, cannot_read};
use acdream_engine::capture::Capture;
use acdream_engine::driver::Replay;
use acdream_engine::files;
use acdream_engine::physics::CollisionBlocks;
use acdream_engine::physics::cases::{CaseRunner, WorldJson};
use acdream_engine::world::Objects;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const LARGEST_WORLD: u64 = 256 << 20;

fn read_world(path: &Path) -> Result<WorldJson> {
    let text = files::decode_text(&input::read(path, LARGEST_WORLD)?)?;
    serde_json::from_str(&text).context("it is no world")
}

/// Where the doors, creatures and other objects of a server come from.
pub(super) struct LiveObjects {
    pub world: Option<PathBuf>,
    pub capture: Option<PathBuf>,
    pub frame: Option<u64>,
}

impl LiveObjects {
    pub(super) fn is_empty(&self) -> bool {
        self.world.is_none() && self.capture.is_none()
    }

    /// The objects as they were at the frame, or else when the capture last had a player.
    fn replay(&self, blocks: &Arc<CollisionBlocks>, path: &Path) -> Result<Objects> {
        let mut replay = Replay::new(blocks.clone(), Capture::open(path)?, self.frame)?;
        let mut objects = None;
        while !replay.progress().is_over {
            replay.next_tick()?;
            while replay.game.poll_event().is_some() {}
            if replay.game.world().player().is_some() {
                objects = Some(replay.game.world().objects().clone());
            }
        }
        objects.context("nobody is in the world in it")
    }

    /// A runner with the objects in it, and the captured ones for their names.
    pub(super) fn runner<'a>(&self, blocks: &'a Arc<CollisionBlocks>) -> Result<(CaseRunner<'a>, Objects)> {
        let world = self.world.as_deref().map(|path| read_world(path).with_context(|| cannot_read(path)));
        let mut runner = CaseRunner::new(blocks, &world.transpose()?.unwrap_or_default())?;
        let Some(path) = &self.capture else { return Ok((runner, Objects::default())) };
        let objects = self.replay(blocks, path).with_context(|| cannot_read(path))?;
        let others = objects.iter().filter(|object| object.guid != objects.player_id());
        for obstacle in others.filter_map(|object| object.obstacle()) {
            if runner.load_around(obstacle.position.cell).is_ok() {
                runner.physics_world.put(&obstacle);
            }
        }
        Ok((runner, objects))
    }
}
