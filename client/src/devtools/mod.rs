//! The developer's panel, with a tab to a file, and the viewer of records that it opens.

mod effects;
mod network;
mod object;
mod physics;
#[cfg(test)]
mod tests;
mod widgets;

pub(crate) use physics::lines;

use acdream_engine::driver::Snapshot;
use acdream_engine::effects::Effects;
use acdream_engine::game::Command;
use acdream_engine::viewer::{Dressed, RecordKey, Subject, Viewer};
use egui::Ui;
use widgets::{WIDTH, is_clicked};

/// The weight of the latest frame in the average frame time.
const SMOOTHING: f32 = 0.05;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Physics,
    Object,
    Effects,
    Network,
}

#[derive(Default)]
pub(crate) struct Devtools {
    tab: Tab,
    physics: physics::Physics,
    object: object::Properties,
    effects: effects::RunningEffects,
    network: network::Network,
    /// The time of a frame in seconds, as a moving average.
    frame_time: f32,
    /// The panels of `datview view`, while they are open.
    viewer: Option<Viewer>,
}

impl Devtools {
    /// The effects are the window's and not the game's, so no snapshot has them.
    pub(crate) fn note_effects(&mut self, effects: &Effects) {
        if self.tab == Tab::Effects {
            self.effects.note(effects);
        }
    }

    /// Lets go of all that is on the device, which has failed.
    pub(crate) fn forget_pictures(&mut self) {
        if let Some(viewer) = &mut self.viewer {
            viewer.forget_pictures();
        }
    }

    pub(crate) fn show(&mut self, context: &egui::Context, snapshot: &Snapshot) -> Option<Command> {
        let mut command = None;
        let mut asked_for = None;
        let latest = context.input(|input| input.unstable_dt);
        self.frame_time += SMOOTHING * (latest - self.frame_time);
        self.network.measure(snapshot);
        egui::Window::new("Developer tools").default_pos([8.0, 110.0]).resizable(false).show(context, |ui| {
            ui.set_width(WIDTH);
            ui.label(format!("{:.0} frames a second", self.frame_time.recip()));
            ui.horizontal(|ui| asked_for = subject_buttons(ui, snapshot));
            ui.horizontal(|ui| self.tabs(ui));
            ui.separator();
            let mut record = None;
            match self.tab {
                Tab::Physics => command = self.physics.show(ui, snapshot),
                Tab::Object => record = self.object.show(ui, snapshot.state()),
                Tab::Effects => record = self.effects.show(ui, snapshot.state()),
                Tab::Network => self.network.show(ui, snapshot),
            }
            asked_for = asked_for.take().or(record.map(Subject::from));
        });
        if let Some(subject) = asked_for {
            self.viewer.get_or_insert_with(|| Viewer::new(snapshot.blocks.assets().clone())).open(subject);
        }
        self.show_viewer(context, snapshot);
        command
    }

    fn tabs(&mut self, ui: &mut Ui) {
        let tabs =
            [(Tab::Physics, "Physics"), (Tab::Object, "Object"), (Tab::Effects, "Effects"), (Tab::Network, "Network")];
        for (tab, name) in tabs {
            ui.selectable_value(&mut self.tab, tab, name).surrender_focus();
        }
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

/// Offers to open the viewer on the inspected object, and on the place.
fn subject_buttons(ui: &mut Ui, snapshot: &Snapshot) -> Option<Subject> {
    let scene = snapshot.scene.as_ref()?;
    let object = object::inspected(snapshot.state())?;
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
