//! The packs, chests and shops, with all that a veteran carries.

use super::*;
use crate::settings::Panel;
use acdream_engine::space::Guid;
use egui::{Modifiers, Rect, vec2};

impl TestClient {
    fn panel(&self, panel: Panel) -> Rect {
        self.harness.ctx.memory(|memory| memory.area_rect(layout::id_of(panel))).unwrap()
    }

    /// The middle of the first widget that has this name, which must be in sight.
    pub(super) fn first(&self, name: &str) -> Pos2 {
        self.harness.get_all_by_label(name).next().unwrap().rect().center()
    }

    fn click_with(&mut self, pos: Pos2, modifiers: Modifiers) {
        self.harness.event(egui::Event::ModifiersChanged(modifiers));
        self.click_at(pos);
        self.harness.event(egui::Event::ModifiersChanged(Modifiers::NONE));
    }

    pub(super) fn first_side_pack(&self) -> (Guid, Pos2) {
        (self.state().packs().nth(1).unwrap(), self.first("Pack"))
    }
}

#[test]
fn a_search_goes_through_all_packs_and_finds_spells() {
    let client = &mut TestClient::veteran();
    client.press(&[F12]);
    client.click("List");
    client.fill("Search the packs", "first NIGHT");
    client.wait(4.0);
    let is_inscribed = |item: &&acdream_engine::world::WorldObject| {
        let inscription = item.string(acdream_engine::net::messages::PropertyString::Inscription);
        inscription.is_some_and(|text| text.contains("first night"))
    };
    let inscribed = client.state().carried().filter(is_inscribed).count();
    assert!(inscribed > 1 && client.shows(&format!("{inscribed} items")));
    assert!(client.state().interactions.appraisal.is_none(), "no examine panel has opened");

    client.click("All packs");
    client.click("Clear the search");
    client.click("Value");
    assert!(client.shows("Trade Note (250,000) × 12"));
    assert!(client.harness.query_all_by_label_contains("").count() < 150, "only the rows in sight are there");
}

#[test]
fn items_that_are_picked_with_shift_are_dragged_together() {
    let client = &mut TestClient::veteran();
    client.press(&[F12]);
    let (pack, tile) = client.first_side_pack();
    client.click_at(tile);
    let items: Vec<Guid> = client.state().loose_items(pack).collect();
    let grid = client.panel(Panel::Inventory).right_top();
    let name = client.state().name(items[0]);
    let first = client.harness.get_all_by_label(&name).map(|node| node.rect().center());
    let first = first.min_by_key(|place| place.distance(grid + vec2(-220.0, 120.0)) as u32).unwrap();
    client.click_at(first);
    client.click_with(first + vec2(3.0 * slot::PITCH, 0.0), Modifiers::SHIFT);
    client.click_with(first + vec2(slot::PITCH, 0.0), Modifiers::COMMAND);
    let main = client.find("Main pack");
    client.drag_between(first, main);
    client.wait_until(|client| client.state().fullness(pack).0 == 21);
    assert_eq!(client.state().loose_items(pack).take(2).collect::<Vec<_>>(), [items[1], items[4]]);
}

#[test]
fn a_pack_in_a_chest_is_looked_into_and_emptied() {
    let client = &mut TestClient::veteran();
    let chest = client.state().objects.iter().find(|object| object.name() == "Strongbox").unwrap().guid;
    client.command_as(0, Command::Use(chest));
    client.click("Pack");
    let pack = client.state().contents(chest).find(|item| item.name() == "Pack").unwrap().guid;
    let inside: Vec<Guid> = client.state().loose_items(pack).collect();
    assert!(client.shows(&client.state().name(inside[0])));

    client.press(&[F11]);
    assert!(!client.panel(Panel::Options).intersects(client.panel(Panel::Container)));
    assert!(!client.panel(Panel::Options).intersects(client.panel(Panel::Radar)));
    client.click("Take all");
    client.wait_until(|client| inside.iter().all(|item| client.state().owns(*item)));
    assert!(!client.state().owns(pack));
}

#[test]
fn wares_are_bought_by_a_double_click_and_by_the_cart() {
    let client = &mut TestClient::new();
    client.shop(&[]);
    client.double_click("Bow");
    client.wait_until(|client| client.has("Bow"));
    for ware in ["Apple", "Sack", "Apple"] {
        client.click(ware);
        client.click("Add to the cart");
    }
    client.click("Cart (2)");
    client.click("Buy for 29");
    client.wait_until(|client| client.has("Sack") && client.carried().contains(&("Apple".into(), 2)));
    assert_eq!(client.state().sheet.pyreals(), 500 - 96 - 29);
}

#[test]
fn what_is_dragged_to_a_vendor_is_listed_first() {
    let client = &mut TestClient::veteran();
    client.press(&[F12]);
    client.select("Broker");
    client.press(&[KeyR]);
    let shop = client.find("Search the wares");
    let (pack, tile) = client.first_side_pack();
    client.drag_between(tile, shop);
    client.wait_for_text("24 ticked");
    let first = client.state().contents(pack).next().unwrap().full_name();
    assert!(client.shows(&format!("Tick {first}")) && !client.shows("Tick Stormcaller"));

    let field = client.harness.get_by_label("Search your things").rect();
    assert_eq!(client.harness.get_by_label("24 ticked").rect().left(), field.left(), "both keep to the margin");

    let coins = client.first("Pyreal");
    client.drag_between(coins, shop);
    assert!(client.shows("1 item that you brought cannot be sold here."));
}

#[test]
fn an_ingredient_is_dropped_anywhere_on_its_row() {
    let client = &mut TestClient::veteran();
    client.press(&[F12]);
    client.open_page("Crafting");
    let row = client.find("What to use") + vec2(250.0, 0.0);
    let kit = client.first("Surgeon's Kit");
    client.drag_between(kit, row);
    assert!(!client.shows("What to use: drag it here.") && client.shows("What to use it on: drag it here."));
}

#[test]
fn a_sign_opens_beside_the_house_panel() {
    let client = &mut TestClient::new();
    client.press(&[F12]);
    client.open_page("House");
    client.visit("0xA9B40022 [111 25 94.005]", "Cottage Sign");
    assert!(!client.panel(Panel::HouseSign).intersects(client.panel(Panel::House)));
}

#[test]
fn a_shop_takes_the_place_of_a_page_where_there_is_no_room_for_both_and_the_inventory() {
    let client = &mut TestClient::new();
    client.press(&[F12]);
    client.press(&[F9]);
    assert!(client.shows("Melee Defense"));
    client.select("Smith");
    client.press(&[KeyR]);
    client.find("Search the wares");
    client.wait(0.3);
    assert!(!client.shows("Melee Defense"));
    assert!(!client.panel(Panel::Vendor).intersects(client.panel(Panel::Inventory)));
}

#[test]
fn lists_of_items_are_made_again_only_when_an_item_changes() {
    let client = &mut TestClient::veteran();
    let revision = |client: &TestClient| client.state().objects.item_revision();
    let at_first = revision(client);
    client.hold(KeyW, true);
    client.wait(0.5);
    client.hold(KeyW, false);
    assert!(revision(client) == at_first);

    client.say("@ci ruby");
    client.wait_until(|client| revision(client) != at_first);
}

#[test]
fn a_panel_keeps_the_size_that_it_is_dragged_to() {
    let client = &mut TestClient::veteran();
    client.press(&[F12]);
    let before = client.panel(Panel::Inventory);
    let grip = client.find("Resize Inventory");
    client.drag_between(grip, grip + vec2(-80.0, 76.0));
    assert_eq!(client.window().settings.layout[&Panel::Inventory].grown, [80, 76]);
    client.window().interface = Interface::default();
    client.wait(0.3);
    assert_eq!(
        client.panel(Panel::Inventory),
        Rect::from_min_max(before.min - vec2(80.0, 0.0), before.max + vec2(0.0, 76.0))
    );
}
