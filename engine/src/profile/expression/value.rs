//! What an expression can come to.

use super::ExpressionError;
use super::error::LONGEST_TEXT;
use crate::nav::MapPoint;
use crate::space::Guid;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::cell::{Cell, Ref, RefCell};
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

/// In a list or a dictionary, with those in the lists and dictionaries inside it.
const MOST_ITEMS: usize = 10_000;
/// Of lists and dictionaries within each other.
const DEEPEST_COLLECTION: usize = 16;
/// .NET prints a number to this many digits, which hides most errors of rounding.
const PRINTED_DIGITS: usize = 15;

/// The value of an expression. Truth is the number 1, and falsehood 0.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Value {
    Number(f64),
    Text(Arc<str>),
    List(Collection),
    /// Its keys are texts.
    Dictionary(Collection),
    Coordinates(MapPoint),
    Object(Guid),
    Stopwatch(Rc<Stopwatch>),
    /// A control in one of a meta's views.
    Control {
        view: Arc<str>,
        name: Arc<str>,
    },
}

/// Measures time on a clock that it is handed.
#[derive(Debug, Default, PartialEq)]
pub struct Stopwatch {
    earlier_runs: Cell<Duration>,
    started_at: Cell<Option<Duration>>,
}

impl Stopwatch {
    /// Starts it or stops it. It keeps what it has measured.
    pub fn set_running(&self, is_running: bool, now: Duration) {
        self.earlier_runs.set(self.elapsed(now));
        self.started_at.set(is_running.then_some(now));
    }

    /// How long it has run in all.
    pub fn elapsed(&self, now: Duration) -> Duration {
        self.earlier_runs.get() + self.started_at.get().map_or(Duration::ZERO, |start| now.saturating_sub(start))
    }
}

/// The items of a list or a dictionary, in the order of their adding. Its clones are the same collection.
#[derive(Debug, Clone, Default)]
pub struct Collection(Rc<RefCell<Items>>);

#[derive(Debug, Default)]
struct Items {
    values: Vec<Value>,
    /// One for each value in a dictionary, and none in a list.
    keys: IndexSet<Arc<str>, FxBuildHasher>,
}

/// A list can be made ever deeper from within, so it is taken apart without recursion.
impl Drop for Items {
    fn drop(&mut self) {
        while let Some(value) = self.values.pop() {
            if let Value::List(inner) | Value::Dictionary(inner) = value
                && let Some(inner) = Rc::into_inner(inner.0)
            {
                self.values.append(&mut inner.into_inner().values);
            }
        }
    }
}

impl PartialEq for Collection {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Collection {
    /// A list's items, or a dictionary's values.
    pub fn values(&self) -> Ref<'_, [Value]> {
        Ref::map(self.0.borrow(), |items| items.values.as_slice())
    }

    /// A dictionary's keys.
    pub fn keys(&self) -> Vec<Arc<str>> {
        self.0.borrow().keys.iter().cloned().collect()
    }

    /// The place of a dictionary's key.
    pub fn position(&self, key: &str) -> Option<usize> {
        self.0.borrow().keys.get_index_of(key)
    }

    /// The value of a dictionary's key.
    pub fn get(&self, key: &str) -> Option<Value> {
        self.position(key).map(|index| self.values()[index].clone())
    }

    /// Puts an item in a list, at its end if the index is beyond that.
    pub fn insert(&self, index: usize, value: Value) -> Result<(), ExpressionError> {
        let length = self.values().len();
        self.check_fits(&value, 1, &mut MOST_ITEMS.saturating_sub(length))?;
        self.0.borrow_mut().values.insert(index.min(length), value);
        Ok(())
    }

    /// Gives a dictionary's key a value, and says whether it had one. Such a key keeps its place.
    pub fn set(&self, key: Arc<str>, value: Value) -> Result<bool, ExpressionError> {
        let Some(index) = self.position(&key) else {
            self.insert(usize::MAX, value)?;
            self.0.borrow_mut().keys.insert(key);
            return Ok(false);
        };
        let others = self.values().len() - 1;
        self.check_fits(&value, 1, &mut MOST_ITEMS.saturating_sub(others))?;
        self.0.borrow_mut().values[index] = value;
        Ok(true)
    }

    /// Takes out the item at a place, with its key.
    pub fn remove(&self, index: usize) -> Option<Value> {
        let mut items = self.0.borrow_mut();
        items.keys.shift_remove_index(index);
        (index < items.values.len()).then(|| items.values.remove(index))
    }

    /// Takes out all items.
    pub fn clear(&self) {
        self.0.take();
    }

    fn check_fits(&self, value: &Value, depth: usize, room: &mut usize) -> Result<(), ExpressionError> {
        *room = room.checked_sub(1).ok_or_else(|| format!("a list or a dictionary may have {MOST_ITEMS} items"))?;
        let (Value::List(inner) | Value::Dictionary(inner)) = value else { return Ok(()) };
        if inner == self {
            return Err("a list or a dictionary cannot hold itself".into());
        }
        if depth >= DEEPEST_COLLECTION {
            return Err(format!("lists and dictionaries may be nested {DEEPEST_COLLECTION} deep").into());
        }
        inner.values().iter().try_for_each(|item| self.check_fits(item, depth + 1, room))
    }
}

impl Value {
    /// It is also what a variable has before it is set, and what a search gives that finds nothing.
    pub const FALSE: Self = Self::Number(0.0);
    /// What a comparison gives that holds.
    pub const TRUE: Self = Self::Number(1.0);

    /// A new list.
    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Result<Self, ExpressionError> {
        let list = Collection::default();
        for item in items {
            list.insert(usize::MAX, item.into())?;
        }
        Ok(Self::List(list))
    }

    /// A new dictionary.
    pub fn dictionary<K: Into<Arc<str>>>(items: impl IntoIterator<Item = (K, Self)>) -> Result<Self, ExpressionError> {
        let dictionary = Collection::default();
        for (key, value) in items {
            dictionary.set(key.into(), value)?;
        }
        Ok(Self::Dictionary(dictionary))
    }

    /// Anything but 0 and empty text.
    pub fn is_true(&self) -> bool {
        match self {
            Self::Number(number) => *number != 0.0,
            Self::Text(text) => !text.is_empty(),
            _ => true,
        }
    }

    /// It is an error if it is no number.
    pub fn number(&self) -> Result<f64, ExpressionError> {
        if let Self::Number(number) = self { Ok(*number) } else { Err(self.is_not("a number")) }
    }

    /// The low 32 bits of the nearest whole number, so that an id is the same with a sign and without.
    pub fn integer(&self) -> Result<i32, ExpressionError> {
        Ok(self.number()?.round_ties_even() as i64 as i32)
    }

    /// Itself if it is text, and otherwise as it prints.
    pub fn text(&self) -> Arc<str> {
        if let Self::Text(text) = self { text.clone() } else { self.to_string().into() }
    }

    /// The error for a value of the wrong type.
    pub fn is_not(&self, wanted: &str) -> ExpressionError {
        let shown: String = self.to_string().chars().take(40).collect();
        let quote = if matches!(self, Self::Text(_)) { "\"" } else { "" };
        format!("expected {wanted}, but found {quote}{shown}{quote}").into()
    }

    fn print(&self, out: &mut String, depth: usize) {
        match self {
            Self::Number(number) => {
                let rounded = format!("{number:.*e}", PRINTED_DIGITS - 1).parse().unwrap_or(*number);
                // Adding zero drops the sign of a negative zero.
                *out += &(rounded + 0.0).to_string();
            }
            Self::Text(text) => *out += text,
            Self::List(items) | Self::Dictionary(items) => {
                out.push('[');
                for (index, value) in items.values().iter().enumerate() {
                    if out.len() > LONGEST_TEXT || depth > DEEPEST_COLLECTION {
                        break;
                    }
                    if index > 0 {
                        out.push(',');
                    }
                    if let Some(key) = items.0.borrow().keys.get_index(index) {
                        *out += &format!("{key}=>");
                    }
                    value.print(out, depth + 1);
                }
                out.push(']');
            }
            Self::Coordinates(MapPoint { east, north, height }) => {
                let north_or_south = if *north < 0.0 { 'S' } else { 'N' };
                let east_or_west = if *east < 0.0 { 'W' } else { 'E' };
                *out += &format!("{:.2}{north_or_south}, {:.2}{east_or_west}, {height:.2}Z", north.abs(), east.abs());
            }
            Self::Object(guid) => *out += &guid.to_string(),
            Self::Stopwatch(_) => *out += "a stopwatch",
            Self::Control { view, name } => *out += &format!("{name} in {view}"),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.print(&mut text, 0);
        f.write_str(&text)
    }
}

macro_rules! from_numbers {
    ($($number:ty),*) => {$(
        impl From<$number> for Value {
            fn from(number: $number) -> Self {
                Self::Number(number as f64)
            }
        }
    )*};
}
from_numbers!(f64, f32, i32, i64, u16, u32, usize);

impl From<bool> for Value {
    fn from(is_true: bool) -> Self {
        if is_true { Self::TRUE } else { Self::FALSE }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<Guid> for Value {
    fn from(object: Guid) -> Self {
        Self::Object(object)
    }
}

/// What is not there is 0.
impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(found: Option<T>) -> Self {
        found.map_or(Self::FALSE, T::into)
    }
}
