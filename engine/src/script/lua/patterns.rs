//! Counts the work of a Lua pattern before Lua does it.
//!
//! Lua matches in C, where no hook runs, and some patterns backtrack for hours. So each search is first tried here,
//! where it can be given up. Lua then makes the same search, and gives the results and the errors.

/// Lua refuses a pattern that needs more levels than this.
const DEEPEST: usize = 200;
/// With none of these, `string.find` looks for plain text.
const SPECIALS: &[u8] = b"^$*+?.([%-";
/// So many bytes are compared in one step.
const BYTES_A_STEP: usize = 16;

/// Which of Lua's functions is to search.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Search {
    /// `string.find`, when it is told that the pattern is plain text.
    Plain,
    Find,
    Match,
    /// `string.gmatch`, in which `^` is no anchor.
    Each,
    /// `string.gsub`, with the most replacements that it may make.
    Replace(usize),
}

/// Why a search ends early.
#[derive(Debug)]
enum Stop {
    OutOfSteps,
    /// Lua raises an error at this point.
    Malformed,
}

#[derive(Clone, Copy)]
enum Capture {
    Open { start: usize },
    Closed { start: usize, end: usize },
    Position,
}

struct Matcher<'a> {
    text: &'a [u8],
    pattern: &'a [u8],
    captures: Vec<Capture>,
    steps_left: u64,
}

/// The end of a match, if there is one.
type Outcome = Result<Option<usize>, Stop>;

/// The steps that a search from the index `start` takes, or `None` if that is more than `most`.
pub(super) fn cost(search: Search, text: &[u8], pattern: &[u8], start: usize, most: u64) -> Option<u64> {
    let is_plain = match search {
        Search::Plain => true,
        Search::Find => !pattern.iter().any(|byte| SPECIALS.contains(byte)),
        _ => false,
    };
    let mut matcher = Matcher { text, pattern, captures: Vec::new(), steps_left: most };
    let searched = if is_plain { matcher.find_plain(start) } else { matcher.search(search, start).map(drop) };
    (!matches!(searched, Err(Stop::OutOfSteps))).then_some(most - matcher.steps_left)
}

/// Whether a byte is in a class such as `%a`. A sign that names no class stands for itself.
fn is_in_class(byte: u8, class: u8) -> bool {
    let is_in = match class.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => matches!(byte, b' ' | b'\t'..=b'\r'),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return byte == class,
    };
    is_in != class.is_ascii_uppercase()
}

/// `set` has its brackets.
fn is_in_set(byte: u8, set: &[u8]) -> bool {
    let is_inverted = set[1] == b'^';
    let mut members = &set[1 + usize::from(is_inverted)..];
    loop {
        let (is_in, rest) = match members {
            [] | [_] => return is_inverted,
            [b'%', class, rest @ ..] => (is_in_class(byte, *class), rest),
            [low, b'-', high, rest @ ..] if !rest.is_empty() => ((*low..=*high).contains(&byte), rest),
            [single, rest @ ..] => (*single == byte, rest),
        };
        if is_in {
            return !is_inverted;
        }
        members = rest;
    }
}

impl<'a> Matcher<'a> {
    fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.steps_left = self.steps_left.checked_sub(steps as u64).ok_or(Stop::OutOfSteps)?;
        Ok(())
    }

    /// Lua compares the pattern at each place that has its first byte.
    fn find_plain(&mut self, start: usize) -> Result<(), Stop> {
        let (Some(first), Some(rest)) = (self.pattern.first(), self.text.get(start..)) else { return Ok(()) };
        for at in memchr::memchr_iter(*first, rest) {
            self.spend(1 + self.pattern.len() / BYTES_A_STEP)?;
            if rest[at..].starts_with(self.pattern) {
                return self.spend(at / BYTES_A_STEP);
            }
        }
        self.spend(rest.len() / BYTES_A_STEP)
    }

    /// Gives the end of the last match.
    fn search(&mut self, search: Search, mut at: usize) -> Outcome {
        let is_anchored = search != Search::Each && self.pattern.starts_with(b"^");
        let mut matches_left = match search {
            Search::Each => usize::MAX,
            Search::Replace(most) => most,
            _ => 1,
        };
        let mut last_end = None;
        while at <= self.text.len() && matches_left > 0 {
            self.captures.clear();
            match self.match_at(at, usize::from(is_anchored), 0)? {
                Some(end) if Some(end) != last_end => {
                    matches_left -= 1;
                    last_end = Some(end);
                    at = end;
                }
                _ => at += 1,
            }
            if is_anchored {
                break;
            }
        }
        Ok(last_end)
    }

    /// The part of the pattern that begins at `index` and stands for one byte.
    fn item_at(&mut self, index: usize) -> Result<&'a [u8], Stop> {
        let rest = &self.pattern[index..];
        let length = match rest {
            [b'%', ..] => 2,
            [b'[', after @ ..] => {
                // The first member may be a bracket itself.
                let mut end = if after.starts_with(b"^") { 2 } else { 1 };
                loop {
                    end += if rest.get(end).ok_or(Stop::Malformed)? == &b'%' { 2 } else { 1 };
                    if rest.get(end) == Some(&b']') {
                        break end + 1;
                    }
                }
            }
            _ => 1,
        };
        self.spend(length / 4)?;
        rest.get(..length).ok_or(Stop::Malformed)
    }

    fn fits(&mut self, item: &[u8], at: usize) -> Result<bool, Stop> {
        self.spend(1 + item.len() / 4)?;
        Ok(self.text.get(at).is_some_and(|byte| match item {
            [b'.'] => true,
            [b'%', class] => is_in_class(*byte, *class),
            [single] => single == byte,
            set => is_in_set(*byte, set),
        }))
    }

    /// Matches the pattern from `index` on against the text from `at` on.
    fn match_at(&mut self, mut at: usize, mut index: usize, depth: usize) -> Outcome {
        if depth > DEEPEST {
            return Err(Stop::Malformed);
        }
        loop {
            self.spend(1)?;
            let (end, length) = match self.pattern[index..] {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok((at == self.text.len()).then_some(at)),
                [b'(', b')', ..] => return self.open(Capture::Position, at, index + 2, depth),
                [b'(', ..] => return self.open(Capture::Open { start: at }, at, index + 1, depth),
                [b')', ..] => return self.close(at, index + 1, depth),
                [b'%', b'b', opener, closer, ..] => (self.balance(at, opener, closer)?, 4),
                [b'%', b'f', b'[', ..] => {
                    let set = self.item_at(index + 2)?;
                    let is_in = |place: Option<usize>| {
                        is_in_set(*place.and_then(|place| self.text.get(place)).unwrap_or(&0), set)
                    };
                    ((!is_in(at.checked_sub(1)) && is_in(Some(at))).then_some(at), 2 + set.len())
                }
                [b'%', b'b' | b'f', ..] => return Err(Stop::Malformed),
                [b'%', digit @ b'0'..=b'9', ..] => (self.repeat_capture(at, digit)?, 2),
                _ => {
                    let item = self.item_at(index)?;
                    let fits = self.fits(item, at)?;
                    let after = index + item.len() + 1;
                    match self.pattern.get(after - 1) {
                        Some(b'*' | b'?' | b'-') if !fits => (Some(at), item.len() + 1),
                        Some(b'?') => match self.match_at(at + 1, after, depth + 1)? {
                            None => (Some(at), item.len() + 1),
                            found => return Ok(found),
                        },
                        Some(b'*') => return self.longest(item, at, after, depth),
                        Some(b'+') if fits => return self.longest(item, at + 1, after, depth),
                        Some(b'-') => return self.shortest(item, at, after, depth),
                        _ => (fits.then_some(at + 1), item.len()),
                    }
                }
            };
            let Some(end) = end else { return Ok(None) };
            at = end;
            index += length;
        }
    }

    fn longest(&mut self, item: &[u8], from: usize, after: usize, depth: usize) -> Outcome {
        let mut end = from;
        while self.fits(item, end)? {
            end += 1;
        }
        (from..=end).rev().find_map(|at| self.match_at(at, after, depth + 1).transpose()).transpose()
    }

    fn shortest(&mut self, item: &[u8], mut at: usize, after: usize, depth: usize) -> Outcome {
        loop {
            let found = self.match_at(at, after, depth + 1)?;
            if found.is_some() || !self.fits(item, at)? {
                return Ok(found);
            }
            at += 1;
        }
    }

    fn open(&mut self, capture: Capture, at: usize, after: usize, depth: usize) -> Outcome {
        self.captures.push(capture);
        let found = self.match_at(at, after, depth + 1)?;
        self.captures.pop();
        Ok(found)
    }

    fn close(&mut self, at: usize, after: usize, depth: usize) -> Outcome {
        let innermost = self.captures.iter().enumerate().rev().find_map(|(number, capture)| match capture {
            Capture::Open { start } => Some((number, *start)),
            _ => None,
        });
        let (number, start) = innermost.ok_or(Stop::Malformed)?;
        self.captures[number] = Capture::Closed { start, end: at };
        let found = self.match_at(at, after, depth + 1)?;
        self.captures[number] = Capture::Open { start };
        Ok(found)
    }

    fn balance(&mut self, at: usize, opener: u8, closer: u8) -> Outcome {
        if self.text.get(at) != Some(&opener) {
            return Ok(None);
        }
        let mut unclosed = 1;
        for place in at + 1..self.text.len() {
            self.spend(1)?;
            if self.text[place] == closer {
                unclosed -= 1;
            } else if self.text[place] == opener {
                unclosed += 1;
            }
            if unclosed == 0 {
                return Ok(Some(place + 1));
            }
        }
        Ok(None)
    }

    fn repeat_capture(&mut self, at: usize, digit: u8) -> Outcome {
        let capture = digit.checked_sub(b'1').and_then(|number| self.captures.get(usize::from(number)).copied());
        match capture {
            Some(Capture::Closed { start, end }) => {
                self.spend((end - start) / BYTES_A_STEP)?;
                Ok(self.text[at..].starts_with(&self.text[start..end]).then_some(at + end - start))
            }
            Some(Capture::Position) => Ok(None),
            _ => Err(Stop::Malformed),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        "a", "b", ".", "%a", "%S", "%d", "%z", "%%", "%", "[ab]", "[^a]", "[a-c]", "[]]", "[%]1]", "[a-]", "[", "]", "*", "+",
        "-", "?", "(", ")", "(a*)", "(.-)", "()", "%1", "%2", "%b()", "%f[%w]", "%f", "^", "$", " ",
    ];

    thread_local!(static LUA: mlua::Lua = mlua::Lua::new());

    proptest! {
        #![proptest_config(crate::seeded(4000))]

        /// A search that took another way than Lua's would count the wrong work.
        #[test]
        fn a_search_ends_where_lua_ends_it(
            text in "[aab1 ()\\]%-]{0,10}",
            pieces in prop::collection::vec(prop::sample::select(PIECES), 0..7),
        ) {
            let pattern = pieces.concat();
            prop_assume!(pattern.bytes().any(|byte| SPECIALS.contains(&byte)));
            let theirs: mlua::Result<(Option<usize>, Option<usize>)> =
                LUA.with(|lua| lua.load("return string.find(...)").call((&*text, &*pattern)));
            let mut matcher =
                Matcher { text: text.as_bytes(), pattern: pattern.as_bytes(), captures: Vec::new(), steps_left: 1 << 20 };
            match (matcher.search(Search::Find, 0), theirs) {
                (Ok(ours), Ok((_, end))) => prop_assert_eq!(ours, end),
                (Ok(Some(_)), Err(error)) => prop_assert!(error.to_string().contains("unfinished capture")),
                (ours, theirs) => prop_assert!(ours.is_err() && theirs.is_err(), "{ours:?} {theirs:?}"),
            }
        }
    }

    #[test]
    fn backtracking_is_given_up_and_ordinary_searches_are_cheap() {
        let text = [b'a'; 100];
        assert_eq!(cost(Search::Find, &text, b"a*a*a*a*a*a*a*b", 0, 100_000), None);
        assert_eq!(cost(Search::Plain, &[b'a'; 100_000], &[&[b'a'; 1000][..], b"b"].concat(), 0, 100_000), None);
        assert!(cost(Search::Each, &text, b"%a", 0, 100_000).unwrap() < 400);
    }
}
