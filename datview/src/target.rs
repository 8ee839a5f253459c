//! The ways of naming a thing on the command line, and the record that each comes to.

use crate::parsing::{LANDBLOCK_DIGITS, hex_digits};
use crate::source::{File, Source};
use acdream_engine::content::{Spawn, Weenie};
use acdream_engine::dat::records::LandBlock;
use acdream_engine::dat::{DataId, RecordKind};
use acdream_engine::land::{Fixture, FixtureKind, Landblock};
use acdream_engine::net::messages::WeenieClassId;
use acdream_engine::space::{CELLS_PER_SIDE, CellId, EntityId, LandblockId, Location, LocationError};
use anyhow::{Context, bail};
use std::sync::Arc;

/// How a weenie is named, here and in what is printed.
const WEENIE_PREFIX: &str = "weenie:";

/// What the user has named.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Target {
    /// Digits, as they read in hex and in decimal. At least one reading is there.
    Id {
        hex: Option<DataId>,
        decimal: Option<DataId>,
    },
    /// An object that the dats place, as the probes name it.
    Entity(EntityId),
    Place(Location),
    /// A class id or a name.
    Weenie(String),
}

/// A weenie as it is named on the command line.
pub(crate) fn weenie_id(class_id: WeenieClassId) -> String {
    format!("{WEENIE_PREFIX}{}", class_id.0)
}

impl std::str::FromStr for Target {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if let Some((prefix, name)) = text.split_once([':', ' ', '='])
            && ["weenie", "wcid"].iter().any(|known| known.eq_ignore_ascii_case(prefix))
        {
            return Ok(Self::Weenie(name.trim().into()));
        }
        let digits = hex_digits(text);
        let hex = text.parse::<DataId>();
        if let Ok(id) = hex
            && digits.len() <= LANDBLOCK_DIGITS
        {
            return Ok(Self::Id { hex: Some(LandBlock::id_of(LandblockId(id.0 as u16)).untyped()), decimal: None });
        }
        // Nobody writes a decimal number with a zero before it.
        let decimal = text.parse().ok().map(DataId).filter(|_| !text.starts_with(['0', '+']));
        if hex.is_ok() || decimal.is_some() {
            return Ok(Self::Id { hex: hex.ok(), decimal });
        }
        let entity = u64::from_str_radix(digits, 16).ok().map(EntityId);
        if let Some(entity) = entity.filter(|entity| FixtureKind::landblock_of(*entity).is_some()) {
            return Ok(Self::Entity(entity));
        }
        match text.parse() {
            Ok(location) => Ok(Self::Place(location)),
            Err(LocationError::Unrecognised) => Err(format!(
                "{text:?} is not an id: expected up to 8 hex digits, such as 0x0200010A, or an entity id, a place or \
                 weenie:NUMBER"
            )),
            Err(error) => Err(error.to_string()),
        }
    }
}

/// An object that the dats place, with the landblock that holds it.
pub(crate) struct Placed {
    landblock: Arc<Landblock>,
    index: usize,
}

impl Placed {
    /// The fixture of a landblock with the least score, of those that have one.
    pub(crate) fn best_in(
        source: &Source,
        id: LandblockId,
        score: impl Fn(&Fixture) -> Option<f32>,
    ) -> anyhow::Result<Option<Self>> {
        let landblock = source.assets().landblock(id).with_context(|| format!("these dats have no landblock {id}"))?;
        let scored = landblock.all_fixtures().enumerate().filter_map(|(index, fixture)| Some((index, score(fixture)?)));
        let best = scored.min_by(|(_, first), (_, second)| first.total_cmp(second));
        Ok(best.map(|(index, _)| Self { landblock, index }))
    }

    pub(crate) fn fixture(&self) -> &Fixture {
        self.landblock.all_fixtures().nth(self.index).expect("`best_in` found it there")
    }
}

impl Source {
    pub(crate) fn entity(&self, id: EntityId) -> anyhow::Result<Placed> {
        let landblock = FixtureKind::landblock_of(id).with_context(|| format!("{id} is not in the dats"))?;
        let found = Placed::best_in(self, landblock, |fixture| (fixture.id == id).then_some(0.0))?;
        found.with_context(|| format!("these dats have no entity {id}; `landblock {landblock}` lists those there"))
    }

    /// The spawn of the content whose guid is named, unless a record has that id.
    pub(crate) fn spawn(&self, target: &Target) -> anyhow::Result<Option<&Spawn>> {
        let Target::Id { hex: Some(id), .. } = target else { return Ok(None) };
        if self.find(*id).is_ok() {
            return Ok(None);
        }
        Ok(self.content()?.and_then(|content| content.spawns().find(|spawn| spawn.guid.0 == id.0)))
    }

    /// The weenie that is named, itself or by one of its spawns.
    pub(crate) fn weenie(&self, target: &Target) -> anyhow::Result<Option<&Weenie>> {
        let name = match (target, self.spawn(target)?) {
            (Target::Weenie(name), _) => name.clone(),
            (_, Some(spawn)) => spawn.class_id.0.to_string(),
            _ => return Ok(None),
        };
        let content = self.content()?.context("weenies are the server's; name its SQL files with --content DIR")?;
        let found = name.parse().map_or_else(|_| content.weenie_named(&name), |id| content.weenie(WeenieClassId(id)));
        found.map(Some).with_context(|| format!("the content has no weenie {name}; `find TEXT` searches their names"))
    }

    /// The id of the record that a target comes to, which need not be there. An object gives its model, and a place its
    /// indoor cell or its landblock.
    pub(crate) fn resolve(&self, target: &Target) -> anyhow::Result<DataId> {
        let record_of_cell = |cell: CellId| {
            if cell.is_indoors() { DataId(cell.0) } else { LandBlock::id_of(cell.landblock()).untyped() }
        };
        if let Some(weenie) = self.weenie(target)? {
            return weenie.setup().with_context(|| format!("{} has no model", weenie_id(weenie.class_id)));
        }
        let is_there = |id: DataId| self.find(id).is_ok();
        let id = match *target {
            Target::Entity(id) => return Ok(self.entity(id)?.fixture().model_id),
            Target::Place(location) => return Ok(record_of_cell(location.position().cell)),
            Target::Id { hex: Some(hex), decimal: Some(decimal) } if !is_there(hex) && is_there(decimal) => {
                tracing::info!("there is no record {hex}, so {} is read as decimal, which is {decimal}", decimal.0);
                decimal
            }
            Target::Id { hex: Some(id), .. } | Target::Id { decimal: Some(id), .. } => id,
            _ => bail!("that names no record"),
        };
        // A land cell has no record of its own.
        let cell = CellId(id.0);
        let is_land_cell =
            (1..=CELLS_PER_SIDE.pow(2)).contains(&cell.index().into()) && RecordKind::by_range(id).is_none();
        Ok(if is_land_cell && is_there(record_of_cell(cell)) { record_of_cell(cell) } else { id })
    }

    /// The record that a target comes to.
    pub(crate) fn find_target(&self, target: &Target) -> anyhow::Result<File> {
        let id = self.resolve(target)?;
        match target {
            // A cell's id may also be that of a record in the portal dat.
            Target::Place(_) => self.find_cell(id),
            _ => self.find(id),
        }
    }

    /// The landblock that a target is, or is in.
    pub(crate) fn landblock_of(&self, target: &Target) -> anyhow::Result<LandblockId> {
        let cell = match (target, self.spawn(target)?) {
            (_, Some(spawn)) => spawn.position.cell,
            (Target::Entity(id), _) => self.entity(*id)?.fixture().position.cell,
            (Target::Weenie(_), _) => bail!("a weenie is in no one landblock; `show` lists where it stands"),
            _ => CellId(self.resolve(target)?.0),
        };
        Ok(cell.landblock())
    }
}
