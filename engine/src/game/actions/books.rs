//! Reading and writing in the open book.

use crate::game::request::{Heard, Lane, Plan, Request, Step, Verdict};
use crate::game::{BookStep, Game, GameState, Refusal};
use crate::net::messages::{Book, GameAction, GameEvent};
use crate::space::Guid;

pub(in crate::game) fn book(state: GameState<'_>, step: &BookStep) -> Plan {
    let book = state.interactions.book.as_ref().ok_or(Refusal::NoBookOpen)?;
    let object_id = book.book_id;
    let number_of = |page: usize| {
        if page < book.page_data.pages.len() { Ok(page as i32) } else { Err(Refusal::NoSuchPage { page: page + 1 }) }
    };
    // ACE sends the text of a plaque or any other book that is not carried all at once, and ignores requests about it.
    let has_text = |page: usize| book.page_data.pages.get(page).is_some_and(|page| page.page_text.is_some());
    match *step {
        BookStep::TurnTo(page) if has_text(page) && !state.owns(object_id) => return Ok(Step::Done),
        BookStep::TurnTo(_) | BookStep::Refresh => {}
        _ if state.object(object_id).is_some_and(|book| book.position().is_some()) => return Err(Refusal::NotCarried),
        BookStep::Write(page, _) | BookStep::TearOut(page) => check_author(state, book, page)?,
        BookStep::AddPage => {}
    }
    let limit = book.page_data.max_num_chars_per_page as usize;
    let action = match step {
        BookStep::TurnTo(page) => GameAction::BookPageData { object_id, page_num: number_of(*page)? },
        BookStep::Refresh => GameAction::BookData { object_id },
        BookStep::AddPage if book.page_data.pages.len() >= book.page_data.max_num_pages as usize => {
            return Err(Refusal::BookFull);
        }
        BookStep::AddPage => GameAction::BookAddPage { object_id },
        BookStep::TearOut(page) => GameAction::BookDeletePage { object_id, page_num: number_of(*page)? },
        BookStep::Write(_, text) if text.chars().count() > limit => return Err(Refusal::PageTooLong { limit }),
        BookStep::Write(page, text) => {
            GameAction::BookModifyPage { object_id, page_num: number_of(*page)?, page_text: text.clone() }
        }
    };
    let step = step.clone();
    let watch = move |heard: Heard<'_>, _: GameState<'_>| {
        let (book_id, success) = match (&step, heard.event()?) {
            (BookStep::TurnTo(wanted), GameEvent::BookPageDataResponse { object_id, page, .. })
                if *page as usize == *wanted =>
            {
                (*object_id, true)
            }
            (BookStep::Refresh, GameEvent::BookDataResponse(book)) => (book.book_id, true),
            (BookStep::AddPage, GameEvent::BookAddPageResponse { book_id, success, .. })
            | (BookStep::TearOut(_), GameEvent::BookDeletePageResponse { book_id, success, .. })
            | (BookStep::Write(..), GameEvent::BookModifyPageResponse { book_id, success, .. }) => (*book_id, *success),
            _ => return None,
        };
        (book_id == object_id).then_some(if success { Verdict::Done } else { Verdict::UNEXPLAINED })
    };
    Request::watched(action, Lane::Parallel, watch).send()
}

/// ACE leaves another's page as it was, and says that it has been written.
fn check_author(state: GameState<'_>, book: &Book, page: usize) -> Result<(), Refusal> {
    // A page that has just been added names nobody.
    let is_own = |author: Guid| author == state.player || author == Guid::default();
    match book.page_data.pages.get(page) {
        Some(page) if !page.ignore_author && !is_own(page.author_id) => Err(Refusal::WrittenByAnother),
        _ => Ok(()),
    }
}

impl Game {
    /// ACE sends a page only when it is asked for, and does not repeat one that has been written.
    pub(in crate::game) fn ask_for_missing_page(&mut self, event: &GameEvent) {
        let (object_id, page_num) = match event {
            GameEvent::BookDataResponse(book) if !book.page_data.pages.is_empty() => (book.book_id, 0),
            GameEvent::BookModifyPageResponse { book_id, page_number, .. } => (*book_id, *page_number),
            _ => return,
        };
        self.act(GameAction::BookPageData { object_id, page_num });
    }
}
