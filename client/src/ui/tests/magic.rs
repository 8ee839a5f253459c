//! The veteran's spell book, enchantments and sheet.

use super::*;
use acdream_engine::dat::records::PropertyAttribute;
use acdream_engine::game::Trait;

#[test]
fn the_book_is_filtered_and_lays_out_only_the_rows_in_sight() {
    let client = &mut TestClient::veteran();
    let rows = |client: &TestClient| client.harness.query_all_by_label_contains("Strength Self").count();
    client.press(&[F5]);
    assert!(client.shows("1,500 of your 1,500 spells"));
    assert!(client.harness.query_all_by_label_contains(" Self ").count() < 30);
    client.fill("Search", "raises STRENGTH self");
    assert!(client.shows("8 of your"));
    let all_levels = rows(client);
    client.click("Highest only");
    assert!(client.shows("1 of your") && rows(client) < all_levels);
    client.click("VI");
    client.harness.get_by_label("Strength Self VI");
    client.click("War");
    assert!(client.shows("0 of your"));
}

#[test]
fn a_spell_that_runs_out_is_warned_of_and_cast_again_from_the_list() {
    let client = &mut TestClient::veteran();
    client.wait_for_text("Strength Self VIII is about to expire");
    client.click("Spells on you");
    client.double_click("Strength Self VIII");
    client.wait_until(|client| {
        let state = client.state();
        let mut all = state.sheet.enchantments();
        all.any(|active| {
            state.tables.spell_name(active.enchantment.id.id) == "Strength Self VIII"
                && active.seconds_left(state.now) > Some(600.0)
        })
    });
}

#[test]
fn a_cast_takes_up_a_wand_with_a_shortcut_or_else_one_that_is_no_loot() {
    let client = &mut TestClient::veteran();
    let casters = || client.state().carried().filter(|item| item.weenie.is_caster());
    let own = casters().find(|wand| wand.name() == "Stormcaller").unwrap().guid;
    let loot: Vec<_> = casters().filter(|wand| wand.workmanship().is_some()).map(|wand| wand.guid).collect();
    let wand_taken_up = |client: &mut TestClient| {
        client.double_click("Strength Self I");
        client.wait_until(|client| client.state().caster().is_some());
        let wand = client.state().caster().unwrap().guid;
        client.wait(4.0);
        client.command_as(0, Command::stow(wand));
        client.wait_until(|client| client.state().caster().is_none());
        wand
    };
    client.press(&[F5]);
    client.command_as(0, Command::SetShortcut { slot: 2, item: Some(loot[1]) });
    assert_eq!(wand_taken_up(client), loot[1]);
    client.command_as(0, Command::SetShortcut { slot: 2, item: None });
    assert_eq!(wand_taken_up(client), own);
}

#[test]
fn experience_is_spent_to_the_limit_after_asking() {
    let client = &mut TestClient::veteran();
    let strength = Trait::Attribute(PropertyAttribute::Strength);
    let affordable = |client: &TestClient| client.state().sheet.affordable_ranks(client.state().tables, strength);
    let goal = client.state().sheet.base(strength) + affordable(client);
    assert!(affordable(client) > 1);
    client.press(&[F8]);
    assert!(client.shows("Vitae 5%") && client.shows("Luminance"));
    let max = client.harness.get_all_by_label("Max").next().unwrap().rect().center();
    client.click_at(max);
    client.click("Yes, I am sure");
    client.wait_until(|client| client.state().sheet.base(strength) == goal);
    assert_eq!(affordable(client), 0);

    client.click("Ratings");
    assert!(client.state().me().unwrap().appraisal().is_some() && client.state().interactions.appraisal.is_none());
}
