//! The stored forms of a string.

use super::{COMPRESSED, Codec, Compressed, Count, List, Observer, Plain, Reader, Result, Wire, Writer};
use encoding_rs::WINDOWS_1252;
use unicode_normalization::UnicodeNormalization;

pub(crate) fn from_windows_1252(bytes: &[u8]) -> String {
    WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned()
}

/// A character that Windows-1252, in which the game keeps its text, does not have.
///
/// It is named by its place, counting from 1, as the text may be a password.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("character {0} cannot be sent, as the game has only Western European letters (Windows-1252)")]
pub struct ForeignCharacter(pub usize);

/// An accent that was typed apart from its letter, as macOS does in file names, is joined to it.
pub(crate) fn to_windows_1252(text: &str) -> std::result::Result<Vec<u8>, ForeignCharacter> {
    let encode = |(place, character): (usize, char)| match *WINDOWS_1252.encode(character.encode_utf8(&mut [0; 4])).0 {
        [byte] => Ok(byte),
        _ => Err(ForeignCharacter(place)),
    };
    if text.is_ascii() { Ok(text.into()) } else { (1..).zip(text.nfc()).map(encode).collect() }
}

impl Writer {
    /// The bytes of a text. One that has none fails the writing.
    pub(crate) fn windows_1252(&mut self, text: &str) -> Vec<u8> {
        to_windows_1252(text).unwrap_or_else(|error| {
            self.fail(error.to_string());
            Vec::new()
        })
    }
}

/// The `u16` length that says a `u32` length follows.
const LONG_STRING: u16 = 0xFFFF;

fn read_padded<'a>(reader: &mut Reader<'a, impl Observer>) -> Result<&'a [u8]> {
    let length = match reader.read::<u16>()? {
        LONG_STRING => reader.read::<u32>()?.get(),
        length => length.get(),
    };
    let bytes = reader.take(length)?;
    // Retail drops one NUL from the end. A text that still ends in one is written with a second.
    let text = bytes.strip_suffix(&[0]).unwrap_or(bytes);
    reader.note_irregular_if(text.len() < length && !text.ends_with(&[0]));
    reader.align().map(|()| text)
}

fn write_padded(bytes: &[u8], writer: &mut Writer) {
    let terminator: &[u8] = if bytes.ends_with(&[0]) { &[0] } else { &[] };
    let whole_length = bytes.len() + terminator.len();
    let length = u16::try_from(whole_length).unwrap_or(LONG_STRING);
    writer.write(&length);
    if length == LONG_STRING {
        let length: u32 = writer.narrow(whole_length);
        writer.write(&length);
    }
    writer.put(bytes);
    writer.put(terminator);
    writer.align();
}

/// How the strings of a payload that name no codec are stored. Both forms have only the characters of Windows-1252, and
/// ASCII is the same in both.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum StringForm {
    #[default]
    Windows1252,
    /// As ACE reads a client's strings: in UTF-8, but with the length and the padding of one byte to each character.
    Utf8,
}

/// The bytes that follow a string of so many characters in [`StringForm::Utf8`].
fn utf_8_padding(length: u16) -> usize {
    (size_of::<u16>() + usize::from(length)).wrapping_neg() % 4
}

fn read_utf_8(reader: &mut Reader<'_, impl Observer>) -> Result<String> {
    let length: u16 = reader.read()?;
    let valid = reader.rest().utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let text: String = valid.chars().take(length.into()).collect();
    if !to_windows_1252(&text).is_ok_and(|bytes| bytes.len() == usize::from(length)) {
        return Err(reader.invalid(format!("expected {length} of the game's characters in UTF-8")));
    }
    reader.take(text.len() + utf_8_padding(length))?;
    Ok(text)
}

fn write_utf_8(text: &str, writer: &mut Writer) {
    let characters = writer.windows_1252(text);
    let length: u16 = writer.narrow(characters.len());
    writer.write(&length);
    writer.put(from_windows_1252(&characters).as_bytes());
    writer.put(&[0; 3][..utf_8_padding(length)]);
}

impl Wire for String {
    fn read(reader: &mut Reader<'_, impl Observer>) -> Result<Self> {
        match reader.string_form {
            StringForm::Windows1252 => read_padded(reader).map(from_windows_1252),
            StringForm::Utf8 => read_utf_8(reader),
        }
    }
    fn write(&self, writer: &mut Writer) {
        match writer.string_form {
            StringForm::Windows1252 => write_padded(&writer.windows_1252(self), writer),
            StringForm::Utf8 => write_utf_8(self, writer),
        }
    }
}

/// The default form with each byte's nibbles swapped.
#[derive(Clone, Copy)]
pub(crate) struct Obfuscated;

fn swap_nibbles(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().map(|byte| byte.rotate_left(4)).collect()
}

impl Codec<String> for Obfuscated {
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<String> {
        read_padded(reader).map(|bytes| from_windows_1252(&swap_nibbles(bytes)))
    }
    fn encode(&self, text: &String, writer: &mut Writer) {
        write_padded(&swap_nibbles(&writer.windows_1252(text)), writer);
    }
}

/// A compressed length and Windows-1252 bytes, with no padding.
#[derive(Clone, Copy)]
pub(crate) struct Narrow;

impl Codec<String> for Narrow {
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<String> {
        let length: Compressed = reader.read()?;
        reader.take(length.get()).map(from_windows_1252)
    }
    fn encode(&self, text: &String, writer: &mut Writer) {
        List(COMPRESSED, Plain).encode(&writer.windows_1252(text), writer);
    }
}

/// A compressed length and UTF-16 units, with no padding.
#[derive(Clone, Copy)]
pub(crate) struct Wide;

impl Codec<String> for Wide {
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<String> {
        let units: Vec<u16> = List(COMPRESSED, Plain).decode(reader)?;
        Ok(String::from_utf16_lossy(&units))
    }
    fn encode(&self, text: &String, writer: &mut Writer) {
        List(COMPRESSED, Plain).encode(&text.encode_utf16().collect::<Vec<_>>(), writer);
    }
}
