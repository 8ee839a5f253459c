//! Standard output, on which nothing from a log can act as more than text.

use acdream_engine::wire::{printable, printable_json};
use std::io::{self, Write};

/// What has been printed is passed on once there is this much.
const CHUNK_SIZE: usize = 64 << 10;

pub(crate) struct Output {
    pub is_json: bool,
    /// When there are several files: the one that is being read. Each line of JSON then begins by naming it.
    pub file: Option<String>,
    buffer: Vec<u8>,
    sink: Box<dyn Write>,
}

/// Whether bytes can be printed as they are.
pub(crate) fn is_plain(text: &[u8]) -> bool {
    text.iter().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~'))
}

impl Output {
    pub(crate) fn new(is_json: bool) -> Self {
        Self::to(is_json, io::stdout().lock())
    }

    /// Prints to something else.
    pub(crate) fn to(is_json: bool, sink: impl Write + 'static) -> Self {
        Self { is_json, file: None, buffer: Vec::new(), sink: Box::new(sink) }
    }

    /// Prints one line, in which any control character is replaced.
    pub(crate) fn line(&mut self, text: &str) -> io::Result<()> {
        self.line_of_bytes(text.as_bytes())
    }

    /// As [`Self::line`], for what may not be UTF-8.
    pub(crate) fn line_of_bytes(&mut self, text: &[u8]) -> io::Result<()> {
        if is_plain(text) {
            self.buffer.extend_from_slice(text);
        } else {
            self.buffer.extend_from_slice(printable(&String::from_utf8_lossy(text)).as_bytes());
        }
        self.end_line()
    }

    /// Prints each line of a text as [`Self::line`] does, behind a prefix that is safe already.
    pub(crate) fn lines(&mut self, prefix: &str, text: &[u8]) -> io::Result<()> {
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', text).chain([text.len()]) {
            self.buffer.extend_from_slice(prefix.as_bytes());
            self.line_of_bytes(&text[start..end])?;
            start = end + 1;
        }
        Ok(())
    }

    /// Prints an object as one line of JSON.
    pub(crate) fn json(&mut self, value: &impl serde::Serialize) -> io::Result<()> {
        let json = serde_json::to_string(value)?;
        let members = json.strip_prefix('{').ok_or_else(|| io::Error::other("a line of JSON must be an object"))?;
        self.json_with(|buffer| match is_plain(members.as_bytes()) {
            true => buffer.extend_from_slice(members.as_bytes()),
            false => buffer.extend_from_slice(printable_json(members).as_bytes()),
        })
    }

    /// Prints a line of JSON, of which `write` gives all that follows the opening brace. That must be safe to print.
    pub(crate) fn json_with(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        self.buffer.push(b'{');
        if let Some(file) = &self.file {
            self.buffer.extend_from_slice(b"\"file\":");
            write_json_string(&mut self.buffer, file.as_bytes());
            self.buffer.push(b',');
        }
        write(&mut self.buffer);
        self.end_line()
    }

    fn end_line(&mut self) -> io::Result<()> {
        self.buffer.push(b'\n');
        if self.buffer.len() >= CHUNK_SIZE { self.pass_on() } else { Ok(()) }
    }

    fn pass_on(&mut self) -> io::Result<()> {
        let outcome = self.sink.write_all(&self.buffer);
        self.buffer.clear();
        outcome
    }
}

/// Whether bytes can stand between quotes in JSON as they are.
fn is_plain_json(text: &[u8]) -> bool {
    let is_plain = |byte: &u8| matches!(byte, b' '..=b'~') & (*byte != b'"') & (*byte != b'\\');
    text.iter().fold(true, |are_plain, byte| are_plain & is_plain(byte))
}

/// Writes any bytes as a string of JSON that is safe to print.
pub(crate) fn write_json_string(buffer: &mut Vec<u8>, text: &[u8]) {
    if is_plain_json(text) {
        buffer.push(b'"');
        buffer.extend_from_slice(text);
        return buffer.push(b'"');
    }
    let start = buffer.len();
    // Writing a string to memory cannot fail.
    _ = serde_json::to_writer(&mut *buffer, &String::from_utf8_lossy(text));
    if !is_plain(&buffer[start..]) {
        let safe = printable_json(&String::from_utf8_lossy(&buffer[start..]));
        buffer.truncate(start);
        buffer.extend_from_slice(safe.as_bytes());
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() >= CHUNK_SIZE {
            self.pass_on()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.pass_on()?;
        self.sink.flush()
    }
}
