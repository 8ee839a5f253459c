//! The examine panel, with the veteran's things.

use super::*;
use acdream_engine::game::{Examination, Mark, SpellSource};
use acdream_engine::space::Guid;
use std::cmp::Ordering;

impl TestClient {
    fn examine(&mut self, name: &str) -> Examination {
        let state = self.state();
        let possessions: Vec<_> = state.possessions().collect();
        let guid = possessions.iter().find(|item| item.weenie.name.ends_with(name)).unwrap().guid;
        self.command_as(0, Command::Examine(guid));
        self.wait(0.3);
        self.examination_of(guid)
    }

    fn examination_of(&self, guid: Guid) -> Examination {
        Examination::of(self.state().object(guid).unwrap().appraisal().unwrap(), self.state())
    }
}

#[test]
fn worn_armour_tells_its_own_spells_from_those_cast_on_it() {
    let mut client = TestClient::veteran();
    let found = client.examine("Breastplate");
    assert_eq!(found.fact("Armour level").unwrap().mark, Some(Mark::Buffed));
    let cast = found.spells.iter().filter(|spell| spell.source == SpellSource::CastOnIt);
    assert!(cast.count() > 0 && found.spells[0].source == SpellSource::Own);
    assert!(found.summary().contains("Defender's set · Tinkered 5 times"), "{}", found.summary());
    for words in ["Cast on it", "Raises an item's armour level by 240", "chest", "Defender's"] {
        assert!(client.shows(words), "{words}");
    }
}

#[test]
fn loot_is_compared_with_what_is_worn_in_its_place() {
    let mut client = TestClient::veteran();
    let mut sabre = client.examine("Sabre");
    assert!(client.shows("Compared with your") && client.shows("Broadsword"));
    let sword = client.examine("Broadsword");
    assert!(!client.shows("Compared with your"));
    sabre.compare(&sword);
    assert_eq!(sabre.fact("Damage").unwrap().worn.as_ref().unwrap().verdict, None, "only the sword has an aura");
    let worn = client.state().worn_in(acdream_engine::net::messages::EquipMask::MELEE_WEAPON).unwrap();
    let guid = worn.guid;
    let plain = Examination::of_worn(worn.appraisal().unwrap(), client.state());
    client.command_as(0, Command::put(guid, acdream_engine::game::Destination::Inside(client.state().player)));
    client.command_as(0, Command::Examine(guid));
    for name in ["Damage", "Attack bonus", "Melee defence"] {
        let [held, put_away] = [&plain, &client.examination_of(guid)]
            .map(|found| found.fact(name).map(|fact| (fact.value.to_string(), fact.mark)));
        assert_eq!(held.unwrap(), put_away.unwrap());
    }

    let mut axe = client.examine("Battle Axe");
    axe.compare(&client.examine("Dirk"));
    let verdicts = ["Damage", "Speed"].map(|name| axe.fact(name).unwrap().worn.as_ref().unwrap().verdict);
    assert_eq!(verdicts, [Some(Ordering::Greater), Some(Ordering::Less)]);
}

#[test]
fn an_open_panel_follows_the_selection_and_a_closed_one_stays_closed() {
    let mut client = TestClient::veteran();
    let named =
        |client: &TestClient, name| client.state().objects.iter().find(|object| object.name() == name).unwrap().guid;
    client.examine("Stormcaller");
    assert!(client.shows("Lightning Bolt VII"));
    client.command_as(0, Command::Select(Some(named(&client, "Portal to the Moor"))));
    client.wait_for_text("The moor, west of the town");
    client.click("Close Portal to the Moor");
    client.command_as(0, Command::Select(Some(named(&client, "Broker"))));
    client.wait(0.5);
    assert!(client.state().interactions.appraisal.is_none());
}
