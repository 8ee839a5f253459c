//! The layout and the keys of each character.

use super::*;
use crate::settings::{CharacterName, SettingsStore};

#[test]
fn a_characters_panels_and_keys_are_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let (mut store, _) = SettingsStore::open(folder.path().join("settings.toml"));
    let mut play_as = |client: &mut TestClient, name: &str| {
        store.switch_character(&mut client.window().settings, Some(CharacterName::new(name, "Sandbox")));
        client.wait(0.2);
    };
    let client = &mut TestClient::new();
    play_as(client, "Ash");
    client.press(&[F11]);
    client.click("This character has keys of its own");
    play_as(client, "Birch");
    assert!(!client.shows("Close Options") && !client.window().settings.has_own_keys());

    play_as(client, "Ash");
    assert!(client.shows("Ash on Sandbox") && client.window().settings.has_own_keys());
    client.click("Begin other characters with this layout");
    play_as(client, "Birch");
    assert!(client.shows("Birch on Sandbox"));
}
