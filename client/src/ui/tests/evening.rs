//! One long session, from a new character to logging in again.

use super::*;
use acdream_engine::dat::records::Skill;
use acdream_engine::game::TradeStep;
use acdream_engine::net::messages::EquipMask;
use acdream_engine::sandbox::{DUNGEON, TOWN};

fn weapon(client: &TestClient) -> Option<String> {
    client.state().worn_in(EquipMask::MAIN_HAND).map(|item| item.weenie.name.clone())
}

fn is_in(client: &TestClient, landblock: acdream_engine::space::LandblockId) -> bool {
    client
        .state()
        .me()
        .and_then(|player| player.position())
        .is_some_and(|position| position.cell.landblock() == landblock)
}

fn create(client: &mut TestClient) {
    client.press(&[ShiftLeft, Escape]);
    client.click("New character");
    let look = |client: &mut TestClient| client.window().interface.preview().unwrap().0.look;
    let before = look(client);
    client.click("Clothes");
    client.click("Next shirt colour");
    let chosen = look(client);
    assert_ne!(chosen, before, "the preview follows the choices");

    client.fill("Name", "Ash");
    client.click("Create and enter the world");
    client.wait_for_text("The name is taken.");
    client.fill("Name", " the Younger");
    client.press(&[Enter]);
    client.wait_for_text("Health");
    let window = client.window();
    let render_snapshot = window.world.players[0].game.render_snapshot().unwrap();
    let me = render_snapshot.object(render_snapshot.player).unwrap();
    assert_eq!((&*me.name, &me.look.changes.sub_palettes), ("Ash the Younger", &chosen.changes.sub_palettes));
}

fn hunt(client: &mut TestClient) {
    client.select("Portal to the Crypt");
    client.click("Use");
    client.wait_until(|client| is_in(client, DUNGEON));
    client.wait_until(|client| client.state().phase == Phase::Playing);
    client.hold(KeyW, true);
    client.wait_until(|client| client.position().y > -12.0);
    client.hold(KeyW, false);

    client.press(&[Quote]);
    client.wait_for_text("100%");
    client.press(&[Delete]);
    client.wait_for_text("You hit Grave Robber for");
    client.wait_until(|client| client.state().sheet.unspent_experience() == 300);
    client.wait_until(|client| client.state().objects.iter().any(|object| object.name().starts_with("Corpse")));
    client.press(&[Backslash]);
    client.click("Open");
    client.click("Take all");
    client.wait_until(|client| client.has("Ruby"));
    client.select("Portal to the Town");
    client.say("/ls");
    client.wait_until(|client| is_in(client, TOWN));
    client.wait_until(|client| client.state().phase == Phase::Playing);
}

fn trade(client: &mut TestClient) {
    let birch = client.add_player("birch");
    client.select("Birch");
    client.click("Ask…");
    client.click("To trade");
    client.drag("Ruby", "Empty place in the trade");
    let wand = client.window().world.players[birch]
        .game
        .state()
        .carried()
        .find(|item| item.weenie.name == "Wand")
        .unwrap()
        .guid;
    client.command_as(birch, Command::Trade(TradeStep::Offer(wand)));
    client.command_as(birch, Command::Trade(TradeStep::Accept));
    client.wait_for_text("Accepted");
    client.click("Accept");
    client.wait_until(|client| client.state().owns(wand) && !client.has("Ruby"));
    assert!(client.window().world.players[birch].game.state().carried().any(|item| item.weenie.name == "Ruby"));
    client.click("Close Trade with Birch");
}

#[test]
fn an_evening_from_a_new_character_to_finding_it_all_kept() {
    let client = &mut TestClient::new();
    create(client);

    client.shop(&["Long Sword"]);
    assert_eq!(client.state().sheet.pyreals(), 500 - 240);
    client.click("Close Smith");
    client.press(&[F12]);
    client.drag("Long Sword", "Short Sword");
    client.wait_until(|client| weapon(client).as_deref() == Some("Long Sword") && client.has("Short Sword"));
    client.drag("Long Sword", "Shortcut 1");
    hunt(client);

    let strength =
        |client: &TestClient| client.state().sheet.attribute(acdream_engine::dat::records::PropertyAttribute::Strength);
    let before = strength(client);
    client.press(&[F5]);
    client.double_click("Strength Self I");
    client.wait_for_text("Under Strength Self I");
    assert!(strength(client) > before && weapon(client).as_deref() == Some("Wand"));
    client.press(&[ControlLeft, Digit1]);
    client.wait_until(|client| weapon(client).as_deref() == Some("Long Sword"));
    trade(client);

    let run = client.state().sheet.skill(Skill::Run);
    client.click("Skills");
    client.click("Raise Run by 1");
    client.wait_until(|client| client.state().sheet.skill(Skill::Run) == run + 1);

    let state = |client: &TestClient| {
        let sheet = client.state().sheet;
        let mut carried = client.carried();
        carried.sort();
        (carried, weapon(client), sheet.skill(Skill::Run), sheet.unspent_experience(), sheet.options().shortcut(0))
    };
    let kept = state(client);
    client.press(&[ShiftLeft, Escape]);
    client.click("Leave");
    client.wait(2.0);
    let window = client.window();
    assert_eq!(window.world.players[0].game.phase(), Phase::Over);
    window.player = window.world.connect("ash", "secret");
    window.interface = Interface::default();
    client.click("Ash the Younger");
    client.click("Enter the world");
    client.wait_for_text("Raise Run by 1");
    assert_eq!(state(client), kept);
}
