//! The settings file. A save changes only what this client changed, so comments, edits by hand and the saves of
//! another client that runs beside it all stay.

use super::{CharacterName, Settings, servers};
use acdream_engine::driver::ServerAddress;
use acdream_engine::files::{self, FileKind, FileLock, Output};
use anyhow::{Context, bail};
use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Path, PathBuf};
use toml_edit::{Document, DocumentMut, Item, Table, TableLike};

const VERSION: i64 = 1;
const MAX_FILE_BYTES: u64 = 1 << 20;

/// The settings that are paths.
const PATHS: [&str; 3] = ["dats", "locations", "macro_folder"];
const PATH_ADVICE: &str = r#"write the path in single quotes, as in 'C:\Turbine', or with forward slashes in double quotes, as in "C:/Turbine/Asheron's Call""#;

/// Something wrong on a line of the file.
#[derive(Debug)]
struct Mistake {
    line: usize,
    why: String,
}

impl std::fmt::Display for Mistake {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.why)
    }
}

impl std::error::Error for Mistake {}

pub(crate) struct SettingsStore {
    path: PathBuf,
    /// The settings as they were at the last load or save that worked.
    known: Settings,
    /// Why the file cannot be read or written.
    pub error: Option<String>,
}

impl SettingsStore {
    pub(crate) fn default_path() -> PathBuf {
        dirs::config_dir().unwrap_or_default().join("acdream").join("settings.toml")
    }

    /// Reads the settings. A file with a mistake gives the default settings, and sets [`Self::error`].
    pub(crate) fn open(path: PathBuf) -> (Self, Settings) {
        let mut store = Self { path, known: Settings::default(), error: None };
        let outcome = read(&store.path).map(|(_, settings)| store.known = settings);
        store.report(outcome);
        let settings = store.known.clone();
        (store, settings)
    }

    /// Reads the settings for a report that may be made public, so the error quotes nothing from the file.
    pub(crate) fn read_discreetly(path: &Path) -> anyhow::Result<Settings> {
        let hide = |error: anyhow::Error| match error.downcast_ref::<Mistake>() {
            Some(Mistake { line, why }) if why != PATH_ADVICE => {
                anyhow::anyhow!("line {line} has a mistake, which acdream explains when it starts")
            }
            _ => error,
        };
        let (_, settings) = read(path).map_err(hide).with_context(|| path.display().to_string())?;
        Ok(settings)
    }

    pub(crate) fn save(&mut self, settings: &Settings) {
        let settings = settings.as_stored();
        if settings != self.known {
            let outcome = self.write(&settings);
            if outcome.is_ok() {
                self.known = settings;
            }
            self.report(outcome);
        }
    }

    /// Changes to the layout and the keys of a character, or with `None` to the usual ones.
    pub(crate) fn switch_character(&mut self, settings: &mut Settings, character: Option<CharacterName>) {
        *settings = settings.as_stored();
        self.save(settings);
        let Some(character) = character else { return };
        // Another client may have played this character since the file was read.
        if self.error.is_none()
            && let Ok((_, saved)) = read(&self.path)
        {
            self.known.characters = saved.characters.clone();
            settings.characters = saved.characters;
        }
        settings.enter_world(character);
    }

    /// Keeps the error of a load or a save, and logs it unless it repeats the last one.
    fn report(&mut self, outcome: anyhow::Result<()>) {
        let Err(error) = outcome else {
            self.error = None;
            return;
        };
        let text = format!("{}: {error:#}. Until that is mended, no setting is saved.", self.path.display());
        let text = acdream_engine::wire::printable(&text);
        if self.error.as_ref() != Some(&text) {
            tracing::warn!("{text}");
        }
        self.error = Some(text);
    }

    fn write(&self, settings: &Settings) -> anyhow::Result<()> {
        let _lock = FileLock::acquire(&self.path)?;
        let (mut document, saved) = read(&self.path)?;
        respell_servers(&mut document);
        let (_, respelled) = parse(document.to_string())?;
        let merged = servers::merge(&self.known.servers, &settings.servers, saved.servers);
        document.entry("version").or_insert(VERSION.into());
        let before = toml_edit::ser::to_document(&Settings { servers: respelled.servers, ..self.known.clone() })?;
        let after = toml_edit::ser::to_document(&Settings { servers: merged, ..settings.clone() })?;
        apply(before.as_table(), after.as_table(), document.as_table_mut());
        let mut text = document.to_string();
        if has_windows_line_ends(&self.path) {
            text = text.replace('\n', "\r\n");
        }
        anyhow::ensure!(text.len() as u64 <= MAX_FILE_BYTES, "it would be larger than {MAX_FILE_BYTES} bytes");
        Ok(Output::new(&self.path, FileKind::Text).private().write(text.as_bytes())?)
    }
}

/// Reading has made all line ends alike, so the file itself is asked.
fn has_windows_line_ends(path: &Path) -> bool {
    std::fs::read(path).is_ok_and(|bytes| bytes.contains(&b'\r'))
}

/// Gives each server's section the name that a save uses, where a person has left out the port, say.
fn respell_servers(document: &mut DocumentMut) {
    let Some(sections) = document.get_mut("servers").and_then(Item::as_table_like_mut) else { return };
    let names: Vec<String> = sections.iter().map(|(name, _)| name.into()).collect();
    for name in names {
        if let Ok(usual) = ServerAddress::try_from(name.clone()).map(String::from)
            && usual != name
            && let Some(section) = sections.remove(&name)
        {
            sections.entry(&usual).or_insert(section);
        }
    }
}

/// Makes in `file` the changes that lead from `before` to `after`.
fn apply(before: &dyn TableLike, after: &dyn TableLike, file: &mut dyn TableLike) {
    for (key, _) in before.iter() {
        if !after.contains_key(key) {
            file.remove(key);
        }
    }
    let nothing = Table::new();
    for (key, new) in after.iter() {
        if before.get(key).map(Item::to_string) == Some(new.to_string()) {
            continue;
        }
        let Some(table) = new.as_table_like() else {
            set_value(file, key, new);
            continue;
        };
        if !file.contains_key(key) {
            let mut section = Table::new();
            section.set_implicit(true);
            file.insert(key, section.into());
        }
        if let Some(section) = file.get_mut(key).and_then(Item::as_table_like_mut) {
            apply(before.get(key).and_then(Item::as_table_like).unwrap_or(&nothing), table, section);
        }
    }
}

/// Sets a value, and keeps the comment and the spacing around the old one.
fn set_value(file: &mut dyn TableLike, key: &str, new: &Item) {
    let decor = file.get(key).and_then(Item::as_value).map(|old| old.decor().clone());
    let item = file.entry(key).or_insert(Item::None);
    *item = new.clone();
    if let (Some(value), Some(decor)) = (item.as_value_mut(), decor) {
        *value.decor_mut() = decor;
    }
}

fn read(path: &Path) -> anyhow::Result<(DocumentMut, Settings)> {
    match files::read_text(path, MAX_FILE_BYTES) {
        Err(files::TextError::Io(error)) if error.kind() == ErrorKind::NotFound => Ok(Default::default()),
        text => parse(text?),
    }
}

pub(super) fn parse(mut text: String) -> anyhow::Result<(DocumentMut, Settings)> {
    let lines: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line_of = |span: Option<Range<usize>>| span.map_or(0, |span| lines.partition_point(|end| *end < span.start));
    let mistake = |span: Option<Range<usize>>, why: &str| {
        anyhow::Error::new(Mistake { line: line_of(span) + 1, why: why.trim().replace('\n', "; ") })
    };
    let parse = |text: &str| {
        Document::parse(text.to_owned()).map_err(|error| {
            let line = text.lines().nth(line_of(error.span())).unwrap_or_default();
            let is_path = PATHS.iter().any(|name| line.trim_start().to_ascii_lowercase().starts_with(name));
            let is_quoting = is_path && !error.message().contains("duplicate");
            mistake(error.span(), if is_quoting { PATH_ADVICE } else { error.message() })
        })
    };
    // Every name is in lower case, and a person may type it in any.
    let mut names = Vec::new();
    find_names(parse(&text)?.as_item(), &mut names);
    for span in names {
        if let Some(name) = text.get_mut(span) {
            name.make_ascii_lowercase();
        }
    }

    let document = parse(&text)?;
    // In double quotes, the backslashes of `C:\temp\new` are read as a tab and a line end.
    for path in PATHS.iter().filter_map(|name| document.get(name)) {
        if path.as_str().is_some_and(|path| path.contains(char::is_control)) {
            return Err(mistake(path.span(), PATH_ADVICE));
        }
    }
    if let Some((key, version)) = document.get_key_value("version") {
        let span = key.span().zip(version.span()).map(|(key, value)| key.start..value.end).context("no place")?;
        match version.as_integer() {
            // `Settings` has no such field. Spaces take its place, so that errors keep their positions.
            Some(VERSION) => text.replace_range(span.clone(), &" ".repeat(span.len())),
            Some(later @ 2..) => bail!("it is of version {later}, which a later acdream wrote"),
            _ => return Err(mistake(Some(span), "expected version = 1")),
        }
    }
    let settings =
        toml_edit::de::from_str(&text).map_err(|error| mistake(error.span(), without_value(error.message())))?;
    Ok((document.into_mut(), settings))
}

/// Cuts the value out of serde's complaint about its type, since a misplaced value may be a password.
fn without_value(message: &str) -> &str {
    let expectation = message.rfind("expected ").filter(|_| message.starts_with("invalid "));
    &message[expectation.unwrap_or(0)..]
}

/// Collects the position in the text of every key, at any depth.
fn find_names(item: &Item, names: &mut Vec<Range<usize>>) {
    let values =
        item.as_array().into_iter().flatten().filter_map(|value| Some(value.as_inline_table()? as &dyn TableLike));
    let sections = item.as_array_of_tables().into_iter().flatten().map(|table| table as &dyn TableLike);
    for table in item.as_table_like().into_iter().chain(values).chain(sections) {
        for (name, item) in table.iter() {
            names.extend(table.key(name).and_then(toml_edit::Key::span));
            find_names(item, names);
        }
    }
}
