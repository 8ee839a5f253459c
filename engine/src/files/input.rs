//! Opens a log or a capture, from a file or a pipe, and unpacks it if it is compressed.

use flate2::bufread::GzDecoder;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Chain, Cursor, ErrorKind, Read};
use std::path::Path;

/// How many bytes are enough to tell gzip, a capture and a byte order mark apart.
const START_LENGTH: u64 = 4;
const GZIP: [u8; 2] = [0x1F, 0x8B];
const PACKED_BUFFER_SIZE: usize = 64 << 10;

type Stream = Box<dyn Read + Send>;

/// The contents of a file or a pipe, as `gzip -d` would give them if they are compressed.
///
/// Bytes are handed on as soon as they come. If compressed data is cut off, reading gives all that there is and then
/// fails with [`ErrorKind::UnexpectedEof`]. Any other damage fails with [`ErrorKind::InvalidData`].
pub struct Input {
    stream: Chain<Cursor<Vec<u8>>, Stream>,
}

/// Opens a file, or standard input if the path is `-`.
pub fn open_input(path: &Path) -> io::Result<Input> {
    if path == "-" { Input::new(io::stdin()) } else { Input::new(File::open(path)?) }
}

impl Input {
    /// Waits for the first bytes of a stream, which tell whether it is compressed.
    pub fn new(stream: impl Read + Send + 'static) -> io::Result<Self> {
        let input = Self::peek(Box::new(stream))?;
        if !input.start().starts_with(&GZIP) {
            return Ok(input);
        }
        let packed = BufReader::with_capacity(PACKED_BUFFER_SIZE, input);
        Self::peek(Box::new(Unpacker { member: Some(GzDecoder::new(packed)) }))
    }

    fn peek(mut stream: Stream) -> io::Result<Self> {
        let mut start = Vec::new();
        stream.by_ref().take(START_LENGTH).read_to_end(&mut start)?;
        Ok(Self { stream: Cursor::new(start).chain(stream) })
    }

    /// The first four bytes of the contents, or all if there are fewer. Reading gives them too.
    pub fn start(&self) -> &[u8] {
        self.stream.get_ref().0.get_ref()
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer)
    }
}

/// Reads gzip's members one after another. Tapes and some copying tools pad a member with zeros.
struct Unpacker {
    /// `None` after the end.
    member: Option<GzDecoder<BufReader<Input>>>,
}

impl Read for Unpacker {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let length = member.read(buffer).map_err(explain)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            self.member = match skip_padding(member.get_mut())? {
                None => None,
                Some(byte) if byte == GZIP[0] => self.member.take().map(|member| GzDecoder::new(member.into_inner())),
                Some(_) => {
                    let cause = "the compressed data is followed by something that is not gzip";
                    return Err(io::Error::new(ErrorKind::InvalidData, cause));
                }
            };
        }
        Ok(0)
    }
}

/// Passes over zeros, and gives the byte that follows them.
fn skip_padding(packed: &mut impl BufRead) -> io::Result<Option<u8>> {
    loop {
        let bytes = packed.fill_buf()?;
        let zeros = bytes.iter().take_while(|byte| **byte == 0).count();
        if zeros == 0 {
            return Ok(bytes.first().copied());
        }
        packed.consume(zeros);
    }
}

fn explain(error: io::Error) -> io::Error {
    match error.kind() {
        ErrorKind::UnexpectedEof => io::Error::new(ErrorKind::UnexpectedEof, "the compressed data is cut off"),
        ErrorKind::InvalidInput | ErrorKind::InvalidData => {
            io::Error::new(ErrorKind::InvalidData, format!("the compressed data is damaged: {error}"))
        }
        _ => error,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Write;

    fn zip(text: &str) -> Vec<u8> {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        encoder.write_all(text.as_bytes()).unwrap();
        encoder.finish().unwrap()
    }

    /// What was read, and the kind of error that ended it.
    fn read(bytes: Vec<u8>) -> (String, Option<ErrorKind>) {
        let mut contents = Vec::new();
        let outcome = Input::new(Cursor::new(bytes)).unwrap().read_to_end(&mut contents);
        (String::from_utf8(contents).unwrap(), outcome.err().map(|error| error.kind()))
    }

    #[test]
    fn packing_and_padding_make_no_difference() {
        let padding = vec![0; 3 * PACKED_BUFFER_SIZE];
        for bytes in [
            b"one two".to_vec(),
            zip("one two"),
            [zip("one two"), vec![0]].concat(),
            [zip("o"), zip(""), padding.clone(), zip("ne two"), padding].concat(),
        ] {
            assert_eq!(Input::new(Cursor::new(bytes.clone())).unwrap().start(), b"one ");
            assert_eq!(read(bytes), ("one two".into(), None));
        }
    }

    #[test]
    fn what_comes_before_damage_is_read_and_the_damage_is_an_error() {
        let whole = zip("one two");
        let cut = whole[..whole.len() - 4].to_vec();
        assert_eq!(read(cut.clone()), ("one two".into(), Some(ErrorKind::UnexpectedEof)));
        for damaged in [[cut, vec![9; 4]].concat(), [whole, b"three".to_vec()].concat()] {
            assert_eq!(read(damaged), ("one two".into(), Some(ErrorKind::InvalidData)));
        }
    }
}
