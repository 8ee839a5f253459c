//! What is probably wrong with a meta, though it loads.

use super::{Action, Condition, FIRST_STATE, Meta, Rule};
use crate::nav::Task;
use rustc_hash::{FxHashMap, FxHashSet};

/// What may stand on either side of a state's name, in an expression or in a view's XML.
const AROUND_A_NAME: [char; 14] = ['[', ']', '(', ')', ',', ';', '`', '\'', '"', '+', '=', '?', ':', '&'];
const STATE_COMMAND: &str = "setmetastate ";

impl Meta {
    /// Each as a sentence.
    pub fn mistakes(&self) -> Vec<String> {
        let mut by_state: FxHashMap<String, Vec<&Rule>> = FxHashMap::default();
        for rule in &self.rules {
            by_state.entry(rule.state.to_lowercase()).or_default().push(rule);
        }
        let states = self.states();
        let known: FxHashSet<&str> = states.iter().copied().collect();
        let mut mistakes = Vec::new();
        if known.contains(FIRST_STATE) {
            let reached = reached_states(&by_state);
            let unreached = states.iter().filter(|state| !reached.contains(&state.to_lowercase()));
            mistakes.extend(unreached.map(|state| format!("nothing reaches the state \"{state}\"")));
        } else if !self.rules.is_empty() {
            mistakes.push(format!("there is no state \"{FIRST_STATE}\", in which a meta starts"));
        }

        let mut left_states = FxHashSet::default();
        for rule in &self.rules {
            let mut note = |mistake: String| mistakes.push(format!("in the state \"{}\", {mistake}", rule.state));
            if left_states.contains(&rule.state) {
                note("a rule comes after one that always leaves the state".into());
            }
            let actions = rule.action.flattened();
            for target in actions.iter().flat_map(|action| targets(action)).filter(|state| !known.contains(state)) {
                note(format!("a rule goes to \"{target}\", which has no rules"));
            }
            for target in actions.iter().filter_map(|action| commanded_state(action)) {
                if !by_state.contains_key(&target.to_lowercase()) {
                    note(format!("a command goes to \"{target}\", which has no rules"));
                }
            }
            for condition in rule.condition.flattened() {
                if let Some(pattern) = condition.pattern()
                    && let Some(problem) = pattern.problem()
                {
                    note(format!("the pattern \"{pattern}\" matches nothing: {problem}"));
                }
            }
            let leaves = |action: &&Action| matches!(action, Action::SetState(state) if *state != rule.state);
            if rule.condition == Condition::Always && actions.iter().any(leaves) {
                left_states.insert(&rule.state);
            }
        }
        mistakes.extend(self.unused_routes.iter().map(|(tag, _)| format!("no rule loads the route {tag}")));
        let mut said = FxHashSet::default();
        mistakes.retain(|mistake| said.insert(mistake.clone()));
        mistakes
    }
}

/// The states that an action itself goes to.
fn targets(action: &Action) -> Vec<&str> {
    match action {
        Action::SetState(state) | Action::SetWatchdog { state, .. } => vec![state],
        Action::CallState { state, return_to } => vec![state, return_to],
        _ => Vec::new(),
    }
}

/// The state that an action's line of chat goes to, in whatever letter case that has it.
fn commanded_state(action: &Action) -> Option<&str> {
    let Action::Chat(line) = action else { return None };
    let (plugin, rest) = line.trim().split_once(' ')?;
    let (command, state) = rest.trim_start().split_at_checked(STATE_COMMAND.len())?;
    (plugin.eq_ignore_ascii_case("/vt") && command.eq_ignore_ascii_case(STATE_COMMAND)).then(|| state.trim())
}

/// In lower case. Commands, expressions and views can set a state too, even from a variable, so a state counts as
/// reached if any of them so much as names it.
fn reached_states(by_state: &FxHashMap<String, Vec<&Rule>>) -> FxHashSet<String> {
    let mut reached = FxHashSet::default();
    let mut waiting = vec![FIRST_STATE.to_lowercase()];
    while let Some(state) = waiting.pop() {
        let Some(rules) = by_state.get(&state).filter(|_| reached.insert(state)) else { continue };
        for rule in rules {
            waiting.extend(rule.action.flattened().into_iter().flat_map(targets).map(str::to_lowercase));
            for text in free_texts(rule) {
                let text = text.to_lowercase().replace('\\', "");
                let pieces = text.split(AROUND_A_NAME).flat_map(|piece| piece.split(STATE_COMMAND));
                waiting.extend(pieces.map(str::trim).filter(|name| by_state.contains_key(*name)).map(String::from));
            }
        }
    }
    reached
}

fn free_texts(rule: &Rule) -> Vec<&str> {
    let mut texts = Vec::new();
    for condition in rule.condition.flattened() {
        if let Condition::Expression(text) = condition {
            texts.push(text.as_str());
        }
    }
    for action in rule.action.flattened() {
        match action {
            Action::Chat(text)
            | Action::ChatExpression(text)
            | Action::Expression(text)
            | Action::CreateView { xml: text, .. } => texts.push(text),
            Action::LoadRoute { route, .. } => texts.extend(route.nodes.iter().filter_map(|node| match &node.task {
                Task::Chat { text } => Some(text.as_str()),
                _ => None,
            })),
            _ => {}
        }
    }
    texts
}
