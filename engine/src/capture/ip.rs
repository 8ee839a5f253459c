//! Takes the UDP datagrams out of IP packets, and joins those that IP has split.

use super::Datagram;
use etherparse::defrag::IpDefragBuf;
use etherparse::{IpFragOffset, IpNumber, Ipv6ExtensionSlice, LaxNetSlice, LaxSlicedPacket, UdpSlice};
use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::Duration;

/// How many split datagrams are kept at once.
const MOST_SPLIT: usize = 1024;
/// Linux waits as long for the rest of a datagram.
const FRAGMENT_TIMEOUT: Duration = Duration::from_secs(30);

/// What an IP header says of a fragment.
struct Piece {
    identification: u32,
    offset: IpFragOffset,
    has_more: bool,
}

/// A datagram that IP has split. It is kept when it is whole, so that a repeat of a fragment is known as one.
struct Split {
    ends: [IpAddr; 2],
    identification: u32,
    began: Duration,
    buffer: IpDefragBuf,
}

#[derive(Default)]
pub(super) struct UdpReader {
    split: VecDeque<Split>,
    abandoned: u64,
}

impl UdpReader {
    /// How many datagrams were given up on, as a fragment never came.
    pub(super) fn abandoned(&self) -> u64 {
        self.abandoned
    }

    /// How many datagrams are waiting for a fragment.
    pub(super) fn waiting(&self) -> u64 {
        self.split.iter().filter(|split| !split.buffer.is_complete()).count() as u64
    }

    /// The datagram that a packet holds or completes.
    pub(super) fn read(&mut self, packet: &LaxSlicedPacket<'_>, time: Duration) -> Option<Datagram> {
        let payload = packet.ip_payload().filter(|payload| payload.ip_number == IpNumber::UDP)?;
        let net = packet.net.as_ref()?;
        let ends: [IpAddr; 2] = match net {
            LaxNetSlice::Ipv4(ip) => [ip.header().source_addr().into(), ip.header().destination_addr().into()],
            LaxNetSlice::Ipv6(ip) => [ip.header().source_addr().into(), ip.header().destination_addr().into()],
            LaxNetSlice::Arp(_) => return None,
        };
        let bytes =
            if payload.fragmented { self.join(ends, piece(net)?, payload.payload, time)? } else { payload.payload };
        let udp = UdpSlice::from_slice_lax(bytes).ok()?;
        Some(Datagram {
            from: (ends[0], udp.source_port()).into(),
            to: (ends[1], udp.destination_port()).into(),
            bytes: udp.payload().into(),
        })
    }

    fn join(&mut self, ends: [IpAddr; 2], piece: Piece, bytes: &[u8], time: Duration) -> Option<&[u8]> {
        let Piece { identification, offset, has_more } = piece;
        while self.split.len() >= MOST_SPLIT
            || self.split.front().is_some_and(|oldest| time.saturating_sub(oldest.began) > FRAGMENT_TIMEOUT)
        {
            self.abandoned += u64::from(!self.split.pop_front()?.buffer.is_complete());
        }
        let latest = self.split.iter().rposition(|split| split.ends == ends && split.identification == identification);
        let index = match latest {
            Some(index) if !self.split[index].buffer.is_complete() => index,
            Some(index) if self.split[index].holds(offset, bytes) => return None,
            _ => {
                let buffer = IpDefragBuf::new(IpNumber::UDP, Vec::new(), Vec::new());
                self.split.push_back(Split { ends, identification, began: time, buffer });
                self.split.len() - 1
            }
        };
        let buffer = &mut self.split[index].buffer;
        buffer.add(offset, has_more, bytes).ok()?;
        buffer.is_complete().then(|| buffer.data().as_slice())
    }
}

impl Split {
    fn holds(&self, offset: IpFragOffset, bytes: &[u8]) -> bool {
        self.buffer.data().get(offset.byte_offset().into()..).is_some_and(|rest| rest.starts_with(bytes))
    }
}

fn piece(net: &LaxNetSlice<'_>) -> Option<Piece> {
    match net {
        LaxNetSlice::Ipv4(ip) => Some(Piece {
            identification: ip.header().identification().into(),
            offset: ip.header().fragments_offset(),
            has_more: ip.header().more_fragments(),
        }),
        LaxNetSlice::Ipv6(ip) => ip.extensions().clone().into_iter().find_map(|extension| match extension {
            Ipv6ExtensionSlice::Fragment(header) => Some(Piece {
                identification: header.identification(),
                offset: header.fragment_offset(),
                has_more: header.more_fragments(),
            }),
            _ => None,
        }),
        LaxNetSlice::Arp(_) => None,
    }
}
