//! The interface. It reads a snapshot of the game and asks for things; the rules are the engine's.
//!
//! It needs no window and no GPU: keys come in through [`Interface::key`], and all else through egui.

mod actions;
mod basket;
mod desk;
mod icons;
mod keyboard;
mod panels;
mod scene;
mod screens;
mod slot;
#[cfg(test)]
mod tests;
pub(crate) mod theme;
pub(crate) mod widgets;

pub(crate) use scene::View;

use crate::input::{Keys, Lens};
use crate::settings::Settings;
use acdream_engine::game::{CharacterChoice, ChatLine, Command, Ending, Event, Phase};
use acdream_engine::link::Snapshot;
use acdream_engine::render::Camera;
use acdream_engine::world::RenderObject;
use desk::{PanelContext, UiState};
use egui::Ui;
use glam::Vec2;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Request {
    Game(Command),
    /// Degrees rightwards and downwards.
    Look(Vec2),
    /// Positive steps go nearer.
    Zoom(f32),
    Lens(Lens),
    Screenshot,
    Reconnect(CharacterChoice),
    Launcher,
    Quit,
}

#[derive(Default)]
pub(crate) struct Interface {
    keyboard: keyboard::Keyboard,
    drawer: UiState,
    chat: panels::Chat,
    panels: panels::Panels,
    scene: scene::Scene,
    lobby: screens::Lobby,
    /// Why the connection is gone.
    pub ending: Option<Ending>,
    /// The character to come back as.
    playing: Option<String>,
}

impl Interface {
    pub(crate) fn hear(&mut self, event: &Event) {
        match event {
            Event::Chat(line) => self.chat.hear(line.clone()),
            Event::Outcome(outcome) => {
                outcome.complaint().into_iter().for_each(|text| self.chat.hear(ChatLine::notice(text)));
                self.scene.hear(outcome);
            }
            // The game forgets the keys between characters, and the player's fingers do not.
            Event::Arrived(_) => self.keyboard.repeat(&mut self.drawer.requests),
            Event::Ended(ending) => self.ending = Some(ending.clone()).filter(|it| *it != Ending::LoggedOut),
            _ => {}
        }
    }

    pub(crate) fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.drawer.requests)
    }

    pub(crate) fn keys(&self) -> &Keys {
        &self.keyboard.keys
    }

    /// A character in the making, which is drawn in the place of the world.
    pub(crate) fn preview(&self) -> Option<(RenderObject, Camera)> {
        self.lobby.preview().filter(|_| self.ending.is_none())
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, settings: &mut Settings, snapshot: &Snapshot, view: Option<View<'_>>) {
        let ctx = ui.ctx().clone();
        let mut desk = PanelContext::new(&ctx, &snapshot.outlook, settings, &mut self.drawer);
        let view = view.filter(|_| self.ending.is_none() && matches!(snapshot.phase, Phase::Playing | Phase::InPortal));
        self.keyboard.set_in_world(view.is_some(), &mut desk.drawer.requests);
        match (&self.ending, view) {
            (Some(ending), _) => screens::farewell(ui, &mut desk, ending, self.playing.as_deref()),
            (_, Some(view)) => {
                self.playing = desk.outlook.me().map(|it| it.weenie.name.clone());
                self.keyboard.move_camera(&mut desk);
                for action in std::mem::take(&mut self.keyboard.pressed) {
                    actions::perform(action, &mut desk, &mut self.panels.combat);
                }
                self.scene.show(ui, &mut desk, &view, snapshot);
                self.chat.show(&mut desk);
                self.panels.show(&mut desk, view.sight, &mut self.keyboard.rebinding);
                self.lobby = screens::Lobby::default();
            }
            _ if matches!(snapshot.phase, Phase::Choosing | Phase::Creating) => {
                (self.panels, self.playing) = Default::default();
                self.lobby.show(ui, &mut desk, snapshot.phase);
            }
            _ => {
                self.lobby = screens::Lobby::default();
                screens::waiting(ui, &mut desk, snapshot);
            }
        }
    }
}
