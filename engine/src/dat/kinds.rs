//! The 53 types of record, and which ids they have.

use super::{DatKind, DataId, records};
use crate::wire::{self, Describe, FieldPath, Json, Node, Observer, Reader, RebuildError, RecordPart, Wire, Writer};
use std::fmt;

/// A type that a whole file decodes to.
pub trait Record: Wire + Describe + Send + Sync + 'static {
    const KIND: RecordKind;
}

macro_rules! kinds {
    ($($name:ident: $dat:ident $([$ids:pat])?;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        /// The type of a record.
        pub enum RecordKind {
            $($name),*
        }

        impl RecordKind {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name)),*
                }
            }

            /// The dat where records of this type usually live.
            pub fn dat(self) -> DatKind {
                match self {
                    $(Self::$name => DatKind::$dat),*
                }
            }

            /// The type of an id outside the cell dat, where its top byte or so decides.
            pub fn by_range(id: DataId) -> Option<Self> {
                match id.0 {
                    $($($ids => Some(Self::$name),)?)*
                    _ => None,
                }
            }
        }

        /// A record of any type.
        #[derive(Debug, Clone, PartialEq)]
        #[allow(clippy::large_enum_variant, reason = "a record is used and dropped at once, so a box only costs")]
        pub enum AnyRecord {
            $($name(records::$name),)*
            /// A landblock's file may have no bytes at all.
            Empty,
        }

        impl AnyRecord {
            pub(super) fn read(kind: RecordKind, reader: Reader<'_, impl Observer>) -> wire::Result<Self> {
                match kind {
                    RecordKind::LandBlock if reader.rest().is_empty() => Ok(Self::Empty),
                    $(RecordKind::$name => reader.read_to_end().map(Self::$name)),*
                }
            }

            pub(super) fn write(&self, writer: &mut Writer) {
                match self {
                    $(Self::$name(record) => record.write(writer),)*
                    Self::Empty => {}
                }
            }

            /// Encodes the record as it would be stored.
            pub fn to_bytes(&self) -> wire::Result<Vec<u8>> {
                let mut writer = Writer::default();
                self.write(&mut writer);
                writer.finish()
            }

            /// The record that the JSON of a description stands for.
            #[inline]
            pub fn rebuild(kind: RecordKind, json: Json<'_>) -> Result<Self, RebuildError> {
                match kind {
                    RecordKind::LandBlock if matches!(json, Json::Null) => Ok(Self::Empty),
                    $(RecordKind::$name => RecordPart::rebuild(json).map(Self::$name)),*
                }
            }

            /// Shows `is_wanted` each id that the record holds, its own included, until one is wanted. It gives that
            /// one's field. This is many times faster than a description.
            pub fn find_reference(&self, mut is_wanted: impl FnMut(DataId) -> bool) -> Option<FieldPath> {
                let is_wanted = &mut |id| is_wanted(DataId(id));
                match self {
                    $(Self::$name(record) => record.find_reference(is_wanted).break_value(),)*
                    Self::Empty => None,
                }
            }
        }

        impl Describe for AnyRecord {
            fn describe(&self) -> Node {
                match self {
                    $(Self::$name(record) => record.describe(),)*
                    Self::Empty => Node::Absent,
                }
            }
        }

        $(impl Record for records::$name {
            const KIND: RecordKind = RecordKind::$name;
        })*
    };
}

kinds! {
    GfxObj: Portal [0x0100_0000..=0x0100_FFFF];
    Setup: Portal [0x0200_0000..=0x0200_FFFF];
    Animation: Portal [0x0300_0000..=0x0300_FFFF];
    Palette: Portal [0x0400_0000..=0x0400_FFFF];
    SurfaceTexture: Portal [0x0500_0000..=0x05FF_FFFF];
    RenderSurface: Portal [0x0600_0000..=0x07FF_FFFF];
    Surface: Portal [0x0800_0000..=0x0800_FFFF];
    MotionTable: Portal [0x0900_0000..=0x0900_FFFF];
    Wave: Portal [0x0A00_0000..=0x0A00_FFFF];
    Environment: Portal [0x0D00_0000..=0x0D00_FFFF];
    CharGen: Portal [0x0E00_0002..=0x0E00_0002];
    VitalTable: Portal [0x0E00_0003..=0x0E00_0003];
    SkillTable: Portal [0x0E00_0004..=0x0E00_0004];
    ChatPoseTable: Portal [0x0E00_0007..=0x0E00_0007];
    ObjectHierarchy: Portal [0x0E00_000D..=0x0E00_000D];
    SpellTable: Portal [0x0E00_000E..=0x0E00_000E];
    SpellComponentTable: Portal [0x0E00_000F..=0x0E00_000F];
    ExperienceTable: Portal [0x0E00_0018..=0x0E00_0018];
    BadDataTable: Portal [0x0E00_001A..=0x0E00_001A];
    ContractTable: Portal [0x0E00_001D..=0x0E00_001D];
    TabooTable: Portal [0x0E00_001E..=0x0E00_001E];
    NameFilterTable: Portal [0x0E00_0020..=0x0E00_0020];
    QualityFilter: Portal [0x0E01_0000..=0x0E01_FFFF];
    PalSet: Portal [0x0F00_0000..=0x0F00_FFFF];
    ClothingTable: Portal [0x1000_0000..=0x1000_FFFF];
    GfxObjDegradeInfo: Portal [0x1100_0000..=0x1100_FFFF];
    Scene: Portal [0x1200_0000..=0x1200_FFFF];
    Region: Portal [0x1300_0000..=0x1300_FFFF];
    MasterInputMap: Portal [0x1400_0000..=0x1400_FFFF];
    RenderTexture: Portal [0x1500_0000..=0x15FF_FFFF];
    RenderMaterial: Portal [0x1600_0000..=0x16FF_FFFF];
    MaterialModifier: Portal [0x1700_0000..=0x17FF_FFFF];
    MaterialInstance: Portal [0x1800_0000..=0x18FF_FFFF];
    SoundTable: Portal [0x2000_0000..=0x2000_FFFF];
    LayoutDesc: Local [0x2100_0000..=0x21FF_FFFF];
    EnumMapper: Portal [0x2200_0000..=0x22FF_FFFF];
    StringTable: Local [0x2300_0000..=0x24FF_FFFF];
    EnumIDMap: Portal [0x2500_0000..=0x25FF_FFFF];
    ActionMap: Portal [0x2600_0000..=0x2600_FFFF];
    DualEnumIDMap: Portal [0x2700_0000..=0x27FF_FFFF];
    CombatTable: Portal [0x3000_0000..=0x3000_FFFF];
    LanguageString: Portal [0x3100_0000..=0x3100_FFFF];
    ParticleEmitter: Portal [0x3200_0000..=0x3200_FFFF];
    PhysicsScript: Portal [0x3300_0000..=0x3300_FFFF];
    PhysicsScriptTable: Portal [0x3400_0000..=0x3400_FFFF];
    MasterProperty: Portal [0x3900_0001..=0x3900_0001];
    Font: Portal [0x4000_0000..=0x4000_0FFF];
    LanguageInfo: Local [0x4100_0000..=0x41FF_FFFF];
    DBProperties: Portal [0x7800_0000..=0x7FFF_FFFF];
    LandBlock: Cell;
    LandBlockInfo: Cell;
    EnvCell: Cell;
    Iteration: Portal [0xFFFF_0001];
}

impl RecordKind {
    /// Whether such a record begins with its own id.
    pub fn begins_with_id(self) -> bool {
        !matches!(self, Self::Surface | Self::LanguageInfo | Self::Iteration)
    }

    /// The type of an id in a dat. Cell ids begin with any byte, so the dat matters.
    pub fn of(dat: DatKind, id: DataId) -> Option<Self> {
        match (dat, id.0 & 0xFFFF) {
            (DatKind::Cell, 0xFFFF) => Some(Self::LandBlock),
            (DatKind::Cell, 0xFFFE) => Some(Self::LandBlockInfo),
            (DatKind::Cell, 0x100..) => Some(Self::EnvCell),
            (DatKind::Cell, _) => (id == records::Iteration::ID).then_some(Self::Iteration),
            _ => Self::by_range(id),
        }
    }
}

impl fmt::Display for RecordKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
