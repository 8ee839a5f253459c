//! The sandbox's characters from one run to the next.

use acdream_engine::sandbox::{CharacterFile, Server, ServerError};
use acdream_tests::bots::Rig;
use acdream_tests::simulation::sandbox_blocks;
use std::path::Path;
use std::time::{Duration, SystemTime};

/// One run of a program that keeps its characters.
struct Run {
    rig: Rig,
    file: CharacterFile,
}

impl Run {
    fn open(path: &Path, start: Option<&str>) -> Self {
        let blocks = sandbox_blocks();
        let mut server = Server::new(&blocks, start.map(|text| text.parse().unwrap()), 7).unwrap();
        let mut file = CharacterFile::open(path.into()).unwrap();
        server.restore(&mut file, &blocks).unwrap();
        Self { rig: Rig::against(server, blocks.into(), Default::default()), file }
    }

    fn server(&mut self) -> &mut Server {
        &mut self.rig.runner.transport.server
    }

    fn play(mut self, script: &str) -> Self {
        self.rig.lua(script).unwrap();
        self
    }

    fn save_at(mut self, time: SystemTime) {
        self.rig.runner.transport.server.save(&mut self.file, time).unwrap();
    }

    fn save(self) {
        self.save_at(SystemTime::now());
    }
}

const AN_EVENING: &str = r#"
    assert(login("birch") and bot:friend("Birch") and bot:use("Lifestone"))
    for _, ware in ipairs({ "Sack", "Journal", "Helm" }) do assert(bot:buy("Smith", ware)) end
    assert(bot:put("Journal", "Sack") and bot:write("Journal", "Café") and bot:inscribe("Helm", "Dented"))
    assert(bot:equip("Helm") and bot:shortcut(3, "Wand") and bot:forget("Heal Self I"))
    assert(bot:use("Portal to the Crypt") and bot:loot(assert(bot:attack("Grave Robber"))))
    assert(bot:raise("Strength") and bot:cast("Strength Self I"))
    assert(bot:create_character("Cedar", { gender = "Female" }))
    assert(bot:switch_character("Ash"))
"#;

const THE_NEXT_MORNING: &str = r#"
    assert(#bot:characters() == 2 and bot:switch_character("Ash"))
    local sheet = bot:sheet()
    assert(sheet.unspent == 190 and sheet.pyreals == 414 and sheet.shortcuts[3] == "Wand")
    assert(#bot:me().spells == 4 and bot:me().enchantments[1] == "Strength Self I")
    assert(bot:find("Helm").equipped and bot:examine("Helm").inscription == "Dented")
    assert(bot:find("Journal").keeper == bot:find("Sack").id and bot:read("Journal")[2] == "Café")
    assert(bot:company().friends[1].name == "Birch")
    assert(bot:me().cell:find("^0x0125"), bot:me().cell)
    assert(bot:recall("lifestone") and bot:find("Lifestone").distance < 3)
    assert(bot:switch_character("Cedar"))
"#;

#[test]
fn a_character_comes_back_with_all_that_it_had() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/sandbox.characters");
    Run::open(&path, None).play(AN_EVENING).save();

    assert!(!std::fs::read(&path).unwrap().windows(6).any(|bytes| bytes == b"secret"));
    assert_eq!(Run::open(&path, None).server().provide_character("CEDAR", "birch").unwrap(), "ash");
    Run::open(&path, None).play(THE_NEXT_MORNING);
    Run::open(&path, Some("0xA9B40019 [80 4 94]")).play("assert(bot:me().cell == '0xA9B40019')");
}

#[test]
fn a_character_that_was_asked_for_by_name_is_listed_with_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sandbox.characters");
    Run::open(&path, None).play("assert(bot:me().name == 'Ash')").save();
    let mut run = Run::open(&path, None);
    assert_eq!(run.server().provide_character(" mcDuff the Red", "Ash").unwrap(), "Ash");
    run.play("assert(bot:switch_character('McDuff the Red') and bot:buy('Smith', 'Helm'))").save();

    let mut run = Run::open(&path, None);
    run.server().provide_character("mcduff the red", "Ash").unwrap();
    run.play(
        "assert(#bot:characters() == 2 and bot:switch_character('McDuff the Red'))
         assert(bot:me().name == 'McDuff the Red' and bot:find('Helm').keeper == bot:me().id)",
    );
}

#[test]
fn a_character_is_not_made_with_a_bad_name_or_in_a_full_account() {
    let mut server = Server::new(&sandbox_blocks(), None, 7).unwrap();
    for name in [" ", "李", "A\nB", &"a".repeat(51)] {
        assert!(matches!(server.provide_character(name, "ash"), Err(ServerError::CharacterName)), "{name}");
    }
    for number in 1..=11 {
        server.provide_character(&format!("Ash{number}"), "ash").unwrap();
    }
    assert!(matches!(server.provide_character("Elm", "ash"), Err(ServerError::NoFreeSlot(_))));
    assert_eq!(server.provide_character("Ash11", "ash").unwrap(), "ash");
}

#[test]
fn a_file_of_version_1_opens_whole() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("stored/version-1.characters");
    Run::open(&path, None).play(THE_NEXT_MORNING);
}

#[test]
fn two_programs_at_once_keep_each_others_characters() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sandbox.characters");
    Run::open(&path, None)
        .play("assert(bot:cast('Strength Self I') and login('birch'):cast('Strength Self I'))")
        .save();
    let mut second = Run::open(&path, None);
    let birch = second.rig.add_bot("birch");
    second.rig.ask(&birch, serde_json::json!({ "verb": "drop", "item": "Pyreal" })).unwrap();
    Run::open(&path, None).play("assert(bot:buy('Smith', 'Helm'))").save();
    second.save();
    Run::open(&path, None).play("assert(bot:find('Helm') and login('birch'):sheet().pyreals == 0)");
}

#[test]
fn a_deleted_character_can_be_restored_for_an_hour() {
    for (minutes_ago, characters) in [(50, 2), (70, 1)] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("sandbox.characters");
        let run = Run::open(&path, None).play(
            "assert(bot:create_character('Cedar') and bot:switch_character('Ash') and bot:delete_character('Cedar'))",
        );
        run.save_at(SystemTime::now() - Duration::from_mins(minutes_ago));
        Run::open(&path, None).play(&format!("assert(#bot:characters() == {characters})"));
    }
}

#[test]
fn one_who_left_while_dying_comes_back_alive() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sandbox.characters");
    let mut run = Run::open(&path, None);
    let bot = run.rig.add_bot("ash");
    let pool = run.rig.pool();
    let dying = acdream_engine::script::Script::new("die.lua", "bot:die()").unwrap();
    let waiting = acdream_engine::script::Script::new("wait.lua", "assert(bot:wait_for('died', 5))").unwrap();
    run.rig.run(async {
        tokio::select! {
            biased;
            _ = dying.run(&pool, &bot) => panic!("it should still be falling"),
            result = waiting.run(&pool, &bot) => result.unwrap(),
        }
    });
    run.save();
    Run::open(&path, None).play("assert(bot:me().vitals.health.now > 0 and bot:walk_to('Smith'))");
}

#[test]
fn a_damaged_or_later_file_is_refused_and_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sandbox.characters");
    let mut run = Run::open(&path, None).play("");
    let good = include_bytes!("../../stored/version-1.characters");
    let changed = |at: usize| {
        let mut bytes = good.to_vec();
        bytes[at] ^= 2;
        bytes
    };
    let cuts = (0..good.len()).step_by(61).map(|length| (good[..length].to_vec(), "damaged"));
    let flips = (24..good.len()).step_by(61).map(|at| (changed(at), "damaged"));
    for (bytes, cause) in cuts.chain(flips).chain([(changed(20), "format version 3, from a later release")]) {
        std::fs::write(&path, &bytes).unwrap();
        let opening = CharacterFile::open(path.clone()).err().unwrap().to_string();
        let saving = run.rig.runner.transport.server.save(&mut run.file, SystemTime::now()).unwrap_err().to_string();
        assert!(opening.contains(cause) && opening.contains("sandbox.characters") && saving == opening, "{opening}");
        assert_eq!(std::fs::read(&path).unwrap(), bytes);
    }
}

#[test]
fn titles_contracts_and_a_house_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("characters");
    let first = r#"
        assert(bot:use("Herald") and bot:title("Friend of the Crossroads"))
        assert(bot:command("@ci writ") and bot:command("@ci pyreal 25000"))
        assert(bot:walk_to("0xA9B40019 [90 20 94]") and bot:buy_house("Cottage Sign") and bot:pay_rent("Cottage Sign"))
    "#;
    Run::open(&path, None).play(first).save();
    Run::open(&path, None).play(
        r#"assert(bot:title().shown == "Friend of the Crossroads" and #bot:contracts() == 2 and bot:house().rent[1].paid == 500)"#,
    );
}
