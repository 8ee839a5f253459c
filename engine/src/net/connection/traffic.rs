//! Counts what a connection sends and receives.

/// Totals since the connection began. Bytes are those of datagrams, without their UDP and IP headers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traffic {
    pub datagrams_sent: u64,
    pub bytes_sent: u64,
    pub datagrams_received: u64,
    pub bytes_received: u64,
    /// How many times one of our packets was sent again.
    pub resent: u64,
    /// How many times one of the server's packets was asked for again.
    pub requested: u64,
}
