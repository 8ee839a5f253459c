//! Cuts a pcap or pcapng file into frames.
//!
//! The `pcap-file` crate's readers refuse a whole file for an adapter's name that is not UTF-8, and cannot pass over a
//! long frame or say whether the next has arrived. So only the fields that matter are read, here.

use crate::files::Input;
use pcap_file::DataLink;
use pcap_file::pcapng::blocks::interface_description::InterfaceTsResolution;
use pcap_file::pcapng::blocks::{
    ENHANCED_PACKET_BLOCK, INTERFACE_DESCRIPTION_BLOCK, PACKET_BLOCK, SECTION_HEADER_BLOCK, SIMPLE_PACKET_BLOCK,
};
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::time::Duration;

const BUFFER_SIZE: usize = 64 << 10;
/// A longer frame or block is passed over. A UDP datagram has at most 64 KiB.
const LONGEST_RECORD: u32 = 1 << 20;

const PCAP_MICROSECONDS: u32 = 0xA1B2_C3D4;
const PCAP_NANOSECONDS: u32 = 0xA1B2_3C4D;
const PCAP_MAJOR_VERSION: u16 = 2;
/// The length of what comes before each frame. The file's own header is 8 bytes longer.
const PCAP_RECORD_HEADER: usize = 16;

const BYTE_ORDER_MAGIC: u32 = 0x1A2B_3C4D;
/// The length of a block's type, its length and its length again.
const BLOCK_FRAMING: u32 = 12;
const OPTION_TIME_RESOLUTION: u16 = 9;
const OPTION_TIME_OFFSET: u16 = 14;
const MOST_INTERFACES: usize = 1 << 16;

/// Whether a file that begins with these bytes is a capture.
pub(super) fn is_recognised(start: &[u8]) -> bool {
    pcap_magic(start).is_some() || start.starts_with(&SECTION_HEADER_BLOCK.to_le_bytes())
}

/// The byte order and the nanoseconds in a unit of time, if these bytes begin a pcap file.
fn pcap_magic(start: &[u8]) -> Option<(ByteOrder, u64)> {
    ByteOrder::BOTH.into_iter().find_map(|order| match order.u32(start, 0).ok()? {
        PCAP_MICROSECONDS => Some((order, 1000)),
        PCAP_NANOSECONDS => Some((order, 1)),
        _ => None,
    })
}

fn damaged(cause: impl Into<String>) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, cause.into())
}

#[derive(Clone, Copy)]
enum ByteOrder {
    Little,
    Big,
}

impl ByteOrder {
    const BOTH: [Self; 2] = [Self::Little, Self::Big];

    /// The bytes of a number, with the lowest first.
    fn number<const N: usize>(self, bytes: &[u8], offset: usize) -> io::Result<[u8; N]> {
        let number = bytes.get(offset..).and_then(<[u8]>::first_chunk);
        let mut number: [u8; N] = *number.ok_or_else(|| damaged("a block is too short for its fields"))?;
        if let Self::Big = self {
            number.reverse();
        }
        Ok(number)
    }

    fn u16(self, bytes: &[u8], offset: usize) -> io::Result<u16> {
        self.number(bytes, offset).map(u16::from_le_bytes)
    }

    fn u32(self, bytes: &[u8], offset: usize) -> io::Result<u32> {
        self.number(bytes, offset).map(u32::from_le_bytes)
    }
}

/// An adapter that a pcapng file describes.
struct Interface {
    link: DataLink,
    resolution: InterfaceTsResolution,
    offset_seconds: i64,
}

impl Interface {
    fn read(order: ByteOrder, body: &[u8]) -> io::Result<Self> {
        let link = u32::from(order.u16(body, 0)?).into();
        let mut interface = Self { link, resolution: InterfaceTsResolution::MICRO, offset_seconds: 0 };
        let mut options = body.get(8..).unwrap_or_default();
        while let Some((header, rest)) = options.split_first_chunk::<4>() {
            match (order.u16(header, 0)?, rest.first()) {
                (OPTION_TIME_RESOLUTION, Some(resolution)) => {
                    interface.resolution =
                        InterfaceTsResolution::from_u8(*resolution).map_err(|error| damaged(error.to_string()))?;
                }
                (OPTION_TIME_OFFSET, _) => interface.offset_seconds = i64::from_le_bytes(order.number(rest, 0)?),
                _ => {}
            }
            options = rest.get(usize::from(order.u16(header, 2)?).next_multiple_of(4)..).unwrap_or_default();
        }
        Ok(interface)
    }

    fn time(&self, units: u64) -> Duration {
        let time = self.resolution.decode_timestamp(units);
        let offset = Duration::from_secs(self.offset_seconds.unsigned_abs());
        if self.offset_seconds < 0 { time.saturating_sub(offset) } else { time.saturating_add(offset) }
    }
}

#[derive(Clone, Copy)]
enum Format {
    Pcap { link: DataLink, nanoseconds_per_unit: u64 },
    PcapNg,
}

/// A frame as the file holds it.
pub(super) struct Record<'a> {
    /// Since 1970. Some frames have none.
    pub(super) time: Option<Duration>,
    /// `None` for a frame that was too long to keep, or is of an adapter that the file does not describe.
    pub(super) link: Option<DataLink>,
    pub(super) bytes: &'a [u8],
}

pub(super) struct CaptureFile {
    input: BufReader<Input>,
    format: Format,
    order: ByteOrder,
    interfaces: Vec<Interface>,
    /// The bytes of the latest frame or block.
    body: Vec<u8>,
}

impl CaptureFile {
    /// Reads the header of a file that [`is_recognised`].
    pub(super) fn new(input: Input) -> io::Result<Self> {
        let magic = pcap_magic(input.start());
        let input = BufReader::with_capacity(BUFFER_SIZE, input);
        let mut file =
            Self { input, format: Format::PcapNg, order: ByteOrder::Little, interfaces: Vec::new(), body: Vec::new() };
        if let Some(magic) = magic {
            file.read_array::<PCAP_RECORD_HEADER>()?;
            file.finish_pcap_header(magic)?;
        } else {
            file.read_block()?;
        }
        Ok(file)
    }

    /// The kind of link, if the whole file has one.
    pub(super) fn link(&self) -> Option<DataLink> {
        if let Format::Pcap { link, .. } = self.format { Some(link) } else { None }
    }

    /// Whether the next frame can be read with no wait for input.
    pub(super) fn is_frame_at_hand(&self) -> bool {
        let bytes = self.input.buffer();
        let has = |length: u32, header: usize| bytes.len().saturating_sub(header) >= length as usize;
        match self.format {
            Format::Pcap { .. } => {
                bytes.len() > PCAP_RECORD_HEADER
                    && self.order.u32(bytes, 8).is_ok_and(|length| has(length, PCAP_RECORD_HEADER))
            }
            Format::PcapNg => {
                let is_frame = self.order.u32(bytes, 0).is_ok_and(|kind| kind == ENHANCED_PACKET_BLOCK);
                is_frame && self.order.u32(bytes, 4).is_ok_and(|length| has(length, 0))
            }
        }
    }

    /// `None` at the end. A file that stops part-way through a frame fails with [`ErrorKind::UnexpectedEof`].
    pub(super) fn next_record(&mut self) -> io::Result<Option<Record<'_>>> {
        while !self.input.fill_buf()?.is_empty() {
            let Format::Pcap { link, nanoseconds_per_unit } = self.format else {
                match self.read_block()? {
                    (kind @ (ENHANCED_PACKET_BLOCK | PACKET_BLOCK | SIMPLE_PACKET_BLOCK), true) => {
                        return self.frame_of_block(kind).map(Some);
                    }
                    (ENHANCED_PACKET_BLOCK | PACKET_BLOCK | SIMPLE_PACKET_BLOCK, false) => {
                        return Ok(Some(Record { time: None, link: None, bytes: &[] }));
                    }
                    _ => continue,
                }
            };
            let header = self.read_array::<PCAP_RECORD_HEADER>()?;
            // Files that were joined with `cat` have a header part-way.
            let is_header =
                |(order, _): &(ByteOrder, u64)| order.u16(&header, 4).is_ok_and(|major| major == PCAP_MAJOR_VERSION);
            if let Some(magic) = pcap_magic(&header).filter(is_header) {
                self.finish_pcap_header(magic)?;
                continue;
            }
            let seconds = Duration::from_secs(self.order.u32(&header, 0)?.into());
            let fraction = Duration::from_nanos(u64::from(self.order.u32(&header, 4)?) * nanoseconds_per_unit);
            let is_kept = self.read_body(self.order.u32(&header, 8)?)?;
            return Ok(Some(Record {
                time: Some(seconds + fraction),
                link: is_kept.then_some(link),
                bytes: &self.body,
            }));
        }
        Ok(None)
    }

    fn read_array<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.input.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    /// Returns false if it was too long, and was passed over.
    fn read_body(&mut self, length: u32) -> io::Result<bool> {
        if length <= LONGEST_RECORD {
            self.body.resize(length as usize, 0);
            return self.input.read_exact(&mut self.body).map(|()| true);
        }
        self.body.clear();
        if io::copy(&mut self.input.by_ref().take(length.into()), &mut io::sink())? < length.into() {
            return Err(damaged(format!(
                "the next claims to have {length} bytes, which is more than the file has left"
            )));
        }
        Ok(false)
    }

    /// Reads the snap length and the kind of link, which end the header.
    fn finish_pcap_header(&mut self, (order, nanoseconds_per_unit): (ByteOrder, u64)) -> io::Result<()> {
        let rest = self.read_array::<8>()?;
        // The high half says whether frames end in a checksum.
        let link = u32::from(order.u32(&rest, 4)? as u16).into();
        self.order = order;
        self.format = Format::Pcap { link, nanoseconds_per_unit };
        Ok(())
    }

    /// Gives the type of the next block, and whether its body was kept.
    fn read_block(&mut self) -> io::Result<(u32, bool)> {
        let header = self.read_array::<8>()?;
        let kind = self.order.u32(&header, 0)?;
        let mut framing = BLOCK_FRAMING;
        if kind == SECTION_HEADER_BLOCK {
            let magic = self.read_array::<4>()?;
            let is_right = |order: &ByteOrder| order.u32(&magic, 0).is_ok_and(|magic| magic == BYTE_ORDER_MAGIC);
            self.order =
                ByteOrder::BOTH.into_iter().find(is_right).ok_or_else(|| damaged("a section has no byte order"))?;
            self.interfaces.clear();
            framing += magic.len() as u32;
        }
        let length = self.order.u32(&header, 4)?;
        let body_length = length.checked_sub(framing).ok_or_else(|| damaged(format!("a block has {length} bytes")))?;
        let is_kept = self.read_body(body_length)?;
        if self.read_array::<4>()? != header[4..] {
            return Err(damaged("the lengths before and after a block differ"));
        }
        if kind == INTERFACE_DESCRIPTION_BLOCK && self.interfaces.len() < MOST_INTERFACES {
            self.interfaces.push(Interface::read(self.order, &self.body)?);
        }
        Ok((kind, is_kept))
    }

    fn frame_of_block(&self, kind: u32) -> io::Result<Record<'_>> {
        let Self { order, body, .. } = self;
        let frame = |start: usize, length: u32| {
            let rest = body.get(start..).unwrap_or_default();
            rest.get(..length as usize).unwrap_or(rest)
        };
        if kind == SIMPLE_PACKET_BLOCK {
            let link = self.interfaces.first().map(|interface| interface.link);
            return Ok(Record { time: None, link, bytes: frame(4, order.u32(body, 0)?) });
        }
        let index = if kind == PACKET_BLOCK { order.u16(body, 0)?.into() } else { order.u32(body, 0)? };
        let interface = self.interfaces.get(index as usize);
        let units = u64::from(order.u32(body, 4)?) << u32::BITS | u64::from(order.u32(body, 8)?);
        Ok(Record {
            time: interface.map(|interface| interface.time(units)),
            link: interface.map(|interface| interface.link),
            bytes: frame(20, order.u32(body, 12)?),
        })
    }
}
