//! Maps that keep their stored order, and the three headers that they come behind.

use super::{COMPRESSED, Codec, Count, Describe, Exactly, List, Node, Observer, Plain, Reader, Result, Wire, Writer};
use super::{FieldPath, Json, PathSegment, RebuildError, RecordPart, printable};
use std::ops::ControlFlow;

/// The buckets of a table that was not read from anywhere.
pub const USUAL_BUCKETS: u16 = 8;

/// A map in stored order. Look-ups are linear: index it where they are hot.
#[derive(Debug, Clone, PartialEq)]
pub struct Table<K, V> {
    entries: Vec<(K, V)>,
    /// What the header said of the writer's hash table. It means nothing to a reader, but must be written back.
    buckets: u16,
}

impl<K, V> Table<K, V> {
    pub fn get(&self, key: K) -> Option<&V>
    where
        K: PartialEq,
    {
        self.iter().find_map(|(stored, value)| (*stored == key).then_some(value))
    }

    /// Sets a key's value, unless that would make more than `limit` entries.
    pub(crate) fn insert_within(&mut self, limit: usize, key: K, value: V)
    where
        K: PartialEq,
    {
        match self.entries.iter().take(limit).position(|(stored, _)| *stored == key) {
            Some(index) => self.entries[index].1 = value,
            None if self.entries.len() < limit => self.entries.push((key, value)),
            None => {}
        }
    }

    pub(crate) fn remove(&mut self, key: K)
    where
        K: PartialEq,
    {
        self.entries.retain(|(stored, _)| *stored != key);
    }

    pub fn values(&self) -> impl ExactSizeIterator<Item = &V> + Clone {
        self.iter().map(|(_, value)| value)
    }
}

impl<V> Table<u16, V> {
    /// As [`Self::get`], but quick where the keys count up, as those of vertices and polygons tend to.
    pub(crate) fn get_numbered(&self, key: u16) -> Option<&V> {
        match self.entries.get(usize::from(key)) {
            Some((stored, value)) if *stored == key => Some(value),
            _ => match self.entries.binary_search_by_key(&key, |(stored, _)| *stored) {
                Ok(index) => Some(&self.entries[index].1),
                Err(_) => self.get(key),
            },
        }
    }
}

impl<K, V> std::ops::Deref for Table<K, V> {
    type Target = [(K, V)];
    fn deref(&self) -> &[(K, V)] {
        &self.entries
    }
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self::from_iter([])
    }
}

impl<K, V> FromIterator<(K, V)> for Table<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self { entries: entries.into_iter().collect(), buckets: USUAL_BUCKETS }
    }
}

impl<K: Describe, V: Describe> Describe for Table<K, V> {
    fn describe(&self) -> Node {
        Node::Map(self.iter().map(|(key, value)| (key.describe(), value.describe())).collect())
    }
    fn add_words(words: &mut Vec<&'static str>) {
        K::add_words(words);
        V::add_words(words);
    }
}

impl<K: RecordPart + Describe, V: RecordPart> RecordPart for Table<K, V> {
    fn rebuild(json: Json<'_>) -> std::result::Result<Self, RebuildError> {
        let Json::Object(entries) = json else { return Err(RebuildError::expected("an object", &json)) };
        let mut table = Self::default();
        for (key, value) in entries {
            let in_entry = |error: RebuildError| error.within(PathSegment::Key(printable(&key)));
            let rebuilt_key = K::rebuild(Json::String(key.clone())).map_err(in_entry)?;
            table.entries.push((rebuilt_key, V::rebuild(value).map_err(in_entry)?));
        }
        Ok(table)
    }

    #[inline]
    fn find_reference(&self, is_wanted: &mut impl FnMut(u32) -> bool) -> ControlFlow<FieldPath> {
        for (key, value) in &self.entries {
            let in_key = key.find_reference(is_wanted);
            let found = if in_key.is_break() { in_key } else { value.find_reference(is_wanted) };
            if let ControlFlow::Break(mut path) = found {
                path.prepend(PathSegment::Key(key.describe().as_key()));
                return ControlFlow::Break(path);
            }
        }
        ControlFlow::Continue(())
    }
}

impl<K: Wire, V: Wire> Wire for Table<K, V> {
    fn read(reader: &mut Reader<'_, impl Observer>) -> Result<Self> {
        Keyed(List(0u32, (Plain, Plain))).decode(reader)
    }
    fn write(&self, writer: &mut Writer) {
        Keyed(List(0u32, (Plain, Plain))).encode(self, writer);
    }
}

/// A key's codec and a value's.
impl<K, V, A: Codec<K>, B: Codec<V>> Codec<(K, V)> for (A, B) {
    #[inline(always)]
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<(K, V)> {
        reader.open_field("key");
        let key = self.0.decode(reader)?;
        reader.close();
        reader.open_field("value");
        let value = self.1.decode(reader)?;
        reader.close();
        Ok((key, value))
    }
    fn encode(&self, (key, value): &(K, V), writer: &mut Writer) {
        self.0.encode(key, writer);
        if !writer.has_failed() {
            self.1.encode(value, writer);
        }
    }
}

/// A map stored as a list of pairs.
#[derive(Clone, Copy)]
pub(crate) struct Keyed<C>(pub C);

impl<K, V, C: Codec<Vec<(K, V)>>> Codec<Table<K, V>> for Keyed<C> {
    #[inline]
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<Table<K, V>> {
        Ok(Table { entries: self.0.decode(reader)?, ..Table::default() })
    }
    fn encode(&self, table: &Table<K, V>, writer: &mut Writer) {
        self.0.encode(&table.entries, writer);
    }
}

/// A `u16` count and a `u16` number of buckets, then pairs whose values are stored by the given codec.
#[derive(Clone, Copy)]
pub(crate) struct Bucketed<C>(pub C);

impl<K: Wire, V, C: Codec<V> + Copy> Codec<Table<K, V>> for Bucketed<C> {
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<Table<K, V>> {
        let count: u16 = reader.read_word("count")?;
        let buckets = reader.read_word("buckets")?;
        Ok(Table { entries: Exactly(count, (Plain, self.0)).decode(reader)?, buckets })
    }
    fn encode(&self, table: &Table<K, V>, writer: &mut Writer) {
        let count: u16 = writer.narrow(table.len());
        let buckets = writer.next_buckets(table.buckets);
        writer.write(&[count, buckets]);
        Exactly(count.get(), (Plain, self.0)).encode(&table.entries, writer);
    }
}

/// A byte that picks the number of buckets and a compressed count, then pairs as for [`Bucketed`].
#[derive(Clone, Copy)]
pub(crate) struct Indexed<C>(pub C);

impl<K: Wire, V, C: Codec<V> + Copy> Codec<Table<K, V>> for Indexed<C> {
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<Table<K, V>> {
        let buckets = reader.read_word::<u8>("buckets")?.into();
        Ok(Table { entries: List(COMPRESSED, (Plain, self.0)).decode(reader)?, buckets })
    }
    fn encode(&self, table: &Table<K, V>, writer: &mut Writer) {
        let buckets = writer.next_buckets(table.buckets);
        let buckets: u8 = writer.narrow(buckets);
        writer.write(&buckets);
        List(COMPRESSED, (Plain, self.0)).encode(&table.entries, writer);
    }
}
