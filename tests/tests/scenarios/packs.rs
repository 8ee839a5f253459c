//! Keeping a veteran's packs in order, crafting by the batch, and parting with things.

use acdream_engine::game::{Caution, Command, CommandError, CommandResult, Craft, Destination, GameState};
use acdream_engine::game::{Examination, Fact, FactTopic, Ingredient, ItemOrder, Mark, Refusal, ServerRefusal};
use acdream_engine::net::messages::{CharacterOption, EquipMask, PropertyInt, WeenieError};
use acdream_engine::space::Guid;
use acdream_engine::world::{ItemLocation, WorldObject};
use acdream_tests::simulation::Simulation;

struct Veteran(Simulation);

impl Veteran {
    fn new() -> Self {
        let mut simulation = Simulation::veteran();
        simulation.join("ash");
        simulation.run(1.0);
        Self(simulation)
    }

    fn state(&self) -> GameState<'_> {
        self.0.players[0].game.state()
    }

    fn object(&self, name: &str) -> &WorldObject {
        self.state().objects.iter().find(|object| object.name() == name || object.full_name() == name).expect(name)
    }

    fn counts(&self, name: &str) -> Vec<u16> {
        self.state().carried().filter(|item| item.full_name() == name).map(|item| item.weenie.count()).collect()
    }

    /// Runs a command to its end. Each question gets `answer`.
    fn answering(&mut self, command: Command, answer: bool) -> CommandResult {
        let wanted = self.0.players[0].game.submit(command);
        for _ in 0..3000 {
            self.0.step();
            if let Some(question) = self.state().interactions.questions.first().cloned() {
                self.0.command(0, Command::Answer(question, answer));
            }
            let result = self.0.players[0].results(wanted).next();
            if let Some(result) = result {
                self.0.run(1.5);
                return result;
            }
        }
        panic!("the command did not end");
    }

    fn run(&mut self, command: Command) -> CommandResult {
        self.answering(command, true)
    }
}

#[test]
fn a_weapon_is_wielded_only_with_the_skill_that_its_examination_asks_for() {
    let mut veteran = Veteran::new();
    let is_weapon =
        |item: &&WorldObject| item.weenie.equip_slots().is_some_and(|slots| slots.intersects(EquipMask::MAIN_HAND));
    let weapons: Vec<Guid> = veteran.state().carried().filter(is_weapon).map(|item| item.guid).collect();
    let mut refused = 0;
    for &weapon in &weapons {
        veteran.run(Command::Appraise(weapon)).unwrap();
        let state = veteran.state();
        let examination = Examination::of(state.object(weapon).unwrap().appraisal().unwrap(), state);
        let is_unmet = |fact: &Fact| fact.topic == FactTopic::Wielding && fact.mark == Some(Mark::Unmet);
        let asks_too_much = examination.facts.iter().any(is_unmet);
        let expected = if asks_too_much { Err(CommandError::Server(WeenieError::SkillTooLow.into())) } else { Ok(()) };
        assert_eq!(veteran.run(Command::wield(weapon)), expected, "{}", veteran.state().name(weapon));
        refused += usize::from(asks_too_much);
    }
    assert!((1..weapons.len()).contains(&refused), "{refused} of {}", weapons.len());
}

#[test]
fn a_gift_that_is_not_taken_says_why() {
    let mut veteran = Veteran::new();
    let birch = veteran.0.join("birch");
    veteran.0.run(1.0);
    let taker = veteran.0.players[birch].game.state().player;
    let name = veteran.state().name(taker);
    let gift = veteran.state().loose_items(veteran.state().player).next().unwrap();
    let refusal = |error| Err(CommandError::Server(ServerRefusal::Error { error, subject: name.clone() }));
    let take_gifts = |is_on| Command::SetOption(CharacterOption::LetOtherPlayersGiveYouItems, is_on);

    veteran.0.command(birch, take_gifts(false));
    veteran.0.run(1.0);
    let give = Command::put(gift, Destination::Onto(taker));
    assert_eq!(veteran.run(give.clone()), refusal(WeenieError::IsNotAcceptingGiftsRightNow));

    veteran.0.command(birch, take_gifts(true));
    veteran.0.command(birch, Command::ServerCommand("ci ust 102".into()));
    veteran.0.run(1.0);
    assert_eq!(veteran.run(give), refusal(WeenieError::CannotCarryAnymore));
    assert!(veteran.state().owns(gift));
}

#[test]
fn a_sorted_pack_is_in_the_same_order_at_the_next_login() {
    let mut veteran = Veteran::new();
    let pack = veteran.state().packs().nth(1).unwrap();
    let values = |veteran: &Veteran| veteran.state().contents(pack).map(|item| item.weenie.value).collect::<Vec<_>>();
    let mut sorted = values(&veteran);
    sorted.sort_by(|a, b| b.cmp(a));
    assert_ne!(values(&veteran), sorted);
    veteran.run(Command::SortPack(pack, ItemOrder::Value)).unwrap();
    assert_eq!(values(&veteran), sorted);

    let character = veteran.state().player;
    veteran.0.command(0, Command::LeaveWorld);
    veteran.0.run(10.0);
    veteran.0.command(0, Command::EnterWorld(character));
    veteran.0.run(10.0);
    assert_eq!(values(&veteran), sorted);
}

#[test]
fn merging_leaves_one_stack_that_is_not_full_and_loses_nothing() {
    const TAPER: &str = "Prismatic Taper";
    let mut veteran = Veteran::new();
    let stacks: Vec<Guid> =
        veteran.state().carried().filter(|item| item.name() == TAPER).map(|item| item.guid).collect();
    for (item, amount) in stacks.into_iter().zip([30, 45, 10]) {
        veteran.run(Command::Transfer { item, amount: Some(amount), to: Destination::Packs }).unwrap();
    }
    assert_eq!(veteran.counts(TAPER).len(), 6);
    veteran.run(Command::MergeStacks).unwrap();
    let mut counts = veteran.counts(TAPER);
    counts.sort();
    assert_eq!(counts, [60, 100, 100]);
}

#[test]
fn bags_that_would_overflow_are_not_combined() {
    let mut veteran = Veteran::new();
    let units = |veteran: &Veteran| -> u16 {
        let bags = veteran.state().carried().filter(|item| item.weenie.is_salvage_bag());
        bags.filter_map(|bag| bag.weenie.structure).sum()
    };
    let before = units(&veteran);
    for names in [["Iron Salvage (62)", "Iron Salvage (100)"], ["Iron Salvage (62)", "Steel Salvage (31)"]] {
        let bags = names.map(|name| veteran.object(name).guid);
        assert_eq!(veteran.run(Command::Salvage(bags.into())), Err(Refusal::CannotCombine.into()));
    }
    let [larger, smaller] =
        ["Steel Salvage (43)", "Steel Salvage (31)"].map(|name| veteran.object(name).workmanship().unwrap());
    let are_alike = (larger < 7.0) == (smaller < 7.0) && (larger < 9.0) == (smaller < 9.0);
    veteran.run(Command::CombineSalvage).unwrap();
    assert_eq!(veteran.counts("Steel Salvage (74)").len(), usize::from(are_alike));
    assert_eq!(units(&veteran), before);
}

#[test]
fn what_is_taken_off_goes_into_the_open_pack_while_that_has_room() {
    let mut veteran = Veteran::new();
    let player = veteran.state().player;
    let pack = veteran.state().packs().nth(3).unwrap();
    let first = veteran.state().loose_items(pack).next().unwrap();
    veteran.run(Command::put(first, Destination::Inside(player))).unwrap();
    veteran.run(Command::OpenPack(pack)).unwrap();
    let worn: Vec<Guid> = veteran.state().worn().map(|(item, _)| item.guid).take(2).collect();
    veteran.run(Command::TransferAll { items: worn.clone(), to: Destination::Packs }).unwrap();
    let places: Vec<_> = worn.iter().map(|item| veteran.state().objects.inventory().location(*item)).collect();
    assert_eq!(places, [pack, player].map(|keeper| Some(ItemLocation::In(keeper))));
}

#[test]
fn only_an_appraisal_clears_an_item_for_sale_and_what_is_sold_is_not_selected() {
    let mut veteran = Veteran::new();
    let loot: Vec<Guid> = veteran.state().packs().skip(1).flat_map(|pack| veteran.state().loose_items(pack)).collect();
    let cautions = |veteran: &Veteran| -> Vec<_> {
        loot.iter().map(|item| veteran.state().caution(veteran.state().object(*item).unwrap())).collect()
    };
    assert!(!cautions(&veteran).contains(&None));
    for item in &loot {
        veteran.0.command(0, Command::Appraise(*item));
    }
    veteran.0.run(2.0);
    assert!(veteran.state().interactions.appraisal.is_none(), "nothing has opened");
    let known = cautions(&veteran);
    for caution in [None, Some(Caution::Inscribed), Some(Caution::Tinkered)] {
        assert!(known.contains(&caution), "{caution:?}");
    }

    let plain = loot[known.iter().position(Option::is_none).unwrap()];
    veteran.run(Command::Use(veteran.object("Broker").guid)).unwrap();
    veteran.run(Command::Select(Some(plain))).unwrap();
    veteran.run(Command::Sell(vec![plain])).unwrap();
    assert_eq!(veteran.state().interactions.selected, None);
}

#[test]
fn a_run_of_tinkers_takes_bag_after_bag_and_a_no_ends_it() {
    const BAG: &str = "Steel Salvage (100)";
    let mut veteran = Veteran::new();
    let state = veteran.state();
    let is_armour = |item: &&WorldObject| item.name() == "Breastplate";
    let armour = state.carried().find(is_armour).unwrap();
    let guid = armour.guid;
    let craft = Craft { tool: Ingredient::of(veteran.object(BAG)), target: Ingredient::of(armour), times: 3 };
    assert_eq!(veteran.answering(Command::Craft(craft.clone()), false), Err(CommandError::Cancelled));
    assert_eq!(veteran.counts(BAG).len(), 2);

    let result = veteran.run(Command::Craft(craft));
    assert_eq!(result, Err(Refusal::NoneLeft { item: BAG.into() }.into()));
    veteran.run(Command::Appraise(guid)).unwrap();
    assert_eq!(veteran.state().object(guid).unwrap().int(PropertyInt::NumTimesTinkered), Some(2));
    assert!(veteran.state().interactions.crafts.is_empty());
}
