//! Keys and the mouse.

use super::app::{App, Button, Prompt};
use super::tab::Tab;
use crate::filter::Filter;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

pub(super) const HELP: &str = "\
Keys:
  1-9  Tab  h l  ← →        the views
  j k  ↓ ↑  PgDn PgUp  g G  move; so do the wheel and a click
  Enter                     go to a finding's evidence; unfold a record
  z                         unfold all
  r                         show or fold the steps that repeat
  < >  J K                  scroll sideways; scroll the detail pane
  f  Esc                    filter; clear the filter
  /  n N                    search; again, down or up
  :                         go to a line
  e                         the story of this record's id; again for its next id
  , .                       the fields of the message before; of the next
  F                         keep to the end as the file grows
  + -                       zoom the plot
  y  w                      copy, or save, the record or else the memo
  p                         copy the command for a picture of this step
  [ ]                       the other files
  q                         quit";

/// The limits of the plot's height, in metres.
const LEAST_SPAN: f32 = 0.5;
const MOST_SPAN: f32 = 4096.0;
/// In columns.
const SIDEWAYS: isize = 40;

impl App {
    /// Says whether the screen may have changed.
    pub(super) fn handle(&mut self, event: &Event) -> bool {
        match event {
            Event::Key(key) if !key.is_release() => self.press(*key),
            Event::Mouse(mouse) if mouse.kind != MouseEventKind::Moved => self.point(*mouse),
            Event::Resize(..) => {}
            _ => return false,
        }
        true
    }

    fn press(&mut self, key: KeyEvent) {
        use KeyCode::{BackTab, Backspace, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Up};
        let is_control = key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
        self.notice = None;
        self.is_done = is_control && key.code == Char('c');
        if let Some((prompt, mut text)) = self.prompt.take() {
            match key.code {
                Esc => return,
                Enter => return self.answer(prompt, text),
                Backspace => _ = text.pop(),
                Char('u') if is_control => text.clear(),
                Char(letter) if !is_control => text.push(letter),
                _ => {}
            }
            self.prompt = Some((prompt, text));
            return;
        }
        let scroll = std::mem::take(&mut self.detail_scroll);
        if self.is_helping && !matches!(key.code, Char('j' | 'k' | 'J' | 'K') | Up | Down) {
            self.is_helping = false;
            return;
        }
        let page = self.page_height;
        let files = self.logs.len();
        let tabs = self.log().tabs();
        let shown = self.log().tab;
        let tab = tabs.iter().position(|tab| *tab == shown).unwrap_or(0);
        match key.code {
            Char('j') | Down if self.is_helping => self.detail_scroll = scroll.saturating_add(1),
            Char('k') | Up if self.is_helping => self.detail_scroll = scroll.saturating_sub(1),
            Char('f') if is_control => self.log().step(page),
            Char('b') if is_control => self.log().step(-page),
            Char('d') if is_control => self.log().step(page / 2),
            Char('u') if is_control => self.log().step(-page / 2),
            _ if is_control => {}
            Char('q') => self.is_done = true,
            Char('?') => self.is_helping = true,
            Char(digit @ '1'..='9') if let Some(tab) = tabs.get(digit as usize - '1' as usize) => self.log().show(*tab),
            Char(sign @ (',' | '.')) if shown == Tab::Fields => {
                self.log().step_fields(if sign == ',' { -1 } else { 1 })
            }
            KeyCode::Tab | Right | Char('l') => self.log().show(tabs[(tab + 1) % tabs.len()]),
            BackTab | Left | Char('h') => self.log().show(tabs[(tab + tabs.len() - 1) % tabs.len()]),
            Char('j') | Down => self.log().step(1),
            Char('k') | Up => self.log().step(-1),
            PageDown | Char(' ') => self.log().step(page),
            PageUp => self.log().step(-page),
            Char('g') | Home => self.log().go_to_edge(false),
            Char('G') | End => self.log().go_to_edge(true),
            Enter => self.log().open(),
            Char('z') => self.log().listing().0.toggle_all(),
            Char('r') => self.log().listing().0.shows_repeats ^= true,
            Char('>' | 'L') => self.scroll_sideways(SIDEWAYS),
            Char('<' | 'H') => self.scroll_sideways(-SIDEWAYS),
            Char('y') => self.copy_selection(),
            Char('w') => self.prompt = Some((Prompt::Save, String::new())),
            Char('p') => self.copy_picture_command(),
            Char('J') => self.detail_scroll = scroll.saturating_add(1),
            Char('K') => self.detail_scroll = scroll.saturating_sub(1),
            Char('f') => self.prompt = Some((Prompt::Filter, self.log().filter_text())),
            Char('/') => self.prompt = Some((Prompt::Search, String::new())),
            Char(':') => self.prompt = Some((Prompt::Line, String::new())),
            Char(letter @ ('n' | 'N')) => self.search(letter == 'n'),
            Esc if !self.log().listing().0.stop_search() => self.log().set_filter(Filter::default()),
            Char('e') if !self.log().tell_story() => {
                self.notice = Some("There is no id here to tell the story of.".into())
            }
            Char('F') => self.follow(),
            Char('+' | '=') => self.log().span = (self.log().span / 2.0).max(LEAST_SPAN),
            Char('-') => self.log().span = (self.log().span * 2.0).min(MOST_SPAN),
            Char(']') => self.shown = (self.shown + 1) % files,
            Char('[') => self.shown = (self.shown + files - 1) % files,
            _ => {}
        }
    }

    fn scroll_sideways(&mut self, columns: isize) {
        let (listing, _) = self.log().listing();
        listing.columns_hidden = listing.columns_hidden.saturating_add_signed(columns);
    }

    fn follow(&mut self) {
        let log = self.log();
        log.show_entries();
        log.listing().0.is_following ^= true;
    }

    fn point(&mut self, mouse: MouseEvent) {
        const WHEEL: isize = 3;
        let under = self
            .buttons
            .iter()
            .find(|(area, _)| area.contains((mouse.column, mouse.row).into()))
            .map(|(_, button)| *button);
        let log = self.log();
        match (mouse.kind, under) {
            (MouseEventKind::ScrollDown, _) => log.step(WHEEL),
            (MouseEventKind::ScrollRight, _) => self.scroll_sideways(SIDEWAYS / 4),
            (MouseEventKind::ScrollLeft, _) => self.scroll_sideways(-SIDEWAYS / 4),
            (MouseEventKind::ScrollUp, _) => log.step(-WHEEL),
            (MouseEventKind::Down(MouseButton::Left), Some(Button::Tab(tab))) => log.show(tab),
            // A click on what is selected already opens it.
            (MouseEventKind::Down(MouseButton::Left), Some(Button::Item(index))) => {
                if log.lists[log.tab as usize].selected_mut().replace(index) == Some(index) {
                    log.open();
                }
            }
            (MouseEventKind::Down(MouseButton::Left), Some(Button::Entry(entry_index, rows_above))) => {
                let (listing, pages) = log.listing();
                if listing.selected(pages) == Some(entry_index) {
                    listing.toggle(entry_index);
                }
                listing.go_to(entry_index);
                listing.rows_above = rows_above;
            }
            _ => return,
        }
        self.is_helping = false;
        self.detail_scroll = 0;
    }
}
