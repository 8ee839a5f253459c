//! Takes colours and stray marks out of a line, and tells whether its bytes are text.

use fearless_simd::{Level, dispatch, i8x64, prelude::*, u8x64};

pub(super) const ESCAPE: u8 = 0x1B;
/// Files that were joined have one at the start of each part.
const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();
/// Bytes are looked at in blocks of this many, each at one go.
const BLOCK: usize = 64;

/// How many first bytes are ASCII with no NUL or escape. A line of those needs no closer look.
pub(super) fn plain_length(bytes: &[u8]) -> usize {
    let (blocks, _) = bytes.as_chunks::<BLOCK>();
    let start = dispatch!(Level::new(), simd => plain_blocks(simd, blocks)) * BLOCK;
    let is_odd = |byte: &u8| matches!(*byte, 0 | ESCAPE | 0x80..);
    bytes[start..].iter().position(is_odd).map_or(bytes.len(), |offset| start + offset)
}

#[inline(always)]
fn plain_blocks<S: Simd>(simd: S, blocks: &[[u8; BLOCK]]) -> usize {
    for (index, block) in blocks.iter().enumerate() {
        let bytes: i8x64<S> = u8x64::from_slice(simd, block).bitcast();
        if (bytes.simd_lt(1) | bytes.simd_eq(ESCAPE.cast_signed())).any_true() {
            return index;
        }
    }
    blocks.len()
}

/// How many first bytes are NUL.
pub(super) fn hole_length(bytes: &[u8]) -> usize {
    let (blocks, _) = bytes.as_chunks::<BLOCK>();
    let start = blocks.iter().take_while(|block| **block == [0; BLOCK]).count() * BLOCK;
    start + bytes[start..].iter().take_while(|byte| **byte == 0).count()
}

/// False for a line that was written in another encoding than the start of its file, or has lost bytes.
pub(super) fn is_text(line: &[u8]) -> bool {
    let Ok(text) = str::from_utf8(line) else { return false };
    // UTF-8 that is appended to UTF-16 decodes without an error. These letters are then the bytes `0x` and `=0`.
    let is_misread = text.contains('\u{7830}') && text.contains('\u{303D}');
    !is_misread && !line.contains(&0)
}

/// Fills `clean` with the line as a terminal would show it.
pub(super) fn clean_into(clean: &mut Vec<u8>, line: &[u8]) {
    clean.clear();
    let line = &line[hole_length(line)..];
    let mut rest = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
    while let Some(start) = memchr::memchr(ESCAPE, rest) {
        let length = colour_length(&rest[start..]);
        clean.extend_from_slice(&rest[..if length.is_some() { start } else { start + 1 }]);
        rest = &rest[start + length.unwrap_or(1)..];
    }
    clean.extend_from_slice(rest);
}

/// Of a sequence that sets a colour. `grep` follows one by clearing the line, and `tput` by choosing ASCII.
fn colour_length(sequence: &[u8]) -> Option<usize> {
    match sequence {
        [ESCAPE, b'(', b'B', ..] => Some(3),
        [ESCAPE, b'[', rest @ ..] => {
            let parameters = rest.iter().position(|byte| !matches!(byte, b'0'..=b';'))?;
            matches!(rest[parameters], b'm' | b'K').then_some(parameters + 3)
        }
        _ => None,
    }
}
