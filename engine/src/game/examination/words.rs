//! The words for the values of properties.

use crate::net::messages::{DamageType, EquipmentSet, HeritageGroup};
use crate::text::counted;
use crate::wire::camel_case_words;
use std::fmt::Display;

/// "PhyntosWasp" becomes "Phyntos Wasp". A value that has no name stays a number.
pub(super) fn spaced(name: impl Display) -> String {
    camel_case_words(&name.to_string()).collect::<Vec<_>>().join(" ")
}

pub(super) fn listed(parts: impl IntoIterator<Item = impl Into<String>>) -> Option<String> {
    Some(parts.into_iter().map(Into::into).collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
}

pub(super) fn damage_kinds(kinds: DamageType) -> String {
    kinds.iter().map(|kind| kind.name().to_lowercase()).collect::<Vec<_>>().join(" or ")
}

pub(super) fn heritage(heritage: HeritageGroup) -> String {
    match heritage {
        HeritageGroup::Gharundim => "Gharu'ndim".into(),
        HeritageGroup::Shadowbound => "Umbraen".into(),
        HeritageGroup::Gearknight => "Gear Knight".into(),
        HeritageGroup::Olthoi => "Olthoi Soldier".into(),
        HeritageGroup::OlthoiAcid => "Olthoi Spitter".into(),
        other => spaced(other),
    }
}

pub(super) fn equipment_set(set: EquipmentSet) -> String {
    let name = spaced(set.to_string().replace('_', ""));
    let is_of_a_calling = (u32::from(EquipmentSet::Soldiers)..=u32::from(EquipmentSet::Crafters)).contains(&set.into());
    match (name.strip_prefix("Cloak "), name.strip_suffix('s')) {
        (Some(skill), _) => format!("Weave of {skill}"),
        (_, Some(calling)) if is_of_a_calling => format!("{calling}'s"),
        _ => name,
    }
}

/// Its two largest units, such as "2 days 5 hours".
pub(super) fn duration(seconds: u64) -> String {
    const UNITS: [(u64, &str); 4] = [(86_400, "day"), (3600, "hour"), (60, "minute"), (1, "second")];
    let mut left = seconds;
    let mut parts = Vec::new();
    for (length, unit) in UNITS.into_iter().skip_while(|(length, _)| *length > seconds.max(1)).take(2) {
        if left >= length || parts.is_empty() {
            parts.push(counted(left / length, unit));
        }
        left %= length;
    }
    parts.join(" ")
}

pub(super) fn percent(share: f64) -> String {
    format!("{}%", (share * 1000.0).round() / 10.0)
}

#[test]
fn durations_sets_and_names_read_as_a_player_says_them() {
    let times = [0, 1, 60, 90, 3600, 190_000].map(duration);
    assert_eq!(times, ["0 seconds", "1 second", "1 minute", "1 minute 30 seconds", "1 hour", "2 days 4 hours"]);
    let sets = [EquipmentSet::Soldiers, EquipmentSet::Dexterous, EquipmentSet::CloakWarMagic, EquipmentSet::Other(900)];
    assert_eq!(sets.map(equipment_set), ["Soldier's", "Dexterous", "Weave of War Magic", "900"]);
}
