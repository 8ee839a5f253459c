//! A VirindiTank route, in any encoding.
#![no_main]

use acdream_engine::nav::Route;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for node in Route::parse(bytes).iter().flat_map(|route| &route.nodes) {
        assert!(node.spot.position().is_none_or(|position| position.frame.origin.is_finite()));
    }
});
