//! Which bags of salvage a loot profile lets be combined.

use crate::net::messages::MaterialType;
use crate::profile::lines::parse_real;

/// Those for which workmanship does not matter, by their numbers and in VTClassic's order.
const COMBINED_AT_ANY_WORKMANSHIP: [u32; 25] =
    [10, 14, 16, 17, 18, 19, 22, 25, 29, 30, 36, 37, 41, 47, 35, 27, 26, 21, 15, 13, 50, 49, 34, 52, 51];

/// Bags of one material are combined if their workmanships fall in the same range.
#[derive(Debug, Clone, PartialEq)]
pub struct SalvageCombining {
    /// Such as "1-6, 7-8, 9, 10".
    pub default_ranges: String,
    pub material_ranges: Vec<(MaterialType, String)>,
    /// Bags of these materials are combined until they are worth so many pyreals, and not until they are full.
    pub value_targets: Vec<(MaterialType, i32)>,
}

/// As in a new profile of VTClassic's.
impl Default for SalvageCombining {
    fn default() -> Self {
        Self {
            default_ranges: "1-6, 7-8, 9, 10".into(),
            material_ranges: COMBINED_AT_ANY_WORKMANSHIP.map(|material| (material.into(), "1-10".into())).into(),
            value_targets: Vec::new(),
        }
    }
}

impl SalvageCombining {
    /// Bags of a material may be combined if this is the same for both. A workmanship that lies between two ranges
    /// goes with the lower.
    pub fn range_of(&self, material: MaterialType, workmanship: f32) -> usize {
        let own = self.material_ranges.iter().find(|(known, _)| *known == material);
        let ranges = own.map_or(&self.default_ranges, |(_, ranges)| ranges);
        let starts = ranges.split([',', ';']).filter_map(|range| parse_real(range.split('-').next()?.trim()));
        starts.filter(|start| *start as f32 <= workmanship).count()
    }

    pub fn value_target(&self, material: MaterialType) -> Option<i32> {
        self.value_targets.iter().find(|(known, _)| *known == material).map(|(_, value)| *value)
    }
}

/// How much a file said of salvage. No more is written back, unless more has been set.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum SalvageForm {
    Absent,
    /// That of older files.
    WithoutValues,
    #[default]
    Whole,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_workmanship_between_two_ranges_goes_with_the_lower() {
        let combining = SalvageCombining::default();
        let ranges = |material| [1.0, 6.9, 7.0, 8.5, 9.99, 10.0].map(|quality| combining.range_of(material, quality));
        assert_eq!(ranges(MaterialType::Steel), [1, 1, 2, 2, 3, 4]);
        assert_eq!(ranges(MaterialType::Agate), [1; 6]);
    }
}
