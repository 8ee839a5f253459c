//! A Wave from a `.wav` file, which is the same two chunks in a wrapping.

use super::imported::Imported;
use crate::source::Source;
use acdream_engine::dat::records::Wave;
use acdream_engine::dat::{DatKind, DataId, RecordKind};
use acdream_engine::wire::{Blob, Wire};
use anyhow::{Context, bail, ensure};

const RIFF_HEADER_SIZE: usize = 12;
/// The fields that every format has. The dats add a count of further bytes, which is 0 for PCM.
const COMMON_FORMAT_SIZE: usize = 16;
const PCM: u16 = 1;
const MP3: u16 = 0x55;
/// Some editors write this, and the real format at [`SUBFORMAT_OFFSET`].
const EXTENSIBLE: u16 = 0xFFFE;
const SUBFORMAT_OFFSET: usize = 24;
/// What a program that writes to a pipe gives as the length of its sound.
const UNKNOWN_LENGTH: u32 = u32::MAX;

fn chunk<'a>(file: &'a [u8], wanted: &str) -> anyhow::Result<&'a [u8]> {
    let mut rest = file.get(RIFF_HEADER_SIZE..).unwrap_or_default();
    while let Some(([name @ .., a, b, c, d], after)) = rest.split_first_chunk::<8>() {
        let length = u32::from_le_bytes([*a, *b, *c, *d]);
        if name == wanted.as_bytes() {
            let body = if length == UNKNOWN_LENGTH { Some(after) } else { after.get(..length as usize) };
            return body.with_context(|| format!("it was cut short, in its `{wanted}` chunk"));
        }
        rest = after.get((length as usize).next_multiple_of(2)..).unwrap_or_default();
    }
    bail!("it has no `{wanted}` chunk")
}

/// The header that the game needs for a file's format.
fn header_for(format: &[u8]) -> anyhow::Result<Vec<u8>> {
    const SAVE_AS: &str = "save it as 16-bit PCM, with one or two channels";
    ensure!(format.len() >= COMMON_FORMAT_SIZE, "its `fmt ` chunk is too short");
    let half =
        |offset: usize| format.get(offset..).and_then(<[u8]>::first_chunk).map_or(0, |half| u16::from_le_bytes(*half));
    let tag = if half(0) == EXTENSIBLE { half(SUBFORMAT_OFFSET) } else { half(0) };
    let channels = half(2);
    let bits = half(14);
    match tag {
        MP3 => Ok(format.into()),
        PCM if matches!(bits, 8 | 16) && matches!(channels, 1 | 2) => {
            Ok([&PCM.to_le_bytes(), &format[2..COMMON_FORMAT_SIZE], &[0, 0]].concat())
        }
        PCM => bail!("it has {channels} channels of {bits} bits, which the game cannot play; {SAVE_AS}"),
        _ => bail!("its samples are in format {tag:#X}, which the game cannot play; {SAVE_AS}"),
    }
}

pub(super) fn read(file: &[u8], id: DataId, current: &Source) -> anyhow::Result<Imported> {
    ensure!(RecordKind::by_range(id) == Some(RecordKind::Wave), "a sound is for a Wave, and {id} is not the id of one");
    let format = chunk(file, "fmt ")?;
    let is_as_before = current.dats.get::<Wave>(id.typed()).is_ok_and(|wave| wave.header.0 == format);
    let header = Blob(if is_as_before { format.into() } else { header_for(format)? });
    let wave = Wave { id, header, data: Blob(chunk(file, "data")?.into()) };
    Ok(Imported::new(DatKind::Portal, id, wave.to_bytes()?))
}
