//! A list of carried items to tick, for selling or salvaging several at once.

use super::item_list::{ItemList, ROW_HEIGHT, Row, counted_name};
use super::{PanelContext, slot, theme, widgets};
use acdream_engine::game::{Caution, Command};
use acdream_engine::net::messages::WeenieDescription;
use acdream_engine::space::Guid;
use acdream_engine::text::counted;
use acdream_engine::world::WorldObject;
use egui::{RichText, Ui};
use std::collections::BTreeSet;

const LIST_HEIGHT: f32 = 9.0 * ROW_HEIGHT;
/// A question names this many items, and counts the rest.
const MOST_NAMED: usize = 8;
const APPRAISALS_A_FRAME: usize = 8;

#[derive(Default)]
pub(super) struct ItemChecklist {
    /// It is made again each time that something is brought.
    list: ItemList<usize>,
    times_brought: usize,
    /// How many of those that were brought cannot be listed.
    left_out: usize,
    ticked: BTreeSet<Guid>,
    /// Those that were dragged here. They are listed first, so that the player sees what that has ticked.
    brought: BTreeSet<Guid>,
    /// Those that were worn when the player brought them. An item that is put on later leaves the list.
    worn: BTreeSet<Guid>,
    /// Each ticked item is appraised afresh, as it may have been inscribed or tinkered since it was last.
    appraised: BTreeSet<Guid>,
}

impl ItemChecklist {
    pub(super) fn ticked(&self) -> &BTreeSet<Guid> {
        &self.ticked
    }

    /// Ticks items. A pack that has something in it stands for its contents.
    pub(super) fn tick(&mut self, context: &PanelContext<'_>, items: &[Guid]) {
        let state = context.state;
        self.times_brought += 1;
        for &item in items {
            let contents: Vec<Guid> = state.contents(item).map(|inside| inside.guid).collect();
            let brought = if contents.is_empty() { vec![item] } else { contents };
            self.ticked.extend(&brought);
            self.brought.extend(brought);
            self.worn.extend(state.is_worn(item).then_some(item));
        }
    }

    /// Ticks what is dropped on the panel, and says whether something was.
    pub(super) fn tick_dropped(&mut self, ui: &Ui, context: &PanelContext<'_>) -> bool {
        let Some(item) = slot::dropped_in(ui) else { return false };
        self.tick(context, &context.picked_with(item));
        true
    }

    /// Lists the items for which `note` gives a text, and returns those that are ticked. A pack is listed only if it is
    /// empty. `purpose` says what the others cannot be, such as "salvaged".
    pub(super) fn show<'a>(
        &mut self,
        ui: &mut Ui,
        context: &mut PanelContext<'a>,
        note: impl Fn(&WeenieDescription) -> Option<String>,
        purpose: &str,
    ) -> Vec<&'a WorldObject> {
        let state = context.state;
        self.update(context, &note);
        widgets::row(ui, "", |ui| self.list.search_bar(ui, "Search your things"));
        if self.list.all().is_empty() {
            widgets::hint(ui, format!("You carry nothing that can be {purpose}."));
        } else if self.list.found().is_empty() {
            widgets::hint(ui, "Nothing fits the search.");
        } else if self.left_out > 0 {
            widgets::hint(ui, format!("{} that you brought cannot be {purpose}.", counted(self.left_out, "item")));
        }
        // A list with a new id is shown from its top.
        ui.push_id(self.brought.len(), |ui| self.rows(ui, context, &note));
        ui.separator();
        let unappraised = self.ticked.iter().filter(|item| self.appraised.insert(**item));
        for item in unappraised.take(APPRAISALS_A_FRAME) {
            context.send(Command::Appraise(*item));
        }
        self.ticked.iter().filter_map(|item| state.object(*item)).collect()
    }

    fn update(&mut self, context: &mut PanelContext<'_>, note: impl Fn(&WeenieDescription) -> Option<String>) {
        let state = context.state;
        let items = || {
            let worn = state.worn().map(|(item, _)| item).filter(|item| self.worn.contains(&item.guid));
            let is_listed =
                |item: &&WorldObject| state.contents(item.guid).next().is_none() && note(&item.weenie).is_some();
            let listed = worn.chain(state.carried()).filter(is_listed).map(|item| item.guid);
            let (brought, others): (Vec<Guid>, Vec<Guid>) = listed.partition(|item| self.brought.contains(item));
            self.left_out = self.brought.iter().filter(|item| state.owns(**item)).count().saturating_sub(brought.len());
            [brought, others].concat()
        };
        if self.list.update(context, self.times_brought, items) {
            self.ticked = self.list.all().iter().copied().filter(|item| self.ticked.contains(item)).collect();
        }
    }

    fn rows(
        &mut self,
        ui: &mut Ui,
        context: &mut PanelContext<'_>,
        note: impl Fn(&WeenieDescription) -> Option<String>,
    ) {
        let state = context.state;
        let found = self.list.found();
        widgets::list(ui, "basket", LIST_HEIGHT, ROW_HEIGHT, found.len(), |ui, index| {
            let Some(item) = state.object(found[index]) else { return };
            let name = counted_name(&item.weenie);
            let columns = [note(&item.weenie).unwrap_or_default()];
            let is_ticked = self.ticked.contains(&item.guid);
            let caution = state.caution(item).filter(|caution| *caution != Caution::Unexamined);
            let row = Row {
                tick: Some(is_ticked),
                warning: caution.map(|caution| caution.to_string()),
                ..Row::new(item.guid, &item.weenie, &name, &columns)
            };
            let response = context.item_row(ui, row).on_hover_ui(|ui| context.item_tooltip(ui, item));
            if response.secondary_clicked() {
                context.send(Command::Examine(item.guid));
            } else if response.clicked() && !self.ticked.remove(&item.guid) {
                self.ticked.insert(item.guid);
            }
        });
    }

    /// The row under the list, with a button that parts with what is ticked. It asks first if any would be missed.
    /// Returns the items once the player is sure.
    pub(super) fn footer(
        &mut self,
        ui: &mut Ui,
        context: &PanelContext<'_>,
        label: &str,
        ticked: &[&WorldObject],
    ) -> Option<Vec<Guid>> {
        let mut chosen = None;
        widgets::row(ui, RichText::new(format!("{} ticked", ticked.len())).small().weak(), |ui| {
            chosen = parting_button(ui, context, label, ticked);
            if ui.add_enabled(!ticked.is_empty(), egui::Button::new("None")).clicked() {
                self.ticked.clear();
            }
            if ui.button("Tick all").on_hover_text("Ticks all that the search has found").clicked() {
                self.ticked.extend(self.list.found());
            }
        });
        chosen
    }
}

fn parting_button(ui: &mut Ui, context: &PanelContext<'_>, label: &str, items: &[&WorldObject]) -> Option<Vec<Guid>> {
    let button = ui.add_enabled(!items.is_empty(), egui::Button::new(label));
    let all: Vec<Guid> = items.iter().map(|item| item.guid).collect();
    let precious = || items.iter().filter_map(|item| Some((*item, context.state.caution(item)?)));
    if button.clicked() && precious().next().is_none() {
        return Some(all);
    }
    let question = widgets::question(&button, &all).show(|ui| {
        let precious: Vec<(&WorldObject, Caution)> = precious().collect();
        ui.set_width(300.0);
        ui.label("This cannot be undone. Among the items are:");
        for (item, caution) in precious.iter().take(MOST_NAMED) {
            widgets::labelled_value(ui, &item.full_name(), RichText::new(caution.to_string()).color(theme::BAD));
        }
        if precious.len() > MOST_NAMED {
            widgets::hint(ui, format!("and {} more", precious.len() - MOST_NAMED));
        }
        let plain = items.iter().filter(|item| context.state.caution(item).is_none());
        let plain: Vec<Guid> = plain.map(|item| item.guid).collect();
        let keeps_them = !plain.is_empty() && ui.button("Keep those, and go on with the rest").clicked();
        let is_sure = ui.button(RichText::new("Yes, I am sure").color(theme::BAD)).clicked();
        keeps_them.then_some(plain).or(is_sure.then(|| all.clone()))
    });
    question?.inner
}
