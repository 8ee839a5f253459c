//! Our commands against what ACE was seen to accept, and our state against what it was seen to say.

use acdream_engine::dat::records::AttackHeight;
use acdream_engine::driver::Replay;
use acdream_engine::game::Command::{self, *};
use acdream_engine::game::{
    AllegianceStep, Audience, Blow, BookStep, Destination, Event, Examination, InteractionKind,
};
use acdream_engine::game::{FellowshipStep, Game, TradeStep};
use acdream_engine::net::messages::{CharacterOption, ClientMessage, ItemProfile, SpellId};
use acdream_engine::{space::Guid, wire::Wire};
use acdream_tests::captures;
use acdream_tests::corpus::{self, assert_at_most, bytes};

/// As it stood just before a frame.
fn before(recording: &str, frame: u64) -> Game {
    captures::play_out(Replay::new(captures::blocks(), captures::open(recording), Some(frame - 1)).unwrap())
}

fn item(number: u32) -> Guid {
    Guid(2_147_488_000 + number)
}

const MARLOWE: Guid = Guid(1_342_179_889);
const BERRIN: Guid = Guid(1_342_179_891);

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn each_command_sends_the_bytes_that_ace_accepted() {
    let part = |number, amount, to| Transfer { item: item(number), amount: Some(amount), to };
    let typed = |line: &str| Say(line.into());
    let lot = |amount, number| ItemProfile { amount, object_id: item(number) };
    let cases = [
        ("inventory", 34, Examine(item(270))),
        ("inventory", 61, Inscribe { item: item(270), text: "Mine.".into() }),
        ("inventory", 70, Command::put(item(266), Destination::Onto(item(262)))),
        ("inventory", 72, part(261, 4, Destination::Onto(item(262)))),
        ("inventory", 77, part(284, 2, Destination::Onto(item(261)))),
        ("inventory", 79, Command::put(item(284), Destination::Onto(item(261)))),
        ("inventory", 81, Activate(item(265))),
        ("inventory", 90, Activate(item(270))),
        ("inventory", 93, Command::put(item(263), Destination::Ground)),
        ("inventory", 99, Activate(item(263))),
        ("inventory", 108, part(261, 2, Destination::Ground)),
        ("inventory", 112, Activate(item(261))),
        ("inventory", 128, Book(BookStep::TurnTo(0))),
        ("inventory", 134, Book(BookStep::AddPage)),
        ("inventory", 136, Book(BookStep::Write(2, "Paid two pence.".into()))),
        ("inventory", 140, Book(BookStep::TearOut(2))),
        ("inventory", 150, Activate(item(282))),
        ("inventory", 158, Command::put(item(264), Destination::Onto(Guid(2_056_994_818)))),
        ("inventory", 163, Dismiss(InteractionKind::Container)),
        ("inventory", 183, typed("/age")),
        ("inventory", 193, typed("/afk msg Back soon.")),
        ("inventory", 195, typed("/AFK")),
        ("vendor", 33, Activate(Guid(2_056_994_818))),
        ("vendor", 40, Buy(vec![lot(3, 282), lot(1, 283)])),
        ("vendor", 47, Sell(vec![item(263), item(265)])),
        ("combat", 35, Select(Some(item(282)))),
        ("combat", 39, Attack(item(282), Blow::default())),
        ("combat", 44, Attack(item(282), Blow { height: AttackHeight::High, power: 0.5 })),
        ("combat", 126, UseOn { item: item(264), target: MARLOWE }),
        ("combat", 131, Command::wield(item(267))),
        ("combat", 141, Command::wield(item(268))),
        ("combat", 153, Attack(item(286), Blow::default())),
        ("combat", 194, StopAttacking),
        ("magic", 32, Cast { spell: SpellId(2), target: None }),
        ("magic", 40, Cast { spell: SpellId(2), target: None }),
        ("magic", 95, Cast { spell: SpellId(27), target: Some(item(282)) }),
        ("magic", 154, ForgetSpell(SpellId(3))),
        ("social", 49, typed("/t Berrin, Meet me at the inn.")),
        ("social", 55, typed("/friends add Berrin")),
        ("social", 60, typed("/cg Selling apples, déjà vu")),
        ("social", 62, SetOption(CharacterOption::IgnoreFellowshipRequests, false)),
        ("social", 68, Fellowship(FellowshipStep::Found { name: "Ferry Crew".into(), shares_experience: true })),
        ("social", 70, Fellowship(FellowshipStep::Recruit(BERRIN))),
        ("social", 79, Speak(Audience::Fellowship, "Stay close.".into())),
        ("social", 81, Fellowship(FellowshipStep::Open)),
        ("social", 83, Fellowship(FellowshipStep::Promote(BERRIN))),
        ("social", 95, Fellowship(FellowshipStep::Quit)),
        ("social", 101, Trade(TradeStep::Open(BERRIN))),
        ("social", 111, Trade(TradeStep::Offer(item(261)))),
        ("social", 117, Trade(TradeStep::Accept)),
        ("social", 121, Trade(TradeStep::Decline)),
        ("social", 134, Trade(TradeStep::Close)),
        ("social", 140, Command::put(item(269), Destination::Onto(BERRIN))),
        ("social", 168, typed("/squelch Berrin")),
        ("social", 189, typed("/friends remove berrin")),
        ("social-second", 124, Allegiance(AllegianceStep::Swear(MARLOWE))),
        ("social-second", 135, typed("/p At your service.")),
        ("social-second", 138, Allegiance(AllegianceStep::Break(MARLOWE))),
    ];
    let unnumbered = |message| match message {
        ClientMessage::GameAction { action, .. } => ClientMessage::GameAction { order: 0, action },
        other => other,
    };
    let difference = |(recording, frame, command): (&str, u64, Command)| {
        let lines = corpus::json_lines(&format!("net/{recording}.jsonl"));
        let theirs = lines.iter().filter(|line| line["frame"] == frame && line["dir"] == "c2s");
        let theirs: Vec<_> =
            theirs.map(|line| unnumbered(ClientMessage::from_bytes(&bytes(&line["payload"])).unwrap())).collect();
        let ours = before(recording, frame).rehearse(command).map(|(_, mut sent)| sent.pop().map(unnumbered));
        (!matches!(&ours, Ok(Some(message)) if theirs.contains(message)))
            .then(|| format!("{recording} {frame}: {ours:?} for {theirs:?}"))
    };
    assert_at_most(0, &cases.into_iter().filter_map(difference).collect::<Vec<_>>());
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn our_prices_are_what_ace_charged_and_paid() {
    let games = [40, 47, 53].map(|frame| before("vendor", frame));
    let [browsing, stocked, paid] = games.each_ref().map(Game::state);
    let shop = browsing.interactions.shop.clone().unwrap();
    let price = |number, amount| shop.price(browsing.weenie(item(number)).unwrap(), amount);
    assert_eq!(u64::from(browsing.sheet.pyreals() - stocked.sheet.pyreals()), price(282, 3) + price(283, 1));
    let offers = [263, 265].map(|number| shop.offer(stocked.weenie(item(number)).unwrap()).unwrap());
    assert_eq!(u64::from(paid.sheet.pyreals() - stocked.sheet.pyreals()), offers.iter().sum::<u64>());
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn trades_fellowships_allegiances_and_books_follow_what_ace_said() {
    let social = |frame| before("social", frame).state().interactions.clone();
    let fellows = |frame| social(frame).fellowship.map(|fellowship| (fellowship.members.len(), fellowship.leader_id));
    assert_eq!([79, 92, 95, 101].map(fellows), [Some((2, MARLOWE)), None, Some((2, BERRIN)), None]);
    assert_eq!(social(92).questions[0].wording(), "Berrin invites you to a fellowship. Will you join?");

    let trade = |frame| social(frame).trade.map(|trade| (trade.ours.items, trade.theirs.items, trade.ours.is_accepted));
    assert_eq!(trade(121), Some((vec![item(261)], vec![item(278)], true)));
    assert_eq!(trade(123), Some((vec![item(261)], vec![item(278)], false)));
    assert_eq!([trade(134), trade(140)], [Some(Default::default()), None]);
    assert_eq!(before("social-second", 93).state().interactions.trade.as_ref().unwrap().partner, MARLOWE);

    assert_eq!(
        social(160).allegiance.unwrap().vassals_of(MARLOWE).map(|vassal| vassal.character_id).collect::<Vec<_>>(),
        [BERRIN]
    );
    assert_eq!(
        before("social-second", 135)
            .state()
            .interactions
            .allegiance
            .as_ref()
            .unwrap()
            .patron_of(BERRIN)
            .unwrap()
            .character_id,
        MARLOWE
    );
    assert!(social(168).allegiance.is_none());
    assert_eq!(social(170).squelches.character_hash.get(BERRIN).unwrap().name, "Berrin");
    assert_eq!([58, 189].map(|frame| social(frame).friends[0].online), [true, false]);
    assert!(social(191).friends.is_empty());

    let pages = |frame| before("inventory", frame).state().interactions.book.as_ref().unwrap().page_data.pages.clone();
    assert_eq!([134, 136, 142].map(|frame| pages(frame).len()), [2, 3, 2]);
    assert!(pages(134)[0].page_text.is_some());
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn appraisals_blows_and_refusals_are_put_into_words() {
    let game = before("inventory", 65);
    let sword = Examination::of(game.state().interactions.appraisal.as_ref().unwrap(), game.state());
    assert!(sword.fact("Damage").is_some() && sword.inscription.as_deref() == Some("Mine."), "{sword:?}");

    let mut game = before("combat", 131);
    let lines: Vec<String> = std::iter::from_fn(|| game.poll_event())
        .filter_map(|event| match event {
            Event::Chat(line) => Some(line.to_string()),
            Event::Refused(refusal) => Some(refusal.to_string()),
            _ => None,
        })
        .collect();
    for wanted in ["You hit ", " hits you for ", " evades you.", "You evade ", " is at full health."] {
        assert!(lines.iter().any(|line| line.contains(wanted)), "no {wanted:?} in {lines:#?}");
    }
    assert!(!lines.iter().any(|line| line.contains("with error")), "{lines:#?}");
}
