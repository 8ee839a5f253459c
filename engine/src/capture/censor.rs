//! Takes passwords out of what a client sends.

use crate::net::{Packet, Password, Seal, secret_start};
use std::borrow::Cow;

/// If a client's message is a command with a secret, writes stars over that and returns true.
pub(super) fn blank_spoken_password(payload: &mut [u8]) -> bool {
    // This is the GameAction opcode, a sequence number, the Talk action and a string's length. It may be only the first
    // piece of a long message.
    let [0xB1, 0xF7, 0, 0, _, _, _, _, 0x15, 0, 0, 0, _, _, line @ ..] = payload else { return false };
    if !matches!(line.first(), Some(b'@' | b'/')) {
        return false;
    }
    let Some(start) = secret_start(line) else { return false };
    for byte in line[start..].iter_mut().filter(|byte| **byte != 0) {
        *byte = b'*';
    }
    true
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

#[test]
fn a_mistyped_command_is_blanked_and_speech_is_kept() {
    let talk = |line: &str| [b"\xB1\xF7\0\0\x01\0\0\0\x15\0\0\0\x12\0", line.as_bytes()].concat();
    for (line, kept) in [("@pasword a SecretA", "@pasword *********"), ("the password is ox", "the password is ox")] {
        let mut payload = talk(line);
        blank_spoken_password(&mut payload);
        assert_eq!(payload, talk(kept));
    }
}
