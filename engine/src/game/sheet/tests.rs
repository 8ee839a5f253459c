use super::*;
use crate::wire::Wire;

const ADDED: EnchantmentTypeFlags = EnchantmentTypeFlags::SINGLE_STAT.union(EnchantmentTypeFlags::ADDITIVE);
const TO_SKILL: EnchantmentTypeFlags = ADDED.union(EnchantmentTypeFlags::SKILL);
const TO_ATTRIBUTE: EnchantmentTypeFlags = ADDED.union(EnchantmentTypeFlags::ATTRIBUTE);

fn blank() -> Sheet {
    Sheet::new(&Dats::from_archives(Default::default(), Vec::new()).unwrap())
}

/// With 100 in every attribute, and so in Run.
fn runner() -> Sheet {
    let mut sheet = blank();
    sheet.attributes = [AttributeLevel { innate_points: 100, ..AttributeLevel::default() }; 6];
    sheet.vitals = Some([VitalLevel { current: 9, ..VitalLevel::default() }; 3]);
    train(&mut sheet, SkillAdvancementClass::Untrained);
    events(&mut sheet);
    sheet
}

fn hear(sheet: &mut Sheet, message: ServerMessage, second: u64) {
    let properties = sheet.properties.clone();
    assert!(sheet.learn(&message, &properties, Duration::from_secs(second)));
}

fn tell(sheet: &mut Sheet, event: GameEvent, second: u64) {
    hear(sheet, ServerMessage::GameEvent { object: Guid(1), order: 0, event }, second);
}

fn train(sheet: &mut Sheet, training_level: SkillAdvancementClass) {
    let value = SkillLevel { training_level, ..SkillLevel::default() };
    hear(sheet, ServerMessage::PrivateUpdateSkill { sequence: 0, key: Skill::Run, value }, 0);
}

fn set(sheet: &mut Sheet, key: PropertyInt, value: i32) {
    let mut properties = sheet.properties().clone();
    properties.set(PropertyChange::Int(key, value));
    let message = ServerMessage::PrivateUpdatePropertyInt { sequence: 0, key, value };
    assert!(sheet.learn(&message, &Arc::new(properties), Duration::ZERO));
}

fn events(sheet: &mut Sheet) -> Vec<SheetEvent> {
    std::iter::from_fn(|| sheet.poll_event()).collect()
}

fn spell(id: u32) -> LayeredSpell {
    LayeredSpell { id: SpellId(id), layer: 1 }
}

fn enchantment(id: u32, spell_category: u16, power_level: u32, stat_mod: StatModifier) -> Enchantment {
    Enchantment { id: spell(id), spell_category, power_level, stat_mod, duration: 60.0, ..Enchantment::default() }
}

fn cast(id: u32, category: u16, power: u32, r#type: EnchantmentTypeFlags, key: u32, value: f32) -> GameEvent {
    GameEvent::MagicUpdateEnchantment(enchantment(id, category, power, StatModifier { r#type, key, value }))
}

/// In this capture ACE describes the player, and later tells everyone how fast that player runs.
#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn the_run_rate_is_the_one_that_ace_works_out() {
    let capture = std::env::var("ACDREAM_CONFORMANCE_DIR").unwrap() + "/net/others-second.jsonl";
    let mut sheet = blank();
    let mut properties = Arc::default();
    for line in std::fs::read_to_string(capture).unwrap().lines() {
        let line: serde_json::Value = serde_json::from_str(line).unwrap();
        if line["dir"] == "s2c" {
            let message = ServerMessage::from_bytes(&hex::decode(line["payload"].as_str().unwrap()).unwrap()).unwrap();
            if let ServerMessage::GameEvent { event: GameEvent::PlayerDescription(description), .. } = &message {
                properties = Arc::new(description.base_qualities.clone());
            }
            sheet.learn(&message, &properties, Duration::ZERO);
        }
    }
    assert!((sheet.run_rate() - 1.514_227_6).abs() < 1e-6, "{}", sheet.run_rate());
}

#[test]
fn bonuses_depend_on_how_far_a_skill_is_trained() {
    use SkillAdvancementClass::*;
    let mut sheet = runner();
    set(&mut sheet, PropertyInt::AugmentationJackOfAllTrades, 1);
    set(&mut sheet, PropertyInt::LumAugAllSkills, 10);
    set(&mut sheet, PropertyInt::Enlightenment, 3);
    set(&mut sheet, PropertyInt::LumAugSkilledSpec, 4);
    assert_eq!(sheet.skill(Skill::Run), 115);
    let levels = [Inactive, Untrained, Trained, Specialized].map(|training| {
        train(&mut sheet, training);
        (sheet.base(Trait::Skill(Skill::Run)), sheet.skill(Skill::Run))
    });
    assert_eq!(levels, [(10, 15), (110, 115), (113, 118), (113, 126)]);
}

#[test]
fn only_the_strongest_and_latest_spell_of_a_category_counts() {
    let mut sheet = runner();
    let run = Skill::Run.into();
    tell(&mut sheet, cast(1, 7, 200, TO_SKILL, run, 30.0), 0);
    tell(&mut sheet, cast(2, 7, 100, TO_SKILL, run, 10.0), 1);
    tell(&mut sheet, cast(3, 8, 1, TO_ATTRIBUTE, PropertyAttribute::Quickness.into(), 5.0), 1);
    assert_eq!((sheet.skill(Skill::Run), sheet.skill(Skill::Jump)), (135, 100));
    assert_eq!(sheet.base(Trait::Skill(Skill::Run)), 100);
    tell(&mut sheet, cast(4, 7, 200, TO_SKILL, run, 31.0), 2);
    assert_eq!(sheet.skill(Skill::Run), 136);
    tell(&mut sheet, GameEvent::MagicDispelMultipleEnchantments { spells: vec![spell(1), spell(4)] }, 3);
    assert_eq!(sheet.skill(Skill::Run), 115);
    assert_eq!(sheet.enchantments().next().unwrap().seconds_left(Duration::from_secs(21)), Some(40.0));
}

#[test]
fn of_equally_strong_spells_of_a_set_the_highest_counts() {
    let mut sheet = runner();
    for (second, id, value) in [(0, 4741, 20.0), (1, 4740, 10.0)] {
        let plain = enchantment(id, 7, 1, StatModifier { r#type: TO_SKILL, key: Skill::Run.into(), value });
        tell(&mut sheet, GameEvent::MagicUpdateEnchantment(Enchantment { equipment_set: Some(13), ..plain }), second);
    }
    assert_eq!(sheet.skill(Skill::Run), 120);
}

#[test]
fn a_category_gives_its_strongest_multiplier_and_its_strongest_addend() {
    let mut sheet = runner();
    let focus = PropertyAttribute::Focus.into();
    let multiplied = (TO_ATTRIBUTE - EnchantmentTypeFlags::ADDITIVE) | EnchantmentTypeFlags::MULTIPLICATIVE;
    tell(&mut sheet, cast(1, 10, 350, multiplied, focus, 0.85), 0);
    tell(&mut sheet, cast(2, 10, 300, TO_ATTRIBUTE, focus, -40.0), 0);
    tell(&mut sheet, cast(3, 10, 100, TO_ATTRIBUTE, focus, -10.0), 0);
    assert_eq!(sheet.attribute(PropertyAttribute::Focus), 45);
}

#[test]
fn a_spell_on_a_family_of_skills_leaves_the_rest() {
    let mut sheet = runner();
    let added = EnchantmentTypeFlags::SKILL | EnchantmentTypeFlags::ADDITIVE;
    tell(&mut sheet, cast(1, 1, 1, added | EnchantmentTypeFlags::MULTIPLE_STAT, 0, 30.0), 0);
    tell(&mut sheet, cast(2, 2, 1, added | EnchantmentTypeFlags::DEFENSE_SKILLS, 0, -20.0), 0);
    assert_eq!([Skill::Run, Skill::Shield].map(|skill| sheet.skill(skill)), [130, 10]);
}

#[test]
fn vitae_outlasts_a_purge_and_spares_attributes() {
    let mut sheet = runner();
    let vitae = EnchantmentTypeFlags::VITAE
        | EnchantmentTypeFlags::MULTIPLICATIVE
        | EnchantmentTypeFlags::MULTIPLE_STAT
        | EnchantmentTypeFlags::SKILL
        | EnchantmentTypeFlags::SECOND_ATT;
    tell(&mut sheet, cast(1, 7, 1, TO_SKILL, Skill::Run.into(), 30.0), 0);
    tell(&mut sheet, cast(666, 204, 1, vitae, 0, 0.9), 0);
    tell(&mut sheet, GameEvent::MagicPurgeEnchantments, 0);
    assert_eq!(
        (sheet.skill(Skill::Run), sheet.max_vital(Vital::Health), sheet.attribute(PropertyAttribute::Focus)),
        (90, 45, 100)
    );
    assert_eq!((sheet.vitae(), sheet.enchantments().count()), (0.9, 0));
    tell(&mut sheet, GameEvent::MagicRemoveEnchantment { spell_id: LayeredSpell { id: SpellId(666), layer: 0 } }, 0);
    assert_eq!((sheet.skill(Skill::Run), sheet.vitae()), (100, 1.0));
}

#[test]
fn a_cooldown_is_no_enchantment_and_holds_up_only_its_own_items() {
    let mut sheet = runner();
    let item = |cooldown_id| WeenieDescription { cooldown_id, ..Default::default() };
    tell(&mut sheet, cast(0x8003, 0x8000, 0, EnchantmentTypeFlags::COOLDOWN, 0, 0.0), 10);
    let left = [Some(3), Some(4), None].map(|id| sheet.cooldown_left(&item(id), Duration::from_secs(25)));
    assert_eq!(left, [Some(45.0), None, None]);
    assert_eq!(sheet.cooldowns().map(ActiveEnchantment::cooldown_id).collect::<Vec<_>>(), [Some(3)]);
    assert_eq!(sheet.enchantments().count(), 0);
    tell(&mut sheet, GameEvent::MagicRemoveEnchantment { spell_id: spell(0x8003) }, 70);
    assert_eq!(sheet.cooldown_left(&item(Some(3)), Duration::from_secs(70)), None);
    assert_eq!(events(&mut sheet), []);
}

#[test]
fn each_change_is_told_once_and_a_snapshot_does_not_see_it() {
    let mut sheet = runner();
    let snapshot = sheet.clone();
    tell(&mut sheet, cast(1, 7, 1, TO_ATTRIBUTE, PropertyAttribute::Willpower.into(), 20.0), 0);
    assert_eq!(
        events(&mut sheet),
        [
            SheetEvent::EnchantmentAdded(spell(1)),
            SheetEvent::Trait(Trait::Attribute(PropertyAttribute::Willpower)),
            SheetEvent::Trait(Trait::Vital(Vital::Mana)),
            SheetEvent::Vital { vital: Vital::Mana, current: 9, max: 120 },
        ]
    );
    assert_eq!(snapshot.max_vital(Vital::Mana), 100);
    assert!(Arc::ptr_eq(&snapshot.spells, &sheet.spells) && Arc::ptr_eq(&snapshot.skills, &sheet.skills));

    let health =
        ServerMessage::PrivateUpdateAttribute2ndLevel { sequence: 0, key: PropertyAttribute2nd::Health, value: 4 };
    for _ in 0..2 {
        hear(&mut sheet, health.clone(), 0);
        tell(&mut sheet, GameEvent::MagicUpdateSpell { spell_id: spell(5) }, 0);
    }
    tell(&mut sheet, GameEvent::MagicRemoveSpell { spell_id: spell(5) }, 0);
    train(&mut sheet, SkillAdvancementClass::Trained);
    assert_eq!(
        events(&mut sheet),
        [
            SheetEvent::Vital { vital: Vital::Health, current: 4, max: 50 },
            SheetEvent::SpellLearned(SpellId(5)),
            SheetEvent::SpellForgotten(SpellId(5)),
            SheetEvent::Trait(Trait::Skill(Skill::Run)),
        ]
    );
    tell(&mut sheet, GameEvent::MagicPurgeEnchantments, 0);
    assert_eq!(sheet.poll_event(), Some(SheetEvent::EnchantmentRemoved(spell(1))));
}

#[test]
fn an_exhausted_player_neither_runs_nor_leaps() {
    let mut sheet = runner();
    assert!(sheet.run_rate() > 1.9 && sheet.jump_speed(1.0) > 5.0);
    let key = PropertyAttribute2nd::Stamina;
    hear(&mut sheet, ServerMessage::PrivateUpdateAttribute2ndLevel { sequence: 0, key, value: 0 }, 0);
    assert!(sheet.run_rate() == 1.0 && sheet.jump_speed(1.0) < 2.7);
}

fn buff(id: u32, category: u16, power: u32, duration: f64) -> GameEvent {
    let stat_mod = StatModifier { r#type: TO_SKILL | EnchantmentTypeFlags::BENEFICIAL, key: 24, value: 1.0 };
    GameEvent::MagicUpdateEnchantment(Enchantment { duration, ..enchantment(id, category, power, stat_mod) })
}

#[test]
fn enchantments_are_listed_by_what_they_do_and_when_they_end() {
    let mut sheet = runner();
    let mut list = EnchantmentList::default();
    list.regroup(&sheet, |_| false);
    let buffs = [buff(1, 1, 100, 900.0), buff(2, 1, 200, 800.0), buff(3, 2, 100, 700.0), buff(4, 3, 100, -1.0)];
    for event in buffs.into_iter().chain([cast(5, 4, 100, TO_SKILL, 24, -5.0)]) {
        tell(&mut sheet, event, 0);
    }
    let mut groups = |sheet: &Sheet| {
        list.regroup(sheet, |_| false);
        [&list.harmful, &list.helpful, &list.from_items, &list.overridden]
            .map(|group| group.iter().map(|active| active.enchantment.id.id.0).collect::<Vec<_>>())
    };
    assert_eq!(groups(&sheet), [vec![5], vec![3, 2], vec![4], vec![1]]);
    tell(&mut sheet, GameEvent::MagicRemoveEnchantment { spell_id: spell(2) }, 800);
    assert_eq!(groups(&sheet), [vec![5], vec![3, 1], vec![4], vec![]]);
}

#[test]
fn one_warning_covers_a_run_of_spells_and_a_short_spell_gets_none() {
    let mut sheet = runner();
    for (id, duration) in [(1, 20.0), (2, 1800.0), (3, 1810.0), (4, 1900.0), (5, 3600.0)] {
        tell(&mut sheet, buff(id, id as u16, 100, duration), 0);
    }
    let mut list = EnchantmentList::default();
    list.regroup(&sheet, |_| false);
    let warning = |second| {
        let (first, others) = list.take_due(Duration::from_secs(second))?;
        Some((second, first.enchantment.id.id.0, others))
    };
    assert_eq!((0..4000).filter_map(warning).collect::<Vec<_>>(), [(1740, 2, 2), (3540, 5, 0)]);
}

/// At level 100, ACE's `VitaeCPPoolThreshold` gives 225,998 for 98% and 237,767 for 99%.
#[test]
fn vitae_takes_the_experience_that_ace_asks_for() {
    let mut sheet = runner();
    assert_eq!(sheet.experience_against_vitae(), None);
    tell(&mut sheet, cast(666, 204, 30, EnchantmentTypeFlags::VITAE, 0, 0.98), 0);
    set(&mut sheet, PropertyInt::DeathLevel, 100);
    set(&mut sheet, PropertyInt::VitaeCpPool, 1000);
    assert_eq!(sheet.experience_against_vitae(), Some((224_998, 224_998 + 237_767)));
}
