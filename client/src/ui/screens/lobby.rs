//! An account's characters.

use super::creation::Creation;
use crate::portraits::Portraits;
use crate::ui::{PanelContext, figure, theme, widgets};
use acdream_engine::game::{Command, GameState, Phase};
use acdream_engine::net::messages::Character;
use acdream_engine::render::Camera;
use acdream_engine::space::Guid;
use acdream_engine::world::RenderObject;
use egui::{Align2, Key, RichText, Ui, UiBuilder, vec2};

const CARD_WIDTH: f32 = 340.0;

#[derive(Default)]
pub(in crate::ui) struct Lobby {
    chosen: Option<Guid>,
    creation: Option<Creation>,
    /// The character whose figure was last looked for, and that figure.
    figure: Option<(Guid, Option<RenderObject>)>,
}

impl Lobby {
    pub(in crate::ui) fn preview(&self) -> Option<(RenderObject, Camera)> {
        self.creation.as_ref()?.preview()
    }

    pub(in crate::ui) fn show(
        &mut self,
        ui: &mut Ui,
        context: &mut PanelContext<'_>,
        phase: Phase,
        portraits: &Portraits,
    ) {
        if self.preview().is_none() {
            theme::backdrop(ui);
        }
        match &mut self.creation {
            Some(creation) => {
                let went_back = creation.show(ui, context, phase == Phase::Creating);
                if went_back {
                    self.creation = None;
                }
            }
            None => {
                widgets::card(context.ctx, "lobby", Align2::CENTER_CENTER, CARD_WIDTH, |ui| self.list(ui, context));
                self.show_figure(ui, context.state, portraits);
            }
        }
    }

    fn chosen<'a>(&self, state: GameState<'a>) -> Option<&'a Character> {
        let characters = &state.lobby.characters;
        characters.iter().find(|character| Some(character.character_id) == self.chosen).or(characters.first())
    }

    /// The chosen character stands to the right of the list, if it has been played here.
    fn show_figure(&mut self, ui: &mut Ui, state: GameState<'_>, portraits: &Portraits) {
        let Some(Character { character_id, name, .. }) = self.chosen(state) else { return };
        let known = self.figure.take().filter(|(guid, _)| guid == character_id);
        let look_up = || (*character_id, portraits.figure(state.lobby, name, &state.tables.assets));
        let (_, Some(object)) = self.figure.insert(known.unwrap_or_else(look_up)) else { return };
        let screen = ui.ctx().content_rect();
        let size = vec2(0.3, 0.6) * screen.height();
        let place = Align2::LEFT_CENTER.anchor_size(screen.center() + vec2(CARD_WIDTH / 2.0 + 40.0, 0.0), size);
        figure::show(
            &mut ui.new_child(UiBuilder::new().max_rect(place)),
            "The chosen character",
            size,
            vec![object.clone()],
        );
    }

    fn list(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>) {
        let lobby = context.state.lobby;
        let chosen = self.chosen(context.state);
        widgets::banner(ui, if lobby.world.is_empty() { "Characters" } else { &lobby.world }, 22.0);
        ui.vertical_centered(|ui| {
            widgets::hint(ui, format!("{} · {} of {} characters", lobby.account, lobby.characters.len(), lobby.slots))
        });
        ui.separator();
        let mut is_entering =
            ui.input(|input| input.key_pressed(Key::Enter)) && ui.memory(|memory| memory.focused().is_none());
        widgets::scroll(ui, "characters", (context.ctx.content_rect().height() - 220.0).max(60.0), |ui| {
            ui.spacing_mut().interact_size.y = 30.0;
            for character in &lobby.characters {
                let note = if character.seconds_greyed_out == 0 { "" } else { "being deleted" };
                let name = RichText::new(&character.name).size(16.0);
                let row = widgets::choice(ui, chosen == Some(character), name, note);
                if row.clicked() {
                    self.chosen = Some(character.character_id);
                }
                is_entering |= row.double_clicked() && chosen == Some(character);
            }
            if lobby.characters.is_empty() {
                ui.label("This account has no characters yet.");
            }
        });
        ui.separator();
        if let Some(objection) = &lobby.objection {
            ui.colored_label(theme::BAD, widgets::sentence(&objection.to_string()));
        }
        let playable =
            chosen.filter(|character| character.seconds_greyed_out == 0).map(|character| character.character_id);
        is_entering |= widgets::main_button(ui, "Enter the world", playable.is_some());
        if is_entering && let Some(guid) = playable {
            context.send(Command::EnterWorld(guid));
        }
        widgets::row(ui, "", |ui| {
            context.command_button(ui, "Leave", Command::LogOut);
            match chosen {
                Some(character) if playable.is_none() => {
                    context.command_button(ui, "Restore", Command::RestoreCharacter(character.character_id))
                }
                Some(character) => {
                    let warning = format!(
                        "{} can be restored for a while, an hour on most servers, and is then gone for good.",
                        character.name
                    );
                    context.confirm_button(ui, "Delete", &warning, Command::DeleteCharacter(character.character_id));
                }
                None => {}
            }
            let can_create = lobby.characters.len() < lobby.slots && context.state.tables.creation().is_some();
            if ui.add_enabled(can_create, egui::Button::new("New character")).clicked() {
                self.creation = Creation::new(context.state.tables.clone());
            }
        });
    }
}
