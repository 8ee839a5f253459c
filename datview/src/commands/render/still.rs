//! One picture of a stage.

use crate::picture_arguments::StageArguments;
use acdream_engine::render::RenderError;
use acdream_engine::viewer::{Previewer, Stage};
use image::RgbaImage;

/// Draws a stage as it is at this moment.
pub(super) fn picture(
    previewer: &mut Previewer,
    stage: &Stage,
    arguments: &StageArguments,
    size: [u32; 2],
) -> Result<RgbaImage, RenderError> {
    let camera = stage.camera(&arguments.camera.unwrap_or(stage.usual_orbit()), size[0] as f32 / size[1] as f32);
    previewer.renderer()?.capture(&stage.scene(camera, &stage.overlay_lines(arguments.overlays())), size)
}
