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

/// `None` unless all are digits or capitals. They are worked on all at once, as the bytes of one word.
#[inline(always)]
pub(super) fn eight_hex_digits(text: [u8; 8]) -> Option<u32> {
    let word = u64::from_be_bytes(text);
    // Only a letter has bit 6, and its low half is 9 short of its value.
    let values = ((word & (ONES * 0x0F)) + (word >> 6 & ONES) * 9) & (ONES * 0x0F);
    let letters = (values + ONES * 6) >> 4 & ONES;
    let printed = values + ONES * u64::from(b'0') + letters * u64::from(b'A' - b'9' - 1);
    let pairs = (values >> 4 | values) & 0x00FF_00FF_00FF_00FF;
    let halves = (pairs >> 8 | pairs) & 0x0000_FFFF_0000_FFFF;
    (printed == word).then_some((halves >> 16 | halves) as u32)
}

/// `0x` and up to sixteen digits, which a letter or a bad byte may not follow.
#[inline(always)]
pub(super) fn hex(text: &[u8]) -> Option<(u64, &[u8])> {
    let [b'0', b'x' | b'X', digits @ ..] = text else { return None };
    let mut id = 0;
    let mut length = 0;
    // Nearly all have eight digits, which are read with no test between them.
    if let Some(value) = digits.first_chunk().copied().and_then(eight_hex_digits) {
        id = value.into();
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

/// A number with one to three digits before its point and two or three after, and then the byte `end`.
///
/// Each length has its own branch. The processor foresees which, and so begins the next number before this one is done.
#[inline(always)]
pub(super) fn fixed_point<const DECIMALS: usize>(text: &[u8], end: u8) -> Option<(f32, &[u8])> {
    let mut sign = 1.0;
    let mut unsigned = text;
    if let [b'-', rest @ ..] = text {
        // This keeps the test a branch.
        std::hint::cold_path();
        sign = -1.0;
        unsigned = rest;
    }
    let (size, rest) = match unsigned.first_chunk::<8>()? {
        [_, b'.', ..] => unsigned_fixed_point::<1, DECIMALS>(unsigned, end),
        [_, _, b'.', ..] => unsigned_fixed_point::<2, DECIMALS>(unsigned, end),
        _ => unsigned_fixed_point::<3, DECIMALS>(unsigned, end),
    }?;
    Some((size * sign, rest))
}

/// The digits are checked and summed all at once, as the bytes of one word.
#[inline(always)]
fn unsigned_fixed_point<const WHOLE: usize, const DECIMALS: usize>(text: &[u8], end: u8) -> Option<(f32, &[u8])> {
    const POINT: usize = 3;
    let last = POINT + DECIMALS + 1;
    // The text of a zero, and how far above that each of its bytes may be.
    let mut zero = *b"000.0000";
    let mut most = [9, 9, 9, 0, 9, 9, 9, 9];
    zero[last] = end;
    most[last] = 0;

    let word = u64::from_le_bytes(*text.first_chunk()?);
    let absent = POINT - WHOLE;
    let kept = u64::MAX << (absent * 8) & u64::MAX >> ((7 - last) * 8);
    let digits = (word << (absent * 8) ^ u64::from_le_bytes(zero)) & kept;
    if (digits.wrapping_add(ONES * 0x7F - u64::from_le_bytes(most)) | digits) & (ONES * 0x80) != 0 {
        return None;
    }
    // Neighbours are summed in pairs, and those in pairs again. The point and the end each count as a digit 0.
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let halves = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    let ten_thousandths = (halves.wrapping_mul(1000 << 32 | 1) >> 32) as i32;
    Some((ten_thousandths as f32 / 1e4, &text[last + 1 - absent..]))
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
