//! The titles that the player has earned, of which it shows one.

use crate::settings::Panel;
use crate::ui::layout::SIDE_WIDTH;
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::game::{Command, GameState};
use acdream_engine::net::messages::TitleId;
use acdream_engine::text::counted;

#[derive(Default)]
pub(super) struct Titles {
    search: String,
    /// The titles that the search finds, in order.
    found: Vec<(String, TitleId)>,
    /// The search, and the number of titles, that those are for. No title is ever taken away.
    found_for: Option<(String, usize)>,
}

impl Titles {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>) {
        let state = context.state;
        let titles = &state.interactions.titles;
        context.page(Panel::Titles, "Titles", SIDE_WIDTH, |ui, context| {
            if titles.earned.is_empty() {
                return widgets::hint(ui, "You have no titles yet. Quests award them.");
            }
            let shown = titles.shown.map_or("No title is shown".into(), |title| state.tables.title_name(title));
            widgets::row(ui, egui::RichText::new(shown).font(theme::bold(14.0)).color(theme::GOLD), |ui| {
                ui.weak(counted(titles.earned.len(), "title"));
            });
            widgets::field(ui, &mut self.search, "Search the titles", f32::INFINITY, 40);
            self.find(state);
            widgets::list(ui, "titles", 264.0, ui.spacing().interact_size.y, self.found.len(), |ui, index| {
                let (name, title) = &self.found[index];
                if widgets::choice(ui, titles.shown == Some(*title), name, "").clicked() {
                    context.send(Command::SetTitle(*title));
                }
            });
        });
    }

    fn find(&mut self, state: GameState<'_>) {
        let earned = &state.interactions.titles.earned;
        let key = (self.search.trim().to_lowercase(), earned.len());
        if self.found_for.as_ref() != Some(&key) {
            let named = earned.iter().map(|title| (state.tables.title_name(*title), *title));
            self.found = named.filter(|(name, _)| name.to_lowercase().contains(&key.0)).collect();
            self.found.sort();
            self.found_for = Some(key);
        }
    }
}
