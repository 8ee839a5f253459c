//! Writes the fields of a simple record as JSON, finding their ends 64 bytes at a time. Nearly all records are simple.

use super::keys::Keys;
use fearless_simd::{Level, dispatch, prelude::*, u8x64};

const BLOCK: usize = 64;
const MOST_BLOCKS: usize = 8;
/// A part that is no longer than this is copied with what follows it, as a copy of a fixed size needs no call.
const SHORT: usize = 32;
/// The shortest field is `k= `, which may become `"k100":"",`.
const MOST_GROWTH: usize = 4;

/// A record of one line of printable ASCII, with no quote or backslash, and with no bracket inside another.
pub(super) struct SimpleRecord {
    length: usize,
    /// The text, and then blanks.
    padded: [u8; BLOCK * MOST_BLOCKS + SHORT],
    /// A bit for each blank and equals sign that is outside brackets, up to the first blank after the text.
    signs: [u64; MOST_BLOCKS],
}

/// Sets each bit that has an odd number of set bits at or below it.
#[inline(always)]
fn running_parity(bits: u64) -> u64 {
    [1, 2, 4, 8, 16, 32].into_iter().fold(bits, |parity, shift| parity ^ parity << shift)
}

/// Room that is known to be enough, and how much of it is used.
struct Room<'a> {
    bytes: &'a mut [u8],
    used: usize,
}

impl Room<'_> {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        self.bytes[self.used..][..bytes.len()].copy_from_slice(bytes);
        self.used += bytes.len();
    }

    /// Writes the first `length` bytes of a text that has at least [`SHORT`].
    #[inline(always)]
    fn write_start(&mut self, text: &[u8], length: usize) {
        if length > SHORT {
            return self.write(&text[..length]);
        }
        self.bytes[self.used..][..SHORT].copy_from_slice(&text[..SHORT]);
        self.used += length;
    }
}

impl SimpleRecord {
    #[inline]
    pub(super) fn new() -> Self {
        Self { length: 0, padded: [b' '; _], signs: [0; _] }
    }

    /// Takes a record's text, and says whether it is simple. It can be called only once.
    #[inline]
    pub(super) fn read(&mut self, text: &[u8]) -> bool {
        if text.len() >= BLOCK * MOST_BLOCKS {
            return false;
        }
        self.length = text.len();
        self.padded[..text.len()].copy_from_slice(text);
        dispatch!(Level::new(), simd => self.find_signs(simd))
    }

    #[inline(always)]
    fn find_signs<S: Simd>(&mut self, simd: S) -> bool {
        let last = self.length / BLOCK;
        let mut faults = 0;
        // What a block has from the one before: all ones if a bracket is open, and one if it ended in a comma.
        let mut is_open = 0;
        let mut has_comma = 0;
        for (block, signs) in self.padded.as_chunks::<BLOCK>().0.iter().zip(&mut self.signs[..=last]) {
            let bytes = u8x64::from_slice(simd, block);
            let unprintable = bytes.simd_lt(b' ') | bytes.simd_gt(b'~');
            faults |= (unprintable | bytes.simd_eq(b'"') | bytes.simd_eq(b'\\')).to_bitmask();

            let opening = (bytes.simd_eq(b'(') | bytes.simd_eq(b'[')).to_bitmask();
            let closing = (bytes.simd_eq(b')') | bytes.simd_eq(b']')).to_bitmask();
            let inside = running_parity(opening | closing) ^ is_open;
            faults |= opening & !inside | closing & inside;
            is_open = (inside.cast_signed() >> (BLOCK - 1)).cast_unsigned();

            // A blank after a comma may be between the names of flags.
            let blanks = bytes.simd_eq(b' ').to_bitmask() & !inside;
            let commas = bytes.simd_eq(b',').to_bitmask();
            faults |= blanks & (commas << 1 | has_comma);
            has_comma = commas >> (BLOCK - 1);
            *signs = blanks | bytes.simd_eq(b'=').to_bitmask() & !inside;
        }
        self.signs[last] &= u64::MAX >> (BLOCK - 1 - self.length % BLOCK);
        faults | is_open == 0
    }

    /// Writes each field that has a key, with a comma after it.
    #[inline]
    pub(super) fn write_fields(&self, buffer: &mut Vec<u8>) {
        let used = buffer.len();
        buffer.resize(used + (self.length + 1) * MOST_GROWTH + SHORT, 0);
        let mut room = Room { bytes: buffer, used };
        let mut keys = Keys::default();
        let mut start = 0;
        let mut equals = None;
        for (block, mut signs) in self.signs[..=self.length / BLOCK].iter().copied().enumerate() {
            while signs != 0 {
                let at = block * BLOCK + signs.trailing_zeros() as usize;
                signs &= signs - 1;
                if self.padded[at] == b'=' {
                    equals = equals.or(Some(at));
                    continue;
                }
                if let Some(equals) = equals.take().filter(|equals| *equals > start) {
                    room.write(b"\"");
                    room.write_start(&self.padded[start..], equals - start);
                    match keys.count(&self.padded[start..equals]) {
                        1 => {}
                        time @ ..10 => room.write(&[b'0' + time as u8]),
                        time => room.write(time.to_string().as_bytes()),
                    }
                    room.write(b"\":\"");
                    room.write_start(&self.padded[equals + 1..], at - equals - 1);
                    room.write(b"\",");
                }
                start = at + 1;
            }
        }
        let used = room.used;
        buffer.truncate(used);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use acdream_engine::probe::fields;
    use proptest::prelude::*;

    /// `None` unless it is simple.
    fn written(text: &str) -> Option<String> {
        let mut record = SimpleRecord::new();
        let mut buffer = Vec::new();
        record.read(text.as_bytes()).then(|| record.write_fields(&mut buffer))?;
        String::from_utf8(buffer).ok()
    }

    fn by_the_general_rules(text: &str) -> String {
        let mut keys = Keys::default();
        let mut json = String::new();
        for field in fields(text.as_bytes()).filter(|field| !field.key.is_empty()) {
            let time = Some(keys.count(field.key)).filter(|time| *time > 1).map(|time| time.to_string());
            let [key, value] = [field.key, field.value].map(String::from_utf8_lossy);
            json += &format!("\"{key}{}\":\"{value}\",", time.unwrap_or_default());
        }
        json
    }

    #[test]
    fn a_record_is_simple_up_to_any_length_and_with_any_number_of_fields() {
        assert_eq!(written("[a] b=(1, c=2) d b=e=f =g").unwrap(), r#""b":"(1, c=2)","b2":"e=f","#);
        for length in 0..BLOCK * MOST_BLOCKS {
            let text = &"k= ".repeat(length)[..length];
            assert_eq!(written(text), Some(by_the_general_rules(text)));
        }
        for text in ["a=\"b\"", "a=((b))", "a=(b", "a=b)", "flags=A, B", "a=\u{E9}", "a=b\\", "a=b\nc", "a=\x7F"] {
            assert_eq!(written(text), None, "{text}");
        }
    }

    const PIECES: [&str; 12] =
        [" ", " ", " key=", " k=", "=", "(1, a=2)", "[x y]", "word", "0.1234567890123456789", ",5", " flags=A", "()"];

    proptest! {
        #![proptest_config(acdream_tests::mutation::seeded(1000))]
        #[test]
        fn a_simple_record_has_the_fields_that_the_general_rules_give(
            pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..60),
            stray in prop::option::of((any::<usize>(), prop::sample::select(&['(', ']', ',', '\t', '"'][..]))),
        ) {
            let mut text = pieces.concat();
            text.truncate(BLOCK * MOST_BLOCKS - 2);
            if let Some((place, sign)) = stray {
                text.insert(place % (text.len() + 1), sign);
            }
            if let Some(json) = written(&text) {
                prop_assert_eq!(json, by_the_general_rules(&text));
            }
        }
    }
}
