//! What the player has selected and open, and whom it has to do with.

use super::{ChessGame, CombatBar, Housing, Titles, TrackedContract, Trade};
use crate::game::limits::push_within_limit;
use crate::game::{Confirmation, Craft, Event, InteractionKind, PortalStorm, Report};
use crate::net::messages::*;
use crate::space::Guid;
use crate::wire::Blob;
use crate::world::Objects;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

/// Any more are only in the chat.
const MOST_POPUPS: usize = 16;

/// Only this many of the containers that were opened last are remembered.
const MOST_OPENED: usize = 512;

/// What the player has selected and open, and whom it has to do with.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Interactions {
    pub selected: Option<Guid>,
    pub(in crate::game) selected_before: Option<Guid>,
    /// An item that waits to be told what to be used on.
    pub aiming: Option<Guid>,
    /// The ust that has been used, while items are chosen for it.
    pub salvaging_with: Option<Guid>,
    /// The appraisal that came last, which may be of a ware. Each object keeps its own.
    pub appraisal: Option<Arc<Appraisal>>,
    /// The objects that have been asked about by [`crate::game::Command::Appraise`], and whose answers open nothing.
    pub(in crate::game) quiet_appraisals: Vec<Guid>,
    pub(in crate::game) open_pack: Guid,
    /// The crafting that is under way or waiting, each with the number of tries that it has left.
    pub crafts: Vec<Craft>,
    /// When the player last said yes to a question of chance in crafting.
    pub(in crate::game) chance_taken_at: Option<Duration>,
    /// The open chest or corpse.
    pub container: Option<Guid>,
    /// The chests and corpses that have been open, with the latest first.
    opened: Arc<VecDeque<Guid>>,
    pub combat_bar: CombatBar,
    /// Each with when it last struck at the player, in that order.
    pub(super) attackers: Vec<(Guid, Duration)>,
    /// The open vendor.
    pub shop: Option<Arc<VendorInfo>>,
    pub trade: Option<Trade>,
    /// The open book. A page has no text until it has been turned to.
    pub book: Option<Arc<Book>>,
    /// Those that have not been answered, oldest first.
    pub questions: Vec<Confirmation>,
    pub fellowship: Option<Fellowship>,
    /// See [`crate::game::Command::WatchFellows`].
    pub is_watching_fellows: bool,
    pub allegiance: Option<Arc<Allegiance>>,
    /// Those who are online come first.
    pub friends: Vec<Friend>,
    /// The member that an officer last asked about, and those next to it.
    pub allegiance_info: Option<(Guid, Arc<Allegiance>)>,
    pub squelches: Arc<Squelches>,
    pub housing: Housing,
    pub titles: Arc<Titles>,
    pub contracts: Arc<BTreeMap<ContractId, TrackedContract>>,
    /// It stays when it has ended, until it is dismissed.
    pub chess: Option<Box<ChessGame>>,
    /// The player's appearance, while a barber waits for the changes to it.
    pub barber: Option<Arc<BarberAppearance>>,
    /// The notices that stay until they are dismissed, oldest first.
    pub popups: Vec<Arc<str>>,
    /// The item whose mana was last asked about, with how full it is from 0 to 1.
    pub item_mana: Option<(Guid, f32)>,
    pub(in crate::game) reports: Arc<BTreeMap<Report, String>>,
    /// The retail client's, which must go back with the options.
    pub(in crate::game) window_layout: Option<Arc<Blob>>,
    /// What a barber and a pop-up are open for, as the server names no object.
    player: Guid,
    /// How often the player has come out of portal space in this login.
    pub arrivals: u32,
    /// How often something that the player has, or had, has changed in this login. What is worked out from the
    /// possessions holds while this stays the same.
    pub possession_changes: u64,
    /// From the player's death until it comes back at the lifestone.
    pub is_dead: bool,
    pub(super) rooms: Rooms,
    pub(in crate::game) last_teller: Option<String>,
    pub(in crate::game) last_told: Option<String>,
}

impl Interactions {
    /// The object that something is open for.
    pub fn open_object(&self, kind: InteractionKind) -> Option<Guid> {
        match kind {
            InteractionKind::Appraisal => self.appraisal.as_ref().map(|appraisal| appraisal.object_id),
            InteractionKind::Container => self.container,
            InteractionKind::Vendor => self.shop.as_ref().map(|shop| shop.object_id),
            InteractionKind::Book => self.book.as_ref().map(|book| book.book_id),
            InteractionKind::Salvage => self.salvaging_with,
            InteractionKind::Aim => self.aiming,
            InteractionKind::HouseSign => self.housing.sign.as_ref().map(|(sign, _)| *sign),
            InteractionKind::Barber => self.barber.as_ref().map(|_| self.player),
            InteractionKind::Chess => self.chess.as_ref().map(|game| game.board),
            InteractionKind::Popup => self.popups.first().map(|_| self.player),
        }
    }

    pub(in crate::game) fn expect_quiet_appraisal(&mut self, object: Guid) {
        push_within_limit(&mut self.quiet_appraisals, object);
    }

    /// Whether the player has looked into a corpse or a chest.
    pub fn has_opened(&self, container: Guid) -> bool {
        self.opened.contains(&container)
    }

    /// Gives the object that it was open for.
    pub(in crate::game) fn close(&mut self, kind: InteractionKind) -> Option<Guid> {
        let object = self.open_object(kind);
        match kind {
            InteractionKind::Appraisal => self.appraisal = None,
            InteractionKind::Container => self.container = None,
            InteractionKind::Vendor => self.shop = None,
            InteractionKind::Book => self.book = None,
            InteractionKind::Salvage => self.salvaging_with = None,
            InteractionKind::Aim => self.aiming = None,
            InteractionKind::HouseSign => self.housing.sign = None,
            InteractionKind::Barber => self.barber = None,
            InteractionKind::Chess => return self.chess.take_if(|game| game.is_over()).map(|game| game.board),
            InteractionKind::Popup if self.popups.is_empty() => {}
            InteractionKind::Popup => _ = self.popups.remove(0),
        }
        object
    }

    pub(in crate::game) fn learn(
        &mut self,
        event: &GameEvent,
        objects: &Objects,
        now: Duration,
        events: &mut VecDeque<Event>,
    ) {
        self.player = objects.player_id();
        let opened = |kind, object| Some(Event::Opened { kind, object });
        let news = match *event {
            GameEvent::IdentifyObjectResponse(ref appraisal) => {
                match self.quiet_appraisals.iter().position(|object| *object == appraisal.object_id) {
                    Some(index) => _ = self.quiet_appraisals.remove(index),
                    None => self.appraisal = Some(Arc::new(Appraisal::clone(appraisal))),
                }
                Some(Event::Appraised { object: appraisal.object_id, is_success: appraisal.success })
            }
            // The contents of packs are listed in the same way.
            GameEvent::ViewContents { container_id, .. }
                if objects.get(container_id).is_some_and(|container| container.position().is_some()) =>
            {
                self.container = Some(container_id);
                let earlier = Arc::make_mut(&mut self.opened);
                earlier.push_front(container_id);
                earlier.truncate(MOST_OPENED);
                opened(InteractionKind::Container, container_id)
            }
            GameEvent::CloseGroundContainer { object_id } => {
                let closed = self.container.take_if(|container| *container == object_id);
                closed.map(|object| Event::Closed { kind: InteractionKind::Container, object })
            }
            GameEvent::VendorInfoEvent(ref shop) => {
                self.shop = Some(Arc::new(VendorInfo::clone(shop)));
                opened(InteractionKind::Vendor, shop.object_id)
            }
            GameEvent::BookDataResponse(ref book) => {
                self.book = Some(Arc::new(Book::clone(book)));
                opened(InteractionKind::Book, book.book_id)
            }
            GameEvent::StartBarber(ref appearance) => {
                self.barber = Some(Arc::new(**appearance));
                opened(InteractionKind::Barber, self.player)
            }
            GameEvent::PopupString { ref message } => {
                if self.popups.len() < MOST_POPUPS && !self.popups.iter().any(|open| **open == *message) {
                    self.popups.push(message.as_str().into());
                }
                opened(InteractionKind::Popup, self.player)
            }
            GameEvent::QueryItemManaResponse { object_id: item, mana, success } => {
                self.item_mana = (success && mana.is_finite()).then_some((item, mana.clamp(0.0, 1.0)));
                Some(Event::ItemMana { item, fraction: self.item_mana.map(|(_, fraction)| fraction) })
            }
            GameEvent::PlayerDescription(ref description) => {
                self.window_layout = description.window_layout.clone().map(Arc::new);
                None
            }
            GameEvent::CharacterConfirmationRequest { confirmation_type: kind, context_id: context, ref text } => {
                let question = Confirmation { kind, context, text: text.clone(), asked_at: now };
                self.questions.retain(|earlier| earlier.kind != kind);
                push_within_limit(&mut self.questions, question.clone());
                Some(Event::Question(question))
            }
            // ACE tells of a suicide with this error alone, and of a fatal fall in both ways.
            GameEvent::VictimNotification { .. }
            | GameEvent::WeenieError { r#type: WeenieError::YouKilledYourself } => {
                let was_dead = std::mem::replace(&mut self.is_dead, true);
                (!was_dead).then_some(Event::Died)
            }
            GameEvent::CharacterConfirmationDone { confirmation_type, .. } => {
                self.questions.retain(|question| question.kind != confirmation_type);
                None
            }
            _ => {
                self.learn_of_pages(event);
                let trade = super::trade::learn(&mut self.trade, event, objects.player_id());
                (trade.map(Event::Trade))
                    .or_else(|| self.learn_of_others(event, objects.player_id()))
                    .or_else(|| self.housing.learn(event))
                    .or_else(|| self.learn_of_contracts(event, now))
                    .or_else(|| super::chess::learn(&mut self.chess, event).map(Event::Chess))
                    .or_else(|| PortalStorm::of(event).map(Event::PortalStorm))
            }
        };
        events.extend(news);
    }

    fn pages_mut(&mut self, book_id: Guid) -> Option<&mut Vec<Page>> {
        let book = self.book.as_mut().filter(|book| book.book_id == book_id)?;
        Some(&mut Arc::make_mut(book).page_data.pages)
    }

    fn learn_of_pages(&mut self, event: &GameEvent) {
        match *event {
            GameEvent::BookPageDataResponse { object_id, page, ref page_data } => {
                if let Some(known) = self.pages_mut(object_id).and_then(|pages| pages.get_mut(page as usize)) {
                    *known = Page::clone(page_data);
                    known.page_text.get_or_insert_default();
                }
            }
            GameEvent::BookAddPageResponse { book_id, success: true, .. } => {
                if let Some(pages) = self.pages_mut(book_id) {
                    push_within_limit(pages, Page { page_text: Some(String::new()), ..Page::default() });
                }
            }
            GameEvent::BookDeletePageResponse { book_id, page_number, success: true } => {
                let index = page_number as usize;
                if let Some(pages) = self.pages_mut(book_id).filter(|pages| index < pages.len()) {
                    pages.remove(index);
                }
            }
            _ => {}
        }
    }
}
