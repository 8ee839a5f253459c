//! What a record's description leaves out, and is needed to store it as the same bytes again.

use super::AnyRecord;
use crate::wire::{self, Describe, USUAL_BUCKETS, Writer};

/// How a record is stored, where that is not the one way that its values would be written.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StorageDetails {
    /// The size of each hash table in it, in stored order. Empty if they all have the usual size.
    pub buckets: Vec<u16>,
    /// The whole payload, if the values would be written as other bytes. A string may end in a NUL, a boolean may be
    /// 2, and padding may not be zero.
    pub irregular_payload: Option<Vec<u8>>,
}

impl StorageDetails {
    /// The details of a record that was decoded from `payload`.
    pub fn of(record: &AnyRecord, payload: &[u8]) -> Self {
        let mut writer = Writer::with_buckets(Vec::new());
        record.write(&mut writer);
        let mut buckets = writer.take_buckets();
        if buckets.iter().all(|count| *count == USUAL_BUCKETS) {
            buckets.clear();
        }
        let is_described_in_full = match record {
            AnyRecord::SpellTable(table) => table.spells.values().all(|spell| spell.components.is_described_in_full()),
            _ => true,
        };
        let is_regular = is_described_in_full && writer.finish().is_ok_and(|encoded| encoded == payload);
        Self { buckets, irregular_payload: (!is_regular).then(|| payload.into()) }
    }

    /// The payload of a record that was rebuilt from its description. An irregular payload is used only if its values,
    /// which `decode` gives, are still those of the record.
    pub fn encode(self, record: &AnyRecord, decode: impl FnOnce(&[u8]) -> Option<AnyRecord>) -> wire::Result<Vec<u8>> {
        // As JSON, a NaN equals itself.
        let as_json = |record: &AnyRecord| serde_json::to_vec(&record.describe()).ok();
        if let Some(payload) = self.irregular_payload
            && decode(&payload).is_some_and(|stored| as_json(&stored) == as_json(record))
        {
            return Ok(payload);
        }
        let mut writer = Writer::with_buckets(self.buckets);
        record.write(&mut writer);
        writer.finish()
    }
}
