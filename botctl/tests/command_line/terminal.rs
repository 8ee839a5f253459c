//! The swarm's dashboard in a real terminal.

use crate::botctl;
use acdream_engine::capture::{Capture, MessageOrder, Tap};
use acdream_tests::terminal::InTerminal;

#[test]
fn a_swarm_logs_out_when_its_terminal_closes() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("stay.lua"), "print('arrived_safely') bot:sleep(9999)").unwrap();
    let mut command = botctl(&["swarm", "-n", "1", "--sandbox", "--record", "swarm.pcap", "stay.lua"]);
    command.current_dir(&folder);
    let mut swarm = InTerminal::start(command);
    swarm.read_until(b"arrived_safely");
    assert!(swarm.close().is_some(), "it hung or aborted");

    let mut tap = Tap::new(MessageOrder::Completion);
    let mut names = Vec::new();
    for frame in Capture::open(&folder.path().join("swarm.pcap")).unwrap().map(Result::unwrap) {
        let Some(datagram) = frame.datagram else { continue };
        names.extend(tap.handle_datagram(frame.time, &datagram).into_iter().map(|message| message.decode().name));
    }
    // The bot asks, and the server confirms.
    assert_eq!(names.iter().filter(|name| **name == "CharacterLogOff").count(), 2, "{names:?}");
}
