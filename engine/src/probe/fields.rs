//! Any record as `key=value` fields, for those whose tag has no type.

/// One `key=value` of a record. A bare word has an empty key.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Field<'a> {
    pub key: &'a [u8],
    pub value: &'a [u8],
}

/// The bytes that may end a field or change how it is read.
const IS_SIGN: [bool; 256] = {
    let signs = b"\n\\\"()[]= \t\r";
    let mut table = [false; 256];
    let mut index = 0;
    while index < signs.len() {
        table[signs[index] as usize] = true;
        index += 1;
    }
    table
};

/// Splits a record's text into fields. A blank ends a field, unless it is in brackets or quotes, or between the names
/// of flags.
#[inline]
pub fn fields(mut text: &[u8]) -> impl Iterator<Item = Field<'_>> {
    std::iter::from_fn(move || {
        text = text.trim_ascii_start();
        let mut depth = 0_u32;
        let mut is_quoted = false;
        let mut equals = None;
        let mut length = 0;
        loop {
            length += text[length..].iter().take_while(|byte| !IS_SIGN[usize::from(**byte)]).count();
            let Some(byte) = text.get(length) else { break };
            match byte {
                b'\n' => break,
                b'\\' if is_quoted => length += usize::from(length + 1 < text.len()),
                b'"' => is_quoted = !is_quoted,
                _ if is_quoted => {}
                b'(' | b'[' => depth += 1,
                b')' | b']' => depth = depth.saturating_sub(1),
                b'=' if depth == 0 => equals = equals.or(Some(length)),
                b' ' if text[..length].ends_with(b",") && text.starts_with(b"flags=") => {}
                b' ' | b'\t' | b'\r' if depth == 0 => break,
                _ => {}
            }
            length += 1;
        }
        let (field, rest) = text.split_at(length);
        text = rest;
        let (key, value) = equals.map_or((&[][..], field), |sign| (&field[..sign], &field[sign + 1..]));
        (length > 0).then_some(Field { key, value })
    })
}

/// Whether any of our probes prints this key, in any letter case.
pub fn is_printed_key(key: &str) -> bool {
    const KEYS: &str = "bot bspR cause cell center child cp depth dist ent entityId entOrigin_lb groundedIn hasPhys hit id \
        in lb location n new nObj node nodes numVerts obj ok old on out owner parent partIdx placement plane polyId pos r \
        reason script side solid src tgt touches vAabbR walkable \
        doorway endless info kind origin part parts run shape sill t tick verts";
    let key = key.to_ascii_lowercase();
    let corner = key.strip_prefix('v').and_then(|rest| rest.strip_suffix("_local").or(rest.strip_suffix("_world")));
    corner.is_some_and(|number| number.parse::<u8>().is_ok())
        || KEYS.split(' ').any(|printed| printed.eq_ignore_ascii_case(&key))
}
