//! Skills by their training, and spending experience and credits on them.

use super::attributes::{WIDTH, raise_row, value};
use crate::settings::Panel;
use crate::ui::{PanelContext, icons::Picture, theme, widgets};
use acdream_engine::dat::records::{Skill, SkillInfo};
use acdream_engine::game::{Command, GameState, Trait};
use acdream_engine::land::Icon;
use acdream_engine::net::messages::SkillAdvancementClass::{self, Specialized, Trained, Untrained};
use egui::{RichText, Ui};

const ROW: f32 = 22.0;
const LIST_HEIGHT: f32 = 290.0;

enum Row<'a> {
    Heading(SkillAdvancementClass),
    Skill(Skill, &'a SkillInfo),
}

pub(super) fn show(context: &mut PanelContext<'_>) {
    let state = context.state;
    context.page(Panel::Skills, "Skills", WIDTH, |ui, context| {
        widgets::labelled_value(ui, "Unspent experience", widgets::format_number(state.sheet.unspent_experience()));
        widgets::labelled_value(ui, "Skill credits", state.sheet.skill_credits().to_string());
        let rows = rows(state);
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::rows_in_sight(ui, "skills", LIST_HEIGHT, ROW, rows.len(), |ui, in_sight| {
            for row in &rows[in_sight] {
                ui.horizontal(|ui| match *row {
                    Row::Heading(training) => {
                        ui.label(RichText::new(training.to_string()).font(theme::bold(13.0)).color(theme::GOLD));
                    }
                    Row::Skill(skill, info) => skill_row(ui, context, skill, info),
                });
            }
        });
    });
}

fn rows(state: GameState<'_>) -> Vec<Row<'_>> {
    let mut skills: Vec<_> = state.tables.skills().iter().collect();
    skills.sort_by_key(|(_, info)| &info.name);
    let mut rows = Vec::new();
    for training in [Specialized, Trained, Untrained] {
        let mut alike =
            skills.iter().filter(|(skill, _)| state.sheet.skill_level(*skill).training_level == training).peekable();
        rows.extend(alike.peek().map(|_| Row::Heading(training)));
        rows.extend(alike.map(|(skill, info)| Row::Skill(*skill, info)));
    }
    rows
}

fn skill_row(ui: &mut Ui, context: &mut PanelContext<'_>, skill: Skill, info: &SkillInfo) {
    let sheet = context.state.sheet;
    let picture = Picture { icon: Icon::plain(info.icon_id), name: &info.name };
    let tile = context.tile(ui, ROW, &format!("About {}", info.name), Some(picture), false);
    tile.on_hover_text(&info.description);
    let Some(cost) = sheet.cost_to_train(context.state.tables, skill) else {
        raise_row(ui, context, &info.name, Trait::Skill(skill));
        return;
    };
    widgets::row(ui, &info.name, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.add_enabled_ui(cost <= sheet.skill_credits(), |ui| {
            ui.set_min_width(108.0);
            let warning = format!("Training {} takes {cost} of your skill credits.", info.name);
            context.confirm_button(ui, &format!("Train for {cost}"), &warning, Command::Train(skill));
        });
        value(ui, sheet, Trait::Skill(skill));
    });
}
