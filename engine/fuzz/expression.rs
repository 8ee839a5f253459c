//! One of VirindiTank's expressions, evaluated as a monster rule is and then as a meta's, with all its functions.
#![no_main]

use acdream_engine::driver::{Bot, Runner};
use acdream_engine::profile::Expression;
use acdream_engine::sandbox::Simulated;
use acdream_engine::script::ActingAllowance;
use acdream_engine::script::vtank::{Macro, MacroLink};
use acdream_fuzz::{BLOCKS, log_in, server};

const LONGEST_TEXT: usize = 64 << 10;

thread_local! {
    /// No time passes for it, so one input leaves next to nothing for the next.
    static PLAYER: (Runner<Simulated>, Bot) = log_in(server(), BLOCKS.clone());
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(expression) = Expression::parse(text) else { return };
    let as_rule = expression.evaluate_with(|word| word.parse::<f64>().ok().map(Into::into));
    assert!(as_rule.map_or(0, |value| value.to_string().len()) <= LONGEST_TEXT);

    let player = PLAYER.with(|(_, bot)| Macro::new(bot, ActingAllowance::sandbox(), MacroLink::default()));
    if let Ok(value) = player.evaluate(text) {
        drop(value.to_string());
    }
});
