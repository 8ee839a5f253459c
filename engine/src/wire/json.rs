//! JSON as it was written, from which records are rebuilt.
//!
//! This is hifijson's tree and not serde_json's, because a record needs each float's exact digits, a map's entries in
//! order and with any repeated keys, and BSP trees that are a thousand deep.

use super::{FieldPath, PathSegment, RecordPart, printable};
use hifijson::token::Lex;
use std::borrow::Cow;
use std::fmt;

/// A JSON value that borrows its text.
pub type Json<'a> = hifijson::value::Value<&'a str, Cow<'a, str>>;

/// Room for the deepest BSP tree, and for the record around it.
const DEEPEST: usize = 1100;
/// The most characters of a wrong value that an error quotes.
const LONGEST_QUOTE: usize = 40;

/// Text that is not JSON.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("not valid JSON: {why}")]
pub struct JsonSyntaxError {
    /// The byte of the text at which that became clear.
    pub offset: usize,
    pub why: String,
}

/// Reads the first value of a text, and gives the text after it. `None` if there is only white space.
pub fn parse_json(text: &str) -> Result<Option<(Json<'_>, &str)>, JsonSyntaxError> {
    let mut lexer = hifijson::SliceLexer::new(text.as_bytes());
    let Some(first) = lexer.ws_peek() else { return Ok(None) };
    let parsed = hifijson::value::parse_bounded(DEEPEST, first, &mut lexer);
    let offset = text.floor_char_boundary(text.len() - lexer.as_slice().len());
    match parsed {
        Ok(value) => Ok(Some((value, &text[offset..]))),
        Err(hifijson::Error::Depth) => Err(JsonSyntaxError { offset, why: format!("nested more than {DEEPEST} deep") }),
        Err(_) if offset == text.len() => Err(JsonSyntaxError { offset, why: "it ends too soon".into() }),
        Err(error) => Err(JsonSyntaxError { offset, why: error.to_string() }),
    }
}

/// Why a value cannot be rebuilt from its JSON, and the field where that is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RebuildError(Box<(FieldPath, String)>);

impl RebuildError {
    #[cold]
    pub(crate) fn new(why: impl Into<String>) -> Self {
        Self(Box::new((FieldPath::default(), why.into())))
    }

    #[cold]
    pub(crate) fn expected(what: &str, found: &Json<'_>) -> Self {
        let quote = |text: &str| {
            let cut = if text.chars().count() > LONGEST_QUOTE { "…" } else { "" };
            format!("{:.LONGEST_QUOTE$}{cut}", printable(text))
        };
        let found = match found {
            Json::Array(items) => format!("a list of {}", items.len()),
            Json::Object(_) => "an object".into(),
            Json::String(text) => format!("\"{}\"", quote(text)),
            other => quote(&other.to_string()),
        };
        Self::new(format!("expected {what}, but found {found}"))
    }

    #[cold]
    pub(crate) fn within(mut self, segment: PathSegment) -> Self {
        self.0.0.prepend(segment);
        self
    }

    /// Says that it is in a field of some object.
    #[cold]
    pub fn in_field(self, name: &'static str) -> Self {
        self.within(PathSegment::Field(name))
    }
}

impl fmt::Display for RebuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (path, why) = &*self.0;
        if path.is_empty() { f.write_str(why) } else { write!(f, "{path}: {why}") }
    }
}

impl std::error::Error for RebuildError {}

/// The fields of a JSON object, which are taken out one by one.
pub struct JsonFields<'a>(Vec<(Cow<'a, str>, Json<'a>)>);

impl<'a> JsonFields<'a> {
    /// Fails if the object has a field that is not in `names`, or has one twice. Either would lose an edit in silence.
    pub fn of(json: Json<'a>, names: &[&str]) -> Result<Self, RebuildError> {
        let fields = Self::of_any(json)?;
        for (index, (name, _)) in fields.0.iter().enumerate() {
            if !names.contains(&&**name) {
                return Err(unknown_name("field", name, names));
            }
            if fields.0[..index].iter().any(|(earlier, _)| earlier == name) {
                return Err(RebuildError::new(format!("the field {name} is there twice")));
            }
        }
        Ok(fields)
    }

    /// For an object whose other fields belong to another type, and are handed on by [`Self::into_rest`].
    pub(crate) fn of_any(json: Json<'a>) -> Result<Self, RebuildError> {
        match json {
            Json::Object(fields) => Ok(Self(fields)),
            other => Err(RebuildError::expected("an object", &other)),
        }
    }

    pub(crate) fn contains(&self, name: &str) -> bool {
        self.0.iter().any(|(own, _)| own == name)
    }

    /// A field as it is, if it is there.
    pub fn take_json(&mut self, name: &str) -> Option<Json<'a>> {
        let index = self.0.iter().position(|(own, _)| own == name)?;
        Some(self.0.swap_remove(index).1)
    }

    /// Rebuilds a field. Only an `Option` may be missing.
    pub fn take<T: RecordPart>(&mut self, name: &'static str) -> Result<T, RebuildError> {
        let value = match self.take_json(name) {
            Some(json) => T::rebuild(json),
            None => T::if_missing().ok_or_else(|| RebuildError::new("this field is missing")),
        };
        value.map_err(|error| error.in_field(name))
    }

    /// An object of the fields that have not been taken.
    pub(crate) fn into_rest(self) -> Json<'a> {
        Json::Object(self.0)
    }
}

/// Names the nearest choice, as most wrong names are slips.
#[cold]
pub(crate) fn unknown_name(what: &str, name: &str, choices: &[&str]) -> RebuildError {
    let distance = |choice: &&&str| strsim::levenshtein(name, choice);
    // A name that is over twice as long as a choice is not near it, and would be slow to compare.
    let candidates = choices.iter().filter(|choice| name.len() <= 2 * choice.len());
    let nearest = candidates.min_by_key(distance).filter(|choice| 2 * distance(choice) <= name.len());
    let hint = nearest.map(|nearest| format!("; the nearest is {nearest}")).unwrap_or_default();
    RebuildError::new(format!("there is no {what} called {:.LONGEST_QUOTE$}{hint}", printable(name)))
}
