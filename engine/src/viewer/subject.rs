//! What is to be looked at, and the choices of how it is dressed and what it does.

use crate::dat::records::{
    Animation, ClothingTable, LandBlock, MotionTable, ObjDesc, PhysicsScript, PhysicsScriptTable, Placement, PlayScript,
};
use crate::dat::{AnyRecord, DatError, DatKind, DataId, Dats, Id, RecordKind};
use crate::net::messages::PaletteTemplate;
use crate::space::CellId;
use std::{fmt, str::FromStr};

/// Names one record. An id alone does not, as a cell's may look like any other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct RecordKey {
    pub kind: RecordKind,
    pub id: DataId,
}

impl RecordKey {
    /// A record outside the cell dat.
    pub fn of_id(id: DataId) -> Option<Self> {
        Some(Self { kind: RecordKind::by_range(id)?, id })
    }

    /// An indoor cell, or the landblock of an outdoor one.
    pub fn of_cell(cell: CellId) -> Self {
        if cell.is_indoors() {
            Self { kind: RecordKind::EnvCell, id: DataId(cell.0) }
        } else {
            Self { kind: RecordKind::LandBlock, id: LandBlock::id_of(cell.landblock()).untyped() }
        }
    }

    /// The record that an id names, looking in the cell dat last.
    pub fn find(dats: &Dats, id: DataId) -> Option<Self> {
        let order = [DatKind::Portal, DatKind::Local, DatKind::HighRes, DatKind::Cell];
        let dat = order.into_iter().find(|dat| dats.contains(*dat, id))?;
        Some(Self { kind: RecordKind::of(dat, id)?, id })
    }

    /// Reads it from the dat where its type lives, or else from the high-resolution one.
    pub fn read(self, dats: &Dats) -> Result<AnyRecord, DatError> {
        let usual = self.kind.dat();
        let is_elsewhere = !dats.contains(usual, self.id) && dats.contains(DatKind::HighRes, self.id);
        dats.record(if is_elsewhere { DatKind::HighRes } else { usual }, self.id)
    }
}

impl fmt::Display for RecordKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.id)
    }
}

/// What a server adds to a model, to make a creature or an item of it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Dressed {
    pub changes: ObjDesc,
    /// These two take the place of the Setup's own.
    pub motion_table: Id<MotionTable>,
    pub script_table: Id<PhysicsScriptTable>,
    /// The table that `changes` were dyed from, by which it can be dyed again.
    pub clothing: Id<ClothingTable>,
    pub palette_template: Option<PaletteTemplate>,
    pub shade: f64,
}

/// A record to look at.
#[derive(Debug, Clone, PartialEq)]
pub struct Subject {
    pub record: RecordKey,
    pub dressed: Dressed,
}

impl From<RecordKey> for Subject {
    fn from(record: RecordKey) -> Self {
        Self { record, dressed: Dressed::default() }
    }
}

/// How a subject is dressed, and what it does. What is left out is as the subject has it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Choices {
    /// The model that wears a garment, or plays an animation, a script or an emitter.
    pub body: Option<DataId>,
    pub motion_table: Option<Id<MotionTable>>,
    pub motion: Option<MotionChoice>,
    pub script: Option<ScriptChoice>,
    pub placement: Option<Placement>,
    /// Garments, from the inside out.
    pub clothing: Vec<Id<ClothingTable>>,
    pub palette_template: Option<PaletteTemplate>,
    /// From 0 to 1.
    pub shade: Option<f64>,
}

/// A motion of the model's table, or any animation.
#[derive(Debug, Clone, PartialEq)]
pub enum MotionChoice {
    Named(String),
    Animation(Id<Animation>),
}

fn id_of_kind<T>(text: &str, kind: RecordKind) -> Option<Id<T>> {
    text.parse::<DataId>().ok().filter(|id| RecordKind::by_range(*id) == Some(kind)).map(DataId::typed)
}

impl FromStr for MotionChoice {
    type Err = std::convert::Infallible;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(id_of_kind(text, RecordKind::Animation).map_or_else(|| Self::Named(text.trim().into()), Self::Animation))
    }
}

impl fmt::Display for MotionChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(name) => name.fmt(f),
            Self::Animation(id) => id.fmt(f),
        }
    }
}

/// The script that the model's table has for an occasion, or any script.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ScriptChoice {
    Occasion(PlayScript),
    Record(Id<PhysicsScript>),
}

impl FromStr for ScriptChoice {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_named = |occasion: &&PlayScript| occasion.to_string().eq_ignore_ascii_case(text.trim());
        let occasion = PlayScript::NAMED.iter().find(is_named).copied().map(Self::Occasion);
        let choice = occasion.or_else(|| id_of_kind(text, RecordKind::PhysicsScript).map(Self::Record));
        choice.ok_or("expected a PhysicsScript's id, such as 33000001, or an occasion, such as LevelUp")
    }
}

impl fmt::Display for ScriptChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Occasion(occasion) => occasion.fmt(f),
            Self::Record(id) => id.fmt(f),
        }
    }
}

/// Why a subject cannot be shown.
#[derive(Debug, thiserror::Error)]
pub enum StageError {
    #[error(transparent)]
    Dat(#[from] DatError),
    #[error("{0} cannot be read")]
    Unreadable(String),
    #[error(
        "{} is of type {}, which has no shape; try a model, clothing, a motion, an emitter, a script, a cell or a landblock, or `export` for a flat picture",
        .0.id, .0.kind
    )]
    Shapeless(RecordKey),
    /// The records are sound, but a choice does not go with them.
    #[error("{0}")]
    Unfit(String),
}

impl StageError {
    /// Says what is lacking, and some of what there is instead.
    pub(super) fn lacking<T: ToString>(what: String, instead: impl IntoIterator<Item = T>) -> Self {
        const MOST_LISTED: usize = 100;
        let mut names: Vec<String> = instead.into_iter().map(|name| name.to_string()).collect();
        let more =
            if names.len() > MOST_LISTED { format!(" and {} more", names.len() - MOST_LISTED) } else { "".into() };
        names.truncate(MOST_LISTED);
        Self::Unfit(if names.is_empty() { what } else { format!("{what}; it has {}{more}", names.join(", ")) })
    }
}
