//! `query` and `report` over many files, and what `query` can print.

use super::conversation::{Conversation, Side, report};
use super::{BLOCKED, failure, json_lines, run, text};
use acdream_engine::capture::{Capture, MessageOrder, Names, Tap};
use acdream_engine::wire::Node;
use acdream_tests::corpus;
use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::Path;

const WALK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/contract/files/walk.pcap");

fn undecodable(name: &str) -> Vec<u8> {
    let mut talk = Conversation::new();
    talk.log_in(name);
    talk.payload(Side::Server, b"\x99\x99\0\0");
    talk.payload(Side::Server, &b"\x47\xF7\0\0\x01\x02\x03"[..4 + name.len() % 3]);
    talk.file
}

/// A folder with a log, a capture, an archive of both, and files of other kinds.
fn collection() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("b")).unwrap();
    for (name, contents) in [("a.log", BLOCKED.into()), ("b/c.pcap", undecodable("Ash")), ("b/d.png", vec![1; 99])] {
        std::fs::write(folder.path().join(name), contents).unwrap();
    }
    let mut archive = zip::ZipWriter::new(std::fs::File::create(folder.path().join("e.zip")).unwrap());
    for (name, contents) in
        [("f/g.pcap", undecodable("Birch")), ("h.log", BLOCKED.into()), ("notes.txt", "hello".into())]
    {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(&contents).unwrap();
    }
    archive.finish().unwrap();
    folder
}

fn within(folder: &Path, arguments: &[&str]) -> (Option<i32>, String, String) {
    let output = assert_cmd::cargo::cargo_bin_cmd!("logscope").current_dir(folder).args(arguments).output().unwrap();
    let [out, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap().replace('\\', "/"));
    (output.status.code(), out, errors)
}

#[test]
fn folders_and_archives_are_searched_in_order_and_what_fails_to_decode_is_grouped() {
    let folder = collection();
    let (code, out, errors) = within(folder.path(), &["query", "a.log", "b", "e.zip", "hit=yes or [PlayerCreate]"]);
    let files: Vec<&str> = out.lines().map(|line| line.split_once(':').unwrap().0).collect();
    assert_eq!((code, files), (Some(0), vec!["a.log", "b/c.pcap", "e.zip/f/g.pcap", "e.zip/h.log"]), "{errors}");
    assert!(
        errors.contains("2 × s2c 0x9999: no known ServerMessage (in 2 files, first at frame 4 of b/c.pcap)"),
        "{errors}"
    );
    assert!(errors.contains("2 × s2c 0xF747: object_id: the bytes end too soon"), "{errors}");

    let (code, out, errors) = within(folder.path(), &["report", "."]);
    assert!(code == Some(0) && out.contains("== In all: 2 logs, and 2 captures with 10 messages."), "{out}");
    assert!(out.contains("Not decoded: 4 messages.") && errors.contains("passed over 2 other files"), "{out} {errors}");
    let (_, out, _) = within(folder.path(), &["report", "e.zip", "--json"]);
    assert!(out.starts_with(r#"{"file":"e.zip/f/g.pcap","frames":5,"#) && out.lines().count() == 3, "{out}");
    assert!(within(folder.path(), &["packets", "e.zip/f/g.pcap"]).1.contains("Birch"));
    assert!(within(folder.path(), &["packets", "e.zip"]).2.contains("ARCHIVE/MEMBER"));
}

#[test]
fn a_file_that_cannot_be_read_fails_the_command_and_not_the_others() {
    let folder = collection();
    std::fs::write(folder.path().join("b/broken.zip"), b"PK\x03\x04 and no more").unwrap();
    let (code, out, errors) = within(folder.path(), &["query", ".", "hit=yes", "--count"]);
    assert!(code == Some(1) && out == "2\n" && errors.contains("broken.zip: the zip archive is damaged"), "{errors}");
    assert!(
        within(folder.path(), &["query", "a.log", "absent.log", "hit=yes"]).2.contains("there is no file absent.log")
    );
    assert!(within(folder.path(), &["query", "a.log", "b", "hti=yes"]).2.contains("no record has a field `hti`"));
}

#[test]
fn much_output_from_many_files_keeps_its_order() {
    let folder = tempfile::tempdir().unwrap();
    let log =
        |file: u32| (0..file % 3 * 15_000 + 1).map(move |line| format!("[x] file={file} line={line} {:70}\n", ""));
    for file in 10..22 {
        std::fs::write(folder.path().join(file.to_string()), log(file).collect::<String>()).unwrap();
    }
    let expected = (10..22).flat_map(|file| log(file).map(move |line| format!("./{file}:{line}")));
    assert!(within(folder.path(), &["query", ".", "[x]"]).1 == expected.collect::<String>());
}

#[test]
fn matches_have_context_and_can_be_counted() {
    let log: String =
        (1..=12).map(|step| format!("[x] n={step} half={} at=({step},0,{})\n", step % 2, step * 2)).collect();
    let steps = |options: &[&str]| {
        let out = text(&[&["query", "-", "n=3,5,11"], options].concat(), log.clone());
        out.lines().map(|line| line.split([' ', '=']).nth(2).unwrap_or(line)).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(steps(&["-C", "1"]), "2 3 4 5 6 -- 10 11 12");
    assert_eq!(steps(&["-B", "5"]), "1 2 3 4 5 6 7 8 9 10 11");
    assert_eq!(steps(&["-A", "1"]), "3 4 5 6 -- 11 12");
    let records = json_lines(&["query", "-", "n=2", "-B", "1"], log.clone());
    assert!(records[0]["context"] == true && records[1].get("context").is_none());
    assert_eq!(text(&["query", "-", "at.z>20", "--count"], log.clone()), "2\n");
    assert_eq!(text(&["query", "-", "n>1", "--count-by", "half,tag"], log.clone()), "6  0  x\n5  1  x\n");
    assert_eq!(
        text(&["query", "-", "n=4", "--count-by", "at.z", "--json"], log.clone()),
        "{\"count\":1,\"fields\":{\"at.z\":\"8\"}}\n"
    );
    assert!(failure(&["query", "-", "n>1", "--count-by", "hlaf"], log).contains("no record has a field `hlaf`"));
}

const TRACES: &str = "\
starting
System.NullReferenceException: no object
   at Game.Tick() in Game.cs:line 7
   --- End of inner exception stack trace ---
   at Program.Main()
going on
thread 'main' panicked at src/a.rs:1:2:
the reason
stack backtrace:
   0: unwind
             at ./src/a.rs:1:2
done
";

#[test]
fn a_stack_trace_stays_with_its_line() {
    let lines: Vec<&str> = TRACES.split_inclusive('\n').collect();
    for (filter, range) in
        [("Exception", 1..5), ("Program.Main", 1..5), ("panicked", 6..11), ("unwind", 6..11), ("going", 5..6)]
    {
        assert_eq!(text(&["query", "-", filter], TRACES), lines[range].concat(), "{filter}");
        assert_eq!(text(&["query", "-", filter, "--count"], TRACES), "1\n");
    }
}

#[test]
fn any_number_of_tags_can_be_searched() {
    let log: String = (0..10_100).map(|tag| format!("[tag-{tag}] a=1\n")).collect();
    assert_eq!(text(&["query", "-", "a=1", "--count"], log), "10100\n");
}

/// Twice denied, a filter has no word that a search could look for, and so every record is tried.
#[track_caller]
fn assert_same_as_trying_all(path: &str, filter: &str) -> usize {
    let [quick, slow] = [filter, &format!("!(!({filter}))")].map(|filter| run(&["query", path, filter, "--json"], ""));
    assert!(
        quick == slow,
        "{path} {filter}: {} bytes against {}; {:?}",
        quick.stdout.len(),
        slow.stdout.len(),
        String::from_utf8(quick.stderr)
    );
    quick.stdout.len()
}

#[test]
fn passing_over_a_log_misses_nothing() {
    let powershell = "app : [pes] wrapped=Rare\nword\nAt line:1 char:1\n+ app\n    + CategoryInfo : x\n";
    let stamped: String = BLOCKED.lines().map(|line| format!("12:00:01 INFO {line}\r\n")).collect();
    let long = format!("[long] {} Rareword\n", "x".repeat(300_000));
    let rarities = [BLOCKED, TRACES, powershell, &stamped, "[say] Rare\x1b[1mword\n", "[say] déjà vu\n", &long];
    let mut log = Vec::new();
    for round in 0..30 {
        for line in 0..1100 + round * 37 {
            writeln!(log, "[cell-transit] 0x1 -> 0x2 pos=({line},2,3) reason=resolver").unwrap();
        }
        log.extend(rarities[round % rarities.len()].as_bytes());
        if round == 20 {
            log.extend(b"caf\xE9\n");
        }
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, log).unwrap();
    for filter in [
        "rareword",
        "v2_world~13",
        "0x80000001 or 0x7",
        "program.main",
        "exception",
        "/unw.nd/",
        "[say]",
        "bspR<6.5",
        "pos.x=2100",
    ] {
        assert!(assert_same_as_trying_all(file.path().to_str().unwrap(), filter) > 0, "{filter}");
    }
}

/// Tries words, ids and fields that the capture's own text has, each by itself.
fn assert_sieve_misses_nothing(path: &str, every: usize) {
    let listing = text(&["packets", path], "");
    let is_simple = |word: &&str| {
        word.len() > 2 && word.chars().all(|letter| letter.is_ascii_alphanumeric() || "_=".contains(letter))
    };
    let fields = listing.split_whitespace().filter(|field| !field.starts_with("frame=") && !field.ends_with('='));
    let words = listing.split(|letter: char| !letter.is_ascii_alphanumeric());
    let filters: BTreeSet<&str> = fields
        .chain(words)
        .filter(is_simple)
        .filter(|word| !["and", "not"].contains(&word.to_lowercase().as_str()))
        .collect();
    for filter in filters.into_iter().step_by(every).chain([
        "t>1.5 frame<=40",
        "opcode=0xF7B1 !dir=s2c",
        "name~/^inn/",
        "origin.z>0",
    ]) {
        assert_same_as_trying_all(path, filter);
    }
}

#[test]
fn passing_over_messages_misses_nothing() {
    assert_sieve_misses_nothing(WALK, 23);
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn passing_over_aces_messages_misses_nothing() {
    for name in ["social", "magic", "vendor"] {
        assert_sieve_misses_nothing(&corpus::path(&format!("net/{name}.pcap")).to_string_lossy(), 61);
    }
}

fn add_names(node: &Node, names: &mut BTreeSet<String>) {
    let inner: Vec<&Node> = match node {
        Node::Named(_, name) => {
            return names.extend(name.split(" | ").filter(|part| !part.starts_with("0x")).map(String::from));
        }
        Node::Struct(fields) => {
            names.extend(fields.iter().map(|(name, _)| name.to_string()));
            fields.iter().map(|(_, field)| field).collect()
        }
        Node::List(items) => items.iter().collect(),
        Node::Map(entries) => entries.iter().flat_map(|(key, value)| [key, value]).collect(),
        _ => Vec::new(),
    };
    for node in inner {
        add_names(node, names);
    }
}

/// A search passes over a message whose kind cannot have a word, so a name that is not listed would never be found.
#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn every_name_in_aces_messages_is_in_the_vocabulary_of_its_kind() {
    let names = Names::default();
    let mut kinds = BTreeMap::new();
    let files = ["net", "play"].into_iter().flat_map(|folder| std::fs::read_dir(corpus::path(folder)).unwrap());
    for path in files.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|own| own == "pcap"))
    {
        let mut tap = Tap::new(MessageOrder::Completion);
        for frame in Capture::open(&path).unwrap().map(Result::unwrap) {
            for decoded in
                tap.handle_datagram(frame.time, &frame.datagram.unwrap()).into_iter().map(|heard| heard.decode())
            {
                let message = decoded.message.unwrap();
                let begin = || (names.vocabulary(&message), BTreeSet::new());
                add_names(
                    &names.fields(&message),
                    &mut kinds.entry((decoded.direction, decoded.name)).or_insert_with(begin).1,
                );
            }
        }
    }
    assert!(kinds.len() > 100);
    for (kind, (vocabulary, seen)) in kinds {
        assert_eq!(seen.iter().find(|name| !vocabulary.iter().any(|word| word == *name)), None, "{kind:?}");
    }
}

#[test]
fn a_capture_and_its_log_come_in_one_order() {
    let mut talk = Conversation::new();
    talk.log_in("Ash");
    for x in [11.0, 14.0] {
        talk.wait(3);
        talk.action(report(0xA9B4_0019, x));
        talk.now += 1.5;
        talk.payload(Side::Server, &acdream_tests::traffic::announcement(&format!("after {x}")));
        talk.now -= 1.5;
    }
    let step = |x: u32, clock: &str| format!("[step] out=({x}.000,20.000,30.000){clock}\n");
    let by_lines: String = (10..=15).map(|x| step(x, "")).collect();
    let by_ticks: String = [(10, 0), (11, 90), (12, 91), (13, 92), (14, 180), (15, 400)]
        .map(|(x, tick)| step(x, &format!(" tick={tick}")))
        .concat();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("play.pcap"), &talk.file).unwrap();
    let order = |log: &str| {
        std::fs::write(folder.path().join("play.log"), log).unwrap();
        let (_, out, errors) = within(
            folder.path(),
            &["query", "--merge", "play.log", "play.pcap", "tag=step,AutonomousPosition,ServerMessage"],
        );
        let heads = out.lines().filter(|line| line.starts_with('['));
        heads
            .map(|line| if line.starts_with("[step]") { &line[12..14] } else { &line[1..2] })
            .collect::<Vec<_>>()
            .join(" ")
            + " "
            + &errors
    };
    assert!(order(&by_lines).starts_with("10 11 A 12 S 13 14 15 A S merged by 3 events"), "{}", order(&by_lines));
    assert!(order(&by_ticks).starts_with("10 11 A 12 13 S 14 A S 15 merged by 3 events"), "{}", order(&by_ticks));
    let by_clock = format!("01:00:04 {}01:00:07 {}", step(77, ""), step(78, ""));
    assert!(
        order(&by_clock).starts_with("A 77 S A 78 S the log and the capture share no event"),
        "{}",
        order(&by_clock)
    );
    assert!(order(&step(77, "")).contains("are they of one play?"));
}
