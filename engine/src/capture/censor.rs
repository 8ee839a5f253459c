//! Takes passwords out of what a client sends.

use crate::net::{Packet, Password, Seal};
use std::borrow::Cow;

/// ACE's chat commands that take a password.
const SECRET_COMMANDS: [&str; 3] = ["passwd", "accountcreate", "set-accountpassword"];

/// If a client's message is one of those commands, writes stars over all that follows its name and returns true.
pub(super) fn blank_spoken_password(payload: &mut [u8]) -> bool {
    // This is the GameAction opcode, a sequence number, the Talk action and a string's length. It may be only the first
    // piece of a long message.
    let [0xB1, 0xF7, 0, 0, _, _, _, _, 0x15, 0, 0, 0, _, _, b'@', line @ ..] = payload else { return false };
    let start = line.len() - line.trim_ascii_start().len();
    let Some(length) = line[start..].iter().position(u8::is_ascii_whitespace) else { return false };
    let (verb, arguments) = line[start..].split_at_mut(length);
    let is_secret = SECRET_COMMANDS.iter().any(|secret| verb.eq_ignore_ascii_case(secret.as_bytes()));
    if is_secret {
        for byte in arguments[1..].iter_mut().filter(|byte| **byte != 0) {
            *byte = b'*';
        }
    }
    is_secret
}

/// The datagram with no password in it, and a checksum that is still right.
pub(super) fn censor(datagram: &[u8]) -> Cow<'_, [u8]> {
    let Ok((mut packet, seal)) = Packet::parse(datagram) else { return datagram.into() };
    let mut is_changed = false;
    if let Some(body) = &mut packet.login_request {
        let mut request = body.open().unwrap_or_default();
        request.password = request.password.map(|_| Password::blank());
        *body = request.hide().unwrap_or_default();
        is_changed = true;
    }
    for fragment in packet.fragments.iter_mut().flatten().filter(|fragment| fragment.index == 0) {
        is_changed |= blank_spoken_password(&mut fragment.data.0);
    }
    let key = if let Seal::Keyed(key) = seal { Some(key) } else { None };
    if is_changed { packet.seal(key).unwrap_or_default().into() } else { datagram.into() }
}
