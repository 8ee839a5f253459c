//! `scrub`: writes a copy of a capture that is fit to publish, and says what it left out.

use crate::output::Output;
use crate::source::{Opened, Source};
use acdream_engine::capture::{KeptText, Scrubbed, Scrubber};
use acdream_engine::files::{self, FileKind};
use acdream_engine::text::counted;
use std::path::Path;

pub(crate) fn run(file: &Source, copy: &Path, kept: KeptText, out: &mut Output) -> anyhow::Result<()> {
    let Source::File(original) = file else { anyhow::bail!("scrub reads a capture twice, so it must be a file") };
    anyhow::ensure!(!file.is_live(), "scrub reads a capture twice, so {file} must be a plain file");
    let copy = files::Output::new(copy, FileKind::Capture).apart_from([original]);
    copy.check()?;
    let scrubber = file.read(|opened| Ok(Scrubber::learn(opened.into_capture()?, kept)?))?;
    let capture = file.read(Opened::into_capture)?;
    let mut scrubbed = Scrubbed::default();
    copy.write_with(|writer| {
        scrubbed = scrubber.write(capture, writer).map_err(std::io::Error::other)?;
        Ok(())
    })?;
    if let Some(warning) = scrubbed.losses.warning() {
        tracing::warn!("{warning}");
    }
    if out.is_json {
        return Ok(out.json(&scrubbed)?);
    }
    let [messages, names] = [counted(scrubbed.kept, "message"), counted(scrubbed.names_replaced, "name")];
    out.line(&format!("Wrote {messages} to {}, with {names} replaced.", copy.path().display()))?;
    let left_out: Vec<String> = scrubbed.left_out.iter().map(|(name, count)| format!("{count} {name}")).collect();
    if !left_out.is_empty() {
        out.line(&format!("Left out: {}.", left_out.join(", ")))?;
    }
    if kept == KeptText::Public {
        out.line(
            "Public text is kept, and may name people whom the capture shows nowhere else. Read it before you publish.",
        )?;
    }
    Ok(())
}
