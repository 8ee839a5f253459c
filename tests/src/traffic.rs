//! Made-up traffic, with the ids of retail's servers or of ACE, and capture files that hold it.

use acdream_engine::net::messages::{ChatMessageType, GameEvent, ServerMessage};
use acdream_engine::net::{Fragment, Packet};
use acdream_engine::space::Guid;
use acdream_engine::wire::{Blob, Wire};
use etherparse::PacketBuilder;
use pcap_file::DataLink;
use pcap_file::pcap::{PcapHeader, PcapPacket, PcapWriter};
use std::net::{Ipv4Addr, SocketAddrV4};
use std::time::Duration;

pub const CLIENT: SocketAddrV4 = SocketAddrV4::new(Ipv4Addr::new(192, 0, 2, 1), 12345);
pub const SERVER: SocketAddrV4 = SocketAddrV4::new(Ipv4Addr::new(192, 0, 2, 10), 9003);
/// The high word of the id of each of ACE's fragments.
pub const ACE_ID: u32 = 0x8000_0000;
/// A high word from retail's servers, to which they add a count.
pub const RETAIL_ID: u32 = 0x830C_0000;

/// The bytes of a line of text from the server.
pub fn announcement(text: &str) -> Vec<u8> {
    ServerMessage::ServerMessage { text: text.into(), r#type: ChatMessageType::System }.to_bytes().expect("a message")
}

/// The bytes of an event whose text is its stamp.
pub fn stamped_event(stamp: u32) -> Vec<u8> {
    let event = GameEvent::CommunicationTransientString { message: format!("stamp {stamp}") };
    ServerMessage::GameEvent { object: Guid(0x5000_0001), order: stamp, event }.to_bytes().expect("a message")
}

/// A whole message in one fragment, with these high and low words in its id.
pub fn fragment(id: u32, sequence: u32, payload: Vec<u8>) -> Fragment {
    Fragment { sequence, id, count: 1, data: Blob(payload), ..Fragment::default() }
}

/// The bytes of a packet with one fragment.
pub fn packet(sequence: u32, fragment: Fragment) -> Vec<u8> {
    Packet { sequence, fragments: Some(vec![fragment]), ..Packet::default() }.seal(Some(sequence)).expect("a packet")
}

/// A datagram behind its IPv4 and UDP headers.
pub fn ip(from: SocketAddrV4, to: SocketAddrV4, datagram: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let builder = PacketBuilder::ipv4(from.ip().octets(), to.ip().octets(), 64).udp(from.port(), to.port());
    builder.write(&mut bytes, datagram).expect("a small datagram");
    bytes
}

/// An IP packet in which ACE announces `line N`, as its message and packet of that number.
pub fn ace_line(number: u32) -> Vec<u8> {
    ip(SERVER, CLIENT, &packet(number, fragment(ACE_ID, number, announcement(&format!("line {number}")))))
}

/// A pcap file with these frames, a millisecond apart.
pub fn pcap(datalink: DataLink, frames: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    let header = PcapHeader { datalink, snaplen: u32::MAX, ..Default::default() };
    let mut writer = PcapWriter::with_header(Vec::new(), header).expect("a header");
    for (index, frame) in (0..).zip(frames) {
        let packet = PcapPacket::new(Duration::from_millis(index), frame.len() as u32, frame).expect("a frame");
        writer.write_packet(&packet).expect("room");
    }
    writer.into_inner()
}

/// A pcap file of bare IP packets.
pub fn raw_pcap(packets: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    pcap(DataLink::RAW, packets)
}

/// A capture of `line 1` to `line 5`, in which the second is cut short and the fourth is absent.
pub fn capture_with_losses() -> Vec<u8> {
    let mut cut = ace_line(2);
    cut.truncate(cut.len() - 6);
    raw_pcap([ace_line(1), cut, ace_line(3), ace_line(5)])
}

/// What the programs say of [`capture_with_losses`].
pub const LOSSES: &str = "the capture is not whole: 1 packet cut short, 1 packet missing, at least 2 messages missing";

/// The bytes as `gzip` packs them, padded with zeros to a block as `dd conv=sync` does.
pub fn padded_gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    std::io::Write::write_all(&mut encoder, bytes).expect("room");
    let mut packed = encoder.finish().expect("room");
    packed.resize((packed.len() + 1).next_multiple_of(512), 0);
    packed
}
