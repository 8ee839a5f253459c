//! The language of `query` and of the interface's filter.

mod parsing;
#[cfg(test)]
mod tests;
mod unseen;

pub(crate) use unseen::Unseen;

use crate::packets::{OUTER_OPCODE, is_message, name_and_number};
use crate::triage::Entry;
use acdream_engine::probe::fields;
use std::cmp::Ordering;

pub(crate) const HELP: &str = "\
Filters (all terms must hold; letter case does not matter):
  [resolve]  tag=pes,say    a tag, or any of several
  0xA9B47900                an id anywhere, or a part of that entity
  hit=yes  cause!=attach    a field; ids and numbers compare as numbers
  bspR<0.05  line>=200      also <=, > and >=; `line` is the line's number
  note~multipart            a field that contains some text
  door  \"two words\"         text anywhere
  !TERM                     the opposite
  TERMS or TERMS            either side
  (TERMS or TERMS) TERM     a group";

/// The opcodes of `GameEvent` and `GameAction`.
const OUTER_OPCODES: [u64; 2] = [0xF7B0, 0xF7B1];

#[derive(Debug, Clone, PartialEq)]
enum Value {
    Id(u64),
    Number(f64),
    Text(String),
}

#[derive(Debug, Clone, PartialEq)]
enum Test {
    /// Holds if the field compares to the value in one of these ways.
    Compare(&'static [Ordering], Value),
    Contains(String),
}

#[derive(Debug, Clone, PartialEq)]
enum Term {
    Tags(Vec<String>),
    Id(u64),
    Text(String),
    Field(String, Test),
    Not(Box<Term>),
    Group(Filter),
}

/// Alternatives, each of terms that must all hold. The default lets everything through.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Filter {
    pub text: String,
    alternatives: Vec<Vec<Term>>,
}

fn id(text: &[u8]) -> Option<u64> {
    let [b'0', b'x' | b'X', digits @ ..] = text else { return None };
    u64::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
}

/// Every `0x` number in a text.
pub(crate) fn ids(text: &[u8]) -> impl Iterator<Item = u64> {
    memchr::memchr2_iter(b'x', b'X', text).filter_map(|at| {
        let digits = text[at + 1..].iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
        id(&text[at.checked_sub(1)?..=at + digits])
    })
}

/// A comma may stand for the point, as the C# client prints one field in the machine's language.
fn number(text: &[u8]) -> Option<f64> {
    let text = str::from_utf8(text).ok()?;
    text.parse().ok().or_else(|| text.replacen(',', ".", 1).parse().ok())
}

fn contains(text: &[u8], wanted: &str) -> bool {
    let Some(first) = wanted.as_bytes().first() else { return true };
    if !wanted.is_ascii() {
        return String::from_utf8_lossy(text).to_lowercase().contains(wanted);
    }
    let is_at =
        |at: usize| text[at..].get(..wanted.len()).is_some_and(|part| part.eq_ignore_ascii_case(wanted.as_bytes()));
    memchr::memchr2_iter(*first, first.to_ascii_uppercase(), text).any(is_at)
}

/// Probes print some answers as `yes` and `no`, and others as `True` and `False`.
fn truth(text: &[u8]) -> Option<bool> {
    let is = |word: &[u8]| text.eq_ignore_ascii_case(word);
    if is(b"yes") || is(b"true") { Some(true) } else { (is(b"no") || is(b"false")).then_some(false) }
}

fn unquoted(text: &[u8]) -> &[u8] {
    if let [b'"', inner @ .., b'"'] = text { inner } else { text }
}

/// Names are compared in this form, so that `HEAD_WEAR` is `HeadWear`.
fn without_underscores(name: &[u8]) -> Vec<u8> {
    name.iter().filter(|letter| **letter != b'_').map(u8::to_ascii_lowercase).collect()
}

/// In a message, a key that has a name is known by its number too, and `dir` as `packets --json` spells it.
fn is_key_in_message(key: &[u8], wanted: &str) -> bool {
    match name_and_number(key) {
        Some((name, number)) => name.eq_ignore_ascii_case(wanted.as_bytes()) || number == wanted.as_bytes(),
        None => key.eq_ignore_ascii_case(wanted.as_bytes()) || key == b"dir" && wanted == "direction",
    }
}

/// `equipment` does for the one tag that has a space in it.
fn is_tag(tag: &[u8], wanted: &str) -> bool {
    let short = tag.split(|byte| *byte == b':').next().unwrap_or_default();
    [tag, short].iter().any(|form| form.eq_ignore_ascii_case(wanted.as_bytes()))
}

impl Test {
    /// In a message, a value that has a name is compared by its number with a number, and by its name with text.
    fn holds_in_message(&self, field: &[u8]) -> bool {
        let Some((name, number)) = name_and_number(field) else { return self.holds(field) };
        match self {
            Self::Compare(_, Value::Id(_) | Value::Number(_)) => self.holds(number),
            Self::Compare(ways, Value::Text(wanted)) => {
                let is_same = without_underscores(name) == without_underscores(wanted.as_bytes());
                self.holds(field) && ways.contains(&Ordering::Equal) || is_same == ways.contains(&Ordering::Equal)
            }
            Self::Contains(wanted) => {
                let wanted = without_underscores(wanted.as_bytes());
                memchr::memmem::find(&without_underscores(field), &wanted).is_some()
            }
        }
    }

    fn holds(&self, field: &[u8]) -> bool {
        let (ways, value) = match self {
            Self::Contains(text) => return contains(field, text),
            Self::Compare(ways, value) => (ways, value),
        };
        let order = match value {
            Value::Id(wanted) => {
                id(field).or_else(|| str::from_utf8(field).ok()?.parse().ok()).map(|id| id.cmp(wanted))
            }
            Value::Number(wanted) => {
                number(field).or_else(|| Some(id(field)? as f64)).and_then(|number| number.partial_cmp(wanted))
            }
            Value::Text(wanted) => {
                let is_same = unquoted(field).len() == wanted.len() && contains(field, wanted);
                let means_same = || truth(wanted.as_bytes()).is_some_and(|wanted| truth(field) == Some(wanted));
                (is_same || means_same()).then_some(Ordering::Equal)
            }
        };
        // What cannot be compared is only unequal.
        order.map_or(**ways == [Ordering::Less, Ordering::Greater], |order| ways.contains(&order))
    }
}

impl Term {
    fn holds(&self, entry: &Entry<'_>) -> bool {
        match self {
            Self::Not(term) => !term.holds(entry),
            Self::Group(filter) => filter.matches(entry),
            Self::Tags(tags) => tags.iter().any(|tag| is_tag(entry.tag, tag)),
            Self::Id(wanted) => ids(entry.text).any(|id| id == *wanted || id >> 8 == *wanted && *wanted > 0xFFFF),
            Self::Text(text) => contains(entry.text, text),
            Self::Field(key, test) if key == "line" => test.holds(entry.line.to_string().as_bytes()),
            Self::Field(key, test) if key == "tag" => test.holds(entry.tag),
            Self::Field(key, test @ Test::Compare(_, Value::Id(opcode)))
                if key == "opcode" && OUTER_OPCODES.contains(opcode) && is_message(entry) =>
            {
                let field = |key: &str| fields(entry.text).find(|field| field.key == key.as_bytes());
                field(OUTER_OPCODE).or_else(|| field("opcode")).is_some_and(|field| test.holds(field.value))
            }
            Self::Field(key, test) if is_message(entry) => {
                fields(entry.text).any(|field| is_key_in_message(field.key, key) && test.holds_in_message(field.value))
            }
            Self::Field(key, test) => {
                self.may_hold(entry.text)
                    && fields(entry.text)
                        .any(|field| field.key.eq_ignore_ascii_case(key.as_bytes()) && test.holds(field.value))
            }
        }
    }

    /// Splitting a record into fields is slow, so most are turned away by a look at what follows the key.
    fn may_hold(&self, text: &[u8]) -> bool {
        let Self::Field(key, test) = self else { return true };
        memchr::memchr_iter(b'=', text).any(|at| {
            let has_key = at >= key.len() && text[at - key.len()..at].eq_ignore_ascii_case(key.as_bytes());
            has_key && fields(&text[at - key.len()..]).next().is_some_and(|field| test.holds(field.value))
        })
    }
}

impl Filter {
    /// Text anywhere, whatever it looks like.
    pub(crate) fn of_text(text: &str) -> Self {
        Self { text: text.into(), alternatives: vec![vec![Term::Text(text.to_lowercase())]] }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.alternatives.is_empty()
    }

    pub(crate) fn matches(&self, entry: &Entry<'_>) -> bool {
        self.is_empty() || self.alternatives.iter().any(|terms| terms.iter().all(|term| term.holds(entry)))
    }
}
