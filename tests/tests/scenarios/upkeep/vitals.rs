//! Vitals, the mana of items, and the supplies that they take.

use super::{Hunter, has, listed};
use acdream_engine::game::{Command, Vital};
use acdream_engine::net::messages::PropertyInt;
use acdream_engine::profile::settings::ConsumableKind;
use acdream_tests::bots::Rig;

/// A veteran that has had time to look at its supplies, and has used up no mana stone.
fn ready_veteran() -> Hunter {
    let mut hunter = Hunter::veteran();
    hunter.start(|settings| settings.auto_stack = false);
    hunter.play(3);
    hunter
}

/// The first thing that the macro does about a vital that is at a percentage.
fn remedy(hunter: &mut Hunter, vital: Vital, percent: u32) -> String {
    let most = hunter.read(|state| state.sheet.max_vital(vital));
    hunter.bot.submit(Command::ServerCommand(format!("setvital {vital:?} {}", most * percent / 100)));
    let deeds = hunter.play(40);
    assert!(hunter.read(|state| state.sheet.vital(vital)) > most / 2, "{deeds:?}");
    deeds.into_iter().next().unwrap_or_default()
}

#[test]
fn with_no_list_a_kit_is_used_for_a_wound_and_a_potion_for_a_grave_one() {
    let mut hunter = ready_veteran();
    assert_eq!(remedy(&mut hunter, Vital::Health, 80), "");
    assert_eq!(remedy(&mut hunter, Vital::Health, 65), "Using the Surgeon's Kit");
    let uses =
        hunter.items("Surgeon's Kit").into_iter().map(|kit| hunter.read(|state| state.weenie(kit).unwrap().structure));
    assert_eq!(uses.min(), Some(Some(16)), "the kit that is nearest to its end is used first");
    assert_eq!(remedy(&mut hunter, Vital::Health, 8), "Using the Health Draught");
    assert_eq!(remedy(&mut hunter, Vital::Stamina, 30), "Using the Stamina Draught");
    assert_eq!(remedy(&mut hunter, Vital::Mana, 30), "Using the Mana Draught");
}

#[test]
fn only_listed_consumables_are_used_and_spells_do_the_rest() {
    let mut hunter = ready_veteran();
    hunter.start(|settings| settings.tables.consumables.push(listed("Lockpick", ConsumableKind::Lockpick)));
    assert!(remedy(&mut hunter, Vital::Health, 60).starts_with("Casting Heal Self"));
    assert!(remedy(&mut hunter, Vital::Stamina, 30).starts_with("Casting Refresh Self"));
    assert!(remedy(&mut hunter, Vital::Mana, 30).starts_with("Casting Stamina to Mana"));
    hunter.start(|settings| settings.stamina_to_health_multiplier = 1.2);
    assert!(remedy(&mut hunter, Vital::Health, 5).starts_with("Casting Stamina to Health"));
    assert_eq!(hunter.count("Health Draught"), 20);
}

#[test]
fn a_kit_that_would_probably_fail_is_not_used() {
    let mut hunter = Hunter::new(Rig::default());
    hunter.command("ci healingkit");
    hunter.start(|settings| settings.minimum_heal_kit_success_chance = 100);
    assert_eq!(remedy(&mut hunter, Vital::Health, 40), "Casting Heal Self I");
    hunter.start(|settings| settings.minimum_heal_kit_success_chance = 10);
    assert_eq!(remedy(&mut hunter, Vital::Health, 40), "Using the Healing Kit");
}

#[test]
fn worn_items_are_refilled_from_a_stone_and_while_stopped_only_from_a_listed_one() {
    let mut hunter = Hunter::veteran();
    let emptiest = |hunter: &Hunter| {
        hunter.read(|state| {
            let share = |item: &acdream_engine::world::WorldObject| {
                Some(100 * item.int(PropertyInt::ItemCurMana)? / item.int(PropertyInt::ItemMaxMana)?)
            };
            state.worn().filter_map(|(item, _)| share(item)).min()
        })
    };
    hunter.player.change_settings(|settings| settings.refill_worn_mana_percent = 100);
    assert!(hunter.play(305).is_empty());
    hunter.player.change_settings(|settings| {
        settings.tables.consumables.push(listed("Mana Charge", ConsumableKind::ManaCharge))
    });
    assert_eq!(hunter.play(10), ["Using the Mana Charge"]);
    assert_eq!(hunter.count("Mana Charge"), 0);

    hunter.start(|settings| {
        settings.tables.consumables.clear();
        settings.auto_stack = false;
    });
    assert!(hunter.play(10).is_empty());
    assert_eq!(emptiest(&hunter), Some(100));
    assert_eq!(hunter.play(320), ["Using the Mana Stone"]);
}

#[test]
fn peas_are_split_until_there_are_enough_of_their_component() {
    let mut hunter = ready_veteran();
    hunter.drop_all("Prismatic Taper");
    hunter.play(8);
    assert_eq!([hunter.count("Prismatic Taper"), hunter.count("Prismatic Pea")], [50, 59]);

    hunter.start(|settings| {
        settings.spell_comp_min_idle = 60;
        settings.tables.consumables.push(listed("Pyreal Pea", ConsumableKind::Pea));
    });
    hunter.play(10);
    assert_eq!([hunter.count("Prismatic Taper"), hunter.count("Pyreal Scarab")], [50, 70]);
}

#[test]
fn food_that_is_listed_in_any_letter_case_is_made_by_one_who_has_the_skill() {
    let mut hunter = Hunter::new(Rig::default());
    hunter.command("ci cookingpot");
    hunter.command("ci driedrations 3");
    hunter.start(|settings| {
        settings.idle_craft_count_stamina_food = 30;
        settings.tables.consumables.push(listed("simple field RATIONS", ConsumableKind::StaminaFood));
    });
    assert!(!has(&hunter.play(5), "Making"));
    hunter.run(Command::Train(acdream_engine::dat::records::Skill::Cooking));
    hunter.play(10);
    assert_eq!([hunter.count("Simple Field Rations"), hunter.count("Simple Dried Rations")], [50, 1]);
}
