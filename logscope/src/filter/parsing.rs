//! Reads a filter, and refuses one that cannot mean what its writer wanted.

use super::pattern::{Pattern, take_patterns};
use super::{Filter, Term, Test, Value, id, number, unquoted};
use acdream_engine::probe::fields;
use anyhow::{Context, bail, ensure};
use std::cmp::Ordering;

const LONGEST: usize = 4096;
const DEEPEST: usize = 16;

impl std::str::FromStr for Filter {
    type Err = anyhow::Error;
    fn from_str(text: &str) -> anyhow::Result<Self> {
        ensure!(text.len() <= LONGEST, "a filter may have {LONGEST} bytes");
        let (bare, patterns) = take_patterns(text)?;
        let alternatives = parse_alternatives(&bare.to_lowercase(), &patterns)?;
        Ok(Self { text: text.trim().into(), alternatives })
    }
}

fn parse_alternatives(text: &str, patterns: &[Pattern]) -> anyhow::Result<Vec<Vec<Term>>> {
    check_signs(text)?;
    let words = fields(text.as_bytes())
        .map(|field| [field.key, if field.key.is_empty() { b"" } else { b"=" }, field.value].concat());
    let words: Vec<String> =
        words.map(|word| String::from_utf8_lossy(&word).into()).filter(|word| word != "and").collect();
    let alternative = |words: &[String]| {
        ensure!(!words.is_empty(), "`or` needs terms on both sides");
        let terms: Vec<Term> = words.iter().map(|word| Term::parse(word, patterns)).collect::<anyhow::Result<_>>()?;
        let mut pairs = words.iter().zip(&terms[1..]);
        let has_not = pairs.any(|(word, next)| word == "not" && !matches!(next, Term::Text(_)));
        ensure!(!has_not, "for the opposite of a term, write `!` directly before it");
        Ok(terms)
    };
    words
        .split(|word| word == "or")
        .filter(|_| !words.is_empty())
        .map(alternative)
        .collect::<anyhow::Result<_>>()
        .map(join_ids)
}

/// Makes one term of the alternatives that are only ids, so that a record's ids are read once for all of them.
fn join_ids(mut alternatives: Vec<Vec<Term>>) -> Vec<Vec<Term>> {
    let mut all = Vec::new();
    alternatives.retain(|terms| match terms.as_slice() {
        [Term::Ids(ids)] => {
            all.extend_from_slice(ids);
            false
        }
        _ => true,
    });
    all.sort_unstable();
    if !all.is_empty() {
        alternatives.push(vec![Term::Ids(all)]);
    }
    alternatives
}

/// Checks what lies outside quotes.
fn check_signs(text: &str) -> anyhow::Result<()> {
    let text = text.replace("\\\\", "").replace("\\\"", "");
    ensure!(text.matches('"').count().is_multiple_of(2), "a quote in the filter is not closed");
    let bare = text.split('"').step_by(2).collect::<Vec<_>>().join("_");
    let has_word = |wanted| bare.split_whitespace().any(|word| word == wanted);
    ensure!(!has_word("="), "`=` goes between a field and a value, with no spaces");
    ensure!(
        !(bare.contains("&&") || bare.contains("||") || has_word("&") || has_word("|")),
        "join terms with a space or with `or`"
    );
    let mut awaited = Vec::new();
    for sign in bare.chars() {
        match sign {
            '(' => awaited.push(')'),
            '[' => awaited.push(']'),
            ')' | ']' => ensure!(awaited.pop() == Some(sign), "a `{sign}` in the filter closes nothing"),
            _ => {}
        }
        ensure!(awaited.len() <= DEEPEST, "brackets may be {DEEPEST} deep");
    }
    ensure!(awaited.is_empty(), "a bracket in the filter is not closed");
    Ok(())
}

/// A word that begins with a bracket.
fn parse_bracketed(word: &str, patterns: &[Pattern]) -> anyhow::Result<Term> {
    if let Some(names) = word.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        let is_of_tag = |letter: char| letter.is_alphanumeric() || "-_:, ".contains(letter);
        ensure!(
            !names.trim().is_empty() && names.chars().all(is_of_tag),
            "`{word}` is no tag; group terms with round brackets, and put text in double quotes"
        );
        return Ok(Term::Tags(names.split(',').map(|name| name.trim().into()).collect()));
    }
    let Some(inner) = word.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) else {
        bail!("`{word}` needs a space after its closing bracket")
    };
    // A vector, as it is copied from a log, is text.
    if inner.contains(',') && inner.split(',').all(|part| part.trim().parse::<f64>().is_ok()) {
        return Ok(Term::Text(word.into()));
    }
    let alternatives = parse_alternatives(inner, patterns)?;
    ensure!(!alternatives.is_empty(), "brackets need terms between them");
    Ok(Term::Group(Filter { text: String::new(), alternatives }))
}

/// `None` for text.
fn typed(value: &str) -> Option<Value> {
    let as_number = || number(value.as_bytes()).filter(|number| !number.is_nan()).map(Value::Number);
    id(value.as_bytes()).map(Value::Id).or_else(as_number)
}

/// Refuses a value with no quotes that is meant as more than one value, and would be compared as text.
fn check_value(key: &str, value: &str) -> anyhow::Result<()> {
    ensure!(!value.contains('='), "`{key}={value}` is not one term; join terms with a space or with `or`");
    let ends = value.split_once("..").or_else(|| value.split_once('-'));
    if let Some((least, most)) = ends.filter(|(least, most)| typed(least).is_some() && typed(most).is_some()) {
        bail!("for a range, write `{key}>={least} {key}<={most}`; put text in double quotes");
    }
    Ok(())
}

impl Term {
    /// A field with `=` or `!=`. Commas part a list of values, unless the whole is a number, a vector or quoted.
    fn equality(key: &str, ways: &'static [Ordering], value: &str) -> anyhow::Result<Self> {
        let is_enclosed = value.starts_with(['"', '(', '[']);
        let compare = |value: &str| {
            let text = || Value::Text(String::from_utf8_lossy(unquoted(value.as_bytes())).into_owned());
            Self::Field(key.into(), Test::Compare(ways, typed(value).unwrap_or_else(text)))
        };
        if key == "line" {
            check_value(key, value)?;
            ensure!(value.split(',').all(|line| line.parse::<u64>().is_ok()), "`line={value}` needs a line's number");
        } else if is_enclosed || typed(value).is_some() {
            return Ok(compare(value));
        }
        let mut terms = Vec::new();
        for part in value.split(',') {
            ensure!(!part.is_empty(), "`{key}={value}` needs a value on both sides of each comma, with no spaces");
            check_value(key, part)?;
            terms.push(compare(part));
        }
        if terms.len() == 1 {
            return Ok(compare(value));
        }
        let is_any = ways.contains(&Ordering::Equal);
        let alternatives = if is_any { terms.into_iter().map(|term| vec![term]).collect() } else { vec![terms] };
        Ok(Self::Group(Filter { text: String::new(), alternatives }))
    }

    fn parse(word: &str, patterns: &[Pattern]) -> anyhow::Result<Self> {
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
            return Ok(Self::Not(Box::new(Self::parse(rest, patterns)?)));
        }
        if word.starts_with(['[', '(']) {
            return parse_bracketed(word, patterns);
        }
        if let Some(pattern) = Pattern::named_by(word, patterns) {
            return Ok(Self::Pattern(pattern));
        }
        let (key, rest) = word.split_at(word.find(['=', '!', '<', '>', '~', '"']).unwrap_or(word.len()));
        ensure!(!rest.starts_with("!~"), "for the opposite of `~`, write `!` before the field");
        let Some((sign, ways)) = OPERATORS.into_iter().find(|(sign, _)| rest.starts_with(sign) && word != "->") else {
            return Ok(id(word.as_bytes()).map_or_else(|| Self::Text(plain(word)), |id| Self::Ids(vec![id])));
        };
        let value = &rest[sign.len()..];
        ensure!(
            !key.is_empty() && !value.is_empty(),
            "`{word}` needs a field before `{sign}` and a value after it, with no spaces"
        );
        ensure!(
            !value.starts_with(['=', '<', '>', '~']),
            "`{word}` has no such sign; there are =, !=, <, <=, >, >= and ~"
        );
        let tags = || Self::Tags(plain(value).split(',').map(|tag| tag.trim_matches(['[', ']']).into()).collect());
        Ok(match (key, sign) {
            ("tag", "=" | "==") => tags(),
            ("tag", "!=") => Self::Not(Box::new(tags())),
            (_, "~") => {
                let pattern = Pattern::named_by(value, patterns);
                Self::Field(key.into(), pattern.map_or_else(|| Test::Contains(plain(value)), Test::Matches))
            }
            (_, "=" | "==" | "!=") => Self::equality(key, ways, value)?,
            _ => Self::Field(
                key.into(),
                Test::Compare(ways, typed(value).with_context(|| format!("`{word}` needs a number after `{sign}`"))?),
            ),
        })
    }
}
