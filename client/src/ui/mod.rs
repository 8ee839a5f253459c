//! The interface. It reads a snapshot of the game and asks for things; the rules are the engine's.
//!
//! It needs no window and no GPU: keys come in through [`Interface::key`], and all else through egui.

mod actions;
mod checklist;
mod context;
mod emblems;
mod entry;
mod figure;
mod icons;
mod item_handling;
mod item_list;
mod key_routing;
mod keyboard;
mod layout;
mod map_memory;
mod panels;
mod path_field;
mod plugin_state;
mod plugins;
mod request;
mod screens;
mod slot;
mod sounds;
mod target_marks;
#[cfg(test)]
mod tests;
pub(crate) mod theme;
mod vtank;
pub(crate) mod widgets;
mod world_overlay;
mod world_view;

pub(crate) use request::UiRequest;
pub(crate) use world_view::WorldView;

use crate::input::Keys;
use crate::places::SeenPlaces;
use crate::portraits::Portraits;
use crate::settings::Settings;
use acdream_engine::dat::records::SoundType;
use acdream_engine::driver::Snapshot;
use acdream_engine::game::{ChatLine, CommandError, Ending, Event, Phase, Prompt, Refusal};
use acdream_engine::net::messages::CharacterOption;
use acdream_engine::render::{Camera, Line, Quality};
use acdream_engine::script::plugin::{Layer, PluginLink};
use acdream_engine::script::vtank::MacroLink;
use acdream_engine::wire::printable;
use acdream_engine::world::{RenderObject, RenderSnapshot};
use context::{PanelContext, UiState};
use egui::Ui;

#[derive(Default)]
pub(crate) struct Interface {
    keyboard: keyboard::Keyboard,
    ui_state: UiState,
    chat: panels::Chat,
    panels: panels::Panels,
    overlay: world_overlay::WorldOverlay,
    vtank: vtank::MacroPanel,
    lobby: screens::Lobby,
    sounds: sounds::Sounds,
    pub portraits: Portraits,
    /// Why the connection is gone.
    pub ending: Option<Ending>,
    /// The name of the character that a reconnection logs in as.
    playing: Option<String>,
    has_alert: bool,
}

impl Interface {
    pub(crate) fn handle_event(&mut self, event: &Event) {
        self.ui_state.map.handle_event(event);
        match event {
            Event::Chat(line) => self.add_to_chat(line.clone()),
            Event::Finished { result: Err(error), .. } => self.show_error(error),
            Event::Refused(refusal) => self.show_error(&CommandError::Server(refusal.clone())),
            // The game forgets the movement between characters, but the player may still be holding the keys.
            Event::Arrived(_) => {
                self.keyboard.end_autorun(&mut self.ui_state.requests);
                self.keyboard.repeat(&mut self.ui_state.requests);
            }
            Event::Prompt(Prompt::Split(stack)) => self.ui_state.splitting = Some(*stack),
            Event::Prompt(Prompt::Tell(name)) => self.ui_state.telling = Some(name.clone()),
            Event::Question(_) => self.sounds.play(SoundType::UIGeneralQuery),
            Event::Interrupted => self.keyboard.end_autorun(&mut self.ui_state.requests),
            Event::Ended(ending) => self.ending = Some(ending.clone()).filter(|ending| *ending != Ending::LoggedOut),
            _ => self.overlay.handle_event(event),
        }
    }

    /// The terminal gets each line too.
    fn add_to_chat(&mut self, line: ChatLine) {
        tracing::info!("{}", printable(&line.to_string()));
        if self.chat.is_worth_an_alert(&line) {
            self.sounds.play(SoundType::UIBell);
            self.has_alert = true;
        }
        self.chat.push_line(line);
    }

    /// Whether something has come since the last call that a player in another window would want to know of.
    pub(crate) fn take_alert(&mut self) -> bool {
        std::mem::take(&mut self.has_alert)
    }

    /// Says where logs of the chat are kept.
    pub(crate) fn set_log_folder(&mut self, folder: Option<std::path::PathBuf>) {
        self.chat.log.folder = folder;
    }

    fn show_error(&mut self, error: &CommandError) {
        // The mouse goes on steering through a teleport or a death, which is not worth a line for each frame.
        // A line that was typed is never lost in silence.
        let is_obvious =
            matches!(error, CommandError::Refused(Refusal::InPortal | Refusal::Dead | Refusal::NotInWorld));
        if let Some(text) = error.notice() {
            self.overlay.show_notice(text.clone());
            if !is_obvious || self.chat.take_has_just_sent() {
                self.sounds.play(SoundType::UIGeneralError);
                self.add_to_chat(ChatLine::notice(text));
            }
        }
    }

    /// Has the icons and the map drawn again, from dats that have been patched.
    pub(crate) fn forget_pictures(&mut self) {
        self.ui_state.icons = Default::default();
        self.ui_state.emblems = Default::default();
        self.panels.redraw_map();
    }

    /// Gives the map what the player has seen of this server before.
    pub(crate) fn set_seen_places(&mut self, seen: SeenPlaces) {
        self.ui_state.map.seen = seen;
    }

    /// Says which plugins to show, in place of those of an earlier connection.
    pub(crate) fn set_plugins(&mut self, link: Option<PluginLink>) {
        self.ui_state.plugins = plugin_state::PluginState::connected_to(link);
    }

    /// Says which macro to show, and where its profiles are unless the settings say otherwise.
    pub(crate) fn set_macro(&mut self, link: Option<MacroLink>, folder: Option<std::path::PathBuf>) {
        self.vtank.connect(link, folder);
    }

    /// The lines that plugins and the macro draw in the world.
    pub(crate) fn plugin_lines(&self, render_snapshot: &RenderSnapshot, camera: &Camera) -> Vec<Line> {
        plugins::hideable_lines(self.ui_state.shapes(Layer::World), render_snapshot, camera)
    }

    pub(crate) fn take_requests(&mut self) -> Vec<UiRequest> {
        std::mem::take(&mut self.ui_state.requests)
    }

    /// The interface's sounds that have fallen due since the last call.
    pub(crate) fn take_sounds(&mut self) -> Vec<SoundType> {
        self.sounds.take()
    }

    /// Says whether the tunnel of portal space is drawn under the interface.
    pub(crate) fn set_has_tunnel(&mut self, has_tunnel: bool) {
        self.overlay.has_tunnel = has_tunnel;
    }

    /// Says what the device can keep up with, which the options show.
    pub(crate) fn set_usual_quality(&mut self, quality: Quality) {
        self.ui_state.usual_quality = Some(quality);
    }

    pub(crate) fn keys(&self) -> &Keys {
        &self.keyboard.keys
    }

    /// Returns the character that is being created, which is drawn in place of the world.
    pub(crate) fn preview(&self) -> Option<(RenderObject, Camera)> {
        self.lobby.preview().filter(|_| self.ending.is_none())
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        settings: &mut Settings,
        snapshot: &Snapshot,
        view: Option<WorldView<'_>>,
    ) {
        let ctx = ui.ctx().clone();
        let mut context = PanelContext::new(&ctx, snapshot.state(), settings, &mut self.ui_state);
        let phase = snapshot.state().phase;
        let is_in_world = self.ending.is_none() && matches!(phase, Phase::Playing | Phase::InPortal);
        let view = view.filter(|_| is_in_world);
        self.keyboard.set_in_world(view.is_some(), &mut context.ui_state.requests);
        if phase == Phase::InPortal {
            self.keyboard.end_autorun(&mut context.ui_state.requests);
        }
        if let Some(ending) = &self.ending {
            screens::disconnected(ui, &mut context, ending, self.playing.as_deref());
        } else if let Some(view) = view {
            self.playing = context.state.me().map(|player| player.weenie.name.clone());
            if let Some(player) = context.state.me().filter(|_| snapshot.replay.is_none()) {
                self.portraits.watch(context.state.lobby, player);
            }
            self.keyboard.keys.walks_by_default = !context.has_option(CharacterOption::RunAsDefaultMovement);
            self.keyboard.move_camera(&mut context);
            actions::perform(&mut self.keyboard.pressed, &mut context);
            if let Some(warning) = self.panels.enchantments.update(context.state) {
                self.overlay.show_notice(warning.clone());
                self.sounds.play(SoundType::UITransientMessage);
                self.chat.push_line(ChatLine::notice(warning));
            }
            self.overlay.show(ui, &mut context, &view, snapshot);
            if snapshot.is_server_silent && snapshot.replay.is_none() {
                screens::waiting_for_server(&ctx);
            } else if let Some(progress) = snapshot.patching {
                screens::waiting_for_land(&ctx, progress);
            }
            self.chat.show(&mut context);
            self.panels.show(&mut context, view.render_snapshot, &mut self.keyboard.rebinding);
            plugins::show(&mut context);
            self.vtank.show(&mut context);
            self.lobby = screens::Lobby::default();
        } else if matches!(phase, Phase::Choosing | Phase::Creating) {
            self.panels = panels::Panels::default();
            self.playing = None;
            context.ui_state.forget_items();
            self.vtank.leave_world();
            self.portraits.save();
            self.lobby.show(ui, &mut context, phase, &self.portraits);
        } else {
            self.lobby = screens::Lobby::default();
            screens::waiting(ui, &mut context, snapshot);
        }
        self.sounds.listen(&ctx);
    }
}
