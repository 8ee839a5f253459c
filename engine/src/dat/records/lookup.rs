//! Records about other records and numbers: names of enums, lists of ids, and a dat's own version.

use super::prelude::*;

/// The names of an enum's values.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct EnumMapper {
    pub id: DataId,
    pub base_enum_map: Id<EnumMapper>,
    #[wire(with = Indexed(Narrow))]
    pub id_to_string_map: Table<u32, String>,
}

/// The record that each value of an enum stands for.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct EnumIDMap {
    pub id: DataId,
    #[wire(with = Indexed(Plain))]
    pub client_enum_to_id: Table<u32, DataId>,
    #[wire(with = Indexed(Narrow))]
    pub client_enum_to_name: Table<u32, String>,
    #[wire(with = Indexed(Plain))]
    pub server_enum_to_id: Table<u32, DataId>,
    #[wire(with = Indexed(Narrow))]
    pub server_enum_to_name: Table<u32, String>,
}

/// Laid out as an [`EnumIDMap`], and meant to be read in both directions.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct DualEnumIDMap(pub EnumIDMap);

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct BadDataTable {
    pub id: DataId,
    #[wire(with = Bucketed(Plain))]
    pub bad_ids: Table<u32, u32>,
}

/// The menu from which administrators created objects.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct ObjectHierarchy {
    pub id: DataId,
    pub root_node: MenuNode,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct MenuNode {
    #[wire(with = Obfuscated)]
    pub menu_name: String,
    pub wcid: u32,
    #[wire(with = List(0u32, Nested))]
    pub children: Vec<MenuNode>,
}

/// Which of the game's numbered updates a dat holds. The server asks for the same structure at login.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct Iteration {
    pub total: u32,
    #[wire(with = RunsOf(*total))]
    pub runs: Vec<IterationRun>,
}

impl Iteration {
    pub const ID: DataId = DataId(0xFFFF_0001);

    /// The numbers that an update can have. A negative one would be read as the length of a run.
    pub const NUMBERS: std::ops::RangeInclusive<u32> = 1..=i32::MAX as u32;

    /// All of the first `total` updates.
    pub fn up_to(total: u32) -> Self {
        Self { total, runs: vec![IterationRun { first: 1, length: Some(total) }] }
    }

    /// Whether it holds an update.
    pub fn contains(&self, number: u32) -> bool {
        self.runs.iter().any(|run| run.numbers().contains(&number))
    }

    /// These updates and some more, in as few runs as can be.
    pub fn with(&self, added: &[u32]) -> Self {
        let added = added.iter().map(|number| IterationRun { first: *number, length: None });
        let mut ranges: Vec<_> = self.runs.iter().copied().chain(added).map(IterationRun::numbers).collect();
        ranges.sort_by_key(|range| range.start);
        ranges.dedup_by(|later, earlier| {
            let touches = later.start <= earlier.end;
            if touches {
                earlier.end = earlier.end.max(later.end);
            }
            touches
        });
        Self {
            total: ranges.iter().map(|range| range.end - range.start).sum(),
            runs: ranges
                .iter()
                .map(|range| IterationRun { first: range.start, length: Some(range.end - range.start) })
                .collect(),
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct IterationRun {
    pub first: u32,
    /// `None` for one update that is stored alone.
    pub length: Option<u32>,
}

impl IterationRun {
    fn numbers(self) -> std::ops::Range<u32> {
        self.first..self.first.saturating_add(self.length.unwrap_or(1))
    }
}

impl Describe for IterationRun {
    fn describe(&self) -> Node {
        let alone = self.length.is_none().then_some(true);
        Node::of_fields(&[("first", &self.first), ("length", &self.length.unwrap_or(1)), ("alone", &alone)])
    }
    fn add_words(words: &mut Vec<&'static str>) {
        words.extend(["first", "length", "alone"]);
    }
}

impl RecordPart for IterationRun {
    fn rebuild(json: Json<'_>) -> std::result::Result<Self, RebuildError> {
        let mut fields = JsonFields::of(json, &["first", "length", "alone"])?;
        let length = fields.take("length")?;
        let is_alone = fields.take::<Option<bool>>("alone")? == Some(true) && length == 1;
        Ok(Self { first: fields.take("first")?, length: (!is_alone).then_some(length) })
    }
}

/// Runs until they add up to the total. Each is a negative length and its first update, or one update alone.
struct RunsOf(u32);

impl Codec<Vec<IterationRun>> for RunsOf {
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<Vec<IterationRun>> {
        let mut runs = Vec::new();
        let mut left = self.0;
        while left > 0 {
            reader.open_item(runs.len());
            let run = match reader.read::<i32>()? {
                length @ ..0 => IterationRun { first: reader.read()?, length: Some(length.unsigned_abs()) },
                alone => IterationRun { first: alone.cast_unsigned(), length: None },
            };
            reader.close();
            left = left.saturating_sub(run.length.unwrap_or(1));
            runs.push(run);
        }
        Ok(runs)
    }
    fn encode(&self, runs: &Vec<IterationRun>, writer: &mut Writer) {
        for run in runs {
            if let Some(length) = run.length {
                writer.write(&length.wrapping_neg());
            }
            writer.write(&run.first);
        }
    }
}
