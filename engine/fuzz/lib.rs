//! What the fuzz targets share: the sandbox's world, a bot in it, and a file for a reader that takes only a path.
#![cfg(feature = "targets")]

use acdream_engine::driver::{Bot, BotPool, Login, Runner, Settings};
use acdream_engine::land::Assets;
use acdream_engine::physics::{CollisionBlocks, PhysicsWorld};
use acdream_engine::sandbox::{self, Server, Simulated};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use tempfile::TempDir;

/// The sandbox's world, undamaged.
pub static BLOCKS: LazyLock<Arc<CollisionBlocks>> =
    LazyLock::new(|| CollisionBlocks::new(Assets::new(sandbox::dats_or(None).unwrap()).unwrap()));

/// A server of the sandbox's world. The town is built once for all of them.
pub fn server() -> Server {
    static TOWN: LazyLock<PhysicsWorld> = LazyLock::new(|| {
        let mut town = PhysicsWorld::default();
        town.centre_on(&BLOCKS, sandbox::TOWN);
        town
    });
    LazyLock::force(&TOWN);
    Server::new(&BLOCKS, None, 1).unwrap()
}

/// Logs the account "ash" in, in simulated time. The login may have failed.
pub fn log_in(server: Server, blocks: Arc<CollisionBlocks>) -> (Runner<Simulated>, Bot) {
    let pool = BotPool::new(blocks, Settings::default(), |_, event| drop(event.to_string()));
    let bot = pool.add(Login::new("ash", String::from("secret").into(), None).unwrap());
    let mut runner = Runner::new(pool, Box::new(Simulated::new(server)));
    runner.run(bot.in_world());
    (runner, bot)
}

/// A folder that is deleted when this is dropped.
pub struct Scratch(TempDir);

impl Default for Scratch {
    fn default() -> Self {
        Self(tempfile::tempdir().unwrap())
    }
}

impl Scratch {
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Makes a file in it, with any folders on the way.
    pub fn write(&self, name: impl AsRef<Path>, bytes: &[u8]) -> PathBuf {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }
}
