//! Everything that ACE says of real items, creatures, portals and fixtures is shown, or is listed here as meaningless.
//!
//! A property counts as shown if the examination changes when the property is taken out of the appraisal.

use acdream_engine::capture::MessageOrder;
use acdream_engine::dat::DataId;
use acdream_engine::driver::Replay;
use acdream_engine::game::{Command, Examination, GameState, InteractionKind, Mark, Refusal, SpellSource};
use acdream_engine::net::messages::*;
use acdream_engine::wire::{Table, Wire};
use acdream_tests::captures;
use acdream_tests::corpus;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

/// What means nothing to a player, and why.
const MEANINGLESS: [(&str, &str); 12] = [
    ("AccountRequirements", "every account on an emulator has all the expansions"),
    ("AppraisalLongDescDecoration", "it asks for workmanship, material and gems in the description; each has a line"),
    ("CreationTimestamp", "it is on the server's clock; the time that is left is shown"),
    ("SharedCooldown", "it numbers a group of items; the cooldown's length is shown"),
    ("EyesTexture", "a face is drawn"),
    ("NoseTexture", "a face is drawn"),
    ("MouthTexture", "a face is drawn"),
    ("HairPalette", "a face is drawn"),
    ("EyesPalette", "a face is drawn"),
    ("SkinPalette", "a face is drawn"),
    ("weapon length", "only the server's physics would use it"),
    ("hook", "it repeats what the item on the hook is"),
];

/// What ACE takes for an item that names none.
const USUAL_XP_STYLE: ItemXpStyle = ItemXpStyle::ScalesWithLevel;

fn appraisals(recording: &str) -> Vec<Appraisal> {
    let mut found = Vec::new();
    for (_, message) in captures::hear(captures::open_play(recording), MessageOrder::Completion) {
        if let Ok(ServerMessage::GameEvent { event: GameEvent::IdentifyObjectResponse(appraisal), .. }) =
            ServerMessage::from_bytes(&message.payload)
        {
            found.push(*appraisal);
        }
    }
    found
}

/// A game whose player has just logged in.
fn entered(recording: &str) -> Replay {
    let mut replay = captures::replay_of_play(recording);
    while replay.game.state().me().is_none() {
        replay.next_tick().unwrap();
    }
    replay
}

/// One thing that an appraisal says, with the same appraisal that does not say it.
struct Variation {
    name: String,
    value: String,
    without: Appraisal,
}

/// A value that says nothing, such as a bonus of 0, has the same meaning as none at all.
fn vary_table<K: Copy + PartialEq + Debug, V: Clone + Debug>(
    appraisal: &Appraisal,
    table: fn(&mut Appraisal) -> &mut Option<Table<K, V>>,
    says_nothing: impl Fn(K, &V) -> bool,
) -> Vec<Variation> {
    let entries = table(&mut appraisal.clone()).take().unwrap_or_default();
    let vary = |(key, value): &(K, V)| {
        let mut without = appraisal.clone();
        *table(&mut without) = Some(entries.iter().filter(|(other, _)| other != key).cloned().collect());
        Variation { name: format!("{key:?}"), value: format!("{value:?}"), without }
    };
    entries.iter().filter(|(key, value)| !says_nothing(*key, value)).map(vary).collect()
}

/// ACE's content has keys that ACE itself ignores, for want of the key that gives them a meaning.
fn is_idle(appraisal: &Appraisal, key: PropertyInt) -> bool {
    use PropertyInt::*;
    let number = |key| appraisal.int(key).unwrap_or(0);
    let wielding = [
        [WieldRequirements, WieldSkillType, WieldDifficulty],
        [WieldRequirements2, WieldSkillType2, WieldDifficulty2],
        [WieldRequirements3, WieldSkillType3, WieldDifficulty3],
        [WieldRequirements4, WieldSkillType4, WieldDifficulty4],
    ];
    for [kind, subject, amount] in wielding {
        use WieldRequirement::{CreatureType, HeritageType, Invalid, Level};
        let kind = WieldRequirement::from(number(kind).cast_unsigned());
        if key == subject && matches!(kind, Invalid | Level | CreatureType | HeritageType)
            || key == amount && kind == Invalid
        {
            return true;
        }
    }
    match key {
        ItemXpStyle => number(ItemMaxLevel) == 0 || number(key).cast_unsigned() == u32::from(USUAL_XP_STYLE),
        ItemSkillLevelLimit => number(AppraisalItemSkill) == 0,
        // The profile has it too, and is varied with it below.
        DamageType => {
            appraisal.weapon_profile.is_some_and(|weapon| weapon.damage_type.bits() == number(key).cast_unsigned())
        }
        _ => false,
    }
}

fn vary_properties(appraisal: &Appraisal) -> Vec<Variation> {
    use PropertyFloat::{ElementalDamageMod, WeaponDefense, WeaponMagicDefense, WeaponMissileDefense};
    let is_factor = |key| matches!(key, WeaponDefense | WeaponMissileDefense | WeaponMagicDefense | ElementalDamageMod);
    let is_repeated = |key, text: &str| {
        let twins = [PropertyString::LongDesc, PropertyString::ShortDesc, PropertyString::Use];
        twins.contains(&key)
            && twins.iter().filter(|twin| appraisal.string(**twin).map(str::trim) == Some(text.trim())).count() > 1
    };
    let has_no_levels = appraisal.int(PropertyInt::ItemMaxLevel).is_none();
    // A creature's own rate of regaining mana is sent only because an item's drain has the same key.
    let is_regaining = |key| key == PropertyFloat::ManaRate && appraisal.int(PropertyInt::CreatureType).is_some();
    let tables = [
        vary_table(appraisal, |all| &mut all.int_properties, |key, number| *number == 0 || is_idle(appraisal, key)),
        vary_table(
            appraisal,
            |all| &mut all.int64_properties,
            |key, number| *number == 0 || key == PropertyInt64::ItemBaseXp && has_no_levels,
        ),
        vary_table(appraisal, |all| &mut all.bool_properties, |key, is_so| *is_so == (key == PropertyBool::IsSellable)),
        vary_table(
            appraisal,
            |all| &mut all.float_properties,
            |key, value| *value == 0.0 || is_regaining(key) || is_factor(key) && *value == 1.0,
        ),
        vary_table(
            appraisal,
            |all| &mut all.string_properties,
            |key, text| text.trim().is_empty() || is_repeated(key, text),
        ),
        vary_table(appraisal, |all| &mut all.data_id_properties, |_, id| *id == DataId(0)),
    ];
    tables.into_iter().flatten().collect()
}

/// Each figure of each profile is set to what ACE sends when there is nothing to say.
fn vary_profiles(appraisal: &Appraisal) -> Vec<Variation> {
    let mut variations = Vec::new();
    let mut vary = |name: &str, change: &dyn Fn(&mut Appraisal)| {
        let mut without = appraisal.clone();
        change(&mut without);
        if without != *appraisal {
            variations.push(Variation { name: name.into(), value: String::new(), without });
        }
    };
    macro_rules! vary_fields {
        ($label:literal, $profile:ident, $($field:ident = $nothing:expr),+) => {$(
            vary(concat!($label, " ", stringify!($field)), &|all| {
                if let Some(profile) = &mut all.$profile {
                    profile.$field = $nothing;
                }
            });
        )+};
    }
    vary_fields!("weapon", weapon_profile, speed = 0, skill = Default::default(), damage = 0, length = 1.0);
    if let Some(weapon) = appraisal.weapon_profile {
        if weapon.damage > 0 {
            vary_fields!("weapon", weapon_profile, variance = if weapon.variance < 0.5 { 1.0 } else { 0.0 });
        }
        // ACE's content has 0 as well as 1 for these, where they do not apply.
        let nothing = |factor: f64| if factor == 0.0 { 0.0 } else { 1.0 };
        vary_fields!("weapon", weapon_profile, modifier = nothing(weapon.modifier), offense = nothing(weapon.offense));
        vary_fields!("weapon", weapon_profile, max_velocity = nothing(weapon.max_velocity));
    }
    if let Some(weapon) = appraisal.weapon_profile.filter(|weapon| !weapon.damage_type.is_empty()) {
        vary("weapon damage_type", &|all| {
            all.weapon_profile = Some(WeaponProfile { damage_type: DamageType::empty(), ..weapon });
            let others = appraisal.int_properties.iter().flat_map(|table| table.iter());
            let others = others.filter(|(key, _)| *key != PropertyInt::DamageType);
            all.int_properties = appraisal.int_properties.as_ref().map(|_| others.copied().collect());
        });
    }
    vary_fields!("armour", armor_profile, slashing = 9.0, piercing = 9.0, bludgeoning = 9.0, cold = 9.0);
    vary_fields!("armour", armor_profile, fire = 9.0, acid = 9.0, nether = 9.0, lightning = 9.0);
    vary_fields!("body", armor_levels, head = 0, chest = 0, abdomen = 0, upper_arm = 0, lower_arm = 0, hand = 0);
    vary_fields!("body", armor_levels, upper_leg = 0, lower_leg = 0, foot = 0);
    vary_fields!("creature", creature_profile, health = 0, health_max = 0, highlights = None);
    if let Some(own) = appraisal.creature_profile.and_then(|creature| creature.attributes) {
        macro_rules! vary_attributes {
            ($($field:ident),+) => {$(
                vary_fields!("creature", creature_profile, attributes = Some(CreatureAttributes { $field: 0, ..own }));
            )+};
        }
        vary_attributes!(strength, endurance, quickness, coordination, focus, willpower);
        vary_attributes!(stamina, mana, stamina_max, mana_max);
    }
    vary("hook", &|all| all.hook_profile = None);
    vary("armour highlights", &|all| all.armor_highlights = None);
    vary("weapon highlights", &|all| all.weapon_highlights = None);
    // Its other bits are about the resistances of whoever holds the item, and a creature has no figure for these.
    const OF_A_WAND: u16 = 0x3000;
    let is_wand = [PropertyFloat::ManaConversionMod, PropertyFloat::ElementalDamageMod].map(|key| appraisal.float(key))
        != [None; 2];
    vary("wand highlights", &|all| {
        _ = all.resistance_highlights.take_if(|marks| is_wand && marks.enchanted & OF_A_WAND != 0)
    });
    let on_strike = appraisal.data_id(PropertyDataId::ProcSpell);
    for spell in appraisal.spell_book.iter().flatten().filter(|spell| Some(DataId(spell.id.0)) != on_strike) {
        vary("spell", &|all| all.spell_book.get_or_insert_default().retain(|other| other.id != spell.id));
    }
    variations
}

/// All that was said and is not shown, with an example of each.
fn unshown(appraisals: &[Appraisal], state: GameState<'_>) -> BTreeMap<String, String> {
    let mut missed = BTreeMap::new();
    for appraisal in appraisals {
        let whole = Examination::of(appraisal, state);
        for Variation { name, value, without } in vary_properties(appraisal).into_iter().chain(vary_profiles(appraisal))
        {
            if !missed.contains_key(&name) && Examination::of(&without, state) == whole {
                missed.insert(name, format!("{value} in {appraisal:?}"));
            }
        }
    }
    missed.retain(|name, _| !MEANINGLESS.iter().any(|(listed, _)| listed == name));
    missed
}

fn check_all_is_shown(recording: &str, least: usize) {
    let appraisals = appraisals(recording);
    let objects: BTreeSet<_> = appraisals.iter().map(|appraisal| appraisal.object_id).collect();
    assert!(objects.len() >= least, "{}", objects.len());
    let missed = unshown(&appraisals, entered(recording).game.state());
    corpus::assert_at_most(0, &missed.iter().map(|(name, example)| format!("{name}: {example}")).collect::<Vec<_>>());
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn all_that_ace_says_of_items_is_shown() {
    check_all_is_shown("sweep", 1599);
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn all_that_ace_says_of_creatures_portals_and_fixtures_is_shown() {
    check_all_is_shown("creatures", 151);
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn all_that_ace_says_of_a_veterans_loot_is_shown() {
    check_all_is_shown("veteran", 208);
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn a_property_that_is_not_shown_is_found() {
    let mut appraisal = appraisals("veteran").remove(0);
    let known = appraisal.int_properties.take().unwrap();
    appraisal.int_properties = Some(known.iter().copied().chain([(PropertyInt::Mass, 5)]).collect());
    appraisal.string_properties = Some([(PropertyString::TownName, "Holtburg".into())].into_iter().collect());
    let missed = unshown(&[appraisal], entered("veteran").game.state());
    assert_eq!(missed.keys().collect::<Vec<_>>(), ["Mass", "TownName"]);
}

/// The figures are those of ACE's own object, in `veteran.truth.json`. A new character looks at it.
#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn real_loot_reads_as_ace_has_it() {
    let replay = entered("newbie");
    let all: Vec<_> = appraisals("veteran")
        .iter()
        .map(|appraisal| (appraisal.object_id.0, Examination::of(appraisal, replay.game.state())))
        .collect();
    let (_, spear) = all.iter().find(|(id, _)| *id == 0x8000_155E).unwrap();
    for (name, value) in [
        ("Material", "Silver"),
        ("Set with", "2 × Black Opal"),
        ("Damage", "25 to 41 pierce"),
        ("Attack bonus", "+17%"),
        ("Melee defence", "+13%"),
        ("Magic defence", "+3.5%"),
        ("Uses mana", "1 every 18 seconds"),
        ("Arcane lore", "181"),
    ] {
        assert_eq!(spear.fact(name).map(|fact| fact.value.to_string()).as_deref(), Some(value), "{name}");
    }
    assert!(spear.fact("Needs").unwrap().value.to_string().ends_with(" 400"));
    assert_eq!(spear.fact("Needs").unwrap().mark, Some(Mark::Unmet));
    assert_eq!(spear.spells.iter().filter(|spell| spell.cantrip.is_some()).count(), 2, "{:?}", spear.spells);
    assert!(spear.spells.iter().all(|spell| spell.source == SpellSource::Own));
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn a_replay_shows_the_appraisals_that_it_has_had() {
    let mut replay = entered("veteran");
    let find = |replay: &Replay, is_appraised: bool| {
        let mut carried = replay.game.state().carried();
        carried.find(|item| item.appraisal().is_some() == is_appraised).map(|item| item.guid)
    };
    let mut unexamined = None;
    while find(&replay, true).is_none() {
        assert!(!replay.progress().is_over);
        replay.next_tick().unwrap();
        unexamined = find(&replay, false);
    }
    let examined = find(&replay, true).unwrap();
    replay.game.command(Command::Dismiss(InteractionKind::Appraisal)).unwrap();
    assert_eq!(replay.game.command(Command::Examine(unexamined.unwrap())), Err(Refusal::NotExaminedInRecording));
    replay.game.command(Command::Examine(examined)).unwrap();
    assert_eq!(replay.game.state().interactions.open_object(InteractionKind::Appraisal), Some(examined));
}
