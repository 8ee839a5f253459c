//! Counts what a capture lacks, and words it.

use crate::text::counted;
use std::fmt;

/// What was cut, missing or unreadable in a capture. It prints as a list, such as `3 packets cut short, 1 packet
/// missing`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Losses {
    /// Whether the file stops part-way through a frame.
    pub is_cut_off: bool,
    /// Frames that are encrypted, too long, or of a kind of link that cannot be read.
    pub unreadable_frames: u64,
    /// UDP datagrams that lack some of their IP fragments.
    pub partial_datagrams: u64,
    /// The game's packets of which only the start was saved, as a snap length does.
    pub cut_packets: u64,
    /// The game's packets that are malformed, or have a wrong checksum.
    pub damaged_packets: u64,
    /// The game's packets between two addresses of which neither could be told to be the client.
    pub stray_packets: u64,
    /// Gaps in the numbers of packets.
    pub missing_packets: u64,
    /// Messages that lack a piece, or leave a gap in the numbers of messages. There may be more, as only some servers
    /// number theirs without gaps.
    pub missing_messages: u64,
}

impl Losses {
    /// Whether nothing is lost.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The sentence with which every program tells of the losses, if there are any.
    pub fn warning(&self) -> Option<String> {
        (!self.is_empty()).then(|| format!("the capture is not whole: {self}"))
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [
            ("", self.unreadable_frames, "frame", "unreadable (encrypted, too long, or of an unknown kind of link)"),
            ("", self.partial_datagrams, "datagram", "with IP fragments missing"),
            ("", self.cut_packets, "packet", "cut short"),
            ("", self.damaged_packets, "packet", "damaged"),
            ("", self.stray_packets, "packet", "of no known connection"),
            ("", self.missing_packets, "packet", "missing"),
            ("at least ", self.missing_messages, "message", "missing"),
        ];
        let mut parts = Vec::new();
        for (bound, count, noun, fault) in counts {
            if count > 0 {
                parts.push(format!("{bound}{} {fault}", counted(count, noun)));
            }
        }
        if self.is_cut_off {
            parts.push("the end of the file cut off".into());
        }
        formatter.write_str(&parts.join(", "))
    }
}
