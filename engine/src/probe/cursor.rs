//! Reads a record's fields in their printed order, passing over any that it is not asked for.

use glam::Vec3;

pub(super) struct Cursor<'a> {
    rest: &'a [u8],
    /// False once something has been missing or garbled. Reading goes on, so that one bad byte costs one field.
    pub is_whole: bool,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a [u8]) -> Self {
        Self { rest: text, is_whole: true }
    }

    /// Moves past these words if they come next.
    #[inline(always)]
    pub(super) fn take(&mut self, words: &str) -> bool {
        self.skip_blanks();
        self.rest.strip_prefix(words.as_bytes()).inspect(|rest| self.rest = rest).is_some()
    }

    /// Moves past these words wherever they next begin one.
    #[inline(always)]
    pub(super) fn find(&mut self, words: &str) -> bool {
        self.take(words) || self.search(words.as_bytes())
    }

    /// As [`Self::find`], for a key that must be there. Gives what `value` reads after it.
    #[inline(always)]
    pub(super) fn field<T>(&mut self, key: &str, value: impl FnOnce(&mut Self) -> T) -> T {
        if self.find(key) {
            return value(self);
        }
        self.is_whole = false;
        value(&mut Self::new(b""))
    }

    fn search(&mut self, words: &[u8]) -> bool {
        let begins_word = |at: &usize| self.rest[..*at].last().is_some_and(u8::is_ascii_whitespace);
        let found =
            memchr::memchr_iter(words[0], self.rest).find(|at| begins_word(at) && self.rest[*at..].starts_with(words));
        found.inspect(|at| self.rest = &self.rest[at + words.len()..]).is_some()
    }

    #[inline(always)]
    fn skip_blanks(&mut self) {
        const INDENT: &[u8] = b"        ";
        while let [b' ' | b'\t' | b'\n' | b'\r', rest @ ..] = self.rest {
            self.rest = rest.strip_prefix(INDENT).unwrap_or(rest);
        }
    }

    #[inline(always)]
    pub(super) fn word(&mut self) -> &'a [u8] {
        let (word, rest) =
            self.rest.split_at(self.rest.iter().position(|byte| *byte <= b' ').unwrap_or(self.rest.len()));
        (self.rest, self.is_whole) = (rest, self.is_whole && !word.is_empty());
        word
    }

    pub(super) fn text(&mut self) -> String {
        const LONGEST_NAME: usize = 64;
        let word = self.word();
        String::from_utf8_lossy(&word[..word.len().min(LONGEST_NAME)]).into()
    }

    pub(super) fn remainder(&mut self) -> String {
        String::from_utf8_lossy(std::mem::take(&mut self.rest).trim_ascii()).into()
    }

    #[cold]
    pub(super) fn garbled<T>(&mut self, stand_in: T) -> T {
        self.word();
        self.is_whole = false;
        stand_in
    }

    /// The place in `names` of the next word, in any letter case.
    #[inline(always)]
    pub(super) fn choice(&mut self, names: &[&str]) -> usize {
        let word = self.word();
        let index = names.iter().position(|name| word.eq_ignore_ascii_case(name.as_bytes()));
        self.is_whole &= index.is_some();
        index.unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn truth(&mut self) -> bool {
        self.choice(&["false", "true"]) == 1
    }

    #[inline(always)]
    pub(super) fn long_id(&mut self) -> u64 {
        let [b'0', b'x' | b'X', digits @ ..] = self.rest else { return self.garbled(0) };
        let (mut id, mut length) = (0, 0);
        while let Some(digit @ ..16) = digits.get(length).map(|byte| HEX_DIGITS[usize::from(*byte)]) {
            (id, length) = (id << 4 | u64::from(digit), length + 1);
        }
        self.rest = &digits[length..];
        if (1..=16).contains(&length) && self.rest.first().is_none_or(|next| *next <= b':') {
            id
        } else {
            self.garbled(0)
        }
    }

    #[inline(always)]
    pub(super) fn id(&mut self) -> u32 {
        u32::try_from(self.long_id()).unwrap_or_else(|_| self.garbled(0))
    }

    pub(super) fn count(&mut self) -> usize {
        let (digits, rest) = self.rest.split_at(self.rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        self.rest = rest;
        std::str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok()).unwrap_or_else(|| self.garbled(0))
    }

    #[inline(always)]
    fn try_number(&mut self) -> Option<f32> {
        self.skip_blanks();
        let Ok((number, length)) = fast_float2::parse_partial(self.rest) else {
            return self.take("n/a").then_some(f32::NAN);
        };
        self.rest = &self.rest[length..];
        Some(number)
    }

    pub(super) fn number(&mut self) -> f32 {
        self.try_number().unwrap_or_else(|| self.garbled(f32::NAN))
    }

    /// Numbers in brackets, with commas between them.
    #[inline(always)]
    pub(super) fn numbers<const N: usize>(&mut self) -> [f32; N] {
        let mut numbers = [f32::NAN; N];
        let is_read = (0..N).all(|index| {
            self.take(if index == 0 { "(" } else { "," })
                && self.try_number().inspect(|it| numbers[index] = *it).is_some()
        });
        if is_read && self.take(")") || self.take("n/a") { numbers } else { self.garbled([f32::NAN; N]) }
    }

    pub(super) fn vector(&mut self) -> Vec3 {
        self.numbers().into()
    }
}

/// Each byte's value as a digit, or 16.
const HEX_DIGITS: [u8; 256] = {
    let (mut values, mut byte) = ([16; 256], 0);
    while byte < 128 {
        if let Some(value) = (byte as u8 as char).to_digit(16) {
            values[byte] = value as u8;
        }
        byte += 1;
    }
    values
};
