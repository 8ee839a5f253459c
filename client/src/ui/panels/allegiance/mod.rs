//! The player's allegiance: its members next to the player, and the tabs for those who manage it.

mod management;

use crate::settings::Panel;
use crate::ui::entry::ShownTab;
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::game::{AllegianceStep, Command, RecallDestination, Report};
use acdream_engine::net::messages::{self, AllegianceIndex, AllegianceOfficerLevel, Member};
use egui::{RichText, Ui};

const WIDTH: f32 = 380.0;
const INDENT: f32 = 14.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Members,
    Officers,
    Joining,
    Rules,
}

impl Tab {
    fn reports(self) -> &'static [Report] {
        match self {
            Self::Members | Self::Rules => &[Report::Motd],
            Self::Officers => &[Report::Officers, Report::OfficerTitles],
            Self::Joining => &[Report::Lock, Report::Bans, Report::ApprovedVassals],
        }
    }
}

#[derive(Default)]
pub(super) struct Allegiance {
    tab: Tab,
    /// With whether the player has an allegiance.
    shown_tab: ShownTab<(Tab, bool)>,
    /// What is being typed.
    player: String,
    words: String,
    name: String,
    level: Option<AllegianceOfficerLevel>,
}

impl Allegiance {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>) {
        let state = context.state;
        let allegiance = state.interactions.allegiance.as_deref();
        let shown = context.is_open(Panel::Allegiance).then_some((self.tab, allegiance.is_some()));
        if let Some((tab, is_member)) = self.shown_tab.newly(shown) {
            context.send(Command::Allegiance(AllegianceStep::Refresh));
            for report in tab.reports().iter().filter(|_| is_member) {
                context.send(Command::Fetch(*report));
            }
        }
        context.page(Panel::Allegiance, "Allegiance", WIDTH, |ui, context| {
            let Some(allegiance) = allegiance else {
                widgets::hint(ui, "You have no patron and no vassals. Select a player to swear to.");
                return swear_button(ui, context);
            };
            let tabs =
                [(Tab::Members, "Members"), (Tab::Officers, "Officers"), (Tab::Joining, "Bans"), (Tab::Rules, "Rules")];
            widgets::tabs(ui, &mut self.tab, tabs);
            ui.separator();
            match self.tab {
                Tab::Members => members(ui, context, allegiance),
                Tab::Officers => self.officers(ui, context),
                Tab::Joining => self.joining(ui, context),
                Tab::Rules => self.rules(ui, context, allegiance),
            }
        });
    }
}

fn swear_button(ui: &mut Ui, context: &mut PanelContext<'_>) {
    let swear = context.state.selected_player().map(|player| Command::Allegiance(AllegianceStep::Swear(player.guid)));
    context.optional_button(ui, "Swear to the selected", swear);
}

fn members(ui: &mut Ui, context: &mut PanelContext<'_>, allegiance: &messages::Allegiance) {
    let me = context.state.player;
    widgets::row(ui, RichText::new(&allegiance.allegiance_name).font(theme::bold(14.0)).color(theme::GOLD), |ui| {
        let [members, followers] = [allegiance.total_members, allegiance.total_vassals].map(widgets::format_number);
        ui.weak(format!("{members} members, {followers} under you"));
    });
    if let Some(motd) = context.state.interactions.report(Report::Motd) {
        widgets::hint(ui, motd);
    }
    widgets::row(ui, "", |ui| {
        ui.label(RichText::new("Experience passed up").small().color(theme::FADED));
    });
    let patron = allegiance.patron_of(me);
    let monarch = allegiance.monarch_data.as_ref();
    let mut line: Vec<&Member> = monarch.into_iter().chain(patron).chain(allegiance.member(me)).collect();
    line.dedup_by_key(|member| member.character_id);
    widgets::scroll(ui, "tree", 200.0, |ui| {
        for (depth, member) in line.iter().enumerate() {
            let is_patron = patron.is_some_and(|patron| patron.character_id == member.character_id);
            let role = match (member.character_id == me, is_patron) {
                (true, _) => "you",
                (_, true) => "patron",
                _ => "monarch",
            };
            member_row(ui, context, member, depth, role, is_patron);
        }
        for vassal in allegiance.vassals_of(me) {
            member_row(ui, context, vassal, line.len(), "vassal", true);
        }
    });
    ui.separator();
    ui.horizontal(|ui| {
        context.command_button(ui, "Hometown", Command::Recall(RecallDestination::Hometown));
        context.command_button(ui, "Mansion", Command::Recall(RecallDestination::Mansion));
        if patron.is_none() {
            swear_button(ui, context);
        }
    });
}

/// `is_bound` says whether the member is the player's patron or vassal.
fn member_row(ui: &mut Ui, context: &mut PanelContext<'_>, member: &Member, depth: usize, role: &str, is_bound: bool) {
    let is_online = member.flags.contains(AllegianceIndex::LOGGED_IN);
    let branch = if depth == 0 { "♛ " } else { "└ " };
    let name =
        RichText::new(format!("{branch}{}", member.name)).color(if is_online { theme::GOOD } else { theme::FADED });
    ui.spacing_mut().interact_size.y = 14.0;
    ui.horizontal(|ui| {
        ui.add_space(INDENT * depth.saturating_sub(1) as f32);
        widgets::row(ui, name, |ui| {
            let passed_up = if depth > 0 { widgets::format_number(member.xp_tithed) } else { String::new() };
            ui.allocate_ui(egui::vec2(100.0, 22.0), |ui| {
                ui.set_min_width(100.0);
                ui.label(passed_up);
            });
            if is_bound {
                let warning = format!("The oath between you and {} would end.", member.name);
                context.confirm_button(
                    ui,
                    "Break",
                    &warning,
                    Command::Allegiance(AllegianceStep::Break(member.character_id)),
                );
            }
        });
    });
    let level = member.level.map(|level| format!(", level {level}")).unwrap_or_default();
    ui.horizontal(|ui| {
        ui.add_space(INDENT * depth.max(1) as f32);
        let details = format!(
            "{role}{level}, rank {}, loyalty {}, leadership {}",
            member.rank, member.loyalty, member.leadership
        );
        ui.label(RichText::new(details).small().color(theme::FADED));
    });
}
