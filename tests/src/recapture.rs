//! Rewrites a capture as other tools would have saved it, on other addresses and ports.

use acdream_engine::capture::CapturedFrame;
use etherparse::PacketBuilder;
use pcap_file::pcap::{PcapHeader, PcapPacket, PcapTsResolution, PcapWriter};
use pcap_file::pcapng::PcapNgWriter;
use pcap_file::pcapng::blocks::{
    enhanced_packet::EnhancedPacketBlock, interface_description::InterfaceDescriptionBlock,
};
use pcap_file::{DataLink, Endianness};
use std::net::SocketAddr;

/// A way in which other tools save a capture.
#[derive(Debug, Clone, Copy)]
pub enum CaptureFormat {
    /// Wireshark's own format, with IPv6 behind a VLAN tag.
    PcapNg,
    /// `tcpdump -i any`, old and new.
    LinuxCooked,
    LinuxCooked2,
    /// Loopback on macOS and Windows, and here big-endian and in nanoseconds.
    Loopback,
    RawIp,
}

impl CaptureFormat {
    /// Every format.
    pub const ALL: [Self; 5] = [Self::PcapNg, Self::LinuxCooked, Self::LinuxCooked2, Self::Loopback, Self::RawIp];

    fn link(self) -> (DataLink, &'static [u8]) {
        match self {
            Self::PcapNg => (DataLink::ETHERNET, &[2, 0, 0, 0, 0, 1, 2, 0, 0, 0, 0, 2, 0x81, 0, 0, 7, 0x86, 0xDD]),
            Self::LinuxCooked => (DataLink::LINUX_SLL, &[0, 0, 0, 1, 0, 6, 2, 0, 0, 0, 0, 1, 0, 0, 8, 0]),
            Self::LinuxCooked2 => (DataLink::LINUX_SLL2, &[8, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 6, 2, 0, 0, 0, 0, 1, 0, 0]),
            Self::Loopback => (DataLink::NULL, &[0, 0, 0, 2]),
            Self::RawIp => (DataLink::RAW, &[]),
        }
    }

    /// The server moves to port 51000, and the client to 9000.
    fn wrap(self, frame: &CapturedFrame) -> Vec<u8> {
        let datagram = frame.datagram.as_ref().expect("UDP");
        let moved =
            |address: SocketAddr| if let port @ (9000 | 9001) = address.port() { (1, port + 42000) } else { (2, 9000) };
        let (from, from_port) = moved(datagram.from);
        let (to, to_port) = moved(datagram.to);
        let ip = match self {
            Self::PcapNg => PacketBuilder::ipv6([from; 16], [to; 16], 9),
            _ => PacketBuilder::ipv4([from; 4], [to; 4], 9),
        };
        let mut bytes = self.link().1.to_vec();
        ip.udp(from_port, to_port).write(&mut bytes, &datagram.bytes).expect("a small datagram");
        bytes
    }
}

/// The bytes of a capture file with these frames.
pub fn rewrite(frames: impl Iterator<Item = CapturedFrame>, capture_format: CaptureFormat) -> Vec<u8> {
    let frames = frames.map(|frame| (frame.time, capture_format.wrap(&frame)));
    let datalink = capture_format.link().0;
    if let CaptureFormat::PcapNg = capture_format {
        let mut writer = PcapNgWriter::new(Vec::new()).expect("a header");
        writer
            .write_pcapng_block(InterfaceDescriptionBlock { linktype: datalink, snaplen: 0, options: Vec::new() })
            .expect("an interface");
        for (timestamp, data) in frames {
            let block = EnhancedPacketBlock {
                interface_id: 0,
                timestamp,
                original_len: data.len() as u32,
                data: data.into(),
                options: Vec::new(),
            };
            writer.write_pcapng_block(block).expect("a packet");
        }
        return writer.into_inner();
    }
    let header = match capture_format {
        CaptureFormat::Loopback => PcapHeader {
            datalink,
            endianness: Endianness::Big,
            ts_resolution: PcapTsResolution::NanoSecond,
            ..Default::default()
        },
        _ => PcapHeader { datalink, ..Default::default() },
    };
    let mut writer = PcapWriter::with_header(Vec::new(), header).expect("a header");
    for (time, data) in frames {
        writer.write_packet(&PcapPacket::new(time, data.len() as u32, data).expect("a packet")).expect("room");
    }
    writer.into_inner()
}
