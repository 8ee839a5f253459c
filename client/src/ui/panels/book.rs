//! Reading and writing in a book.

use crate::settings::Panel;
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::game::{BookStep, Command, InteractionKind};
use acdream_engine::net::messages;
use acdream_engine::space::Guid;
use egui::{Button, Color32, TextEdit, Ui};
use std::collections::BTreeMap;

const PAGE_TEXT: Color32 = Color32::from_rgb(48, 32, 18);

#[derive(Default)]
pub(super) struct Book {
    open: Guid,
    page: usize,
    /// What has been typed and not yet sent, by book and page. It outlasts a book that the game closes.
    drafts: BTreeMap<(Guid, usize), String>,
}

impl Book {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>) {
        let Some(book) = &context.state.interactions.book else {
            self.open = Guid::default();
            return;
        };
        if self.open != book.book_id {
            self.open = book.book_id;
            self.page = 0;
        }
        let title = context.state.name(book.book_id);
        let is_closed = context.window(Panel::Book, &title, 360.0, |ui, context| self.pages(ui, context, book));
        if is_closed {
            self.save(context);
            context.send(Command::Dismiss(InteractionKind::Book));
        }
    }

    fn save(&mut self, context: &mut PanelContext<'_>) {
        if let Some(text) = self.drafts.remove(&(self.open, self.page)) {
            context.send(Command::Book(BookStep::Write(self.page, text)));
        }
    }

    fn pages(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>, book: &messages::Book) {
        let pages = &book.page_data.pages;
        let longest = book.page_data.max_num_chars_per_page as usize;
        self.page = self.page.min(pages.len().saturating_sub(1));
        let written = pages.get(self.page).and_then(|page| page.page_text.clone());
        widgets::scroll(ui, "page", 230.0, |ui| {
            let mut text = self.drafts.get(&(self.open, self.page)).cloned().or(written.clone()).unwrap_or_default();
            let page =
                TextEdit::multiline(&mut text).background_color(theme::PARCHMENT).text_color(PAGE_TEXT).margin(10.0);
            ui.visuals_mut().text_cursor.stroke.color = PAGE_TEXT;
            let page =
                page.desired_rows(12).desired_width(f32::INFINITY).interactive(written.is_some()).char_limit(longest);
            if ui.add(page).accessible_name("Page").changed() {
                self.drafts.insert((self.open, self.page), text);
            }
        });
        let page_number = self.page;
        let author = pages.get(self.page).map(|page| page.author_name.as_str()).unwrap_or_default();
        let place = format!("Page {} of {}", pages.len().min(self.page + 1), pages.len());
        widgets::row(ui, egui::RichText::new(author).weak(), |ui| {
            let mut turn = |ui: &mut Ui, glyph: &str, name: &str, to: Option<usize>| {
                let button = ui.add_enabled(to.is_some(), Button::new(glyph)).accessible_name(name);
                if button.clicked()
                    && let Some(to) = to
                {
                    self.save(context);
                    self.page = to;
                    context.send(Command::Book(BookStep::TurnTo(to)));
                }
            };
            let next = Some(page_number + 1).filter(|next| *next < pages.len());
            let previous = page_number.checked_sub(1);
            turn(ui, "▶", "Next page", next);
            ui.label(place);
            turn(ui, "◀", "Previous page", previous);
        });
        ui.horizontal(|ui| {
            if ui.add_enabled(self.drafts.contains_key(&(self.open, self.page)), Button::new("Write it")).clicked() {
                self.save(context);
            }
            let has_room = pages.len() < book.max_num_pages as usize;
            context.optional_button(ui, "Add a page", has_room.then_some(Command::Book(BookStep::AddPage)));
            if !pages.is_empty()
                && widgets::confirm(ui, "Tear out", "What is on this page would be lost.", (self.open, self.page))
            {
                self.drafts.retain(|(book, _), _| *book != self.open);
                context.send(Command::Book(BookStep::TearOut(self.page)));
            }
        });
    }
}
