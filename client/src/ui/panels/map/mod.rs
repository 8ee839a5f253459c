//! The map of the world, the plan of a dungeon, and the way to a destination.

mod destination;
mod indoors;
mod marks;
mod place_list;
mod search;
mod viewport;
mod world;

use crate::places::{Place, point_of};
use crate::settings::Panel;
use crate::ui::{PanelContext, widgets};
use acdream_engine::space::Position;
use egui::Ui;

const WIDTH: f32 = 380.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    World,
    Indoors,
    Places,
}

#[derive(Default)]
pub(super) struct Map {
    tab: Tab,
    was_in_dungeon: bool,
    places: place_list::PlaceList,
    search: search::Search,
    world: world::World,
    indoors: indoors::Indoors,
}

impl Map {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>, here: &Position) {
        context.ui_state.map.watch(context.state, here);
        let is_in_dungeon = context.ui_state.map.is_in_dungeon();
        if self.was_in_dungeon != is_in_dungeon {
            self.was_in_dungeon = is_in_dungeon;
            self.tab = if is_in_dungeon { Tab::Indoors } else { Tab::World };
        }
        destination::show(context, here);
        context.page(Panel::Map, "Map", WIDTH, |ui, context| self.contents(ui, context, here));
    }

    /// Has all that came of the dats made again when it is next shown.
    pub(super) fn redraw(&mut self) {
        self.world.redraw();
        self.indoors = Default::default();
        self.places.reload_dats();
    }

    fn contents(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>, here: &Position) {
        self.places.update(context);
        let mut is_entered = false;
        ui.horizontal(|ui| {
            let indoors = if self.was_in_dungeon { "Dungeon" } else { "Indoors" };
            for (tab, name) in [(Tab::World, "World"), (Tab::Indoors, indoors), (Tab::Places, "Places")] {
                if ui.selectable_value(&mut self.tab, tab, name).clicked() {
                    self.search = Default::default();
                }
            }
            is_entered = self.search.field(ui);
        });
        if self.search.is_active() {
            if let Some(place) = self.search.results(ui, context, &self.places, here, is_entered) {
                self.go_to(place, context);
            }
            return;
        }
        match self.tab {
            Tab::World => self.world.show(ui, context, &self.places, here),
            Tab::Indoors if here.cell.is_indoors() => self.indoors.show(ui, context, &self.places, here),
            Tab::Indoors => widgets::hint(ui, "In a dungeon or a building, its plan is here."),
            Tab::Places => self.places.show_sources(ui, context),
        }
    }

    fn go_to(&mut self, place: Place, context: &mut PanelContext<'_>) {
        self.search = Default::default();
        if !place.is_in_dungeon {
            self.tab = Tab::World;
            self.world.look_at(point_of(&place.position));
        }
        context.ui_state.map.destination = Some(place);
    }
}
