//! Turns a game's snapshots into frames: the camera, the effects and their sound, the picture and the interface.

#[cfg(test)]
mod tests;

use crate::chase_camera::{self, ChaseCamera};
use crate::devtools;
use crate::effects_and_audio::{EffectOptions, EffectsAndAudio};
use crate::playback::Playback;
use crate::settings::Settings;
use crate::ui::{Interface, WorldView};
use acdream_engine::driver::Snapshot;
use acdream_engine::effects::{Cue, Effects};
use acdream_engine::game::{ChatLine, Event, Phase};
use acdream_engine::net::messages::CharacterOption;
use acdream_engine::physics::CollisionBlocks;
use acdream_engine::probe::Probes;
use acdream_engine::render::{Camera, Extent, Quality, Radii, RenderError, Renderer, Scene};
use acdream_engine::space::Guid;
use acdream_engine::viewer::{Backdrop, Canvas, Display};
use acdream_engine::world::RenderSnapshot;
use std::sync::Arc;

/// The tunnel stays for at most this many seconds after the player has arrived, while the world loads. Monsters do not wait.
const LONGEST_WAIT_FOR_WORLD: f32 = 2.0;

pub(crate) struct Presenter {
    pub interface: Interface,
    pub chase: ChaseCamera,
    /// Only for a replay.
    pub playback: Option<Playback>,
    pub wants_screenshot: bool,
    /// How many things the world lacked in the last frame, whether or not it was shown.
    pub missing: usize,
    /// What the renderer, the effects and the camera were built from.
    blocks: Arc<CollisionBlocks>,
    radii: Option<Radii>,
    /// It is built when it is first needed, and again when it would be built differently.
    renderer: Option<(Renderer, Quality)>,
    /// The renderer before that one, which goes on drawing the world until its successor has loaded it.
    outgoing: Option<Renderer>,
    effects: EffectsAndAudio,
    /// Whether the last frame had a world, and lacked nothing of it.
    has_whole_world: bool,
    /// For how many more seconds the tunnel may hide a world that has yet to load.
    wait_left: f32,
    /// Whether the last frame reached the screen, which it does not while the window is minimised.
    is_showing: bool,
}

impl Presenter {
    pub(crate) fn new(blocks: Arc<CollisionBlocks>, radii: Option<Radii>, effect_options: EffectOptions) -> Self {
        Self {
            interface: Interface::default(),
            chase: ChaseCamera::new(blocks.clone()),
            playback: None,
            wants_screenshot: false,
            missing: 0,
            effects: EffectsAndAudio::silent(blocks.assets().clone(), effect_options),
            blocks,
            radii,
            renderer: None,
            outgoing: None,
            has_whole_world: false,
            wait_left: LONGEST_WAIT_FOR_WORLD,
            is_showing: true,
        }
    }

    pub(crate) fn renderer(&self) -> Option<&Renderer> {
        self.renderer.as_ref().map(|(renderer, _)| renderer)
    }

    pub(crate) fn effects(&self) -> &Effects {
        self.effects.system.effects()
    }

    pub(crate) fn wait_for_loading(&mut self) {
        if let Some((renderer, _)) = &mut self.renderer {
            renderer.wait();
        }
    }

    pub(crate) fn handle_event(&mut self, event: &Event) {
        self.interface.handle_event(event);
        // Nothing is advanced while the window is hidden, so cues would only pile up.
        match event {
            Event::Cue(guid, cue) if self.is_showing => self.effects.system.cue(*guid, cue.clone()),
            Event::Selected(Some(guid)) if self.is_showing => self.effects.system.cue(*guid, Cue::Flash),
            _ => {}
        }
    }

    /// Lets go of all that is on the device, which has failed.
    pub(crate) fn forget_pictures(&mut self) {
        self.renderer = None;
        self.outgoing = None;
        self.interface.forget_pictures();
    }

    /// Builds all that came of the dats again, after they have been patched.
    fn reload(&mut self, blocks: Arc<CollisionBlocks>) {
        self.retire_renderer();
        self.interface.forget_pictures();
        self.effects.reload(blocks.assets());
        self.chase.reload(blocks.clone());
        self.blocks = blocks;
    }

    /// One that is replaced before it has loaded is of less use than the one that it was to replace.
    fn retire_renderer(&mut self) {
        let retired = self.renderer.take().map(|(renderer, _)| renderer);
        self.outgoing = self.outgoing.take().or(retired);
    }

    fn take_renderer(&mut self, canvas: &Canvas, settings: &Settings) -> Result<(Renderer, Quality), RenderError> {
        let quality = canvas.quality(settings.graphics.quality(canvas.usual_quality).reaching(self.radii));
        if let Some(built) = self.renderer.take_if(|(_, built_for)| *built_for == quality) {
            return Ok(built);
        }
        self.retire_renderer();
        Ok((Renderer::new(&canvas.gpu, self.blocks.assets().clone(), canvas.format, quality)?, quality))
    }

    /// Whether this frame shows the tunnel. A slow machine may have made no frame while the server had the player there.
    fn stays_in_tunnel(&mut self, phase: Phase, seconds: f32) -> bool {
        if phase != Phase::Playing {
            self.wait_left = LONGEST_WAIT_FOR_WORLD;
            return phase == Phase::InPortal;
        }
        self.wait_left = if self.has_whole_world { 0.0 } else { self.wait_left - seconds };
        self.wait_left > 0.0
    }

    /// Draws the world and the interface, `seconds` after the last frame, and then lets `over` draw on top. Returns
    /// whether a frame was shown. If not, the device may have failed.
    pub(crate) fn draw(
        &mut self,
        display: &mut impl Display,
        settings: &mut Settings,
        mut snapshot: Snapshot,
        seconds: f32,
        mut over: impl FnMut(&egui::Context, &Snapshot),
    ) -> bool {
        if !Arc::ptr_eq(&self.blocks, &snapshot.blocks) {
            self.reload(snapshot.blocks.clone());
        }
        let Ok((mut renderer, quality)) = self.take_renderer(display.canvas(), settings) else { return false };
        self.interface.set_usual_quality(display.canvas().usual_quality);
        self.effects.set_volumes(settings.sound.volumes());
        self.effects.system.set_probing(snapshot.probes.contains(Probes::PES));
        let is_in_portal_space = self.stays_in_tunnel(snapshot.state().phase, seconds);
        self.effects.advance_interface(is_in_portal_space, &self.interface.take_sounds(), seconds);
        let usual_field_of_view = settings.graphics.field_of_view.0 as f32;
        let field_of_view = if is_in_portal_space {
            usual_field_of_view
        } else {
            self.effects.tunnel.field_of_view(usual_field_of_view)
        };
        self.chase.keeps_opponent_in_view =
            snapshot.state().sheet.options().has(CharacterOption::KeepCombatTargetsInView);
        let opponent = chase_camera::opponent(snapshot.state());
        let camera = snapshot.scene.as_mut().map(|render_snapshot| {
            let camera = Camera { field_of_view, ..self.aim(render_snapshot, opponent, seconds) };
            self.effects.advance(self.outgoing.as_ref().unwrap_or(&renderer), render_snapshot, &camera, seconds);
            camera
        });

        let view = snapshot.scene.as_ref().zip(camera);
        let overlay = snapshot.overlay.as_ref().zip(camera);
        let lines =
            overlay.map(|(overlay, camera)| devtools::lines(overlay, camera.cell.landblock())).unwrap_or_default();
        let plugin_lines = view.map(|(render_snapshot, camera)| self.interface.plugin_lines(render_snapshot, &camera));
        let world = view.map(|(render_snapshot, camera)| Scene {
            lines: &lines,
            hideable_lines: plugin_lines.as_deref().unwrap_or_default(),
            ..Scene::of(camera, render_snapshot, &self.effects.system)
        });
        let preview = self.interface.preview();
        let preview = preview.as_ref().map(|(object, camera)| Scene {
            extent: Extent::Objects,
            ..Scene::around(*camera, std::slice::from_ref(object))
        });
        let tunnel = self.effects.tunnel.scene(usual_field_of_view);
        self.interface.set_has_tunnel(tunnel.is_some());
        let hidden_world = world.as_ref().filter(|_| tunnel.is_some() || self.outgoing.is_some());
        let missing_unseen = hidden_world.map(|world| {
            renderer.prepare(world, display.size());
            renderer.counts().missing
        });
        let mut outgoing = self.outgoing.take().filter(|_| missing_unseen.is_some_and(|missing| missing > 0));
        let has_world = world.is_some();
        let scene = tunnel.or(preview).or(world);
        if let Some(scene) = scene.as_ref().filter(|_| std::mem::take(&mut self.wants_screenshot)) {
            let notice = match crate::screenshot::save_to_pictures(&mut renderer, scene, display.size()) {
                Ok(path) => format!("Saved {}", path.display()),
                Err(error) => format!("{error:#}"),
            };
            self.interface.handle_event(&Event::Chat(ChatLine::notice(notice)));
        }
        let backdrop = Backdrop { renderer: Some(outgoing.as_mut().unwrap_or(&mut renderer)), scene };
        self.is_showing = display.present(backdrop, |ui| {
            let view = view.map(|(render_snapshot, camera)| WorldView { render_snapshot, camera, chase: &self.chase });
            self.interface.show(ui, settings, &snapshot, view);
            if let (Some(playback), Some(progress)) = (&mut self.playback, snapshot.replay) {
                playback.show(ui.ctx(), progress);
            }
            over(ui.ctx(), &snapshot);
        });
        self.missing = missing_unseen.unwrap_or(renderer.counts().missing);
        self.has_whole_world = has_world && self.missing == 0;
        self.outgoing = outgoing;
        self.renderer = Some((renderer, quality));
        self.is_showing
    }

    /// Returns this frame's camera: a replay's free camera if that is in use, and otherwise the chase camera.
    fn aim(&mut self, render_snapshot: &mut RenderSnapshot, opponent: Option<Guid>, seconds: f32) -> Camera {
        let Some(playback) = &mut self.playback else { return self.chase.follow(render_snapshot, opponent, seconds) };
        if let Some(camera) = playback.fly(&mut self.chase, self.interface.keys(), seconds) {
            return camera;
        }
        let camera = self.chase.follow(render_snapshot, opponent, seconds);
        playback.start_free_camera(&camera);
        camera
    }
}
