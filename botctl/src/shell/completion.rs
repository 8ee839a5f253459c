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
        let verbs =
            || grammar.get_subcommands().map(|verb| verb.get_name().to_owned()).chain(["help".into()]).collect();
        let (start, all): (usize, Vec<String>) =
            match line.split_once(' ').map(|(verb, _)| (verb, grammar.find_subcommand(verb))) {
                None | Some((_, None)) => (last_word, verbs()),
                Some((_, Some(verb))) if line[last_word..].starts_with('-') => (
                    last_word,
                    verb.get_arguments().filter_map(|argument| Some(format!("--{}", argument.get_long()?))).collect(),
                ),
                Some((name, Some(verb))) => {
                    let choices: Vec<_> = verb
                        .get_positionals()
                        .flat_map(|argument| argument.get_possible_values())
                        .map(|choice| choice.get_name().into())
                        .collect();
                    let names = self
                        .names
                        .lock()
                        .map(|names| names.iter().map(|name| printable(name)).collect())
                        .unwrap_or_default();
                    let all: Vec<String> = if choices.is_empty() { names } else { choices };
                    // A name may have spaces, so the longest ending of the line that begins one is taken.
                    let mut starts =
                        line.match_indices([' ', '"']).map(|(index, _)| index + 1).filter(|start| *start > name.len());
                    (
                        starts
                            .find(|start| all.iter().any(|candidate| begins(candidate, &line[*start..])))
                            .unwrap_or(last_word),
                        all,
                    )
                }
            };
        let mut fitting: Vec<_> = all.into_iter().filter(|candidate| begins(candidate, &line[start..])).collect();
        fitting.sort();
        fitting.dedup();
        (start, fitting)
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
