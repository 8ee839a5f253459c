//! A record's fields as a folding tree, whose ids are links.

use super::{RecordKey, RecordTree, described_for_people, theme};
use crate::dat::{DatKind, DataId, Dats, RecordKind};
use crate::wire::Node;
use egui::{Label, RichText, Sense, Ui};

const ROW_HEIGHT: f32 = 17.0;
const INDENT: f32 = 12.0;

pub(super) struct RecordPanel {
    record: RecordKey,
    tree: RecordTree,
}

impl RecordPanel {
    pub(super) fn new(dats: &Dats, record: RecordKey) -> Self {
        let tree = match record.read(dats) {
            Ok(read) => described_for_people(dats, &read),
            Err(error) => Node::Struct(vec![("error", Node::Text(error.to_string()))]),
        };
        Self { record, tree: RecordTree::new(tree) }
    }

    /// A cell's id may look like any other, so a cell's own landblock is looked in first.
    fn follow(&self, dats: &Dats, id: DataId) -> Option<RecordKey> {
        let is_beside = self.record.kind.dat() == DatKind::Cell && self.record.id.0 >> 16 == id.0 >> 16;
        let cell = RecordKind::of(DatKind::Cell, id).filter(|_| is_beside && dats.contains(DatKind::Cell, id));
        cell.map(|kind| RecordKey { kind, id }).or_else(|| RecordKey::find(dats, id))
    }

    /// Returns the record whose link was clicked.
    pub(super) fn show(&mut self, ui: &mut Ui, dats: &Dats) -> Option<RecordKey> {
        ui.heading(self.record.to_string());
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut followed = None;
        let mut toggled = None;
        let area = egui::ScrollArea::both().id_salt(self.record).auto_shrink(false);
        area.show_rows(ui, ROW_HEIGHT, self.tree.rows.len(), |ui, shown| {
            for (index, row) in self.tree.rows.iter().enumerate().skip(shown.start).take(shown.len()) {
                ui.horizontal(|ui| {
                    ui.add_space(INDENT * (row.path.len() - 1) as f32);
                    let fold = row.is_open.map_or("   ", |is_open| if is_open { "▾ " } else { "▸ " });
                    let label = RichText::new(format!("{fold}{}", row.label)).color(theme::FADED);
                    if ui.add(Label::new(label).sense(Sense::CLICK)).clicked() {
                        toggled = Some(index);
                    }
                    match row.leads_to.map(|id| self.follow(dats, id)) {
                        Some(Some(record)) if ui.link(&row.summary).clicked() => followed = Some(record),
                        Some(Some(_)) => {}
                        Some(None) => _ = ui.colored_label(theme::BAD, format!("{} (missing)", row.summary)),
                        None if row.is_open == Some(true) => {}
                        None => _ = ui.label(&row.summary),
                    }
                });
            }
        });
        if let Some(index) = toggled {
            self.tree.toggle(index);
        }
        followed
    }
}
