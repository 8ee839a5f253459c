//! The community's list of servers, and ThwargLauncher's own lists.

use crate::settings::{Server, Settings};
use acdream_engine::driver::ServerAddress;
use acdream_engine::text::counted;
use anyhow::{Context, ensure};
use roxmltree::{Document, Node};
use std::path::Path;

const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_SERVERS: usize = 500;
/// The parser recurses for each level. A list has three.
const MAX_DEPTH: usize = 32;
const LONGEST_DESCRIPTION: usize = 500;

/// Adds a list's servers to the saved ones, and returns a summary. A server that has moved keeps its accounts.
pub(super) fn import(path: &Path, settings: &mut Settings) -> anyhow::Result<String> {
    let text = acdream_engine::files::read_text(path, MAX_FILE_BYTES).map_err(anyhow::Error::from);
    let (servers, faults) =
        text.and_then(|text| parse(&text)).with_context(|| format!("cannot import {}", path.display()))?;
    let mut report = format!("Imported {}.", counted(servers.len(), "server"));
    for (address, server) in servers {
        let same = settings.servers.extract_if(.., |at, old| *at == address || old.id.is_some() && old.id == server.id);
        let accounts = same.flat_map(|(_, old)| old.accounts).collect();
        settings.servers.insert(address, Server { accounts, ..server });
    }
    if let Some(first) = faults.first() {
        report += &format!(" Left out {}, as on {first}.", faults.len());
    }
    Ok(report)
}

/// Returns an upper bound on how deeply the XML is nested. Any tag but a closing or an empty one counts as a level.
fn depth(text: &str) -> usize {
    let mut level = 0_usize;
    let mut deepest = 0;
    for tag in text.split('<').skip(1) {
        let is_empty =
            tag.split_once('>').is_some_and(|(inside, _)| inside.ends_with('/') && !inside.contains(['"', '\'']));
        match tag.as_bytes().first() {
            Some(b'/') => level = level.saturating_sub(1),
            Some(b'!' | b'?') => {}
            _ if is_empty => {}
            _ => level += 1,
        }
        deepest = deepest.max(level);
    }
    deepest
}

type Listed = (ServerAddress, Server);

/// Returns the servers that can be read, and a description of each one that cannot.
fn parse(text: &str) -> anyhow::Result<(Vec<Listed>, Vec<String>)> {
    ensure!(depth(text) <= MAX_DEPTH, "it is nested more than {MAX_DEPTH} deep");
    // XML allows nothing before its declaration, but a pasted list often has a blank line there.
    let blank_lines = text[..text.len() - text.trim_start().len()].matches('\n').count();
    let document = Document::parse(text.trim_start()).context("it is not XML")?;
    let line_of = |item: Node| blank_lines + document.text_pos_at(item.range().start).row as usize;
    let items: Vec<Node> = document.descendants().filter(|node| is_called(node, "ServerItem")).collect();
    ensure!(!items.is_empty(), "it has no ServerItem, so it is not a list of servers");
    ensure!(items.len() <= MAX_SERVERS, "it has more than {MAX_SERVERS} servers");
    let mut servers = Vec::new();
    let mut faults = Vec::new();
    for item in items {
        match read(item) {
            Ok(server) => servers.push(server),
            Err(why) => faults.push(format!("line {}: {why}", line_of(item))),
        }
    }
    Ok((servers, faults))
}

fn is_called(node: &Node, name: &str) -> bool {
    node.tag_name().name().eq_ignore_ascii_case(name)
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
    let other_kind = field("emu").filter(|emulator| !emulator.eq_ignore_ascii_case("ACE"));
    let warning = other_kind.map(|emulator| format!("runs {emulator}, which acdream was not made for"));
    let about = [field("type"), field("status"), warning, field("description")].into_iter().flatten();
    let about: String = about.collect::<Vec<_>>().join(" · ").chars().take(LONGEST_DESCRIPTION).collect();
    let name = field("alias").or(field("name")).unwrap_or(address.to_string());
    let id = field("id").map(|id| id.to_lowercase());
    let description = Some(about).filter(|about| !about.is_empty());
    Ok((address, Server { name, id, description, accounts: Vec::new() }))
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
            (at.to_string(), server.description.clone(), server.accounts.len())
        };
        assert_eq!(
            settings.servers.iter().map(row).collect::<Vec<_>>(),
            [
                ("elder.example.org:9050".into(), Some("runs GDLE, which acdream was not made for".into()), 0),
                ("new.example.org:9010".into(), Some("PvE · Stable · Hunting & fishing.".into()), 1),
            ]
        );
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

    #[test]
    fn what_is_wrong_with_a_list_is_named() {
        let (servers, faults) = parse(&LIST.replace("9010", "none")).unwrap();
        assert!(servers.len() == 1 && faults[0].starts_with("line 3: \"none\" is no port"), "{faults:?}");
        let refusal = |text: &str| parse(text).unwrap_err().to_string();
        assert!(refusal("<html/>").contains("not a list of servers"));
        assert!(refusal(&LIST[..300]).contains("not XML"));
        assert!(["<a>", "<a b='/>'>"].iter().all(|tag| refusal(&tag.repeat(99_999)).contains("nested")));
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
