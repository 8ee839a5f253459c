//! The dats' tables of rules, each read when it is first wanted.

use crate::dat::records::{
    CharGen, ChatPoseTable, Contract, ContractTable, DualEnumIDMap, EnumMapper, ExperienceTable, Skill, SkillInfo,
    SkillTable, Spell, SpellComponent, SpellComponentTable, SpellTable, StringTable, TabooTable, text_hash,
};
use crate::dat::{Id, Record};
use crate::land::{Assets, Shared};
use crate::net::messages::{ContractId, SpellId, TitleId, WeenieClassId};
use rustc_hash::FxHashMap;
use std::sync::{Arc, OnceLock};

type Lazy<T> = OnceLock<Option<Shared<T>>>;

/// The tables of spells, skills, experience and character creation.
pub struct GameTables {
    pub assets: Arc<Assets>,
    spells: Lazy<SpellTable>,
    /// The index of each spell in the table, by its id.
    spell_indices: OnceLock<FxHashMap<u32, usize>>,
    components: Lazy<SpellComponentTable>,
    component_classes: Lazy<DualEnumIDMap>,
    chat_poses: Lazy<ChatPoseTable>,
    taboos: Lazy<TabooTable>,
    skills: Lazy<SkillTable>,
    experience: Lazy<ExperienceTable>,
    creation: Lazy<CharGen>,
    contracts: Lazy<ContractTable>,
    title_names: OnceLock<FxHashMap<TitleId, String>>,
}

impl GameTables {
    /// From the keys of the table of components to their weenies' classes.
    pub(crate) const COMPONENT_CLASSES: Id<DualEnumIDMap> = Id::new(0x2700_0002);
    pub(crate) const TITLE_TOKENS: Id<EnumMapper> = Id::new(0x2200_0041);
    pub(crate) const TITLE_WORDS: Id<StringTable> = Id::new(0x2300_000E);

    /// Reads nothing yet.
    pub fn new(assets: Arc<Assets>) -> Arc<Self> {
        Arc::new(Self {
            assets,
            spells: Lazy::new(),
            spell_indices: OnceLock::new(),
            components: Lazy::new(),
            component_classes: Lazy::new(),
            chat_poses: Lazy::new(),
            taboos: Lazy::new(),
            skills: Lazy::new(),
            experience: Lazy::new(),
            creation: Lazy::new(),
            contracts: Lazy::new(),
            title_names: OnceLock::new(),
        })
    }

    fn table<'a, T: Record>(&self, cell: &'a Lazy<T>, id: Id<T>) -> Option<&'a T> {
        cell.get_or_init(|| self.assets.record(id)).as_deref()
    }

    /// A spell's entry in the table, if the dats have one.
    pub fn spell(&self, id: SpellId) -> Option<&Spell> {
        let spells = &self.table(&self.spells, SpellTable::ID)?.spells;
        let indices = self.spell_indices.get_or_init(|| spells.iter().map(|(id, _)| *id).zip(0..).collect());
        Some(&spells[*indices.get(&id.0)?].1)
    }

    /// A spell that the dats lack is named by its number.
    pub fn spell_name(&self, id: SpellId) -> String {
        self.spell(id).map_or_else(|| format!("Spell {}", id.0), |spell| spell.name.clone())
    }

    pub(crate) fn component(&self, key: u32) -> Option<&SpellComponent> {
        self.table(&self.components, SpellComponentTable::ID)?.components.get(key)
    }

    /// Each component, with the class of weenie that it is. Not all dats say.
    pub(super) fn components_by_class(&self) -> impl Iterator<Item = (WeenieClassId, &SpellComponent)> {
        let map = self.optional_table(&self.component_classes, Self::COMPONENT_CLASSES);
        let pairs = map.into_iter().flat_map(|map| map.0.client_enum_to_id.iter());
        pairs.filter_map(|(key, class)| Some((WeenieClassId(class.0), self.component(*key)?)))
    }

    /// The name of the motion that retail makes of a word between stars.
    pub(super) fn chat_pose(&self, typed: &str) -> Option<&str> {
        // Every gesture has a name of ours too, so dats without this table are no cause for a warning.
        let poses = &self.optional_table(&self.chat_poses, ChatPoseTable::ID)?.chat_poses;
        poses.iter().find(|(word, _)| word.eq_ignore_ascii_case(typed)).map(|(_, motion)| motion.as_str())
    }

    /// The patterns of the words that the language filter hides.
    pub(super) fn taboos(&self) -> impl Iterator<Item = &str> {
        let table = self.table(&self.taboos, TabooTable::ID);
        let lists = table.into_iter().flat_map(|table| table.audience_to_banned_patterns.iter());
        lists.flat_map(|(_, lists)| lists.iter()).flat_map(|(_, list)| &list.banned_patterns).map(String::as_str)
    }

    /// Every skill, in the table's order.
    pub fn skills(&self) -> &[(Skill, SkillInfo)] {
        self.table(&self.skills, SkillTable::ID).map_or(&[], |table| &table.skills)
    }

    /// A skill's name, costs and formula.
    pub fn skill(&self, skill: Skill) -> Option<&SkillInfo> {
        self.skills().iter().find_map(|(known, info)| (*known == skill).then_some(info))
    }

    pub(crate) fn skill_name(&self, skill: Skill) -> String {
        self.skill(skill).map_or_else(|| skill.to_string(), |info| info.name.clone())
    }

    /// What each level and each rank costs.
    pub fn experience(&self) -> Option<&ExperienceTable> {
        self.table(&self.experience, ExperienceTable::ID)
    }

    /// A record that a set of dats may lack, which is no cause for a warning.
    fn optional<T: Record>(&self, id: Id<T>) -> Option<Shared<T>> {
        self.assets.dats().contains(T::KIND.dat(), id.untyped()).then(|| self.assets.record(id))?
    }

    fn optional_table<'a, T: Record>(&self, cell: &'a Lazy<T>, id: Id<T>) -> Option<&'a T> {
        cell.get_or_init(|| self.optional(id)).as_deref()
    }

    /// A contract's name, description, people and places.
    pub fn contract(&self, id: ContractId) -> Option<&Contract> {
        self.optional_table(&self.contracts, ContractTable::ID)?.contracts.get(id.0)
    }

    /// A contract that the dats lack is named by its number.
    pub fn contract_name(&self, id: ContractId) -> String {
        self.contract(id).map_or_else(|| format!("Contract {}", id.0), |contract| contract.contract_name.clone())
    }

    /// A title that the dats lack is named by its number.
    pub fn title_name(&self, id: TitleId) -> String {
        let names = self.title_names.get_or_init(|| self.read_title_names().unwrap_or_default());
        names.get(&id).cloned().unwrap_or_else(|| format!("Title {}", id.0))
    }

    /// The portal dat has a token for each title, and the language dat has its words under the token's hash.
    fn read_title_names(&self) -> Option<FxHashMap<TitleId, String>> {
        let table = self.optional(Self::TITLE_WORDS);
        let words: FxHashMap<u32, &String> = (table.iter().flat_map(|table| table.strings.iter()))
            .filter_map(|(hash, template)| Some((*hash, template.strings.first()?)))
            .collect();
        let name_of = |token: &str| match words.get(&text_hash(token)) {
            Some(words) => (*words).clone(),
            None => token.trim_start_matches("ID_CharacterTitle_").replace('_', " "),
        };
        Some(
            self.optional(Self::TITLE_TOKENS)?
                .id_to_string_map
                .iter()
                .map(|(id, token)| (TitleId(*id), name_of(token)))
                .collect(),
        )
    }

    /// The choices that a new character has.
    pub fn creation(&self) -> Option<&CharGen> {
        self.table(&self.creation, CharGen::ID)
    }
}
