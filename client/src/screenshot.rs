//! Playing for one frame, with no window.

use crate::chase::Chase;
use crate::startup::{self, Plan};
use acdream_engine::game::{Command, Event};
use acdream_engine::link::Session;
use acdream_engine::render::{Gpu, Quality, Renderer, Scene};
use anyhow::{Context, bail};
use std::{path::Path, time::Duration};

/// A server says nothing when it has sent all that is around, so it is given this long.
const SETTLE: Duration = Duration::from_millis(500);

pub(crate) fn take(plan: Plan, path: &Path, size: [u32; 2]) -> anyhow::Result<()> {
    let gpu = Gpu::headless()?;
    gpu.check_size(size)?;
    let mut renderer = Renderer::new(&gpu, plan.blocks.assets().clone(), Renderer::IMAGE_FORMAT, Quality::FULL)?;
    let session = plan.connect()?;
    wait_for_arrival(&session)?;
    std::thread::sleep(SETTLE);

    let mut sight = session.snapshot().sight.context("the server did not say where the player is")?;
    let camera = Chase::new(plan.blocks.clone()).follow(&mut sight);
    let picture = renderer.capture(&Scene::around(camera, &sight.figures), size);
    session.command(Command::LogOut);
    while let Some(event) = session.wait_for_event() {
        if let Event::Probe(record) = event {
            startup::print(&record);
        }
    }
    acdream_engine::files::write_png(path, &picture?).with_context(|| format!("cannot write {}", path.display()))
}

fn wait_for_arrival(session: &Session) -> anyhow::Result<()> {
    loop {
        match session.wait_for_event().context("the game stopped")? {
            Event::Characters(characters) => startup::list(&characters),
            Event::Probe(record) => startup::print(&record),
            Event::Arrived(_) => return Ok(()),
            Event::Ended(ending) => bail!(ending),
            _ => {}
        }
    }
}
