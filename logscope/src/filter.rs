//! The language of `query` and of the interface's filter.

use crate::packets::{is_message, name_and_number};
use crate::triage::Entry;
use acdream_engine::probe::fields;
use anyhow::{Context, ensure};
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
  TERMS or TERMS            either side";

const LONGEST: usize = 4096;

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

fn unquoted(text: &[u8]) -> &[u8] {
    if let [b'"', inner @ .., b'"'] = text { inner } else { text }
}

/// Names are compared in this form, so that `HEAD_WEAR` is `HeadWear`.
fn without_underscores(name: &[u8]) -> Vec<u8> {
    name.iter().filter(|letter| **letter != b'_').map(u8::to_ascii_lowercase).collect()
}

/// In a message, a key that has a name is known by its number too.
fn is_key_in_message(key: &[u8], wanted: &str) -> bool {
    match name_and_number(key) {
        Some((name, number)) => name.eq_ignore_ascii_case(wanted.as_bytes()) || number == wanted.as_bytes(),
        None => key.eq_ignore_ascii_case(wanted.as_bytes()),
    }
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
                (unquoted(field).len() == wanted.len() && contains(field, wanted)).then_some(Ordering::Equal)
            }
        };
        // What cannot be compared is only unequal.
        order.map_or(**ways == [Ordering::Less, Ordering::Greater], |order| ways.contains(&order))
    }
}

impl Term {
    fn parse(word: &str) -> anyhow::Result<Self> {
        use Ordering::*;
        const OPERATORS: [(&str, &[Ordering]); 8] = [
            ("==", &[Equal]),
            ("!=", &[Less, Greater]),
            ("<=", &[Less, Equal]),
            (">=", &[Greater, Equal]),
            ("=", &[Equal]),
            ("<", &[Less]),
            (">", &[Greater]),
            ("~", &[]),
        ];
        let plain = |text: &str| String::from_utf8_lossy(unquoted(text.as_bytes())).into_owned();
        if let Some(rest) = word.strip_prefix('!').filter(|rest| !rest.starts_with(['=', '!'])) {
            ensure!(!rest.is_empty(), "`!` goes directly before a term");
            return Ok(Self::Not(Box::new(Self::parse(rest)?)));
        }
        if let Some(tag) = word.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            return Ok(Self::Tags(vec![tag.into()]));
        }
        let (key, rest) = word.split_at(word.find(['=', '!', '<', '>', '~', '"']).unwrap_or(word.len()));
        let Some((sign, ways)) = OPERATORS.into_iter().find(|(sign, _)| rest.starts_with(sign) && word != "->") else {
            return Ok(id(word.as_bytes()).map_or_else(|| Self::Text(plain(word)), Self::Id));
        };
        let value = &rest[sign.len()..];
        ensure!(
            !key.is_empty() && !value.is_empty(),
            "`{word}` needs a field before `{sign}` and a value after it, with no spaces"
        );
        let tags = || Self::Tags(plain(value).split(',').map(|tag| tag.trim_matches(['[', ']']).into()).collect());
        let typed = id(value.as_bytes())
            .map(Value::Id)
            .or_else(|| number(value.as_bytes()).filter(|number| !number.is_nan()).map(Value::Number));
        Ok(match (key, sign) {
            ("tag", "=" | "==") => tags(),
            ("tag", "!=") => Self::Not(Box::new(tags())),
            (_, "~") => Self::Field(key.into(), Test::Contains(plain(value))),
            (_, "=" | "==" | "!=") => {
                Self::Field(key.into(), Test::Compare(ways, typed.unwrap_or_else(|| Value::Text(plain(value)))))
            }
            _ => Self::Field(
                key.into(),
                Test::Compare(ways, typed.with_context(|| format!("`{word}` needs a number after `{sign}`"))?),
            ),
        })
    }

    fn holds(&self, entry: &Entry<'_>) -> bool {
        match self {
            Self::Not(term) => !term.holds(entry),
            Self::Tags(tags) => {
                // `equipment` does for the one tag that has a space in it.
                let short = entry.tag.split(|byte| *byte == b':').next().unwrap_or_default();
                tags.iter().any(|tag| [entry.tag, short].iter().any(|form| form.eq_ignore_ascii_case(tag.as_bytes())))
            }
            Self::Id(wanted) => ids(entry.text).any(|id| id == *wanted || id >> 8 == *wanted && *wanted > 0xFFFF),
            Self::Text(text) => contains(entry.text, text),
            Self::Field(key, test) if key == "line" => test.holds(entry.line.to_string().as_bytes()),
            Self::Field(key, test) if key == "tag" => test.holds(entry.tag),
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

impl std::str::FromStr for Filter {
    type Err = anyhow::Error;
    fn from_str(text: &str) -> anyhow::Result<Self> {
        ensure!(text.len() <= LONGEST, "a filter may have {LONGEST} bytes");
        ensure!(text.matches('"').count().is_multiple_of(2), "a quote in the filter is not closed");
        let lower = text.to_lowercase();
        let words = fields(lower.as_bytes())
            .map(|field| [field.key, if field.key.is_empty() { b"" } else { b"=" }, field.value].concat());
        let words: Vec<String> =
            words.map(|word| String::from_utf8_lossy(&word).into()).filter(|word| word != "and").collect();
        ensure!(
            !lower.split_whitespace().any(|word| word == "="),
            "`=` goes between a field and a value, with no spaces"
        );
        let alternative = |words: &[String]| {
            ensure!(!words.is_empty(), "`or` needs terms on both sides");
            words.iter().map(|word| Term::parse(word)).collect()
        };
        let alternatives = words.split(|word| word == "or").filter(|_| !words.is_empty()).map(alternative);
        Ok(Self { text: text.trim().into(), alternatives: alternatives.collect::<anyhow::Result<_>>()? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "[resolve-bldg] obj=0xA9B47902 cell=0x1 cell=0x2 hit=yes start=412,5\n  bspR=0.00 at=(1, 2) \"Déjà obj=0x7\" name=\"Mud Rat\"";

    fn holds(filter: &str) -> bool {
        filter.parse::<Filter>().unwrap().matches(&Entry {
            line: 9,
            tag: b"resolve-bldg",
            text: TEXT.as_bytes(),
            is_cut: false,
        })
    }

    #[test]
    fn terms_hold_as_the_help_says() {
        for filter in [
            "",
            "HIT=Yes obj=0xa9b47902",
            "bspR<0.05",
            "bspr=0",
            "cell=0x00000002",
            "0xA9B479",
            "[resolve-bldg]",
            "tag=pes,resolve-bldg",
            "line>=9",
            "start>412.4",
            "DÉJÀ",
            "name=\"mud rat\"",
            "at~2",
            "!hit=no",
            "hit!=no",
            "hit=no or line=9",
            "\"(1, 2)\"",
            "hit=yes and line<10",
        ] {
            assert!(holds(filter), "{filter}");
        }
        for filter in [
            "hit=ye",
            "hit=yes bspR>0",
            "obj=0x7",
            "0xA9B4",
            "[resolve]",
            "tag!=resolve-bldg",
            "absent!=1",
            "spR=0",
            "!rat",
            "hit<3",
        ] {
            assert!(!holds(filter), "{filter}");
        }
    }

    #[test]
    fn a_named_field_of_a_message_matches_its_name_and_its_number() {
        let text = b"[Update] dir=s2c key=Level(25) slot=HeadWear|Shield(2097153) at=(1,2)\n  ints: Value(19)=7 999=1";
        let entry = Entry { line: 1, tag: b"Update", text, is_cut: false };
        let holds = |filter: &str| filter.parse::<Filter>().unwrap().matches(&entry);
        for filter in [
            "key=25 key=level key=0x19 key>24 key!=26 key!=Value key=Level(25)",
            "slot=HeadWear|Shield slot=0x200001 slot~HEAD_WEAR",
            "value=7 19=7 999=1 at=(1,2)",
        ] {
            assert!(holds(filter), "{filter}");
        }
        for filter in ["key=2", "key!=25", "key!=Level", "key=Lev", "slot=Shield", "19=8", "1=7"] {
            assert!(!holds(filter), "{filter}");
        }
    }

    #[test]
    fn a_mistake_is_named() {
        for (filter, words) in [
            ("bspR<small", "needs a number"),
            ("bspR < 1", "no spaces"),
            ("hit = yes", "no spaces"),
            ("hit=", "a value"),
            ("\"open", "not closed"),
            ("a or", "both sides"),
            ("! a", "directly before"),
        ] {
            assert!(filter.parse::<Filter>().unwrap_err().to_string().contains(words), "{filter}");
        }
    }
}
