//! What a player sees while a server patches the dats.

use super::*;
use acdream_engine::dat::{DatKind, DataId};
use acdream_tests::patch::{patching_server, raised_town};

#[test]
fn a_bar_shows_the_patches_and_then_the_land_as_they_come() {
    let update = raised_town().put_payload(DatKind::Portal, DataId(0x0600_F000), vec![0; 9]);
    let mut client = TestClient::new();
    let window = client.window();
    window.world = Simulation::new(None);
    window.world.server = patching_server(&update.update_of(&sandbox_blocks()));
    window.player = window.world.connect("ash", "secret");

    client.wait_for_text("0 of 1 file, 0 of 1 kB");
    assert!(client.shows("Downloading patches") && client.shows("Cancel"));
    client.wait_for_text("Downloading the land");
    client.wait_until(|client| client.state().phase == Phase::Playing && !client.shows("Downloading"));
}
