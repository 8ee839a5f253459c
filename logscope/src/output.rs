//! Standard output, on which nothing from a log can act as more than text.

use acdream_engine::wire::{printable, printable_json};
use std::io::{self, BufWriter, StdoutLock, Write};

pub(crate) struct Output {
    pub is_json: bool,
    stream: BufWriter<StdoutLock<'static>>,
}

impl Output {
    pub(crate) fn new(is_json: bool) -> Self {
        Self { is_json, stream: BufWriter::with_capacity(64 << 10, io::stdout().lock()) }
    }

    /// Prints one line, in which any control character is replaced.
    pub(crate) fn line(&mut self, text: &str) -> io::Result<()> {
        let is_plain = text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~'));
        if is_plain { writeln!(self, "{text}") } else { writeln!(self, "{}", printable(text)) }
    }

    /// Prints each line of a text as [`Self::line`] does.
    pub(crate) fn lines(&mut self, text: &str) -> io::Result<()> {
        for line in text.split('\n') {
            self.line(line)?;
        }
        Ok(())
    }

    /// Prints a value as one line of JSON.
    pub(crate) fn json(&mut self, value: &impl serde::Serialize) -> io::Result<()> {
        writeln!(self, "{}", printable_json(&serde_json::to_string(value)?))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
