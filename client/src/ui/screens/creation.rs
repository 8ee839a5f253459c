//! Making a character, with a picture of it beside the choices.

use super::appearance;
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::game::{ATTRIBUTES, Command, Draft, GameTables};
use acdream_engine::net::messages::SkillAdvancementClass;
use acdream_engine::render::Camera;
use acdream_engine::space::{Frame, Position};
use acdream_engine::world::RenderObject;
use egui::{Align2, Button, Sense, Ui};
use glam::Vec3;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq)]
enum CreationPage {
    Heritage,
    Face,
    Clothes,
    Attributes,
    Skills,
    Town,
}

pub(super) struct Creation {
    draft: Draft,
    page: CreationPage,
    preview_object: Option<RenderObject>,
    /// The preview's heading in degrees. At 180 it faces the camera.
    heading: f32,
    /// Whether the server's objection, if there is one, is to this character.
    is_sent: bool,
    /// How many attribute points the player has agreed to do without.
    points_given_up: i64,
}

impl Creation {
    pub(super) fn new(tables: Arc<GameTables>) -> Option<Self> {
        let draft = Draft::new(tables)?;
        Some(Self {
            preview_object: draft.render_object(),
            draft,
            page: CreationPage::Heritage,
            heading: 195.0,
            is_sent: false,
            points_given_up: 0,
        })
    }

    pub(super) fn preview(&self) -> Option<(RenderObject, Camera)> {
        let mut preview_object = self.preview_object.clone()?;
        let height = preview_object.model.as_ref()?.setup.height.clamp(1.0, 5.0) * preview_object.scale;
        preview_object.position.frame = Frame::facing(Vec3::ZERO, self.heading);
        let (level, distance) = if self.page == CreationPage::Face { (0.88, 0.5) } else { (0.52, 1.3) };
        // The character stands to the right, clear of the choices.
        let target = Vec3::new(-0.3 * distance, 0.0, level) * height;
        let eye = Position { frame: Frame::at(target - Vec3::Y * distance * height), ..preview_object.position };
        Some((preview_object, Camera::new(&eye, target)))
    }

    /// Returns whether the player has gone back to the list of characters.
    pub(super) fn show(&mut self, ui: &Ui, context: &mut PanelContext<'_>, is_waiting: bool) -> bool {
        let background = ui.interact(context.ctx.content_rect(), egui::Id::unique("turntable"), Sense::DRAG);
        self.heading -= background.drag_delta().x;
        let appearance_of = |draft: &Draft| (draft.heritage().0, draft.gender().0, draft.features);
        let before = appearance_of(&self.draft);
        let went_back = widgets::card(context.ctx, "creation", Align2::LEFT_TOP, 440.0, |ui| {
            if is_waiting {
                ui.disable();
            }
            widgets::banner(ui, "A new character", 22.0);
            use CreationPage::*;
            let names = ["Heritage", "Face", "Clothes", "Attributes", "Skills", "Town"];
            widgets::tabs(
                ui,
                &mut self.page,
                [Heritage, Face, Clothes, Attributes, Skills, Town].into_iter().zip(names),
            );
            ui.separator();
            let height = (context.ctx.content_rect().height() - 300.0).clamp(60.0, 400.0);
            widgets::scroll(ui, names[self.page as usize], height, |ui| {
                ui.set_min_height(height);
                self.choices(ui, context);
            });
            ui.separator();
            self.finish(ui, context)
        });
        if before != appearance_of(&self.draft) {
            self.preview_object = self.draft.render_object();
        }
        went_back
    }

    fn choices(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>) {
        let draft = &mut self.draft;
        match self.page {
            CreationPage::Heritage => heritage(ui, context, draft),
            CreationPage::Face => appearance::face(ui, draft),
            CreationPage::Clothes => appearance::clothes(ui, draft),
            CreationPage::Attributes => attributes(ui, draft),
            CreationPage::Skills => skills(ui, draft),
            CreationPage::Town => town(ui, draft),
        }
    }

    /// Asks what is to become of unspent attribute points. Returns whether there is nothing to ask.
    fn settle_points(&mut self, ui: &mut Ui) -> bool {
        let left = self.draft.points_left();
        if left <= 0 || left == self.points_given_up {
            return true;
        }
        ui.colored_label(theme::BAD, format!("Unspent attribute points are lost for good, and you have {left}."));
        ui.horizontal(|ui| {
            if ui.button("Spread them").clicked() {
                self.draft.spread_points();
            }
            if ui.button("Give them up").clicked() {
                self.points_given_up = left;
            }
        });
        false
    }

    /// Shows the name and the buttons under the pages. Returns whether the player has gone back.
    fn finish(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>) -> bool {
        let name = widgets::field(ui, &mut self.draft.name, "Name", f32::INFINITY, Draft::LONGEST_NAME);
        if name.changed() {
            self.is_sent = false;
        }
        let finished = self.draft.finish();
        let flaw = finished.as_ref().err().filter(|_| !self.draft.name.is_empty()).map(ToString::to_string);
        let objection = context.state.lobby.objection.filter(|_| self.is_sent);
        if let Some(problem) = flaw.or(objection.map(|refusal| refusal.to_string())) {
            ui.colored_label(theme::BAD, widgets::sentence(&problem));
        }
        let are_points_settled = self.settle_points(ui);
        let is_asked = widgets::main_button(ui, "Create and enter the world", finished.is_ok() && are_points_settled)
            || widgets::is_entered(&name);
        if is_asked
            && are_points_settled
            && let Ok(character) = finished
        {
            self.is_sent = true;
            context.send(Command::CreateCharacter(Box::new(character)));
        }
        let mut went_back = false;
        widgets::row(ui, egui::RichText::new("Drag the picture to turn it.").small().weak(), |ui| {
            went_back = ui.button("Back").clicked()
        });
        went_back
    }
}

fn heritage(ui: &mut Ui, context: &mut PanelContext<'_>, draft: &mut Draft) {
    let (own, heritage) = draft.heritage().clone();
    let mut genders: Vec<_> = heritage.genders.iter().map(|(number, gender)| (*number, gender.name.as_str())).collect();
    genders.sort();
    let mut gender = draft.gender().0;
    widgets::tabs(ui, &mut gender, genders);
    if gender != draft.gender().0 {
        draft.set_gender(gender);
    }
    let mut all: Vec<_> =
        context.state.tables.creation().into_iter().flat_map(|creation| creation.heritage_groups.iter()).collect();
    all.sort_by_key(|(number, _)| *number);
    ui.columns_const(|[left, right]| {
        widgets::section(left, "Heritage");
        for (number, group) in all {
            if widgets::choice(left, *number == own, &group.name, "").clicked() && *number != own {
                draft.set_heritage(*number);
            }
        }
        widgets::section(right, "Profession");
        for (place, template) in heritage.templates.iter().enumerate() {
            if widgets::choice(right, place == draft.profession(), &template.name, "").clicked() {
                draft.set_profession(place);
            }
        }
        widgets::hint(right, "A profession sets attributes and skills, which you can then change.");
    });
}

fn town(ui: &mut Ui, draft: &mut Draft) {
    widgets::section(ui, "Where will you begin?");
    let mut chosen = draft.town;
    for (town, name) in draft.towns() {
        if widgets::choice(ui, draft.town == town, name, "").clicked() {
            chosen = town;
        }
    }
    draft.town = chosen;
}

fn attributes(ui: &mut Ui, draft: &mut Draft) {
    widgets::section(ui, &format!("Points left: {}", draft.points_left()));
    ui.spacing_mut().slider_width = 240.0;
    for (place, (_, name)) in ATTRIBUTES.iter().enumerate() {
        let mut points = draft.attributes[place];
        widgets::slider(ui, name, &mut points, Draft::POINTS, "");
        draft.set_attribute(place, points);
    }
    widgets::hint(ui, "Lower one to raise another. Endurance gives health and stamina, and Self gives mana.");
}

fn skills(ui: &mut Ui, draft: &mut Draft) {
    widgets::section(ui, &format!("Credits left: {}", draft.credits_left()));
    let tables = draft.tables.clone();
    let mut all: Vec<_> = tables.skills().iter().filter(|(_, info)| info.chargen_use).collect();
    all.sort_by_key(|(_, info)| &info.name);
    for (skill, info) in all {
        widgets::row(ui, &info.name, |ui| {
            for (training, word) in [
                (SkillAdvancementClass::Specialized, "Specialize"),
                (SkillAdvancementClass::Trained, "Train"),
                (SkillAdvancementClass::Untrained, "None"),
            ] {
                let cost = draft.cost(*skill, training);
                let is_chosen = draft.training(*skill) == training;
                let has_price =
                    training != SkillAdvancementClass::Untrained && cost <= draft.heritage().1.skill_credits.into();
                let label = if has_price { format!("{word} {cost}") } else { word.into() };
                let button =
                    Button::selectable(is_chosen, label).min_size(egui::vec2(32.0 + 7.5 * word.len() as f32, 22.0));
                let button = ui.add_enabled(is_chosen || draft.can_afford(*skill, training), button);
                if button.accessible_name(format!("{word} {}", info.name)).on_hover_text(&info.description).clicked() {
                    draft.set_training(*skill, training);
                }
            }
        });
    }
}
