//! Examining, eating, healing, salvaging and writing.

use super::ServerWorld;
use super::fixtures::REACH;
use crate::dat::records::{MotionCommand, Skill};
use crate::net::messages::*;
use crate::sandbox::server::actor::Role;
use crate::sandbox::server::character::HEALTH;
use crate::sandbox::server::item::Item;
use crate::sandbox::server::weenie::Weenie;
use crate::space::Guid;

const MOST_PAGES: u32 = 10;
const LONGEST_PAGE: u32 = 1000;

impl ServerWorld {
    pub(super) fn appraise(&mut self, player: Guid, object_id: Guid) {
        let session = self.sessions.get(&player);
        let keepers = [
            Some(player),
            session.and_then(|session| session.viewing),
            session.and_then(|session| Some(session.trade.as_ref()?.partner)),
        ];
        let role = self.actors.get(&object_id).map(|actor| &actor.role);
        let lying = if let Some(Role::GroundItem(item)) = role { Some(*item) } else { Self::ware(object_id) };
        let mut appraisal = Appraisal { object_id, success: role.is_some(), ..Appraisal::default() };
        let profile = |health, health_max| Some(CreatureProfile { health, health_max, ..CreatureProfile::default() });
        if let Some(item) = keepers.into_iter().flatten().find_map(|keeper| self.item(keeper, object_id)).or(lying) {
            let numbers =
                [(PropertyInt::Value, item.value().cast_signed()), (PropertyInt::EncumbranceVal, item.burden().into())];
            let skill = item.weenie.number(PropertyInt::WeaponSkill).into();
            let weapon = |damage: u32| WeaponProfile {
                damage_type: DamageType::SLASH,
                speed: 30,
                skill,
                damage: damage * 5 / 4,
                variance: 0.4,
                ..Default::default()
            };
            let inscription = self.inscriptions.get(&object_id).map(|text| (PropertyString::Inscription, text.clone()));
            appraisal.success = true;
            appraisal.weapon_profile =
                Some(item.weenie.number(PropertyInt::Damage)).filter(|damage| *damage > 0).map(weapon);
            appraisal.int_properties = Some(numbers.into_iter().collect());
            appraisal.string_properties = Some(inscription.into_iter().collect());
        } else if let Some(Role::Monster { health }) = role {
            appraisal.creature_profile = profile(*health, self.actors[&object_id].weenie.max_health);
        } else if let Some(character) = self.characters.get(&object_id) {
            appraisal.creature_profile = profile(character.vitals[HEALTH].current, character.max_vital(HEALTH));
            appraisal.int_properties =
                Some([(PropertyInt::Level, character.level.cast_signed())].into_iter().collect());
        }
        self.send_event(player, GameEvent::IdentifyObjectResponse(Box::new(appraisal)));
    }

    pub(super) fn inscribe(&mut self, player: Guid, item: Guid, text: String) {
        if self.item(player, item).is_some() {
            self.inscriptions.insert(item, text);
        }
    }

    pub(super) fn use_item(&mut self, player: Guid, item: Item) {
        if item.weenie.is(WeenieType::Food) {
            self.set_count(player, player, item.guid, item.count - 1);
            self.change_vital(player, HEALTH, item.weenie.number(PropertyInt::BoostValue).cast_signed());
            self.send_system_chat(player, format!("You eat the {}.", item.weenie.name().to_lowercase()));
            self.send_coins_and_burden(player);
        } else if item.weenie.is(WeenieType::Scroll) {
            // ACE calls this done, and objects only in the chat.
            self.send_system_chat(player, "You are not trained in void magic.".into());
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

    pub(super) fn use_on(&mut self, player: Guid, item: Guid, target: Guid) {
        let tool = self.item(player, item);
        if let Some(caster) = tool.filter(|tool| tool.weenie.is(WeenieType::Caster))
            && let Some(spell) = caster.weenie.spell()
        {
            return self.cast(player, spell, Some(target), Some(caster));
        }
        let kit = tool.filter(|tool| tool.weenie.is(WeenieType::Healer));
        let mut failure_type = WeenieError::None;
        if kit.is_none() {
            // ACE calls this done, and objects only in the chat.
            let text = "Those cannot be used together.".into();
            self.send(player, &ServerMessage::ServerMessage { text, r#type: ChatMessageType::Craft });
        } else if let Some(kit) = kit
            && self.sessions.contains_key(&target)
            && self.is_near(player, target, REACH)
        {
            self.play_motion(player, MotionCommand::MagicBlast);
            self.change_vital(target, HEALTH, kit.weenie.number(PropertyInt::BoostValue).cast_signed());
            self.send_system_chat(player, format!("You heal {}.", self.actors[&target].name()));
        } else {
            failure_type = WeenieError::YouCantHealThat;
        }
        self.send_event(player, GameEvent::UseDone { failure_type });
    }

    pub(super) fn salvage(&mut self, player: Guid, tool: Guid, items: &[Guid]) {
        if self.item(player, tool).is_none_or(|tool| tool.weenie.class != WeenieDescription::UST) {
            return self.send_error(player, WeenieError::YouDoNotOwnThatItem);
        }
        let mut results = Vec::new();
        for guid in items {
            let Some(material) = self.item(player, *guid).and_then(|item| item.weenie_description().material) else {
                continue;
            };
            self.set_count(player, player, *guid, 0);
            self.create_items(player, Weenie::known("salvage"), 1);
            results.push(Salvage { material, workmanship: 5.0, units: 4 });
        }
        self.send_event(
            player,
            GameEvent::SalvageOperationsResult {
                skill: Skill::Salvaging,
                refused: Vec::new(),
                results,
                bonus_percent: 0,
            },
        );
        self.send_coins_and_burden(player);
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
