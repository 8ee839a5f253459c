//! The parts that an expression is read into.

use super::Value;
use std::sync::Arc;

/// How long a variable lasts, and who shares it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lifetime {
    /// `$name` lasts as long as the macro.
    Session,
    /// `@name` is kept for the character.
    Persistent,
    /// `&name` is kept for all the player's characters on a server.
    Global,
}

/// A part of an expression.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Term {
    Number(f64),
    /// Text between backticks.
    Quoted(Arc<str>),
    /// Text with no quotes, which keeps the spaces at its end. In a monster rule it may name a variable.
    Word(Arc<str>),
    Variable(Lifetime, Box<Term>),
    Assignment {
        lifetime: Lifetime,
        name: Box<Term>,
        value: Box<Term>,
    },
    /// The name is in lower case.
    Call(Box<str>, Vec<Term>),
    Negation(Box<Term>),
    Complement(Box<Term>),
    /// Operators of one precedence, which apply from left to right. It is flat, so that a long one is not deep.
    Chain(Box<Term>, Vec<(Operator, Term)>),
    Index(Box<Term>, Box<Term>),
    Slice {
        of: Box<Term>,
        from: Option<Box<Term>>,
        to: Option<Box<Term>>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    And,
    Or,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Matches,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
}

impl Term {
    /// Its text, if that is written out in full.
    pub(crate) fn constant_text(&self) -> Option<String> {
        match self {
            Self::Quoted(text) | Self::Word(text) => Some(text.to_string()),
            Self::Number(number) => Some(Value::Number(*number).to_string()),
            Self::Chain(first, rest) if matches!(**first, Self::Quoted(_) | Self::Word(_)) => {
                rest.iter().try_fold(first.constant_text()?, |text, (operator, term)| match operator {
                    Operator::Add => Some(text + &term.constant_text()?),
                    Operator::Subtract => Some(text + "-" + &term.constant_text()?),
                    _ => None,
                })
            }
            _ => None,
        }
    }
}
