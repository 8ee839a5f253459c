//! What a server can say in a packet's header to end a connection.

use super::Packet;
use crate::wire::open_enum;
use std::net::{Ipv4Addr, SocketAddrV4};

open_enum! {
    /// An error in a packet's header. Each is the hash of its name in retail's string table, `ID_ConnectionError_…`.
    NetError: u32 {
        NoLogonServer = 0x09D0_0312,
        NetVersionMismatch = 0x00A7_E948,
        ServerFull = 0x00F9_982C,
        BadCryptoKey = 0x082E_3779,
        ServerClosedConnection = 0x0DFB_256E,
        ServerTimedOutClient = 0x0CB9_7674,
        PlayerAlreadyLoggedOn = 0x0C55_9B1E,
        ClientLogOnFailed = 0x04DF_9C54,
    }
}

impl NetError {
    /// The cause, as a phrase.
    pub(crate) fn explanation(self) -> String {
        match self {
            Self::NoLogonServer => "it takes no logins at present".into(),
            Self::NetVersionMismatch => "it wants another version of the client".into(),
            Self::BadCryptoKey => "it could not read the login".into(),
            Self::ServerClosedConnection => "it gave no reason".into(),
            Self::ClientLogOnFailed => "the account name or password is not valid".into(),
            other => format!("error {other}"),
        }
    }
}

/// Where a referral has its socket address, and the id of the server that it names.
const REFERRED_ADDRESS: usize = 8;
const REFERRED_ID: usize = 24;

impl Packet {
    /// The error in the header, in any of its forms.
    pub fn error(&self) -> Option<NetError> {
        const GDLE_IS_FULL: u32 = 5;
        match self.gdle_error {
            Some(GDLE_IS_FULL) => Some(NetError::ServerFull),
            Some(_) => Some(NetError::ClientLogOnFailed),
            None => self.net_error.or(self.net_error_disconnect).map(|[string_id, _table]| string_id.into()),
        }
    }

    /// The other server that the header sends us to. A referral to the sender itself only renews a cookie.
    pub(super) fn other_server(&self) -> Option<SocketAddrV4> {
        let referral =
            self.referral.as_ref().filter(|referral| !referral[REFERRED_ID..].starts_with(&self.id.to_le_bytes()));
        let address = match referral {
            Some(referral) => &referral[REFERRED_ADDRESS..],
            None => self.logon_server_address.as_ref()?,
        };
        // This is a `sockaddr_in`: a family, and then a port and a host in network order.
        let port = u16::from_be_bytes(*address[2..].first_chunk()?);
        let host = Ipv4Addr::from(*address[4..].first_chunk::<4>()?);
        Some(SocketAddrV4::new(host, port))
    }
}
