//! A pool of bots and a sandbox in simulated time.

use crate::simulation::{sandbox_blocks, veteran_server};
use acdream_engine::driver::{Bot, BotPool, Failure, Login, Runner, Settings};
use acdream_engine::game::PatchedDats;
use acdream_engine::physics::CollisionBlocks;
use acdream_engine::sandbox::{Server, Simulated};
use acdream_engine::script::{Script, ScriptError};
use serde_json::Value;
use std::{cell::RefCell, rc::Rc, sync::Arc};

pub fn login(account: &str) -> Login {
    Login::new(account, String::from("secret").into(), None).expect("valid credentials")
}

/// Dropping it fails the test if the server has caught a bot in any violation.
pub struct Rig {
    pub runner: Runner<Simulated>,
    /// Each event that is for a log, after its account.
    pub log: Rc<RefCell<Vec<String>>>,
}

impl Default for Rig {
    fn default() -> Self {
        Self::new(sandbox_blocks(), Settings::default())
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        let violations = self.runner.transport.server.take_violations();
        assert!(violations.is_empty() || std::thread::panicking(), "{violations:?}");
    }
}

impl Rig {
    pub fn new(blocks: Arc<CollisionBlocks>, settings: Settings) -> Self {
        Self::against(Server::new(&blocks, None, 7).expect("a place to start"), blocks.into(), settings)
    }

    /// Each bot starts as the veteran.
    pub fn veteran() -> Self {
        Self::against(veteran_server(), sandbox_blocks().into(), Settings::default())
    }

    /// The bots' dats need not be the server's.
    pub fn against(server: Server, dats: PatchedDats, settings: Settings) -> Self {
        let log = Rc::<RefCell<Vec<_>>>::default();
        let lines = log.clone();
        let pool = BotPool::new(dats, settings, move |account, event| {
            if event.is_logged() {
                lines.borrow_mut().push(format!("{account}: {event}"));
            }
        });
        Self { runner: Runner::new(pool, Box::new(Simulated::new(server))), log }
    }

    pub fn pool(&self) -> BotPool {
        self.runner.pool.clone()
    }

    pub fn run<T>(&mut self, work: impl Future<Output = T>) -> T {
        self.runner.run(work).expect("nothing interrupts a test")
    }

    pub fn add_bot(&mut self, account: &str) -> Bot {
        let bot = self.pool().add(login(account));
        self.run(bot.in_world()).expect("a login");
        bot
    }

    pub fn ask(&mut self, bot: &Bot, verb: Value) -> Result<Value, Failure> {
        self.run(bot.perform(serde_json::from_value(verb).expect("a verb")))
    }

    /// As the account "ash".
    pub fn play(&mut self, script: &Script) -> Result<(), ScriptError> {
        let pool = self.pool();
        let bot = self.pool().add(login("ash"));
        self.run(script.run(&pool, &bot))
    }

    pub fn lua(&mut self, source: &str) -> Result<(), String> {
        Script::new("test.lua", source).and_then(|script| self.play(&script)).map_err(|error| error.to_string())
    }

    pub fn logged(&self, text: &str) -> Vec<String> {
        self.log.borrow().iter().filter(|line| line.contains(text)).cloned().collect()
    }
}
