//! The editor of monster rules.

use super::controls::{LONGEST_TEXT, choose};
use super::remote::Remote;
use super::rule_list::{self, Draft, Edit};
use crate::ui::widgets;
use acdream_engine::game::GameState;
use acdream_engine::net::messages::EquipMask;
use acdream_engine::profile::settings::{Element, MonsterActions, MonsterRule, OffHandChoice, WeaponChoice};
use acdream_engine::space::Guid;
use egui::{RichText, Ui};

const NEVER_ATTACKED: i32 = -1;
const HIGHEST_PRIORITY: i32 = 4;
const MENU_WIDTH: f32 = 110.0;

const ACTIONS: [(MonsterActions, &str); 14] = [
    (MonsterActions::ATTACK, "Attack"),
    (MonsterActions::RING, "Ring"),
    (MonsterActions::STREAK, "Streak"),
    (MonsterActions::IMPERIL, "Imperil"),
    (MonsterActions::VULNERABILITY, "Vulnerability"),
    (MonsterActions::YIELD, "Yield"),
    (MonsterActions::FESTER, "Fester"),
    (MonsterActions::BROADSIDE, "Broadside"),
    (MonsterActions::GRAVITY_WELL, "Gravity Well"),
    (MonsterActions::WEAKENING_CURSE, "Weakening Curse"),
    (MonsterActions::FESTERING_CURSE, "Festering Curse"),
    (MonsterActions::DESTRUCTIVE_CURSE, "Destructive Curse"),
    (MonsterActions::CORRUPTION, "Corruption"),
    (MonsterActions::CORROSION, "Corrosion"),
];

#[derive(Default)]
pub(super) struct Monsters {
    draft: Option<Draft<MonsterRule>>,
}

impl Monsters {
    pub(super) fn show(&mut self, ui: &mut Ui, state: GameState<'_>, remote: &mut Remote) {
        let rules = &remote.shown.settings.tables.monsters;
        let edit = match &mut self.draft {
            Some(draft) => {
                let can_delete = !draft.rule.is_default();
                rule_editor(ui, state, &mut draft.rule);
                rule_list::close_draft(ui, &mut self.draft, rules, can_delete)
            }
            None => self.rule_list(ui, state, rules),
        };
        if let Some(edit) = edit {
            remote.change_settings(move |settings| edit.clone().apply(&mut settings.tables.monsters));
        }
    }

    fn rule_list(&mut self, ui: &mut Ui, state: GameState<'_>, rules: &[MonsterRule]) -> Option<Edit<MonsterRule>> {
        widgets::row(ui, "The first rule that fits a monster decides.", |ui| {
            if ui.button("New rule").on_hover_text("It begins as a rule for the selected monster").clicked() {
                let monster =
                    state.selected().filter(|object| object.is_creature()).map_or("", |monster| monster.name());
                let usual = rules.iter().find(|rule| rule.is_default()).cloned().unwrap_or_default();
                self.draft = Some(Draft::new(MonsterRule { monster: monster.into(), ..usual }));
            }
        });
        let indices: Vec<usize> = (0..rules.len()).collect();
        rule_list::list(ui, rules, &indices, &mut self.draft, |rule| {
            let name = if rule.is_default() { "Any other monster" } else { &rule.monster };
            (RichText::new(name), format!("{}, {}", priority_label(&rule.priority), rule.element.label()))
        })
    }
}

fn priority_label(priority: &i32) -> String {
    if *priority <= NEVER_ATTACKED { "never attack".into() } else { format!("priority {priority}") }
}

/// The character's own items that go in any of some slots. They are looked for only while a list is open.
fn wieldable(state: GameState<'_>, slots: EquipMask) -> impl Iterator<Item = Guid> {
    let owned = state.possessions();
    owned.filter(move |item| item.weenie.valid_slots.is_some_and(|own| own.intersects(slots))).map(|item| item.guid)
}

fn rule_editor(ui: &mut Ui, state: GameState<'_>, rule: &mut MonsterRule) {
    if rule.is_default() {
        widgets::section(ui, "Any other monster");
    } else {
        let width = ui.available_width() - 10.0;
        widgets::field(ui, &mut rule.monster, "A monster's name, or an expression", width, LONGEST_TEXT);
    }
    let item_name = |item: &Guid| super::items::name_of(state, *item);
    let weapons = wieldable(state, EquipMask::MAIN_HAND).map(WeaponChoice::Item);
    let off_hands = wieldable(state, EquipMask::SHIELD | EquipMask::MELEE_WEAPON).map(OffHandChoice::Item);
    let element = |ui: &mut Ui, name: &str, current: &mut Element| {
        ui.label(name);
        choose(ui, name, current, MENU_WIDTH, Element::ALL.iter().copied(), |element| element.label().into());
    };
    egui::Grid::new("choices").num_columns(4).show(ui, |ui| {
        ui.label("Priority");
        choose(ui, "Priority", &mut rule.priority, MENU_WIDTH, NEVER_ATTACKED..=HIGHEST_PRIORITY, priority_label);
        element(ui, "Element", &mut rule.element);
        ui.end_row();
        ui.label("Weapon");
        let weapons = [WeaponChoice::Auto, WeaponChoice::Wand].into_iter().chain(weapons);
        choose(ui, "Weapon", &mut rule.weapon, MENU_WIDTH, weapons, |weapon| match weapon {
            WeaponChoice::Item(item) => item_name(item),
            other => format!("{other:?}"),
        });
        element(ui, "Also vuln", &mut rule.extra_vulnerability);
        ui.end_row();
        ui.label("Off hand");
        let usual = [OffHandChoice::Auto, OffHandChoice::Shield, OffHandChoice::Weapon, OffHandChoice::None];
        choose(ui, "Off hand", &mut rule.off_hand, MENU_WIDTH, usual.into_iter().chain(off_hands), |held| match held {
            OffHandChoice::Item(item) => item_name(item),
            other => format!("{other:?}"),
        });
        element(ui, "Pet", &mut rule.pet_element);
    });
    egui::Grid::new("actions").show(ui, |ui| {
        for row in ACTIONS.chunks(3) {
            for &(action, label) in row {
                let mut is_on = rule.actions.contains(action);
                ui.checkbox(&mut is_on, label);
                rule.actions.set(action, is_on);
            }
            ui.end_row();
        }
    });
}
