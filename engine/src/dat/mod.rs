//! The game's data files: archives, and the typed records that are read from and written to them.

mod archive;
mod dats;
mod error;
mod id;
mod kinds;
mod pixels;
pub mod records;
mod verify;

pub use archive::{Archive, ArchiveWriter, Entry, EntryFlags, Header};
pub use dats::{DatKind, Dats};
pub use error::DatError;
pub use id::{DataId, Id};
pub use kinds::{AnyRecord, Record, RecordKind};
pub use pixels::{PixelError, PixelOptions};
pub use verify::{Rigour, Verification};
