//! All that the server has said of the selected object, under ACE's names.

use super::widgets::{WIDTH, is_clicked, list, record_link};
use crate::ui::widgets;
use acdream_engine::dat::DataId;
use acdream_engine::game::GameState;
use acdream_engine::viewer::RecordKey;
use acdream_engine::wire::printable;
use acdream_engine::world::{ObjectRecord, WorldObject};
use egui::{Label, Ui};
use std::collections::BTreeMap;

const LONGEST_FILTER: usize = 64;

enum Value {
    Text(String),
    Record(DataId),
}

#[derive(Default)]
pub(super) struct Properties {
    filter: String,
}

/// The selected object, or else the player.
pub(super) fn inspected(state: GameState<'_>) -> Option<&WorldObject> {
    state.selected().or(state.me())
}

fn as_text<T: ToString>(table: &BTreeMap<String, T>) -> impl Iterator<Item = (String, Value)> {
    table.iter().map(|(name, value)| (name.clone(), Value::Text(value.to_string())))
}

/// What the object is and where, and then its properties by name.
fn rows(object: &WorldObject, record: &ObjectRecord<'_>) -> Vec<(String, Value)> {
    let properties = &record.properties;
    let mut named: Vec<_> = as_text(&properties.int)
        .chain(as_text(&properties.int64))
        .chain(as_text(&properties.float))
        .chain(as_text(&properties.bool))
        .chain(as_text(&properties.string))
        .chain(properties.did.iter().map(|(name, id)| (name.clone(), Value::Record(DataId(*id)))))
        .collect();
    named.sort_by(|(first, _), (second, _)| first.cmp(second));
    let spells: Vec<String> = record.spell_ids.iter().map(|spell| spell.0.to_string()).collect();
    let known = [
        ("id", Some(record.id.to_string())),
        ("wcid", Some(record.wcid.0.to_string())),
        ("location", object.position().map(|position| format!("{} {:.2}", position.cell, position.frame.origin))),
        ("keeper", record.keeper.map(|keeper| keeper.to_string())),
        ("state", Some(object.state.iter_names().map(|(name, _)| name).collect::<Vec<_>>().join(" "))),
        ("spells", (!spells.is_empty()).then(|| spells.join(", "))),
    ];
    known.into_iter().filter_map(|(name, text)| Some((name.to_owned(), Value::Text(text?)))).chain(named).collect()
}

impl Properties {
    /// Returns the record whose id was clicked.
    pub(super) fn show(&mut self, ui: &mut Ui, state: GameState<'_>) -> Option<RecordKey> {
        let object = inspected(state)?;
        let record = state.objects.record(object.guid)?;
        widgets::row(ui, &record.full_name, |ui| {
            if is_clicked(ui, "Copy JSON")
                && let Ok(json) = serde_json::to_string_pretty(&record)
            {
                ui.ctx().copy_text(json);
            }
        });
        widgets::field(ui, &mut self.filter, "Find a property", f32::INFINITY, LONGEST_FILTER);
        let wanted = self.filter.trim().to_lowercase();
        let mut rows = rows(object, &record);
        rows.retain(|(name, _)| name.to_lowercase().contains(&wanted));
        let mut clicked = None;
        list(ui, &rows, |ui, value| match value {
            Value::Record(id) => clicked = record_link(ui, *id).or(clicked),
            Value::Text(text) => {
                ui.scope(|ui| {
                    ui.set_max_width(WIDTH * 0.7);
                    ui.add(Label::new(printable(text)).truncate());
                });
            }
        });
        if object.appraisal().is_none() {
            widgets::hint(ui, "Examine it, and the server tells more.");
        }
        clicked
    }
}
