//! Keeps the expressions and patterns that have been read, since a meta asks for the same ones several times a second.
//! All the bots on a thread share them.

use super::{Expression, ExpressionError};
use crate::profile::Pattern;
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// In bytes of source. A cache that outgrows its room is emptied.
const ROOM_FOR_EXPRESSIONS: usize = 1 << 20;
/// In bytes of source and of compiled programs, which are far larger.
const ROOM_FOR_PATTERNS: usize = 64 << 20;
/// What an expression counts for beside its source. Its entry takes no more memory than the terms of so many bytes.
const OVERHEAD: usize = 16;

struct Cache<T> {
    by_source: FxHashMap<String, T>,
    used: usize,
    room: usize,
}

impl<T: Clone> Cache<T> {
    fn with_room(room: usize) -> RefCell<Self> {
        RefCell::new(Self { by_source: FxHashMap::default(), used: 0, room })
    }

    fn get(&mut self, source: &str, make: impl FnOnce(&str) -> T, size: fn(&T) -> usize) -> T {
        if let Some(known) = self.by_source.get(source) {
            return known.clone();
        }
        if self.used > self.room {
            self.by_source.clear();
            self.used = 0;
        }
        let made = make(source);
        self.used += source.len() + size(&made);
        self.by_source.insert(source.into(), made.clone());
        made
    }
}

thread_local! {
    static EXPRESSIONS: RefCell<Cache<Result<Expression, ExpressionError>>> = Cache::with_room(ROOM_FOR_EXPRESSIONS);
    static PATTERNS: RefCell<Cache<Pattern>> = Cache::with_room(ROOM_FOR_PATTERNS);
}

impl Expression {
    /// As [`Self::parse`], for text that is likely to be asked for again.
    pub fn cached(text: &str) -> Result<Self, ExpressionError> {
        EXPRESSIONS.with_borrow_mut(|cache| cache.get(text, Self::parse, |_| OVERHEAD))
    }
}

/// A regular expression that an expression has given. It is an error if it cannot be used.
pub(crate) fn cached_pattern(source: &str) -> Result<Pattern, ExpressionError> {
    let pattern = PATTERNS.with_borrow_mut(|cache| cache.get(source, |source| Pattern::new(source), Pattern::size));
    match pattern.problem() {
        Some(problem) => Err(format!("a regular expression is wrong: {problem}").into()),
        None => Ok(pattern),
    }
}

/// As [`cached_pattern`], but it matches in any letter case.
pub(crate) fn cached_caseless_pattern(source: &str) -> Result<Pattern, ExpressionError> {
    cached_pattern(&format!("(?i){source}"))
}
