//! The functions that expressions can call. Each is declared once, in the table of its subject.

mod acting;
mod basics;
mod call;
mod character;
mod collections;
mod formats;
mod objects;
mod time;

pub(super) use acting::{from_setting, to_setting};
pub(super) use call::Function;
pub(super) use formats::parse_coordinates;

use call::Declared;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// Each subject's name, and its functions.
pub(super) static SUBJECTS: &[(&str, &[Function])] = &[
    ("Variables", basics::VARIABLES),
    ("Logic", basics::LOGIC),
    ("Numbers", basics::NUMBERS),
    ("Text", basics::TEXT),
    ("Lists", collections::LISTS),
    ("Dictionaries", collections::DICTIONARIES),
    ("Time", time::TIME),
    ("The character", character::CHARACTER),
    ("Spells", character::SPELLS),
    ("The fellowship", character::FELLOWSHIP),
    ("Quests", character::QUESTS),
    ("Places", objects::PLACES),
    ("Objects", objects::PROPERTIES),
    ("Searches", objects::SEARCHES),
    ("Actions", acting::ACTIONS),
    ("The macro", acting::MACRO),
];

impl Function {
    pub(super) fn all() -> impl Iterator<Item = &'static Self> {
        SUBJECTS.iter().flat_map(|(_, functions)| *functions)
    }

    /// The name is in lower case.
    pub(super) fn named(name: &str) -> Option<&'static Declared> {
        static BY_NAME: LazyLock<FxHashMap<&str, Declared>> =
            LazyLock::new(|| Function::all().map(|function| (function.name(), Declared::of(function))).collect());
        BY_NAME.get(name)
    }
}

#[test]
fn no_function_is_declared_twice() {
    let names: std::collections::BTreeSet<_> = Function::all().map(Function::name).collect();
    assert_eq!(names.len(), Function::all().count());
}
