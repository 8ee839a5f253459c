//! The interface's sounds, and what the server's fog does to it.

use super::*;

fn heard(client: &mut TestClient) -> Vec<SoundType> {
    client.window().interface.take_sounds()
}

#[test]
fn a_click_a_drag_and_a_refusal_each_have_a_sound_and_nothing_else_does() {
    use SoundType::*;
    let client = &mut TestClient::new();
    client.press(&[F12]);
    client.wait(1.0);
    assert_eq!(heard(client), []);
    client.click("Wand");
    assert_eq!(heard(client), [UIButtonPress]);
    client.drag("Wand", "Radar");
    assert_eq!(heard(client), [UIIconPickUp, UIIconInvalidDrop]);
    let wand = client.find("Wand");
    client.drag_between(wand, egui::pos2(500.0, 120.0));
    assert_eq!(heard(client), [UIIconPickUp, UIIconSuccessfulDrop]);
    client.command_as(0, Command::Use(acdream_engine::space::Guid(1)));
    assert_eq!(heard(client), [UIGeneralError]);
}

#[test]
fn the_second_black_fog_blanks_the_radar() {
    let client = &mut TestClient::new();
    let mut blips_in = |fog: &str| {
        client.command_as(0, Command::Say(format!("@setglobalenviron {fog}")));
        let radar = client.harness.get_by_label("Radar").rect();
        let is_blip = |shape: &egui::Shape| matches!(shape, egui::Shape::Circle(dot) if dot.radius < 3.0 && radar.contains(dot.center));
        client.harness.output().shapes.iter().filter(|clipped| is_blip(&clipped.shape)).count()
    };
    assert!(blips_in("BlackFog") > 2);
    assert_eq!(blips_in("BlackFog2"), 0);
}
