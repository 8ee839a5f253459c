//! The command line.

use acdream_engine::dat::records::BspKind;
use acdream_engine::dat::{DatKind, DataId, RecordKind};
use acdream_engine::sandbox::SandboxFiles;
use acdream_engine::space::{Location, Sphere};
use glam::Vec3;
use std::{ops::RangeInclusive, path::PathBuf};

/// Look inside Asheron's Call's dat files. They are only ever read.
#[derive(clap::Parser)]
#[command(name = "datview", version)]
pub(crate) struct Arguments {
    /// The folder with the dats [default: ACDREAM_DAT_DIR, or else the sandbox's own]
    #[arg(long, global = true, value_name = "DIR")]
    pub dats: Option<PathBuf>,

    /// Only this dat: portal, cell, local or highres
    #[arg(long, global = true, value_parser = dat_kind)]
    pub dat: Option<DatKind>,

    /// Print JSON, for programs
    #[arg(long, global = true)]
    pub json: bool,

    #[command(subcommand)]
    pub action: Action,
}

#[derive(clap::Subcommand)]
pub(crate) enum Action {
    /// Headers, iterations, and counts and bytes by type
    Info,
    /// Ids, with their types and sizes
    List(Selection),
    /// Any record
    Show(Subject),
    /// A Setup's poses, and which one a static object uses
    Placements(Subject),
    /// The BSP tree of a GfxObj, a Setup's part, an Environment or an EnvCell
    Bsp(BspArguments),
    /// A PhysicsScript, or a Setup's default one, as a timeline
    Script {
        #[command(flatten)]
        subject: Subject,
        /// Say where each emitter lands on this model
        #[arg(long, value_name = "ID")]
        setup: Option<DataId>,
    },
    /// A landblock's buildings, statics, scenery and indoor cells
    Landblock(Subject),
    /// What a record uses, as a tree
    Refs {
        #[command(flatten)]
        subject: Subject,
        /// What uses the record, instead
        #[arg(long)]
        to: bool,
    },
    /// Spells, skills, strings and so on that hold some text, in any letter case
    Find { text: String },
    /// Every record as JSON Lines, in order of id
    Dump {
        #[command(flatten)]
        selection: Selection,
        /// Only the lines for which this jq expression is true
        #[arg(long = "where", value_name = "EXPR")]
        condition: Option<String>,
    },
    /// What another folder's dats add, remove and change
    Diff { other_dir: PathBuf },
    /// Save a record as .png, .glb, .wav, .mp3, .json or .bin
    Export {
        #[command(flatten)]
        picture: Picture,
        /// The model that an exported animation moves [default: the first Setup that uses it]
        #[arg(long, value_name = "ID")]
        setup: Option<DataId>,
    },
    /// Draw a model, a cell or a landblock as a PNG
    Render {
        #[command(flatten)]
        picture: Picture,
        #[arg(long, value_name = "WxH", default_value = "1024x768", value_parser = acdream_engine::render::parse_size)]
        size: [u32; 2],
    },
    /// Decode and re-encode everything; exits 1 if anything fails
    Verify {
        #[arg(long)]
        decode_only: bool,
    },
    /// Run sweeps from a JSON Lines file, or say why a walk between two places fails
    Sweep {
        /// Lines of {id, in}, or - for standard input
        #[arg(required_unless_present = "from", conflicts_with = "from")]
        file: Option<PathBuf>,
        /// /loc text, or map coordinates
        #[arg(long, value_name = "LOCATION", requires = "to")]
        from: Option<Location>,
        #[arg(long, value_name = "LOCATION", requires = "from")]
        to: Option<Location>,
        /// The mover and the live objects [default: a human, and none]
        #[arg(long, value_name = "world.json")]
        world: Option<PathBuf>,
        /// Explain each decision
        #[arg(long)]
        trace: bool,
    },
    /// Run walks from a JSON Lines file
    Walk {
        /// Lines of {name, dt, start, segments}, or - for standard input
        file: PathBuf,
        /// The mover and the live objects [default: a human, and none]
        #[arg(long, value_name = "world.json")]
        world: Option<PathBuf>,
        /// Draw the paths over the map
        #[arg(long, value_name = "OUT.png")]
        plot: Option<PathBuf>,
    },
    /// Browse the dats in the terminal
    Browse {
        #[arg(value_parser = record_id)]
        id: Option<DataId>,
    },
    /// Write the sandbox's dats. A folder that holds other dats is refused
    Sandbox {
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
        /// Shapes the land around the town
        #[arg(long, default_value_t = SandboxFiles::USUAL_SEED)]
        seed: u32,
    },
}

#[derive(clap::Args)]
pub(crate) struct Subject {
    /// In hex, with or without 0x. Four digits name a landblock
    #[arg(value_parser = record_id)]
    pub id: DataId,
}

#[derive(clap::Args)]
pub(crate) struct Picture {
    #[command(flatten)]
    pub subject: Subject,
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// The shapes that it collides with
    #[arg(long)]
    pub collision: bool,
}

#[derive(clap::Args, Default)]
pub(crate) struct Selection {
    /// Only records of this type, such as Setup
    #[arg(long = "type", value_name = "T", value_parser = record_kind)]
    pub kind: Option<RecordKind>,
    /// The digits that ids begin with, or FIRST-LAST, of whole ids or of such digits
    #[arg(value_parser = id_range)]
    pub range: Option<RangeInclusive<DataId>>,
}

#[derive(clap::Args)]
pub(crate) struct BspArguments {
    #[command(flatten)]
    pub subject: Subject,
    /// physics, drawing or cell
    #[arg(long, default_value = "physics", value_parser = tree_kind)]
    pub tree: BspKind,
    /// Only this part of a Setup, or this cell structure of an Environment
    #[arg(long, value_name = "N")]
    pub part: Option<usize>,
    /// Show the path of a point, in the tree's own frame
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true, conflicts_with = "sphere")]
    pub point: Option<Sphere>,
    /// Show the path of a sphere
    #[arg(long, value_name = "X,Y,Z,R", value_parser = sphere, allow_hyphen_values = true)]
    pub sphere: Option<Sphere>,
}

fn digits(text: &str) -> &str {
    let text = text.trim();
    text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")).unwrap_or(text)
}

/// Reads an id. One of up to four digits names a landblock's terrain.
pub(crate) fn record_id(text: &str) -> Result<DataId, String> {
    let id: DataId = text.parse()?;
    Ok(if digits(text).len() <= 4 { DataId(id.0 << 16 | 0xFFFF) } else { id })
}

/// The ids that begin with some digits.
fn ids_beginning(text: &str) -> Result<RangeInclusive<DataId>, String> {
    let start = text.parse::<DataId>()?.0;
    let open_bits = 4 * 8_usize.saturating_sub(digits(text).len());
    Ok(DataId(start << open_bits)..=DataId(start << open_bits | ((1 << open_bits) - 1)))
}

fn id_range(text: &str) -> Result<RangeInclusive<DataId>, String> {
    /// An id is often written without its leading zero.
    const WHOLE_ID_DIGITS: usize = 7;
    const LANDBLOCK_DIGITS: usize = 4;
    let Some((first, last)) = text.split_once("..").or_else(|| text.split_once(['-', '–'])) else {
        return ids_beginning(text);
    };
    let last = last.trim_start_matches('=');
    let has_whole_id = [first, last].iter().any(|end| digits(end).len() >= WHOLE_ID_DIGITS);
    let ids_of = |end: &str| match digits(end).len() {
        0 if end.trim().is_empty() => Ok(DataId(0)..=DataId(u32::MAX)),
        length if length == LANDBLOCK_DIGITS || !has_whole_id => ids_beginning(end),
        _ => end.parse().map(|id| id..=id),
    };
    let range = *ids_of(first)?.start()..=*ids_of(last)?.end();
    if range.is_empty() { Err("the range ends before it begins".into()) } else { Ok(range) }
}

fn one_of<T: Copy>(text: &str, choices: impl Iterator<Item = (&'static str, T)> + Clone) -> Result<T, String> {
    let wanted = text.trim().replace(['_', '-'], "");
    let found = choices.clone().find(|(name, _)| name.eq_ignore_ascii_case(&wanted));
    let Some((_, choice)) = found else {
        let names: Vec<&str> = choices.map(|(name, _)| name).collect();
        return Err(format!("expected one of {}", names.join(", ")));
    };
    Ok(choice)
}

fn dat_kind(text: &str) -> Result<DatKind, String> {
    one_of(text, DatKind::ALL.into_iter().map(|dat| (dat.name(), dat)))
}

fn record_kind(text: &str) -> Result<RecordKind, String> {
    one_of(text, RecordKind::ALL.iter().map(|kind| (kind.name(), *kind)))
}

fn tree_kind(text: &str) -> Result<BspKind, String> {
    one_of(text, [("physics", BspKind::Physics), ("drawing", BspKind::Drawing), ("cell", BspKind::Cell)].into_iter())
}

fn numbers<const N: usize>(text: &str) -> Result<[f32; N], String> {
    let words = text.split(|sign: char| sign.is_whitespace() || ",()[]".contains(sign)).filter(|word| !word.is_empty());
    let numbers: Option<Vec<f32>> =
        words.map(|word| word.parse().ok().filter(|number: &f32| number.is_finite())).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| format!("expected {N} numbers with commas between them"))
}

fn point(text: &str) -> Result<Sphere, String> {
    numbers(text).map(|origin| Sphere::new(Vec3::from_array(origin), 0.0))
}

fn sphere(text: &str) -> Result<Sphere, String> {
    let [x, y, z, radius] = numbers(text)?;
    if radius > 0.0 { Ok(Sphere::new(Vec3::new(x, y, z), radius)) } else { Err("the radius must be above 0".into()) }
}
