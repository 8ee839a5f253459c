//! Works out terms and operators, as UtilityBelt does.

use super::error::LONGEST_TEXT;
use super::{ExpressionError, Lifetime, Operator, Term, Value, cached_caseless_pattern};
use std::sync::Arc;

pub(crate) type Evaluated<T = Value> = Result<T, ExpressionError>;

/// What an expression is evaluated in.
pub trait Environment {
    /// What text with no quotes stands for.
    fn word(&mut self, word: &Arc<str>) -> Value {
        Value::Text(word.clone())
    }

    /// A variable's value, which is 0 if it has none.
    fn variable(&mut self, lifetime: Lifetime, name: &str) -> Evaluated;

    /// Gives a variable a value, or takes its value away.
    fn set_variable(&mut self, lifetime: Lifetime, name: &str, value: Option<Value>) -> Evaluated<()>;

    /// Calls a function, whose name is in lower case.
    fn call(&mut self, function: &str, arguments: &[Value]) -> Evaluated;

    /// Whether a regular expression is found in a text, in any letter case.
    fn matches(&mut self, text: &str, pattern: &str) -> Evaluated<bool>;

    /// It is called before each term, and fails if the evaluation has gone on too long or too deep.
    fn enter(&mut self) -> Evaluated<()> {
        Ok(())
    }

    /// It is called after each term that was entered.
    fn leave(&mut self) {}
}

/// The environment of a monster rule. With no functions, its work is bounded by the expression's length.
pub(super) struct BareWords<F>(pub F);

const ONLY_IN_METAS: &str = "only a meta has functions, and variables with a sign";

impl<F: FnMut(&str) -> Option<Value>> Environment for BareWords<F> {
    fn word(&mut self, word: &Arc<str>) -> Value {
        self.0(&word.trim().to_lowercase()).unwrap_or_else(|| word.trim().into())
    }

    fn variable(&mut self, _: Lifetime, _: &str) -> Evaluated {
        Err(ONLY_IN_METAS.into())
    }

    fn set_variable(&mut self, _: Lifetime, _: &str, _: Option<Value>) -> Evaluated<()> {
        Err(ONLY_IN_METAS.into())
    }

    fn call(&mut self, _: &str, _: &[Value]) -> Evaluated {
        Err(ONLY_IN_METAS.into())
    }

    fn matches(&mut self, text: &str, pattern: &str) -> Evaluated<bool> {
        Ok(cached_caseless_pattern(pattern)?.is_match(text))
    }
}

impl Term {
    pub(super) fn evaluate(&self, environment: &mut dyn Environment) -> Evaluated {
        environment.enter()?;
        let value = self.value(environment);
        environment.leave();
        match value {
            Ok(Value::Text(text)) if text.len() > LONGEST_TEXT => {
                Err(format!("a text may have {} KiB", LONGEST_TEXT >> 10).into())
            }
            value => value,
        }
    }

    fn value(&self, environment: &mut dyn Environment) -> Evaluated {
        match self {
            Self::Number(number) => Ok(Value::Number(*number)),
            Self::Quoted(text) => Ok(Value::Text(text.clone())),
            Self::Word(word) => Ok(environment.word(word)),
            Self::Variable(lifetime, name) => {
                let name = name.evaluate(environment)?.text();
                environment.variable(*lifetime, &name)
            }
            Self::Assignment { lifetime, name, value } => {
                let name = name.evaluate(environment)?.text();
                let value = value.evaluate(environment)?;
                environment.set_variable(*lifetime, &name, Some(value.clone()))?;
                Ok(value)
            }
            Self::Call(function, arguments) => {
                let arguments: Evaluated<Vec<_>> = arguments.iter().map(|term| term.evaluate(environment)).collect();
                environment.call(function, &arguments?)
            }
            Self::Negation(inner) => Ok((-inner.evaluate(environment)?.number()?).into()),
            Self::Complement(inner) => Ok((!inner.evaluate(environment)?.integer()?).into()),
            Self::Chain(first, rest) => {
                let first = first.evaluate(environment)?;
                rest.iter().try_fold(first, |left, (operator, right)| operator.apply(left, right, environment))
            }
            Self::Index(of, index) => item_at(&of.evaluate(environment)?, &index.evaluate(environment)?),
            Self::Slice { of, from, to } => {
                let whole = of.evaluate(environment)?;
                let from = from.as_ref().map(|term| term.evaluate(environment)).transpose()?;
                let to = to.as_ref().map(|term| term.evaluate(environment)).transpose()?;
                slice(&whole, from, to)
            }
        }
    }
}

impl Operator {
    fn apply(self, left: Value, right: &Term, environment: &mut dyn Environment) -> Evaluated {
        match self {
            Self::And if !left.is_true() => return Ok(Value::FALSE),
            Self::Or if left.is_true() => return Ok(left),
            _ => {}
        }
        let right = right.evaluate(environment)?;
        let is_text = |value: &Value| matches!(value, Value::Text(_));
        Ok(match self {
            Self::And | Self::Or => right,
            Self::Equal => are_equal(&left, &right).into(),
            Self::NotEqual => (!are_equal(&left, &right)).into(),
            Self::Less => (left.number()? < right.number()?).into(),
            Self::LessOrEqual => (left.number()? <= right.number()?).into(),
            Self::Greater => (left.number()? > right.number()?).into(),
            Self::GreaterOrEqual => (left.number()? >= right.number()?).into(),
            Self::Matches => environment.matches(&left.text(), &right.text())?.into(),
            Self::Add if is_text(&left) => joined(&left, "", &right),
            Self::Add => (left.number()? + right.number()?).into(),
            // So a name such as Recharge-Norm-HitP needs no quotes.
            Self::Subtract if is_text(&left) && is_text(&right) => joined(&left, "-", &right),
            Self::Subtract => (left.number()? - right.number()?).into(),
            Self::Multiply => (left.number()? * right.number()?).into(),
            Self::Divide => (left.number()? / right.number()?).into(),
            Self::Remainder => (left.number()? % right.number()?).into(),
            Self::BitAnd => (left.integer()? & right.integer()?).into(),
            Self::BitOr => (left.integer()? | right.integer()?).into(),
            Self::BitXor => (left.integer()? ^ right.integer()?).into(),
            Self::ShiftLeft => left.integer()?.wrapping_shl(right.integer()?.cast_unsigned()).into(),
            Self::ShiftRight => left.integer()?.wrapping_shr(right.integer()?.cast_unsigned()).into(),
        })
    }
}

/// A text that is too long grows no further, and is refused when its chain ends.
fn joined(left: &Value, between: &str, right: &Value) -> Value {
    if left.text().len() > LONGEST_TEXT { left.clone() } else { format!("{left}{between}{right}").into() }
}

/// Text on the left equals whatever prints the same, in any letter case.
fn are_equal(left: &Value, right: &Value) -> bool {
    match left {
        Value::Text(text) => text.to_lowercase() == right.text().to_lowercase(),
        _ => left == right,
    }
}

/// An index below 0 counts from the end. `places` is one more than the length where an index may be the end.
fn place(index: &Value, length: usize, places: usize) -> Evaluated<usize> {
    let number = index.number()?.trunc();
    let from_start = if number < 0.0 { number + length as f64 } else { number };
    if (0.0..places as f64).contains(&from_start) {
        Ok(from_start as usize)
    } else {
        Err(format!("there is no place {index} among {length}").into())
    }
}

fn item_at(whole: &Value, index: &Value) -> Evaluated {
    match whole {
        Value::Dictionary(items) => Ok(items.get(&index.text()).into()),
        Value::List(items) => {
            let items = items.values();
            Ok(items[place(index, items.len(), items.len())?].clone())
        }
        Value::Text(text) => {
            let length = text.chars().count();
            Ok(text.chars().nth(place(index, length, length)?).map(String::from).into())
        }
        _ => Err(whole.is_not("a list, a dictionary or text")),
    }
}

fn slice(whole: &Value, from: Option<Value>, to: Option<Value>) -> Evaluated {
    let range = |length: usize| -> Evaluated<_> {
        let start = from.map_or(Ok(0), |index| place(&index, length, length + 1))?;
        let end = to.map_or(Ok(length), |index| place(&index, length, length + 1))?;
        Ok(start..end.max(start))
    };
    match whole {
        Value::List(items) => Value::list(items.values()[range(items.values().len())?].iter().cloned()),
        Value::Text(text) => {
            let letters: Vec<char> = text.chars().collect();
            Ok(String::from_iter(&letters[range(letters.len())?]).into())
        }
        _ => Err(whole.is_not("a list or text")),
    }
}
