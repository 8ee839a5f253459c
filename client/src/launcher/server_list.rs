//! The community's list of servers, and ThwargLauncher's own lists.

use crate::settings::{Account, Server, Servers, Settings};
use crate::xml::{Xml, is_called};
use acdream_engine::driver::ServerAddress;
use acdream_engine::net::Emulator;
use acdream_engine::text::counted;
use anyhow::{Context, ensure};
use roxmltree::Node;
use std::path::Path;

const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_SERVERS: usize = 500;
const LONGEST_DESCRIPTION: usize = 500;

/// Adds a list's servers to the saved ones, and returns a summary. A server that has moved keeps its accounts.
pub(super) fn import(path: &Path, settings: &mut Settings) -> anyhow::Result<String> {
    let text = acdream_engine::files::read_text(path, MAX_FILE_BYTES).map_err(anyhow::Error::from);
    let (servers, faults) =
        text.and_then(|text| parse(&text)).with_context(|| format!("cannot import {}", path.display()))?;
    let mut report = format!("Imported {}.", counted(servers.len(), "server"));
    let earlier = settings.servers.clone();
    for (address, listed) in &servers {
        let mut server = listed.clone();
        server.accounts = earlier.get(address).map(|old| old.accounts.clone()).unwrap_or_default();
        for old_address in earlier_addresses(listed, &servers, &earlier) {
            let accounts = settings.servers.remove(old_address).into_iter().flat_map(|old| old.accounts);
            server.add_accounts(accounts.map(|account| Account { in_keyring: false, ..account }));
        }
        settings.servers.insert(address.clone(), server);
    }
    if let Some(first) = faults.first() {
        report += &format!(" Left out {}, as on {first}.", faults.len());
    }
    Ok(report)
}

/// The saved addresses that a listed server has moved from. Lists do repeat ids, and then the name must agree too.
fn earlier_addresses<'a>(server: &Server, list: &[Listed], saved: &'a Servers) -> Vec<&'a ServerAddress> {
    let has_same_id = |other: &Server| other.id.is_some() && other.id == server.id;
    let is_id_unique = list.iter().filter(|(_, other)| has_same_id(other)).count() == 1
        && saved.values().filter(|other| has_same_id(other)).count() == 1;
    let is_same =
        |other: &Server| has_same_id(other) && (is_id_unique || other.name.eq_ignore_ascii_case(&server.name));
    let is_listed = |address: &ServerAddress| list.iter().any(|(listed, _)| listed == address);
    saved.iter().filter(|(address, old)| is_same(old) && !is_listed(address)).map(|(address, _)| address).collect()
}

type Listed = (ServerAddress, Server);

/// Returns the servers that can be read, and a description of each one that cannot.
fn parse(text: &str) -> anyhow::Result<(Vec<Listed>, Vec<String>)> {
    let xml = Xml::parse(text)?;
    let items: Vec<Node> = xml.elements("ServerItem").collect();
    ensure!(!items.is_empty(), "it has no ServerItem, so it is not a list of servers");
    ensure!(items.len() <= MAX_SERVERS, "it has more than {MAX_SERVERS} servers");
    let mut servers: Vec<Listed> = Vec::new();
    let mut faults = Vec::new();
    for item in items {
        match read(item) {
            Ok((address, _)) if servers.iter().any(|(earlier, _)| *earlier == address) => {
                faults.push(format!("line {}: an earlier server has the address {address} too", xml.line_of(item)));
            }
            Ok(server) => servers.push(server),
            Err(why) => faults.push(format!("line {}: {why}", xml.line_of(item))),
        }
    }
    Ok((servers, faults))
}

fn read(item: Node) -> anyhow::Result<Listed> {
    let field = |name: &str| {
        let words = item.children().find(|child| is_called(child, name))?.text()?.split_whitespace();
        Some(words.collect::<Vec<_>>().join(" ")).filter(|text| !text.is_empty())
    };
    let address = match field("server_host") {
        Some(host) => ServerAddress::new(&host, field("server_port").as_deref())?,
        None => field("connect_string").context("a server has no address")?.parse()?,
    };
    let emulator = field("emu").and_then(|name| name.parse().ok());
    let other_kind = field("emu").filter(|_| emulator.is_none());
    let warning = other_kind.map(|emulator| format!("runs {emulator}, which acdream was not made for"));
    let about = [field("type"), field("status"), warning, field("description")].into_iter().flatten();
    let about: String = about.collect::<Vec<_>>().join(" · ").chars().take(LONGEST_DESCRIPTION).collect();
    let name = field("alias").or(field("name")).unwrap_or(address.to_string());
    let id = field("id").map(|id| id.to_lowercase());
    let description = Some(about).filter(|about| !about.is_empty());
    let emulator = emulator.filter(|emulator| *emulator != Emulator::Ace);
    Ok((address, Server { name, id, description, emulator, accounts: Vec::new() }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::SettingsStore;
    use proptest::prelude::*;

    const LIST: &str = include_str!("../../tests/data/Servers.xml");

    #[test]
    fn a_server_that_has_moved_keeps_its_accounts() {
        let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data");
        let (_, mut settings) = SettingsStore::open(data.join("settings-1.toml"));
        assert_eq!(import(&data.join("Servers.xml"), &mut settings).unwrap(), "Imported 2 servers.");
        let row = |(at, server): (&ServerAddress, &Server)| {
            (at.to_string(), server.description.clone(), server.emulator(), server.accounts.len())
        };
        assert_eq!(
            settings.servers.iter().map(row).collect::<Vec<_>>(),
            [
                ("elder.example.org:9050".into(), None, Emulator::Gdle, 0),
                ("new.example.org:9010".into(), Some("PvE · Stable · Hunting & fishing.".into()), Emulator::Ace, 1),
            ]
        );
    }

    #[test]
    fn the_emulator_is_saved_and_is_known_from_what_the_first_release_saved() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        let released = "version = 1\n[servers.\"old.example.org:9000\"]\ndescription = \"PvE · runs GDL, which acdream was not made for\"\n";
        std::fs::write(&path, released).unwrap();
        let (mut store, mut settings) = SettingsStore::open(path.clone());
        import(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/Servers.xml"), &mut settings).unwrap();
        store.save(&settings);
        let (_, reopened) = SettingsStore::open(path);
        let emulators: Vec<Emulator> = reopened.servers.values().map(Server::emulator).collect();
        assert_eq!(emulators, [Emulator::Gdle, Emulator::Ace, Emulator::Gdle]);
    }

    #[test]
    fn a_list_reads_the_same_however_it_was_saved() {
        let folder = tempfile::Builder::new().prefix("mes données ").tempdir().unwrap();
        let imported = |text: &str| {
            let path = folder.path().join("Servers.XML");
            let mut settings = Settings::default();
            std::fs::write(&path, text).unwrap();
            (import(&path, &mut settings).unwrap(), settings)
        };
        for saved in [
            format!("\u{feff}{}", LIST.replace('\n', "\r\n")),
            format!("\n  \n{}", LIST.replace('\n', "\n\n")),
            LIST.replace('\n', "\r"),
            LIST.replace("ServerItem", "serveritem").replace("server_host", "Server_Host"),
        ] {
            assert!(imported(&saved) == imported(LIST), "{saved}");
        }
        assert!(imported(&format!("\n{}", LIST.replace("9010", "none"))).0.contains("line 4:"));
    }

    fn item(id: &str, name: &str, host: &str) -> String {
        format!("<ServerItem><id>{id}</id><name>{name}</name><server_host>{host}</server_host></ServerItem>")
    }

    fn import_items(items: &[String], settings: &mut Settings) -> String {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(file.path(), format!("<List>{}</List>", items.concat())).unwrap();
        import(file.path(), settings).unwrap()
    }

    #[test]
    fn servers_that_share_an_id_stay_apart_and_keep_their_own_accounts() {
        let mut settings = Settings::default();
        let list = [item("1", "Alder", "alder.test"), item("1", "Birch", "birch.test")];
        assert_eq!(import_items(&list, &mut settings), "Imported 2 servers.");
        for server in settings.servers.values_mut() {
            server.accounts.push(Account { name: format!("of {}", server.name), in_keyring: true });
        }
        let moved = [item("1", "Birch", "moved.test"), item("2", "Twin", "moved.test")];
        assert!(import_items(&moved, &mut settings).starts_with("Imported 1 server. Left out 1, as on line 1"));
        let row = |(address, server): (&ServerAddress, &Server)| {
            let [account] = &server.accounts[..] else { panic!("{server:?}") };
            format!("{address} {} {}", account.name, account.in_keyring)
        };
        let rows: Vec<String> = settings.servers.iter().map(row).collect();
        assert_eq!(rows, ["alder.test:9000 of Alder true", "moved.test:9000 of Birch false"]);
    }

    #[test]
    fn empty_elements_comments_and_ports_in_hosts_are_read() {
        let extras = "<url nil=\"true\" /><!-- <old> --><notes><![CDATA[<br>]]></notes><name>";
        let listed = |number| item("", "Elm", &format!("host{number}.test:9010")).replace("<name>", extras);
        let mut settings = Settings::default();
        assert_eq!(import_items(&(0..42).map(listed).collect::<Vec<_>>(), &mut settings), "Imported 42 servers.");
        assert_eq!(settings.servers.len(), 42);
        assert_eq!(settings.servers.keys().next().unwrap().to_string(), "host0.test:9010");
        for host in ["new.example.org:9010", "new.example.org:"] {
            assert_eq!(parse(&LIST.replace("new.example.org", host)).unwrap(), parse(LIST).unwrap());
        }
    }

    #[test]
    fn what_is_wrong_with_a_list_is_named() {
        let (servers, faults) = parse(&LIST.replace("9010", "none")).unwrap();
        assert!(servers.len() == 1 && faults[0].starts_with("line 3: \"none\" is no port"), "{faults:?}");
        let refusal = |text: &str| parse(text).unwrap_err().to_string();
        assert!(refusal("<html/>").contains("not a list of servers"));
        assert!(refusal(&LIST[..300]).contains("not XML"));
        assert!(
            ["<a>", "<a b='/>'>", "<a><!--</a>-->", "<a><!--></a>-->"]
                .iter()
                .all(|tag| refusal(&tag.repeat(99_999)).contains("nested"))
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(9), ..Default::default() })]

        #[test]
        fn damage_anywhere_invents_no_server(at in 0..LIST.len(), new in "[ -~\né]{1,4}") {
            if let Ok((servers, faults)) = parse(&format!("{}{new}{}", &LIST[..at], &LIST[at + 1..])) {
                prop_assert_eq!(servers.len() + faults.len(), 2);
            }
        }
    }
}
