//! One long session with the veteran, from buffing to logging in again.

use super::*;
use acdream_engine::game::Caution;
use acdream_engine::net::messages::{EquipMask, PropertyInt};
use acdream_engine::space::Guid;
use acdream_engine::world::Kind;

const TAPER: &str = "Prismatic Taper";

impl TestClient {
    fn count(&self, name: &str) -> u32 {
        let stacks = self.state().carried().filter(|item| item.full_name() == name);
        stacks.map(|stack| u32::from(stack.weenie.count())).sum()
    }

    fn use_nearby(&mut self, name: &str) {
        self.select(name);
        self.press(&[KeyR]);
    }

    fn take_portal(&mut self, name: &str) {
        let arrivals = self.state().interactions.arrivals;
        self.use_nearby(name);
        self.wait_until(|client| client.state().interactions.arrivals > arrivals);
    }

    fn click_beginning(&mut self, words: &str) {
        let button = self.harness.get_by_label_contains(words).rect().center();
        self.click_at(button);
    }
}

fn buff(client: &mut TestClient) {
    const SPELL: &str = "Strength Self VIII";
    let seconds_left = |client: &TestClient| {
        let state = client.state();
        let active =
            state.sheet.enchantments().find(|active| state.tables.spell_name(active.enchantment.id.id) == SPELL);
        active.and_then(|active| active.seconds_left(state.now)).unwrap_or(0.0)
    };
    assert!(seconds_left(client) < 120.0);
    client.press(&[F5]);
    client.fill("Search", "strength self");
    client.double_click(SPELL);
    client.wait_until(|client| seconds_left(client) > 1000.0);
    client.click("Shortcut 1");
    client.wait_until(|client| client.state().worn_in(EquipMask::MELEE_WEAPON).is_some());
    client.press(&[F5]);
}

/// Kills a monster, examines a piece of its loot, and keeps that alone.
fn hunt(client: &mut TestClient) -> Guid {
    client.take_portal("Portal to the Moor");
    client.select("Moor Hound");
    // A charge ends after 15 metres, by when the hound has noticed.
    client.click("Attack");
    client.wait_for_text("Moor Hound hits you");
    client.press(&[Delete]);
    client.wait_until(|client| client.state().objects.iter().any(|object| Kind::of(&object.weenie) == Kind::Corpse));
    client.press(&[Escape]);
    client.press(&[ControlLeft, KeyF]);
    client.wait_for_text("Take all");
    let corpse = client.state().interactions.container.unwrap();
    let loot = client.state().contents(corpse).find(|item| item.workmanship().is_some()).unwrap();
    let guid = loot.guid;
    let name = loot.full_name();
    client.menu(&name, "Examine");
    client.wait_for_text("Workmanship");
    client.click(&format!("Close {name}"));
    client.double_click(&name);
    client.wait_until(|client| client.state().owns(guid));
    assert!(client.state().contents(corpse).next().is_some());
    client.take_portal("Portal to the Town");
    guid
}

fn sell_a_pack(client: &mut TestClient) {
    client.press(&[F12]);
    let (pack, tile) = client.first_side_pack();
    let purse = client.state().sheet.pyreals();
    client.use_nearby("Broker");
    let shop = client.find("Search the wares");
    client.drag_between(tile, shop);
    client.wait_for_text("24 ticked");
    client.wait(1.0);
    let cautions = |client: &TestClient| -> Vec<Option<Caution>> {
        client.state().contents(pack).map(|item| client.state().caution(item)).collect()
    };
    let precious: Vec<_> = cautions(client).into_iter().filter(Option::is_some).collect();
    assert!(!precious.is_empty() && !precious.contains(&Some(Caution::Unexamined)), "{precious:?}");
    client.click_beginning("Sell for");
    client.wait(1.0);
    assert_eq!(cautions(client).len(), 24, "it asks first");
    client.click("Keep those, and go on with the rest");
    client.wait_until(|client| cautions(client) == precious);
    assert!(client.state().sheet.pyreals() > purse + 10_000);
    client.click("Close Broker");
}

fn salvage(client: &mut TestClient) {
    let units = |client: &TestClient| -> u32 {
        let bags = client.state().carried().filter(|item| item.weenie.is_salvage_bag());
        bags.filter_map(|bag| bag.weenie.structure).map(u32::from).sum()
    };
    let rings = |client: &TestClient| client.state().carried().filter(|item| item.name() == "Ring").count();
    let before = (units(client), rings(client));
    client.double_click("Ust");
    client.fill("Search your things", "ring");
    client.wait(3.0);
    client.click("Tick all");
    client.wait(1.0);
    client.click("Salvage them");
    if client.shows("Yes, I am sure") {
        client.click("Yes, I am sure");
    }
    client.wait_until(|client| before.1 > 0 && rings(client) == 0 && units(client) > before.0);
    client.click("Close Salvage");
}

fn tinkers(client: &mut TestClient, item: Guid) -> i32 {
    client.command_as(0, Command::Appraise(item));
    client.state().object(item).unwrap().int(PropertyInt::NumTimesTinkered).unwrap_or(0)
}

/// Returns the item, and how often it had been tinkered before.
fn tinker(client: &mut TestClient) -> (Guid, i32) {
    const BAG: &str = "Granite Salvage (100)";
    let axe = client.state().carried().find(|item| item.name() == "Battle Axe").unwrap();
    let guid = axe.guid;
    let name = axe.full_name();
    let before = tinkers(client, guid);
    client.fill("Search the packs", "granite 100");
    client.menu(BAG, "Craft with it…");
    client.click("Clear the search");
    client.fill("Search the packs", &name);
    let from = client.first(&name);
    let to = client.find("What to use it on");
    client.drag_between(from, to);
    client.click("Begin");
    client.wait_for_text("percent chance to succeed");
    client.click("Yes");
    client.wait_until(|client| client.count(BAG) == 0);
    (guid, before)
}

fn refill_components(client: &mut TestClient) {
    client.open_page("Components");
    client.fill(&format!("{TAPER} wanted"), "400");
    client.press(&[Enter]);
    client.use_nearby("Archmage");
    client.wait_for_text("Close Archmage");
    assert!(client.count(TAPER) < 400);
    client.say("/fillcomps");
    client.wait_until(|client| client.count(TAPER) == 400);
    client.click("Close Archmage");
}

fn pay_rent(client: &mut TestClient) {
    client.press(&[F12]);
    assert!(client.shows("Your rent is due"));
    client.visit("0xA9B40022 [111 25 94.005]", "Cottage Sign");
    client.click("Pay the rent");
    client.wait_until(|client| !client.shows("Your rent is due"));
}

#[test]
fn a_veterans_evening_is_all_kept() {
    let client = &mut TestClient::veteran();
    buff(client);
    let loot = hunt(client);
    sell_a_pack(client);
    let is_loot_kept = client.state().object(loot).unwrap().name() != "Ring";
    salvage(client);
    let (axe, earlier_tinkers) = tinker(client);
    refill_components(client);
    pay_rent(client);

    let state = |client: &TestClient| {
        let state = client.state();
        let mut carried = client.carried();
        carried.sort();
        let wanted = state.components().into_iter().find(|kind| kind.name == TAPER).map(|kind| kind.desired);
        let is_paid = state.interactions.housing.house.as_ref().map(|house| house.is_rent_paid());
        (carried, state.sheet.pyreals(), wanted, is_paid)
    };
    let kept = state(client);
    assert_eq!((kept.2, kept.3), (Some(400), Some(true)));
    client.press(&[ShiftLeft, Escape]);
    client.click("Enter the world");
    client.wait_for_text("Health");
    client.wait(8.0);
    assert_eq!(state(client), kept);
    assert_eq!(client.state().owns(loot), is_loot_kept);
    assert_eq!(tinkers(client, axe), earlier_tinkers + 1);
}
