//! Finds a place by its name, or by typed coordinates.

use super::destination::distance_and_direction;
use super::place_list::PlaceList;
use super::viewport::MAP_HEIGHT;
use crate::places::{self, Place};
use crate::ui::{PanelContext, widgets};
use acdream_engine::space::{Location, LocationError, MapCoordinates, Position};
use egui::Ui;

/// There is room for a pasted `/loc`.
const LONGEST_TEXT: usize = 200;

#[derive(Default)]
pub(super) struct Search {
    text: String,
    /// The place that the text spells out, if it is coordinates.
    typed: Option<Result<Place, LocationError>>,
    found: Vec<usize>,
    /// The revision of the places that were searched, or `None` if the text has changed since.
    searched: Option<u64>,
}

impl Search {
    pub(super) fn is_active(&self) -> bool {
        !self.text.trim().is_empty()
    }

    /// Returns whether Enter was pressed.
    pub(super) fn field(&mut self, ui: &mut Ui) -> bool {
        let field = widgets::field(ui, &mut self.text, "Place or coordinates", f32::INFINITY, LONGEST_TEXT);
        if field.changed() {
            self.searched = None;
        }
        widgets::is_entered(&field)
    }

    /// Returns the place that the player has chosen. Enter chooses the first.
    pub(super) fn results(
        &mut self,
        ui: &mut Ui,
        context: &PanelContext<'_>,
        places: &PlaceList,
        here: &Position,
        is_entered: bool,
    ) -> Option<Place> {
        if self.searched.replace(places.revision) != Some(places.revision) {
            let place_at = |location: Location| Place::unnamed(location.position(), &context.state.tables.assets);
            let typed = self.text.parse().map(place_at);
            self.typed = Some(typed).filter(|typed| !matches!(typed, Err(LocationError::Unrecognised)));
            self.found = places::search(&places.all, &self.text, here);
        }
        let typed = self.typed.as_ref().and_then(|typed| typed.as_ref().ok());
        let count = if typed.is_some() { 1 } else { self.found.len() };
        if count == 0 {
            widgets::hint(
                ui,
                match &self.typed {
                    Some(Err(mistake)) => widgets::sentence(&mistake.to_string()),
                    _ => "No such place is known. Places are learned as you travel, or from GoArrow's list.".into(),
                },
            );
            return None;
        }
        let is_in_dungeon = context.ui_state.map.is_in_dungeon();
        let place = |row: usize| typed.unwrap_or_else(|| &places.all[self.found[row]]);
        let mut chosen = is_entered.then_some(0);
        widgets::list(ui, "places", MAP_HEIGHT, ui.spacing().interact_size.y, count, |ui, row| {
            let Place { name, position, .. } = place(row);
            let note = match is_in_dungeon || place(row).is_in_dungeon {
                true => MapCoordinates::of(position).to_string(),
                false => distance_and_direction(here.offset_to(position)),
            };
            if widgets::choice(ui, false, name, &note).clicked() {
                chosen = Some(row);
            }
        });
        chosen.map(|row| place(row).clone())
    }
}
