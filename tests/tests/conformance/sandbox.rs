//! The sandbox against ACE: the same deeds must bring the same messages, in the same order and form.
//!
//! Each message becomes a line that has its kind, whom it is about, and its form. The lines that only ACE has (`-`) and
//! those that only the sandbox has (`+`) must be exactly those that a deed lists, each with its reason.

use acdream_engine::capture::{CapturedMessage, Datagram, Direction, MessageOrder, Tap};
use acdream_engine::game::{Blow, Command, RecallDestination};
use acdream_engine::net::messages::*;
use acdream_engine::space::Guid;
use acdream_engine::wire::{Union, Wire};
use acdream_tests::simulation::Simulation;
use acdream_tests::{captures, traffic};
use similar::{Algorithm, ChangeTag};
use std::collections::{BTreeMap, BTreeSet};
use std::{cell::RefCell, rc::Rc, time::Duration};

struct Deed {
    /// ACE's recording, the message that begins the deed, and how many of its kind come before it.
    recorded: (&'static str, &'static str, usize),
    /// The message that ends it. With none, it lasts until the client's next request.
    until: Option<&'static str>,
    play: fn(&mut Simulation),
    /// Each reason, with the differences that it explains.
    differences: &'static [(&'static str, &'static [&'static str])],
}

const SAME_TICK: &str = "The sandbox sends both in one tick, lowest queue first. ACE sent them a moment apart.";
const PRACTICE: &str = "ACE gives experience for using a skill, and the sandbox does not.";
const BURDEN_OF_COINS: &str = "ACE sends the burden again even when it has not changed.";

const DEEDS: &[Deed] = &[
    Deed {
        recorded: ("login", "CharacterEnterWorld", 1),
        until: None,
        play: |simulation| _ = simulation.join("ash"),
        differences: &[("A new character here has no side pack to list.", &["- ViewContents"])],
    },
    Deed {
        recorded: ("vendor", "Use", 0),
        until: None,
        play: |simulation| carry_out(simulation, Command::Use(named(simulation, "Smith"))),
        differences: &[(
            "ACE's vendor turns twice, before and after it shows its wares.",
            &["- MovementEvent (TurnToObject)", "- VendorInfoEvent", "+ VendorInfoEvent"],
        )],
    },
    Deed {
        recorded: ("vendor", "Buy", 0),
        until: None,
        play: |simulation| {
            let shop = simulation.players[0].game.state().interactions.shop.as_ref().unwrap();
            let ware = |name| shop.items.iter().find(|ware| ware.weenie_description.name == name).unwrap().object_id;
            let lots = ["Apple", "Helm"].map(|name| ItemProfile { amount: 1, object_id: ware(name) });
            carry_out(simulation, Command::Buy(lots.into()));
        },
        differences: &[(BURDEN_OF_COINS, &["- PrivateUpdatePropertyInt (EncumbranceVal)"])],
    },
    Deed {
        recorded: ("vendor", "Sell", 0),
        until: None,
        play: |simulation| {
            carry_out(simulation, Command::Sell(["Apple", "Helm"].map(|name| named(simulation, name)).into()))
        },
        differences: &[(BURDEN_OF_COINS, &["- PrivateUpdatePropertyInt (EncumbranceVal)"])],
    },
    Deed {
        recorded: ("combat", "ChangeCombatMode", 0),
        until: Some("MovementEvent"),
        play: |simulation| carry_out(simulation, Command::SetCombatMode(CombatMode::Melee)),
        differences: &[],
    },
    Deed {
        recorded: ("combat", "TargetedMeleeAttack", 0),
        until: Some("DefenderNotification"),
        play: |simulation| {
            create_robber(simulation);
            simulation.command(0, Command::Attack(named(simulation, "Grave Robber"), Blow::default()));
            simulation.run(2.5);
        },
        differences: &[
            (
                PRACTICE,
                &[
                    "- PrivateUpdatePropertyInt64 (AvailableExperience)",
                    "- PrivateUpdatePropertyInt64 (TotalExperience)",
                    "- PrivateUpdateSkill (44)",
                    "- ServerMessage (Advancement)",
                    "- Sound of the player (RaiseTrait)",
                ],
            ),
            ("The sandbox's monsters do not cry out.", &["- Sound (Wound2)"]),
            ("ACE repeats the health of the selected creature every five seconds.", &["- UpdateHealth"]),
            ("Being hit costs no stamina here.", &["- PrivateUpdateAttribute2ndLevel (Stamina)"]),
        ],
    },
    Deed {
        recorded: ("combat", "KillerNotification", 0),
        until: None,
        play: |simulation| simulation.run(5.0),
        differences: &[(
            "The recorded kill brought a new level, and this one does not.",
            &[
                "- PlayEffect of the player",
                "- PrivateUpdateAttribute2ndLevel (Mana)",
                "- PrivateUpdatePropertyInt (AvailableSkillCredits)",
                "- PrivateUpdatePropertyInt (Level)",
                "- ServerMessage (Advancement)",
            ],
        )],
    },
    Deed {
        recorded: ("combat", "Use", 0),
        until: None,
        play: |simulation| {
            carry_out(simulation, Command::SetCombatMode(CombatMode::NonCombat));
            carry_out(simulation, Command::Use(named(simulation, "Corpse of Grave Robber")));
        },
        differences: &[(
            SAME_TICK,
            &["- MovementEvent of the player (TurnToObject)", "+ MovementEvent of the player (TurnToObject)"],
        )],
    },
    Deed {
        recorded: ("combat", "PutItemInContainer", 0),
        until: None,
        play: |simulation| carry_out(simulation, Command::stow(named(simulation, "Ruby"))),
        differences: &[],
    },
    Deed {
        recorded: ("magic", "PutItemInContainer", 0),
        until: None,
        play: |simulation| carry_out(simulation, Command::stow(named(simulation, "Short Sword"))),
        differences: &[],
    },
    Deed {
        recorded: ("magic", "GetAndWieldItem", 0),
        until: None,
        play: |simulation| carry_out(simulation, Command::wield(named(simulation, "Wand"))),
        differences: &[],
    },
    Deed {
        recorded: ("magic", "CastTargetedSpell", 1),
        until: Some("UseDone"),
        play: |simulation| cast(simulation, "Strength Self I", None),
        differences: &[(
            PRACTICE,
            &[
                "- PrivateUpdatePropertyInt64 (AvailableExperience)",
                "- PrivateUpdatePropertyInt64 (TotalExperience)",
                "- PrivateUpdateSkill (31)",
                "- ServerMessage (Advancement)",
                "- Sound of the player (RaiseTrait)",
            ],
        )],
    },
    Deed {
        recorded: ("magic", "CastTargetedSpell", 4),
        until: Some("UseDone"),
        play: |simulation| {
            create_robber(simulation);
            cast(simulation, "Flame Bolt I", Some(named(simulation, "Grave Robber")));
        },
        differences: &[
            (
                SAME_TICK,
                &["- MovementEvent of the player (TurnToObject)", "+ MovementEvent of the player (TurnToObject)"],
            ),
            (
                "The sandbox's spells are of the first level, which has no wind-up.",
                &["- MovementEvent of the player (0x0, style, speed, turn speed)"],
            ),
            (
                "The recorded bolt was resisted. Here it always wounds, and the monster strikes back.",
                &[
                    "- Sound of the player (ResistSpell)",
                    "+ UpdateHealth",
                    "+ Sound (HitFlesh1)",
                    "+ PlayEffect",
                    "+ MovementEvent (0x3, style)",
                    "+ MovementEvent (action, style, speed, turn speed, sticky)",
                ],
            ),
        ],
    },
    Deed {
        recorded: ("portal", "Use", 2),
        until: Some("LoginComplete"),
        play: |simulation| {
            carry_out(simulation, Command::SetCombatMode(CombatMode::NonCombat));
            // With no turn to make, the position after a second is inside the portal, as the recorded one was.
            carry_out(simulation, Command::ServerCommand("teleloc 0xA9B40022 [106 28.8 94]".into()));
            simulation.run(4.0);
            carry_out(simulation, Command::Use(named(simulation, "Portal to the Crypt")));
            simulation.run(4.0);
        },
        differences: &[("A door finished shutting during the recorded walk.", &["- SetState"])],
    },
    Deed {
        recorded: ("portal", "TeleToLifestone", 0),
        until: Some("LoginComplete"),
        play: |simulation| carry_out(simulation, Command::Recall(RecallDestination::Lifestone)),
        differences: &[(
            "The recorded player had left the town moments before, and ACE took it to know the place still.",
            &["+ ObjectCreate"],
        )],
    },
    Deed {
        recorded: ("vendor", "CharacterLogOff", 0),
        until: Some("ServerName"),
        play: |simulation| {
            simulation.command(0, Command::LeaveWorld);
            simulation.run(8.0);
        },
        differences: &[],
    },
];

/// The nearest object of that name, or one that is carried.
fn named(simulation: &Simulation, name: &str) -> Guid {
    let state = simulation.players[0].game.state();
    let found = state.objects.iter().filter(|object| object.name() == name);
    found.min_by_key(|object| state.distance_to(object).unwrap_or(0.0) as u32).expect(name).guid
}

fn carry_out(simulation: &mut Simulation, command: Command) {
    let id = simulation.players[0].game.command(command.clone()).unwrap();
    let result = |simulation: &Simulation| simulation.players[0].results(id).next();
    simulation.run_until(30.0, |simulation| result(simulation).is_some());
    assert_eq!(result(simulation), Some(Ok(())), "{command:?}");
    simulation.run(2.0);
}

fn create_robber(simulation: &mut Simulation) {
    // The smith is to the west.
    carry_out(simulation, Command::Face(90.0));
    carry_out(simulation, Command::ServerCommand("create robber".into()));
}

fn cast(simulation: &mut Simulation, name: &str, target: Option<Guid>) {
    let state = simulation.players[0].game.state();
    let spell = *state.sheet.spells().iter().find(|spell| state.tables.spell_name(**spell) == name).unwrap();
    carry_out(simulation, Command::Cast { spell, target });
}

fn form_of_motion(movement: &Movement) -> String {
    let MovementOrder::State(state) = &movement.order else { return movement.order.name().into() };
    let command = state.forward_command.map(|command| match command.is_action() {
        true => "action".into(),
        false => format!("{:#x}", command.0),
    });
    let parts = [
        ("style", state.current_style.is_some()),
        ("speed", state.forward_speed.is_some()),
        ("turn speed", state.turn_speed.is_some()),
        ("list", !state.commands.is_empty()),
        ("sticky", movement.sticky_object.is_some()),
    ];
    let present = parts.into_iter().filter(|(_, is_present)| *is_present).map(|(part, _)| part.into());
    command.into_iter().chain(present).collect::<Vec<String>>().join(", ")
}

/// A message's line, or none for what comes by the clock: positions, the character's age, and vitals that recover.
fn line(message: &CapturedMessage, vitals: &mut BTreeMap<String, u64>) -> Option<String> {
    let decoded = message.clone().decode();
    let fields = serde_json::to_value(decoded.fields().unwrap()).unwrap();
    let is_of_player = fields["object_id"].as_str().is_some_and(|id| id.starts_with("0x5"));
    let form = match ServerMessage::from_bytes(&message.payload) {
        Ok(ServerMessage::PrivateUpdatePropertyInt { key: PropertyInt::Age, .. }) => return None,
        Ok(ServerMessage::UpdatePosition { .. }) => return None,
        Ok(ServerMessage::PrivateUpdateAttribute2ndLevel { key, value, .. }) => {
            let before = vitals.insert(format!("{key:?}"), value.into());
            before.is_none_or(|before| u64::from(value) < before).then(|| format!("{key:?}"))?
        }
        Ok(ServerMessage::PrivateUpdatePropertyInt { key, .. }) => format!("{key:?}"),
        Ok(ServerMessage::PrivateUpdatePropertyInt64 { key, .. }) => format!("{key:?}"),
        Ok(ServerMessage::GameEvent {
            event: GameEvent::WeenieError { r#type } | GameEvent::WeenieErrorWithString { r#type, .. },
            ..
        }) => format!("{type:?}"),
        Ok(ServerMessage::SetState { new_state, .. }) if is_of_player => format!("{:#x}", new_state.bits()),
        Ok(ServerMessage::MovementEvent(event)) => form_of_motion(&event.data),
        Ok(ServerMessage::Sound { sound_type, .. }) => format!("{sound_type:?}"),
        Ok(ServerMessage::ServerMessage { r#type, .. }) => format!("{type:?}"),
        Ok(ServerMessage::HearSpeech { r#type, .. }) => format!("{type:?}"),
        _ => fields.get("key").map(ToString::to_string).unwrap_or_default(),
    };
    let subject = if is_of_player { "of the player" } else { "" };
    let form = if form.is_empty() { form } else { format!("({form})") };
    Some([decoded.name, subject, &form].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" "))
}

fn name(message: &CapturedMessage) -> &'static str {
    message.clone().decode().name
}

/// The server's lines for a deed that begins with the message at `start`. A run of like lines counts as one.
fn lines(messages: &[CapturedMessage], start: usize, deed: &Deed) -> Vec<String> {
    let mut vitals = BTreeMap::new();
    let mut lines = Vec::new();
    for (index, message) in messages.iter().enumerate() {
        let line = (message.direction == Direction::ToClient).then(|| line(message, &mut vitals)).flatten();
        if index <= start {
            continue;
        }
        lines.extend(line);
        let is_request = message.direction == Direction::ToServer && name(message) != "AutonomousPosition";
        if deed.until.map_or(is_request, |until| name(message) == until) {
            break;
        }
    }
    lines.dedup();
    lines
}

fn recorded(name: &str) -> Vec<CapturedMessage> {
    captures::hear(captures::open(name), MessageOrder::Delivery).into_iter().map(|(_, message)| message).collect()
}

/// Collects the messages that pass between a simulation's client and its server.
fn tap(simulation: &mut Simulation) -> Rc<RefCell<Vec<CapturedMessage>>> {
    let messages = Rc::<RefCell<Vec<_>>>::default();
    let heard = messages.clone();
    let mut tap = Tap::new(MessageOrder::Delivery);
    simulation.link = Box::new(move |direction, bytes| {
        let (from, to) = match direction {
            Direction::ToServer => (traffic::CLIENT, traffic::SERVER),
            Direction::ToClient => (traffic::SERVER, traffic::CLIENT),
        };
        let datagram = Datagram { from: from.into(), to: to.into(), bytes: bytes.into() };
        heard.borrow_mut().extend(tap.handle_datagram(Duration::ZERO, &datagram));
        true
    });
    messages
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn the_sandbox_answers_each_deed_as_ace_does() {
    // Beside the smith, as ACE's player stood beside its vendor.
    let mut simulation = Simulation::new(Some("0xA9B40019 [74 12.6 94]"));
    let heard = tap(&mut simulation);
    let mut mismatches = Vec::new();
    for deed in DEEDS {
        let (recording, first, earlier) = deed.recorded;
        let before = heard.borrow().len();
        (deed.play)(&mut simulation);
        let start = heard.borrow()[before..].iter().position(|message| name(message) == first).expect(first);
        let ours = lines(&heard.borrow(), before + start, deed);
        let messages = recorded(recording);
        let start = (0..messages.len()).filter(|index| name(&messages[*index]) == first).nth(earlier).expect(first);
        let aces = lines(&messages, start, deed);
        let changes = similar::utils::diff_slices(Algorithm::Myers, &aces, &ours);
        let mut shown = Vec::new();
        let mut found = BTreeSet::new();
        for (tag, lines) in changes {
            shown.extend(lines.iter().map(|line| format!("{tag} {line}")));
            found.extend(lines.iter().filter(|_| tag != ChangeTag::Equal).map(|line| format!("{tag} {line}")));
        }
        let listed = deed.differences.iter().flat_map(|(_, lines)| *lines).map(ToString::to_string).collect();
        let wrong: Vec<_> = found.symmetric_difference(&listed).collect();
        if !wrong.is_empty() {
            mismatches.push(format!("{:?} differs from its list in {wrong:?}\n{}", deed.recorded, shown.join("\n")));
        }
    }
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n\n"));
}
