//! The maps, and the arrow to a destination.

use super::*;
use acdream_engine::space::MapCoordinates;

impl TestClient {
    /// The map's threads take real time, so this has no limit in simulated time.
    fn wait_for_map(&mut self) {
        while self.shows("Drawing the map…") || self.shows("Reading…") {
            self.harness.step();
        }
        self.wait(0.2);
    }

    fn open_map(&mut self) {
        self.press(&[F10]);
        self.wait_for_map();
    }

    fn look_for(&mut self, text: &str) {
        self.fill("Place or coordinates", text);
        self.press(&[Enter]);
    }

    fn destination(&mut self) -> Option<crate::places::Place> {
        self.window().interface.ui_state.map.destination.clone()
    }

    fn enter_the_crypt(&mut self) {
        self.select("Portal to the Crypt");
        self.press(&[KeyR]);
        self.wait_until(|client| client.state().position().unwrap().cell.landblock().0 == 0x0125);
        self.wait_until(|client| client.state().phase == Phase::Playing);
    }
}

#[test]
fn typed_coordinates_become_the_destination_and_the_distance_falls_on_the_way() {
    let mut client = TestClient::new();
    client.open_map();
    client.fill("Place or coordinates", "142N, 3E");
    assert!(client.shows("off the map"));
    client.click("World");
    client.look_for("42.1n 34.6e");
    assert!(client.shows("42.1N, 34.6E") && client.shows("240 m E"));
    client.press(&[F10]);
    let player = client.window().player;
    client.window().world.face(player, 90.0);
    client.hold(KeyW, true);
    client.wait_for_text("235 m E");
    client.click("Forget the destination");
    assert!(!client.shows("42.1N, 34.6E"));
}

#[test]
fn a_click_marks_the_ground_under_it_however_the_map_is_zoomed_and_dragged() {
    let mut client = TestClient::new();
    client.open_map();
    let centre = client.find("World map");
    let clicked = |client: &mut TestClient, offset| {
        client.click_at(centre + offset);
        MapCoordinates::of(&client.destination().unwrap().position).to_string()
    };
    // A map unit is 240 m, and 38.4 points at first.
    assert_eq!(clicked(&mut client, egui::vec2(76.8, 38.4)), "41.1N, 35.6E");
    client.click("Zoom in");
    assert_eq!(clicked(&mut client, egui::vec2(-76.8, 76.8)), "41.1N, 32.6E");
    client.drag_between(centre, centre + egui::vec2(76.8, 0.0));
    assert_eq!(clicked(&mut client, egui::vec2(-76.8, 76.8)), "41.1N, 31.6E");
    client.click("Follow me");
    assert_eq!(clicked(&mut client, egui::vec2(76.8, 76.8)), "41.1N, 34.6E");
    client.button(centre, PointerButton::Secondary, &[true, false]);
    assert_eq!(client.destination(), None);
}

#[test]
fn places_are_found_that_were_seen_or_that_goarrow_lists() {
    let mut client = TestClient::new();
    client.open_map();
    client.look_for("smith");
    assert_eq!(client.destination().unwrap().name, "Smith");
    client.look_for("saltmarsh");
    assert!(client.shows("No such place"));

    client.click("Places");
    client.fill("The path of locations.xml", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/locations.xml"));
    client.press(&[Enter]);
    client.wait_for_map();
    assert!(client.shows("Read 4 places."));
    client.fill("Place or coordinates", "salt");
    client.click("Saltmarsh");
    assert!(client.shows("26.0 km SW"));
    client.enter_the_crypt();
    assert!(client.shows("Old Crypt · Level 1 of 1") && client.shows("Outside"));
}

#[test]
fn a_dungeon_has_its_plan_and_a_death_there_is_found_again() {
    let mut client = TestClient::new();
    client.open_map();
    assert!(!client.shows("Point to my corpse"));
    client.enter_the_crypt();
    let centre = client.find("Floor plan");
    // The passage runs north, at 4 points a metre. East of it is rock.
    client.click_at(centre + egui::vec2(150.0, 0.0));
    assert_eq!(client.destination(), None);
    client.click_at(centre - egui::vec2(0.0, 48.0));
    assert!(client.shows("Your mark") && client.shows("12 m N"));

    let died_at = client.state().position().unwrap();
    let player = client.window().player;
    client.command_as(player, Command::Die);
    client.wait_for_text("World map");
    client.click("Point to my corpse");
    assert!(client.shows("Your corpse") && client.shows("In a dungeon"));
    assert!(client.destination().unwrap().position.offset_to(&died_at).length() < 1.0);
}

#[test]
fn a_buildings_levels_are_gone_through() {
    let mut client = TestClient::new();
    client.window().world = Simulation::new(Some("0xA9B40109 [108 59 94.105]"));
    client.window().world.join("ash");
    client.wait(0.3);
    client.open_map();
    client.click("Indoors");
    assert!(client.shows("Level 1 of 2"));
    client.click("The level above");
    assert!(client.shows("Level 2 of 2"));
}

#[test]
fn coordinates_that_are_clicked_in_chat_become_the_destination() {
    let mut client = TestClient::new();
    client.window().interface.handle_event(&Event::Chat(ChatLine::notice("43.1N, 33.6E is the place".into())));
    client.wait(0.2);
    let line = client.harness.get_by_label_contains("is the place").rect();
    client.click_at(line.left_center() + egui::vec2(20.0, 0.0));
    assert!(client.shows("245 m N"));
}
