//! The fields in which two versions of a record differ.

use crate::report::path_text;
use crate::source::Source;
use acdream_engine::dat::AnyRecord;
use acdream_engine::dat::records::{PixelFormat, RenderSurface};
use acdream_engine::text::counted;
use acdream_engine::viewer::described_for_people;
use acdream_engine::wire::{ChildKey, Describe, Node, children, inline};
use std::collections::HashMap;
use std::fmt;

/// One value that has changed. It is absent on the side that does not have it.
pub(super) struct Change {
    pub path: String,
    pub old: Node,
    pub new: Node,
    /// For people, in place of two long runs of bytes.
    summary: Option<String>,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let brief = |node: &Node| inline(node, 60).unwrap_or("…".into());
        match &self.summary {
            Some(summary) => write!(f, "{}: {summary}", self.path),
            None => write!(f, "{}: {} -> {}", self.path, brief(&self.old), brief(&self.new)),
        }
    }
}

/// The changes from the first record to the second. For people, numbers have names and bytes are summed up.
pub(super) fn between(sides: [(&Source, &AnyRecord); 2], is_json: bool) -> Vec<Change> {
    let [old, new] = sides
        .map(|(source, record)| if is_json { record.describe() } else { described_for_people(&source.dats, record) });
    let mut comparison = Comparison { path: Vec::new(), changes: Vec::new(), keeps_bytes: is_json, image: None };
    if let [(_, AnyRecord::RenderSurface(before)), (_, AnyRecord::RenderSurface(after))] = sides
        && (before.width, before.height, before.format) == (after.width, after.height, after.format)
    {
        comparison.image = Some(after);
    }
    comparison.compare(&old, &new);
    comparison.changes
}

struct Comparison<'a> {
    path: Vec<ChildKey<'a>>,
    changes: Vec<Change>,
    keeps_bytes: bool,
    /// The record, if it is an image whose size and format have stayed.
    image: Option<&'a RenderSurface>,
}

impl<'a> Comparison<'a> {
    fn compare(&mut self, old: &'a Node, new: &'a Node) {
        let is_same = match (old, new) {
            (Node::List(olds), Node::List(news)) => {
                for index in 0..olds.len().max(news.len()) {
                    self.descend(ChildKey::Index(index), olds.get(index), news.get(index));
                }
                true
            }
            (Node::Struct(_), Node::Struct(_)) | (Node::Map(_), Node::Map(_)) => {
                self.compare_by_label(old, new);
                true
            }
            // By its bits, a NaN equals itself.
            (Node::Single(old), Node::Single(new)) => old.to_bits() == new.to_bits(),
            (Node::Double(old), Node::Double(new)) => old.to_bits() == new.to_bits(),
            _ => old == new,
        };
        if is_same {
            return;
        }
        let path = path_text(&self.path);
        self.changes.push(match (old, new) {
            (Node::Bytes(old), Node::Bytes(new)) if !self.keeps_bytes => {
                Change { path, old: Node::Absent, new: Node::Absent, summary: Some(summarise(old, new, self.image)) }
            }
            _ => Change { path, old: old.clone(), new: new.clone(), summary: None },
        });
    }

    fn descend(&mut self, step: ChildKey<'a>, old: Option<&'a Node>, new: Option<&'a Node>) {
        self.path.push(step);
        self.compare(old.unwrap_or(&Node::Absent), new.unwrap_or(&Node::Absent));
        self.path.pop();
    }

    fn compare_by_label(&mut self, old: &'a Node, new: &'a Node) {
        let olds = children(old);
        let news = children(new);
        // Nearly always the labels are the same and in the same order, and need not be spelt out.
        let alike = olds.iter().zip(&news).take_while(|((old, _), (new, _))| old == new).count();
        for ((step, old), (_, new)) in olds.iter().zip(&news).take(alike) {
            self.descend(*step, Some(old), Some(new));
        }
        let mut unmatched: HashMap<_, _> = news[alike..].iter().map(|(step, child)| (step.label(), *child)).collect();
        for (step, old) in &olds[alike..] {
            self.descend(*step, Some(old), unmatched.remove(&step.label()));
        }
        for (step, new) in news[alike..].iter().filter(|(step, _)| unmatched.contains_key(&step.label())) {
            self.descend(*step, None, Some(new));
        }
    }
}

/// The pixels along the side of the unit in which a format is stored, and that unit's bytes.
fn unit_of(format: PixelFormat) -> Option<(usize, usize)> {
    Some(match format {
        PixelFormat::A8 | PixelFormat::LandscapeAlpha | PixelFormat::P8 => (1, 1),
        PixelFormat::R5G6B5 | PixelFormat::A4R4G4B4 | PixelFormat::Index16 => (1, 2),
        PixelFormat::R8G8B8 | PixelFormat::LandscapeR8G8B8 => (1, 3),
        PixelFormat::A8R8G8B8 => (1, 4),
        PixelFormat::Dxt1 => (4, 8),
        PixelFormat::Dxt3 | PixelFormat::Dxt5 => (4, 16),
        _ => return None,
    })
}

/// How many of some bytes, or of an image's pixels, differ, and the first that does.
fn summarise(old: &[u8], new: &[u8], image: Option<&RenderSurface>) -> String {
    /// A multiple of the size of every unit. Stretches of this length are compared whole, which is far faster.
    const STRETCH: usize = 48 * 8;
    if old.len() != new.len() {
        return format!("{} -> {}", counted(old.len(), "byte"), counted(new.len(), "byte"));
    }
    let layout = image.and_then(|image| Some((unit_of(image.format)?, image.width as usize)));
    let size = layout.map_or(1, |((_, size), _)| size);
    let mut count = 0;
    let mut first = None;
    for (stretch, (old, new)) in old.chunks(STRETCH).zip(new.chunks(STRETCH)).enumerate() {
        if old == new {
            continue;
        }
        for (index, (old, new)) in old.chunks(size).zip(new.chunks(size)).enumerate() {
            if old.iter().zip(new).any(|(old, new)| old != new) {
                count += 1;
                first.get_or_insert((stretch * STRETCH / size + index, old, new));
            }
        }
    }
    let (index, old_unit, new_unit) = first.unwrap_or_default();
    let (noun, place) = match layout {
        Some(((side, _), width)) => {
            let across = width.div_ceil(side).max(1);
            let noun = if side == 1 { "pixel" } else { "block" };
            (noun, format!("({}, {})", index % across * side, index / across * side))
        }
        None => ("byte", format!("offset {index}")),
    };
    let [old_unit, new_unit] = [old_unit, new_unit].map(hex::encode);
    let is_blue_first = image.is_some_and(|image| matches!(image.format, PixelFormat::A8R8G8B8 | PixelFormat::R8G8B8));
    let order = if is_blue_first { " (blue first)" } else { "" };
    let all = counted(old.len() / size, noun);
    format!("{count} of {all} changed, the first at {place}: {old_unit} -> {new_unit}{order}")
}
