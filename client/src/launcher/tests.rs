use super::*;
use crate::settings::Store;
use acdream_engine::sandbox::SandboxFiles;
use egui_kittest::{Harness, kittest::Queryable};
use std::{collections::HashMap, sync::Mutex};

/// With no map, it is a system that has no keyring.
struct Pocket(Mutex<Option<HashMap<String, String>>>);

impl Pocket {
    fn with<T>(&self, work: impl FnOnce(&mut HashMap<String, String>) -> Option<T>) -> anyhow::Result<T> {
        self.0.lock().unwrap().as_mut().and_then(work).ok_or(anyhow::anyhow!("no luck"))
    }
}

impl Vault for Pocket {
    fn get(&self, name: &str) -> anyhow::Result<String> {
        self.with(|it| it.get(name).cloned())
    }

    fn set(&self, name: &str, password: &str) -> anyhow::Result<()> {
        self.with(|it| Some(_ = it.insert(name.into(), password.into())))
    }

    fn forget(&self, name: &str) -> anyhow::Result<()> {
        self.with(|it| it.remove(name).map(drop))
    }
}

struct Visit(Harness<'static, (Launcher, Settings, Option<Order>)>);

impl Visit {
    fn new(vault: &Arc<Pocket>, settings: Settings, summons: Option<Summons>) -> Self {
        let state = (Launcher::new(vault.clone(), &settings, settings.dats.as_deref(), summons), settings, None);
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_context_setup(crate::ui::theme::install);
        Self(builder.build_ui_state(|ui, it| it.2 = it.0.show(ui, &mut it.1).or(it.2.take()), state))
    }

    fn click(&mut self, name: &str) {
        self.0.get_by_label(name).click();
        self.0.step();
        while self.0.state().0.move_to.is_some() {
            self.0.step();
        }
        self.0.run_steps(3);
    }

    fn fill(&mut self, name: &str, text: &str) {
        self.click(name);
        self.0.get_by_label(name).type_text(text);
        self.0.run_steps(3);
    }

    fn log_in(&mut self, password: &str) {
        self.fill("Server, as host:port", "127.0.0.1:9050");
        self.fill("Account", "Ash");
        self.fill("Password", password);
        self.click("Keep the password in the system's keyring");
    }

    fn play(&mut self) -> Option<Ticket> {
        self.click("Play");
        if let Venue::Server(ticket) = self.0.state_mut().2.take()?.venue { Some(ticket) } else { None }
    }
}

#[test]
fn a_first_run_takes_a_folder_and_a_login_and_the_next_needs_one_click() {
    let (folder, vault) = (tempfile::tempdir().unwrap(), Arc::new(Pocket(Mutex::new(Some(HashMap::new())))));
    let dats = folder.path().join("Asheron's Cäll");
    let written = SandboxFiles::usual().write_to(&dats).unwrap();
    let mut first = Visit::new(&vault, Settings::default(), None);
    first.fill("The folder with client_portal.dat", &format!("\"{}", dats.display()));
    first.fill("The folder with client_portal.dat", "/");
    first.fill("The folder with client_portal.dat", "client");
    first.0.get_by_label_contains("No such file");
    first.fill("The folder with client_portal.dat", "_portal.dat\"");
    assert!(written[0].ends_with("client_portal.dat"));
    first.log_in("hunter2");
    assert_eq!(first.play().unwrap().address.port(), 9050);

    let path = folder.path().join("settings.toml");
    Store::open(path.clone()).0.save(&first.0.state().1);
    assert!(!std::fs::read_to_string(&path).unwrap().contains("hunter2"));
    let settings = Store::open(path).1;
    assert_eq!(settings.dats, Some(dats));
    let mut next = Visit::new(&vault, settings, None);
    assert_eq!(next.play().unwrap().password, String::from("hunter2").into());
    next.click("Keep the password in the system's keyring");
    assert!(next.play().is_some() && vault.get("ash@127.0.0.1:9050").is_err());
    assert!(next.play().is_none(), "the password must be typed now");
}

#[test]
fn without_a_keyring_the_password_is_kept_nowhere_and_the_player_is_told() {
    let mut visit = Visit::new(&Arc::new(Pocket(Mutex::new(None))), Settings::default(), None);
    visit.log_in("hunter2");
    assert!(visit.play().is_none());
    visit.0.get_by_label_contains("the keyring cannot keep the password");
    visit.click("Keep the password in the system's keyring");
    assert!(visit.play().is_some());
    assert!(!visit.0.state().1.servers.values().next().unwrap().accounts[0].in_keyring);
}

#[test]
fn another_launchers_password_goes_only_to_the_server_that_it_named() {
    let arguments = "acdream -a Ash -v hunter2 -h 127.0.0.1:900 -rodat off".split(' ').map(Into::into).collect();
    let summons = crate::thwarg::take(arguments).unwrap().0;
    let mut visit = Visit::new(&Arc::new(Pocket(Mutex::new(None))), Settings::default(), summons);
    assert_eq!(visit.play().unwrap().password, String::from("hunter2").into());
    visit.fill("Server, as host:port", "1");
    assert!(visit.play().is_none());
}

#[test]
fn a_list_is_imported_and_the_sandbox_is_offered() {
    let mut visit = Visit::new(&Arc::new(Pocket(Mutex::new(None))), Settings::default(), None);
    visit.fill("The path of Servers.xml", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/Servers.xml"));
    visit.click("Import…");
    let name = visit.0.state().1.servers.values().next().unwrap().name.clone();
    visit.click(&name);
    assert_eq!(visit.0.state().0.form.address, "elder.example.org:9050");
    visit.click("Play in the sandbox");
    assert!(matches!(visit.0.state().2, Some(Order { dats: None, venue: Venue::Sandbox })));
}
