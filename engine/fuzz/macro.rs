//! One of VirindiTank's files, or else a command on each line, which the macro then plays by for a few seconds.
#![no_main]

use acdream_engine::driver::poll_once;
use acdream_engine::profile::{Format, Profile};
use acdream_engine::script::ActingAllowance;
use acdream_engine::script::vtank::{Macro, MacroLink};
use acdream_fuzz::{BLOCKS, log_in, server};
use std::pin::pin;

const TICKS: u32 = 45;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let profile = Format::ALL.into_iter().find_map(|format| Profile::from_text(text, format).ok());
    if profile.is_none() && !text.starts_with('/') {
        return;
    }
    let (mut runner, bot) = log_in(server(), BLOCKS.clone());
    let player = Macro::new(&bot, ActingAllowance::sandbox(), MacroLink::default());
    let mut playing = pin!(player.clone().run());
    match profile {
        Some(profile) => player.load(profile),
        None => {
            for line in text.lines() {
                let _ = player.command(line);
            }
        }
    }
    player.set_running(true);
    for _ in 0..TICKS {
        if poll_once(playing.as_mut()).is_ready() {
            break;
        }
        runner.tick();
    }
    if let Some(loot) = player.loot_profile() {
        bot.read(|state| {
            for item in state.objects.iter() {
                loot.verdict(state, item);
            }
        });
    }
});
