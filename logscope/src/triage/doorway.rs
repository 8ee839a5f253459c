//! What movers ran into, and how often.

use super::{Examination, LogError, Sample, check_room};
use acdream_engine::dat::DataId;
use acdream_engine::probe::{Contact, HitShape, PartId, Record, Resolve, Source};
use acdream_engine::space::EntityId;
use memchr::memmem::Finder;
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::{cmp::Reverse, ops::Range, sync::LazyLock};

const MOST_OBJECTS: usize = 400_000;
/// `[entity-source]` lines are remembered in two generations of this many, unless their object has been hit.
const SOURCES_A_GENERATION: usize = 100_000;
const MOST_CONTACTS_A_STEP: usize = 64;
const MOST_CONTACT_BYTES: usize = 1 << 20;
const RANKED: usize = 10;
/// How the released C# client marks a server's object.
static SERVER_SPAWN: LazyLock<Finder<'static>> = LazyLock::new(|| Finder::new(b" note=server-spawn"));
/// A physics sphere smaller than this is as good as none.
const LEAST_RADIUS: f32 = 0.05;

/// Why a building blocks a doorway. `docs/logscope.md` gives the rule for each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Verdict {
    /// Wrong or missing physics data.
    X,
    /// Parts beyond the first were registered.
    Y,
    /// The tree query is at fault, if the polygon lies in the opening.
    Z,
    #[serde(rename = "mixed")]
    Mixed,
}

/// Counts of `[resolve-bldg]` records.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Records {
    pub all: u32,
    pub with_physics: u32,
    pub without_physics: u32,
    pub with_polygon: u32,
    pub on_first_part: u32,
}

impl Records {
    /// What the records would mean, if their entity were a building that blocks a doorway.
    pub(super) fn verdict(&self) -> Option<Verdict> {
        Some(match self {
            Self { all: 0, .. } => return None,
            _ if self.without_physics > self.all / 2 => Verdict::X,
            Self { on_first_part: 0, .. } => Verdict::Y,
            _ if self.on_first_part == self.all && self.with_physics == self.all && self.with_polygon > 0 => Verdict::Z,
            _ => Verdict::Mixed,
        })
    }
}

/// What an `[entity-source]` line said.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Origin {
    pub line: u64,
    pub model: DataId,
    pub is_whole_entity: bool,
    /// Whether the line says that a server made the object.
    #[serde(skip)]
    pub is_live: bool,
}

impl Origin {
    /// The released client registers some objects under their whole id, whose low byte is then no part.
    pub(super) fn entity_and_part(origin: Option<Self>, id: PartId) -> (EntityId, u8) {
        if origin.is_some_and(|origin| origin.is_whole_entity) {
            (EntityId(id.0), 0)
        } else {
            (id.object(), id.index())
        }
    }
}

/// Whether a record shows a physics tree of some size.
pub(super) fn has_physics(contact: &Contact) -> bool {
    contact.source.has_physics && contact.physics_radius >= LEAST_RADIUS
}

/// A part of an object that movers ran into.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct HitObject {
    pub object: PartId,
    pub entity: EntityId,
    pub part: u8,
    pub hits: u64,
    pub records: u32,
    pub first_line: u64,
    pub source: Option<Origin>,
}

/// One step that hit the top object, and its record if it has one.
#[derive(Debug, Clone, PartialEq)]
pub struct Example {
    pub step: (u64, Resolve),
    pub contact: Option<(u64, Contact)>,
}

/// What a log shows of collisions. The top object is the one that was hit most.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Doorway {
    pub resolve_hits: u64,
    pub top_object: Option<PartId>,
    pub top_object_hits: u64,
    pub top_object_records: u32,
    /// That of the gravest blocked doorway, if a building is at fault.
    pub building_verdict: Option<Verdict>,
    /// Those of all parts of the top object's entity.
    pub top_entity_records: Records,
    /// The most hit, first.
    pub objects: Vec<HitObject>,
    /// The lines of hits on an object that have no `[resolve-bldg]`, once that probe has been seen to be on.
    pub hits_without_record: Sample<u64>,
    /// What the dats have to say, if they have been asked.
    pub examination: Option<Examination>,
    #[serde(skip)]
    pub example: Option<Example>,
}

type Rank = (u64, Reverse<u64>, u32);

#[derive(Clone, Default)]
struct Tally {
    hits: u64,
    /// Of its first hit, or 0.
    first_line: u64,
    /// Here `on_first_part` is not counted, as a later source may yet say what the id means.
    records: Records,
    source: Option<Origin>,
}

impl Tally {
    /// Of equals, the one that was hit first wins.
    fn rank(&self) -> Rank {
        (self.hits, Reverse(self.first_line), self.records.all)
    }
}

/// A `[resolve-bldg]` that will be read in full only if it becomes the example.
#[derive(Clone)]
struct Skimmed {
    object: PartId,
    has_polygon: bool,
    line: u64,
    text: Range<usize>,
}

/// A `[resolve-bldg]` with its polygon's corners, which skimming leaves out.
pub(super) fn read_contact(text: &[u8]) -> Option<Contact> {
    if let Record::Contact(contact) = Record::parse(text)?.record { Some(contact) } else { None }
}

fn read_in_full(line: u64, text: &[u8]) -> Option<(u64, Contact)> {
    Some((line, read_contact(text)?))
}

#[derive(Clone, Default)]
pub(super) struct HitTracker {
    count: u64,
    tallies: FxHashMap<PartId, Tally>,
    sources: [FxHashMap<PartId, Origin>; 2],
    /// The top object so far, and its rank.
    leader: Option<(PartId, Rank)>,
    example: Option<Example>,
    /// Since the last step.
    contacts: Vec<Skimmed>,
    contacts_text: Vec<u8>,
    is_probe_on: bool,
    /// The last step's hit, if its record may yet follow it.
    unmatched: Option<(PartId, u64)>,
    without_record: Sample<u64>,
}

impl HitTracker {
    fn tally(&mut self, object: PartId, line: u64) -> Result<&mut Tally, LogError> {
        check_room(self.tallies.len(), MOST_OBJECTS, "different objects that were hit", line)?;
        let source = || self.sources.iter().find_map(|sources| sources.get(&object)).copied();
        Ok(self.tallies.entry(object).or_insert_with(|| Tally { source: source(), ..Tally::default() }))
    }

    /// What an object's `[entity-source]` said, if it has been hit.
    pub(super) fn origin_of(&self, object: PartId) -> Option<Origin> {
        self.tallies.get(&object)?.source
    }

    /// The `[resolve-bldg]` records since the last step: each one's object, line and text.
    pub(super) fn contacts(&self) -> impl Iterator<Item = (PartId, u64, &[u8])> {
        self.contacts.iter().map(|contact| (contact.object, contact.line, &self.contacts_text[contact.text.clone()]))
    }

    /// A hit needs no record while the probe is off.
    pub(super) fn switch(&mut self, is_on: bool) {
        self.is_probe_on &= is_on;
    }

    pub(super) fn source(&mut self, source: &Source, text: &[u8], line: u64) {
        self.is_probe_on = true;
        if self.sources[0].len() >= SOURCES_A_GENERATION {
            self.sources.swap(0, 1);
            self.sources[0].clear();
        }
        let is_live = source.is_whole_entity && !source.has_physics && SERVER_SPAWN.find(text).is_some();
        let fresh = Origin { line, model: DataId(source.model), is_whole_entity: source.is_whole_entity, is_live };
        let known = self.sources[0].entry(source.part).or_insert(fresh);
        known.is_whole_entity |= fresh.is_whole_entity;
        if let Some(tally) = self.tallies.get_mut(&source.part) {
            tally.source.get_or_insert(fresh).is_whole_entity |= fresh.is_whole_entity;
        }
    }

    pub(super) fn contact(&mut self, contact: &Contact, text: &[u8], line: u64) -> Result<(), LogError> {
        let has_polygon = matches!(contact.shape, HitShape::Polygon { .. });
        let object = contact.source.part;
        let has_tree = contact.source.has_physics;
        let records = &mut self.tally(object, line)?.records;
        let count = |counter: &mut u32, is_so: bool| *counter = counter.saturating_add(is_so.into());
        count(&mut records.all, true);
        count(&mut records.with_physics, has_physics(contact));
        count(&mut records.without_physics, !has_tree || contact.physics_radius < LEAST_RADIUS);
        count(&mut records.with_polygon, has_polygon);
        self.is_probe_on = true;
        if self.unmatched.take_if(|(hit, _)| *hit == object).is_some()
            && let Some(example) = &mut self.example
            && example.contact.is_none()
            && example.step.1.object() == Some(object)
        {
            example.contact = read_in_full(line, text);
        }
        if self.contacts.len() >= MOST_CONTACTS_A_STEP || self.contacts_text.len() > MOST_CONTACT_BYTES {
            self.contacts.clear();
            self.contacts_text.clear();
        }
        let start = self.contacts_text.len();
        self.contacts_text.extend_from_slice(text);
        self.contacts.push(Skimmed { object, has_polygon, line, text: start..start + text.len() });
        Ok(())
    }

    #[inline]
    pub(super) fn step(&mut self, step: &Resolve, line: u64) -> Result<(), LogError> {
        if let Some((_, line)) = self.unmatched.take() {
            self.without_record.push(line);
        }
        self.count += u64::from(step.hit.is_some());
        if let Some(object) = step.object() {
            let tally = self.tally(object, line)?;
            if tally.hits == 0 {
                tally.first_line = line;
            }
            tally.hits += 1;
            let rank = tally.rank();
            let contact = self.contacts.iter().rfind(|contact| contact.object == object);
            self.unmatched = (self.is_probe_on && contact.is_none()).then_some((object, line));
            if self.leader.is_none_or(|(_, best)| rank > best) {
                let is_new = self.leader.replace((object, rank)).is_none_or(|(leader, _)| leader != object);
                let held = self.example.as_ref().and_then(|example| example.contact.as_ref());
                // A record is better evidence than none, and one with a polygon is better still.
                let held_polygon = held.map(|(_, contact)| matches!(contact.shape, HitShape::Polygon { .. }));
                if is_new || contact.map(|contact| contact.has_polygon) > held_polygon {
                    let contact = contact
                        .and_then(|contact| read_in_full(contact.line, &self.contacts_text[contact.text.clone()]));
                    self.example = Some(Example { step: (line, *step), contact });
                }
            }
        }
        self.contacts.clear();
        self.contacts_text.clear();
        Ok(())
    }

    pub(super) fn report(&self) -> Doorway {
        let mut ranked: Vec<_> = self.tallies.iter().collect();
        ranked.sort_unstable_by_key(|(id, tally)| (Reverse(tally.rank()), **id));
        let describe = |(object, tally): &(&PartId, &Tally)| {
            let (entity, part) = Origin::entity_and_part(tally.source, **object);
            HitObject {
                object: **object,
                entity,
                part,
                hits: tally.hits,
                records: tally.records.all,
                first_line: tally.first_line,
                source: tally.source,
            }
        };
        let objects: Vec<HitObject> = ranked.iter().take(RANKED).map(describe).collect();
        let top = objects.first().filter(|top| top.hits > 0);

        let mut sum = Records::default();
        for (id, tally) in &ranked {
            let (entity, part) = Origin::entity_and_part(tally.source, **id);
            if top.is_some_and(|top| top.entity == entity) {
                let Records { all, with_physics, without_physics, with_polygon, .. } = tally.records;
                let add = |sum: &mut u32, more| *sum = sum.saturating_add(more);
                add(&mut sum.all, all);
                add(&mut sum.with_physics, with_physics);
                add(&mut sum.without_physics, without_physics);
                add(&mut sum.with_polygon, with_polygon);
                add(&mut sum.on_first_part, if part == 0 { all } else { 0 });
            }
        }
        let mut hits_without_record = self.without_record.clone();
        hits_without_record.extend(self.unmatched.map(|(_, line)| line));
        Doorway {
            resolve_hits: self.count,
            top_object: top.map(|top| top.object),
            top_object_hits: top.map_or(0, |top| top.hits),
            top_object_records: top.map_or(0, |top| top.records),
            building_verdict: None,
            top_entity_records: sum,
            objects,
            hits_without_record,
            examination: None,
            example: self.example.clone(),
        }
    }
}
