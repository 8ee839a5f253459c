//! The editor of loot rules.

use super::controls::{LIST_HEIGHT, LONGEST_TEXT, choose, menu};
use super::remote::Remote;
use super::requirements;
use super::rule_list::{self, Draft, Edit};
use crate::ui::{theme, widgets};
use acdream_engine::game::GameState;
use acdream_engine::profile::loot::{Requirement, RequirementKind};
use acdream_engine::profile::{LootAction, LootProfile, LootRule, Pattern, StringKey, Verdict};
use acdream_engine::world::WorldObject;
use egui::{DragValue, Label, RichText, Ui};
use std::sync::Arc;

const ACTIONS: [LootAction; 5] =
    [LootAction::Keep, LootAction::Salvage, LootAction::Sell, LootAction::Read, LootAction::NoLoot];

#[derive(Default)]
pub(super) struct Loot {
    search: String,
    /// The indices of the rules that the search finds, and the profile that they are of.
    found: Option<(Arc<LootProfile>, Vec<usize>)>,
    draft: Option<Draft<LootRule>>,
}

impl Loot {
    pub(super) fn show(&mut self, ui: &mut Ui, state: GameState<'_>, remote: &mut Remote) {
        let profile = remote.shown.loot_profile.clone();
        let edit = match &mut self.draft {
            Some(draft) => {
                rule_editor(ui, state, &mut draft.rule);
                rule_list::close_draft(ui, &mut self.draft, profile.as_deref().map_or(&[], LootProfile::rules), true)
            }
            None => self.rule_list(ui, state, profile.as_ref()),
        };
        if let Some(edit) = edit {
            let mut changed = profile.unwrap_or_default();
            edit.apply(Arc::make_mut(&mut changed).rules_mut());
            remote.shown.loot_profile = Some(changed.clone());
            remote.request(move |player| player.set_loot_profile(Some(changed)));
        }
    }

    fn rule_list(
        &mut self,
        ui: &mut Ui,
        state: GameState<'_>,
        profile: Option<&Arc<LootProfile>>,
    ) -> Option<Edit<LootRule>> {
        widgets::row(ui, "", |ui| {
            if ui.button("New rule").on_hover_text("It begins as a rule for the selected item").clicked() {
                self.draft = Some(Draft::new(rule_for(state.selected())));
            }
            let width = ui.available_width() - 10.0;
            if widgets::field(ui, &mut self.search, "Search the rules", width, LONGEST_TEXT).changed() {
                self.found = None;
            }
        });
        let Some(profile) = profile else {
            widgets::hint(ui, "With no rules, it takes money, rares, components and what is worth its burden.");
            return None;
        };
        self.found.take_if(|(searched, _)| !Arc::ptr_eq(searched, profile));
        let (_, indices) = self.found.get_or_insert_with(|| (profile.clone(), search(profile, &self.search)));
        let edit = rule_list::list(ui, profile.rules(), indices, &mut self.draft, |rule| match rule.is_enabled() {
            true => (RichText::new(&rule.name), rule.action.to_string()),
            false => (RichText::new(&rule.name).color(theme::FADED), "disabled".into()),
        });
        widgets::hint(ui, verdict_in_words(profile, state));
        edit
    }
}

fn search(profile: &LootProfile, words: &str) -> Vec<usize> {
    let words = words.trim().to_lowercase();
    let rules = profile.rules();
    (0..rules.len()).filter(|index| rules[*index].name.to_lowercase().contains(&words)).collect()
}

fn rule_for(item: Option<&WorldObject>) -> LootRule {
    let name = item.map_or("New rule", WorldObject::name);
    let by_name = Requirement::Text { key: StringKey::NAME, pattern: Pattern::exactly(name) };
    LootRule::new(name, LootAction::Keep, vec![by_name])
}

fn verdict_in_words(profile: &LootProfile, state: GameState<'_>) -> String {
    let Some(item) = state.selected() else {
        return "The first rule that matches decides. Select an item to try them.".into();
    };
    let verdict = match profile.verdict(state, item) {
        Verdict::NeedsAppraisal => "examine it to see".into(),
        Verdict::NoMatch => "no rule matches".into(),
        Verdict::Match { rule, action } => format!("{action}, by the rule \"{}\"", profile.rules()[rule].name),
    };
    format!("{}: {verdict}.", item.full_name())
}

fn rule_editor(ui: &mut Ui, state: GameState<'_>, rule: &mut LootRule) {
    widgets::row(ui, "", |ui| {
        let mut is_enabled = rule.is_enabled();
        if ui.checkbox(&mut is_enabled, "Enabled").changed() {
            rule.set_enabled(is_enabled);
        }
        let width = ui.available_width() - 10.0;
        widgets::field(ui, &mut rule.name, "The rule's name", width, LONGEST_TEXT);
    });
    ui.horizontal(|ui| {
        let actions = ACTIONS.into_iter().chain([LootAction::KeepUpTo(rule.action.count().unwrap_or(1))]);
        choose(ui, "What to do", &mut rule.action, 130.0, actions, LootAction::to_string);
        if let LootAction::KeepUpTo(count) = &mut rule.action {
            ui.add(DragValue::new(count).range(0..=i32::MAX)).accessible_name("How many to keep");
        }
        menu(ui, "Add a requirement", "Add a requirement", 170.0, |ui| {
            for kind in RequirementKind::ALL {
                let example = (kind.example)();
                let is_offered = !matches!(example, Requirement::Disabled(_) | Requirement::DamagePercentAtLeast(_));
                if is_offered && ui.selectable_label(false, kind.title).clicked() {
                    rule.requirements.push(example);
                }
            }
        });
    });
    widgets::scroll(ui, "requirements", LIST_HEIGHT - 40.0, |ui| {
        let mut index = 0;
        rule.requirements.retain_mut(|requirement| {
            index += 1;
            matches!(requirement, Requirement::Disabled(_))
                || ui.push_id(index, |ui| requirements::edit(ui, requirement)).inner
        });
    });
    if let Some(item) = state.selected() {
        let (color, outcome) =
            if rule.matches(state, item) { (theme::GOOD, "meets") } else { (theme::FADED, "does not meet") };
        ui.add(
            Label::new(RichText::new(format!("{} {outcome} it.", item.full_name())).small().color(color)).truncate(),
        );
    }
}
