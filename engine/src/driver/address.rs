//! A server's address as people write it.

use std::net::{SocketAddr, ToSocketAddrs};
use std::{fmt, str::FromStr};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AddressError {
    #[error("expected HOST:PORT, such as 127.0.0.1:9000")]
    NoHost,
    #[error("{0:?} is no port: a server's first port is a number from 1 to 65534")]
    Port(String),
    #[error("cannot find the server {host}: {cause}")]
    Unknown { host: String, cause: String },
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ServerAddress {
    host: String,
    port: u16,
}

impl ServerAddress {
    pub const USUAL_PORT: u16 = 9000;

    pub fn new(host: &str, port: Option<&str>) -> Result<Self, AddressError> {
        let host = host.trim().trim_start_matches('[').trim_end_matches(']');
        let number = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|port| (1..u16::MAX).contains(port))
                .ok_or_else(|| AddressError::Port(text.into()))
        };
        let port = port.map_or(Ok(Self::USUAL_PORT), number)?;
        if host.is_empty() { Err(AddressError::NoHost) } else { Ok(Self { host: host.to_ascii_lowercase(), port }) }
    }

    /// Prefers IPv4, which is all that ACE listens on by default.
    pub fn resolve(&self) -> Result<SocketAddr, AddressError> {
        let unknown = |cause: String| AddressError::Unknown { host: self.host.clone(), cause };
        let found = (self.host.as_str(), self.port).to_socket_addrs().map_err(|error| unknown(error.to_string()))?;
        found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| unknown("it has no address".into()))
    }
}

impl FromStr for ServerAddress {
    type Err = AddressError;
    fn from_str(text: &str) -> Result<Self, AddressError> {
        match text.rsplit_once(':').filter(|(host, _)| !host.contains(':') || host.ends_with(']')) {
            Some((host, port)) => Self::new(host, Some(port)),
            None => Self::new(text, None),
        }
    }
}

impl TryFrom<String> for ServerAddress {
    type Error = AddressError;

    fn try_from(text: String) -> Result<Self, AddressError> {
        text.parse()
    }
}

impl From<ServerAddress> for String {
    fn from(address: ServerAddress) -> Self {
        address.to_string()
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_people_write_them() {
        let read = |text: &str| text.parse::<ServerAddress>().map(|address| address.to_string());
        assert_eq!(read(" localhost : 9010 ").unwrap(), "localhost:9010");
        assert_eq!(read("127.0.0.1").unwrap(), "127.0.0.1:9000");
        assert_eq!(read("[::1]:9010").unwrap(), "[::1]:9010");
        assert_eq!(read("::1").unwrap(), "[::1]:9000");
        assert_eq!(read("localhost:65535"), Err(AddressError::Port("65535".into())));
        assert_eq!(read(":9000"), Err(AddressError::NoHost));
    }
}
