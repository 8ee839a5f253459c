use super::*;
use acdream_engine::dat::records::Skill;
use acdream_engine::game::TradeStep;
use acdream_engine::net::messages::EquipMask;
use acdream_engine::sandbox::{DUNGEON, TOWN};

fn weapon(seat: &Seat) -> Option<String> {
    seat.state().worn_in(EquipMask::MAIN_HAND).map(|it| it.weenie.name.clone())
}

fn is_in(seat: &Seat, landblock: acdream_engine::space::LandblockId) -> bool {
    seat.state().me().and_then(|it| it.position()).is_some_and(|it| it.cell.landblock() == landblock)
}

fn create(seat: &mut Seat) {
    seat.press(&[ShiftLeft, Escape]);
    seat.click("New character");
    let look = |seat: &mut Seat| seat.table().interface.preview().unwrap().0.look;
    let before = look(seat);
    seat.click("Clothes");
    seat.click("Next shirt colour");
    let chosen = look(seat);
    assert_ne!(chosen, before, "the preview follows the choices");

    seat.fill("Name", "Ash");
    seat.click("Create and enter the world");
    seat.see("The name is taken.");
    seat.fill("Name", " the Younger");
    seat.press(&[Enter]);
    seat.see("Health");
    let table = seat.table();
    let sight = table.world.players[0].game.render_snapshot().unwrap();
    let me = sight.object(sight.player).unwrap();
    assert_eq!((&*me.name, &me.look.changes.sub_palettes), ("Ash the Younger", &chosen.changes.sub_palettes));
}

fn hunt(seat: &mut Seat) {
    seat.select("Portal to the Crypt");
    seat.click("Use");
    seat.until(|it| is_in(it, DUNGEON));
    seat.wait(1.0);
    seat.hold(KeyW, true);
    seat.until(|it| it.place().y > -12.0);
    seat.hold(KeyW, false);

    seat.press(&[Quote]);
    seat.see("100%");
    seat.press(&[Delete]);
    seat.see("You hit Grave Robber for");
    seat.until(|it| it.state().sheet.unspent_experience() == 300);
    seat.press(&[Backslash]);
    seat.click("Open");
    seat.click("Take all");
    seat.until(|it| it.has("Ruby"));
    seat.select("Portal to the Town");
    seat.say("/ls");
    seat.until(|it| is_in(it, TOWN));
    seat.wait(1.0);
}

fn trade(seat: &mut Seat) {
    let birch = seat.bring("birch");
    seat.select("Birch");
    seat.click("Ask…");
    seat.click("To trade");
    seat.drag("Ruby", "Empty place in the trade");
    let wand =
        seat.table().world.players[birch].game.state().carried().find(|it| it.weenie.name == "Wand").unwrap().guid;
    seat.order(birch, Command::Trade(TradeStep::Offer(wand)));
    seat.order(birch, Command::Trade(TradeStep::Accept));
    seat.see("Accepted");
    seat.click("Accept");
    seat.until(|it| it.state().owns(wand) && !it.has("Ruby"));
    assert!(seat.table().world.players[birch].game.state().carried().any(|it| it.weenie.name == "Ruby"));
    seat.click("Close Trade with Birch");
}

#[test]
fn an_evening_from_a_new_character_to_finding_it_all_kept() {
    let seat = &mut Seat::new();
    create(seat);

    seat.shop(&["Long Sword"]);
    assert_eq!(seat.state().sheet.pyreals(), 500 - 240);
    seat.click("Close Smith");
    seat.press(&[F12]);
    seat.drag("Long Sword", "Short Sword");
    seat.until(|it| weapon(it).as_deref() == Some("Long Sword") && it.has("Short Sword"));
    seat.drag("Long Sword", "Shortcut 1");
    hunt(seat);

    let strength =
        |seat: &Seat| seat.state().sheet.attribute(acdream_engine::dat::records::PropertyAttribute::Strength);
    let before = strength(seat);
    seat.press(&[F5]);
    seat.double_click("Strength Self I");
    seat.see("Under Strength Self I");
    assert!(strength(seat) > before && weapon(seat).as_deref() == Some("Wand"));
    seat.press(&[ControlLeft, Digit1]);
    seat.until(|it| weapon(it).as_deref() == Some("Long Sword"));
    trade(seat);

    let run = seat.state().sheet.skill(Skill::Run);
    seat.click("Skills");
    seat.click("Raise Run by 1");
    seat.until(|it| it.state().sheet.skill(Skill::Run) == run + 1);

    let state = |seat: &Seat| {
        let sheet = seat.state().sheet;
        let mut carried = seat.carried();
        carried.sort();
        (carried, weapon(seat), sheet.skill(Skill::Run), sheet.unspent_experience(), sheet.options().shortcut(0))
    };
    let kept = state(seat);
    seat.press(&[ShiftLeft, Escape]);
    seat.click("Leave");
    seat.wait(2.0);
    let table = seat.table();
    assert_eq!(table.world.players[0].game.phase(), Phase::Over);
    (table.player, table.interface) = (table.world.connect("ash", "secret"), Interface::default());
    seat.click("Ash the Younger");
    seat.click("Enter the world");
    seat.see("Raise Run by 1");
    assert_eq!(state(seat), kept);
}
