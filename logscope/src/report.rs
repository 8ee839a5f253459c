//! `report`: the memo of each log and capture, and what they come to together.

use crate::batch::{self, OfNoInterest};
use crate::output::Output;
use crate::source::{Opened, Source};
use crate::{capture_memo, memo, undecoded};
use acdream_engine::physics::CollisionBlocks;
use acdream_engine::text::counted;

pub(crate) fn run(files: &[Source], blocks: Option<&CollisionBlocks>, out: &mut Output) -> anyhow::Result<()> {
    let print_name = |out: &mut Output| match out.file.clone().filter(|_| !out.is_json) {
        Some(file) => out.line(&format!("== {file}")),
        None => Ok(()),
    };
    let mut groups = undecoded::Groups::default();
    let mut captures = 0_u64;
    let mut messages = 0;
    let tally = batch::run(
        files,
        out,
        |item, opened, out| match opened {
            Opened::Capture(capture) => {
                let (report, extent) = capture_memo::analyse(capture)?;
                print_name(out)?;
                capture_memo::print(&report, &extent, out)?;
                Ok(Some((report.messages.values().sum::<u64>(), report.undecoded)))
            }
            log => {
                let report = log.report(blocks)?;
                if item.is_found && report.tags.is_empty() {
                    return Err(OfNoInterest.into());
                }
                print_name(out)?;
                memo::print(&report, out).map(|()| None)
            }
        },
        |name, of_capture| {
            if let Some((count, undecoded)) = of_capture {
                captures += 1;
                messages += count;
                groups.add(name, undecoded);
            }
            Ok(())
        },
    )?;
    let logs = tally.read - captures;
    if tally.is_many && out.is_json {
        out.json(&serde_json::json!({
            "logs": logs,
            "captures": captures,
            "unreadable_files": tally.failed,
            "messages": messages,
            "undecoded": groups.sorted(),
        }))?;
    } else if tally.is_many {
        let [logs, captures] = [counted(logs, "log"), counted(captures, "capture")];
        out.line(&format!("== In all: {logs}, and {captures} with {}.", counted(messages, "message")))?;
        groups.print(out)?;
    }
    tally.finish()
}
