//! Reads the numbers of a record. Each reader gives the text that is left.
//!
//! A log is mostly numbers of a few digits, and a general parser, even a fast one, takes a third of a scan over them.

/// One in each of eight bytes.
const ONES: u64 = u64::MAX / 0xFF;

/// Each byte's value as a hex digit, or 16.
const HEX_DIGITS: [u8; 256] = {
    let mut values = [16; 256];
    let mut byte = 0;
    while byte < 128 {
        if let Some(value) = (byte as u8 as char).to_digit(16) {
            values[byte] = value as u8;
        }
        byte += 1;
    }
    values
};

/// `0x` and up to sixteen digits, which a letter or a bad byte may not follow.
#[inline(always)]
pub(super) fn hex(text: &[u8]) -> Option<(u64, &[u8])> {
    let [b'0', b'x' | b'X', digits @ ..] = text else { return None };
    let mut id = 0;
    let mut length = 0;
    // Nearly all have eight digits, which are read with no test between them.
    if let Some(eight) = digits.first_chunk::<8>().map(|eight| eight.map(|byte| HEX_DIGITS[usize::from(byte)]))
        && u64::from_le_bytes(eight) & (ONES * 16) == 0
    {
        id = eight.iter().fold(0, |id, digit| id << 4 | u64::from(*digit));
        length = 8;
    }
    while let Some(digit @ ..16) = digits.get(length).map(|byte| HEX_DIGITS[usize::from(*byte)]) {
        id = id << 4 | u64::from(digit);
        length += 1;
    }
    let rest = &digits[length..];
    ((1..=16).contains(&length) && rest.first().is_none_or(|next| *next <= b':')).then_some((id, rest))
}

#[inline(always)]
pub(super) fn bracketed<const N: usize>(mut text: &[u8]) -> Option<([f32; N], &[u8])> {
    let mut numbers = [0.0; N];
    for (index, number) in numbers.iter_mut().enumerate() {
        let (value, rest) = decimal(text.strip_prefix(if index == 0 { b"(" } else { b"," })?)?;
        *number = value;
        text = rest;
    }
    Some((numbers, text.trim_ascii_start().strip_prefix(b")")?))
}

#[inline(always)]
pub(super) fn decimal(mut text: &[u8]) -> Option<(f32, &[u8])> {
    /// An `f32` holds each of these exactly, and any number of seven digits, so their quotient is rounded well.
    const POWERS: [f32; 8] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7];
    while let [b' ', rest @ ..] = text {
        text = rest;
    }
    let unsigned = text.strip_prefix(b"-").unwrap_or(text);
    let (whole, rest) = digits(0, unsigned);
    let fraction = rest.strip_prefix(b".").unwrap_or(rest);
    let (all, rest) = digits(whole, fraction);
    let length = unsigned.len() - rest.len();
    let decimals = fraction.len() - rest.len();
    if !(2..POWERS.len()).contains(&length) || rest.first().is_some_and(|next| *next > b',') {
        return any_decimal(text);
    }
    let size = all as f32 / POWERS[decimals % POWERS.len()];
    Some((if unsigned.len() < text.len() { -size } else { size }, rest))
}

/// Adds the digits that come next to a number.
#[inline(always)]
fn digits(mut number: i32, mut text: &[u8]) -> (i32, &[u8]) {
    while let [digit @ b'0'..=b'9', rest @ ..] = text {
        number = number.wrapping_mul(10).wrapping_add(i32::from(digit - b'0'));
        text = rest;
    }
    (number, text)
}

/// Also `NaN`, `-Infinity` and `n/a`.
#[cold]
fn any_decimal(text: &[u8]) -> Option<(f32, &[u8])> {
    let (word, rest) =
        text.split_at(text.iter().position(|byte| matches!(byte, 0..=b' ' | b',' | b')')).unwrap_or(text.len()));
    Some((if word == b"n/a" { f32::NAN } else { str::from_utf8(word).ok()?.parse().ok()? }, rest))
}
