//! Runs the effects for the `pes` probe, in a game that has no window to run them.

use super::{Game, TICK};
use crate::effect_system::EffectSystem;
use crate::land::Assets;
use crate::probe::Probes;
use std::sync::Arc;

/// Effects that nobody sees, with the assets that they were made from.
pub(super) struct ProbedEffects {
    system: EffectSystem,
    assets: Arc<Assets>,
}

impl Game {
    /// Whoever is given the cues runs the effects, and prints the probe's lines from them.
    pub(super) fn probe_scripts(&mut self) {
        if self.gives_cues || !self.world.probes().contains(Probes::PES) {
            if self.probed_effects.take().is_some() && !self.gives_cues {
                self.world.cues = None;
            }
            return;
        }
        let snapshot = self.render_snapshot();
        let assets = self.world.assets().clone();
        self.probed_effects.take_if(|effects| !Arc::ptr_eq(&effects.assets, &assets));
        let start = || Box::new(ProbedEffects { system: EffectSystem::new(assets.clone()), assets });
        let system = &mut self.probed_effects.get_or_insert_with(start).system;
        system.set_probing(true);
        for (guid, cue) in self.world.cues.get_or_insert_default().drain(..) {
            system.cue(guid, cue);
        }
        let Some(snapshot) = snapshot else { return };
        let physics = self.world.physics();
        let near = snapshot.position.cell.landblock().surroundings(1).filter_map(|id| physics.block(id));
        let mut near: Vec<_> = near.map(|block| &block.landblock).collect();
        near.sort_by_key(|landblock| landblock.id());
        system.set_landblocks(near.into_iter());
        system.advance(&snapshot, &snapshot.position, TICK.as_secs_f32());
        for record in system.effects().probe_records() {
            self.world.watch.print(record.clone());
        }
    }
}
