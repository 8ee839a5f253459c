//! A probe log, in any encoding.
#![no_main]

use logscope::triage::{self, Input, Report};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(Input::Log(text)) = triage::open(std::io::Cursor::new(bytes.to_vec()))
        && let Ok(report) = Report::of(text)
    {
        assert!(report.tags.values().sum::<u64>() <= report.lines);
        report.findings();
    }
});
