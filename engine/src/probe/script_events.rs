//! The records of physics scripts that play, and of the emitters that they place: `[pes]`.

use super::{Cursor, Triple};
use crate::space::{CellId, EntityId};
use glam::Vec3;
use std::fmt::{self, Display, Formatter};
use strum::{VariantArray, VariantNames};

/// Why a script began.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum PlayCause {
    /// It is the default script of a model, or of something in the sky.
    Default,
    /// The server named it, or its type.
    Server,
    /// A hook called it.
    Call,
    /// A hook called it again, as a script that loops does.
    Repeat,
}

/// Why an emitter is no more.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum EndCause {
    /// It had stopped, and its last particle has died.
    Finished,
    /// A hook destroyed it.
    Destroyed,
    /// A hook created another of the same name.
    Replaced,
    /// All its owner's effects were removed.
    Removed,
}

/// One playing of a script.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ScriptRun {
    pub script: u32,
    /// Counts the scripts that have begun, from 1. It is 0, as the script is, for the hooks of an animation.
    pub number: u32,
}

/// Where an emitter was placed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PlacedEmitter {
    /// Counts the emitters that have been placed, from 1.
    pub id: u32,
    pub run: ScriptRun,
    /// The id of its ParticleEmitter record.
    pub info: u32,
    /// The part that its hook names, or `None` for the root.
    pub part: Option<u32>,
    /// How many parts its owner has.
    pub parts: u32,
    /// Whether it goes on until something ends it.
    pub is_endless: bool,
    pub cell: CellId,
    pub origin: Vec3,
}

/// What has happened to an owner's effects.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ScriptChange {
    /// The probe has come on, or the effects have started afresh. Earlier lines no longer hold. It has no owner.
    Begun,
    Played(ScriptRun, PlayCause),
    Placed(PlacedEmitter),
    Ended {
        emitter: u32,
        cause: EndCause,
    },
    /// The owner has left the world, or the near landblocks.
    Gone,
}

/// A line of the `pes` probe.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ScriptEvent {
    pub owner: EntityId,
    /// Since the effects started.
    pub seconds: f32,
    pub change: ScriptChange,
}

fn count(cursor: &mut Cursor<'_>) -> u32 {
    cursor.count() as u32
}

impl ScriptEvent {
    /// `None` for the tag's other lines, and for a `Play:` that does not say why.
    pub(super) fn parse(cursor: &mut Cursor<'_>) -> Option<Self> {
        let mut owner = EntityId(0);
        let mut read_owner = |cursor: &mut Cursor<'_>| owner = EntityId(cursor.field("owner=", Cursor::long_id));
        let change = if cursor.take("Play:") {
            let script = cursor.field("script=", Cursor::id);
            read_owner(cursor);
            let cause = cursor.take("cause=").then(|| cursor.variant())?;
            ScriptChange::Played(ScriptRun { script, number: cursor.field("run=", count) }, cause)
        } else if cursor.take("emitter:") {
            read_owner(cursor);
            ScriptChange::Placed(PlacedEmitter {
                id: cursor.field("id=", count),
                run: ScriptRun { script: cursor.field("script=", Cursor::id), number: cursor.field("run=", count) },
                info: cursor.field("info=", Cursor::id),
                part: cursor.field("part=", |cursor| (!cursor.take("root")).then(|| count(cursor))),
                parts: cursor.field("parts=", count),
                is_endless: cursor.field("endless=", Cursor::truth),
                cell: CellId(cursor.field("cell=", Cursor::id)),
                origin: cursor.field("pos=", Cursor::vector),
            })
        } else if cursor.take("ended:") {
            read_owner(cursor);
            ScriptChange::Ended { emitter: cursor.field("id=", count), cause: cursor.field("cause=", Cursor::variant) }
        } else if cursor.take("gone:") {
            read_owner(cursor);
            ScriptChange::Gone
        } else {
            cursor.take("begin:").then_some(ScriptChange::Begun)?
        };
        Some(Self { owner, seconds: cursor.field("t=", Cursor::number), change })
    }
}

impl Display for ScriptEvent {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let owner = format_args!("owner={:#010X}", self.owner.0);
        match self.change {
            ScriptChange::Begun => f.write_str("[pes] begin:")?,
            ScriptChange::Played(ScriptRun { script, number }, cause) => {
                write!(f, "[pes] Play: script={script:#010X} {owner} cause={cause} run={number}")?;
            }
            ScriptChange::Placed(PlacedEmitter { id, run, info, part, parts, is_endless, cell, origin }) => {
                let ScriptRun { script, number } = run;
                write!(f, "[pes] emitter: {owner} id={id} script={script:#010X} run={number} info={info:#010X} ")?;
                match part {
                    Some(part) => write!(f, "part={part}")?,
                    None => f.write_str("part=root")?,
                }
                write!(f, " parts={parts} endless={is_endless} cell={cell} pos={:.3}", Triple(origin))?;
            }
            ScriptChange::Ended { emitter, cause } => write!(f, "[pes] ended: {owner} id={emitter} cause={cause}")?,
            ScriptChange::Gone => write!(f, "[pes] gone: {owner}")?,
        }
        write!(f, " t={:.2}", self.seconds)
    }
}
