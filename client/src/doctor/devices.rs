//! The checks of graphics and sound.

use super::report::Finding;
use acdream_engine::audio::{Speakers, Volumes};
use acdream_engine::{land::Assets, render::Gpu};
use kira::backend::cpal::CpalBackend;
use std::sync::Arc;

pub(super) fn graphics() -> anyhow::Result<(Gpu, Finding)> {
    let gpu = Gpu::headless()?;
    let wgpu::AdapterInfo { name, backend, driver, driver_info, .. } = gpu.adapter.get_info();
    let text = format!("{name}, by {backend:?}; driver {driver} {driver_info}");
    let finding = if gpu.is_software() {
        Finding::Warning(text + "\nit draws on the CPU, which is slow")
    } else {
        Finding::Passed(text)
    };
    Ok((gpu, finding))
}

pub(super) fn sound(assets: &Arc<Assets>) -> Finding {
    match Speakers::<CpalBackend>::open(assets.clone(), Volumes { effects: 0.0, ambience: 0.0 }) {
        Ok(_) => Finding::Passed("the default device opens".into()),
        Err(why) => Finding::Warning(format!("there will be none: {why}")),
    }
}
