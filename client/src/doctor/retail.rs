//! The checks of a player's dats against what is known of retail's. Other dats can be played on, so none is a failure.

use super::report::{Finding, Report};
use acdream_engine::physics::CollisionBlocks;
use acdream_engine::render::Gpu;
use acdream_engine::retail::{Comparison, PLACES, Tour};

/// How many of the faults at one place are shown.
const MOST_FAULTS: usize = 12;

pub(super) fn figures(report: &mut Report, blocks: &CollisionBlocks) {
    let comparisons = match Comparison::of_each(blocks.assets()) {
        Ok(comparisons) => comparisons,
        Err(error) => return report.add("retail", Err(error.into())),
    };
    for comparison in comparisons {
        let text = comparison.to_string();
        let is_as_published = comparison.differences().next().is_none();
        report.add("retail", Ok(if is_as_published { Finding::Passed(text) } else { Finding::Warning(text) }));
    }
}

pub(super) fn tour(report: &mut Report, blocks: &CollisionBlocks, gpu: Option<&Gpu>) {
    if let Err(error) = visit_each(report, blocks, gpu) {
        report.add("tour", Err(error));
    }
}

fn visit_each(report: &mut Report, blocks: &CollisionBlocks, gpu: Option<&Gpu>) -> anyhow::Result<()> {
    let mut tour = Tour::new(blocks, gpu)?;
    let mut absent = Vec::new();
    for place in &PLACES {
        let Some(mut visit) = tour.visit(place)? else {
            absent.push(place.name);
            continue;
        };
        if visit.faults.len() > MOST_FAULTS {
            let more = visit.faults.drain(MOST_FAULTS..).len();
            visit.faults.push(format!("and {more} more"));
        }
        let text = visit.to_string();
        report.add("tour", Ok(if visit.faults.is_empty() { Finding::Passed(text) } else { Finding::Warning(text) }));
    }
    if !absent.is_empty() {
        report.add("tour", Ok(Finding::Warning(format!("these dats do not have {}", absent.join(", ")))));
    }
    Ok(())
}
