//! The debug panel, the viewer of records, and the overlay of what the physics sees.

use acdream_engine::driver::Snapshot;
use acdream_engine::game::Command;
use acdream_engine::probe::{Blocker, Probes};
use acdream_engine::render::Line;
use acdream_engine::space::LandblockId;
use acdream_engine::viewer::{Dressed, RecordKey, Subject, Viewer};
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
    /// The panels of `datview view`, while they are open.
    viewer: Option<Viewer>,
}

impl Devtools {
    pub(crate) fn show(&mut self, context: &egui::Context, snapshot: &Snapshot) -> Option<Command> {
        let mut command = None;
        let mut asked_for = None;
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
            // In one column they would push the buttons under the chat panel.
            ui.horizontal_wrapped(|ui| {
                for (name, probe) in Probes::names() {
                    if toggled(ui, &mut snapshot.probes.contains(probe), &name) {
                        command = Some(Command::SetProbes(snapshot.probes ^ probe));
                    }
                }
            });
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
            if let Some(subject) = subject_buttons(ui, snapshot) {
                asked_for = Some(subject);
            }
            if let Some(overlay) = snapshot.overlay.as_ref().filter(|overlay| !overlay.blockers.is_empty()) {
                show_blockers(ui, &overlay.blockers);
            }
        });
        if let Some(subject) = asked_for {
            self.viewer.get_or_insert_with(|| Viewer::new(snapshot.blocks.assets().clone())).open(subject);
        }
        self.show_viewer(context, snapshot);
        command
    }

    fn show_viewer(&mut self, context: &egui::Context, snapshot: &Snapshot) {
        let Some(viewer) = &mut self.viewer else { return };
        viewer.use_assets(snapshot.blocks.assets());
        let mut is_open = true;
        let window = egui::Window::new("Viewer").default_pos([250.0, 40.0]).default_size([980.0, 540.0]);
        window.open(&mut is_open).show(context, |ui| viewer.show(ui));
        if !is_open {
            self.viewer = None;
        }
    }
}

/// Offers to open the viewer on the selected object, or else on the player, and on the place.
fn subject_buttons(ui: &mut egui::Ui, snapshot: &Snapshot) -> Option<Subject> {
    let scene = snapshot.scene.as_ref()?;
    let state = snapshot.state();
    let object = state.interactions.selected.and_then(|guid| state.objects.get(guid)).or(state.me())?;
    if is_clicked(ui, &format!("View {}", object.name())) {
        let dressed = Dressed {
            changes: object.look.changes.clone(),
            motion_table: object.motion_table(),
            script_table: scene.object(object.guid)?.effect_tables.scripts,
            ..Dressed::default()
        };
        return Some(Subject { record: RecordKey::of_id(object.look.model)?, dressed });
    }
    is_clicked(ui, "View this place").then(|| RecordKey::of_cell(scene.position.cell).into())
}

fn is_clicked(ui: &mut egui::Ui, label: &str) -> bool {
    let response = ui.button(label);
    response.surrender_focus();
    response.clicked()
}

fn copy_button(ui: &mut egui::Ui, label: &str, text: impl FnOnce() -> String) {
    if is_clicked(ui, label) {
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

#[cfg(test)]
mod tests {
    use super::*;
    use acdream_tests::simulation::Simulation;
    use egui_kittest::{Harness, kittest::Queryable};

    #[test]
    fn the_viewer_opens_on_the_player_and_on_the_place() {
        let mut world = Simulation::new(None);
        world.join("ash");
        let snapshot = Snapshot::of(&world.players[0].game);
        let name = snapshot.state().me().unwrap().name().to_owned();
        let mut devtools = Devtools::default();
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_context_setup(crate::ui::theme::install);
        let mut harness = builder.build_ui(|ui| _ = devtools.show(ui.ctx(), &snapshot));
        for (button, record) in [(name.as_str(), "Setup 0x02000001"), ("this place", "LandBlock 0xA9B4FFFF")] {
            assert!(harness.query_by_label(record).is_none());
            harness.get_by_label(&format!("View {button}")).click();
            harness.run_steps(3);
            assert!(harness.query_by_label(record).is_some(), "{record}");
        }
    }
}
