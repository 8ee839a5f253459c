//! Walks between seeded places in the world that the physics' cases have.

use acdream_tests::{corpus, pairs};

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn of_1000_reachable_pairs_990_are_walked() {
    corpus::assert_at_most(10, &pairs::misses(corpus::blocks("physics"), &pairs::regions("0x01250100 [20.6 -60 0]")));
}
