//! Faults that other clients shipped.

use super::*;

fn draft(seat: &Seat) -> String {
    seat.0.get_by_label("Chat").value().unwrap_or_default()
}

fn is_moving(seat: &mut Seat) -> bool {
    seat.wait(0.5);
    let before = seat.place();
    seat.wait(0.3);
    seat.place().distance(before) > 0.1
}

/// egui-winit turns Ctrl+V into a paste and no text. It is for us to let that through, and to add nothing.
#[test]
fn ctrl_v_pastes_and_does_nothing_else() {
    let seat = &mut Seat::new();
    let autorun = crate::input::ActionId::try_from("autorun".to_owned()).unwrap();
    ["V", "Ctrl+V"].iter().for_each(|it| seat.table().settings.keys.bind(autorun, it.parse().unwrap()));
    seat.press(&[Enter]);
    seat.hold(ControlLeft, true);
    seat.key(KeyV, true, vec![egui::Event::Paste("42.1N, 33.6E".into())]);
    [KeyV, ControlLeft].into_iter().for_each(|it| seat.hold(it, false));
    assert!(!is_moving(seat));
    assert_eq!(draft(seat), "42.1N, 33.6E");
}

#[test]
fn typing_in_chat_moves_nobody() {
    let seat = &mut Seat::new();
    // With no frame between, as on a slow machine.
    [(Enter, true), (Enter, false), (KeyW, true), (KeyQ, true)]
        .into_iter()
        .for_each(|(key, is_down)| seat.hold(key, is_down));
    assert!(!is_moving(seat));
    [KeyW, KeyQ].into_iter().for_each(|it| seat.hold(it, false));
    seat.press(&[Enter]);
    seat.see("\"wq\"");
    seat.hold(KeyW, true);
    assert!(is_moving(seat) && draft(seat).is_empty());
}

#[test]
fn clicking_chat_does_not_stop_a_run_and_the_held_key_types_nothing() {
    let seat = &mut Seat::new();
    seat.hold(KeyX, true);
    seat.click("Chat");
    seat.hold(KeyX, true);
    assert!(is_moving(seat) && draft(seat).is_empty());
    seat.hold(KeyX, false);
    assert!(!is_moving(seat));

    seat.press(&[Tab]);
    seat.press(&[KeyQ]);
    seat.click("Chat");
    seat.press(&[KeyS]);
    assert!(is_moving(seat) && draft(seat) == "s");
}

#[test]
fn a_selection_stays_on_its_text_as_lines_arrive() {
    let seat = &mut Seat::new();
    let hear = |seat: &mut Seat, lines: std::ops::Range<u32>| {
        lines.for_each(|it| seat.table().interface.hear(&Event::Chat(ChatLine::notice(format!("Line {it}")))));
        seat.wait(0.2);
    };
    hear(seat, 0..1200);
    let [from, to] = ["Line 1197", "Line 1198"].map(|it| seat.0.get_by_label(it).rect());
    seat.drag_between(from.left_center() + egui::vec2(1.0, 0.0), to.center());
    hear(seat, 1200..2400);
    assert_eq!(seat.0.get_by_label("Line 1197").rect(), from, "it has not scrolled away");

    seat.hold(ControlLeft, true);
    seat.key(KeyC, true, vec![egui::Event::Copy]);
    seat.0.step();
    let copied = egui::OutputCommand::CopyText("Line 1197\nLine 1198".into());
    assert_eq!(seat.0.output().platform_output.commands, [copied]);

    seat.click_at(egui::pos2(640.0, 200.0));
    assert!(seat.0.get_by_label("Line 2399").rect().top() < from.bottom() + 60.0, "it follows the lines again");
}

#[test]
fn losing_focus_releases_held_keys() {
    let seat = &mut Seat::new();
    [AltLeft, KeyA].into_iter().for_each(|it| seat.hold(it, true));
    assert!(is_moving(seat));
    seat.table().interface.lose_focus();
    assert!(!is_moving(seat));
    seat.hold(KeyA, true);
    assert!(!is_moving(seat), "with Alt up, it only turns");
}

#[test]
fn a_lost_connection_shows_the_reason_and_offers_to_reconnect() {
    let seat = &mut Seat::new();
    seat.table().world.link = Box::new(|_, _| false);
    seat.see("The connection is lost: the server has said nothing for 40 seconds.");
    seat.click("Reconnect");
    assert_eq!(seat.table().requests, [Request::Reconnect(CharacterChoice::Named("Ash".into()))]);
}
