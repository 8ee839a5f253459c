//! Turning a character into the record that is kept of it, and back.

use super::{ServerWorld, standing_place};
use crate::game::Draft;
use crate::net::messages::*;
use crate::physics::CollisionBlocks;
use crate::sandbox::content::SpellDefinition;
use crate::sandbox::server::character_file::{Cause, CharacterRecord, ItemRecord, SkillRecord};
use crate::sandbox::server::item::Item;
use crate::sandbox::server::weenie::{Biota, Weenie};
use crate::space::{Guid, Location, Position};
use std::collections::BTreeMap;

impl ServerWorld {
    pub(in crate::sandbox::server) fn record_of(&self, account: &str, listed: &Character) -> Option<CharacterRecord> {
        let guid = listed.character_id;
        let character = self.characters.get(&guid)?;
        let actor = self.actors.get(&guid).or(self.offline.get(&guid));
        let name_of = |other: &Guid| self.characters.get(other).map(|other| other.name.clone());
        let now = if self.sessions.contains_key(&guid) { self.now.as_secs_f64() } else { 0.0 };
        let item_record = |item: &Item| ItemRecord {
            id: item.guid,
            class_name: item.weenie.class_name.into(),
            count: item.count.into(),
            is_wielded: item.is_wielded,
            pack: item.pack,
            inscription: None,
            pages: self.books.get(&item.guid).cloned(),
            chosen_slot: item.chosen_slot,
            properties: matches!(item.weenie, Biota::Own(_)).then(|| item.weenie.properties.clone()),
            spell_book: Some(item.weenie.spell_book.clone()).filter(|spells| !spells.is_empty()),
        };
        Some(CharacterRecord {
            account: account.into(),
            name: character.name.clone(),
            is_deleted: listed.seconds_greyed_out != 0,
            // Its last word is optional only at the end of a message.
            creation: character.creation.clone().map(|choices| NewCharacter { validation: Some(0), ..choices }),
            position: actor.map(|actor| self.sessions.get(&guid).map_or(actor.position, |own| own.last_grounded)),
            lifestone: character.lifestone,
            patron: character.patron.as_ref().and_then(name_of),
            attributes: character.attributes,
            vitals: character.vitals,
            skills: character.skills.iter().map(|&(skill, level)| SkillRecord { skill, level }).collect(),
            level: character.level,
            experience: character.experience,
            unspent: character.unspent,
            credits: character.credits,
            spells: character.spells.iter().copied().collect(),
            enchantments: character.enchantments_at(now).collect(),
            options: character.options.clone(),
            friends: character.friends.iter().filter_map(name_of).collect(),
            squelched: character.squelched.iter().filter_map(name_of).collect(),
            quests: character.quests.iter().cloned().collect(),
            items: actor.iter().flat_map(|actor| &actor.items).map(item_record).collect(),
            properties: Some(character.properties.clone()),
            standing: self.standing_record(guid),
        })
    }

    /// Takes in characters that were kept, each under the id that it has in this run.
    pub(in crate::sandbox::server) fn restore(
        &mut self,
        kept: &[(Character, &CharacterRecord)],
        blocks: &CollisionBlocks,
    ) -> Result<(), Cause> {
        let ids: BTreeMap<_, _> = kept.iter().map(|(listed, _)| (&listed.name, listed.character_id)).collect();
        let id_of = |name: &String| ids.get(name).copied();
        // The land can differ from run to run, with other dats or a later release.
        let settle = |position: Position| standing_place(blocks, Location::Exact(position)).ok();
        for (listed, record) in kept {
            let guid = listed.character_id;
            let draft = record.creation.as_ref().and_then(|choices| Draft::received(self.tables.clone(), choices));
            self.register(listed, draft.as_ref());
            let items = self.restore_items(record)?;
            if let Some(standing) = &record.standing {
                self.restore_standing(guid, standing);
            }
            let Some(character) = self.characters.get_mut(&guid) else { continue };
            character.creation = record.creation.clone();
            character.attributes = record.attributes;
            character.vitals = record.vitals;
            character.skills = record.skills.iter().map(|kept| (kept.skill, kept.level)).collect();
            character.level = record.level;
            character.experience = record.experience;
            character.unspent = record.unspent;
            character.credits = record.credits;
            character.spells = record.spells.iter().copied().collect();
            character.enchantments = record.enchantments.iter().map(|spell| (*spell, spell.start_time)).collect();
            character.options = record.options.clone();
            character.friends = record.friends.iter().filter_map(id_of).collect();
            character.squelched = record.squelched.iter().filter_map(id_of).collect();
            character.lifestone = record.lifestone.and_then(settle);
            character.quests = record.quests.iter().cloned().collect();
            character.properties = record.properties.clone().unwrap_or_default();
            character.is_veteran &= record.position.is_none();
            let new_id = |old: Guid| record.items.iter().position(|item| item.id == old).map(|place| items[place].guid);
            for (enchantment, _) in &mut character.enchantments {
                enchantment.caster_id = new_id(enchantment.caster_id).unwrap_or(enchantment.caster_id);
                // The table of spells decides the category, as it did when the spell was cast.
                if let Some(spell) = SpellDefinition::of(enchantment.id.id) {
                    enchantment.spell_category = spell.record.category as u16;
                }
            }
            for shortcut in character.options.shortcuts.iter_mut().flatten() {
                shortcut.object_id = new_id(shortcut.object_id).unwrap_or(Guid(0));
            }
            if let Some(shortcuts) = &mut character.options.shortcuts {
                shortcuts.retain(|shortcut| shortcut.object_id != Guid(0) || shortcut.spell_id.id != SpellId(0));
            }
            if let Some(position) = record.position {
                let mut actor = self.create_player(guid);
                actor.position = settle(position).filter(|_| !self.is_start_chosen).unwrap_or(self.start);
                actor.items = items;
                self.offline.insert(guid, actor);
            }
        }
        for (listed, record) in kept {
            // Two programs can each keep one half of a ring of patrons.
            let patron = record.patron.as_ref().and_then(id_of);
            let patron = patron.filter(|patron| self.monarch(*patron) != listed.character_id);
            self.link_to_patron(listed.character_id, patron);
        }
        Ok(())
    }

    /// The items get new ids, and stay in their order.
    fn restore_items(&mut self, record: &CharacterRecord) -> Result<Vec<Item>, Cause> {
        let ids: BTreeMap<Guid, Guid> = record.items.iter().map(|kept| (kept.id, self.fresh_guid())).collect();
        let mut items = Vec::new();
        for kept in &record.items {
            let unknown = || Cause::UnknownClass(record.name.clone(), kept.class_name.clone());
            let guid = ids[&kept.id];
            let class = Weenie::named(&kept.class_name).ok_or_else(unknown)?;
            let spell_book = kept.spell_book.clone().unwrap_or_default();
            let weenie: Biota = match (kept.properties.clone(), &kept.inscription) {
                (Some(properties), _) => Weenie { properties, spell_book, ..class.clone() }.into(),
                (None, Some(text)) => class.clone().string(PropertyString::Inscription, text).into(),
                (None, None) => class.into(),
            };
            items.push(Item {
                chosen_slot: kept.chosen_slot,
                count: u16::try_from(kept.count).map_err(|_| Cause::Damaged)?,
                is_wielded: kept.is_wielded,
                pack: kept.pack.and_then(|pack| ids.get(&pack).copied()),
                ..Item::new(guid, weenie)
            });
            self.books.extend(kept.pages.clone().map(|pages| (guid, pages)));
        }
        Ok(items)
    }
}
