//! Faults that other clients shipped.

use super::*;

fn draft(client: &TestClient) -> String {
    client.harness.get_by_label("Chat").value().unwrap_or_default()
}

fn is_moving(client: &mut TestClient) -> bool {
    client.wait(0.5);
    let before = client.position();
    client.wait(0.3);
    client.position().distance(before) > 0.1
}

/// egui-winit turns Ctrl+V into a paste and no text. It is for us to let that through, and to add nothing.
#[test]
fn ctrl_v_pastes_and_does_nothing_else() {
    let client = &mut TestClient::new();
    let autorun = crate::input::ActionId::try_from("autorun".to_owned()).unwrap();
    for chord in ["V", "Ctrl+V"] {
        client.window().settings.keys.bind(autorun, chord.parse().unwrap());
    }
    client.press(&[Enter]);
    client.hold(ControlLeft, true);
    client.key(KeyV, true, vec![egui::Event::Paste("42.1N, 33.6E".into())]);
    for key in [KeyV, ControlLeft] {
        client.hold(key, false);
    }
    assert!(!is_moving(client));
    assert_eq!(draft(client), "42.1N, 33.6E");
}

#[test]
fn typing_in_chat_moves_nobody() {
    let client = &mut TestClient::new();
    // With no frame between, as on a slow machine.
    for (key, is_down) in [(Enter, true), (Enter, false), (KeyW, true), (KeyQ, true)] {
        client.hold(key, is_down);
    }
    assert!(!is_moving(client));
    for key in [KeyW, KeyQ] {
        client.hold(key, false);
    }
    client.press(&[Enter]);
    client.wait_for_text("\"wq\"");
    client.hold(KeyW, true);
    assert!(is_moving(client) && draft(client).is_empty());
}

#[test]
fn clicking_chat_does_not_stop_a_run_and_the_held_key_types_nothing() {
    let client = &mut TestClient::new();
    client.hold(KeyX, true);
    client.click("Chat");
    client.hold(KeyX, true);
    assert!(is_moving(client) && draft(client).is_empty());
    client.hold(KeyX, false);
    assert!(!is_moving(client));

    client.press(&[Tab]);
    client.press(&[KeyQ]);
    client.click("Chat");
    client.press(&[KeyS]);
    assert!(is_moving(client) && draft(client) == "s");
}

#[test]
fn a_selection_stays_on_its_text_as_lines_arrive() {
    let client = &mut TestClient::new();
    let receive_lines = |client: &mut TestClient, lines: std::ops::Range<u32>| {
        for number in lines {
            client.window().interface.handle_event(&Event::Chat(ChatLine::notice(format!("Line {number}"))))
        }
        client.wait(0.2);
    };
    receive_lines(client, 0..1200);
    let [from, to] = ["Line 1197", "Line 1198"].map(|label| client.harness.get_by_label(label).rect());
    client.drag_between(from.left_center() + egui::vec2(1.0, 0.0), to.center());
    // The oldest lines are let go meanwhile.
    receive_lines(client, 1200..10_400);
    assert_eq!(client.harness.get_by_label("Line 1197").rect(), from, "it has not scrolled away");

    client.hold(ControlLeft, true);
    client.key(KeyC, true, vec![egui::Event::Copy]);
    client.harness.step();
    let copied = egui::OutputCommand::CopyText("Line 1197\nLine 1198".into());
    assert_eq!(client.harness.output().platform_output.commands, [copied]);

    client.click_at(egui::pos2(640.0, 200.0));
    assert!(
        client.harness.get_by_label("Line 10399").rect().top() < from.bottom() + 60.0,
        "it follows the lines again"
    );
}

#[test]
fn losing_focus_releases_held_keys() {
    let client = &mut TestClient::new();
    for key in [AltLeft, KeyA] {
        client.hold(key, true);
    }
    assert!(is_moving(client));
    client.window().interface.lose_focus();
    assert!(!is_moving(client));
    client.hold(KeyA, true);
    assert!(!is_moving(client), "with Alt up, it only turns");
}

#[test]
fn a_new_character_loses_no_points_unasked() {
    let client = &mut TestClient::new();
    client.press(&[ShiftLeft, Escape]);
    client.click("New character");
    client.click("Attributes");
    assert!(client.shows("Points left: 0"));
    // The first ready-made profession has 100 Strength, and the middle of the slider is less.
    let slider = client.harness.get_by_role_and_label(egui::accesskit::Role::Slider, "Strength").rect();
    client.click_at(slider.center());
    client.fill("Name", "Rowan");
    client.press(&[Enter]);
    client.wait_for_text("lost for good");
    assert_eq!(client.state().lobby.characters.len(), 1);
    client.click("Spread them");
    client.click("Create and enter the world");
    client.wait_for_text("Health");
    let sheet = client.state().sheet;
    let points = acdream_engine::game::ATTRIBUTES.iter().map(|(attribute, _)| sheet.attribute(*attribute));
    assert_eq!(points.sum::<u32>(), 330);
}

#[test]
fn a_lost_connection_shows_the_reason_and_offers_to_reconnect() {
    let client = &mut TestClient::new();
    client.window().world.link = Box::new(|_, _| false);
    client.wait(30.0);
    client.wait_for_text("The connection is lost: the server has said nothing for 60 seconds.");
    client.click("Reconnect");
    assert_eq!(client.window().requests, [UiRequest::Reconnect(CharacterChoice::Named("Ash".into()))]);
}

#[test]
fn a_held_key_outlasts_a_teleport_and_an_autorun_does_not() {
    for (key, goes_on) in [(KeyW, true), (KeyQ, false)] {
        let client = &mut TestClient::new();
        client.hold(key, true);
        assert!(is_moving(client));
        client.command_as(0, Command::ServerCommand("teleloc 0xA9B40001 [5 5 94]".into()));
        client.wait(0.5);
        client.wait_until(|client| client.state().phase == acdream_engine::game::Phase::Playing);
        assert_eq!(is_moving(client), goes_on, "{key:?}");
    }
}

#[test]
fn a_held_key_outlasts_the_servers_motion_and_an_autorun_does_not() {
    for (key, goes_on) in [(KeyW, true), (KeyQ, false)] {
        let client = &mut TestClient::new();
        client.hold(ShiftLeft, true);
        client.hold(key, true);
        assert!(is_moving(client));
        client.command_as(0, Command::SetCombatMode(acdream_engine::net::messages::CombatMode::Melee));
        client.wait(0.5);
        assert_eq!(is_moving(client), goes_on, "{key:?}");
    }
}

#[test]
fn an_outage_is_shown_for_as_long_as_it_lasts() {
    const WAITING: &str = "Waiting for the server";
    let client = &mut TestClient::new();
    client.window().world.run(15.0);
    client.wait(0.2);
    assert!(!client.shows(WAITING));

    client.window().world.link = Box::new(|_, _| false);
    client.window().world.run(11.0);
    client.wait(0.2);
    assert!(client.shows(WAITING));

    client.window().world.link = Box::new(|_, _| true);
    client.window().world.run(5.0);
    client.wait(0.2);
    assert!(!client.shows(WAITING) && client.state().phase == Phase::Playing);
}
