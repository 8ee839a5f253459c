//! What the editors of loot rules and monster rules share: a list in which order matters, and a draft of one rule.

use super::controls::{LIST_HEIGHT, ROW_HEIGHT};
use crate::ui::widgets;
use egui::{RichText, Ui};

/// A change to a list of rules.
#[derive(Clone)]
pub(super) enum Edit<T> {
    /// Exchanges a rule with the one before it.
    Raise(usize),
    Remove(usize),
    Replace(usize, T),
    /// At the top, where no other rule hides it.
    Add(T),
}

impl<T> Edit<T> {
    pub(super) fn apply(self, rules: &mut Vec<T>) {
        match self {
            Self::Raise(index) if (1..rules.len()).contains(&index) => rules.swap(index - 1, index),
            Self::Remove(index) if index < rules.len() => drop(rules.remove(index)),
            Self::Replace(index, rule) if index < rules.len() => rules[index] = rule,
            Self::Add(rule) => rules.insert(0, rule),
            _ => {}
        }
    }
}

/// A rule that is being edited. The macro goes on with the old one, and so never acts on what is half typed.
pub(super) struct Draft<T> {
    /// Its index and what it was, unless it is new.
    origin: Option<(usize, T)>,
    pub rule: T,
}

impl<T: Clone + PartialEq> Draft<T> {
    pub(super) fn new(rule: T) -> Self {
        Self { origin: None, rule }
    }

    pub(super) fn of(index: usize, rule: &T) -> Self {
        Self { origin: Some((index, rule.clone())), rule: rule.clone() }
    }
}

/// The buttons under a draft, which is dropped when one is clicked.
pub(super) fn close_draft<T: Clone + PartialEq>(
    ui: &mut Ui,
    open: &mut Option<Draft<T>>,
    rules: &[T],
    can_delete: bool,
) -> Option<Edit<T>> {
    let draft = open.as_ref()?;
    // A meta may have loaded another profile meanwhile.
    let index = draft.origin.as_ref().filter(|(index, rule)| rules.get(*index) == Some(rule)).map(|(index, _)| *index);
    let mut outcome = None;
    ui.horizontal(|ui| {
        if ui.button("Done").clicked() {
            let rule = draft.rule.clone();
            outcome = Some(Some(match index {
                Some(index) => Edit::Replace(index, rule),
                None => Edit::Add(rule),
            }));
        }
        if ui.button("Cancel").clicked() {
            outcome = Some(None);
        }
        if let Some(index) = index.filter(|_| can_delete)
            && widgets::confirm(ui, "Delete", "Delete this rule?", index)
        {
            outcome = Some(Some(Edit::Remove(index)));
        }
    });
    let edit = outcome?;
    *open = None;
    edit
}

/// Lists the rules that have these indices. `describe` gives a rule's name and a note. A click on one opens its draft.
pub(super) fn list<T: Clone + PartialEq>(
    ui: &mut Ui,
    rules: &[T],
    indices: &[usize],
    draft: &mut Option<Draft<T>>,
    describe: impl Fn(&T) -> (RichText, String),
) -> Option<Edit<T>> {
    let mut edit = None;
    widgets::list(ui, "rules", LIST_HEIGHT, ROW_HEIGHT, indices.len(), |ui, row| {
        let index = indices[row];
        let (name, note) = describe(&rules[index]);
        widgets::spaced_row(ui, ROW_HEIGHT, "", |ui| {
            if widgets::glyph_button(ui, "▼", &format!("Lower {}", name.text())).clicked() {
                edit = Some(Edit::Raise(index + 1));
            }
            if widgets::glyph_button(ui, "▲", &format!("Raise {}", name.text())).clicked() {
                edit = Some(Edit::Raise(index));
            }
            let row =
                ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| widgets::choice(ui, false, name, &note));
            if row.inner.clicked() {
                *draft = Some(Draft::of(index, &rules[index]));
            }
        });
    });
    edit
}
