//! Standard output, and what is logged of events. Play goes on if a line cannot be written, and the command then fails.

use acdream_engine::script::Check;
use acdream_engine::wire::{printable, printable_json};
use acdream_engine::{files::note_loss, game::Event};
use std::io::{self, Write};

pub(crate) use acdream_engine::files::print_line as print;

pub(crate) fn print_json(value: &impl serde::Serialize) {
    match serde_json::to_string(value) {
        Ok(json) => print(printable_json(&json)),
        Err(error) => note_loss(error),
    }
}

pub(crate) fn print_check(check: &Check) {
    for line in check.lines() {
        print(line);
    }
}

/// What scripts and probes print goes to standard output, and the rest to standard error.
pub(crate) fn log(account: &str, event: &Event) {
    match event {
        Event::Printed(_) | Event::Probe(_) => {
            for line in event.to_string().split('\n') {
                print(printable(line.trim_end()));
            }
        }
        _ => log_to_stderr(account, event),
    }
}

/// Logs an event to standard error, which leaves standard output free for JSON.
pub(crate) fn log_to_stderr(account: &str, event: &Event) {
    let _ = writeln!(io::stderr(), "{}", line(account, event));
}

/// Logs only what goes wrong, for the commands that have a report of their own.
pub(crate) fn log_problems(is_json: bool) -> impl Fn(&str, &Event) {
    move |account, event| match event {
        Event::Arrived(_) | Event::Chat(_) => {}
        _ if is_json => log_to_stderr(account, event),
        _ => log(account, event),
    }
}

/// An event as one line of a log, which is safe for a terminal.
pub(crate) fn line(account: &str, event: &Event) -> String {
    printable(&match event {
        Event::Probe(record) => record.to_string().replace('\n', " "),
        other => format!("{account}: {other}"),
    })
}
