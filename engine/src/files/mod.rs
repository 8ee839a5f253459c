//! Reading text as people save it, and the one way in which every program writes a file.

mod folders;
mod input;
mod json_file;
mod kind;
mod lock;
mod losses;
mod output;
mod text;

pub use folders::{create_private_folder, escaped_name};
pub use input::{Input, open_input};
pub use json_file::JsonFile;
pub use kind::FileKind;
pub use lock::FileLock;
pub use losses::{check_for_losses, note_loss, print_line};
#[cfg(feature = "sandbox")]
pub(crate) use output::DRAFT_PREFIX;
pub use output::{Draft, Output, WriteError};
pub use text::{TextError, TextLines, decode_text, read_text};
