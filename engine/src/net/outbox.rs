//! Cuts messages into numbered, sealed packets, and keeps those until they are acknowledged.

use super::packet::{FRAGMENT_HEADER_SIZE, LARGEST_BODY, LARGEST_PIECE};
use super::{Fragment, KeyStream, Packet, PacketFlags, Queue};
use crate::wire::{Blob, Wire};
use std::{collections::VecDeque, time::Duration};

/// Numbering begins here in both directions.
pub(crate) const FIRST_SEQUENCE: u32 = 2;
/// What ACE puts in a fragment's id. It ignores ours.
const FRAGMENT_ID: u32 = 0x8000_0000;

struct Sent {
    sequence: u32,
    /// This takes far less room than its packet, and few are ever needed again.
    datagram: Box<[u8]>,
    /// A packet keeps its key when it is resent: a key that never arrives narrows ACE's window for good.
    key: Option<u32>,
    at: Duration,
}

/// The sending half of one side of a connection.
pub(crate) struct Outbox {
    /// The sender's number for the connection.
    id: u16,
    keys: KeyStream,
    latest: u32,
    next_message: u32,
    queued: VecDeque<Fragment>,
    unacknowledged: VecDeque<Sent>,
}

impl Outbox {
    pub(crate) fn new(id: u16, seed: u32, first_message: u32) -> Self {
        Self {
            id,
            keys: KeyStream::new(seed),
            latest: FIRST_SEQUENCE - 1,
            next_message: first_message,
            queued: VecDeque::new(),
            unacknowledged: VecDeque::new(),
        }
    }

    pub(crate) fn queue(&mut self, queue: Queue, payload: &[u8]) {
        let sequence = self.next_message;
        let count = payload.len().div_ceil(LARGEST_PIECE) as u16;
        self.next_message = sequence.wrapping_add(1);
        let pieces = (0..count).zip(payload.chunks(LARGEST_PIECE));
        self.queued.extend(pieces.map(|(index, data)| Fragment {
            sequence,
            id: FRAGMENT_ID,
            count,
            index,
            queue,
            data: Blob(data.into()),
        }));
    }

    #[cfg(test)]
    pub(crate) fn skip_to(&mut self, latest: u32) {
        self.latest = latest;
    }

    /// Fragments that have not been sent yet.
    pub(crate) fn backlog(&self) -> usize {
        self.queued.len()
    }

    pub(crate) fn in_flight(&self) -> usize {
        self.unacknowledged.len()
    }

    /// A packet with as many queued fragments as fit.
    pub(crate) fn next_datagram(&mut self, now: Duration) -> Option<Vec<u8>> {
        let mut space = LARGEST_BODY;
        let mut fits = |next: &mut Fragment| {
            let Some(left) = space.checked_sub(next.data.0.len() + FRAGMENT_HEADER_SIZE) else { return false };
            space = left;
            true
        };
        let fragments: Vec<Fragment> = std::iter::from_fn(|| self.queued.pop_front_if(&mut fits)).collect();
        (!fragments.is_empty()).then(|| self.numbered(Packet { fragments: Some(fragments), ..Packet::default() }, now))
    }

    /// Gives a packet the next number and, unless it is a rejection, the next key.
    pub(crate) fn numbered(&mut self, packet: Packet, now: Duration) -> Vec<u8> {
        self.latest = self.latest.wrapping_add(1);
        let key = packet.reject_retransmit.is_none().then(|| self.keys.next_key());
        let datagram = seal(&mut self.addressed(packet, now), key);
        let sent = Sent { sequence: self.latest, datagram: datagram.as_slice().into(), key, at: now };
        self.unacknowledged.push_back(sent);
        datagram
    }

    /// Seals a packet that repeats the latest number and takes no key.
    pub(crate) fn unnumbered(&self, packet: Packet, now: Duration) -> Vec<u8> {
        seal(&mut self.addressed(packet, now), None)
    }

    fn addressed(&self, packet: Packet, now: Duration) -> Packet {
        Packet { sequence: self.latest, id: self.id, iteration: 1, time: now.as_secs() as u16, ..packet }
    }

    /// Forgets the packets up to and including this one.
    pub(crate) fn acknowledge(&mut self, sequence: u32) {
        let is_covered = |sent: &mut Sent| sequence.wrapping_sub(sent.sequence).cast_signed() >= 0;
        while self.unacknowledged.pop_front_if(is_covered).is_some() {}
    }

    pub(crate) fn resend(&mut self, sequence: u32, now: Duration) -> Option<Vec<u8>> {
        let index = sequence.wrapping_sub(self.unacknowledged.front()?.sequence);
        let sent = self.unacknowledged.get_mut(index as usize)?;
        let mut packet = Packet::from_bytes(&sent.datagram).ok()?;
        packet.flags |= PacketFlags::RETRANSMISSION;
        // ACE takes a run of stale echoes for a clock that has been sped up, and logs the player off.
        if let Some(time) = &mut packet.echo_request {
            *time = now.as_secs_f32();
        }
        sent.at = now;
        Some(seal(&mut packet, sent.key))
    }

    /// The unacknowledged packets, oldest first, that were last sent no later than `moment`.
    pub(crate) fn sent_by(&self, moment: Duration) -> impl Iterator<Item = u32> + '_ {
        self.unacknowledged.iter().filter(move |sent| sent.at <= moment).map(|sent| sent.sequence)
    }
}

pub(crate) fn seal(packet: &mut Packet, key: Option<u32>) -> Vec<u8> {
    packet.seal(key).expect("our own packets fit their fields")
}
