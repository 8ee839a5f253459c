//! What a client sends.

use super::prelude::*;
use crate::net::{Emulator, Queue, secret_start};

/// Any message from a client.
#[derive(Wire, Debug, Clone, PartialEq)]
#[repr(u32)]
#[non_exhaustive]
pub enum ClientMessage {
    GameAction { order: u32, action: GameAction } = 0xF7B1,
    TurbineChat(Box<RoomMessage>) = 0xF7DE,
    ForceObjectDescSend { object_id: Guid } = 0xF6EA,
    GetServerVersion = 0xF7CC,
    FriendsOld { command: u32, character_name: String } = 0xF7CD,
    // Characters. An account must be spelt as the character list spells it.
    CharacterEnterWorldRequest = 0xF7C8,
    CharacterEnterWorld { character_id: Guid, account: String } = 0xF657,
    CharacterLogOff = 0xF653,
    CharacterCreate { account: String, result: Box<NewCharacter> } = 0xF656,
    CharacterDelete { account: String, slot: u32 } = 0xF655,
    CharacterRestore(Restoration) = 0xF7D9,
    // Dats
    DddInterrogationResponse(DatVersions) = 0xF7E6,
    DddRequestDataMessage { resource_type: u32, resource_id: DataId } = 0xF7E3,
    DddEndDdd = 0xF7EA,
}

impl ClientMessage {
    /// Encodes it with its text in the form that a server reads. [`Wire::to_bytes`] gives retail's form.
    pub fn to_bytes_for(&self, emulator: Emulator) -> Result<Vec<u8>> {
        // A password that is set by a command must be spelt as the login spells it, or it would never match again.
        if let Self::GameAction { action: GameAction::Talk { message }, .. } = self
            && message.starts_with('@')
            && secret_start(message.as_bytes()).is_some()
        {
            return self.to_bytes();
        }
        let mut writer = Writer::with_strings(emulator.string_form());
        writer.write(self);
        writer.finish()
    }

    /// Decodes a whole payload as a server reads it.
    pub fn from_bytes_for(payload: &[u8], emulator: Emulator) -> Result<Self> {
        Reader::new(payload).with_strings(emulator.string_form()).read_to_end()
    }

    /// Decodes a captured message, which may be ours to ACE or in retail's form. The lengths tell the two apart. In
    /// retail's form, bytes after the last field are ignored.
    pub fn overhear(payload: &[u8]) -> Result<Self> {
        Self::overhear_observed(payload, ())
    }

    /// As [`Self::overhear`], with the bytes of each field.
    // Being inline, it is compiled only by the programs that call it.
    #[inline]
    pub fn overhear_with_spans(payload: &[u8]) -> (Result<Self>, Span) {
        Span::record(payload, |observer| Self::overhear_observed(payload, observer))
    }

    fn overhear_observed(payload: &[u8], observer: impl Observer) -> Result<Self> {
        let as_sent_to_ace =
            Reader::observed(payload, observer).with_strings(Emulator::Ace.string_form()).read_to_end();
        as_sent_to_ace.or_else(|_| Reader::observed(payload, observer).read())
    }

    /// The queue that it travels in.
    pub fn queue(&self) -> Queue {
        match self {
            Self::GameAction { .. } => Queue::Weenie,
            Self::ForceObjectDescSend { .. } | Self::GetServerVersion | Self::FriendsOld { .. } => Queue::Control,
            Self::DddInterrogationResponse(_) | Self::DddRequestDataMessage { .. } | Self::DddEndDdd => Queue::Database,
            _ => Queue::Login,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn tell(message: &str, target_name: &str) -> ClientMessage {
        let action = GameAction::Tell { message: message.into(), target_name: target_name.into() };
        ClientMessage::GameAction { order: 1, action }
    }

    #[test]
    fn ace_is_sent_utf_8_that_is_counted_and_padded_by_characters() {
        let strings = |emulator| tell("Cafe\u{301}", "Al").to_bytes_for(emulator).unwrap().split_off(12);
        assert_eq!(strings(Emulator::Ace), b"\x04\0Caf\xC3\xA9\0\0\x02\0Al");
        assert_eq!(strings(Emulator::Gdle), b"\x04\0Caf\xE9\0\0\x02\0Al");
        assert!(ClientMessage::from_bytes_for(&tell("Café", "Al").to_bytes().unwrap(), Emulator::Ace).is_err());
    }

    #[test]
    fn a_new_password_is_spelt_as_the_login_spells_it() {
        let action = GameAction::Talk { message: "@passwd old cafés".into() };
        let payload = ClientMessage::GameAction { order: 1, action }.to_bytes_for(Emulator::Ace).unwrap();
        assert!(payload.ends_with(b"caf\xE9s\0"));
    }

    #[test]
    fn text_in_either_form_is_read_back_from_a_capture() {
        const TEXT: &str = "[a-c éÃ©É’€]{0,9}";
        let config = ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() };
        proptest!(config, |(message in TEXT, name in "[a-c]{1,9}")| {
            let sent = tell(&message, &name);
            for emulator in [Emulator::Ace, Emulator::Gdle] {
                let payload = sent.to_bytes_for(emulator).unwrap();
                prop_assert_eq!(&ClientMessage::from_bytes_for(&payload, emulator).unwrap(), &sent);
                prop_assert_eq!(&ClientMessage::overhear(&payload).unwrap(), &sent);
            }
        });
    }
}
