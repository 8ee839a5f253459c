//! Turns a traced sweep, with what was found to be in its way, into probe records.

use super::{Collider, Obstruction, Trace};
use crate::probe::{self, ContactPlane, HitShape, HitSummary, Probes, Record, TreePath};
use crate::space::LandblockId;
use glam::Vec3;

impl Trace {
    /// Its own hits, and then those that were found afterwards to be in its way.
    fn hits_with<'a>(
        &'a self,
        obstruction: &'a Obstruction,
    ) -> impl DoubleEndedIterator<Item = (&'a Collider, Option<&'a TreePath>)> {
        self.hits().chain(obstruction.hits.iter().map(|(collider, path)| (collider, path.as_ref())))
    }

    /// The corners of the last polygon that was hit, and the landblock whose frame they are in.
    pub fn last_polygon(&self, obstruction: &Obstruction) -> Option<(LandblockId, Vec<Vec3>)> {
        self.hits_with(obstruction).rev().find_map(|(collider, _)| {
            let (landblock, shape) = match collider {
                Collider::IndoorCell { cell, shape } => (cell.landblock(), shape),
                Collider::Object(contact) => (contact.source.landblock, &contact.shape),
                _ => return None,
            };
            let HitShape::Polygon { corners, .. } = shape else { return None };
            Some((landblock, corners.iter().map(|[_, world]| *world).collect()))
        })
    }

    /// Where the sweep went, without what it hit.
    pub fn step(&self) -> probe::Resolve {
        self.resolve(None)
    }

    fn resolve(&self, hit: Option<HitSummary>) -> probe::Resolve {
        let Self { from, contact_state, result, .. } = self;
        probe::Resolve {
            mover: self.mover,
            from: (from.cell, from.frame.origin),
            target: self.target,
            to: (result.position.cell, result.position.frame.origin),
            ok: result.ok,
            was_grounded: contact_state.on_walkable,
            contact_plane: match (result.contact, contact_state.contact.or(contact_state.last_contact)) {
                (Some(_), _) => ContactPlane::Valid,
                (_, Some(_)) => ContactPlane::LastKnown,
                _ => ContactPlane::None,
            },
            hit,
            is_on_walkable: result.is_on_walkable(),
        }
    }

    /// The probe records of the sweep. Each part that was hit, or that is in its way, has one `[resolve-bldg]` for its
    /// last hit. They and the `[blocker]`s come before the `[resolve]`.
    pub fn records(&self, probes: Probes, obstruction: &Obstruction) -> Vec<Record> {
        let mut contacts: Vec<&probe::Contact> = Vec::new();
        let mut environment = self.result.collided_with_environment;
        for (collider, _) in self.hits_with(obstruction) {
            if let Collider::Object(contact) = collider {
                contacts.retain(|earlier| earlier.source.part != contact.source.part);
                contacts.push(contact);
            } else {
                environment = true;
            }
        }
        let object = contacts.last().map(|contact| contact.source.part);
        let objects = contacts.len();
        let hit = self.result.collision_normal.map(|normal| HitSummary { normal, object, environment, objects });

        let mut records = Vec::new();
        if probes.contains(Probes::BUILDING) {
            records.extend(contacts.into_iter().cloned().map(Record::Contact));
            records.extend(obstruction.blockers.iter().cloned().map(Box::new).map(Record::Blocker));
        }
        if probes.contains(Probes::BSP) {
            records.extend(self.hits_with(obstruction).rev().find_map(|(_, path)| path).cloned().map(Record::TreePath));
        }
        if probes.contains(Probes::RESOLVE) {
            records.push(Record::Resolve(self.resolve(hit)));
        }
        records
    }
}
