//! The fellows' health, stamina and mana, while the fellowship's own panel is closed.

use crate::settings::Panel;
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::game::{Command, Destination};
use acdream_engine::net::messages::Fellow;
use acdream_engine::space::Guid;
use egui::{Sense, Stroke, StrokeKind, Ui};

const WIDTH: f32 = 140.0;

pub(super) fn show(context: &mut PanelContext<'_>) {
    let state = context.state;
    let Some(fellowship) = &state.interactions.fellowship else { return };
    let mut others: Vec<_> = fellowship.members.iter().filter(|(id, _)| *id != state.player).collect();
    if others.is_empty() || context.settings.interface.hide_fellows || context.is_open(Panel::Fellowship) {
        return;
    }
    others.sort_by_key(|(_, fellow)| &fellow.name);
    context.untitled_panel(Panel::Fellows, WIDTH, |ui, context| {
        for (id, fellow) in others {
            bars(ui, context, *id, fellow);
        }
    });
}

/// Health, stamina and mana, each as it is now and at most.
pub(super) fn vitals_of(fellow: &Fellow) -> [(u32, u32); 3] {
    [
        (fellow.current_health, fellow.max_health),
        (fellow.current_stamina, fellow.max_stamina),
        (fellow.current_mana, fellow.max_mana),
    ]
}

fn bars(ui: &mut Ui, context: &mut PanelContext<'_>, id: Guid, fellow: &Fellow) {
    let vitals = vitals_of(fellow);
    let rows = [(16.0, fellow.name.as_str()), (5.0, ""), (5.0, "")];
    let shown = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (((now, max), color), (height, name)) in vitals.into_iter().zip(theme::VITALS).zip(rows) {
            widgets::gauge(ui, height, now as f32 / max as f32, color, [name, ""]);
        }
    });
    let whole = ui.interact(shown.response.rect, ui.unique_id().with(id), Sense::CLICK);
    let whole = widgets::named(whole, &format!("Bars of {}", fellow.name)).on_hover_ui(|ui| {
        ui.colored_label(theme::GOLD, format!("{}, level {}", fellow.name, fellow.level));
        for ((now, max), (_, name)) in vitals.into_iter().zip(acdream_engine::game::VITALS) {
            widgets::hint(ui, format!("{name} {now} / {max}"));
        }
    });
    if context.state.interactions.selected == Some(id) {
        ui.painter().rect_stroke(whole.rect, 0, Stroke::new(1.5, theme::GOLD), StrokeKind::Outside);
    }
    if whole.clicked() {
        context.send(Command::Select(Some(id)));
    }
    context.accept_drop(&whole, Destination::Onto(id));
}
