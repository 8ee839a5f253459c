//! Reading a text file, and saving any file so that it is either all there or untouched.

use std::io::{self, BufWriter, Read};
use std::{fs::File, path::Path};

/// How the name of a file begins while [`write_whole`] is writing it.
pub(crate) const DRAFT_PREFIX: &str = ".acdream-";

/// Writes beside `path` and then renames, so that a full disk or a kill leaves any earlier file as it was.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // The draft is created as any file is, and is not private as temporary files are.
    let draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |path| File::create_new(path));
    let draft = draft.map_err(|error| io::Error::from(error.kind()))?;
    let mut buffered = BufWriter::new(draft.as_file());
    write(&mut buffered)?;
    buffered.into_inner()?.sync_all()?;
    draft.persist(path).map(drop).map_err(|error| error.error)
}

/// Saves a picture as a PNG.
pub fn write_png(path: &Path, image: &image::RgbaImage) -> io::Result<()> {
    write_whole(path, |file| image.write_to(file, image::ImageFormat::Png).map_err(io::Error::other))
}

/// Reads a file that a person may have saved, with or without a byte order mark.
pub fn read_text(path: &Path, largest: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(largest + 1).read_to_end(&mut bytes)? as u64 > largest {
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, format!("it is larger than {largest} bytes")));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(io::Error::new(io::ErrorKind::InvalidData, "it is not in UTF-8; save it again as that")),
    }
}
