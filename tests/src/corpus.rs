//! Finds and reads the conformance data, which other implementations wrote and which stays out of this repository.

use acdream_engine::{dat::Dats, land::Assets, physics::CollisionBlocks};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where a file of the data is.
pub fn path(relative: &str) -> PathBuf {
    let root =
        std::env::var_os("ACDREAM_CONFORMANCE_DIR").expect("set ACDREAM_CONFORMANCE_DIR to the conformance data");
    Path::new(&root).join(relative)
}

/// A file of the data, as text.
pub fn text(relative: &str) -> String {
    let path = path(relative);
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// A file that is one JSON value.
pub fn json(relative: &str) -> Value {
    serde_json::from_str(&text(relative)).expect("valid JSON")
}

/// A file that has a JSON value on each line.
pub fn json_lines(relative: &str) -> Vec<Value> {
    text(relative).lines().map(|line| serde_json::from_str(line).expect("valid JSON")).collect()
}

/// A number, or an id in hex.
pub fn number(value: &Value) -> u32 {
    let parsed = value.as_str().and_then(acdream_engine::space::parse_hex);
    parsed.or(value.as_u64().map(|number| number as u32)).unwrap_or_else(|| panic!("{value} is no number"))
}

/// The bytes of a string of hex digits.
pub fn bytes(value: &Value) -> Vec<u8> {
    hex::decode(value.as_str().expect("a string")).expect("hex")
}

/// The items of a list.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list"))
}

/// Fails with the first few of many mismatches.
#[track_caller]
pub fn assert_at_most(allowed: usize, mismatches: &[String]) {
    let shown = &mismatches[..mismatches.len().min(30)];
    assert!(mismatches.len() <= allowed, "{} mismatches:\n{}", mismatches.len(), shown.join("\n"));
}

/// The world of the dats in a folder of the data.
pub fn blocks(folder: &str) -> Arc<CollisionBlocks> {
    CollisionBlocks::new(Assets::new(Dats::open(&path(folder)).expect("the dats")).expect("both dats"))
}
