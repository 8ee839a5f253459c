//! Unpacks and decodes whatever a log was saved as.

use super::LogError;
use acdream_engine::capture::Capture;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, Read};

/// The first bytes of a file that are enough to tell its format.
const MAGIC_LENGTH: u64 = 4;
const GZIP: [u8; 2] = [0x1F, 0x8B];

type Source = Box<dyn Read + Send>;

/// What a stream turns out to hold, once it has been unpacked.
pub enum Input {
    /// UTF-8, in which bad bytes are left as they are.
    Log(Source),
    /// For [`Capture::new`].
    Capture(Source),
}

/// Tells what a stream holds by its first bytes, so a pipe does as well as a file.
pub fn open(source: impl Read + Send + 'static) -> Result<Input, LogError> {
    let (mut start, mut source) = peek(Box::new(source))?;
    if start.starts_with(&GZIP) {
        (start, source) = peek(Box::new(UntilCut(flate2::read::MultiGzDecoder::new(source))))?;
    }
    if Capture::is_recognised(&start) {
        return Ok(Input::Capture(source));
    }
    Ok(Input::Log(Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source))))
}

fn peek(mut source: Source) -> io::Result<(Vec<u8>, Source)> {
    let mut start = Vec::new();
    source.by_ref().take(MAGIC_LENGTH).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(io::Cursor::new(start).chain(source))))
}

/// A compressed log whose writer was killed is good up to where it stops.
struct UntilCut<R>(R);

impl<R: Read> Read for UntilCut<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                tracing::warn!("the compressed file is cut off");
                Ok(0)
            }
            outcome => outcome,
        }
    }
}
