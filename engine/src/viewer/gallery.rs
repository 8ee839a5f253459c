//! A grid of thumbnails of one type of record, which can be searched. Only those in view are drawn.

use super::textures::{paint_within, texture_of};
use super::{Previewer, RecordKey, Stage, theme};
use crate::dat::{DataId, RecordKind};
use crate::land::Assets;
use crate::space::LandblockId;
use egui::{Align2, FontId, Rect, Sense, Stroke, StrokeKind, TextureHandle, Ui, WidgetInfo, vec2};
use image::RgbaImage;
use rustc_hash::FxHashMap;
use std::sync::{Arc, mpsc};

/// In points.
const SIDE: f32 = 96.0;
const CAPTION_HEIGHT: f32 = 14.0;
/// With more thumbnails than this, those out of view are let go.
const MOST_KEPT: usize = 2000;
/// Only so many are asked for at once, so that little is wasted on what has been scrolled past.
const MOST_ASKED_FOR: usize = 12;
const LANDBLOCK_DIGITS: usize = 4;

enum Thumbnail {
    AskedFor,
    Drawn(TextureHandle),
    /// Why there is none.
    Failed(String),
}

/// The thread that draws thumbnails. It ends when this is dropped.
struct Worker {
    requests: Option<mpsc::Sender<(RecordKey, u32)>>,
    results: mpsc::Receiver<(RecordKey, anyhow::Result<RgbaImage>)>,
    asked_for: usize,
    thread: Option<std::thread::JoinHandle<()>>,
}

impl Worker {
    fn start(assets: Arc<Assets>, context: egui::Context) -> Self {
        let (requests, waiting) = mpsc::channel();
        let (finished, results) = mpsc::channel();
        let thread = std::thread::spawn(move || {
            let mut previewer = Previewer::new(assets);
            for (record, side) in waiting {
                _ = finished.send((record, previewer.picture(record, [side; 2], 0.0)));
                context.request_repaint();
            }
        });
        Self { requests: Some(requests), results, asked_for: 0, thread: Some(thread) }
    }
}

impl Drop for Worker {
    /// A graphics driver may crash if the program ends while it draws.
    fn drop(&mut self) {
        self.requests = None;
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}

pub(super) struct Gallery {
    assets: Arc<Assets>,
    /// What a server calls each model.
    pub names: FxHashMap<DataId, Vec<String>>,
    kind: RecordKind,
    search: String,
    /// The records of that type that the search finds, once they have been listed.
    found: Option<Vec<DataId>>,
    thumbnails: FxHashMap<RecordKey, Thumbnail>,
    worker: Option<Worker>,
}

impl Gallery {
    pub(super) fn new(assets: Arc<Assets>) -> Self {
        Self {
            assets,
            names: FxHashMap::default(),
            kind: RecordKind::Setup,
            search: String::new(),
            found: None,
            thumbnails: FxHashMap::default(),
            worker: None,
        }
    }

    pub(super) fn reload(&mut self, assets: Arc<Assets>) {
        self.assets = assets;
        self.found = None;
        self.thumbnails.clear();
        self.worker = None;
    }

    fn names_of(&self, id: DataId) -> &[String] {
        self.names.get(&id).map_or(&[], Vec::as_slice)
    }

    /// The records whose id or whose name holds the search.
    fn list(&self) -> Vec<DataId> {
        let wanted = self.search.trim().to_lowercase();
        let digits = wanted.trim_start_matches("0x");
        let dat = self.kind.dat();
        let is_found = |id: &DataId| {
            wanted.is_empty()
                || format!("{:08x}", id.0).contains(digits)
                || self.names_of(*id).iter().any(|name| name.to_lowercase().contains(&wanted))
        };
        let ids = self.assets.dats().entries(dat).flatten().map(|entry| entry.id);
        ids.filter(|id| RecordKind::of(dat, *id) == Some(self.kind)).filter(is_found).collect()
    }

    /// The record whose whole id has been typed, of whatever type. Four digits name a landblock.
    fn typed_record(&self) -> Option<RecordKey> {
        let mut id: DataId = self.search.parse().ok()?;
        if self.search.trim().trim_start_matches("0x").len() == LANDBLOCK_DIGITS {
            id = RecordKey::of_cell(LandblockId(id.0 as u16).cell(1)).id;
        }
        RecordKey::find(self.assets.dats(), id)
    }

    /// Returns the record that was chosen in this frame.
    pub(super) fn show(&mut self, ui: &mut Ui, current: Option<RecordKey>) -> Option<RecordKey> {
        let is_entered = self.show_search(ui);
        let found = self.found.take().unwrap_or_else(|| self.list());
        let first = found.first().map(|id| RecordKey { kind: self.kind, id: *id });
        let mut chosen = is_entered.then(|| self.typed_record().or(first)).flatten();
        ui.weak(match self.typed_record() {
            Some(record) => format!("{} found. Enter opens {record}", found.len()),
            None => format!("{} found", found.len()),
        });
        self.receive(ui.ctx());
        let scroll_bar = ui.spacing().scroll.allocated_width();
        let gap = ui.spacing().item_spacing.x;
        let columns = (((ui.available_width() - scroll_bar + gap) / (SIDE + gap)) as usize).max(1);
        let captions = if self.names.is_empty() { 1.0 } else { 2.0 };
        let size = vec2(SIDE, SIDE + captions * CAPTION_HEIGHT);
        let area = egui::ScrollArea::vertical().id_salt((self.kind, &self.search)).auto_shrink(false);
        area.show_rows(ui, size.y, found.len().div_ceil(columns), |ui, rows| {
            let in_view = found.get(rows.start * columns..found.len().min(rows.end * columns)).unwrap_or_default();
            if self.thumbnails.len() > MOST_KEPT {
                self.thumbnails.retain(|record, _| in_view.contains(&record.id));
            }
            for row in in_view.chunks(columns) {
                ui.horizontal(|ui| {
                    for id in row {
                        let record = RecordKey { kind: self.kind, id: *id };
                        if self.show_tile(ui, record, size, current == Some(record)) {
                            chosen = Some(record);
                        }
                    }
                });
            }
        });
        self.found = Some(found);
        chosen
    }

    /// Returns whether Enter was pressed in the search box.
    fn show_search(&mut self, ui: &mut Ui) -> bool {
        let row = ui.horizontal(|ui| {
            let menu = egui::ComboBox::from_id_salt("type").selected_text(self.kind.name()).height(500.0);
            let menu = menu.show_ui(ui, |ui| {
                for kind in Stage::KINDS.into_iter().chain(Previewer::FLAT_KINDS) {
                    if ui.selectable_value(&mut self.kind, kind, kind.name()).changed() {
                        self.found = None;
                    }
                }
            });
            menu.response.accessible_name("Type");
            let entry =
                egui::TextEdit::singleline(&mut self.search).hint_text("id or name").desired_width(f32::INFINITY);
            ui.add(entry).accessible_name("Search")
        });
        if row.inner.changed() {
            self.found = None;
        }
        row.inner.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
    }

    fn receive(&mut self, context: &egui::Context) {
        let Some(worker) = &mut self.worker else { return };
        for (record, picture) in worker.results.try_iter() {
            worker.asked_for -= 1;
            let thumbnail = match picture {
                Ok(picture) => Thumbnail::Drawn(texture_of(context, &picture, egui::TextureOptions::LINEAR)),
                Err(error) => Thumbnail::Failed(format!("{error:#}")),
            };
            self.thumbnails.insert(record, thumbnail);
        }
    }

    fn ask_for(&mut self, ui: &Ui, record: RecordKey) {
        let worker = self.worker.get_or_insert_with(|| Worker::start(self.assets.clone(), ui.ctx().clone()));
        let side = (SIDE * ui.pixels_per_point()) as u32;
        if let Some(requests) = worker.requests.as_ref().filter(|_| worker.asked_for < MOST_ASKED_FOR) {
            _ = requests.send((record, side));
            worker.asked_for += 1;
            self.thumbnails.insert(record, Thumbnail::AskedFor);
        }
    }

    /// Returns whether it was clicked.
    fn show_tile(&mut self, ui: &mut Ui, record: RecordKey, size: egui::Vec2, is_current: bool) -> bool {
        let (rect, mut response) = ui.allocate_exact_size(size, Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, record.id.to_string()));
        let square = Rect::from_min_size(rect.min, vec2(SIDE, SIDE));
        let painter = ui.painter_at(rect);
        painter.rect_filled(square, 0.0, theme::INSET);
        match self.thumbnails.get(&record) {
            None => self.ask_for(ui, record),
            Some(Thumbnail::AskedFor) => {}
            Some(Thumbnail::Drawn(picture)) => paint_within(ui, picture, square),
            Some(Thumbnail::Failed(why)) => {
                painter.text(square.center(), Align2::CENTER_CENTER, "?", theme::bold(24.0), theme::BAD);
                response = response.on_hover_text(why);
            }
        }
        let font = FontId::proportional(11.0);
        painter.text(square.left_bottom(), Align2::LEFT_TOP, record.id, font.clone(), theme::PARCHMENT);
        let wanted = self.search.trim().to_lowercase();
        if let Some(name) = self.names_of(record.id).iter().find(|name| name.to_lowercase().contains(&wanted)) {
            painter.text(square.left_bottom() + vec2(0.0, CAPTION_HEIGHT), Align2::LEFT_TOP, name, font, theme::FADED);
            response = response.on_hover_text(name);
        }
        if is_current || response.hovered() {
            painter.rect_stroke(square, 0.0, Stroke::new(2.0, theme::GOLD), StrokeKind::Inside);
        }
        response.clicked()
    }
}
