//! The probes, and the overlay of what the physics sees.

use super::widgets::is_clicked;
use acdream_engine::driver::Snapshot;
use acdream_engine::game::Command;
use acdream_engine::probe::{Blocker, Probes};
use acdream_engine::render::Line;
use acdream_engine::space::LandblockId;
use acdream_engine::world::Overlay;
use egui::Ui;

const SHAPES: [u8; 4] = [255, 255, 255, 110];
const MOVER: [u8; 4] = [80, 200, 255, 130];
const CONTACT_PLANE: [u8; 4] = [60, 255, 60, 255];
const LAST_POLYGON: [u8; 4] = [255, 30, 30, 255];

#[derive(Default)]
pub(super) struct Physics {
    has_overlay: bool,
}

impl Physics {
    pub(super) fn show(&mut self, ui: &mut Ui, snapshot: &Snapshot) -> Option<Command> {
        let mut command = None;
        ui.label("Probes, printed to standard output");
        // In one column they would push the buttons under the chat panel.
        ui.horizontal_wrapped(|ui| {
            for (name, probe) in Probes::names() {
                if is_toggled(ui, &mut snapshot.probes.contains(probe), &name) {
                    command = Some(Command::SetProbes(snapshot.probes ^ probe));
                }
            }
        });
        ui.separator();
        if is_toggled(ui, &mut self.has_overlay, "collision overlay") {
            command = Some(Command::SetOverlay(self.has_overlay));
        }
        for ([red, green, blue, _], meaning) in
            [(SHAPES, "shapes"), (CONTACT_PLANE, "contact plane"), (LAST_POLYGON, "last polygon hit")]
        {
            ui.colored_label(egui::Color32::from_rgb(red, green, blue), meaning);
        }
        if let Some(render_snapshot) = &snapshot.scene {
            let position = render_snapshot.position;
            ui.monospace(format!("{}\n{:.2}", position.cell, position.frame.origin));
            if is_clicked(ui, "Copy /loc") {
                ui.ctx().copy_text(position.to_string());
            }
        }
        if let Some(overlay) = snapshot.overlay.as_ref().filter(|overlay| !overlay.blockers.is_empty()) {
            show_blockers(ui, &overlay.blockers);
        }
        command
    }
}

/// A box that kept the focus would take the movement keys.
fn is_toggled(ui: &mut Ui, is_on: &mut bool, label: &str) -> bool {
    let response = ui.checkbox(is_on, label);
    response.surrender_focus();
    response.changed()
}

fn show_blockers(ui: &mut Ui, blockers: &[Blocker]) {
    ui.separator();
    ui.label("Last stopped by");
    for blocker in blockers {
        ui.label(blocker.describe());
    }
    if is_clicked(ui, "Copy [blocker] lines") {
        ui.ctx().copy_text(blockers.iter().map(|blocker| format!("{blocker}\n")).collect());
    }
}

/// Returns the overlay's lines in the coordinates of `home`, which is the camera's landblock.
pub(crate) fn lines(overlay: &Overlay, home: LandblockId) -> Vec<Line> {
    let shift = home.offset_to(overlay.landblock);
    let layers = [
        (&overlay.shapes, SHAPES),
        (&overlay.mover, MOVER),
        (&overlay.contact_plane, CONTACT_PLANE),
        (&overlay.last_polygon, LAST_POLYGON),
    ];
    layers
        .into_iter()
        .flat_map(|(outline, color)| outline.edges().map(move |ends| Line { ends: ends.map(|end| end + shift), color }))
        .collect()
}
