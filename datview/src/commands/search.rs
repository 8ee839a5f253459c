//! `find`: records by the text in them.

use crate::output::Output;
use crate::report::{each_leaf, list, path_text, row, text};
use crate::source::{File, Source};
use crate::target::weenie_id;
use acdream_engine::content::{Content, Weenie};
use acdream_engine::dat::{DatKind, DataId, RecordKind};
use acdream_engine::wire::{ChildKey, Describe, Node};

pub(super) struct Match {
    pub file: File,
    pub path: String,
    pub text: String,
}

/// The types that hold nearly all of the bytes hold no text.
fn may_hold_text(file: &File) -> bool {
    use RecordKind::*;
    !matches!(
        file.kind(),
        None | Some(
            GfxObj
                | Setup
                | Animation
                | Palette
                | SurfaceTexture
                | RenderSurface
                | Surface
                | MotionTable
                | Wave
                | Environment
        )
    )
}

/// Every text that holds `wanted`, in any letter case. `fault` hears of each file that cannot be read.
pub(super) fn matches(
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
    let dats = source.dat_kinds().filter(|dat| *dat != DatKind::Cell);
    let mut files: Vec<File> =
        dats.flat_map(|dat| source.files_in(dat, DataId(0)..=DataId(u32::MAX))).filter(may_hold_text).collect();
    files.sort_by_key(File::id);
    files.par_iter().flat_map_iter(search).collect()
}

/// The models of the weenies whose name or class name holds `wanted`.
fn models_named(content: &Content, wanted: &str) -> impl Iterator<Item = Node> {
    let wanted = wanted.trim().to_lowercase();
    let is_named = move |weenie: &&Weenie| {
        [weenie.name(), &weenie.class_name].iter().any(|name| name.to_lowercase().contains(&wanted))
    };
    content.weenies().filter(is_named).map(|weenie| {
        row! {
            id: weenie.setup().unwrap_or_default(),
            dat: text(DatKind::Portal),
            r#type: text(RecordKind::Setup),
            field: weenie_id(weenie.class_id),
            text: text(weenie.name()),
        }
    })
}

pub(super) fn run(source: &Source, wanted: &str, out: &mut Output) -> anyhow::Result<()> {
    let found = matches(source, wanted, |fault| source.pass_over(fault)).into_iter();
    let mut rows: Vec<Node> =
        found.map(|found| found.file.described([("field", text(found.path)), ("text", text(found.text))])).collect();
    if let Some(content) = source.content()? {
        rows.extend(models_named(content, wanted));
    }
    if rows.is_empty() {
        tracing::info!("no record holds {wanted:?}");
    }
    out.print(&list(rows))
}
