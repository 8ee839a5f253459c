//! Finds the command that a line is, and carries it out.

use super::typed::{Begun, PluginCommand, Typed, command, first_word};
use super::{control, dealing, files, items, moving, options, reports, social};
use crate::game::Command;
use crate::net::conceal;
use crate::script::Result;
use crate::script::invalid;
use crate::script::vtank::Macro;
use crate::script::vtank::orders::Order;

const TABLES: [&[PluginCommand]; 9] = [
    control::COMMANDS,
    files::COMMANDS,
    options::COMMANDS,
    moving::COMMANDS,
    items::COMMANDS,
    dealing::COMMANDS,
    social::COMMANDS,
    HELP,
    reports::COMMANDS,
];

const HELP: &[PluginCommand] =
    &[command("/vt help", "Lists these commands.", |typed| reports::list(typed, all().map(|command| command.usage)))];

/// The first words of the commands that are ours.
pub(in crate::script::vtank) const OWN_PLUGINS: [&str; 3] = ["vt", "ub", "mt"];

/// Those of other Decal plugins, which no server would understand.
const OTHER_PLUGINS: [&str; 11] = ["og", "vi", "vg", "vgi", "vhs", "vtns", "mf", "tf", "ga", "goarrow", "lt"];

pub(in crate::script::vtank) enum Lookup<'a> {
    /// Speech, or a command of the client or the server.
    ForTheGame,
    /// A plugin's command that we do not have, by its first words.
    Unknown(String),
    Found {
        command: &'static PluginCommand,
        flags: &'a str,
        rest: &'a str,
    },
}

pub(in crate::script::vtank) fn all() -> impl Iterator<Item = &'static PluginCommand> {
    TABLES.into_iter().flatten()
}

pub(in crate::script::vtank) fn look_up(line: &str) -> Lookup<'_> {
    let (first, rest) = first_word(line);
    let Some(plugin) = first.strip_prefix('/').map(str::to_lowercase) else { return Lookup::ForTheGame };
    let fitting = all().filter_map(|command| Some((command, command.fit(line)?)));
    match fitting.max_by_key(|(command, _)| command.words().count()) {
        Some((command, (flags, rest))) => Lookup::Found { command, flags, rest },
        None if OWN_PLUGINS.contains(&plugin.as_str()) || OTHER_PLUGINS.contains(&plugin.as_str()) => {
            let (second, rest) = first_word(rest);
            let name = format!("/{plugin} {}", second.to_lowercase());
            let has_kinds = all().any(|command| command.usage.starts_with(&format!("{name} ")));
            Lookup::Unknown(format!("{name} {}", if has_kinds { first_word(rest).0 } else { "" }).trim_end().into())
        }
        None => Lookup::ForTheGame,
    }
}

/// Whether more letters could make a line a command of ours.
pub(in crate::script::vtank) fn could_become_known(start: &str) -> bool {
    all().any(|command| command.usage.starts_with(&start.trim_start().to_lowercase()))
}

impl Macro {
    /// Whether a line is one of the commands that the macro takes.
    pub(in crate::script) fn takes(line: &str) -> bool {
        let word = first_word(line).0.strip_prefix('/');
        word.is_some_and(|word| OWN_PLUGINS.iter().any(|own| own.eq_ignore_ascii_case(word)))
    }

    /// Carries out a line as if it had been typed: a command of VirindiTank, UtilityBelt or Mag-Tools, or else speech
    /// or one of the game's own. What takes time is only begun, and the player is told if it fails.
    pub fn command(&self, line: &str) -> Result<()> {
        self.begin_command(line)?.map_or(Ok(()), |order| self.give_order(order))
    }

    /// As [`Self::command`], but the player is told of any failure.
    pub fn command_or_complain(&self, line: &str) {
        if let Err(failure) = self.command(line) {
            self.note(format!("{} failed: {failure}", conceal(line)));
        }
    }

    pub(in crate::script::vtank) fn begin_command(&self, line: &str) -> Begun {
        match look_up(line) {
            Lookup::ForTheGame if line.trim().is_empty() => Ok(None),
            Lookup::ForTheGame => Ok(Some(Order::command(conceal(line), Command::Say(line.into())))),
            Lookup::Unknown(name) => Err(invalid(format!("{name} is not supported; /vt help lists what is"))),
            Lookup::Found { command, flags, rest } => (command.run)(Typed { player: self, command, flags, rest }),
        }
    }
}

#[test]
fn each_command_is_found_by_its_own_words_and_an_unknown_one_is_named() {
    let usage = |line: &str| match look_up(line) {
        Lookup::Found { command, flags, rest } => format!("{}|{flags}|{rest}", command.usage),
        Lookup::Unknown(name) => format!("unknown {name}"),
        Lookup::ForTheGame => "game".into(),
    };
    for command in all() {
        let stems: Vec<_> = command.words().filter_map(|word| word.split('[').next()).collect();
        assert_eq!(usage(&stems.join(" ").to_uppercase()), format!("{}||", command.usage));
    }
    assert_eq!(usage(" /ub  uselp A Portal "), "/ub use[lip] NAME [on NAME]|lp|A Portal");
    assert_eq!(usage("/ub useq x"), "unknown /ub useq");
    assert_eq!(usage("/vt opt frob x"), "unknown /vt opt frob");
    assert_eq!(usage("/og summon on"), "unknown /og summon");
    assert_eq!([usage("/vtx"), usage("vt start"), usage("/é")], ["game"; 3]);
}
