//! The regular expressions in a filter, which stand between slashes.

use anyhow::bail;
use regex::bytes::{Regex, RegexBuilder};
use regex_syntax::hir::literal::{ExtractKind, Extractor};

/// Stands in the place of an expression while the rest of a filter is read, before the expression's index.
const PLACEHOLDER: char = '\u{1}';

#[derive(Debug, Clone)]
pub(super) struct Pattern {
    regex: Regex,
    /// Texts in lower case, of which each match has one. `None` if there is no short list of them.
    pub literals: Option<Vec<String>>,
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.regex.as_str() == other.regex.as_str()
    }
}

impl Pattern {
    fn new(source: &str) -> anyhow::Result<Self> {
        match RegexBuilder::new(source).case_insensitive(true).multi_line(true).build() {
            Ok(regex) => Ok(Self { regex, literals: literals(source) }),
            Err(error) => {
                let error = error.to_string();
                let cause = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
                bail!("`/{source}/` is no regular expression: {cause}; put plain text in double quotes")
            }
        }
    }

    pub(super) fn is_match(&self, text: &[u8]) -> bool {
        self.regex.is_match(text)
    }

    /// The one for which a word stands, if it does.
    pub(super) fn named_by(word: &str, patterns: &[Self]) -> Option<Self> {
        patterns.get(word.strip_prefix(PLACEHOLDER)?.parse::<usize>().ok()?).cloned()
    }
}

/// The beginnings or the ends of its matches, whichever are longer.
fn literals(source: &str) -> Option<Vec<String>> {
    let tree = regex_syntax::ParserBuilder::new().utf8(false).multi_line(true).build().parse(source).ok()?;
    let sides = [ExtractKind::Prefix, ExtractKind::Suffix].map(|kind| Extractor::new().kind(kind).extract(&tree));
    let best = sides.into_iter().max_by_key(|side| side.min_literal_len())?;
    let lower = |bytes: &[u8]| bytes.is_ascii().then(|| String::from_utf8_lossy(bytes).to_ascii_lowercase());
    best.literals()?.iter().map(|literal| lower(literal.as_bytes())).collect()
}

/// Where the expression that `text` begins with ends: at a slash that ends a term.
fn closing_slash(text: &str) -> Option<usize> {
    let mut letters = text.char_indices().skip(1);
    let mut depth = 0_u32;
    while let Some((at, letter)) = letters.next() {
        let next = text[at + letter.len_utf8()..].chars().next();
        match letter {
            '\\' => _ = letters.next(),
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            '/' if at > 1 && next.is_none_or(|next| next.is_whitespace() || next == ')' && depth == 0) => {
                return Some(at);
            }
            _ => {}
        }
    }
    None
}

/// Takes the expressions out of a filter, since their brackets, quotes and capitals are their own.
pub(super) fn take_patterns(mut rest: &str) -> anyhow::Result<(String, Vec<Pattern>)> {
    anyhow::ensure!(!rest.contains(PLACEHOLDER), "the filter has a control character in it");
    let mut text = String::new();
    let mut patterns = Vec::new();
    let mut is_quoted = false;
    let mut is_escaped = false;
    while let Some(letter) = rest.chars().next() {
        let may_begin = text.chars().next_back().is_none_or(|last| last.is_whitespace() || "(!~=".contains(last));
        if letter == '/'
            && may_begin
            && !is_quoted
            && let Some(end) = closing_slash(rest)
        {
            anyhow::ensure!(
                !text.ends_with('='),
                "for a regular expression, write `~` and not `=`; put a path in double quotes"
            );
            text += &format!("{PLACEHOLDER}{}", patterns.len());
            patterns.push(Pattern::new(&rest[1..end])?);
            rest = &rest[end + 1..];
            continue;
        }
        is_quoted ^= letter == '"' && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        text.push(letter);
        rest = &rest[letter.len_utf8()..];
    }
    Ok((text, patterns))
}
