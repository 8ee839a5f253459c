//! Finds the IP packet in a frame, behind the headers of its kind of link.

use etherparse::{EtherType, LaxSlicedPacket};
use pcap_file::DataLink;

const LOOPBACK_HEADER: usize = 4;
const PPPOE_HEADER: usize = 6;
const PPPOE_SESSION: EtherType = EtherType(0x8864);
/// The address and control bytes that a PPP frame may begin with.
const PPP_FRAMING: [u8; 2] = [0xFF, 0x03];
const PPP_IPV4: u8 = 0x21;
const PPP_IPV6: u8 = 0x57;
/// What comes between a Wi-Fi header and the EtherType.
const SNAP: [u8; 6] = [0xAA, 0xAA, 0x03, 0, 0, 0];
/// The lengths that the header of a Wi-Fi data frame has, with or without a fourth address, QoS, HT and padding.
const WIFI_HEADERS: [usize; 6] = [24, 26, 28, 30, 32, 36];
/// The bits of a Wi-Fi frame's first byte that hold its version and type, and their value for data.
const WIFI_TYPE_MASK: u8 = 0x0F;
const WIFI_DATA: u8 = 0x08;
/// The bit of its second byte that says that it is encrypted.
const WIFI_PROTECTED: u8 = 0x40;

/// A kind of link that can be read.
#[derive(Clone, Copy)]
pub(super) enum Link {
    RawIp,
    Loopback,
    Ethernet,
    LinuxCooked,
    LinuxCooked2,
    Ppp,
    PppOverEthernet,
    WiFi,
    Radiotap,
}

impl Link {
    pub(super) fn of(link: DataLink) -> Option<Self> {
        Some(match link {
            DataLink::RAW | DataLink::IPV4 | DataLink::IPV6 => Self::RawIp,
            DataLink::NULL | DataLink::LOOP => Self::Loopback,
            DataLink::ETHERNET => Self::Ethernet,
            DataLink::LINUX_SLL => Self::LinuxCooked,
            DataLink::LINUX_SLL2 => Self::LinuxCooked2,
            DataLink::PPP | DataLink::PPP_HDLC => Self::Ppp,
            DataLink::PPP_ETHER => Self::PppOverEthernet,
            DataLink::IEEE802_11 => Self::WiFi,
            DataLink::IEEE802_11_RADIOTAP => Self::Radiotap,
            _ => return None,
        })
    }

    /// The parsing is lax, as the lengths in headers that a tool made up are often wrong, and the game's own packets
    /// say how long they are.
    pub(super) fn packet(self, frame: &[u8]) -> Option<LaxSlicedPacket<'_>> {
        match self {
            Self::RawIp => LaxSlicedPacket::from_ip(frame).ok(),
            Self::Loopback => Self::RawIp.packet(frame.get(LOOPBACK_HEADER..)?),
            // Windows's pktmon labels Wi-Fi frames as Ethernet.
            Self::Ethernet => Self::WiFi.packet(frame).or_else(|| behind_ether_type(frame, 12, 14)),
            Self::LinuxCooked => behind_ether_type(frame, 14, 16),
            Self::LinuxCooked2 => behind_ether_type(frame, 0, 20),
            Self::Ppp => match frame.strip_prefix(&PPP_FRAMING).unwrap_or(frame) {
                [0, PPP_IPV4 | PPP_IPV6, rest @ ..] | [PPP_IPV4 | PPP_IPV6, rest @ ..] => Self::RawIp.packet(rest),
                _ => None,
            },
            Self::PppOverEthernet => Self::Ppp.packet(frame.get(PPPOE_HEADER..)?),
            Self::WiFi if frame.first()? & WIFI_TYPE_MASK == WIFI_DATA => {
                let body = WIFI_HEADERS.iter().find_map(|length| frame.get(*length..)?.strip_prefix(&SNAP))?;
                behind_ether_type(body, 0, 2)
            }
            Self::WiFi => None,
            Self::Radiotap => Self::WiFi.packet(behind_radiotap(frame)?),
        }
    }

    /// Whether a frame in which no packet was found may hide one.
    pub(super) fn is_encrypted(self, frame: &[u8]) -> bool {
        match (self, frame) {
            (Self::WiFi, [kind, flags, ..]) => kind & WIFI_TYPE_MASK == WIFI_DATA && flags & WIFI_PROTECTED != 0,
            (Self::Radiotap, _) => behind_radiotap(frame).is_some_and(|frame| Self::WiFi.is_encrypted(frame)),
            _ => false,
        }
    }
}

fn behind_radiotap(frame: &[u8]) -> Option<&[u8]> {
    let [_version, _padding, low, high] = *frame.first_chunk()?;
    frame.get(u16::from_le_bytes([low, high]).into()..)
}

/// The packet behind a header that has an EtherType at this offset, and behind any VLAN tags or PPPoE.
fn behind_ether_type(frame: &[u8], offset: usize, header_length: usize) -> Option<LaxSlicedPacket<'_>> {
    let ether_type = EtherType(u16::from_be_bytes(*frame.get(offset..)?.first_chunk()?));
    let packet = LaxSlicedPacket::from_ether_type(ether_type, frame.get(header_length..)?);
    match packet.ether_payload() {
        Some(inner) if inner.ether_type == PPPOE_SESSION => Link::PppOverEthernet.packet(inner.payload),
        _ => Some(packet),
    }
}
