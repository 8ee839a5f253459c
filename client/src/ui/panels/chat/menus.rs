//! The menus that set the chat up: a tab's name and topics, and the options of the whole.

use super::history::topic_color;
use crate::settings::{CHAT_WINDOWS, ChatTab};
use crate::ui::{PanelContext, panels::character_options, widgets};
use acdream_engine::game::Topic;
use acdream_engine::net::messages::CharacterOption;
use egui::{Popup, PopupCloseBehavior, RichText, Ui};

const LONGEST_NAME: usize = 20;
const OPTIONS: [CharacterOption; 3] = [
    CharacterOption::DisplayTimestamps,
    CharacterOption::StayInChatModeAfterSendingMessage,
    CharacterOption::FilterLanguage,
];

/// Shows a menu that stays open while things in it are clicked.
pub(super) fn lasting(menu: Popup<'_>, contents: impl FnOnce(&mut Ui)) {
    menu.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(270.0);
        contents(ui);
    });
}

pub(super) fn edit_tab(ui: &mut Ui, tab: &mut ChatTab) {
    widgets::field(ui, &mut tab.name, "Name of the tab", f32::INFINITY, LONGEST_NAME);
    ui.columns(2, |columns| {
        for (index, (topic, name)) in Topic::ALL.into_iter().enumerate() {
            let mut is_on = tab.topics.contains(&topic);
            let checkbox = columns[2 * index / Topic::ALL.len()]
                .checkbox(&mut is_on, RichText::new(name).color(topic_color(topic)));
            if checkbox.accessible_name(format!("Show {name}")).changed() && !tab.topics.remove(&topic) {
                tab.topics.insert(topic);
            }
        }
    });
}

pub(super) fn options(ui: &mut Ui, context: &mut PanelContext<'_>) {
    let chat = &mut context.settings.chat;
    ui.spacing_mut().slider_width = 130.0;
    let sizes = chat.font_size.range();
    widgets::slider(ui, "Text size", &mut chat.font_size.0, sizes, "");
    ui.checkbox(&mut chat.tell_alert, "A bell for tells");
    ui.checkbox(&mut chat.always_log, "Always keep a log");
    for option in OPTIONS {
        character_options::checkbox(ui, context, option);
    }
    widgets::section(ui, "Windows");
    for (index, panel) in CHAT_WINDOWS.into_iter().enumerate() {
        let label = format!("{}: {}", index + 1, context.settings.chat.window_tab(index).name);
        if ui.checkbox(&mut context.is_open(panel), label).changed() {
            context.toggle(panel);
        }
    }
    widgets::hint(ui, "Right-click a tab to choose what it shows.");
}
