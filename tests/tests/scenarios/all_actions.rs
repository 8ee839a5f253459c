//! Every action that ACE handles can be sent by a command.

use acdream_engine::dat::records::{ItemType, PropertyAttribute, Skill, SpellFlags, SpellTable};
use acdream_engine::game::*;
use acdream_engine::net::Packet;
use acdream_engine::net::messages::{CombatMode, ContractId, EquipMask, HouseType, ItemProfile, Square, TitleId};
use acdream_engine::sandbox::Server;
use acdream_engine::space::Guid;
use acdream_engine::world::WorldObject;
use acdream_tests::patch::Patch;
use acdream_tests::simulation::{Direction, FORWARD, Simulation, sandbox_blocks};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

/// The number and the name of each action that ACE has a handler for.
const ACE_ACTIONS: &str = include_str!("ace_actions.txt");
const GAME_ACTION: u32 = 0xF7B1;
const ASH: usize = 0;
const BIRCH: usize = 1;

/// Two players, and the numbers of the actions that have been on the wire.
struct Evening {
    simulation: Simulation,
    sent: Rc<RefCell<BTreeSet<u32>>>,
    spots_used: u32,
}

impl Evening {
    fn new() -> Self {
        // All of the sandbox's own spells have a target.
        let patch = Patch::default().change(SpellTable::ID, |table| {
            let mut spells = table.spells.to_vec();
            for (_, spell) in spells.iter_mut().filter(|(_, spell)| spell.name == "Heal Self I") {
                spell.bitfield.remove(SpellFlags::SELF_TARGETED);
                spell.components.0[4..].fill(None);
                spell.non_component_target_type = ItemType::empty();
            }
            table.spells = spells.into_iter().collect();
        });
        let mut simulation = Simulation::on(patch.blocks(), None);
        simulation.server = Server::new(&sandbox_blocks(), None, 7).unwrap();
        let sent = Rc::new(RefCell::new(BTreeSet::new()));
        let seen = sent.clone();
        simulation.link = Box::new(move |direction, datagram| {
            let (packet, _) = Packet::parse(datagram).unwrap();
            for fragment in packet.pieces().iter().filter(|_| direction == Direction::ToServer) {
                if let [kind, _, action, ..] = fragment.data.0.as_chunks::<4>().0
                    && u32::from_le_bytes(*kind) == GAME_ACTION
                {
                    seen.borrow_mut().insert(u32::from_le_bytes(*action));
                }
            }
            true
        });
        simulation.join("ash");
        simulation.join("birch");
        simulation.run(1.0);
        Self { simulation, sent, spots_used: 0 }
    }

    fn state(&self) -> GameState<'_> {
        self.simulation.players[ASH].game.state()
    }

    fn named(&self, name: &str) -> Guid {
        self.simulation.players[ASH].named(name)
    }

    /// For a command that the sandbox may ignore. It must be accepted.
    #[track_caller]
    fn send(&mut self, command: Command) {
        let id = self.simulation.players[ASH].game.command(command).unwrap();
        self.simulation.run(0.5);
        self.simulation.players[ASH].game.cancel(id);
    }

    /// Any question that it raises gets a yes.
    #[track_caller]
    fn run_as(&mut self, player: usize, command: Command) {
        let id = self.simulation.players[player].game.command(command).unwrap();
        let mut outcome = None;
        self.simulation.run_until(60.0, |simulation| {
            for player in &mut simulation.players {
                for event in std::mem::take(&mut player.events) {
                    if let Event::Question(question) = &event {
                        player.game.submit(Command::Answer(question.clone(), true));
                    } else {
                        player.events.push(event);
                    }
                }
            }
            outcome = simulation.players[player].results(id).last();
            outcome.is_some()
        });
        assert_eq!(outcome, Some(Ok(())));
        self.simulation.players[player].events.clear();
        self.simulation.run(0.2);
    }

    #[track_caller]
    fn run(&mut self, command: Command) {
        self.run_as(ASH, command);
    }

    /// Types each of some lines, which semicolons part.
    fn types(&mut self, lines: &str) {
        for line in lines.split(';') {
            println!("{line}");
            self.run(Command::Say(line.trim().into()));
        }
    }

    /// Has the server make something in front of the player, at a spot where nothing is in the way.
    fn create(&mut self, class: &str) -> Guid {
        self.spots_used += 1;
        self.types(&format!("@teleloc 0xA9B40019 [{} 1 94.005]", 76 + 3 * self.spots_used));
        self.simulation.run(4.0);
        self.types(&format!("@create {class}"));
        self.simulation.run(1.0);
        let state = self.state();
        let is_near = |object: &&WorldObject| state.distance_to(object).is_some_and(|metres| metres < 3.0);
        let is_of_class = |object: &&WorldObject| object.name().to_lowercase().replace(' ', "").contains(class);
        state.objects.iter().filter(is_near).find(is_of_class).expect(class).guid
    }

    fn company(&mut self) {
        let ash = self.state().player;
        let birch = self.named("Birch");
        self.types("Hello; /e waves.; *wave*; /t Birch, Hello; /afk msg Soon; /afk; /afk off; /age; /birth; /pklite");
        self.run(Command::TellObject { to: birch, text: "Hello".into() });
        self.types("/friends add Birch; /friends remove Birch; /friends remove -all");
        self.types("/squelch -tell Birch; /squelch -account Birch; /unsquelch Birch; /filter -emote; /unfilter -emote");
        self.types(
            "/consent on; /consent who; /consent remove Birch; /consent clear; /permit add Birch; /permit remove Birch",
        );

        self.run(Command::Fellowship(FellowshipStep::Found { name: "Friends".into(), shares_experience: true }));
        self.run(Command::WatchFellows(true));
        for step in [FellowshipStep::Open, FellowshipStep::Recruit(birch), FellowshipStep::Dismiss(birch)] {
            self.run(Command::Fellowship(step));
        }
        self.types("/f Hello");
        for step in [FellowshipStep::Recruit(birch), FellowshipStep::Promote(birch), FellowshipStep::Quit] {
            self.run(Command::Fellowship(step));
        }
        let wand = self.named("Wand");
        use TradeStep::*;
        for step in [Open(birch), Offer(wand), Accept, Decline, Reset, Close] {
            self.run(Command::Trade(step));
        }

        self.run_as(BIRCH, Command::Allegiance(AllegianceStep::Swear(ash)));
        self.run(Command::Allegiance(AllegianceStep::Break(birch)));
        self.run_as(BIRCH, Command::Allegiance(AllegianceStep::Swear(ash)));
        self.types("/motd set Hello; /motd clear; /all name set Oaks; /all name; /all name clear; /all info Birch");
        self.types(
            "/all officer add 1 Birch; /all officer remove Birch; /all officer clear; /all lock on; /all lock off",
        );
        self.types("/all title set 1 Voice; /all title clear; /all chat gag Birch; /all chat kick Birch, Hush");
        self.types("/ab Hello");
        self.send(Command::Say("/all house".into()));
        self.types("/all lock bypass Birch; /all ban remove Birch; /all boot Birch");
        self.run_as(BIRCH, Command::Allegiance(AllegianceStep::Swear(ash)));
        self.types("/all ban add Birch");
        for line in ["/index", "/on audit", "/off audit", "/clist audit", "/advocate_teleport 42.1N, 33.6E"] {
            self.send(Command::Say(line.into()));
        }
    }

    fn things(&mut self) {
        self.types("@ci apple 10; @ci arrow 10; @ci ust; @ci ruby; @ci book; @ci healingkit; @ci sword; @ci bow");
        let [apples, arrows, ruby, book, kit] =
            ["Apple", "Arrow", "Ruby", "Journal", "Healing Kit"].map(|name| self.carried(name));
        let ash = self.state().player;
        let part = |item, to| Command::Transfer { item, amount: Some(2), to };
        self.run(part(apples, Destination::Packs));
        self.run(Command::MergeStacks);
        self.run(part(self.carried("Apple"), Destination::Ground));
        self.run(part(arrows, Destination::Body(EquipMask::empty())));
        self.run(Command::put(ruby, Destination::Ground));
        self.run(Command::stow(ruby));
        self.run(Command::Examine(ruby));
        self.run(Command::QueryItemMana(ruby));
        self.run(Command::Inscribe { item: ruby, text: "Mine".into() });
        self.run(Command::SetShortcut { slot: 0, item: Some(ruby) });
        self.run(Command::SetShortcut { slot: 0, item: None });
        self.run(Command::Salvage(vec![ruby]));
        self.run(Command::UseOn { item: kit, target: ash });
        self.run(Command::Use(book));
        for step in
            [BookStep::AddPage, BookStep::Write(1, "Dear diary".into()), BookStep::TearOut(1), BookStep::Refresh]
        {
            self.run(Command::Book(step));
        }
        let chest = self.create("chest");
        self.run(Command::Use(chest));
        self.run(Command::Dismiss(InteractionKind::Container));
        let innkeeper = self.create("innkeeper");
        self.run(Command::put(book, Destination::Onto(innkeeper)));
        self.types("@teleloc 0xA9B40019 [75 12 94.005]");
        self.simulation.run(5.0);
        self.run(Command::Use(self.named("Smith")));
        let object_id = self.state().interactions.shop.as_ref().unwrap().items[0].object_id;
        self.run(Command::Buy(vec![ItemProfile { amount: 1, object_id }]));
        self.run(Command::Sell(vec![kit]));
    }

    fn carried(&self, name: &str) -> Guid {
        self.state().carried().find(|item| item.name().contains(name)).expect(name).guid
    }

    fn pastimes(&mut self) {
        let herald = self.create("herald");
        self.run(Command::Use(herald));
        self.run(Command::SetTitle(TitleId(2)));
        self.run(Command::AbandonContract(ContractId(1)));
        let barber = self.create("barber");
        self.run(Command::Use(barber));
        let before = self.state().interactions.barber.clone().unwrap();
        self.run(Command::FinishBarber(Box::new(self.state().barber_draft().unwrap().barber_appearance(&before))));
        let board = self.create("chessboard");
        self.run(Command::Chess(ChessAction::Join(board)));
        self.simulation.run(11.0);
        let opening = ChessAction::Move(Square { x: 4, y: 1 }, Square { x: 4, y: 3 });
        for action in [ChessAction::Pass, ChessAction::OfferDraw, opening, ChessAction::Resign] {
            self.run(Command::Chess(action));
        }
    }

    fn character(&mut self) {
        let robber = self.create("robber");
        self.run(Command::Select(Some(robber)));
        for weapon in ["Bow", "Sword"] {
            self.run(Command::wield(self.carried(weapon)));
            self.simulation.command(ASH, Command::Attack(robber, Blow { power: 0.0, ..Blow::default() }));
            self.simulation.run(3.0);
            self.run(Command::StopAttacking);
            self.simulation.run(3.0);
        }
        self.types(&format!("@smite {robber}"));
        let spells: Vec<_> = self.state().sheet.spells().iter().copied().collect();
        let ash = self.state().player;
        for spell in spells.iter().copied() {
            self.simulation.command(ASH, Command::Cast { spell, target: self.state().is_aimed(spell).then_some(ash) });
        }
        self.simulation.run(40.0);
        for is_on in [false, true] {
            self.run(Command::SetFavourite { bar: 0, spell: spells[0], is_on });
        }
        self.run(Command::ForgetSpell(spells[0]));
        self.run(Command::SetCombatMode(CombatMode::NonCombat));
        for what in
            [Trait::Attribute(PropertyAttribute::Strength), Trait::Vital(Vital::Health), Trait::Skill(Skill::Run)]
        {
            self.run(Command::Raise(what, 1));
        }
        self.run(Command::Train(Skill::Cooking));
        let taper = self.state().weenie(self.carried("Taper")).unwrap().weenie_class_id;
        self.run(Command::SetComponentLevel { component: taper, amount: 100 });
        self.types("/spellfilter war level1; /saveoptions");
    }

    fn house(&mut self) {
        self.types("@ci writ; @ci pyreal 35000; @teleloc 0xA9B40022 [111 25 94.005]");
        self.simulation.run(5.0);
        self.run(Command::ListHouses(HouseType::Cottage));
        self.run(Command::Use(self.named("Cottage Sign")));
        self.run(Command::House(HouseStep::RefreshSign));
        self.run(Command::BuyHouse { may_overpay: false });
        self.run(Command::PayRent { may_overpay: false });
        self.types(
            "/house open; /house hooks off; /house guest add Birch; /house storage add Birch; /house boot Birch",
        );
        self.types(
            "/house storage remove_all; /house storage add_all; /house guest remove Birch; /house guest remove_all",
        );
        self.types(
            "/house guest add_allegiance; /house storage add_allegiance; /house boot_all; /hr; /house abandon now",
        );
    }

    fn travel(&mut self) {
        self.run(Command::Jump(0.1));
        self.simulation.run(2.0);
        self.run(Command::Move(FORWARD));
        self.run(Command::Move(Default::default()));
        for line in ["/mp", "/hoa", "/ah", "/pkarena", "/pklarena"] {
            self.send(Command::Say(line.into()));
        }
        self.types("/ls; /die now");
    }
}

#[test]
fn each_of_aces_149_actions_is_sent_by_some_command() {
    let mut evening = Evening::new();
    evening.company();
    evening.things();
    evening.pastimes();
    evening.character();
    evening.house();
    evening.travel();
    let sent = evening.sent.borrow();
    let unsent = ACE_ACTIONS.lines().filter(|line| !sent.contains(&u32::from_str_radix(&line[..4], 16).unwrap()));
    assert_eq!(ACE_ACTIONS.lines().count(), 149);
    assert_eq!(unsent.collect::<Vec<_>>(), [""; 0]);
}
