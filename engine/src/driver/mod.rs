//! Time and datagrams for games: one runner and one socket loop, for a window, a bot or a swarm.
//!
//! A [`Runner`] ticks a [`BotPool`] over a [`Transport`], and polls futures after each tick. So whatever plays a
//! [`Bot`] is plain sequential code. A [`Session`] is a runner with one seat on a thread of its own, for a window. A
//! [`Replay`] puts a capture in the place of the server.

mod address;
mod bot;
mod bot_state;
#[cfg(feature = "cli")]
mod environment;
mod failure;
mod inbox;
mod login;
mod message_error;
mod messages;
mod ping;
mod pool;
mod reconnection;
mod replay;
mod runner;
mod seek;
mod session;
mod shared;
mod sharing;
mod snapshot;
mod sockets;
mod spool;
mod store;
mod store_file;
mod subscription;
mod task;
mod throttle;
#[cfg(windows)]
mod timers;
mod transport;

pub use address::{AddressError, ServerAddress};
pub use bot::{Bot, BotStatistics};
#[cfg(feature = "cli")]
pub use environment::{LoginError, dats_for, live_server, password_for, script_folder_for, test_account};
pub use failure::Failure;
pub use inbox::Searched;
pub use login::Login;
pub use message_error::MessageError;
pub use ping::ping;
pub use pool::BotPool;
pub use replay::{Progress, Replay};
pub use runner::{Runner, TickCounts};
pub use seek::Seek;
pub use session::Session;
pub use shared::{PoolLink, Settings};
pub use sharing::Declaration;
#[cfg(feature = "script")]
pub(crate) use sharing::{ClaimedLine, CommandClaim};
pub use snapshot::Snapshot;
#[cfg(feature = "sandbox")]
pub(crate) use sockets::{LARGEST_DATAGRAM, enlarge_receive_buffer};
pub use sockets::{Sockets, runtime};
pub use store::Store;
#[cfg(feature = "script")]
pub(crate) use store_file::{DEEPEST_VALUE, LARGEST_STORE};
pub use store_file::{StoreError, StoredValues};
pub use subscription::Subscription;
pub use task::{Task, next_tick, poll_once};
pub use transport::{Delivery, Seat, Transport};
