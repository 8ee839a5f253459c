//! Eating, healing, using gems, and writing.

use super::ServerWorld;
use super::move_to::REACH;
use crate::dat::records::{ItemType, MotionCommand};
use crate::net::messages::*;
use crate::sandbox::content::SpellDefinition;
use crate::sandbox::server::character::vital_index;
use crate::sandbox::server::item::Item;
use crate::space::Guid;

const MOST_PAGES: u32 = 10;
const LONGEST_PAGE: u32 = 1000;

impl ServerWorld {
    pub(super) fn inscribe(&mut self, player: Guid, item: Guid, text: String) {
        let scribe = if text.is_empty() { String::new() } else { self.actors[&player].name() };
        self.change_item(player, item, |item| {
            item.string(PropertyString::Inscription, &text).string(PropertyString::ScribeName, &scribe)
        });
    }

    pub(super) fn use_item(&mut self, player: Guid, item: &Item) {
        if item.weenie.is(WeenieType::Food) {
            self.set_count(player, player, item.guid, item.count - 1);
            let vital = vital_index(item.weenie.number(PropertyInt::BoosterEnum).into());
            self.change_vital(player, vital, item.weenie.number(PropertyInt::BoostValue).cast_signed());
            let verb = if item.weenie.number(PropertyInt::BoosterEnum) == 0 { "eat" } else { "drink" };
            self.send_system_chat(player, format!("You {verb} the {}.", item.weenie.name().to_lowercase()));
            self.send_coins_and_burden(player);
        } else if let Some(spell) = item.weenie.spell().filter(|_| item.weenie.is(WeenieType::Gem)) {
            if self.start_cooldown(player, item) {
                self.take_effect(player, spell, player);
                self.set_count(player, player, item.guid, item.count - 1);
                self.send_coins_and_burden(player);
            }
        } else if item.weenie.is(WeenieType::PetDevice) {
            self.summon(player, item);
        } else if item.weenie.is(WeenieType::Scroll) {
            self.read_scroll(player, item);
        } else if item.weenie.is(WeenieType::Book) {
            let first_page = item.weenie.properties.string(PropertyString::LongDesc).unwrap_or_default();
            let texts = self.books.entry(item.guid).or_insert_with(|| vec![first_page.into()]);
            let pages = vec![Page::default(); texts.len()];
            let page_data = Pages { max_num_pages: MOST_PAGES, max_num_chars_per_page: LONGEST_PAGE, pages };
            self.send_event(
                player,
                GameEvent::BookDataResponse(Box::new(Book {
                    book_id: item.guid,
                    max_num_pages: MOST_PAGES,
                    page_data,
                    ..Book::default()
                })),
            );
        }
    }

    /// ACE calls a use done even if nothing is learnt, and objects only in the chat.
    fn read_scroll(&mut self, player: Guid, scroll: &Item) {
        let Some(spell) = scroll.weenie.spell().filter(|spell| SpellDefinition::of(*spell).is_some()) else {
            return self.send_system_chat(player, "You are not trained in void magic.".into());
        };
        if self.characters.get_mut(&player).is_some_and(|character| character.spells.insert(spell)) {
            self.set_count(player, player, scroll.guid, 0);
            self.send_event(player, GameEvent::MagicUpdateSpell { spell_id: spell.into() });
            self.send_coins_and_burden(player);
        } else {
            self.send_system_chat(player, "You already know that spell!".into());
        }
    }

    pub(super) fn use_on(&mut self, player: Guid, item: Guid, target: Guid) {
        let tool = self.item(player, item);
        if let Some(caster) = tool.as_ref().filter(|tool| tool.weenie.is(WeenieType::Caster))
            && let Some(spell) = caster.weenie.spell()
        {
            return self.cast(player, spell, Some(target), Some(caster.guid));
        }
        if tool.as_ref().is_some_and(|tool| tool.weenie.item_type() == ItemType::TINKERING_MATERIAL) {
            return self.begin_tinkering(player, item, target);
        }
        if let Some(stone) = tool.as_ref().filter(|tool| tool.weenie.is(WeenieType::ManaStone)) {
            let failure_type = self.use_mana_stone(player, stone, target).err().unwrap_or(WeenieError::None);
            return self.send_event(player, GameEvent::UseDone { failure_type });
        }
        if let Some(tool) = &tool
            && self.follow_recipe(player, tool, target)
        {
            return;
        }
        let kit = tool.filter(|tool| tool.weenie.is(WeenieType::Healer));
        let mut failure_type = WeenieError::None;
        if kit.is_none() {
            // ACE calls this done, and objects only in the chat.
            self.send_craft_chat(player, "Those cannot be used together.".into());
        } else if let Some(kit) = kit
            && self.sessions.contains_key(&target)
            && self.is_near(player, target, REACH)
        {
            self.play_motion(player, MotionCommand::MagicBlast);
            let vital = vital_index(kit.weenie.number(PropertyInt::BoosterEnum).into());
            self.change_vital(target, vital, kit.weenie.number(PropertyInt::BoostValue).cast_signed());
            self.send_system_chat(player, format!("You heal {}.", self.actors[&target].name()));
            match kit.weenie.number(PropertyInt::Structure) {
                0 => {}
                1 => self.set_count(player, player, item, 0),
                uses => self.set_item_int(player, item, PropertyInt::Structure, uses - 1),
            }
            self.send_coins_and_burden(player);
        } else {
            failure_type = WeenieError::YouCantHealThat;
        }
        self.send_event(player, GameEvent::UseDone { failure_type });
    }

    /// Does nothing, and returns `None`, if the player has no such book or the book has no such page.
    pub(super) fn handle_book(&mut self, player: Guid, book_id: Guid, action: GameAction) -> Option<()> {
        self.item(player, book_id)?;
        let pages = self.books.get_mut(&book_id)?;
        let event = match action {
            GameAction::BookPageData { page_num: page, .. } => {
                let page_data =
                    Box::new(Page { page_text: Some(pages.get(page as usize)?.clone()), ..Page::default() });
                GameEvent::BookPageDataResponse { object_id: book_id, page, page_data }
            }
            GameAction::BookModifyPage { page_num: page_number, page_text, .. } => {
                *pages.get_mut(page_number as usize)? = page_text;
                GameEvent::BookModifyPageResponse { book_id, page_number, success: true }
            }
            GameAction::BookDeletePage { page_num: page_number, .. } => {
                pages.get(page_number as usize)?;
                pages.remove(page_number as usize);
                GameEvent::BookDeletePageResponse { book_id, page_number, success: true }
            }
            _ => {
                let page_number = pages.len() as i32;
                let success = pages.len() < MOST_PAGES as usize;
                if success {
                    pages.push(String::new());
                }
                GameEvent::BookAddPageResponse { book_id, page_number, success }
            }
        };
        self.send_event(player, event);
        Some(())
    }
}
