//! What the player has open, and whom it has to do with.

use super::Query;
use crate::net::messages::*;
use crate::space::Guid;
use std::sync::Arc;

/// More than ACE allows of friends, fellows, pages, or items on one side of a trade. Any beyond are ignored.
const LONGEST_LIST: usize = 1024;

/// One side of a trade.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Offer {
    pub items: Vec<Guid>,
    pub is_accepted: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Barter {
    pub partner: Guid,
    pub(super) initiator: Guid,
    pub ours: Offer,
    pub theirs: Offer,
}

#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Interactions {
    pub selected: Option<Guid>,
    pub(super) selected_before: Option<Guid>,
    /// An item that waits to be told what to be used on.
    pub aiming: Option<Guid>,
    pub is_salvaging: bool,
    pub is_attacking: bool,
    pub appraisal: Option<Arc<Appraisal>>,
    /// A chest or a corpse.
    pub container: Option<Guid>,
    pub shop: Option<Arc<Shop>>,
    pub trade: Option<Barter>,
    /// A page has no text until it has been turned to.
    pub book: Option<Arc<Book>>,
    pub questions: Vec<Query>,
    pub fellowship: Option<Fellowship>,
    pub allegiance: Option<Arc<Allegiance>>,
    pub friends: Vec<Friend>,
    pub squelched: Vec<(Guid, String)>,
    pub(super) rooms: Rooms,
    pub(super) last_teller: Option<String>,
    pub(super) last_told: Option<String>,
}

fn add<T>(list: &mut Vec<T>, item: T) {
    if list.len() < LONGEST_LIST {
        list.push(item);
    }
}

impl Interactions {
    pub fn is_fellow(&self, player: Guid) -> bool {
        self.fellowship.as_ref().is_some_and(|fellowship| fellowship.members.get(player).is_some())
    }

    /// `stands` says whether an object is in the world, and not carried.
    pub(super) fn learn(&mut self, me: Guid, event: &GameEvent, stands: impl Fn(Guid) -> bool) {
        match *event {
            GameEvent::IdentifyObjectResponse(ref appraisal) => self.appraisal = Some(Arc::new(*appraisal.clone())),
            // The contents of packs are listed in the same way.
            GameEvent::ViewContents { container_id, .. } if stands(container_id) => self.container = Some(container_id),
            GameEvent::CloseGroundContainer { object_id } => _ = self.container.take_if(|it| *it == object_id),
            GameEvent::VendorInfoEvent(ref shop) => self.shop = Some(Arc::new(*shop.clone())),
            GameEvent::CombatCommenceAttack => self.is_attacking = true,
            GameEvent::AttackDone { .. } => self.is_attacking = false,
            GameEvent::SetTurbineChatChannels(rooms) => self.rooms = rooms,
            GameEvent::Tell(ref tell) if tell.sender_id.is_player() => {
                self.last_teller = Some(tell.sender_name.clone())
            }
            GameEvent::CharacterConfirmationRequest { confirmation_type: kind, context_id: context, ref text } => {
                self.questions.retain(|it| it.kind != kind);
                add(&mut self.questions, Query { kind, context, text: text.clone() });
            }
            GameEvent::CharacterConfirmationDone { confirmation_type, .. } => {
                self.questions.retain(|it| it.kind != confirmation_type)
            }
            _ => {
                self.learn_of_trade(me, event);
                self.learn_of_book(event);
                self.learn_of_company(me, event);
            }
        }
    }

    fn learn_of_trade(&mut self, me: Guid, event: &GameEvent) {
        match (event, &mut self.trade) {
            (&GameEvent::RegisterTrade { initiator_id: initiator, partner_id, .. }, trade) => {
                let partner = if partner_id == me { initiator } else { partner_id };
                *trade = Some(Barter { partner, initiator, ..Barter::default() });
            }
            (GameEvent::CloseTrade { .. }, trade) => *trade = None,
            // ACE takes both acceptances back without saying so.
            (&GameEvent::AddToTrade { object_id, side, .. }, Some(Barter { ours, theirs, .. })) => {
                (ours.is_accepted, theirs.is_accepted) = (false, false);
                let offer = if side == TradeSide::Own { ours } else { theirs };
                offer.items.retain(|it| *it != object_id);
                add(&mut offer.items, object_id);
            }
            (&(GameEvent::AcceptTrade { object_id } | GameEvent::DeclineTrade { object_id }), Some(trade)) => {
                let offer = if object_id == me { &mut trade.ours } else { &mut trade.theirs };
                offer.is_accepted = matches!(event, GameEvent::AcceptTrade { .. });
            }
            (GameEvent::ResetTrade { .. } | GameEvent::ClearTradeAcceptance, Some(trade)) => {
                (trade.ours, trade.theirs) = Default::default()
            }
            _ => {}
        }
    }

    fn pages(&mut self, book: Guid) -> Option<&mut Vec<Page>> {
        Some(&mut Arc::make_mut(self.book.as_mut().filter(|it| it.book_id == book)?).page_data.pages)
    }

    fn learn_of_book(&mut self, event: &GameEvent) -> Option<()> {
        match *event {
            GameEvent::BookDataResponse(ref book) => self.book = Some(Arc::new(*book.clone())),
            GameEvent::BookPageDataResponse { object_id, page, ref page_data } => {
                let page_text = page_data.page_text.clone().or(Some(String::new()));
                *self.pages(object_id)?.get_mut(usize::try_from(page).ok()?)? = Page { page_text, ..*page_data.clone() }
            }
            GameEvent::BookAddPageResponse { book_id, success: true, .. } => {
                add(self.pages(book_id)?, Page { page_text: Some(String::new()), ..Page::default() })
            }
            GameEvent::BookDeletePageResponse { book_id, page_number, success: true } => {
                let pages = self.pages(book_id)?;
                pages.remove(usize::try_from(page_number).ok().filter(|page| *page < pages.len())?);
            }
            _ => {}
        }
        None
    }

    fn learn_of_company(&mut self, me: Guid, event: &GameEvent) {
        match *event {
            GameEvent::FellowshipFullUpdate(ref fellowship) => self.fellowship = Some(*fellowship.clone()),
            GameEvent::FellowshipUpdateFellow { object_id, ref fellow, .. } => self
                .fellowship
                .iter_mut()
                .for_each(|it| it.members.insert_within(LONGEST_LIST, object_id, *fellow.clone())),
            GameEvent::FellowshipQuit { object_id } | GameEvent::FellowshipDismiss { object_id } => {
                self.fellowship.take_if(|_| object_id == me);
                self.fellowship.iter_mut().for_each(|it| it.members.remove(object_id));
            }
            GameEvent::FellowshipDisband => self.fellowship = None,
            GameEvent::AllegianceUpdate { ref profile, .. } => {
                self.allegiance = profile.monarch_data.is_some().then(|| Arc::new(*profile.clone()))
            }
            GameEvent::FriendsListUpdate { ref friends, r#type } => {
                let friends = &friends[..friends.len().min(LONGEST_LIST)];
                let is_named = |old: &Friend| friends.iter().any(|new| new.friend_id == old.friend_id);
                self.friends.retain(|old| r#type != FriendsUpdateTypeFlag::FullList && !is_named(old));
                friends
                    .iter()
                    .filter(|_| r#type != FriendsUpdateTypeFlag::FriendRemoved)
                    .for_each(|it| add(&mut self.friends, it.clone()));
                self.friends.sort_by(|a, b| (!a.online, &a.name).cmp(&(!b.online, &b.name)));
            }
            GameEvent::SetSquelchDb(ref all) => {
                self.squelched =
                    all.character_hash.iter().take(LONGEST_LIST).map(|(id, it)| (*id, it.name.clone())).collect()
            }
            _ => {}
        }
    }
}

impl Allegiance {
    pub fn member(&self, id: Guid) -> Option<&Member> {
        self.monarch_data
            .iter()
            .chain(self.records.iter().map(|it| &it.allegiance_data))
            .find(|it| it.character_id == id)
    }

    pub fn patron_of(&self, id: Guid) -> Option<&Member> {
        self.member(self.records.iter().find(|it| it.allegiance_data.character_id == id)?.tree_parent)
    }

    pub fn vassals_of(&self, id: Guid) -> impl Iterator<Item = &Member> {
        self.records.iter().filter(move |it| it.tree_parent == id).map(|it| &it.allegiance_data)
    }
}
