//! `find`: records by the text in them.

use crate::arguments::Selection;
use crate::output::Output;
use crate::report::{ChildKey, each_leaf, list, path_text, text};
use crate::source::{File, Source};
use acdream_engine::dat::{DatKind, RecordKind};
use acdream_engine::wire::{Describe, Node};

pub(crate) struct Match {
    pub file: File,
    pub path: String,
    pub text: String,
}

/// The types that hold nearly all of the bytes hold no text.
fn may_hold_text(file: &File) -> bool {
    use RecordKind::*;
    file.dat != DatKind::Cell
        && !matches!(
            file.kind(),
            None | Some(GfxObj | Setup | Animation | Palette | RenderSurface | Wave | Environment)
        )
}

/// Every text that holds `wanted`, in any letter case. `fault` hears of each file that cannot be read.
pub(crate) fn matches(
    source: &Source,
    wanted: &str,
    fault: impl Fn(acdream_engine::dat::DatError) + Sync,
) -> Vec<Match> {
    use rayon::prelude::*;
    let wanted = wanted.trim().to_lowercase();
    let search = |file: &File| {
        let mut found = Vec::new();
        let tree = source.decode(file).map_err(&fault).map_or(Node::Absent, |record| record.describe());
        each_leaf(&tree, &mut |path, leaf| match (leaf, path.last()) {
            (_, Some(ChildKey::Field("kind"))) => {}
            (Node::Text(text), _) if text.to_lowercase().contains(&wanted) => {
                found.push(Match { file: *file, path: path_text(path), text: text.clone() })
            }
            _ => {}
        });
        found
    };
    source.files(&Selection::default()).par_iter().filter(|file| may_hold_text(file)).flat_map_iter(search).collect()
}

pub(super) fn run(source: &Source, wanted: &str, out: &mut Output) -> anyhow::Result<()> {
    let found = matches(source, wanted, |fault| source.pass_over(fault));
    if found.is_empty() {
        tracing::info!("no record holds {wanted:?}");
    }
    out.print(&list(
        found.into_iter().map(|found| found.file.described([("field", text(found.path)), ("text", text(found.text))])),
    ))
}
