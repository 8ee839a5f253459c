//! The debug panel, and the overlay of what the physics sees.

use acdream_engine::driver::Snapshot;
use acdream_engine::game::Command;
use acdream_engine::probe::{Blocker, Probes};
use acdream_engine::render::Line;
use acdream_engine::space::LandblockId;
use acdream_engine::world::Overlay;

const SHAPES: [u8; 4] = [255, 255, 255, 110];
const MOVER: [u8; 4] = [80, 200, 255, 130];
const CONTACT_PLANE: [u8; 4] = [60, 255, 60, 255];
const LAST_POLYGON: [u8; 4] = [255, 30, 30, 255];
/// The weight of the latest frame in the average frame time.
const SMOOTHING: f32 = 0.05;

#[derive(Default)]
pub(crate) struct Devtools {
    has_overlay: bool,
    /// The time of a frame in seconds, as a moving average.
    frame_time: f32,
}

impl Devtools {
    pub(crate) fn show(&mut self, context: &egui::Context, snapshot: &Snapshot) -> Option<Command> {
        let mut command = None;
        let latest = context.input(|input| input.unstable_dt);
        self.frame_time += SMOOTHING * (latest - self.frame_time);
        // A box that kept the focus would take the movement keys.
        let toggled = |ui: &mut egui::Ui, is_on: &mut bool, label: &str| {
            let response = ui.checkbox(is_on, label);
            response.surrender_focus();
            response.changed()
        };
        egui::Window::new("Developer tools").default_pos([8.0, 110.0]).resizable(false).show(context, |ui| {
            ui.label(format!("{:.0} frames a second", self.frame_time.recip()));
            ui.label("Probes, printed to standard output");
            for (name, probe) in Probes::names() {
                if toggled(ui, &mut snapshot.probes.contains(probe), &name) {
                    command = Some(Command::SetProbes(snapshot.probes ^ probe));
                }
            }
            ui.separator();
            if toggled(ui, &mut self.has_overlay, "collision overlay") {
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
                copy_button(ui, "Copy /loc", || position.to_string());
            }
            if let Some(overlay) = snapshot.overlay.as_ref().filter(|overlay| !overlay.blockers.is_empty()) {
                show_blockers(ui, &overlay.blockers);
            }
        });
        command
    }
}

fn copy_button(ui: &mut egui::Ui, label: &str, text: impl FnOnce() -> String) {
    let response = ui.button(label);
    response.surrender_focus();
    if response.clicked() {
        ui.ctx().copy_text(text());
    }
}

fn show_blockers(ui: &mut egui::Ui, blockers: &[Blocker]) {
    ui.separator();
    ui.label("Last stopped by");
    for blocker in blockers {
        ui.label(blocker.describe());
    }
    copy_button(ui, "Copy [blocker] lines", || blockers.iter().map(|blocker| format!("{blocker}\n")).collect());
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
