//! What the evening leaves out.

use super::*;
use crate::settings::Panel;
use acdream_engine::game::{AllegianceStep, Audience};

#[test]
fn things_are_split_merged_packed_dropped_used_and_sold() {
    let seat = &mut Seat::new();
    seat.shop(&["Sack", "Healing Kit"]);
    seat.click("Sell");
    seat.click("Tick Wand");
    seat.click("Sell for 48");
    seat.until(|it| !it.has("Wand") && it.state().sheet.pyreals() == 500 - 24 - 30 + 48);
    seat.press(&[Escape]);
    assert!(seat.state().interactions.shop.is_none());

    seat.press(&[F12]);
    let stacks =
        |seat: &Seat| seat.carried().into_iter().filter(|it| it.0 == "Lead Scarab").map(|it| it.1).collect::<Vec<_>>();
    let whole = stacks(seat)[0];
    seat.menu("Lead Scarab", "Split…");
    seat.click("Split");
    seat.until(|it| stacks(it) == [whole / 2, whole - whole / 2]);
    let halves: Vec<Pos2> = seat.0.get_all_by_label("Lead Scarab").map(|it| it.rect().center()).collect();
    seat.drag_between(halves[0], halves[1]);
    seat.until(|it| stacks(it) == [whole]);
    seat.drag("Lead Scarab", "Sack");
    seat.until(|it| !it.shows("Lead Scarab"));
    seat.click("Sack");
    let scarabs = seat.find("Lead Scarab");
    seat.drag_between(scarabs, egui::pos2(500.0, 120.0));
    seat.until(|it| !it.has("Lead Scarab"));
    seat.press(&[Backslash]);
    seat.press(&[KeyF]);
    seat.until(|it| it.has("Lead Scarab"));

    seat.click("Main pack");
    seat.double_click("Healing Kit");
    assert!(seat.state().interactions.aiming.is_some());
    seat.click("Yourself");
    seat.see("You heal");
}

#[test]
fn a_click_in_the_world_selects_and_a_right_click_examines() {
    let seat = &mut Seat::new();

    seat.bring("birch");

    seat.table().world.walk(1, &[[86.0, 12.0]]);
    seat.wait(1.0);
    let birch = seat.spot("Birch");
    seat.click_at(birch);
    assert_eq!(seat.state().selected().unwrap().weenie.name, "Birch");
    seat.click_at(egui::pos2(300.0, 150.0));
    assert!(seat.state().selected().is_none());
    seat.button(birch, PointerButton::Secondary, &[true, false]);
    seat.see("Close Birch");
}

#[test]
fn a_book_is_written_in_and_a_gem_salvaged() {
    let seat = &mut Seat::new();
    seat.shop(&["Journal", "Ust", "Helm"]);
    seat.press(&[Escape]);
    seat.press(&[F12]);
    seat.double_click("Journal");
    seat.click("Add a page");
    seat.click("Next page");
    seat.fill("Page", "Dear diary");
    seat.click("Close Journal");
    seat.double_click("Journal");
    seat.click("Next page");
    assert_eq!(seat.0.get_by_label("Page").value().unwrap(), "Dear diary");
    seat.click("Close Journal");

    seat.menu("Helm", "Examine");
    seat.fill("A new inscription", "Dented");
    seat.click("Inscribe");
    seat.see("“Dented”");
    seat.say("@teleloc 0xA9B40113 [109 85 94.1]");
    seat.wait(3.0);
    seat.press(&[Backslash]);
    seat.press(&[KeyR]);
    seat.click("Take all");
    seat.see("It is empty.");
    seat.press(&[Escape]);
    seat.double_click("Ust");
    seat.click("Tick Ruby");
    seat.click("Salvage them");
    seat.until(|it| it.has("Bag of Salvage") && !it.has("Ruby"));
}

#[test]
fn others_are_told_recruited_sworn_befriended_and_squelched() {
    let seat = &mut Seat::new();
    let birch = seat.bring("birch");
    seat.order(birch, Command::Speak(Audience::Local, "Hail".into()));
    let line = seat.0.get_by_label("Birch says, \"Hail\"").rect();
    seat.click_at(line.left_center() + egui::vec2(12.0, 0.0));
    seat.write("Well met");
    seat.press(&[Enter]);
    assert!(seat.table().world.players[birch].heard().contains(&"Ash tells you, \"Well met\"".into()));
    seat.click("Tells");
    assert!(seat.shows("Well met") && !seat.shows("Hail"));
    seat.click("All");

    seat.press(&[F4]);
    seat.fill("Name of the fellowship", "Robber Hunt");
    seat.click("Found it");
    seat.press(&[Slash]);
    seat.click("Recruit the selected");
    let question = seat.table().world.players[birch].game.state().interactions.questions[0].clone();
    seat.order(birch, Command::Answer(question, true));
    seat.menu("Birch", "Make the leader");
    seat.until(|it| !it.shows("Disband"));

    seat.order(birch, Command::Allegiance(AllegianceStep::Swear(seat.state().player)));
    seat.see("Birch offers to swear allegiance to you.");
    seat.click("Yes");
    seat.press(&[F3]);
    assert!(!seat.shows("Close Robber Hunt"), "the two share a place");
    seat.click("Break");
    seat.click("Yes, I am sure");
    seat.see("You have no patron and no vassals.");

    seat.press(&[F2]);
    seat.fill("A player's name", "birch");
    ["Befriend", "Squelch"].into_iter().for_each(|it| seat.click(it));
    seat.order(birch, Command::Speak(Audience::General, "Psst".into()));
    assert!(seat.shows("Hear again") && seat.state().interactions.friends[0].online && !seat.shows("Psst"));
}

#[test]
fn a_character_is_deleted_and_restored() {
    let seat = &mut Seat::new();
    seat.press(&[ShiftLeft, Escape]);
    seat.click("Delete");
    seat.click("Yes, I am sure");
    seat.see("Restore");
    seat.press(&[Enter]);
    seat.click("Restore");
    seat.see("Delete");
    seat.press(&[Enter]);
    seat.see("Health");
}

#[test]
fn a_key_is_rebound_and_a_panel_stays_where_it_is_dragged() {
    let seat = &mut Seat::new();
    seat.press(&[F11]);
    seat.click("Keys");
    seat.click("Add a key for Autorun");
    seat.press(&[ControlLeft, F1]);
    let before = seat.place();
    seat.press(&[ControlLeft, F1]);
    seat.wait(1.0);
    assert!(seat.place().distance(before) > 2.0 && !seat.shows("Close Help"));

    let cross = seat.find("Close Options");
    seat.drag_between(cross - egui::vec2(100.0, 0.0), cross + egui::vec2(-40.0, 30.0));
    assert_eq!(seat.table().settings.layout[&Panel::Options].moved, [60, 30]);
    seat.table().interface = Interface::default();
    assert_eq!(seat.find("Close Options"), cross + egui::vec2(60.0, 30.0));
}

#[test]
fn every_page_opens_and_closes_in_a_window_of_any_size() {
    let seat = &mut Seat::new();
    for size in [[1280.0, 720.0], [480.0, 300.0], [3840.0, 2160.0], [1.0, 1.0]] {
        seat.0.set_size(size.into());
        for key in [F1, F2, F3, F4, F5, F6, F8, F9, F10, F11, F12] {
            seat.press(&[key]);
            let cross = seat.0.get_by_label_contains("Close ").rect();
            assert!(size[0] == 1.0 || seat.0.ctx.content_rect().contains_rect(cross), "{key:?} at {size:?}");
            seat.press(&[Escape]);
            assert!(!seat.shows("Close "), "{key:?} at {size:?}");
        }
    }
}
