//! Pictures of the world: playing for one frame with no window, and the screenshot key.

use crate::chase::Chase;
use crate::effects_and_audio::EffectsAndAudio;
use crate::startup::{self, Plan};
use acdream_engine::driver::{Replay, Session};
use acdream_engine::game::{Command, Event, TICK};
use acdream_engine::render::{Gpu, Quality, Renderer, Scene};
use acdream_engine::world::RenderSnapshot;
use anyhow::{Context, bail};
use std::{path::Path, path::PathBuf, time::Duration};

/// A server says nothing when it has sent all that is around, so it is given this long.
const SETTLE: Duration = Duration::from_millis(500);
/// Effects run for this long first, so that fires burn and smoke has risen.
const KINDLING_TICKS: u32 = 215;

pub(crate) fn take(mut plan: Plan, path: &Path, size: [u32; 2]) -> anyhow::Result<()> {
    let gpu = Gpu::headless()?;
    gpu.check_size(size)?;
    let quality = Quality::FULL.reaching(plan.radii);
    let mut renderer = Renderer::new(&gpu, plan.blocks.assets().clone(), Renderer::IMAGE_FORMAT, quality)?;
    let sight = match plan.take_replay() {
        Some(replay) => last_sight(replay)?,
        None => first_sight(&plan.connect()?)?,
    };
    let mut sight = sight.context("the server did not say where the player is")?;
    let camera = Chase::new(plan.blocks.clone()).follow(&mut sight);
    let mut effects = EffectsAndAudio::silent(plan.blocks.assets().clone(), plan.staging);
    renderer.load(&Scene::around(camera, &sight.objects));
    (0..KINDLING_TICKS).for_each(|_| effects.advance(&renderer, &mut sight, &camera, TICK.as_secs_f32()));
    let picture = renderer.capture(&Scene::of(camera, &sight, &effects.show), size)?;
    acdream_engine::files::write_png(path, &picture).with_context(|| format!("cannot write {}", path.display()))
}

/// For the screenshot key: saves the world without the interface, in the player's pictures.
pub(crate) fn keep(renderer: &mut Renderer, scene: &Scene<'_>, size: [u32; 2]) -> anyhow::Result<PathBuf> {
    let folder = dirs::picture_dir().filter(|it| it.is_dir()).or_else(dirs::home_dir).unwrap_or_default();
    let path = (1..)
        .map(|number: u32| folder.join(format!("acdream-{number:04}.png")))
        .find(|it| !it.exists())
        .unwrap_or_default();
    let picture = renderer.capture(scene, size)?;
    acdream_engine::files::write_png(&path, &picture).with_context(|| format!("Cannot write {}", path.display()))?;
    Ok(path)
}

fn last_sight(mut replay: Replay) -> anyhow::Result<Option<RenderSnapshot>> {
    while !replay.progress().is_over {
        replay.next_tick().context("the capture cannot be played")?;
        std::iter::from_fn(|| replay.game.poll_event()).for_each(|event| show(&event));
    }
    Ok(replay.game.render_snapshot())
}

fn first_sight(session: &Session) -> anyhow::Result<Option<RenderSnapshot>> {
    loop {
        match session.wait_for_event().context("the game stopped")? {
            Event::Arrived(_) => break,
            Event::Ended(ending) => bail!(ending),
            event => show(&event),
        }
    }
    std::thread::sleep(SETTLE);
    let sight = session.snapshot().sight;
    session.command(Command::LogOut);
    std::iter::from_fn(|| session.wait_for_event()).for_each(|event| show(&event));
    Ok(sight)
}

fn show(event: &Event) {
    match event {
        Event::Characters(characters) => startup::list(characters),
        Event::Probe(record) => startup::print(record),
        _ => {}
    }
}
