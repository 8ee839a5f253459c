//! What the interface alone costs in a frame, with the veteran's inventory, spell book and a long chat open.

use super::stage::{ARRIVAL, Stage};
use crate::offscreen::Offscreen;
use crate::settings::Panel;
use acdream_engine::game::{ChatLine, Event, Phase};
use acdream_engine::land::Assets;
use acdream_engine::physics::CollisionBlocks;
use acdream_engine::sandbox::{Server, dats_or};
use anyhow::ensure;
use std::time::Duration;

/// The first frames read icons and lay out text, which later ones find done.
const WARM_UP_FRAMES: u32 = 10;
const EARLIER_LINES: u32 = 5000;
/// Four lines come each second, as in a fight.
const FRAMES_A_LINE: u32 = 30;

fn hear_line(stage: &mut Stage, number: u32) {
    let text = format!("You slash Moor Hound for {} points of slashing damage, and that makes {number}!", number % 97);
    // The interface copies each line to the terminal, where these would bury the figures.
    let silence = tracing::subscriber::NoSubscriber::new();
    tracing::subscriber::with_default(silence, || stage.presenter.handle_event(&Event::Chat(ChatLine::notice(text))));
}

/// Gives each frame's CPU time.
pub(super) fn measure(display: Offscreen, frames: u32) -> anyhow::Result<Vec<Duration>> {
    let blocks = CollisionBlocks::new(Assets::new(dats_or(None)?)?);
    let server = Server::new(&blocks, None, 0)?.with_veterans(true)?;
    let mut stage = Stage::new(display, &blocks, server, None)?;
    stage.open(Panel::Spells);
    stage.skip(ARRIVAL)?;
    ensure!(stage.game.phase() == Phase::Playing, "the benchmark's veteran did not arrive");
    for number in 0..EARLIER_LINES {
        hear_line(&mut stage, number);
    }
    let mut times = Vec::new();
    for frame in 0..WARM_UP_FRAMES + frames {
        if frame % FRAMES_A_LINE == 0 {
            hear_line(&mut stage, frame);
        }
        times.push(stage.interface_frame()?);
    }
    Ok(times.split_off(WARM_UP_FRAMES as usize))
}
