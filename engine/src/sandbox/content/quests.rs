//! The titles and contracts, in the records where retail has them.

use super::catalog::Catalog;
use super::town::{ARCH, TOWN};
use crate::dat::records::*;
use crate::game::GameTables;
use crate::net::messages::{ContractId, TitleId};
use crate::space::{Frame, Position};
use glam::Vec3;

const TITLE_BEGINNINGS: [&str; 8] =
    ["Warden", "Friend", "Scourge", "Keeper", "Champion", "Explorer", "Guardian", "Hero"];
const TITLE_ENDS: [&str; 10] =
    ["Crossroads", "Crypt", "Inn", "North End", "Hills", "Shore", "Watch", "Well", "Woods", "Forge"];

/// Each with its name, its description, and the words for its count if it keeps one.
const CONTRACTS: [(&str, &str, &str); 8] = [
    ("Robbers in the Crypt", "Kill ten of the robbers who hide in the crypt.", "%d/10 robbers killed"),
    ("The Lost Signet", "The warden's signet lies among old bones. Bring it back.", ""),
    ("Apples for the Inn", "The innkeeper needs twenty apples for the harvest feast.", "%d/20 apples gathered"),
    ("A Letter for the Smith", "Carry the herald's letter to the smith before the forge goes cold.", ""),
    ("Walk the Watch", "Keep the watchman company on one round of the town.", ""),
    ("The Ruby in the Chest", "Find what is kept in the cottage at the north end.", ""),
    ("A Game of Kings", "Finish a game of chess at the board beside the herald.", ""),
    ("A Place to Stay", "Read the sign of the cottage east of the crossroads.", ""),
];

pub(in crate::sandbox) fn titles() -> impl Iterator<Item = TitleId> {
    (1..).take(TITLE_BEGINNINGS.len() * TITLE_ENDS.len()).map(TitleId)
}

pub(in crate::sandbox) fn contracts() -> impl Iterator<Item = ContractId> {
    (1..).take(CONTRACTS.len()).map(ContractId)
}

pub(super) fn add(catalog: &mut Catalog) {
    let names = TITLE_ENDS.iter().flat_map(|end| TITLE_BEGINNINGS.map(|beginning| format!("{beginning} of the {end}")));
    let mut tokens = Vec::new();
    let mut words = Vec::new();
    for (title, name) in titles().zip(names) {
        let token = format!("ID_CharacterTitle_{}", name.replace(' ', ""));
        words.push((text_hash(&token), StringTemplate { strings: vec![name], ..StringTemplate::default() }));
        tokens.push((title.0, token));
    }
    let id_to_string_map = tokens.into_iter().collect();
    catalog.put(GameTables::TITLE_TOKENS, |id| EnumMapper { id, id_to_string_map, ..EnumMapper::default() });
    catalog.put(GameTables::TITLE_WORDS, |id| StringTable { id, language: 1, strings: words.into_iter().collect() });

    let in_town =
        |origin: Vec3| Position { cell: TOWN.land_cell_at(origin).unwrap_or_default(), frame: Frame::at(origin) };
    let herald = in_town(Vec3::new(60.0, 9.0, ARCH.z));
    let describe = |(id, (name, description, progress)): (ContractId, (&str, &str, &str))| {
        let contract = Contract {
            version: 1,
            contract_id: id.0,
            contract_name: name.into(),
            description: description.into(),
            description_progress: progress.into(),
            name_npc_start: "Herald".into(),
            name_npc_end: "Herald".into(),
            location_npc_start: herald,
            location_npc_end: herald,
            location_quest_area: in_town(ARCH),
            ..Contract::default()
        };
        (id.0, contract)
    };
    catalog.put(ContractTable::ID, |id| ContractTable {
        id,
        contracts: contracts().zip(CONTRACTS).map(describe).collect(),
    });
}
