//! Evaluates expressions for a meta: its variables, and the bounds on its work.

use super::Macro;
use super::functions::Function;
use crate::driver::{Failure, Store, StoreError};
use crate::nav::MapPoint;
use crate::profile::Pattern;
use crate::profile::expression::Evaluated;
use crate::profile::expression::{Environment, Expression, ExpressionError, Lifetime, Value, cached_caseless_pattern};
use crate::space::Guid;
use serde_json::json;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::time::Duration;

/// The name under which the `store` of botctl's shell finds the variables that are kept.
const STORE: &str = "macro";
const MOST_VARIABLES: usize = 10_000;
/// For all that one macro evaluates in a tick. A term is one step, and what is dearer counts for more.
const MOST_STEPS: usize = 200_000;
const STEPS_TO_READ_A_STORE: usize = 100;
const STEPS_TO_WRITE_A_STORE: usize = 2_000;
/// Of terms within terms, counting through the functions and commands that evaluate text.
const DEEPEST_EVALUATION: usize = 128;

#[derive(Default)]
pub(super) struct Evaluation {
    variables: RefCell<BTreeMap<String, Value>>,
    /// The tick in which steps were last spent, and how many.
    steps: Cell<(Duration, usize)>,
    depth: Cell<usize>,
    /// The lists and dictionaries that have come from a store, which a function may change in place.
    borrowed: RefCell<Vec<Borrowed>>,
}

struct Borrowed {
    lifetime: Lifetime,
    name: String,
    value: Value,
    as_stored: serde_json::Value,
}

impl From<ExpressionError> for Failure {
    fn from(error: ExpressionError) -> Self {
        Self::Invalid(error.to_string())
    }
}

impl From<Failure> for ExpressionError {
    fn from(failure: Failure) -> Self {
        failure.to_string().into()
    }
}

impl From<StoreError> for ExpressionError {
    fn from(error: StoreError) -> Self {
        error.to_string().into()
    }
}

impl Macro {
    fn evaluation(&self) -> &Evaluation {
        &self.memory().evaluation
    }

    /// Evaluates an expression as the meta would, with the same variables.
    pub fn evaluate(&self, text: &str) -> Evaluated {
        let value = Expression::cached(text)?.evaluate(&mut InMeta(self));
        if self.evaluation().depth.get() == 0 {
            self.store_borrowed()?;
        }
        value
    }

    /// Counts work against this tick's limit.
    pub(super) fn spend(&self, steps: usize) -> Evaluated<()> {
        let now = self.bot().now();
        let (tick, earlier) = self.evaluation().steps.get();
        let spent = steps + if tick == now { earlier } else { 0 };
        self.evaluation().steps.set((now, spent));
        if spent > MOST_STEPS {
            Err(format!("expressions may take {MOST_STEPS} steps at a time").into())
        } else {
            Ok(())
        }
    }

    /// A regular expression may have had to be compiled, which takes longer the larger it is.
    pub(super) fn spend_on_pattern(&self, pattern: Evaluated<Pattern>) -> Evaluated<Pattern> {
        const FEWEST_STEPS: usize = 200;
        const BYTES_IN_A_STEP: usize = 1 << 10;
        let size = pattern.as_ref().map_or(0, Pattern::size);
        self.spend(FEWEST_STEPS.max(size / BYTES_IN_A_STEP))?;
        pattern
    }

    fn store(&self, lifetime: Lifetime) -> Evaluated<Store> {
        let character = self.bot().character_name().ok_or("the character is not in the world")?;
        Ok(self.bot().store(STORE, (lifetime == Lifetime::Persistent).then_some(character.as_str())))
    }

    pub(super) fn variable(&self, lifetime: Lifetime, name: &str) -> Evaluated<Option<Value>> {
        if lifetime == Lifetime::Session {
            return Ok(self.evaluation().variables.borrow().get(name).cloned());
        }
        let mut borrowed = self.evaluation().borrowed.borrow_mut();
        if let Some(known) = borrowed.iter().find(|known| known.lifetime == lifetime && known.name == name) {
            return Ok(Some(known.value.clone()));
        }
        self.spend(STEPS_TO_READ_A_STORE)?;
        let Some(as_stored) = self.store(lifetime)?.get_now(name)? else {
            return Ok(None);
        };
        let value = from_json(&as_stored)?;
        if matches!(value, Value::List(_) | Value::Dictionary(_)) {
            borrowed.push(Borrowed { lifetime, name: name.into(), value: value.clone(), as_stored });
        }
        Ok(Some(value))
    }

    /// Gives a variable a value, or takes its value away.
    pub(super) fn set_variable(&self, lifetime: Lifetime, name: &str, value: Option<Value>) -> Evaluated<()> {
        if lifetime != Lifetime::Session {
            self.spend(STEPS_TO_WRITE_A_STORE)?;
            self.evaluation().borrowed.borrow_mut().retain(|known| known.lifetime != lifetime || known.name != name);
            let json = value.map(|value| self.as_json(&value, 0)).transpose()?;
            return Ok(self.store(lifetime)?.set_now(name, json)?);
        }
        let mut variables = self.evaluation().variables.borrow_mut();
        match value {
            Some(_) if variables.len() >= MOST_VARIABLES && !variables.contains_key(name) => {
                return Err(format!("there may be {MOST_VARIABLES} variables").into());
            }
            Some(value) => variables.insert(name.into(), value),
            None => variables.remove(name),
        };
        Ok(())
    }

    pub(super) fn variable_names(&self, lifetime: Lifetime) -> Evaluated<Vec<String>> {
        if lifetime == Lifetime::Session {
            return Ok(self.evaluation().variables.borrow().keys().cloned().collect());
        }
        Ok(self.store(lifetime)?.keys_now()?)
    }

    pub(super) fn clear_variables(&self, lifetime: Lifetime) -> Evaluated<()> {
        self.variable_names(lifetime)?.iter().try_for_each(|name| self.set_variable(lifetime, name, None))
    }

    /// Sets a variable for each group of a regular expression that has matched.
    pub(super) fn keep_captures(&self, groups: Vec<(String, Option<&str>)>) -> Evaluated<()> {
        for (name, text) in groups {
            self.set_variable(Lifetime::Session, &format!("capturegroup_{name}"), text.map(Value::from))?;
        }
        Ok(())
    }

    fn store_borrowed(&self) -> Evaluated<()> {
        for Borrowed { lifetime, name, value, as_stored } in self.evaluation().borrowed.take() {
            if self.as_json(&value, 0)? != as_stored {
                self.set_variable(lifetime, &name, Some(value))?;
            }
        }
        Ok(())
    }

    /// Numbers, texts and lists are stored as themselves, and the rest behind the name of its type.
    fn as_json(&self, value: &Value, depth: usize) -> Evaluated<serde_json::Value> {
        self.spend(1)?;
        if depth > crate::driver::DEEPEST_VALUE {
            return Err(StoreError::TooDeep.into());
        }
        let each = |values: &[Value]| -> Evaluated<Vec<_>> {
            values.iter().map(|value| self.as_json(value, depth + 1)).collect()
        };
        Ok(match value {
            Value::Number(number) if number.is_finite() => json!(number),
            Value::Text(text) => json!(**text),
            Value::List(items) => each(&items.values())?.into(),
            Value::Dictionary(items) => {
                let keys: Vec<String> = items.keys().iter().map(|key| key.to_string()).collect();
                json!({ "dictionary": serde_json::Map::from_iter(keys.into_iter().zip(each(&items.values())?)) })
            }
            Value::Coordinates(point) => json!({ "coordinates": [point.east, point.north, point.height] }),
            Value::Object(guid) => json!({ "object": guid.0 }),
            _ => return Err(value.is_not("a value that can be kept")),
        })
    }
}

fn from_json(json: &serde_json::Value) -> Evaluated {
    if let Some(items) = json["dictionary"].as_object() {
        let items = items.iter().map(|(key, item)| Ok((key.as_str(), from_json(item)?)));
        return Value::dictionary(items.collect::<Evaluated<Vec<_>>>()?);
    }
    if let Ok([east, north, height]) = serde_json::from_value::<[f64; 3]>(json["coordinates"].clone()) {
        return Ok(Value::Coordinates(MapPoint { east, north, height }));
    }
    if let Ok(id) = serde_json::from_value(json["object"].clone()) {
        return Ok(Guid(id).into());
    }
    match json {
        serde_json::Value::Bool(is_true) => Ok((*is_true).into()),
        serde_json::Value::Number(number) => Ok(number.as_f64().into()),
        serde_json::Value::String(text) => Ok(text.as_str().into()),
        serde_json::Value::Array(items) => Value::list(items.iter().map(from_json).collect::<Evaluated<Vec<_>>>()?),
        _ => Err("a kept variable has a value that no meta gave it".into()),
    }
}

struct InMeta<'a>(&'a Macro);

impl Environment for InMeta<'_> {
    fn variable(&mut self, lifetime: Lifetime, name: &str) -> Evaluated {
        Ok(self.0.variable(lifetime, name)?.into())
    }

    fn set_variable(&mut self, lifetime: Lifetime, name: &str, value: Option<Value>) -> Evaluated<()> {
        self.0.set_variable(lifetime, name, value)
    }

    fn call(&mut self, function: &str, arguments: &[Value]) -> Evaluated {
        Function::named(function).ok_or_else(|| format!("there is no function {function}[]"))?.call(self.0, arguments)
    }

    fn matches(&mut self, text: &str, pattern: &str) -> Evaluated<bool> {
        let pattern = self.0.spend_on_pattern(cached_caseless_pattern(pattern))?;
        let Some(groups) = pattern.captures(text) else { return Ok(false) };
        self.0.keep_captures(groups).map(|()| true)
    }

    fn enter(&mut self) -> Evaluated<()> {
        self.0.spend(1)?;
        let depth = &self.0.evaluation().depth;
        if depth.get() >= DEEPEST_EVALUATION {
            return Err(format!("expressions may call each other {DEEPEST_EVALUATION} deep").into());
        }
        depth.update(|depth| depth + 1);
        Ok(())
    }

    fn leave(&mut self) {
        self.0.evaluation().depth.update(|depth| depth - 1);
    }
}
