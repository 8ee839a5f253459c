//! Playing on a server that talks as GDLE does.

use acdream_engine::capture::Recorder;
use acdream_engine::game::{Audience, Command, Ending, Phase};
use acdream_engine::net::messages::{CharacterError, ServerMessage};
use acdream_engine::net::{Credentials, CredentialsError, Emulator, LoginRequest, NetError, Packet, Seal};
use acdream_engine::space::Guid;
use acdream_engine::wire::{Describe, Wire};
use acdream_tests::simulation::{Direction, Simulation};
use std::time::Duration;

fn gdle() -> Simulation {
    Simulation::talking_as(Emulator::Gdle, None)
}

#[test]
fn a_login_survives_the_loss_of_any_one_of_its_datagrams() {
    for lost in 0..12 {
        let mut world = gdle();
        let mut count = -1;
        world.link = Box::new(move |_, _| {
            count += 1;
            count != lost
        });
        let player = world.join("ash");
        assert_eq!(world.players[player].game.skipped(), Default::default());
    }
}

#[test]
fn a_wrong_password_and_the_wrong_emulator_are_each_explained() {
    let mut world = gdle();
    world.join("ash");
    let guesser = world.connect("ash", "guess");
    world.emulator = Emulator::Ace;
    let stranger = world.connect("birch", "secret");
    world.run(1.0);
    assert_eq!(world.players[guesser].ending(), Some(&Ending::NetError(NetError::ClientLogOnFailed)));
    world.run(40.0);
    assert!(world.players[stranger].ending().unwrap().to_string().contains("GDLE"));

    let mut world = Simulation::new(None);
    world.emulator = Emulator::Gdle;
    let player = world.connect("ash", "secret");
    world.run(1.0);
    assert_eq!(world.players[player].ending(), Some(&Ending::Refused(CharacterError::AccountInvalid)));
}

#[test]
fn a_second_login_waits_for_the_character_without_asking_twice_whether_the_server_is_ready() {
    let mut world = gdle();
    let first = world.join("ash");
    world.players[first].game.end(Ending::LoggedOut);
    world.run(1.0);
    let began = world.now;
    world.join("ash");
    assert!(world.now > began + Duration::from_secs(4), "the character was still leaving");
}

#[test]
fn speech_and_jumps_get_through_and_no_line_runs_as_a_command() {
    let mut world = gdle();
    let speaker = world.join("ash");
    let listener = world.join("birch");
    world.run(1.0);
    for audience in [Audience::Local, Audience::General] {
        for line in ["@boot birch", "/boot birch", "!boot birch", "\u{a0} @boot birch"] {
            world.command(speaker, Command::Speak(audience, line.into()));
            world.run(1.5);
        }
    }
    let heard = world.players[listener].heard();
    assert_eq!(heard.iter().filter(|line| line.contains("boot birch")).count(), 8, "{heard:?}");
    assert_eq!(world.players[listener].game.phase(), Phase::Playing);

    let height = |world: &Simulation| {
        let objects = world.players[listener].game.world().objects();
        objects.iter().find(|object| object.name() == "Ash").unwrap().position().unwrap().frame.origin.z
    };
    let ground = height(&world);
    world.command(speaker, Command::Jump(1.0));
    assert!(world.run_until(1.0, |world| height(world) > ground + 0.3));
}

#[test]
fn a_lost_packet_is_asked_for_though_an_echo_repeats_its_number() {
    let mut world = gdle();
    let player = world.join("ash");
    world.run(3.0);
    let mut has_seen_echo = false;
    world.link = Box::new(move |direction, datagram| {
        let (packet, seal) = Packet::parse(datagram).unwrap();
        has_seen_echo |= packet.echo_response.is_some();
        direction == Direction::ToServer || has_seen_echo || seal == Seal::Plain && packet.ack.is_none()
    });
    world.command(player, Command::Say("hello".into()));
    assert!(world.run_until(5.0, |world| world.players[player].heard().iter().any(|line| line.contains("hello"))));
}

#[test]
fn the_login_has_retails_form_and_its_password_is_never_shown_or_recorded() {
    let credentials =
        |account| Credentials::new(account, String::from("Tin:Kettle7").into()).unwrap().on(Emulator::Gdle);
    assert_eq!(credentials("ash:kettle").unwrap_err(), CredentialsError::Colon);
    let body = LoginRequest::new(&credentials("Ash").unwrap(), 7).hide().unwrap();
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
    let expected =
        [b"\x04\x001802\0\0", &words(&[40, 1, 0, 7])[..], b"\x0F\0ash:tin:kettle7\0\0\0", &words(&[0, 0])].concat();
    assert_eq!(body.to_bytes().unwrap(), expected);

    let mut packet = Packet { login_request: Some(body.clone()), ..Packet::default() };
    let shown = format!("{:?} {}", body.open().unwrap(), serde_json::to_string(&packet.describe()).unwrap());
    assert!(shown.contains("ash") && !shown.contains("tin:") && !shown.contains("kettle"), "{shown}");
    let file = tempfile::NamedTempFile::new().unwrap();
    let address = "10.0.0.1:9000".parse().unwrap();
    Recorder::create(file.path()).unwrap().record(Duration::ZERO, address, address, &packet.seal(None).unwrap());
    let recorded = String::from_utf8_lossy(&std::fs::read(file.path()).unwrap()).into_owned();
    assert!(recorded.contains("ash:********") && !recorded.contains("kettle"));
}

#[test]
fn any_message_is_taken_with_or_without_the_wrapper_of_an_event() {
    let receive = |text: &str| ServerMessage::receive(&hex::decode(text.replace(' ', "")).unwrap(), Guid(0x5000_0001));
    const WRAPPER: &str = "b0f70000 01000050 00000000";
    for body in ["04000000 0200 4869", "47010000 00080000 0000 0000 0200 4869", "24000000 09000080"] {
        assert_eq!(receive(body).unwrap(), receive(&format!("{WRAPPER} {body}")).unwrap());
    }
}
