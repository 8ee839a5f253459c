//! Times datview beside `md5sum` on generated dats of retail size, in median CPU time. Fails if a target is missed.

#[cfg(unix)]
mod retail_sized;

#[cfg(unix)]
fn main() -> anyhow::Result<()> {
    use acdream_engine::dat::DatKind;
    use acdream_tests::cost::{cost_of, serve_as_timer};
    use std::path::Path;

    /// An image that many of the generated models and cells are painted with.
    const COMMON_IMAGE: &str = "0x0600010B";

    if serve_as_timer()? {
        return Ok(());
    }
    let folder = |name: &str| format!("{}/retail-sized-{name}", env!("CARGO_TARGET_TMPDIR"));
    let [usual, larger, overlay, merged] = ["usual", "larger", "overlay", "merged"].map(folder);
    let datview = |dats: &str, arguments: &[&str]| {
        cost_of(&[&[env!("CARGO_BIN_EXE_datview"), "--dats", dats], arguments].concat())
    };
    let md5sum = |dats: &str, dat: DatKind| {
        let path = format!("{dats}/{}", dat.file_name());
        let seconds = cost_of(&["md5sum", &path])?.seconds;
        println!("{dat}, {} MB: md5sum {seconds:.3} s", Path::new(&path).metadata()?.len() / 1_000_000);
        anyhow::Ok(seconds)
    };
    let mut is_on_target = true;

    retail_sized::generate(usual.as_ref(), 1)?;
    retail_sized::touch_up_textures(usual.as_ref(), overlay.as_ref())?;
    let cell_seconds = md5sum(&usual, DatKind::Cell)?;
    let both_seconds = cell_seconds + md5sum(&usual, DatKind::Portal)?;
    let jobs: [(&[&str], Option<f64>); 10] = [
        (&["verify", "--decode-only"], Some(0.25)),
        (&["refs", "--to", "--all", COMMON_IMAGE], Some(0.5)),
        (&["find", "grass"], Some(0.5)),
        (&["dump", "--where", r#".type == "Scene""#], Some(1.0)),
        (&["dump", "--where", r#".type == "Palette""#], Some(1.0)),
        (&["dump", "--where", r#".id | startswith("0x304001")"#], Some(1.0)),
        (&["dump", "--where", ".size < 20"], Some(1.0)),
        (&["dump", "--where", ".size > 100000"], Some(1.0)),
        (&["merge", "--overlay", &overlay, "-o", &merged], None),
        (&["diff", &merged], Some(1.0)),
    ];
    for (arguments, target) in jobs {
        let seconds = datview(&usual, arguments)?.seconds;
        let ratio = seconds / both_seconds;
        let aim = target.map(|target| format!(" (target {target})")).unwrap_or_default();
        println!(
            "  {}: {seconds:.3} s, {ratio:.2} of md5sum of both{aim}",
            arguments.join(" ").replace(&folder(""), "")
        );
        is_on_target &= target.is_none_or(|target| ratio <= target);
    }
    std::fs::remove_dir_all(&merged)?;

    // A cell dat five times as large shows that the costs keep in step with the size.
    retail_sized::generate(larger.as_ref(), 5)?;
    for dats in [&usual, &larger] {
        let yardstick = md5sum(dats, DatKind::Cell)?;
        let verify = datview(dats, &["--dat", "cell", "verify", "--decode-only"])?.seconds;
        println!("  verify --decode-only {verify:.3} s, {:.2} of md5sum", verify / yardstick);
        let show = datview(dats, &["show", "0x30400100"])?;
        let share = yardstick / show.seconds;
        println!(
            "  show {:.1} ms, 1/{share:.0} of md5sum (target 1/80), {:.1} MB (target 20)",
            show.seconds * 1e3,
            show.megabytes
        );
        is_on_target &= share >= 80.0 && show.megabytes < 20.0;
    }
    anyhow::ensure!(is_on_target, "a target was missed");
    Ok(())
}

#[cfg(not(unix))]
fn main() {
    println!("this benchmark needs md5sum and getrusage");
}
