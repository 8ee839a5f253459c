//! The chat's tabs, windows, marks and log.

use super::*;
use acdream_engine::game::Audience;

fn tell_ash(client: &mut TestClient, player: usize, text: &str) {
    client.command_as(player, Command::Tell { to: "Ash".into(), text: text.into() });
}

#[test]
fn a_tell_rings_marks_its_tab_and_is_answered_by_a_key() {
    let client = &mut TestClient::new();
    let birch = client.add_player("birch");
    client.say("hello");
    assert!(!client.window().interface.take_alert() && !client.shows("unread"));
    tell_ash(client, birch, "Psst");
    assert!(client.window().interface.take_alert() && client.shows("1 unread in Tells"));
    assert!(client.window().interface.take_sounds().contains(&SoundType::UIBell));
    client.click("Tells");
    client.click("All");
    assert!(!client.shows("unread"));

    client.press(&[ControlLeft, KeyR]);
    client.write("Yes?");
    client.press(&[Enter]);
    assert!(client.window().world.players[birch].heard().contains(&"Ash tells you, \"Yes?\"".into()));
}

#[test]
fn a_tab_is_filtered_and_a_window_shows_its_own_topics() {
    let client = &mut TestClient::new();
    let birch = client.add_player("birch");
    tell_ash(client, birch, "Psst");
    client.command_as(birch, Command::Speak(Audience::Local, "Hail".into()));
    client.menu("All", "Show Tells");
    client.press(&[Escape]);
    assert!(client.shows("Hail") && !client.shows("Psst"));
    client.press(&[AltLeft, Digit1]);
    assert!(client.shows("Psst"));
    assert_eq!(client.harness.query_all_by_label_contains("Hail").count(), 1);

    client.menu("All", "Remove this tab");
    assert_eq!(client.window().settings.chat.tabs[0].name, "Local");
}

#[test]
fn only_the_lines_in_sight_are_laid_out_and_the_view_stays_where_it_is_scrolled_to() {
    let client = &mut TestClient::new();
    let receive = |client: &mut TestClient, lines: std::ops::Range<u32>| {
        for number in lines {
            client.window().interface.chat.push_line(ChatLine::notice(format!("Line {number}.")));
        }
        client.wait(0.2);
    };
    receive(client, 0..12_000);
    assert!(client.harness.query_all_by_label_contains("Line ").count() < 12);
    let last = client.harness.get_by_label("Line 11999.").rect();
    client.click_at(egui::pos2(last.right() + 4.0, last.bottom() - 118.0));
    assert!(client.shows("Line 2000.") && !client.shows("Line 11999."), "the top of the scroll bar is the oldest line");
    client.click_at(egui::pos2(last.right() + 4.0, last.bottom() - 60.0));
    let lines = |client: &TestClient| {
        let lines = client.harness.query_all_by_label_contains("Line ");
        lines.map(|line| line.value()).collect::<Vec<_>>()
    };
    let before = lines(client);
    receive(client, 12_000..12_100);
    assert_eq!(lines(client), before);
    client.click("Go to the latest line");
    assert!(client.shows("Line 12099."));
}

#[test]
fn the_options_add_timestamps_and_keep_the_focus() {
    let client = &mut TestClient::new();
    client.click("Chat options");
    client.click("Show the time of each line");
    client.click("Keep typing after sending a line");
    client.press(&[Escape]);
    client.say("one");
    client.write("two");
    client.press(&[Enter]);
    let line = client.harness.get_by_label_contains("\"two\"").value().unwrap();
    assert!(line.split_once(' ').unwrap().0.parse::<jiff::civil::Time>().is_ok(), "{line}");
}

#[test]
fn a_log_has_what_came_while_it_was_open() {
    let folder = tempfile::tempdir().unwrap();
    let client = &mut TestClient::new();
    client.window().interface.set_log_folder(Some(folder.path().into()));
    for line in ["before", "/log", "during", "/LOG", "after"] {
        client.say(line);
        client.wait(0.3);
    }
    let log = std::fs::read_to_string(folder.path().join("Ash.txt")).unwrap();
    assert!(log.contains("\"during\"") && !log.contains("\"before\"") && !log.contains("\"after\""), "{log}");
}

#[test]
fn a_line_typed_in_portal_space_is_said_or_answered() {
    for (line, expected) in [("still here", "\"still here\""), ("*wave*", "That cannot be done in portal space.")] {
        let client = &mut TestClient::new();
        client.command_as(0, Command::ServerCommand("teleloc 0xA9B40001 [5 5 94]".into()));
        client.say(line);
        assert_eq!(client.state().phase, Phase::InPortal);
        client.wait_for_text(expected);
    }
}
