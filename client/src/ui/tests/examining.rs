//! The examine panel, with the veteran's things.

use super::*;

#[test]
fn a_weapon_is_examined_with_its_spells() {
    let mut client = TestClient::veteran();
    let sword = client.state().carried().find(|item| item.weenie.name == "Stormcaller").unwrap().guid;
    client.command_as(0, Command::Examine(sword));
    client.wait_for_text("Lightning Bolt VII");
}
