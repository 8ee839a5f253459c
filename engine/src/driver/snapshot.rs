//! A copy of a game that another thread can draw and read.

use super::{Progress, Replay};
use crate::game::{Game, GameState, PatchProgress, Skipped, StateSnapshot};
use crate::net::Traffic;
use crate::physics::CollisionBlocks;
use crate::probe::Probes;
use crate::world::{Overlay, RenderSnapshot};
use std::sync::Arc;
use std::time::Duration;

/// The game after one of its ticks.
#[derive(Clone)]
#[non_exhaustive]
pub struct Snapshot {
    /// What there is to draw. `None` until the player is somewhere.
    pub scene: Option<RenderSnapshot>,
    /// From 0 to 1, while a jump is being charged.
    pub jump_charge: Option<f32>,
    /// Only after [`crate::game::Command::SetOverlay`].
    pub overlay: Option<Arc<Overlay>>,
    /// The probes that are on.
    pub probes: Probes,
    /// `None` in live play.
    pub replay: Option<Progress>,
    /// What the player is waiting for the server to send.
    pub patching: Option<PatchProgress>,
    /// Whether the server has said nothing for longer than one that is there would.
    pub is_server_silent: bool,
    /// `None` in a replay.
    pub traffic: Option<Traffic>,
    /// The time to the server and back, as it was last measured.
    pub round_trip: Option<Duration>,
    /// How many messages could not be used.
    pub skipped: Skipped,
    /// The land and the assets. After a patch these are new ones, and all that was built from the old must be again.
    pub blocks: Arc<CollisionBlocks>,
    state: Arc<StateSnapshot>,
}

impl Snapshot {
    /// Of a game in live play.
    pub fn of(game: &Game) -> Self {
        Self {
            scene: game.render_snapshot(),
            jump_charge: game.jump_charge(),
            overlay: game.world().overlay().map(Arc::new),
            probes: game.world().probes(),
            replay: None,
            patching: game.patch_progress(),
            is_server_silent: game.is_server_silent(),
            traffic: game.traffic(),
            round_trip: game.round_trip(),
            skipped: game.skipped(),
            blocks: game.world().blocks().clone(),
            state: Arc::new(game.state().snapshot()),
        }
    }

    pub(super) fn of_replay(replay: &Replay) -> Self {
        Self { replay: Some(replay.progress()), ..Self::of(&replay.game) }
    }

    /// This snapshot, with all that moves only `share` of the way here from an earlier one.
    pub fn blended_from(&self, earlier: &Self, share: f32) -> Self {
        let mut blended = self.clone();
        if let (Some(scene), Some(earlier)) = (&mut blended.scene, &earlier.scene) {
            scene.rewind(earlier, share);
        }
        blended
    }

    /// The state as it was after that tick.
    pub fn state(&self) -> GameState<'_> {
        self.state.state()
    }
}
