//! What the probes and the developer's overlay see of the world.

use super::{World, WorldObject};
use crate::physics::{Outline, Trace};
use crate::probe::{CellTransit, ChildProbeSwitch, LocalPlayer, PartId, Probes, Record, TransitReason};
use crate::space::{CellId, Guid, LandblockId, Sphere};
use glam::Vec3;
use std::collections::{BTreeSet, VecDeque};

/// The overlay shows the shapes that come within this distance of the player.
const OVERLAY_REACH: f32 = 10.0;
/// In metres, of the square that stands for the plane under the player.
const PLANE_HALF_WIDTH: f32 = 0.7;

#[derive(Default)]
pub(crate) struct Watch {
    pub probes: Probes,
    pub has_overlay: bool,
    pub records: VecDeque<Record>,
    /// The parts whose `[entity-source]` has been printed.
    announced: BTreeSet<PartId>,
    cell: CellId,
    /// Who the log has been told is the player.
    introduced: Option<Guid>,
    /// A log that names two players may be that of two programs, so each crossing must then say whose it is.
    has_changed_player: bool,
    last_polygon: Option<(LandblockId, Vec<Vec3>)>,
}

/// In the frame of `landblock`.
#[derive(Debug, Clone, Default)]
pub struct Overlay {
    pub landblock: LandblockId,
    pub shapes: Outline,
    /// The player's own spheres.
    pub mover: Outline,
    /// A square of the plane that the player stands on, and its normal.
    pub contact_plane: Outline,
    pub last_polygon: Outline,
}

impl Watch {
    /// A trace for the next sweep, if anyone is looking.
    pub(super) fn trace(&self) -> Option<Trace> {
        (self.has_overlay || self.probes.intersects(Probes::RESOLVE | Probes::BUILDING | Probes::BSP))
            .then(Trace::default)
    }

    pub(super) fn take_in(&mut self, trace: &Trace, is_player: bool) {
        if !trace.decisions.is_empty() {
            self.records.extend(trace.records(self.probes));
            self.last_polygon = trace.last_polygon().filter(|_| is_player).or(self.last_polygon.take());
        }
    }
}

impl World {
    /// If the probe of held items is switched during play, the log is told so, and of what is held already.
    pub(crate) fn set_probes(&mut self, probes: Probes) {
        let earlier = std::mem::replace(&mut self.watch.probes, probes);
        let has_played = self.watch.cell != CellId(0);
        if has_played && (earlier ^ probes).contains(Probes::CHILD_CELL) {
            let is_on = probes.contains(Probes::CHILD_CELL);
            self.watch.records.push_back(Record::ChildProbeSwitch(ChildProbeSwitch { is_on }));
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
        let fresh = sources.iter().filter(|source| !self.watch.announced.contains(&source.part));
        self.watch.records.extend(fresh.copied().map(Record::Source));
        self.watch.announced = sources.iter().map(|source| source.part).collect();
    }

    pub(super) fn note_cell(&mut self, reason: TransitReason) {
        let Some(position) = self.player().and_then(WorldObject::position) else { return };
        let from = std::mem::replace(&mut self.watch.cell, position.cell);
        if from != position.cell && self.watch.probes.contains(Probes::CELL) {
            if self.watch.probes.contains(Probes::CHILD_CELL) {
                self.introduce_player();
            }
            self.watch.records.push_back(Record::CellTransit(CellTransit {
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
            self.watch.records.push_back(Record::LocalPlayer(LocalPlayer(player)));
        }
    }

    /// `None` unless it has been switched on.
    pub fn overlay(&self) -> Option<Overlay> {
        let body = self.player()?.body().filter(|_| self.watch.has_overlay)?;
        let landblock = body.position.cell.landblock();
        let frame = body.position.frame;
        let mut overlay = Overlay {
            landblock,
            shapes: Outline::near(
                &self.physics,
                landblock,
                Sphere::new(frame.origin, OVERLAY_REACH),
                self.objects.player_id(),
            ),
            ..Overlay::default()
        };
        for sphere in body.mover.spheres() {
            overlay.mover.add_sphere(Sphere::new(frame.to_global(sphere.origin), sphere.radius));
        }
        if let Some(contact) = body.contact_state.contact {
            let normal = contact.plane.normal.normalize_or(Vec3::Z);
            let height = contact.plane.distance(body.position.origin_in(contact.cell.landblock()));
            let middle = frame.origin - normal * height;
            let (u, v) = normal.any_orthonormal_pair();
            overlay.contact_plane.0 = vec![
                [u + v, v - u, -u - v, u - v].map(|corner| middle + corner * PLANE_HALF_WIDTH).into(),
                vec![middle, middle + normal],
            ];
        }
        let moved = |(home, corners): &(LandblockId, Vec<Vec3>)| {
            corners.iter().map(|corner| *corner + landblock.offset_to(*home)).collect()
        };
        overlay.last_polygon.0.extend(self.watch.last_polygon.as_ref().map(moved));
        Some(overlay)
    }
}
