//! A record from its own bytes, as `export` writes them to a `.bin`.

use super::imported::Imported;
use crate::source::Source;
use acdream_engine::dat::{DatKind, DataId, RecordKind};
use anyhow::{Context, bail};

/// Most records begin with their id. The others need `given`, from `--id`, or `named`, from the file's name.
pub(super) fn read(
    payload: Vec<u8>,
    given: Option<DataId>,
    named: Option<DataId>,
    current: &Source,
) -> anyhow::Result<Imported> {
    let own = payload.first_chunk().map(|word| DataId(u32::from_le_bytes(*word)));
    let Some(id) = given.or(named).or(own) else { bail!("say which record it is, with --id ID") };
    // A cell's id may look like any other, so the dats that have such a record are tried first.
    let usual = RecordKind::by_range(id).map(RecordKind::dat);
    let mut dats: Vec<DatKind> = match current.only {
        Some(dat) => vec![dat],
        None => DatKind::ALL.into_iter().filter(|dat| current.dats.contains(*dat, id)).chain(usual).collect(),
    };
    if current.only.is_none() && RecordKind::of(DatKind::Cell, id).is_some() {
        dats.push(DatKind::Cell);
    }
    let first =
        *dats.first().with_context(|| format!("it begins with {id}, which is no record's id; give one with --id"))?;
    let fitting = dats.into_iter().find(|dat| current.dats.decode(*dat, id, &payload).is_ok());
    // If it fits none, the check that follows says why.
    Ok(Imported::new(fitting.unwrap_or(first), id, payload))
}
