//! The checks of the dats.

use super::report::{Finding, with_examples};
use acdream_engine::dat::{DatKind, Dats, Rigour, Verification};
use acdream_engine::physics::{CollisionBlocks, DoorwaySurvey};
use acdream_engine::render::{Camera, Extent, Gpu, Quality, Renderer, Scene};
use acdream_engine::retail::final_iteration;
use acdream_engine::space::{Frame, LandblockId, Position};
use acdream_engine::text::counted;
use anyhow::ensure;
use glam::Vec3;

const SAMPLED_LANDBLOCKS: usize = 16;
/// The low half of the id of a landblock's terrain record.
const TERRAIN_RECORD: u32 = 0xFFFF;
/// The low half of the id of the record that lists a landblock's buildings and rooms.
const INFO_RECORD: u32 = 0xFFFE;
/// The towns whose doorways are tried.
const TOWNS: [(&str, LandblockId); 3] =
    [("Holtburg", LandblockId(0xA9B4)), ("Yaraq", LandblockId(0x7D64)), ("Arwic", LandblockId(0xC6A9))];
/// Landblocks are drawn from this point, which is above retail's highest peak.
const EYE: Vec3 = Vec3::new(96.0, 0.0, 900.0);

pub(super) fn versions(dats: &Dats, are_the_players: bool) -> anyhow::Result<Finding> {
    let mut text = Vec::new();
    let mut are_final = true;
    for (dat, _) in dats.archives() {
        let own = dats.iteration(dat)?.total;
        let last = final_iteration(dat);
        text.push(if own == last { format!("{dat} {own}") } else { format!("{dat} {own} (retail ended on {last})") });
        are_final &= own == last;
    }
    if !are_the_players {
        return Ok(Finding::Warning("none were found, so these are the sandbox's; name yours with --dats".into()));
    }
    let text = text.join(", ");
    Ok(if are_final { Finding::Passed(text) } else { Finding::Warning(text) })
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

/// Picks landblocks from all over the world: those with buildings or rooms first, and then bare ones.
fn sample(dats: &Dats) -> anyhow::Result<Vec<LandblockId>> {
    let ids: Vec<u32> = dats.archive(DatKind::Cell)?.entries().flatten().map(|entry| entry.id.0).collect();
    let spread = |cell: u32| {
        let all: Vec<_> =
            ids.iter().filter(|id| *id & 0xFFFF == cell).map(|id| LandblockId((id >> 16) as u16)).collect();
        let stride = all.len().div_ceil(SAMPLED_LANDBLOCKS).max(1);
        all.into_iter().step_by(stride)
    };
    Ok(spread(INFO_RECORD).chain(spread(TERRAIN_RECORD)).take(SAMPLED_LANDBLOCKS).collect())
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
        if let Some(renderer) = &mut renderer {
            let picture = renderer.capture(&scene, [256, 256])?;
            let is_blank = picture.pixels().all(|pixel| *pixel == picture[(0, 0)]);
            if !is_blank {
                drawn += 1;
            }
        }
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

/// A blocked doorway does not prevent play, so it is no failure.
pub(super) fn doorways(blocks: &CollisionBlocks) -> Finding {
    let surveys = DoorwaySurvey::of_each(blocks, &TOWNS.map(|(_, landblock)| landblock));
    let mut counts = Vec::new();
    let mut are_all_clear = true;
    for ((town, _), survey) in TOWNS.iter().zip(&surveys) {
        let tried = survey.tried.unwrap_or(0);
        are_all_clear &= tried > 0 && survey.blocked.is_empty();
        counts.push(match tried {
            0 => format!("none found in {town}"),
            _ => format!("{} of {tried} clear in {town}", tried - survey.blocked.len()),
        });
    }
    let blocked = surveys.iter().flat_map(|survey| &survey.blocked);
    let text = with_examples(counts.join(", "), blocked.map(|(doorway, blockage)| format!("{doorway}: {blockage}")));
    if are_all_clear { Finding::Passed(text) } else { Finding::Warning(text) }
}
