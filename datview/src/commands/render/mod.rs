//! `render`: one thing by itself, from the engine's renderer, as a still or an animated picture.

mod sheet;
mod still;

use crate::format::extension;
use crate::picture_arguments::{Named, RenderArguments, Time};
use crate::source::Source;
use crate::{output, progress};
use acdream_engine::files::{FileKind, Output};
use acdream_engine::viewer::{Overlays, Previewer, Stage};
use std::io;
use still::picture;

pub(super) fn run(source: &Source, arguments: &RenderArguments, out: &mut output::Output) -> anyhow::Result<()> {
    anyhow::ensure!(extension(&arguments.output) == "png", "render writes a PNG, so its file must end in .png");
    let output = Output::new(&arguments.output, FileKind::Png);
    output.check()?;
    let target = match arguments.records.named()? {
        Named::One(target) => target,
        Named::Many(selection) => return sheet::run(source, &selection, arguments, out),
    };
    let assets = source.assets();
    let subject = source.subject(target)?;
    let mut stage = Stage::new(&assets, &subject, &arguments.stage.choices())?;
    if arguments.stage.overlays().shown.contains(Overlays::COLLISION) && stage.collision_outline().0.is_empty() {
        tracing::warn!("it has no collision shapes");
    }
    if stage.bounds().radius == 0.0 {
        tracing::warn!("{} has nothing to draw; a script may need a model, which --setup names", subject.record);
    }
    let previewer = &mut Previewer::new(assets);
    let span = match arguments.time {
        Some(Time::Span(from, to)) => [from, to],
        Some(Time::All) => {
            anyhow::ensure!(
                stage.duration() > 0.0,
                "{} stands still; give it a --motion or a --script",
                subject.record
            );
            [0.0, stage.duration()]
        }
        still => {
            if let Some(Time::At(seconds)) = still {
                stage.seek(seconds);
            }
            return Ok(output.write_png(&picture(previewer, &stage, &arguments.stage, arguments.size)?)?);
        }
    };
    animate(previewer, &mut stage, arguments, span, &output)
}

/// Writes a PNG that loops, with a frame for each tick from the span's start up to its end.
fn animate(
    previewer: &mut Previewer,
    stage: &mut Stage,
    arguments: &RenderArguments,
    [from, to]: [f32; 2],
    output: &Output,
) -> anyhow::Result<()> {
    const FOR_EVER: u32 = 0;
    let rate = f32::from(Stage::TICKS_A_SECOND);
    let frames = (((to - from) * rate).round() as u32).max(1);
    let bar = progress::counting(frames as usize, "frames");
    Ok(output.write_with(|file| {
        let mut encoder = png::Encoder::new(file, arguments.size[0], arguments.size[1]);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_animated(frames, FOR_EVER)?;
        encoder.set_frame_delay(1, Stage::TICKS_A_SECOND)?;
        let mut writer = encoder.write_header()?;
        for frame in 0..frames {
            stage.seek(((from * rate).round() + frame as f32) / rate);
            let drawn = picture(previewer, stage, &arguments.stage, arguments.size).map_err(io::Error::other)?;
            writer.write_image_data(&drawn)?;
            bar.inc(1);
        }
        Ok(writer.finish()?)
    })?)
}
