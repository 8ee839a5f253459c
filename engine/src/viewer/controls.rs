//! The menus and boxes that choose a subject's body, pose, motion, script, clothes and overlays.

use super::actor::{Actor, templates_of};
use super::{Choices, MotionChoice, OverlayChoice, Overlays, ScriptChoice};
use crate::dat::records::Placement;
use crate::dat::{DataId, RecordKind};
use crate::net::messages::PaletteTemplate;
use egui::Ui;
use std::fmt::Display;

const WIDTH: f32 = 190.0;
const USUAL: &str = "(usual)";

/// What the menus offer for one subject.
#[derive(Default)]
pub(super) struct Controls {
    bodies: Vec<DataId>,
    placements: Vec<Placement>,
    motions: Vec<MotionChoice>,
    scripts: Vec<ScriptChoice>,
    templates: Vec<PaletteTemplate>,
    /// The id that is being typed, of a record to add.
    typed: String,
}

fn menu<T: Clone + PartialEq + Display>(ui: &mut Ui, name: &str, chosen: &mut Option<T>, offered: &[T]) {
    if offered.is_empty() && chosen.is_none() {
        return;
    }
    ui.label(name);
    let text = chosen.as_ref().map_or(USUAL.into(), T::to_string);
    let menu = egui::ComboBox::from_id_salt(name).selected_text(text).width(WIDTH).height(420.0).truncate();
    let shown = menu.show_ui(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.selectable_value(chosen, None, USUAL);
        for choice in offered {
            ui.selectable_value(chosen, Some(choice.clone()), choice.to_string());
        }
    });
    shown.response.accessible_name(format!("Choose the {}", name.to_lowercase()));
    ui.end_row();
}

/// Gives a record the use that its type has. Returns whether it has one.
fn add(choices: &mut Choices, id: DataId) -> bool {
    match RecordKind::by_range(id) {
        Some(RecordKind::Setup | RecordKind::GfxObj) => choices.body = Some(id),
        Some(RecordKind::MotionTable) => choices.motion_table = Some(id.typed()),
        Some(RecordKind::Animation) => choices.motion = Some(MotionChoice::Animation(id.typed())),
        Some(RecordKind::PhysicsScript) => choices.script = Some(ScriptChoice::Record(id.typed())),
        Some(RecordKind::ClothingTable) => choices.clothing.push(id.typed()),
        _ => return false,
    }
    true
}

impl Controls {
    /// `kind` is the type of the subject's record.
    pub(super) fn of(actor: &Actor, kind: RecordKind) -> Self {
        let own_garment = actor.garments.first().filter(|_| kind == RecordKind::ClothingTable);
        let fits = own_garment.into_iter().flat_map(|garment| garment.clothing_base_effects.iter());
        let motions = actor.motion_table.iter().flat_map(|table| table.named_motions());
        Self {
            bodies: fits.map(|(body, _)| body.untyped()).collect(),
            placements: actor.model.setup.placement_frames.iter().map(|(placement, _)| *placement).collect(),
            motions: motions.map(|motion| MotionChoice::Named(motion.name)).collect(),
            scripts: actor.occasions.iter().copied().map(ScriptChoice::Occasion).collect(),
            templates: templates_of(&actor.garments),
            typed: String::new(),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, choices: &mut Choices) {
        egui::Grid::new("choices").num_columns(2).show(ui, |ui| {
            menu(ui, "Body", &mut choices.body, &self.bodies);
            menu(ui, "Placement", &mut choices.placement, &self.placements);
            menu(ui, "Motion", &mut choices.motion, &self.motions);
            menu(ui, "Script", &mut choices.script, &self.scripts);
            menu(ui, "Palette", &mut choices.palette_template, &self.templates);
            if !self.templates.is_empty() {
                ui.label("Shade");
                let mut shade = choices.shade.unwrap_or(0.0);
                if ui.add(egui::Slider::new(&mut shade, 0.0..=1.0).max_decimals(2)).changed() {
                    choices.shade = Some(shade);
                }
                ui.end_row();
            }
            ui.label("Add");
            let entry = egui::TextEdit::singleline(&mut self.typed).hint_text("an id, then Enter").desired_width(WIDTH);
            let entry = ui.add(entry).on_hover_text("Clothing, an animation, a motion table, a script or a body");
            let is_entered = entry.accessible_name("Add a record").lost_focus();
            if is_entered && self.typed.parse().is_ok_and(|id| add(choices, id)) {
                self.typed.clear();
            }
            ui.end_row();
        });
        if *choices != Choices::default() && ui.button("Undo all choices").clicked() {
            *choices = Choices::default();
        }
    }
}

pub(super) fn show_overlays(ui: &mut Ui, overlays: &mut OverlayChoice) {
    let labels = [
        (Overlays::FRAMES, "part frames"),
        (Overlays::EMITTERS, "emitter anchors"),
        (Overlays::COLLISION, "collision shapes"),
        (Overlays::BSP, "BSP planes"),
    ];
    ui.horizontal_wrapped(|ui| {
        for (overlay, label) in labels {
            if ui.checkbox(&mut overlays.shown.contains(overlay), label).changed() {
                overlays.shown.toggle(overlay);
            }
        }
    });
    if overlays.shown.contains(Overlays::BSP) {
        ui.add(egui::Slider::new(&mut overlays.bsp_depth, 1..=OverlayChoice::GREATEST_BSP_DEPTH).text("levels"));
    }
}

/// The options that make `datview render` choose the same.
pub(super) fn as_options(choices: &Choices, overlays: OverlayChoice) -> String {
    let mut options = Vec::new();
    options.extend(choices.body.map(|body| format!("--setup {body}")));
    options.extend(choices.placement.map(|placement| format!("--placement {placement}")));
    options.extend(choices.motion_table.map(|table| format!("--motion-table {table}")));
    options.extend(choices.motion.as_ref().map(|motion| format!("--motion \"{motion}\"")));
    options.extend(choices.script.map(|script| format!("--script {script}")));
    options.extend(choices.clothing.iter().map(|garment| format!("--clothing {garment}")));
    options.extend(choices.palette_template.map(|template| format!("--palette-template {template}")));
    options.extend(choices.shade.map(|shade| format!("--shade {shade}")));
    options.extend(overlays.shown.iter_names().map(|(name, _)| format!("--show {}", name.to_lowercase())));
    if overlays.shown.contains(Overlays::BSP) {
        options.push(format!("--bsp-depth {}", overlays.bsp_depth));
    }
    options.iter().map(|option| format!(" {option}")).collect()
}
