//! Completes verbs, their options and choices, and the names of what the bot can see.

use acdream_engine::wire::printable;
use rustyline::{completion::Completer, highlight::Highlighter, hint::Hinter, validate::Validator};
use std::sync::{Arc, Mutex};

pub(super) struct Completion {
    pub names: Arc<Mutex<Vec<String>>>,
}

impl Completion {
    /// Where the text to replace begins, and what may replace it.
    fn candidates(&self, line: &str) -> (usize, Vec<String>) {
        let grammar = super::grammar::grammar();
        let last_word = line.rfind(' ').map_or(0, |space| space + 1);
        let typed_verb = line.split_once(' ').and_then(|(name, _)| Some((name, grammar.find_subcommand(name)?)));
        let mut start = last_word;
        let all: Vec<String> = match typed_verb {
            None => grammar.get_subcommands().map(|verb| verb.get_name().to_owned()).chain(["help".into()]).collect(),
            Some((_, verb)) if line[last_word..].starts_with('-') => {
                verb.get_arguments().filter_map(|argument| Some(format!("--{}", argument.get_long()?))).collect()
            }
            Some((name, verb)) => {
                let values = self.values_for(verb);
                // A name may have spaces, so the longest ending of the line that begins one is taken.
                let begins_a_value = |start: usize| values.iter().any(|value| begins(value, &line[start..]));
                let mut word_starts = line.match_indices([' ', '"']).map(|(index, _)| index + 1);
                start = word_starts.find(|start| *start > name.len() && begins_a_value(*start)).unwrap_or(last_word);
                values
            }
        };
        let mut fitting: Vec<_> = all.into_iter().filter(|candidate| begins(candidate, &line[start..])).collect();
        fitting.sort();
        fitting.dedup();
        (start, fitting)
    }

    /// The verb's own choices or, if it has none, the names of the objects that the bot knows of.
    fn values_for(&self, verb: &clap::Command) -> Vec<String> {
        let choices = verb.get_positionals().flat_map(|argument| argument.get_possible_values());
        let choices: Vec<String> = choices.map(|choice| choice.get_name().into()).collect();
        if !choices.is_empty() {
            return choices;
        }
        let Ok(names) = self.names.lock() else { return Vec::new() };
        names.iter().map(|name| printable(name)).collect()
    }
}

fn begins(text: &str, start: &str) -> bool {
    text.to_lowercase().starts_with(&start.to_lowercase())
}

impl Completer for Completion {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.candidates(&line[..cursor]))
    }
}

impl Hinter for Completion {
    type Hint = String;
}

impl Highlighter for Completion {}
impl Validator for Completion {}
impl rustyline::Helper for Completion {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verbs_options_choices_and_names_are_completed() {
        let completion = Completion { names: Arc::new(Mutex::new(vec!["Portal to the Crypt".into(), "Ruby".into()])) };
        let cases = [
            ("wal", 0, "walk_to"),
            ("use portal to t", 4, "Portal to the Crypt"),
            ("nearby mo", 7, "monster"),
            ("jump 1 --f", 7, "--forward"),
        ];
        for (line, start, expected) in cases {
            assert_eq!(completion.candidates(line), (start, vec![expected.to_owned()]));
        }
    }
}
