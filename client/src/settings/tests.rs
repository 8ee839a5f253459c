//! Reading and saving the settings file.

use super::*;
use proptest::prelude::*;
use std::fs;

/// Every kind of entry, as version 1 wrote it. Later releases must go on reading it.
const VERSION_1: &str = include_str!("../../tests/data/settings-1.toml");

fn file(bytes: impl AsRef<[u8]>) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my séttings.toml");
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

fn load(bytes: impl AsRef<[u8]>) -> Settings {
    let (store, settings) = SettingsStore::open(file(bytes).1.clone());
    assert_eq!(store.error, None);
    settings
}

#[test]
fn version_1_opens_whole_and_is_saved_whole_in_a_new_folder() {
    let settings = load(VERSION_1);
    assert_eq!((settings.interface.scale.0, settings.graphics.quality), (125, QualityPreset::Ultra));
    assert_eq!(settings.layout[&Panel::Inventory], Placement { open: true, moved: [-40, 12], grown: [0, 0] });
    assert_eq!(settings.servers[settings.last_server.as_ref().unwrap()].accounts[0].name, "Ash");

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/settings.toml");
    SettingsStore::open(path.clone()).0.save(&settings);
    assert_eq!(fs::read_to_string(path).unwrap(), VERSION_1);
}

#[test]
fn the_chats_tabs_and_windows_are_read_as_typed_and_saved_whole() {
    let (_folder, path) = file("[[Chat.Tabs]]\r\nName = 'Mine'\r\ntopics = ['LFG', 'Tells']\r\n");
    let (mut store, mut settings) = SettingsStore::open(path.clone());
    use acdream_engine::game::Topic;
    assert_eq!(settings.chat.tabs, [ChatTab::new("Mine", &[Topic::Tells, Topic::Lfg])]);
    settings.chat.tabs.push(ChatTab::of_everything("All"));
    settings.chat.window_2.shows = Some(ChatTab::new("Spells", &[Topic::Magic]));
    settings.layout.entry(Panel::ChatWindow2).or_default().open = true;
    store.save(&settings);
    assert_eq!(load(fs::read(path).unwrap()), settings);
}

#[test]
fn a_file_as_editors_save_it_reads_the_same() {
    let shouted = VERSION_1.replace("[sound]", "[Sound]").replace("effects", "EFFECTS").replace("ultra", "Ultra");
    let windows = format!("\u{FEFF}\n\n{}", shouted.replace("{ name", "{ Name")).replace('\n', "\r\n");
    assert_eq!(load(&windows), load(VERSION_1));
    assert_eq!(load(windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), load(VERSION_1));
}

#[test]
fn a_mistake_is_reported_by_its_line_and_the_file_is_left_alone() {
    for (text, expected) in [
        (&b"version = 1\n[sound]\neffects = 180\n"[..], "line 3: expected a number from 0 to 100"),
        (b"[sound]\n\nefects = 1\n", "line 3: unknown field `efects`"),
        (b"[keys]\njump = [\"Spcae\"]\n", "line 2: `Spcae` is no key"),
        (b"[chat]\ntabs = []\n", "line 2: expected from 1 to 16 tabs"),
        (b"[[chat.tabs]]\nname = 'A'\ntopics = ['gossip']\n", "line 3: expected one of local, tells"),
        (b"[keys]\nfly = []\n", "line 2: there is no action called `fly`"),
        (b"\ndats = \"C:\\Turbine\"\n", "line 2: write the path in single quotes"),
        (br#"dats = "C:\temp\new""#, "line 1: write the path in single quotes"),
        (br"dats = 'C:\Asheron's Call'", "or with forward slashes"),
        (b"[servers.a]\naccounts = ['ash:hunter2']", "line 2: expected an account in the form { name = \"NAME\" }."),
        (b"[mouse]\nspeed = 20\nSpeed = 30\n", "line 3: duplicate key"),
        (b"version = 2\nnovelty = 1\n", "it is of version 2"),
        (b"dats = '\xE9'\n", "UTF-8"),
    ] {
        let (_folder, path) = file(text);
        let (mut store, mut settings) = SettingsStore::open(path.clone());
        settings.mouse.invert = true;
        store.save(&settings);
        assert!(store.error.as_ref().unwrap().contains(expected), "{:?}", store.error);
        assert_eq!(fs::read(path).unwrap(), text);
    }
}

#[test]
fn a_save_keeps_comments_and_what_another_client_saved_meanwhile() {
    let (_folder, path) = file("version = 1\n\n[sound]\n# Mine\neffects = 10 # quiet\n");
    let (mut one, mut first) = SettingsStore::open(path.clone());
    let (mut other, mut second) = SettingsStore::open(path.clone());
    first.sound.effects.0 = 20;
    second.mouse.invert = true;
    one.save(&first);
    other.save(&second);
    let expected = "version = 1\n\n[sound]\n# Mine\neffects = 20 # quiet\n\n[mouse]\ninvert = true\n";
    assert_eq!(fs::read_to_string(path).unwrap(), expected);
}

fn playing(path: &std::path::Path, name: &str) -> (SettingsStore, Settings) {
    let (mut store, mut settings) = SettingsStore::open(path.into());
    store.switch_character(&mut settings, Some(CharacterName::new(name, "Frost.fell \"2\"")));
    (store, settings)
}

fn bind_jump(settings: &mut Settings, key: &str) {
    settings.keys.bind("jump".to_owned().try_into().unwrap(), key.parse().unwrap());
}

#[test]
fn each_character_begins_with_the_usual_layout_and_keys_and_keeps_its_own() {
    let (_folder, path) = file(VERSION_1);
    let usual = load(VERSION_1);
    let (mut one, mut ash) = playing(&path, "+Ash");
    let (mut other, mut birch) = playing(&path, "Bîrch");
    one.save(&ash);
    assert_eq!((&ash.layout, &ash.keys), (&usual.layout, &usual.keys));
    assert_eq!(fs::read_to_string(&path).unwrap(), VERSION_1);

    ash.layout.entry(Panel::Map).or_default().open = true;
    ash.set_own_keys(true);
    bind_jump(&mut ash, "Ctrl+J");
    birch.layout.entry(Panel::Inventory).or_default().open = false;
    bind_jump(&mut birch, "Ctrl+K");
    one.save(&ash);
    other.save(&birch);
    for (name, layout, keys) in
        [("ASH", &ash.layout, &ash.keys), ("Bîrch", &birch.layout, &birch.keys), ("Elm", &usual.layout, &birch.keys)]
    {
        let (_, again) = playing(&path, name);
        assert_eq!((&again.layout, &again.keys), (layout, keys), "{name}");
    }

    // A client that has been running all along finds what the other saved.
    other.switch_character(&mut birch, ash.character().cloned());
    assert_eq!((&birch.layout, &birch.keys), (&ash.layout, &ash.keys));
    birch.set_own_keys(false);
    assert_ne!(birch.keys, ash.keys);
    birch.set_own_keys(true);
    assert_eq!(birch.keys, ash.keys);
    birch.make_layout_usual();
    other.save(&birch);
    assert_eq!(playing(&path, "Elm").1.layout, ash.layout);
}

#[test]
fn clients_that_save_at_the_same_moment_lose_nothing() {
    let (_folder, path) = file(VERSION_1);
    let names = ["Ash", "Birch", "Cedar", "Elm"];
    std::thread::scope(|scope| {
        for name in names {
            let path = &path;
            scope.spawn(move || {
                let (mut store, mut settings) = playing(path, name);
                for step in 1..=5 {
                    settings.layout.entry(Panel::Map).or_default().moved = [step, name.len() as i16];
                    store.save(&settings);
                }
            });
        }
    });
    for name in names {
        assert_eq!(playing(&path, name).1.layout[&Panel::Map].moved, [5, name.len() as i16]);
    }
}

fn accounts(settings: &Settings) -> Vec<String> {
    let line = |(address, server): (&ServerAddress, &Server)| {
        let names: Vec<&str> = server.accounts.iter().map(|account| account.name.as_str()).collect();
        format!("{address} {}: {}", server.name, names.join(" "))
    };
    settings.servers.iter().map(line).collect()
}

fn log_in(settings: &mut Settings, address: &str, name: &str) {
    let address: ServerAddress = address.parse().unwrap();
    let unlisted = Server { name: address.to_string(), ..Server::default() };
    let accounts = &mut settings.servers.entry(address).or_insert(unlisted).accounts;
    accounts.retain(|account| account.name != name);
    accounts.insert(0, Account { name: name.into(), in_keyring: false });
}

#[test]
fn the_servers_and_accounts_of_several_clients_are_merged() {
    let (_folder, path) = file("[servers.old]\r\nname = 'Old'\r\naccounts = [{ name = 'a' }, { name = 'b' }]\r\n");
    let saved = || accounts(&load(fs::read(&path).unwrap()));
    let (mut one, mut first) = SettingsStore::open(path.clone());
    let (mut other, mut second) = SettingsStore::open(path.clone());
    log_in(&mut first, "new", "ash");
    log_in(&mut first, "old", "c");
    first.servers.values_mut().next().unwrap().name = "Named".into();
    log_in(&mut second, "new", "birch");
    log_in(&mut second, "old", "b");
    one.save(&first);
    other.save(&second);
    assert_eq!(saved(), ["new:9000 Named: birch ash", "old:9000 Old: b c a"]);

    // What one client forgets is not brought back by the other, and takes nothing of the other's with it.
    second.servers.clear();
    other.save(&second);
    log_in(&mut first, "old", "d");
    one.save(&first);
    assert_eq!(saved(), ["new:9000 Named: ash", "old:9000 Old: d c"]);
    first.servers.clear();
    one.save(&first);
    assert_eq!(saved(), [""; 0]);
}

#[test]
fn addresses_that_the_first_release_saved_wrongly_open_and_lose_no_account() {
    let section = |address: &str, name: &str| format!("[servers.'{address}']\naccounts = [{{ name = '{name}' }}]\n");
    let sections = [section("[a:9010]:9010", "ash"), section("a:9010", "birch"), section("[b:9010]:9000", "elm")];
    let (_folder, path) = file(sections.concat());
    let (mut store, mut settings) = SettingsStore::open(path.clone());
    settings.mouse.invert = true;
    store.save(&settings);
    assert_eq!(accounts(&load(fs::read(path).unwrap())), ["a:9010 : birch ash", "[b:9010]:9000 : elm"]);
}

#[cfg(unix)]
#[test]
fn new_settings_and_their_lock_are_private_and_a_link_and_a_mode_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let mode = |name: &str| fs::metadata(at(name)).unwrap().permissions().mode() & 0o777;
    symlink("real.toml", at("settings.toml")).unwrap();
    let (mut store, mut settings) = SettingsStore::open(at("settings.toml"));
    settings.mouse.invert = true;
    store.save(&settings);
    assert_eq!([mode("real.toml"), mode("settings.lock")], [0o600; 2]);
    fs::set_permissions(at("real.toml"), fs::Permissions::from_mode(0o640)).unwrap();
    settings.mouse.steers = true;
    store.save(&settings);
    assert!(at("settings.toml").is_symlink() && load(fs::read(at("real.toml")).unwrap()).mouse.steers);
    assert_eq!(mode("real.toml"), 0o640);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(9), ..Default::default() })]

    #[test]
    fn damage_anywhere_gives_settings_or_a_reason(at in 0..VERSION_1.len(), cut in 0..9usize, new in "[ -~\né]{0,4}") {
        let text = format!("{}{new}{}", &VERSION_1[..at], &VERSION_1[(at + cut).min(VERSION_1.len())..]);
        if let Err(why) = store::parse(text).map_err(|error| error.to_string()) {
            prop_assert!(why.starts_with("line ") || why.contains("version"), "{why}");
        }
    }
}

/// The disk's limit is for a whole process, so this runs itself again.
#[cfg(unix)]
#[test]
fn a_full_disk_or_a_kill_leaves_the_settings_as_they_were() {
    use acdream_tests::disk::DiskFault;
    if let Some(path) = std::env::var_os("SETTINGS_TO_SAVE") {
        let (mut store, mut settings) = SettingsStore::open(path.into());
        settings.mouse.invert ^= true;
        store.save(&settings);
        return assert!(store.error.unwrap().contains("too large"));
    }
    for fault in DiskFault::ALL {
        let text = format!("{VERSION_1}{}", "# A long comment\n".repeat(40));
        let (folder, path) = file(&text);
        let mut again = fault.command(std::env::current_exe().unwrap().to_str().unwrap(), folder.path(), 1);
        let output = again.arg("leaves_the_settings_as_they_were").env("SETTINGS_TO_SAVE", &path).output().unwrap();
        assert_eq!(output.status.code(), (fault == DiskFault::Full).then_some(0), "{output:?}");
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn a_file_keeps_its_line_ends() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    for end in ["\r\n", "\n"] {
        std::fs::write(&path, "version = 1\n# Mine\n[mouse]\nspeed = 50\n".replace('\n', end)).unwrap();
        let (mut store, mut settings) = SettingsStore::open(path.clone());
        settings.mouse.invert = true;
        store.save(&settings);
        let expected = "version = 1\n# Mine\n[mouse]\nspeed = 50\ninvert = true\n".replace('\n', end);
        assert_eq!(std::fs::read_to_string(&path).unwrap(), expected);
    }
}

#[test]
fn backslashes_in_double_quotes_are_explained_in_every_path() {
    for name in ["dats", "locations", "macro_folder"] {
        for path in [r"C:\temp\new", r"C:\Games"] {
            let error = store::parse(format!("{name} = \"{path}\"")).unwrap_err();
            assert!(error.to_string().contains("single quotes"), "{name}: {error}");
        }
    }
}
