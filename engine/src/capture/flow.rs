//! One direction between a client and one server: checks its packets, joins their fragments and counts its gaps.

use super::number_set::NumberSet;
use super::sequencer::{OVERHEAD, Sequencer};
use super::{Losses, PacketState};
use crate::net::{Fragment, KeyStream, Packet, Seal};
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, VecDeque};

/// How many keys are tried on each side of the latest.
const KEY_REACH: usize = 1024;
/// After this many wrong keys in a row, it is the capture that has lost its place in the keys.
const MOST_DOUBTED: usize = 4;
/// How many runs of numbers, or ids, are remembered. It is well below 65,536, after which retail's stamps come round again.
const MOST_RUNS: usize = 8192;
/// The high word of every id from a sender that counts its messages in the low word, as ACE and acdream do.
pub(super) const COUNTED_ID: u32 = 0x8000_0000;

/// Whether the fragment's `sequence` counts the messages of its flow without gaps.
///
/// Retail's servers use one low word for all the updates of a thing and count in the high word, so only the two words
/// together tell their messages apart.
pub(super) fn is_counted(fragment: &Fragment) -> bool {
    fragment.id == COUNTED_ID
}

/// The keys around the latest that was seen. Unlike a receiver's window, this moves on past keys that the capture
/// lacks.
struct RecentKeys {
    stream: KeyStream,
    keys: VecDeque<u32>,
    latest: usize,
}

impl RecentKeys {
    fn contains(&mut self, key: u32) -> bool {
        let spent = self.latest.saturating_sub(KEY_REACH);
        self.keys.drain(..spent);
        self.latest -= spent;
        for index in self.latest..self.latest + KEY_REACH {
            if index == self.keys.len() {
                self.keys.push_back(self.stream.next_key());
            }
            if self.keys[index] == key {
                self.latest = index;
                return true;
            }
        }
        self.keys.range(..self.latest).any(|earlier| *earlier == key)
    }
}

struct Partial {
    count: u16,
    pieces: BTreeMap<u16, Vec<u8>>,
}

#[derive(Default)]
pub(super) struct Flow {
    /// For its counted messages.
    pub(super) sequencer: Sequencer,
    /// `None` without the handshake.
    keys: Option<Box<RecentKeys>>,
    /// The latest packets, if their keys were all wrong.
    doubted: Vec<Packet>,
    packets: NumberSet,
    /// The numbers of the counted messages that are whole.
    counted: NumberSet,
    /// The ids of the other messages that are whole: the recent ones, and those before.
    uncounted: [FxHashSet<u64>; 2],
    /// By the high and the low word of their ids.
    partial: BTreeMap<(u32, u32), Partial>,
    held: usize,
}

impl Flow {
    /// A flow that is seen from its handshake on.
    pub(super) fn from_start(first_message: u32, seed: Option<u32>) -> Self {
        let keys = seed.map(|seed| RecentKeys { stream: KeyStream::new(seed), keys: VecDeque::new(), latest: 0 });
        let mut flow = Self { keys: keys.map(Box::new), ..Self::default() };
        flow.sequencer.begin_at(first_message);
        // The first packet after the handshake is number 2.
        flow.packets.insert(1);
        flow
    }

    /// The bytes that are waiting.
    pub(super) fn held(&self) -> usize {
        self.held + self.sequencer.held()
    }

    /// How a packet stands to those that have come so far.
    pub(super) fn judge(&mut self, packet: &Packet, seal: Seal) -> PacketState {
        if let (Seal::Keyed(key), Some(keys)) = (seal, &mut self.keys)
            && !keys.contains(key)
        {
            return PacketState::WrongKey;
        }
        let is_repeat = packet.is_numbered() && self.packets.contains(packet.sequence.into());
        if is_repeat { PacketState::Repeat } else { PacketState::New }
    }

    /// Checks a packet's key, and gives the fragments that can be trusted now.
    pub(super) fn accept(&mut self, packet: &mut Packet, seal: Seal, losses: &mut Losses) -> Vec<Fragment> {
        let (Seal::Keyed(key), Some(keys)) = (seal, &mut self.keys) else { return self.open(packet, losses) };
        if keys.contains(key) {
            losses.damaged_packets += self.doubted.drain(..).len() as u64;
            return self.open(packet, losses);
        }
        let has_begun_anew = self.packets.last().is_some_and(|last| u64::from(packet.sequence) < last);
        // A capture of several interfaces has each packet more than once.
        if self.doubted.last() != Some(packet) {
            self.doubted.push(std::mem::take(packet));
        }
        if self.doubted.len() < MOST_DOUBTED {
            return Vec::new();
        }
        let doubted = std::mem::take(&mut self.doubted);
        self.keys = None;
        if has_begun_anew {
            self.count_gaps(losses);
            *self = Self { sequencer: std::mem::take(&mut self.sequencer), ..Self::default() };
        }
        doubted.into_iter().flat_map(|mut packet| self.open(&mut packet, losses)).collect()
    }

    fn open(&mut self, packet: &mut Packet, losses: &mut Losses) -> Vec<Fragment> {
        if packet.is_numbered() {
            self.note_packet(packet.sequence, losses);
        }
        // Retail's servers keep no packet that held nothing of worth, and say so when they are asked for it again.
        for rejected in packet.reject_retransmit.iter().flatten() {
            self.note_packet(*rejected, losses);
        }
        packet.fragments.take().unwrap_or_default()
    }

    /// Notes that a packet is not missing. Those with the number 0 are outside the count.
    pub(super) fn note_packet(&mut self, sequence: u32, losses: &mut Losses) {
        if sequence != 0 {
            self.packets.insert(sequence.into());
        }
        if self.packets.runs() > MOST_RUNS {
            losses.missing_packets += self.packets.fill_first_gap();
        }
    }

    /// Gives a message's bytes when its last piece comes, and nothing when a piece comes again.
    pub(super) fn join(&mut self, fragment: Fragment, losses: &mut Losses) -> Option<Vec<u8>> {
        let is_counted = is_counted(&fragment);
        let Fragment { sequence, id, count, index, data, .. } = fragment;
        let whole_id = u64::from(id) << u32::BITS | u64::from(sequence);
        let is_repeat = if is_counted {
            self.counted.contains(sequence.into())
        } else {
            self.uncounted.iter().any(|ids| ids.contains(&whole_id))
        };
        if is_repeat {
            return None;
        }
        let payload = if count == 1 { data.0 } else { self.add_piece((id, sequence), count, index, data.0)? };
        if is_counted {
            self.counted.insert(sequence.into());
            if self.counted.runs() > MOST_RUNS {
                losses.missing_messages += self.counted.fill_first_gap();
            }
        } else {
            self.uncounted[0].insert(whole_id);
            if self.uncounted[0].len() > MOST_RUNS {
                self.uncounted.swap(0, 1);
                self.uncounted[0].clear();
            }
        }
        Some(payload)
    }

    fn add_piece(&mut self, id: (u32, u32), count: u16, index: u16, bytes: Vec<u8>) -> Option<Vec<u8>> {
        let partial = self.partial.entry(id).or_insert_with(|| Partial { count, pieces: BTreeMap::new() });
        if index >= partial.count || partial.pieces.contains_key(&index) {
            return None;
        }
        self.held += bytes.len() + OVERHEAD;
        partial.pieces.insert(index, bytes);
        if partial.pieces.len() < usize::from(partial.count) {
            return None;
        }
        let pieces: Vec<Vec<u8>> = self.partial.remove(&id)?.pieces.into_values().collect();
        let payload = pieces.concat();
        self.held -= payload.len() + pieces.len() * OVERHEAD;
        Some(payload)
    }

    /// Adds what is missing so far.
    pub(super) fn count_gaps(&self, losses: &mut Losses) {
        losses.damaged_packets += self.doubted.len() as u64;
        losses.missing_packets += self.packets.absent();
        // A counted message that lies between whole ones is among the absent numbers already.
        let is_in_gap = |(id, sequence): (u32, u32)| id == COUNTED_ID && self.counted.surrounds(sequence.into());
        let unfinished = self.partial.keys().filter(|id| !is_in_gap(**id)).count();
        losses.missing_messages += self.counted.absent() + unfinished as u64;
    }
}
