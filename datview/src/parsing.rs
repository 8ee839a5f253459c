//! Reads ranges of ids and names of things, as the command line and imported JSON give them.

use acdream_engine::dat::records::Placement;
use acdream_engine::dat::{DatKind, DataId, RecordKind};
use std::ops::RangeInclusive;

/// So few digits name a landblock.
pub(crate) const LANDBLOCK_DIGITS: usize = 4;

/// The text without its `0x`.
pub(crate) fn hex_digits(text: &str) -> &str {
    let text = text.trim();
    text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")).unwrap_or(text)
}

/// The ids that begin with some digits.
fn ids_beginning(text: &str) -> Result<RangeInclusive<DataId>, String> {
    let start = text.parse::<DataId>()?.0;
    let open_bits = 4 * 8_usize.saturating_sub(hex_digits(text).len());
    Ok(DataId(start << open_bits)..=DataId(start << open_bits | ((1 << open_bits) - 1)))
}

pub(crate) fn id_range(text: &str) -> Result<RangeInclusive<DataId>, String> {
    /// An id is often written without its leading zero.
    const WHOLE_ID_DIGITS: usize = 7;
    let Some((first, last)) = text.split_once("..").or_else(|| text.split_once(['-', '–'])) else {
        return ids_beginning(text);
    };
    let last = last.trim_start_matches('=');
    let has_whole_id = [first, last].iter().any(|end| hex_digits(end).len() >= WHOLE_ID_DIGITS);
    let ids_of = |end: &str| match hex_digits(end).len() {
        0 if end.trim().is_empty() => Ok(DataId(0)..=DataId(u32::MAX)),
        length if length == LANDBLOCK_DIGITS || !has_whole_id => ids_beginning(end),
        _ => end.parse().map(|id| id..=id),
    };
    let range = *ids_of(first)?.start()..=*ids_of(last)?.end();
    if range.is_empty() { Err("the range ends before it begins".into()) } else { Ok(range) }
}

/// The choice of that name, in any letter case and with any hyphens or underscores.
pub(crate) fn one_of<T: Copy>(
    text: &str,
    choices: impl Iterator<Item = (&'static str, T)> + Clone,
) -> Result<T, String> {
    let wanted = text.trim().replace(['_', '-'], "");
    let found = choices.clone().find(|(name, _)| name.eq_ignore_ascii_case(&wanted));
    let Some((_, choice)) = found else {
        let names: Vec<&str> = choices.map(|(name, _)| name).collect();
        return Err(format!("expected one of {}", names.join(", ")));
    };
    Ok(choice)
}

pub(crate) fn dat_kind(text: &str) -> Result<DatKind, String> {
    one_of(text, DatKind::ALL.into_iter().map(|dat| (dat.name(), dat)))
}

pub(crate) fn record_kind(text: &str) -> Result<RecordKind, String> {
    /// The names that ACE and ACViewer have for some types.
    const OTHER_NAMES: [(&str, RecordKind); 16] = [
        ("Texture", RecordKind::RenderSurface),
        ("SetupModel", RecordKind::Setup),
        ("PaletteSet", RecordKind::PalSet),
        ("DegradeInfo", RecordKind::GfxObjDegradeInfo),
        ("RegionDesc", RecordKind::Region),
        ("CellLandblock", RecordKind::LandBlock),
        ("ParticleEmitterInfo", RecordKind::ParticleEmitter),
        ("XpTable", RecordKind::ExperienceTable),
        ("SecondaryAttributeTable", RecordKind::VitalTable),
        ("CombatManeuverTable", RecordKind::CombatTable),
        ("SpellComponentsTable", RecordKind::SpellComponentTable),
        ("GeneratorTable", RecordKind::ObjectHierarchy),
        ("BadData", RecordKind::BadDataTable),
        ("DidMapper", RecordKind::EnumIDMap),
        ("DualDidMapper", RecordKind::DualEnumIDMap),
        ("String", RecordKind::LanguageString),
    ];
    one_of(text, OTHER_NAMES.into_iter())
        .or_else(|_| one_of(text, RecordKind::ALL.iter().map(|kind| (kind.name(), *kind))))
}

pub(crate) fn placement(text: &str) -> Result<Placement, String> {
    let named = Placement::NAMED.iter().filter_map(|placement| Some((placement.name()?, *placement)));
    text.trim().parse::<u32>().map(Placement::from).or_else(|_| one_of(text, named))
}
