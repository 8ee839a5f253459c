//! The sample logs of the C# client's formats, which lie beside the conformance data.

use super::{failure, json_lines, text};
use acdream_tests::corpus;
use std::io::Write;

fn sample(name: &str) -> String {
    corpus::path(&format!("../logs/{name}")).to_string_lossy().into()
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn every_sample_gives_its_expected_values_from_a_file_a_pipe_and_a_gzip() {
    let expected = corpus::json("../logs/expected.json");
    assert_eq!(expected["files"].as_object().unwrap().len(), 10);
    for (name, values) in expected["files"].as_object().unwrap() {
        let report = json_lines(&["report", &sample(name)], "").remove(0);
        let bytes = std::fs::read(sample(name)).unwrap();
        let is_a_value = |key: &str| !["about", "encoding", "verdict_if_partIdx_were_trusted"].contains(&key);
        for (key, value) in values.as_object().unwrap().iter().filter(|(key, _)| is_a_value(key)) {
            assert_eq!(report.get(key), Some(value), "{name}: {key}");
        }
        assert!(report["unreadable_records"]["count"] == 0 && report["hits_without_record"]["count"] == 0, "{name}");
        let mut zipper = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        zipper.write_all(&bytes).unwrap();
        for input in [bytes, zipper.finish().unwrap()] {
            assert_eq!(json_lines(&["report", "-"], input)[0], report, "{name}");
        }
        assert!(text(&["report", &sample(name)], "").lines().count() <= 5, "{name}");
    }
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn the_gate_and_the_diff_tell_the_healthy_from_the_failing_and_the_silent() {
    let [healthy, failing, silent] = ["child-healthy.log", "child-failing.log", "other-tags-noise.log"].map(sample);
    let check = |file| ["check", file, "--require", "attach,propagate"];
    assert!(text(&check(&healthy), "").starts_with("passed"));
    assert_eq!(failure(&check(&failing), "").matches("0x800126B8 did not follow 0x50000027").count(), 6);
    assert!(failure(&check(&silent), "").contains("the child probe is off"));
    for (after, verdict) in [(&healthy, "Fixed."), (&failing, "Not fixed."), (&silent, "Not shown to be fixed")] {
        assert!(text(&["diff", &failing, after], "").starts_with(verdict), "{verdict}");
    }
}
