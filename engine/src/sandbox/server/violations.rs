//! The mistakes that ACE passes over in silence. The sandbox does too, but keeps a note of them for tests to read.

use std::collections::BTreeSet;

/// Something that a client has done and should not have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[non_exhaustive]
pub enum ProtocolViolation {
    #[error("a packet that is malformed or too long")]
    MalformedPacket,
    #[error("a packet with a wrong checksum")]
    BadChecksum,
    #[error("a new packet with a key that is spent or too far ahead")]
    BadKey,
    #[error("a packet with another connection's id")]
    WrongId,
    #[error("something other than the handshake's answer or a keep-alive to the second port")]
    WrongPort,
    #[error("a second login request from one port")]
    SecondLogin,
    #[error("a packet more than 257 past the one that is wanted")]
    TooFarAhead,
    #[error("echoes from a clock that drifts ever further")]
    ClockDrift,
    #[error("a message that cannot be read")]
    UnreadableMessage,
    #[error("a message that does not suit the connection's state")]
    MessageOutOfTurn,
    #[error("a new character that breaks the rules")]
    BadCharacter,
    #[error("a request whose numbers cannot be right")]
    BadRequest,
    #[error("an attack or a spell in the wrong combat mode")]
    WrongCombatMode,
    #[error("a sale that the vendor's terms do not allow, which ACE leaves to the client")]
    ForbiddenSale,
    #[error("a motion that is not one of the emotes that a player may make")]
    UnknownEmote,
    #[error("an answer to a question that is not open")]
    StaleAnswer,
    #[error("a move into a pack that is full, by which ACE can lose the item")]
    NoRoom,
    #[error("a position from before a teleport, after arriving")]
    StalePosition,
    #[error("a position that is out of reach of the last")]
    Leap,
    #[error("a position high in the air, with no jump")]
    Flight,
    #[error("a position behind the barrier of a house that does not let the player in")]
    Trespass,
    #[error("a jump under twice the burden that the player can carry")]
    OverloadedJump,
    #[error("a jump while dying, casting, aiming or sitting")]
    ForbiddenJump,
    #[error("steps of a player who is dead")]
    MovedWhileDead,
    #[error("no word of its arrival for five minutes after a teleport")]
    NeverArrived,
}

#[derive(Default)]
pub(super) struct ViolationLog(pub BTreeSet<ProtocolViolation>);

impl ViolationLog {
    pub(super) fn note(&mut self, violation: ProtocolViolation) {
        if self.0.insert(violation) {
            tracing::warn!("a client sent {violation}");
        }
    }
}
