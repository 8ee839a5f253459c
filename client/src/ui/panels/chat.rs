//! The chat box: its tabs, and the line that is being typed.

use super::transcript::Transcript;
use crate::input::Action;
use crate::settings::{Bounded, Panel};
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::game::{Audience, ChatLine, Command, LONGEST_LINE, Topic};
use egui::text::{CCursor, CCursorRange};
use egui::{Context, Id, Key, Modifiers, Sense, TextEdit, Ui, vec2};

const REMEMBERED_LINES: usize = 50;
const TABS: [(Option<Topic>, &str); 7] = [
    (None, "All"),
    (Some(Topic::Local), "Local"),
    (Some(Topic::Tells), "Tells"),
    (Some(Topic::Group), "Group"),
    (Some(Topic::World), "World"),
    (Some(Topic::Combat), "Combat"),
    (Some(Topic::System), "System"),
];

#[derive(Default)]
pub(in crate::ui) struct Chat {
    transcript: Transcript,
    tab: Option<Topic>,
    audience: Audience,
    draft: String,
    /// The lines that the player has sent, with the latest first.
    sent: Vec<String>,
    /// How far the arrow keys have gone back in `sent`, counting from 1.
    recalled: usize,
    /// The box's size while its corner is being dragged.
    size: Option<egui::Vec2>,
}

fn entry_id() -> Id {
    Id::unique("chat entry")
}

impl Chat {
    pub(in crate::ui) fn push_line(&mut self, line: ChatLine) {
        self.transcript.push(line);
    }

    pub(in crate::ui) fn has_focus(ctx: &Context) -> bool {
        ctx.memory(|memory| memory.has_focus(entry_id()))
    }

    pub(in crate::ui) fn toggle_focus(ctx: &Context) {
        ctx.memory_mut(|memory| {
            if memory.has_focus(entry_id()) {
                memory.surrender_focus(entry_id())
            } else {
                memory.request_focus(entry_id())
            }
        });
    }

    pub(in crate::ui) fn show(&mut self, context: &mut PanelContext<'_>) {
        let interface = &context.settings.interface;
        let size = vec2(interface.chat_width.0 as f32, interface.chat_height.0 as f32);
        context.untitled_panel(Panel::Chat, size.x, |ui, context| {
            widgets::tabs(ui, &mut self.tab, TABS);
            self.resize(ui, context, size);
            let clicked = self.transcript.show(ui, self.tab, size.y.min(context.ctx.content_rect().height() - 100.0));
            // The tell begins a frame after the click, since the click would take the focus away again.
            if let Some(name) = std::mem::replace(&mut context.ui_state.telling, clicked) {
                self.set_draft(context.ctx, format!("/tell {name}, "));
            }
            ui.horizontal(|ui| self.entry(ui, context));
        });
    }

    fn resize(&mut self, ui: &Ui, context: &mut PanelContext<'_>, size: egui::Vec2) {
        let corner = egui::Rect::from_center_size(ui.max_rect().right_top() + vec2(-2.0, 2.0), vec2(18.0, 18.0));
        let grip =
            ui.interact(corner, Id::unique("chat corner"), Sense::DRAG).on_hover_cursor(egui::CursorIcon::ResizeNeSw);
        for length in [5.0, 10.0] {
            let ends = [vec2(-length, 0.0), vec2(0.0, length)].map(|offset| ui.max_rect().right_top() + offset);
            ui.painter().line_segment(ends, egui::Stroke::new(1.0, theme::BRASS));
        }
        self.size = grip.dragged().then(|| self.size.unwrap_or(size) + grip.drag_delta() * vec2(1.0, -1.0));
        if let Some(size) = self.size {
            let interface = &mut context.settings.interface;
            interface.chat_width = Bounded::clamped(size.x);
            interface.chat_height = Bounded::clamped(size.y);
        }
    }

    fn set_draft(&mut self, ctx: &Context, text: String) {
        let mut state = TextEdit::load_state(ctx, entry_id()).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(text.chars().count()))));
        state.store(ctx, entry_id());
        ctx.memory_mut(|memory| memory.request_focus(entry_id()));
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
        let menu = egui::ComboBox::from_id_salt("audience")
            .width(70.0)
            .height(400.0)
            .selected_text(format!("{:?}", self.audience));
        let shown = menu.show_ui(ui, |ui| {
            for (audience, _) in Audience::SPOKEN_TO.iter() {
                ui.selectable_value(&mut self.audience, *audience, format!("{audience:?}"));
            }
        });
        shown.response.accessible_name("Speak to");
    }

    fn entry(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>) {
        self.audience_menu(ui);
        let hint = if Self::has_focus(context.ctx) {
            self.recall(context.ctx);
            "/help lists the commands".into()
        } else {
            format!("{} to chat", context.settings.keys.hint(Action::Chat))
        };
        let entry = TextEdit::singleline(&mut self.draft).id(entry_id()).hint_text(hint).char_limit(LONGEST_LINE);
        let entry = ui.add(entry.desired_width(f32::INFINITY).margin(vec2(5.0, 3.0))).accessible_name("Chat");
        if widgets::is_entered(&entry) && !self.draft.trim().is_empty() {
            self.send_draft(context);
        }
    }

    fn send_draft(&mut self, context: &mut PanelContext<'_>) {
        let line = std::mem::take(&mut self.draft);
        self.sent.retain(|sent| *sent != line);
        self.sent.insert(0, line.clone());
        self.sent.truncate(REMEMBERED_LINES);
        self.recalled = 0;
        self.transcript.catch_up(context.ctx);
        context.send(Command::typed(self.audience, line));
    }
}
