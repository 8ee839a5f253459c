//! The command line.

use crate::parsing::{dat_kind, one_of, placement};
use crate::picture_arguments::{ExportArguments, RenderArguments, ViewArguments};
use crate::selection::Selection;
use crate::target::Target;
use acdream_engine::dat::records::{BspKind, Placement};
use acdream_engine::dat::{DatKind, DataId};
use acdream_engine::sandbox::SandboxFiles;
use acdream_engine::space::{Location, Position, Sphere};
use glam::Vec3;
use std::path::PathBuf;

/// Look inside Asheron's Call's dat files, and make changes to lay over them. The dats themselves are only ever read.
#[derive(clap::Parser)]
#[command(name = "datview", version)]
pub(crate) struct Arguments {
    /// The folder with the dats [default: ACDREAM_DAT_DIR, or else the sandbox's own]
    #[arg(long, global = true, value_name = "DIR")]
    pub dats: Option<PathBuf>,

    /// Lay this folder's records over the dats, as `import` writes them
    #[arg(long, global = true, value_name = "DIR")]
    pub overlay: Option<PathBuf>,

    /// A server's content, as ACE's SQL files: names for models, weenies and spawns. Give it again for patches
    #[arg(long, global = true, value_name = "DIR")]
    pub content: Vec<PathBuf>,

    /// Only this dat: portal, cell, local or highres
    #[arg(long, global = true, value_parser = acdream_engine::cli::with_choices(dat_kind, DatKind::ALL.map(DatKind::name)), hide_possible_values = true)]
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
    /// Any record, an object that the dats place, or a weenie
    Show(Subject),
    /// A model's poses, and which one a static object uses
    Placements(Subject),
    /// The BSP tree of a GfxObj, a Setup's part, an Environment or an EnvCell
    Bsp(BspArguments),
    /// A PhysicsScript, an Animation's hooks, or a Setup's default script, as a timeline
    Script {
        #[command(flatten)]
        subject: Subject,
        /// Say where each emitter lands on this model
        #[arg(long, value_name = "ID")]
        setup: Option<DataId>,
        /// The model's pose, by name or number [default: the one that a static object has]
        #[arg(long, value_name = "NAME", value_parser = placement)]
        placement: Option<Placement>,
    },
    /// A landblock's buildings, statics, scenery, indoor cells and doorways, and with --content its spawns and portals
    Landblock(Subject),
    /// What a record uses, as a tree
    Refs {
        #[command(flatten)]
        subject: Subject,
        /// What uses the record, instead
        #[arg(long)]
        to: bool,
        /// With --to, what uses those in turn, to any depth
        #[arg(long, requires = "to")]
        all: bool,
    },
    /// Spells, skills, strings, weenies and so on that hold some text, in any letter case
    Find {
        /// What to look for
        text: String,
    },
    /// Every record as JSON Lines, in order of id
    Dump {
        #[command(flatten)]
        selection: Selection,
        /// Only the lines for which this jq expression is true
        #[arg(long = "where", value_name = "EXPR")]
        condition: Option<String>,
    },
    /// What another folder's dats add, remove and change
    Diff(DiffArguments),
    /// Check records from JSON, JSON Lines, .bin, PNG and WAV files, and add them to an overlay
    Import(ImportArguments),
    /// Write whole dats with the --overlay applied and a new iteration, for a server or the retail client
    Merge {
        /// A folder of their own, which may hold an earlier merge
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
    },
    /// Find what will go wrong in play; exits 1 if anything does
    Lint {
        #[command(flatten)]
        selection: Selection,
        /// Only the problems that the --overlay brings
        #[arg(long)]
        new: bool,
    },
    /// Save a record, a range or a type as .png, .glb, .wav, .mp3, .json or .bin
    Export(ExportArguments),
    /// Draw a model, clothing, a motion, an effect or a place as a PNG, or a range or a type as a contact sheet
    Render(RenderArguments),
    /// Look through models, effects and places in a window
    View(ViewArguments),
    /// Decode and re-encode everything; exits 1 if anything fails
    Verify {
        /// Leave out the encoding
        #[arg(long)]
        decode_only: bool,
    },
    /// Run sweeps from a JSON Lines file, or say why a walk between two places fails
    Sweep {
        /// Lines of {id, in}, or - for standard input
        #[arg(required_unless_present = "from", conflicts_with = "from")]
        file: Option<PathBuf>,
        /// Where a walk begins, as /loc text or map coordinates
        #[arg(long, value_name = "LOCATION", requires = "to")]
        from: Option<Location>,
        /// Where the walk should end
        #[arg(long, value_name = "LOCATION", requires = "from")]
        to: Option<Location>,
        /// The mover and the live objects [default: a human, and none]
        #[arg(long, value_name = "world.json")]
        world: Option<PathBuf>,
        /// Take the doors and other live objects from a capture, as they last were in it
        #[arg(long, value_name = "FILE.pcap")]
        capture: Option<PathBuf>,
        /// With --capture, as they were at this frame
        #[arg(long, value_name = "N", requires = "capture")]
        frame: Option<u64>,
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
        /// What to begin with, as an id in any form
        id: Option<Target>,
    },
    /// Write the sandbox's dats. A folder that holds other dats is refused
    Sandbox {
        /// The folder to write them in
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
        /// Shapes the land around the town
        #[arg(long, default_value_t = SandboxFiles::USUAL_SEED)]
        seed: u32,
    },
}

#[derive(clap::Args)]
pub(crate) struct Subject {
    /// In hex, or in decimal if no record has the hex id. Four digits name a landblock. Or an entity id, a place, or
    /// weenie:NUMBER
    pub id: Target,
}

#[derive(clap::Args)]
pub(crate) struct DiffArguments {
    /// The other dats, or an overlay
    pub other_dir: PathBuf,
    /// Add the differences to this overlay
    #[arg(short, long, value_name = "DIR")]
    pub output: Option<PathBuf>,
    /// Exit with 1 if anything differs
    #[arg(long)]
    pub exit_code: bool,
}

#[derive(clap::Args)]
pub(crate) struct ImportArguments {
    /// What `export` or `dump` wrote, a folder of that, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The overlay, which is made if it is not there
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// The record that a picture or a sound is for, or a new id for a copy [default: the id in the file or its name]
    #[arg(long, value_name = "ID")]
    pub id: Option<DataId>,
    /// Keep a paletted image so, and dyeable, by taking its palette's nearest colours
    #[arg(long)]
    pub keep_palette: bool,
}

/// A place in the world that a tree is asked about.
#[derive(Clone, Copy)]
pub(crate) enum Spot {
    Loc(Position),
    /// As the probes print a position.
    InLandblock(Vec3),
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
    /// Show the path of the feet of a human who stands here: /loc text, or a logged X,Y,Z
    #[arg(long, value_name = "LOCATION", value_parser = spot, allow_hyphen_values = true, conflicts_with_all = ["point", "sphere"])]
    pub at: Option<Spot>,
    /// With --at, the path of a sphere that is centred there instead
    #[arg(long, value_name = "METRES", requires = "at", value_parser = radius)]
    pub radius: Option<f32>,
    /// Only this many levels of the tree
    #[arg(long, value_name = "N", conflicts_with_all = ["point", "sphere", "at"], value_parser = clap::value_parser!(u32).range(1..))]
    pub depth: Option<u32>,
    /// Only this node and those under it
    #[arg(long, value_name = "N", conflicts_with_all = ["point", "sphere", "at"])]
    pub node: Option<usize>,
    /// Only this polygon: its corners, its plane and the nodes that hold it
    #[arg(long, value_name = "N", conflicts_with_all = ["point", "sphere", "at", "depth", "node"])]
    pub polygon: Option<u16>,
}

fn spot(text: &str) -> Result<Spot, String> {
    if let Ok(point) = numbers(text) {
        return Ok(Spot::InLandblock(Vec3::from_array(point)));
    }
    match text.parse::<Location>().map_err(|error| error.to_string())? {
        Location::Exact(position) => Ok(Spot::Loc(position)),
        Location::OnGround(_) => Err("map coordinates have no height; give /loc text".into()),
    }
}

fn radius(text: &str) -> Result<f32, String> {
    numbers(text).ok().map(|[radius]| radius).filter(|radius| *radius >= 0.0).ok_or("expected 0 or more metres".into())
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
