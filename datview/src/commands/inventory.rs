//! `info` and `list`: what the directories say.

use crate::output::Output;
use crate::report::{list as list_of, row, text};
use crate::selection::Selection;
use crate::source::Source;
use acdream_engine::dat::DatError;
use acdream_engine::wire::{Describe, Node, printable};
use std::{collections::BTreeMap, io::Write};

pub(super) fn info(source: &Source, out: &mut Output) -> anyhow::Result<()> {
    let files = source.files(&Selection::default());
    let report = |why: DatError| match why {
        DatError::NoSuchRecord { .. } => tracing::warn!("{why}"),
        _ => source.pass_over(why),
    };
    let dats = source.archives().map(|(dat, archive)| {
        let mut by_type = BTreeMap::<_, [u64; 2]>::new();
        for file in files.iter().filter(|file| file.dat == dat) {
            let [count, bytes] = by_type.entry((file.kind(), file.kind_name())).or_default();
            *count += 1;
            *bytes += u64::from(file.entry.size);
        }
        let header = archive.header();
        let iteration = source.dats.iteration(dat).map_err(report).ok();
        let types = by_type.iter().map(|((_, name), [files, bytes])| {
            row! { r#type: text(name), files: *files, bytes: *bytes }
        });
        let summary = row! {
            file: text(dat.file_name()),
            iteration: iteration.map(|iteration| iteration.total),
            files: by_type.values().map(|[count, _]| count).sum::<u64>(),
            header: row! {
                file_size: header.file_size,
                block_size: header.block_size,
                free_blocks: header.free_count,
                data_set: header.data_set,
                subset: header.subset,
                engine_version: header.engine_version,
                game_version: header.game_version,
                version_minor: header.version_minor,
                version_guid: Node::Bytes(header.version_guid.into()),
            },
            types: list_of(types),
        };
        (dat.name(), summary)
    });
    out.print(&Node::Struct(dats.collect()))
}

pub(super) fn list(source: &Source, selection: &Selection, out: &mut Output) -> anyhow::Result<()> {
    let content = source.content()?;
    for file in source.files(selection) {
        let weenie =
            content.filter(|_| file.is_setup()).and_then(|content| content.weenies_with_setup(file.id()).next());
        let name = weenie.map(|weenie| weenie.name());
        if out.is_json {
            let name = name.map(|name| ("name", text(name)));
            out.print(&file.described([("size", file.entry.size.describe())].into_iter().chain(name)))?;
        } else {
            let id = out.value(&file.id().describe(), file.id());
            let name = name.map(|name| format!("  {}", printable(name))).unwrap_or_default();
            writeln!(out, "{id}  {:7}  {:19}  {:>8}{name}", file.dat, file.kind_name(), file.entry.size)?;
        }
    }
    Ok(())
}
