//! Reads and writes text that has one value to a line, as all of VirindiTank's own files do.

use super::TooManyPatterns;
use crate::files::TextError;
use crate::nav::RouteError;
use crate::wire::printable;
use std::fmt::{Display, Write};
use std::str::FromStr;

/// The size of the largest profile that is read, in bytes.
pub const LARGEST_FILE: u64 = 16 << 20;
/// How deep tables, conditions and actions may lie within each other.
pub(super) const DEEPEST_NESTING: usize = 64;
/// Lines that may come before a file's header.
const LONGEST_TITLE: usize = 10;
const LONGEST_QUOTE: usize = 40;

/// Why a profile cannot be read. Lines count from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProfileError {
    #[error(transparent)]
    Text(#[from] TextError),
    #[error("line {line}: {cause}")]
    Damaged { line: usize, cause: String },
    #[error(transparent)]
    Route(#[from] RouteError),
    #[error(transparent)]
    Patterns(#[from] TooManyPatterns),
    #[error("it is none of VirindiTank's files, which are .utl, .met, .af, .nav and .usd")]
    NoFormat,
    #[error("it is {found}, and not {wanted}")]
    OtherKind { found: &'static str, wanted: &'static str },
}

impl ProfileError {
    pub(crate) fn at(line: usize, cause: impl Into<String>) -> Self {
        Self::Damaged { line, cause: cause.into() }
    }

    pub(super) fn unexpected(line: usize, expected: &str, found: &str) -> Self {
        let quote: String = found.chars().take(LONGEST_QUOTE).collect();
        Self::at(line, format!("expected {expected}, but found \"{}\"", printable(&quote)))
    }

    pub(super) fn too_deep(line: usize) -> Self {
        Self::at(line, format!("it is nested more than {DEEPEST_NESTING} deep"))
    }
}

/// What is left to read of a text whose lines end with LF.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    rest: &'a str,
    /// The number of the line that `rest` begins in.
    next: usize,
    length_line: Option<usize>,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self::from_line(text, 1)
    }

    /// For a text that begins further down in its file.
    pub(super) fn from_line(text: &'a str, line: usize) -> Self {
        Self { rest: text, next: line, length_line: None }
    }

    pub(super) fn rest(&self) -> &'a str {
        self.rest
    }

    /// The number of the line that is read next.
    pub(super) fn line(&self) -> usize {
        self.next
    }

    /// If the last thing read was [`Self::counted`], the line that gave its length.
    pub(super) fn length_line(&self) -> Option<usize> {
        self.length_line
    }

    pub(super) fn is_over(&self) -> bool {
        self.rest.trim_start().is_empty()
    }

    /// Passes over a title, if the header comes soon after it.
    pub(super) fn skip_title(&mut self, is_header: impl Fn(&str) -> bool) {
        let mut ahead = self.clone();
        for _ in 0..=LONGEST_TITLE {
            let start = ahead.clone();
            if ahead.word("a header").is_ok_and(&is_header) {
                *self = start;
                return;
            }
        }
    }

    /// The next line as it is, even if it is blank.
    pub(super) fn text(&mut self, expected: &str) -> Result<&'a str, ProfileError> {
        if self.rest.is_empty() {
            return Err(self.cut_short(expected));
        }
        let (text, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        self.rest = rest;
        self.next += 1;
        self.length_line = None;
        Ok(text)
    }

    /// The next line that is not blank, without the space around it.
    pub(super) fn word(&mut self, expected: &str) -> Result<&'a str, ProfileError> {
        loop {
            let word = self.text(expected)?.trim();
            if !word.is_empty() {
                return Ok(word);
            }
        }
    }

    pub(super) fn take<T>(
        &mut self,
        expected: &str,
        read: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, ProfileError> {
        let word = self.word(expected)?;
        read(word).ok_or_else(|| ProfileError::unexpected(self.next - 1, expected, word))
    }

    pub(super) fn whole<T: FromStr>(&mut self, expected: &str) -> Result<T, ProfileError> {
        self.take(expected, |word| word.parse().ok())
    }

    pub(super) fn real(&mut self, expected: &str) -> Result<f64, ProfileError> {
        self.take(expected, parse_real)
    }

    pub(super) fn flag(&mut self) -> Result<bool, ProfileError> {
        self.take("True or False", |word| word.to_lowercase().parse().ok())
    }

    /// A length, and then that many characters. See [`length_of`].
    pub(super) fn counted(&mut self, expected: &str) -> Result<&'a str, ProfileError> {
        let length: usize = self.whole(&format!("the length of {expected}"))?;
        let mut counted = 0;
        let mut characters = self.rest.chars();
        while counted < length {
            let Some(character) = characters.next() else {
                return Err(ProfileError::at(
                    self.next - 1,
                    format!("it ends within the {length} characters of {expected}"),
                ));
            };
            counted += width_of(character);
        }
        let (text, rest) = self.rest.split_at(self.rest.len() - characters.as_str().len());
        self.rest = rest;
        self.length_line = Some(self.next - 1);
        self.next += text.matches('\n').count();
        Ok(text)
    }

    pub(super) fn end(&mut self, expected: &str) -> Result<(), ProfileError> {
        if self.is_over() { Ok(()) } else { self.take(expected, |_| None) }
    }

    fn cut_short(&self, expected: &str) -> ProfileError {
        ProfileError::at(self.next, format!("it ends where {expected} should be"))
    }
}

/// Some of VirindiTank's numbers are written as Windows is set to, and so have a decimal comma.
pub(super) fn parse_real(word: &str) -> Option<f64> {
    word.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

fn width_of(character: char) -> usize {
    if character == '\n' { 2 } else { character.len_utf16() }
}

/// The length of a text as VirindiTank counts it: in UTF-16, with two characters for the end of a line.
fn length_of(text: &str) -> usize {
    text.chars().map(width_of).sum()
}

/// A text that is being written. Its lines end with LF until it is finished.
#[derive(Default)]
pub(super) struct LineWriter {
    text: String,
}

impl LineWriter {
    /// A line break within the value would shift all that follows, and so becomes a space.
    pub(super) fn line(&mut self, value: impl Display) {
        let _ = writeln!(self.text, "{}", value.to_string().replace(['\r', '\n'], " "));
    }

    /// The counterpart of [`Lines::counted`]. Nothing is added after the text.
    pub(super) fn counted(&mut self, text: &str) {
        self.line(length_of(text));
        self.text += text;
    }

    pub(super) fn as_str(&self) -> &str {
        &self.text
    }

    /// With CRLF, without which VirindiTank miscounts the lengths.
    pub(super) fn finish(self) -> String {
        self.text.replace('\n', "\r\n")
    }
}
