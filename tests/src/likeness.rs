//! Compares our JSON for a record or a message with another implementation's, whose names and nesting differ a little.
//!
//! Every value of theirs must be found in ours under its name, ignoring case and underscores.

use serde_json::Value;

pub struct Dialect {
    /// Their name, and one of ours for the same thing.
    pub aliases: &'static [(&'static str, &'static str)],
    /// Words that they show and we do not keep, as other fields imply them. Equal bytes prove those.
    pub implied: &'static [&'static str],
    /// Whether they show a packed id without its type's base.
    pub ids_lack_base: bool,
}

fn plain(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

fn as_number(value: &Value) -> Option<f64> {
    match value {
        Value::Bool(truth) => Some(f64::from(*truth)),
        Value::String(text) => match text.strip_prefix("0x") {
            Some(digits) => u32::from_str_radix(digits, 16).ok().map(f64::from),
            None => text.parse().ok(),
        },
        _ => value.as_f64(),
    }
}

impl Dialect {
    /// Says where the first difference is.
    pub fn compare(&self, theirs: &Value, ours: &Value) -> Result<(), String> {
        match (theirs, ours) {
            (Value::Object(theirs), Value::Array(ours)) => {
                // A vector that they spell out as X, Y, Z.
                self.compare(&theirs.values().cloned().collect(), &ours.clone().into())
            }
            (Value::Object(fields), Value::Object(_)) => {
                fields.iter().try_for_each(|(name, value)| self.compare_field(name, value, ours))
            }
            (Value::Array(theirs), Value::Array(ours)) if theirs.len() == ours.len() => (theirs.iter().zip(ours))
                .enumerate()
                .try_for_each(|(index, (a, b))| self.compare(a, b).map_err(|why| format!("[{index}]{why}"))),
            _ if theirs == ours || self.same_number(theirs, ours) => Ok(()),
            _ => Err(format!(" is {:.60} and not {:.60}", ours.to_string(), theirs.to_string())),
        }
    }

    fn same_number(&self, theirs: &Value, ours: &Value) -> bool {
        let (Some(a), Some(b)) = (as_number(theirs), as_number(ours)) else { return false };
        let is_single = theirs.is_f64() && (a as f32 == b as f32) && f64::from(b as f32) == b;
        let is_packed = self.ids_lack_base && ours.is_string() && (b as u32 & 0xFF_FFFF) == a as u32;
        let is_same_word = a < 0.0 && a as i32 as u32 as f64 == b || b < 0.0 && b as i32 as u32 as f64 == a;
        a == b || is_single || is_packed || is_same_word
    }

    fn compare_field(&self, name: &str, theirs: &Value, ours: &Value) -> Result<(), String> {
        // They may also group fields that we keep side by side.
        let candidates = self.candidates(name, ours).into_iter().chain(theirs.is_object().then_some(ours));
        let mut differences = Vec::new();
        for candidate in candidates {
            match self.compare(theirs, candidate) {
                Ok(()) => return Ok(()),
                Err(why) => differences.push(why),
            }
        }
        let why = differences.into_iter().max_by_key(|why| why.matches('.').count()).unwrap_or(" is missing".into());
        if self.implied.contains(&name) { Ok(()) } else { Err(format!(".{name}{why}")) }
    }

    /// Our values that may be their `name`: those beside it, and those in a group of ours.
    fn candidates<'a>(&self, name: &str, ours: &'a Value) -> Vec<&'a Value> {
        let Value::Object(fields) = ours else { return Vec::new() };
        let is_match = |key: &str| {
            plain(key) == plain(name)
                || self.aliases.contains(&(name, key))
                || self.same_number(&name.into(), &key.into())
        };
        let direct = fields.iter().filter(|(key, _)| is_match(key)).map(|(_, value)| value);
        let groups = fields.iter().filter(|(key, _)| as_number(&key.as_str().into()).is_none());
        direct.chain(groups.flat_map(|(_, group)| self.candidates(name, group))).collect()
    }
}
