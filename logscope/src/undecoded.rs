//! What cannot be decoded in any of several captures, by its type and the cause.

use crate::output::Output;
use acdream_engine::capture::Direction;
use acdream_engine::capture::analysis::Undecoded;
use acdream_engine::text::counted;
use acdream_engine::wire::printable;
use serde::Serialize;
use std::collections::BTreeMap;

/// Further groups are only counted.
const MOST_GROUPS: usize = 10_000;
/// How many groups a warning names.
const MOST_WARNINGS: usize = 20;

/// The messages of one type that fail for one cause.
#[derive(Serialize)]
pub(crate) struct Group {
    /// Its count is over all files, and its frame is in the first.
    #[serde(flatten)]
    undecoded: Undecoded,
    first_file: String,
    files: u64,
}

/// What a group is, as a phrase.
pub(crate) fn describe(group: &Undecoded) -> String {
    format!("{} {:#06X}: {}", group.direction.name(), group.opcode, group.cause)
}

#[derive(Default)]
pub(crate) struct Groups {
    groups: BTreeMap<(Direction, u32, String), Group>,
    total: u64,
}

impl Groups {
    pub(crate) fn add(&mut self, file: &str, groups: Vec<Undecoded>) {
        for undecoded in groups {
            self.total += undecoded.count;
            let key = (undecoded.direction, undecoded.opcode, undecoded.cause.clone());
            if let Some(group) = self.groups.get_mut(&key) {
                group.undecoded.count += undecoded.count;
                group.files += 1;
            } else if self.groups.len() < MOST_GROUPS {
                self.groups.insert(key, Group { undecoded, first_file: file.into(), files: 1 });
            }
        }
    }

    /// The largest first.
    pub(crate) fn sorted(&self) -> Vec<&Group> {
        let mut groups: Vec<&Group> = self.groups.values().collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.undecoded.count));
        groups
    }

    fn lines(&self) -> impl Iterator<Item = String> {
        self.sorted().into_iter().map(|Group { undecoded, first_file, files }| {
            let Undecoded { count, frame, .. } = undecoded;
            let files = counted(*files, "file");
            format!("  {count} × {} (in {files}, first at frame {frame} of {first_file})", describe(undecoded))
        })
    }

    pub(crate) fn print(&self, out: &mut Output) -> std::io::Result<()> {
        if self.total > 0 {
            out.line(&format!("Not decoded: {}.", counted(self.total, "message")))?;
        }
        self.lines().try_for_each(|line| out.line(&line))
    }

    /// For a command whose own output does not say it.
    pub(crate) fn warn(&self) {
        if self.total > 0 {
            let lines: Vec<String> = self.lines().take(MOST_WARNINGS).map(|line| printable(&line)).collect();
            let more =
                if self.groups.len() > MOST_WARNINGS { "\n  and more, which `logscope report` lists" } else { "" };
            tracing::warn!("{} could not be decoded:\n{}{more}", counted(self.total, "message"), lines.join("\n"));
        }
    }
}
