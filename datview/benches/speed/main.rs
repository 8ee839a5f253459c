//! Times datview beside `md5sum` on generated dats of retail size, in median CPU time. Fails if a target is missed.

#[cfg(unix)]
mod retail_sized;

#[cfg(unix)]
fn main() -> anyhow::Result<()> {
    use acdream_engine::dat::DatKind;
    use acdream_tests::cost::{cost_of, serve_as_timer};

    if serve_as_timer()? {
        return Ok(());
    }
    let mut is_on_target = true;
    for (dat, times) in [(DatKind::Cell, 1), (DatKind::Portal, 1), (DatKind::Cell, 10)] {
        let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("retail-sized-x{times}"));
        retail_sized::generate(&folder, times)?;
        let dats = folder.to_string_lossy();
        let datview =
            |arguments: &[&str]| cost_of(&[&[env!("CARGO_BIN_EXE_datview"), "--dats", &dats], arguments].concat());
        let path = folder.join(dat.file_name());
        let yardstick = cost_of(&["md5sum", &path.to_string_lossy()])?;
        let verify = datview(&["--dat", dat.name(), "verify", "--decode-only"])?;
        let ratio = verify.seconds / yardstick.seconds;
        println!("{dat}, {} MB: md5sum {:.3} s", path.metadata()?.len() / 1_000_000, yardstick.seconds);
        println!("  verify --decode-only {:.3} s, {ratio:.2} of md5sum (target 1.3)", verify.seconds);
        is_on_target &= ratio <= 1.3;
        if dat == DatKind::Cell {
            let show = datview(&["show", "0x30400100"])?;
            let share = yardstick.seconds / show.seconds;
            println!(
                "  show {:.1} ms, 1/{share:.0} of md5sum (target 1/80), {:.1} MB (target 20)",
                show.seconds * 1e3,
                show.megabytes
            );
            is_on_target &= share >= 80.0 && show.megabytes < 20.0;
        }
    }
    anyhow::ensure!(is_on_target, "a target was missed");
    Ok(())
}

#[cfg(not(unix))]
fn main() {
    println!("this benchmark needs md5sum and getrusage");
}
