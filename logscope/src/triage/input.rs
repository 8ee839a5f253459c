//! Unpacks and decodes whatever a log was saved as.

use super::LogError;
use acdream_engine::capture::Capture;
use acdream_engine::files;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::Read;

const UTF16_BUFFER_SIZE: usize = 128 << 10;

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
    Ok(of_input(files::Input::new(source)?))
}

/// As [`open`], for a stream whose first bytes have come.
pub fn of_input(source: files::Input) -> Input {
    if Capture::is_recognised(source.start()) {
        return Input::Capture(Box::new(source));
    }
    let mut builder = DecodeReaderBytesBuilder::new();
    let text = builder.utf8_passthru(true).strip_bom(true).build_with_buffer(source, vec![0; UTF16_BUFFER_SIZE]);
    Input::Log(Box::new(text.expect("the buffer has room for a character")))
}
