//! How many of each spell component the player carries.

use crate::settings::Panel;
use crate::ui::{PanelContext, widgets};
use acdream_engine::land::Icon;

pub(super) fn show(context: &mut PanelContext<'_>) {
    context.page(Panel::Components, "Spell components", super::SIDE_WIDTH, |ui, context| {
        let components = context.state.components();
        if components.is_empty() {
            widgets::hint(ui, "You carry none. Casting burns them, and a mage's shop sells them.");
        }
        widgets::scroll(ui, "components", 350.0, |ui| {
            for (name, (item, count)) in components {
                ui.horizontal(|ui| {
                    context.tile(ui, 26.0, &format!("Icon of {name}"), Some(Icon::plain(item.weenie.icon)), false);
                    widgets::row(ui, name, |ui| {
                        ui.label(widgets::format_number(count));
                    });
                });
            }
        });
    });
}
