//! `diff`: what another set of dats adds, removes and changes, down to the field.

use crate::arguments::Selection;
use crate::output::{Output, inline};
use crate::report::{ChildKey, children, list, path_text, row, text};
use crate::source::{File, Source};
use acdream_engine::wire::{Describe, Node};
use std::collections::{HashMap, HashSet};
use std::io::Write;

/// In text, a record's changes beyond this many are only counted.
const MOST_SHOWN: usize = 20;

struct Change {
    path: String,
    old: Node,
    new: Node,
}

fn compare<'a>(old: &'a Node, new: &'a Node, path: &mut Vec<ChildKey<'a>>, changes: &mut Vec<Change>) {
    let olds = children(old);
    let news = children(new);
    if olds.is_empty() && news.is_empty() || std::mem::discriminant(old) != std::mem::discriminant(new) {
        // By their text, a NaN equals itself.
        if old != new && format!("{old:?}") != format!("{new:?}") {
            changes.push(Change { path: path_text(path), old: old.clone(), new: new.clone() });
        }
        return;
    }
    let mut unmatched: HashMap<String, &Node> = news.iter().map(|(step, child)| (step.label(), *child)).collect();
    let mut pairs = Vec::new();
    for (step, old) in &olds {
        pairs.push((*step, *old, unmatched.remove(&step.label()).unwrap_or(&Node::Absent)));
    }
    for (step, new) in news.iter().filter(|(step, _)| unmatched.contains_key(&step.label())) {
        pairs.push((*step, &Node::Absent, *new));
    }
    for (step, old, new) in pairs {
        path.push(step);
        compare(old, new, path, changes);
        path.pop();
    }
}

pub(super) fn run(old: &Source, new: &Source, out: &mut Output) -> anyhow::Result<()> {
    let key = |file: &File| (file.id(), file.dat);
    let [olds, news] = [old, new].map(|source| source.files(&Selection::default()));
    let in_old: HashSet<_> = olds.iter().map(key).collect();
    let in_new: HashMap<_, _> = news.iter().map(|file| (key(file), file)).collect();
    let mut files: Vec<File> =
        olds.iter().chain(news.iter().filter(|file| !in_old.contains(&key(file)))).copied().collect();
    files.sort_by_key(key);

    let judge = |file: &File| {
        let verdict = match in_new.get(&key(file)) {
            None => ("removed", Vec::new()),
            Some(_) if !in_old.contains(&key(file)) => ("added", Vec::new()),
            Some(other) if old.payload(file)? == new.payload(other)? => return Ok(None),
            Some(other) => {
                let mut changes = Vec::new();
                match (old.decode(file), new.decode(other)) {
                    (Ok(before), Ok(after)) => {
                        compare(&before.describe(), &after.describe(), &mut Vec::new(), &mut changes)
                    }
                    (Err(fault), _) | (_, Err(fault)) => old.pass_over(fault),
                }
                ("changed", changes)
            }
        };
        Ok(Some((*file, verdict)))
    };
    let mut differing = 0;
    old.scan(&files, judge, |verdict| {
        let Some((file, (change, fields))) = verdict else { return Ok(()) };
        differing += 1;
        print(&file, change, &fields, out)
    })?;
    tracing::info!("{differing} of {} records differ", files.len());
    new.finish()
}

fn print(file: &File, change: &str, fields: &[Change], out: &mut Output) -> anyhow::Result<()> {
    if out.is_json {
        let fields = list(fields.iter().map(|field| row! { path: field.path, old: field.old, new: field.new }));
        return out.print(&file.described([("change", text(change)), ("fields", fields)]));
    }
    let id = out.value(&file.id().describe(), file.id());
    writeln!(out, "{change:7} {id} {} {}", file.dat, file.kind_name())?;
    let brief = |node: &Node| inline(node, 60).unwrap_or("…".into());
    for field in fields.iter().take(MOST_SHOWN) {
        writeln!(out, "  {}: {} -> {}", field.path, brief(&field.old), brief(&field.new))?;
    }
    if fields.len() > MOST_SHOWN {
        writeln!(out, "  and {} more; --json has them all", fields.len() - MOST_SHOWN)?;
    }
    Ok(())
}
