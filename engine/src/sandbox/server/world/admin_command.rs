//! What the world asks of the server that runs it.

use std::{net::SocketAddr, time::Duration};

/// An `@` command that acts on accounts or connections, which the `Server` must carry out.
pub(in crate::sandbox::server) enum AdminCommand {
    Boot { account: String, reason: String },
    Ban { account: String, until: Duration, reason: String },
    Forget(SocketAddr),
}
