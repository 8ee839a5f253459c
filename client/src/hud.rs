//! What is drawn over the world: chat, coordinates, names, and the choice of character.

use acdream_engine::game::{ChatLine, Command, LONGEST_LINE, Phase};
use acdream_engine::link::Snapshot;
use acdream_engine::net::messages::{Character, ChatType};
use acdream_engine::space::MapCoordinates;
use egui::{Align2, Color32, Context, FontId, Key, Pos2, RichText, Ui, vec2};
use std::collections::VecDeque;

const KEPT_LINES: usize = 200;
const MARGIN: f32 = 12.0;
pub(crate) const PARCHMENT: Color32 = Color32::from_rgb(240, 230, 205);
const HINT: &str = "W X move · A D turn · Z C sidestep · Space jumps · Enter chats";

pub(crate) struct Label {
    pub name: std::sync::Arc<str>,
    /// On the screen, from 0 to 1.
    pub at: glam::Vec2,
    pub is_selected: bool,
}

#[derive(Default)]
pub(crate) struct Hud {
    pub characters: Vec<Character>,
    lines: VecDeque<(Color32, String)>,
    draft: String,
}

impl Hud {
    pub(crate) fn hear(&mut self, line: &ChatLine) {
        let color = match line.kind {
            ChatType::Speech => Color32::WHITE,
            ChatType::Tell => Color32::from_rgb(255, 230, 110),
            ChatType::Emote => Color32::LIGHT_GRAY,
            _ => Color32::from_rgb(160, 230, 160),
        };
        self.lines.push_back((color, line.to_string()));
        self.lines.drain(..self.lines.len().saturating_sub(KEPT_LINES));
    }

    pub(crate) fn show(&mut self, ui: &Ui, snapshot: &Snapshot, labels: &[Label]) -> Option<Command> {
        let screen = ui.ctx().content_rect();
        for Label { name, at, is_selected } in labels {
            let (name, ink) =
                if *is_selected { (format!("[ {name} ]"), Color32::GOLD) } else { (name.to_string(), PARCHMENT) };
            let at = Pos2::new(screen.width() * at.x, screen.height() * at.y);
            for (offset, color) in [(vec2(1.0, 1.0), Color32::BLACK), (vec2(0.0, 0.0), ink)] {
                ui.painter().text(at + offset, Align2::CENTER_BOTTOM, &name, FontId::proportional(14.0), color);
            }
        }
        if let Some(sight) = &snapshot.sight {
            let place = if sight.position.cell.is_indoors() {
                "Indoors".into()
            } else {
                MapCoordinates::of(&sight.position).to_string()
            };
            panel(ui.ctx(), "place", Align2::RIGHT_TOP, |ui| {
                ui.add(egui::Label::new(RichText::new(place).color(PARCHMENT)).extend())
            });
        }
        if let Some(charge) = snapshot.jump_charge {
            panel(ui.ctx(), "jump", Align2::CENTER_BOTTOM, |ui| {
                ui.add(egui::ProgressBar::new(charge).desired_width(160.0))
            });
        }
        let status = match snapshot.phase {
            Phase::Playing if snapshot.replay.is_some() && snapshot.sight.is_none() => {
                "The recorded player has not entered the world"
            }
            Phase::Playing if snapshot.replay.is_some() => {
                panel(ui.ctx(), "chat", Align2::LEFT_BOTTOM, |ui| self.transcript(ui));
                return None;
            }
            Phase::Playing => return panel(ui.ctx(), "chat", Align2::LEFT_BOTTOM, |ui| self.chat(ui)),
            Phase::Choosing => return panel(ui.ctx(), "characters", Align2::CENTER_CENTER, |ui| self.choose(ui)),
            Phase::LoggingIn | Phase::Creating => "Logging in…",
            Phase::Entering(_) | Phase::InPortal => "Entering the world…",
            _ => "Logging out…",
        };
        panel(ui.ctx(), "status", Align2::CENTER_CENTER, |ui| {
            ui.add(egui::Label::new(RichText::new(status).heading().color(PARCHMENT)).extend())
        });
        None
    }

    /// Enter takes the first, which is the one last played.
    fn choose(&self, ui: &mut Ui) -> Option<Command> {
        ui.heading(RichText::new("Choose a character").color(PARCHMENT));
        let mut chosen = self.characters.first().filter(|_| ui.input(|input| input.key_pressed(Key::Enter)));
        for character in &self.characters {
            if ui.add_sized([240.0, 28.0], egui::Button::new(&character.name)).clicked() {
                chosen = Some(character);
            }
        }
        chosen.map(|character| Command::EnterWorld(character.character_id))
    }

    fn transcript(&self, ui: &mut Ui) {
        ui.set_width(420.0_f32.min(ui.ctx().content_rect().width() - 4.0 * MARGIN).max(1.0));
        egui::ScrollArea::vertical()
            .min_scrolled_height(120.0)
            .max_height(120.0)
            .auto_shrink([false, true])
            .stick_to_bottom(true)
            .show(ui, |ui| {
                self.lines.iter().for_each(|(color, line)| _ = ui.colored_label(*color, line));
            });
    }

    fn chat(&mut self, ui: &mut Ui) -> Option<Command> {
        self.transcript(ui);
        let entry = ui.add(
            egui::TextEdit::singleline(&mut self.draft)
                .hint_text(HINT)
                .char_limit(LONGEST_LINE)
                .desired_width(f32::INFINITY),
        );
        match ui.input(|input| input.key_pressed(Key::Enter)) {
            true if entry.lost_focus() => return Some(Command::Say(std::mem::take(&mut self.draft))),
            true => entry.request_focus(),
            false => {}
        }
        None
    }
}

pub(crate) fn panel<T>(context: &Context, name: &str, corner: Align2, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = egui::Frame::new().fill(Color32::from_black_alpha(170)).corner_radius(4).inner_margin(8);
    let area = egui::Area::new(egui::Id::unique(name)).anchor(corner, corner.to_sign() * -MARGIN);
    area.show(context, |ui| frame.show(ui, contents).inner).inner
}

#[cfg(test)]
mod tests {
    /// Without its `default_fonts` feature, egui draws every letter as the same empty box.
    #[test]
    fn there_are_fonts_to_write_with() {
        assert!(!egui::FontDefinitions::default().font_data.is_empty());
    }
}
