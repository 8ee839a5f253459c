//! Which probes are on.

use super::Cursor;
use std::fmt::{self, Display, Formatter};

bitflags::bitflags! {
    /// A set of probes.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Probes: u16 {
        const RESOLVE = 0x1;
        const CELL = 0x2;
        const BUILDING = 0x4;
        const BSP = 0x8;
        const CHILD_CELL = 0x10;
        const PES = 0x20;
        /// Prints nothing itself, and adds the tick to the lines of the others.
        const TICK = 0x40;
        /// This and the next limit the probes of steps to one mover, or together to two.
        const ONLY_PLAYER = 0x80;
        const ONLY_SELECTED = 0x100;
    }
}

/// The name of the empty set.
const NONE: &str = "none";

impl Probes {
    /// Each probe with its name, as options spell it.
    pub fn names() -> impl Iterator<Item = (String, Self)> {
        Self::all().iter_names().map(|(name, probe)| (name.to_lowercase().replace('_', "-"), probe))
    }

    /// Those whose `ACDREAM_PROBE_` variable is exactly 1.
    pub fn from_environment() -> Self {
        let is_on = |name: &str| std::env::var_os(format!("ACDREAM_PROBE_{name}")).is_some_and(|value| value == "1");
        Self::all().iter_names().filter(|(name, _)| is_on(name)).map(|(_, probe)| probe).collect()
    }
}

/// Names with commas between them, in any letter case.
impl std::str::FromStr for Probes {
    type Err = String;
    fn from_str(names: &str) -> Result<Self, String> {
        let known = || Self::names().map(|(name, _)| name).collect::<Vec<_>>().join(", ");
        let probe = |name: &str| {
            Self::from_name(&name.to_uppercase().replace('-', "_"))
                .ok_or_else(|| format!("{name:?} is no probe; there are {}", known()))
        };
        let names = names.split(',').map(str::trim);
        names.filter(|name| !name.is_empty() && !name.eq_ignore_ascii_case(NONE)).map(probe).collect()
    }
}

/// As they are parsed.
impl Display for Probes {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let names: Vec<String> =
            Self::names().filter(|(_, probe)| self.contains(*probe)).map(|(name, _)| name).collect();
        if names.is_empty() { f.write_str(NONE) } else { f.write_str(&names.join(",")) }
    }
}

impl<'de> serde::Deserialize<'de> for Probes {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

/// The probes have been switched during play, and these are now on: `[probes]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ProbeSwitch(pub Probes);

impl ProbeSwitch {
    /// A name that only a later release knows is passed over.
    pub(super) fn parse(cursor: &mut Cursor<'_>) -> Self {
        let names = String::from_utf8_lossy(cursor.field("on=", Cursor::word));
        Self(names.split(',').filter_map(|name| name.parse::<Probes>().ok()).collect())
    }
}

impl Display for ProbeSwitch {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "[probes] on={}", self.0)
    }
}
