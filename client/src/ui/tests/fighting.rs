//! The combat bar, the spell bars, and what is shown of targets and fellows.

use super::*;
use acdream_engine::game::FellowshipStep;

#[test]
fn the_power_bar_is_set_by_a_click_and_by_keys() {
    let client = &mut TestClient::new();
    client.press(&[Backquote]);
    let middle = client.find("Power bar");
    let width = client.harness.get_by_label("Power bar").rect().width();
    client.click_at(middle - egui::vec2(width * 0.3, 0.0));
    assert!(client.shows("Power 20%"));
    client.press(&[PageUp]);
    assert!(client.shows("Power 45%"));
}

#[test]
fn an_arrow_points_to_a_selection_that_is_out_of_the_picture() {
    let client = &mut TestClient::new();
    client.command_as(0, Command::Face(0.0));
    client.wait(1.5);
    client.say("@create bones");
    client.wait(0.5);
    let bones = client.state().objects.iter().find(|object| object.name().contains("Bones")).unwrap().guid;
    client.command_as(0, Command::Select(Some(bones)));
    assert!(!client.shows("Arrow to"));
    client.command_as(0, Command::Face(90.0));
    client.wait(1.5);
    client.hold(KeyW, true);
    client.wait_for_text("Arrow to");
    client.wait(0.5);
    let arrow = client.harness.get_by_label_contains("Arrow to").rect().center();
    assert!(arrow.x < 640.0 && arrow.y > 360.0, "it is behind, and to the left: {arrow:?}");
}

#[test]
fn spells_are_dragged_onto_a_bar_and_along_it() {
    let client = &mut TestClient::new();
    let bar = |client: &TestClient, bar| {
        let state = client.state();
        state.sheet.options().spell_bar(bar).map(|spell| state.tables.spell_name(spell)).collect::<Vec<_>>()
    };
    client.press(&[F5]);
    client.click("Spell bar II");
    for spell in ["Heal Self I", "Flame Bolt I"] {
        client.drag(spell, "Empty spell slot");
    }
    assert_eq!(bar(client, 1), ["Heal Self I", "Flame Bolt I"]);
    client.drag("Flame Bolt I in the bar", "Heal Self I in the bar");
    assert_eq!(bar(client, 1), ["Flame Bolt I", "Heal Self I"]);
    client.drag("Heal Self I in the bar", "Spell bar V");
    assert_eq!(bar(client, 4), ["Heal Self I"]);
}

#[test]
fn a_spell_is_forgotten_only_after_asking() {
    let client = &mut TestClient::new();
    let known = client.state().sheet.spells().len();
    client.press(&[F5]);
    client.click("Heal Self I");
    client.click("Forget");
    client.wait(1.0);
    assert_eq!(client.state().sheet.spells().len(), known);
    client.click("Yes, I am sure");
    client.wait_until(|client| client.state().sheet.spells().len() == known - 1 && !client.shows("Heal Self I"));
}

#[test]
fn a_fellows_bars_are_shown_without_the_panel_and_select_it() {
    let client = &mut TestClient::new();
    let birch = client.add_player("birch");
    let id = client.window().world.players[birch].game.state().player;
    client.command_as(0, Command::Fellowship(FellowshipStep::Found { name: "Hunt".into(), shares_experience: true }));
    client.command_as(0, Command::Fellowship(FellowshipStep::Recruit(id)));
    let question = client.window().world.players[birch].game.state().interactions.questions[0].clone();
    client.command_as(birch, Command::Answer(question, true));
    client.click("Bars of Birch");
    assert_eq!(client.state().interactions.selected, Some(id));
}
