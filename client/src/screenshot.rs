//! Pictures of the world: playing for one frame with no window, and the screenshot key.

use crate::chase_camera::ChaseCamera;
use crate::effects_and_audio::EffectsAndAudio;
use crate::startup::{self, LaunchPlan};
use acdream_engine::driver::{Replay, Session, Snapshot};
use acdream_engine::files::{FileKind, Output};
use acdream_engine::game::{Command, Ending, Event, TICK};
use acdream_engine::probe::Probes;
use acdream_engine::render::{Gpu, Quality, Renderer, Scene};
use acdream_engine::script::ScriptError;
use acdream_engine::wire::printable;
use anyhow::{Context, bail};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::{fs::File, io::ErrorKind, path::Path, path::PathBuf, time::Duration};

/// A server says nothing when it has sent all that is around, so it is given this long.
const SETTLE_TIME: Duration = Duration::from_millis(500);
/// Effects run for this long first, so that fires burn and smoke has risen.
const WARM_UP_TICKS: u32 = 215;

pub(crate) fn take(mut plan: LaunchPlan, output: &Output, size: [u32; 2]) -> anyhow::Result<()> {
    let gpu = Gpu::headless()?;
    gpu.check_size(size)?;
    let quality = Quality::FULL.reaching(plan.radii);
    let snapshot = match plan.take_replay() {
        Some(replay) => last_snapshot(replay)?,
        None => {
            let session = plan.connect()?;
            first_snapshot(&session, plan.script_ending.take())?
        }
    };
    let mut render_snapshot = snapshot.scene.context("the server did not say where the player is")?;
    let assets = snapshot.blocks.assets();
    let mut renderer = Renderer::new(&gpu, assets.clone(), Renderer::IMAGE_FORMAT, quality)?;
    let camera = ChaseCamera::new(snapshot.blocks.clone()).follow(&mut render_snapshot, None, 0.0);
    let mut effects = EffectsAndAudio::silent(assets.clone(), plan.effect_options);
    effects.system.set_probing(snapshot.probes.contains(Probes::PES));
    renderer.load(&Scene::around(camera, &render_snapshot.objects));
    for _ in 0..WARM_UP_TICKS {
        effects.advance(&renderer, &mut render_snapshot, &camera, TICK.as_secs_f32());
    }
    let picture = renderer.capture(&Scene::of(camera, &render_snapshot, &effects.system), size)?;
    Ok(output.write_png(&picture)?)
}

/// Saves the world, without the interface, in the player's folder of pictures.
pub(crate) fn save_to_pictures(renderer: &mut Renderer, scene: &Scene<'_>, size: [u32; 2]) -> anyhow::Result<PathBuf> {
    let folder = dirs::picture_dir().filter(|folder| folder.is_dir()).or_else(dirs::home_dir).unwrap_or_default();
    save_numbered(&folder, &renderer.capture(scene, size)?)
}

/// Saves a picture under the first free name. Creating the name claims it, so that two clients cannot choose the same.
fn save_numbered(folder: &Path, picture: &image::RgbaImage) -> anyhow::Result<PathBuf> {
    for number in 1..u32::MAX {
        let path = folder.join(format!("acdream-{number:04}.png"));
        match File::create_new(&path).map(drop) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
            claim => claim.with_context(|| format!("cannot write {}", path.display()))?,
        }
        if let Err(error) = Output::new(&path, FileKind::Png).write_png(picture) {
            let _ = std::fs::remove_file(&path);
            return Err(error.into());
        }
        return Ok(path);
    }
    bail!("{} has no free name for a picture", folder.display())
}

fn last_snapshot(mut replay: Replay) -> anyhow::Result<Snapshot> {
    while !replay.progress().is_over {
        replay.next_tick().context("the capture cannot be played")?;
        while let Some(event) = replay.game.poll_event() {
            report_event(&event);
        }
    }
    Ok(Snapshot::of(&replay.game))
}

/// Waits for a script to end, and gives its result. What it prints comes as chat, and is logged.
fn follow_script(
    session: &Session,
    ending: &Receiver<Result<(), ScriptError>>,
) -> anyhow::Result<Result<(), ScriptError>> {
    loop {
        let ended = ending.recv_timeout(TICK);
        while let Some(event) = session.poll_event() {
            match event {
                Event::Ended(ending) => bail!("the script left nothing to take a picture of: {ending}"),
                Event::Chat(line) => tracing::info!("{}", printable(&line.to_string())),
                event => report_event(&event),
            }
        }
        if !matches!(ended, Err(RecvTimeoutError::Timeout)) {
            return ended.context("the game stopped");
        }
    }
}

fn first_snapshot(session: &Session, script: Option<Receiver<Result<(), ScriptError>>>) -> anyhow::Result<Snapshot> {
    loop {
        match session.wait_for_event().context("the game stopped")? {
            Event::Arrived(_) => break,
            Event::Ended(ending) => bail!(ending),
            event => report_event(&event),
        }
    }
    let script_result = script.map(|ending| follow_script(session, &ending)).transpose()?;
    std::thread::sleep(SETTLE_TIME);
    while session.snapshot().patching.is_some() {
        std::thread::sleep(SETTLE_TIME);
    }
    let snapshot = session.snapshot();
    session.command(Command::LogOut);
    while let Some(event) = session.wait_for_event() {
        match event {
            Event::Ended(ending) if !matches!(ending, Ending::LoggedOut) => bail!(ending),
            event => report_event(&event),
        }
    }
    script_result.transpose()?;
    Ok(snapshot)
}

fn report_event(event: &Event) {
    match event {
        Event::Characters(characters) => startup::log_characters(characters),
        Event::Probe(record) => acdream_engine::files::print_line(record),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_that_are_saved_at_once_each_get_a_name() {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| save_numbered(folder.path(), &image::RgbaImage::new(4, 4)).unwrap());
            }
        });
        assert!((1..=8).all(|number| image::open(folder.path().join(format!("acdream-000{number}.png"))).is_ok()));
    }
}
