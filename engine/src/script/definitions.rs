//! Describes the verbs to the Lua language server, from their own declaration.

use super::{Data, OneOrMany, Seconds, SpellName, Target, Verb};
use crate::game::{Audience, EventKind};
use crate::net::messages::CharacterOption;
use crate::probe::Probes;
use crate::world::Kind;
use clap::builder::PossibleValue;
use clap::{Arg, Command, ValueEnum};
use std::any::TypeId;

/// The records that verbs give back, and the script's globals.
const RECORDS_AND_GLOBALS: &str = include_str!("records.d.lua");

/// A set of choices that has a name of its own in the definitions.
struct Alias {
    name: &'static str,
    type_id: TypeId,
    choices: String,
}

impl Alias {
    fn of<T: ValueEnum + 'static>(name: &'static str) -> Self {
        let choices = union(T::value_variants().iter().filter_map(T::to_possible_value));
        Self { name, type_id: TypeId::of::<T>(), choices }
    }
}

fn union(choices: impl IntoIterator<Item = PossibleValue>) -> String {
    choices.into_iter().map(|choice| format!("\"{}\"", choice.get_name())).collect::<Vec<_>>().join("|")
}

/// The text of `botctl.d.lua`, with which an editor completes and checks scripts.
pub fn lua_definitions() -> String {
    let aliases = [
        Alias::of::<Kind>("Kind"),
        Alias::of::<EventKind>("EventName"),
        Alias::of::<Audience>("Channel"),
        Alias::of::<CharacterOption>("Option"),
    ];
    let mut lines = vec![RECORDS_AND_GLOBALS.to_owned()];
    lines.extend(aliases.iter().map(|alias| format!("---@alias {} {}", alias.name, alias.choices)));
    for verb in Verb::grammar().get_subcommands() {
        lines.push(String::new());
        lines.extend(define(verb, &aliases));
    }
    lines.join("\n") + "\n" + super::plugin::DEFINITIONS
}

fn define(verb: &Command, aliases: &[Alias]) -> Vec<String> {
    let mut lines = vec![format!("---{}.", verb.get_about().unwrap_or_default())];
    let mut parameters = Vec::new();
    for argument in verb.get_positionals() {
        let mark = if argument.is_required_set() { "" } else { "?" };
        lines.push(format!("---@param {} {}{mark}", argument.get_id(), lua_type(argument, aliases)));
        parameters.push(argument.get_id().as_str());
    }
    let options = verb.get_arguments().filter(|argument| !argument.is_positional());
    let mut fields: Vec<String> =
        options.map(|option| format!("{}: {}?", option.get_id(), lua_type(option, aliases))).collect();
    // A function is an option that only Lua can give.
    if verb.get_name() == "loot" {
        fields.push("filter: (fun(item: Object): unknown)?".into());
    }
    if !fields.is_empty() {
        lines.push(format!("---@param options {{{}}}?", fields.join(", ")));
        parameters.push("options");
    }
    lines.push(format!("---@return {}", return_type(verb)));
    lines.push(format!("function Bot:{}({}) end", verb.get_name(), parameters.join(", ")));
    lines
}

/// From the last line of the verb's help. One that can fail gives nil and the reason.
fn return_type(verb: &Command) -> String {
    let help = verb.get_after_help().map(ToString::to_string).unwrap_or_default();
    match help.strip_prefix("Always gives ") {
        Some(certain) => certain.into(),
        None => format!("{}?, string?", help.strip_prefix("Gives ").unwrap_or("true")),
    }
}

fn lua_type(argument: &Arg, aliases: &[Alias]) -> String {
    let type_id = argument.get_value_parser().type_id();
    if let Some(alias) = aliases.iter().find(|alias| type_id == alias.type_id) {
        return alias.name.into();
    }
    let known: [(&[TypeId], &str); 10] = [
        (&[TypeId::of::<OneOrMany<Target>>()], "(Target|Target[])"),
        (&[TypeId::of::<OneOrMany<String>>()], "(string|Ware|(string|Ware)[])"),
        (&[TypeId::of::<Data>()], "unknown"),
        (&[TypeId::of::<OneOrMany<EventKind>>()], "(EventName|EventName[])"),
        (&[TypeId::of::<Target>()], "Target"),
        (&[TypeId::of::<SpellName>()], "(string|integer|Spell|Enchantment)"),
        (&[TypeId::of::<String>(), TypeId::of::<Probes>()], "string"),
        (&[TypeId::of::<bool>()], "boolean"),
        (&[TypeId::of::<f32>(), TypeId::of::<Seconds>()], "number"),
        (&[TypeId::of::<i8>(), TypeId::of::<u16>(), TypeId::of::<u32>(), TypeId::of::<usize>()], "integer"),
    ];
    let choices = argument.get_possible_values();
    match known.iter().find(|(types, _)| types.iter().any(|known| type_id == *known)) {
        Some((_, name)) => (*name).into(),
        None if choices.is_empty() => "any".into(),
        None => format!("({})", union(choices)),
    }
}
