//! The jobs that are timed, and their targets.

use crate::retail_sized;
use acdream_engine::dat::DatKind;
use acdream_tests::cost::{Cost, cost_of};
use acdream_tests::timing::peer;
use anyhow::Result;

/// An image that many of the generated models and cells are painted with.
const COMMON_IMAGE: &str = "0x0600010B";
const INDOOR_CELL: &str = "0x30400100";
/// `show` must be this many times as fast as `md5sum` of the cell dat, and take less than this much memory.
const LEAST_SHOW_SPEED: f64 = 80.0;
const MOST_SHOW_MEGABYTES: f64 = 20.0;
/// How many times as many indoor cells the larger cell dat has.
const GROWTH: u16 = 5;

/// The generated dats are kept from one run to the next.
fn folder(name: &str) -> String {
    format!("{}/retail-sized-{name}", env!("CARGO_TARGET_TMPDIR"))
}

fn datview(dats: &str, arguments: &[&str]) -> Result<Cost> {
    cost_of(&[&[env!("CARGO_BIN_EXE_datview"), "--dats", dats], arguments].concat())
}

fn md5sum(dats: &str, dat: DatKind) -> Result<f64> {
    let path = format!("{dats}/{}", dat.file_name());
    let seconds = cost_of(&["md5sum", &path])?.seconds;
    println!("{dat}, {} MB: md5sum {seconds:.3} s", std::fs::metadata(&path)?.len() / 1_000_000);
    Ok(seconds)
}

/// Times a peer's job beside our own.
fn compare_with_peer(program: Option<&str>, arguments: &[&str], ours: &Cost) -> Result<()> {
    if let Some(program) = program {
        let Cost { seconds, megabytes } = cost_of(&[&[program], arguments].concat())?;
        let ratio = seconds / ours.seconds;
        println!("    the peer's {}: {seconds:.3} s, {ratio:.1} times ours, in {megabytes:.0} MB", arguments[0]);
    }
    Ok(())
}

/// Times the commands that go through all of the dats, and says whether each has met its target.
fn time_whole_dats(dats: &str, peer: Option<&str>) -> Result<bool> {
    let overlay = folder("overlay");
    let merged = folder("merged");
    retail_sized::touch_up_textures(dats.as_ref(), overlay.as_ref())?;
    let md5sum_seconds = md5sum(dats, DatKind::Cell)? + md5sum(dats, DatKind::Portal)?;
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
    let mut is_on_target = true;
    for (arguments, target) in jobs {
        let cost = datview(dats, arguments)?;
        let ratio = cost.seconds / md5sum_seconds;
        let job = arguments.join(" ").replace(&folder(""), "");
        let aim = target.map(|target| format!(" (target {target})")).unwrap_or_default();
        println!("  {job}: {:.3} s, {ratio:.2} of md5sum of both{aim}", cost.seconds);
        is_on_target &= target.is_none_or(|target| ratio <= target);
        if arguments[0] == "verify" {
            compare_with_peer(peer, &["decode", dats], &cost)?;
        }
    }
    std::fs::remove_dir_all(&merged)?;
    Ok(is_on_target)
}

/// Times all of a cell dat and one of its records, and says whether `show` has met its targets.
fn time_cell_dat(dats: &str, peer: Option<&str>) -> Result<bool> {
    let md5sum_seconds = md5sum(dats, DatKind::Cell)?;
    let verify = datview(dats, &["--dat", "cell", "verify", "--decode-only"])?.seconds;
    println!("  verify --decode-only: {verify:.3} s, {:.2} of md5sum", verify / md5sum_seconds);
    let show = datview(dats, &["show", INDOOR_CELL])?;
    let speed = md5sum_seconds / show.seconds;
    println!(
        "  show: {:.1} ms, 1/{speed:.0} of md5sum (target 1/{LEAST_SHOW_SPEED}), in {:.1} MB (target {MOST_SHOW_MEGABYTES})",
        show.seconds * 1e3,
        show.megabytes
    );
    compare_with_peer(peer, &["show", dats, INDOOR_CELL], &show)?;
    Ok(speed >= LEAST_SHOW_SPEED && show.megabytes < MOST_SHOW_MEGABYTES)
}

pub(crate) fn time_all() -> Result<()> {
    let peer = peer("ACDREAM_PEER_DATS");
    let usual = folder("usual");
    retail_sized::generate(usual.as_ref())?;
    let mut is_on_target = time_whole_dats(&usual, peer.as_deref())?;
    is_on_target &= time_cell_dat(&usual, peer.as_deref())?;

    // A larger cell dat shows that the costs keep in step with the size.
    let larger = folder("larger");
    retail_sized::generate_larger(usual.as_ref(), larger.as_ref(), GROWTH)?;
    is_on_target &= time_cell_dat(&larger, peer.as_deref())?;
    anyhow::ensure!(is_on_target, "a target was missed");
    Ok(())
}
