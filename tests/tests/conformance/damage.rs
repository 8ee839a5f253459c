//! Records that others wrote, with some of their bytes changed.

use acdream_engine::dat::Dats;
use acdream_tests::{corpus, mutation};

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn damaged_records_of_all_53_types_are_refused_or_round_trip() {
    assert_eq!(mutation::check_damaged_records(&Dats::open(&corpus::path("dat")).unwrap(), 150), 53);
}
