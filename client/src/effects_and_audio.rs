//! The effects and the sound that go with what is drawn.

use acdream_engine::audio::{Speakers, Volumes};
use acdream_engine::dat::records::SoundType;
use acdream_engine::effect_system::EffectSystem;
use acdream_engine::effects::{InterfaceSounds, SoundEvent, Source};
use acdream_engine::land::Assets;
use acdream_engine::portal_tunnel::PortalTunnel;
use acdream_engine::probe::Record;
use acdream_engine::render::{Camera, Renderer};
use acdream_engine::space::Position;
use acdream_engine::world::RenderSnapshot;
use kira::backend::cpal::CpalBackend;
use std::sync::Arc;

#[derive(Clone, Copy, Default)]
pub(crate) struct EffectOptions {
    /// The sky's clock starts at this time with the first snapshot, and runs on from there.
    pub time: Option<f64>,
    pub volumes: Option<Volumes>,
    pub dumps_scripts: bool,
}

pub(crate) struct EffectsAndAudio {
    pub system: EffectSystem,
    pub tunnel: PortalTunnel,
    interface_sounds: InterfaceSounds,
    is_in_portal_space: bool,
    effect_options: EffectOptions,
    /// What is added to the server's time to get the time that `--time` asked for.
    clock_shift: Option<f64>,
    speakers: Option<Speakers<CpalBackend>>,
    /// These are held until the sound device has been tried, which is done only once.
    unopened_assets: Option<Arc<Assets>>,
    /// The volumes that the settings had when they were last applied.
    settings: Option<Volumes>,
}

impl EffectsAndAudio {
    pub(crate) fn silent(assets: Arc<Assets>, effect_options: EffectOptions) -> Self {
        Self {
            system: EffectSystem::new(assets.clone()),
            tunnel: PortalTunnel::new(assets.clone()),
            interface_sounds: InterfaceSounds::new(&assets),
            is_in_portal_space: false,
            effect_options,
            clock_shift: None,
            speakers: None,
            unopened_assets: Some(assets),
            settings: None,
        }
    }

    /// Starts the effects afresh from assets that have been patched. The sound device stays open.
    pub(crate) fn reload(&mut self, assets: &Arc<Assets>) {
        self.system = EffectSystem::new(assets.clone());
        self.tunnel.reload(assets.clone());
        self.interface_sounds = InterfaceSounds::new(assets);
        if let Some(unopened) = &mut self.unopened_assets {
            *unopened = assets.clone();
        }
        if let Some(speakers) = &mut self.speakers {
            speakers.reload(assets.clone());
        }
    }

    /// The device is opened when there is first something to hear. `--volume` holds until the settings are changed.
    pub(crate) fn set_volumes(&mut self, settings: Volumes) {
        let before = self.settings.replace(settings);
        let volumes = match before {
            Some(before) if before == settings => return,
            Some(_) => settings,
            None => self.effect_options.volumes.unwrap_or(settings),
        };
        if let Some(assets) = self.unopened_assets.take_if(|_| volumes.effects + volumes.ambience > 0.0) {
            match Speakers::open(assets, volumes) {
                Ok(speakers) => self.speakers = Some(speakers),
                Err(why) => tracing::info!("there will be no sound: {why}"),
            }
        }
        if let Some(speakers) = &mut self.speakers {
            speakers.volumes = volumes;
        }
    }

    /// Runs the tunnel of portal space, and plays its sounds and the interface's. None of it needs a world.
    pub(crate) fn advance_interface(&mut self, is_in_portal_space: bool, sounds: &[SoundType], seconds: f32) {
        self.is_in_portal_space = is_in_portal_space;
        self.tunnel.advance(is_in_portal_space, seconds);
        if let Some(speakers) = &mut self.speakers {
            let chosen = sounds.iter().filter_map(|sound| self.interface_sounds.choose(*sound));
            for sound in self.tunnel.sound_events().chain(chosen) {
                speakers.play(&sound, &Position::default());
            }
        }
    }

    pub(crate) fn advance(
        &mut self,
        renderer: &Renderer,
        render_snapshot: &mut RenderSnapshot,
        camera: &Camera,
        seconds: f32,
    ) {
        let time = render_snapshot.time;
        render_snapshot.time +=
            *self.clock_shift.get_or_insert_with(|| self.effect_options.time.map_or(0.0, |wanted| wanted - time));
        renderer.advance(&mut self.system, render_snapshot, camera, seconds);
        render_snapshot.time = time;
        if let Some(speakers) = &mut self.speakers {
            // The world is not heard in portal space.
            let is_heard = |sound: &&SoundEvent| !self.is_in_portal_space || sound.source == Source::Interface;
            for sound in self.system.sound_events().iter().filter(is_heard) {
                speakers.play(sound, &camera.position());
            }
        }
        self.print_scripts();
    }

    /// `ACDREAM_DUMP_PLAYSCRIPT` wants every start, and the `pes` probe all its lines but a loop's later rounds.
    fn print_scripts(&self) {
        let effects = self.system.effects();
        let lines: &mut dyn Iterator<Item = &Record> = if self.effect_options.dumps_scripts {
            &mut effects.log_lines().iter()
        } else {
            &mut effects.probe_records()
        };
        for line in lines {
            acdream_engine::files::print_line(line);
        }
    }
}
