//! Metas: states whose rules each pair a condition with an action. VirindiTank saves them as `.met`, and metaf as `.af`.

mod af;
mod forms;
mod met;
mod mistakes;
#[cfg(test)]
mod tests;

pub(super) use af::{AfFile, read as read_af, route_to_af};
pub(super) use met::RULES_TABLE;

use super::table::{Table, Value};
use super::{Pattern, PatternTotal, TooManyPatterns};
use crate::nav::Route;
use crate::net::messages::SpellId;
use crate::space::CellId;
use std::sync::Arc;

/// The state in which every meta starts.
pub const FIRST_STATE: &str = "Default";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Meta {
    /// In the order of the file, in which the rules of a state need not be together.
    pub rules: Vec<Rule>,
    /// Whatever else a `.met` held.
    pub other_tables: Vec<(String, Table)>,
    /// The routes of an `.af` that no rule loads, each behind its tag. A `.met` has no place for them.
    pub unused_routes: Vec<(String, Arc<Route>)>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Rule {
    pub state: String,
    pub condition: Condition,
    pub action: Action,
}

/// Distances are in metres. An expression is kept as its text.
#[derive(Debug, Clone, PartialEq)]
pub enum Condition {
    Never,
    Always,
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
    ChatMatch(Pattern),
    /// `colors` lists types of chat by number, with semicolons between. An empty list allows any.
    ChatCapture {
        pattern: Pattern,
        colors: String,
    },
    /// Free slots in the main pack.
    MainSlotsAtMost(i32),
    /// The clock starts again when the macro does.
    SecondsInState(i32),
    /// The clock runs on while the macro is stopped.
    PersistentSecondsInState(i32),
    RouteEmpty,
    Death,
    VendorOpen,
    VendorClosed,
    ItemCountAtMost {
        name: String,
        count: i32,
    },
    ItemCountAtLeast {
        name: String,
        count: i32,
    },
    MonstersByName {
        name: Pattern,
        count: i32,
        distance: f64,
    },
    MonstersByPriority {
        priority: i32,
        count: i32,
        distance: f64,
    },
    NoMonstersWithin(f64),
    NeedToBuff,
    /// Only the upper half of the id counts.
    InLandblock(CellId),
    InCell(CellId),
    PortalEntered,
    PortalExited,
    SecondsOnSpell {
        spell: SpellId,
        seconds: i32,
    },
    BurdenPercentAtLeast(i32),
    DistanceToRouteAtLeast(f64),
    Expression(String),
    /// One that we do not understand, kept so that it is written back. It never holds.
    Unknown {
        kind: i32,
        data: Value,
    },
}

/// Distances are in metres. An expression is kept as its text.
#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    None,
    All(Vec<Action>),
    SetState(String),
    CallState {
        state: String,
        return_to: String,
    },
    Return,
    /// A line as it would be typed.
    Chat(String),
    /// An expression that gives such a line.
    ChatExpression(String),
    Expression(String),
    LoadRoute {
        name: String,
        route: Arc<Route>,
    },
    /// Calls a state if the character has not moved that far in that time.
    SetWatchdog {
        state: String,
        distance: f64,
        seconds: f64,
    },
    ClearWatchdog,
    GetOption {
        option: String,
        variable: String,
    },
    SetOption {
        option: String,
        expression: String,
    },
    CreateView {
        name: String,
        xml: String,
    },
    DestroyView(String),
    DestroyAllViews,
    /// One that we do not understand, kept so that it is written back.
    Unknown {
        kind: i32,
        data: Value,
    },
}

impl Meta {
    /// The names of the states that have rules, in the order in which they first appear.
    pub fn states(&self) -> Vec<&str> {
        let mut seen = rustc_hash::FxHashSet::default();
        self.rules.iter().map(|rule| rule.state.as_str()).filter(|state| seen.insert(*state)).collect()
    }
}

fn check_patterns(rules: &[Rule]) -> Result<(), TooManyPatterns> {
    let mut total = PatternTotal::default();
    let conditions = rules.iter().flat_map(|rule| rule.condition.flattened());
    conditions.filter_map(Condition::pattern).try_for_each(|pattern| total.add(pattern))
}

impl Condition {
    fn pattern(&self) -> Option<&Pattern> {
        match self {
            Self::ChatMatch(pattern)
            | Self::ChatCapture { pattern, .. }
            | Self::MonstersByName { name: pattern, .. } => Some(pattern),
            _ => None,
        }
    }

    /// Itself, and every condition within it.
    pub fn flattened(&self) -> Vec<&Self> {
        let within = match self {
            Self::All(conditions) | Self::Any(conditions) => conditions.as_slice(),
            Self::Not(condition) => std::slice::from_ref(&**condition),
            _ => &[],
        };
        [self].into_iter().chain(within.iter().flat_map(Self::flattened)).collect()
    }
}

impl Action {
    /// Itself, and every action within it, in the order in which they are done.
    pub fn flattened(&self) -> Vec<&Self> {
        let within = if let Self::All(actions) = self { actions.as_slice() } else { &[] };
        [self].into_iter().chain(within.iter().flat_map(Self::flattened)).collect()
    }
}
