//! Diagnoses of small logs that are made for each test.

use super::*;
use acdream_engine::space::{CellId, Guid};
use proptest::prelude::*;
use std::io::Write;

fn report(log: impl AsRef<[u8]>) -> Report {
    try_report(log).unwrap()
}

fn try_report(log: impl AsRef<[u8]>) -> Result<Report, LogError> {
    let Input::Log(text) = open(std::io::Cursor::new(log.as_ref().to_vec()))? else { panic!("a capture") };
    Report::of(text)
}

fn kinds(log: &str) -> Vec<&'static str> {
    report(log).findings().iter().map(|finding| finding.kind.name()).collect()
}

/// A step north, from one cell of 0xA9B4 to another, that gets this far.
fn step(cells: [u32; 2], got: f32, hit: &str) -> String {
    let [from, to] = cells.map(|cell| CellId(0xA9B4_0000 + cell));
    format!(
        "[resolve] ent=0x50000001 in=(1.0,2.0,3.0) cell={from} tgt=(1.0,2.2,3.0) out=(1.0,{},3.0) cell={to} ok=True groundedIn=True cp=valid hit={hit} walkable=True\n",
        2.0 + got
    )
}

fn hit(object: u32) -> String {
    step([1, 1], 0.1, &format!("yes n=(0,-1,0) obj={object:#010X}"))
}

fn contact(object: u32, radius: f32) -> String {
    format!(
        "[resolve-bldg] obj={object:#010X} entityId=0x1 partIdx=0\n  src=0x02000001 hasPhys=true bspR={radius} vAabbR=7.14\n  entOrigin_lb=(1,2,3)\n  hitPoly: numVerts=2 plane=(0,-1,0,-4.5)\n    v0_local=(1,2,3)  v0_world=(1,2,9)\n    v1_local=( 1,2,3)  v1_world=(1,2,3)\n"
    )
}

fn blocked(object: u32, radius: f32) -> String {
    contact(object, radius) + &hit(object)
}

fn child_cell(parent: u32, child: u32, [old, new]: [u32; 2], cause: &str) -> String {
    format!("[child-cell] parent={parent:#X} child={child:#X} old={old:#X} new={new:#X} cause={cause}\n")
}

fn attached(parent: u32, child: u32) -> String {
    format!("equipment: attached child={child:#X} parent={parent:#X} location=RightHand placement=RightHandCombat\n")
}

fn armed(parent: u32, child: u32) -> String {
    child_cell(parent, child, [0, 1], "attach") + &attached(parent, child)
}

fn transit(from: u32, to: u32) -> String {
    format!("[cell-transit] {from:#X} -> {to:#X} pos=(1,2,3) reason=resolver\n")
}

const ASH: u32 = 0x5000_0001;
const BIRCH: u32 = 0x5000_0002;

#[test]
fn of_an_entitys_records_the_first_verdict_that_fits_wins() {
    let whole = "[entity-source] id=0x1102 entityId=0x1102 src=0x02000001 gfxObj=0x01000001 lb=0xA9B4FFFF state=0x0 flags=None\n";
    for (log, verdict) in [
        (hit(0x1100), None),
        (blocked(0x1100, 0.04).repeat(2) + &contact(0x1101, 5.0), Some(Verdict::X)),
        (blocked(0x1100, 0.04) + &contact(0x1100, 5.0), Some(Verdict::Mixed)),
        (blocked(0x1102, 5.0) + &contact(0x2200, 5.0), Some(Verdict::Y)),
        (blocked(0x1102, 5.0) + whole, Some(Verdict::Z)),
        (blocked(0x1100, 5.0).repeat(3) + &contact(0x1101, 5.0), Some(Verdict::Mixed)),
    ] {
        assert_eq!(report(&log).doorway.top_entity_records.verdict(), verdict, "{log}");
    }
    let tied = report([0x3300, 0x1100, 0x1100, 0x3300].map(|object| blocked(object, 5.0)).concat()).doorway;
    assert_eq!((tied.top_object.unwrap().0, tied.example.unwrap().contact.unwrap().1.source.part.0), (0x3300, 0x3300));
}

#[test]
fn a_tag_counts_in_a_powershell_error_and_not_in_the_midst_of_words() {
    let wrapped = hit(0x1100).replace("cp=valid ", "cp=valid \r\n");
    let block = format!(
        "client.exe : {wrapped}In Zeile:1 Zeichen:1\n+ client 2>&1\n+ ~~~~\n    + CategoryInfo : NotSpecified: ([resolve] ent:String)\n"
    );
    let report = report(format!(
        "[new-tag2]\n[Loud] a\n[1st] b\n[a]b\nsee [resolve] c\nAsh : [say] hello\n{block}equipment: attachedness\n"
    ));
    assert_eq!(Vec::from_iter(report.tags), [("new-tag2".into(), 1), ("resolve".into(), 1)]);
    assert_eq!((report.doorway.objects[0].first_line, report.unreadable_records.count), (7, 0));
}

#[test]
fn a_last_record_that_is_cut_anywhere_counts_under_its_tag_alone() {
    let before = blocked(0x1100, 5.0) + "[net-tick] in/s=1 q=0 at=(1, 2)\n";
    for last in [
        contact(0x1100, 0.0),
        hit(0x1100),
        attached(ASH, 7).replace("RightHandCombat", "Shield"),
        transit(1, 2),
        "[net-tick] in/s=2 q=1 at=(3, 4)\n".into(),
    ] {
        let whole = report(before.clone() + &last);
        let tag = last.find(']').map_or(19, |at| at + 1);
        assert!(!whole.truncated_last_record && report(before.clone() + last.trim_end()) == whole, "{last}");
        // A last field's key, cut before its `=`, cannot be told from a bare word.
        for length in
            (tag..last.len() - 1).filter(|length| !last[..*length].ends_with(" a") && !last[..*length].ends_with(" at"))
        {
            let cut = report(before.clone() + &last[..length]);
            assert!(cut.truncated_last_record && cut.tags == whole.tags, "{}", &last[..length]);
            assert_eq!((cut.doorway.resolve_hits, cut.doorway.top_object_records, cut.children.attachments), (1, 1, 0));
        }
    }
}

#[test]
fn what_is_no_log_is_refused_by_name() {
    let noise: Vec<u8> = (0..9000_u32).map(|index| (index.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    let tags: String = (0..20_000).map(|number| format!("[t{number}]\n")).collect();
    for (log, words) in [
        (&noise[..], "binary"),
        (&[0; 30], "binary"),
        (&[b"ok\n", &[b'a'; 5 << 20][..]].concat(), "line 2 is longer"),
        (b"[a] 1\r[b] 2\r", "carriage return"),
        (tags.as_bytes(), "different tags"),
    ] {
        assert!(try_report(log).unwrap_err().to_string().contains(words), "{words}");
    }
    assert_eq!(report(b"\x1b[31mred\x1b[0m \xFF\0\n[a] b\n").tags.len(), 1);
    assert_eq!(report(""), Report::default());
}

#[test]
fn a_child_that_stays_behind_is_found_by_any_sign_of_its_parents_crossing() {
    let missed = |log: String| -> Vec<_> {
        report(log)
            .children
            .crossings_not_followed
            .first
            .iter()
            .map(|crossing| (crossing.line, crossing.child.0))
            .collect()
    };
    let follow = |child, cells| child_cell(ASH, child, cells, "propagate");
    assert_eq!(missed(armed(ASH, 7) + &transit(1, 2) + &follow(7, [1, 2]) + &transit(2, 3)), [(5, 7)]);
    assert_eq!(
        missed(armed(ASH, 7) + &armed(ASH, 8) + &follow(8, [1, 2]) + &follow(8, [2, 3]) + &follow(7, [1, 3])),
        [(5, 7)]
    );
    assert_eq!(missed(armed(ASH, 7) + &step([1, 2], 0.2, "no")), [(3, 7)]);
    // Put away; held by someone who turns out not to be the local player; and with the probe off.
    assert_eq!(missed(armed(ASH, 7) + &child_cell(ASH, 7, [1, 0], "withdraw") + &transit(1, 2)), []);
    assert_eq!(
        missed(
            armed(BIRCH, 9)
                + &armed(ASH, 7)
                + &transit(1, 2)
                + &follow(7, [1, 2])
                + &transit(2, 3)
                + &follow(7, [2, 3])
        ),
        []
    );
    assert_eq!(missed("[local-player] id=0x50000001\n".to_owned() + &armed(BIRCH, 9) + &transit(1, 2)), []);
    assert_eq!(kinds(&(attached(ASH, 7) + &transit(1, 2))), ["probe-off"]);
}

#[test]
fn only_an_earlier_attach_line_of_the_same_pair_will_do() {
    let log = attached(0x7000_0001, 7)
        + &armed(0x7000_0001, 7)
        + &attached(0x8000_0002, 7)
        + &child_cell(ASH, 8, [1, 2], "propagate")
        + &attached(ASH, 8);
    let missing: Vec<_> =
        report(log).children.children_missing_line.iter().map(|missing| (missing.line, missing.parent_kind)).collect();
    assert_eq!(missing, [(1, ParentKind::Static), (4, ParentKind::Dynamic), (6, ParentKind::Player)]);
}

#[test]
fn lesser_faults_are_found_past_their_thresholds_and_not_before() {
    let pushing = step([1, 1], 0.0, "yes n=(0,-1,0) env");
    let pacing = step([1, 2], 0.2, "no") + &step([2, 1], 0.2, "no");
    let stroll = step([1, 1], 0.2, "no").repeat(20);
    for (log, expected) in [
        (pushing.repeat(29), &[][..]),
        (pushing.repeat(30), &["stuck"]),
        ("[transit-fail] mover=0x000F4251 STUCK-TICK reqLen=0.1\n".into(), &["stuck"]),
        (pacing.repeat(2), &[]),
        (pacing.repeat(3), &["flipping"]),
        ((pacing + &stroll).repeat(3), &[]),
        ((transit(1, 2) + &transit(2, 1)).repeat(3), &["flipping"]),
        (
            "[pes] fire script=0x33000A11 owner=0x1 hook=Sound\n[pes] load failed script=0x33000FFE: bad\n".into(),
            &["script"],
        ),
        (hit(0x1100) + &blocked(0x1100, 5.0) + &hit(0x1100) + &contact(0x1100, 5.0), &[]),
        (blocked(0x1100, 5.0) + &hit(0x1100) + &stroll, &["unmatched"]),
    ] {
        assert_eq!(kinds(&log), expected, "{log}");
    }
    assert_eq!(
        report(pushing.repeat(40))
            .stuck_movers
            .first
            .iter()
            .map(|stuck| (stuck.mover, stuck.steps))
            .collect::<Vec<_>>(),
        [(Guid(ASH), 40)]
    );
}

#[test]
fn a_finding_is_fixed_only_if_the_second_log_could_have_shown_it() {
    let outcomes = |before: &str, after: &str| -> Vec<_> {
        Change::between(&report(before), &report(after)).iter().map(|change| change.outcome).collect()
    };
    let stuck =
        |object, radius| (contact(object, radius) + &hit(object).replace("out=(1.0,2.1", "out=(1.0,2.0")).repeat(30);
    let doorway = stuck(0x1102, 5.0);
    let child = armed(BIRCH, 9) + &attached(ASH, 7);
    assert_eq!(outcomes(&doorway, &step([1, 1], 0.2, "no")), [Outcome::Fixed]);
    assert_eq!(outcomes(&doorway, &step([5, 5], 0.2, "no")), [Outcome::Unproven]);
    assert_eq!(outcomes(&doorway, &hit(0x1100)), [Outcome::Unproven]);
    assert_eq!(outcomes(&doorway, &stuck(0x2200, 0.0)), [Outcome::Remains]);
    assert_eq!(outcomes(&doorway, &step([1, 1], 0.0, "no").repeat(30)), [Outcome::Unproven, Outcome::New]);
    assert_eq!(outcomes(&child, &armed(ASH, 7)), [Outcome::Fixed]);
    assert_eq!(outcomes(&child, &attached(ASH, 7)), [Outcome::Unproven, Outcome::New]);
}

fn busy_log() -> String {
    let interrupted = blocked(0x1100, 5.0).replace("\n  entOrigin", "\nwarning: déjà vu\n[say] hello\n  entOrigin");
    [armed(ASH, 7), interrupted, transit(1, 2), blocked(0x1101, 0.0), attached(BIRCH, 9)].concat()
}

#[test]
fn every_way_of_saving_a_log_gives_the_same_report() {
    let log = busy_log();
    let crlf = busy_log().replace('\n', "\r\n");
    let wide =
        |order: fn(u16) -> [u8; 2]| format!("\u{FEFF}{crlf}").encode_utf16().flat_map(order).collect::<Vec<u8>>();
    let zip = |bytes: &[u8]| {
        let mut zipper = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        zipper.write_all(bytes).and_then(|()| zipper.finish()).unwrap()
    };
    let in_parts = [zip(&log.as_bytes()[..99]), zip(&log.as_bytes()[99..])].concat();
    let zipped = zip(log.as_bytes());
    assert_eq!((report(&log).doorway.top_entity_records.all, report(&log).unreadable_records.count), (2, 0));
    for saved in [
        crlf.as_bytes(),
        format!("\u{FEFF}{log}").as_bytes(),
        &wide(u16::to_le_bytes),
        &wide(u16::to_be_bytes),
        &zip(&wide(u16::to_le_bytes)),
        &in_parts,
        &[&zipped[..], &[0; 512]].concat(),
        &[&vec![0; 5 << 20], log.as_bytes()].concat(),
        log.replace("\nequipment", "\n\u{FEFF}equipment").as_bytes(),
    ] {
        assert_eq!(report(saved), report(&log));
    }
    assert_eq!(report([wide(u16::to_le_bytes), vec![b'[']].concat()).doorway, report(&log).doorway);
}

#[test]
fn colours_times_and_indentation_make_no_difference() {
    let log = busy_log();
    for prefix in [
        "\x1b[0m",
        "    ",
        "\t",
        "> ",
        "2027-01-02T14:12:53.1234567Z ",
        "[14:12:53 INF] ",
        "[  12.345678] ",
        "1/2/2027 2:12:53 PM - ",
        "\x1b[2m2027-01-02T14:12:53Z\x1b[0m \x1b[32m INFO\x1b[0m acdream::probe: ",
        "[2027-01-02 14:12:53.123] [info] ",
        "Jan 02 14:12:53 desk acdream[4242]: ",
        "client  | ",
        "gate\tRun the client\t2027-01-02T14:12:53.1234567Z ",
        "client: ",
    ] {
        let dressed: String = log.lines().map(|line| format!("{prefix}{line}\n")).collect();
        assert_eq!(report(dressed), report(&log), "{prefix}");
    }
    let coloured = log.replace('[', "\x1b[1;32m[").replace(']', "]\x1b(B\x1b[m").replace('\n', "\x1b[0m\x1b[K\r\n");
    assert_eq!(report(coloured), report(&log));
    assert_eq!(report(format!("[info] {}", transit(1, 2))), report(transit(1, 2)));
}

#[test]
fn a_name_in_brackets_is_not_taken_for_the_tag() {
    let log = busy_log();
    let plain = report(&log);
    for (prefix, name) in [
        ("12:00:01.123 [main] INFO ", "main"),
        ("[acdream] ", "acdream"),
        ("2027-01-02 12:00:01 [INFO] [client] ", "client"),
        ("[acdream] [worker-2] 12:00:01 [info] probe: ", "acdream"),
    ] {
        let dressed: String = log.lines().map(|line| format!("{prefix}{line}\n")).collect();
        let mut found = report(dressed);
        // A line with no tag of its own cannot be told from a record under that name.
        found.tags.remove(name);
        assert_eq!(found, plain, "{prefix}");
    }
    for chat in ["Birch 1:00 ", "Birch: ", "chat: ", "Birch says, \"", "\"1:00 ", "text=1 ", "[say] ", "[chat] 1:00 "] {
        let tags = report(format!("[main] {chat}{}", transit(1, 2))).tags;
        assert!(!tags.contains_key("cell-transit"), "{chat}");
    }
}

#[test]
fn a_record_that_is_only_quoted_does_not_count() {
    for before in [
        "chat: ",
        "14:12:53 chat: Birch 1:00 ",
        "ash: Birch 1:00 ",
        "Birch says, \"1:00 ",
        "1:00 Birch waves ",
        "      wielder: ",
    ] {
        assert!(report(format!("{before}{}", transit(1, 2))).tags.is_empty(), "{before}");
    }
    assert_eq!(Vec::from_iter(report(format!("[say] {}", transit(1, 2))).tags), [("say".into(), 1)]);
}

#[test]
fn what_cannot_be_read_is_counted_and_is_a_finding() {
    let healthy = armed(ASH, 7).repeat(40);
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let after = |more: &[u8]| [healthy.as_bytes(), more].concat();
    let mut zipper = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    let zipped = zipper.write_all(healthy.as_bytes()).and_then(|()| zipper.finish()).unwrap();
    for (log, line, count, words) in [
        (after(&wide(&attached(ASH, 8).repeat(2))), 81, 3, "3 lines could not be read as text"),
        (after(b"chat: caf\xE9\n"), 81, 1, "as text"),
        (after(b"\0\0\0\0[a] b\n"), 81, 1, "as text"),
        ([wide(&format!("\u{FEFF}{healthy}")), armed(ASH, 8).into()].concat(), 81, 1, "as text"),
        (after(b"equipment: attached child=0x\n"), 81, 1, "1 record could not be read whole"),
        (after(b"equipment: attached child=0x"), 81, 1, "the last record is cut off"),
        (after(b"[child-ce"), 81, 1, "the last record is cut off"),
        (zipped[..zipped.len() - 4].into(), 80, 1, "the compressed data is cut off"),
    ] {
        let report = report(log);
        let findings = report.findings();
        assert!(findings.len() == 1 && findings[0].summary.contains(words), "{words}: {findings:?}");
        assert_eq!((findings[0].line, report.count_of(FindingKind::Unreadable)), (line, count), "{words}");
        assert_eq!(report.children.attachments, 40);
    }
    let short = [armed(ASH, 7).into(), wide(&healthy)].concat();
    assert!(try_report(short).unwrap_err().to_string().starts_with("line 3 has NUL bytes"));
}

#[test]
fn a_child_in_cell_zero_is_a_finding() {
    let log = child_cell(ASH, 7, [0, 0], "attach") + &attached(ASH, 7) + &child_cell(ASH, 7, [0, 0], "propagate");
    assert_eq!(kinds(&log), ["child", "child"]);
    assert_eq!(report(&log).children.child_verdict, Some(ChildVerdict::Failing));
    assert_eq!(kinds(&(armed(ASH, 7) + &child_cell(ASH, 7, [1, 0], "withdraw"))), [""; 0]);
}

#[test]
fn each_attachment_needs_a_line_of_its_own() {
    let attach = child_cell(ASH, 7, [0, 1], "attach");
    let delete = child_cell(ASH, 7, [1, 0], "delete");
    assert_eq!(kinds(&(armed(ASH, 7) + &delete + &attached(ASH, 7))), ["child"]);
    assert_eq!(kinds(&(armed(ASH, 7) + &attached(ASH, 7))), ["child"]);
    assert_eq!(kinds(&(attach.clone() + &delete + &attached(ASH, 7))), ["child"]);
    assert_eq!(kinds(&(attach.repeat(2) + &attached(ASH, 7).repeat(2) + &delete + &armed(ASH, 7))), [""; 0]);
}

#[test]
fn what_happens_while_the_probe_is_off_is_not_judged() {
    let early = attached(ASH, 7) + &attached(BIRCH, 9) + &transit(1, 2) + &transit(2, 3);
    let follow = child_cell(ASH, 7, [3, 4], "propagate");
    let switched_on = "[child-probe] on=true\n".to_owned() + &child_cell(ASH, 7, [0, 3], "attach");
    for log in [
        early.clone() + &transit(3, 4) + &follow,
        early.clone() + &switched_on + &transit(3, 4) + &follow,
        armed(ASH, 7) + "[child-probe] on=false\n" + &early + &switched_on,
    ] {
        assert_eq!((kinds(&log), report(&log).children.attachments_not_judged), (vec![], 2), "{log}");
        assert_eq!(kinds(&(log + &attached(ASH, 8))), ["child"]);
    }
    // Nothing here shows that the probe was off at first.
    assert_eq!(kinds(&(attached(ASH, 7) + &armed(BIRCH, 9))), ["child"]);
}

#[test]
fn bots_that_share_a_log_are_judged_apart() {
    let named = |player: u32| format!("[local-player] id={player:#X}\n");
    let of = |bot: u16, lines: String| lines.replace('\n', &format!(" bot={bot}\n"));
    let walk = |cells: [u32; 2]| transit(cells[0], cells[1]) + &child_cell(ASH, 7, cells, "propagate");
    let arrive = |player, item| named(player) + &transit(0, 1) + &armed(player, item);

    let start = arrive(ASH, 7) + &of(2, arrive(BIRCH, 9) + &armed(ASH, 7));
    assert_eq!(kinds(&(start.clone() + &of(1, walk([1, 2]) + &walk([2, 3])))), [""; 0]);
    assert_eq!(kinds(&(start.clone() + &of(1, transit(1, 2)))), ["crossing"]);
    assert_eq!(kinds(&(start + &of(2, transit(1, 2)))), ["crossing"]);
    assert_eq!(kinds(&(of(1, child_cell(ASH, 7, [0, 1], "attach")) + &of(2, attached(ASH, 7)))), ["child"]);
    let passing: String = (1..9).map(|bot| of(bot, if bot % 2 == 0 { transit(1, 2) } else { transit(2, 1) })).collect();
    assert_eq!(kinds(&passing), [""; 0]);

    // With no `bot=`, a crossing is put down only to a player who has just been named.
    let start = arrive(ASH, 7) + &arrive(BIRCH, 9);
    assert_eq!(kinds(&(start.clone() + &walk([1, 2]) + &walk([2, 3]))), [""; 0]);
    assert_eq!(kinds(&(start + &named(BIRCH) + &transit(1, 2))), ["crossing"]);
}

#[test]
fn a_damaged_second_log_proves_no_fix() {
    let before = report(armed(BIRCH, 9) + &attached(ASH, 7));
    let changes = Change::between(&before, &report(armed(ASH, 7) + "equipment: attached chi"));
    assert_eq!(Vec::from_iter(changes.iter().map(|change| change.outcome)), [Outcome::Unproven; 2]);
}

proptest! {
    #![proptest_config(acdream_tests::mutation::seeded(500))]
    /// A byte at a time, no line is ever whole in a piece, so none is taken by a short cut.
    #[test]
    fn repeated_contacts_give_the_entries_that_single_lines_give(
        records in prop::collection::vec((0..6u32, 0..8), 1..24),
        cut in 0..400usize,
    ) {
        let mut log = String::new();
        for (object, form) in records {
            let record = blocked(0x1100 + object, 5.0);
            log += &match form {
                0 => record.replace('\n', "\r\n"),
                1 => record.replace("\n  entOrigin", "\n[say] hello\n  entOrigin"),
                2 => record.replace("numVerts=2", "numVerts=3"),
                3 => record.replace("  src=", "\x1B[0m  src=\0"),
                _ => record,
            };
        }
        log.truncate(log.len().saturating_sub(cut));
        let read = |piece| {
            let mut scanner = Scanner::default();
            let mut entries = Vec::new();
            let mut take = |entry: Entry<'_>| {
                entries.push((entry.line, entry.tag.to_vec(), entry.text.to_vec(), entry.is_cut));
                Ok::<_, LogError>(())
            };
            for chunk in log.as_bytes().chunks(piece) {
                scanner.feed(chunk, &mut take)?;
            }
            scanner.finish(&mut take)?;
            Ok::<_, LogError>((entries, scanner.tags(), scanner.lines(), scanner.unreadable_lines))
        };
        prop_assert_eq!(read(usize::MAX)?, read(1)?);
    }

    #[test]
    fn a_damaged_log_reads_the_same_in_any_pieces(changes in prop::collection::vec(any::<(usize, u8)>(), 0..8), piece in 1..300usize) {
        let mut log = busy_log().into_bytes();
        let length = log.len();
        for (offset, byte) in changes {
            log[offset % length] = byte;
        }
        let read = |piece| {
            let mut scanner = Scanner::default();
            let mut analysis = Analysis::default();
            for chunk in log.chunks(piece) {
                scanner.feed(chunk, &mut |entry| analysis.take(entry))?;
            }
            scanner.finish(&mut |entry| analysis.take(entry))?;
            let report = analysis.report(&scanner);
            Ok::<_, LogError>(format!("{report:?} {:?}", report.findings()))
        };
        prop_assert_eq!(read(piece)?, read(length)?);
    }
}
