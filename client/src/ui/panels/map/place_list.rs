//! Gathers the places from their three sources, and lets the player name GoArrow's list.

use crate::background::{Pending, in_background};
use crate::places::{self, Place, goarrow};
use crate::ui::{PanelContext, path_field::PathField, theme, widgets};
use acdream_engine::space::LandblockId;
use acdream_engine::text::counted;
use egui::Ui;
use std::{collections::HashMap, path::PathBuf};

#[derive(Default)]
pub(super) struct PlaceList {
    pub all: Vec<Place>,
    /// Goes up each time that `all` is made again.
    pub revision: u64,
    /// The indices of the indoor places of each landblock.
    indoors: HashMap<LandblockId, Vec<usize>>,
    dungeon_names: HashMap<LandblockId, String>,
    in_dats: Option<Pending<Vec<Place>>>,
    goarrow: Option<(PathBuf, Pending<Result<goarrow::List, String>>)>,
    /// The revision of the seen places that `all` has, and whether it has the dats' and GoArrow's.
    merged_from: Option<(u64, bool, bool)>,
    path_field: PathField,
}

impl PlaceList {
    pub(super) fn reload_dats(&mut self) {
        self.in_dats = None;
        self.merged_from = None;
    }

    /// Starts reading what has not been read, and takes in what has.
    pub(super) fn update(&mut self, context: &PanelContext<'_>) {
        let assets = context.state.tables.assets.clone();
        let in_dats = self.in_dats.get_or_insert_with(|| in_background(move || places::in_dats(&assets))).get();
        let path = &context.settings.locations;
        if self.goarrow.as_ref().map(|(known, _)| known) != path.as_ref() {
            let read = |path| goarrow::read(&acdream_engine::cli::expand_home(path)).map_err(|why| format!("{why:#}"));
            self.goarrow = path.clone().map(|path| (path.clone(), in_background(move || read(path))));
            self.merged_from = None;
        }
        let listed = self.goarrow.as_ref().and_then(|(_, list)| list.get()?.as_ref().ok()).map(|list| &list.places);
        let seen = &context.ui_state.map.seen;
        let sources = Some((seen.revision, in_dats.is_some(), listed.is_some()));
        if self.merged_from == sources {
            return;
        }
        self.merged_from = sources;
        self.revision += 1;
        // What the player has seen is true of this server, so it goes before what a list says.
        self.all = places::merge(seen.iter().chain(in_dats.into_iter().chain(listed).flatten()));
        let entrances = listed.into_iter().flatten().rev();
        self.dungeon_names = entrances.filter_map(|place| Some((place.leads_to?, place.name.clone()))).collect();
        self.indoors.clear();
        for (index, place) in self.all.iter().enumerate().filter(|(_, place)| place.position.cell.is_indoors()) {
            self.indoors.entry(place.position.cell.landblock()).or_default().push(index);
        }
    }

    /// The places that are indoors there.
    pub(super) fn in_landblock(&self, landblock: LandblockId) -> impl Iterator<Item = &Place> {
        self.indoors.get(&landblock).into_iter().flatten().map(|index| &self.all[*index])
    }

    pub(super) fn dungeon_name(&self, landblock: LandblockId) -> Option<&str> {
        self.dungeon_names.get(&landblock).map(String::as_str)
    }

    pub(super) fn show_sources(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>) {
        let seen = &context.ui_state.map.seen;
        let in_dats = self.in_dats.as_ref().and_then(|places| places.get()).map_or(0, Vec::len);
        widgets::labelled_value(ui, "In the dats", counted(in_dats, "place"));
        widgets::labelled_value(ui, "Seen on this server", counted(seen.count(), "place"));
        if let Some(error) = &seen.error {
            ui.colored_label(theme::BAD, error);
        }
        widgets::section(ui, "GoArrow's places");
        let browse = || rfd::FileDialog::new().add_filter("XML", &["xml"]).pick_file();
        if self.path_field.show(ui, "The path of locations.xml", &mut context.settings.locations, None, browse) {
            // The file may have been mended, so it is read again even if its path is the same.
            self.goarrow = None;
            self.merged_from = None;
        }
        match self.goarrow.as_ref().map(|(_, list)| list.get()) {
            None => widgets::hint(ui, "If you have the GoArrow plugin, its locations.xml adds thousands more."),
            Some(None) => widgets::hint(ui, "Reading…"),
            Some(Some(Ok(list))) => _ = ui.colored_label(theme::GOOD, &list.report),
            Some(Some(Err(error))) => _ = ui.colored_label(theme::BAD, widgets::sentence(error)),
        }
    }
}
