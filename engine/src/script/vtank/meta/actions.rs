//! Carries out a meta's actions.

use super::Watchdog;
use crate::profile::ProfileKind;
use crate::profile::expression::{Lifetime, Value};
use crate::profile::meta::Action;
use crate::profile::settings::seconds;
use crate::script::vtank::Macro;
use crate::script::vtank::functions::{from_setting, to_setting};

/// Real metas call states that never return, so the oldest call is forgotten when there are this many.
const MOST_CALLS: usize = 1_000;

impl Macro {
    pub(super) fn act(&self, action: &Action) {
        let memory = self.meta_memory();
        match action {
            Action::None | Action::Unknown { .. } => {}
            Action::All(actions) => {
                for inner in actions {
                    self.act(inner);
                }
            }
            Action::SetState(state) => self.set_meta_state(state),
            Action::CallState { state, return_to } => self.call_state(state, return_to.clone()),
            Action::Return => {
                let caller = memory.calls.borrow_mut().pop();
                match caller {
                    Some(state) => self.set_meta_state(&state),
                    None => self.report_mistake("Return", "no state has called this one"),
                }
            }
            Action::Chat(line) => self.command_for_rule(line),
            Action::ChatExpression(text) => {
                if let Some(line) = self.evaluate_for_rule(text) {
                    self.command_for_rule(&line.text());
                }
            }
            Action::Expression(text) => drop(self.evaluate_for_rule(text)),
            Action::LoadRoute { route, .. } => {
                self.replace_route(route.clone());
                self.note_file(ProfileKind::Route, "");
            }
            Action::SetWatchdog { state, distance, seconds: time } => {
                let watchdog =
                    Watchdog { state: state.clone(), metres: *distance, time: seconds(*time), last_progress: None };
                memory.visit.borrow_mut().watchdog = Some(watchdog);
            }
            Action::ClearWatchdog => memory.visit.borrow_mut().watchdog = None,
            Action::GetOption { option, variable } => {
                let value = self.settings().get(option).map_err(|error| error.to_string().into());
                let kept =
                    value.and_then(|got| self.set_variable(Lifetime::Session, variable, Some(from_setting(got))));
                if let Err(error) = kept {
                    self.report_mistake(option, error);
                }
            }
            Action::SetOption { option, expression } => {
                if let Some(value) = self.evaluate_for_rule(expression)
                    && let Err(error) = self.set_option(option, &to_setting(&value))
                {
                    self.report_mistake(option, error);
                }
            }
            Action::CreateView { name, xml } => {
                if let Err(error) = self.create_view(name, xml) {
                    self.report_mistake(name, error);
                }
            }
            Action::DestroyView(name) => self.change_views(|views| views.retain(|view| view.name != *name)),
            Action::DestroyAllViews => self.change_views(Vec::clear),
        }
    }

    pub(super) fn call_state(&self, state: &str, return_to: String) {
        let mut calls = self.meta_memory().calls.borrow_mut();
        if calls.len() == MOST_CALLS {
            calls.remove(0);
        }
        calls.push(return_to);
        self.set_meta_state(state);
    }

    /// `None` if it fails, which the player is told.
    pub(in crate::script::vtank) fn evaluate_for_rule(&self, text: &str) -> Option<Value> {
        self.evaluate(text).inspect_err(|error| self.report_mistake(text, error)).ok()
    }

    fn command_for_rule(&self, line: &str) {
        if let Err(failure) = self.command(line) {
            self.report_mistake(&crate::net::conceal(line), failure);
        }
    }
}
