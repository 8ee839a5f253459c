//! What stood in the way of a stuck mover, gathered from `[blocker]` and `[resolve-bldg]` records.

use super::doorway::{HitTracker, Origin, read_contact};
use acdream_engine::land::FixtureKind;
use acdream_engine::probe::{Blocker, BlockerKind, BlockingPart, BlockingShape, Contact, HitShape, Opening};
use acdream_engine::probe::{PartId, Resolve};
use acdream_engine::space::{CellId, EntityId};
use glam::Vec3;
use std::hash::BuildHasher;

/// Of one stall. Any more are passed over.
const MOST_SUSPECTS: usize = 8;
const MOST_BLOCKERS_A_STEP: usize = 64;
/// Of a polygon's corners, only the first so many are kept.
const MOST_CORNERS: usize = 32;
/// A `[resolve-bldg]` ends in its polygon's last corners, and this many bytes of that tell it from its neighbours.
const TELLING_BYTES: usize = 64;

/// One thing that a mover's steps met while it was stuck.
#[derive(Debug, Clone, PartialEq)]
pub struct Suspect {
    /// Of its first record.
    pub line: u64,
    /// The first step that met it, and that step's line.
    pub step: Resolve,
    pub step_line: u64,
    /// How many steps met it.
    pub steps: u64,
    /// `None` if the log does not say what sort of thing it is.
    pub kind: Option<BlockerKind>,
    pub part: Option<BlockingPart>,
    /// As the object's id is to be read, which in the released C# client's logs is not always by its low byte.
    pub entity: EntityId,
    pub part_index: u8,
    pub room: Option<CellId>,
    pub shape: BlockingShape,
    /// The doorway that the step was heading for. The outer `None` means that the log does not say.
    pub opening: Option<Option<Opening>>,
    /// Its `[resolve-bldg]`, without the corners.
    pub contact: Option<Contact>,
    pub source: Option<Origin>,
    /// Whether it is only known to have been hit, and not to have stopped the mover.
    pub(super) is_only_hit: bool,
    /// Whether the dats give its model other physics than the log does.
    pub(super) contradicts_dats: bool,
    /// Tells it from the stall's other suspects.
    key: (PartId, u64),
}

/// Our own ids are longer than another client's, and say what sort of thing they name.
fn kind_by_id(id: PartId) -> Option<BlockerKind> {
    let entity = id.object();
    match entity.guid() {
        _ if u32::try_from(id.0).is_ok() => None,
        Some(_) => Some(BlockerKind::Object),
        None if FixtureKind::Building.has(entity) => Some(BlockerKind::Building),
        None => Some(BlockerKind::Static),
    }
}

fn blocker_key(blocker: &Blocker) -> (PartId, u64) {
    let polygon = if let BlockingShape::Polygon { id, .. } = blocker.shape { id } else { None };
    let identity = (blocker.kind as u8, blocker.room, polygon, blocker.opening.map(|opening| opening.cell));
    (blocker.part.map_or(PartId(0), |part| part.id), rustc_hash::FxBuildHasher.hash_one(identity))
}

impl Suspect {
    pub(super) fn of_blocker(line: u64, blocker: Blocker, step: &Resolve, step_line: u64) -> Self {
        let key = blocker_key(&blocker);
        let Blocker { kind, part, room, mut shape, opening, .. } = blocker;
        if let BlockingShape::Polygon { corners, .. } = &mut shape {
            corners.truncate(MOST_CORNERS);
            corners.shrink_to_fit();
        }
        Self {
            line,
            step: *step,
            step_line,
            steps: 1,
            kind: Some(kind),
            part,
            entity: key.0.object(),
            part_index: key.0.index(),
            room,
            shape,
            opening: Some(opening),
            contact: None,
            source: None,
            is_only_hit: false,
            contradicts_dats: false,
            key,
        }
    }

    fn of_contact(line: u64, contact: Contact, source: Option<Origin>, step: &Resolve, step_line: u64) -> Self {
        let id = contact.source.part;
        let mut shape = BlockingShape::of(&contact.shape, Vec3::ZERO);
        if let BlockingShape::Polygon { id, .. } = &mut shape {
            *id = None;
        }
        let part = Some(BlockingPart { id, model: contact.source.model, origin: contact.origin });
        let blocker = Blocker { mover: step.mover, kind: BlockerKind::Object, part, room: None, shape, opening: None };
        let (entity, part_index) = Origin::entity_and_part(source, id);
        Self {
            kind: if source.is_some_and(|source| source.is_live) { Some(BlockerKind::Object) } else { kind_by_id(id) },
            entity,
            part_index,
            opening: None,
            contact: Some(without_corners(contact)),
            source,
            is_only_hit: true,
            ..Self::of_blocker(line, blocker, step, step_line)
        }
    }

    /// Whether the two are parts of one entity.
    pub(super) fn is_of(&self, other: &Self) -> bool {
        self.part.is_some() && self.entity == other.entity
    }

    /// Names it in prose.
    pub fn describe(&self) -> String {
        let Self { part, room, shape, entity, part_index, step, .. } = self;
        match (part, self.kind) {
            (Some(part), kind) => {
                let kind = kind.map_or("entity".into(), |kind| kind.to_string());
                format!("{shape} of part {part_index} of {kind} {entity} (model {:#010X})", part.model)
            }
            (None, kind) => {
                let kind = kind.unwrap_or(BlockerKind::Nothing);
                Blocker { mover: step.mover, kind, part: None, room: *room, shape: shape.clone(), opening: None }
                    .describe()
            }
        }
    }
}

fn without_corners(mut contact: Contact) -> Contact {
    if let HitShape::Polygon { corners, .. } = &mut contact.shape {
        *corners = Vec::new();
    }
    contact
}

/// Counts a step against a known suspect. Says whether it is one to be added instead.
fn is_new(suspects: &mut [Suspect], key: (PartId, u64)) -> bool {
    if let Some(known) = suspects.iter_mut().find(|suspect| suspect.key == key) {
        known.steps += 1;
        return false;
    }
    suspects.len() < MOST_SUSPECTS
}

/// The `[blocker]`s since the last step, each with its line.
#[derive(Clone, Default)]
pub(super) struct PendingBlockers(Vec<(u64, Blocker)>);

impl PendingBlockers {
    pub(super) fn push(&mut self, blocker: Blocker, line: u64) {
        if self.0.len() >= MOST_BLOCKERS_A_STEP {
            self.0.clear();
        }
        self.0.push((line, blocker));
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds what a blocked step met to the suspects of its stall. Its `[blocker]`s are used if it has any.
    pub(super) fn add_suspects(
        &mut self,
        suspects: &mut Vec<Suspect>,
        hits: &HitTracker,
        step: &Resolve,
        step_line: u64,
    ) {
        self.0.retain(|(_, blocker)| blocker.mover == step.mover);
        if self.0.is_empty() {
            if suspects.iter().all(|suspect| suspect.is_only_hit) {
                add_contacts(suspects, hits, step, step_line);
            }
            return;
        }
        suspects.retain(|suspect| !suspect.is_only_hit);
        for (line, blocker) in self.0.drain(..) {
            let key = blocker_key(&blocker);
            if is_new(suspects, key) {
                let contact = hits.contacts().find(|(id, ..)| *id == key.0).and_then(|(.., text)| read_contact(text));
                suspects.push(Suspect {
                    contact: contact.map(without_corners),
                    source: hits.origin_of(key.0),
                    ..Suspect::of_blocker(line, blocker, step, step_line)
                });
            }
        }
    }
}

fn add_contacts(suspects: &mut Vec<Suspect>, hits: &HitTracker, step: &Resolve, step_line: u64) {
    // A record that follows its step may be another mover's.
    let only_object = step.hit.filter(|hit| hit.objects == 1).and_then(|hit| hit.object);
    for (id, line, text) in hits.contacts().filter(|(id, ..)| only_object.is_none_or(|only| only == *id)) {
        let key = (id, rustc_hash::FxBuildHasher.hash_one(&text[text.len().saturating_sub(TELLING_BYTES)..]));
        if is_new(suspects, key)
            && let Some(contact) = read_contact(text)
        {
            suspects.push(Suspect { key, ..Suspect::of_contact(line, contact, hits.origin_of(id), step, step_line) });
        }
    }
}
