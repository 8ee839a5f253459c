//! Houses, allegiances, contracts, titles, the barber, chess, and the options that the client carries out.

use super::*;
use acdream_engine::game::{AllegianceStep, ChessStage, Report};
use acdream_engine::net::messages::{CharacterOption, ChatMessageType};

impl TestClient {
    pub(super) fn type_command(&mut self, line: &str) {
        self.command_as(0, Command::Say(line.into()));
    }

    pub(super) fn open_page(&mut self, name: &str) {
        self.click("More panels");
        let entry = self.harness.query_all_by(|node| node.label().is_some_and(|label| label.starts_with(name))).last();
        self.click_at(entry.unwrap().rect().center());
    }

    /// Goes to a place in the town, and uses what stands there.
    pub(super) fn visit(&mut self, place: &str, name: &str) {
        self.type_command(&format!("@teleloc {place}"));
        self.wait(4.0);
        let object = self.state().objects.iter().find(|object| object.name() == name).unwrap().guid;
        self.command_as(0, Command::Use(object));
        self.wait(3.0);
    }

    pub(super) fn enter(&mut self, field: &str, text: &str) {
        self.fill(field, text);
        self.press(&[Enter]);
    }
}

#[test]
fn a_house_is_bought_paid_for_shared_and_given_up() {
    let client = &mut TestClient::new();
    client.add_player("birch");
    client.open_page("House");
    client.click("For sale");
    client.click("Cottages");
    client.wait_for_text("1 for sale");
    client.click("Rent");
    for line in ["@ci writ", "@ci note10000 4"] {
        client.type_command(line);
    }
    client.visit("0xA9B40022 [111 25 94.005]", "Cottage Sign");
    client.click("Close Cottage for sale");
    let sign = client.state().objects.iter().find(|object| object.weenie.is_house_sign()).unwrap().guid;
    client.command_as(0, Command::Select(Some(sign)));
    client.press(&[F12]);
    client.drag("Writ of Refuge", "The selection");
    client.wait_for_text("Buy this house");
    client.press(&[F12]);
    client.click("Buy this house");
    assert!(client.shows("you would lose 5,000 pyreals"));
    client.click("Yes, I am sure");
    client.wait_for_text("Not paid yet");
    client.click("Pay the rent");
    client.wait_for_text("The rent is paid for this period.");
    assert!(client.state().interactions.housing.house.as_ref().unwrap().is_rent_paid());

    client.click("Guests");
    client.enter("A player's name", "birch");
    client.click("Storage");
    client
        .wait_until(|client| client.state().interactions.housing.guests.as_ref().unwrap().guests[0].1.may_use_storage);
    client.click("Close Ash's cottage");
    client.click("Rent");
    client.click("Give up the house");
    assert!(client.state().interactions.housing.house.is_some(), "it asks first");
    client.click("Yes, I am sure");
    client.wait_for_text("You have no house.");
}

#[test]
fn a_monarch_appoints_bans_and_sets_the_message_of_the_day() {
    let client = &mut TestClient::new();
    for account in ["birch", "cedar"] {
        let vassal = client.add_player(account);
        client.command_as(vassal, Command::Allegiance(AllegianceStep::Swear(client.state().player)));
        client.click("Yes");
    }
    client.press(&[F3]);
    client.click("Officers");
    client.click("2. Seneschal");
    client.enter("A member's name", "Birch");
    client.wait_until(|client| {
        client.state().interactions.report_names(Report::Officers).any(|row| row == ("Birch", "Seneschal"))
    });
    assert!(
        client.shows("Dismiss") && !client.shows("Allegiance Officers:"),
        "the list is in the panel, and not in the chat"
    );
    client.click("Bans");
    client.fill("A player's name", "Cedar");
    client.click("Ban");
    client.click("Yes, I am sure");
    client.wait_for_text("Lift the ban");
    client.click("Rules");
    client.enter("A message", "Hunt at nine");
    client.click("Members");
    client.wait_for_text("2 members, 1 under you");
    assert!(client.shows("Hunt at nine"));
}

#[test]
fn a_herald_gives_a_notice_titles_and_contracts() {
    let client = &mut TestClient::new();
    client.visit("0xA9B40011 [62 9 94.005]", "Herald");
    client.open_page("Contracts");
    client.click("OK");
    assert!(!client.shows("Close Notice"));
    client.click("The Lost Signet");
    assert!(client.shows("among old bones"));
    client.click("Abandon");
    client.click("Yes, I am sure");
    client.wait_until(|client| !client.shows("The Lost Signet"));

    client.open_page("Titles");
    client.fill("Search the titles", "friend");
    assert!(!client.shows("Warden of the Crossroads"));
    client.click("Friend of the Crossroads");
    client.wait_until(|client| !client.shows("No title is shown"));
}

#[test]
fn a_barber_changes_the_look_and_begins_from_it_the_next_time() {
    let client = &mut TestClient::new();
    client.visit("0xA9B40011 [61 15 94.005]", "Barber");
    client.click("Next hair");
    client.click("Take this look");
    client.wait_until(|client| !client.shows("Close Barber"));
    client.visit("0xA9B40011 [61 15 94.005]", "Barber");
    assert!(client.shows("2 of 2"));
}

#[test]
fn chess_is_played_by_clicking_squares() {
    let client = &mut TestClient::new();
    client.visit("0xA9B40011 [58 5 94.005]", "Chess Board");
    client.wait_for_text("Your move.");
    for square in ["e2", "e5"] {
        client.click(square);
    }
    assert!(client.state().interactions.chess.as_ref().unwrap().sent_move.is_none(), "a pawn cannot go so far");
    for square in ["e2", "e4"] {
        client.click(square);
    }
    client.wait_for_text("Your opponent moves from");
    client.click("g1");
    client.click("Resign");
    client.click("Yes, I am sure");
    client.wait_until(|client| client.state().interactions.chess.as_ref().unwrap().stage == ChessStage::Lost);
    client.click("Close Chess");
    assert!(client.state().interactions.chess.is_none());
}

#[test]
fn permits_and_filters_are_listed_and_changed() {
    let client = &mut TestClient::new();
    let birch = client.add_player("birch");
    client.press(&[F2]);
    client.enter("A player's name", "Birch");
    client.click("Squelches");
    client.click("emote");
    client.enter("A player's name", "Birch");
    assert!(client.state().interactions.squelches.global_info.covers(ChatMessageType::Emote));
    client.click("Corpses");
    client.click("Take permits to loot others' corpses");
    client.command_as(birch, Command::SetCorpsePermit { name: "Ash".into(), is_on: true });
    client.click("Look again");
    client.click("Give back");
    client.wait_until(|client| client.state().interactions.report_rows(Report::Consent).count() == 0);
}

#[test]
fn the_client_carries_out_its_own_options() {
    let client = &mut TestClient::new();
    let birch = client.add_player("birch");
    client.press(&[F11]);
    client.click("Character");
    for label in ["Always daylight outdoors", "No distance fog", "No rain or snow"] {
        client.click(label);
    }
    let sky = client.window().world.players[0].game.render_snapshot().unwrap().sky_options;
    assert!(sky.is_always_day && sky.hides_fog && sky.hides_weather);

    client.click("Lock the panels in place");
    let bare = client.find("Options");
    client.drag_between(bare, bare + egui::vec2(60.0, 0.0));
    assert_eq!(client.find("Options"), bare);
    client.press(&[F11]);

    client.command_as(0, Command::SetOption(CharacterOption::DragItemToPlayerOpensTrade, true));
    client.command_as(birch, Command::Face(0.0));
    client.select("Birch");
    client.press(&[F12]);
    client.drag("Wand", "The selection");
    client.wait_until(|client| {
        client.state().interactions.trade.as_ref().is_some_and(|trade| trade.ours.items.len() == 1)
    });
    client.click("Close Trade with Birch");

    let mut run_for_a_second = |is_running| {
        client.command_as(0, Command::SetOption(CharacterOption::RunAsDefaultMovement, is_running));
        let start = client.position();
        client.hold(KeyW, true);
        client.wait(1.0);
        client.hold(KeyW, false);
        client.wait(0.5);
        client.position().distance(start)
    };
    let walked = run_for_a_second(false);
    assert!(run_for_a_second(true) > 1.5 * walked);
}

#[test]
fn the_veteran_is_warned_of_the_rent_until_it_is_paid() {
    let client = &mut TestClient::veteran();
    client.wait_for_text("The house is lost in ");
    client.open_page("Contracts");
    assert!(client.shows("Robbers in the Crypt"));
    client.open_page("Titles");
    client.press(&[F3]);
    client.wait_for_text("10 members, 9 under you");
    client.click("Show");
    client.click("Recall home");
    client.wait(6.0);
    client.visit("0xA9B40022 [111 25 94.005]", "Cottage Sign");
    client.click("Pay the rent");
    client.wait_until(|client| !client.shows("Your rent is due"));
}
