//! Compares our JSON for a record or a message with another implementation's, whose names and nesting differ a little.
//!
//! Every value of theirs must be in ours, in the same place and under the same name, ignoring case and underscores.
//! A [`Dialect`] lists each exception. It names places as they do: an object is known by the field that holds it.

use serde_json::{Map, Value};

/// How another implementation's JSON differs from ours.
pub struct Dialect {
    /// Their name, and one of ours for the same thing.
    pub aliases: &'static [(&'static str, &'static str)],
    /// Their object, and the path to a group of ours that holds some of its fields.
    pub our_groups: &'static [(&'static str, &'static str)],
    /// Their object, and a group in it whose fields we keep beside the others.
    pub their_groups: &'static [(&'static str, &'static str)],
    /// Their object, and a field of it that we do not keep, as other fields imply it. Equal bytes prove those.
    pub implied: &'static [(&'static str, &'static str)],
    /// Whether they show a packed id without its type's base.
    pub ids_lack_base: bool,
}

/// The part of a data id that is left without its type's base.
const ID_WITHOUT_BASE: u32 = 0x00FF_FFFF;

fn is_same_name(theirs: &str, ours: &str) -> bool {
    theirs.replace('_', "").eq_ignore_ascii_case(&ours.replace('_', ""))
}

fn text_as_number(text: &str) -> Option<f64> {
    match text.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok().map(f64::from),
        None => text.parse().ok(),
    }
}

fn as_number(value: &Value) -> Option<f64> {
    match value {
        Value::Bool(truth) => Some(f64::from(*truth)),
        Value::String(text) => text_as_number(text),
        _ => value.as_f64(),
    }
}

impl Dialect {
    /// Says where the first difference is. `place` is their name for the whole value.
    pub fn compare(&self, place: &str, theirs: &Value, ours: &Value) -> Result<(), String> {
        match (theirs, ours) {
            // This is a vector that they spell out as X, Y and Z.
            (Value::Object(components), Value::Array(_)) => {
                self.compare(place, &components.values().cloned().collect(), ours)
            }
            (Value::Object(fields), Value::Object(_)) => {
                for (name, value) in fields {
                    self.compare_field(place, name, value, ours).map_err(|why| format!(".{name}{why}"))?;
                }
                Ok(())
            }
            (Value::Array(their_items), Value::Array(our_items)) if their_items.len() == our_items.len() => {
                for (index, (their_item, our_item)) in their_items.iter().zip(our_items).enumerate() {
                    self.compare(place, their_item, our_item).map_err(|why| format!("[{index}]{why}"))?;
                }
                Ok(())
            }
            _ if theirs == ours || self.is_same_number(theirs, ours) => Ok(()),
            _ => Err(format!(" is {:.60} and not {:.60}", ours.to_string(), theirs.to_string())),
        }
    }

    fn is_same_number(&self, their_value: &Value, our_value: &Value) -> bool {
        let Some((theirs, ours)) = as_number(their_value).zip(as_number(our_value)) else { return false };
        let is_single = their_value.is_f64() && f64::from(theirs as f32) == ours;
        let is_packed =
            self.ids_lack_base && our_value.is_string() && f64::from(ours as u32 & ID_WITHOUT_BASE) == theirs;
        let is_same_word = |signed: f64, unsigned: f64| signed < 0.0 && f64::from(signed as i32 as u32) == unsigned;
        theirs == ours || is_single || is_packed || is_same_word(theirs, ours) || is_same_word(ours, theirs)
    }

    fn compare_field(&self, place: &str, name: &str, theirs: &Value, ours: &Value) -> Result<(), String> {
        if self.their_groups.contains(&(place, name)) {
            return self.compare(name, theirs, ours);
        }
        // The keys of a table are ids, so its entries are known by the table's name.
        let inner_place = if text_as_number(name).is_some() { place } else { name };
        match self.find(place, name, ours) {
            Some(found) => self.compare(inner_place, theirs, found),
            None if self.implied.contains(&(place, name)) => Ok(()),
            None => Err(" is missing".into()),
        }
    }

    /// The one value of ours that stands for their field. It is chosen by name alone, so a wrong value cannot be
    /// passed over for a right one elsewhere.
    fn find<'a>(&self, place: &str, name: &str, ours: &'a Value) -> Option<&'a Value> {
        let paths = self.our_groups.iter().filter(|(owner, _)| *owner == place).map(|(_, path)| *path);
        let groups = paths.filter_map(|path| path.split('.').try_fold(ours, |group, key| group.get(key)));
        let scopes: Vec<&Map<String, Value>> = [ours].into_iter().chain(groups).filter_map(Value::as_object).collect();
        let is_its_name = |key: &str| is_same_name(name, key) || self.is_same_number(&name.into(), &key.into());
        let named = scopes.iter().copied().flatten().find(|(key, _)| is_its_name(key));
        // Inside a group our names are short, as `position` is for their ObjectPositionSequence.
        let aliased = || scopes.iter().rev().copied().flatten().find(|(key, _)| self.aliases.contains(&(name, key)));
        named.or_else(aliased).map(|(_, value)| value)
    }
}
