//! The command line of `render`, `view` and `export`.

use crate::format::Format;
use crate::parsing::{id_range, one_of, placement, record_kind};
use crate::selection::Selection;
use crate::target::Target;
use acdream_engine::dat::records::Placement;
use acdream_engine::dat::{DataId, RecordKind};
use acdream_engine::net::messages::PaletteTemplate;
use acdream_engine::render::parse_size;
use acdream_engine::viewer::{Choices, MotionChoice, Orbit, OverlayChoice, Overlays, ScriptChoice};
use anyhow::anyhow;
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// In seconds: the latest moment that can be drawn, and the longest animation.
const LATEST_TIME: f32 = 600.0;
const LONGEST_SPAN: f32 = 60.0;

/// One record, or many.
#[derive(clap::Args)]
pub(crate) struct Records {
    /// An id in any form, or a range FIRST-LAST. With --type, also the digits that ids begin with
    #[arg(value_name = "ID", value_parser = id_or_range, required_unless_present = "kind")]
    id: Option<IdOrRange>,
    /// All records of this type, such as Setup
    #[arg(long = "type", value_name = "T", value_parser = record_kind)]
    kind: Option<RecordKind>,
}

/// Some text as each of the things that it may be. It is at least one.
#[derive(Clone)]
struct IdOrRange {
    target: Option<Target>,
    range: Result<RangeInclusive<DataId>, String>,
}

fn id_or_range(text: &str) -> Result<IdOrRange, String> {
    let range = id_range(text);
    match text.parse() {
        Ok(target) => Ok(IdOrRange { target: Some(target), range }),
        Err(_) if text.contains(['-', '–']) || text.contains("..") => {
            Ok(IdOrRange { target: None, range: Ok(range?) })
        }
        Err(error) => Err(error),
    }
}

/// What [`Records`] come to.
pub(crate) enum Named<'a> {
    One(&'a Target),
    Many(Selection),
}

impl Records {
    pub(crate) fn named(&self) -> anyhow::Result<Named<'_>> {
        if let (Some(IdOrRange { target: Some(target), .. }), None) = (&self.id, self.kind) {
            return Ok(Named::One(target));
        }
        let range = self.id.as_ref().map(|id| id.range.clone()).transpose();
        let range = range.map_err(|error| anyhow!("--type goes with a range of ids: {error}"))?;
        Ok(Named::Many(Selection { kind: self.kind, range }))
    }
}

#[derive(clap::Args)]
pub(crate) struct ExportArguments {
    #[command(flatten)]
    pub records: Records,
    /// The file, whose extension gives the format. For a range or a type, a folder
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// For a range or a type [default: png, glb or wav where a record can be that, or else json]
    #[arg(long, value_enum, ignore_case = true)]
    pub format: Option<Format>,
    /// The shapes that it collides with
    #[arg(long)]
    pub collision: bool,
    /// The model that an exported animation or motion table moves [default: the first Setup that uses it]
    #[arg(long, value_name = "ID")]
    pub setup: Option<DataId>,
    /// A clip for a model or a motion table, by name or as an Animation's id. Give it again for more
    #[arg(long, value_name = "NAME")]
    pub motion: Vec<MotionChoice>,
}

/// How a subject is dressed, moved and seen.
#[derive(clap::Args)]
pub(crate) struct StageArguments {
    #[arg(help = "YAW,PITCH[,METRES[,X,Y,Z]], or front, back, left, right, top or bottom")]
    #[arg(long, value_name = "VIEW", allow_hyphen_values = true)]
    pub camera: Option<Orbit>,
    /// The model that wears some clothing, or plays an animation, a script or an emitter
    #[arg(long, value_name = "ID")]
    setup: Option<DataId>,
    /// A motion of the model's table, such as RunForward or "SwordCombat Ready", or an Animation's id
    #[arg(long, value_name = "NAME")]
    motion: Option<MotionChoice>,
    /// The table to find --motion in [default: the weenie's or the Setup's]
    #[arg(long, value_name = "ID")]
    motion_table: Option<DataId>,
    /// A PhysicsScript's id, or an occasion of the model's script table, such as LevelUp
    #[arg(long, value_name = "ID")]
    script: Option<ScriptChoice>,
    /// The model's pose, by name or number
    #[arg(long, value_name = "NAME", value_parser = placement, conflicts_with = "motion")]
    placement: Option<Placement>,
    /// A ClothingTable to put on. Give it again for more, from the inside out
    #[arg(long, value_name = "ID")]
    clothing: Vec<DataId>,
    /// The colour of the clothing, by name or number
    #[arg(long, value_name = "NAME", value_parser = palette_template)]
    palette_template: Option<PaletteTemplate>,
    /// The shade of that colour, from 0 to 1
    #[arg(long, value_name = "N", value_parser = shade)]
    shade: Option<f64>,
    /// Draw these over it: frames, emitters, collision or bsp
    #[arg(long, value_name = "WHAT", value_delimiter = ',', value_parser = overlay)]
    show: Vec<Overlays>,
    /// The same as --show collision
    #[arg(long)]
    collision: bool,
    /// How many levels of each tree --show bsp draws
    #[arg(long, value_name = "N", default_value_t = OverlayChoice::USUAL_BSP_DEPTH,
        value_parser = clap::value_parser!(u8).range(1..=i64::from(OverlayChoice::GREATEST_BSP_DEPTH)))]
    bsp_depth: u8,
}

impl StageArguments {
    pub(crate) fn choices(&self) -> Choices {
        Choices {
            body: self.setup,
            motion_table: self.motion_table.map(DataId::typed),
            motion: self.motion.clone(),
            script: self.script,
            placement: self.placement,
            clothing: self.clothing.iter().copied().map(DataId::typed).collect(),
            palette_template: self.palette_template,
            shade: self.shade,
        }
    }

    pub(crate) fn overlays(&self) -> OverlayChoice {
        let shown = self.show.iter().copied().chain(self.collision.then_some(Overlays::COLLISION)).collect();
        OverlayChoice { shown, bsp_depth: self.bsp_depth }
    }
}

/// When a picture is of, in seconds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Time {
    At(f32),
    Span(f32, f32),
    /// The subject's whole timeline.
    All,
}

#[derive(clap::Args)]
pub(crate) struct RenderArguments {
    #[command(flatten)]
    pub records: Records,
    /// The PNG file
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// The size of the picture, in pixels
    #[arg(long, value_name = "WxH", default_value = "1024x768", value_parser = parse_size)]
    pub size: [u32; 2],
    /// The size of each picture of a contact sheet
    #[arg(long, value_name = "WxH", default_value = "160x160", value_parser = parse_size, conflicts_with = "size")]
    pub tile: [u32; 2],
    /// A moment; or FROM-TO or "all", for an animated PNG [default: the moment that shows the most]
    #[arg(long, value_name = "SECONDS", value_parser = time)]
    pub time: Option<Time>,
    #[command(flatten)]
    pub stage: StageArguments,
}

#[derive(clap::Args)]
pub(crate) struct ViewArguments {
    /// What to begin with, as an id in any form
    pub id: Option<Target>,
    /// The size of the window
    #[arg(long, value_name = "WxH", default_value = "1280x800", value_parser = parse_size)]
    pub size: [u32; 2],
    #[command(flatten)]
    pub stage: StageArguments,
}

fn time(text: &str) -> Result<Time, String> {
    let seconds = |text: &str| {
        let number = text.trim().trim_end_matches('s').parse().ok();
        let expected = || format!("expected seconds from 0 to {LATEST_TIME}, or two such as 0-2.5, or all");
        number.filter(|number| (0.0..=LATEST_TIME).contains(number)).ok_or_else(expected)
    };
    if text.trim().eq_ignore_ascii_case("all") {
        return Ok(Time::All);
    }
    let Some((from, to)) = text.split_once("..").or_else(|| text.split_once(['-', '–'])) else {
        return seconds(text).map(Time::At);
    };
    match [seconds(from)?, seconds(to)?] {
        [from, to] if to <= from => Err("the span must end after it begins".into()),
        [from, to] if to - from > LONGEST_SPAN => {
            Err(format!("an animation may be at most {LONGEST_SPAN} seconds long"))
        }
        [from, to] => Ok(Time::Span(from, to)),
    }
}

fn palette_template(text: &str) -> Result<PaletteTemplate, String> {
    let named = PaletteTemplate::NAMED.iter().filter_map(|template| Some((template.name()?, *template)));
    text.trim().parse::<u32>().map(PaletteTemplate::from).or_else(|_| one_of(text, named))
}

fn shade(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().ok().filter(|shade| (0.0..=1.0).contains(shade)).ok_or("expected a number from 0 to 1")
}

fn overlay(text: &str) -> Result<Overlays, &'static str> {
    Overlays::from_name(&text.trim().to_uppercase()).ok_or("expected frames, emitters, collision or bsp")
}
