//! Runs a program on a disk that fails it part-way through a file, at the same byte every time.

use std::path::Path;
use std::process::Command;

/// What happens to a program when its file grows too large.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DiskFault {
    /// The write fails.
    Full,
    /// The program is ended in the middle of the write, and cleans nothing up.
    Killed,
}

impl DiskFault {
    /// Both of them.
    pub const ALL: [Self; 2] = [Self::Full, Self::Killed];

    /// A command that runs `program` in `folder`, and meets this fault once a file passes so many blocks of 512 bytes.
    pub fn command(self, program: &str, folder: &Path, blocks: u32) -> Command {
        let trap = if self == Self::Full { "trap '' XFSZ;" } else { "" };
        let mut command = Command::new("sh");
        command.args(["-c", &format!(r#"{trap} ulimit -c 0; ulimit -f {blocks}; exec "$0" "$@""#), program]);
        command.current_dir(folder).env_remove("ACDREAM_DAT_DIR").env_remove("ACDREAM_LIVE");
        command
    }
}
