//! The fields of one requirement of a loot rule.

use super::controls::{LONGEST_TEXT, choose};
use crate::ui::{theme, widgets};
use acdream_engine::dat::records::Skill;
use acdream_engine::profile::loot::{Field, Requirement, armor_parts};
use acdream_engine::profile::{FloatKey, IntKey, ObjectClass, Pattern, StringKey};
use egui::{DragValue, Label, RichText, Ui};
use std::fmt::Display;

const MENU_WIDTH: f32 = 170.0;

/// Says whether it is to be kept.
pub(super) fn edit(ui: &mut Ui, requirement: &mut Requirement) -> bool {
    let title = requirement.kind().map_or_else(|| requirement.to_string(), |kind| kind.title.into());
    let mut is_kept = true;
    widgets::row(ui, RichText::new(&title).color(theme::GOLD), |ui| {
        is_kept = !widgets::glyph_button(ui, "✕", &format!("Remove {title}")).clicked();
    });
    let mut fields = requirement.fields();
    // A file has the key last, but it is read first.
    fields.sort_by_key(|(_, field)| {
        !matches!(field, Field::IntKey(_) | Field::FloatKey(_) | Field::StringKey(_) | Field::Skill(_))
    });
    ui.horizontal_wrapped(|ui| {
        for (label, field) in fields {
            edit_field(ui, label, field);
        }
    });
    if let Some(problem) = requirement.problem() {
        ui.add(Label::new(RichText::new(format!("It {problem}.")).small().color(theme::BAD)).wrap());
    }
    is_kept
}

fn edit_field(ui: &mut Ui, label: &str, field: Field<'_>) {
    match field {
        Field::Whole(number) => drop(ui.add(DragValue::new(number).prefix(format!("{label} "))).accessible_name(label)),
        Field::Real(number) => real(ui, label, number),
        Field::Flag(flag) => drop(ui.checkbox(flag, label)),
        Field::Pattern(pattern) => {
            let mut text = pattern.as_str().to_owned();
            if widgets::field(ui, &mut text, label, MENU_WIDTH, LONGEST_TEXT).changed() {
                *pattern = Pattern::new(text);
            }
        }
        Field::IntKey(key) => by_name(ui, label, key, IntKey::all()),
        Field::FloatKey(key) => by_name(ui, label, key, FloatKey::all()),
        Field::StringKey(key) => by_name(ui, label, key, StringKey::all()),
        Field::Class(class) => by_name(ui, label, class, ObjectClass::NAMED.iter().copied()),
        Field::Skill(skill) => by_name(ui, label, skill, Skill::NAMED.iter().copied()),
        Field::ArmorPart(part) => by_name(ui, label, part, armor_parts().map(String::from)),
        Field::Color(color) => {
            ui.color_edit_button_srgb(&mut color.rgb).accessible_name(label);
            real(ui, "hue within", &mut color.hue_difference);
            real(ui, "shade within", &mut color.shade_difference);
        }
    }
}

fn real(ui: &mut Ui, label: &str, number: &mut f64) {
    let value = DragValue::new(number).range(f64::MIN..=f64::MAX).speed(0.01).max_decimals(6);
    ui.add(value.prefix(format!("{label} "))).accessible_name(label);
}

/// The values are sorted only while the list is open.
fn by_name<T: PartialEq + Display>(ui: &mut Ui, label: &str, current: &mut T, all: impl Iterator<Item = T>) {
    let sorted = std::iter::once_with(|| {
        let mut all: Vec<T> = all.collect();
        all.sort_by_cached_key(T::to_string);
        all
    });
    choose(ui, label, current, MENU_WIDTH, sorted.flatten(), T::to_string);
}
