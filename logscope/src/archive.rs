//! Reads the members of zip and 7z archives as streams. Nothing is unpacked under a member's own name.

use acdream_engine::files::Input;
use anyhow::{Context, bail, ensure};
use sevenz_rust2::{BlockDecoder, Password};
use std::fs::File;
use std::io::{self, BufReader, Cursor, ErrorKind, Read, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use zip::ZipArchive;

/// The second begins a zip archive that is empty.
const ZIP_MAGIC: [&[u8]; 2] = [b"PK\x03\x04", b"PK\x05\x06"];
const SEVEN_ZIP_MAGIC: &[u8] = b"7z\xBC\xAF";
const GZIP_MAGIC: &[u8] = b"\x1F\x8B";

const MOST_MEMBERS: u64 = 1_000_000;
/// An archive, with all those within it, may unpack to this much and to so many times its size besides.
const LEAST_ROOM: u64 = 1 << 30;
const MOST_RATIO: u64 = 200;
/// How many archives may be within one another.
const DEEPEST: usize = 3;
/// A member that must be read out of order is copied to a temporary file of at most this size.
const LARGEST_COPY: u64 = 4 << 30;
/// 7-Zip's strongest preset has a dictionary of half this.
const LARGEST_DICTIONARY_KIB: usize = 512 << 10;
const CHUNK_SIZE: u64 = 128 << 10;
const CHUNKS_IN_FLIGHT: usize = 4;

pub(crate) type Stream = Box<dyn Read + Send>;
/// Is given each member's path and contents, or why those cannot be read.
pub(crate) type TakeMember<'a> = dyn FnMut(&str, anyhow::Result<Stream>) -> ControlFlow<()> + 'a;

/// Whether a file that begins with these four bytes is an archive.
pub(crate) fn is_archive(start: &[u8]) -> bool {
    ZIP_MAGIC.iter().chain([&SEVEN_ZIP_MAGIC]).any(|magic| start.starts_with(magic))
}

/// The first four bytes of a file, which is then back at its start.
pub(crate) fn start_of(mut file: &File) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    file.take(4).read_to_end(&mut start)?;
    file.rewind().map(|()| start)
}

/// What an archive and those within it may yet unpack to.
struct Room {
    limit: u64,
    bytes: AtomicU64,
    members: AtomicU64,
}

impl Room {
    fn spend(&self, bytes: usize) -> io::Result<()> {
        self.bytes.fetch_add(bytes as u64, Ordering::Relaxed);
        self.check()
    }

    fn check(&self) -> io::Result<()> {
        if self.bytes.load(Ordering::Relaxed) <= self.limit {
            return Ok(());
        }
        Err(io::Error::other(format!(
            "the archive unpacks to more than {} MiB, which is too much for its size; unpack it yourself if you trust it",
            self.limit >> 20
        )))
    }
}

/// A stream that is unpacked from a member, and so counts against the room too.
struct Counted(Input, Arc<Room>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        self.1.spend(length).map(|()| length)
    }
}

/// A file that several threads read, each at its own place.
#[derive(Clone)]
struct SharedFile {
    file: Arc<Mutex<File>>,
    position: u64,
}

impl SharedFile {
    fn at_position<T>(&mut self, work: impl FnOnce(&mut File) -> io::Result<T>) -> io::Result<T> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.position))?;
        work(&mut file)
    }
}

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.at_position(|file| file.read(buffer))?;
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = self.at_position(|file| file.seek(to))?;
        Ok(self.position)
    }
}

type Chunks = Receiver<io::Result<Vec<u8>>>;

/// A member as another thread unpacks it.
struct Piped {
    chunk: Cursor<Vec<u8>>,
    chunks: Chunks,
}

impl Read for Piped {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.chunk.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let Ok(next) = self.chunks.recv() else { return Ok(0) };
            self.chunk = Cursor::new(next?);
        }
    }
}

enum Index {
    Zip(ZipArchive<SharedFile>),
    SevenZip(Box<sevenz_rust2::Archive>, SharedFile),
}

/// An open archive. It divides into parts that can be read at the same time: the members of a zip, or a 7z's blocks.
pub(crate) struct Archive {
    index: Index,
    room: Arc<Room>,
    depth: usize,
}

impl Archive {
    pub(crate) fn open(file: File) -> anyhow::Result<Self> {
        let limit = LEAST_ROOM.saturating_add(file.metadata()?.len().saturating_mul(MOST_RATIO));
        Self::open_with_room(file, limit)
    }

    fn open_with_room(file: File, limit: u64) -> anyhow::Result<Self> {
        Self::open_within(file, Arc::new(Room { limit, bytes: AtomicU64::new(0), members: AtomicU64::new(0) }), 1)
    }

    fn open_within(file: File, room: Arc<Room>, depth: usize) -> anyhow::Result<Self> {
        ensure!(depth <= DEEPEST, "archives may be {DEEPEST} deep within one another");
        let is_seven_zip = start_of(&file)? == SEVEN_ZIP_MAGIC;
        let file = SharedFile { file: Arc::new(Mutex::new(file)), position: 0 };
        let (members, index) = if is_seven_zip {
            let reader = &mut BufReader::new(file.clone());
            let archive =
                sevenz_rust2::Archive::read_with_memory_limit(reader, &Password::empty(), LARGEST_DICTIONARY_KIB);
            let archive = archive.map_err(explain_seven_zip)?;
            (archive.files.len(), Index::SevenZip(archive.into(), file))
        } else {
            let archive = ZipArchive::new(file).context("the zip archive is damaged or cut off")?;
            (archive.len(), Index::Zip(archive))
        };
        let earlier = room.members.fetch_add(members as u64, Ordering::Relaxed);
        ensure!(earlier + members as u64 <= MOST_MEMBERS, "an archive may have {MOST_MEMBERS} members");
        Ok(Self { index, room, depth })
    }

    pub(crate) fn parts(&self) -> usize {
        match &self.index {
            Index::Zip(archive) => archive.len(),
            Index::SevenZip(archive, _) => archive.blocks.len(),
        }
    }

    /// Whether it has unpacked to as much as it may, so that no other part can be read.
    pub(crate) fn is_spent(&self) -> bool {
        self.room.check().is_err()
    }

    /// Hands each member of a part to `take`, and for one that is an archive, each of its own.
    pub(crate) fn read_part(&self, part: usize, take: &mut TakeMember<'_>) -> anyhow::Result<ControlFlow<()>> {
        std::thread::scope(|scope| {
            let (outbox, members) = mpsc::sync_channel(0);
            let unpacker = std::thread::Builder::new().spawn_scoped(scope, move || self.unpack(part, &outbox))?;
            let flow = members.into_iter().try_for_each(|(name, chunks)| match self.open_member(chunks) {
                Ok(Member::Archive(inner)) => inner.read_all(&name, take),
                Ok(Member::File(stream)) => take(&name, Ok(stream)),
                Err(error) => take(&name, Err(error)),
            });
            let outcome = unpacker.join().ok().context("the archive is damaged")?;
            if flow.is_break() { Ok(flow) } else { outcome.map(|()| flow) }
        })
    }

    fn read_all(&self, own_name: &str, take: &mut TakeMember<'_>) -> ControlFlow<()> {
        for part in (0..self.parts()).take_while(|_| !self.is_spent()) {
            match self.read_part(part, &mut |name, stream| take(&format!("{own_name}/{name}"), stream)) {
                Ok(flow) => flow?,
                Err(error) => take(own_name, Err(error))?,
            }
        }
        ControlFlow::Continue(())
    }

    /// A temporary copy of the member that has this path, with `/` between its parts.
    pub(crate) fn extract(&self, path: &str) -> anyhow::Result<File> {
        let leads_there = |name: &str| {
            path.strip_prefix(&name.replace('\\', "/")).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        let part = match &self.index {
            Index::Zip(archive) => archive.file_names().position(leads_there),
            Index::SevenZip(archive, _) => {
                let mut blocks = archive.files.iter().zip(&archive.stream_map.file_block_index);
                blocks.find_map(|(file, block)| block.filter(|_| leads_there(file.name())))
            }
        };
        let mut found = None;
        if let Some(part) = part {
            _ = self.read_part(part, &mut |name, stream| {
                if name != path {
                    return ControlFlow::Continue(());
                }
                found = Some(stream.and_then(copy_aside));
                ControlFlow::Break(())
            })?;
        }
        found.context("the archive has no such member")?
    }

    fn open_member(&self, chunks: Chunks) -> anyhow::Result<Member> {
        let first = chunks.recv().unwrap_or(Ok(Vec::new()))?;
        let is_inner_archive = is_archive(&first);
        let is_gzipped = first.starts_with(GZIP_MAGIC);
        let stream = Piped { chunk: Cursor::new(first), chunks };
        if is_inner_archive {
            return Ok(Member::Archive(Self::open_within(copy_aside(stream)?, self.room.clone(), self.depth + 1)?));
        }
        if !is_gzipped {
            return Ok(Member::File(Box::new(stream)));
        }
        let input = Input::new(stream)?;
        ensure!(!input.start().starts_with(GZIP_MAGIC), "it is gzipped twice over");
        Ok(Member::File(Box::new(Counted(input, self.room.clone()))))
    }

    /// Sends each member of a part, until nobody takes them.
    fn unpack(&self, part: usize, members: &SyncSender<(String, Chunks)>) -> anyhow::Result<()> {
        self.room.check()?;
        match &self.index {
            Index::Zip(archive) => {
                let name = archive.name_for_index(part).context("the archive is damaged")?;
                match archive.clone().by_index(part) {
                    Ok(mut member) if member.is_file() => _ = self.send(name, &mut member, false, members),
                    Ok(_) => {}
                    Err(error) => bail!("{name}: {error}"),
                }
            }
            Index::SevenZip(archive, file) => {
                let source = &mut BufReader::new(file.clone());
                let password = Password::empty();
                let block =
                    BlockDecoder::new_with_memory_limit(1, LARGEST_DICTIONARY_KIB, part, archive, &password, source);
                let mut sent = 0;
                let count = block.entry_count();
                let outcome = block.for_each_entries(&mut |entry, contents| {
                    sent += 1;
                    Ok(!entry.has_stream() || self.send(entry.name(), contents, true, members))
                });
                let is_whole = outcome.map_err(explain_seven_zip)?;
                ensure!(is_whole || sent == count, "{} later members cannot be reached", count - sent);
            }
        }
        Ok(())
    }

    /// Says whether the member was read to its end. In a solid block it must be, even if nobody wants the rest.
    fn send(
        &self,
        name: &str,
        contents: &mut dyn Read,
        is_solid: bool,
        members: &SyncSender<(String, Chunks)>,
    ) -> bool {
        let (outbox, chunks) = mpsc::sync_channel(CHUNKS_IN_FLIGHT);
        if members.send((name.replace('\\', "/"), chunks)).is_err() {
            return false;
        }
        loop {
            let mut chunk = Vec::with_capacity(CHUNK_SIZE as usize);
            let damaged = |error| io::Error::new(ErrorKind::InvalidData, format!("the archive is damaged: {error}"));
            let read = contents.take(CHUNK_SIZE).read_to_end(&mut chunk).map_err(damaged);
            match read.and_then(|length| self.room.spend(length).map(|()| length)) {
                Ok(0) => return true,
                Ok(_) if outbox.send(Ok(chunk)).is_err() && !is_solid => return false,
                Ok(_) => {}
                Err(error) => {
                    _ = outbox.send(Err(error));
                    return false;
                }
            }
        }
    }
}

enum Member {
    File(Stream),
    Archive(Archive),
}

fn copy_aside(stream: impl Read) -> anyhow::Result<File> {
    let mut copy = tempfile::tempfile().context("cannot make a temporary file")?;
    let length = io::copy(&mut stream.take(LARGEST_COPY + 1), &mut copy)?;
    ensure!(length <= LARGEST_COPY, "it is larger than {} GiB; unpack it yourself", LARGEST_COPY >> 30);
    copy.rewind()?;
    Ok(copy)
}

fn explain_seven_zip(error: sevenz_rust2::Error) -> anyhow::Error {
    use sevenz_rust2::Error;
    match error {
        Error::MaxMemLimited { .. } => {
            anyhow::anyhow!("the 7z archive needs a dictionary of over {} MiB", LARGEST_DICTIONARY_KIB >> 10)
        }
        Error::UnsupportedCompressionMethod(method) if !method.contains("AES") => {
            anyhow::anyhow!("the 7z archive is packed with {method}, which cannot be read; unpack it yourself")
        }
        Error::PasswordRequired | Error::UnsupportedCompressionMethod(_) => {
            anyhow::anyhow!("the 7z archive has a password; unpack it yourself")
        }
        other => anyhow::anyhow!("the 7z archive is damaged or cut off: {other}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use std::io::Write;

    fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
        let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, contents) in members {
            writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            writer.write_all(contents).unwrap();
        }
        writer.finish().unwrap().into_inner()
    }

    /// All its members are in one solid block.
    fn seven_zip(members: &[(&str, &[u8])]) -> Vec<u8> {
        let mut writer = sevenz_rust2::ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
        let entries = members.iter().map(|(name, _)| sevenz_rust2::ArchiveEntry::new_file(name)).collect();
        let readers = members.iter().map(|(_, contents)| sevenz_rust2::SourceReader::new(*contents)).collect();
        writer.push_archive_entries(entries, readers).unwrap();
        writer.finish().unwrap().into_inner()
    }

    fn gzip(bytes: &[u8]) -> Vec<u8> {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    }

    fn open(bytes: &[u8], room: u64) -> anyhow::Result<Archive> {
        Archive::open_with_room(copy_aside(bytes)?, room)
    }

    /// Each member as `path: contents`, or with its error.
    fn members(bytes: &[u8], room: u64) -> Vec<String> {
        let mut all = Vec::new();
        let mut take = |name: &str, stream: anyhow::Result<Stream>| {
            let text = stream.and_then(|stream| Ok(io::read_to_string(stream)?));
            all.push(format!("{name}: {:.200}", text.unwrap_or_else(|error| format!("error: {error}"))));
            ControlFlow::Continue(())
        };
        _ = match open(bytes, room) {
            Ok(archive) => archive.read_all("", &mut take),
            Err(error) => take("", Err(error)),
        };
        all
    }

    #[test]
    fn members_are_read_through_folders_gzip_and_inner_archives() {
        let inner = seven_zip(&[("a.log", b"one"), ("old\\b.log.gz", &gzip(b"two"))]);
        let outer = zip(&[("inner.7z", &inner), ("../c.log", b"three")]);
        assert_eq!(
            members(&outer, 1 << 20),
            ["/inner.7z/a.log: one", "/inner.7z/old/b.log.gz: two", "/../c.log: three"]
        );
        let archive = open(&outer, 1 << 20).unwrap();
        assert_eq!(io::read_to_string(archive.extract("inner.7z/old/b.log.gz").unwrap()).unwrap(), "two");
        assert!(archive.extract("inner.7z/a").is_err());
    }

    #[test]
    fn a_bomb_is_stopped_however_it_is_packed() {
        let large = vec![b'a'; 1 << 20];
        let too_much = |archive: Vec<u8>| members(&archive, 600_000).iter().any(|member| member.contains("too much"));
        assert!(too_much(zip(&[("a", &large)])) && too_much(seven_zip(&[("a", &large)])));
        assert!(too_much(zip(&[("a.gz", &gzip(&large))])) && too_much(zip(&[("a.zip", &zip(&[("a", &large)]))])));
        assert!(too_much(zip(&[("a", &large[..400_000]), ("b", &large[..400_000])])));
        assert!(!too_much(zip(&[("a", &large[..400_000])])));
        assert!(members(&zip(&[("a", &gzip(&gzip(&large)))]), 600_000)[0].contains("gzipped twice"));
        let deep = (0..DEEPEST + 1).fold(b"text".to_vec(), |inner, _| zip(&[("z", &inner)]));
        assert_eq!(members(&deep, 1 << 20), ["/z/z/z: error: archives may be 3 deep within one another"]);
    }

    #[test]
    fn a_damaged_archive_gives_its_true_contents_or_an_error() {
        let contents: [(&str, &[u8]); 2] = [("a", b"first first first"), ("b", b"second")];
        let archives = [zip(&contents), seven_zip(&contents)];
        let config =
            ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() };
        proptest!(config, |(kind in 0..2_usize, at: prop::sample::Index, flip in 1..=255_u8, is_cut: bool)| {
            let mut bytes = archives[kind].clone();
            let at = at.index(bytes.len());
            if is_cut { bytes.truncate(at) } else { bytes[at] ^= flip }
            for member in members(&bytes, 1 << 20) {
                let is_true = member.ends_with(": first first first") || member.ends_with(": second");
                prop_assert!(is_true || member.contains(": error: "), "{}", member);
            }
        });
    }
}
