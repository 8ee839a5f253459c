//! Using one thing on another many times over, and the queue of such work.

use crate::settings::Panel;
use crate::ui::layout::SIDE_WIDTH;
use crate::ui::{PanelContext, icons::Picture, slot, widgets};
use acdream_engine::game::{Command, Craft, Ingredient, MOST_CRAFTS};
use egui::{RichText, Ui};

pub(super) struct Crafting {
    times: u32,
}

impl Default for Crafting {
    fn default() -> Self {
        Self { times: 1 }
    }
}

/// A row that an item is dropped on, with its name and how many are left. Returns that number.
fn ingredient(ui: &mut Ui, context: &mut PanelContext<'_>, name: &str, chosen: &mut Option<Ingredient>) -> u32 {
    let state = context.state;
    let stock: Vec<_> = chosen.iter().flat_map(|ingredient| ingredient.stock(state)).collect();
    let count: u32 = stock.iter().map(|item| u32::from(item.weenie.count())).sum();
    ui.horizontal(|ui| {
        ui.set_min_width(ui.available_width());
        context.tile(ui, slot::SIDE, name, stock.first().map(|item| Picture::of_item(&item.weenie)), false);
        match chosen {
            Some(ingredient) => widgets::row(ui, &ingredient.name, |ui| {
                ui.label(RichText::new(format!("{} left", widgets::format_number(count))).small().weak());
            }),
            None => widgets::hint(ui, format!("{name}: drag it here.")),
        }
        if let Some(item) = slot::dropped_in(ui).filter(|item| state.owns(*item)) {
            *chosen = state.object(item).map(Ingredient::of);
        }
    });
    count
}

impl Crafting {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>) {
        context.page(Panel::Crafting, "Crafting", SIDE_WIDTH, |ui, context| {
            let mut tool = context.ui_state.craft_tool.take();
            let mut target = context.ui_state.craft_target.take();
            let tools = ingredient(ui, context, "What to use", &mut tool);
            let targets = ingredient(ui, context, "What to use it on", &mut target);
            let pair = tool.clone().zip(target.clone()).filter(|_| tools > 0 && targets > 0);
            let craft = pair.map(|(tool, target)| Command::Craft(Craft { tool, target, times: self.times }));
            widgets::row(ui, "", |ui| {
                let is_busy = !context.state.interactions.crafts.is_empty();
                context.optional_button(ui, if is_busy { "Add to the queue" } else { "Begin" }, craft);
                // One of the two may last, as a mortar or a sword does.
                if ui.button("Most").on_hover_text("Goes on until one of the two is used up").clicked() {
                    self.times = tools.max(targets);
                }
                let times = egui::DragValue::new(&mut self.times).range(1..=MOST_CRAFTS).prefix("× ");
                ui.add(times).accessible_name("Times");
            });
            context.ui_state.craft_tool = tool;
            context.ui_state.craft_target = target;
            queue(ui, context);
        });
    }
}

fn queue(ui: &mut Ui, context: &mut PanelContext<'_>) {
    let crafts = &context.state.interactions.crafts;
    ui.separator();
    if crafts.is_empty() {
        widgets::hint(ui, "When a stack or a bag is used up, the next of its kind is taken. A refusal ends the run.");
        return;
    }
    widgets::list(ui, "queue", 160.0, 22.0, crafts.len(), |ui, index| {
        let Craft { tool, target, times } = &crafts[index];
        widgets::row(ui, format!("{} on {}", tool.name, target.name), |ui| {
            ui.label(RichText::new(format!("{times} to go")).small().weak());
        });
    });
    widgets::row(ui, "", |ui| context.command_button(ui, "Stop", Command::StopCrafting));
}
