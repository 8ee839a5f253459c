//! A new character's face and clothes. A barber changes the face too.

use crate::ui::widgets;
use acdream_engine::game::{Draft, Tint};
use egui::Ui;

/// Goes round a list with two arrows. A list of one is not shown.
fn stepper(ui: &mut Ui, name: &str, place: &mut usize, count: usize, label: Option<&str>) {
    if count < 2 {
        return;
    }
    widgets::row(ui, name, |ui| {
        let arrow = |ui: &mut Ui, glyph, way| {
            ui.button(glyph).accessible_name(format!("{way} {}", name.to_lowercase())).clicked()
        };
        let forth = usize::from(arrow(ui, "▶", "Next"));
        let label = label.map_or_else(|| format!("{} of {count}", (*place).min(count - 1) + 1), String::from);
        ui.add_sized([150.0, 22.0], egui::Label::new(label).truncate());
        let back = usize::from(arrow(ui, "◀", "Previous"));
        *place = (*place + count + forth - back) % count;
    });
}

fn shade(ui: &mut Ui, name: &str, shade: &mut f64) {
    ui.spacing_mut().slider_width = 216.0;
    widgets::row(ui, name, |ui| {
        ui.add(egui::Slider::new(shade, 0.0..=1.0).show_value(false)).accessible_name(name);
    });
}

fn tint(ui: &mut Ui, name: &str, tint: &mut Tint, colors: usize) {
    stepper(ui, &format!("{name} colour"), &mut tint.color, colors, None);
    shade(ui, &format!("{name} shade"), &mut tint.shade);
}

pub(in crate::ui) fn face(ui: &mut Ui, draft: &mut Draft) {
    let gender = &draft.gender().1;
    let mut face = draft.features;
    shade(ui, "Skin", &mut face.skin_shade);
    stepper(ui, "Hair", &mut face.hair_style, gender.hair_styles.len(), None);
    tint(ui, "Hair", &mut face.hair, gender.hair_colors.len());
    stepper(ui, "Eyes", &mut face.eyes, gender.eye_strips.len(), None);
    stepper(ui, "Eye colour", &mut face.eye_color, gender.eye_colors.len(), None);
    stepper(ui, "Nose", &mut face.nose, gender.nose_strips.len(), None);
    stepper(ui, "Mouth", &mut face.mouth, gender.mouth_strips.len(), None);
    draft.features = face;
}

pub(super) fn clothes(ui: &mut Ui, draft: &mut Draft) {
    for (place, name) in ["Headgear", "Shirt", "Trousers", "Footwear"].into_iter().enumerate() {
        let styles = draft.garment_styles()[place];
        let mut garment = draft.features.garments[place];
        let mut style = garment.style.unwrap_or(styles.len());
        // Headgear has one more choice, after its styles, which is none.
        let is_headgear = place == 0;
        let count = styles.len() + usize::from(is_headgear);
        let label = styles.get(style).map_or("None", |gear| &gear.name);
        stepper(ui, name, &mut style, count, Some(label));
        garment.style = Some(style).filter(|style| *style < styles.len());
        if garment.style.is_some() {
            tint(ui, name, &mut garment.tint, draft.colors(place).len());
        }
        draft.features.garments[place] = garment;
        ui.add_space(6.0);
    }
}
