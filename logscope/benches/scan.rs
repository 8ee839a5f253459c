//! Times `logscope report` beside `md5sum`, in median CPU time, on the sample logs repeated. Fails if a target is missed.

#[cfg(unix)]
fn main() -> anyhow::Result<()> {
    use acdream_tests::corpus;
    use acdream_tests::cost::{cost_of, serve_as_timer};
    use std::io::Write;

    if serve_as_timer()? {
        return Ok(());
    }
    let sample = |name| corpus::text(&format!("../logs/{name}.log"));
    let buildings =
        ["building-x", "building-y", "building-z", "building-mixed", "building-whole-ids"].map(sample).concat();
    let all =
        buildings.clone() + &["child-healthy", "child-failing", "other-tags-noise", "rust-client"].map(sample).concat();
    let steps: String = buildings.split_inclusive('\n').filter(|line| line.starts_with("[resolve] ")).collect();
    let wide: Vec<u8> = all.encode_utf16().flat_map(u16::to_le_bytes).collect();

    let mut is_on_target = true;
    for (name, mark, text, megabytes) in [
        ("all samples", &[][..], all.as_bytes(), 200),
        ("all samples", &[], all.as_bytes(), 2000),
        ("building samples", &[], buildings.as_bytes(), 200),
        ("[resolve] lines only", &[], steps.as_bytes(), 200),
        ("all samples in UTF-16", &[0xFF, 0xFE], &wide, 200),
    ] {
        let mut file = tempfile::NamedTempFile::new_in(env!("CARGO_TARGET_TMPDIR"))?;
        file.write_all(mark)?;
        for _ in 0..megabytes * 1_000_000 / text.len() {
            file.write_all(text)?;
        }
        let path = file.path().to_string_lossy();
        let yardstick = cost_of(&["md5sum", &path])?;
        let report = cost_of(&[env!("CARGO_BIN_EXE_logscope"), "report", &path])?;
        let query = cost_of(&[env!("CARGO_BIN_EXE_logscope"), "query", &path, "hit=yes obj=0xC6A94200"])?;
        let [ratio, query_ratio] = [report.seconds, query.seconds].map(|seconds| seconds / yardstick.seconds);
        println!("{name}, {megabytes} MB: md5sum {:.2} s", yardstick.seconds);
        println!(
            "  report {:.2} s, {ratio:.2} of md5sum (target 1.0), in {:.0} MB (target 100); query {query_ratio:.2}",
            report.seconds, report.megabytes
        );
        is_on_target &= ratio <= 1.0 && report.megabytes < 100.0;
    }
    anyhow::ensure!(is_on_target, "a target was missed");
    Ok(())
}

#[cfg(not(unix))]
fn main() {
    println!("this benchmark needs md5sum and getrusage");
}
