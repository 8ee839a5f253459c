//! Regular expressions as players write them for .NET, with bounds on their size and on the work of matching.

use fancy_regex::{Expr, Regex, RegexBuilder};
use std::fmt;
use std::sync::{Arc, OnceLock};

/// In bytes.
const LONGEST_SOURCE: usize = 16 << 10;
/// Bytes of memory once it is compiled, for one pattern and for all those of a profile.
const LARGEST_PROGRAM: usize = 4 << 20;
const ROOM_IN_A_PROFILE: usize = 512 << 20;
/// About what the regex crate takes for a program before any of its parts.
const EMPTY_PROGRAM: usize = 4 << 10;
/// Only lookaround and backreferences backtrack. All else is matched in linear time.
const MOST_BACKTRACKS: usize = 100_000;

/// A regular expression from a profile. It is case-sensitive and unanchored, unless it says otherwise.
///
/// It is compiled when it is first used, and clones share that work. A mistake in it does not stop its profile from
/// loading, as it does not in VirindiTank: it matches nothing, and [`Self::problem`] says why.
#[derive(Clone, Default)]
pub struct Pattern(Arc<Inner>);

#[derive(Default)]
struct Inner {
    source: String,
    size: usize,
    compiled: OnceLock<Result<Regex, String>>,
}

impl Pattern {
    pub fn new(source: impl Into<String>) -> Self {
        let source = source.into();
        let tree = (source.len() <= LONGEST_SOURCE).then(|| Expr::parse_tree(&from_dot_net(&source)).ok()).flatten();
        let size = tree.map_or(0, |tree| estimated_size(&tree.expr)).saturating_add(EMPTY_PROGRAM);
        Self(Arc::new(Inner { source, size, compiled: OnceLock::new() }))
    }

    /// One that matches this text, and no other.
    pub fn exactly(text: &str) -> Self {
        Self::new(format!("^{}$", fancy_regex::escape(text)))
    }

    /// As the player wrote it.
    pub fn as_str(&self) -> &str {
        &self.0.source
    }

    /// About how many bytes it takes once it is compiled. The time that compiling takes grows with them.
    pub(crate) fn size(&self) -> usize {
        // One that is too large is never compiled.
        if self.0.size > LARGEST_PROGRAM { EMPTY_PROGRAM } else { self.0.size }
    }

    /// Why it cannot be used, if it cannot.
    pub fn problem(&self) -> Option<&str> {
        self.compiled().as_ref().err().map(String::as_str)
    }

    /// A match that takes too much backtracking is given up, and counts as none.
    pub fn is_match(&self, text: &str) -> bool {
        self.compiled().as_ref().is_ok_and(|regex| regex.is_match(text).unwrap_or(false))
    }

    /// The text of the first match.
    pub fn find<'t>(&self, text: &'t str) -> Option<&'t str> {
        Some(self.compiled().as_ref().ok()?.find(text).ok()??.as_str())
    }

    /// Each group of the first match behind its name, with `None` for a group that took no part. As in .NET, the whole
    /// match is "0", and the groups that have no name are numbered from "1".
    pub fn captures<'t>(&self, text: &'t str) -> Option<Vec<(String, Option<&'t str>)>> {
        let regex = self.compiled().as_ref().ok()?;
        let captures = regex.captures(text).ok()??;
        let mut groups = Vec::new();
        let mut unnamed = 0;
        for (index, name) in regex.capture_names().enumerate() {
            let shown = name.map_or_else(|| unnamed.to_string(), String::from);
            unnamed += usize::from(name.is_none());
            groups.push((shown, captures.get(index).map(|group| group.as_str())));
        }
        Some(groups)
    }

    fn compiled(&self) -> &Result<Regex, String> {
        self.0.compiled.get_or_init(|| {
            if self.0.source.len() > LONGEST_SOURCE {
                return Err(format!("it is longer than {LONGEST_SOURCE} bytes"));
            }
            if self.0.size > LARGEST_PROGRAM {
                return Err(format!("it would take more than {} MiB of memory", LARGEST_PROGRAM >> 20));
            }
            let mut builder = RegexBuilder::new(&from_dot_net(&self.0.source));
            builder.backtrack_limit(MOST_BACKTRACKS).delegate_size_limit(LARGEST_PROGRAM);
            builder.build().map_err(|error| error.to_string())
        })
    }
}

/// The regex crate limits each of the programs that a pattern is split into, but not how many there are, and it does not
/// say how large they came out.
fn estimated_size(part: &Expr) -> usize {
    const LETTER: usize = 64;
    const CLASS: usize = 1 << 10;
    /// These hold many ranges of Unicode.
    const DIGITS: usize = 8 << 10;
    const WORD_LETTERS: usize = 48 << 10;
    let has_any = |class: &str, escapes: &[&str]| escapes.iter().any(|escape| class.contains(escape));
    let within = part.children_iter().map(estimated_size).fold(0, usize::saturating_add);
    match part {
        Expr::Literal { val, .. } => LETTER * val.len(),
        Expr::Delegate { inner, .. } if has_any(inner, &[r"\w", r"\W", r"\p", r"\P"]) => WORD_LETTERS,
        Expr::Delegate { inner, .. } if has_any(inner, &[r"\d", r"\D"]) => DIGITS,
        Expr::Delegate { .. } | Expr::Any { .. } => CLASS,
        Expr::Empty | Expr::Concat(_) | Expr::Alt(_) | Expr::Group(_) => within.saturating_add(LETTER),
        Expr::Repeat { lo, hi: usize::MAX, .. } => within.saturating_mul(*lo.max(&1)),
        Expr::Repeat { hi, .. } => within.saturating_mul(*hi.max(&1)),
        // A call is compiled as a copy of its group, which may call others. .NET has none.
        Expr::SubroutineCall(_) => usize::MAX,
        // Lookaround, backreferences and the like each begin another program.
        _ => within.saturating_add(EMPTY_PROGRAM),
    }
}

/// The patterns of one profile, together, are past their limit.
#[derive(Debug, thiserror::Error)]
#[error("its regular expressions would take more than {} MiB of memory", ROOM_IN_A_PROFILE >> 20)]
pub struct TooManyPatterns;

/// Adds up the patterns of one profile, without compiling them.
#[derive(Default)]
pub(crate) struct PatternTotal(usize);

impl PatternTotal {
    pub(crate) fn add(&mut self, pattern: &Pattern) -> Result<(), TooManyPatterns> {
        self.0 = self.0.saturating_add(pattern.size());
        if self.0 > ROOM_IN_A_PROFILE { Err(TooManyPatterns) } else { Ok(()) }
    }
}

/// Rewrites what is a plain character to .NET and an operator here: `\<` and `\>`, and `[`, `&` and `~` in a class.
fn from_dot_net(source: &str) -> String {
    let mut rewritten = String::with_capacity(source.len());
    let mut open_classes = 0;
    let mut characters = source.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\\' => {
                if !matches!(characters.peek(), Some('<' | '>')) {
                    rewritten.push('\\');
                }
                rewritten.extend(characters.next());
            }
            '[' if open_classes == 0 => {
                open_classes = 1;
                rewritten.push('[');
                rewritten.extend(characters.next_if_eq(&'^'));
                rewritten.extend(characters.next_if_eq(&']').map(|_| "\\]"));
            }
            // One class is subtracted from another.
            '-' if open_classes > 0 && characters.next_if_eq(&'[').is_some() => {
                open_classes += 1;
                rewritten += "--[";
            }
            '[' | '&' | '~' if open_classes > 0 => rewritten.extend(['\\', character]),
            ']' if open_classes > 0 => {
                open_classes -= 1;
                rewritten.push(']');
            }
            _ => rewritten.push(character),
        }
    }
    rewritten
}

impl From<&str> for Pattern {
    fn from(source: &str) -> Self {
        Self::new(source)
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_mean_what_they_do_in_dot_net() {
        for (source, matching, other) in [
            ("Epic (?!Imp)", "Epic Focus", "Epic Impenetrability"),
            ("(?<=Major )Bane", "Major Bane", "Minor Bane"),
            ("(?i)^trade NOTE", "Trade Note", "A trade note"),
            (r"^\<Tell:\d+\>", "<Tell:12>", "Tell:12"),
            (r#"says, \"hi\"\!"#, "says, \"hi\"!", "says, hi!"),
            ("^[[a]$", "[", "b"),
            ("^[]a]$", "]", "b"),
            ("^[a&&b]$", "&", "c"),
            ("^[a-z-[aeiou]]$", "b", "e"),
            ("^{x}$", "{x}", "x"),
            (r"(?'twice'\w)\k<twice>", "moon", "man"),
        ] {
            let pattern = Pattern::new(source);
            assert_eq!(pattern.problem(), None, "{source}");
            assert!(pattern.is_match(matching) && !pattern.is_match(other), "{source}");
        }
    }

    #[test]
    fn groups_are_named_and_numbered_as_in_dot_net() {
        let groups = Pattern::new(r"(?<who>\w+) (says|shouts)(!)?").captures("Ash says").unwrap();
        let groups: Vec<_> = groups.iter().map(|(name, text)| (name.as_str(), *text)).collect();
        assert_eq!(groups, [("0", Some("Ash says")), ("who", Some("Ash")), ("1", Some("says")), ("2", None)]);
    }

    #[test]
    fn a_profile_has_room_for_many_usual_patterns_and_few_huge_ones() {
        use crate::profile::{Format, Profile, ProfileError};
        let loot = |pattern: &str, count| format!("{count}\n{}", format!("rule\n0;1;0\n{pattern}\n").repeat(count));
        let meta = |pattern: &str, count| {
            format!("STATE: {{Default}}\n{}", format!("IF: ChatMatch {{{pattern}}}\nDO: None\n").repeat(count))
        };
        let many_letters = r"\w".repeat(60);
        for (format, text) in [(Format::Utl, &loot as &dyn Fn(&str, usize) -> String), (Format::Af, &meta)] {
            assert_eq!(
                Profile::from_text(&text("^(Epic|Legendary) .*Bane$", 10_000), format).unwrap().rule_count(),
                10_000
            );
            assert_eq!(Profile::from_text(&text(&many_letters, 100), format).unwrap().rule_count(), 100);
            assert!(matches!(Profile::from_text(&text(&many_letters, 200), format), Err(ProfileError::Patterns(_))));
        }
    }

    #[test]
    fn a_pattern_that_is_wrong_or_endless_matches_nothing() {
        let many_programs = r"(?=\w{20})".repeat(1000);
        let calls = r"(a\g<2>\g<2>)(b\g<1>?\g<1>?)";
        for source in ["(", "(a{1000}){1000}", &"a".repeat(LONGEST_SOURCE + 1), &many_programs, calls] {
            assert!(Pattern::new(source).problem().is_some());
            assert!(!Pattern::new(source).is_match("(a"));
        }
        assert!(!Pattern::new(r"^(a|a(?=a)|aa)*\1b$").is_match(&"a".repeat(200)));
    }
}
