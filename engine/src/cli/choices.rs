//! Words for a shell to complete, beside a parser that takes more than those words.

use clap::builder::{PossibleValue, TypedValueParser};
use std::ffi::OsStr;

/// Has help list some choices and shells complete them, while `parser` still decides what is valid.
pub fn with_choices<P: TypedValueParser>(
    parser: P,
    choices: impl IntoIterator<Item = impl Into<String>>,
) -> impl TypedValueParser<Value = P::Value> {
    // clap wants names that last as long as the program, which builds its command once or twice.
    let choices = choices.into_iter().map(|name| PossibleValue::new(&*name.into().leak())).collect();
    WithChoices { parser, choices }
}

#[derive(Clone)]
struct WithChoices<P> {
    parser: P,
    choices: Vec<PossibleValue>,
}

impl<P: TypedValueParser> TypedValueParser for WithChoices<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<P::Value, clap::Error> {
        self.parser.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.choices.iter().cloned()))
    }
}
