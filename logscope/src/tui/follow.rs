//! Reads a file as it grows, and notices when it is emptied or replaced.

use same_file::Handle;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

/// How many of the last bytes read must still be there, for the file to be the one that they came from.
const FINGERPRINT: usize = 256;
/// How often a file that has been read to its end is looked at.
const POLL_EVERY: Duration = Duration::from_millis(100);

#[derive(Debug, PartialEq)]
pub(super) enum Poll {
    Read(usize),
    Nothing,
    Replaced,
}

pub(super) struct Follower {
    path: PathBuf,
    file: File,
    /// Shared, to show progress by.
    position: Arc<AtomicU64>,
    last_read: Vec<u8>,
}

impl Follower {
    pub(super) fn new(path: &Path, file: File, position: Arc<AtomicU64>) -> Self {
        position.store(0, Ordering::Relaxed);
        Self { path: path.into(), file, position, last_read: Vec::new() }
    }

    /// A file that has been renamed is read to its end before its successor is noticed.
    pub(super) fn poll(&mut self, buffer: &mut [u8]) -> io::Result<Poll> {
        let is_renamed = Handle::from_path(&self.path)
            .is_ok_and(|now| self.file.try_clone().and_then(Handle::from_file).is_ok_and(|own| own != now));
        let position = self.position.load(Ordering::Relaxed);
        let mut still_there = Vec::new();
        self.file.seek(SeekFrom::Start(position - self.last_read.len() as u64))?;
        (&self.file).take(self.last_read.len() as u64).read_to_end(&mut still_there)?;
        if still_there != self.last_read {
            return Ok(Poll::Replaced);
        }
        let length = self.file.read(buffer)?;
        self.position.store(position + length as u64, Ordering::Relaxed);
        self.last_read.extend(&buffer[length.saturating_sub(FINGERPRINT)..length]);
        self.last_read.drain(..self.last_read.len().saturating_sub(FINGERPRINT));
        Ok(match length {
            0 if is_renamed => Poll::Replaced,
            0 => Poll::Nothing,
            _ => Poll::Read(length),
        })
    }
}

/// Waits for more, and ends only when the file has been replaced.
impl Read for Follower {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !buffer.is_empty() {
            match self.poll(buffer)? {
                Poll::Read(length) => return Ok(length),
                Poll::Replaced => break,
                Poll::Nothing => std::thread::sleep(POLL_EVERY),
            }
        }
        Ok(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{fs, io::Write};

    #[test]
    fn growth_truncation_and_rotation_are_told_apart() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("client.log");
        let buffer = &mut [0; 64];
        let append = |text: &str| {
            File::options().append(true).create(true).open(&path).unwrap().write_all(text.as_bytes()).unwrap()
        };
        let follow = || Follower::new(&path, File::open(&path).unwrap(), Arc::default());
        append("one\n");
        let mut follower = follow();
        assert_eq!([(); 2].map(|()| follower.poll(buffer).unwrap()), [Poll::Read(4), Poll::Nothing]);

        append("two\n");
        fs::rename(&path, folder.path().join("client.log.1")).unwrap();
        assert_eq!([(); 2].map(|()| follower.poll(buffer).unwrap()), [Poll::Read(4), Poll::Nothing]);
        append("three\n");
        assert_eq!(follower.poll(buffer).unwrap(), Poll::Replaced);

        for rewritten in ["", "emptied, and already longer than it was\n"] {
            fs::write(&path, "three\n").unwrap();
            let mut follower = follow();
            assert_eq!(follower.poll(buffer).unwrap(), Poll::Read(6));
            fs::write(&path, rewritten).unwrap();
            assert_eq!(follower.poll(buffer).unwrap(), Poll::Replaced);
        }
    }
}
