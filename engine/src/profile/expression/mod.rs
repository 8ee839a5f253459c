//! The expression language of VirindiTank's metas and monster rules, with what UtilityBelt has added to it.
//!
//! This module has the syntax, the values and the operators. Variables and functions are an [`Environment`]'s.

mod cache;
mod error;
mod evaluate;
mod parse;
mod term;
#[cfg(test)]
mod tests;
mod tokens;
mod value;

pub(crate) use cache::{cached_caseless_pattern, cached_pattern};
pub use error::ExpressionError;
pub use evaluate::Environment;
pub(crate) use evaluate::Evaluated;
pub use term::Lifetime;
pub(crate) use term::{Operator, Term};
pub use value::{Collection, Stopwatch, Value};

use std::sync::Arc;

/// An expression that has been read. It is cheap to clone.
#[derive(Debug, Clone, PartialEq)]
pub struct Expression(Arc<[Term]>);

impl Expression {
    /// Reads statements that are parted by semicolons. Brackets that are missing or left over at the very end are
    /// forgiven, since real metas have them and UtilityBelt runs those.
    pub fn parse(text: &str) -> Result<Self, ExpressionError> {
        parse::statements(text).map(|statements| Self(statements.into()))
    }

    /// Gives the value of the last statement.
    pub fn evaluate(&self, environment: &mut dyn Environment) -> Result<Value, ExpressionError> {
        self.0.iter().try_fold(Value::FALSE, |_, statement| statement.evaluate(environment))
    }

    /// Evaluates it as a monster rule is: a bare word stands for the variable of that name if `variable` has one, and
    /// is otherwise text. The word is given in lower case. There are no functions.
    pub fn evaluate_with(&self, variable: impl FnMut(&str) -> Option<Value>) -> Result<Value, ExpressionError> {
        self.evaluate(&mut evaluate::BareWords(variable))
    }

    /// Whether one of its bare words is this, in any letter case.
    pub fn has_word(&self, word: &str) -> bool {
        self.terms().any(|term| matches!(term, Term::Word(text) if text.trim().eq_ignore_ascii_case(word)))
    }

    /// The statement that gives its value.
    pub(crate) fn last_statement(&self) -> Option<&Term> {
        self.0.last()
    }

    /// Every term in it, at any depth.
    pub(crate) fn terms(&self) -> impl Iterator<Item = &Term> {
        let mut pending: Vec<&Term> = self.0.iter().collect();
        std::iter::from_fn(move || {
            let term = pending.pop()?;
            match term {
                Term::Number(_) | Term::Quoted(_) | Term::Word(_) => {}
                Term::Variable(_, inner) | Term::Negation(inner) | Term::Complement(inner) => pending.push(inner),
                Term::Assignment { name: first, value: second, .. } | Term::Index(first, second) => {
                    pending.extend([&**first, second]);
                }
                Term::Call(_, arguments) => pending.extend(arguments),
                Term::Chain(first, rest) => pending.extend(rest.iter().map(|(_, term)| term).chain([&**first])),
                Term::Slice { of, from, to } => {
                    pending.extend([Some(&**of), from.as_deref(), to.as_deref()].into_iter().flatten());
                }
            }
            Some(term)
        })
    }
}
