//! The file in which the sandbox's characters are kept between runs.
//!
//! It has a signature, the format's version, a CRC-32 of the rest, and a list of records in the protocol's own forms.
//! Version 2 has more of the parts that a flag announces, so the same reader reads version 1.

use crate::dat::records::Skill;
use crate::files::{FileKind, FileLock, Output, WriteError};
use crate::net::messages::*;
use crate::space::{Guid, Position};
use crate::wire::{Wire, WireError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const SIGNATURE: &[u8] = b"acdream characters\0\0";
const FORMAT_VERSION: u32 = 2;
const LARGEST_FILE: usize = 64 << 20;
/// As on ACE, a deleted character can be restored for this long.
const RESTORABLE_FOR: Duration = Duration::from_hours(1);

/// Why the characters could not be read or kept. The file is as it was.
#[derive(Debug, thiserror::Error)]
#[error("cannot keep the sandbox's characters in {}: {cause}", path.display())]
pub struct CharacterFileError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("it is damaged, or is not such a file; move it away to begin afresh")]
    Damaged,
    #[error("it has format version {0}, from a later release")]
    Newer(u32),
    #[error("it is larger than {} MiB", LARGEST_FILE >> 20)]
    TooLarge,
    #[error("{0} has an item of the unknown class {1:?}")]
    UnknownClass(String, String),
    #[error("{0}")]
    Encoding(#[from] WireError),
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("{0}")]
    Write(#[from] WriteError),
}

/// A character, with all that it has. Other characters are given by name, as ids differ from run to run.
#[derive(Wire, Debug, Clone, PartialEq)]
pub(super) struct CharacterRecord {
    #[wire(before(flags: u32 = 0))]
    pub account: String,
    pub name: String,
    pub is_deleted: bool,
    /// The choices that made it. The character that an account starts with has none.
    #[wire(flag(flags, 0x1))]
    pub creation: Option<NewCharacter>,
    /// One that has never entered the world has no place and no items yet.
    #[wire(flag(flags, 0x2))]
    pub position: Option<Position>,
    #[wire(flag(flags, 0x4))]
    pub lifestone: Option<Position>,
    #[wire(flag(flags, 0x8))]
    pub patron: Option<String>,
    pub attributes: [AttributeLevel; 6],
    pub vitals: [VitalLevel; 3],
    pub skills: Vec<SkillRecord>,
    pub level: u32,
    pub experience: u64,
    pub unspent: u64,
    pub credits: u32,
    pub spells: Vec<SpellId>,
    pub enchantments: Vec<Enchantment>,
    pub options: PlayerOptions,
    pub friends: Vec<String>,
    pub squelched: Vec<String>,
    pub quests: Vec<String>,
    pub items: Vec<ItemRecord>,
    #[wire(flag(flags, 0x100))]
    pub properties: Option<Properties>,
    #[wire(flag(flags, 0x200))]
    pub standing: Option<StandingRecord>,
}

#[derive(Wire, Debug, Clone, PartialEq)]
pub(super) struct StandingRecord {
    #[wire(before(flags: u32 = 0))]
    pub titles: Vec<TitleId>,
    pub shown_title: TitleId,
    pub contracts: Vec<ContractProgress>,
    #[wire(flag(flags, 0x1))]
    pub house: Option<HouseRecord>,
}

#[derive(Wire, Debug, Clone, Copy, PartialEq)]
pub(super) struct HouseRecord {
    /// When the period of the rent began, in seconds since 1970.
    pub rent_time: u32,
    pub rent_paid: u32,
}

#[derive(Wire, Debug, Clone, Copy, PartialEq)]
pub(super) struct SkillRecord {
    pub skill: Skill,
    pub level: SkillLevel,
}

#[derive(Wire, Debug, Clone, PartialEq)]
pub(super) struct ItemRecord {
    /// What its owner's other items and shortcuts call it.
    #[wire(before(flags: u32 = 0))]
    pub id: Guid,
    pub class_name: String,
    pub count: u32,
    pub is_wielded: bool,
    #[wire(flag(flags, 0x1))]
    pub pack: Option<Guid>,
    /// Only version 1 has it here, and not among the properties.
    #[wire(flag(flags, 0x2))]
    pub inscription: Option<String>,
    #[wire(flag(flags, 0x4))]
    pub pages: Option<Vec<String>>,
    #[wire(flag(flags, 0x8))]
    pub chosen_slot: Option<EquipMask>,
    /// All of them, if they are not just those of its class.
    #[wire(flag(flags, 0x10))]
    pub properties: Option<Properties>,
    #[wire(flag(flags, 0x20))]
    pub spell_book: Option<Vec<SpellId>>,
}

impl CharacterRecord {
    fn is_of_same_character(&self, other: &Self) -> bool {
        self.account == other.account && self.name == other.name
    }
}

#[derive(Wire, Debug, Clone, PartialEq)]
pub(super) struct Entry {
    /// When the record last changed, in seconds since 1970.
    pub changed_at: u64,
    pub record: CharacterRecord,
}

/// Several programs may have one file open. Each writes only the characters that it has changed.
pub struct CharacterFile {
    path: PathBuf,
    /// What the file held when it was opened, oldest first.
    pub(super) entries: Vec<Entry>,
    /// The server's characters as they were when they were last read or written.
    pub(super) unchanged: Vec<CharacterRecord>,
}

impl CharacterFile {
    /// A file that is not there has no characters, and is made when there is one to keep.
    pub fn open(path: PathBuf) -> Result<Self, CharacterFileError> {
        match read(&path, SystemTime::now()) {
            Ok(entries) => Ok(Self { path, entries, unchanged: Vec::new() }),
            Err(cause) => Err(CharacterFileError { path, cause }),
        }
    }

    pub(super) fn error(&self, cause: Cause) -> CharacterFileError {
        CharacterFileError { path: self.path.clone(), cause }
    }

    /// Writes those of a server's characters that have changed.
    pub(super) fn save(&mut self, records: Vec<CharacterRecord>, now: SystemTime) -> Result<(), CharacterFileError> {
        let changed: Vec<_> = records.iter().filter(|record| !self.unchanged.contains(record)).collect();
        if !changed.is_empty() {
            merge(&self.path, &changed, now).map_err(|cause| self.error(cause))?;
        }
        self.unchanged = records;
        Ok(())
    }
}

fn seconds_of(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs()
}

fn read(path: &Path, now: SystemTime) -> Result<Vec<Entry>, Cause> {
    match std::fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        Ok(metadata) if !metadata.is_file() => return Err(Cause::Damaged),
        found => found?,
    };
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
    let mut entries = decode(&bytes)?;
    let deleted_for_good = seconds_of(now).saturating_sub(RESTORABLE_FOR.as_secs());
    entries.retain(|entry| !entry.record.is_deleted || entry.changed_at > deleted_for_good);
    Ok(entries)
}

fn decode(bytes: &[u8]) -> Result<Vec<Entry>, Cause> {
    if bytes.len() > LARGEST_FILE {
        return Err(Cause::TooLarge);
    }
    let rest = bytes.strip_prefix(SIGNATURE).ok_or(Cause::Damaged)?;
    let (version, rest) = rest.split_first_chunk().ok_or(Cause::Damaged)?;
    let version = u32::from_le_bytes(*version);
    if version > FORMAT_VERSION {
        return Err(Cause::Newer(version));
    }
    let (checksum, body) = rest.split_first_chunk().ok_or(Cause::Damaged)?;
    if version == 0 || u32::from_le_bytes(*checksum) != crc32fast::hash(body) {
        return Err(Cause::Damaged);
    }
    Wire::from_bytes(body).map_err(|_| Cause::Damaged)
}

fn merge(path: &Path, changed: &[&CharacterRecord], now: SystemTime) -> Result<(), Cause> {
    let _lock = FileLock::acquire(path)?;
    let mut entries = read(path, now)?;
    for record in changed {
        let new = Entry { changed_at: seconds_of(now), record: (*record).clone() };
        match entries.iter_mut().find(|entry| entry.record.is_of_same_character(record)) {
            Some(entry) => *entry = new,
            None => entries.push(new),
        }
    }
    let body = entries.to_bytes()?;
    let bytes = [SIGNATURE, &FORMAT_VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat();
    if bytes.len() > LARGEST_FILE {
        return Err(Cause::TooLarge);
    }
    Ok(Output::new(path, FileKind::Raw).private().write(&bytes)?)
}
