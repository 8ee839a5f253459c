use super::{state::Browser, view};
use crate::source::Source;
use crossterm::event::KeyCode;
use ratatui::{Terminal, backend::TestBackend};

/// Types keys, with a screen drawn after each. A line feed is Enter, and `<` is Backspace.
fn screen(browser: &mut Browser<'_>, keys: &str, [width, height]: [u16; 2]) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    for key in keys.chars() {
        let code = match key {
            '\n' => KeyCode::Enter,
            '<' => KeyCode::Backspace,
            _ => KeyCode::Char(key),
        };
        browser.press(code.into());
        terminal.draw(|frame| view::draw(frame, browser)).unwrap();
    }
    terminal.backend().to_string()
}

#[test]
fn enter_follows_an_id_and_back_returns_to_the_same_row() {
    let source = Source::open(None, None, None).unwrap();
    let browser = &mut Browser::new(&source);
    let setup = screen(browser, "/2000001\njj\njj", [80, 12]);
    insta::assert_snapshot!(setup);
    assert!(screen(browser, "\n", [80, 12]).contains("GfxObj 0x01000102 (portal)"));
    assert_eq!(screen(browser, "<", [80, 12]), setup);
}

#[test]
fn a_search_opens_the_record_at_the_text() {
    let source = Source::open(None, None, None).unwrap();
    insta::assert_snapshot!(screen(&mut Browser::new(&source), "/MEADOW\n", [110, 12]));
}

#[test]
fn a_texture_is_previewed_in_a_terminal_of_any_size() {
    let source = Source::open(None, None, None).unwrap();
    for size in [[1, 0], [1, 1], [13, 3], [45, 5], [200, 60]] {
        assert_eq!(screen(&mut Browser::new(&source), "/05000001\nGghh", size).contains("▀▀▀▀▀▀"), size[0] == 200);
    }
}

#[test]
fn a_model_is_previewed_and_turns() {
    let source = Source::open(None, None, None).unwrap();
    let browser = &mut Browser::new(&source);
    assert!(screen(browser, "/02000013\n", [100, 40]).contains("▀▀▀▀▀▀"));
    let before = browser.preview([64, 48]).unwrap().clone().unwrap();
    browser.press(KeyCode::Char(']').into());
    assert!(*browser.preview([64, 48]).unwrap().as_ref().unwrap() != before);
}

#[test]
fn used_by_opens_each_user_at_its_field_and_back_returns() {
    let source = Source::open(None, None, None).unwrap();
    let browser = &mut Browser::new(&source);
    let mesh = screen(browser, "/0100010F\n", [110, 12]);
    let users = screen(browser, "u", [110, 12]);
    assert!(["(used by)", "Setup 0x02000016", "[0]  0x0100010F"].iter().all(|part| users.contains(part)), "{users}");
    assert_eq!(screen(browser, "<", [110, 12]).lines().next(), mesh.lines().next());
    assert!(screen(browser, "/0E00000E\nu", [110, 12]).contains("nothing uses 0x0E00000E"));
}

#[test]
fn help_lists_the_keys_until_any_is_pressed() {
    let source = Source::open(None, None, None).unwrap();
    let browser = &mut Browser::new(&source);
    assert!(screen(browser, "?", [80, 16]).contains("list what uses this record"));
    assert!(!screen(browser, "q", [80, 16]).contains("list what uses") && !browser.is_done);
}

#[test]
fn export_offers_a_name_and_takes_the_format_from_the_one_that_is_typed() {
    let source = Source::open(None, None, None).unwrap();
    let browser = &mut Browser::new(&source);
    let folder = tempfile::tempdir().unwrap();
    assert!(screen(browser, "/02000016\ne", [200, 6]).contains("export to 02000016.glb"));
    for (name, said) in [("barrel.json", "saved"), ("barrel.wav", "cannot be saved as .wav")] {
        let keys = format!("e{}{}\n", "<".repeat(20), folder.path().join(name).display());
        assert!(screen(browser, &keys, [200, 6]).contains(said));
    }
    assert!(std::fs::read_to_string(folder.path().join("barrel.json")).unwrap().contains("0x0100010F"));
    assert!(!folder.path().join("barrel.wav").exists());
}
