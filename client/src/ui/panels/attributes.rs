//! The level, attributes and vitals, and spending experience on them.

use crate::settings::Panel;
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::game::{ATTRIBUTES, Command, Trait, VITALS};
use egui::{Button, RichText, Ui};

pub(super) fn show(context: &mut PanelContext<'_>) {
    let state = context.state;
    let sheet = context.state.sheet;
    context.page(Panel::Attributes, &state.name(state.player), super::SIDE_WIDTH, |ui, context| {
        let (gained, needed) = sheet.progress(state.tables).unwrap_or((1, 1));
        let level = format!("Level {}", sheet.level());
        let remaining = format!("{} to the next", widgets::format_number(needed.saturating_sub(gained)));
        widgets::gauge(ui, 18.0, gained as f32 / needed as f32, theme::AMBER, [&level, &remaining]);
        widgets::labelled_value(ui, "Total experience", widgets::format_number(sheet.total_experience()));
        widgets::labelled_value(ui, "Unspent experience", widgets::format_number(sheet.unspent_experience()));
        ui.separator();
        for (attribute, name) in ATTRIBUTES.iter() {
            raise_row(ui, context, name, Trait::Attribute(*attribute));
        }
        ui.separator();
        for (vital, name) in VITALS.iter() {
            raise_row(ui, context, name, Trait::Vital(*vital));
        }
    });
}

pub(super) fn value(ui: &mut Ui, context: &PanelContext<'_>, of: Trait) {
    ui.add_space(6.0);
    ui.label(RichText::new(context.state.sheet.value(of).to_string()).font(theme::bold(14.0)));
}

/// Shows an attribute, a vital or a skill, with buttons that raise it by one rank and by ten.
pub(super) fn raise_row(ui: &mut Ui, context: &mut PanelContext<'_>, name: &str, what: Trait) {
    let sheet = context.state.sheet;
    let tables = context.state.tables;
    widgets::row(ui, name, |ui| {
        for ranks in [10, 1] {
            let cost = sheet.cost_to_raise(tables, what, ranks);
            let is_affordable = cost.is_some_and(|cost| u64::from(cost) <= sheet.unspent_experience());
            let tip = cost.map_or("It can go no higher".into(), |cost| widgets::format_number(cost) + " experience");
            let button =
                ui.add_enabled(is_affordable, Button::new(format!("+{ranks}")).min_size(egui::vec2(42.0, 22.0)));
            let button = button.accessible_name(format!("Raise {name} by {ranks}"));
            if button.on_hover_text(&tip).on_disabled_hover_text(tip).clicked() {
                context.send(Command::Raise(what, ranks));
            }
        }
        value(ui, context, what);
    });
}
