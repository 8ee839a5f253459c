//! `bsp --at`: brings a place in the world into the frame of a tree that stands there.

use crate::arguments::Spot;
use crate::source::{File, Source};
use crate::target::{Placed, Target};
use acdream_engine::dat::records::EnvCell;
use acdream_engine::dat::{DataId, RecordKind};
use acdream_engine::land::Fixture;
use acdream_engine::physics::Mover;
use acdream_engine::space::{CellId, Frame, Sphere};
use anyhow::{Context, bail, ensure};

/// What a record's trees stand as, in some landblock.
pub(super) enum Standing {
    Fixture(Placed),
    IndoorCell(CellId, Box<EnvCell>),
}

/// The part of a fixture's model that a record is. A whole model counts as its first.
fn part_of(fixture: &Fixture, id: DataId) -> Option<usize> {
    let parts = &fixture.model.as_ref()?.setup.parts;
    if fixture.model_id == id { Some(0) } else { parts.iter().position(|part| part.untyped() == id) }
}

impl Standing {
    /// A model stands in many places, so the one that is nearest to the spot is taken.
    pub(super) fn find(source: &Source, target: &Target, file: &File, spot: Spot) -> anyhow::Result<Self> {
        let id = file.id();
        let indoor_cell =
            |cell: CellId| source.dats.get(cell.0.into()).map(|record| Self::IndoorCell(cell, Box::new(record)));
        Ok(match (target, file.kind(), spot) {
            (Target::Entity(entity), ..) => Self::Fixture(source.entity(*entity)?),
            (_, Some(RecordKind::EnvCell), _) => indoor_cell(CellId(id.0))?,
            (.., Spot::InLandblock(_)) => {
                bail!("{id} stands in many places; give --at as /loc text, or name an entity id")
            }
            (_, Some(RecordKind::Environment), Spot::Loc(position)) => {
                let standing = indoor_cell(position.cell)?;
                let is_its = matches!(&standing, Self::IndoorCell(_, cell) if cell.environment_id.untyped() == id);
                ensure!(is_its, "{} is not made from {id}", position.cell);
                standing
            }
            (.., Spot::Loc(position)) => {
                let landblock = position.cell.landblock();
                let distance =
                    |fixture: &Fixture| part_of(fixture, id).map(|_| fixture.position.offset_to(&position).length());
                let nearest = Placed::best_in(source, landblock, distance)?;
                Self::Fixture(nearest.with_context(|| format!("{id} stands nowhere in landblock {landblock}"))?)
            }
        })
    }

    /// The entity's or the cell's id.
    pub(super) fn name(&self) -> String {
        match self {
            Self::Fixture(placed) => placed.fixture().id.to_string(),
            Self::IndoorCell(id, _) => id.to_string(),
        }
    }

    /// A sphere at the spot, in the frame of the tree of `owner`, or of that `part` of it. With no radius, it is the one
    /// at the feet of a human who stands there. `None` for a cell structure that is not this cell's.
    pub(super) fn local(&self, owner: DataId, part: Option<usize>, spot: Spot, radius: Option<f32>) -> Option<Sphere> {
        let (cell, frame, scale): (CellId, Frame, f32) = match self {
            Self::IndoorCell(_, cell) if part != Some(cell.cell_structure.into()) => return None,
            Self::IndoorCell(id, cell) => (*id, cell.position.sanitised(), 1.0),
            Self::Fixture(placed) => {
                let fixture = placed.fixture();
                let model = fixture.model.as_ref()?;
                let part = part.or_else(|| part_of(fixture, owner))?;
                let transform = model.part_transform(&fixture.position.frame, fixture.scale, model.static_pose(), part);
                // Collision knows one scale for all three axes.
                (fixture.position.cell, transform.frame, transform.scale.z)
            }
        };
        let point = match spot {
            Spot::Loc(position) => position.origin_in(cell.landblock()),
            Spot::InLandblock(point) => point,
        };
        let offset = radius.map_or(Mover::HUMAN.lower_sphere(), |radius| Sphere { radius, ..Sphere::default() });
        Some(Sphere::new(frame.to_local(point + offset.origin) / scale, offset.radius / scale))
    }
}
