//! A small dat, read as the file of a server's patches and as a maker's overlay.
#![no_main]

use acdream_engine::dat::{DatKind, OverlayFile, OverlayFolder};
use acdream_fuzz::{BLOCKS, Scratch};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = Scratch::default();
    let patches = OverlayFile::new(folder.path(), "a.test:9000", BLOCKS.assets().dats());
    folder.write(patches.path(), bytes);
    patches.load();

    // The file of patches is a cell dat too.
    folder.write(DatKind::Cell.file_name(), bytes);
    let Ok(overlay) = OverlayFolder::new(folder.path()).load() else { return };
    patches.save(&overlay).unwrap();
    assert_eq!(patches.load(), overlay);
});
