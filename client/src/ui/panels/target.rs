//! The selection, its health, and what can be done with it.

use crate::settings::Panel;
use crate::ui::{PanelContext, icons::Picture, slot, theme, widgets};
use acdream_engine::game::{AllegianceStep, Blow, Command, FellowshipStep, TradeStep};
use acdream_engine::world::Kind;
use acdream_engine::world::WorldObject;
use egui::{RichText, Ui};

pub(super) fn show(context: &mut PanelContext<'_>) {
    let blow = context.state.interactions.combat_bar.blow;
    let Some(object) = context.state.selected() else { return };
    context.untitled_panel(Panel::Target, 400.0, |ui, context| {
        ui.horizontal(|ui| {
            let tile = context.tile(ui, slot::SIDE, "The selection", Some(Picture::of_item(&object.weenie)), false);
            if let Some(item) = slot::dropped_on(&tile) {
                context.drop_on_object(item, object.guid);
            }
            ui.vertical(|ui| {
                widgets::row(ui, RichText::new(object.full_name()).heading().color(theme::GOLD), |ui| {
                    context.command_button(ui, "Examine", Command::Examine(object.guid));
                    default_action_button(ui, context, object, blow);
                });
                if let Some(health) = object.health {
                    widgets::gauge(ui, 14.0, health, theme::RED, ["", &format!("{:.0}%", health * 100.0)]);
                } else if Kind::of(&object.weenie) == Kind::Corpse && context.state.interactions.has_opened(object.guid)
                {
                    widgets::hint(ui, "You have opened it.");
                }
                if let Some((_, mana)) = context.state.interactions.item_mana.filter(|(item, _)| *item == object.guid) {
                    widgets::gauge(ui, 14.0, mana, theme::BLUE, ["Mana", &format!("{:.0}%", mana * 100.0)]);
                }
            });
        });
    });
}

fn default_action_button(ui: &mut Ui, context: &mut PanelContext<'_>, object: &WorldObject, blow: Blow) {
    let state = context.state;
    let guid = object.guid;
    if guid == state.player {
        return;
    }
    match Kind::of(&object.weenie) {
        Kind::Player => {
            ui.menu_button("Ask…", |ui| player_menu(ui, context, object, blow));
        }
        Kind::Monster => context.command_button(ui, "Attack", Command::Attack(guid, blow)),
        Kind::Npc => context.command_button(ui, "Talk", Command::Use(guid)),
        Kind::Item if !state.owns(guid) => context.command_button(ui, "Pick up", Command::stow(guid)),
        Kind::Corpse | Kind::Container => context.command_button(ui, "Open", Command::Use(guid)),
        _ => context.command_button(ui, "Use", state.use_command(guid)),
    }
}

fn player_menu(ui: &mut Ui, context: &mut PanelContext<'_>, player: &WorldObject, blow: Blow) {
    let guid = player.guid;
    let name = &player.weenie.name;
    context.command_button(ui, "To trade", Command::Trade(TradeStep::Open(guid)));
    let recruit = Command::Fellowship(FellowshipStep::Recruit(guid));
    let has_fellowship = context.state.interactions.fellowship.is_some();
    context.optional_button(ui, "To join the fellowship", has_fellowship.then_some(recruit));
    context.command_button(ui, "To be your patron", Command::Allegiance(AllegianceStep::Swear(guid)));
    ui.separator();
    context.command_button(ui, "Add as a friend", Command::SetFriend { name: name.clone(), is_on: true });
    context.command_button(ui, "Squelch", Command::SetSquelch { name: name.clone(), is_on: true });
    context.command_button(ui, "Attack", Command::Attack(guid, blow));
}
