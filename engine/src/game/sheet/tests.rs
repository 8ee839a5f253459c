use super::*;
use crate::wire::Wire;

fn blank() -> Sheet {
    Sheet::new(&Dats::from_archives(Default::default(), Vec::new()).unwrap())
}

/// With 100 in every attribute, and so in Run.
fn runner() -> Sheet {
    let mut sheet = blank();
    let level = AttributeLevel { innate_points: 100, ..AttributeLevel::default() };
    sheet.attributes = (1..=6).map(|key| (key.into(), level)).collect();
    sheet.vitals = Some([VitalLevel { current: 9, ..VitalLevel::default() }; 3]);
    sheet
}

fn tell(sheet: &mut Sheet, event: GameEvent, second: u64) {
    assert!(sheet.learn(&ServerMessage::GameEvent { object: Guid(1), order: 0, event }, Duration::from_secs(second)));
}

fn spell(id: u32) -> LayeredSpell {
    LayeredSpell { id: SpellId(id), layer: 1 }
}

fn cast(
    id: u32,
    spell_category: u16,
    power_level: u32,
    r#type: EnchantmentTypeFlags,
    key: u32,
    value: f32,
) -> GameEvent {
    let stat_mod = StatModifier { r#type, key, value };
    GameEvent::MagicUpdateEnchantment(Enchantment {
        id: spell(id),
        spell_category,
        power_level,
        stat_mod,
        duration: 60.0,
        ..Enchantment::default()
    })
}

const TO_SKILL: EnchantmentTypeFlags = EnchantmentTypeFlags::SKILL.union(EnchantmentTypeFlags::ADDITIVE);

/// In this capture ACE describes the player, and later tells everyone how fast that player runs.
#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn the_run_rate_is_the_one_that_ace_works_out() {
    let capture = std::env::var("ACDREAM_CONFORMANCE_DIR").unwrap() + "/net/others-second.jsonl";
    let mut sheet = blank();
    for line in std::fs::read_to_string(capture).unwrap().lines() {
        let line: serde_json::Value = serde_json::from_str(line).unwrap();
        if line["dir"] == "s2c" {
            let payload = hex::decode(line["payload"].as_str().unwrap()).unwrap();
            sheet.learn(&ServerMessage::from_bytes(&payload).unwrap(), Duration::ZERO);
        }
    }
    assert!((sheet.run_rate() - 1.514_227_6).abs() < 1e-6, "{}", sheet.run_rate());
}

#[test]
fn bonuses_depend_on_how_far_a_skill_is_trained() {
    use PropertyInt::*;
    let mut sheet = runner();
    for (key, value) in
        [(AugmentationJackOfAllTrades, 1), (LumAugAllSkills, 10), (Enlightenment, 3), (LumAugSkilledSpec, 4)]
    {
        sheet.properties.set(PropertyChange::Int(key, value));
    }
    let levels = [SkillAdvancementClass::Untrained, SkillAdvancementClass::Trained, SkillAdvancementClass::Specialized]
        .map(|training_level| {
            sheet.skills.insert(Skill::Run, SkillLevel { training_level, ..SkillLevel::default() });
            sheet.skill(Skill::Run)
        });
    assert_eq!(levels, [115, 118, 126]);
}

#[test]
fn only_the_strongest_and_latest_spell_of_a_category_counts() {
    let (mut sheet, run) = (runner(), Skill::Run.into());
    tell(&mut sheet, cast(1, 7, 200, TO_SKILL, run, 30.0), 0);
    tell(&mut sheet, cast(2, 7, 100, TO_SKILL, run, 10.0), 1);
    tell(
        &mut sheet,
        cast(
            3,
            8,
            1,
            EnchantmentTypeFlags::ATTRIBUTE | EnchantmentTypeFlags::ADDITIVE,
            PropertyAttribute::Quickness.into(),
            5.0,
        ),
        1,
    );
    assert_eq!((sheet.skill(Skill::Run), sheet.skill(Skill::Jump)), (135, 100));
    tell(&mut sheet, cast(4, 7, 200, TO_SKILL, run, 31.0), 2);
    assert_eq!(sheet.skill(Skill::Run), 136);
    tell(&mut sheet, GameEvent::MagicDispelMultipleEnchantments { spells: vec![spell(1), spell(4)] }, 3);
    assert_eq!(sheet.skill(Skill::Run), 115);
    assert_eq!(sheet.effects().next().unwrap().seconds_left(Duration::from_secs(21)), Some(40.0));
}

#[test]
fn a_spell_on_a_family_of_skills_leaves_the_rest() {
    let mut sheet = runner();
    tell(&mut sheet, cast(1, 1, 1, TO_SKILL | EnchantmentTypeFlags::MULTIPLE_STAT, 0, 30.0), 0);
    tell(&mut sheet, cast(2, 2, 1, TO_SKILL | EnchantmentTypeFlags::DEFENSE_SKILLS, 0, -20.0), 0);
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
    tell(&mut sheet, GameEvent::MagicRemoveEnchantment { spell_id: LayeredSpell { id: SpellId(666), layer: 0 } }, 0);
    assert_eq!(sheet.skill(Skill::Run), 100);
}

#[test]
fn an_exhausted_player_neither_runs_nor_leaps() {
    let mut sheet = runner();
    assert!(sheet.run_rate() > 1.9 && sheet.jump_speed(1.0) > 5.0);
    sheet.learn(
        &ServerMessage::PrivateUpdateAttribute2ndLevel { sequence: 0, key: PropertyAttribute2nd::Stamina, value: 0 },
        Duration::ZERO,
    );
    assert!(sheet.run_rate() == 1.0 && sheet.jump_speed(1.0) < 2.7);
}
