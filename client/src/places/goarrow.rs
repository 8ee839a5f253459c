//! GoArrow's lists of places.
//!
//! The plugin's own `locations.xml` has a `loc` for each, with all in attributes. The atlas that it downloads, such as
//! `data_cod.xml`, has a `location` for each, with all in child elements.

use super::{Place, PlaceKind};
use crate::xml::{Xml, is_called};
use acdream_engine::space::{LandblockId, MapCoordinates};
use acdream_engine::text::counted;
use anyhow::{Context, ensure};
use roxmltree::Node;
use std::path::Path;

const MAX_FILE_BYTES: u64 = 16 << 20;
const MAX_PLACES: usize = 50_000;

#[derive(Debug, PartialEq)]
pub(crate) struct List {
    pub places: Vec<Place>,
    /// How many were read, and why any were not.
    pub report: String,
}

pub(crate) fn read(path: &Path) -> anyhow::Result<List> {
    let text = acdream_engine::files::read_text(path, MAX_FILE_BYTES).map_err(anyhow::Error::from);
    text.and_then(|text| parse(&text)).with_context(|| format!("cannot read {}", path.display()))
}

pub(super) fn parse(text: &str) -> anyhow::Result<List> {
    let xml = Xml::parse(text)?;
    let items: Vec<Node> = xml.elements("loc").chain(xml.elements("location")).collect();
    ensure!(!items.is_empty(), "it has no loc or location, so it is not a list of GoArrow's");
    ensure!(items.len() <= MAX_PLACES, "it has more than {MAX_PLACES} places");
    let mut places = Vec::new();
    let mut faults = Vec::new();
    for item in items {
        match place_of(item) {
            Ok(place) => places.extend(place),
            Err(why) => faults.push((item, why)),
        }
    }
    let mut report = format!("Read {}.", counted(places.len(), "place"));
    if let Some((item, why)) = faults.first() {
        report += &format!(" Left out {}, as on line {}: {why}.", faults.len(), xml.line_of(*item));
    }
    Ok(List { places, report })
}

/// The attribute or the child element of this name, unless it is blank.
fn field<'a>(item: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let attribute = item.attributes().find(|attribute| attribute.name().eq_ignore_ascii_case(name));
    let child = || item.children().find(|child| is_called(child, name))?.text();
    attribute.map(|attribute| attribute.value()).or_else(child).map(str::trim).filter(|text| !text.is_empty())
}

fn coordinate(item: Node, name: &str) -> anyhow::Result<f64> {
    // The plugin writes numbers as Windows' language does, so some have a decimal comma.
    let number = field(item, name).and_then(|text| text.replace(',', ".").parse::<f64>().ok());
    number.filter(|number| number.is_finite()).with_context(|| format!("its {name} is not a number"))
}

fn kind_of(item: Node) -> PlaceKind {
    match field(item, "type").unwrap_or_default().replace(' ', "").to_ascii_lowercase().as_str() {
        "town" => PlaceKind::Town,
        "dungeon" => PlaceKind::Dungeon,
        "lifestone" | "bindstone" => PlaceKind::Lifestone,
        "vendor" => PlaceKind::Vendor,
        "npc" => PlaceKind::Npc,
        other if other.contains("portal") => PlaceKind::Portal,
        _ => PlaceKind::Landmark,
    }
}

/// `None` for a place that is retired, or that the list has no coordinates for.
fn place_of(item: Node) -> anyhow::Result<Option<Place>> {
    let is_retired = field(item, "retired").is_some_and(|word| word.starts_with(['y', 'Y', 't', 'T']));
    if is_retired {
        return Ok(None);
    }
    let name = field(item, "name").context("it has no name")?;
    let (coordinates, dungeon) = if is_called(&item, "loc") {
        let dungeon = field(item, "dungeonId").and_then(|id| id.parse().ok());
        (MapCoordinates { north: coordinate(item, "NS")?, east: coordinate(item, "EW")? }, dungeon)
    } else {
        // The atlas counts its latitude southwards, and its dungeons in hexadecimal.
        let dungeon = field(item, "dungeon_id").and_then(|id| u16::from_str_radix(id, 16).ok());
        (MapCoordinates { north: -coordinate(item, "latitude")?, east: coordinate(item, "longitude")? }, dungeon)
    };
    if coordinates.north == 0.0 && coordinates.east == 0.0 {
        return Ok(None);
    }
    let position = coordinates.position().context("it is off the map")?;
    let leads_to = dungeon.filter(|id| *id != 0).map(LandblockId);
    Ok(Some(Place { leads_to, ..Place::outdoors(name, kind_of(item), position) }))
}
