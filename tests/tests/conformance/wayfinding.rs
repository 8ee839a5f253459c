use acdream_engine::bot::{Settings, gates};
use acdream_engine::{dat::Dats, land::Assets, physics::Blocks};
use acdream_tests::{bots::Rig, corpus, pairs};
use std::sync::Arc;

fn blocks() -> Arc<Blocks> {
    Blocks::new(Assets::new(Dats::open(&corpus::path("physics")).unwrap()).unwrap())
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn of_1000_reachable_pairs_990_are_walked() {
    corpus::assert_at_most(10, &pairs::misses(blocks(), &pairs::regions("0x01250100 [20.6 -60 0]")));
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn the_doorways_gate_passes() {
    let mut rig = Rig::new(blocks(), Settings::default());
    let bot = rig.hire("ash");
    let report = rig.run(gates::doorways(&bot, None)).unwrap();
    assert!(report.passed && report.checks.len() >= 3, "{report:#?}");
}
