//! The scripts and the particle emitters that are running.

use super::widgets::{list, record_link};
use acdream_engine::dat::DataId;
use acdream_engine::effects::Effects;
use acdream_engine::game::GameState;
use acdream_engine::space::EntityId;
use acdream_engine::text::counted;
use acdream_engine::viewer::RecordKey;
use egui::Ui;

struct Running {
    owner: EntityId,
    record: DataId,
    /// `None` for a script.
    particles: Option<usize>,
}

#[derive(Default)]
pub(super) struct RunningEffects {
    /// By owner, so that the server's objects come before the land's.
    running: Vec<Running>,
}

impl RunningEffects {
    pub(super) fn note(&mut self, effects: &Effects) {
        let scripts = effects.scripts().map(|(owner, id)| Running { owner, record: id.untyped(), particles: None });
        let emitters = effects.emitters().map(|(owner, emitter)| Running {
            owner,
            record: emitter.id().untyped(),
            particles: Some(emitter.particle_states().count()),
        });
        self.running = scripts.chain(emitters).collect();
        self.running.sort_by_key(|running| running.owner);
    }

    /// Returns the record whose id was clicked.
    pub(super) fn show(&self, ui: &mut Ui, state: GameState<'_>) -> Option<RecordKey> {
        let emitters = self.running.iter().filter_map(|running| running.particles);
        let emitter_count = emitters.clone().count();
        ui.label(format!(
            "{}, {}, {}",
            counted(self.running.len() - emitter_count, "script"),
            counted(emitter_count, "emitter"),
            counted(emitters.sum::<usize>(), "particle")
        ));
        let owner_name = |owner: EntityId| owner.guid().map_or_else(|| owner.to_string(), |guid| state.name(guid));
        let rows: Vec<_> = self.running.iter().map(|running| (owner_name(running.owner), running)).collect();
        let mut clicked = None;
        list(ui, &rows, |ui, running| {
            clicked = record_link(ui, running.record).or(clicked);
            ui.weak(running.particles.map_or("script".into(), |count| counted(count, "particle")));
        });
        clicked
    }
}
