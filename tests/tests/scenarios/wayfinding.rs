//! Walks between many pairs of places.

use acdream_tests::{corpus, pairs, simulation::sandbox_blocks};

#[test]
fn of_1000_reachable_pairs_990_are_walked() {
    corpus::assert_at_most(10, &pairs::misses(sandbox_blocks(), &pairs::regions("0x01250100 [30 -29 0]")));
}
