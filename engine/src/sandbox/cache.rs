//! Keeps the generated dats on disk, since generating them takes a second and reading them takes milliseconds.
//!
//! A copy is one file: each dat as a byte for its kind, its length and its bytes, and then a checksum. The cache only
//! saves time, so whatever goes wrong with it, the dats are generated and nobody is told.

use crate::dat::DatKind;
use crate::files::{DRAFT_PREFIX, FileKind, Output};
use std::fs;
use std::io;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

const PREFIX: &str = "sandbox-";
const SUFFIX: &str = ".bin";
/// Several versions may be installed side by side, and should not take turns to remove each other's copy.
const COPIES_KEPT: usize = 3;
/// A draft that is older than this was left by a program that was killed.
const DRAFT_LIFETIME: Duration = Duration::from_secs(3600);
const LARGEST_COPY: u64 = 256 << 20;

type Contents = Vec<(DatKind, Vec<u8>)>;

pub(super) struct Cache {
    folder: PathBuf,
    /// Sixteen hex digits that change whenever the generator does.
    key: &'static str,
}

impl Cache {
    /// The one in `ACDREAM_CACHE_DIR`, or else in the user's cache folder, if there is such a thing.
    pub(super) fn of_user() -> Option<Self> {
        let named = std::env::var_os("ACDREAM_CACHE_DIR").filter(|folder| !folder.is_empty());
        let folder = named.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("acdream")))?;
        Some(Self { folder, key: env!("SOURCE_HASH") })
    }

    /// Reads the copy if it is sound, and otherwise generates the dats and tries to leave a copy.
    pub(super) fn read_or(&self, generate: impl FnOnce() -> Contents) -> Contents {
        self.read().unwrap_or_else(|| {
            let contents = generate();
            if let Err(error) = self.write(&contents) {
                tracing::debug!("the sandbox's dats were not cached in {}: {error}", self.folder.display());
            }
            contents
        })
    }

    fn path(&self) -> PathBuf {
        self.folder.join(format!("{PREFIX}{}{SUFFIX}", self.key))
    }

    /// It covers the key, so that a copy under the wrong name is not taken.
    fn checksum(&self, body: &[u8]) -> [u8; 4] {
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(self.key.as_bytes());
        checksum.update(body);
        checksum.finalize().to_le_bytes()
    }

    /// The file is read and not mapped, so nothing that is done to it later can reach a running game.
    fn read(&self) -> Option<Contents> {
        fs::metadata(self.path()).ok().filter(|file| file.is_file() && file.len() <= LARGEST_COPY)?;
        let copy = fs::read(self.path()).ok()?;
        let (mut body, _) = copy.split_last_chunk().filter(|(body, checksum)| **checksum == self.checksum(body))?;
        let mut contents = Vec::new();
        while let Some((kind, rest)) = body.split_first() {
            let (length, rest) = rest.split_first_chunk()?;
            let (bytes, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            contents.push((*DatKind::ALL.get(usize::from(*kind))?, bytes.to_vec()));
            body = rest;
        }
        Some(contents)
    }

    /// Programs that start together each write a whole copy, and the last one to finish replaces the others.
    fn write(&self, contents: &Contents) -> io::Result<()> {
        let mut copy = Vec::new();
        for (dat, bytes) in contents {
            copy.push(*dat as u8);
            copy.extend(u32::try_from(bytes.len()).map_err(io::Error::other)?.to_le_bytes());
            copy.extend(bytes);
        }
        copy.extend(self.checksum(&copy));
        // Writing past this limit would not just fail, but end the program.
        #[cfg(unix)]
        if rlimit::Resource::FSIZE.get_soft()? < copy.len() as u64 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        fs::create_dir_all(&self.folder)?;
        self.prune()?;
        // A damaged copy could look like any kind of file.
        let _ = fs::remove_file(self.path());
        Output::new(self.path(), FileKind::Raw).write(&copy).map_err(io::Error::other)
    }

    /// Makes room for one more copy. The folder may be shared, so only files with our own names are removed.
    fn prune(&self) -> io::Result<()> {
        let mut copies = Vec::new();
        let mut unwanted = Vec::new();
        for entry in fs::read_dir(&self.folder)?.flatten() {
            let Ok(written) = entry.metadata().and_then(|file| file.modified()) else { continue };
            let name = entry.file_name().to_string_lossy().into_owned();
            let key = name.strip_prefix(PREFIX).and_then(|rest| rest.strip_suffix(SUFFIX));
            let is_key = |key: &str| key.len() == self.key.len() && key.bytes().all(|digit| digit.is_ascii_hexdigit());
            if key.is_some_and(|key| is_key(key) && key != self.key) {
                copies.push((written, entry.path()));
            } else if name.starts_with(DRAFT_PREFIX) && written < SystemTime::now() - DRAFT_LIFETIME {
                unwanted.push(entry.path());
            }
        }
        copies.sort();
        unwanted.extend(copies.into_iter().rev().skip(COPIES_KEPT - 1).map(|(_, path)| path));
        for path in unwanted {
            // Another program may have removed it first.
            let _ = fs::remove_file(path);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::path::Path;

    const KEY: &str = "00000000000000aa";

    fn cache(folder: &Path, key: &'static str) -> Cache {
        Cache { folder: folder.into(), key }
    }

    fn contents(filler: u8) -> Contents {
        vec![(DatKind::Portal, vec![filler; 40]), (DatKind::Local, vec![filler; 7])]
    }

    fn names(folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).unwrap();
        let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    #[test]
    fn a_copy_is_used_by_the_generator_that_made_it_and_by_no_other() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("not/there/yet");
        let first = cache(&folder, KEY);
        assert_eq!(first.read_or(|| contents(1)), contents(1));
        assert_eq!(first.read_or(|| contents(2)), contents(1));

        let changed = cache(&folder, "00000000000000bb");
        fs::copy(first.path(), changed.path()).unwrap();
        assert_eq!(changed.read_or(|| contents(3)), contents(3));
        assert_eq!(first.read(), Some(contents(1)));
    }

    #[test]
    fn a_copy_that_is_cut_or_changed_anywhere_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let cache = cache(folder.path(), KEY);
        cache.write(&contents(1)).unwrap();
        let sound = fs::read(cache.path()).unwrap();
        for offset in 0..sound.len() {
            let mut changed = sound.clone();
            changed[offset] ^= 1;
            for damaged in [&changed[..], &sound[..offset]] {
                fs::write(cache.path(), damaged).unwrap();
                assert_eq!(cache.read(), None, "at {offset}");
            }
        }
        assert_eq!(cache.read_or(|| contents(2)), contents(2));
        assert_eq!(cache.read(), Some(contents(2)));
    }

    #[test]
    fn a_cache_that_cannot_be_written_costs_only_time() {
        let folder = tempfile::tempdir().unwrap();
        let in_the_way = cache(folder.path(), KEY);
        fs::create_dir(in_the_way.path()).unwrap();
        fs::write(folder.path().join("file"), "").unwrap();
        for cache in [in_the_way, cache(&folder.path().join("file/below"), KEY)] {
            assert_eq!(cache.read_or(|| contents(1)), contents(1));
            assert_eq!(cache.read_or(|| contents(2)), contents(2));
        }
        assert_eq!(names(folder.path()), ["file", "sandbox-00000000000000aa.bin"]);
    }

    #[test]
    fn those_that_start_together_leave_one_sound_copy() {
        const STARTERS: usize = 8;
        let folder = tempfile::tempdir().unwrap();
        let cache = cache(folder.path(), KEY);
        let all_have_missed = std::sync::Barrier::new(STARTERS);
        let generate = || {
            all_have_missed.wait();
            contents(1)
        };
        std::thread::scope(|scope| {
            for _ in 0..STARTERS {
                scope.spawn(|| assert_eq!(cache.read_or(generate), contents(1)));
            }
        });
        assert_eq!(names(folder.path()), ["sandbox-00000000000000aa.bin"]);
        assert_eq!(cache.read(), Some(contents(1)));
    }

    #[test]
    fn old_copies_and_abandoned_drafts_are_removed_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        for (name, hours_old) in [
            (".acdream-abandoned", 2),
            (".acdream-being-written", 0),
            ("sandbox-0000000000000001.bin", 1),
            ("sandbox-0000000000000002.bin", 3),
            ("sandbox-0000000000000003.bin", 2),
            ("sandbox-of-mine.bin", 9),
        ] {
            let file = fs::File::create(folder.path().join(name)).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_hours(hours_old)).unwrap();
        }
        cache(folder.path(), KEY).read_or(|| contents(1));
        let kept = [
            ".acdream-being-written",
            "sandbox-0000000000000001.bin",
            "sandbox-0000000000000003.bin",
            "sandbox-00000000000000aa.bin",
            "sandbox-of-mine.bin",
        ];
        assert_eq!(names(folder.path()), kept);
    }
}
