//! Founding and running a fellowship, with each fellow's vitals.

use crate::settings::Panel;
use crate::ui::layout::SIDE_WIDTH;
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::game::{Command, FellowshipStep};
use acdream_engine::net::messages::{self, CharacterOption, Fellow};
use acdream_engine::space::Guid;
use egui::Ui;

const LONGEST_NAME: usize = 32;

#[derive(Default)]
pub(super) struct Fellowship {
    name: String,
    /// Whether the server has been asked to send the fellows' vitals.
    is_watching: bool,
}

impl Fellowship {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>) {
        let fellowship = context.state.interactions.fellowship.as_ref();
        let has_bars = context.is_open(Panel::Fellowship) || !context.settings.interface.hide_fellows;
        let is_watching = fellowship.is_some() && has_bars;
        if self.is_watching != is_watching {
            self.is_watching = is_watching;
            context.send(Command::WatchFellows(is_watching));
        }
        let title = fellowship.map_or("Fellowship", |fellowship| &fellowship.name);
        context.page(Panel::Fellowship, title, SIDE_WIDTH, |ui, context| match fellowship {
            Some(fellowship) => members(ui, context, fellowship),
            None => self.found(ui, context),
        });
    }

    fn found(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>) {
        widgets::hint(ui, "You are in no fellowship. Fellows hunt together, and have a channel of their own.");
        let field = widgets::field(ui, &mut self.name, "Name of the fellowship", f32::INFINITY, LONGEST_NAME);
        let sharing = CharacterOption::ShareFellowshipExpAndLuminance;
        super::character_options::checkbox(ui, context, sharing);
        let step =
            FellowshipStep::Found { name: self.name.trim().into(), shares_experience: context.has_option(sharing) };
        let found = (!self.name.trim().is_empty()).then_some(Command::Fellowship(step));
        if let Some(command) = found.clone().filter(|_| widgets::is_entered(&field)) {
            context.send(command);
        }
        context.optional_button(ui, "Found it", found);
    }
}

fn members(ui: &mut Ui, context: &mut PanelContext<'_>, fellowship: &messages::Fellowship) {
    let state = context.state;

    let is_leader = fellowship.leader_id == state.player;
    let mut fellows: Vec<_> = fellowship.members.iter().collect();
    fellows.sort_by_key(|(id, fellow)| (*id != fellowship.leader_id, &fellow.name));
    widgets::scroll(ui, "fellows", 290.0, |ui| {
        for (id, member) in fellows {
            fellow(ui, context, *id, member, fellowship.leader_id);
        }
    });
    ui.separator();
    widgets::hint(ui, if fellowship.share_xp { "Experience is shared." } else { "Experience is not shared." });
    let mut is_open = fellowship.open;
    if ui.add_enabled(is_leader, egui::Checkbox::new(&mut is_open, "Any fellow may recruit")).changed() {
        context.send(Command::Fellowship(if is_open { FellowshipStep::Open } else { FellowshipStep::Close }));
    }
    ui.horizontal(|ui| {
        let recruit = state.selected_player().filter(|player| !state.interactions.is_fellow(player.guid));
        let recruit = recruit.map(|player| Command::Fellowship(FellowshipStep::Recruit(player.guid)));
        context.optional_button(ui, "Recruit the selected", recruit);
        context.command_button(ui, "Leave", Command::Fellowship(FellowshipStep::Quit));
        if is_leader {
            let warning = "The fellowship would end for everyone.";
            context.confirm_button(ui, "Disband", warning, Command::Fellowship(FellowshipStep::Disband));
        }
    });
}

fn fellow(ui: &mut Ui, context: &mut PanelContext<'_>, id: Guid, fellow: &Fellow, leader: Guid) {
    let note = format!("{}level {}", if id == leader { "leader · " } else { "" }, fellow.level);
    let row = widgets::choice(ui, context.state.interactions.selected == Some(id), &fellow.name, &note);
    if row.clicked() {
        context.send(Command::Select(Some(id)));
    }
    if leader == context.state.player && id != leader {
        row.on_hover_text("Right-click to dismiss or promote").context_menu(|ui| {
            context.command_button(ui, "Dismiss", Command::Fellowship(FellowshipStep::Dismiss(id)));
            context.command_button(ui, "Make the leader", Command::Fellowship(FellowshipStep::Promote(id)));
        });
    }
    ui.columns(3, |columns| {
        for ((ui, (now, max)), color) in columns.iter_mut().zip(super::fellows::vitals_of(fellow)).zip(theme::VITALS) {
            widgets::gauge(ui, 14.0, now as f32 / max as f32, color, ["", &format!("{now} / {max}")]);
        }
    });
}
