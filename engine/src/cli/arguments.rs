//! Reading a program's arguments, and describing them to shells and to `man`.

use clap::{Arg, Parser, ValueEnum, ValueHint, builder::PossibleValuesParser};
use clap_complete::Shell;
use std::{ffi::OsString, io::Write};

const GENERATE: &str = "generate";
const MAN: &str = "man";

/// Parses a program's arguments, or exits with a message. Also adds `--generate` to the program's own options, and sets up its crash reports.
pub fn start<T: Parser>(arguments: impl IntoIterator<Item = OsString>) -> T {
    let kinds = Shell::value_variants().iter().filter_map(Shell::to_possible_value).chain([MAN.into()]);
    let generate = Arg::new(GENERATE).long(GENERATE).value_name("KIND").value_parser(PossibleValuesParser::new(kinds));
    let command = T::command().arg(generate.exclusive(true).help("Print completions for a shell, or the man page"));
    let arguments: Vec<OsString> = arguments.into_iter().collect();
    super::crash::install_hook(command.get_name().to_owned());
    // A program that needs a subcommand needs none for this.
    let lenient = command.clone().subcommand_required(false).try_get_matches_from(&arguments).ok();
    if let Some(kind) = lenient.as_ref().and_then(|matches| matches.get_one::<String>(GENERATE)) {
        let outcome = describe(&command, kind).and_then(|text| std::io::stdout().write_all(&text));
        exit_after(command.get_name(), outcome);
    }
    let name = command.get_name().to_owned();
    let parsed = command.try_get_matches_from(arguments).and_then(|matches| T::from_arg_matches(&matches));
    parsed.unwrap_or_else(|error| {
        if !error.use_stderr() {
            exit_after(&name, error.print());
        }
        #[cfg(windows)]
        super::windows::show_if_unseen(&error.to_string());
        error.exit()
    })
}

/// Help that could not be written is a failure too.
fn exit_after(program: &str, printing: std::io::Result<()>) -> ! {
    let code = super::finish(program, printing.map_err(Into::into));
    std::process::exit((code != std::process::ExitCode::SUCCESS).into())
}

fn describe(command: &clap::Command, kind: &str) -> std::io::Result<Vec<u8>> {
    let name = command.get_name().to_owned();
    let mut text = Vec::new();
    if let Ok(shell) = kind.parse::<Shell>() {
        clap_complete::generate(shell, &mut with_files_only_for_paths(command.clone()), name, &mut text);
        return Ok(text);
    }
    // One page, with a section for each subcommand.
    let mut command = command.clone().disable_help_subcommand(true);
    command.build();
    clap_mangen::Man::new(command.clone()).render(&mut text)?;
    let mut text = without_references(&String::from_utf8_lossy(&text), &command).into_bytes();
    let mut waiting: Vec<&clap::Command> = command.get_subcommands().collect();
    waiting.reverse();
    while let Some(subcommand) = waiting.pop() {
        let page = clap_mangen::Man::new(subcommand.clone());
        let mut section = Vec::new();
        page.render_synopsis_section(&mut section)?;
        page.render_description_section(&mut section)?;
        page.render_options_section(&mut section)?;
        writeln!(text, ".SH \"{}\"", subcommand.get_bin_name().unwrap_or_default().to_uppercase())?;
        text.extend(String::from_utf8_lossy(&section).replace("\n.SH ", "\n.SS ").bytes());
        waiting.extend(subcommand.get_subcommands());
    }
    Ok(text)
}

/// clap_mangen lists each subcommand as a page of its own, such as `botctl-run(1)`, and there are no such pages.
fn without_references(page: &str, command: &clap::Command) -> String {
    let program = command.get_name();
    command.get_subcommands().fold(page.into(), |page: String, subcommand| {
        let name = subcommand.get_name().replace('-', "\\-");
        page.replace(&format!("{program}\\-{name}(1)"), &format!("{program} {name}"))
    })
}

/// Unless it is told otherwise, bash offers the names of files for any option that has no list of values.
fn with_files_only_for_paths(command: clap::Command) -> clap::Command {
    let hinted = |option: Arg| {
        let takes_a_value = !option.is_positional() && option.get_action().takes_values();
        let is_open = option.get_value_hint() == ValueHint::Unknown && option.get_possible_values().is_empty();
        if takes_a_value && is_open { option.value_hint(ValueHint::Other) } else { option }
    };
    command.mut_args(hinted).mut_subcommands(with_files_only_for_paths)
}

#[test]
fn bash_offers_files_only_for_paths() {
    let output = Arg::new("output").long("output").value_parser(clap::value_parser!(std::path::PathBuf));
    let subcommand = clap::Command::new("find").arg(output).arg(Arg::new("name").long("name"));
    let script =
        String::from_utf8(describe(&clap::Command::new("tool").subcommand(subcommand), "bash").unwrap()).unwrap();
    let offers_files = |option| script.split(option).nth(1).unwrap().split(";;").next().unwrap().contains("compgen -f");
    assert!(offers_files("--output)"));
    assert!(!offers_files("--name)"));
}
