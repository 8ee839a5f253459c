//! The language of `query` and of the interface's filter.

mod needles;
mod parsing;
mod pattern;
mod sieve;
#[cfg(test)]
mod tests;
mod unseen;

pub(crate) use needles::Needles;
pub(crate) use sieve::Sieve;
pub(crate) use unseen::{Unseen, value_of};

use crate::packets::{OUTER_OPCODE, is_message, name_and_number};
use crate::triage::Entry;
use acdream_engine::probe::{PartId, fields};
use pattern::Pattern;
use std::cmp::Ordering;

pub(crate) const HELP: &str = "\
Filters (all terms must hold; letter case does not matter):
  [resolve]  tag=pes,say    a tag, or any of several
  0xA9B47900                an id anywhere, or a part of that entity
  hit=yes  cause!=attach    a field; ids and numbers compare as numbers
  bspR<0.05  line>=200      also <=, > and >=; `line` is the line's number
  out.z>11                  a part of a vector: x, y, z or w
  note~multipart            a field that contains some text
  door  \"two words\"         text anywhere
  /0x7D6.*hit/  name~/^Mud/ a regular expression, anywhere or in a field
  !TERM                     the opposite
  TERMS or TERMS            either side
  (TERMS or TERMS) TERM     a group";

/// Smaller numbers are opcodes and flags, and not ids.
pub(crate) const LEAST_ID: u64 = 0x1_0000;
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
    Matches(Pattern),
}

#[derive(Debug, Clone, PartialEq)]
enum Term {
    Tags(Vec<String>),
    /// Any of these. They are in order.
    Ids(Vec<u64>),
    Text(String),
    Pattern(Pattern),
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

/// Names are compared in this form, so that `HEAD_WEAR` and `"head wear"` are `HeadWear`.
fn without_underscores(name: &[u8]) -> Vec<u8> {
    name.iter().filter(|letter| !b"_ '-,.:!".contains(letter)).map(u8::to_ascii_lowercase).collect()
}

/// In a message, a key that has a name is known by its number too, and `dir` and `conn` as `packets --json` spells them.
fn is_key_in_message(key: &[u8], wanted: &str) -> bool {
    match name_and_number(key) {
        Some((name, number)) => name.eq_ignore_ascii_case(wanted.as_bytes()) || number == wanted.as_bytes(),
        None => {
            key.eq_ignore_ascii_case(wanted.as_bytes())
                || matches!((key, wanted), (b"dir", "direction") | (b"conn", "connection"))
        }
    }
}

/// A key without the `.x`, `.y`, `.z` or `.w` that chooses a part of a vector.
fn without_part(key: &str) -> &str {
    key.strip_suffix(['x', 'y', 'z', 'w']).and_then(|rest| rest.strip_suffix('.')).unwrap_or(key)
}

/// The part of a value that a key chooses, or all of it. A rotation is printed with its `w` first.
fn part_of<'a>(value: &'a [u8], key: &str) -> Option<&'a [u8]> {
    let Some(letter) = key.as_bytes()[without_part(key).len()..].last() else { return Some(value) };
    let mut parts = value.strip_prefix(b"(")?.strip_suffix(b")")?.split(|byte| *byte == b',');
    let letters: &[u8] = if parts.clone().count() == 4 { b"wxyz" } else { b"xyz" };
    parts.nth(letters.iter().position(|own| own == letter)?).map(<[u8]>::trim_ascii)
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
            Self::Matches(pattern) => pattern.is_match(name),
            Self::Contains(wanted) => {
                let wanted = without_underscores(wanted.as_bytes());
                memchr::memmem::find(&without_underscores(field), &wanted).is_some()
            }
        }
    }

    fn holds(&self, field: &[u8]) -> bool {
        let (ways, value) = match self {
            Self::Contains(text) => return contains(field, text),
            Self::Matches(pattern) => return pattern.is_match(unquoted(field)),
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
            Self::Ids(wanted) => {
                let is_wanted = |id: u64| wanted.binary_search(&id).is_ok();
                let is_part_of_wanted = |id: u64| {
                    let entity = PartId(id).object().0;
                    entity >= LEAST_ID && is_wanted(entity)
                };
                ids(entry.text).any(|id| is_wanted(id) || is_part_of_wanted(id))
            }
            Self::Pattern(pattern) => pattern.is_match(entry.text),
            Self::Text(text) => contains(entry.text, text),
            Self::Field(key, test) if key == "line" => test.holds(entry.line.to_string().as_bytes()),
            Self::Field(key, test) if key == "tag" => test.holds(entry.tag),
            Self::Field(key, test @ Test::Compare(_, Value::Id(opcode)))
                if key == "opcode" && OUTER_OPCODES.contains(opcode) && is_message(entry) =>
            {
                let field = |key: &str| fields(entry.text).find(|field| field.key == key.as_bytes());
                field(OUTER_OPCODE).or_else(|| field("opcode")).is_some_and(|field| test.holds(field.value))
            }
            Self::Field(key, test) if is_message(entry) => fields(entry.text).any(|field| {
                is_key_in_message(field.key, without_part(key))
                    && part_of(field.value, key).is_some_and(|value| test.holds_in_message(value))
            }),
            Self::Field(key, test) => {
                let name = without_part(key).as_bytes();
                let holds = |value| part_of(value, key).is_some_and(|value| test.holds(value));
                // Splitting a record into fields is slow, so most are turned away by a look at what follows the key.
                let may_hold = memchr::memchr_iter(b'=', entry.text).any(|at| {
                    let has_key = at >= name.len() && entry.text[at - name.len()..at].eq_ignore_ascii_case(name);
                    has_key && fields(&entry.text[at - name.len()..]).next().is_some_and(|field| holds(field.value))
                });
                may_hold && fields(entry.text).any(|field| field.key.eq_ignore_ascii_case(name) && holds(field.value))
            }
        }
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
