//! Checks a built program against what its releases have promised, which is written down in `tests/contract`.
//!
//! A contract file is a list of cases with blank lines between them:
//!
//! ```text
//! $ ACDREAM_PROBE_CELL=1 stdio --fast < session.jsonl
//! exit: 0
//! says: Innkeeper
//! by: event
//! values: channel
//! chat: channel=tell from:string text:string
//! ```
//!
//! | line | meaning |
//! |---|---|
//! | `$` | a command, run in a copy of `tests/contract/files`; a case may have several |
//! | `exit` | the exit code of each command |
//! | `says` | text that each command prints |
//! | `by` | the keys whose value names a line of JSON |
//! | `values` | the keys whose values are promised too |
//! | any other | a subject, and the JSON keys, probe fields or flags that it must still have |
//!
//! A program may gain anything, and may lose nothing. To write down what a new release adds, run the tests with
//! `ACDREAM_RELEASED` set to the folder of its programs. They are then the ones that run, and the files gain their facts.

mod facts;

use assert_cmd::Command;
use facts::{Facts, JsonRules};
use std::path::{Path, PathBuf};
use std::process::Output;
use std::time::Duration;
use tempfile::TempDir;

const TIME_LIMIT: Duration = Duration::from_secs(600);
const RELEASED: &str = "ACDREAM_RELEASED";
/// These belong to the test run, and say nothing about how to play.
const KEPT_VARIABLES: [&str; 2] = ["ACDREAM_CACHE_DIR", "ACDREAM_CONFORMANCE_DIR"];
/// The subjects that are written by hand, and that a release does not add to.
const DIRECTIVES: [&str; 4] = ["exit", "says", "by", "values"];

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("contract").join(name)
}

fn read(name: &str) -> String {
    std::fs::read_to_string(path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// The lines of a file in `tests/contract`, without comments and blank lines.
pub fn lines(name: &str) -> Vec<String> {
    read(name).lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(String::from).collect()
}

fn copy_folder(from: &Path, to: &Path) -> std::io::Result<()> {
    std::fs::create_dir_all(to)?;
    for entry in std::fs::read_dir(from)? {
        let entry = entry?;
        let copy = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            copy_folder(&entry.path(), &copy)?;
        } else {
            std::fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}

/// Splits at spaces, except between double quotes.
fn words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (index, part) in line.split('"').enumerate() {
        if index % 2 == 1 {
            words.push(part);
        } else {
            words.extend(part.split_whitespace());
        }
    }
    words
}

/// One paragraph of a contract file.
struct Case<'a>(&'a str);

impl<'a> Case<'a> {
    fn commands(&self) -> impl Iterator<Item = &'a str> {
        self.0.lines().filter_map(|line| line.strip_prefix("$ "))
    }

    /// Each line's subject, and the rest of it.
    fn entries(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let lines = self.0.lines().filter(|line| !line.starts_with(['$', '#']));
        lines.map(|line| line.split_once(": ").unwrap_or_else(|| panic!("expected SUBJECT: FACTS, but found {line}")))
    }

    fn directive(&self, name: &str) -> impl Iterator<Item = &'a str> {
        self.entries().filter(move |(subject, _)| *subject == name).map(|(_, rest)| rest)
    }

    fn json_rules(&self) -> JsonRules<'a> {
        JsonRules {
            naming_keys: self.directive("by").flat_map(str::split_whitespace).collect(),
            value_keys: self.directive("values").flat_map(str::split_whitespace).collect(),
        }
    }

    fn promised(&self) -> Facts {
        let mut facts = Facts::default();
        for (subject, rest) in self.entries().filter(|(subject, _)| !DIRECTIVES.contains(subject)) {
            for fact in rest.split_whitespace() {
                facts.add(subject, fact);
            }
        }
        facts
    }

    /// The paragraph's own words, followed by these facts.
    fn rewritten(&self, facts: &Facts) -> String {
        let is_by_hand = |line: &&str| {
            line.starts_with(['$', '#']) || line.split_once(": ").is_some_and(|(name, _)| DIRECTIVES.contains(&name))
        };
        let kept: String = self.0.lines().filter(is_by_hand).map(|line| format!("{line}\n")).collect();
        format!("{kept}{facts}")
    }
}

/// A built program, and a folder of its own to run in.
pub struct Program {
    path: PathBuf,
    folder: TempDir,
    placeholders: Vec<(String, String)>,
}

impl Program {
    /// `built` is the program's path, as cargo gives it to a test.
    pub fn new(built: &str) -> Self {
        let mut path = PathBuf::from(built);
        if let Some(released) = std::env::var_os(RELEASED) {
            path = Path::new(&released).join(path.file_name().expect("a program"));
        }
        let folder = tempfile::tempdir().expect("a temporary folder");
        copy_folder(&self::path("files"), folder.path()).expect("the contract's files");
        let own_folder = folder.path().display().to_string();
        Self { path, folder, placeholders: Vec::new() }.with("FOLDER", &own_folder)
    }

    /// Makes `{NAME}` in a command stand for `value`.
    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.placeholders.push((format!("{{{name}}}"), value.into()));
        self
    }

    /// The folder that its commands run in.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// A command with no arguments yet, no display, and none of the user's variables or settings.
    pub fn command(&self) -> std::process::Command {
        let mut command = std::process::Command::new(&self.path);
        for (name, _) in std::env::vars() {
            let is_ours = name.starts_with("ACDREAM_") && !KEPT_VARIABLES.contains(&name.as_str());
            if is_ours || name.ends_with("DISPLAY") {
                command.env_remove(name);
            }
        }
        command.current_dir(self.folder()).env("HOME", self.folder()).env("XDG_CONFIG_HOME", self.folder());
        command
    }

    /// Runs a line as a shell would: variables first, then arguments, and perhaps `< FILE`.
    pub fn run(&self, line: &str) -> Output {
        let fill = |word: &str| {
            self.placeholders.iter().fold(word.to_owned(), |word, (name, value)| word.replace(name, value))
        };
        let mut command = Command::from_std(self.command());
        let mut words = words(line).into_iter().map(fill).peekable();
        while let Some(setting) = words.next_if(|word| word.starts_with(char::is_uppercase) && word.contains('=')) {
            let (name, value) = setting.split_once('=').expect("a variable");
            command.env(name, value);
        }
        while let Some(word) = words.next() {
            if word == "<" {
                command.pipe_stdin(self.folder().join(words.next().expect("a file"))).expect("a file to read");
            } else {
                command.arg(word);
            }
        }
        command.timeout(TIME_LIMIT).output().unwrap_or_else(|error| panic!("{}: {error}", self.path.display()))
    }

    /// Runs a case's commands, notes any wrong exit code or missing text, and gives the facts that they showed.
    fn observe(&self, case: &Case<'_>, breaches: &mut Vec<String>) -> Facts {
        let mut facts = Facts::default();
        for line in case.commands() {
            let output = self.run(line);
            let printed = String::from_utf8_lossy(&output.stdout);
            let logged = String::from_utf8_lossy(&output.stderr);
            let code: i32 = case.directive("exit").next().and_then(|code| code.parse().ok()).expect("an exit code");
            if output.status.code() != Some(code) {
                let last_words = logged.lines().last().unwrap_or_default();
                breaches.push(format!("`{line}` ended with {}, and not {code}: {last_words}", output.status));
            }
            for text in case.directive("says").filter(|text| !printed.contains(text) && !logged.contains(text)) {
                breaches.push(format!("`{line}` no longer says `{text}`"));
            }
            if line.ends_with("--help") {
                facts.add_help(&printed);
            } else {
                facts.add_json(&printed, &case.json_rules());
                facts.add_probe_lines(&printed);
            }
        }
        facts
    }

    /// Fails with every promise of a file in `tests/contract` that the program no longer keeps.
    #[track_caller]
    pub fn assert_keeps(&self, name: &str) {
        let contract = read(name);
        let mut breaches = Vec::new();
        let mut rewritten = Vec::new();
        for case in contract.split("\n\n").map(Case) {
            let observed = self.observe(&case, &mut breaches);
            let mut promised = case.promised();
            let command = case.commands().next().unwrap_or_default();
            for (subject, fact) in promised.missing_from(&observed) {
                breaches.push(format!("`{command}`: {subject} no longer has {fact}"));
            }
            promised.merge(observed);
            rewritten.push(case.rewritten(&promised));
        }
        if std::env::var_os(RELEASED).is_some() {
            std::fs::write(path(name), rewritten.join("\n")).expect("a contract that can be written");
        }
        assert!(contract.contains("\n$ "), "{name} has no command");
        assert!(breaches.is_empty(), "{name} is broken:\n{}", breaches.join("\n"));
    }
}
