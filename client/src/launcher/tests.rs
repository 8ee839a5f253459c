//! The launcher, worked by mouse and keys, with a keyring in memory.

use super::*;
use crate::settings::SettingsStore;
use acdream_engine::sandbox::SandboxFiles;
use egui_kittest::{Harness, kittest::Queryable};
use std::{collections::HashMap, sync::Mutex};

/// With no map, it is a system that has no keyring.
struct FakeKeyring(Mutex<Option<HashMap<String, String>>>);

impl FakeKeyring {
    fn with<T>(&self, work: impl FnOnce(&mut HashMap<String, String>) -> Option<T>) -> anyhow::Result<T> {
        self.0.lock().unwrap().as_mut().and_then(work).ok_or(anyhow::anyhow!("no luck"))
    }
}

impl PasswordStore for FakeKeyring {
    fn get(&self, name: &str) -> anyhow::Result<String> {
        self.with(|entries| entries.get(name).cloned())
    }

    fn set(&self, name: &str, password: &str) -> anyhow::Result<()> {
        self.with(|entries| {
            entries.insert(name.into(), password.into());
            Some(())
        })
    }

    fn forget(&self, name: &str) -> anyhow::Result<()> {
        self.with(|entries| entries.remove(name).map(drop))
    }
}

/// What the application would own while its launcher is shown.
struct FakeApp {
    launcher: Launcher,
    settings: Settings,
    request: Option<LaunchRequest>,
}

impl FakeApp {
    fn frame(&mut self, ui: &mut egui::Ui) {
        if let Some(request) = self.launcher.show(ui, &mut self.settings) {
            self.request = Some(request);
        }
    }
}

struct TestLauncher {
    harness: Harness<'static, FakeApp>,
}

impl TestLauncher {
    fn new(passwords: &Arc<FakeKeyring>, settings: Settings, thwarg_login: Option<ThwargLogin>) -> Self {
        let launcher = Launcher::new(passwords.clone(), &settings, settings.dats.as_deref(), thwarg_login);
        let app = FakeApp { launcher, settings, request: None };
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_context_setup(crate::ui::theme::install);
        Self { harness: builder.build_ui_state(|ui, app: &mut FakeApp| app.frame(ui), app) }
    }

    fn click(&mut self, name: &str) {
        self.harness.get_by_label(name).click();
        self.harness.step();
        while self.harness.state().launcher.task.is_some() {
            self.harness.step();
        }
        self.harness.run_steps(3);
    }

    fn fill(&mut self, name: &str, text: &str) {
        self.click(name);
        self.harness.get_by_label(name).type_text(text);
        self.harness.run_steps(3);
    }

    fn log_in(&mut self, password: &str) {
        self.fill("Server, as host:port", "127.0.0.1:9050");
        self.fill("Account", "Ash");
        self.fill("Password", password);
        self.click("Keep the password in the system's keyring");
    }

    fn play(&mut self) -> Option<ServerLogin> {
        self.click("Play");
        match self.harness.state_mut().request.take()?.source {
            GameSource::Server(login) => Some(login),
            _ => None,
        }
    }
}

#[test]
fn a_first_run_takes_a_folder_and_a_login_and_the_next_needs_one_click() {
    let folder = tempfile::tempdir().unwrap();
    let passwords = Arc::new(FakeKeyring(Mutex::new(Some(HashMap::new()))));
    let dats = folder.path().join("Asheron's Cäll");
    let written = SandboxFiles::usual().write_to(&dats).unwrap();
    let mut first = TestLauncher::new(&passwords, Settings::default(), None);
    first.fill("The folder with client_portal.dat", &format!("\"{}", dats.display()));
    first.fill("The folder with client_portal.dat", "/");
    first.fill("The folder with client_portal.dat", "client");
    first.harness.get_by_label_contains("No such file");
    first.fill("The folder with client_portal.dat", "_portal.dat\"");
    assert!(written[0].ends_with("client_portal.dat"));
    first.log_in("hunter2");
    assert_eq!(first.play().unwrap().address.port(), 9050);

    let path = folder.path().join("settings.toml");
    SettingsStore::open(path.clone()).0.save(&first.harness.state().settings);
    assert!(!std::fs::read_to_string(&path).unwrap().contains("hunter2"));
    let settings = SettingsStore::open(path).1;
    assert_eq!(settings.dats, Some(dats));
    let mut next = TestLauncher::new(&passwords, settings, None);
    assert_eq!(next.play().unwrap().password, String::from("hunter2").into());
    next.click("Keep the password in the system's keyring");
    assert!(next.play().is_some() && passwords.get("ash@127.0.0.1:9050").is_err());
    assert!(next.play().is_none(), "the password must be typed now");
}

#[test]
fn without_a_keyring_the_password_is_kept_nowhere_and_the_player_is_told() {
    let mut launcher = TestLauncher::new(&Arc::new(FakeKeyring(Mutex::new(None))), Settings::default(), None);
    launcher.log_in("hunter2");
    assert!(launcher.play().is_none());
    launcher.harness.get_by_label_contains("the keyring cannot keep the password");
    launcher.click("Keep the password in the system's keyring");
    assert!(launcher.play().is_some());
    assert!(!launcher.harness.state().settings.servers.values().next().unwrap().accounts[0].in_keyring);
}

#[test]
fn another_launchers_password_goes_only_to_the_server_that_it_named() {
    let arguments = "acdream -a Ash -v hunter2 -h 127.0.0.1:900 -rodat off".split(' ').map(Into::into).collect();
    let thwarg_login = crate::thwarg::take(arguments).unwrap().0;
    let mut launcher = TestLauncher::new(&Arc::new(FakeKeyring(Mutex::new(None))), Settings::default(), thwarg_login);
    assert_eq!(launcher.play().unwrap().password, String::from("hunter2").into());
    launcher.fill("Server, as host:port", "1");
    assert!(launcher.play().is_none());
}

#[test]
fn a_server_that_moves_leaves_no_password_in_the_keyring() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data");
    let entry = "ash@play.example.org:9000";
    let passwords = Arc::new(FakeKeyring(Mutex::new(Some([(entry.into(), "hunter2".into())].into()))));
    let mut launcher = TestLauncher::new(&passwords, SettingsStore::open(data.join("settings-1.toml")).1, None);
    launcher.fill("The path of Servers.xml", data.join("Servers.xml").to_str().unwrap());
    launcher.click("Import…");
    launcher.harness.get_by_label("Imported 2 servers.");
    assert!(passwords.get(entry).is_err());
}

#[test]
fn a_list_is_imported_and_the_sandbox_is_offered() {
    let mut launcher = TestLauncher::new(&Arc::new(FakeKeyring(Mutex::new(None))), Settings::default(), None);
    launcher.fill("The path of Servers.xml", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/Servers.xml"));
    launcher.click("Import…");
    let name = launcher.harness.state().settings.servers.values().next().unwrap().name.clone();
    launcher.click(&name);
    assert_eq!(launcher.harness.state().launcher.form.address, "elder.example.org:9050");
    launcher.click("Play in the sandbox");
    assert!(matches!(
        launcher.harness.state().request,
        Some(LaunchRequest { dats: None, source: GameSource::Sandbox })
    ));
}

#[test]
fn a_session_is_recorded_only_while_its_box_is_ticked() {
    let mut page = TestLauncher::new(&Arc::new(FakeKeyring(Mutex::new(None))), Settings::default(), None);
    assert_eq!(page.harness.state().launcher.recording(), None);
    page.click("Record the session");
    assert!(page.harness.state().launcher.recording().unwrap().ends_with("acdream.pcap"));
    page.harness.state_mut().launcher.record_to(Path::new("hunt"));
    page.fill("The file to record in", ".pcap");
    assert_eq!(page.harness.state().launcher.recording(), std::path::absolute("hunt.pcap").ok());
    page.click("Record the session");
    assert_eq!(page.harness.state().launcher.recording(), None);
}

#[test]
fn a_recording_skips_the_launcher_only_if_the_command_line_says_where_to_play() {
    use clap::Parser;
    let is_direct = |line: &str| crate::Options::parse_from(line.split(' ')).is_direct().unwrap();
    assert!(!is_direct("acdream --record play.pcap"));
    assert!(is_direct("acdream --record play.pcap --sandbox"));
    assert!(is_direct("acdream --record play.pcap --server 127.0.0.1:9000"));
}
