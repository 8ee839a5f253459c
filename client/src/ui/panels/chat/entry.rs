//! The line that is being typed, and those that were sent before it.

use crate::input::Action;
use crate::ui::{PanelContext, widgets};
use acdream_engine::game::{Audience, LONGEST_LINE};
use acdream_engine::net::messages::CharacterOption;
use egui::text::{CCursor, CCursorRange};
use egui::{Context, Id, Key, Modifiers, TextEdit, Ui, vec2};

const REMEMBERED_LINES: usize = 50;

#[derive(Default)]
pub(super) struct Entry {
    pub audience: Audience,
    draft: String,
    /// The lines that the player has sent, with the latest first.
    sent: Vec<String>,
    /// How far the arrow keys have gone back in `sent`, counting from 1.
    recalled: usize,
}

pub(super) fn id() -> Id {
    Id::unique("chat entry")
}

pub(super) fn has_focus(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.has_focus(id()))
}

impl Entry {
    pub(super) fn set_draft(&mut self, ctx: &Context, text: String) {
        let mut state = TextEdit::load_state(ctx, id()).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(text.chars().count()))));
        state.store(ctx, id());
        ctx.memory_mut(|memory| memory.request_focus(id()));
        self.draft = text;
    }

    /// Lets the up and down arrows bring back lines that were sent.
    fn recall(&mut self, ctx: &Context) {
        let [back, forth] = [Key::ArrowUp, Key::ArrowDown]
            .map(|key| ctx.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        if back != forth {
            self.recalled = (self.recalled + back).saturating_sub(forth).min(self.sent.len());
            let line = self.recalled.checked_sub(1).map(|index| self.sent[index].clone());
            self.set_draft(ctx, line.unwrap_or_default());
        }
    }

    fn audience_menu(&mut self, ui: &mut Ui) {
        let menu =
            egui::ComboBox::from_id_salt("audience").width(70.0).height(400.0).selected_text(self.audience.label());
        let shown = menu.show_ui(ui, |ui| {
            for (audience, _) in Audience::SPOKEN_TO {
                ui.selectable_value(&mut self.audience, audience, audience.label());
            }
        });
        shown.response.accessible_name("Speak to");
    }

    /// Returns the line that the player has just entered.
    pub(super) fn show(&mut self, ui: &mut Ui, context: &PanelContext<'_>) -> Option<String> {
        self.audience_menu(ui);
        let hint = if has_focus(context.ctx) {
            self.recall(context.ctx);
            "/help lists the commands".into()
        } else {
            format!("{} to chat", context.settings.keys.hint(Action::Chat))
        };
        let entry = TextEdit::singleline(&mut self.draft).id(id()).hint_text(hint).char_limit(LONGEST_LINE);
        let entry = ui.add(entry.desired_width(f32::INFINITY).margin(vec2(5.0, 3.0))).accessible_name("Chat");
        if !widgets::is_entered(&entry) || self.draft.trim().is_empty() {
            return None;
        }
        if context.has_option(CharacterOption::StayInChatModeAfterSendingMessage) {
            entry.request_focus();
        }
        let line = std::mem::take(&mut self.draft);
        self.sent.retain(|sent| *sent != line);
        self.sent.insert(0, line.clone());
        self.sent.truncate(REMEMBERED_LINES);
        self.recalled = 0;
        Some(line)
    }
}
