//! Finds what a meta or a route asks for that we would not carry out, from the tables of functions and commands.

use crate::nav::{Route, Task};
use crate::profile::expression::{Expression, Operator, Term};
use crate::profile::meta::{Action, Condition, Meta};
use crate::profile::settings::{MacroSettings, Setting, SettingValue};
use crate::profile::{Pattern, PatternTotal};
use crate::script::vtank::commands::{self, Lookup, character_option};
use crate::script::vtank::functions::{Function, SUBJECTS};
use crate::script::vtank::utility_options::UtilityOption;
use crate::script::vtank::views::MetaView;
use crate::wire::printable;
use std::collections::BTreeSet;
use std::fmt::{self, Write};

/// Of code within text within code. Escapes would double at each level, so no real meta comes near.
const DEEPEST_CODE: usize = 16;

/// Something in a meta or a route that would not be carried out.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Unsupported {
    Function(String),
    /// Its first two words.
    Command(String),
    Setting(String),
    /// A condition or an action whose number in the file we do not know.
    Rule(String),
    /// An expression, a pattern or a view that is written wrongly.
    Mistake {
        text: String,
        cause: String,
    },
}

impl fmt::Display for Unsupported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Function(name) => write!(f, "{}[]", printable(name)),
            Self::Command(name) | Self::Setting(name) | Self::Rule(name) => write!(f, "{}", printable(name)),
            Self::Mistake { text, cause } => write!(f, "{{{}}} ({})", printable(text), printable(cause)),
        }
    }
}

/// Each is given once. Of a command that an expression builds, only as much is checked as is written out.
pub fn unsupported_in_meta(meta: &Meta) -> Vec<Unsupported> {
    Survey::of(meta).found.into_iter().collect()
}

/// As [`unsupported_in_meta`], for a route's lines of chat.
pub fn unsupported_in_route(route: &Route) -> Vec<Unsupported> {
    let mut survey = Survey::default();
    survey.route(route);
    survey.found.into_iter().collect()
}

/// The manual's lists, in Markdown.
pub fn manual_of_functions_and_commands() -> String {
    let mut manual = String::from("| subject | functions |\n|---|---|\n");
    for (subject, functions) in SUBJECTS {
        let signatures: Vec<_> = functions.iter().map(|function| format!("`{}`", function.signature)).collect();
        let _ = writeln!(manual, "| {subject} | {} |", signatures.join(" "));
    }
    manual += "\n| command | what it does |\n|---|---|\n";
    for command in commands::all() {
        let _ = writeln!(manual, "| `{}` | {} |", command.usage, command.about);
    }
    manual += "\n| UtilityBelt's option | at first | what it does |\n|---|---|---|\n";
    for option in UtilityOption::ALL {
        let _ = writeln!(manual, "| `{}` | {} | {} |", option.name, option.default, option.about);
    }
    manual
}

#[derive(Default)]
pub(super) struct Survey {
    pub found: BTreeSet<Unsupported>,
    pub reads_quests: bool,
    depth: usize,
    patterns: PatternTotal,
}

impl Survey {
    pub(super) fn of(meta: &Meta) -> Self {
        let mut survey = Self::default();
        for rule in &meta.rules {
            for condition in rule.condition.flattened() {
                survey.condition(condition);
            }
            for action in rule.action.flattened() {
                survey.action(action);
            }
        }
        survey
    }

    fn mistake(&mut self, text: &str, cause: impl ToString) {
        const SHOWN: usize = 120;
        self.found.insert(Unsupported::Mistake { text: text.chars().take(SHOWN).collect(), cause: cause.to_string() });
    }

    fn condition(&mut self, condition: &Condition) {
        match condition {
            Condition::Expression(text) => drop(self.code(text)),
            Condition::ChatMatch(pattern)
            | Condition::ChatCapture { pattern, .. }
            | Condition::MonstersByName { name: pattern, .. } => self.pattern(pattern),
            Condition::Unknown { kind, .. } => drop(self.found.insert(Unsupported::Rule(format!("condition {kind}")))),
            _ => {}
        }
    }

    fn action(&mut self, action: &Action) {
        match action {
            Action::Chat(line) => self.line(line, true),
            Action::ChatExpression(text) => {
                if let Some(last) = self.code(text).as_ref().and_then(Expression::last_statement) {
                    self.argument("line", last);
                }
            }
            Action::Expression(text) => drop(self.code(text)),
            Action::LoadRoute { route, .. } => self.route(route),
            Action::GetOption { option, .. } => self.named("setting", option),
            Action::SetOption { option, expression } => {
                self.named("setting", option);
                self.code(expression);
            }
            Action::CreateView { name, xml } => match MetaView::parse(name, xml) {
                Ok(view) => {
                    for button in view.controls.iter().filter(|button| !button.expression.is_empty()) {
                        self.code(&button.expression);
                    }
                }
                Err(cause) => self.mistake(name, cause),
            },
            Action::Unknown { kind, .. } => drop(self.found.insert(Unsupported::Rule(format!("action {kind}")))),
            _ => {}
        }
    }

    fn route(&mut self, route: &Route) {
        for node in &route.nodes {
            if let Task::Chat { text } = &node.task {
                self.line(text, true);
            }
        }
    }

    fn pattern(&mut self, pattern: &Pattern) {
        if let Err(too_many) = self.patterns.add(pattern) {
            self.mistake("the rest of the patterns", too_many);
        } else if let Some(problem) = pattern.problem() {
            self.mistake(pattern.as_str(), problem);
        }
    }

    fn code(&mut self, text: &str) -> Option<Expression> {
        let expression = Expression::cached(text).inspect_err(|error| self.mistake(text, error)).ok()?;
        for term in expression.terms() {
            let Term::Call(name, arguments) = term else { continue };
            let Some(declared) = Function::named(name) else {
                self.found.insert(Unsupported::Function(name.to_string()));
                continue;
            };
            self.reads_quests |= declared.function.parameters().any(|parameter| parameter == "quest");
            if let Err(error) = declared.check_count(arguments.len()) {
                self.mistake(text, error);
            }
            for (parameter, argument) in declared.function.parameters().zip(arguments) {
                self.argument(parameter.trim_end_matches('?'), argument);
            }
        }
        Some(expression)
    }

    fn argument(&mut self, parameter: &str, term: &Term) {
        match (term.constant_text(), term) {
            (Some(text), _) => self.named(parameter, &text),
            (None, Term::Chain(first, rest)) if parameter == "line" && rest[0].0 == Operator::Add => {
                self.line(&first.constant_text().unwrap_or_default(), false);
            }
            _ => {}
        }
    }

    /// Checks a text that is given for a parameter of a function or a command.
    fn named(&mut self, parameter: &str, text: &str) {
        if self.depth == DEEPEST_CODE {
            return self.mistake(text, format!("code may be nested {DEEPEST_CODE} deep"));
        }
        self.depth += 1;
        let is_unknown = match parameter {
            "setting" => Setting::named(text).is_err(),
            "option" => UtilityOption::named(text).is_err(),
            "character-option" => character_option(text).is_err(),
            _ => false,
        };
        match parameter {
            "code" if !text.is_empty() => drop(self.code(text)),
            "line" => self.line(text, true),
            "pattern" => self.pattern(&Pattern::new(text)),
            _ if is_unknown => drop(self.found.insert(Unsupported::Setting(text.trim().into()))),
            _ => {}
        }
        self.depth -= 1;
    }

    /// A line that is not whole is the beginning of one that an expression finishes.
    fn line(&mut self, line: &str, is_whole: bool) {
        match commands::look_up(line) {
            Lookup::ForTheGame => {}
            Lookup::Unknown(_) if !is_whole && commands::could_become_known(line) => {}
            Lookup::Unknown(name) => drop(self.found.insert(Unsupported::Command(name))),
            Lookup::Found { command, rest, .. } => {
                let first_word = rest.split(' ').next().unwrap_or_default();
                match command.checked_parameter().as_deref() {
                    Some("line") => self.inner_line(commands::split_delay(rest).1, is_whole),
                    Some("code") if is_whole => self.named("code", rest),
                    Some("code") | None => {}
                    Some("setting") if is_whole && command.usage.ends_with("VALUE") => {
                        self.change_of_setting(line, rest)
                    }
                    Some(parameter) if is_whole || rest.contains(' ') => self.named(parameter, first_word),
                    Some(_) => {}
                }
            }
        }
    }

    /// `change` is the end of the line, with the setting's name and its value.
    fn change_of_setting(&mut self, line: &str, change: &str) {
        let (name, value) = change.trim().split_once(char::is_whitespace).unwrap_or((change, ""));
        if Setting::named(name).is_err() {
            self.named("setting", name);
        } else if let Err(error) = MacroSettings::default().set(name, &SettingValue::Text(value.trim().into())) {
            self.mistake(line, error);
        }
    }

    fn inner_line(&mut self, line: &str, is_whole: bool) {
        if is_whole {
            self.named("line", line);
        } else if let Lookup::Unknown(_) = commands::look_up(line) {
            self.line(line, false);
        }
    }
}
