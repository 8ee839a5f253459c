//! What the probes see of the world.

use super::{Kind, World, WorldObject};
use crate::physics::{Obstruction, Trace};
use crate::probe::{AtTick, Blocker, BlockerKind, CellTransit, ChildProbeSwitch, LocalPlayer, PartId};
use crate::probe::{ProbeSwitch, Probes, Record, Resolve, TransitReason, WEDGED_AFTER};
use crate::space::{CellId, Guid, LandblockId};
use glam::Vec3;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// Movers that have gone while they were hindered are forgotten once there are this many.
const MOST_HINDERED: usize = 4096;

#[derive(Default)]
pub(crate) struct Watch {
    pub probes: Probes,
    pub has_overlay: bool,
    pub records: VecDeque<Record>,
    /// How many ticks the physics has run.
    pub tick: u64,
    pub selected: Option<Guid>,
    /// The parts whose `[entity-source]` has been printed.
    announced: BTreeSet<PartId>,
    cell: CellId,
    /// Who the log has been told is the player.
    introduced: Option<Guid>,
    /// A log that names two players may be that of two programs, so each crossing must then say whose it is.
    has_changed_player: bool,
    pub(super) last_polygon: Option<(LandblockId, Vec<Vec3>)>,
    pub(super) last_blockers: Vec<Blocker>,
    /// Where each mover began to be hindered, and how many of its steps have been since.
    hindrances: BTreeMap<Guid, ((CellId, Vec3), u64)>,
}

impl Watch {
    /// Whether a step got nowhere, or is one more of a mover that is wedged.
    fn is_stopped(&mut self, step: &Resolve) -> bool {
        if self.hindrances.len() >= MOST_HINDERED {
            self.hindrances.clear();
        }
        if self.hindrances.get(&step.mover).is_some_and(|(place, _)| step.leaves(*place)) {
            self.hindrances.remove(&step.mover);
        }
        if !step.is_hindered() {
            return false;
        }
        let (_, steps) = self.hindrances.entry(step.mover).or_insert((step.to, 0));
        *steps += 1;
        step.is_blocked() || *steps > WEDGED_AFTER
    }

    /// Queues a record to be printed.
    pub(crate) fn print(&mut self, record: Record) {
        self.records.push_back(if self.probes.contains(Probes::TICK) {
            Record::AtTick(AtTick { tick: self.tick, record: Box::new(record) })
        } else {
            record
        });
    }
}

impl World {
    /// The probes that are on.
    pub fn probes(&self) -> Probes {
        self.watch.probes
    }

    /// Whether the probes print a mover's steps.
    #[inline]
    fn is_probed(&self, guid: Guid) -> bool {
        let probes = self.watch.probes;
        probes.intersects(Probes::RESOLVE | Probes::BUILDING | Probes::BSP)
            && (!probes.intersects(Probes::ONLY_PLAYER | Probes::ONLY_SELECTED)
                || probes.contains(Probes::ONLY_PLAYER) && self.objects.is_player(guid)
                || probes.contains(Probes::ONLY_SELECTED) && self.watch.selected == Some(guid))
    }

    /// A trace for a mover's next sweep, if anyone is looking.
    #[inline]
    pub(super) fn trace_for(&self, guid: Guid) -> Option<Trace> {
        (self.is_probed(guid) || self.watch.has_overlay && self.objects.is_player(guid)).then(Trace::default)
    }

    pub(super) fn note_sweep(&mut self, guid: Guid, trace: &Trace) {
        if trace.decisions.is_empty() {
            return;
        }
        let is_stopped = self.watch.is_stopped(&trace.step());
        let obstruction = is_stopped.then(|| self.obstruction(guid, trace)).flatten().unwrap_or_default();
        if self.is_probed(guid) {
            for record in trace.records(self.watch.probes, &obstruction) {
                self.watch.print(record);
            }
        }
        if self.objects.is_player(guid) {
            self.watch.last_polygon = trace.last_polygon(&obstruction).or(self.watch.last_polygon.take());
            if !obstruction.blockers.is_empty() {
                self.watch.last_blockers = obstruction.blockers;
            }
        }
    }

    /// What stopped a sweep.
    fn obstruction(&self, guid: Guid, trace: &Trace) -> Option<Obstruction> {
        let body = self.object(guid)?.body()?;
        let mut obstruction = self.physics.obstruction(&body.mover, trace);
        for blocker in &mut obstruction.blockers {
            let live = blocker.part.and_then(|part| self.object(part.id.object().guid()?));
            match live {
                Some(object) if object.is_creature() => blocker.kind = BlockerKind::Creature,
                Some(object) if Kind::of(&object.weenie) == Kind::Door => blocker.kind = BlockerKind::Door,
                _ => {}
            }
        }
        Some(obstruction)
    }

    /// A switch during play is noted in the log. So are the items that are held already, if their probe comes on.
    pub(crate) fn set_probes(&mut self, probes: Probes) {
        let earlier = std::mem::replace(&mut self.watch.probes, probes);
        let has_played = self.watch.cell != CellId(0);
        if has_played && earlier != probes {
            self.watch.print(Record::ProbeSwitch(ProbeSwitch(probes)));
        }
        if has_played && (earlier ^ probes).contains(Probes::CHILD_CELL) {
            let is_on = probes.contains(Probes::CHILD_CELL);
            self.watch.print(Record::ChildProbeSwitch(ChildProbeSwitch { is_on }));
            self.announce_holds();
        }
    }

    /// Announces each shape once while it is loaded, whenever it came and whenever the probe was switched on.
    pub(super) fn announce_shapes(&mut self) {
        if !self.watch.probes.contains(Probes::BUILDING) {
            return self.watch.announced.clear();
        }
        let mut sources = self.physics.sources();
        sources.retain(|source| source.part.object() != self.objects.player_id().into());
        for source in &sources {
            if !self.watch.announced.contains(&source.part) {
                self.watch.print(Record::Source(*source));
            }
        }
        self.watch.announced = sources.iter().map(|source| source.part).collect();
    }

    pub(super) fn note_cell(&mut self, reason: TransitReason) {
        let Some(position) = self.player().and_then(WorldObject::position) else { return };
        let from = std::mem::replace(&mut self.watch.cell, position.cell);
        if from != position.cell && self.watch.probes.contains(Probes::CELL) {
            if self.watch.probes.contains(Probes::CHILD_CELL) {
                self.introduce_player();
            }
            self.watch.print(Record::CellTransit(CellTransit {
                from,
                to: position.cell,
                origin: position.frame.origin,
                reason,
            }));
        }
    }

    fn introduce_player(&mut self) {
        let Some(player) = self.objects.player else { return };
        let earlier = self.watch.introduced.replace(player);
        self.watch.has_changed_player |= earlier.is_some_and(|earlier| earlier != player);
        if earlier.is_none() || self.watch.has_changed_player {
            self.watch.print(Record::LocalPlayer(LocalPlayer(player)));
        }
    }
}
