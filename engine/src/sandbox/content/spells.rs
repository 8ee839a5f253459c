//! Every spell that the sandbox has: families of eight levels, as in the real game, and the cantrips of loot.
//!
//! A spell's place in the whole list gives it its id, which kept characters store. So new spells go last.
//! A spell that retail has a like of is in retail's category, which is how the macro tells what it does.

use super::catalog::Catalog;
use super::icons::{Icon, Tint};
use super::rules::{self, HYSSOP_TO_TALISMAN, SCARABS};
use crate::dat::Id;
use crate::dat::records::{
    ItemType, MagicSchool, PropertyAttribute, RenderSurface, Spell, SpellFlags, SpellFormula, SpellTable, SpellType,
};
use crate::game::{Aura, NUMERALS, SpellKind, TRANSFER_EFFECTS, Vital};
use crate::net::messages::{
    DamageType, EnchantmentTypeFlags as Flags, PropertyAttribute2nd, PropertyFloat, PropertyInt, SpellId, StatModifier,
};
use std::collections::BTreeMap;
use std::sync::LazyLock;

const STRENGTH_OTHER: SpellId = SpellId(1);
pub(in crate::sandbox) const STRENGTH_SELF: SpellId = SpellId(2);
pub(in crate::sandbox) const HEAL_SELF: SpellId = SpellId(6);
pub(in crate::sandbox) const FLAME_BOLT: SpellId = SpellId(27);
pub(in crate::sandbox) const VITAE: SpellId = SpellId(666);
const LIFESTONE_RECALL: SpellId = SpellId(1635);
/// What a new character knows.
pub(in crate::sandbox) const SPELLS: [SpellId; 5] =
    [STRENGTH_OTHER, STRENGTH_SELF, HEAL_SELF, FLAME_BOLT, LIFESTONE_RECALL];

/// These have retail's numbers, so that they work with a player's own dats too. The rest lie above all of retail's.
const RETAIL_IDS: [(&str, SpellId); 6] = [
    ("Strength Other I", STRENGTH_OTHER),
    ("Strength Self I", STRENGTH_SELF),
    ("Heal Self I", HEAL_SELF),
    ("Flame Bolt I", FLAME_BOLT),
    ("Vitae", VITAE),
    ("Lifestone Recall", LIFESTONE_RECALL),
];
const FIRST_OWN_ID: u32 = 10_000;
const FIRST_OWN_CATEGORY: u32 = 1000;

const POWERS: [u32; 8] = [1, 50, 100, 150, 200, 250, 300, 400];
const MANA: [u32; 8] = [5, 10, 20, 30, 40, 50, 60, 80];
const BUFF_MINUTES: [u32; 8] = [30, 30, 30, 30, 30, 45, 60, 90];
const DEBUFF_MINUTES: u32 = 4;
const POINTS: [u32; 8] = [10, 15, 20, 25, 30, 35, 40, 45];
const CANTRIPS: [&str; 4] = ["Minor", "Major", "Epic", "Legendary"];
const BUFF_RANGE: f32 = 5.0;
const ATTACK_RANGE: f32 = 25.0;

/// What a spell does, which only a server knows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::sandbox) enum SpellEffect {
    Enchantment(StatModifier),
    /// It is on a piece of armour, and not on who wears that.
    ItemEnchantment(StatModifier),
    Boost(PropertyAttribute2nd, i32),
    /// It takes a share of one of the caster's vitals, and gives the target so many times that of another.
    Transfer {
        from: Vital,
        to: Vital,
        share: f32,
        gain: f32,
    },
    /// It removes the harmful spells of its school that have up to its own power.
    Dispel,
    Projectile(DamageType, u32),
    /// It strikes every monster that is near the caster.
    Ring(DamageType, u32),
    Recall,
}

pub(in crate::sandbox) struct SpellDefinition {
    /// What the dats say of it.
    pub record: Spell,
    pub effect: SpellEffect,
    /// From 1 to 8 or, for a cantrip, to 4.
    pub level: usize,
    /// Whether a character can have it in its book. Cantrips and vitae are only ever cast on one.
    pub is_learnable: bool,
}

static ALL: LazyLock<BTreeMap<SpellId, SpellDefinition>> = LazyLock::new(define_all);

impl SpellDefinition {
    pub(in crate::sandbox) fn of(id: SpellId) -> Option<&'static Self> {
        ALL.get(&id)
    }

    pub(in crate::sandbox) fn all() -> impl Iterator<Item = &'static Self> {
        ALL.values()
    }

    /// For a spell that the server's own content names.
    pub(in crate::sandbox) fn known(name: &str) -> &'static Self {
        Self::all().find(|spell| spell.record.name == name).expect("a spell in this table")
    }

    pub(in crate::sandbox) fn id(&self) -> SpellId {
        SpellId(self.record.meta_spell_id)
    }

    pub(in crate::sandbox) fn has(&self, flags: SpellFlags) -> bool {
        self.record.bitfield.contains(flags)
    }

    fn new(name: String, description: String, school: MagicSchool, level: usize, effect: SpellEffect) -> Self {
        let formula = [[SCARABS[level - 1].0].as_slice(), &HYSSOP_TO_TALISMAN].concat();
        let (meta_spell_type, non_component_target_type) = match effect {
            SpellEffect::Enchantment(_) => (SpellType::Enchantment, ItemType::CREATURE),
            SpellEffect::ItemEnchantment(_) => (SpellType::Enchantment, ItemType::VESTEMENTS),
            SpellEffect::Boost(..) => (SpellType::Boost, ItemType::CREATURE),
            SpellEffect::Transfer { .. } => (SpellType::Transfer, ItemType::CREATURE),
            SpellEffect::Dispel => (SpellType::Dispel, ItemType::CREATURE),
            SpellEffect::Projectile(..) => (SpellType::Projectile, ItemType::CREATURE),
            SpellEffect::Ring(..) => (SpellType::Projectile, ItemType::empty()),
            SpellEffect::Recall => (SpellType::PortalRecall, ItemType::CREATURE),
        };
        let record = Spell {
            name,
            description,
            school,
            meta_spell_type,
            non_component_target_type,
            power: POWERS[level - 1],
            base_mana: MANA[level - 1],
            // The first level burns nothing, so a new character never runs out.
            component_loss: 0.06 * (level - 1) as f32,
            components: SpellFormula(std::array::from_fn(|slot| formula.get(slot).copied())),
            formula_version: 1,
            ..Spell::default()
        };
        Self { record, effect, level, is_learnable: true }
    }

    fn cast_on(mut self, target: Target, icon: Id<RenderSurface>) -> Self {
        (self.record.bitfield, self.record.base_range_constant) = match target {
            Target::Caster => (SpellFlags::BENEFICIAL | SpellFlags::SELF_TARGETED, 0.0),
            Target::Friend => (SpellFlags::BENEFICIAL, BUFF_RANGE),
            Target::Foe => (SpellFlags::RESISTABLE, ATTACK_RANGE),
        };
        self.record.icon = icon;
        self
    }

    fn lasting(mut self, minutes: u32) -> Self {
        self.record.duration = Some(f64::from(minutes * 60));
        self.record.degrade_modifier = Some(0.0);
        self.record.degrade_limit = Some(0.0);
        self
    }

    fn in_category(mut self, category: u32) -> Self {
        self.record.category = category;
        self
    }

    /// It stays in its own category if retail has none for the kind.
    fn of_kind(mut self, kind: impl Into<Option<SpellKind>>) -> Self {
        self.record.category = kind.into().and_then(SpellKind::category).unwrap_or(self.record.category);
        self
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    Caster,
    Friend,
    Foe,
}

impl Target {
    const ALL: [Self; 3] = [Self::Caster, Self::Friend, Self::Foe];

    fn suffix(self) -> &'static str {
        if self == Self::Caster { " Self" } else { " Other" }
    }

    fn whose(self) -> &'static str {
        if self == Self::Caster { "your" } else { "the target's" }
    }
}

/// How an amount becomes an enchantment's value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scale {
    Points,
    /// Less is better, as with the time that a swing takes.
    FewerPoints,
    AddedPercent,
    MorePercent,
    /// What gets through is less by so many percent.
    LessPercent,
}

/// The spells that change one figure for a time.
struct Family {
    /// The names of the spells that help and of those that harm.
    names: [String; 2],
    /// What they change, as it is called in a sentence.
    subject: String,
    school: MagicSchool,
    tint: Tint,
    kind: Flags,
    key: u32,
    scale: Scale,
    amounts: [u32; 8],
    is_on_item: bool,
    /// What retail's spells that help and harm in this way are.
    retail_kinds: [Option<SpellKind>; 2],
}

impl Family {
    fn new([helping, harming]: [&str; 2], subject: &str, tint: Tint, kind: Flags, key: impl Into<u32>) -> Self {
        Self {
            names: [helping.into(), harming.into()],
            subject: subject.into(),
            school: MagicSchool::CreatureEnchantment,
            tint,
            kind,
            key: key.into(),
            scale: Scale::Points,
            amounts: POINTS,
            is_on_item: false,
            retail_kinds: [None; 2],
        }
    }

    fn like(self, helping: SpellKind, harming: Option<SpellKind>) -> Self {
        Self { retail_kinds: [Some(helping), harming], ..self }
    }

    fn of(self, school: MagicSchool, scale: Scale, amounts: [u32; 8]) -> Self {
        Self { school, scale, amounts, ..self }
    }

    fn effect(&self, amount: u32, is_harmful: bool) -> SpellEffect {
        let signed = if is_harmful { -(amount as f32) } else { amount as f32 };
        let factor = |factor: f32| if is_harmful { factor.recip() } else { factor };
        let (operation, value) = match self.scale {
            Scale::Points => (Flags::ADDITIVE, signed),
            Scale::FewerPoints => (Flags::ADDITIVE, -signed),
            Scale::AddedPercent => (Flags::ADDITIVE, signed / 100.0),
            Scale::MorePercent => (Flags::MULTIPLICATIVE, factor(1.0 + amount as f32 / 100.0)),
            Scale::LessPercent => (Flags::MULTIPLICATIVE, factor(1.0 - amount as f32 / 100.0)),
        };
        let mut r#type = self.kind | operation | Flags::SINGLE_STAT;
        r#type.set(Flags::BENEFICIAL, !is_harmful);
        let modifier = StatModifier { r#type, key: self.key, value };
        if self.is_on_item { SpellEffect::ItemEnchantment(modifier) } else { SpellEffect::Enchantment(modifier) }
    }

    fn describe(&self, target: Target, amount: u32) -> String {
        let verb = if target == Target::Foe { "Lowers" } else { "Raises" };
        let whose = if self.is_on_item { "an item's" } else { target.whose() };
        let unit = if matches!(self.scale, Scale::Points | Scale::FewerPoints) { "" } else { "%" };
        format!("{verb} {whose} {} by {amount}{unit}", self.subject)
    }

    fn icon(&self, target: Target) -> Id<RenderSurface> {
        let icon = match (target, self.school) {
            (Target::Foe, _) => Icon::Weakness,
            (_, MagicSchool::Life) => Icon::Ward,
            (_, MagicSchool::ItemEnchantment) if self.is_on_item => Icon::Breastplate,
            (_, MagicSchool::ItemEnchantment) => Icon::Dagger,
            (Target::Caster, _) => Icon::Strength,
            (Target::Friend, _) => Icon::Gift,
        };
        icon.tinted(self.tint)
    }

    /// It takes three categories, from `category` on: for what helps, what harms, and cantrips.
    fn define(&self, category: u32, spells: &mut Vec<SpellDefinition>) {
        for target in Target::ALL.into_iter().filter(|target| !self.is_on_item || *target != Target::Caster) {
            let is_harmful = target == Target::Foe;
            let suffix = if self.is_on_item { "" } else { target.suffix() };
            for (index, amount) in self.amounts.into_iter().enumerate() {
                let minutes = if is_harmful { DEBUFF_MINUTES } else { BUFF_MINUTES[index] };
                let name = format!("{}{suffix} {}", self.names[usize::from(is_harmful)], NUMERALS[index]);
                let description = self.describe(target, amount) + ".";
                let spell =
                    SpellDefinition::new(name, description, self.school, index + 1, self.effect(amount, is_harmful));
                let spell = spell.cast_on(target, self.icon(target)).lasting(minutes);
                let spell = spell.in_category(category + u32::from(is_harmful));
                spells.push(spell.of_kind(self.retail_kinds[usize::from(is_harmful)]));
            }
        }
        for (level, grade) in (1..).zip(CANTRIPS) {
            let amount = (self.amounts[7] * (2 * level as u32 - 1)).div_ceil(9);
            let name = format!("{grade} {}", self.names[0]);
            let description = format!("{}, on top of other spells.", self.describe(Target::Caster, amount));
            let spell = SpellDefinition::new(name, description, self.school, level, self.effect(amount, false));
            let spell = spell.cast_on(Target::Friend, self.icon(Target::Caster)).lasting(0).in_category(category + 2);
            spells.push(SpellDefinition { is_learnable: false, ..spell });
        }
    }
}

/// Each with its name, what its bolts are called, and the keys of a creature's resistance and of armour's.
#[rustfmt::skip]
const ELEMENTS: [(DamageType, &str, &str, Tint, PropertyFloat, PropertyFloat); 7] = [
    (DamageType::FIRE, "Fire", "Flame", Tint::Red, PropertyFloat::ResistFire, PropertyFloat::ArmorModVsFire),
    (DamageType::COLD, "Cold", "Frost", Tint::Blue, PropertyFloat::ResistCold, PropertyFloat::ArmorModVsCold),
    (DamageType::ACID, "Acid", "Acid", Tint::Green, PropertyFloat::ResistAcid, PropertyFloat::ArmorModVsAcid),
    (DamageType::ELECTRIC, "Lightning", "Lightning", Tint::Purple, PropertyFloat::ResistElectric, PropertyFloat::ArmorModVsElectric),
    (DamageType::SLASH, "Slashing", "Blade", Tint::Steel, PropertyFloat::ResistSlash, PropertyFloat::ArmorModVsSlash),
    (DamageType::PIERCE, "Piercing", "Needle", Tint::Gold, PropertyFloat::ResistPierce, PropertyFloat::ArmorModVsPierce),
    (DamageType::BLUDGEON, "Bludgeoning", "Stone", Tint::Brown, PropertyFloat::ResistBludgeon, PropertyFloat::ArmorModVsBludgeon),
];

fn creature_families() -> Vec<Family> {
    let attributes = [
        (["Strength", "Weakness"], "strength", PropertyAttribute::Strength),
        (["Endurance", "Frailty"], "endurance", PropertyAttribute::Endurance),
        (["Coordination", "Clumsiness"], "coordination", PropertyAttribute::Coordination),
        (["Quickness", "Slowness"], "quickness", PropertyAttribute::Quickness),
        (["Focus", "Distraction"], "focus", PropertyAttribute::Focus),
        (["Willpower", "Doubt"], "self", PropertyAttribute::Willpower),
    ];
    let mut families = Vec::new();
    for ((names, subject, key), tint) in attributes.into_iter().zip(Tint::ALL) {
        families.push(Family::new(names, subject, tint, Flags::ATTRIBUTE, key).like(SpellKind::Attribute(key), None));
    }
    for ((skill, name), tint) in rules::skill_names().zip(Tint::ALL.into_iter().cycle()) {
        let names = [format!("{name} Mastery"), format!("{name} Ineptitude")];
        let family = Family::new([&names[0], &names[1]], &format!("{name} skill"), tint, Flags::SKILL, skill);
        families.push(family.like(SpellKind::Mastery(skill), Some(SpellKind::Ineptitude(skill))));
    }
    let ratings = [
        (["Ferocity", "Meekness"], "damage rating", PropertyInt::DamageRating),
        (["Toughness", "Tenderness"], "damage resistance rating", PropertyInt::DamageResistRating),
        (["Precision", "Fumbling"], "critical rating", PropertyInt::CritRating),
        (["Savagery", "Restraint"], "critical damage rating", PropertyInt::CritDamageRating),
        (["Caution", "Rashness"], "critical resistance rating", PropertyInt::CritResistRating),
        (["Mending", "Festering"], "healing boost rating", PropertyInt::HealingBoostRating),
    ];
    for ((names, subject, key), tint) in ratings.into_iter().zip(Tint::ALL) {
        families
            .push(Family { amounts: [1, 2, 3, 4, 5, 6, 7, 9], ..Family::new(names, subject, tint, Flags::INT, key) });
    }
    families
}

fn life_families() -> Vec<Family> {
    let life = MagicSchool::Life;
    let armor = Family::new(["Armor", "Exposure"], "natural armour", Tint::Pale, Flags::BODY_ARMOR_VALUE, 0u32);
    let armor = armor.like(SpellKind::Armor, Some(SpellKind::Imperil));
    let mut families = vec![armor.of(life, Scale::Points, [20, 50, 75, 100, 150, 200, 225, 250])];
    for (harm, element, _, tint, key, _) in ELEMENTS {
        let names = [format!("{element} Protection"), format!("{element} Vulnerability")];
        let subject = format!("resistance to {} damage", element.to_lowercase());
        let family = Family::new([&names[0], &names[1]], &subject, tint, Flags::FLOAT, key);
        let family = family.like(SpellKind::Protection(harm), Some(SpellKind::Vulnerability(harm)));
        families.push(family.of(life, Scale::LessPercent, [9, 20, 33, 43, 50, 60, 65, 68]));
    }
    let vitals = [
        ("Health", Tint::Red, PropertyFloat::HealthRate, Vital::Health),
        ("Stamina", Tint::Gold, PropertyFloat::StaminaRate, Vital::Stamina),
        ("Mana", Tint::Blue, PropertyFloat::ManaRate, Vital::Mana),
    ];
    for (vital, tint, rate, key) in vitals {
        let word = vital.to_lowercase();
        let [renewal, decay, reserve, lack] =
            ["Renewal", "Decay", "Reserve", "Lack"].map(|noun| format!("{vital} {noun}"));
        let renewing = Family::new([&renewal, &decay], &format!("rate of regaining {word}"), tint, Flags::FLOAT, rate);
        let renewing = renewing.like(SpellKind::Regeneration(key), (key == Vital::Health).then_some(SpellKind::Fester));
        families.push(renewing.of(life, Scale::MorePercent, [10, 25, 40, 55, 70, 85, 115, 145]));
        let raising =
            Family::new([&reserve, &lack], &format!("maximum {word}"), tint, Flags::SECOND_ATT, key.maximum());
        families.push(raising.of(life, Scale::Points, [3, 6, 9, 12, 15, 20, 25, 30]));
    }
    families
}

/// An aura is on a creature, and changes the weapon that it holds.
fn item_families() -> Vec<Family> {
    const PERCENTS: [u32; 8] = [3, 5, 8, 10, 13, 15, 17, 20];
    let item = MagicSchool::ItemEnchantment;
    let armor =
        Family::new(["Hardening", "Corrosion"], "armour level", Tint::Pale, Flags::INT, PropertyInt::ArmorLevel)
            .like(SpellKind::Impenetrability, None);
    let mut families =
        vec![Family { is_on_item: true, ..armor.of(item, Scale::Points, [20, 50, 75, 100, 150, 200, 220, 240]) }];
    for (harm, element, _, tint, _, key) in ELEMENTS {
        let names = [format!("{element} Bane"), format!("{element} Lure")];
        let subject = format!("protection from {} damage", element.to_lowercase());
        let family = Family::new([&names[0], &names[1]], &subject, tint, Flags::FLOAT, key);
        let family = family.of(item, Scale::AddedPercent, [10, 25, 50, 75, 100, 150, 170, 200]);
        families.push(Family { is_on_item: true, ..family.like(SpellKind::Bane(harm), None) });
    }
    let whole = |names, subject, tint, key: PropertyInt| Family::new(names, subject, tint, Flags::INT, key);
    let share = |names, subject, tint, key: PropertyFloat| Family::new(names, subject, tint, Flags::FLOAT, key);
    let auras = [
        whole(["Keen Edge", "Blunt Edge"], "weapon's damage", Tint::Red, PropertyInt::WeaponAuraDamage).of(
            item,
            Scale::Points,
            [2, 4, 8, 12, 16, 20, 22, 24],
        ),
        whole(["Swift Hand", "Heavy Hand"], "weapon's speed", Tint::Green, PropertyInt::WeaponAuraSpeed).of(
            item,
            Scale::FewerPoints,
            [10, 20, 30, 40, 50, 60, 70, 80],
        ),
        share(["True Aim", "False Aim"], "weapon's attack bonus", Tint::Gold, PropertyFloat::WeaponAuraOffense).of(
            item,
            Scale::AddedPercent,
            PERCENTS,
        ),
        share(["Parrying", "Open Guard"], "weapon's melee defence", Tint::Steel, PropertyFloat::WeaponAuraDefense).of(
            item,
            Scale::AddedPercent,
            PERCENTS,
        ),
        share(["Kindling", "Quenching"], "wand's elemental damage", Tint::Purple, PropertyFloat::WeaponAuraElemental)
            .of(item, Scale::AddedPercent, [1, 2, 3, 4, 5, 6, 7, 8]),
        share(["Thrift", "Waste"], "wand's mana conversion", Tint::Blue, PropertyFloat::WeaponAuraManaConv).of(
            item,
            Scale::MorePercent,
            [10, 20, 30, 40, 50, 60, 70, 80],
        ),
    ];
    let kinds = [
        Aura::BloodDrinker,
        Aura::SwiftKiller,
        Aura::HeartSeeker,
        Aura::Defender,
        Aura::SpiritDrinker,
        Aura::HermeticLink,
    ];
    families.extend(auras.into_iter().zip(kinds).map(|(family, aura)| family.like(SpellKind::Aura(aura), None)));
    families
}

fn define_boosts(spells: &mut Vec<SpellDefinition>) {
    let vitals = [
        (["Heal", "Harm"], "health", Tint::Pale, PropertyAttribute2nd::Health),
        (["Refresh", "Tire"], "stamina", Tint::Gold, PropertyAttribute2nd::Stamina),
        (["Replenish", "Sap"], "mana", Tint::Blue, PropertyAttribute2nd::Mana),
    ];
    for (([helping, harming], word, tint, vital), key) in
        vitals.into_iter().zip([Vital::Health, Vital::Stamina, Vital::Mana])
    {
        for target in Target::ALL {
            let is_harmful = target == Target::Foe;
            let (family, verb, sign) = if is_harmful { (harming, "Takes", -1) } else { (helping, "Restores", 1) };
            for (level, amount) in (1..).zip([20, 30, 45, 60, 80, 100, 125, 160]) {
                let name = format!("{family}{} {}", target.suffix(), NUMERALS[level - 1]);
                let description = format!("{verb} {amount} points of {} {word}.", target.whose());
                let effect = SpellEffect::Boost(vital, sign * amount);
                let spell = SpellDefinition::new(name, description, MagicSchool::Life, level, effect);
                let kind = if is_harmful { SpellKind::Harm(key) } else { SpellKind::Boost(key) };
                spells.push(spell.cast_on(target, Icon::Heal.tinted(tint)).of_kind(kind));
            }
        }
    }
}

fn define_projectiles(spells: &mut Vec<SpellDefinition>) {
    let war = ELEMENTS.map(|(kind, element, prefix, tint, ..)| (MagicSchool::War, kind, element, prefix, tint));
    let void = (MagicSchool::Void, DamageType::NETHER, "Nether", "Nether", Tint::Dark);
    for (school, kind, element, prefix, tint) in war.into_iter().chain([void]) {
        for (shape, like, icon, percent) in [
            ("Bolt", SpellKind::Bolt(kind), Icon::Orb, 100),
            ("Arc", SpellKind::Arc(kind), Icon::Bracelet, 100),
            ("Streak", SpellKind::Streak(kind), Icon::Spear, 50),
        ] {
            let icon = if (kind, shape) == (DamageType::FIRE, "Bolt") { Icon::Bolt.id() } else { icon.tinted(tint) };
            for (level, full) in (1..).zip([12, 26, 42, 60, 84, 110, 150, 200]) {
                let damage = full * percent / 100;
                let name = format!("{prefix} {shape} {}", NUMERALS[level - 1]);
                let description =
                    format!("Strikes the target for {damage} points of {} damage.", element.to_lowercase());
                let spell =
                    SpellDefinition::new(name, description, school, level, SpellEffect::Projectile(kind, damage));
                spells.push(spell.cast_on(Target::Foe, icon).of_kind(like));
            }
        }
    }
}

/// A formula with no talisman that points is how the dats say that a spell takes no target.
fn define_rings(spells: &mut Vec<SpellDefinition>) {
    const LEVEL: usize = 6;
    const DAMAGE: u32 = 80;
    for (kind, element, prefix, tint, ..) in ELEMENTS {
        let description = format!("Strikes all around for {DAMAGE} points of {} damage.", element.to_lowercase());
        let effect = SpellEffect::Ring(kind, DAMAGE);
        let mut spell = SpellDefinition::new(format!("{prefix} Ring"), description, MagicSchool::War, LEVEL, effect);
        spell.record.components.0[HYSSOP_TO_TALISMAN.len()] = None;
        spells.push(spell.cast_on(Target::Foe, Icon::Ring.tinted(tint)).of_kind(SpellKind::Ring(kind)));
    }
}

fn define_transfers(spells: &mut Vec<SpellDefinition>) {
    let transfers = TRANSFER_EFFECTS.map(|(script, from, to)| (Some(script), from, to));
    for (script, from, to) in transfers.into_iter().chain([(None, Vital::Mana, Vital::Mana)]) {
        let (family, target, share, kind) = match script {
            Some(_) => (format!("{from:?} to {to:?}"), Target::Caster, 0.5, SpellKind::Transfer { from, to }),
            None => (format!("Share {from:?}"), Target::Friend, 0.25, SpellKind::Infuse(from)),
        };
        let [source, destination] = [from, to].map(|vital| format!("{vital:?}").to_lowercase());
        for (level, percent) in (1..).zip([90u8, 100, 110, 120, 135, 150, 175, 200]) {
            let name = format!("{family}{} {}", target.suffix(), NUMERALS[level - 1]);
            let description = format!(
                "Takes {}% of your {source}, and adds {percent}% of that to {} {destination}.",
                share * 100.0,
                target.whose()
            );
            let effect = SpellEffect::Transfer { from, to, share, gain: f32::from(percent) / 100.0 };
            let mut spell = SpellDefinition::new(name, description, MagicSchool::Life, level, effect);
            spell.record.target_effect = script.unwrap_or_default();
            spells.push(spell.cast_on(target, Icon::Heal.tinted(Tint::Purple)).of_kind(kind));
        }
    }
}

fn define_dispels(spells: &mut Vec<SpellDefinition>) {
    for target in [Target::Caster, Target::Friend] {
        for (level, numeral) in (1..).zip(NUMERALS) {
            let name = format!("Cleansing{} {numeral}", target.suffix());
            let description = format!("Removes {} negative life spells of up to level {level}.", target.whose());
            let spell = SpellDefinition::new(name, description, MagicSchool::Life, level, SpellEffect::Dispel);
            spells.push(spell.cast_on(target, Icon::Ward.id()).of_kind(SpellKind::Dispel(MagicSchool::Life)));
        }
    }
}

fn define_all() -> BTreeMap<SpellId, SpellDefinition> {
    let mut spells = Vec::new();
    let mut category = FIRST_OWN_CATEGORY;
    for family in [creature_families(), life_families(), item_families()].iter().flatten() {
        family.define(category, &mut spells);
        category += 3;
    }
    define_boosts(&mut spells);
    define_projectiles(&mut spells);

    let single = |name: &str, description: &str, school, effect| {
        SpellDefinition::new(name.into(), description.into(), school, 1, effect)
    };
    let recall =
        single("Lifestone Recall", "Takes you to your lifestone.", MagicSchool::ItemEnchantment, SpellEffect::Recall);
    spells.push(recall.cast_on(Target::Caster, Icon::Recall.id()).in_category(category));
    let r#type = Flags::VITAE | Flags::MULTIPLICATIVE | Flags::MULTIPLE_STAT | Flags::SECOND_ATT | Flags::SKILL;
    let effect = SpellEffect::Enchantment(StatModifier { r#type, key: 0, value: 1.0 });
    let vitae = single("Vitae", "Death has weakened you. Experience will make you whole.", MagicSchool::Life, effect);
    let vitae = vitae.cast_on(Target::Foe, Icon::Weakness.tinted(Tint::Dark)).lasting(0).in_category(category + 1);
    spells.push(SpellDefinition { is_learnable: false, ..vitae });
    define_transfers(&mut spells);
    define_dispels(&mut spells);
    define_rings(&mut spells);

    let numbered = (0..).zip(spells).map(|(place, mut spell)| {
        let retail = RETAIL_IDS.iter().find(|(name, _)| *name == spell.record.name);
        spell.record.meta_spell_id = retail.map_or(FIRST_OWN_ID + place, |(_, id)| id.0);
        spell.record.display_order = place;
        (spell.id(), spell)
    });
    numbered.collect()
}

pub(super) fn add(catalog: &mut Catalog) {
    let spells = SpellDefinition::all().map(|spell| (spell.id().0, spell.record.clone())).collect();
    catalog.put(SpellTable::ID, |id| SpellTable { id, spells, ..SpellTable::default() });
}

#[test]
fn each_spell_has_a_name_of_its_own_and_those_with_retails_numbers_are_there() {
    let names: std::collections::BTreeSet<_> = SpellDefinition::all().map(|spell| &spell.record.name).collect();
    assert_eq!(names.len(), ALL.len());
    for (name, id) in RETAIL_IDS {
        assert_eq!(SpellDefinition::known(name).id(), id);
    }
}
