//! What the evening leaves out.

use super::*;
use crate::settings::Panel;
use acdream_engine::game::{AllegianceStep, Audience};

#[test]
fn things_are_split_merged_packed_dropped_used_and_sold() {
    let client = &mut TestClient::new();
    client.shop(&["Sack", "Healing Kit"]);
    client.click("Sell");
    client.click("Tick Wand");
    client.click("Sell for 48");
    client.wait_until(|client| !client.has("Wand") && client.state().sheet.pyreals() == 500 - 24 - 30 + 48);
    client.press(&[Escape]);
    assert!(client.state().interactions.shop.is_none());

    client.press(&[F12]);
    let stacks = |client: &TestClient| {
        let scarabs = client.carried().into_iter().filter(|(name, _)| name == "Lead Scarab");
        scarabs.map(|(_, count)| count).collect::<Vec<_>>()
    };
    let whole = stacks(client)[0];
    client.menu("Lead Scarab", "Split…");
    client.click("Split");
    client.wait_until(|client| stacks(client) == [whole / 2, whole - whole / 2]);
    let halves: Vec<Pos2> = client.harness.get_all_by_label("Lead Scarab").map(|node| node.rect().center()).collect();
    client.drag_between(halves[0], halves[1]);
    client.wait_until(|client| stacks(client) == [whole]);
    client.drag("Lead Scarab", "Sack");
    client.wait_until(|client| !client.shows("Lead Scarab"));
    client.click("Sack");
    let scarabs = client.find("Lead Scarab");
    client.drag_between(scarabs, egui::pos2(500.0, 120.0));
    client.wait_until(|client| !client.has("Lead Scarab"));
    client.press(&[Backslash]);
    client.press(&[KeyF]);
    client.wait_until(|client| client.has("Lead Scarab"));

    client.click("Main pack");
    client.double_click("Healing Kit");
    assert!(client.state().interactions.aiming.is_some());
    client.click("Yourself");
    client.wait_for_text("You heal");
}

#[test]
fn a_click_in_the_world_selects_and_a_right_click_examines() {
    let client = &mut TestClient::new();

    client.add_player("birch");

    client.window().world.walk(1, &[[86.0, 12.0]]);
    // As on ACE, the place where a player has stopped reaches others a second later.
    client.wait(2.0);
    let birch = client.screen_position("Birch");
    client.click_at(birch);
    assert_eq!(client.state().selected().unwrap().weenie.name, "Birch");
    client.click_at(egui::pos2(300.0, 150.0));
    assert!(client.state().selected().is_none());
    client.button(birch, PointerButton::Secondary, &[true, false]);
    client.wait_for_text("Close Birch");
}

#[test]
fn a_book_is_written_in_and_a_gem_salvaged() {
    let client = &mut TestClient::new();
    client.shop(&["Journal", "Ust", "Helm"]);
    client.press(&[Escape]);
    client.press(&[F12]);
    client.double_click("Journal");
    client.click("Add a page");
    client.click("Next page");
    client.fill("Page", "Dear diary");
    client.click("Close Journal");
    client.double_click("Journal");
    client.click("Next page");
    assert_eq!(client.harness.get_by_label("Page").value().unwrap(), "Dear diary");
    client.click("Close Journal");

    client.menu("Helm", "Examine");
    client.fill("A new inscription", "Dented");
    client.click("Inscribe");
    client.wait_for_text("“Dented”");
    client.say("@teleloc 0xA9B40113 [109 85 94.1]");
    client.wait(3.0);
    client.press(&[Backslash]);
    client.press(&[KeyR]);
    client.click("Take all");
    client.wait_for_text("It is empty.");
    client.press(&[Escape]);
    client.double_click("Ust");
    client.click("Tick Ruby");
    client.click("Salvage them");
    client.wait_until(|client| client.has("Salvage (1)") && !client.has("Ruby"));
}

#[test]
fn others_are_told_recruited_sworn_befriended_and_squelched() {
    let client = &mut TestClient::new();
    let birch = client.add_player("birch");
    client.command_as(birch, Command::Speak(Audience::Local, "Hail".into()));
    let line = client.harness.get_by_label("Birch says, \"Hail\"").rect();
    client.click_at(line.left_center() + egui::vec2(12.0, 0.0));
    client.write("Well met");
    client.press(&[Enter]);
    assert!(client.window().world.players[birch].heard().contains(&"Ash tells you, \"Well met\"".into()));
    client.click("Tells");
    assert!(client.shows("Well met") && !client.shows("Hail"));
    client.click("All");

    client.press(&[F4]);
    client.fill("Name of the fellowship", "Robber Hunt");
    client.press(&[Enter]);
    client.press(&[Slash]);
    client.click("Recruit the selected");
    let question = client.window().world.players[birch].game.state().interactions.questions[0].clone();
    client.command_as(birch, Command::Answer(question, true));
    client.menu("Birch", "Make the leader");
    client.wait_until(|client| !client.shows("Disband"));

    client.command_as(birch, Command::Allegiance(AllegianceStep::Swear(client.state().player)));
    client.wait_for_text("Birch offers to swear allegiance to you.");
    client.click("Yes");
    client.press(&[F3]);
    assert!(!client.shows("Close Robber Hunt"), "the two share a place");
    client.click("Break");
    client.click("Yes, I am sure");
    client.wait_for_text("You have no patron and no vassals.");

    client.press(&[F2]);
    for (tab, label) in [("Your friends", "Befriend"), ("Squelches", "Squelch")] {
        client.click(tab);
        client.fill("A player's name", "birch");
        client.click(label);
    }
    client.command_as(birch, Command::Speak(Audience::General, "Psst".into()));
    assert!(client.shows("Hear again") && client.state().interactions.friends[0].online && !client.shows("Psst"));
}

#[test]
fn a_question_closes_when_what_it_asks_about_changes() {
    let ask = |ui: &mut Ui, subject: &mut u32| _ = crate::ui::widgets::confirm(ui, "Delete", "It is lost.", *subject);
    let mut harness = Harness::new_ui_state(ask, 1);
    harness.get_by_label("Delete").click();
    harness.run_steps(3);
    harness.get_by_label("Yes, I am sure");
    *harness.state_mut() = 2;
    harness.run_steps(3);
    assert!(harness.query_by_label("Yes, I am sure").is_none());
}

#[test]
fn what_is_equipped_leaves_a_sale_even_if_it_was_ticked() {
    let client = &mut TestClient::new();
    client.shop(&[]);
    client.click("Sell");
    client.click("Tick Wand");
    assert!(client.shows("Sell for 48"));
    let wand = client.state().carried().find(|item| item.weenie.name == "Wand").unwrap().guid;
    let player = client.window().player;
    client.command_as(player, Command::wield(wand));
    client.wait_until(|client| client.state().is_worn(wand) && client.shows("Sell for 0"));
}

#[test]
fn a_character_is_deleted_and_restored() {
    let client = &mut TestClient::new();
    client.press(&[ShiftLeft, Escape]);
    client.click("Delete");
    client.click("Yes, I am sure");
    client.wait_for_text("Restore");
    client.press(&[Enter]);
    client.click("Restore");
    client.wait_for_text("Delete");
    client.press(&[Enter]);
    client.wait_for_text("Health");
}

#[test]
fn a_key_is_rebound_and_a_panel_stays_where_it_is_dragged() {
    let client = &mut TestClient::new();
    client.press(&[F11]);
    client.click("Keys");
    client.fill("Find an action or a key", "autorun");
    client.click("Add a key for Autorun");
    client.press(&[ControlLeft, F1]);
    let before = client.position();
    client.press(&[ControlLeft, F1]);
    client.wait(1.0);
    assert!(client.position().distance(before) > 2.0 && !client.shows("Close Help"));

    let cross = client.find("Close Options");
    client.drag_between(cross - egui::vec2(100.0, 0.0), cross + egui::vec2(-40.0, 30.0));
    assert_eq!(client.window().settings.layout[&Panel::Options].moved, [60, 30]);
    client.window().interface = Interface::default();
    assert_eq!(client.find("Close Options"), cross + egui::vec2(60.0, 30.0));
}

#[test]
fn every_page_opens_and_closes_in_a_window_of_any_size() {
    let client = &mut TestClient::new();
    for size in [[1280.0, 720.0], [480.0, 300.0], [3840.0, 2160.0], [1.0, 1.0]] {
        client.harness.set_size(size.into());
        for key in [F1, F2, F3, F4, F5, F6, F8, F9, F10, F11, F12] {
            client.press(&[key]);
            let cross = client.harness.get_by_label_contains("Close ").rect();
            assert!(size[0] == 1.0 || client.harness.ctx.content_rect().contains_rect(cross), "{key:?} at {size:?}");
            client.press(&[Escape]);
            assert!(!client.shows("Close "), "{key:?} at {size:?}");
        }
    }
}
