//! Reads the UDP datagrams of a pcap or pcapng file.

use super::file::{self, CaptureFile};
use super::ip::UdpReader;
use super::link::Link;
use super::{ConnectionNumber, Datagram, Losses, Tap};
use crate::files::{Input, open_input};
use etherparse::TransportSlice;
use pcap_file::DataLink;
use std::io::{self, ErrorKind, Read};
use std::{path::Path, time::Duration};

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
    #[error("no whole message of Asheron's Call can be read from its {frames} frames: {losses}")]
    NothingWhole { frames: u64, losses: Losses },
    #[error("it has no message on connection {0}; `logscope report` lists its connections")]
    NoSuchConnection(ConnectionNumber),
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
    /// `None` for traffic other than UDP. A datagram that IP has split is with the frame that completes it.
    pub datagram: Option<Datagram>,
}

/// A capture file, which yields each frame in turn. A file that stops part-way through a frame ends before it, and
/// [`Losses`] says so.
pub struct Capture {
    /// `None` after the end.
    file: Option<Box<CaptureFile>>,
    udp: UdpReader,
    frames: u64,
    time: Duration,
    is_cut_off: bool,
    unreadable_frames: u64,
    /// Of any protocol over UDP.
    cut_datagrams: u64,
    unknown_link: Option<DataLink>,
}

impl Capture {
    /// Opens a file, or standard input if the path is `-`. It may be compressed with gzip.
    pub fn open(path: &Path) -> Result<Self, CaptureError> {
        Self::of(open_input(path)?)
    }

    /// Whether a file that begins with these bytes is a capture.
    pub fn is_recognised(start: &[u8]) -> bool {
        file::is_recognised(start)
    }

    /// Reads the header of a stream, which may be compressed with gzip.
    pub fn new(source: impl Read + Send + 'static) -> Result<Self, CaptureError> {
        Self::of(Input::new(source)?)
    }

    fn of(input: Input) -> Result<Self, CaptureError> {
        if !Self::is_recognised(input.start()) {
            return Err(CaptureError::NotACapture);
        }
        let file = CaptureFile::new(input).map_err(|error| explain(error, 0))?;
        if let Some(link) = file.link().filter(|link| Link::of(*link).is_none()) {
            return Err(CaptureError::UnknownLink(format!("{link:?}")));
        }
        Ok(Self {
            file: Some(Box::new(file)),
            udp: UdpReader::default(),
            frames: 0,
            time: Duration::ZERO,
            is_cut_off: false,
            unreadable_frames: 0,
            cut_datagrams: 0,
            unknown_link: None,
        })
    }

    /// Whether the next frame can be read with no wait for input. If not, it is time to flush any output.
    pub fn is_frame_at_hand(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.is_frame_at_hand())
    }

    /// Why a tap that was given the whole capture found no message.
    pub fn why_no_messages(&self, tap: &Tap) -> CaptureError {
        let mut losses = Losses::of(self, tap);
        // With a short enough snap length, nothing is left by which to know the game's packets.
        losses.cut_packets = losses.cut_packets.max(self.cut_datagrams);
        match self.unknown_link {
            Some(link) => CaptureError::UnknownLink(format!("{link:?}")),
            None if losses.is_empty() => CaptureError::NoGame { frames: self.frames },
            None => CaptureError::NothingWhole { frames: self.frames, losses },
        }
    }

    fn read(&mut self) -> io::Result<Option<CapturedFrame>> {
        let Some(file) = &mut self.file else { return Ok(None) };
        let Some(record) = file.next_record()? else { return Ok(None) };
        self.frames += 1;
        self.time = record.time.unwrap_or(self.time);
        let mut frame = CapturedFrame { number: self.frames, time: self.time, datagram: None };
        let Some(link) = record.link.and_then(Link::of) else {
            self.unreadable_frames += 1;
            self.unknown_link = self.unknown_link.or(record.link);
            return Ok(Some(frame));
        };
        if let Some(packet) = link.packet(record.bytes) {
            frame.datagram = self.udp.read(&packet, self.time);
            if let Some(TransportSlice::Udp(udp)) = &packet.transport {
                self.cut_datagrams += u64::from(usize::from(udp.length()) > udp.slice().len());
            }
        } else if link.is_encrypted(record.bytes) {
            self.unreadable_frames += 1;
        }
        Ok(Some(frame))
    }
}

impl Losses {
    /// The losses if the capture were to end where it has been read to. A later frame may yet fill a gap.
    pub fn of(capture: &Capture, tap: &Tap) -> Self {
        let mut losses = Self::settled(capture, tap);
        losses.partial_datagrams += capture.udp.waiting();
        tap.count_gaps(&mut losses);
        losses
    }

    /// Only the losses that no later frame can make good.
    pub fn settled(capture: &Capture, tap: &Tap) -> Self {
        let Capture { is_cut_off, unreadable_frames, .. } = *capture;
        Self { is_cut_off, unreadable_frames, partial_datagrams: capture.udp.abandoned(), ..tap.losses() }
    }
}

impl Iterator for Capture {
    type Item = Result<CapturedFrame, CaptureError>;

    fn next(&mut self) -> Option<Self::Item> {
        let error = match self.read() {
            Ok(Some(frame)) => return Some(Ok(frame)),
            Ok(None) => None,
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                self.is_cut_off = true;
                None
            }
            Err(error) => Some(Err(explain(error, self.frames))),
        };
        self.file = None;
        error
    }
}

fn explain(error: io::Error, frames: u64) -> CaptureError {
    match error.kind() {
        ErrorKind::UnexpectedEof => CaptureError::Damaged { frames, cause: "its header is cut off".into() },
        ErrorKind::InvalidData => CaptureError::Damaged { frames, cause: error.to_string() },
        _ => error.into(),
    }
}
