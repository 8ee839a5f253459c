//! Turns the bytes that a person saved or typed into text: UTF-8, or what a byte order mark names.
//!
//! Nothing is guessed, replaced or skipped. What cannot be decoded is refused with its line.

use encoding_rs::{Decoder, DecoderResult, UTF_8};
use std::collections::VecDeque;
use std::io::{self, BufRead, Read};
use std::{fs::File, path::Path};

/// Why bytes are not text that we can read. Lines count from 1.
#[derive(Debug, thiserror::Error)]
pub enum TextError {
    #[error("line {line} is not in {encoding}; save it as UTF-8, and not as ANSI")]
    Malformed { line: u64, encoding: &'static str },
    #[error("line {line} has NUL bytes, so it is binary, or UTF-16 with no byte order mark; save it as UTF-8")]
    Nul { line: u64 },
    #[error("line {line} is longer than {longest} bytes")]
    LongLine { line: u64, longest: usize },
    #[error("it is larger than {0} bytes")]
    TooLarge(u64),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Reads a whole file of at most `largest` bytes. See [`decode_text`].
pub fn read_text(path: &Path, largest: u64) -> Result<String, TextError> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(largest + 1).read_to_end(&mut bytes)? as u64 > largest {
        return Err(TextError::TooLarge(largest));
    }
    decode_text(&bytes)
}

/// The text with no byte order mark, and with LF after every line.
pub fn decode_text(bytes: &[u8]) -> Result<String, TextError> {
    let mut text = String::with_capacity(bytes.len());
    for line in TextLines::new(bytes, usize::MAX) {
        text += &line?;
        text.push('\n');
    }
    Ok(text)
}

/// The lines of a stream, each given as soon as it ends with LF, CRLF or CR.
///
/// A bad line is one error, given as soon as the fault is met. Reading can go on with the next line.
pub struct TextLines<R> {
    input: R,
    decoder: Decoder,
    is_over: bool,
    splitter: Splitter,
}

/// Cuts decoded text into lines.
struct Splitter {
    longest: usize,
    number: u64,
    /// `None` while the rest of a bad line is passed over.
    line: Option<String>,
    follows_return: bool,
    ready: VecDeque<Result<String, TextError>>,
}

impl<R: BufRead> TextLines<R> {
    /// A line may have `longest` bytes.
    pub fn new(input: R, longest: usize) -> Self {
        let splitter =
            Splitter { longest, number: 1, line: Some(String::new()), follows_return: false, ready: VecDeque::new() };
        Self { input, decoder: UTF_8.new_decoder(), is_over: false, splitter }
    }

    fn read_more(&mut self) -> io::Result<()> {
        let bytes = self.input.fill_buf()?;
        let is_last = bytes.is_empty();
        let mut text = String::with_capacity(8192);
        let (result, used) = self.decoder.decode_to_string_without_replacement(bytes, &mut text, is_last);
        self.input.consume(used);
        self.splitter.push(&text);
        if let DecoderResult::Malformed(..) = result {
            self.splitter.follows_return = false;
            let encoding = self.decoder.encoding().name();
            self.splitter.refuse(TextError::Malformed { line: self.splitter.number, encoding });
        }
        if is_last {
            self.is_over = true;
            let unfinished = self.splitter.line.take().filter(|line| !line.is_empty());
            self.splitter.ready.extend(unfinished.map(Ok));
        }
        Ok(())
    }
}

impl<R: BufRead> Iterator for TextLines<R> {
    type Item = Result<String, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.splitter.ready.is_empty() && !self.is_over {
            if let Err(error) = self.read_more()
                && error.kind() != io::ErrorKind::Interrupted
            {
                self.is_over = true;
                return Some(Err(error.into()));
            }
        }
        self.splitter.ready.pop_front()
    }
}

impl Splitter {
    fn push(&mut self, text: &str) {
        for piece in text.split_inclusive(['\n', '\r']) {
            let ends_crlf = self.follows_return && piece == "\n";
            self.follows_return = piece.ends_with('\r');
            if ends_crlf {
                continue;
            }
            let words = piece.trim_end_matches(['\n', '\r']);
            self.extend_line(words);
            if words.len() < piece.len() {
                self.ready.extend(self.line.replace(String::new()).map(Ok));
                self.number += 1;
            }
        }
    }

    fn extend_line(&mut self, words: &str) {
        let Some(line) = &mut self.line else { return };
        *line += words;
        if words.contains('\0') {
            self.refuse(TextError::Nul { line: self.number });
        } else if line.len() > self.longest {
            self.refuse(TextError::LongLine { line: self.number, longest: self.longest });
        }
    }

    fn refuse(&mut self, error: TextError) {
        if self.line.take().is_some() {
            self.ready.push_back(Err(error));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::BufReader;

    fn lines(bytes: &[u8], piece: usize) -> Vec<String> {
        let lines = TextLines::new(BufReader::with_capacity(piece, bytes), 12);
        lines.map(|line| line.unwrap_or_else(|error| error.to_string())).collect()
    }

    #[test]
    fn marks_and_line_ends_make_no_difference_however_the_bytes_arrive() {
        for end in ["\n", "\r\n", "\r"] {
            let text = ["café", "", "𝄞"].join(end);
            let marked = format!("\u{FEFF}{text}{end}");
            let little = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.into_bytes(), marked.into_bytes(), little, big] {
                assert_eq!(decode_text(&bytes).unwrap(), "café\n\n𝄞\n");
                for piece in 1..6 {
                    assert_eq!(lines(&bytes, piece), ["café", "", "𝄞"]);
                }
            }
        }
    }

    #[test]
    fn a_bad_line_is_named_once_and_the_next_is_read() {
        for piece in [1, 3, 100] {
            let read = lines(b"one\r\ncaf\xE9 cr\xE8me\nt\0w\0o\0\nmuch, much, much too long\nlast\r\xE9", piece);
            let starts =
                ["one", "line 2 is not in UTF-8", "line 3 has NUL", "line 4 is longer", "last", "line 6 is not"];
            assert_eq!(read.len(), starts.len(), "{read:?}");
            assert!(read.iter().zip(starts).all(|(line, start)| line.starts_with(start)), "{read:?}");
        }
    }

    #[test]
    fn an_endless_line_is_refused_at_once() {
        for byte in [0, b'a'] {
            assert!(TextLines::new(BufReader::new(io::repeat(byte)), 100).next().unwrap().is_err());
        }
    }
}
