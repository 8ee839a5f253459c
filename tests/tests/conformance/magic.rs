//! The spell book and the list of enchantments, for characters that ACE made from its real content.

use acdream_engine::dat::records::{MagicSchool, PropertyAttribute, Skill};
use acdream_engine::game::{
    Aura, EnchantmentList, SpellKind, SpellList, SpellQuery, SpellsByKind, StateSnapshot, Vital,
};
use acdream_engine::net::messages::DamageType;
use acdream_tests::captures;

/// The state when the character had most spells on it.
fn most_enchanted(recording: &str) -> StateSnapshot {
    let mut replay = captures::replay_of_play(recording);
    let mut most = (0, replay.game.state().snapshot());
    while !replay.progress().is_over {
        replay.next_tick().unwrap();
        let count = replay.game.state().sheet.enchantments().count();
        if count > 0 && count >= most.0 {
            most = (count, replay.game.state().snapshot());
        }
    }
    most.1
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn a_veterans_book_is_searched_and_cut_down_to_its_highest_spells() {
    let snapshot = most_enchanted("veteran");
    let state = snapshot.state();
    let mut list = SpellList::default();
    assert_eq!(list.get(state, &SpellQuery::default()).len(), 3662);
    let mut find = |is_highest_only| {
        let query = SpellQuery { search: "strength self".into(), is_highest_only, ..SpellQuery::default() };
        list.get(state, &query).iter().map(|spell| state.tables.spell_name(*spell)).collect::<Vec<_>>()
    };
    assert!(find(false).contains(&"Strength Self VI".into()));
    // The description of a weakness speaks of strength.
    assert_eq!(find(true), ["Incantation of Strength Self", "Incantation of Weakness Self"]);
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn each_enchantment_is_listed_once_and_none_overrides_a_stronger() {
    let snapshot = most_enchanted("magic");
    let mut list = EnchantmentList::default();
    list.update(snapshot.state().sheet, snapshot.state().tables);
    let in_effect = [&list.harmful[..], &list.helpful, &list.from_items].concat();
    assert_eq!(in_effect.len() + list.overridden.len(), snapshot.state().sheet.enchantments().count());
    assert!(!list.overridden.is_empty());
    for weaker in list.overridden.iter().map(|active| active.enchantment) {
        let mut rivals = in_effect.iter().filter(|active| active.enchantment.spell_category == weaker.spell_category);
        assert!(rivals.any(|active| active.enchantment.power_level >= weaker.power_level), "{weaker:?}");
    }
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn retails_spells_are_known_by_what_they_do_whatever_they_are_called() {
    use SpellKind::*;
    let snapshot = most_enchanted("veteran");
    let state = snapshot.state();
    let mut book = SpellsByKind::default();
    let mut names =
        |kind| book.get(state, kind).iter().map(|spell| state.tables.spell_name(*spell)).collect::<Vec<_>>();
    for (kind, name) in [
        (Attribute(PropertyAttribute::Focus), "Inner Calm"),
        (Attribute(PropertyAttribute::Quickness), "Hastening"),
        (Mastery(Skill::Healing), "Avalenne's Blessing"),
        (Mastery(Skill::Alchemy), "Silencia's Blessing"),
        (Mastery(Skill::LightWeapons), "Light Weapon Mastery Self VI"),
        (Ineptitude(Skill::MeleeDefense), "Gravity Well"),
        (Ineptitude(Skill::MagicDefense), "Futility"),
        (Regeneration(Vital::Mana), "Battlemage's Blessing"),
        (Protection(DamageType::FIRE), "Fiery Blessing"),
        (Vulnerability(DamageType::FIRE), "Inferno's Gift"),
        (Imperil, "Gossamer Flesh"),
        (Bane(DamageType::ELECTRIC), "Astyrrian's Bane"),
        (Aura(self::Aura::BloodDrinker), "Aura of Infected Caress"),
        (Boost(Vital::Health), "Adja's Intervention"),
        (Boost(Vital::Health), "Adja's Gift"),
        (Boost(Vital::Stamina), "Robustification"),
        (Transfer { from: Vital::Stamina, to: Vital::Mana }, "Meditative Trance"),
        (Transfer { from: Vital::Stamina, to: Vital::Health }, "Rushed Recovery"),
        (Drain(Vital::Health), "Vitality Siphon"),
        (Infuse(Vital::Mana), "Gift of Essence"),
        (Dispel(MagicSchool::Life), "Eradicate Life Magic Self"),
        (Bolt(DamageType::FIRE), "Ilservian's Flame"),
        (Arc(DamageType::FIRE), "Incantation of Flame Arc"),
        (Streak(DamageType::FIRE), "Sizzling Fury"),
        (Ring(DamageType::SLASH), "Horizon's Blades"),
    ] {
        assert!(names(kind).contains(&name.into()), "{name} is not among {:?}", names(kind));
    }
    assert!(names(Bolt(DamageType::FIRE)).iter().all(|name| !name.contains("Arc")));
    assert!(names(Mastery(Skill::Healing)).iter().all(|name| !name.contains("Heal Self")));
    assert!(names(Boost(Vital::Stamina))[0].starts_with("Incantation of Revitalize"));
    for (skill, _) in state.tables.skills().iter().filter(|(skill, _)| Mastery(*skill).category().is_some()) {
        assert!(names(Mastery(*skill)).len() >= 8, "{skill}");
    }
}
