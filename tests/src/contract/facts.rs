//! What a program's output shows of its interface, without the values and the wording that may change.

use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// The subject of the keys at the top of a line of JSON that has no name.
const UNNAMED: &str = "json";
/// The one tag of a probe line that has no brackets.
const BARE_TAG: &str = "equipment:";
/// In clap's help, an entry begins within this many columns, and its description goes on further in.
const ENTRY_INDENT: usize = 6;

/// How a case reads its JSON.
pub(super) struct JsonRules<'a> {
    /// The first of these keys that a line has gives the line's name.
    pub naming_keys: Vec<&'a str>,
    /// The values of these keys are facts too.
    pub value_keys: Vec<&'a str>,
}

/// Facts by their subject. Neither has a space in it.
#[derive(Default)]
pub(super) struct Facts(BTreeMap<String, BTreeSet<String>>);

impl Facts {
    pub(super) fn add(&mut self, subject: &str, fact: &str) {
        self.0.entry(subject.replace(' ', "_")).or_default().insert(fact.replace(' ', "_"));
    }

    pub(super) fn merge(&mut self, other: Self) {
        for (subject, facts) in other.0 {
            self.0.entry(subject).or_default().extend(facts);
        }
    }

    pub(super) fn missing_from(&self, observed: &Self) -> Vec<(String, String)> {
        let mut missing = Vec::new();
        for (subject, facts) in &self.0 {
            let is_kept = |fact: &String| observed.0.get(subject).is_some_and(|seen| seen.contains(fact));
            missing.extend(facts.iter().filter(|fact| !is_kept(fact)).map(|fact| (subject.clone(), fact.clone())));
        }
        missing
    }

    /// Adds `key` and `key:type` for each key of each object, under the key that holds the object.
    pub(super) fn add_json(&mut self, text: &str, rules: &JsonRules<'_>) {
        for line in serde_json::Deserializer::from_str(text).into_iter::<Value>().map_while(Result::ok) {
            let name = rules.naming_keys.iter().find_map(|key| line[key].as_str()).unwrap_or(UNNAMED);
            self.add_value(name, name, &line, rules);
        }
    }

    fn add_value(&mut self, name: &str, subject: &str, value: &Value, rules: &JsonRules<'_>) {
        for item in value.as_array().into_iter().flatten() {
            self.add_value(name, subject, item, rules);
        }
        for (key, field) in value.as_object().into_iter().flatten() {
            // The keys of a table are ids, and so are data.
            if key.starts_with(|letter: char| letter.is_ascii_digit() || letter == '-') {
                self.add_value(name, subject, field, rules);
                continue;
            }
            self.add(subject, key);
            if let Some(kind) = type_name(field) {
                self.add(subject, &format!("{key}:{kind}"));
            }
            if let Some(text) = field.as_str().filter(|_| rules.value_keys.contains(&key.as_str())) {
                self.add(subject, &format!("{key}={text}"));
            }
            self.add_value(name, &format!("{name}.{key}"), field, rules);
        }
    }

    /// Adds the shape of each field of each probe line, under its tag.
    pub(super) fn add_probe_lines(&mut self, text: &str) {
        let mut tag = None;
        for line in text.lines() {
            let line = shape(line);
            let mut fields = line.split_whitespace();
            if !line.starts_with(' ') {
                let is_tag = |word: &&str| *word == BARE_TAG || word.starts_with('[') && word.ends_with(']');
                tag = fields.next().filter(is_tag).map(|word| word.trim_end_matches(':').to_owned());
            }
            if let Some(tag) = &tag {
                for field in fields {
                    self.add(tag, field);
                }
            }
        }
    }

    /// Adds the subcommands, the arguments by their place, and the flags with their choices and plain defaults.
    pub(super) fn add_help(&mut self, help: &str) {
        let mut section = "";
        let mut entry = String::new();
        let mut arguments = 0;
        for line in help.lines().filter(|line| !line.trim().is_empty()) {
            let text = line.trim_start();
            let indent = line.len() - text.len();
            let head = text.split("  ").next().unwrap_or(text);
            match section {
                _ if indent == 0 => section = text,
                _ if indent > ENTRY_INDENT => {}
                "Commands:" => self.add("commands", head),
                "Arguments:" => {
                    arguments += 1;
                    entry = format!("#{arguments}");
                    self.add("arguments", &entry);
                    if head.starts_with('[') {
                        self.add("arguments", &format!("{entry}:optional"));
                    }
                }
                _ if text.starts_with("--") || head.contains(", --") => {
                    let suffix = if head.contains('<') { "=" } else { "" };
                    for flag in head.split([' ', ',']).filter(|word| word.starts_with('-')) {
                        self.add("flags", &format!("{flag}{suffix}"));
                        entry = flag.to_owned();
                    }
                }
                _ => {}
            }
            let bracketed = |label: &str| text.split_once(label)?.1.split(']').next();
            for choice in bracketed("[possible values: ").into_iter().flat_map(|choices| choices.split(", ")) {
                self.add("choices", &format!("{entry}={choice}"));
            }
            // A default with a space or a capital in it is a description, and not a value.
            let is_value = |default: &&str| !default.contains(|letter: char| letter == ' ' || letter.is_uppercase());
            if let Some(default) = bracketed("[default: ").filter(is_value) {
                self.add("defaults", &format!("{entry}={default}"));
            }
        }
    }
}

/// A line for each subject. A key is left out where its type or its value says that it is there.
impl fmt::Display for Facts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (subject, facts) in &self.0 {
            let is_implied = |fact: &String| facts.iter().any(|other| other.starts_with(&format!("{fact}:")));
            write!(f, "{subject}:")?;
            for fact in facts.iter().filter(|fact| !is_implied(fact)) {
                write!(f, " {fact}")?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

/// `None` for null, which promises nothing about the type.
fn type_name(value: &Value) -> Option<&'static str> {
    match value {
        Value::Null => None,
        Value::Bool(_) => Some("bool"),
        Value::Number(_) => Some("number"),
        Value::String(_) => Some("string"),
        Value::Array(_) => Some("list"),
        Value::Object(_) => Some("object"),
    }
}

/// Makes `at=( -12.50, 3.00) id=0xA9B4` into `at=(#.##,#.##) id=0x#`.
fn shape(line: &str) -> String {
    let mut shape = String::new();
    let mut letters = line.chars().peekable();
    while let Some(letter) = letters.next() {
        let is_before_digit = letters.peek().is_some_and(char::is_ascii_digit);
        match letter {
            ' ' if shape.ends_with(['(', ',']) => {}
            '-' if is_before_digit => {}
            '0' if letters.next_if_eq(&'x').is_some() => {
                while letters.next_if(char::is_ascii_hexdigit).is_some() {}
                shape += "0x#";
            }
            '0'..='9' if is_before_digit && !shape.trim_end_matches('#').ends_with('.') => {}
            '0'..='9' => shape.push('#'),
            other => shape.push(other),
        }
    }
    shape
}
