//! A small picture of any record that has one, with no window.

use super::{Choices, RecordKey, Stage, flat_picture};
use crate::dat::RecordKind;
use crate::land::Assets;
use crate::render::{Gpu, Quality, RenderError, Renderer};
use anyhow::Context;
use image::{RgbaImage, imageops};
use std::sync::Arc;

/// Makes thumbnails. It opens a graphics device of its own when it first needs one.
pub struct Previewer {
    assets: Arc<Assets>,
    renderer: Option<Result<Renderer, RenderError>>,
}

impl Previewer {
    /// The types of record that are flat pictures. The others that can be shown are [`Stage::KINDS`].
    pub const FLAT_KINDS: [RecordKind; 7] = [
        RecordKind::SurfaceTexture,
        RecordKind::RenderSurface,
        RecordKind::Surface,
        RecordKind::Palette,
        RecordKind::PalSet,
        RecordKind::RenderTexture,
        RecordKind::Font,
    ];

    pub fn new(assets: Arc<Assets>) -> Self {
        Self { assets, renderer: None }
    }

    /// Whether records of a type have a picture.
    pub fn can_show(kind: RecordKind) -> bool {
        Stage::KINDS.contains(&kind) || Self::FLAT_KINDS.contains(&kind)
    }

    /// Whether it has tried to open a device yet.
    pub fn has_started(&self) -> bool {
        self.renderer.is_some()
    }

    /// Its renderer. A device that could not be opened is not tried again.
    pub fn renderer(&mut self) -> Result<&mut Renderer, RenderError> {
        let open = || Renderer::new(&Gpu::headless()?, self.assets.clone(), Renderer::IMAGE_FORMAT, Quality::FULL);
        self.renderer.get_or_insert_with(open).as_mut().map_err(|error| error.clone())
    }

    /// A record as it usually looks, within a size. What has a shape is seen from `turn` degrees further round.
    pub fn picture(&mut self, record: RecordKey, size: [u32; 2], turn: f32) -> anyhow::Result<RgbaImage> {
        if Stage::KINDS.contains(&record.kind) {
            let stage = Stage::new(&self.assets, &record.into(), &Choices::default())?;
            let camera = stage.camera(&stage.usual_orbit().turned(turn, 0.0), size[0] as f32 / size[1] as f32);
            return Ok(self.renderer()?.capture(&stage.scene(camera, &[]), size)?);
        }
        let whole = flat_picture(&self.assets, &record.read(self.assets.dats())?)?.context("it has no picture")?;
        let scale = (size[0] as f32 / whole.width().max(1) as f32).min(size[1] as f32 / whole.height().max(1) as f32);
        let [width, height] = [whole.width(), whole.height()].map(|side| ((side as f32 * scale) as u32).max(1));
        let filter = if scale < 1.0 { imageops::FilterType::Triangle } else { imageops::FilterType::Nearest };
        Ok(imageops::resize(&whole, width, height, filter))
    }
}
