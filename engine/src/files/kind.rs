//! Tells what a file is from its first bytes, so that no output replaces a file of another kind.

use std::fmt;

/// How much of a file is enough to tell its kind.
pub(super) const START_LENGTH: u64 = 4096;

/// People type a control character by mistake, so text may have one in so many bytes.
const BYTES_FOR_A_STRAY: usize = 100;

/// How each of our marks begins. They are in the header of a dat, where retail has a GUID.
const OUR_MARKS_START: &[u8] = b"acdream ";
const OUR_MARK_OFFSET: usize = 0x17C;
const DAT_MAGIC: &[u8] = b"BT\0\0";
/// Where a dat's header begins, since June 2005 and before.
const DAT_HEADER_OFFSETS: [usize; 2] = [0x140, 0x12C];

/// What comes before and after the id's digits at the start of an exported record.
const RECORD_JSON_ID: &[u8] = b"{\n  \"id\": \"0x";
const RECORD_JSON_DAT: &[u8] = b"\",\n  \"dat\": \"";
const ID_DIGITS: usize = 8;

const SIGNATURES: [(&[u8], FileKind); 8] = [
    (b"\x89PNG\r\n\x1A\n", FileKind::Png),
    (b"glTF", FileKind::Glb),
    (b"ID3", FileKind::Mp3),
    (b"\xD4\xC3\xB2\xA1", FileKind::Capture),
    (b"\xA1\xB2\xC3\xD4", FileKind::Capture),
    (b"\x4D\x3C\xB2\xA1", FileKind::Capture),
    (b"\xA1\xB2\x3C\x4D", FileKind::Capture),
    (b"\x0A\x0D\x0D\x0A", FileKind::Capture),
];

/// The kinds of file that the programs write, or must keep clear of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    /// A dat that anyone else wrote. Nothing replaces one.
    PlayersDat,
    /// A dat with one of our marks in its header, such as [`Self::OUR_MARK`].
    OurDat,
    /// A pcap or pcapng file.
    Capture,
    Png,
    Glb,
    Wav,
    Mp3,
    /// Text that begins with a brace or a square bracket.
    Json,
    /// A record as `datview export` writes it in JSON.
    RecordJson,
    Text,
    /// Bytes that have no signature of their own, such as a raw record.
    Raw,
}

impl FileKind {
    /// The version GUID that marks a dat as one that we wrote.
    pub const OUR_MARK: [u8; 16] = *b"acdream sandbox\0";

    /// The version GUID of a copy of someone's dats with an overlay merged into it.
    pub const MERGED_MARK: [u8; 16] = *b"acdream merged\0\0";

    /// The kind of the file that begins with these bytes.
    pub fn of(start: &[u8]) -> Self {
        let has = |offset: usize, bytes: &[u8]| start.get(offset..).is_some_and(|rest| rest.starts_with(bytes));
        if let Some((_, kind)) = SIGNATURES.iter().find(|(signature, _)| has(0, signature)) {
            return *kind;
        }
        if DAT_HEADER_OFFSETS.iter().any(|offset| has(*offset, DAT_MAGIC)) {
            return if has(OUR_MARK_OFFSET, OUR_MARKS_START) { Self::OurDat } else { Self::PlayersDat };
        }
        // A raw record begins with its id, which can look like a byte order mark. Text has no NUL, though.
        if (has(0, b"\xFF\xFE") || has(0, b"\xFE\xFF")) && !start.as_chunks().0.contains(&[0, 0]) {
            return Self::Text;
        }
        let strays = start.iter().filter(|byte| byte.is_ascii_control() && !b"\t\n\r\x0C\x1B".contains(byte)).count();
        let is_text = !start.contains(&0) && strays <= start.len() / BYTES_FOR_A_STRAY;
        let text = start.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(start).trim_ascii_start();
        match text {
            _ if has(0, b"RIFF") && has(8, b"WAVE") => Self::Wav,
            _ if is_text && has(0, RECORD_JSON_ID) && has(RECORD_JSON_ID.len() + ID_DIGITS, RECORD_JSON_DAT) => {
                Self::RecordJson
            }
            [b'{' | b'[', ..] if is_text => Self::Json,
            _ if is_text => Self::Text,
            // Each frame of an MP3 begins with eleven ones, its version, and 01 for layer III.
            [0xFF, 0xE2 | 0xE3 | 0xF2 | 0xF3 | 0xFA | 0xFB, ..] => Self::Mp3,
            _ => Self::Raw,
        }
    }

    /// Whether a new file of this kind may take the place of one of the `existing` kind.
    pub(super) fn may_replace(self, existing: Self) -> bool {
        match (self, existing) {
            (_, Self::PlayersDat) => false,
            // TOML can begin with a square bracket too.
            (Self::Text, Self::Json) => true,
            _ => self == existing,
        }
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::PlayersDat => "one of the game's dats",
            Self::OurDat => "a dat",
            Self::Capture => "a capture",
            Self::Png => "a PNG",
            Self::Glb => "a glTF model",
            Self::Wav => "a WAV sound",
            Self::Mp3 => "an MP3 sound",
            Self::Json => "JSON",
            Self::RecordJson => "an exported record",
            Self::Text => "text",
            Self::Raw => "binary data",
        })
    }
}
