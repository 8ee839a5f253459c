//! Reading, keeping and finding places.

use super::*;
use acdream_engine::space::Location;
use acdream_tests::simulation::sandbox_blocks;
use proptest::prelude::*;
use std::fs;

const LIST: &str = include_str!("../../tests/data/locations.xml");
/// As version 1 wrote it. Later releases must go on reading it.
const SEEN_1: &str = include_str!("../../tests/data/places-1.json");

fn at(location: &str) -> Position {
    location.parse::<Location>().unwrap().position()
}

fn described(places: &[Place]) -> Vec<String> {
    places
        .iter()
        .map(|place| format!("{} {:?} {}", place.name, place.kind, MapCoordinates::of(&place.position)))
        .collect()
}

#[test]
fn the_plugins_list_and_the_atlas_give_the_same_places() {
    let list = goarrow::parse(LIST).unwrap();
    let expected = [
        "Millbrook Town 42.9N, 34.4E",
        "Old Crypt Dungeon 42.2N, 33.7E",
        "Millbrook to Saltmarsh Portal 42.8N, 34.6E",
        "Saltmarsh Town 12.5S, 60.0W",
    ];
    assert_eq!(described(&list.places), expected);
    assert_eq!((list.places[1].leads_to, list.report.as_str()), (Some(LandblockId(0x0125)), "Read 4 places."));

    let atlas = "<atlas><headers><header>id</header></headers>
        <location><latitude>-42.200</latitude><longitude>33.700</longitude><name> Old
          Crypt</name><type>Dungeon</type><dungeon_id>0125</dungeon_id><retired>N</retired></location>
        <location><latitude>-42.8</latitude><longitude>34.6</longitude><name>Millbrook to Saltmarsh</name>
          <type>Town Portal</type><dungeon_id/></location>
        <location><latitude>1</latitude><longitude>1</longitude><name>Gone</name><retired>Y</retired></location></atlas>";
    assert_eq!(goarrow::parse(atlas).unwrap().places, list.places[1..3]);
}

#[test]
fn a_list_as_people_and_other_languages_save_it_reads_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("locations.xml");
    let shouted = LIST.replace("loc ", "LOC ").replace("loc>", "LOC>").replace(" NS=", " ns=").replace("Town", "TOWN");
    let windows = format!("\u{FEFF}\n\n{}", shouted.replace("42.", "42,")).replace('\n', "\r\n");
    for bytes in [windows.encode_utf16().flat_map(u16::to_le_bytes).collect(), windows.into_bytes()] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(goarrow::read(&path).unwrap(), goarrow::parse(LIST).unwrap());
    }
}

#[test]
fn a_bad_place_is_named_by_its_line_and_a_bad_list_by_its_cause() {
    let report = |good: &str, bad: &str| goarrow::parse(&LIST.replace(good, bad)).unwrap().report;
    assert_eq!(report("42.2", "NaN"), "Read 3 places. Left out 1, as on line 4: its NS is not a number.");
    assert_eq!(report("34.4", "1e30"), "Read 3 places. Left out 1, as on line 3: it is off the map.");
    let refusal = |text: &str| goarrow::parse(text).unwrap_err().to_string();
    assert_eq!(refusal(&LIST[..200]), "it is not XML");
    assert!(refusal("<ArrayOfServerItem/>").contains("not a list of GoArrow's"));
    assert!(refusal(&"<loc>".repeat(99)).contains("nested"));
    assert!(refusal(&format!("<a>{}</a>", "<loc/>".repeat(50_001))).contains("more than 50000"));
}

#[test]
fn a_search_puts_a_whole_name_first_and_then_towns() {
    let list = goarrow::parse(LIST).unwrap().places;
    let again = Place::outdoors("MILLBROOK", PlaceKind::Town, at("42.9N, 34.5E"));
    let places = merge(list.iter().chain([&again]));
    assert_eq!(places.len(), 4);
    let names = |words| search(&places, words, &at("42.1N, 33.6E")).into_iter().map(|index| &places[index].name);
    assert!(names("salt").eq(["Saltmarsh", "Millbrook to Saltmarsh"]));
    assert!(names(" SALT  mill").eq(["Millbrook to Saltmarsh"]));
    assert_eq!(names("nowhere").count(), 0);
}

#[test]
fn the_dats_name_the_starting_towns_and_tell_a_dungeon_from_an_inn() {
    let blocks = sandbox_blocks();
    assert!(described(&in_dats(blocks.assets())).contains(&"The Crossroads Town 42.1N, 33.6E".into()));
    let cells = [0xA9B4_0019, 0xA9B4_0100, 0x0125_0100];
    assert_eq!(cells.map(|cell| is_in_dungeon(blocks.assets(), CellId(cell))), [false, false, true]);
}

#[test]
fn an_examined_portal_tells_where_it_leads() {
    let place = seen::destination_of("Portal to Holtburg (42.1N, 33.6E).").unwrap();
    assert_eq!(described(&[place]), ["Holtburg Landmark 42.1N, 33.6E"]);
    assert_eq!(seen::destination_of("Holtburg Dungeon"), None);
}

#[test]
fn version_1_opens_whole_and_two_clients_add_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = SeenPlaces::file_for(folder.path(), "[::1]:9000");
    assert!(path.ends_with("places/___1__9000.json"));
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, SEEN_1).unwrap();
    let mut one = SeenPlaces::open(path.clone());
    let mut other = SeenPlaces::open(path.clone());
    one.add(0x7A9B_4000, Place::outdoors("Smith", PlaceKind::Vendor, at("42.1N, 33.6E")));
    other.add(0x7A9B_4001, Place::outdoors("Guard\n\u{1B}", PlaceKind::Npc, at("40N, 30E")));
    other.add(0x7A9B_4002, Place::outdoors("Nowhere", PlaceKind::Npc, Position::default()));
    drop((one, other));
    let again = SeenPlaces::open(path);
    let places: Vec<_> = again.iter().map(|place| (place.name.as_str(), place.is_in_dungeon)).collect();
    assert_eq!(places, [("Surface", true), ("Smith", false), ("Guard", false)]);
    assert_eq!(again.iter().next().unwrap().position.frame.origin.y, -34.0);
}

#[test]
fn a_file_that_is_damaged_or_of_a_later_release_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("places.json");
    for (text, why) in [(&SEEN_1[..60], "line 6"), (r#"{"version": 2, "places": {}}"#, "version 2")] {
        fs::write(&path, text).unwrap();
        let mut seen = SeenPlaces::open(path.clone());
        seen.add(0x7A9B_4000, Place::outdoors("Smith", PlaceKind::Vendor, at("42.1N, 33.6E")));
        seen.save();
        assert!(seen.error.as_ref().unwrap().contains(why), "{:?}", seen.error);
        assert_eq!((fs::read_to_string(&path).unwrap().as_str(), seen.iter().count()), (text, 1));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(9), ..Default::default() })]

    #[test]
    fn damage_anywhere_in_a_list_gives_places_on_the_map_or_a_reason(
        at in 0..LIST.len(),
        cut in 0..9usize,
        new in "[ -~\né]{0,4}|[0-9e.,-]{1,6}",
    ) {
        let text = format!("{}{new}{}", &LIST[..at], &LIST[(at + cut).min(LIST.len())..]);
        for place in goarrow::parse(&text).map(|list| list.places).unwrap_or_default() {
            let MapCoordinates { north, east } = MapCoordinates::of(&place.position);
            prop_assert!(north.abs() < 103.0 && east.abs() < 103.0 && !place.name.contains('\n'));
        }
    }
}
