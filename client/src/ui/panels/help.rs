//! What a newcomer needs first, with the keys as they are bound.

use crate::input::{Action, Hold};
use crate::settings::Panel;
use crate::ui::{PanelContext, widgets};
use acdream_engine::dat::records::AttackHeight;
use acdream_engine::game::{CombatKey, Interest, KeyCommand, SelectionStep};

const fn strike(height: AttackHeight) -> Action {
    Action::combat(CombatKey::Strike(height))
}

const KEYS: [(&str, &[Action]); 11] = [
    ("Run, and back away", &[Action::Hold(Hold::Forward), Action::Hold(Hold::Back)]),
    ("Turn", &[Action::Hold(Hold::TurnLeft), Action::Hold(Hold::TurnRight)]),
    ("Sidestep", &[Action::Hold(Hold::StepLeft), Action::Hold(Hold::StepRight)]),
    ("Keep running; jump", &[Action::Autorun, Action::Hold(Hold::Jump)]),
    (
        "Use, examine, pick up",
        &[Action::Key(KeyCommand::Use), Action::Key(KeyCommand::Examine), Action::Key(KeyCommand::PickUp)],
    ),
    ("Select yourself", &[Action::Key(KeyCommand::SelectSelf)]),
    ("Select the nearest monster", &[Action::Select(Interest::Monster, SelectionStep::Nearest)]),
    (
        "Strike low, middle, high",
        &[strike(AttackHeight::Low), strike(AttackHeight::Medium), strike(AttackHeight::High)],
    ),
    ("Open the nearest corpse", &[Action::Key(KeyCommand::OpenCorpse(SelectionStep::Nearest))]),
    ("Chat", &[Action::Chat]),
    ("Change character", &[Action::LogOut]),
];

const MOUSE: [(&str, &str); 5] = [
    ("Select", "click"),
    ("Use, attack, pick up or equip", "double-click"),
    ("Examine, or an item's menu", "right-click"),
    ("Look around; go nearer", "drag; wheel"),
    ("Move, give, drop or stack an item", "drag it there"),
];

pub(super) fn show(context: &mut PanelContext<'_>) {
    context.page(Panel::Help, "Help", 400.0, |ui, context| {
        widgets::section(ui, "Keys");
        for (purpose, actions) in KEYS {
            widgets::row(ui, egui::RichText::new(purpose).weak(), |ui| {
                // A row is filled from the right.
                for action in actions.iter().rev() {
                    let key = context.settings.keys.hint(*action);
                    ui.add(egui::Button::new(key).sense(egui::Sense::hover()));
                }
            });
        }
        widgets::section(ui, "Mouse");
        for (purpose, how) in MOUSE {
            widgets::labelled_value(ui, purpose, how);
        }
        ui.separator();
        widgets::hint(ui, "The options list every key. In chat, /help lists the commands.");
    });
}
