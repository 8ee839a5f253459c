//! A list of carried items to tick, for selling or salvaging several at once.

use super::{PanelContext, slot, widgets};
use acdream_engine::land::Icon;
use acdream_engine::net::messages::{ContainerType, WeenieDescription};
use acdream_engine::space::Guid;
use acdream_engine::world::WorldObject;
use egui::Ui;
use std::collections::BTreeSet;

#[derive(Default)]
pub(super) struct ItemChecklist(BTreeSet<Guid>);

impl ItemChecklist {
    /// Ticks an item that is dropped on the panel, and says whether one was.
    pub(super) fn tick_dropped(&mut self, ui: &Ui) -> bool {
        let Some(item) = slot::dropped_in(ui) else { return false };
        self.0.insert(item);
        true
    }

    /// Lists the items for which `note` gives a text, and returns those that are ticked. A pack is listed only if it is
    /// empty.
    pub(super) fn show<'a>(
        &mut self,
        ui: &mut Ui,
        context: &mut PanelContext<'a>,
        note: impl Fn(&WeenieDescription) -> Option<String>,
        if_none: &str,
    ) -> Vec<&'a WorldObject> {
        let state = context.state;
        let mut ticked = Vec::new();
        let is_loose = |item: &&WorldObject| {
            item.weenie.container_type() == ContainerType::NonContainer || state.contents(item.guid).next().is_none()
        };
        let listed: Vec<_> =
            state.carried().filter(is_loose).filter_map(|item| Some((item, note(&item.weenie)?))).collect();
        if listed.is_empty() {
            widgets::hint(ui, if_none);
        }
        widgets::scroll(ui, "basket", 220.0, |ui| {
            for (item, note) in listed {
                let weenie = &item.weenie;
                let mut is_ticked = self.0.contains(&item.guid);
                ui.horizontal(|ui| {
                    let label = format!("Icon of {}", weenie.full_name());
                    let tile = context.tile(ui, 28.0, &label, Some(Icon::of_item(weenie)), is_ticked);
                    let name = if weenie.count() > 1 {
                        format!("{} × {}", weenie.full_name(), weenie.count())
                    } else {
                        weenie.full_name()
                    };
                    ui.checkbox(&mut is_ticked, "").accessible_name(format!("Tick {name}"));
                    let row = tile | widgets::choice(ui, false, name, &note);
                    if row.clicked() {
                        is_ticked = !is_ticked;
                    }
                });
                if is_ticked {
                    ticked.push(item);
                }
            }
        });
        ui.separator();
        self.0 = ticked.iter().map(|item| item.guid).collect();
        ticked
    }
}
