//! Searching and listing the directory, a plain B-tree whose inner nodes hold entries too.

use super::Archive;
use super::layout::{BRANCHES, ENTRIES_OFFSET, ENTRY_SIZE, Entry, NODE_SIZE};
use crate::dat::{DatError, DataId};
use crate::wire::Wire;
use std::{borrow::Cow, ops::RangeInclusive};

/// Retail trees are 4 deep, and 32 levels could hold every id.
const DEEPEST: usize = 32;
/// DatReaderWriter marks a leaf with this, where retail has 0.
const UNINITIALISED: u32 = 0xCDCD_CDCD;

pub(super) struct Node<'a>(Cow<'a, [u8]>);

impl Node<'_> {
    fn word(&self, index: usize) -> u32 {
        u32::from_le_bytes(self.0.as_chunks().0[index])
    }

    fn count(&self) -> usize {
        self.word(BRANCHES) as usize
    }

    fn branch(&self, index: usize) -> Option<u32> {
        (!matches!(self.word(0), 0 | UNINITIALISED)).then(|| self.word(index))
    }

    fn entries(&self) -> &[[u8; ENTRY_SIZE]] {
        &self.0[ENTRIES_OFFSET..].as_chunks().0[..self.count()]
    }

    /// The index of the first entry that is not below `id`.
    fn seek(&self, id: DataId) -> usize {
        self.entries().partition_point(|bytes| u32::from_le_bytes(bytes.as_chunks().0[1]) < id.0)
    }

    fn entry(&self, index: usize) -> Option<Entry> {
        Entry::from_bytes(self.entries().get(index)?).ok()
    }
}

impl Archive {
    pub(super) fn node(&self, offset: u32) -> Result<Node<'_>, DatError> {
        let damaged = |why| self.damaged(format!("the directory node at {offset:#X}: {why}"));
        let node = Node(self.chain(offset, NODE_SIZE).map_err(damaged)?);
        if node.count() >= BRANCHES {
            return Err(damaged(format!("it claims {} entries", node.count())));
        }
        Ok(node)
    }

    /// The directory's entry for a file, if there is one.
    pub fn find(&self, id: DataId) -> Result<Option<Entry>, DatError> {
        self.entries_in(id..=id).next().transpose()
    }

    /// Every file, in order of id. A damaged node gives one error, and the listing goes on after it.
    pub fn entries(&self) -> impl Iterator<Item = Result<Entry, DatError>> + '_ {
        self.entries_in(DataId(0)..=DataId(u32::MAX))
    }

    /// As [`Self::entries`], but reading only the nodes that lead to `range`.
    pub fn entries_in(&self, range: RangeInclusive<DataId>) -> impl Iterator<Item = Result<Entry, DatError>> + '_ {
        Walk {
            archive: self,
            next_id: u64::from(range.start().0),
            last_id: u64::from(range.end().0),
            path: Vec::new(),
            descend_to: Some(self.header.root),
            visited: rustc_hash::FxHashSet::default(),
        }
    }
}

struct Walk<'a> {
    archive: &'a Archive,
    /// Wider than an id, so that it can pass the last one.
    next_id: u64,
    last_id: u64,
    /// The nodes above, each with the index of the entry that comes next in it.
    path: Vec<(Node<'a>, usize)>,
    descend_to: Option<u32>,
    visited: rustc_hash::FxHashSet<u32>,
}

impl Walk<'_> {
    fn step(&mut self) -> Result<Option<Entry>, DatError> {
        while self.next_id <= self.last_id {
            if let Some(offset) = self.descend_to.take() {
                if self.path.len() == DEEPEST || !self.visited.insert(offset) {
                    return Err(self.archive.damaged(format!("its directory loops at {offset:#X}")));
                }
                let node = self.archive.node(offset)?;
                let index = node.seek(DataId(self.next_id as u32));
                let found = node.entry(index).is_some_and(|entry| u64::from(entry.id.0) == self.next_id);
                self.descend_to = node.branch(index).filter(|_| !found);
                self.path.push((node, index));
                continue;
            }
            let Some((node, index)) = self.path.last_mut() else { break };
            let Some(entry) = node.entry(*index) else {
                self.path.pop();
                continue;
            };
            *index += 1;
            self.descend_to = node.branch(*index);
            let id = u64::from(entry.id.0);
            if id < self.next_id {
                return Err(self.archive.damaged(format!("its directory lists {} out of order", entry.id)));
            }
            self.next_id = id + 1;
            return Ok((id <= self.last_id).then_some(entry));
        }
        Ok(None)
    }
}

impl Iterator for Walk<'_> {
    type Item = Result<Entry, DatError>;
    fn next(&mut self) -> Option<Self::Item> {
        self.step().transpose()
    }
}
