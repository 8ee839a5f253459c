//! Skills by their training, and spending experience and credits on them.

use super::attributes::{raise_row, value};
use crate::settings::Panel;
use crate::ui::{PanelContext, widgets};
use acdream_engine::dat::records::{Skill, SkillInfo};
use acdream_engine::game::{Command, Trait};
use acdream_engine::land::Icon;
use acdream_engine::net::messages::SkillAdvancementClass;
use egui::Ui;

pub(super) fn show(context: &mut PanelContext<'_>) {
    let sheet = context.state.sheet;
    let tables = context.state.tables;
    context.page(Panel::Skills, "Skills", super::SIDE_WIDTH, |ui, context| {
        widgets::labelled_value(ui, "Unspent experience", widgets::format_number(sheet.unspent_experience()));
        widgets::labelled_value(ui, "Skill credits", sheet.skill_credits().to_string());
        let mut skills: Vec<_> = tables.skills().iter().collect();
        skills.sort_by_key(|(_, info)| &info.name);
        widgets::scroll(ui, "skills", 310.0, |ui| {
            for training in
                [SkillAdvancementClass::Specialized, SkillAdvancementClass::Trained, SkillAdvancementClass::Untrained]
            {
                let alike = skills.iter().filter(|(skill, _)| sheet.skill_level(*skill).training_level == training);
                for (place, (skill, info)) in alike.enumerate() {
                    if place == 0 {
                        widgets::section(ui, &training.to_string());
                    }
                    ui.horizontal(|ui| row(ui, context, *skill, info));
                }
            }
        });
    });
}

fn row(ui: &mut Ui, context: &mut PanelContext<'_>, skill: Skill, info: &SkillInfo) {
    let sheet = context.state.sheet;
    context
        .tile(ui, 22.0, &format!("About {}", info.name), Some(Icon::plain(info.icon_id)), false)
        .on_hover_text(&info.description);
    let Some(cost) = sheet.cost_to_train(context.state.tables, skill) else {
        raise_row(ui, context, &info.name, Trait::Skill(skill));
        return;
    };
    widgets::row(ui, &info.name, |ui| {
        ui.add_enabled_ui(cost <= sheet.skill_credits(), |ui| {
            ui.set_min_width(90.0);
            let warning = format!("Training {} takes {cost} of your skill credits.", info.name);
            context.confirm_button(ui, &format!("Train for {cost}"), &warning, Command::Train(skill));
        });
        value(ui, context, Trait::Skill(skill));
    });
}
