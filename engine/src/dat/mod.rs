//! The game's data files: archives, and the typed records that are read from and written to them.

mod archive;
#[cfg(any(feature = "render", feature = "sandbox"))]
pub(crate) mod block_compression;
mod dat_kind;
mod dats;
mod error;
mod id;
mod kinds;
mod listing;
mod overlay;
mod overlay_file;
mod overlay_folder;
mod pixels;
pub mod records;
mod scan;
mod storage;
mod verify;

#[cfg(feature = "sandbox")]
pub(crate) use archive::deflate;
pub(crate) use archive::inflate;
pub use archive::{Archive, ArchiveWriter, Entry, EntryFlags, Header};
pub use dat_kind::{DatKind, dat_files_in};
pub use dats::Dats;
pub use error::DatError;
pub use id::{DataId, Id};
pub use kinds::{AnyRecord, Record, RecordKind};
pub use overlay::{FileChange, Overlay, OverlayTooLarge};
pub use overlay_file::OverlayFile;
pub use overlay_folder::{OverlayFolder, OverlayWatcher};
pub use pixels::{PixelError, PixelOptions};
pub use storage::StorageDetails;
pub use verify::{Rigour, Verification};
