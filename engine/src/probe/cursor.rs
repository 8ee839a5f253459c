//! Reads a record's fields in their printed order, passing over any that it is not asked for.

use super::numbers;
use glam::Vec3;
use strum::{VariantArray, VariantNames};

pub(super) struct Cursor<'a> {
    rest: &'a [u8],
    /// False once something has been missing or garbled. Reading goes on, so that one bad byte costs one field.
    pub is_whole: bool,
    /// See [`super::Record::skim`].
    pub is_skimming: bool,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a [u8]) -> Self {
        Self { rest: text, is_whole: true, is_skimming: false }
    }

    /// Moves past these words if they come next.
    #[inline(always)]
    pub(super) fn take(&mut self, words: &str) -> bool {
        self.skip_blanks();
        let Some(rest) = self.rest.strip_prefix(words.as_bytes()) else { return false };
        self.rest = rest;
        true
    }

    /// Moves past these words wherever they next begin one.
    #[inline(always)]
    pub(super) fn find(&mut self, words: &str) -> bool {
        self.take(words) || self.search(words.as_bytes())
    }

    /// As [`Self::find`], for a key that must be there. Gives what `value` reads after it.
    #[inline(always)]
    pub(super) fn field<T>(&mut self, key: &str, value: impl FnOnce(&mut Self) -> T) -> T {
        // With no key, the value is read from nothing.
        let set_aside = (!self.find(key)).then(|| std::mem::take(&mut self.rest));
        let value = value(self);
        if let Some(rest) = set_aside {
            self.rest = rest;
            self.is_whole = false;
        }
        value
    }

    fn search(&mut self, words: &[u8]) -> bool {
        let begins_word = |start: &usize| self.rest[..*start].last().is_some_and(u8::is_ascii_whitespace);
        let mut candidates = memchr::memchr_iter(words[0], self.rest);
        let Some(start) = candidates.find(|start| begins_word(start) && self.rest[*start..].starts_with(words)) else {
            return false;
        };
        self.rest = &self.rest[start + words.len()..];
        true
    }

    #[inline(always)]
    fn skip_blanks(&mut self) {
        const INDENT: &[u8] = b"        ";
        match self.rest {
            [b'!'..=0xFF, ..] => return,
            [b' ', b'!'..=0xFF, ..] => {
                self.rest = &self.rest[1..];
                return;
            }
            _ => {}
        }
        while let [b' ' | b'\t' | b'\n' | b'\r', rest @ ..] = self.rest {
            self.rest = rest.strip_prefix(INDENT).unwrap_or(rest);
        }
    }

    #[inline(always)]
    pub(super) fn word(&mut self) -> &'a [u8] {
        let (word, rest) =
            self.rest.split_at(self.rest.iter().position(|byte| *byte <= b' ').unwrap_or(self.rest.len()));
        self.rest = rest;
        self.is_whole &= !word.is_empty();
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
        for (index, name) in names.iter().enumerate() {
            // Names are of letters and hyphens, for which setting this bit is as good as lowering the case.
            if let Some((word, rest)) = self.rest.split_at_checked(name.len())
                && word.iter().zip(name.as_bytes()).all(|(a, b)| a | 0x20 == b | 0x20)
                && rest.first().is_none_or(|next| *next <= b' ')
            {
                self.rest = rest;
                return index;
            }
        }
        self.garbled(0)
    }

    /// The variant that the next word names.
    pub(super) fn variant<T: VariantArray + VariantNames + Copy>(&mut self) -> T {
        <T as VariantArray>::VARIANTS[self.choice(<T as VariantNames>::VARIANTS)]
    }

    #[inline(always)]
    pub(super) fn truth(&mut self) -> bool {
        self.choice(&["false", "true"]) == 1
    }

    #[inline(always)]
    pub(super) fn long_id(&mut self) -> u64 {
        let Some((id, rest)) = numbers::hex(self.rest) else { return self.garbled(0) };
        self.rest = rest;
        id
    }

    #[inline(always)]
    pub(super) fn id(&mut self) -> u32 {
        u32::try_from(self.long_id()).unwrap_or_else(|_| self.garbled(0))
    }

    #[inline(always)]
    pub(super) fn count(&mut self) -> usize {
        let (digits, rest) = self.rest.split_at(self.rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        self.rest = rest;
        let count = || digits.iter().fold(0, |sum, digit| sum * 10 + usize::from(digit - b'0'));
        if (1..10).contains(&digits.len()) { count() } else { self.garbled(0) }
    }

    pub(super) fn number(&mut self) -> f32 {
        let Some((number, rest)) = numbers::decimal(self.rest) else { return self.garbled(f32::NAN) };
        self.rest = rest;
        number
    }

    /// Numbers in brackets, with commas between them.
    #[inline(always)]
    pub(super) fn numbers<const N: usize>(&mut self) -> [f32; N] {
        let Some((numbers, rest)) = numbers::bracketed(self.rest) else {
            return if self.take("n/a") { [f32::NAN; N] } else { self.garbled([f32::NAN; N]) };
        };
        self.rest = rest;
        numbers
    }

    /// A vector, and the text that it was read from.
    #[inline(always)]
    pub(super) fn spelt_vector(&mut self) -> (Vec3, &'a [u8]) {
        let before = self.rest;
        let vector = self.vector();
        (vector, &before[..before.len() - self.rest.len()])
    }

    /// A vector that is likely to be one of these over again, which is quicker to see than to read.
    #[inline(always)]
    pub(super) fn repeated_vector(&mut self, earlier: [(Vec3, &[u8]); 2]) -> Vec3 {
        let Some((vector, text)) =
            earlier.into_iter().find(|(_, text)| text.ends_with(b")") && self.rest.starts_with(text))
        else {
            return self.vector();
        };
        self.rest = &self.rest[text.len()..];
        vector
    }

    pub(super) fn vector(&mut self) -> Vec3 {
        self.numbers().into()
    }
}
