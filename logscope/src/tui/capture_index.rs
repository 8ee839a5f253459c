//! What the interface keeps of a capture: its packets in a store of their own, each message's bytes, and its report.

use super::item::{Item, Target};
use super::page::{EntryIndex, Page};
use super::store::{CaptureSummary, Status, Store, Summary};
use crate::capture_memo::{self, Section};
use crate::packets::{Message, Numbers, PACKET_TAG, packet_text};
use crate::triage::Entry;
use acdream_engine::capture::analysis::{Analysis, Moment};
use acdream_engine::capture::{CapturedPacket, Direction, Names};
use anyhow::Context;
use std::sync::Arc;

/// How many remarks of one kind the findings have.
const MOST_REMARKS: usize = 1000;

/// A packet or a message, on its way from the thread that reads.
pub(super) enum Heard {
    Packet(Moment, CapturedPacket),
    Message(Message),
}

/// What is stored beside the text of a message or of a packet.
pub(super) struct Attachment<'a> {
    /// For a message, the packet that completed it. For a packet, the record that comes after it.
    pub link: EntryIndex,
    pub direction: Direction,
    /// Empty for a packet.
    pub payload: &'a [u8],
}

impl<'a> Attachment<'a> {
    fn to_bytes(&self) -> Vec<u8> {
        let [page, row] = [self.link.page, self.link.row].map(|number| (number as u32).to_le_bytes());
        [&page[..], &row, &[self.direction as u8], self.payload].concat()
    }

    /// `None` for a record of a log.
    pub(super) fn of(page: &'a Page, row: usize) -> Option<Self> {
        let (page, rest) = page.attachment(row)?.split_first_chunk()?;
        let (row, rest) = rest.split_first_chunk()?;
        let (direction, payload) = rest.split_first()?;
        let [page, row] = [page, row].map(|bytes| u32::from_le_bytes(*bytes) as usize);
        let direction = if *direction == Direction::ToServer as u8 { Direction::ToServer } else { Direction::ToClient };
        Some(Self { link: EntryIndex { page, row }, direction, payload })
    }
}

pub(super) struct CaptureIndex {
    analysis: Analysis,
    names: Arc<Names>,
    packets: Store,
    page: Page,
    latest_packet: EntryIndex,
    text: Vec<u8>,
}

impl CaptureIndex {
    pub(super) fn new(names: Names) -> anyhow::Result<Self> {
        Ok(Self {
            analysis: Analysis::default(),
            names: names.into(),
            packets: Store::new().context("cannot make a temporary file")?,
            page: Page::default(),
            latest_packet: EntryIndex::default(),
            text: Vec::new(),
        })
    }

    /// Adds a message to `records`, whose tail is `page`. Beside a log, it goes under `line` and not under its frame.
    pub(super) fn take(
        &mut self,
        heard: &Heard,
        records: &Store,
        page: &mut Page,
        line: Option<u64>,
    ) -> anyhow::Result<()> {
        match heard {
            Heard::Packet(at, packet) => {
                self.analysis.take_packet(*at, packet);
                let text = packet_text(*at, packet);
                let entry = Entry { line: at.frame, tag: PACKET_TAG.as_bytes(), text: text.as_bytes(), is_cut: false };
                let attachment =
                    Attachment { link: records.next_index(page), direction: packet.direction, payload: &[] };
                self.latest_packet = self.packets.next_index(&self.page);
                self.packets.keep(&mut self.page, &entry, &attachment.to_bytes())
            }
            Heard::Message(message) => {
                let decoded = &message.decoded;
                self.analysis.take_message(message.at, decoded);
                message.write_text(&mut self.text, &message.named_fields(&self.names), Numbers::Shown);
                let entry = Entry { line: line.unwrap_or(message.at.frame), ..message.entry(&self.text) };
                let attachment =
                    Attachment { link: self.latest_packet, direction: decoded.direction, payload: &decoded.payload };
                records.keep(page, &entry, &attachment.to_bytes())
            }
        }
    }

    /// Lets the interface see the packets so far.
    pub(super) fn publish_packets(&self) {
        self.packets.publish(Summary { status: Status::Waiting, tail: self.page.clone(), ..Summary::default() });
    }

    pub(super) fn summary(&self) -> CaptureSummary {
        self.publish_packets();
        let report = self.analysis.report();
        let items = |section: Section| {
            section.remarks.into_iter().map(move |remark| Item {
                text: format!("{:9} {:>11}  {}", section.label, format!("frame {}", remark.frame), remark.text),
                details: [format!("{}: {}", section.title, remark.text)].into_iter().chain(remark.details).collect(),
                is_fault: section.is_fault,
                target: Target::Frame(remark.frame),
            })
        };
        let [connections, troubles @ ..] = capture_memo::sections(&report);
        let sections = troubles.into_iter().chain([connections]);
        CaptureSummary {
            packets: self.packets.clone(),
            names: self.names.clone(),
            findings: sections.flat_map(|section| items(section).take(MOST_REMARKS)).collect(),
            arrivals: items(capture_memo::arrivals(&report)).collect(),
            messages: report.messages,
        }
    }
}
