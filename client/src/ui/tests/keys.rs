//! Playing by keyboard, and binding keys.

use super::*;
use crate::input::{self, Action, Hold};
use winit::event::MouseButton;

/// Presses one key after another, with no frame between them.
fn type_quickly(client: &mut TestClient, keys: &[KeyCode]) {
    for key in keys {
        client.hold(*key, true);
        client.hold(*key, false);
    }
    client.wait(0.5);
}

#[test]
fn a_key_acts_on_what_the_key_before_it_left_within_one_frame() {
    let client = &mut TestClient::new();
    client.select("Smith");
    type_quickly(client, &[KeyV, KeyE]);
    let examined = client.state().interactions.appraisal.as_ref().map(|appraisal| appraisal.object_id);
    assert_eq!(examined, Some(client.state().player));

    type_quickly(client, &[Escape, F12, Escape, Escape, Equal]);
    assert!(!client.shows("Close "));
    assert!(client.state().selected().is_some_and(|object| object.guid != client.state().player));
}

#[test]
fn a_healing_kit_is_used_from_the_keyboard() {
    let client = &mut TestClient::new();
    client.shop(&["Healing Kit"]);
    client.press(&[Escape]);
    let kit = client.state().carried().find(|item| item.weenie.name == "Healing Kit").unwrap().guid;
    client.command_as(0, Command::Select(Some(kit)));
    type_quickly(client, &[Digit0, Digit1, KeyV]);
    client.wait_for_text("You heal");
}

#[test]
fn a_key_that_is_taken_is_given_away_only_after_asking_and_a_side_button_is_bound() {
    let client = &mut TestClient::new();
    let action = |client: &mut TestClient, key: &str| client.window().settings.keys.action(key.parse().unwrap());
    client.press(&[F11]);
    client.click("Keys");
    client.fill("Find an action or a key", "JUMP");
    for (answer, expected) in [("Leave it", Action::Autorun), ("Give it", Action::Hold(Hold::Jump))] {
        client.click("Add a key for Jump");
        client.press(&[KeyQ]);
        assert!(client.shows("Q is the key for “Autorun”."));
        client.click(answer);
        assert_eq!(action(client, "Q"), Some(expected));
    }

    client.click("Add a key for Jump");
    let ctx = client.harness.ctx.clone();
    let window = client.window();
    for is_down in [true, false, true] {
        window.interface.key(&ctx, &mut window.settings, input::Key::of_mouse(MouseButton::Back).unwrap(), is_down);
    }
    assert!(window.interface.keys().holds(Hold::Jump));
    assert_eq!(action(client, "mouse4"), Some(Action::Hold(Hold::Jump)));
}
