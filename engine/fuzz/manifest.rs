//! A plugin's `plugin.toml`.
#![no_main]

use acdream_engine::script::plugin::Manifest;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Manifest>() {
        Ok(manifest) => assert!(!manifest.name.is_empty() && !manifest.name.contains(char::is_control)),
        Err(error) => assert!(error.starts_with("plugin.toml")),
    }
});
