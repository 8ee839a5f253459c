//! A server's address as people write it.

use std::net::{Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::{fmt, str::FromStr};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AddressError {
    #[error("expected HOST:PORT, such as 127.0.0.1:9000")]
    NoHost,
    #[error("{0:?} is no port: a server's first port is a number from 1 to 65534")]
    Port(String),
    #[error("the address has two ports, {0} and {1}")]
    TwoPorts(u16, u16),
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

    /// The host may have the port in it too, and stray colons or the trimmings of a URL around it.
    pub fn new(host: &str, port: Option<&str>) -> Result<Self, AddressError> {
        let host = host.trim().trim_start_matches('[').trim_end_matches(']');
        let mut ports: Vec<&str> = port.into_iter().filter(|port| !port.trim().is_empty()).collect();
        let host = if is_ipv6(host) {
            host
        } else {
            // What comes before an @ may be a password, which no message may repeat.
            if host.contains('@') {
                return Err(AddressError::NoHost);
            }
            let host = host.split_once("://").map_or(host, |(_, rest)| rest).trim_end_matches('/');
            let mut parts =
                host.split(|sign: char| sign == ':' || sign.is_whitespace()).filter(|part| !part.is_empty());
            let name = parts.next().filter(|name| name.parse::<u16>().is_err()).ok_or(AddressError::NoHost)?;
            ports.extend(parts);
            name
        };
        let ports: Vec<u16> = ports.into_iter().map(parse_port).collect::<Result<_, _>>()?;
        let port = ports.first().copied().unwrap_or(Self::USUAL_PORT);
        match ports.into_iter().find(|other| *other != port) {
            Some(other) => Err(AddressError::TwoPorts(other, port)),
            None => Ok(Self { host: host.to_ascii_lowercase(), port }),
        }
    }

    /// Prefers IPv4, which is all that ACE listens on by default.
    pub fn resolve(&self) -> Result<SocketAddr, AddressError> {
        let unknown = |cause: String| AddressError::Unknown { host: self.host.clone(), cause };
        let found = (self.host.as_str(), self.port).to_socket_addrs().map_err(|error| unknown(error.to_string()))?;
        found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| unknown("it has no address".into()))
    }
}

fn is_ipv6(host: &str) -> bool {
    let without_zone = host.split_once('%').map_or(host, |(address, _)| address);
    without_zone.parse::<Ipv6Addr>().is_ok()
}

fn parse_port(text: &str) -> Result<u16, AddressError> {
    let port = text.trim().parse().ok().filter(|port| (1..u16::MAX).contains(port));
    port.ok_or_else(|| AddressError::Port(text.into()))
}

impl FromStr for ServerAddress {
    type Err = AddressError;
    fn from_str(text: &str) -> Result<Self, AddressError> {
        match text.rsplit_once("]:") {
            Some((host, port)) => Self::new(host, Some(port)),
            None => Self::new(text, None),
        }
    }
}

/// Reads a stored address. The first release saved any text as a host, and such an entry must not spoil its file.
impl TryFrom<String> for ServerAddress {
    type Error = AddressError;

    fn try_from(text: String) -> Result<Self, AddressError> {
        text.parse().or_else(|error| match text.rsplit_once(':') {
            Some((host, port)) if !host.is_empty() => {
                let port = parse_port(port).map_err(|_| error)?;
                Ok(Self { host: host.trim_matches(['[', ']']).into(), port })
            }
            _ => Err(error),
        })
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
        assert_eq!(read("ash:hunter2@example.org"), Err(AddressError::NoHost));
        for text in ["a.test::9010", ":a.test:9010:", "a.test 9010", "udp://A.test:9010/", "[a.test:9010]:9010"] {
            assert_eq!(read(text).unwrap(), "a.test:9010", "{text}");
        }
    }

    #[test]
    fn a_host_may_bring_its_own_port_but_not_another() {
        let read = |host, port| ServerAddress::new(host, port).map(|address| address.to_string());
        for (host, port) in [("a.test:9010", Some("9010")), ("a.test:9010", None), ("a.test:", Some("9010"))] {
            assert_eq!(read(host, port).unwrap(), "a.test:9010");
        }
        assert_eq!(read("a.test:9010", Some("9000")), Err(AddressError::TwoPorts(9010, 9000)));
    }
}
