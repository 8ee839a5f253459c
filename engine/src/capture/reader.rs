//! Reads the UDP datagrams of a pcap or pcapng file.

use super::Datagram;
use etherparse::{LaxNetSlice, LaxSlicedPacket, TransportSlice};
use pcap_file::DataLink;
use pcap_file::pcap::{PcapReadError, PcapReader, PcapTsResolution};
use pcap_file::pcapng::{Block, PcapNgReadError, PcapNgReader};
use std::io::{self, Read};
use std::net::IpAddr;
use std::{fs::File, path::Path, time::Duration};

const PCAPNG: [u8; 4] = [0x0A, 0x0D, 0x0D, 0x0A];
/// The magic numbers for times in microseconds and in nanoseconds. Either may be stored backwards.
const PCAP: [u32; 2] = [0xA1B2_C3D4, 0xA1B2_3C4D];

/// Why a capture cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CaptureError {
    #[error("it is not a pcap or pcapng capture")]
    NotACapture,
    #[error("it was taken on a kind of link that cannot be read ({0})")]
    UnknownLink(String),
    #[error("it is damaged after frame {frames}: {cause}")]
    Damaged { frames: u64, cause: String },
    #[error("none of its {frames} frames holds a message of Asheron's Call")]
    NoGame { frames: u64 },
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// One frame of a capture.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CapturedFrame {
    /// The frame's number, from 1, as Wireshark counts.
    pub number: u64,
    /// The time since 1970.
    pub time: Duration,
    /// `None` for traffic other than UDP.
    pub datagram: Option<Datagram>,
}

type Source = Box<dyn Read + Send>;

enum Format {
    Pcap(PcapReader<Source>),
    PcapNg(Box<PcapNgReader<Source>>),
}

/// A capture file, which yields each frame in turn. A file that stops part-way through a frame ends before it, with a
/// warning.
pub struct Capture {
    /// `None` after the end.
    format: Option<Format>,
    frames: u64,
    time: Duration,
}

impl Capture {
    pub fn open(path: &Path) -> Result<Self, CaptureError> {
        Self::new(File::open(path)?)
    }

    /// Whether a file that begins with these bytes is a capture.
    pub fn is_recognised(start: &[u8]) -> bool {
        start.first_chunk().is_some_and(|magic| {
            *magic == PCAPNG || PCAP.iter().any(|known| [known.to_le_bytes(), known.to_be_bytes()].contains(magic))
        })
    }

    /// Reads the header, which says whether it is pcap or pcapng.
    pub fn new(mut source: impl Read + Send + 'static) -> Result<Self, CaptureError> {
        let mut magic = Vec::new();
        source.by_ref().take(4).read_to_end(&mut magic)?;
        if !Self::is_recognised(&magic) {
            return Err(CaptureError::NotACapture);
        }
        let is_ng = magic == PCAPNG;
        let source = Box::new(io::Cursor::new(magic).chain(source)) as Source;
        let format = if is_ng {
            PcapNgReader::new(source).ok().map(|reader| Format::PcapNg(Box::new(reader)))
        } else {
            PcapReader::new(source).ok().map(Format::Pcap)
        };
        let format = format.ok_or(CaptureError::Damaged { frames: 0, cause: "its header cannot be read".into() })?;
        if let Format::Pcap(reader) = &format
            && link_header(reader.header().datalink).is_none()
        {
            return Err(CaptureError::UnknownLink(format!("{:?}", reader.header().datalink)));
        }
        Ok(Self { format: Some(format), frames: 0, time: Duration::ZERO })
    }

    fn read(&mut self) -> Option<io::Result<Option<Datagram>>> {
        match self.format.as_mut()? {
            Format::Pcap(reader) => {
                let header = reader.header();
                let unit = if header.ts_resolution == PcapTsResolution::MicroSecond { 1000 } else { 1 };
                // Raw, as tools disagree with the checked reader about lengths and fractions of a second.
                let packet = reader.next_raw_packet()?.map_err(|error| match error {
                    PcapReadError::Io(error) => error,
                    other => io::Error::other(other),
                });
                Some(packet.map(|packet| {
                    self.time = Duration::from_secs(packet.ts_sec.into())
                        + Duration::from_nanos(u64::from(packet.ts_frac) * unit);
                    udp_datagram(header.datalink, &packet.data)
                }))
            }
            Format::PcapNg(reader) => loop {
                let (block, state) = match reader.next_block()? {
                    Ok(next) => next,
                    Err(PcapNgReadError::Io(error)) => return Some(Err(error)),
                    Err(other) => return Some(Err(io::Error::other(other))),
                };
                let (interface, data) = match &block {
                    Block::EnhancedPacket(packet) => {
                        self.time = packet.timestamp;
                        (packet.interface_id as usize, &packet.data)
                    }
                    Block::SimplePacket(packet) => (0, &packet.data),
                    _ => continue,
                };
                let link = state.interfaces().get(interface).map(|description| description.linktype);
                return Some(Ok(link.and_then(|link| udp_datagram(link, data))));
            },
        }
    }
}

impl Iterator for Capture {
    type Item = Result<CapturedFrame, CaptureError>;

    fn next(&mut self) -> Option<Self::Item> {
        let error = match self.read()? {
            Ok(datagram) => {
                self.frames += 1;
                return Some(Ok(CapturedFrame { number: self.frames, time: self.time, datagram }));
            }
            Err(error) => error,
        };
        self.format = None;
        if error.kind() == io::ErrorKind::UnexpectedEof {
            tracing::warn!("the capture is cut off after frame {}", self.frames);
            return None;
        }
        Some(Err(CaptureError::Damaged { frames: self.frames, cause: error.to_string() }))
    }
}

/// How many bytes come before the IP header. Ethernet's may be longer, by its VLAN tags.
fn link_header(link: DataLink) -> Option<usize> {
    match link {
        DataLink::RAW | DataLink::IPV4 | DataLink::IPV6 => Some(0),
        DataLink::NULL | DataLink::LOOP => Some(4),
        DataLink::ETHERNET => Some(14),
        DataLink::LINUX_SLL => Some(16),
        DataLink::LINUX_SLL2 => Some(20),
        _ => None,
    }
}

/// The UDP datagram in a frame. The parsing is lax, as the lengths in headers that a tool made up are often wrong, and
/// the game's own packets say how long they are.
fn udp_datagram(link: DataLink, frame: &[u8]) -> Option<Datagram> {
    let packet = match link {
        DataLink::ETHERNET => LaxSlicedPacket::from_ethernet(frame).ok()?,
        _ => LaxSlicedPacket::from_ip(frame.get(link_header(link)?..)?).ok()?,
    };
    let (from, to): (IpAddr, IpAddr) = match packet.net? {
        LaxNetSlice::Ipv4(ip) => (ip.header().source_addr().into(), ip.header().destination_addr().into()),
        LaxNetSlice::Ipv6(ip) => (ip.header().source_addr().into(), ip.header().destination_addr().into()),
        LaxNetSlice::Arp(_) => return None,
    };
    let TransportSlice::Udp(udp) = packet.transport? else { return None };
    Some(Datagram {
        from: (from, udp.source_port()).into(),
        to: (to, udp.destination_port()).into(),
        bytes: udp.payload().into(),
    })
}
