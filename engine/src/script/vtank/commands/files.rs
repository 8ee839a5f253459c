//! Commands that load and save profiles. They reach only the files of one folder.

use super::typed::{Begun, PluginCommand, Typed, command};
use crate::profile::{Format, LootProfile, Meta, Profile, ProfileKind, open_route};
use crate::profile::{MacroSettings, ProfileError};
use crate::script::Result;
use crate::script::invalid;
use crate::script::vtank::Macro;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) const COMMANDS: &[PluginCommand] = &[
    command("/vt meta load [FILE]", "Loads a meta, or with no name unloads it.", |typed| {
        typed.player.set_meta(optional(typed, ProfileKind::Meta, Meta::open)?);
        loaded(typed, ProfileKind::Meta, typed.rest)
    }),
    command("/vt nav load [FILE]", "Loads a route.", |typed| {
        typed.player.set_route(optional(typed, ProfileKind::Route, open_route)?.unwrap_or_default());
        loaded(typed, ProfileKind::Route, typed.rest)
    }),
    command("/vt loot load [FILE]", "Loads a loot profile.", |typed| {
        let profile = optional(typed, ProfileKind::Loot, LootProfile::open)?;
        report(typed, profile.iter().flat_map(|profile| profile.unsupported()));
        typed.player.set_loot_profile(profile);
        loaded(typed, ProfileKind::Loot, typed.rest)
    }),
    command("/vt settings load FILE", "Loads settings.", |typed| load_settings(typed, typed.text()?)),
    command("/vt settings loadchar NAME", "Loads the character's own `--CHARACTER_WORLD_NAME.usd`.", |typed| {
        load_settings(typed, &own_settings(typed)?)
    }),
    command("/vt meta save FILE", "Saves the meta.", |typed| {
        let meta = typed.player.meta().ok_or_else(|| invalid("no meta is loaded"))?;
        save(typed, typed.text()?, ProfileKind::Meta, Profile::Meta(Meta::clone(&meta)))
    }),
    command("/vt nav save FILE", "Saves the route.", |typed| {
        let route = typed.player.route();
        if *route == Default::default() && typed.player.find_profile(typed.text()?, ProfileKind::Route)?.is_some() {
            return Err(invalid("no route is loaded, so the file is left as it is"));
        }
        save(typed, typed.text()?, ProfileKind::Route, Profile::Route(Arc::unwrap_or_clone(route)))
    }),
    command("/vt loot save FILE", "Saves the loot profile.", |typed| {
        let profile = typed.player.loot_profile().ok_or_else(|| invalid("no loot profile is loaded"))?;
        save(typed, typed.text()?, ProfileKind::Loot, Profile::Loot(LootProfile::clone(&profile)))
    }),
    command("/vt settings save FILE", "Saves the settings.", |typed| save_settings(typed, typed.text()?)),
    command("/vt settings savechar NAME", "Saves them as the character's own.", |typed| {
        save_settings(typed, &own_settings(typed)?)
    }),
];

impl Macro {
    /// Names the folder in which commands find and save profiles, which should be that of the meta or the route.
    pub fn set_folder(&self, folder: Option<PathBuf>) {
        // A bare file name has an empty parent.
        let folder = folder.map(|folder| if folder.as_os_str().is_empty() { ".".into() } else { folder });
        self.commands().folder.replace(folder);
    }

    /// Where a file would be, in the letter case that it has if it exists. The name cannot lead out of the folder.
    pub(super) fn path_in_folder(&self, name: &str) -> Result<PathBuf> {
        if name.starts_with('.') || name.contains(['/', '\\', ':']) || name.contains(char::is_control) {
            return Err(invalid(format!(
                "\"{name}\" is no plain file name, and only files in the folder of profiles are reached"
            )));
        }
        let folder = self.commands().folder.borrow().clone();
        let folder = folder.ok_or_else(|| invalid("no meta or route has been opened, beside which to look"))?;
        let exact = folder.join(name);
        if exact.exists() {
            return Ok(exact);
        }
        let entries =
            folder.read_dir().map_err(|error| invalid(format!("cannot read {}: {error}", folder.display())))?;
        let wanted = name.to_lowercase();
        let alike = entries.flatten().filter(|entry| entry.file_name().to_string_lossy().to_lowercase() == wanted);
        Ok(alike.map(|entry| entry.path()).min().unwrap_or(exact))
    }

    /// `None` if there is no file of that name in any format of its kind. The name need not have its extension.
    fn find_profile(&self, name: &str, kind: ProfileKind) -> Result<Option<PathBuf>> {
        let paths: Result<Vec<_>> = file_names(name, kind).iter().map(|name| self.path_in_folder(name)).collect();
        Ok(paths?.into_iter().find(|path| path.is_file()))
    }

    fn open_profile<T>(&self, name: &str, kind: ProfileKind, open: Open<T>) -> Result<T> {
        let missing =
            || invalid(format!("there is no {} in the folder of profiles", file_names(name, kind).join(" or ")));
        let path = self.find_profile(name, kind)?.ok_or_else(missing)?;
        open(&path).map_err(|error| invalid(format!("cannot read {}: {error}", path.display())))
    }

    pub(super) fn has_loot_file(&self, name: &str) -> bool {
        matches!(self.find_profile(name, ProfileKind::Loot), Ok(Some(_)))
    }

    pub(super) fn open_loot_file(&self, name: &str) -> Result<LootProfile> {
        self.open_profile(name, ProfileKind::Loot, LootProfile::open)
    }
}

type Open<T> = fn(&Path) -> std::result::Result<T, ProfileError>;

fn file_names(name: &str, kind: ProfileKind) -> Vec<String> {
    let formats = kind.formats();
    match Format::of_path(Path::new(name)) {
        Some(format) if formats.contains(&format) => vec![name.into()],
        _ => formats.iter().map(|format| format!("{name}{format}")).collect(),
    }
}

fn optional<T>(typed: Typed<'_>, kind: ProfileKind, open: Open<T>) -> Result<Option<Arc<T>>> {
    (!typed.rest.is_empty()).then(|| typed.player.open_profile(typed.rest, kind, open).map(Arc::new)).transpose()
}

fn report(typed: Typed<'_>, unsupported: impl Iterator<Item = String>) {
    for item in unsupported {
        typed.player.complain(format!("{} has what cannot be carried out: {item}", typed.rest));
    }
}

fn save(typed: Typed<'_>, name: &str, kind: ProfileKind, profile: Profile) -> Begun {
    let path = typed.player.path_in_folder(&file_names(name, kind)[0])?;
    profile.save(&path, &[]).map_err(|error| invalid(format!("cannot save {}: {error}", path.display())))?;
    typed.player.note_file(kind, name);
    typed.tell(format!("Saved {}.", path.display()))
}

fn own_settings(typed: Typed<'_>) -> Result<String> {
    let character = typed.player.bot().character_name().ok_or(crate::game::Refusal::NotInWorld)?;
    let world = typed.player.bot().read(|state| state.lobby.world.clone());
    Ok(format!("--{character}_{world}_{}", typed.text()?))
}

fn load_settings(typed: Typed<'_>, name: &str) -> Begun {
    let mut from_file = typed.player.open_profile(name, ProfileKind::Settings, MacroSettings::open)?;
    report(typed, from_file.unsupported().into_iter());
    typed.player.commands().set_in_all.apply_to(&mut from_file);
    typed.player.change_settings(|settings| *settings = from_file);
    loaded(typed, ProfileKind::Settings, name)
}

fn loaded(typed: Typed<'_>, kind: ProfileKind, name: &str) -> Begun {
    typed.player.note_file(kind, name);
    Ok(None)
}

fn save_settings(typed: Typed<'_>, name: &str) -> Begun {
    save(
        typed,
        name,
        ProfileKind::Settings,
        Profile::Settings(Box::new(MacroSettings::clone(&typed.player.settings()))),
    )
}
