//! The chat box with its tabs, and the chat windows beside it.

mod entry;
mod history;
mod log;
mod menus;
mod transcript;

use crate::input::Opening;
use crate::settings::{Bounded, CHAT_WINDOWS, ChatTab, MOST_CHAT_TABS, Panel};
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::game::{Audience, ChatLine, Command, Topic};
use acdream_engine::net::messages::{CharacterOption, ChatMessageType};
use acdream_engine::space::Guid;
use egui::{Align2, Context, Popup, RichText, Sense, Ui, Vec2, vec2};
use history::{History, Link};
use transcript::{Format, Transcript};

/// What the chat box's tabs, entry and border take of the screen's height.
const TRIM: f32 = 100.0;

#[derive(Default)]
pub(in crate::ui) struct Chat {
    pub log: log::Log,
    history: History,
    entry: entry::Entry,
    /// One for each of the settings' tabs.
    tabs: Vec<Transcript>,
    /// The index of the tab that is shown.
    tab: usize,
    windows: [Transcript; CHAT_WINDOWS.len()],
    /// The link that was clicked in the last frame. It is followed now, since the click would take the focus away.
    clicked: Option<Link>,
    last_teller: Option<String>,
    /// The character that was being played, and whether its chat was always to be logged, in the last frame.
    logging: (Guid, bool),
    has_tell_alert: bool,
    has_just_sent: bool,
    /// A box's size while its corner is being dragged.
    dragged_size: Option<Vec2>,
}

fn is_tell(line: &ChatLine) -> bool {
    line.kind == ChatMessageType::Tell && line.player().is_some()
}

impl Chat {
    pub(in crate::ui) fn push_line(&mut self, line: ChatLine) {
        let now = jiff::Zoned::now().datetime();
        self.history.push(&line, now.time());
        if is_tell(&line) {
            self.last_teller = line.player().map(String::from);
        }
        let failure = self.log.write(now, &line.to_string());
        self.notify(failure);
    }

    fn notify(&mut self, notice: Option<String>) {
        if let Some(text) = notice {
            self.push_line(ChatLine::notice(text));
        }
    }

    pub(in crate::ui) fn is_worth_an_alert(&self, line: &ChatLine) -> bool {
        self.has_tell_alert && is_tell(line)
    }

    /// Whether a line has been sent since the last call.
    pub(in crate::ui) fn take_has_just_sent(&mut self) -> bool {
        std::mem::take(&mut self.has_just_sent)
    }

    pub(in crate::ui) fn has_focus(ctx: &Context) -> bool {
        entry::has_focus(ctx)
    }

    pub(in crate::ui) fn toggle_focus(ctx: &Context) {
        ctx.memory_mut(|memory| {
            if memory.has_focus(entry::id()) {
                memory.surrender_focus(entry::id())
            } else {
                memory.request_focus(entry::id())
            }
        });
    }

    /// A reply names its player, so that another tell cannot turn it aside while it is typed.
    pub(in crate::ui) fn begin_line(&mut self, ctx: &Context, opening: Opening) {
        let text = match opening {
            Opening::Command => "/".into(),
            Opening::Reply => self.last_teller.as_ref().map_or("/tell ".into(), |name| format!("/tell {name}, ")),
            Opening::To(audience) => {
                let spoken_to = Audience::SPOKEN_TO.iter().find(|(known, _)| *known == audience);
                spoken_to.map(|(_, words)| format!("/{} ", words[0])).unwrap_or_default()
            }
        };
        self.entry.set_draft(ctx, text);
    }

    pub(in crate::ui) fn show(&mut self, context: &mut PanelContext<'_>) {
        self.follow_settings(context);
        match self.clicked.take().or(context.ui_state.telling.take().map(Link::Player)) {
            Some(Link::Player(name)) => self.entry.set_draft(context.ctx, format!("/tell {name}, ")),
            Some(Link::Place(coordinates)) => {
                if let Some(position) = coordinates.position() {
                    context.set_destination(position);
                }
            }
            None => {}
        }
        let format = Format {
            font_size: context.settings.chat.font_size.0 as f32,
            has_timestamps: context.has_option(CharacterOption::DisplayTimestamps),
        };
        self.chat_box(context, format);
        for (index, panel) in CHAT_WINDOWS.into_iter().enumerate() {
            if context.is_open(panel) {
                self.window(context, index, format);
            }
        }
    }

    fn follow_settings(&mut self, context: &PanelContext<'_>) {
        let state = context.state;
        let settings = &context.settings.chat;
        self.has_tell_alert = settings.tell_alert;
        self.tabs.resize_with(settings.tabs.len(), Transcript::default);
        self.tab = self.tab.min(settings.tabs.len() - 1);
        let (player, was_always_logging) = std::mem::replace(&mut self.logging, (state.player, settings.always_log));
        if (player, was_always_logging) != self.logging && (settings.always_log || was_always_logging) {
            let notice =
                if settings.always_log { Some(self.log.start(&state.name(state.player))) } else { self.log.stop() };
            self.notify(notice);
        }
        for (transcript, tab) in self.tabs.iter_mut().zip(&settings.tabs) {
            transcript.update(&self.history, &tab.topics, state.player);
        }
    }

    fn chat_box(&mut self, context: &mut PanelContext<'_>, format: Format) {
        let interface = &context.settings.interface;
        let size = vec2(interface.chat_width.0 as f32, interface.chat_height.0 as f32);
        context.untitled_panel(Panel::Chat, size.x, |ui, context| {
            let shown = self.tab;
            let removed = ui.horizontal_wrapped(|ui| self.tab_row(ui, context)).inner;
            if let Some(size) = self.grip(ui, size) {
                context.settings.interface.chat_width = Bounded::clamped(size.x);
                context.settings.interface.chat_height = Bounded::clamped(size.y);
            }
            let height = size.y.min(context.ctx.content_rect().height() - TRIM).max(0.0);
            self.clicked = self.tabs[shown].show(ui, &self.history, format, height);
            if let Some(line) = ui.horizontal(|ui| self.entry.show(ui, context)).inner {
                self.tabs[shown].catch_up(context.ctx);
                self.send(context, line);
            }
            if let Some(index) = removed {
                context.settings.chat.tabs.remove(index);
                self.tabs.remove(index);
                self.tab -= usize::from(index < self.tab);
            }
        });
    }

    /// Returns the index of a tab that is to be removed.
    fn tab_row(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>) -> Option<usize> {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 6.0;
        let mut removed = None;
        let tabs = &mut context.settings.chat.tabs;
        for (index, (tab, transcript)) in tabs.iter_mut().zip(&self.tabs).enumerate() {
            let button = ui.selectable_label(index == self.tab, &tab.name);
            if index != self.tab && transcript.unread > 0 {
                unread_mark(ui, &button, &tab.name, transcript.unread);
            }
            if button.clicked() {
                self.tab = index;
            }
            menus::lasting(Popup::context_menu(&button), |ui| {
                menus::edit_tab(ui, tab);
                if self.tabs.len() > 1 && ui.button("Remove this tab").clicked() {
                    removed = Some(index);
                    ui.close();
                }
            });
        }
        if tabs.len() < MOST_CHAT_TABS && widgets::glyph_button(ui, "+", "Add a tab").clicked() {
            self.tab = tabs.len();
            tabs.push(ChatTab::new("New tab", &[Topic::Local, Topic::Tells, Topic::System]));
        }
        let options = widgets::glyph_button(ui, "⚙", "Chat options");
        menus::lasting(Popup::menu(&options), |ui| menus::options(ui, context));
        removed
    }

    fn window(&mut self, context: &mut PanelContext<'_>, index: usize, format: Format) {
        let panel = CHAT_WINDOWS[index];
        let mut tab = context.settings.chat.window_tab(index);
        let window = context.settings.chat.window(index);
        let size = vec2(window.width.0 as f32, window.height.0 as f32);
        self.windows[index].update(&self.history, &tab.topics, context.state.player);
        context.untitled_panel(panel, size.x, |ui, context| {
            let name = tab.name.clone();
            widgets::row(ui, RichText::new(&name).font(theme::bold(13.0)).color(theme::GOLD), |ui| {
                ui.add_space(10.0);
                if widgets::glyph_button(ui, "✕", &format!("Close the window {name}")).clicked() {
                    context.toggle(panel);
                }
                let choose = widgets::glyph_button(ui, "⚙", &format!("Choose what {name} shows"));
                menus::lasting(Popup::menu(&choose).id(egui::Id::unique(panel)), |ui| {
                    menus::edit_tab(ui, &mut tab);
                    context.settings.chat.window(index).shows = Some(tab);
                });
            });
            if let Some(size) = self.grip(ui, size) {
                let window = context.settings.chat.window(index);
                window.width = Bounded::clamped(size.x);
                window.height = Bounded::clamped(size.y);
            }
            self.clicked = self.windows[index].show(ui, &self.history, format, size.y).or(self.clicked.take());
        });
    }

    /// Shows a corner at the top right. Returns the size that it is being dragged to.
    fn grip(&mut self, ui: &Ui, size: Vec2) -> Option<Vec2> {
        let corner = ui.max_rect().right_top();
        let place = egui::Rect::from_center_size(corner + vec2(-2.0, 2.0), vec2(18.0, 18.0));
        let grip =
            ui.interact(place, ui.scope_id().with("corner"), Sense::DRAG).on_hover_cursor(egui::CursorIcon::ResizeNeSw);
        for length in [5.0, 10.0] {
            let ends = [vec2(-length, 0.0), vec2(0.0, length)].map(|offset| corner + offset);
            ui.painter().line_segment(ends, egui::Stroke::new(1.0, theme::BRASS));
        }
        if grip.drag_started() {
            self.dragged_size = Some(size);
        }
        let dragged_size = self.dragged_size.as_mut().filter(|_| grip.dragged())?;
        *dragged_size += grip.drag_delta() * vec2(1.0, -1.0);
        Some(*dragged_size)
    }

    /// The log belongs to this program, so `/log` goes no further.
    fn send(&mut self, context: &mut PanelContext<'_>, line: String) {
        let (verb, name) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        if !verb.strip_prefix(['/', '@']).is_some_and(|verb| verb.eq_ignore_ascii_case("log")) {
            self.has_just_sent = true;
            return context.send(Command::typed(self.entry.audience, line));
        }
        let notice = match name.trim() {
            "" if !self.log.is_open() => self.log.start(&context.state.name(context.state.player)),
            name if name.is_empty() || name.eq_ignore_ascii_case("off") => {
                self.log.stop().unwrap_or("The chat is not being logged.".into())
            }
            name => self.log.start(name),
        };
        self.push_line(ChatLine::notice(notice));
    }
}

/// Puts a count on the corner of a tab.
fn unread_mark(ui: &Ui, tab: &egui::Response, name: &str, count: usize) {
    let centre = tab.rect.right_top() + vec2(-3.0, 2.0);
    ui.painter().circle_filled(centre, 7.0, theme::RED);
    let text = if count > 9 { "+".into() } else { count.to_string() };
    ui.painter().text(centre, Align2::CENTER_CENTER, text, theme::bold(10.0), egui::Color32::WHITE);
    let mark = ui.interact(egui::Rect::from_center_size(centre, Vec2::ZERO), tab.id.with("unread"), Sense::hover());
    widgets::named(mark, &format!("{count} unread in {name}"));
}
