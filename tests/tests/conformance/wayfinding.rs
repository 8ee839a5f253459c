use acdream_engine::{dat::Dats, land::Assets, physics::CollisionBlocks};
use acdream_tests::{corpus, pairs};
use std::sync::Arc;

fn blocks() -> Arc<CollisionBlocks> {
    CollisionBlocks::new(Assets::new(Dats::open(&corpus::path("physics")).unwrap()).unwrap())
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn of_1000_reachable_pairs_990_are_walked() {
    corpus::assert_at_most(10, &pairs::misses(blocks(), &pairs::regions("0x01250100 [20.6 -60 0]")));
}
