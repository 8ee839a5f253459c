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
