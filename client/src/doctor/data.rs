//! The checks of the dats.

use super::{Finding, with_examples};
use acdream_engine::dat::{DatKind, Dats, Rigour, Verification};
use acdream_engine::physics::CollisionBlocks;
use acdream_engine::render::{Camera, Extent, Gpu, Quality, Renderer, Scene};
use acdream_engine::space::{Frame, LandblockId, Position};
use acdream_engine::text::counted;
use anyhow::ensure;
use glam::Vec3;

const SAMPLED_LANDBLOCKS: usize = 16;
/// Above retail's highest peak.
const EYE: Vec3 = Vec3::new(96.0, 0.0, 900.0);

/// Those of the game's last day, which ACE expects unless a server has changed them.
fn final_iteration(dat: DatKind) -> u32 {
    match dat {
        DatKind::Portal => 2072,
        DatKind::Cell => 982,
        DatKind::Local => 994,
        DatKind::HighRes => 497,
    }
}

pub(super) fn versions(dats: &Dats, are_the_players: bool) -> anyhow::Result<Finding> {
    let mut text = Vec::new();
    let mut are_final = true;
    for (dat, _) in dats.archives() {
        let own = dats.iteration(dat)?.total;
        let last = final_iteration(dat);
        text.push(if own == last { format!("{dat} {own}") } else { format!("{dat} {own} (retail ended on {last})") });
        are_final &= own == last;
    }
    Ok(match are_final {
        _ if !are_the_players => {
            Finding::Warning("none were found, so these are the sandbox's; name yours with --dats".into())
        }
        true => Finding::Passed(text.join(", ")),
        false => Finding::Warning(text.join(", ")),
    })
}

pub(super) fn records(dats: &Dats) -> anyhow::Result<Finding> {
    let Verification { files, decoded, round_trip, failed, .. } =
        Verification::of(dats, None, Rigour::RoundTrip, |_| {});
    let summary = format!("{files} files, {decoded} decoded, {round_trip} written back the same");
    let is_all_read = failed.len() as u64 == decoded - round_trip;
    let text = with_examples(summary, failed.into_iter().map(|(dat, _, error)| format!("{dat}: {error}")));
    ensure!(is_all_read, text);
    Ok(if round_trip == files { Finding::Passed(text) } else { Finding::Warning(text) })
}

/// Spread over the world: landblocks with buildings or rooms first, and then bare ones.
fn sample(dats: &Dats) -> anyhow::Result<Vec<LandblockId>> {
    let ids: Vec<u32> = dats.archive(DatKind::Cell)?.entries().flatten().map(|entry| entry.id.0).collect();
    let spread = |cell: u32| {
        let all: Vec<_> =
            ids.iter().filter(|id| *id & 0xFFFF == cell).map(|id| LandblockId((id >> 16) as u16)).collect();
        let stride = all.len().div_ceil(SAMPLED_LANDBLOCKS).max(1);
        all.into_iter().step_by(stride)
    };
    Ok(spread(0xFFFE).chain(spread(0xFFFF)).take(SAMPLED_LANDBLOCKS).collect())
}

pub(super) fn land(blocks: &CollisionBlocks, gpu: Option<&Gpu>) -> anyhow::Result<Finding> {
    let assets = blocks.assets();
    let mut drawn = 0;
    let sample = sample(assets.dats())?;
    let renderer = |gpu| Renderer::new(gpu, assets.clone(), Renderer::IMAGE_FORMAT, Quality::FULL);
    let mut renderer = gpu.map(renderer).transpose()?;
    for id in &sample {
        ensure!(blocks.get(*id).is_some(), with_examples(format!("landblock {id} cannot be built"), assets.problems()));
        let camera = Camera::new(&Position { cell: id.cell(1), frame: Frame::at(EYE) }, EYE.with_z(0.0));
        let scene = Scene { extent: Extent::Landblock, ..Scene::around(camera, &[]) };
        let picture = renderer.as_mut().map(|renderer| renderer.capture(&scene, [256, 256])).transpose()?;
        drawn += usize::from(picture.is_some_and(|picture| picture.pixels().any(|pixel| *pixel != picture[(0, 0)])));
    }
    ensure!(!sample.is_empty(), "the cell dat has no landblock");
    let summary = format!("{} built, {drawn} drawn", counted(sample.len(), "landblock"));
    let problems = assets.problems();
    ensure!(drawn > 0 || gpu.is_none(), summary);
    Ok(match problems.len() {
        0 => Finding::Passed(summary),
        count => Finding::Warning(with_examples(format!("{summary}, with {}", counted(count, "problem")), problems)),
    })
}
