//! The interface, worked by keys and the mouse.

use super::app::App;
use super::indexer::Indexer;
use super::log::Log;
use super::reader::{ReaderEvent, forward};
use super::store::{Status, Store};
use super::view;
use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::{Terminal, backend::TestBackend, style::Color};

const BLOCKED: &str = include_str!("blocked.log");

/// The interface and its indexer, with no threads.
struct Harness {
    app: App,
    indexer: Indexer,
    terminal: Terminal<TestBackend>,
}

impl Harness {
    fn new(log: &str, [width, height]: [u16; 2]) -> Self {
        let store = Store::new().unwrap();
        let terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let mut harness = Self {
            app: App::new(vec![Log::new("client.log".into(), store.clone())], true),
            indexer: Indexer::new(store, None),
            terminal,
        };
        harness.hear(ReaderEvent::Text(log.into()));
        harness
    }

    fn hear(&mut self, event: ReaderEvent) -> String {
        self.indexer.take(event).unwrap();
        self.indexer.publish(Status::Waiting);
        self.screen()
    }

    fn draw(&mut self) -> String {
        self.terminal.draw(|frame| view::draw(frame, &mut self.app)).unwrap();
        self.terminal.backend().to_string()
    }

    fn screen(&mut self) -> String {
        self.app.catch_up().unwrap();
        while self.app.work(|| true) {}
        self.draw()
    }

    /// A line feed is Enter, and `⎋` is Esc.
    fn keys(&mut self, keys: &str) -> String {
        for key in keys.chars() {
            let code = match key {
                '\n' => KeyCode::Enter,
                '⎋' => KeyCode::Esc,
                _ => KeyCode::Char(key),
            };
            self.app.handle(&Event::Key(code.into()));
            self.screen();
        }
        self.screen()
    }

    fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) -> String {
        self.app.handle(&Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
        self.screen()
    }

    fn selected(&mut self) -> (u64, String) {
        let (listing, pages) = self.app.log().listing();
        let entry_index = listing.selected(pages).unwrap();
        pages
            .get(entry_index.page)
            .get(entry_index.row)
            .map(|entry| (entry.line, String::from_utf8_lossy(entry.text).into()))
            .unwrap()
    }
}

fn numbered(lines: std::ops::Range<u32>) -> String {
    lines.map(|number| format!("[tick] number={number} thousand={}\n", number % 1000 == 0)).collect()
}

#[test]
fn each_view_shows_the_log() {
    for (name, keys) in [
        ("findings", ""),
        ("evidence", "\n\n"),
        ("filtered", "fbspR>5 or hit=yes\nz"),
        ("tags", "3j"),
        ("story", "\ne"),
        ("plot", "\n5"),
        ("tree", "6j"),
        ("help", "?"),
        ("mistake", "fbspR<x\n"),
    ] {
        insta::assert_snapshot!(name, Harness::new(BLOCKED, [100, 26]).keys(keys));
    }
}

#[test]
fn every_view_draws_at_any_size() {
    for size in [[1, 0], [1, 1], [2, 4], [9, 5], [30, 14], [300, 90]] {
        for log in [BLOCKED, ""] {
            let screen = Harness::new(log, size).keys("jk\nzGe3G\n5+-jg6Gj\ne4e?jx/end\nnN:99\nFF⎋fa or\n⎋1G");
            assert!(size[0] < 30 || screen.contains("? help"), "{screen}");
        }
    }
}

#[test]
fn filters_searches_and_jumps_work_across_pages() {
    let mut harness = Harness::new(&numbered(1..20_000), [80, 10]);
    for (keys, line) in [
        (":12345\n", 12345),
        ("fthousand=true\n", 13000),
        ("kk", 11000),
        ("G", 19000),
        ("/NUMBER=3\n", 19000),
        ("N", 3000),
        ("⎋j", 3001),
        ("/=19999\n", 19999),
        ("g", 1),
    ] {
        harness.keys(keys);
        assert_eq!(harness.selected().0, line, "{keys}");
    }
    assert!(harness.keys("fthousand=true\n").contains("19 match thousand=true"));
    assert!(!harness.keys(":5\n").contains("match"), "a jump clears a filter that hides its line");
}

#[test]
fn filtering_stops_for_keys_and_shows_how_far_it_is() {
    let mut harness = Harness::new(&numbered(1..20_000), [80, 10]);
    harness.app.log().set_filter("thousand=true".parse().unwrap());
    let pages_left = std::cell::Cell::new(9);
    assert!(harness.app.work(|| pages_left.replace(pages_left.get() - 1) > 0));
    assert!(harness.draw().contains("5 match thousand=true in 27%"), "{}", harness.draw());
}

#[test]
fn the_cursor_stays_on_its_record_as_the_file_grows_and_is_replaced() {
    let mut harness = Harness::new(&(numbered(1..50) + "[tick] numb"), [80, 10]);
    harness.keys("2G");
    assert_eq!(harness.selected(), (50, "[tick] numb".into()));
    let before = harness.keys(":20\n");
    let after = [
        ReaderEvent::Text(format!("er=50\n{}", numbered(51..99)).into()),
        ReaderEvent::Replaced,
        ReaderEvent::Text(numbered(1..5000).into()),
    ]
    .map(|event| harness.hear(event));
    assert_eq!(before.lines().take(9).collect::<Vec<_>>(), after[0].lines().take(9).collect::<Vec<_>>());
    assert_eq!(harness.selected(), (20, "[tick] number=20 thousand=false".into()));
    assert!(
        harness.keys(":50\n").contains("[tick] number=50") && harness.keys(":98\n").contains("emptied or replaced")
    );
    harness.keys("F");
    harness.hear(ReaderEvent::Text("[tock] last\n".into()));
    assert_eq!(harness.selected().1, "[tock] last");
}

#[test]
fn the_mouse_picks_tabs_and_rows_and_scrolls() {
    let mut harness = Harness::new(BLOCKED, [100, 26]);
    let click = MouseEventKind::Down(MouseButton::Left);
    harness.mouse(click, 5, 2);
    harness.mouse(click, 5, 2);
    assert_eq!(harness.selected().0, 7, "the second finding's evidence");
    harness.mouse(click, 5, 2);
    harness.mouse(MouseEventKind::ScrollDown, 5, 5);
    assert_eq!(harness.selected().0, 5);
    assert!(harness.mouse(click, 26, 0).contains("████"));
}

#[test]
fn no_escape_reaches_the_screen_and_no_color_means_none() {
    let log = "[pes] load failed script=0x33000001: \x1b]0;x\x07 \u{9b}2J\nequipment: attached child=0x1 parent=0x2 location=\x1b[2J placement=Shield\n";
    for has_color in [true, false] {
        let mut harness = Harness::new(&(BLOCKED.to_owned() + log), [200, 30]);
        harness.app.has_color = has_color;
        for keys in ["Gkk", "2G", "k", "6G", "5"] {
            assert!(!harness.keys(keys).contains(['\x1b', '\x07', '\u{9b}']));
            let is_colored = harness.terminal.backend().buffer().content.iter().any(|cell| cell.fg != Color::Reset);
            assert_eq!(is_colored, has_color, "{keys}");
        }
    }
}

#[test]
fn the_status_line_says_what_a_capture_lacks() {
    use acdream_tests::traffic;
    let mut harness = Harness::new("", [160, 12]);
    let capture = std::io::Cursor::new(traffic::capture_with_losses());
    forward(capture, |event| harness.indexer.take(event)).unwrap();
    let screen = harness.hear(ReaderEvent::Ended);
    assert!(screen.contains(&format!("3 messages · {}", traffic::LOSSES)), "{screen}");
}

#[test]
fn steps_that_repeat_are_folded_until_one_is_asked_for() {
    let mut harness = Harness::new(BLOCKED, [130, 60]);
    let rows = |screen: &str| screen.matches("[resolve] ent=").count();
    let folded = harness.keys("2");
    assert!(folded.contains("×29 [resolve]") && rows(&folded) == 4, "{folded}");
    assert_eq!(rows(&harness.keys("r")), 32);
    assert_eq!(rows(&harness.keys("r")), 4);
    harness.keys(":30\n");
    assert_eq!(harness.selected().0, 30);
}

#[test]
fn a_long_record_scrolls_sideways_behind_its_tag() {
    let mut harness = Harness::new(BLOCKED, [130, 40]);
    assert!(!harness.keys("2").contains("hit=yes"));
    assert!(harness.keys(">>").lines().any(|row| row.contains("[resolve] …") && row.contains("hit=yes")));
    assert!(!harness.keys("<<<").contains('…'));
}

#[test]
fn the_memo_a_record_and_a_pictures_command_are_copied_and_no_file_is_replaced() {
    let mut harness = Harness::new(BLOCKED, [130, 40]);
    let mut copied = |keys| {
        harness.keys(keys);
        harness.app.clipboard.take().unwrap()
    };
    assert!(copied("y").starts_with("Blocked doorway, verdict Y"));
    assert!(copied("p").starts_with("acdream --at \"0x11220002 [11.000000 26.000000 0.000000] 1.0"));
    let record = copied("\ny");
    assert!(record.starts_with("[resolve-bldg]") && record.lines().count() == 7);
    assert_eq!(super::sharing::clipboard_sequence("hit"), "\x1b]52;c;aGl0\x07");

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("record.txt");
    let save = format!("w{}\n", path.display());
    assert!(harness.keys(&save).contains("Saved the record"));
    assert!(harness.keys(&format!("j{save}")).contains("there already"));
    assert_eq!(std::fs::read_to_string(path).unwrap(), record);
}

#[test]
fn with_dats_the_plot_has_walls_and_doorways() {
    let step = "[resolve] ent=0x50000001 in=(85.5,29.0,94.0) cell=0xA9B4001A tgt=(85.5,29.2,94.0) out=(85.5,29.2,94.0) cell=0xA9B4001A ok=True groundedIn=True cp=valid hit=no walkable=True\n";
    let drawn = |blocks, color| {
        let store = Store::new().unwrap();
        let mut harness = Harness::new("", [100, 40]);
        harness.app = App::new(vec![Log::new("client.log".into(), store.clone())], true);
        harness.indexer = Indexer::new(store, blocks);
        harness.hear(ReaderEvent::Text(step.into()));
        harness.keys("5");
        let is_dotted = |symbol: &str| symbol.chars().all(|letter| ('\u{2801}'..='\u{28FF}').contains(&letter));
        let cells = &harness.terminal.backend().buffer().content;
        cells.iter().filter(|cell| cell.fg == color && is_dotted(cell.symbol())).count()
    };
    let dats = || Some(acdream_tests::simulation::sandbox_blocks());
    assert!(drawn(dats(), Color::Gray) > 50 && drawn(dats(), Color::Green) > 5);
    assert_eq!(drawn(None, Color::Gray), 0);
}

#[test]
fn a_capture_has_its_packets_its_fields_its_logins_and_its_places() {
    let mut harness = Harness::new("", [160, 40]);
    let capture = include_bytes!("../../../tests/contract/files/walk.pcap");
    forward(&capture[..], |event| harness.indexer.take(event)).unwrap();
    harness.hear(ReaderEvent::Ended);
    assert!(harness.keys("1").contains("connection 1, "));
    assert!(harness.keys("7").contains(" logs in at 0x"));
    harness.keys("\n");
    let frame = harness.selected().0;
    let login = harness.keys("f[PlayerCreate]\n");
    assert_eq!(harness.selected().0, frame, "{login}");

    let packets = harness.keys("5");
    assert!(harness.selected().1.starts_with(&format!("[packet] dir=s2c frame={frame} ")), "{packets}");
    assert!(packets.lines().any(|row| row.contains("[packet]") && row.contains("[PlayerCreate]")), "{packets}");

    let tell = harness.keys("2⎋f[Tell]\n6");
    assert!(tell.contains("sender_name = \"Innkeeper\"") && tell.contains("0: b0 f7 00 00"), "{tell}");
    let innkeeper = harness.keys("2⎋f[ObjectCreate] name=Innkeeper\n");
    assert!(innkeeper.contains("/loc 0xA9B4"), "{innkeeper}");
    assert!(harness.keys("e").contains(" · Innkeeper · Creature · wcid "));
}
