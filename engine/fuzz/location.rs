//! `/loc` text or map coordinates.
#![no_main]

use acdream_engine::space::{Location, MapCoordinates};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(position) = text.parse().map(Location::position) else { return };
    assert!(position.frame.origin.is_finite() && position.frame.orientation.is_normalized());
    assert_eq!(position.to_string().parse().map(|again: Location| again.position().cell).ok(), Some(position.cell));
    assert!(!MapCoordinates::of(&position).to_string().is_empty());
    position.outdoors();
});
