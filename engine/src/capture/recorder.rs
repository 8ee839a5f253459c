//! Saves traffic as a pcap file.

use super::censor::censor;
use crate::files::{FileKind, Output, WriteError, note_loss};
use etherparse::PacketBuilder;
use pcap_file::pcap::{PcapPacket, PcapWriter};
use std::io::Write;
use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{error::Error, fs::File};

const HOP_LIMIT: u8 = 64;

/// Writes a capture. Each packet goes to the file in one write as it happens, so a kill loses nothing.
pub struct Recorder {
    path: PathBuf,
    /// `None` once writing has failed.
    file: Option<File>,
    /// The length of the file up to the end of its last whole entry.
    whole_length: u64,
    started: Duration,
}

impl Recorder {
    /// Starts a recording, which its owner alone can read. An earlier capture of that name is moved aside.
    pub fn create(path: &Path) -> Result<Self, WriteError> {
        let header = file_header();
        let (file, earlier) = Output::new(path, FileKind::Capture).private().start(&header)?;
        if let Some(earlier) = earlier {
            tracing::info!("moved the earlier {} to {}", path.display(), earlier.display());
        }
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Ok(Self { path: path.into(), file: Some(file), whole_length: header.len() as u64, started })
    }

    /// Adds a datagram, without any password. `now` counts from the recorder's creation. If the disk fills, the
    /// recording ends there and play goes on.
    pub fn record(&mut self, now: Duration, from: SocketAddr, to: SocketAddr, datagram: &[u8]) {
        let Some(file) = &mut self.file else { return };
        let written = entry(self.started + now, from, to, &censor(datagram));
        match written.and_then(|entry| Ok(file.write_all(&entry).map(|()| entry.len())?)) {
            Ok(length) => self.whole_length += length as u64,
            Err(error) => {
                tracing::warn!("stopped recording to {}: {error}", self.path.display());
                let _ = file.set_len(self.whole_length);
                note_loss(format_args!("the recording {} is cut short: {error}", self.path.display()));
                self.file = None;
            }
        }
    }
}

/// The start of a pcap file of Ethernet frames.
pub(super) fn file_header() -> Vec<u8> {
    PcapWriter::new(Vec::new()).map(PcapWriter::into_inner).unwrap_or_default()
}

/// A datagram behind made-up Ethernet, IP and UDP headers, as the file holds it.
pub(super) fn entry(
    time: Duration,
    from: SocketAddr,
    to: SocketAddr,
    datagram: &[u8],
) -> Result<Vec<u8>, Box<dyn Error>> {
    let ethernet = PacketBuilder::ethernet2([0; 6], [0; 6]);
    let long = |ip| match ip {
        IpAddr::V4(ip) => ip.to_ipv6_mapped().octets(),
        IpAddr::V6(ip) => ip.octets(),
    };
    let ip = match (from.ip(), to.ip()) {
        (IpAddr::V4(from), IpAddr::V4(to)) => ethernet.ipv4(from.octets(), to.octets(), HOP_LIMIT),
        (from, to) => ethernet.ipv6(long(from), long(to), HOP_LIMIT),
    };
    let mut frame = Vec::new();
    ip.udp(from.port(), to.port()).write(&mut frame, datagram)?;
    // The writer begins with the file's header, which is cut off again.
    let mut writer = PcapWriter::new(Vec::new())?;
    let length = writer.write_packet(&PcapPacket::new(time, frame.len() as u32, &frame[..])?)?;
    let mut bytes = writer.into_inner();
    Ok(bytes.split_off(bytes.len() - length))
}
