//! The file of a store, which is read, changed, and read again as a meta's kept variables.
#![no_main]

use acdream_engine::driver::{Bot, Runner};
use acdream_engine::sandbox::Simulated;
use acdream_engine::script::ActingAllowance;
use acdream_engine::script::vtank::{Macro, MacroLink};
use acdream_fuzz::{BLOCKS, Scratch, log_in, server};

fn player() -> (Runner<Simulated>, Bot, Scratch) {
    let (runner, bot) = log_in(server(), BLOCKS.clone());
    let folder = Scratch::default();
    runner.pool.keep_script_data_in(folder.path().into());
    (runner, bot, folder)
}

thread_local! {
    static PLAYER: (Runner<Simulated>, Bot, Scratch) = player();
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    PLAYER.with(|(_, bot, folder)| {
        folder.write("store-macro/shared.json", bytes);
        let store = bot.store("macro", None);
        let Ok(keys) = store.keys_now() else { return };
        if store.set_now("added", Some(true.into())).is_ok() {
            let keys_afterwards = store.keys_now().unwrap();
            assert!(keys.iter().all(|key| keys_afterwards.contains(key)));
        }
        let player = Macro::new(bot, ActingAllowance::sandbox(), MacroLink::default());
        let _ = player.evaluate("setgvar[copy, getgvar[a]]");
    });
});
