//! The recordings of the real ACE server.

use crate::corpus;
use etherparse::{SlicedPacket, TransportSlice};
use pcap_file::pcap::PcapReader;
use std::time::Duration;

pub struct Frame {
    pub time: Duration,
    pub is_from_server: bool,
    pub datagram: Vec<u8>,
}

pub fn names() -> Vec<String> {
    let files = std::fs::read_dir(corpus::path("net")).expect("the net folder").flatten();
    let mut names: Vec<String> =
        files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".pcap")?.into())).collect();
    names.sort();
    assert_eq!(names.len(), 24);
    names
}

/// Times count from the first frame.
pub fn frames(name: &str) -> Vec<Frame> {
    let file = std::fs::File::open(corpus::path(&format!("net/{name}.pcap"))).expect("a capture");
    let (mut reader, mut frames, mut start) = (PcapReader::new(file).expect("a pcap header"), Vec::new(), None);
    while let Some(packet) = reader.next_packet() {
        let packet = packet.expect("a packet");
        let Some(TransportSlice::Udp(udp)) = SlicedPacket::from_ethernet(packet.data()).expect("Ethernet").transport
        else {
            panic!("not UDP")
        };
        let time = packet.timestamp().saturating_sub(*start.get_or_insert(packet.timestamp()));
        frames.push(Frame {
            time,
            is_from_server: matches!(udp.source_port(), 9000 | 9001),
            datagram: udp.payload().into(),
        });
    }
    frames
}
