//! Which probes are on.

bitflags::bitflags! {
    /// A set of probes.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Probes: u8 {
        const RESOLVE = 0x1;
        const CELL = 0x2;
        const BUILDING = 0x4;
        const BSP = 0x8;
        const CHILD_CELL = 0x10;
    }
}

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
        names.split(',').map(str::trim).filter(|name| !name.is_empty()).map(probe).collect()
    }
}
