//! The protocol: packets, checksums and reliability, and typed messages in both directions. No socket, no clock.
//!
//! Time is a `Duration` since whatever moment the caller likes.

mod clock;
mod connection;
mod emulator;
mod keys;
mod login;
pub mod messages;
mod net_error;
mod outbox;
mod packet;
mod reassembly;
mod receipts;
mod secrets;

pub(crate) use connection::{CONNECTION_TIMEOUT, SILENCE_TIMEOUT, excuse_stall};
pub use connection::{Connection, Incoming, Port, Traffic, Transmit};
pub use emulator::Emulator;
pub use keys::{KeyStream, KeyWindow};
pub use login::{Credentials, CredentialsError, LoginRequest, Password};
pub use net_error::NetError;
pub(crate) use outbox::Outbox;
#[cfg(feature = "sandbox")]
pub(crate) use outbox::{FIRST_SEQUENCE, seal};
#[cfg(feature = "capture")]
pub(crate) use packet::LARGEST_PIECE;
pub use packet::{ConnectRequest, Fragment, Packet, PacketFlags, PacketStart, Queue, Seal, hash32};
pub use reassembly::{Assembled, Reassembler};
pub use secrets::{conceal, secret_start};
