//! `render`: one thing by itself, from the engine's renderer.

use crate::arguments::Picture;
use crate::export::{self, Drawable};
use crate::source::Source;
use acdream_engine::files::{FileKind, Output};
use acdream_engine::physics::CollisionBlocks;
use acdream_engine::render::{Camera, Extent, Gpu, Line, Quality, Renderer, Scene};
use acdream_engine::space::{CellId, Position, Sphere};
use acdream_engine::world::RenderObject;
use glam::Vec3;

const COLLISION_COLOR: [u8; 4] = [255, 40, 40, 255];
const FIELD_OF_VIEW: f32 = 30.0;

pub(super) fn run(source: &Source, picture: &Picture, size: [u32; 2]) -> anyhow::Result<()> {
    anyhow::ensure!(export::extension(&picture.output) == "png", "render writes a PNG, so its file must end in .png");
    let output = Output::new(&picture.output, FileKind::Png);
    output.check()?;
    let blocks = CollisionBlocks::new(source.assets());
    let drawable = Drawable::load(&blocks, &source.find_target(&picture.subject.id)?)?;
    let position = Position { cell: CellId(1), ..Position::default() };
    let weenie = source.weenie(&picture.subject.id)?.zip(source.content()?);
    let dressed = weenie.and_then(|(weenie, content)| content.render_object(blocks.assets(), weenie, position));
    // A model faces north, so it is seen from there. A place is seen from the south, as on a map.
    let (cell, extent, from, objects) = match &drawable {
        Drawable::Model(model) => {
            // The picture is fitted to the model, so a weenie's own scale is left out.
            let object = dressed.unwrap_or_else(|| RenderObject::standing(model.clone(), position));
            (position.cell, Extent::Objects, Vec3::new(0.5, 1.0, 0.4), vec![RenderObject { scale: 1.0, ..object }])
        }
        Drawable::IndoorCell(_, cell) => (*cell, Extent::IndoorCell, Vec3::new(0.4, -0.8, 1.0), Vec::new()),
        Drawable::Landblock(block) => {
            (block.landblock.id().cell(1), Extent::Landblock, Vec3::new(0.25, -1.0, 0.8), Vec::new())
        }
    };
    let Sphere { origin, radius } = drawable.bounds();
    let narrowest = (FIELD_OF_VIEW / 2.0).to_radians().tan() * (size[0] as f32 / size[1] as f32).min(1.0);
    let eye = origin + from.normalize() * (radius.max(0.05) / narrowest.atan().sin());
    let camera = Camera { cell, eye, target: origin, field_of_view: FIELD_OF_VIEW };
    let outline = if picture.collision { drawable.outline() } else { Default::default() };
    let lines: Vec<Line> = outline.edges().map(|ends| Line { ends, color: COLLISION_COLOR }).collect();

    let mut renderer =
        Renderer::new(&Gpu::headless()?, blocks.assets().clone(), Renderer::IMAGE_FORMAT, Quality::FULL)?;
    let image = renderer.capture(&Scene { extent, lines: &lines, ..Scene::around(camera, &objects) }, size)?;
    Ok(output.write_png(&image)?)
}
