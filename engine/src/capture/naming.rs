//! Names for the numbers in a message whose meaning depends on the field beside them, or on the dats.

use super::Message;
use crate::dat::records::{MotionCommand, PlayScript, PropertyAttribute, Skill, SoundType, SpellTable};
use crate::net::messages::{
    CharacterOption, ClientMessage, EnchantmentTypeFlags, Gender, HeritageGroup, PropertyAttribute2nd, PropertyDataId,
    PropertyFloat, PropertyInt, ServerMessage,
};
use crate::wire::{Describe, Node};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::sync::LazyLock;

/// The fields that hold the low half of a `MotionCommand`.
const MOTION_FIELDS: [&str; 6] =
    ["stance", "current_style", "forward_command", "sidestep_command", "turn_command", "command_id"];
const DATA_TABLES: [&str; 2] = ["data_properties", "data_id_properties"];

type AddWords = fn(&mut Vec<&'static str>);

static MOTIONS: LazyLock<FxHashMap<u64, MotionCommand>> =
    LazyLock::new(|| MotionCommand::NAMED.iter().rev().map(|motion| (motion.index().0.into(), *motion)).collect());

/// Gives numbers their names. By default it knows all but those of spells.
#[derive(Default)]
pub struct Names {
    spells: FxHashMap<u64, String>,
}

/// Turns a number into a named one, if `name` has a name for it.
fn rename(node: &mut Node, name: impl FnOnce(u32) -> Option<Cow<'static, str>>) {
    let number = match *node {
        Node::Unsigned(number) => number.cast_signed(),
        Node::Signed(number) => number,
        Node::Reference(id) => id.into(),
        _ => return,
    };
    if let Some(name) = name(number as u32) {
        *node = Node::Named(number, name);
    }
}

/// The name of a number as a value of this type.
fn name_as<T: From<u32> + Describe>(number: u32) -> Option<Cow<'static, str>> {
    if let Node::Named(_, name) = T::from(number).describe() { Some(name) } else { None }
}

/// 0 is no motion, and so stays a number.
fn name_of_motion(index: u32) -> Option<Cow<'static, str>> {
    MOTIONS.get(&index.into()).filter(|_| index != 0)?.name().map(Cow::from)
}

fn name_of_options(bits: u64) -> Option<Cow<'static, str>> {
    let chosen = CharacterOption::NAMED.iter().filter(|option| option.mask() & bits != 0);
    let names: Vec<&str> = chosen.filter_map(|option| option.name()).collect();
    (!names.is_empty()).then(|| names.join(" | ").into())
}

/// The key of an enchantment is of the kind that its flags say.
fn name_of_stat(flags: EnchantmentTypeFlags, key: u32) -> Option<Cow<'static, str>> {
    match flags.intersection(EnchantmentTypeFlags::STAT_TYPES) {
        _ if key == 0 => None,
        EnchantmentTypeFlags::ATTRIBUTE => name_as::<PropertyAttribute>(key),
        EnchantmentTypeFlags::SECOND_ATT => name_as::<PropertyAttribute2nd>(key),
        EnchantmentTypeFlags::INT => name_as::<PropertyInt>(key),
        EnchantmentTypeFlags::FLOAT => name_as::<PropertyFloat>(key),
        EnchantmentTypeFlags::SKILL => name_as::<Skill>(key),
        _ => None,
    }
}

/// The number of an enum or a set of flags that has a name.
fn number_of(node: Option<&Node>) -> Option<u32> {
    if let Some(Node::Named(number, _)) = node { Some(*number as u32) } else { None }
}

impl Names {
    /// Knows the spells of this table too.
    pub fn with_spells(table: &SpellTable) -> Self {
        Self { spells: table.spells.iter().map(|(id, spell)| ((*id).into(), spell.name.clone())).collect() }
    }

    /// The fields of a message, with a name for each number that has one.
    pub fn fields(&self, message: &Message) -> Node {
        let mut fields = message.fields();
        let key = number_of(fields.field("key"));
        if let Some(key) = key
            && let Some(value) = fields.field_mut("value")
        {
            match message.name() {
                name if name.ends_with("PropertyInt") => Self::name_int(key, value),
                name if name.ends_with("PropertyDataID") => self.name_data(key, value),
                _ => {}
            }
        }
        self.name_within("", &mut fields);
        fields
    }

    /// Every name that [`Self::fields`] could give a field or a value in a message of this kind. It may have more.
    pub fn vocabulary(&self, message: &Message) -> Vec<Cow<'static, str>> {
        let mut words = Vec::new();
        message.body().add_own_words(&mut words);
        let mut spells = self.add_further_words(&mut words, message.name());
        spells.extend(words.into_iter().map(Cow::from));
        spells
    }

    /// Whether a field, or an entry of a table, may have this name in any message. Letter case does not matter.
    pub fn is_word(wanted: &str) -> bool {
        let mut words = Vec::new();
        ServerMessage::add_words(&mut words);
        ClientMessage::add_words(&mut words);
        words.iter().any(|word| word.eq_ignore_ascii_case(wanted))
    }

    /// Adds the names that it gives to fields with these names, and returns those that come from the dats.
    fn add_further_words(&self, words: &mut Vec<&'static str>, message_name: &str) -> Vec<Cow<'static, str>> {
        let has = |fields: &[&str]| fields.iter().any(|field| words.contains(field));
        let has_data = has(&DATA_TABLES) || message_name.ends_with("PropertyDataID");
        let has_ints = has(&["int_properties"]) || message_name.ends_with("PropertyInt");
        let has_motions = has_data || has(&MOTION_FIELDS);
        let has_spells = has_data || has(&["layer", "spell_id", "spell_book"]);
        let has_stats = has(&["stat_mod"]);
        let has_options = has(&["spell_bars"]);
        let has_person = has(&["gender"]);
        let rules: [(bool, AddWords); 12] = [
            (has_ints, PropertyInt::add_value_names),
            (has_motions, MotionCommand::add_words),
            (has_data, PlayScript::add_words),
            (has_data, SoundType::add_words),
            (has_data || has_stats, Skill::add_words),
            (has_stats, PropertyAttribute::add_words),
            (has_stats, PropertyAttribute2nd::add_words),
            (has_stats, PropertyInt::add_words),
            (has_stats, PropertyFloat::add_words),
            (has_options, CharacterOption::add_words),
            (has_person, Gender::add_words),
            (has_person, HeritageGroup::add_words),
        ];
        for (_, add) in rules.into_iter().filter(|(applies, _)| *applies) {
            add(words);
        }
        self.spells.values().filter(|_| has_spells).map(|name| name.clone().into()).collect()
    }

    fn name_of_spell(&self, id: u32) -> Option<Cow<'static, str>> {
        self.spells.get(&id.into()).map(|name| name.clone().into())
    }

    fn name_int(key: u32, value: &mut Node) {
        rename(value, |number| PropertyInt::from(key).value_name(number.cast_signed()));
    }

    fn name_data(&self, key: u32, value: &mut Node) {
        use PropertyDataId as Key;
        rename(value, |number| match Key::from(key) {
            Key::Spell | Key::ProcSpell | Key::DeathSpell => self.name_of_spell(number),
            Key::BlueSurgeSpell | Key::YellowSurgeSpell | Key::RedSurgeSpell => self.name_of_spell(number),
            Key::ActivationAnimation | Key::InitMotion | Key::UseUserAnimation => name_as::<MotionCommand>(number),
            Key::UseTargetAnimation | Key::UseTargetSuccessAnimation | Key::UseTargetFailureAnimation => {
                name_as::<MotionCommand>(number)
            }
            Key::ActivationSound | Key::UseSound => name_as::<SoundType>(number),
            Key::PhysicsScript | Key::RestrictionEffect => name_as::<PlayScript>(number),
            Key::ItemSkillLimit | Key::ItemSpecializedOnly => name_as::<Skill>(number),
            _ => None,
        });
    }

    /// `label` is the name of the field that holds the node.
    fn name_within(&self, label: &str, node: &mut Node) {
        let is_spell = node.field("layer").is_some();
        let is_options = node.field("spell_bars").is_some();
        let stat_flags = number_of(node.field("type")).filter(|_| label == "stat_mod").map(EnchantmentTypeFlags::from);
        match node {
            Node::Struct(fields) => {
                for (name, field) in fields {
                    match *name {
                        _ if matches!(field, Node::Struct(_) | Node::List(_) | Node::Map(_)) => {
                            self.name_within(name, field);
                        }
                        "spell_id" => rename(field, |id| self.name_of_spell(id)),
                        "id" if is_spell => rename(field, |id| self.name_of_spell(id)),
                        "options" if is_options => rename(field, |bits| name_of_options(bits.into())),
                        "option_flags" if is_options => {
                            rename(field, |bits| name_of_options(u64::from(bits) << u32::BITS));
                        }
                        "key" if let Some(flags) = stat_flags => rename(field, |key| name_of_stat(flags, key)),
                        "gender" => rename(field, name_as::<Gender>),
                        "heritage" | "heritage_group" => rename(field, name_as::<HeritageGroup>),
                        _ if MOTION_FIELDS.contains(name) => rename(field, name_of_motion),
                        _ => {}
                    }
                }
            }
            Node::List(items) => {
                for item in items {
                    self.name_within(label, item);
                }
            }
            Node::Map(entries) => {
                for (key, value) in entries {
                    match number_of(Some(key)) {
                        Some(key) if label == "int_properties" => Self::name_int(key, value),
                        Some(key) if DATA_TABLES.contains(&label) => self.name_data(key, value),
                        _ if label == "spell_book" => rename(key, |id| self.name_of_spell(id)),
                        _ => self.name_within(label, value),
                    }
                }
            }
            _ => {}
        }
    }
}
