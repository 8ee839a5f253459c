//! A record in any of the formats.

use super::scene::{self, Options};
use super::{picture, sound};
use crate::format::Format;
use crate::output::safe_json;
use crate::source::{File, Source};
use acdream_engine::dat::AnyRecord;
use anyhow::{Context, bail};

/// The bytes of a record's file.
pub(super) fn contents(source: &Source, file: &File, format: Format, options: &Options<'_>) -> anyhow::Result<Vec<u8>> {
    let unfit =
        || format!("{} is of type {}, which cannot be saved as .{}", file.id(), file.kind_name(), format.extension());
    Ok(match format {
        Format::Json => (safe_json(serde_json::to_string_pretty(&source.line(file)?)?) + "\n").into_bytes(),
        _ if !format.can_hold(file) => bail!(unfit()),
        Format::Png => picture::png(&picture::of(source, file)?.with_context(unfit)?)?,
        Format::Glb => scene::of(source, file, options)?,
        Format::Wav | Format::Mp3 => {
            let AnyRecord::Wave(wave) = source.decode(file)? else { bail!(unfit()) };
            if format == Format::Wav { sound::riff(&wave) } else { sound::mp3(wave)? }
        }
        Format::Bin => source.payload(file)?.into_owned(),
    })
}
