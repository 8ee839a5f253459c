//! Tells from a message's kind and bytes that it cannot match a filter, which is far quicker than making its text.
//!
//! A word in that text is a name that the message's kind may have, or else is in its bytes. So is an id.

use super::{Filter, Term, Test, Value, contains, truth, without_part};
use crate::packets::{HEADER_KEYS, Message, Numbers};
use acdream_engine::capture::{Direction, Names};
use acdream_engine::wire::Node;
use rustc_hash::FxHashMap;
use std::cmp::Ordering;

/// What the text of a message may have beside the names of its kind.
const OTHER_WORDS: [&str; 7] = ["c2s", "s2c", "true", "false", "null", "nan", "infinity"];
/// A smaller id may be part of a longer one, or an opcode.
const LEAST_WHOLE_ID: u64 = 0x0100_0000;
/// The ids of icons, palettes and models are below this. Messages pack them, and keep only their low half as it is.
const LEAST_UNPACKED_ID: u64 = 0x1000_0000;

/// An id that a message's bytes must have.
struct IdNeed {
    id: u64,
    /// How many of its low bytes are looked for, and which of those is the highest, and so the least common.
    length: usize,
    rarest: usize,
    /// Its digits, as a line of chat may spell it out.
    digits: String,
}

impl IdNeed {
    fn new(id: u64) -> Self {
        let length = if id < LEAST_UNPACKED_ID { 2 } else { 4 };
        let rarest = (0..length).max_by_key(|index| id.to_le_bytes()[*index]).unwrap_or(0);
        Self { id, length, rarest, digits: format!("{id:x}") }
    }

    fn is_in(&self, payload: &[u8]) -> bool {
        let bytes = &self.id.to_le_bytes()[..self.length];
        let is_at = |at: usize| at.checked_sub(self.rarest).is_some_and(|start| payload[start..].starts_with(bytes));
        let mut has_hex = false;
        for at in memchr::memchr3_iter(bytes[self.rarest], b'x', b'X', payload) {
            if is_at(at) {
                return true;
            }
            has_hex |= matches!(payload[..=at], [.., b'0', b'x' | b'X']);
        }
        has_hex && contains(payload, &self.digits)
    }
}

/// What a message of one kind must have to match.
enum Need<'a> {
    Never,
    Always,
    /// Letters in its bytes.
    Letters(String),
    Id(IdNeed),
    /// A test of a field that needs no decoding.
    Header(fn(&Message) -> f64, &'a Test),
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl Need<'_> {
    fn is_met(&self, message: &Message) -> bool {
        let payload = &message.decoded.payload;
        match self {
            Self::Never => false,
            Self::Always => true,
            Self::Letters(letters) => contains(payload, letters),
            Self::Id(need) => {
                message.player.is_some_and(|player| u64::from(player.0) == need.id) || need.is_in(payload)
            }
            Self::Header(read, Test::Compare(ways, Value::Number(wanted))) => {
                // The text has the time to a millisecond, so anything that near is left to the filter.
                let difference = read(message) - wanted;
                difference.abs() < 0.001 || difference.partial_cmp(&0.0).is_some_and(|order| ways.contains(&order))
            }
            Self::Header(..) => true,
            Self::All(needs) => needs.iter().all(|need| need.is_met(message)),
            Self::Any(needs) => needs.iter().any(|need| need.is_met(message)),
        }
    }

    fn of_id(id: u64) -> Self {
        if id < LEAST_WHOLE_ID { Self::Always } else { Self::Id(IdNeed::new(id)) }
    }

    fn any(mut needs: Vec<Self>) -> Self {
        if needs.len() == 1 { needs.remove(0) } else { Self::Any(needs) }
    }

    fn all(needs: impl Iterator<Item = Self>) -> Self {
        let mut needs: Vec<Self> = needs.filter(|need| !matches!(need, Self::Always)).collect();
        match needs.iter().any(|need| matches!(need, Self::Never)) {
            true => Self::Never,
            false if needs.is_empty() => Self::Always,
            false if needs.len() == 1 => needs.remove(0),
            false => Self::All(needs),
        }
    }
}

/// One kind of message.
struct Kind<'m> {
    example: &'m Message,
    /// Its names, in lower case and with only their letters and digits, each between line feeds.
    words: String,
    /// Whether its strings are in UTF-16.
    is_wide: bool,
}

fn squeezed(word: &str) -> String {
    word.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect()
}

impl Kind<'_> {
    fn of_filter<'a>(&self, filter: &'a Filter) -> Need<'a> {
        let of_terms = |terms: &'a Vec<Term>| Need::all(terms.iter().map(|term| self.of_term(term)));
        let needs = filter.alternatives.iter().map(of_terms).filter(|need| !matches!(need, Need::Never));
        if filter.is_empty() { Need::Always } else { Need::any(needs.collect()) }
    }

    fn of_term<'a>(&self, term: &'a Term) -> Need<'a> {
        if is_same_for_a_kind(term) {
            let mut header = Vec::new();
            self.example.write_text(&mut header, &Node::Absent, Numbers::Shown);
            return if term.holds(&self.example.entry(&header)) { Need::Always } else { Need::Never };
        }
        match term {
            Term::Not(_) | Term::Tags(_) => Need::Always,
            Term::Group(filter) => self.of_filter(filter),
            Term::Ids(_) if self.is_wide => Need::Always,
            Term::Ids(ids) => Need::any(ids.iter().copied().map(Need::of_id).collect()),
            Term::Text(text) => self.of_text(text),
            Term::Pattern(pattern) => self.of_literals(pattern.literals.as_deref()),
            Term::Field(key, test) => match key.as_str() {
                "frame" | "line" => Need::Header(|message| message.at.frame as f64, test),
                "t" => Need::Header(|message| message.at.time, test),
                "conn" | "connection" => Need::Header(|message| message.decoded.connection.0.into(), test),
                _ if !self.may_have_key(key) => Need::Never,
                _ => self.of_test(test),
            },
        }
    }

    fn may_have_key(&self, key: &str) -> bool {
        key.starts_with(|first: char| first.is_ascii_digit())
            || self.words.contains(&format!("\n{}\n", squeezed(without_part(key))))
    }

    fn of_test<'a>(&self, test: &Test) -> Need<'a> {
        match test {
            Test::Contains(text) => self.of_text(text),
            Test::Matches(pattern) => self.of_literals(pattern.literals.as_deref()),
            Test::Compare([Ordering::Equal], Value::Id(id)) => Need::of_id(*id),
            Test::Compare([Ordering::Equal], Value::Text(text)) if truth(text.as_bytes()).is_none() => {
                self.of_text(text)
            }
            Test::Compare(..) => Need::Always,
        }
    }

    fn of_literals<'a>(&self, literals: Option<&[String]>) -> Need<'a> {
        literals.map_or(Need::Always, |literals| Need::any(literals.iter().map(|text| self.of_text(text)).collect()))
    }

    fn of_text<'a>(&self, text: &str) -> Need<'a> {
        let runs = text.split(|letter: char| !letter.is_ascii_alphabetic());
        // The first letter may be that of an escape, such as `\n`.
        let runs = runs.map(|run| (run, run.strip_prefix(['n', 'r', 't', 'u']).unwrap_or(run)));
        let may_be_a_number = |run: &str| run.bytes().all(|letter| letter.is_ascii_hexdigit() || letter == b'x');
        let in_bytes = runs.filter(|(run, _)| !self.is_wide && !may_be_a_number(run) && !self.words.contains(run));
        Need::all(in_bytes.map(|(_, letters)| Need::Letters(letters.into())))
    }
}

/// Whether a term holds either for all the messages of a kind or for none.
fn is_same_for_a_kind(term: &Term) -> bool {
    match term {
        Term::Tags(_) => true,
        Term::Field(key, _) => matches!(key.as_str(), "tag" | "dir" | "direction" | "opcode" | "outer_opcode"),
        Term::Not(term) => is_same_for_a_kind(term),
        _ => false,
    }
}

pub(crate) struct Sieve<'a> {
    filter: &'a Filter,
    names: &'a Names,
    /// By the direction and the opcodes of each kind that has been met.
    needs: FxHashMap<(Direction, u32, Option<u32>), Need<'a>>,
}

impl<'a> Sieve<'a> {
    pub(crate) fn new(filter: &'a Filter, names: &'a Names) -> Self {
        Self { filter, names, needs: FxHashMap::default() }
    }

    /// False only if the filter is sure not to match.
    pub(crate) fn may_match(&mut self, message: &Message) -> bool {
        let decoded = &message.decoded;
        let Ok(body) = &decoded.message else { return true };
        let kind = (decoded.direction, decoded.opcode, decoded.inner_opcode);
        if let Some(need) = self.needs.get(&kind) {
            return need.is_met(message);
        }
        let need = self.needs.entry(kind).or_insert_with(|| {
            let own = self.names.vocabulary(body);
            let all = own.iter().map(|word| &**word).chain(HEADER_KEYS).chain(OTHER_WORDS).chain([decoded.name]);
            let words = all.fold(String::from("\n"), |words, word| words + &squeezed(word) + "\n");
            Kind { example: message, words, is_wide: decoded.name == "TurbineChat" }.of_filter(self.filter)
        });
        need.is_met(message)
    }
}
